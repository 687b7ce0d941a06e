/* Finding specks, strays and gaps, and saying that they were repaired. */
#include "base/raster/pieces.h"
#include "derive/repair/sheet.h"

enum {
    LARGEST_STRAY = 4,
    LARGEST_GAP = 8,
    PLACES_NAMED = 3
};

typedef enum flaw {
    SPECK,
    STRAY,
    GAP,
    FLAW_COUNT
} flaw;

static const struct {
    const char *code;
    const char *meaning;
    const char *if_meant;
} flaws[FLAW_COUNT] = {
    [SPECK] = {"speck", "a colour with no solid 2x2 block", "give its colour a row in areas.csv"},
    [STRAY] = {"stray", "up to 4 px cut off from their shape", "paint it larger"},
    [GAP] = {"gap", "up to 8 px left out between shapes", "paint it larger"},
};

typedef struct flaw_count {
    int count;
    int64_t pixels;
    mg_piece largest[PLACES_NAMED]; /* of two of one size, the earlier comes first */
} flaw_count;

typedef struct mender {
    mg_pool scratch;
    const mg_painting *painting;
    mg_sheet *sheet;
    bool *is_hole; /* by run */
    flaw_count found[MG_LAYER_COUNT][FLAW_COUNT];
} mender;

static void count_flaw(mender *state, mg_layer layer, flaw kind, const mg_piece *piece)
{
    flaw_count *found = &state->found[layer][kind];
    mg_piece next = *piece;
    bool is_placed = false;
    for (int i = 0; i < PLACES_NAMED; i++) {
        is_placed |= next.pixels > found->largest[i].pixels;
        if (is_placed) {
            mg_piece displaced = found->largest[i];
            found->largest[i] = next;
            next = displaced;
        }
    }
    found->count++;
    found->pixels += piece->pixels;
}

static mapgen_status find_specks_and_strays(mender *state)
{
    const mg_sheet *sheet = state->sheet;
    mg_pieces pieces;
    int *largest;
    bool *is_flawed;
    MG_TRY(mg_pieces_find(&state->scratch, &pieces, &sheet->raster, state->painting->design->wrap));
    MG_TRY(mg_pieces_largest(&state->scratch, &largest, &pieces, sheet->swatches.count));
    MG_TRY(MG_NEW(&state->scratch, is_flawed, pieces.count));

    for (int i = 0; i < pieces.count; i++) {
        const mg_piece *piece = &pieces.at[i];
        mg_role role = mg_role_of(sheet, piece->label);
        bool is_stray = role == MG_SHAPE && piece->pixels <= LARGEST_STRAY &&
                        piece->pixels < pieces.at[largest[piece->label]].pixels;
        is_flawed[i] = is_stray || role == MG_SPECK;
        if (is_flawed[i]) {
            mg_layer layer = sheet->swatches.at[piece->label].layer;
            count_flaw(state, layer, is_stray ? STRAY : SPECK, piece);
        }
    }
    for (int i = 0; i < sheet->raster.runs.count; i++) {
        state->is_hole[i] = is_flawed[pieces.of_run[i]];
    }
    mg_pieces_release(&state->scratch, &pieces);
    return MAPGEN_OK;
}

static bool is_void(const mg_sheet *sheet, int label)
{
    mg_role role = mg_role_of(sheet, label);
    return role == MG_BLANK || role == MG_SCENERY;
}

/* Scenery and unpainted ground make one gap, so that flattening a layer changes no gap. */
static mapgen_status find_gaps(mender *state)
{
    const mg_sheet *sheet = state->sheet;
    mg_raster voids;
    MG_TRY(mg_raster_copy(&state->scratch, &voids, &sheet->raster));
    for (int i = 0; i < voids.runs.count; i++) {
        voids.runs.at[i].label = is_void(sheet, voids.runs.at[i].label) ? 0 : MG_NONE;
    }
    mg_raster_merge_runs(&voids);
    mg_pieces gaps;
    MG_TRY(mg_pieces_find(&state->scratch, &gaps, &voids, state->painting->design->wrap));

    for (int i = 0; i < gaps.count; i++) {
        if (gaps.at[i].label != MG_NONE && gaps.at[i].pixels <= LARGEST_GAP) {
            count_flaw(state, sheet->swatches.at[0].layer, GAP, &gaps.at[i]);
        }
    }
    for (mg_overlap at = mg_overlap_rasters(&sheet->raster, &voids); mg_overlap_next(&at);) {
        const mg_piece *gap = &gaps.at[gaps.of_run[at.b - voids.runs.at]];
        if (gap->label != MG_NONE && gap->pixels <= LARGEST_GAP) {
            state->is_hole[at.a - sheet->raster.runs.at] = true;
        }
    }
    return MAPGEN_OK;
}

static mapgen_status report_flaw(mender *state, mg_layer layer, flaw kind)
{
    const flaw_count *found = &state->found[layer][kind];
    mg_text places = {0};
    for (int i = 0; i < mg_min(found->count, PLACES_NAMED); i++) {
        MG_TRY(mg_append(&state->scratch, &places, " %d,%d", found->largest[i].first.x,
                         found->largest[i].first.y));
    }
    return mg_report(
        &state->sheet->repair_findings,
        MG_NOTE(flaws[kind].code, MG_AT(found->largest[0].first.x, found->largest[0].first.y),
                .layer = mg_layer_words[layer], .weight = (double)found->pixels),
        "%s: repaired %d %s%s (%s), %lld px in all, at%s%s. Nothing needs doing, unless one is "
        "meant: then %s.",
        state->painting->scans[layer].label, found->count, flaws[kind].code,
        mg_plural(found->count), flaws[kind].meaning, (long long)found->pixels, places.at,
        found->count > PLACES_NAMED ? " and elsewhere" : "", flaws[kind].if_meant);
}

static mapgen_status mend(mender *state)
{
    MG_TRY(MG_NEW(&state->scratch, state->is_hole, state->sheet->raster.runs.count));
    MG_TRY(find_specks_and_strays(state));
    MG_TRY(find_gaps(state));

    bool is_flawed = false;
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++) {
        for (int kind = 0; kind < FLAW_COUNT; kind++) {
            if (state->found[layer][kind].count > 0) {
                MG_TRY(report_flaw(state, (mg_layer)layer, (flaw)kind));
                is_flawed = true;
            }
        }
    }
    bool wrap = state->painting->design->wrap;
    return is_flawed ? mg_refill(state->sheet, state->is_hole, wrap) : MAPGEN_OK;
}

mapgen_status mg_mend(const mg_painting *painting, mg_sheet *sheet)
{
    if (sheet->swatches.count == 0) {
        return MAPGEN_OK;
    }
    mender state = {.painting = painting, .sheet = sheet};
    mapgen_status status = mend(&state);
    mg_pool_clear(&state.scratch);
    return status;
}
