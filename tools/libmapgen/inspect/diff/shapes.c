/* The shapes that were added, removed or reshaped, with how many pixels and where. */
#include "inspect/diff/comparison.h"

#include <string.h>

/* The pixels that a shape has in only one of the two maps. */
typedef struct difference {
    int longest;
    mg_point place; /* the middle of the longest run */
    mg_point start, end;
    int64_t most_shared; /* with any one shape of the other map */
    int most_with;
} difference;

typedef struct shape_diff {
    mg_comparison *both;
    mg_table_id table;
    difference *differences; /* by joint number */
    int64_t *kept;           /* by new row: the pixels that it shares with its partner */
} shape_diff;

static void widen(difference *changed, int start, int end, int y)
{
    if (changed->longest == 0) {
        changed->start = changed->end = (mg_point){start, y};
    }
    changed->start.x = mg_min(changed->start.x, start);
    changed->end = (mg_point){mg_max(changed->end.x, end - 1), y};
    if (end - start > changed->longest) {
        changed->longest = end - start;
        changed->place = (mg_point){(start + end - 1) / 2, y};
    }
}

static int number_of_face(const shape_diff *state, mg_age age, int face)
{
    int row = mg_row_of_face(state->both->maps[age], state->table, face);
    return mg_joint_number(state->both, state->table, age, row);
}

static void find_differences(const shape_diff *state)
{
    const mg_raster *rasters = state->both->rasters;
    mg_overlap at = mg_overlap_rasters(&rasters[MG_BEFORE], &rasters[MG_AFTER]);
    while (mg_overlap_next(&at)) {
        int loser = number_of_face(state, MG_BEFORE, at.a->label);
        int gainer = number_of_face(state, MG_AFTER, at.b->label);
        if (loser != gainer && loser != MG_NONE) {
            widen(&state->differences[loser], at.start, at.end, at.y);
        }
        if (loser != gainer && gainer != MG_NONE) {
            widen(&state->differences[gainer], at.start, at.end, at.y);
        }
    }
}

static difference *difference_of(const shape_diff *state, mg_age age, int row)
{
    return &state->differences[mg_joint_number(state->both, state->table, age, row)];
}

static void note_share(difference *changed, int64_t amount, int other_row)
{
    if (amount > changed->most_shared) {
        changed->most_shared = amount;
        changed->most_with = other_row;
    }
}

static void sum_shares(const shape_diff *state)
{
    const mg_tally *tally = &state->both->overlays[state->table].tally;
    for (int i = 0; i < tally->shares.count; i++) {
        mg_share share = tally->shares.at[i];
        if (mg_partner(state->both, state->table, MG_BEFORE, share.a) == share.b) {
            state->kept[share.b] = share.amount;
        }
        note_share(difference_of(state, MG_BEFORE, share.a), share.amount, share.b);
        note_share(difference_of(state, MG_AFTER, share.b), share.amount, share.a);
    }
}

/* An area's own count outlasts simplifying. */
static int64_t size_of(const shape_diff *state, mg_age age, int row)
{
    const mg_comparison *both = state->both;
    const mg_overlay *overlay = &both->overlays[state->table];
    if (age == MG_BEFORE && both->fitting.is_stretched) {
        return overlay->fitted[row].pixels;
    }
    return state->table == MG_AREAS_TABLE ? both->maps[age]->areas.at[row].pixels
                                          : overlay->whole[age][row].pixels;
}

static bool has_lasting_id(const shape_diff *state, mg_age age, int row)
{
    int partner = mg_partner(state->both, state->table, age, row);
    return partner != MG_NONE &&
           strcmp(mg_row_id(state->both, state->table, age, row),
                  mg_row_id(state->both, state->table, mg_other_age(age), partner)) == 0;
}

/* ", once part of X" or ", now part of X", if that is so of most of its pixels. */
static mapgen_status word_origin(const shape_diff *state, mg_age age, int row, const char **words)
{
    const difference *changed = difference_of(state, age, row);
    *words = "";
    if (2 * changed->most_shared <= size_of(state, age, row)) {
        return MAPGEN_OK;
    }
    mg_age other_age = mg_other_age(age);
    const char *other;
    MG_TRY(mg_row_title(state->both, state->table, other_age, changed->most_with, &other));
    const char *which = age == MG_BEFORE ? "the new " : "the old ";
    return mg_format(&state->both->pool, words, ", %s part of %s%s",
                     age == MG_BEFORE ? "now" : "once",
                     has_lasting_id(state, other_age, changed->most_with) ? "" : which, other);
}

static mapgen_status list_unpaired(const shape_diff *state, mg_age age, int row)
{
    mg_comparison *both = state->both;
    mg_change change;
    MG_TRY(mg_begin_change(both, &change, mg_lone_action(age), state->table, row));
    if (state->table == MG_SCENERY_TABLE) {
        change.has_place = true;
        change.place = both->overlays[state->table].whole[age][row].first;
    }
    int64_t size = size_of(state, age, row);
    change.has_pixels = true;
    *(age == MG_BEFORE ? &change.lost : &change.gained) = size;
    const char *kind = mg_text_cell(both, state->table, age, row, "kind");
    bool is_center = kind && both->maps[age]->areas.at[row].center;
    const char *origin;
    MG_TRY(word_origin(state, age, row, &origin));
    return mg_add_change(both->diff, &change, ": %s%s%lld px at %d,%d%s%s", kind ? kind : "",
                         kind ? " of " : "", (long long)size, change.place.x, change.place.y,
                         is_center ? ", with a center" : "", origin);
}

static bool is_reshaped(const shape_diff *state, int old_row, int row)
{
    const mg_comparison *both = state->both;
    bool is_resized = size_of(state, MG_BEFORE, old_row) != size_of(state, MG_AFTER, row);
    if (!both->is_simplified || both->fitting.is_stretched) {
        return is_resized || state->differences[row].longest > 0;
    }
    return state->table == MG_AREAS_TABLE &&
           (is_resized || !mg_same_place(both, both->maps[MG_BEFORE]->areas.at[old_row].centroid,
                                         both->maps[MG_AFTER]->areas.at[row].centroid));
}

static mapgen_status list_reshaped(const shape_diff *state, int old_row, int row)
{
    mg_comparison *both = state->both;
    const difference *changed = &state->differences[row];
    int64_t old_size = size_of(state, MG_BEFORE, old_row);
    int64_t new_size = size_of(state, MG_AFTER, row);
    mg_change change;
    MG_TRY(mg_begin_change(both, &change, MG_RESHAPED, state->table, row));
    change.field = "pixels";
    change.old_value = mg_number((double)old_size);
    change.new_value = mg_number((double)new_size);
    if (both->is_simplified) {
        return mg_add_change(both->diff, &change, ": %lld -> %lld px, near %d,%d",
                             (long long)old_size, (long long)new_size, change.place.x,
                             change.place.y);
    }
    change.has_pixels = true;
    change.gained = new_size - state->kept[row];
    change.lost = old_size - state->kept[row];
    if (changed->longest == 0) {
        return mg_add_change(both->diff, &change, ": +0 -%lld px, cut off by the map's edge",
                             (long long)change.lost);
    }
    change.has_place = change.has_box = true;
    change.place = changed->place;
    change.box_start = changed->start;
    change.box_end = changed->end;
    return mg_add_change(both->diff, &change, ": +%lld -%lld px at %d,%d, within %d,%d to %d,%d",
                         (long long)change.gained, (long long)change.lost, change.place.x,
                         change.place.y, changed->start.x, changed->start.y, changed->end.x,
                         changed->end.y);
}

static mapgen_status list_all_reshaped(const shape_diff *state)
{
    mg_comparison *both = state->both;
    for (int row = 0; row < both->pairings[state->table].counts[MG_AFTER]; row++) {
        int old_row = mg_partner(both, state->table, MG_AFTER, row);
        if (old_row != MG_NONE && is_reshaped(state, old_row, row)) {
            both->is_reshaped[state->table][row] = true;
            MG_TRY(list_reshaped(state, old_row, row));
        }
    }
    return MAPGEN_OK;
}

/* A reshaped group gets no line, since the changes to its tiles are listed. */
static void mark_reshaped_groups(const shape_diff *state)
{
    const mg_comparison *both = state->both;
    for (mg_age age = 0; age < MG_AGE_COUNT; age++) {
        for (int area = 0; area < both->maps[age]->areas.count; area++) {
            int group = number_of_face(state, age, area);
            int partner = mg_partner(both, MG_AREAS_TABLE, age, area);
            if (group == MG_NONE || group >= both->pairings[state->table].counts[MG_AFTER]) {
                continue;
            }
            both->is_reshaped[state->table][group] |=
                number_of_face(state, mg_other_age(age), partner) != group ||
                both->is_reshaped[MG_AREAS_TABLE][age == MG_AFTER ? area : partner];
        }
    }
}

mapgen_status mg_compare_shapes(mg_comparison *both, mg_table_id table)
{
    const int *counts = both->pairings[table].counts;
    shape_diff state = {.both = both, .table = table};
    MG_TRY(MG_NEW(&both->pool, state.differences,
                  (size_t)counts[MG_BEFORE] + (size_t)counts[MG_AFTER]));
    MG_TRY(MG_NEW(&both->pool, state.kept, counts[MG_AFTER]));
    MG_TRY(MG_NEW(&both->pool, both->is_reshaped[table], counts[MG_AFTER]));
    find_differences(&state);
    sum_shares(&state);
    for (mg_age age = 0; age < MG_AGE_COUNT; age++) {
        for (int row = 0; row < counts[age]; row++) {
            if (mg_partner(both, table, age, row) == MG_NONE) {
                MG_TRY(list_unpaired(&state, age, row));
            }
        }
    }
    if (table == MG_PROVINCES_TABLE || table == MG_REGIONS_TABLE) {
        mark_reshaped_groups(&state);
        return MAPGEN_OK;
    }
    return list_all_reshaped(&state);
}
