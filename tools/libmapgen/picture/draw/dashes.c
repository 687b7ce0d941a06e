#include "picture/draw/dashes.h"

/* A place that moves along a line. */
typedef struct walker {
    const mg_place *next, *last;
    mg_place at;
} walker;

/* Moves on by `distance`, extending the newest line of `inked` on the way unless that is NULL. */
static mapgen_status walk(mg_pool *pool, mg_paths *inked, walker *tip, double distance)
{
    while (distance > 0 && tip->next <= tip->last) {
        double step = mg_distance(tip->at, *tip->next);
        tip->at =
            step <= distance ? *tip->next++ : mg_between(tip->at, *tip->next, distance / step);
        distance -= step;
        if (inked) {
            MG_TRY(mg_paths_extend(pool, inked, tip->at));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_add_dashes(mg_pool *pool, mg_paths *paths, const mg_pen *pen,
                            const mg_place *places, int count)
{
    const double finest_pattern = 1; /* in pixels; any finer would look solid */
    double length = mg_line_length(places, count);
    double pattern = pen->dashes.dash + pen->dashes.gap;
    int64_t gaps = pen->dashes.gap > 0 && pattern >= finest_pattern ? llround(length / pattern) : 0;
    if (gaps == 0) {
        return mg_paths_add(pool, paths, places, count);
    }
    /* Round ends make a dash longer by the pen's width. */
    double period = length / (double)gaps;
    double dash = fmax(period * pen->dashes.dash / pattern - pen->width, 0);

    walker tip = {.next = places + 1, .last = places + count - 1, .at = places[0]};
    for (int64_t i = 0; i <= gaps; i++) {
        MG_TRY(mg_paths_start(pool, paths, tip.at));
        MG_TRY(walk(pool, paths, &tip, i == 0 ? dash / 2 : dash));
        MG_TRY(walk(pool, NULL, &tip, period - dash));
    }
    return MAPGEN_OK;
}
