#include "derive/scan/faint.h"

#include <string.h>

enum {
    REACH = 2, /* pixels round a peak that are no more opaque */
    KEPT_ROWS = 2 * REACH + 1,
    LEAST_VISIBLE_ALPHA = 10, /* erasers leave less than this, which nobody sees */
    MOST_RINGING_ALPHA = 31,  /* which scaling leaves beside a hard edge */
    NEIGHBOURS = 8,
    NEIGHBOURS_IN_A_BLOCK = 3
};

static uint8_t *row_at(const mg_faint_finder *finder, int y)
{
    return finder->alphas + (y + KEPT_ROWS) % KEPT_ROWS * finder->width;
}

mapgen_status mg_faint_add_run(mg_pool *pool, mg_faint_finder *finder, mg_point start, int length,
                               int alpha)
{
    if (!finder->alphas) {
        MG_TRY(MG_NEW(pool, finder->alphas, KEPT_ROWS * finder->width));
        finder->found = (mg_faint_paint){.place = start, .alpha = alpha};
    }
    finder->found.pixels += length;
    finder->last_faint_y = start.y;
    memset(row_at(finder, start.y) + start.x, alpha, (size_t)length);
    return MAPGEN_OK;
}

static bool is_highest(const mg_faint_finder *finder, const mg_raster *paint, int x, int y)
{
    for (int row = y - REACH; row <= y + REACH; row++) {
        for (int column = mg_max(0, x - REACH); column <= mg_min(finder->width - 1, x + REACH);
             column++) {
            if (row_at(finder, row)[column] > row_at(finder, y)[x] ||
                mg_raster_label(paint, column, row) != MG_NONE) {
                return false;
            }
        }
    }
    return true;
}

/* The middle of a flat patch or of a soft dot, or a stroke at least 2 px wide. */
static bool is_peak(const mg_faint_finder *finder, const mg_raster *paint, int x, int y)
{
    int alpha = row_at(finder, y)[x];
    int faint = -1;
    int equal = -1;
    for (int row = y - 1; row <= y + 1; row++) {
        for (int column = x - 1; column <= x + 1; column++) {
            faint += row_at(finder, row)[column] > 0;
            equal += row_at(finder, row)[column] == alpha;
        }
    }
    if (equal == NEIGHBOURS) {
        return true;
    }
    return alpha > MOST_RINGING_ALPHA && (faint == NEIGHBOURS || equal >= NEIGHBOURS_IN_A_BLOCK) &&
           is_highest(finder, paint, x, y);
}

static void look_for_peak(mg_faint_finder *finder, const mg_raster *paint, int y)
{
    const uint8_t *row = row_at(finder, y);
    for (int x = 1; x + 1 < finder->width; x++) {
        if (row[x] >= LEAST_VISIBLE_ALPHA && is_peak(finder, paint, x, y)) {
            finder->found = (mg_faint_paint){finder->found.pixels, true, {x, y}, row[x]};
            return;
        }
    }
}

void mg_faint_end_row(mg_faint_finder *finder, const mg_raster *paint, int y)
{
    if (!finder->alphas || finder->found.has_peak || y >= finder->last_faint_y + KEPT_ROWS) {
        return;
    }
    if (y > REACH) {
        look_for_peak(finder, paint, y - REACH);
    }
    memset(row_at(finder, y + 1), 0, (size_t)finder->width);
}
