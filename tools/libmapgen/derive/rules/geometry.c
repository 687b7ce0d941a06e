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

static mapgen_status glue_and_outline(mg_rules *rules)
{
    const mapgen_map *map = rules->map;
    MG_TRY(mg_glue_edges(rules->pool, &rules->mesh, &map->mesh, map->width, map->height));
    return mg_outlines_make(rules->pool, &rules->outlines, &rules->mesh, NULL,
                            map->areas.count + map->scenery.count);
}

/* Of the jobs that run together, only one has the map's pool, and only one that of the rules. */
enum {
    MAP_JOB,
    RULES_JOB,
    PROVINCES_JOB,
    REGIONS_JOB
};

typedef struct geometry_jobs {
    mg_rules *rules;
    mg_place *anchors;
} geometry_jobs;

static mapgen_status anchor_areas(geometry_jobs *jobs)
{
    mg_rules *rules = jobs->rules;
    const mg_raster *faces = &rules->provenance->faces;
    int count = rules->map->areas.count;
    MG_TRY(MG_NEW(rules->pool, jobs->anchors, count));
    MG_TRY(mg_pieces_find(rules->pool, &rules->pieces, faces, false));
    MG_TRY(mg_pieces_largest(rules->pool, &rules->largest_piece, &rules->pieces,
                             count + rules->map->scenery.count));
    return mg_find_anchors(jobs->anchors, faces, &rules->pieces, rules->largest_piece, count);
}

static mapgen_status trace_or_anchor(void *context, int job, mapgen_report *report)
{
    (void)report;
    geometry_jobs *jobs = context;
    mg_rules *rules = jobs->rules;
    switch (job) {
    case MAP_JOB:
        MG_TRY(find_centroids(rules));
        MG_TRY(mg_trace(&rules->map->pool, &rules->map->mesh, &rules->provenance->faces));
        return mg_map_name_areas(rules->map);
    case RULES_JOB:
        return anchor_areas(jobs);
    default:
        return mg_anchor_groups(rules, job == PROVINCES_JOB ? MG_PROVINCE : MG_REGION);
    }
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
        MG_TRY(MG_RESERVE(&map->pool, &map->mesh.points, 2 * map->height)); /* for the glued mesh */
        return mg_run_jobs(threads, RULES_JOB + 1, outline_flat_or_glued, rules, rules->report);
    }
    MG_TRY(mg_map_outline(map));
    rules->mesh = map->mesh;
    rules->outlines = map->face_outlines;
    return MAPGEN_OK;
}

mapgen_status mg_make_geometry(mg_rules *rules, int threads)
{
    geometry_jobs jobs = {.rules = rules};
    MG_TRY(mg_run_jobs(threads, REGIONS_JOB + 1, trace_or_anchor, &jobs, rules->report));
    MG_TRY(mg_give_pieces(&rules->map->pool, &rules->map->mesh, &rules->provenance->faces,
                          &rules->pieces));
    MG_TRY(place_anchors(rules, jobs.anchors));
    return make_outlines(rules, threads);
}
