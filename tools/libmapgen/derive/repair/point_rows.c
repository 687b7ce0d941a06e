/* Rows of the table that find their shape by a point. One point takes a whole colour; several on
 * one colour take a piece each. Rows with one id make one shape of all that they take. */
#include "derive/repair/points.h"

#include "base/names.h"

typedef struct matcher {
    mg_pointing on;
    int *points_on_swatch;
    int *swatch_of_row;   /* what a main row and its extra rows take goes to this one */
    int *swatch_of_piece; /* for the pieces that were claimed */
    int *swatch_of_color; /* for the whole colours that went to another's swatch */
    int *first_in_piece;  /* a pointer, until it is listed as sharing the piece */
    mg_hash rows_in_piece;
    MG_ARRAY(mg_pointer) shared;
} matcher;

/* Why the point is in no shape of the row's kind, or NULL. */
static const char *fault_of(const mg_sheet *sheet, const mg_row *row)
{
    if (sheet->raster.runs.count == 0) {
        return "in a layer that the map does not have";
    }
    if (!mg_raster_holds(&sheet->raster, row->point.x, row->point.y)) {
        return "outside the picture";
    }
    int label = mg_raster_label(&sheet->raster, row->point.x, row->point.y);
    if (mg_role_of(sheet, label) == MG_BLANK) {
        return "on unpainted ground";
    }
    if (row->kind == MG_TILE && sheet->swatches.at[label].layer == MG_SEAS) {
        return "on a sea, but the row is for a tile";
    }
    return NULL;
}

static mapgen_status report_miss(mg_painting *painting, const mg_row *row, const char *fault)
{
    return mg_report_unmatched(painting->report, painting->design, row, &row->point,
                               "the point %d,%d is %s. Move it well inside its shape.",
                               row->point.x, row->point.y, fault);
}

static mapgen_status add_pointer(mg_pointing *on, int index)
{
    const mg_row *row = &on->painting->design->rows.at[index];
    const mg_raster *raster = &on->sheet->raster;
    const char *fault = fault_of(on->sheet, row);
    if (fault) {
        return report_miss(on->painting, row, fault);
    }
    if (on->pieces.count == 0) {
        MG_TRY(mg_pieces_find(&on->scratch, &on->pieces, raster, on->painting->design->wrap));
    }
    int piece = on->pieces.of_run[mg_raster_find(raster, row->point.x, row->point.y)];
    return MG_PUSH(&on->scratch, &on->pointers, (mg_pointer){index, piece, row->point});
}

/* Counts the points on each colour, and leaves out those that are still on ink. */
static mapgen_status count_points(matcher *state)
{
    mg_pointing *on = &state->on;
    int kept = 0;
    for (int i = 0; i < on->pointers.count; i++) {
        mg_pointer pointer = on->pointers.at[i];
        const mg_row *row = mg_row_of_pointer(on, pointer);
        int label = on->pieces.at[pointer.piece].label;
        const mg_swatch *swatch = &on->sheet->swatches.at[label];
        mg_point at = row->point;
        if (swatch->role == MG_INK) {
            MG_TRY(report_miss(on->painting, row, "on ink, and in no one area round it"));
            continue;
        }
        if (row->color != MG_NO_COLOR && !mg_row_has_color(row, swatch)) {
            MG_TRY(MG_REPORT_AT(on->painting->report,
                                MG_WARNING("color-mismatch", MG_AT(at.x, at.y)), row->origin,
                                "the point %d,%d is on %s, not on the row's colour, and the point "
                                "decides. Correct one of them.",
                                at.x, at.y, mg_swatch_color(on->painting, swatch).text));
        }
        state->points_on_swatch[label]++;
        on->pointers.at[kept++] = pointer;
    }
    on->pointers.count = kept;
    return MAPGEN_OK;
}

static mapgen_status claim_color(matcher *state, int label, int row)
{
    mg_swatch *swatch = &state->on.sheet->swatches.at[label];
    if (swatch->row == MG_NONE && state->swatch_of_row[row] != MG_NONE) {
        state->swatch_of_color[label] = state->swatch_of_row[row];
        swatch->role = MG_BLANK;
        return MAPGEN_OK;
    }
    if (swatch->row == MG_NONE) {
        state->swatch_of_row[row] = label;
    }
    return mg_claim_swatch(state->on.painting, swatch, row);
}

static mapgen_status claim_piece(matcher *state, int piece, int row)
{
    mg_sheet *sheet = state->on.sheet;
    if (state->swatch_of_row[row] == MG_NONE) {
        mg_swatch part = sheet->swatches.at[state->on.pieces.at[piece].label];
        part.first = state->on.pieces.at[piece].first;
        state->swatch_of_row[row] = sheet->swatches.count;
        MG_TRY(mg_claim_swatch(state->on.painting, &part, row));
        MG_TRY(MG_PUSH(&state->on.painting->pool, &sheet->swatches, part));
    }
    state->swatch_of_piece[piece] = state->swatch_of_row[row];
    return MAPGEN_OK;
}

static mapgen_status claim(matcher *state, int index)
{
    mg_pointing *on = &state->on;
    mg_pointer by = on->pointers.at[index];
    int row = mg_main_row(on->painting->design, by.row);
    int label = on->pieces.at[by.piece].label;
    if (state->points_on_swatch[label] == 1 || on->sheet->swatches.at[label].row != MG_NONE) {
        return claim_color(state, label, row);
    }
    if (mg_hash_get(&state->rows_in_piece, mg_pair_key(by.piece, row)) != MG_NONE) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_hash_put(&on->scratch, &state->rows_in_piece, mg_pair_key(by.piece, row), 0));
    int *first = &state->first_in_piece[by.piece];
    if (state->swatch_of_piece[by.piece] == MG_NONE) {
        *first = index;
        return claim_piece(state, by.piece, row);
    }
    if (*first != MG_NONE) {
        MG_TRY(MG_PUSH(&on->scratch, &state->shared, on->pointers.at[*first]));
        *first = MG_NONE;
    }
    return MG_PUSH(&on->scratch, &state->shared, by);
}

static bool is_divided(const matcher *state, int label)
{
    return label != MG_NONE && state->points_on_swatch[label] > 1 &&
           state->on.sheet->swatches.at[label].row == MG_NONE;
}

typedef struct leftovers {
    int count;
    const mg_piece *largest;
} leftovers;

static mapgen_status give_up_colour(const matcher *state, mg_swatch *swatch, leftovers left)
{
    bool is_area = swatch->kind == MG_TILE || swatch->kind == MG_SEA;
    swatch->role = is_area ? MG_SCENERY : MG_BLANK;
    if (left.count == 0) {
        return MAPGEN_OK;
    }
    mg_point at = left.largest->first;
    return mg_report(state->on.painting->report, MG_NOTE("unclaimed-piece", MG_AT(at.x, at.y)),
                     "%s: no point claims %d piece%s of %s, left as %s; the largest (%lld px) is "
                     "at %d,%d. Give a row with x and y to any that matters.",
                     mg_swatch_file(state->on.painting, swatch), left.count, mg_plural(left.count),
                     mg_swatch_color(state->on.painting, swatch).text,
                     is_area ? "scenery" : "unpainted", (long long)left.largest->pixels, at.x,
                     at.y);
}

static mapgen_status give_up_unclaimed(matcher *state, int color_count)
{
    leftovers *left;
    MG_TRY(MG_NEW(&state->on.scratch, left, color_count));
    for (int i = 0; i < state->on.pieces.count; i++) {
        const mg_piece *piece = &state->on.pieces.at[i];
        if (is_divided(state, piece->label) && state->swatch_of_piece[i] == MG_NONE) {
            leftovers *own = &left[piece->label];
            if (own->count++ == 0 || piece->pixels > own->largest->pixels) {
                own->largest = piece;
            }
        }
    }
    for (int label = 0; label < color_count; label++) {
        if (is_divided(state, label)) {
            MG_TRY(give_up_colour(state, &state->on.sheet->swatches.at[label], left[label]));
        }
    }
    return MAPGEN_OK;
}

static void relabel(matcher *state)
{
    mg_raster *raster = &state->on.sheet->raster;
    for (int i = 0; i < raster->runs.count; i++) {
        int *label = &raster->runs.at[i].label;
        int claimed = state->swatch_of_piece[state->on.pieces.of_run[i]];
        if (claimed == MG_NONE && *label != MG_NONE) {
            claimed = state->swatch_of_color[*label];
        }
        *label = claimed == MG_NONE ? *label : claimed;
    }
    mg_raster_merge_runs(raster);
}

/* Rows with ids of their own are plainly meant to be two. */
static mapgen_status warn_of_namesakes(mg_pointing *on)
{
    mg_names names = {0};
    for (int i = 0; i < on->pointers.count; i++) {
        const mg_row *row = mg_row_of_pointer(on, on->pointers.at[i]);
        const mg_name *earlier = NULL;
        if (row->name) {
            MG_TRY(mg_names_find(&names, row->name, &earlier));
            MG_TRY(earlier ? MAPGEN_OK : mg_names_add(&on->scratch, &names, row->name, i));
        }
        const mg_row *first =
            earlier ? mg_row_of_pointer(on, on->pointers.at[earlier->index]) : NULL;
        if (first && !(first->id && row->id) && (first->kind == MG_SEA) == (row->kind == MG_SEA)) {
            MG_TRY(MG_REPORT_AT(
                on->painting->report,
                MG_WARNING("repeated-name", MG_AT(row->point.x, row->point.y),
                           .subject = row->name),
                row->origin,
                "is named \"%s\" like line %d, but makes a shape of its own. For one shape in "
                "two pieces, give both rows one id; for two, give each its own.",
                row->name, first->origin.line));
        }
    }
    return MAPGEN_OK;
}

static int compare_pointers(const void *first, const void *second)
{
    const mg_pointer *a = first;
    const mg_pointer *b = second;
    return a->piece != b->piece ? MG_COMPARE(a->piece, b->piece) : MG_COMPARE(a->row, b->row);
}

static mapgen_status match_pointers(matcher *state)
{
    mg_pointing *on = &state->on;
    int color_count = on->sheet->swatches.count;
    MG_TRY(MG_NEW(&on->scratch, state->points_on_swatch, color_count));
    MG_TRY(mg_new_indexes(&on->scratch, &state->swatch_of_color, color_count));
    MG_TRY(mg_new_indexes(&on->scratch, &state->swatch_of_row, on->painting->design->rows.count));
    MG_TRY(mg_new_indexes(&on->scratch, &state->swatch_of_piece, on->pieces.count));
    MG_TRY(mg_new_indexes(&on->scratch, &state->first_in_piece, on->pieces.count));
    MG_TRY(mg_move_points(on));
    MG_TRY(count_points(state));
    for (int i = 0; i < on->pointers.count; i++) {
        MG_TRY(claim(state, i));
    }
    MG_SORT(&state->shared, compare_pointers);
    MG_TRY(mg_report_leaks(on, state->shared.at, state->shared.count));
    MG_TRY(warn_of_namesakes(on));
    relabel(state);
    return give_up_unclaimed(state, color_count);
}

static mapgen_status match_sheet(matcher *state, mg_level level)
{
    const mg_design *design = state->on.painting->design;
    for (int i = 0; i < design->rows.count; i++) {
        if (design->rows.at[i].has_point && mg_level_of_kind(design->rows.at[i].kind) == level) {
            MG_TRY(add_pointer(&state->on, i));
        }
    }
    return state->on.pointers.count > 0 ? match_pointers(state) : MAPGEN_OK;
}

mapgen_status mg_match_point_rows(mg_painting *painting)
{
    for (mg_level level = 0; level < MG_LEVEL_COUNT; level++) {
        matcher state = {.on = {.painting = painting, .sheet = &painting->sheets[level]}};
        mapgen_status status = match_sheet(&state, level);
        mg_pool_clear(&state.on.scratch);
        MG_TRY(status);
    }
    return MAPGEN_OK;
}
