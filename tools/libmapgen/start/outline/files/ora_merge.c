#include "start/outline/files/ora_merge.h"

#include <math.h>

enum {
    THUMBNAIL_SIDE = 256,
    STRIP_ROWS = 32,
    ALPHA = 3,
    CHANNELS = 4
};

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
    uint32_t *layer_row;
    flat_picture full, small;
} merger;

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

static void lay_under(blend *row, const uint32_t *pixels, int width, double opacity)
{
    for (int x = 0; x < width; x++) {
        double *channels = row[x].channels;
        uint32_t alpha = pixels[x] >> 24;
        if (alpha && channels[ALPHA] < 1) {
            double share = (1 - channels[ALPHA]) * opacity * alpha / 255;
            for (int i = 0; i < ALPHA; i++) {
                channels[i] += share * (pixels[x] >> (16 - 8 * i) & 0xff);
            }
            channels[ALPHA] += share;
        }
    }
}

static mapgen_status merge_row(merger *work, int y)
{
    const mg_ora_picture *picture = work->picture;
    for (int i = 0; i < picture->layer_count; i++) {
        const mg_ora_layer *layer = &picture->layers[i];
        if (layer->is_visible) {
            layer->pixels->paint(layer->pixels->context, y, 1, work->layer_row);
            lay_under(work->full.row, work->layer_row, picture->width, layer->opacity);
        }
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
    MG_TRY(MG_NEW(&work->pool, work->layer_row, picture->width));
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
    mg_pool_clear(&work.pool);
    return status;
}
