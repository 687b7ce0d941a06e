#include "start/outline/files/ora_merge.h"

#include "picture/draw/png_writer.h"

#include <math.h>
#include <png.h>
#include <string.h>

enum {
    THUMBNAIL_SIDE = 256,
    STRIP_ROWS = 32,
    ALPHA = 3,
    CHANNELS = 4
};

typedef struct layer_reader {
    png_structp png;
    png_infop info;
    const uint8_t *next;
    size_t left;
} layer_reader;

/* The sum of some pixels, premultiplied. Colours reach 255 for each, and alpha 1. */
typedef struct blend {
    double channels[CHANNELS];
    int count;
} blend;

typedef struct flat_picture {
    int width, height;
    blend *row;
    uint32_t *strip;
    int rows_done;
    mg_png_packer *packer;
    mg_png_writer writer;
} flat_picture;

typedef struct merger {
    mg_pool pool;
    const mg_ora_picture *picture;
    mapgen_report *report;
    layer_reader *readers;
    uint8_t *layer_row;
    flat_picture full, small;
} merger;

static void give_bytes(png_structp png, png_bytep bytes, size_t size)
{
    layer_reader *reader = png_get_io_ptr(png);
    if (size > reader->left) {
        png_longjmp(png, 1);
    }
    memcpy(bytes, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

static void fail_quietly(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

/* The library's readers push a whole picture through a sink; here several must keep in step. */
static bool start_layer(layer_reader *reader, const mg_ora_picture *picture)
{
    reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail_quietly, NULL);
    reader->info = png_create_info_struct(reader->png);
    if (!reader->info) {
        return false;
    }
    if (setjmp(png_jmpbuf(reader->png))) {
        return false;
    }
    png_set_read_fn(reader->png, reader, give_bytes);
    png_read_info(reader->png, reader->info);
    png_set_expand(reader->png);
    png_set_strip_16(reader->png);
    png_set_gray_to_rgb(reader->png);
    png_set_add_alpha(reader->png, 0xff, PNG_FILLER_AFTER);
    return png_get_image_width(reader->png, reader->info) == (png_uint_32)picture->width &&
           png_get_image_height(reader->png, reader->info) == (png_uint_32)picture->height &&
           png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE;
}

static bool read_row(layer_reader *reader, uint8_t *row)
{
    if (setjmp(png_jmpbuf(reader->png))) {
        return false;
    }
    png_read_row(reader->png, row, NULL);
    return true;
}

static mapgen_status refuse_layer(const merger *work, int layer)
{
    return MG_FAIL(work->report, MAPGEN_BAD_CALL, "unwritable-file",
                   "%s: the layer \"%s\" is no plain PNG of the picture's size.",
                   work->full.writer.draft->path, work->picture->layers[layer].name);
}

static mapgen_status start_flat(merger *work, flat_picture *flat, const mg_draft *draft,
                                double scale)
{
    flat->width = mg_max(1, (int)lround(work->picture->width * scale));
    flat->height = mg_max(1, (int)lround(work->picture->height * scale));
    MG_TRY(MG_NEW(&work->pool, flat->row, flat->width));
    MG_TRY(MG_NEW(&work->pool, flat->strip, flat->width * STRIP_ROWS));
    MG_TRY(mg_png_packer_new(&work->pool, &flat->packer, flat->width, STRIP_ROWS));
    return mg_png_begin(&flat->writer, draft, flat->width, flat->height, work->report);
}

static uint32_t pixel_of(const blend *sum)
{
    double alpha = sum->channels[ALPHA];
    if (alpha == 0) {
        return 0;
    }
    uint32_t pixel = (uint32_t)(255 * alpha / sum->count + 0.5);
    for (int i = 0; i < ALPHA; i++) {
        pixel = pixel << 8 | (uint32_t)(sum->channels[i] / alpha + 0.5);
    }
    return pixel;
}

/* Writes the row, and empties it for the next. */
static mapgen_status end_row(merger *work, flat_picture *flat)
{
    int in_strip = flat->rows_done++ % STRIP_ROWS;
    for (int x = 0; x < flat->width; x++) {
        flat->strip[in_strip * flat->width + x] = pixel_of(&flat->row[x]);
        flat->row[x] = (blend){0};
    }
    bool is_last = flat->rows_done == flat->height;
    if (in_strip == STRIP_ROWS - 1 || is_last) {
        mg_png_strip strip;
        MG_TRY(mg_png_pack(&work->pool, &strip, flat->packer, flat->strip, in_strip + 1));
        MG_TRY(mg_png_append(&flat->writer, &strip, work->report));
        mg_release(&work->pool, strip.bytes);
    }
    return is_last ? mg_png_end(&flat->writer, work->report) : MAPGEN_OK;
}

static void lay_under(blend *row, const uint8_t *pixels, int width, double opacity)
{
    for (int x = 0; x < width; x++, pixels += CHANNELS) {
        double *channels = row[x].channels;
        if (pixels[ALPHA] && channels[ALPHA] < 1) {
            double share = (1 - channels[ALPHA]) * opacity * pixels[ALPHA] / 255;
            for (int i = 0; i < ALPHA; i++) {
                channels[i] += share * pixels[i];
            }
            channels[ALPHA] += share;
        }
    }
}

static mapgen_status merge_row(merger *work, int y)
{
    const mg_ora_picture *picture = work->picture;
    for (int i = 0; i < picture->layer_count; i++) {
        if (!picture->layers[i].is_visible) {
            continue;
        }
        if (!read_row(&work->readers[i], work->layer_row)) {
            return refuse_layer(work, i);
        }
        lay_under(work->full.row, work->layer_row, picture->width, picture->layers[i].opacity);
    }
    for (int x = 0; x < picture->width; x++) {
        blend *sum = &work->small.row[x * work->small.width / picture->width];
        for (int i = 0; i < CHANNELS; i++) {
            sum->channels[i] += work->full.row[x].channels[i];
        }
        sum->count++;
        work->full.row[x].count = 1;
    }
    MG_TRY(end_row(work, &work->full));
    bool ends_small_row = (y + 1) * work->small.height / picture->height > work->small.rows_done;
    return ends_small_row ? end_row(work, &work->small) : MAPGEN_OK;
}

static mapgen_status merge(merger *work, const mg_draft *merged, const mg_draft *thumbnail)
{
    const mg_ora_picture *picture = work->picture;
    double shrinking = fmin(1, (double)THUMBNAIL_SIDE / mg_max(picture->width, picture->height));
    MG_TRY(start_flat(work, &work->full, merged, 1));
    MG_TRY(start_flat(work, &work->small, thumbnail, shrinking));
    MG_TRY(MG_NEW(&work->pool, work->layer_row, picture->width * CHANNELS));
    MG_TRY(MG_NEW(&work->pool, work->readers, picture->layer_count));
    for (int i = 0; i < picture->layer_count; i++) {
        work->readers[i].next = picture->layers[i].png;
        work->readers[i].left = picture->layers[i].png_size;
        if (!start_layer(&work->readers[i], picture)) {
            return refuse_layer(work, i);
        }
    }
    for (int y = 0; y < picture->height; y++) {
        MG_TRY(merge_row(work, y));
    }
    return MAPGEN_OK;
}

mapgen_status mg_ora_merge(const mg_ora_picture *picture, const mg_draft *merged,
                           const mg_draft *thumbnail, mapgen_report *report)
{
    merger work = {.picture = picture, .report = report};
    mapgen_status status = merge(&work, merged, thumbnail);
    for (int i = 0; work.readers && i < picture->layer_count; i++) {
        png_destroy_read_struct(&work.readers[i].png, &work.readers[i].info, NULL);
    }
    mg_pool_clear(&work.pool);
    return status;
}
