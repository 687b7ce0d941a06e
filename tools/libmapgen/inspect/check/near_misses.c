/* Areas that face each other across a thin strip of unpainted ground or scenery, and tiles that do
 * so across a hairline of sea. */
#include "inspect/check/checker.h"

#include <math.h>

enum {
    WIDEST_GAP = 3,
    /* Anything wider or shorter may well be a strait. */
    WIDEST_HAIRLINE = 2,
    SHORTEST_HAIRLINE = 12
};

typedef struct miss {
    int a, b;
    int gap;        /* at its narrowest; 0 where corners touch, which has a finding of its own */
    mg_point at;    /* there */
    int64_t length; /* along which they face each other */
} miss;

typedef struct gap_search {
    mg_checker *checker;
    const mg_raster *faces;
    int area_count; /* later faces count as gaps; so do the seas, in a search across sea */
    int widest;
    int known_count; /* of the misses that earlier searches found */
    MG_ARRAY(miss) misses;
    mg_hash miss_by_pair;
    const mg_run *below[WIDEST_GAP]; /* how far look_down has got in each of the next rows */
} gap_search;

static bool is_area(const gap_search *state, int face)
{
    return face != MG_NONE && face < state->area_count;
}

static mapgen_status add_miss(gap_search *state, miss found)
{
    if (!mg_are_unconnected(state->checker, found.a, found.b)) {
        return MAPGEN_OK;
    }
    uint64_t key = mg_unordered_key(found.a, found.b);
    int index = mg_hash_get(&state->miss_by_pair, key);
    if (index == MG_NONE) {
        MG_TRY(mg_hash_put(state->checker->pool, &state->miss_by_pair, key, state->misses.count));
        return MG_PUSH(state->checker->pool, &state->misses, found);
    }
    if (index < state->known_count) {
        return MAPGEN_OK;
    }
    miss *known = &state->misses.at[index];
    known->length += found.length;
    if (found.gap < known->gap) {
        known->gap = found.gap;
        known->at = found.at;
    }
    return MAPGEN_OK;
}

static mapgen_status look_right(gap_search *state, int run, int y)
{
    const mg_raster *faces = state->faces;
    const mg_run *from = &faces->runs.at[run];
    for (int gap = 0; gap <= state->widest; gap += mg_run_length(&faces->runs.at[run])) {
        bool is_last = faces->runs.at[run].end == faces->width;
        if (is_last && !state->checker->map->wrap) {
            break;
        }
        run = is_last ? faces->row_starts.at[y] : run + 1;
        int face = faces->runs.at[run].label;
        if (is_area(state, face)) {
            mg_point at = {from->end % faces->width, y};
            return gap ? add_miss(state, (miss){from->label, face, gap, at, 1}) : MAPGEN_OK;
        }
    }
    return MAPGEN_OK;
}

static void start_row(gap_search *state, int y)
{
    const mg_raster *faces = state->faces;
    for (int gap = 1; gap <= state->widest && y + gap < faces->height; gap++) {
        state->below[gap - 1] = &faces->runs.at[faces->row_starts.at[y + gap]];
    }
}

static const mg_run *run_below(gap_search *state, int gap, int x)
{
    const mg_run *run = state->below[gap - 1];
    while (run->end <= x) {
        run++;
    }
    state->below[gap - 1] = run;
    return run;
}

/* The stretch of row y has no area, and lies just under `area`. */
static mapgen_status look_down(gap_search *state, int area, int start, int end, int y)
{
    const mg_raster *faces = state->faces;
    for (int x = start, next; x < end; x = next) {
        next = end;
        for (int gap = 1; gap <= state->widest && y + gap < faces->height; gap++) {
            const mg_run *run = run_below(state, gap, x);
            next = mg_min(next, run->end);
            if (is_area(state, run->label)) {
                mg_point at = {(x + next) / 2, y};
                MG_TRY(add_miss(state, (miss){area, run->label, gap, at, next - x}));
                break;
            }
        }
    }
    return MAPGEN_OK;
}

/* How many steps along the row, from `first` to `last`, lead to an area, or MG_NONE. */
static int steps_to_area(const gap_search *state, mg_point from, int step, int first, int last,
                         int *area)
{
    const mg_raster *faces = state->faces;
    for (int steps = first; steps <= last;) {
        int x = from.x + steps * step;
        if (state->checker->map->wrap) {
            x = (x % faces->width + faces->width) % faces->width;
        }
        if (!mg_raster_holds(faces, x, from.y)) {
            break;
        }
        const mg_run *run = &faces->runs.at[mg_raster_find(faces, x, from.y)];
        if (is_area(state, run->label)) {
            *area = run->label;
            return steps;
        }
        steps += step > 0 ? run->end - x : x - run->start + 1;
    }
    return MG_NONE;
}

/* From a pixel at the end of a run, down and away from the run. No other area may lie in the box
 * between two pixels, or the diagonal pairs would be reported wherever two thin gaps cross. */
static mapgen_status look_aslant(gap_search *state, int area, mg_point from, int step)
{
    int width = state->faces->width;
    int reach = WIDEST_GAP + 1;
    for (int down = 0; down <= WIDEST_GAP + 1 && reach > 0; down++) {
        int other;
        int across =
            steps_to_area(state, (mg_point){from.x, from.y + down}, step, down == 0, reach, &other);
        if (across == MG_NONE) {
            continue;
        }
        reach = across - 1;
        double gap = hypot(across - 1, down - 1);
        if (across > 0 && down > 0 && gap <= WIDEST_GAP) {
            mg_point at = {(from.x + step + width) % width, from.y + 1};
            MG_TRY(add_miss(state, (miss){area, other, (int)lround(gap), at, 1}));
        }
    }
    return MAPGEN_OK;
}

/* Areas that face each other along no row or column come nearest at corners of their pixels. */
static mapgen_status find_slanting_misses(gap_search *state)
{
    const mg_raster *faces = state->faces;
    state->known_count = state->misses.count;
    for (int i = 0, y = 0; i < faces->runs.count; i++) {
        const mg_run *run = &faces->runs.at[i];
        bool is_last = run->end == faces->width;
        if (is_area(state, run->label) && (run->start == 0 || !is_area(state, run[-1].label))) {
            MG_TRY(look_aslant(state, run->label, (mg_point){run->start, y}, -1));
        }
        if (is_area(state, run->label) && (is_last || !is_area(state, run[1].label))) {
            MG_TRY(look_aslant(state, run->label, (mg_point){run->end - 1, y}, 1));
        }
        y += is_last;
    }
    return MAPGEN_OK;
}

static mapgen_status find_misses(gap_search *state)
{
    const mg_raster *faces = state->faces;
    bool has_gaps = false;
    for (int i = 0; i < faces->runs.count && !has_gaps; i++) {
        has_gaps = !is_area(state, faces->runs.at[i].label);
    }
    if (!has_gaps) {
        return MAPGEN_OK;
    }
    for (int i = 0, y = 0; i < faces->runs.count; i++) {
        if (is_area(state, faces->runs.at[i].label)) {
            MG_TRY(look_right(state, i, y));
        }
        y += faces->runs.at[i].end == faces->width;
    }
    for (mg_overlap at = mg_overlap_rows(faces); mg_overlap_next(&at);) {
        if (at.start == 0) {
            start_row(state, at.y + 1);
        }
        if (is_area(state, at.a->label) && !is_area(state, at.b->label)) {
            MG_TRY(look_down(state, at.a->label, at.start, at.end, at.y + 1));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status report_miss(mg_checker *checker, const miss *found, bool is_across_sea)
{
    const mg_area *areas = checker->map->areas.at;
    int a = mg_min(found->a, found->b);
    int b = mg_max(found->a, found->b);
    const char *title;
    MG_TRY(mg_pair_title(checker, &title, a, b));
    mapgen_finding finding =
        *MG_WARNING("near-miss", MG_ON_PAIR(&areas[a], &areas[b], title),
                    MG_AT(found->at.x, found->at.y), .weight = (double)found->length / found->gap);
    finding.severity = is_across_sea ? MAPGEN_NOTE : MAPGEN_WARNING;
    return mg_point_out(checker, &finding, "are only %d px%s apart, but have no border", found->gap,
                        is_across_sea ? " of sea" : "");
}

static mapgen_status check_across(gap_search *state, bool is_across_sea)
{
    const mapgen_map *map = state->checker->map;
    state->area_count = is_across_sea ? (int)mapgen_map_count(map, MAPGEN_TILES) : map->areas.count;
    state->widest = is_across_sea ? WIDEST_HAIRLINE : WIDEST_GAP;
    int first = state->misses.count;
    state->known_count = first;
    MG_TRY(find_misses(state));
    MG_TRY(is_across_sea ? MAPGEN_OK : find_slanting_misses(state));
    for (int i = first; i < state->misses.count; i++) {
        const miss *found = &state->misses.at[i];
        if (is_across_sea ? found->length >= SHORTEST_HAIRLINE : found->gap > 0) {
            MG_TRY(report_miss(state->checker, found, is_across_sea));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_check_near_misses(mg_checker *checker)
{
    if (!checker->provenance) {
        return MAPGEN_OK;
    }
    gap_search state = {.checker = checker, .faces = checker->faces};
    MG_TRY(MG_RESERVE(checker->pool, &state.misses, 1));
    MG_TRY(check_across(&state, false));
    bool has_seas = mapgen_map_count(checker->map, MAPGEN_SEAS) > 0;
    return has_seas ? check_across(&state, true) : MAPGEN_OK;
}
