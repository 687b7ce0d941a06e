/* Ids for the shapes, and the rows that find their shape by one. */
#include "derive/rules/rules.h"
#include "source/paradox/paradox.h"

static int compare_swatches(const void *first, const void *second)
{
    const mg_swatch *a = *(const mg_swatch *const *)first;
    const mg_swatch *b = *(const mg_swatch *const *)second;
    if (a->kind != b->kind) {
        return MG_COMPARE(a->kind, b->kind);
    }
    if (a->color != b->color) {
        return MG_COMPARE(a->color, b->color);
    }
    int order = mg_point_compare(a->first, b->first);
    return order ? order : MG_COMPARE(a, b);
}

/* Adds the sheet's shapes that show, by kind, then RGB value, then first pixel. */
static mapgen_status add_shapes(mg_rules *rules, const mg_sheet *sheet, int highest[MG_KIND_COUNT])
{
    MG_ARRAY(const mg_swatch *) shown = {0};
    for (int i = 0; i < sheet->swatches.count; i++) {
        const mg_swatch *swatch = &sheet->swatches.at[i];
        if (swatch->role == MG_SHAPE && swatch->pixels > 0) {
            MG_TRY(MG_PUSH(rules->pool, &shown, swatch));
        }
    }
    MG_SORT(&shown, compare_swatches);
    mg_pool *pool = &rules->map->pool;
    for (int i = 0; i < shown.count; i++) {
        const mg_swatch *swatch = shown.at[i];
        mg_shape shape = {.id = mg_row_at(rules->design, swatch->row)->id,
                          .kind = swatch->kind,
                          .row = swatch->row,
                          .paint = mg_layer_color_of(rules->painting, swatch),
                          .swatch = (int)(swatch - sheet->swatches.at)};
        const mg_mod *mod = rules->design->mod;
        if (!shape.id && mod && mod->game->naming == MG_BY_COLOR && swatch->layer == MG_TILES &&
            swatch->color == mg_color_narrow(swatch->color)) {
            MG_TRY(mg_paradox_color_id(pool, &shape.id, swatch->color));
        } else if (!shape.id) {
            MG_TRY(mg_make_id(pool, &shape.id, shape.kind, ++highest[shape.kind]));
        }
        MG_TRY(MG_PUSH(pool, &rules->provenance->shapes, shape));
    }
    return MAPGEN_OK;
}

/* Such a row's id is its own, and finds no shape. */
static bool keeps_its_id(const mg_row *row)
{
    return mg_row_is_pinned(row) || row->is_unpainted;
}

static void find_highest_pinned(const mg_design *design, int highest[MG_KIND_COUNT])
{
    for (int i = 0; i < design->rows.count; i++) {
        mg_count_id(highest, keeps_its_id(&design->rows.at[i]) ? design->rows.at[i].id : NULL);
    }
    for (int i = 0; i < design->retired_ids.count; i++) {
        mg_count_id(highest, design->retired_ids.at[i]);
    }
}

static mapgen_status claim_by_id(mg_rules *rules, mg_shape *shape, int index)
{
    const mg_row *row = &rules->design->rows.at[index];
    if (row->kind != MG_NO_KIND && row->kind != shape->kind) {
        return MG_REPORT_AT(rules->report, MG_ERROR("wrong-kind", MG_ABOUT(shape->id)), row->origin,
                            "%s is a %s, not a %s. To change a kind, give the row its colour, %s.",
                            shape->id, mg_kind_words[shape->kind], mg_kind_words[row->kind],
                            shape->paint.color.text);
    }
    if (shape->row != MG_NONE) {
        return mg_report_shared_swatch(rules->report, rules->painting, mg_swatch_of(rules, shape),
                                       index, shape->row);
    }
    shape->row = index;
    return MAPGEN_OK;
}

static mapgen_status report_unmatched(mg_rules *rules, const mg_names *ids, int index)
{
    const mg_row *row = &rules->design->rows.at[index];
    if (mg_id_number(row->id, MG_TILE) || mg_id_number(row->id, MG_SEA)) {
        return mg_report_unmatched(
            rules->report, rules->design, row, NULL,
            "no shape has the id \"%s\". Shapes without a row are numbered after "
            "the highest id that has a colour or point, so give this row its "
            "colour too.",
            row->id);
    }
    const char *nearest = mg_names_nearest(ids, row->id, rules->report);
    return mg_report_unmatched(
        rules->report, rules->design, row, NULL,
        "no shape has the id \"%s\", and the row has no colour or point.%s%s%s", row->id,
        MG_SUGGEST(nearest));
}

static bool has_id_rows(const mg_design *design)
{
    for (int i = 0; i < design->rows.count; i++) {
        if (design->rows.at[i].id && !keeps_its_id(&design->rows.at[i])) {
            return true;
        }
    }
    return false;
}

/* A row for a province or a region that no shape has declares one that no layer paints. */
static mapgen_status match_id_rows(mg_rules *rules)
{
    /* An empty tile layer is the one error worth telling. */
    if (rules->provenance->shapes.count == 0 || !has_id_rows(rules->design)) {
        return MAPGEN_OK;
    }
    mg_names ids = {0};
    for (int i = 0; i < rules->provenance->shapes.count; i++) {
        MG_TRY(mg_names_add(rules->pool, &ids, rules->provenance->shapes.at[i].id, i));
    }
    const mg_row *first_drifting = NULL;
    int drifting = 0;
    for (int i = 0; i < rules->design->rows.count; i++) {
        const mg_row *row = &rules->design->rows.at[i];
        const mg_name *found = NULL;
        if (keeps_its_id(row)) {
            continue;
        }
        if (row->id) {
            MG_TRY(mg_names_find(&ids, row->id, &found));
        }
        if (found) {
            first_drifting = drifting++ ? first_drifting : row;
            MG_TRY(claim_by_id(rules, &rules->provenance->shapes.at[found->index], i));
        } else if (row->id && mg_level_of_kind(row->kind) == MG_AREA_LEVEL) {
            MG_TRY(report_unmatched(rules, &ids, i));
        }
    }
    if (!first_drifting) {
        return MAPGEN_OK;
    }
    return MG_REPORT_AT(rules->report, MG_NOTE("unpinned-id"), first_drifting->origin,
                        "%d row%s only an id, which a new colour can move to another shape. Run "
                        "\"mapgen init\" to pin %s.",
                        drifting, drifting == 1 ? " has" : "s have", drifting == 1 ? "it" : "them");
}

mapgen_status mg_list_shapes(mg_rules *rules)
{
    int highest[MG_KIND_COUNT] = {0};
    find_highest_pinned(rules->design, highest);
    for (int level = 0; level < MG_LEVEL_COUNT; level++) {
        MG_TRY(add_shapes(rules, &rules->painting->sheets[level], highest));
    }
    return match_id_rows(rules);
}
