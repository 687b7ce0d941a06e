/* Builds the map to learn its shapes, and brings the two files up to date with them. */
#include "init/starter.h"

#include "base/confine.h"
#include "base/options.h"
#include "build/build.h"
#include "rules/rules.h"

#include <string.h>

static const mg_row *row_or_null(const mg_build *build, int index)
{
    return index == MG_NONE ? NULL : &build->design.rows.at[index];
}

static mapgen_status pin_shape(mg_build *build, const mg_swatch *shape, mg_table_changes *changes)
{
    const mg_row *row = row_or_null(build, shape->row);
    mg_pin pin = {.line = row ? row->origin.line : MG_NONE, .id = shape->id, .kind = shape->kind};
    if (!row || !row->has_point) {
        pin.color = mg_swatch_color(&build->painting, shape);
    }
    pin.respells_id = row && row->id && strcmp(row->id, shape->id) != 0;
    return MG_PUSH(&build->pool, &changes->pins, pin);
}

/* A point that misses, or a group's colour that lacks its kind, is not a colour that is gone. */
static bool may_be_mistyped(const mg_build *build, const mg_row *row)
{
    const mg_scan *scans = build->painting.scans;
    bool paints_group = mg_scan_find(&scans[MG_PROVINCES], row->color) != MG_NONE ||
                        mg_scan_find(&scans[MG_REGIONS], row->color) != MG_NONE;
    return row->has_point || (row->kind == MG_NO_KIND && paints_group);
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

/* An error that pruning does not end may have cost a group its tiles. Each row to be dropped
 * accounts for one error. */
static mapgen_status drop_empty_groups(mg_build *build, mg_ints *dropped_lines)
{
    int others = dropped_lines->count;
    for (int i = 0; i < build->painting.unpainted_groups.count; i++) {
        const mg_unpainted_group *group = &build->painting.unpainted_groups.at[i];
        const mg_row *row = row_or_null(build, group->row);
        if (!group->has_tiles && row && row->is_unpainted) {
            MG_TRY(MG_PUSH(&build->pool, dropped_lines, row->origin.line));
        }
    }
    if (mapgen_report_count(build->painting.report, MAPGEN_ERROR) > (size_t)dropped_lines->count) {
        dropped_lines->count = others;
    }
    return MAPGEN_OK;
}

static mapgen_status drop_rows(mg_build *build, mg_ints *dropped_lines)
{
    for (int i = 0; i < build->design.rows.count; i++) {
        const mg_row *row = &build->design.rows.at[i];
        if (build->painting.row_has_no_paint[i] && !may_be_mistyped(build, row)) {
            MG_TRY(MG_PUSH(&build->pool, dropped_lines, row->origin.line));
        }
    }
    return drop_empty_groups(build, dropped_lines);
}

static mapgen_status plan_changes(mg_build *build, bool prune, mg_table_changes *changes)
{
    mg_shapes shapes = {0};
    for (int name = 0; name < MG_SHEET_COUNT; name++) {
        MG_TRY(mg_list_shapes(&build->pool, &shapes, &build->painting.sheets[name]));
    }
    for (int i = 0; i < shapes.count; i++) {
        MG_TRY(pin_shape(build, shapes.at[i], changes));
    }
    for (int i = 0; i < build->painting.unpainted_groups.count; i++) {
        const mg_unpainted_group *group = &build->painting.unpainted_groups.at[i];
        MG_TRY(group->has_tiles ? pin_unpainted(build, group, changes) : MAPGEN_OK);
    }
    return prune ? drop_rows(build, &changes->dropped_lines) : MAPGEN_OK;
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
    MG_TRY(mg_find_outside(&build->pool, &outside, design->table_path, design->layers_folder));
    if (outside) {
        return MG_FAIL(report, MAPGEN_WRITE_FAILED, "outside-file",
                       "%s: lies outside the map's folder, so it is not changed. Run init on the "
                       "map that it belongs to, or keep a copy of it in this one.",
                       outside);
    }
    if (!mg_exists(design->config_path)) {
        const char *name = build->map ? build->map->name : NULL;
        MG_TRY(mg_write_config(design->config_path, name, batch, report));
    }
    mg_table_changes changes = {0};
    MG_TRY(plan_changes(build, prune, &changes));
    return mg_write_table(&build->pool, design->table_path, &changes, batch, report);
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
