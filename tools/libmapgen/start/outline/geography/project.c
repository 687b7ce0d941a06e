/* Inverse projection of the picture. Nine points of each block are converted and the rest are
 * interpolated, except where that would be wrong: by a pole, a cut or the edge of the world. */
#include "base/plane.h"
#include "start/outline/geography/rasterize.h"

#include <math.h>

enum {
    BLOCK = 16,
    SAMPLES = 64,
    CELLS_PER_PIXEL = 3
};

typedef struct projector {
    mg_label_grid *grid;
    const mg_viewport *view;
    mg_feature_raster raster;
} projector;

static double near_longitude(double longitude, double near)
{
    return longitude + 360 * round((near - longitude) / 360);
}

static bool shows_pole(const mg_viewport *view, double latitude)
{
    mg_place at;
    return mg_viewport_to_pixel(view, (mg_place){0, latitude}, &at) && at.x >= 0 && at.y >= 0 &&
           at.x <= view->width && at.y <= view->height;
}

/* The longitudes and latitudes that the picture shows, with some to spare. */
static mg_bounds find_box(const mg_viewport *view)
{
    const mg_bounds globe = {-180, -90, 180, 90};
    mg_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    mg_place middle;
    if (!mg_viewport_to_degrees(view, (mg_place){view->width / 2.0, view->height / 2.0}, &middle)) {
        return globe;
    }
    for (int row = 0; row <= SAMPLES; row++) {
        for (int column = 0; column <= SAMPLES; column++) {
            mg_place at = {view->width * (double)column / SAMPLES,
                           view->height * (double)row / SAMPLES};
            if (!mg_viewport_to_degrees(view, at, &at)) {
                return globe;
            }
            at.x = near_longitude(at.x, middle.x);
            box = mg_bounds_with(box, at);
        }
    }
    double across = (box.right - box.left) / SAMPLES + 1e-9;
    double down = (box.top - box.bottom) / SAMPLES + 1e-9;
    box.bottom = shows_pole(view, -90) ? -90 : fmax(-90, box.bottom - down);
    box.top = shows_pole(view, 90) ? 90 : fmin(90, box.top + down);
    bool is_round = box.right - box.left > 170;
    box.left = is_round ? globe.left : box.left - across;
    box.right = is_round ? globe.right : box.right + across;
    return box;
}

/* Where a pixel's middle lies in the raster of features. False if it is off the globe. */
static bool locate(const projector *p, double x, double y, mg_place *cell)
{
    mg_bounds box = p->raster.box;
    mg_place at;
    if (!mg_viewport_to_degrees(p->view, (mg_place){x + 0.5, y + 0.5}, &at)) {
        return false;
    }
    at.x = near_longitude(at.x, (box.left + box.right) / 2);
    cell->x = (at.x - box.left) / (box.right - box.left) * p->raster.features.width;
    cell->y = (box.top - at.y) / (box.top - box.bottom) * p->raster.features.height;
    return true;
}

static int label_at(const projector *p, mg_place cell)
{
    const mg_raster *features = &p->raster.features;
    return mg_raster_label(features, mg_max(0, mg_min(features->width - 1, (int)cell.x)),
                           mg_max(0, mg_min(features->height - 1, (int)cell.y)));
}

/* `known` is three rows of three places, over a block. */
static mg_place between_corners(const mg_place known[9], double across, double down)
{
    return mg_between(mg_between(known[0], known[2], across),
                      mg_between(known[6], known[8], across), down);
}

typedef enum block_kind {
    OFF_THE_GLOBE,
    LINEAR,
    NOT_LINEAR
} block_kind;

static block_kind sample_block(const projector *p, mg_point corner, mg_place known[9])
{
    int found = 0;
    for (int i = 0; i < 9; i++) {
        mg_point at = {corner.x + i % 3 * BLOCK / 2, corner.y + i / 3 * BLOCK / 2};
        found += locate(p, at.x, at.y, &known[i]);
    }
    if (found < 9) {
        return found ? NOT_LINEAR : OFF_THE_GLOBE;
    }
    for (int i = 0; i < 9; i++) {
        mg_point step = {i % 3, i / 3};
        mg_place guess = between_corners(known, step.x / 2.0, step.y / 2.0);
        if (hypot(guess.x - known[i].x, guess.y - known[i].y) > 1) {
            return NOT_LINEAR;
        }
    }
    return LINEAR;
}

static void project_block(const projector *p, mg_point corner)
{
    mg_place known[9];
    block_kind kind = sample_block(p, corner, known);
    for (int y = corner.y; y < mg_min(corner.y + BLOCK, p->grid->height); y++) {
        for (int x = corner.x; x < mg_min(corner.x + BLOCK, p->grid->width); x++) {
            mg_place cell = {0};
            if (kind == LINEAR) {
                cell = between_corners(known, (double)(x - corner.x) / BLOCK,
                                       (double)(y - corner.y) / BLOCK);
            }
            bool is_on_earth = kind == LINEAR || (kind == NOT_LINEAR && locate(p, x, y, &cell));
            *mg_grid_at(p->grid, x, y) = is_on_earth ? label_at(p, cell) : NOWHERE;
        }
    }
}

mapgen_status mg_project_features(mg_pool *pool, mg_label_grid *grid, const mg_geography *geography,
                                  const mg_viewport *view, mapgen_report *report)
{
    projector p = {grid, view, {.box = find_box(view)}};
    int side = mg_max(grid->width, grid->height) * CELLS_PER_PIXEL;
    MG_TRY(mg_rasterize_features(pool, &p.raster, geography, side, side, report));
    for (int y = 0; y < grid->height; y += BLOCK) {
        for (int x = 0; x < grid->width; x += BLOCK) {
            project_block(&p, (mg_point){x, y});
        }
    }
    return MAPGEN_OK;
}
