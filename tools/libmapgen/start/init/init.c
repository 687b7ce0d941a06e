/* Builds the map to learn its shapes, and brings the two files up to date with them. */
#include "start/init/starter.h"

#include "base/confine.h"
#include "base/options.h"
#include "build/build.h"
#include "derive/rules/rules.h"
#include "start/init/prune.h"

#include <string.h>

static const mg_row *row_or_null(const mg_build *build, int index)
{
    return index == MG_NONE ? NULL : &build->painting.design->rows.at[index];
}

static mapgen_status pin_shape(mg_build *build, const mg_swatch *shape, mg_table_changes *changes)
{
    const mg_row *row = row_or_null(build, shape->row);
    mg_pin pin = {.line = row ? row->origin.line : MG_NONE, .id = shape->id, .kind = shape->kind};
    if (!row || !(row->has_point || row->has_rgb) || !mg_row_is_pinned(row)) {
        pin.color = mg_swatch_color(&build->painting, shape);
    }
    pin.respells_id = row && row->id && strcmp(row->id, shape->id) != 0;
    return MG_PUSH(&build->pool, &changes->pins, pin);
}

static mapgen_status pin_unpainted(mg_build *build, const mg_unpainted_group *group,
                                   mg_table_changes *changes)
{
    const mg_row *row = row_or_null(build, group->row);
    mg_pin pin = {.line = row ? row->origin.line : MG_NONE,
                  .color = {MG_UNPAINTED_WORD},
                  .id = group->id,
                  .name = row ? NULL : group->name,
                  .kind = group->kind};
    return MG_PUSH(&build->pool, &changes->pins, pin);
}

/* With --prune, a colour that may be a row's new one gets no row of its own. Otherwise nothing
 * would say later that the two belong together, so a note does now. */
static mapgen_status find_recolorings(mg_build *build, bool prune, mg_hash *held_back,
                                      mapgen_report *report)
{
    const mg_painting *painting = &build->painting;
    for (int i = 0; i < painting->design->rows.count; i++) {
        const mg_swatch *shape = mg_likely_recoloring(painting, i);
        if (!shape || (!prune && shape->role != MG_SHAPE)) {
            continue;
        }
        const mg_row *row = &painting->design->rows.at[i];
        MG_TRY(prune ? mg_hash_put(&build->pool, held_back, (uintptr_t)shape, i) : MAPGEN_OK);
        MG_TRY(MG_REPORT_AT(
            report, MG_NOTE("table-changed"), row->origin,
            "%s may have been recoloured to %s, at %d,%d. If so, put that colour in its row%s.",
            mg_row_title(row), mg_swatch_color(painting, shape).text, shape->first.x,
            shape->first.y,
            prune ? ", which is kept. If not, remove the row, or give the new colour one"
                  : ", and remove the row that the new colour has been given"));
    }
    return MAPGEN_OK;
}

static mapgen_status list_pins(mg_build *build, const mg_hash *held_back, mg_table_changes *changes)
{
    mg_shapes shapes = {0};
    for (int name = 0; name < MG_SHEET_COUNT; name++) {
        MG_TRY(mg_list_shapes(&build->pool, &shapes, &build->painting.sheets[name]));
    }
    for (int i = 0; i < shapes.count; i++) {
        if (mg_hash_get(held_back, (uintptr_t)shapes.at[i]) == MG_NONE) {
            MG_TRY(pin_shape(build, shapes.at[i], changes));
        }
    }
    for (int i = 0; i < build->painting.unpainted_groups.count; i++) {
        const mg_unpainted_group *group = &build->painting.unpainted_groups.at[i];
        MG_TRY(group->has_tiles ? pin_unpainted(build, group, changes) : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

static mapgen_status drop_row(mg_build *build, const mg_row *row, mg_table_changes *changes,
                              mapgen_report *report)
{
    const char *title;
    MG_TRY(mg_describe_row(&build->pool, &title, row));
    MG_TRY(MG_PUSH(&build->pool, &changes->dropped_lines, row->origin.line));
    bool is_wide = row->color != mg_color_narrow(row->color);
    return MG_REPORT_AT(report, MG_NOTE("table-changed", .subject = title), row->origin,
                        "dropped %s, which %s%s.", title ? title : "a row",
                        row->is_unpainted ? "had no tiles" : "was ",
                        row->is_unpainted ? "" : mg_color_format(row->color, is_wide).text);
}

static mapgen_status plan_changes(mg_build *build, bool prune, mg_table_changes *changes,
                                  mg_strings *retired, mapgen_report *report)
{
    mg_ints dropped = {0};
    mg_hash held_back = {0};
    MG_TRY(prune ? mg_choose_pruned_rows(&build->painting, &dropped, report) : MAPGEN_OK);
    MG_TRY(find_recolorings(build, prune, &held_back, report));
    MG_TRY(list_pins(build, &held_back, changes));
    for (int i = 0; i < dropped.count; i++) {
        MG_TRY(drop_row(build, row_or_null(build, dropped.at[i]), changes, report));
    }
    return mg_list_retired_ids(&build->painting, &dropped, changes, retired);
}

/* Once each has an id of its own, no later build can tell that two rows may be one area. */
static mapgen_status repeat_namesakes(const mapgen_report *findings, mapgen_report *report)
{
    for (int i = 0; i < findings->findings.count; i++) {
        const mapgen_finding *finding = findings->findings.at[i];
        if (strcmp(finding->code, "repeated-name") == 0) {
            MG_TRY(mg_report(report, finding, "%s", finding->message));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status write_files(mg_build *build, bool prune, mapgen_batch *batch,
                                 mapgen_report *report)
{
    const mg_design *design = &build->design;
    if (design->is_paradox) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "init-on-paradox",
                       "%s: is the table of this Paradox map, which needs no other. Build the "
                       "folder as it is.",
                       design->table_path);
    }
    const char *outside;
    MG_TRY(mg_find_outside(&build->pool, &outside, design->files, design->table_path,
                           design->layers_folder));
    if (outside) {
        return MG_FAIL(report, MAPGEN_WRITE_FAILED, "outside-file",
                       "%s: lies outside the map's folder, so it is not changed. Run init on the "
                       "map that it belongs to, or keep a copy of it in this one.",
                       outside);
    }
    mg_table_changes changes = {0};
    mg_strings retired = {0};
    MG_TRY(plan_changes(build, prune, &changes, &retired, report));
    MG_TRY(repeat_namesakes(build->painting.report, report));
    if (!mg_exists(design->files, design->config_path)) {
        const char *name = build->map ? build->map->name : NULL;
        MG_TRY(mg_write_config(design->config_path, name, &retired, batch, report));
    } else if (retired.count > 0) {
        MG_TRY(mg_retire_ids(&build->pool, design->files, design->config_path, &retired, batch,
                             report));
    }
    return mg_write_table(&build->pool, design->files, design->table_path, &changes, batch, report);
}

/* A row for the background of a flattened layer would make it a tile, and so hide the error. */
static bool is_flattened(const mapgen_report *findings)
{
    for (int i = 0; i < findings->findings.count; i++) {
        if (strcmp(findings->findings.at[i]->code, "flattened-layer") == 0) {
            return true;
        }
    }
    return false;
}

mapgen_status mapgen_init(const char *source, const mapgen_options *options, mapgen_batch *batch,
                          mapgen_report *report)
{
    mapgen_report findings = {0};
    mg_build build;
    mapgen_status status = mg_build_run(&build, source, options, &findings);
    bool is_built = status == MAPGEN_OK || status == MAPGEN_MAP_ERRORS;
    if (is_built && build.has_shapes && !is_flattened(&findings)) {
        status = write_files(&build, mg_options_prune(options), batch, report);
    } else if (mg_report_absorb(report, &findings) != MAPGEN_OK) {
        status = MAPGEN_NO_MEMORY;
    }
    mg_build_clear(&build);
    mg_pool_clear(&findings.pool);
    return mg_batch_end_call(batch, status);
}
