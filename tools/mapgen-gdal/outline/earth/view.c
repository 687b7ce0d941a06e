#include "outline/earth/view.h"

#include "complaints.h"
#include "crs.h"

#include <cpl_conv.h>
#include <math.h>
#include <string.h>

enum {
    USUAL_SIDE = 2048,
    MARGIN_PERCENT = 7,
    /* A view that is so much of the world's width shows all of it. */
    WORLD_PERCENT = 90
};

static bool transform(OGRCoordinateTransformationH how, mg_place from, mg_place *to)
{
    *to = from;
    return OCTTransform(how, 1, &to->x, &to->y, NULL) && isfinite(to->x) && isfinite(to->y);
}

/* Beyond its range a projection may give any answer, but not one that leads back. */
static bool project(const map_view *view, mg_place degrees, mg_place *projected)
{
    mg_place back;
    return transform(view->from_degrees, degrees, projected) &&
           transform(view->to_degrees, *projected, &back) && degrees_between(degrees, back) < 0.01;
}

bool view_to_pixel(const map_view *view, mg_place degrees, mg_place *pixel)
{
    mg_bounds extent = view->place.extent;
    if (!project(view, degrees, pixel)) {
        return false;
    }
    if (OSRIsGeographic(view->crs)) {
        pixel->x += 360 * round(((extent.left + extent.right) / 2 - pixel->x) / 360);
    }
    pixel->x = (pixel->x - extent.left) / (extent.right - extent.left) * view->width;
    pixel->y = (extent.top - pixel->y) / (extent.top - extent.bottom) * view->height;
    return true;
}

bool view_to_degrees(const map_view *view, mg_place pixel, mg_place *degrees)
{
    mg_bounds extent = view->place.extent;
    double unit = (extent.right - extent.left) / view->width;
    mg_place at = {extent.left + pixel.x * unit,
                   extent.top - pixel.y * (extent.top - extent.bottom) / view->height};
    mg_place back;
    if (!transform(view->to_degrees, at, degrees) || fabs(degrees->y) > 90) {
        return false;
    }
    if (OSRIsGeographic(view->crs)) {
        return fabs(at.x - (extent.left + extent.right) / 2) <= 180;
    }
    return transform(view->from_degrees, *degrees, &back) &&
           hypot(back.x - at.x, back.y - at.y) < unit;
}

/* GDAL 3.4 gives no parameters of a projection that WKT 1 lacks, such as Equal Earth. */
static double meridian_in_proj_string(const map_view *view)
{
    static const char key[] = "+lon_0=";
    char *text = NULL;
    const char *found =
        OSRExportToProj4(view->crs, &text) == OGRERR_NONE ? strstr(text, key) : NULL;
    double meridian = found ? CPLAtof(found + strlen(key)) : 0;
    CPLFree(text);
    return meridian;
}

static double central_meridian(const map_view *view)
{
    double middle = meridian_in_proj_string(view);
    middle = OSRGetNormProjParm(view->crs, SRS_PP_LONGITUDE_OF_CENTER, middle, NULL);
    return OSRGetNormProjParm(view->crs, SRS_PP_CENTRAL_MERIDIAN, middle, NULL);
}

double view_seam(const map_view *view)
{
    mg_bounds extent = view->place.extent;
    double middle = (extent.left + extent.right) / 2;
    return (OSRIsGeographic(view->crs) ? middle : central_meridian(view)) + 180;
}

/* Whether meridians are upright lines, evenly spaced. If so, the world gets its left and right. */
static bool find_cylinder(const map_view *view, mg_bounds *world)
{
    double meridian = central_meridian(view);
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
static void keep_area_of_use(const map_view *view, place_list *places)
{
    mg_bounds use;
    if (!OSRGetAreaOfUse(view->crs, &use.left, &use.bottom, &use.right, &use.top, NULL)) {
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

static mg_bounds bounds_of(const map_view *view, const place_list *places, double turn_from)
{
    mg_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < places->count; i++) {
        mg_place at;
        if (project(view, places->at[i], &at)) {
            at.x += at.x < turn_from ? 360 : 0;
            box = bounds_with(box, at);
        }
    }
    return box;
}

/* In plain degrees, land that straddles the antimeridian is shown from 0 to 360. */
static mg_bounds frame_places(const map_view *view, const place_list *places)
{
    mg_bounds box = bounds_of(view, places, -INFINITY);
    if (!OSRIsGeographic(view->crs)) {
        return box;
    }
    mg_bounds turned = bounds_of(view, places, 0);
    return turned.right - turned.left < box.right - box.left - 10 ? turned : box;
}

/* Leaves room for seas round the land, but none past the ends of the world. */
static mapgen_status add_margin(mg_pool *pool, const map_view *view, mg_bounds *box)
{
    place_list globe = {0};
    MG_TRY(add_lattice(pool, &globe, (mg_bounds){-180, -90, 180, 90}));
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

static mapgen_status choose_extent(mg_pool *pool, map_view *view, place_list *places,
                                   const outline_request *request)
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
static void choose_size(map_view *view, const outline_request *request)
{
    mg_bounds *extent = &view->place.extent;
    double across = extent->right - extent->left;
    double down = extent->top - extent->bottom;
    view->width = request->width;
    view->height = request->height;
    if (request->height == 0) {
        double scale = (request->width ? request->width : USUAL_SIDE) / fmax(across, down);
        view->width = mg_max(SHORTEST_SIDE, (int)lround(across * scale));
        view->height = mg_max(SHORTEST_SIDE, (int)lround(down * scale));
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
static bool shows_whole_cylinder(const map_view *view)
{
    mg_bounds extent = view->place.extent;
    mg_bounds world;
    if (!find_cylinder(view, &world)) {
        return false;
    }
    double half_pixel = (extent.right - extent.left) / view->width / 2;
    double shift = OSRIsGeographic(view->crs) ? extent.left - world.left : 0;
    return fabs(extent.left - shift - world.left) < half_pixel &&
           fabs(extent.right - shift - world.right) < half_pixel;
}

static void measure_scale(map_view *view)
{
    mg_place middle = {view->width / 2.0, view->height / 2.0};
    mg_place here;
    mg_place below;
    if (view_to_degrees(view, middle, &here) &&
        view_to_degrees(view, (mg_place){middle.x, middle.y + 1}, &below)) {
        view->km_per_pixel = degrees_between(here, below) * KM_PER_DEGREE;
    }
    view->km_per_pixel = view->km_per_pixel > 0 ? view->km_per_pixel : 1;
}

mapgen_status view_open(mg_pool *pool, map_view *view, const world_atlas *atlas,
                        const outline_request *request, mapgen_report *report)
{
    place_list places = {0};
    MG_TRY(request->has_extent ? add_lattice(pool, &places, request->extent)
                               : add_landmarks(pool, &places, atlas, request->tiles));
    view->place.crs = request->crs;
    if (!request->crs) {
        MG_TRY(
            choose_equal_area(pool, &view->place.crs, &places, request->has_extent ? NULL : atlas));
    }
    MG_TRY(crs_parse(view->place.crs, "--crs", &view->crs, report));
    MG_TRY(crs_parse("EPSG:4326", "PROJ", &view->degrees, report));
    view->to_degrees = OCTNewCoordinateTransformation(view->crs, view->degrees);
    view->from_degrees = OCTNewCoordinateTransformation(view->degrees, view->crs);
    if (view->to_degrees && view->from_degrees) {
        MG_TRY(choose_extent(pool, view, &places, request));
    }
    complaints_clear();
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

void view_close(map_view *view)
{
    OCTDestroyCoordinateTransformation(view->to_degrees);
    OCTDestroyCoordinateTransformation(view->from_degrees);
    OSRDestroySpatialReference(view->crs);
    OSRDestroySpatialReference(view->degrees);
    *view = (map_view){0};
}
