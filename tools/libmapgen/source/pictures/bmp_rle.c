/* Run-length bitmaps. They are stored from the bottom up, so a first pass finds where each row
 * starts, and a second unpacks the rows from the top. Pixels that are skipped stay unpainted. */
#include "source/pictures/bmp.h"

#include <string.h>

/* What follows a count of zero. Anything greater is a number of literal pixels. */
enum escape {
    END_OF_ROW,
    END_OF_PICTURE,
    JUMP
};

enum {
    LONGEST_RUN = 255,
    MOST_PADDING = 8 /* pixels that some programs add to fill out a row */
};

typedef struct row_start {
    uint64_t offset; /* 0 if the row is skipped */
    int x;
} row_start;

typedef struct rle_reader {
    const mg_bmp *bmp;
    mg_cursor cursor;
    int x, y;     /* y counts from the bottom */
    uint8_t *row; /* NULL in the first pass */
} rle_reader;

static mapgen_status advance(rle_reader *reader, int count)
{
    reader->x += count;
    if (reader->x > reader->bmp->width + MOST_PADDING) {
        return mg_fail_damaged(reader->bmp->input, "a run of pixels passes the end of its row");
    }
    return MAPGEN_OK;
}

static mapgen_status put_pixels(rle_reader *reader, const uint8_t *indexes, int count)
{
    const mg_bmp *bmp = reader->bmp;
    int inside = mg_min(count, bmp->width - reader->x);
    if (reader->row && inside > 0) {
        MG_TRY(mg_palette_apply(bmp->input, &bmp->palette, indexes, bmp->bits, inside,
                                reader->row + MG_RGBA8 * reader->x));
    }
    return advance(reader, count);
}

static mapgen_status take_code(rle_reader *reader)
{
    uint8_t code[2];
    uint8_t indexes[LONGEST_RUN + 1];
    MG_TRY(mg_take(&reader->cursor, code, sizeof code));
    if (code[0] > 0) {
        memset(indexes, code[1], code[0]);
        return put_pixels(reader, indexes, code[0]);
    }
    switch (code[1]) {
    case END_OF_ROW:
        reader->x = 0;
        reader->y++;
        return MAPGEN_OK;
    case END_OF_PICTURE:
        reader->y = reader->bmp->height;
        return MAPGEN_OK;
    case JUMP:
        MG_TRY(mg_take(&reader->cursor, code, sizeof code));
        reader->y += code[1];
        return advance(reader, code[0]);
    default:
        /* Literal pixels are padded to an even number of bytes. */
        MG_TRY(
            mg_take(&reader->cursor, indexes, (size_t)(code[1] * reader->bmp->bits + 15) / 16 * 2));
        return put_pixels(reader, indexes, code[1]);
    }
}

static mapgen_status take_row(rle_reader *reader)
{
    for (int y = reader->y; reader->y == y;) {
        MG_TRY(take_code(reader));
    }
    return MAPGEN_OK;
}

mapgen_status mg_bmp_read_rle(const mg_bmp *bmp, const mg_row_sink *sink)
{
    rle_reader reader = {.bmp = bmp, .cursor = {.input = bmp->input, .offset = bmp->pixels_offset}};
    row_start *starts;
    MG_TRY(MG_NEW(bmp->input->pool, starts, bmp->height));
    while (reader.y < bmp->height) {
        starts[reader.y] = (row_start){.offset = reader.cursor.offset, .x = reader.x};
        MG_TRY(take_row(&reader));
    }
    size_t row_size = (size_t)bmp->width * MG_RGBA8;
    MG_TRY(MG_NEW(bmp->input->pool, reader.row, row_size));
    MG_TRY(sink->begin(sink->context, bmp->width, bmp->height, MG_RGBA8));
    for (int y = bmp->height - 1; y >= 0; y--) {
        memset(reader.row, 0, row_size);
        if (starts[y].offset) {
            reader.cursor.offset = starts[y].offset;
            reader.x = starts[y].x;
            reader.y = y;
            MG_TRY(take_row(&reader));
        }
        MG_TRY(sink->row(sink->context, reader.row));
    }
    return MAPGEN_OK;
}
