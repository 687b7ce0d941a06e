#include "start/outline/files/folder.h"

#include "model/engine_names.h"
#include "model/letters.h"
#include "source/search/search.h"
#include "source/text/find.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *const file_names[FILE_COUNT] = {
    "TILES.png",  "SEAS.png",    "PROVINCES.png", "REGIONS.png", "CENTERS.png",
    "COASTS.png", "overlay.png", "map.ora",       "map.json",    "areas.csv"};

static mapgen_status refuse_file(const char *path, const char *remedy, mapgen_report *report)
{
    return MG_FAIL(report, MAPGEN_BAD_CALL, "file-exists",
                   "%s: is already there, and may hold your work. Choose a new folder, or %s.",
                   path, remedy);
}

/* A layer under another name, such as tile.bmp, would compete with the one that is written. */
static mapgen_status refuse_other_layers(mg_pool *pool, const mg_starter_files *folder,
                                         const char *path, mapgen_report *report)
{
    mg_strings names = {0};
    MG_TRY(mg_is_folder(MG_DISK, path) ? mg_list_folder(pool, &names, MG_DISK, path, report)
                                       : MAPGEN_OK);
    for (int i = 0; i < names.count; i++) {
        const char *extension = mg_path_extension(names.at[i]);
        bool is_flat = mg_is_among(extension, strlen(extension), ".png .bmp .gif .tif .tiff");
        for (int layer = 0; layer < MG_LAYER_COUNT && is_flat; layer++) {
            if (mg_name_fit(names.at[i], (size_t)(extension - names.at[i]), layer) ==
                    MG_EXACT_FIT &&
                strcmp(names.at[i], mg_path_name(folder->paths[layer])) != 0) {
                const char *other;
                MG_TRY(mg_path_join(pool, &other, path, names.at[i]));
                return refuse_file(other, "move it away", report);
            }
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_starter_find_files(mg_pool *pool, mg_starter_files *folder,
                                    const mg_outline_request *request, mapgen_report *report)
{
    for (int i = 0; i < FILE_COUNT; i++) {
        bool found;
        MG_TRY(mg_find_file(pool, &folder->paths[i], &found, MG_DISK, request->folder,
                            file_names[i], report));
        if (found && !request->may_replace) {
            return refuse_file(folder->paths[i], "give --force to replace it", report);
        }
    }
    return refuse_other_layers(pool, folder, request->folder, report);
}

/* A build of the drafts, with tables of its own that are never committed. */
typedef struct trial {
    mapgen_batch *batch;
    mapgen_options *options;
    mapgen_report *findings;
    mapgen_map *map;
    const mg_draft *config, *table;
} trial;

static mapgen_status flush_draft(const mg_draft *draft, mapgen_report *report)
{
    return fflush(draft->file) == 0 ? MAPGEN_OK : mg_fail_writing(report, draft->path, errno);
}

/* Makes a draft readable, and gives the path by which the trial's config finds it. That has no
 * folder unless a link leads elsewhere, since JSON cannot spell every folder's name. */
static mapgen_status expose(mg_starter *starter, const trial *t, const mg_draft *draft,
                            const char **path)
{
    const char *own_folder;
    const char *config_folder;
    MG_TRY(mg_path_folder(starter->scratch, &own_folder, draft->temporary));
    MG_TRY(mg_path_folder(starter->scratch, &config_folder, t->config->temporary));
    bool is_beside = strcmp(own_folder, config_folder) == 0;
    *path = is_beside ? mg_path_name(draft->temporary) : draft->temporary;
    return flush_draft(draft, starter->report);
}

static mapgen_status run_trial(mg_starter *starter, const mg_starter_files *folder, trial *t)
{
    const char *layers[MG_LAYER_COUNT];
    mg_config_extras extras = {.layers = layers};
    MG_TRY(mg_batch_add(t->batch, folder->paths[CONFIG_FILE], NULL, &t->config, starter->report));
    MG_TRY(mg_batch_add(t->batch, folder->paths[TABLE_FILE], NULL, &t->table, starter->report));
    for (int i = 0; i < MG_LAYER_COUNT; i++) {
        MG_TRY(expose(starter, t, folder->drafts[i], &layers[i]));
    }
    MG_TRY(mg_starter_write_table(t->table->file, starter));
    MG_TRY(expose(starter, t, t->table, &extras.table));
    mg_starter_write_config(t->config->file, starter, &extras);
    MG_TRY(flush_draft(t->config, starter->report));
    MG_TRY(mapgen_options_set_config(t->options, t->config->temporary));
    mapgen_status status = mapgen_open(starter->request->folder, t->options, &t->map, t->findings);
    if (status != MAPGEN_OK) {
        MG_TRY(mg_report_absorb(starter->report, t->findings));
    }
    return status;
}

static mg_zone *zone_of(const mg_starter *starter, const mg_area *area)
{
    long number = strtol(strchr(area->id, '_') + 1, NULL, 10);
    return &starter->areas.at[(area->kind == MG_SEA ? starter->grid.tile_count : 0) + number - 1];
}

/* The codes that an export would make up, written down so that they outlast a change of name. */
static mapgen_status take_codes(mg_starter *starter, const mapgen_map *map)
{
    const char **codes;
    if (map->areas.count > MG_MOST_CODED_AREAS) {
        return MAPGEN_OK;
    }
    MG_TRY(MG_NEW(starter->pool, codes, map->areas.count));
    MG_TRY(mg_make_area_codes(starter->pool, codes, map));
    for (int i = 0; i < map->areas.count; i++) {
        zone_of(starter, &map->areas.at[i])->code = codes[i];
    }
    return MAPGEN_OK;
}

/* A navy on a tile with separate coasts must name one. */
static void choose_coasts(mg_starter *starter, const mapgen_map *map)
{
    for (int i = map->coasts.count - 1; i >= 0; i--) {
        mg_zone *tile = zone_of(starter, &map->areas.at[map->coasts.at[i].area]);
        tile->unit_coast = tile->unit == MG_NAVY ? map->coasts.at[i].name : NULL;
    }
}

/* Only the rules themselves can say which tiles have coasts and what `check` will remark on. So the
 * map is built once without its powers, and the tables are written from the result. */
static mapgen_status write_tables(mg_starter *starter, const mg_starter_files *folder, trial *t)
{
    if (!t->batch || !t->options || !t->findings) {
        return MAPGEN_NO_MEMORY;
    }
    MG_TRY(run_trial(starter, folder, t));
    MG_TRY(mg_starter_run(starter, mg_place_powers));
    MG_TRY(mg_starter_run(starter, mg_name_powers));
    MG_TRY(mg_starter_run(starter, mg_place_units));
    MG_TRY(take_codes(starter, t->map));
    choose_coasts(starter, t->map);
    mg_starter_write_config(folder->drafts[CONFIG_FILE]->file, starter,
                            &(mg_config_extras){.findings = t->findings});
    return mg_starter_write_table(folder->drafts[TABLE_FILE]->file, starter);
}

/* Has the message call the draft by the name of the file that it was to become. */
static mapgen_status rename_draft(mg_pool *pool, const char **message, const mg_draft *draft)
{
    const char *hidden = mg_path_name(draft->temporary);
    for (const char *at; (at = strstr(*message, hidden));) {
        MG_TRY(mg_format(pool, message, "%.*s%s%s", (int)(at - *message), *message,
                         mg_path_name(draft->path), at + strlen(hidden)));
    }
    return MAPGEN_OK;
}

/* The newest go first, since the name of draft 1 is the start of that of draft 10. */
static mapgen_status rename_drafts(mapgen_report *report, const mg_starter_files *folder,
                                   const trial *t)
{
    for (int i = 0; i < report->findings.count; i++) {
        const char **message = &report->findings.at[i]->message;
        MG_TRY(t->table ? rename_draft(&report->pool, message, t->table) : MAPGEN_OK);
        MG_TRY(t->config ? rename_draft(&report->pool, message, t->config) : MAPGEN_OK);
        for (int file = PICTURE_COUNT - 1; file >= 0; file--) {
            MG_TRY(rename_draft(&report->pool, message, folder->drafts[file]));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_starter_write_files(mg_starter *starter, mg_starter_files *folder,
                                     const mg_strings *inputs, mapgen_batch *batch)
{
    for (int i = 0; i < FILE_COUNT; i++) {
        MG_TRY(mg_batch_add(batch, folder->paths[i], inputs, &folder->drafts[i], starter->report));
    }
    trial t = {mapgen_batch_new(), mapgen_options_new(), .findings = mapgen_report_new()};
    mapgen_status status = mg_starter_write_pictures(starter, folder);
    if (status == MAPGEN_OK) {
        status = write_tables(starter, folder, &t);
    }
    if (status != MAPGEN_OK && rename_drafts(starter->report, folder, &t) != MAPGEN_OK) {
        status = MAPGEN_NO_MEMORY;
    }
    mapgen_map_free(t.map);
    mapgen_report_free(t.findings);
    mapgen_options_free(t.options);
    mapgen_batch_free(t.batch);
    return status;
}
