/* Putting the fleets of each convoy in order, for one curve to pass through them all. */
#include "picture/render/play/routing.h"

enum {
    MOST_SORTED = 200 /* sorting is quadratic, so a longer chain stays as it was given */
};

typedef struct voyage {
    const mg_routing *routing;
    const mg_order *orders; /* the state's */
    int from, to;           /* areas */
    int *fleets;            /* orders */
    int count;
} voyage;

mg_convoy *mg_convoy_between(const mg_routing *routing, int from, int to)
{
    int index = mg_hash_get(&routing->convoy_of_pair, mg_pair_key(from, to));
    return index == MG_NONE ? NULL : &routing->convoys.at[index];
}

/* Stop -1 is the army's area, and stop `count` its goal. */
static int area_of_stop(const voyage *trip, int stop)
{
    if (stop < 0 || stop >= trip->count) {
        return stop < 0 ? trip->from : trip->to;
    }
    return trip->orders[trip->fleets[stop]].at.area;
}

/* A leg between areas that do not border is worse than any detour. */
static double leg_cost(const voyage *trip, int a, int b)
{
    const mapgen_map *map = trip->routing->layout->map;
    double distance = mg_map_distance(map, map->areas.at[a].anchor, map->areas.at[b].anchor);
    bool is_sailable = a == b || mg_map_find_border(map, a, b) != MG_NONE;
    return is_sailable ? distance : distance + map->width + map->height;
}

static void reverse(int *fleets, int first, int last)
{
    for (; first < last; first++, last--) {
        int held = fleets[first];
        fleets[first] = fleets[last];
        fleets[last] = held;
    }
}

/* Orders the fleets greedily, always going on to the nearest that is left. */
static void chain_nearest(const voyage *trip)
{
    for (int next = 0; next < trip->count; next++) {
        int here = area_of_stop(trip, next - 1);
        int best = next;
        for (int i = next + 1; i < trip->count; i++) {
            if (leg_cost(trip, here, area_of_stop(trip, i)) <
                leg_cost(trip, here, area_of_stop(trip, best))) {
                best = i;
            }
        }
        reverse(trip->fleets, next, best);
    }
}

/* Reverses each stretch of the chain that makes the route shorter when reversed (2-opt). */
static bool untangle(const voyage *trip)
{
    const double least_gain = 0.001;
    bool has_changed = false;
    for (int first = 0; first < trip->count; first++) {
        for (int last = first + 1; last < trip->count; last++) {
            int before = area_of_stop(trip, first - 1);
            int start = area_of_stop(trip, first);
            int end = area_of_stop(trip, last);
            int after = area_of_stop(trip, last + 1);
            if (leg_cost(trip, before, end) + leg_cost(trip, start, after) + least_gain <
                leg_cost(trip, before, start) + leg_cost(trip, end, after)) {
                reverse(trip->fleets, first, last);
                has_changed = true;
            }
        }
    }
    return has_changed;
}

static void sort_fleets(const voyage *trip)
{
    int passes_left = 4;
    if (trip->count <= MOST_SORTED) {
        chain_nearest(trip);
        while (passes_left > 0 && untangle(trip)) {
            passes_left--;
        }
    }
}

static mapgen_status lay_polyline(mg_routing *routing, mg_convoy *convoy)
{
    const mg_layout *layout = routing->layout;
    const mg_order *orders = layout->state->orders.at;
    const mg_order *any = &orders[convoy->orders.at[0]];
    voyage trip = {
        routing, orders, any->aided.area, any->to.area, convoy->orders.at, convoy->orders.count};
    sort_fleets(&trip);

    mg_place *stops;
    MG_TRY(MG_NEW(&layout->scene->pool, stops, trip.count + 2));
    stops[0] = mg_spot_of_aided(layout, any).at;
    for (int i = 0; i <= trip.count; i++) {
        mg_place next = i < trip.count ? mg_spot_of_order(layout, &orders[trip.fleets[i]]).at
                                       : mg_destination(routing, trip.from, any->to);
        stops[i + 1] = mg_layout_toward(layout, stops[i], next);
        /* Other lines between these two keep out of its way. */
        int from = area_of_stop(&trip, i - 1);
        int to = area_of_stop(&trip, i);
        mg_take_lane(routing, mg_corridor_between(routing, from, to), from, to, MG_EITHER, false);
    }
    convoy->polyline = mg_polyline_through(layout->scene, stops, trip.count + 2);
    convoy->corridor.is_used = true;
    return MAPGEN_OK;
}

mapgen_status mg_plan_convoys(mg_routing *routing)
{
    mg_pool *pool = &routing->layout->scene->pool;
    const mapgen_state *state = routing->layout->state;
    for (int i = 0; i < state->orders.count; i++) {
        const mg_order *order = &state->orders.at[i];
        if (order->verb != MG_CONVOY) {
            continue;
        }
        uint64_t key = mg_pair_key(order->aided.area, order->to.area);
        int convoy = mg_hash_get(&routing->convoy_of_pair, key);
        if (convoy == MG_NONE) {
            convoy = routing->convoys.count;
            MG_TRY(MG_PUSH(pool, &routing->convoys, (mg_convoy){0}));
            MG_TRY(mg_hash_put(pool, &routing->convoy_of_pair, key, convoy));
        }
        MG_TRY(MG_PUSH(pool, &routing->convoys.at[convoy].orders, i));
    }
    for (int i = 0; i < routing->convoys.count; i++) {
        MG_TRY(lay_polyline(routing, &routing->convoys.at[i]));
    }
    return MAPGEN_OK;
}
