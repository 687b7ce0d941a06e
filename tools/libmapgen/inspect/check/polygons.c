/* GEOS builds and validates every shape, from the same WKB that a dataset holds. */
#include "base/jobs.h"
#include "base/options.h"
#include "model/shape.h"

#include <geos_c.h>

/* Enough that the threads finish together, though shapes differ greatly in size. */
enum {
    JOB_COUNT = 256
};

/* A shape, and what a finding calls it. */
typedef struct subject {
    mapgen_shape shape;
    const char *kind, *title;
    const char *id; /* NULL for scenery */
} subject;

/* One job's own. */
typedef struct validator {
    GEOSContextHandle_t geos;
    mg_pool pool;
    mapgen_report *report;
} validator;

static int count_subjects(const mapgen_map *map)
{
    return map->areas.count + map->scenery.count + map->provinces.count + map->regions.count;
}

static subject group_subject(const mg_group *group, mg_kind kind, mapgen_shape shape)
{
    return (subject){shape, mg_kind_words[kind], MG_CALLED(group), group->id};
}

/* The areas, then the scenery, the provinces and the regions. */
static subject subject_at(const mapgen_map *map, int index)
{
    if (index < map->areas.count) {
        const mg_area *area = &map->areas.at[index];
        return (subject){mg_shape_at(map, &map->face_outlines, index), mg_kind_words[area->kind],
                         MG_CALLED(area), area->id};
    }
    int scenery = index - map->areas.count;
    if (scenery < map->scenery.count) {
        return (subject){mg_shape_at(map, &map->face_outlines, index), "scenery",
                         map->scenery.at[scenery], NULL};
    }
    int province = scenery - map->scenery.count;
    if (province < map->provinces.count) {
        return group_subject(&map->provinces.at[province], MG_PROVINCE,
                             mg_shape_at(map, &map->province_outlines, province));
    }
    int region = province - map->provinces.count;
    return group_subject(&map->regions.at[region], MG_REGION,
                         mg_shape_at(map, &map->region_outlines, region));
}

static mapgen_status report_invalid(const validator *state, const subject *what, const char *reason,
                                    const GEOSGeometry *place)
{
    double x;
    double y;
    if (!GEOSGeomGetX_r(state->geos, place, &x) || !GEOSGeomGetY_r(state->geos, place, &y)) {
        return MAPGEN_NO_MEMORY;
    }
    /* A corner on the right or bottom edge is no pixel. */
    const mapgen_map *map = what->shape.map;
    mapgen_finding finding = *MG_ERROR(
        "invalid-polygon", MG_AT(mg_clamp(x, 0, map->width - 1), mg_clamp(y, 0, map->height - 1)));
    finding.subject = what->title;
    finding.areas = &what->id;
    finding.area_count = what->id ? 1 : 0;
    return mg_report(state->report, &finding,
                     "%s: the outline of the %s %s is not a valid polygon at %d,%d (GEOS says: "
                     "%s). Build the map again from its layers; if that is what you did, report "
                     "this as a bug in mapgen.",
                     map->name, what->kind, what->title, finding.x, finding.y, reason);
}

static mapgen_status validate_geometry(const validator *state, const subject *what,
                                       const GEOSGeometry *geometry)
{
    char *reason = NULL;
    GEOSGeometry *place = NULL;
    char verdict = GEOSisValidDetail_r(state->geos, geometry, 0, &reason, &place);
    mapgen_status status = verdict == 1 ? MAPGEN_OK : MAPGEN_NO_MEMORY;
    if (verdict == 0 && reason && place) {
        status = report_invalid(state, what, reason, place);
    }
    GEOSFree_r(state->geos, reason);
    GEOSGeom_destroy_r(state->geos, place);
    return status;
}

/* Every ring of a mesh is closed and has at least four points, so GEOS can fail to build a shape
 * only for want of memory. */
static mapgen_status validate_subject(validator *state, const subject *what)
{
    size_t size = mg_wkb_size(&what->shape);
    unsigned char *wkb;
    MG_TRY(MG_NEW(&state->pool, wkb, size));
    mg_wkb_write(&what->shape, false, wkb);
    GEOSGeometry *geometry = GEOSGeomFromWKB_buf_r(state->geos, wkb, size);
    mg_release(&state->pool, wkb);
    if (!geometry) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status = validate_geometry(state, what, geometry);
    GEOSGeom_destroy_r(state->geos, geometry);
    return status;
}

static mapgen_status validate_share(void *context, int job, mapgen_report *report)
{
    const mapgen_map *map = *(const mapgen_map **)context;
    int64_t count = count_subjects(map);
    int first = (int)(count * job / JOB_COUNT);
    int end = (int)(count * (job + 1) / JOB_COUNT);
    if (first == end) {
        return MAPGEN_OK;
    }
    validator state = {.geos = GEOS_init_r(), .report = report};
    if (!state.geos) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status = MAPGEN_OK;
    for (int i = first; i < end && status == MAPGEN_OK; i++) {
        subject what = subject_at(map, i);
        status = validate_subject(&state, &what);
    }
    GEOS_finish_r(state.geos);
    mg_pool_clear(&state.pool);
    return status;
}

mapgen_status mapgen_validate(const mapgen_map *map, const mapgen_options *options,
                              mapgen_report *report)
{
    mg_announce(options, "validating polygons");
    size_t errors_before = mapgen_report_count(report, MAPGEN_ERROR);
    MG_TRY(mg_run_jobs(mg_options_threads(options), JOB_COUNT, validate_share, &map, report));
    bool has_errors = mapgen_report_count(report, MAPGEN_ERROR) > errors_before;
    return has_errors ? MAPGEN_MAP_ERRORS : MAPGEN_OK;
}
