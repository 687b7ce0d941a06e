/* Which rows --prune drops, and when it must not trust the paint. */
#include "start/init/prune.h"

#include <string.h>

enum {
    FEWEST_SHIFTED = 10 /* rows; a few may well have been redrawn in new colours */
};

const mg_layer_color *mg_likely_recoloring(const mg_provenance *provenance, int row)
{
    const mg_layer_color *successor = &provenance->fit.rows[row].successor;
    return provenance->design.rows.at[row].has_details && successor->color.text[0] ? successor
                                                                                   : NULL;
}

#define REFUSE(run, format, ...)                                                                   \
    MG_FAIL((run)->report, MAPGEN_MAP_ERRORS, "unsafe-prune",                                      \
            "%s: is left as it is, since rows that are still wanted might be dropped: " format,    \
            (run)->provenance->design.table_path, __VA_ARGS__)

const mapgen_finding *mg_find_problem(const mapgen_report *findings, const char *code)
{
    for (int i = 0; i < findings->findings.count; i++) {
        const mapgen_finding *finding = findings->findings.at[i];
        if (finding->severity != MAPGEN_NOTE && strcmp(finding->code, code) == 0) {
            return finding;
        }
    }
    return NULL;
}

/* Each of these may be why a colour was not found. One that map.json accepts is only a note. */
static mapgen_status check_findings(const mg_init_run *run)
{
    static const char *const codes[] = {"faint-paint", "antialiased", "unused-picture",
                                        "unused-layer", "no-tiles"};
    for (int code = 0; code < MG_COUNT_OF(codes); code++) {
        const mapgen_finding *finding = mg_find_problem(run->findings, codes[code]);
        if (finding) {
            return REFUSE(run, "%s", finding->message);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status check_layers(const mg_init_run *run)
{
    for (mg_kind kind = MG_SEA; kind < MG_KIND_COUNT; kind++) {
        const char *layer = mg_layer_words[mg_layer_of_kind(kind)];
        if (run->provenance->fit.lacks_layer[kind]) {
            return REFUSE(run,
                          "the %s layer is missing or empty. Restore it, or put \"layers\": "
                          "{\"%s\": false} in map.json if the map is to have none.",
                          layer, layer);
        }
    }
    return MAPGEN_OK;
}

/* Converting a colour profile, or saving with a palette, moves every colour at once. */
static mapgen_status check_shift(const mg_init_run *run, int level)
{
    const mg_color_changes *colors = &run->provenance->fit.changes[level];
    int lost = colors->lost;
    if (colors->has_soft_lines && lost > 1 && 4 * lost > colors->kept) {
        return REFUSE(run,
                      "%d colours have gone, and the lines are blurred, as in a picture that was "
                      "saved as JPEG. Export it again as PNG, or remove those rows by hand.",
                      lost);
    }
    if (lost < FEWEST_SHIFTED || 2 * colors->added < lost || colors->kept >= lost * 2) {
        return MAPGEN_OK;
    }
    return REFUSE(run,
                  "%d colours have gone and %d have come, as when a picture is converted. Export "
                  "the layer again without changing its colours; or, if it was redrawn, remove "
                  "those rows by hand.",
                  lost, colors->added);
}

/* An error that pruning does not end may have cost a group its tiles. Each row to be dropped
 * accounts for one error. */
static mapgen_status drop_empty_groups(mg_init_run *run)
{
    const mg_provenance *provenance = run->provenance;
    mg_ints *rows = &run->dropped_rows;
    int others = rows->count;
    for (int i = 0; i < provenance->shapes.count; i++) {
        const mg_shape *group = &provenance->shapes.at[i];
        if (!group->has_tiles && mg_row_at(&provenance->design, group->row)->is_unpainted) {
            MG_TRY(MG_PUSH(&run->pool, rows, group->row));
        }
    }
    if (mapgen_report_count(run->findings, MAPGEN_ERROR) > (size_t)rows->count) {
        rows->count = others;
    }
    return MAPGEN_OK;
}

mapgen_status mg_choose_pruned_rows(mg_init_run *run)
{
    const mg_provenance *provenance = run->provenance;
    bool has_lost_colors = false;
    for (int i = 0; i < provenance->design.rows.count; i++) {
        has_lost_colors |= provenance->fit.rows[i].has_lost_color;
        if (provenance->fit.rows[i].has_lost_color && !mg_likely_recoloring(provenance, i)) {
            MG_TRY(MG_PUSH(&run->pool, &run->dropped_rows, i));
        }
    }
    MG_TRY(drop_empty_groups(run));
    if (!has_lost_colors && run->dropped_rows.count == 0) {
        return MAPGEN_OK;
    }
    MG_TRY(check_findings(run));
    MG_TRY(check_layers(run));
    for (int level = 0; level < MG_LEVEL_COUNT; level++) {
        MG_TRY(check_shift(run, level));
    }
    return MAPGEN_OK;
}

mapgen_status mg_list_retired_ids(mg_init_run *run)
{
    const mg_design *design = &run->provenance->design;
    const mg_ints *rows = &run->dropped_rows;
    int dropped[MG_KIND_COUNT] = {0};
    int staying[MG_KIND_COUNT] = {0};
    for (int i = 0; i < rows->count; i++) {
        mg_count_id(dropped, design->rows.at[rows->at[i]].id);
    }
    for (int i = 0; i < run->changes.pins.count; i++) {
        mg_count_id(staying, run->changes.pins.at[i].id);
    }
    for (int i = 0; i < design->retired_ids.count; i++) {
        mg_count_id(staying, design->retired_ids.at[i]);
    }
    for (mg_kind kind = MG_TILE; kind < MG_KIND_COUNT; kind++) {
        if (dropped[kind] > staying[kind]) {
            const char *id;
            MG_TRY(mg_make_id(&run->pool, &id, kind, dropped[kind]));
            MG_TRY(MG_PUSH(&run->pool, &run->retired_ids, id));
        }
    }
    return MAPGEN_OK;
}
