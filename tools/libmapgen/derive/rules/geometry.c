/* The mesh, the outlines, and each area's centroid and anchor. */
#include "derive/rules/geometry.h"

#include "base/jobs.h"
#include "derive/topology/glue.h"
#include "derive/topology/trace.h"

mg_place mg_centroid(mg_moment moment, int64_t pixels)
{
    double weight = 2 * (double)pixels;
    return mg_round_place((mg_place){(double)moment.x / weight, (double)moment.y / weight});
}

static mapgen_status find_centroids(mg_rules *rules)
{
    mapgen_map *map = rules->map;
    mg_moment *moments;
    MG_TRY(MG_NEW(&map->pool, moments, map->areas.count + map->scenery.count));
    for (int i = 0, y = 0; i < rules->provenance->faces.runs.count; i++) {
        const mg_run *run = &rules->provenance->faces.runs.at[i];
        if (run->label != MG_NONE) {
            mg_moment_add(&moments[run->label], run, y);
        }
        y += run->end == map->width;
    }
    for (int i = 0; i < map->areas.count; i++) {
        map->areas.at[i].centroid = mg_centroid(moments[i], map->areas.at[i].pixels);
    }
    mg_release(&map->pool, moments);
    return MAPGEN_OK;
}

mapgen_status mg_take_typed_anchor(mg_rules *rules, mg_place *anchor, const mg_row *row,
                                   const char *id, bool is_inside)
{
    mg_place typed = row->anchor;
    const mapgen_map *map = rules->map;
    if (typed.x < 0 || typed.y < 0 || typed.x > map->width || typed.y > map->height) {
        return MG_REPORT_AT(rules->report, MG_ERROR("anchor-outside", MG_ABOUT(id)), row->origin,
                            "the anchor of %s is outside the picture, which is %dx%d. Move it, or "
                            "clear its two cells.",
                            id, map->width, map->height);
    }
    *anchor = mg_round_place(typed);
    if (is_inside) {
        return MAPGEN_OK;
    }
    return MG_REPORT_AT(
        rules->report, MG_WARNING("anchor-outside", MG_AT(typed.x, typed.y), MG_ABOUT(id)),
        row->origin, "the anchor %d,%d is not inside %s. Move it, or clear its two cells.",
        (int)typed.x, (int)typed.y, id);
}

int mg_face_at(const mg_rules *rules, mg_place place)
{
    bool is_on_map =
        place.x >= 0 && place.y >= 0 && place.x < rules->map->width && place.y < rules->map->height;
    return is_on_map ? mg_raster_label(&rules->provenance->faces, (int)place.x, (int)place.y)
                     : MG_NONE;
}

mapgen_status mg_prepare_anchoring(mg_pool *pool, mg_anchoring *result, mg_raster *raster,
                                   int label_count)
{
    MG_TRY(mg_pieces_find(pool, &result->pieces, raster, false));
    MG_TRY(mg_pieces_largest(pool, &result->largest, &result->pieces, label_count));
    mg_label_by_piece(raster, &result->pieces);
    return MG_NEW(pool, result->anchors, label_count);
}

static mapgen_status place_anchors(mg_rules *rules, const mg_place *anchors)
{
    for (int i = 0; i < rules->map->areas.count; i++) {
        mg_area *area = &rules->map->areas.at[i];
        const mg_row *row = mg_row_of_area(rules->map, i);
        area->anchor = anchors[i];
        if (row->has_anchor) {
            bool is_inside = mg_face_at(rules, row->anchor) == i;
            MG_TRY(mg_take_typed_anchor(rules, &area->anchor, row, area->id, is_inside));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status make_mesh(mg_rules *rules, const mg_pieces *pieces)
{
    mapgen_map *map = rules->map;
    for (int i = 0; i < pieces->count; i++) {
        MG_TRY(MG_PUSH(&map->pool, &map->mesh.face_of_piece, pieces->at[i].label));
    }
    return mg_trace(&map->pool, &map->mesh, &rules->by_piece);
}

static mapgen_status glue_and_outline(mg_rules *rules)
{
    const mapgen_map *map = rules->map;
    MG_TRY(mg_glue_edges(rules->pool, &rules->mesh, &map->mesh, map->width, map->height));
    return mg_outlines_make(rules->pool, &rules->outlines, &rules->mesh, NULL,
                            map->areas.count + map->scenery.count);
}

/* Two jobs run at a time: one with the map's pool, and one with that of the rules. */
enum {
    MAP_JOB,
    RULES_JOB,
    JOB_COUNT
};

typedef struct geometry_jobs {
    mg_rules *rules;
    mg_anchoring found;
} geometry_jobs;

static mapgen_status name_or_find_pieces(void *context, int job, mapgen_report *report)
{
    (void)report;
    geometry_jobs *jobs = context;
    mg_rules *rules = jobs->rules;
    if (job == MAP_JOB) {
        MG_TRY(find_centroids(rules));
        return mg_map_name_areas(rules->map);
    }
    MG_TRY(mg_raster_copy(rules->pool, &rules->by_piece, &rules->provenance->faces));
    return mg_prepare_anchoring(rules->pool, &jobs->found, &rules->by_piece,
                                rules->map->areas.count + rules->map->scenery.count);
}

static mapgen_status trace_or_anchor(void *context, int job, mapgen_report *report)
{
    (void)report;
    geometry_jobs *jobs = context;
    mg_anchoring *found = &jobs->found;
    if (job == MAP_JOB) {
        return make_mesh(jobs->rules, &found->pieces);
    }
    return mg_find_anchors(found->anchors, &jobs->rules->by_piece, &found->pieces, found->largest,
                           jobs->rules->map->areas.count);
}

static mapgen_status outline_flat_or_glued(void *context, int job, mapgen_report *report)
{
    (void)report;
    mg_rules *rules = context;
    return job == MAP_JOB ? mg_map_outline(rules->map) : glue_and_outline(rules);
}

static mapgen_status make_outlines(mg_rules *rules, int threads)
{
    mapgen_map *map = rules->map;
    map->wrap = rules->design->wrap;
    if (map->wrap) {
        return mg_run_jobs(threads, JOB_COUNT, outline_flat_or_glued, rules, rules->report);
    }
    MG_TRY(mg_map_outline(map));
    rules->mesh = map->mesh;
    rules->outlines = map->face_outlines;
    return MAPGEN_OK;
}

mapgen_status mg_make_geometry(mg_rules *rules, int threads)
{
    geometry_jobs jobs = {.rules = rules};
    MG_TRY(mg_run_jobs(threads, JOB_COUNT, name_or_find_pieces, &jobs, rules->report));
    rules->largest_piece = jobs.found.largest;
    MG_TRY(mg_run_jobs(threads, JOB_COUNT, trace_or_anchor, &jobs, rules->report));
    mg_pieces_release(rules->pool, &jobs.found.pieces);
    MG_TRY(place_anchors(rules, jobs.found.anchors));
    return make_outlines(rules, threads);
}
