#include "outline/features.h"

#include "base/hash.h"
#include "crs.h"
#include "gdal_errors.h"

#include <cpl_port.h>
#include <math.h>
#include <string.h>

enum {
    /* A straight edge in a projection is a curve in degrees. */
    STEPS_ACROSS_A_FEATURE = 32
};

typedef struct reader {
    mg_pool *pool;
    mg_geography *geography;
    vector_source *source;
    const outline_call *call;
    mapgen_report *report;
    mg_pool scratch; /* cleared after each feature */
    OGRLayerH layer;
    int fields[MG_FIELD_ROLE_COUNT];
    where_test where;
    mg_hash chosen_ids;
    OGRSpatialReferenceH typed_crs, degrees;
    OGRCoordinateTransformationH to_degrees;
    bool is_projected;
    MG_ARRAY(mg_place) ring;
    MG_ARRAY(OGRGeometryH) members; /* of one geometry, at any depth; borrowed */
} reader;

static mapgen_status find_projection(reader *r)
{
    OGRSpatialReferenceH crs = OGR_L_GetSpatialRef(r->layer);
    if (r->call->source_crs) {
        MG_TRY(crs_parse(r->call->source_crs, "--source-crs", &r->typed_crs, r->report));
        crs = r->typed_crs;
    }
    MG_TRY(crs_parse("EPSG:4326", "PROJ", &r->degrees, r->report));
    const char *name = crs ? OSRGetName(crs) : NULL;
    bool is_undefined = !crs || (name && STARTS_WITH_CI(name, "Undefined"));
    r->to_degrees = is_undefined ? NULL : OCTNewCoordinateTransformation(crs, r->degrees);
    if (!r->to_degrees) {
        return MG_FAIL(
            r->report, MAPGEN_BAD_INPUT, "no-crs",
            "%s: does not say where on Earth its coordinates lie. Name its coordinate "
            "system with --source-crs: %s. A Shapefile keeps it in a .prj file beside it.",
            r->source->path, MG_USUAL_SYSTEMS);
    }
    r->is_projected = OSRIsProjected(crs);
    return MAPGEN_OK;
}

static mapgen_status list_chosen(reader *r)
{
    MG_TRY(where_open(r->pool, &r->where, r->layer, r->call->request.where, r->source->path,
                      r->report));
    OGR_L_ResetReading(r->layer);
    while (r->chosen_ids.count <= MG_MOST_FEATURES) {
        OGRFeatureH feature;
        MG_TRY(source_next(r->source, r->layer, &r->where, &feature, r->report));
        if (!feature) {
            break;
        }
        uint64_t id = (uint64_t)OGR_F_GetFID(feature);
        OGR_F_Destroy(feature);
        MG_TRY(mg_hash_put(r->pool, &r->chosen_ids, id, 0));
    }
    OGR_L_ResetReading(r->layer);
    return MAPGEN_OK;
}

static mapgen_status add_polygon(reader *r, OGRGeometryH polygon)
{
    for (int i = 0; i < OGR_G_GetGeometryCount(polygon); i++) {
        OGRGeometryH ring = OGR_G_GetGeometryRef(polygon, i);
        int count = OGR_G_GetPointCount(ring);
        MG_TRY(MG_RESERVE(r->pool, &r->ring, mg_max(1, count)));
        mg_place *points = r->ring.at;
        OGR_G_GetPoints(ring, &points->x, sizeof *points, &points->y, sizeof *points, NULL, 0);
        MG_TRY(mg_geography_add_ring(r->geography, points, count, i == 0));
    }
    return MAPGEN_OK;
}

static mapgen_status add_polygons(reader *r, OGRGeometryH geometry)
{
    r->members.count = 0;
    MG_TRY(MG_PUSH(r->pool, &r->members, geometry));
    for (int next = 0; next < r->members.count; next++) {
        OGRGeometryH each = r->members.at[next];
        if (OGR_GT_IsSubClassOf(OGR_G_GetGeometryType(each), wkbPolygon)) {
            MG_TRY(add_polygon(r, each));
            continue;
        }
        for (int i = 0; i < OGR_G_GetGeometryCount(each); i++) {
            MG_TRY(MG_PUSH(r->pool, &r->members, OGR_G_GetGeometryRef(each, i)));
        }
    }
    return MAPGEN_OK;
}

static bool is_in_degrees(OGRGeometryH geometry)
{
    OGREnvelope box;
    OGR_G_GetEnvelope(geometry, &box);
    return box.MinX >= -720 && box.MaxX <= 720 && box.MinY >= -91 && box.MaxY <= 91;
}

static mapgen_status read_shape(reader *r, OGRGeometryH geometry, bool *is_off_earth)
{
    OGRGeometryH linear = OGR_G_GetLinearGeometry(geometry, 0, NULL);
    if (!linear) {
        return MAPGEN_OK;
    }
    OGREnvelope box;
    OGR_G_GetEnvelope(linear, &box);
    double side = fmax(box.MaxX - box.MinX, box.MaxY - box.MinY);
    if (r->is_projected && side > 0 && isfinite(side)) {
        OGR_G_Segmentize(linear, side / STEPS_ACROSS_A_FEATURE);
    }
    *is_off_earth = OGR_G_Transform(linear, r->to_degrees) != OGRERR_NONE || !is_in_degrees(linear);
    mapgen_status status = *is_off_earth ? MAPGEN_OK : add_polygons(r, linear);
    OGR_G_DestroyGeometry(linear);
    return status;
}

static mapgen_status read_feature(reader *r, OGRFeatureH feature)
{
    mg_source_feature read = {.id = OGR_F_GetFID(feature)};
    read.is_chosen =
        !r->call->request.where || mg_hash_get(&r->chosen_ids, (uint64_t)read.id) != MG_NONE;
    for (int role = 0; role < MG_FIELD_ROLE_COUNT; role++) {
        /* GDAL reuses one buffer for the text of every field that is a number. */
        int field = r->fields[role];
        MG_TRY(mg_copy(&r->scratch, &read.fields[role],
                       field == MG_NONE ? "" : OGR_F_GetFieldAsString(feature, field)));
    }
    OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
    if (geometry) {
        MG_TRY(read_shape(r, geometry, &read.is_off_earth));
    }
    return mg_geography_add_feature(r->geography, &read, r->report);
}

static mapgen_status read_features(reader *r)
{
    for (;;) {
        OGRFeatureH feature;
        MG_TRY(source_next(r->source, r->layer, NULL, &feature, r->report));
        if (!feature) {
            return MAPGEN_OK;
        }
        mapgen_status status = read_feature(r, feature);
        OGR_F_Destroy(feature);
        mg_pool_clear(&r->scratch);
        MG_TRY(status);
    }
}

static mapgen_status read_layer(reader *r)
{
    const mg_outline_request *request = &r->call->request;
    MG_TRY(choose_layer(r->pool, &r->layer, r->source, r->call->layer, r->report));
    MG_TRY(choose_fields(r->pool, r->fields, r->layer, request, r->report));
    if (OGR_L_GetGeomType(r->layer) == wkbNone) {
        return MG_FAIL(r->report, MAPGEN_BAD_INPUT, "no-polygons",
                       "%s: the layer %s is a table with no column of shapes. In a CSV file, the "
                       "first line must name the columns, and one of them WKT or geometry.",
                       r->source->path, OGR_L_GetName(r->layer));
    }
    MG_TRY(find_projection(r));
    if (request->where) {
        MG_TRY(list_chosen(r));
    }
    MG_TRY(read_features(r));
    return mg_geography_finish(r->geography, OGR_L_GetName(r->layer), r->report);
}

mapgen_status read_geography(mg_pool *pool, mg_geography **geography, vector_source *source,
                             const outline_call *call, mapgen_report *report)
{
    MG_TRY(mg_geography_new(pool, geography, &call->request));
    reader r = {pool, *geography, source, call, .report = report};
    mapgen_status status = read_layer(&r);
    where_close(&r.where);
    OCTDestroyCoordinateTransformation(r.to_degrees);
    OSRDestroySpatialReference(r.typed_crs);
    OSRDestroySpatialReference(r.degrees);
    gdal_errors_clear();
    return status;
}
