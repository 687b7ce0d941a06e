#include "inspect/check/balance.h"

#include "inspect/check/checker.h"
#include "model/routes.h"

/* A stand numbers a place for one kind of unit: the areas for armies, then the areas for navies,
 * then the coasts. */
static int stand_of(const mapgen_map *map, mg_unit unit, int area, int coast)
{
    if (unit == MG_ARMY) {
        return area;
    }
    return coast == MG_NONE ? map->areas.count + area : 2 * map->areas.count + coast;
}

static int area_of_stand(const mapgen_map *map, int stand)
{
    int coast = stand - 2 * map->areas.count;
    return coast < 0 ? stand % map->areas.count : map->coasts.at[coast].area;
}

typedef struct scout {
    mg_pool *pool;
    const mapgen_map *map;
    int *stand_of_end; /* two for each move */
    mg_buckets ends_by_stand;
    int *stand_seen_by, *area_seen_by; /* the latest power */
    mg_ints reached;                   /* stands, nearest first */
} scout;

static mapgen_status start_scout(scout *state)
{
    const mapgen_map *map = state->map;
    int stand_count = 2 * map->areas.count + map->coasts.count;
    MG_TRY(MG_NEW(state->pool, state->stand_of_end, 2 * map->moves.count));
    for (int i = 0; i < map->moves.count; i++) {
        const mg_move *move = &map->moves.at[i];
        state->stand_of_end[2 * i] = stand_of(map, move->unit, move->a, move->a_coast);
        state->stand_of_end[2 * i + 1] = stand_of(map, move->unit, move->b, move->b_coast);
    }
    MG_TRY(mg_new_indexes(state->pool, &state->stand_seen_by, stand_count));
    MG_TRY(mg_new_indexes(state->pool, &state->area_seen_by, map->areas.count));
    return mg_buckets_fill(state->pool, &state->ends_by_stand, state->stand_of_end,
                           2 * map->moves.count, stand_count);
}

static mapgen_status reach(scout *state, int power, int stand, mg_ints *centers)
{
    if (state->stand_seen_by[stand] == power) {
        return MAPGEN_OK;
    }
    state->stand_seen_by[stand] = power;
    int index = area_of_stand(state->map, stand);
    const mg_area *area = &state->map->areas.at[index];
    if (area->center && area->occupied_by == MG_NONE && state->area_seen_by[index] != power) {
        state->area_seen_by[index] = power;
        MG_TRY(MG_PUSH(state->pool, centers, index));
    }
    return MG_PUSH(state->pool, &state->reached, stand);
}

/* Moves once from each stand that was reached from `first` on. */
static mapgen_status move_on(scout *state, int power, int first, mg_ints *centers)
{
    const mg_buckets *ends = &state->ends_by_stand;
    for (int i = first, count = state->reached.count; i < count; i++) {
        int stand = state->reached.at[i];
        for (int e = ends->starts[stand]; e < ends->starts[stand + 1]; e++) {
            MG_TRY(reach(state, power, state->stand_of_end[ends->items[e] ^ 1], centers));
        }
    }
    MG_SORT(centers, mg_compare_ints);
    return MAPGEN_OK;
}

static mapgen_status weigh(scout *state, int power, const mg_buckets *held, mg_standing *standing)
{
    const mapgen_map *map = state->map;
    standing->seat = MG_NONE;
    state->reached.count = 0;
    for (int i = held->starts[power]; i < held->starts[power + 1]; i++) {
        int index = held->items[i];
        const mg_area *area = &map->areas.at[index];
        if (standing->seat == MG_NONE || (area->center && standing->centers == 0)) {
            standing->seat = index;
        }
        standing->centers += area->center;
        standing->armies += area->unit == MG_ARMY;
        standing->navies += area->unit == MG_NAVY;
        if (area->unit != MG_NO_UNIT) {
            int coast = area->unit_coast ? mg_coast_named(map, index, area->unit_coast) : MG_NONE;
            MG_TRY(reach(state, power, stand_of(map, area->unit, index, coast), &standing->in_one));
        }
    }
    int units = state->reached.count;
    MG_TRY(move_on(state, power, 0, &standing->in_one));
    return move_on(state, power, units, &standing->in_two);
}

static mapgen_status find_rivals(mg_pool *pool, mg_standing *standings, const mapgen_map *map)
{
    mg_hash known = {0};
    for (int i = 0; i < map->borders.count; i++) {
        int a = map->areas.at[map->borders.at[i].a].occupied_by;
        int b = map->areas.at[map->borders.at[i].b].occupied_by;
        if (a != MG_NONE && b != MG_NONE && a != b &&
            mg_hash_get(&known, mg_unordered_key(a, b)) == MG_NONE) {
            MG_TRY(mg_hash_put(pool, &known, mg_unordered_key(a, b), i));
            MG_TRY(MG_PUSH(pool, &standings[a].rivals, b));
            MG_TRY(MG_PUSH(pool, &standings[b].rivals, a));
        }
    }
    for (int i = 0; i < map->powers.count; i++) {
        MG_SORT(&standings[i].rivals, mg_compare_ints);
    }
    return MAPGEN_OK;
}

mapgen_status mg_weigh_powers(mg_pool *pool, mg_standing **standings, const mapgen_map *map)
{
    MG_TRY(MG_NEW(pool, *standings, map->powers.count));
    if (map->powers.count == 0) {
        return MAPGEN_OK;
    }
    int *holders;
    MG_TRY(MG_NEW(pool, holders, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        holders[i] = map->areas.at[i].occupied_by;
    }
    mg_buckets held;
    scout state = {.pool = pool, .map = map};
    MG_TRY(mg_buckets_fill(pool, &held, holders, map->areas.count, map->powers.count));
    MG_TRY(start_scout(&state));
    for (int power = 0; power < map->powers.count; power++) {
        MG_TRY(weigh(&state, power, &held, &(*standings)[power]));
    }
    return find_rivals(pool, *standings, map);
}

static mapgen_status report_standing(mg_checker *checker, const mg_power *power,
                                     const mg_standing *standing)
{
    const mapgen_map *map = checker->map;
    mg_text rivals = {0};
    for (int i = 0; i < standing->rivals.count; i++) {
        MG_TRY(mg_append(checker->pool, &rivals, "%s%s", i ? ", " : "",
                         mg_power_title(&map->powers.at[standing->rivals.at[i]])));
    }
    const mg_area *seat = &map->areas.at[standing->seat];
    int units = standing->armies + standing->navies;
    return mg_report(checker->report,
                     MG_NOTE("balance", MG_ABOUT(seat->id), .subject = mg_power_title(power),
                             MG_AT(seat->anchor.x, seat->anchor.y)),
                     "%s starts with %d center%s and %d unit%s, borders %s, and reaches %d neutral "
                     "center%s in one move and %d within two.",
                     mg_power_title(power), standing->centers, mg_plural(standing->centers), units,
                     mg_plural(units), rivals.count ? rivals.at : "no other power",
                     standing->in_one.count, mg_plural(standing->in_one.count),
                     standing->in_one.count + standing->in_two.count);
}

mapgen_status mg_check_balance(mg_checker *checker)
{
    mg_standing *standings;
    MG_TRY(mg_weigh_powers(checker->pool, &standings, checker->map));
    for (int i = 0; i < checker->map->powers.count; i++) {
        if (standings[i].seat != MG_NONE) {
            MG_TRY(report_standing(checker, &checker->map->powers.at[i], &standings[i]));
        }
    }
    return MAPGEN_OK;
}
