/* What each power holds, and what it reaches before the others. */
#include "base/hash.h"
#include "inspect/balance/balance.h"
#include "inspect/balance/search.h"
#include "model/provenance.h"

#include <limits.h>

typedef struct weigher {
    mg_pool *pool;
    const mapgen_map *map;
    mg_balance *balance;
    mg_move_search search;
    /* By power: */
    int *standing_of;
    bool *has_home;
    int *home_seen_by; /* the latest power that reached one of its homes */
} weigher;

static void count_holdings(const weigher *state, mg_standing *standing)
{
    const mg_buckets *held = &state->search.held;
    for (int i = held->starts[standing->power]; i < held->starts[standing->power + 1]; i++) {
        const mg_area *area = &state->map->areas.at[held->items[i]];
        if (standing->seat == MG_NONE || (area->center && standing->centers == 0)) {
            standing->seat = held->items[i];
        }
        standing->centers += area->center;
        standing->armies += area->unit == MG_ARMY;
        standing->navies += area->unit == MG_NAVY;
    }
}

static mapgen_status list_near_centers(weigher *state, mg_standing *standing)
{
    for (int i = 0; i < state->search.arrivals.count; i++) {
        mg_arrival arrival = state->search.arrivals.at[i];
        if (arrival.moves <= 2 && mg_is_neutral_center(state->map, arrival.area)) {
            mg_ints *centers = arrival.moves == 1 ? &standing->in_one : &standing->in_two;
            MG_TRY(MG_PUSH(state->pool, centers, arrival.area));
        }
    }
    MG_SORT(&standing->in_one, mg_compare_ints);
    MG_SORT(&standing->in_two, mg_compare_ints);
    return MAPGEN_OK;
}

static mapgen_status note_arrival(weigher *state, int power, mg_arrival arrival)
{
    mg_claim *claim = &state->balance->claims[arrival.area];
    if (claim->moves == MG_NONE || arrival.moves < claim->moves) {
        claim->moves = arrival.moves;
        claim->powers.count = 0;
    }
    bool has_room = claim->powers.count < 2 || state->map->areas.at[arrival.area].center;
    if (arrival.moves == claim->moves && has_room) {
        return MG_PUSH(state->pool, &claim->powers, power);
    }
    return MAPGEN_OK;
}

/* A power with no home is at home in all that it holds. */
static mapgen_status note_home(weigher *state, mg_standing *standing, mg_arrival arrival)
{
    const mg_area *area = &state->map->areas.at[arrival.area];
    int host = area->home;
    if (host == MG_NONE && area->occupied_by != MG_NONE && !state->has_home[area->occupied_by]) {
        host = area->occupied_by;
    }
    if (!mg_is_player(state->map, host) || host == standing->power ||
        state->home_seen_by[host] == standing->power) {
        return MAPGEN_OK;
    }
    state->home_seen_by[host] = standing->power;
    return MG_PUSH(state->pool, &standing->homes, (mg_approach){host, arrival.moves});
}

static int compare_approaches(const void *first, const void *second)
{
    const mg_approach *a = first;
    const mg_approach *b = second;
    return a->moves != b->moves ? MG_COMPARE(a->moves, b->moves) : MG_COMPARE(a->power, b->power);
}

static mapgen_status race(weigher *state, mg_standing *standing)
{
    int centers = 0;
    for (int i = 0; i < state->search.arrivals.count; i++) {
        mg_arrival arrival = state->search.arrivals.at[i];
        const mg_area *area = &state->map->areas.at[arrival.area];
        if (area->center && ++centers == state->balance->victory) {
            standing->victory_moves = arrival.moves;
        }
        if (!mg_is_player(state->map, area->occupied_by)) {
            MG_TRY(note_arrival(state, standing->power, arrival));
        }
        MG_TRY(note_home(state, standing, arrival));
    }
    MG_SORT(&standing->homes, compare_approaches);
    return MAPGEN_OK;
}

static mapgen_status prepare_race(weigher *state)
{
    const mapgen_map *map = state->map;
    MG_TRY(MG_NEW(state->pool, state->balance->claims, map->areas.count));
    MG_TRY(MG_NEW(state->pool, state->has_home, map->powers.count));
    MG_TRY(mg_new_indexes(state->pool, &state->home_seen_by, map->powers.count));
    for (int i = 0; i < map->areas.count; i++) {
        state->balance->claims[i].moves = MG_NONE;
        if (map->areas.at[i].home != MG_NONE) {
            state->has_home[map->areas.at[i].home] = true;
        }
    }
    state->balance->victory = mapgen_map_count(map, MAPGEN_CENTERS) ? mg_map_victory(map) : 0;
    return MAPGEN_OK;
}

static mapgen_status share_centers(weigher *state)
{
    const mapgen_map *map = state->map;
    const mg_claim *claims = state->balance->claims;
    int *moves;
    int most_moves = 0;
    MG_TRY(MG_NEW(state->pool, moves, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        moves[i] = map->areas.at[i].center ? claims[i].moves : MG_NONE;
        most_moves = mg_max(most_moves, moves[i]);
    }
    mg_buckets by_moves;
    MG_TRY(mg_buckets_fill(state->pool, &by_moves, moves, map->areas.count, most_moves + 1));
    for (int i = 0; i < by_moves.starts[most_moves + 1]; i++) {
        const mg_ints *powers = &claims[by_moves.items[i]].powers;
        for (int j = 0; j < powers->count; j++) {
            mg_standing *own = &state->balance->standings.at[state->standing_of[powers->at[j]]];
            mg_ints *centers = powers->count == 1 ? &own->first : &own->contested;
            own->share += 1.0 / powers->count;
            MG_TRY(MG_PUSH(state->pool, centers, by_moves.items[i]));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status find_rivals(weigher *state)
{
    const mapgen_map *map = state->map;
    mg_standing *standings = state->balance->standings.at;
    mg_hash known = {0};
    for (int i = 0; i < map->borders.count; i++) {
        int a = map->areas.at[map->borders.at[i].a].occupied_by;
        int b = map->areas.at[map->borders.at[i].b].occupied_by;
        if (mg_is_player(map, a) && mg_is_player(map, b) && a != b &&
            mg_hash_get(&known, mg_unordered_key(a, b)) == MG_NONE) {
            MG_TRY(mg_hash_put(state->pool, &known, mg_unordered_key(a, b), i));
            MG_TRY(MG_PUSH(state->pool, &standings[state->standing_of[a]].rivals, b));
            MG_TRY(MG_PUSH(state->pool, &standings[state->standing_of[b]].rivals, a));
        }
    }
    for (int i = 0; i < state->balance->standings.count; i++) {
        MG_SORT(&standings[i].rivals, mg_compare_ints);
    }
    return MAPGEN_OK;
}

static mapgen_status weigh(weigher *state, int power)
{
    mg_balance *balance = state->balance;
    mg_standing standing = {.power = power, .seat = MG_NONE, .victory_moves = MG_NONE};
    count_holdings(state, &standing);
    MG_TRY(mg_search_power(&state->search, power, balance->claims ? INT_MAX : 2));
    MG_TRY(list_near_centers(state, &standing));
    MG_TRY(balance->claims ? race(state, &standing) : MAPGEN_OK);
    state->standing_of[power] = balance->standings.count;
    return MG_PUSH(state->pool, &balance->standings, standing);
}

static bool is_anything_held(const mapgen_map *map)
{
    for (int i = 0; i < map->areas.count; i++) {
        if (mg_is_player(map, map->areas.at[i].occupied_by)) {
            return true;
        }
    }
    return false;
}

/* The owners of a Paradox map, or of its dataset, have no centers to race for. */
static bool has_only_countries(const mapgen_map *map)
{
    const int most_players = 50;
    return mapgen_map_count(map, MAPGEN_CENTERS) == 0 &&
           (mg_mod_of(map) || mg_map_count_players(map) > most_players);
}

mapgen_status mg_weigh_powers(mg_pool *pool, mg_balance *balance, const mapgen_map *map,
                              bool wants_race)
{
    if (!is_anything_held(map) || has_only_countries(map)) {
        return MAPGEN_OK;
    }
    weigher state = {.pool = pool, .map = map, .balance = balance};
    MG_TRY(MG_NEW(pool, state.standing_of, map->powers.count));
    MG_TRY(mg_search_prepare(pool, &state.search, map));
    if (wants_race && mg_map_count_players(map) <= MG_MOST_RACING_POWERS) {
        MG_TRY(prepare_race(&state));
    }
    for (int power = 0; power < map->powers.count; power++) {
        MG_TRY(mg_is_player(map, power) ? weigh(&state, power) : MAPGEN_OK);
    }
    MG_TRY(find_rivals(&state));
    return balance->claims ? share_centers(&state) : MAPGEN_OK;
}
