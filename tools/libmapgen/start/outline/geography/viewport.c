#include "start/outline/geography/viewport.h"

#include <math.h>

enum {
    USUAL_SIDE = 2048,
    MOST_PIXELS = 8192 * 8192,
    MARGIN_PERCENT = 7,
    /* A view that is so much of the world's width shows all of it. */
    WORLD_PERCENT = 90
};

static bool transform(const mg_viewport *view, mg_transform_fn *how, mg_place from, mg_place *to)
{
    *to = from;
    return how(view->projection.context, to) && isfinite(to->x) && isfinite(to->y);
}

/* Outside its range a projection may give any answer, so the answer is checked by inverting it. */
static bool project(const mg_viewport *view, mg_place degrees, mg_place *projected)
{
    mg_place back;
    return transform(view, view->projection.from_degrees, degrees, projected) &&
           transform(view, view->projection.to_degrees, *projected, &back) &&
           mg_degrees_between(degrees, back) < 0.01;
}

bool mg_viewport_to_pixel(const mg_viewport *view, mg_place degrees, mg_place *pixel)
{
    mg_bounds extent = view->place.extent;
    if (!project(view, degrees, pixel)) {
        return false;
    }
    if (view->projection.is_geographic) {
        pixel->x += 360 * round(((extent.left + extent.right) / 2 - pixel->x) / 360);
    }
    pixel->x = (pixel->x - extent.left) / (extent.right - extent.left) * view->width;
    pixel->y = (extent.top - pixel->y) / (extent.top - extent.bottom) * view->height;
    return true;
}

bool mg_viewport_shows(const mg_viewport *view, mg_place degrees, mg_place *pixel)
{
    return mg_viewport_to_pixel(view, degrees, pixel) && pixel->x >= 0 && pixel->y >= 0 &&
           pixel->x < view->width && pixel->y < view->height;
}

bool mg_viewport_to_degrees(const mg_viewport *view, mg_place pixel, mg_place *degrees)
{
    mg_bounds extent = view->place.extent;
    double unit = (extent.right - extent.left) / view->width;
    mg_place at = {extent.left + pixel.x * unit,
                   extent.top - pixel.y * (extent.top - extent.bottom) / view->height};
    mg_place back;
    if (!transform(view, view->projection.to_degrees, at, degrees) || fabs(degrees->y) > 90) {
        return false;
    }
    if (view->projection.is_geographic) {
        return fabs(at.x - (extent.left + extent.right) / 2) <= 180;
    }
    return transform(view, view->projection.from_degrees, *degrees, &back) &&
           hypot(back.x - at.x, back.y - at.y) < unit;
}

double mg_viewport_seam(const mg_viewport *view)
{
    mg_bounds extent = view->place.extent;
    double middle = (extent.left + extent.right) / 2;
    return (view->projection.is_geographic ? middle : view->projection.central_meridian) + 180;
}

/* Whether meridians are upright lines, evenly spaced. If so, the world gets its left and right. */
static bool find_cylinder(const mg_viewport *view, mg_bounds *world)
{
    double meridian = view->projection.central_meridian;
    mg_place middle;
    mg_place east;
    mg_place northeast;
    if (!project(view, (mg_place){meridian, 0}, &middle) ||
        !project(view, (mg_place){meridian + 90, 0}, &east) ||
        !project(view, (mg_place){meridian + 45, 70}, &northeast)) {
        return false;
    }
    double quarter = east.x - middle.x;
    if (fabs(northeast.x - middle.x - quarter / 2) >= quarter * 1e-6) {
        return false;
    }
    world->left = middle.x - 2 * quarter;
    world->right = middle.x + 2 * quarter;
    return true;
}

/* Keeps the places where the projection is meant to be used, if it says so and there are any. */
static void keep_area_of_use(const mg_viewport *view, mg_geo_points *places)
{
    mg_bounds use = view->projection.area_of_use;
    if (!view->projection.has_area_of_use) {
        return;
    }
    double span = use.right - use.left + (use.right < use.left ? 360 : 0);
    int kept = 0;
    for (int i = 0; i < places->count; i++) {
        mg_place at = places->at[i];
        if (fmod(at.x - use.left + 1080, 360) <= span && at.y >= use.bottom && at.y <= use.top) {
            places->at[kept++] = at;
        }
    }
    places->count = kept ? kept : places->count;
}

static mg_bounds bounds_of(const mg_viewport *view, const mg_geo_points *places, double turn_from)
{
    mg_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < places->count; i++) {
        mg_place at;
        if (project(view, places->at[i], &at)) {
            at.x += at.x < turn_from ? 360 : 0;
            box = mg_bounds_with(box, at);
        }
    }
    return box;
}

/* In plain degrees, land that straddles the antimeridian is shown from 0 to 360. */
static mg_bounds frame_places(const mg_viewport *view, const mg_geo_points *places)
{
    mg_bounds box = bounds_of(view, places, -INFINITY);
    if (!view->projection.is_geographic) {
        return box;
    }
    mg_bounds turned = bounds_of(view, places, 0);
    return turned.right - turned.left < box.right - box.left - 10 ? turned : box;
}

/* Leaves room for seas round the land, but none past the ends of the world. */
static mapgen_status add_margin(mg_pool *pool, const mg_viewport *view, mg_bounds *box)
{
    mg_geo_points globe = {0};
    MG_TRY(mg_add_lattice(pool, &globe, (mg_bounds){-180, -90, 180, 90}));
    mg_bounds world = bounds_of(view, &globe, -INFINITY);
    double margin = fmax(box->right - box->left, box->top - box->bottom) * MARGIN_PERCENT / 100;
    mg_bounds wide = {box->left - margin, box->bottom - margin, box->right + margin,
                      box->top + margin};
    bool is_cylinder = find_cylinder(view, &world);
    if (wide.right - wide.left > (world.right - world.left) * WORLD_PERCENT / 100) {
        double rim = is_cylinder ? 0 : margin / MARGIN_PERCENT;
        wide.left = (is_cylinder ? world.left : fmin(box->left, world.left)) - rim;
        wide.right = (is_cylinder ? world.right : fmax(box->right, world.right)) + rim;
        wide.bottom = fmax(wide.bottom, fmin(box->bottom, world.bottom) - rim);
        wide.top = fmin(wide.top, fmax(box->top, world.top) + rim);
    }
    *box = wide;
    return MAPGEN_OK;
}

static mapgen_status choose_extent(mg_pool *pool, mg_viewport *view, mg_geo_points *places,
                                   const mg_outline_request *request)
{
    mg_bounds *extent = &view->place.extent;
    if (request->has_extent) {
        *extent = request->crs ? request->extent : frame_places(view, places);
        return MAPGEN_OK;
    }
    if (!request->where) {
        keep_area_of_use(view, places);
    }
    *extent = frame_places(view, places);
    return mg_bounds_is_sound(*extent) ? add_margin(pool, view, extent) : MAPGEN_OK;
}

/* Pixels stay square: where the extent has another shape than the picture, more is shown. */
static void choose_size(mg_viewport *view, const mg_outline_request *request)
{
    mg_bounds *extent = &view->place.extent;
    double across = extent->right - extent->left;
    double down = extent->top - extent->bottom;
    view->width = request->width;
    view->height = request->height;
    if (request->height == 0) {
        double scale = (request->width ? request->width : USUAL_SIDE) / fmax(across, down);
        view->width = mg_max(MG_SHORTEST_SIDE, (int)lround(across * scale));
        view->height = mg_max(MG_SHORTEST_SIDE, (int)lround(down * scale));
    }
    double unit = fmax(across / view->width, down / view->height);
    double more_across = (unit * view->width - across) / 2;
    double more_down = (unit * view->height - down) / 2;
    if (fmax(more_across, more_down) > unit * view->width / view->height + unit) {
        *extent = (mg_bounds){extent->left - more_across, extent->bottom - more_down,
                              extent->right + more_across, extent->top + more_down};
    }
}

/* Plain degrees go on past the antimeridian, so there any whole turn will do. */
static bool shows_whole_cylinder(const mg_viewport *view)
{
    mg_bounds extent = view->place.extent;
    mg_bounds world;
    if (!find_cylinder(view, &world)) {
        return false;
    }
    double half_pixel = (extent.right - extent.left) / view->width / 2;
    double shift = view->projection.is_geographic ? extent.left - world.left : 0;
    return fabs(extent.left - shift - world.left) < half_pixel &&
           fabs(extent.right - shift - world.right) < half_pixel;
}

static void measure_scale(mg_viewport *view)
{
    mg_place middle = {view->width / 2.0, view->height / 2.0};
    mg_place here;
    mg_place below;
    if (mg_viewport_to_degrees(view, middle, &here) &&
        mg_viewport_to_degrees(view, (mg_place){middle.x, middle.y + 1}, &below)) {
        view->km_per_pixel = mg_degrees_between(here, below) * KM_PER_DEGREE;
    }
    view->km_per_pixel = view->km_per_pixel > 0 ? view->km_per_pixel : 1;
}

mapgen_status mg_viewport_choose(mg_pool *pool, mg_viewport *view, const mg_geography *geography,
                                 const mg_outline_host *host, mapgen_report *report)
{
    const mg_outline_request *request = geography->request;
    mg_geo_points places = {0};
    MG_TRY(request->has_extent ? mg_add_lattice(pool, &places, request->extent)
                               : mg_sample_land(pool, &places, geography, request->tiles));
    *view = (mg_viewport){.place.crs = request->crs};
    if (!request->crs) {
        MG_TRY(mg_choose_equal_area(pool, &view->place.crs, &places,
                                    request->has_extent ? NULL : geography));
    }
    MG_TRY(host->open_projection(host->context, view->place.crs, &view->projection, report));
    if (view->projection.to_degrees) {
        MG_TRY(choose_extent(pool, view, &places, request));
    }
    if (!mg_bounds_is_sound(view->place.extent)) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "empty-selection",
                       "%s: the projection \"%.200s\" cannot show the chosen features. Choose "
                       "another --crs or an --extent, or leave both out.",
                       request->source, view->place.crs);
    }
    choose_size(view, request);
    if ((int64_t)view->width * view->height > MOST_PIXELS) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "bad-size",
                       "--size: a picture of %dx%d has more pixels than the 8192x8192 that outline "
                       "can make. Give a smaller size.",
                       view->width, view->height);
    }
    measure_scale(view);
    view->wraps = shows_whole_cylinder(view);
    return MAPGEN_OK;
}
