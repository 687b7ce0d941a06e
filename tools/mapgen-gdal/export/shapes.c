/* From pixels to the output's coordinates. */
#include "base/plane.h"
#include "crs.h"
#include "gis.h"

#include <math.h>

enum {
    /* A line that is straight in the picture bends on the globe, so it is cut into steps of at most
     * this fraction of the picture's side. */
    STEPS_ACROSS = 512,
    BISECTIONS = 24
};

static mapgen_status use_degrees(gis_export *work, const char *origin)
{
    OGRSpatialReferenceH own = work->crs;
    mapgen_status status = crs_parse("EPSG:4326", origin, &work->crs, work->report);
    work->to_globe = work->crs ? OCTNewCoordinateTransformation(own, work->crs) : NULL;
    if (work->to_globe && OSRIsProjected(own)) {
        work->from_globe = OCTNewCoordinateTransformation(work->crs, own);
    }
    OSRRelease(own);
    MG_TRY(status);
    mg_place middle = {work->map->width / 2.0, work->map->height / 2.0};
    if (!work->to_globe || !isfinite(output_place(work, middle).x)) {
        return MG_FAIL(work->report, MAPGEN_BAD_INPUT, "bad-crs",
                       "%s: the middle of the map has no longitude and latitude on Earth. Check "
                       "that the extent is in the units of the CRS, or choose a format that keeps "
                       "the CRS, such as gpkg.",
                       origin);
    }
    return MAPGEN_OK;
}

mapgen_status place_map(gis_export *work, const mg_georeference *place)
{
    if (!place) {
        work->bounds = (mg_bounds){0, 0, work->map->width, work->map->height};
        return MAPGEN_OK;
    }
    const char *origin;
    work->bounds = place->extent;
    MG_TRY(mg_format(&work->pool, &origin, "the georeference of %s", work->map->name));
    MG_TRY(crs_parse(place->crs, origin, &work->crs, work->report));
    return work->format->traits & MG_GIS_WANTS_DEGREES ? use_degrees(work, origin) : MAPGEN_OK;
}

static mg_place in_own_crs(const gis_export *work, mg_place place)
{
    mg_bounds bounds = work->bounds;
    double pixel_width = (bounds.right - bounds.left) / work->map->width;
    double pixel_height = (bounds.top - bounds.bottom) / work->map->height;
    return (mg_place){bounds.left + place.x * pixel_width, bounds.bottom + place.y * pixel_height};
}

/* Beyond their rim, some projections start on the world again. */
static bool is_shown_elsewhere(const gis_export *work, mg_place own, mg_place degrees)
{
    mg_place back = degrees;
    if (!work->from_globe || !OCTTransform(work->from_globe, 1, &back.x, &back.y, NULL)) {
        return false;
    }
    mg_bounds bounds = work->bounds;
    double pixel = (bounds.right - bounds.left) / work->map->width;
    return fabs(back.x - own.x) > pixel * work->map->width / 8 && back.x > bounds.left + pixel &&
           back.x < bounds.right - pixel;
}

/* Gives false for a place that is off the globe. That is no failure, so GDAL's errors are muted. */
static bool to_degrees(const gis_export *work, mg_place place, mg_place *degrees)
{
    *degrees = in_own_crs(work, place);
    CPLPushErrorHandler(CPLQuietErrorHandler);
    bool is_done = OCTTransform(work->to_globe, 1, &degrees->x, &degrees->y, NULL) &&
                   !is_shown_elsewhere(work, in_own_crs(work, place), *degrees);
    CPLPopErrorHandler();
    degrees->x = round_degrees(remainder(degrees->x, 360));
    degrees->y = round_degrees(fmax(-90, fmin(90, degrees->y)));
    return is_done && isfinite(degrees->x);
}

/* The corners of a picture of the whole world are off the globe. A place there is drawn in toward
 * the middle, as far as the rim. */
static mg_place on_globe(const gis_export *work, mg_place place)
{
    mg_place found;
    if (to_degrees(work, place, &found)) {
        return found;
    }
    mg_place inside = {work->map->width / 2.0, work->map->height / 2.0};
    if (!to_degrees(work, inside, &found)) {
        return (mg_place){NAN, NAN};
    }
    for (int i = 0; i < BISECTIONS; i++) {
        mg_place halfway = mg_between(inside, place, 0.5), degrees;
        if (to_degrees(work, halfway, &degrees)) {
            inside = halfway;
            found = degrees;
        } else {
            place = halfway;
        }
    }
    return found;
}

mg_place output_place(const gis_export *work, mg_place place)
{
    return work->to_globe ? on_globe(work, place) : in_own_crs(work, place);
}

/* Adds a line up to its end. The neighbour, which walks it backwards, gets the very same points. */
static void add_line(const gis_export *work, OGRGeometryH ring, mapgen_point from, mapgen_point to)
{
    double share =
        fmax(fabs(to.x - from.x) / work->map->width, fabs(to.y - from.y) / work->map->height);
    int steps = work->to_globe ? mg_max(1, (int)ceil(share * STEPS_ACROSS)) : 1;
    for (int i = 1; i <= steps; i++) {
        mg_place place = {(from.x * (steps - i) + to.x * i) / steps,
                          (from.y * (steps - i) + to.y * i) / steps};
        place = output_place(work, place);
        OGR_G_AddPoint_2D(ring, place.x, place.y);
    }
}

/* The ring is flipped so that y runs up, and reversed so that a shell runs anticlockwise. */
static void add_ring(const gis_export *work, OGRGeometryH polygon, mapgen_point *points, int count)
{
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
    for (int i = count - 1; i >= 0; i--) {
        points[i].y = work->map->height - points[i].y;
        add_line(work, ring, points[mg_min(i + 1, count - 1)], points[i]);
    }
    OGR_G_AddGeometryDirectly(polygon, ring);
}

static mapgen_status add_polygons(gis_export *work, const mapgen_shape *shape, OGRGeometryH into)
{
    for (size_t i = 0; i < mapgen_shape_polygon_count(shape); i++) {
        OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
        OGR_G_AddGeometryDirectly(into, polygon);
        for (size_t ring = 0; ring < mapgen_shape_ring_count(shape, i); ring++) {
            size_t count = mapgen_shape_ring(shape, i, ring, NULL, 0);
            MG_TRY(MG_RESERVE(&work->pool, &work->ring, count));
            mapgen_shape_ring(shape, i, ring, work->ring.at, count);
            add_ring(work, polygon, work->ring.at, (int)count);
        }
    }
    return MAPGEN_OK;
}

mapgen_status area_shape(gis_export *work, const mapgen_area *area, OGRGeometryH *shape)
{
    *shape = OGR_G_CreateGeometry(wkbMultiPolygon);
    mapgen_status status = add_polygons(work, area->shape, *shape);
    if (status == MAPGEN_OK && work->to_globe && !fit_to_globe(shape)) {
        status = MG_FAIL(work->report, MAPGEN_WRITE_FAILED, "unwritable-file",
                         "%s: %s cannot be laid on the globe. Choose a format that keeps the map's "
                         "own CRS, such as gpkg.",
                         work->path, area->name ? area->name : area->id);
    }
    if (status != MAPGEN_OK) {
        OGR_G_DestroyGeometry(*shape);
    }
    return status;
}
