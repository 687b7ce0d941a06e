/* The soft edges of drawn lines, which are ink too.
 *
 * A colour is *thin* if it has fewer pixels than sides along its outline, as a strip under 2 px
 * wide has. A *blend* is a thin colour without a row that is a speck, or lies much beside other
 * thin colours. The blends that touch the ink, or are joined to it by others, are its soft edges.
 */
#include "derive/repair/sheet.h"

#include "base/raster/tally.h"
#include "base/sets.h"

enum {
    SIDES_TO_A_THIN_ONE = 4,
    NEARLY_INK = 16, /* in every channel */
    /* With fewer soft pixels, the lines count as hard and those pixels as specks. */
    INK_PIXELS_TO_A_SOFT_ONE = 20
};

typedef struct extent {
    int64_t sides, sides_on_thin;
} extent;

typedef struct finder {
    mg_pool scratch;
    const mg_painting *painting;
    mg_sheet *sheet;
    mg_tally contacts;
    extent *extents; /* by swatch */
    int *sets;       /* of swatches, and one more member for all ink */
} finder;

static bool is_thin(const finder *state, int label)
{
    return mg_role_of(state->sheet, label) == MG_SHAPE &&
           state->sheet->swatches.at[label].row == MG_NONE &&
           state->sheet->swatches.at[label].pixels < state->extents[label].sides;
}

static bool is_blend(const finder *state, int label)
{
    if (!is_thin(state, label)) {
        return false;
    }
    const extent *size = &state->extents[label];
    bool is_speck = state->painting->design->repair && !state->sheet->swatches.at[label].is_solid;
    return is_speck || size->sides_on_thin * SIDES_TO_A_THIN_ONE >= size->sides;
}

static mapgen_status measure(finder *state)
{
    MG_TRY(MG_NEW(&state->scratch, state->extents, state->sheet->swatches.count));
    MG_TRY(mg_tally_contacts(&state->scratch, &state->contacts, &state->sheet->raster));
    mg_count_pixels(state->sheet);
    for (int i = 0; i < state->contacts.shares.count; i++) {
        const mg_share *contact = &state->contacts.shares.at[i];
        state->extents[contact->b].sides += contact->amount;
        if (contact->a != MG_NONE) {
            state->extents[contact->a].sides += contact->amount;
        }
    }
    for (int i = 0; i < state->contacts.shares.count; i++) {
        const mg_share *contact = &state->contacts.shares.at[i];
        if (is_thin(state, contact->a) && is_thin(state, contact->b)) {
            state->extents[contact->a].sides_on_thin += contact->amount;
            state->extents[contact->b].sides_on_thin += contact->amount;
        }
    }
    return MAPGEN_OK;
}

/* MG_NONE for a label that is no part of a line. */
static int member_for(const finder *state, int label)
{
    if (mg_role_of(state->sheet, label) == MG_INK) {
        return state->sheet->swatches.count;
    }
    return is_blend(state, label) ? label : MG_NONE;
}

static mapgen_status list_soft_edges(finder *state, mg_ints *soft)
{
    int ink = state->sheet->swatches.count;
    MG_TRY(mg_sets_new(&state->scratch, &state->sets, ink + 1));
    for (int i = 0; i < state->contacts.shares.count; i++) {
        int a = member_for(state, state->contacts.shares.at[i].a);
        int b = member_for(state, state->contacts.shares.at[i].b);
        if (a != MG_NONE && b != MG_NONE) {
            mg_sets_join(state->sets, a, b);
        }
    }
    for (int label = 0; label < ink; label++) {
        if (mg_sets_root(state->sets, label) == mg_sets_root(state->sets, ink)) {
            MG_TRY(MG_PUSH(&state->scratch, soft, label));
        }
    }
    return MAPGEN_OK;
}

/* A line in nearly the colour of the commonest ink would be read as an area. */
static mapgen_status warn_of_near_ink(const finder *state, mg_color ink)
{
    const mg_sheet *sheet = state->sheet;
    for (int i = 0; i < sheet->swatches.count; i++) {
        const mg_swatch *swatch = &sheet->swatches.at[i];
        int distance = mg_color_distance(swatch->color, ink);
        if (swatch->role == MG_SHAPE && swatch->row == MG_NONE && swatch->is_solid &&
            distance <= NEARLY_INK &&
            swatch->pixels <= state->extents[i].sides * state->painting->design->ink_reach) {
            return mg_report(
                state->painting->report,
                MG_WARNING("near-ink", MG_AT(swatch->first.x, swatch->first.y),
                           .layer = mg_layer_words[swatch->layer]),
                "%s: %s at %d,%d is nearly the colour of the ink, but is not read as "
                "a line. Give \"ink\" a \"tolerance\" of %d, or give the colour a row.",
                mg_swatch_file(state->painting, swatch),
                mg_swatch_color(state->painting, swatch).text, swatch->first.x, swatch->first.y,
                distance);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status take_soft_edges(finder *state, int64_t ink_pixels)
{
    mg_sheet *sheet = state->sheet;
    mg_ints soft = {0};
    MG_TRY(list_soft_edges(state, &soft));
    int64_t soft_pixels = 0;
    for (int i = 0; i < soft.count; i++) {
        soft_pixels += sheet->swatches.at[soft.at[i]].pixels;
    }
    if (soft.count == 0 || soft_pixels * INK_PIXELS_TO_A_SOFT_ONE < ink_pixels) {
        return MAPGEN_OK;
    }
    sheet->has_soft_lines = true;
    for (int i = 0; i < soft.count; i++) {
        sheet->swatches.at[soft.at[i]].role = MG_INK;
    }
    const mg_swatch *first = &sheet->swatches.at[soft.at[0]];
    return mg_report(state->painting->report,
                     MG_NOTE("soft-ink", MG_AT(first->first.x, first->first.y),
                             .layer = mg_layer_words[first->layer]),
                     "%s: took %d thin colour%s beside the ink as part of the lines, the first at "
                     "%d,%d. Nothing needs doing, unless one is an area: then give its colour a "
                     "row in areas.csv.",
                     mg_swatch_file(state->painting, first), soft.count, mg_plural(soft.count),
                     first->first.x, first->first.y);
}

static mapgen_status find(finder *state)
{
    MG_TRY(measure(state));
    const mg_swatch *commonest = NULL;
    int64_t ink_pixels = 0;
    for (int label = 0; label < state->sheet->swatches.count; label++) {
        const mg_swatch *swatch = &state->sheet->swatches.at[label];
        if (swatch->role == MG_INK) {
            ink_pixels += swatch->pixels;
            commonest = !commonest || swatch->pixels > commonest->pixels ? swatch : commonest;
        }
    }
    if (!commonest) {
        return MAPGEN_OK;
    }
    MG_TRY(take_soft_edges(state, ink_pixels));
    return warn_of_near_ink(state, commonest->color);
}

mapgen_status mg_find_soft_edges(mg_painting *painting, mg_sheet *sheet)
{
    if (painting->design->ink.count == 0 || sheet->raster.runs.count == 0) {
        return MAPGEN_OK;
    }
    finder state = {.painting = painting, .sheet = sheet};
    mapgen_status status = find(&state);
    mg_pool_clear(&state.scratch);
    return status;
}
