/* The public way to a map: build it, or load it. */
#include "base/files.h"
#include "base/options.h"
#include "build/build.h"
#include "inspect/check/check.h"
#include "source/paradox/mod.h"
#include "write/dataset/dataset.h"

const char *mapgen_version(void)
{
    return MAPGEN_VERSION;
}

const char *mapgen_map_paradox_game(const mapgen_map *map)
{
    return mg_mod_of(map) ? mg_mod_of(map)->game->name : NULL;
}

mapgen_status mapgen_check(mapgen_map *map, const mapgen_options *options, mapgen_report *report)
{
    if (!map->awaits_checks) {
        return MAPGEN_OK;
    }
    map->awaits_checks = false;
    size_t errors_before = mapgen_report_count(report, MAPGEN_ERROR);
    int first_finding = map->provenance ? map->provenance->first_finding : report->findings.count;
    MG_TRY(mg_check_map(map, options, report));
    MG_TRY(mg_accept_findings(map, first_finding, report));
    return mapgen_report_count(report, MAPGEN_ERROR) > errors_before ? MAPGEN_MAP_ERRORS
                                                                     : MAPGEN_OK;
}

static mapgen_status fill_from_dataset(mapgen_map *map, const char *path,
                                       const mapgen_options *options, mapgen_report *report)
{
    MG_TRY(mg_dataset_load(map, mg_options(options)->files, path, report));
    MG_TRY(mg_report_add_input(report, map->files, path));
    map->awaits_checks = true;
    return mg_report_add_input(report, map->files, mg_options(options)->expected);
}

static mapgen_status load(const char *path, const mapgen_options *options, mapgen_map **map,
                          mapgen_report *report)
{
    if (mg_options(options)->config) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "config-for-dataset",
                       "%s: is a finished dataset, which a config cannot change. Name the layers "
                       "instead.",
                       path);
    }
    mg_announce(options, "loading the dataset");
    mapgen_map *loaded = mg_map_new();
    mapgen_status status =
        loaded ? fill_from_dataset(loaded, path, options, report) : MAPGEN_NO_MEMORY;
    if (status == MAPGEN_OK || status == MAPGEN_MAP_ERRORS) {
        *map = loaded;
    } else {
        mapgen_map_free(loaded);
    }
    return status;
}

static mapgen_status load_or_build(mapgen_builder *builder, const char *path,
                                   const mapgen_options *options, mapgen_map **map,
                                   mapgen_report *report)
{
    if (mg_is_dataset(mg_options(options)->files, path)) {
        return load(path, options, map, report);
    }
    mapgen_status status = mg_build(builder, path, options, map, report);
    if (*map && (*map)->areas.count == 0) {
        mapgen_map_free(*map);
        *map = NULL;
    }
    return status;
}

mapgen_status mapgen_rebuild_unchecked(mapgen_builder *builder, const char *path,
                                       const mapgen_options *options, mapgen_map **map,
                                       mapgen_report *report)
{
    *map = NULL;
    mapgen_status status = load_or_build(builder, path, options, map, report);
    /* So that no output replaces them, and a depfile lists them. */
    if (*map && mg_options_list_files(&(*map)->pool, &(*map)->inputs, options) != MAPGEN_OK) {
        mapgen_map_free(*map);
        *map = NULL;
        return MAPGEN_NO_MEMORY;
    }
    return status;
}

mapgen_status mg_check_or_free(mapgen_status built, mapgen_map **map, const mapgen_options *options,
                               mapgen_report *report)
{
    mapgen_status checked = *map ? mapgen_check(*map, options, report) : MAPGEN_OK;
    if (checked != MAPGEN_OK && checked != MAPGEN_MAP_ERRORS) {
        mapgen_map_free(*map);
        *map = NULL;
    }
    return checked == MAPGEN_OK ? built : checked;
}

mapgen_status mapgen_rebuild(mapgen_builder *builder, const char *path,
                             const mapgen_options *options, mapgen_map **map, mapgen_report *report)
{
    mapgen_status status = mapgen_rebuild_unchecked(builder, path, options, map, report);
    return mg_check_or_free(status, map, options, report);
}

mapgen_status mapgen_open(const char *path, const mapgen_options *options, mapgen_map **map,
                          mapgen_report *report)
{
    return mapgen_rebuild(NULL, path, options, map, report);
}
