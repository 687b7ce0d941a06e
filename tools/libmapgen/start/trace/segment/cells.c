#include "start/trace/segment/cells.h"

#include "start/grid/grid.h"

enum {
    DIAGONAL = 7, /* close to MG_PIXEL times the root of 2 */
    BESIDE_STEP = 3
};

static bool is_beside_step(const uint8_t *flags, int width)
{
    return flags[0] & (MG_STEP_RIGHT | MG_STEP_DOWN) || flags[-1] & MG_STEP_RIGHT ||
           flags[-width] & MG_STEP_DOWN;
}

/* Lowers a distance to what the neighbours before it (`way` -1) or after it (1) allow. */
static void relax(uint16_t *at, int width, int way)
{
    const uint16_t *other_row = at + (ptrdiff_t)way * width;
    int straight = mg_min(at[way], other_row[0]) + MG_PIXEL;
    int slanted = mg_min(other_row[-1], other_row[1]) + DIAGONAL;
    *at = (uint16_t)mg_min(*at, mg_min(straight, slanted));
}

static void measure_clearance(uint16_t *clearance, const mg_lines *lines)
{
    int count = lines->width * lines->height;
    for (int i = 0; i < count; i++) {
        if (!(lines->flags[i] & MG_STROKE)) {
            bool is_beside = is_beside_step(&lines->flags[i], lines->width);
            clearance[i] = is_beside ? BESIDE_STEP : UINT16_MAX;
            relax(&clearance[i], lines->width, -1);
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        if (clearance[i] > 0) {
            relax(&clearance[i], lines->width, 1);
        }
    }
}

/* The neighbour that a pixel of ground climbs to, or itself at a peak. Ties go to the later pixel,
 * so a level ridge has one peak. */
static int climb(const uint16_t *clearance, const mg_lines *lines, int pixel)
{
    int width = lines->width;
    const uint8_t *flags = &lines->flags[pixel];
    const bool is_barred[] = {flags[-width] & MG_STEP_DOWN, flags[-1] & MG_STEP_RIGHT,
                              flags[0] & MG_STEP_RIGHT, flags[0] & MG_STEP_DOWN};
    bool is_clear = clearance[pixel] > MG_PIXEL;
    int best = pixel, best_rise = 0;
    for (int k = 0; k < (is_clear ? 8 : 4); k++) {
        int next = pixel + mg_around[k].y * width + mg_around[k].x;
        int slope = (clearance[next] - clearance[pixel]) * (k < 4 ? DIAGONAL : MG_PIXEL);
        int rise = 2 * slope + (next > pixel);
        if (rise > best_rise && (is_clear || !is_barred[k])) {
            best = next;
            best_rise = rise;
        }
    }
    return best;
}

/* Follows each pixel up to one that has a label, or to a peak, which starts a new cell. */
static mapgen_status label_basins(mg_pool *pool, mg_cells *cells, const mg_lines *lines)
{
    mg_ints path = {0};
    for (int i = lines->width * lines->height - 1; i >= 0; i--) {
        int pixel = i;
        path.count = 0;
        while (cells->labels[pixel] == MG_UNLABELLED && cells->clearance[pixel] > 0) {
            MG_TRY(MG_PUSH(pool, &path, pixel));
            int next = climb(cells->clearance, lines, pixel);
            if (next == pixel) {
                cells->labels[pixel] = cells->count++;
            }
            pixel = next;
        }
        for (int k = 0; k < path.count; k++) {
            cells->labels[path.at[k]] = cells->labels[pixel];
        }
    }
    mg_release(pool, path.at);
    return MAPGEN_OK;
}

mapgen_status mg_new_unlabelled(mg_pool *pool, int **labels, const mg_lines *lines)
{
    MG_TRY(MG_NEW(pool, *labels, lines->width * lines->height));
    mg_fill_labels(*labels, lines->width * lines->height, MG_UNLABELLED);
    return MAPGEN_OK;
}

mapgen_status mg_find_cells(mg_pool *pool, mg_cells *cells, const mg_lines *lines)
{
    int count = lines->width * lines->height;
    *cells = (mg_cells){0};
    MG_TRY(MG_NEW(pool, cells->clearance, count));
    MG_TRY(mg_new_unlabelled(pool, &cells->labels, lines));
    measure_clearance(cells->clearance, lines);
    MG_TRY(label_basins(pool, cells, lines));
    return mg_label_the_rest(pool, cells->labels, lines->width, lines->height);
}

/* The pixel at one of its four sides, or the pixel itself at the picture's edge. */
static int beside(int pixel, int side, int width, int height)
{
    int x = pixel % width + mg_around[side].x, y = pixel / width + mg_around[side].y;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : pixel;
}

mapgen_status mg_label_the_rest(mg_pool *pool, int *labels, int width, int height)
{
    mg_ints queue = {0};
    for (int i = 0; i < width * height; i++) {
        for (int side = 0; side < 4 && labels[i] == MG_UNLABELLED; side++) {
            int next = beside(i, side, width, height);
            if (labels[next] != MG_UNLABELLED) {
                MG_TRY(MG_PUSH(pool, &queue, next));
                break;
            }
        }
    }
    for (int i = 0; i < queue.count; i++) {
        int pixel = queue.at[i];
        for (int side = 0; side < 4; side++) {
            int next = beside(pixel, side, width, height);
            if (labels[next] == MG_UNLABELLED) {
                labels[next] = labels[pixel];
                MG_TRY(MG_PUSH(pool, &queue, next));
            }
        }
    }
    mg_release(pool, queue.at);
    return MAPGEN_OK;
}
