/* Makes the folder in memory, where it can be built, and then adds it to the batch. */
#include "base/base64.h"
#include "base/options.h"
#include "start/folder.h"
#include "start/reshape/mask.h"
#include "start/reshape/reshaping.h"
#include "start/restore/restoring.h"

#include <string.h>

enum {
    DOT_RADIUS = 2,
    MOST_TRIALS_OF_MOVES = 3
};

typedef struct restorer {
    mg_reshaping layers; /* its batch goes to `files` */
    mapgen_files *files;
    mapgen_builder *builder;
    mapgen_map *trial;
    mg_color *colors; /* of the areas */
    mg_restored_links links;
    const char *art;
} restorer;

static mapgen_status write_groups(mg_reshaping *job, const char *name, mg_kind kind)
{
    const mapgen_map *map = job->map;
    const mg_groups *groups = mg_groups_of_kind(map, kind);
    mg_color *colors;
    bool is_painted = false;
    MG_TRY(MG_NEW(&job->pool, colors, job->face_count));
    for (int i = 0; i < job->face_count; i++) {
        int group = i < map->areas.count ? mg_group_of(&map->areas.at[i], kind) : MG_NONE;
        colors[i] = mg_color_or(group == MG_NONE ? NULL : groups->at[group].color, MG_NO_COLOR);
        is_painted |= colors[i] != MG_NO_COLOR;
    }
    return is_painted ? mg_write_layer(job, name, &job->before, colors) : MAPGEN_OK;
}

/* A center needs a dot only if it is not at its tile's anchor. */
static mapgen_status write_centers(mg_reshaping *job)
{
    mg_mask dots = {&job->pool, job->map->width, .height = job->map->height};
    for (int i = 0; i < job->map->areas.count; i++) {
        const mg_area *area = &job->map->areas.at[i];
        if (area->center && mg_distance(area->center_at, area->anchor) > 0) {
            MG_TRY(mg_mask_add_disc(&dots, area->center_at, DOT_RADIUS));
        }
    }
    mg_raster raster;
    MG_TRY(mg_mask_fill(&dots, &raster));
    return dots.edges.count ? mg_write_layer(job, "CENTERS.png", &raster, &(mg_color){MG_BLACK})
                            : MAPGEN_OK;
}

static mapgen_status write_layers(restorer *r)
{
    mg_reshaping *job = &r->layers;
    MG_TRY(mg_begin_reshaping(job));
    MG_TRY(mg_color_faces(job));
    MG_TRY(MG_NEW(&job->pool, r->colors, job->map->areas.count));
    for (int i = 0; i < job->map->areas.count; i++) {
        r->colors[i] = job->faces[i].color;
    }
    MG_TRY(mg_write_faces(job, "TILES.png", MG_TILES));
    MG_TRY(mg_write_faces(job, "SEAS.png", MG_SEAS));
    MG_TRY(write_groups(job, "PROVINCES.png", MG_PROVINCE));
    MG_TRY(write_groups(job, "REGIONS.png", MG_REGION));
    MG_TRY(write_centers(job));
    return mapgen_batch_commit(job->batch, job->report);
}

static mapgen_status put(restorer *r, const char *name, const mg_text *bytes)
{
    return mapgen_files_put(r->files, name, bytes->at, (size_t)bytes->count, r->layers.report);
}

/* Art that cannot be decoded is left out, as a board leaves it out. */
static mapgen_status write_art(restorer *r)
{
    const char *uri = r->layers.map->art;
    const char *data = uri ? strchr(uri, ',') : NULL;
    mg_text bytes = {0};
    mapgen_status status = data ? mg_decode_base64(&r->layers.pool, &bytes, data + 1) : MAPGEN_OK;
    if (!data || status != MAPGEN_OK) {
        return status == MAPGEN_NO_MEMORY ? status : MAPGEN_OK;
    }
    const char *extension = NULL;
    mapgen_report ignored = {0};
    MG_TRY(put(r, "art", &bytes));
    status = mg_picture_extension(&extension, r->files, "art", &ignored);
    mg_pool_clear(&ignored.pool);
    mapgen_files_remove(r->files, "art");
    if (status != MAPGEN_OK || !extension) {
        return status == MAPGEN_NO_MEMORY ? status : MAPGEN_OK;
    }
    MG_TRY(mg_format(&r->layers.pool, &r->art, "art%s", extension));
    return put(r, r->art, &bytes);
}

/* Errors do not matter, since the next links may mend them. */
static mapgen_status try_building(restorer *r)
{
    mg_reshaping *job = &r->layers;
    mg_text config;
    MG_TRY(mg_restore_config(&job->pool, &config, job->map, &r->links, r->art));
    MG_TRY(put(r, "map.json", &config));
    mapgen_report findings = {0};
    mapgen_map_free(r->trial);
    mapgen_options options = {.files = r->files};
    mapgen_status status = mapgen_rebuild(r->builder, ".", &options, &r->trial, &findings);
    if (!r->trial && mg_report_copy(job->report, &findings) != MAPGEN_OK) {
        status = MAPGEN_NO_MEMORY;
    }
    mg_pool_clear(&findings.pool);
    return r->trial ? MAPGEN_OK : status;
}

static mapgen_status write_table(restorer *r)
{
    mg_text csv = {0};
    MG_TRY(mg_restore_table(&r->layers.pool, &csv, r->layers.map, r->colors, r->trial));
    return put(r, "areas.csv", &csv);
}

/* A link borrows its names from the trial that showed the need for it. */
static mapgen_status keep_names(restorer *r, int first)
{
    for (int i = first; i < r->links.count; i++) {
        const char **ends = r->links.at[i].ends;
        MG_TRY(mg_copy(&r->layers.pool, &ends[0], ends[0]));
        MG_TRY(mg_copy(&r->layers.pool, &ends[1], ends[1]));
    }
    return MAPGEN_OK;
}

static mapgen_status write_design(restorer *r, const char *folder)
{
    mg_reshaping *job = &r->layers;
    MG_TRY(write_table(r));
    MG_TRY(try_building(r));
    MG_TRY(write_table(r));
    MG_TRY(mg_restore_borders(&job->pool, &r->links, job->map, r->trial));
    for (int known = 0, trials = 0; trials < MOST_TRIALS_OF_MOVES; trials++) {
        MG_TRY(keep_names(r, known));
        MG_TRY(try_building(r));
        known = r->links.count;
        MG_TRY(mg_restore_moves(&job->pool, &r->links, job->map, r->trial));
        if (r->links.count == known) {
            return MAPGEN_OK;
        }
    }
    return mg_report(job->report, MG_WARNING("other-moves"),
                     "%s: no links give all the moves of the dataset. `mapgen diff` lists those "
                     "that differ.",
                     folder);
}

static mapgen_status restore(restorer *r, const char *folder, mapgen_batch *batch)
{
    mg_reshaping *job = &r->layers;
    if (job->map->provenance) {
        return mg_refuse_change(job, "%s: the map was built from a source. Copy that.", folder);
    }
    MG_TRY(write_layers(r));
    MG_TRY(write_art(r));
    MG_TRY(write_design(r, folder));
    const char *name;
    for (size_t i = 0; (name = mapgen_files_path(r->files, i)); i++) {
        const char *path;
        const mg_draft *draft;
        MG_TRY(mg_place_file(&job->pool, &path, mg_batch_files(batch), folder, mg_path_name(name),
                             true, job->report));
        if (mg_exists(mg_batch_files(batch), path)) {
            return mg_refuse_file(path, "move it away", job->report);
        }
        MG_TRY(mg_batch_add(batch, path, NULL, &draft, job->report));
        MG_TRY(mg_copy_file(draft, r->files, name, job->report));
    }
    return MAPGEN_OK;
}

mapgen_status mapgen_write_source(const mapgen_map *map, const char *folder, mapgen_batch *batch,
                                  mapgen_report *report)
{
    restorer r = {.layers = {.map = map, .report = report},
                  .files = mapgen_files_new(),
                  .builder = mapgen_builder_new()};
    r.layers.batch = r.files ? mapgen_batch_new_in_memory(r.files) : NULL;
    mapgen_status status =
        r.layers.batch && r.builder ? restore(&r, folder, batch) : MAPGEN_NO_MEMORY;
    mapgen_map_free(r.trial);
    mapgen_builder_free(r.builder);
    mapgen_batch_free(r.layers.batch);
    mapgen_files_free(r.files);
    mg_pool_clear(&r.layers.pool);
    return mg_batch_end_call(batch, status);
}
