/* The fast way to read an ordinary PNG: 8-bit RGB or RGBA, not interlaced, with no colour key.
 * Every checksum is still checked. Any other PNG goes to libpng. */
#include "source/pictures/decoders.h"
#include "source/pictures/inflate/inflate.h"
#include "source/pictures/png_filters.h"

#include <isa-l/crc.h>
#include <string.h>

enum {
    TYPE_SIZE = 4,
    CHECKSUM_SIZE = 4,
    MARK_SIZE = 8,
    BAND_BYTES = 1 << 17 /* rows are inflated a band at a time, which stays in the cache */
};

_Static_assert((int)MG_UNFILTER_SLACK <= MG_INFLATE_SLACK, "the last row is read past its end");

/* The signature, and the length and type of the first chunk. */
static const char opening[] = MG_PNG_MARK "\r\n\x1a\n\0\0\0\rIHDR";

typedef struct fast_reader {
    const mg_input *input;
    mg_cursor cursor;
    int width, height;
    mg_pixel_format format;

    char type[TYPE_SIZE]; /* of the chunk being read */
    uint64_t unread;      /* of its contents */
    uint32_t checksum;    /* of what has been read of it */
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
    reader->checksum = crc32_gzip_refl(0, (const uint8_t *)reader->type, TYPE_SIZE);
    return MAPGEN_OK;
}

static mapgen_status take_contents(fast_reader *reader, uint8_t *buffer, size_t size)
{
    MG_TRY(mg_take(&reader->cursor, buffer, size));
    reader->checksum = crc32_gzip_refl(reader->checksum, buffer, size);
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
    return stored == reader->checksum ? MAPGEN_OK
                                      : mg_fail_damaged(reader->input, MG_WRONG_CHECKSUM);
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
    MG_TRY(mg_check_sides(reader->input, width, height));
    reader->width = (int)width;
    reader->height = (int)height;
    reader->format = header.color_type == 2 ? MG_RGB8 : MG_RGBA8;
    while (may_skip(reader)) {
        MG_TRY(next_chunk(reader));
    }
    *ordinary = is_in(reader, "IDAT");
    return MAPGEN_OK;
}

/* The contents of the IDAT chunks, joined. */
static mapgen_status take_packed(void *context, uint8_t *buffer, size_t room, size_t *size)
{
    fast_reader *reader = context;
    *size = 0;
    while (*size < room && is_in(reader, "IDAT")) {
        size_t part = mg_smaller(room - *size, reader->unread);
        MG_TRY(take_contents(reader, buffer + *size, part));
        *size += part;
        if (reader->unread == 0) {
            MG_TRY(next_chunk(reader));
        }
    }
    return MAPGEN_OK;
}

/* Each stored row follows a byte that names its filter. `row` holds the latest that was undone. */
static mapgen_status deliver_band(const fast_reader *reader, const uint8_t *band, size_t size,
                                  uint8_t *row, const mg_row_sink *sink)
{
    size_t row_size = (size_t)reader->width * reader->format;
    for (const uint8_t *stored = band, *next; stored < band + size; stored = next) {
        next = stored + 1 + row_size;
        /* A row with no filter need not be copied, unless the next one may build on it. */
        bool is_ready = stored[0] == 0 && next < band + size && next[0] == 0;
        if (!is_ready && !mg_png_unfilter(stored[0], reader->format, stored + 1, row, row_size)) {
            return mg_fail_damaged(reader->input, MG_CORRUPT_PIXELS);
        }
        MG_TRY(sink->row(sink->context, is_ready ? stored + 1 : row));
    }
    return MAPGEN_OK;
}

static mapgen_status read_rows(fast_reader *reader, const mg_row_sink *sink)
{
    size_t row_size = (size_t)reader->width * reader->format;
    size_t stored_size = 1 + row_size;
    int band_rows = mg_min((int)(BAND_BYTES / stored_size) + 1, reader->height);
    mg_inflater *inflater;
    uint8_t *row;
    MG_TRY(mg_inflate_begin(&inflater, reader->input, take_packed, reader,
                            (size_t)band_rows * stored_size));
    MG_TRY(MG_NEW(reader->input->pool, row, row_size + MG_UNFILTER_SLACK));
    for (int y = 0; y < reader->height; y += band_rows) {
        size_t size = (size_t)mg_min(band_rows, reader->height - y) * stored_size;
        const uint8_t *band;
        MG_TRY(mg_inflate_next(inflater, size, &band));
        MG_TRY(deliver_band(reader, band, size, row, sink));
    }
    return mg_inflate_end(inflater);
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
                                 : mg_fail_damaged(reader->input, "a chunk is out of place");
}

mapgen_status mg_read_png(const mg_input *input, const mg_row_sink *sink)
{
    fast_reader *reader;
    MG_TRY(MG_NEW(input->pool, reader, 1));
    reader->input = input;
    reader->cursor.input = input;
    bool ordinary = false;
    MG_TRY(read_header(reader, &ordinary));
    if (!ordinary) {
        return mg_read_any_png(input, sink);
    }
    MG_TRY(sink->begin(sink->context, reader->width, reader->height, reader->format));
    MG_TRY(read_rows(reader, sink));
    return read_trailer(reader);
}
