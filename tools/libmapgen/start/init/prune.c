/* Which rows --prune drops, and when it must not trust the paint. */
#include "start/init/prune.h"

#include "derive/rules/rules.h"

#include <string.h>

enum {
    FEWEST_SHIFTED = 10 /* rows; a few may well have been redrawn in new colours */
};

/* A point that misses, or a group's colour that lacks its kind, is not a colour that is gone. */
static bool may_be_mistyped(const mg_painting *painting, const mg_row *row)
{
    bool paints_group = mg_scan_find(&painting->scans[MG_PROVINCES], row->color) != MG_NONE ||
                        mg_scan_find(&painting->scans[MG_REGIONS], row->color) != MG_NONE;
    return row->has_point || (row->kind == MG_NO_KIND && paints_group);
}

static bool has_lost_its_color(const mg_painting *painting, int row)
{
    return painting->row_has_no_paint[row] &&
           !may_be_mistyped(painting, &painting->design->rows.at[row]);
}

const mg_swatch *mg_likely_recoloring(const mg_painting *painting, int row)
{
    return painting->design->rows.at[row].has_details ? painting->recolored_as[row] : NULL;
}

#define REFUSE(report, painting, format, ...)                                                      \
    MG_FAIL(report, MAPGEN_MAP_ERRORS, "unsafe-prune",                                             \
            "%s: is left as it is, since rows that are still wanted might be dropped: " format,    \
            (painting)->design->table_path, __VA_ARGS__)

/* Each of these may be why a colour was not found. One that map.json accepts is only a note. */
static mapgen_status check_findings(const mg_painting *painting, mapgen_report *report)
{
    static const char *const codes[] = {"faint-paint", "antialiased", "unused-picture",
                                        "unused-layer", "no-tiles"};
    for (int code = 0; code < MG_COUNT_OF(codes); code++) {
        for (int i = 0; i < painting->report->findings.count; i++) {
            const mapgen_finding *finding = painting->report->findings.at[i];
            if (finding->severity != MAPGEN_NOTE && strcmp(finding->code, codes[code]) == 0) {
                return REFUSE(report, painting, "%s", finding->message);
            }
        }
    }
    return MAPGEN_OK;
}

static mapgen_status check_layers(const mg_painting *painting, mapgen_report *report)
{
    for (mg_kind kind = MG_SEA; kind < MG_KIND_COUNT; kind++) {
        const char *layer = mg_layer_words[mg_layer_of_kind(kind)];
        if (painting->lacks_layer[kind]) {
            return REFUSE(report, painting,
                          "the %s layer is missing or empty. Restore it, or put \"layers\": "
                          "{\"%s\": false} in map.json if the map is to have none.",
                          layer, layer);
        }
    }
    return MAPGEN_OK;
}

/* Converting a colour profile, or saving with a palette, moves every colour at once. */
static mapgen_status check_shift(const mg_painting *painting, mg_sheet_name name,
                                 mapgen_report *report)
{
    int lost = 0;
    int kept = 0;
    int added = 0;
    for (int i = 0; i < painting->design->rows.count; i++) {
        lost += mg_sheet_of_kind(painting->design->rows.at[i].kind) == name &&
                has_lost_its_color(painting, i);
    }
    for (int i = 0; i < painting->sheets[name].swatches.count; i++) {
        const mg_swatch *swatch = &painting->sheets[name].swatches.at[i];
        kept += swatch->row != MG_NONE;
        added += swatch->row == MG_NONE && swatch->is_unlisted && swatch->pixels > 0;
    }
    if (painting->sheets[name].has_soft_lines && lost > 1 && 4 * lost > kept) {
        return REFUSE(report, painting,
                      "%d colours have gone, and the lines are blurred, as in a picture that was "
                      "saved as JPEG. Export it again as PNG, or remove those rows by hand.",
                      lost);
    }
    if (lost < FEWEST_SHIFTED || 2 * added < lost || kept >= lost * 2) {
        return MAPGEN_OK;
    }
    return REFUSE(report, painting,
                  "%d colours have gone and %d have come, as when a picture is converted. Export "
                  "the layer again without changing its colours; or, if it was redrawn, remove "
                  "those rows by hand.",
                  lost, added);
}

/* An error that pruning does not end may have cost a group its tiles. Each row to be dropped
 * accounts for one error. */
static mapgen_status drop_empty_groups(const mg_painting *painting, mg_ints *rows)
{
    int others = rows->count;
    for (int i = 0; i < painting->unpainted_groups.count; i++) {
        const mg_unpainted_group *group = &painting->unpainted_groups.at[i];
        if (!group->has_tiles && group->row != MG_NONE &&
            painting->design->rows.at[group->row].is_unpainted) {
            MG_TRY(MG_PUSH(painting->pool, rows, group->row));
        }
    }
    if (mapgen_report_count(painting->report, MAPGEN_ERROR) > (size_t)rows->count) {
        rows->count = others;
    }
    return MAPGEN_OK;
}

mapgen_status mg_choose_pruned_rows(const mg_painting *painting, mg_ints *rows,
                                    mapgen_report *report)
{
    bool has_lost_colors = false;
    for (int i = 0; i < painting->design->rows.count; i++) {
        has_lost_colors |= has_lost_its_color(painting, i);
        if (has_lost_its_color(painting, i) && !mg_likely_recoloring(painting, i)) {
            MG_TRY(MG_PUSH(painting->pool, rows, i));
        }
    }
    MG_TRY(drop_empty_groups(painting, rows));
    if (!has_lost_colors && rows->count == 0) {
        return MAPGEN_OK;
    }
    MG_TRY(check_findings(painting, report));
    MG_TRY(check_layers(painting, report));
    for (int name = 0; name < MG_SHEET_COUNT; name++) {
        MG_TRY(check_shift(painting, (mg_sheet_name)name, report));
    }
    return MAPGEN_OK;
}

mapgen_status mg_list_retired_ids(const mg_painting *painting, const mg_ints *rows,
                                  const mg_table_changes *changes, mg_strings *ids)
{
    const mg_design *design = painting->design;
    int dropped[MG_KIND_COUNT] = {0};
    int staying[MG_KIND_COUNT] = {0};
    for (int i = 0; i < rows->count; i++) {
        mg_count_id(dropped, design->rows.at[rows->at[i]].id);
    }
    for (int i = 0; i < changes->pins.count; i++) {
        mg_count_id(staying, changes->pins.at[i].id);
    }
    for (int i = 0; i < design->retired_ids.count; i++) {
        mg_count_id(staying, design->retired_ids.at[i]);
    }
    for (mg_kind kind = MG_TILE; kind < MG_KIND_COUNT; kind++) {
        if (dropped[kind] > staying[kind]) {
            const char *id;
            MG_TRY(mg_make_id(painting->pool, &id, kind, dropped[kind]));
            MG_TRY(MG_PUSH(painting->pool, ids, id));
        }
    }
    return MAPGEN_OK;
}
