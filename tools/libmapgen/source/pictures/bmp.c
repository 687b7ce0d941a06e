/* The rows of a Windows bitmap. */
#include "source/pictures/bmp.h"

#include "source/pictures/decoders.h"

#include <string.h>

/* How one channel is cut from a pixel, and scaled to the full range. */
typedef struct field {
    uint32_t mask;
    int shift;
    uint16_t *scaled;
} field;

typedef struct bmp_reader {
    mg_bmp bmp;
    size_t stride;
    mg_pixel_format format;
    field fields[4];
    uint8_t *stored, *row;
} bmp_reader;

static mapgen_status load_row(const bmp_reader *reader, int y)
{
    const mg_bmp *bmp = &reader->bmp;
    uint64_t place = (uint64_t)(bmp->top_down ? y : bmp->height - 1 - y);
    /* Without its padding, which some programs leave off the last row. */
    size_t size = ((size_t)bmp->width * (size_t)bmp->bits + 7) / 8;
    return mg_input_read(bmp->input, bmp->pixels_offset + place * reader->stride, reader->stored,
                         size);
}

/* A spare byte that is zero throughout is padding, not a picture with nothing in it. */
static mapgen_status decide_alpha(bmp_reader *reader)
{
    for (int y = 0; y < reader->bmp.height; y++) {
        MG_TRY(load_row(reader, y));
        for (int x = 0; x < reader->bmp.width; x++) {
            if (reader->stored[4 * x + 3] != 0) {
                return MAPGEN_OK;
            }
        }
    }
    reader->bmp.masks[3] = 0;
    return MAPGEN_OK;
}

static mapgen_status prepare_fields(bmp_reader *reader)
{
    const uint32_t *masks = reader->bmp.masks;
    for (int i = 0; i < 4; i++) {
        if (__builtin_popcount(masks[i]) > 8) {
            reader->format = MG_RGBA16;
        }
    }
    uint32_t full = reader->format == MG_RGBA16 ? UINT16_MAX : UINT8_MAX;
    for (int i = 0; i < 4; i++) {
        field *channel = &reader->fields[i];
        channel->mask = masks[i];
        channel->shift = masks[i] ? __builtin_ctz(masks[i]) : 0;
        uint32_t largest = masks[i] >> channel->shift;
        MG_TRY(MG_NEW(reader->bmp.input->pool, channel->scaled, largest + 1));
        for (uint32_t value = 1; value <= largest; value++) {
            channel->scaled[value] = (uint16_t)((value * full + largest / 2) / largest);
        }
    }
    if (!masks[3]) {
        reader->fields[3].scaled[0] = (uint16_t)full;
    }
    return MAPGEN_OK;
}

static void convert_fields(const bmp_reader *reader)
{
    int pixel_size = reader->bmp.bits / 8;
    bool wide = reader->format == MG_RGBA16;
    uint8_t *out = reader->row;
    for (int x = 0; x < reader->bmp.width; x++) {
        uint64_t pixel = mg_little_endian(reader->stored + x * pixel_size, pixel_size);
        for (const field *channel = reader->fields; channel < reader->fields + 4; channel++) {
            uint16_t value = channel->scaled[(pixel & channel->mask) >> channel->shift];
            if (wide) {
                *out++ = (uint8_t)(value >> 8);
            }
            *out++ = (uint8_t)value;
        }
    }
}

/* Reverses four bytes at a time: "xBGR" becomes "RGBx", and the next pixel overwrites the x. So
 * there must be room for a byte before `bgr` and one after `rgb`. */
static void swap_blue_and_red(const uint8_t *bgr, int width, uint8_t *rgb)
{
    for (int i = 0; i < 3 * width; i += 3) {
        uint32_t bytes;
        memcpy(&bytes, bgr + i - 1, sizeof bytes);
        bytes = __builtin_bswap32(bytes);
        memcpy(rgb + i, &bytes, sizeof bytes);
    }
}

static mapgen_status convert_row(const bmp_reader *reader)
{
    const mg_bmp *bmp = &reader->bmp;
    if (bmp->bits <= 8) {
        return mg_palette_apply(bmp->input, &bmp->palette, reader->stored, bmp->bits, bmp->width,
                                reader->row);
    }
    if (bmp->bits == 24) {
        swap_blue_and_red(reader->stored, bmp->width, reader->row);
    } else {
        convert_fields(reader);
    }
    return MAPGEN_OK;
}

static mapgen_status prepare(bmp_reader *reader)
{
    const mg_bmp *bmp = &reader->bmp;
    reader->stride = ((size_t)bmp->width * (size_t)bmp->bits + 31) / 32 * 4;
    reader->format = bmp->bits == 24 ? MG_RGB8 : MG_RGBA8;
    MG_TRY(MG_NEW(bmp->input->pool, reader->stored, 1 + reader->stride));
    reader->stored++;
    MG_TRY(MG_NEW(bmp->input->pool, reader->row, MG_RGBA16 * bmp->width));
    if (bmp->alpha_is_unsure) {
        MG_TRY(decide_alpha(reader));
    }
    return bmp->bits == 16 || bmp->bits == 32 ? prepare_fields(reader) : MAPGEN_OK;
}

mapgen_status mg_read_bmp(const mg_input *input, const mg_row_sink *sink)
{
    bmp_reader reader = {.bmp.input = input};
    MG_TRY(mg_bmp_read_header(&reader.bmp));
    if (reader.bmp.is_rle) {
        return mg_bmp_read_rle(&reader.bmp, sink);
    }
    MG_TRY(prepare(&reader));
    MG_TRY(sink->begin(sink->context, reader.bmp.width, reader.bmp.height, reader.format));
    for (int y = 0; y < reader.bmp.height; y++) {
        MG_TRY(load_row(&reader, y));
        MG_TRY(convert_row(&reader));
        MG_TRY(sink->row(sink->context, reader.row));
    }
    return MAPGEN_OK;
}
