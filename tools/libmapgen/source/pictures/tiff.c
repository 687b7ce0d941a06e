/* The rows of a TIFF file. Its pixels come in blocks, which are strips or tiles, and hold either
 * whole pixels or one plane of samples. One band of blocks is held at a time. */
#include "source/pictures/decoders.h"
#include "source/pictures/tiff_file.h"

#include <string.h>

enum {
    LARGEST_WHOLE_STRIP = 16 << 20 /* bytes; a larger one is taken a row at a time */
};

typedef struct tiff_reader {
    mg_tiff tiff;
    bool by_rows;
    int block_width, block_height;
    int columns, planes;
    size_t block_row_size, block_size;
    uint8_t *band; /* the blocks of the first plane, then those of the next */
    uint8_t *samples, *row;
} tiff_reader;

static mapgen_status measure_blocks(tiff_reader *reader)
{
    const mg_tiff *tiff = &reader->tiff;
    uint32_t width = (uint32_t)tiff->width;
    uint32_t height = 0;
    if (TIFFIsTiled(tiff->handle)) {
        TIFFGetField(tiff->handle, TIFFTAG_TILEWIDTH, &width);
        TIFFGetField(tiff->handle, TIFFTAG_TILELENGTH, &height);
    } else {
        TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_ROWSPERSTRIP, &height);
        reader->by_rows =
            !tiff->separate_planes && TIFFStripSize64(tiff->handle) > LARGEST_WHOLE_STRIP;
        height = reader->by_rows ? 1 : (uint32_t)mg_smaller(height, (uint64_t)tiff->height);
    }
    MG_TRY(mg_check_sides(tiff->input, width, height));
    reader->block_width = (int)width;
    reader->block_height = (int)height;
    reader->columns = (tiff->width + reader->block_width - 1) / reader->block_width;
    reader->planes = tiff->separate_planes ? tiff->layout.count : 1;
    int pixel_bits = tiff->bits * tiff->layout.count / reader->planes;
    reader->block_row_size = ((size_t)width * (size_t)pixel_bits + 7) / 8;
    return mg_check_overhang(tiff->input, (int64_t)reader->columns * width * tiff->height,
                             tiff->width, tiff->height);
}

static mapgen_status allocate(tiff_reader *reader)
{
    const mg_input *input = reader->tiff.input;
    uint64_t block_size = (uint64_t)reader->block_row_size * (uint64_t)reader->block_height;
    uint64_t band_size = block_size * (uint64_t)(reader->columns * reader->planes);
    if (band_size > MG_TIFF_MEMORY_LIMIT) {
        return MG_FAIL(input->report, MAPGEN_OVER_LIMIT, "picture-too-large",
                       "%s: its strips or tiles unpack to more than the limit of %d MB at a time. "
                       "Export the layer as a PNG file.",
                       input->label, MG_TIFF_MEMORY_LIMIT >> 20);
    }
    reader->block_size = (size_t)block_size;
    const mg_sample_layout *layout = &reader->tiff.layout;
    MG_TRY(MG_NEW(input->pool, reader->band, band_size));
    MG_TRY(
        MG_NEW(input->pool, reader->samples, reader->tiff.width * layout->count * layout->depth));
    return MG_NEW(input->pool, reader->row, reader->tiff.width * MG_RGBA16);
}

static bool load_block(const tiff_reader *reader, uint32_t x, uint32_t y, uint16_t plane,
                       uint8_t *block)
{
    TIFF *handle = reader->tiff.handle;
    tmsize_t size = (tmsize_t)reader->block_size;
    if (TIFFIsTiled(handle)) {
        return TIFFReadEncodedTile(handle, TIFFComputeTile(handle, x, y, 0, plane), block, size) >
               0;
    }
    if (reader->by_rows) {
        return TIFFReadScanline(handle, block, y, plane) > 0;
    }
    return TIFFReadEncodedStrip(handle, TIFFComputeStrip(handle, y, plane), block, size) > 0;
}

static mapgen_status load_band(const tiff_reader *reader, int y)
{
    uint8_t *block = reader->band;
    for (int plane = 0; plane < reader->planes; plane++) {
        for (int x = 0; x < reader->tiff.width; x += reader->block_width) {
            /* Some decoders only warn when they lose pixels. */
            if (!load_block(reader, (uint32_t)x, (uint32_t)y, (uint16_t)plane, block) ||
                reader->tiff.message[0]) {
                return mg_tiff_fail(&reader->tiff);
            }
            block += reader->block_size;
        }
    }
    return MAPGEN_OK;
}

/* Writes `count` samples as mg_sample_layout has them, each `step` bytes after the last. */
static void copy_samples(const uint8_t *from, int bits, int count, uint8_t *to, int step)
{
    if (bits == 8 && step == 1) {
        memcpy(to, from, (size_t)count);
        return;
    }
    for (int i = 0; i < count; i++, to += step) {
        if (bits == 16) {
            uint16_t value;
            memcpy(&value, from + 2 * i, sizeof value);
            to[0] = (uint8_t)(value >> 8);
            to[1] = (uint8_t)value;
        } else {
            *to = (uint8_t)mg_packed_value(from, bits, i);
        }
    }
}

static void gather_samples(const tiff_reader *reader, int y)
{
    const mg_tiff *tiff = &reader->tiff;
    int depth = tiff->layout.depth;
    const uint8_t *from =
        reader->band + (size_t)(y % reader->block_height) * reader->block_row_size;
    for (int plane = 0; plane < reader->planes; plane++) {
        for (int x = 0; x < tiff->width; x += reader->block_width) {
            int width = mg_min(reader->block_width, tiff->width - x);
            copy_samples(from, tiff->bits, width * tiff->layout.count / reader->planes,
                         reader->samples + (x * tiff->layout.count + plane) * depth,
                         reader->planes * depth);
            from += reader->block_size;
        }
    }
}

/* Premultiplying loses the exact colour of a pixel that is painted but not opaque. */
static mapgen_status check_premultiplied(const tiff_reader *reader)
{
    int depth = reader->tiff.layout.depth;
    for (int x = 0; x < reader->tiff.width; x++) {
        const uint8_t *alpha = reader->row + (4 * x + 3) * depth;
        if (alpha[0] > INT8_MAX && (alpha[0] & alpha[depth - 1]) != UINT8_MAX) {
            return mg_fail_unsupported(reader->tiff.input,
                                       "exact colours from a TIFF file with premultiplied alpha "
                                       "and partly transparent paint");
        }
    }
    return MAPGEN_OK;
}

static mapgen_status read_picture(tiff_reader *reader, const mg_row_sink *sink)
{
    const mg_tiff *tiff = &reader->tiff;
    MG_TRY(mg_tiff_open(&reader->tiff));
    MG_TRY(measure_blocks(reader));
    MG_TRY(allocate(reader));
    MG_TRY(
        sink->begin(sink->context, tiff->width, tiff->height, mg_rgba_format(tiff->layout.depth)));
    for (int y = 0; y < tiff->height; y++) {
        if (y % reader->block_height == 0) {
            MG_TRY(load_band(reader, y));
        }
        gather_samples(reader, y);
        MG_TRY(mg_samples_to_rgba(tiff->input, &tiff->layout, reader->samples, tiff->width,
                                  reader->row));
        if (tiff->premultiplied) {
            MG_TRY(check_premultiplied(reader));
        }
        MG_TRY(sink->row(sink->context, reader->row));
    }
    return MAPGEN_OK;
}

mapgen_status mg_read_tiff(const mg_input *input, const mg_row_sink *sink)
{
    tiff_reader reader = {.tiff.input = input};
    mapgen_status status = read_picture(&reader, sink);
    mg_tiff_close(&reader.tiff);
    return status;
}
