/* Comparing the map's borders and moves with a list that someone typed. */
#include "inspect/check/border_list.h"
#include "inspect/check/checker.h"
#include "model/codes.h"
#include "model/routes.h"

/* Tables are by unit, with the borders as such under MG_NO_UNIT. */
typedef struct auditor {
    mg_checker *checker;
    const char *path;
    mg_border_list list;
    mg_hash on_map[MG_UNIT_COUNT];
    mg_hash listed[MG_UNIT_COUNT];
    mg_hash mentioned; /* pairs of areas, whatever the unit */
} auditor;

static const char *const what_joins[MG_UNIT_COUNT] = {"border", "army move", "navy move"};

static bool has(const mg_hash *table, uint64_t key)
{
    return mg_hash_get(table, key) != MG_NONE;
}

static mapgen_status name_pair(const auditor *state, const mg_listed_pair *pair, const char **title)
{
    const mapgen_map *map = state->checker->map;
    mg_pool *pool = state->checker->pool;
    mg_text text = {0};
    for (int end = 0; end < 2; end++) {
        MG_TRY(mg_append(pool, &text, "%s%s", end ? " and " : "",
                         MG_CALLED(&map->areas.at[pair->areas[end]])));
        if (pair->coasts[end] != MG_NONE) {
            MG_TRY(mg_append(pool, &text, "/%s", map->coasts.at[pair->coasts[end]].name));
        }
    }
    *title = text.at;
    return MAPGEN_OK;
}

/* A pair that has a line is missing from the map; any other is missing from the list. */
static mapgen_status report_pair(const auditor *state, const mg_listed_pair *pair)
{
    mg_checker *checker = state->checker;
    const mg_area *a = &checker->map->areas.at[pair->areas[0]];
    const mg_area *b = &checker->map->areas.at[pair->areas[1]];
    mg_point at = mg_place_between(checker, pair->areas[0], pair->areas[1]);
    const char *title;
    MG_TRY(name_pair(state, pair, &title));
    if (pair->line) {
        return mg_report(checker->report,
                         MG_WARNING("missing-border", MG_ON_PAIR(a, b, title), MG_AT(at.x, at.y)),
                         "%s, line %d: the map has no %s between %s, near %d,%d. %s", state->path,
                         pair->line, what_joins[pair->unit], title, at.x, at.y,
                         mg_code_find("missing-border")->remedy);
    }
    return mg_report(
        checker->report, MG_WARNING("extra-border", MG_ON_PAIR(a, b, title), MG_AT(at.x, at.y)),
        "%s: does not list the %s between %s, at %d,%d. %s", state->path, what_joins[pair->unit],
        title, at.x, at.y, mg_code_find("extra-border")->remedy);
}

static mapgen_status check_listed(auditor *state, mg_listed_pair pair)
{
    mg_pool *pool = state->checker->pool;
    if (pair.unit != MG_NAVY) {
        pair.coasts[0] = pair.coasts[1] = MG_NONE;
    }
    uint64_t key = mg_route_key(state->checker->map, pair.areas, pair.coasts);
    if (has(&state->listed[pair.unit], key)) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_hash_put(pool, &state->listed[pair.unit], key, 0));
    MG_TRY(mg_hash_put(pool, &state->mentioned, mg_unordered_key(pair.areas[0], pair.areas[1]), 0));
    return has(&state->on_map[pair.unit], key) ? MAPGEN_OK : report_pair(state, &pair);
}

/* A move is extra only if the list has some row for its unit. */
static bool is_extra_move(const auditor *state, const mg_move *move)
{
    const mg_hash *borders = &state->listed[MG_NO_UNIT];
    uint64_t pair = mg_pair_key(move->a, move->b);
    bool is_extra_border = borders->count > 0 && !has(&state->mentioned, pair);
    if (state->listed[move->unit].count == 0 || has(borders, pair) || is_extra_border) {
        return false;
    }
    for (int name = 0; name < MG_NAMES_OF_A_MOVE; name++) {
        if (has(&state->listed[move->unit], mg_move_key(state->checker->map, move, name))) {
            return false;
        }
    }
    return true;
}

static bool may_be_partner(const mg_listed_area *known, const mg_listed_area *other)
{
    return (known->has_wrong_partner && (other->may_be_meant || !other->is_named)) ||
           (known->may_be_meant && other->may_be_meant);
}

/* A pair that a row with a wrong name may stand for has its error already. */
static mapgen_status report_extra(const auditor *state, mg_listed_pair pair)
{
    const mg_listed_area *a = &state->list.areas[pair.areas[0]];
    const mg_listed_area *b = &state->list.areas[pair.areas[1]];
    return may_be_partner(a, b) || may_be_partner(b, a) ? MAPGEN_OK : report_pair(state, &pair);
}

static mapgen_status find_extras(const auditor *state)
{
    const mapgen_map *map = state->checker->map;
    for (int i = 0; i < map->borders.count && state->listed[MG_NO_UNIT].count > 0; i++) {
        const mg_border *border = &map->borders.at[i];
        if (!has(&state->mentioned, mg_pair_key(border->a, border->b))) {
            mg_listed_pair pair = {0, {border->a, border->b}, {MG_NONE, MG_NONE}, MG_NO_UNIT};
            MG_TRY(report_extra(state, pair));
        }
    }
    for (int i = 0; i < map->moves.count; i++) {
        const mg_move *move = &map->moves.at[i];
        if (is_extra_move(state, move)) {
            mg_listed_pair pair = {
                0, {move->a, move->b}, {move->a_coast, move->b_coast}, move->unit};
            MG_TRY(report_extra(state, pair));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status report_coasts(const auditor *state, int index, int line)
{
    const mapgen_map *map = state->checker->map;
    const mg_area *tile = &map->areas.at[index];
    mg_span coasts = mg_map_coasts_of(map, index);
    mapgen_finding finding =
        *MG_WARNING("extra-coast", MG_ON(tile), MG_AT(tile->anchor.x, tile->anchor.y));
    /* A dataset does not record which coasts were typed. */
    bool may_be_typed = !state->checker->provenance && !state->list.names_coasts;
    finding.severity = may_be_typed ? MAPGEN_NOTE : MAPGEN_WARNING;
    return mg_report(state->checker->report, &finding,
                     "%s, line %d: %s at %d,%d has %d separate coasts on the map, but none in the "
                     "list. Name them there, as in \"%s/%s\", or set canal in areas.csv.",
                     state->path, line, finding.subject, finding.x, finding.y, coasts.count,
                     tile->full_title ? tile->id : mg_area_title(tile),
                     map->coasts.at[coasts.first].name);
}

/* Only rows for navies can name coasts. A list that names none may just leave them out, so then
 * the coasts that map.json gives are not reported. */
static mapgen_status find_extra_coasts(const auditor *state)
{
    const mg_checker *checker = state->checker;
    bool *is_settled;
    MG_TRY(MG_NEW(checker->pool, is_settled, checker->map->areas.count));
    for (int i = 0; i < checker->map->areas.count; i++) {
        bool is_typed =
            checker->provenance && checker->provenance->coast_list_of_area[i] != MG_NONE;
        is_settled[i] = state->list.names_coasts ? state->list.areas[i].has_coast_named : is_typed;
    }
    for (int i = 0; i < state->list.pairs.count; i++) {
        const mg_listed_pair *pair = &state->list.pairs.at[i];
        for (int end = 0; end < 2 && pair->unit == MG_NAVY; end++) {
            int area = pair->areas[end];
            if (!is_settled[area] && mg_map_coasts_of(checker->map, area).count > 1) {
                MG_TRY(report_coasts(state, area, pair->line));
            }
            is_settled[area] = true;
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_audit_borders(mg_checker *checker, const char *path)
{
    const mapgen_map *map = checker->map;
    auditor state = {.checker = checker, .path = path};
    MG_TRY(mg_border_list_read(checker->pool, &state.list, map->files, path, map, checker->report));
    for (int i = 0; i < map->borders.count; i++) {
        uint64_t key = mg_pair_key(map->borders.at[i].a, map->borders.at[i].b);
        MG_TRY(mg_hash_put(checker->pool, &state.on_map[MG_NO_UNIT], key, 0));
    }
    for (int i = 0; i < map->moves.count; i++) {
        MG_TRY(mg_index_move(checker->pool, state.on_map, map, &map->moves.at[i]));
    }
    for (int i = 0; i < state.list.pairs.count; i++) {
        MG_TRY(check_listed(&state, state.list.pairs.at[i]));
    }
    MG_TRY(find_extras(&state));
    return find_extra_coasts(&state);
}
