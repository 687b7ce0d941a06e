/* A picture held as runs: stretches of one label in a row. All work on it grows with the length
 * of the borders, not with the area. */
#ifndef MG_RASTER_H
#define MG_RASTER_H

#include "base/memory.h"
#include "base/plane.h"

typedef struct mg_run {
    uint16_t start, end; /* `end` is one past the last pixel */
    int label;           /* MG_NONE where there is nothing */
} mg_run;

/* Runs cover every row from end to end, and two that follow each other in a row differ. */
typedef struct mg_raster {
    int width, height;
    MG_ARRAY(mg_run) runs;
    mg_ints row_starts; /* each row's first run, and then the number of runs */
} mg_raster;

/* A raster is filled in reading order, always with the same pool, which owns it. */
mapgen_status mg_raster_begin(mg_pool *pool, mg_raster *raster, int width, int height);
/* Gives `label` to the pixels up to `end` in the current row. */
mapgen_status mg_raster_extend(mg_pool *pool, mg_raster *raster, int end, int label);
/* Frees the raster and puts `with`, from the same pool, in its place. NULL leaves it empty. */
void mg_raster_replace(mg_pool *pool, mg_raster *raster, const mg_raster *with);
mapgen_status mg_raster_copy(mg_pool *pool, mg_raster *copy, const mg_raster *raster);

/* Restores the rule that neighbouring runs differ, after labels were changed in place. */
void mg_raster_merge_runs(mg_raster *raster);
/* Changes each label l but MG_NONE to new_labels[l]. */
void mg_raster_relabel(mg_raster *raster, const int *new_labels);
mapgen_status mg_raster_copy_relabelled(mg_pool *pool, mg_raster *copy, const mg_raster *raster,
                                        const int *new_labels);

/* A raster with a pixel for each label, MG_NONE too. All of it is borrowed. */
typedef struct mg_painted_raster {
    const mg_raster *raster;
    uint32_t (*pixel_of)(const void *context, int label);
    const void *context;
} mg_painted_raster;

/* Sets the pixels of `rows` rows, from `top` down. `painted` is an mg_painted_raster. */
void mg_raster_paint(const void *painted, int top, int rows, uint32_t *pixels);

/* Among some runs of one row, finds the last that starts at or before x, or else the first. */
static inline const mg_run *mg_run_before(const mg_run *runs, int count, int x)
{
    while (count > 1) {
        int half = count / 2;
        runs += runs[half].start <= x ? half : 0;
        count -= half;
    }
    return runs;
}

/* The index of the run that holds a pixel of the raster. */
static inline int mg_raster_find(const mg_raster *raster, int x, int y)
{
    const int *start = &raster->row_starts.at[y];
    const mg_run *runs = raster->runs.at;
    return (int)(mg_run_before(runs + start[0], start[1] - start[0], x) - runs);
}

static inline bool mg_raster_holds(const mg_raster *raster, int x, int y)
{
    return x >= 0 && y >= 0 && x < raster->width && y < raster->height;
}

/* MG_NONE outside the raster. */
static inline int mg_raster_label(const mg_raster *raster, int x, int y)
{
    return mg_raster_holds(raster, x, y) ? raster->runs.at[mg_raster_find(raster, x, y)].label
                                         : MG_NONE;
}

static inline int mg_run_length(const mg_run *run)
{
    return run->end - run->start;
}

/* Sums of the coordinates of pixel centres, doubled so that they are integers. */
typedef struct mg_moment {
    int64_t x, y;
} mg_moment;

static inline void mg_moment_add(mg_moment *moment, const mg_run *run, int y)
{
    moment->x += (int64_t)mg_run_length(run) * (run->start + run->end);
    moment->y += (int64_t)mg_run_length(run) * (2 * y + 1);
}

/* Walks two series of rows in step, stopping at each stretch where a run of one meets a run of
 * the other: for (mg_overlap at = mg_overlap_...(); mg_overlap_next(&at);) */
typedef struct mg_overlap {
    const mg_run *a, *b;
    int start, end, y;
    int width, last_y;
} mg_overlap;

/* Two rasters of one size. */
static inline mg_overlap mg_overlap_rasters(const mg_raster *a, const mg_raster *b)
{
    return (mg_overlap){a->runs.at, b->runs.at, .width = a->width, .last_y = a->height - 1};
}

/* Each row, as `a` and `y`, with the row below it, as `b`. */
static inline mg_overlap mg_overlap_rows(const mg_raster *raster)
{
    return (mg_overlap){raster->runs.at, raster->runs.at + raster->row_starts.at[1],
                        .width = raster->width, .last_y = raster->height - 2};
}

static inline bool mg_overlap_next(mg_overlap *at)
{
    bool row_is_done = at->end == at->width;
    if (at->y + row_is_done > at->last_y) {
        return false;
    }
    at->a += at->a->end == at->end;
    at->b += at->b->end == at->end;
    at->y += row_is_done;
    at->start = row_is_done ? 0 : at->end;
    at->end = mg_min(at->a->end, at->b->end);
    return true;
}

#endif
