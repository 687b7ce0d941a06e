/* The fast way to read an ordinary PNG: 8-bit RGB or RGBA, not interlaced, with no colour key.
 * Every checksum is still checked. Any other PNG goes to libpng. */
#include "base/compression.h"
#include "base/pipeline.h"
#include "source/pictures/decoders.h"
#include "source/pictures/png_filters.h"

#include <string.h>

enum {
    TYPE_SIZE = 4,
    CHECKSUM_SIZE = 4,
    MARK_SIZE = 8,
    COMPRESSED_BYTES = 1 << 16,
    BAND_BYTES = 1 << 18, /* rows are inflated a band at a time, which stays in the cache */
    HANDED_BAND_BYTES =
        1 << 20 /* between two threads, small bands cost more in waking each other */
};

static const char corrupt_pixels[] = "its pixels are corrupt";
static const char wrong_checksum[] = "a checksum is wrong";

/* The signature, and the length and type of the first chunk. */
static const char opening[] = MG_PNG_MARK "\r\n\x1a\n\0\0\0\rIHDR";

typedef struct fast_reader {
    mg_input input; /* a copy, since its report may be another thread's */
    mg_cursor cursor;
    int width, height;
    mg_pixel_format format;

    char type[TYPE_SIZE]; /* of the chunk being read */
    uint64_t unread;      /* of its contents */
    uint32_t checksum;    /* of what has been read of it */

    mg_inflater *inflater;
    uint8_t compressed[MG_INFLATE_READ_AHEAD + COMPRESSED_BYTES];
    mg_buffer waiting; /* the part of `compressed` that is not inflated yet */
    bool has_ended;    /* the last block is complete */
} fast_reader;

static bool is_in(const fast_reader *reader, const char *type)
{
    return memcmp(reader->type, type, TYPE_SIZE) == 0;
}

/* Ancillary chunks, whose type starts in lower case, do not bear on the pixels; but tRNS does. */
static bool may_skip(const fast_reader *reader)
{
    return reader->type[0] >= 'a' && reader->type[0] <= 'z' && !is_in(reader, "tRNS");
}

static mapgen_status open_chunk(fast_reader *reader)
{
    reader->unread = mg_take_big(&reader->cursor, 4);
    MG_TRY(mg_take(&reader->cursor, reader->type, TYPE_SIZE));
    reader->checksum = mg_crc32(0, (const uint8_t *)reader->type, TYPE_SIZE);
    return MAPGEN_OK;
}

static mapgen_status take_contents(fast_reader *reader, uint8_t *buffer, size_t size)
{
    MG_TRY(mg_take(&reader->cursor, buffer, size));
    reader->checksum = mg_crc32(reader->checksum, buffer, size);
    reader->unread -= size;
    return MAPGEN_OK;
}

/* Passes over what is left of the chunk, and checks it. */
static mapgen_status close_chunk(fast_reader *reader)
{
    uint8_t skipped[MG_CURSOR_BYTES];
    while (reader->unread > 0) {
        MG_TRY(take_contents(reader, skipped, mg_smaller(sizeof skipped, reader->unread)));
    }
    uint64_t stored = mg_take_big(&reader->cursor, CHECKSUM_SIZE);
    MG_TRY(reader->cursor.status);
    return stored == reader->checksum ? MAPGEN_OK : mg_fail_damaged(&reader->input, wrong_checksum);
}

static mapgen_status next_chunk(fast_reader *reader)
{
    MG_TRY(close_chunk(reader));
    return open_chunk(reader);
}

/* Stops at the first IDAT chunk if the file is ordinary. */
static mapgen_status read_header(fast_reader *reader, bool *ordinary)
{
    struct {
        uint8_t width[4], height[4], depth, color_type, compression, filtering, interlacing;
    } header;
    char start[sizeof opening - 1];
    MG_TRY(mg_take(&reader->cursor, start, sizeof start));
    if (memcmp(start, opening, sizeof start) != 0) {
        return MAPGEN_OK;
    }
    reader->cursor.offset = MARK_SIZE;
    MG_TRY(open_chunk(reader));
    MG_TRY(take_contents(reader, (uint8_t *)&header, sizeof header));
    if (header.depth != 8 || (header.color_type != 2 && header.color_type != 6) ||
        header.compression || header.filtering || header.interlacing) {
        return MAPGEN_OK;
    }
    MG_TRY(next_chunk(reader));
    int64_t width = (int64_t)mg_big_endian(header.width, 4);
    int64_t height = (int64_t)mg_big_endian(header.height, 4);
    MG_TRY(mg_check_sides(&reader->input, width, height));
    reader->width = (int)width;
    reader->height = (int)height;
    reader->format = header.color_type == 2 ? MG_RGB8 : MG_RGBA8;
    while (may_skip(reader)) {
        MG_TRY(next_chunk(reader));
    }
    *ordinary = is_in(reader, "IDAT");
    return MAPGEN_OK;
}

/* Reads on in the IDAT chunks, whose contents together are one zlib stream. */
static mapgen_status refill(fast_reader *reader)
{
    uint8_t *start = reader->compressed + MG_INFLATE_READ_AHEAD;
    if (reader->waiting.at) {
        memmove(reader->compressed, reader->waiting.at - MG_INFLATE_READ_AHEAD,
                MG_INFLATE_READ_AHEAD);
    }
    size_t size = 0;
    while (size < COMPRESSED_BYTES && is_in(reader, "IDAT")) {
        size_t part = mg_smaller(COMPRESSED_BYTES - size, reader->unread);
        MG_TRY(take_contents(reader, start + size, part));
        size += part;
        if (reader->unread == 0) {
            MG_TRY(next_chunk(reader));
        }
    }
    reader->waiting = (mg_buffer){start, (uint32_t)size};
    return MAPGEN_OK;
}

/* The stream's header or its checksum. */
static mapgen_status take_number(fast_reader *reader, int size, uint32_t *number)
{
    *number = 0;
    for (int i = 0; i < size; i++) {
        MG_TRY(reader->waiting.size == 0 ? refill(reader) : MAPGEN_OK);
        if (reader->waiting.size == 0) {
            return mg_fail_cut_short(&reader->input);
        }
        *number = *number << 8 | *reader->waiting.at++;
        reader->waiting.size--;
    }
    return MAPGEN_OK;
}

/* By RFC 1950, the header must name deflate and no dictionary, and be a multiple of 31. */
static mapgen_status check_stream_start(fast_reader *reader)
{
    uint32_t header;
    MG_TRY(take_number(reader, 2, &header));
    bool is_sound = (header & 0x0f20) == 0x0800 && header % 31 == 0;
    return is_sound ? MAPGEN_OK : mg_fail_damaged(&reader->input, corrupt_pixels);
}

/* Inflates until `room` is full or the stream has ended. */
static mapgen_status inflate_into(fast_reader *reader, mg_buffer *room)
{
    while (room->size > 0 && !reader->has_ended) {
        if (reader->waiting.size == 0) {
            MG_TRY(refill(reader));
        }
        bool has_input = reader->waiting.size > 0;
        switch (mg_inflate(reader->inflater, &reader->waiting, room)) {
        case MG_INFLATE_PAUSED:
            if (!has_input && room->size > 0) {
                return mg_fail_cut_short(&reader->input);
            }
            break;
        case MG_INFLATE_ENDED:
            reader->has_ended = true;
            break;
        case MG_INFLATE_CORRUPT:
            return mg_fail_damaged(&reader->input, corrupt_pixels);
        case MG_INFLATE_NO_MEMORY:
            return MAPGEN_NO_MEMORY;
        }
    }
    return MAPGEN_OK;
}

/* After the last row, the stream must end without giving another byte. */
static mapgen_status check_stream_end(fast_reader *reader, uint32_t adler)
{
    uint8_t surplus;
    mg_buffer room = {&surplus, 1};
    MG_TRY(inflate_into(reader, &room));
    if (room.size == 0) {
        return mg_fail_damaged(&reader->input, MG_SURPLUS_PIXELS);
    }
    uint32_t stored;
    MG_TRY(take_number(reader, CHECKSUM_SIZE, &stored));
    return stored == adler ? MAPGEN_OK : mg_fail_damaged(&reader->input, wrong_checksum);
}

/* One thread may inflate bands while another, which has less to do, sums and delivers them. */
typedef struct band_reader {
    fast_reader *reader;   /* for the first */
    const mg_input *input; /* this and the next three are for the second */
    const mg_row_sink *sink;
    uint8_t *row;       /* the latest whose filter was undone */
    uint32_t adler;     /* of the bands so far */
    size_t stored_size; /* of a row, with the byte before it that names its filter */
    int band_rows;
    uint8_t *bands[MG_PIPELINE_SLOTS];
} band_reader;

static mg_buffer band_at(const band_reader *work, int index)
{
    int rows = mg_min(work->band_rows, work->reader->height - index * work->band_rows);
    int slot = work->sink->has_spare_thread ? index % MG_PIPELINE_SLOTS : 0;
    return (mg_buffer){work->bands[slot], (uint32_t)((size_t)rows * work->stored_size)};
}

static mapgen_status inflate_band(void *context, int index, mapgen_report *report)
{
    const band_reader *work = context;
    work->reader->input.report = report;
    mg_buffer room = band_at(work, index);
    MG_TRY(inflate_into(work->reader, &room));
    return room.size > 0 ? mg_fail_cut_short(&work->reader->input) : MAPGEN_OK;
}

static mapgen_status deliver_band(void *context, int index, mapgen_report *report)
{
    (void)report;
    band_reader *work = context;
    mg_buffer band = band_at(work, index);
    work->adler = mg_adler32_join(work->adler, mg_adler32(band.at, band.size), band.size);
    const uint8_t *end = band.at + band.size;
    for (const uint8_t *stored = band.at, *next; stored < end; stored = next) {
        next = stored + work->stored_size;
        /* A row with no filter need not be copied, unless the next one may build on it. */
        bool is_ready = stored[0] == 0 && next < end && next[0] == 0;
        if (!is_ready && !mg_png_unfilter(stored[0], work->reader->format, stored + 1, work->row,
                                          work->stored_size - 1)) {
            return mg_fail_damaged(work->input, corrupt_pixels);
        }
        MG_TRY(work->sink->row(work->sink->context, is_ready ? stored + 1 : work->row));
    }
    return MAPGEN_OK;
}

static mapgen_status read_rows(fast_reader *reader, const mg_input *input, const mg_row_sink *sink)
{
    size_t stored_size = 1 + (size_t)reader->width * reader->format;
    size_t band_bytes = sink->has_spare_thread ? HANDED_BAND_BYTES : BAND_BYTES;
    int band_rows = mg_min((int)(band_bytes / stored_size) + 1, reader->height);
    band_reader work = {
        reader, input, sink, .adler = 1, .stored_size = stored_size, .band_rows = band_rows};
    MG_TRY(check_stream_start(reader));
    MG_TRY(mg_inflater_new(input->pool, &reader->inflater));
    MG_TRY(MG_NEW(input->pool, work.row, stored_size + MG_UNFILTER_SLACK));
    for (int i = 0; i < (sink->has_spare_thread ? MG_PIPELINE_SLOTS : 1); i++) {
        MG_TRY(MG_NEW(input->pool, work.bands[i],
                      (size_t)band_rows * stored_size + MG_UNFILTER_SLACK));
    }
    mg_pipeline steps = {(reader->height + band_rows - 1) / band_rows, inflate_band, deliver_band,
                         &work, sink->has_spare_thread};
    MG_TRY(mg_run_pipeline(&steps, input->report));
    reader->input.report = input->report;
    return check_stream_end(reader, work.adler);
}

static mapgen_status read_trailer(fast_reader *reader)
{
    while (is_in(reader, "IDAT")) {
        MG_TRY(next_chunk(reader));
    }
    while (may_skip(reader)) {
        MG_TRY(next_chunk(reader));
    }
    return is_in(reader, "IEND") ? close_chunk(reader)
                                 : mg_fail_damaged(&reader->input, "a chunk is out of place");
}

mapgen_status mg_read_png(const mg_input *input, const mg_row_sink *sink)
{
    fast_reader *reader;
    MG_TRY(MG_NEW(input->pool, reader, 1));
    reader->input = *input;
    reader->cursor.input = &reader->input;
    bool ordinary = false;
    MG_TRY(read_header(reader, &ordinary));
    if (!ordinary) {
        return mg_read_any_png(input, sink);
    }
    MG_TRY(sink->begin(sink->context, reader->width, reader->height, reader->format));
    MG_TRY(read_rows(reader, input, sink));
    return read_trailer(reader);
}
