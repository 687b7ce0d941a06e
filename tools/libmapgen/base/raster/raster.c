#include "base/raster/raster.h"

#include <string.h>

mapgen_status mg_raster_begin(mg_pool *pool, mg_raster *raster, int width, int height)
{
    *raster = (mg_raster){.width = width, .height = height};
    MG_TRY(MG_RESERVE(pool, &raster->row_starts, height + 1));
    return MG_PUSH(pool, &raster->row_starts, 0);
}

mapgen_status mg_raster_extend(mg_pool *pool, mg_raster *raster, int end, int label)
{
    int count = raster->runs.count;
    bool starts_row = count == raster->row_starts.at[raster->row_starts.count - 1];
    if (!starts_row && raster->runs.at[count - 1].label == label) {
        raster->runs.at[count - 1].end = (uint16_t)end;
    } else {
        uint16_t start = starts_row ? 0 : raster->runs.at[count - 1].end;
        MG_TRY(MG_PUSH(pool, &raster->runs, (mg_run){start, (uint16_t)end, label}));
    }
    if (end == raster->width) {
        return MG_PUSH(pool, &raster->row_starts, raster->runs.count);
    }
    return MAPGEN_OK;
}

void mg_raster_replace(mg_pool *pool, mg_raster *raster, const mg_raster *with)
{
    mg_release(pool, raster->runs.at);
    mg_release(pool, raster->row_starts.at);
    *raster = with ? *with : (mg_raster){0};
}

mapgen_status mg_raster_copy(mg_pool *pool, mg_raster *copy, const mg_raster *raster)
{
    MG_TRY(mg_raster_begin(pool, copy, raster->width, raster->height));
    MG_TRY(MG_RESERVE(pool, &copy->runs, raster->runs.count));
    copy->runs.count = raster->runs.count;
    copy->row_starts.count = raster->row_starts.count;
    memcpy(copy->runs.at, raster->runs.at, (size_t)copy->runs.count * sizeof(mg_run));
    memcpy(copy->row_starts.at, raster->row_starts.at,
           (size_t)copy->row_starts.count * sizeof(int));
    return MAPGEN_OK;
}

/* The two may be one raster. `new_labels` may be NULL. */
static inline void relabel_and_merge(mg_raster *to, const mg_raster *from, const int *new_labels)
{
    mg_run *runs = to->runs.at;
    int kept = 0;
    int y = 0;
    for (int i = 0; i < from->runs.count; i++) {
        mg_run run = from->runs.at[i];
        run.label = new_labels && run.label != MG_NONE ? new_labels[run.label] : run.label;
        if (run.start > 0 && runs[kept - 1].label == run.label) {
            runs[kept - 1].end = run.end;
        } else {
            runs[kept++] = run;
        }
        if (run.end == from->width) {
            to->row_starts.at[++y] = kept;
        }
    }
    to->runs.count = kept;
    to->row_starts.count = y + 1;
}

void mg_raster_merge_runs(mg_raster *raster)
{
    relabel_and_merge(raster, raster, NULL);
}

void mg_raster_relabel(mg_raster *raster, const int *new_labels)
{
    relabel_and_merge(raster, raster, new_labels);
}

mapgen_status mg_raster_copy_relabelled(mg_pool *pool, mg_raster *copy, const mg_raster *raster,
                                        const int *new_labels)
{
    MG_TRY(mg_raster_begin(pool, copy, raster->width, raster->height));
    MG_TRY(MG_RESERVE(pool, &copy->runs, raster->runs.count));
    relabel_and_merge(copy, raster, new_labels);
    return MAPGEN_OK;
}

void mg_raster_paint(const void *painted, int top, int rows, uint32_t *pixels)
{
    const mg_painted_raster *source = painted;
    const mg_raster *raster = source->raster;
    for (int i = raster->row_starts.at[top]; i < raster->row_starts.at[top + rows]; i++) {
        uint32_t pixel = source->pixel_of(source->context, raster->runs.at[i].label);
        for (int left = mg_run_length(&raster->runs.at[i]); left > 0; left--) {
            *pixels++ = pixel;
        }
    }
}
