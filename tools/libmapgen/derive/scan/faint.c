#include "derive/scan/faint.h"

#include <string.h>

enum {
    KEPT_ROWS = 3,
    LEAST_VISIBLE_ALPHA = 10 /* erasers and scaling leave less than this, which nobody sees */
};

static uint8_t *row_at(const mg_faint_finder *finder, int y)
{
    return finder->alphas + y % KEPT_ROWS * finder->width;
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

static bool is_peak(const mg_faint_finder *finder, int x, int y)
{
    int alpha = row_at(finder, y)[x];
    for (int row = y - 1; row <= y + 1; row++) {
        for (int column = x - 1; column <= x + 1; column++) {
            int beside = row_at(finder, row)[column];
            if (beside == 0 || beside > alpha) {
                return false;
            }
        }
    }
    return true;
}

static void look_for_peak(mg_faint_finder *finder, int y)
{
    const uint8_t *row = row_at(finder, y);
    for (int x = 1; x + 1 < finder->width; x++) {
        if (row[x] >= LEAST_VISIBLE_ALPHA && is_peak(finder, x, y)) {
            finder->found = (mg_faint_paint){finder->found.pixels, true, {x, y}, row[x]};
            return;
        }
    }
}

void mg_faint_end_row(mg_faint_finder *finder, int y)
{
    if (!finder->alphas || finder->found.has_peak || y >= finder->last_faint_y + KEPT_ROWS) {
        return;
    }
    if (y == finder->last_faint_y && y >= KEPT_ROWS - 1) {
        look_for_peak(finder, y - 1);
    }
    memset(row_at(finder, y + 1), 0, (size_t)finder->width);
}
