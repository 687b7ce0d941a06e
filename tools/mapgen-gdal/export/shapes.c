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

static mapgen_status aim_at_globe(gis_export *work, const char *origin)
{
    OGRSpatialReferenceH own = work->crs;
    mapgen_status status = crs_parse("EPSG:4326", origin, &work->crs, work->job.report);
    work->to_globe = work->crs ? OCTNewCoordinateTransformation(own, work->crs) : NULL;
    if (work->to_globe && OSRIsProjected(own)) {
        work->from_globe = OCTNewCoordinateTransformation(work->crs, own);
    }
    OSRRelease(own);
    MG_TRY(status);
    mg_place middle = {work->job.map->width / 2.0, work->job.map->height / 2.0};
    if (!work->to_globe || !isfinite(output_place(work, middle).x)) {
        return MG_FAIL(work->job.report, MAPGEN_BAD_INPUT, "bad-crs",
                       "%s: the middle of the map has no longitude and latitude on Earth. Check "
                       "that the extent is in the units of the CRS, or choose a format that keeps "
                       "the CRS, such as gpkg.",
                       origin);
    }
    return MAPGEN_OK;
}

mapgen_status place_map(gis_export *work)
{
    const mg_export *job = &work->job;
    const mg_georeference_text *place = &job->map->georeference;
    if (!place->crs || !mg_bounds_parse(place->extent, &work->bounds)) {
        work->bounds = (mg_bounds){0, 0, job->map->width, job->map->height};
        if (work->format->traits & NEEDS_EARTH) {
            return MG_FAIL(job->report, MAPGEN_BAD_CALL, "no-georeference",
                           "%s: the %s format holds only places on Earth, and this map has none. "
                           "Add to map.json a line such as \"georeference\": {\"crs\": "
                           "\"EPSG:4326\", \"extent\": [-20, 30, 50, 70]}, or choose gpkg or shp.",
                           job->path, job->format);
        }
        return MAPGEN_OK;
    }
    const char *origin;
    MG_TRY(mg_format(job->pool, &origin, "the georeference of %s", job->map->name));
    MG_TRY(crs_parse(place->crs, origin, &work->crs, job->report));
    return work->format->traits & WANTS_DEGREES ? aim_at_globe(work, origin) : MAPGEN_OK;
}

static mg_place in_own_crs(const gis_export *work, mg_place place)
{
    mg_bounds bounds = work->bounds;
    double pixel_width = (bounds.right - bounds.left) / work->job.map->width;
    double pixel_height = (bounds.top - bounds.bottom) / work->job.map->height;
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
    double pixel = (bounds.right - bounds.left) / work->job.map->width;
    return fabs(back.x - own.x) > pixel * work->job.map->width / 8 &&
           back.x > bounds.left + pixel && back.x < bounds.right - pixel;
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
    mg_place inside = {work->job.map->width / 2.0, work->job.map->height / 2.0};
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
static void add_line(const gis_export *work, OGRGeometryH ring, mg_point from, mg_point to)
{
    const mapgen_map *map = work->job.map;
    double share = fmax(fabs((double)(to.x - from.x)) / map->width,
                        fabs((double)(to.y - from.y)) / map->height);
    int steps = work->to_globe ? mg_max(1, (int)ceil(share * STEPS_ACROSS)) : 1;
    for (int i = 1; i <= steps; i++) {
        mg_place place = {(double)(from.x * (steps - i) + to.x * i) / steps,
                          (double)(from.y * (steps - i) + to.y * i) / steps};
        place = output_place(work, place);
        OGR_G_AddPoint_2D(ring, place.x, place.y);
    }
}

static mapgen_status add_rings(gis_export *work, OGRGeometryH polygon, const mg_outlines *outlines,
                               mg_span rings)
{
    mg_rows *rows = &work->job.rows;
    for (int i = rings.first; i < rings.first + rings.count; i++) {
        MG_TRY(mg_rows_trace_ring(rows, outlines, i));
        OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
        for (int j = 0; j < rows->ring.count; j++) {
            add_line(work, ring, rows->ring.at[mg_max(j - 1, 0)], rows->ring.at[j]);
        }
        OGR_G_AddGeometryDirectly(polygon, ring);
    }
    return MAPGEN_OK;
}

static mapgen_status add_polygons(gis_export *work, int area, OGRGeometryH shape)
{
    mg_row_shape outline = mg_rows_shape(&work->job.rows, MG_AREAS_TABLE, area);
    for (int i = 0; i < outline.polygons.count; i++) {
        OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
        OGR_G_AddGeometryDirectly(shape, polygon);
        MG_TRY(add_rings(work, polygon, outline.outlines,
                         outline.outlines->polygons.at[outline.polygons.first + i]));
    }
    return MAPGEN_OK;
}

mapgen_status area_shape(gis_export *work, int area, OGRGeometryH *shape)
{
    *shape = OGR_G_CreateGeometry(wkbMultiPolygon);
    mapgen_status status = add_polygons(work, area, *shape);
    if (status == MAPGEN_OK && work->to_globe && !fit_to_globe(shape)) {
        status = MG_FAIL(work->job.report, MAPGEN_WRITE_FAILED, "unwritable-file",
                         "%s: %s cannot be laid on the globe. Choose a format that keeps the map's "
                         "own CRS, such as gpkg.",
                         work->job.path, mg_area_title(&work->job.map->areas.at[area]));
    }
    if (status != MAPGEN_OK) {
        OGR_G_DestroyGeometry(*shape);
    }
    return status;
}
