#include "picture/render/play/traffic.h"

static mg_spot spot_at(const mg_board *board, mg_post post, int counter)
{
    if (counter == MG_NONE) {
        return (mg_spot){mg_board_post(board, post), post.area, false};
    }
    const mg_counter *shown = &board->counters.at[counter];
    return (mg_spot){shown->at, post.area, shown->is_dislodged};
}

mg_spot mg_spot_of_order(const mg_board *board, const mg_order *order)
{
    int standing = board->standing[order->at.area];
    int dislodged = board->dislodged[order->at.area];
    if (order->verb == MG_BUILD) {
        return spot_at(board, order->at, MG_NONE);
    }
    bool means_dislodged =
        dislodged != MG_NONE &&
        (standing == MG_NONE || board->counters.at[standing].power != order->power ||
         order->verb == MG_RETREAT || order->verb == MG_DISBAND);
    return spot_at(board, order->at, means_dislodged ? dislodged : standing);
}

/* Orders date from before the outcome, when a dislodged unit had the area to itself. */
mg_spot mg_spot_of_aided(const mg_board *board, const mg_order *order)
{
    int dislodged = board->dislodged[order->aided.area];
    return spot_at(board, order->aided,
                   dislodged != MG_NONE ? dislodged : board->standing[order->aided.area]);
}

const mg_order *mg_move_between(const mg_traffic *traffic, int from, int to)
{
    int move = mg_hash_get(&traffic->move_of_pair, mg_pair_key(from, to));
    return move == MG_NONE ? NULL : &traffic->board->state->orders.at[move];
}

const mg_order *mg_oncoming(const mg_traffic *traffic, const mg_order *move)
{
    return mg_move_between(traffic, move->to.area, move->at.area);
}

mg_place mg_destination(const mg_traffic *traffic, int from, mg_post to)
{
    const mg_order *move = mg_move_between(traffic, from, to.area);
    return mg_board_post(traffic->board, move && to.coast == MG_NONE ? move->to : to);
}

bool mg_is_cramped(const mg_traffic *traffic, const mg_order *move)
{
    const mg_board *board = traffic->board;
    mg_place from = mg_spot_of_order(board, move).at;
    mg_place to = mg_board_toward(board, from, mg_board_post(board, move->to));
    double room = mg_distance(from, to) - 2 * board->style->units.radius;
    return room < (mg_oncoming(traffic, move) ? 4.5 : 1.5) * board->style->arrows.head_length;
}

mg_road *mg_road_between(mg_traffic *traffic, int a, int b)
{
    mg_scene *scene = traffic->board->scene;
    uint64_t key = mg_unordered_key(a, b);
    int index = mg_hash_get(&traffic->road_of_pair, key);
    if (index != MG_NONE) {
        return &traffic->roads.at[index];
    }
    index = traffic->roads.count;
    bool is_made =
        mg_scene_check(scene, MG_PUSH(&scene->pool, &traffic->roads, (mg_road){0})) &&
        mg_scene_check(scene, mg_hash_put(&scene->pool, &traffic->road_of_pair, key, index));
    return is_made ? &traffic->roads.at[index] : NULL;
}

double mg_take_lane(const mg_traffic *traffic, mg_road *road, int from, int to, mg_hand hand,
                    bool keeps_right)
{
    const double most_lanes = 8; /* a side; past that they are shared */
    double spacing = traffic->board->style->arrows.spacing;
    int way = from < to ? 1 : -1;
    if (!road) {
        return 0;
    }
    if (!road->is_used) {
        double offset = keeps_right ? 0.6 * spacing : 0;
        *road = (mg_road){true, way * offset, way * offset};
        return offset;
    }
    if (keeps_right) {
        hand = MG_RIGHT;
        spacing *= 1.2;
    }
    /* A lane nearer the middle is worth more than the side that was asked for. */
    double imbalance = road->right + road->left;
    bool goes_right = keeps_right || (hand != MG_EITHER && fabs(imbalance) < 1.5 * spacing)
                          ? hand * way > 0
                          : imbalance <= 0;
    if (goes_right) {
        road->right = fmin(road->right + spacing, most_lanes * spacing);
    } else {
        road->left = fmax(road->left - spacing, -most_lanes * spacing);
    }
    return way * (goes_right ? road->right : road->left);
}

static double ring_radius(const mg_traffic *traffic, int count)
{
    const mg_style *style = traffic->board->style;
    return style->units.radius + count * style->units.ring_spacing;
}

double mg_take_ring(mg_traffic *traffic, mg_spot spot, int key, bool *is_new)
{
    mg_scene *scene = traffic->board->scene;
    uint64_t spot_key = mg_pair_key(spot.area, spot.is_set_off);
    int index = mg_hash_get(&traffic->rings_of_spot, spot_key);
    *is_new = false;
    if (index == MG_NONE) {
        index = traffic->rings.count;
        if (!mg_scene_check(scene, MG_PUSH(&scene->pool, &traffic->rings, (mg_rings){0})) ||
            !mg_scene_check(scene,
                            mg_hash_put(&scene->pool, &traffic->rings_of_spot, spot_key, index))) {
            return 0;
        }
    }
    mg_rings *rings = &traffic->rings.at[index];
    for (int i = 0; i < rings->count; i++) {
        if (rings->keys[i] == key) {
            return ring_radius(traffic, i + 1);
        }
    }
    if (rings->count < MG_MOST_RINGS) {
        rings->keys[rings->count++] = key;
        *is_new = true;
    }
    return ring_radius(traffic, rings->count);
}

double mg_outer_radius(const mg_traffic *traffic, mg_spot spot)
{
    int index = mg_hash_get(&traffic->rings_of_spot, mg_pair_key(spot.area, spot.is_set_off));
    return ring_radius(traffic, index == MG_NONE ? 0 : traffic->rings.at[index].count);
}
