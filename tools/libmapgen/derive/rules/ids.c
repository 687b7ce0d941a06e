/* Ids for the shapes, and the rows that find their shape by one. */
#include "derive/rules/rules.h"

#include <string.h>

static const char *const prefixes[MG_KIND_COUNT] = {NULL, "TILE_", "SEA_", "PROVINCE_", "REGION_"};

/* An id with a larger number is just a name, so that counting on from one cannot overflow. */
enum {
    HIGHEST_NUMBER = 999999999
};

int mg_id_number(const char *id, mg_kind kind)
{
    for (const char *letter = prefixes[kind]; *letter; letter++, id++) {
        if (mg_lower(*id) != mg_lower(*letter)) {
            return 0;
        }
    }
    int number;
    return mg_parse_int(id, &number) && number > 0 && number <= HIGHEST_NUMBER ? number : 0;
}

mapgen_status mg_make_id(mg_pool *pool, const char **id, mg_kind kind, int number)
{
    return mg_format(pool, id, "%s%d", prefixes[kind], number);
}

static int compare_shapes(const void *first, const void *second)
{
    const mg_swatch *a = *(mg_swatch *const *)first;
    const mg_swatch *b = *(mg_swatch *const *)second;
    if (a->kind != b->kind) {
        return MG_COMPARE(a->kind, b->kind);
    }
    if (a->color != b->color) {
        return MG_COMPARE(a->color, b->color);
    }
    int order = mg_point_compare(a->first, b->first);
    return order ? order : MG_COMPARE(a, b);
}

mapgen_status mg_list_shapes(mg_pool *pool, mg_shapes *shapes, const mg_sheet *sheet)
{
    for (int i = 0; i < sheet->swatches.count; i++) {
        mg_swatch *swatch = &sheet->swatches.at[i];
        if (swatch->role == MG_SHAPE && swatch->pixels > 0) {
            MG_TRY(MG_PUSH(pool, shapes, swatch));
        }
    }
    MG_SORT(shapes, compare_shapes);
    return MAPGEN_OK;
}

/* Such a row's id is its own, and finds no shape. */
static bool keeps_its_id(const mg_row *row)
{
    return mg_row_is_pinned(row) || row->is_unpainted;
}

/* An id counts for the kind that it spells: a tile that became a sea may keep TILE_7. */
void mg_count_id(int highest[MG_KIND_COUNT], const char *id)
{
    for (int kind = MG_TILE; kind < MG_KIND_COUNT && id; kind++) {
        highest[kind] = mg_max(highest[kind], mg_id_number(id, (mg_kind)kind));
    }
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

static mapgen_status claim_by_id(mg_painting *painting, mg_swatch *shape, int index)
{
    const mg_row *row = &painting->design->rows.at[index];
    if (row->kind != MG_NO_KIND && row->kind != shape->kind) {
        return MG_REPORT_AT(painting->report, MG_ERROR("wrong-kind", MG_ABOUT(shape->id)),
                            row->origin,
                            "%s is a %s, not a %s. To change a kind, give the row its colour, %s.",
                            shape->id, mg_kind_words[shape->kind], mg_kind_words[row->kind],
                            mg_swatch_color(painting, shape).text);
    }
    return mg_claim_swatch(painting, shape, index);
}

static mapgen_status report_unmatched(mg_painting *painting, const mg_names *ids, int index)
{
    const mg_row *row = &painting->design->rows.at[index];
    if (mg_id_number(row->id, MG_TILE) || mg_id_number(row->id, MG_SEA)) {
        return mg_report_unmatched(
            painting, row, NULL,
            "no shape has the id \"%s\". Shapes without a row are numbered after "
            "the highest id that has a colour or point, so give this row its "
            "colour too.",
            row->id);
    }
    const char *nearest = mg_names_nearest(ids, row->id, painting->report);
    return mg_report_unmatched(
        painting, row, NULL,
        "no shape has the id \"%s\", and the row has no colour or point.%s%s%s", row->id,
        MG_SUGGEST(nearest));
}

static mapgen_status note_drifting(mg_painting *painting, const mg_row *first, int count)
{
    if (!first) {
        return MAPGEN_OK;
    }
    return MG_REPORT_AT(painting->report, MG_NOTE("unpinned-id"), first->origin,
                        "%d row%s only an id, which a new colour can move to another shape. Run "
                        "\"mapgen init\" to pin %s.",
                        count, count == 1 ? " has" : "s have", count == 1 ? "it" : "them");
}

/* A row for a province or a region that no shape has declares one that no layer paints. */
static mapgen_status match_id_rows(mg_painting *painting, const mg_shapes *shapes)
{
    if (shapes->count == 0) {
        return MAPGEN_OK; /* the empty tile layer is the one error worth telling */
    }
    mg_names ids = {0};
    for (int i = 0; i < shapes->count; i++) {
        MG_TRY(mg_names_add(painting->pool, &ids, shapes->at[i]->id, i));
    }
    const mg_row *first_drifting = NULL;
    int drifting = 0;
    for (int i = 0; i < painting->design->rows.count; i++) {
        const mg_row *row = &painting->design->rows.at[i];
        const mg_name *found = NULL;
        if (keeps_its_id(row)) {
            continue;
        }
        if (row->id) {
            MG_TRY(mg_names_find(&ids, row->id, &found));
        }
        if (found) {
            first_drifting = drifting++ ? first_drifting : row;
            MG_TRY(claim_by_id(painting, shapes->at[found->index], i));
        } else if (row->id && mg_sheet_of_kind(row->kind) == MG_BOARD) {
            MG_TRY(report_unmatched(painting, &ids, i));
        }
    }
    return note_drifting(painting, first_drifting, drifting);
}

mapgen_status mg_give_ids(mg_painting *painting)
{
    mg_shapes shapes = {0};
    for (int name = 0; name < MG_SHEET_COUNT; name++) {
        MG_TRY(mg_list_shapes(painting->pool, &shapes, &painting->sheets[name]));
    }
    int highest[MG_KIND_COUNT] = {0};
    find_highest_pinned(painting->design, highest);
    for (int i = 0; i < shapes.count; i++) {
        mg_swatch *shape = shapes.at[i];
        shape->id = shape->row == MG_NONE ? NULL : painting->design->rows.at[shape->row].id;
        if (!shape->id) {
            MG_TRY(mg_make_id(painting->pool, &shape->id, shape->kind, ++highest[shape->kind]));
        }
    }
    MG_TRY(match_id_rows(painting, &shapes));
    return mg_note_unpinned_mentions(painting, &shapes);
}
