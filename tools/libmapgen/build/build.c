#include "build/build.h"

#include "base/files.h"
#include "base/options.h"
#include "inspect/check/check.h"

#include <stdlib.h>
#include <string.h>

static mapgen_status scan(mg_build *build, const mapgen_options *options, mapgen_report *report)
{
    mg_scan *scans = build->painting.scans;
    mapgen_status status =
        mg_scan_layers(scans, &build->source, mg_options_threads(options), report);
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++) {
        mg_pool_adopt(&build->pool, &scans[layer].pool);
    }
    return status;
}

/* A folder's name need not be UTF-8, but a dataset's text must be. */
static mapgen_status name_after_folder(mg_build *build, const char *source)
{
    const char *folder = source;
    if (!mg_is_folder(build->design.files, source)) {
        MG_TRY(mg_path_folder(&build->pool, &folder, source));
    }
    char *whole = realpath(folder, NULL);
    if (!whole) {
        return MAPGEN_NO_MEMORY;
    }
    const char *name = mg_path_name(whole);
    bool is_usable = *name && mg_is_utf8(name, strlen(name));
    mapgen_status status = mg_copy(&build->map->pool, &build->map->name, is_usable ? name : "map");
    free(whole);
    return status;
}

static mapgen_status start_map(mg_build *build, const char *source)
{
    mapgen_map *map = build->map = mg_map_new();
    if (!map) {
        return MAPGEN_NO_MEMORY;
    }
    map->files = build->design.files;
    for (int i = 0; i < build->design.inputs.count; i++) {
        MG_TRY(mg_push_copy(&map->pool, &map->inputs, build->design.inputs.at[i]));
    }
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++) {
        MG_TRY(mg_push_copy(&map->pool, &map->inputs, build->source.layers[layer].path));
    }
    MG_TRY(mg_copy(&map->pool, &map->georeference.crs, build->design.georeference.crs));
    MG_TRY(mg_copy(&map->pool, &map->georeference.extent, build->design.georeference.extent));
    return build->design.name ? mg_copy(&map->pool, &map->name, build->design.name)
                              : name_after_folder(build, source);
}

static mapgen_status run_stages(mg_build *build, const char *source, const mapgen_options *options,
                                mapgen_report *report)
{
    mg_announce(options, "reading layers");
    MG_TRY(mg_design_read(&build->pool, &build->design, mg_options_files(options), source,
                          mg_options_config(options), report));
    MG_TRY(mg_source_find(&build->pool, &build->source, source, &build->design, report));
    build->source.has_ink = build->design.ink.count > 0;
    MG_TRY(scan(build, options, report));

    mg_announce(options, "repairing paint");
    MG_TRY(mg_prepare_sheets(&build->painting));
    build->has_shapes = true;
    MG_TRY(mg_check_paint(&build->painting));

    MG_TRY(start_map(build, source));
    mg_rules rules;
    MG_TRY(mg_apply_rules(&rules, build->map, &build->painting, options));
    return mg_check_map(build->map, &rules, options, report);
}

static mapgen_status remember_origin(const mg_build *build, const mapgen_options *options,
                                     mapgen_report *report)
{
    mg_source *source;
    MG_TRY(MG_NEW(&report->pool, source, 1));
    *source = build->source;
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++) {
        mg_picture *picture = &source->layers[layer];
        MG_TRY(mg_copy(&report->pool, &picture->path, picture->path));
        MG_TRY(mg_copy(&report->pool, &picture->label, picture->label));
        MG_TRY(mg_report_add_input(report, picture->path));
    }
    report->source = build->has_shapes ? source : NULL;
    for (int i = 0; i < build->design.inputs.count; i++) {
        MG_TRY(mg_report_add_input(report, build->design.inputs.at[i]));
    }
    return mg_report_add_input(report, mg_options_expected(options));
}

mapgen_status mg_build_run(mg_build *build, const char *source, const mapgen_options *options,
                           mapgen_report *report)
{
    *build =
        (mg_build){.painting = {.pool = &build->pool, .design = &build->design, .report = report}};
    size_t errors_before = mapgen_report_count(report, MAPGEN_ERROR);
    int first_finding = report->findings.count;
    mapgen_status status = run_stages(build, source, options, report);
    if (status == MAPGEN_OK) {
        status = mg_accept_findings(build->map, &build->design, first_finding, report);
    }
    if (remember_origin(build, options, report) != MAPGEN_OK) {
        status = MAPGEN_NO_MEMORY;
    }
    if (status != MAPGEN_OK) {
        mapgen_map_free(build->map);
        build->map = NULL;
        return status;
    }
    return mapgen_report_count(report, MAPGEN_ERROR) > errors_before ? MAPGEN_MAP_ERRORS
                                                                     : MAPGEN_OK;
}

void mg_build_clear(mg_build *build)
{
    mapgen_map_free(build->map);
    mg_pool_clear(&build->pool);
    *build = (mg_build){0};
}
