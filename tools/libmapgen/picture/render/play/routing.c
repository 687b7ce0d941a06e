#include "picture/render/play/routing.h"

static mg_spot spot_at(const mg_layout *layout, mg_location location, int placed)
{
    if (placed == MG_NONE) {
        return (mg_spot){mg_layout_position(layout, location), location.area, false};
    }
    const mg_placed_unit *shown = &layout->placed_units.at[placed];
    return (mg_spot){shown->at, location.area, shown->is_dislodged};
}

mg_spot mg_spot_of_order(const mg_layout *layout, const mg_order *order)
{
    int standing = layout->standing[order->at.area];
    int dislodged = layout->dislodged[order->at.area];
    if (order->verb == MG_BUILD) {
        return spot_at(layout, order->at, MG_NONE);
    }
    bool means_dislodged =
        dislodged != MG_NONE &&
        (standing == MG_NONE || layout->placed_units.at[standing].power != order->power ||
         order->verb == MG_RETREAT || order->verb == MG_DISBAND);
    return spot_at(layout, order->at, means_dislodged ? dislodged : standing);
}

/* Orders date from before the outcome, when a dislodged unit had the area to itself. */
mg_spot mg_spot_of_aided(const mg_layout *layout, const mg_order *order)
{
    int dislodged = layout->dislodged[order->aided.area];
    return spot_at(layout, order->aided,
                   dislodged != MG_NONE ? dislodged : layout->standing[order->aided.area]);
}

const mg_order *mg_move_between(const mg_routing *routing, int from, int to)
{
    int move = mg_hash_get(&routing->move_of_pair, mg_pair_key(from, to));
    return move == MG_NONE ? NULL : &routing->layout->state->orders.at[move];
}

const mg_order *mg_oncoming(const mg_routing *routing, const mg_order *move)
{
    return mg_move_between(routing, move->to.area, move->at.area);
}

mg_place mg_destination(const mg_routing *routing, int from, mg_location to)
{
    const mg_order *move = mg_move_between(routing, from, to.area);
    return mg_layout_position(routing->layout, move && to.coast == MG_NONE ? move->to : to);
}

bool mg_is_cramped(const mg_routing *routing, const mg_order *move)
{
    const mg_layout *layout = routing->layout;
    mg_place from = mg_spot_of_order(layout, move).at;
    mg_place to = mg_layout_toward(layout, from, mg_layout_position(layout, move->to));
    double room = mg_distance(from, to) - 2 * layout->style->units.radius;
    return room < (mg_oncoming(routing, move) ? 4.5 : 1.5) * layout->style->arrows.head_length;
}

mg_corridor *mg_corridor_between(mg_routing *routing, int a, int b)
{
    mg_scene *scene = routing->layout->scene;
    uint64_t key = mg_unordered_key(a, b);
    int index = mg_hash_get(&routing->corridor_of_pair, key);
    if (index != MG_NONE) {
        return &routing->corridors.at[index];
    }
    index = routing->corridors.count;
    bool is_made =
        mg_scene_check(scene, MG_PUSH(&scene->pool, &routing->corridors, (mg_corridor){0})) &&
        mg_scene_check(scene, mg_hash_put(&scene->pool, &routing->corridor_of_pair, key, index));
    return is_made ? &routing->corridors.at[index] : NULL;
}

double mg_take_lane(const mg_routing *routing, mg_corridor *corridor, int from, int to,
                    mg_hand hand, bool keeps_right)
{
    const double most_lanes = 8; /* a side; past that they are shared */
    double spacing = routing->layout->style->arrows.spacing;
    int way = from < to ? 1 : -1;
    if (!corridor) {
        return 0;
    }
    if (!corridor->is_used) {
        double offset = keeps_right ? 0.6 * spacing : 0;
        *corridor = (mg_corridor){true, way * offset, way * offset};
        return offset;
    }
    if (keeps_right) {
        hand = MG_RIGHT;
        spacing *= 1.2;
    }
    /* A lane nearer the middle is worth more than the side that was asked for. */
    double imbalance = corridor->right + corridor->left;
    bool goes_right = keeps_right || (hand != MG_EITHER && fabs(imbalance) < 1.5 * spacing)
                          ? hand * way > 0
                          : imbalance <= 0;
    if (goes_right) {
        corridor->right = fmin(corridor->right + spacing, most_lanes * spacing);
    } else {
        corridor->left = fmax(corridor->left - spacing, -most_lanes * spacing);
    }
    return way * (goes_right ? corridor->right : corridor->left);
}

static double ring_radius(const mg_routing *routing, int count)
{
    const mg_style *style = routing->layout->style;
    return style->units.radius + count * style->units.ring_spacing;
}

double mg_take_ring(mg_routing *routing, mg_spot spot, int key, bool *is_new)
{
    mg_rings *rings = &routing->rings[spot.area][spot.is_set_off];
    *is_new = false;
    for (int i = 0; i < rings->count; i++) {
        if (rings->keys[i] == key) {
            return ring_radius(routing, i + 1);
        }
    }
    if (rings->count < MG_MOST_RINGS) {
        rings->keys[rings->count++] = key;
        *is_new = true;
    }
    return ring_radius(routing, rings->count);
}

double mg_outer_radius(const mg_routing *routing, mg_spot spot)
{
    return ring_radius(routing, routing->rings[spot.area][spot.is_set_off].count);
}
