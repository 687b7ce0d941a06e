/* Drawing the orders. Rings take their room first, then convoys and moves, and supports fit in
 * round them; the strata decide what lies on top. */
#include "picture/render/play/outcomes.h"

/* Any other key of a ring is the supporter's power. */
enum {
    HOLD_RING = -2,
    CONVOY_RING = -3
};

static mg_pen pen_of(const mg_board *board, const mg_order *order, mg_stroke stroke)
{
    bool is_convoy = order->verb == MG_CONVOY;
    return mg_pen_for(board->style, stroke,
                      is_convoy ? board->style->colors.convoy
                                : mg_board_color(board, order->power));
}

static void draw_ring(mg_traffic *traffic, mg_spot spot, int key, mg_pen pen)
{
    bool is_new;
    double radius = mg_take_ring(traffic, spot, key, &is_new);
    if (is_new) {
        mg_draw_ring(&traffic->board->artist, spot.at, radius, pen);
        traffic->board->bustle[spot.area].radius = radius;
    }
}

static void draw_own_ring(mg_traffic *traffic, const mg_order *order)
{
    const mg_board *board = traffic->board;
    bool is_hold = order->verb == MG_HOLD;
    board->scene->stratum = is_hold ? MG_HOLDS : MG_CONVOYS;
    draw_ring(traffic, mg_spot_of_order(board, order), is_hold ? HOLD_RING : CONVOY_RING,
              pen_of(board, order, is_hold ? MG_HOLD_STROKE : MG_RING_STROKE));
}

/* From one unit to another, in a lane that leaves and meets them at their middles. */
static mg_trail link_spots(mg_traffic *traffic, mg_spot from, mg_spot to)
{
    const mg_board *board = traffic->board;
    double lane = mg_take_lane(traffic, mg_road_between(traffic, from.area, to.area), from.area,
                               to.area, MG_EITHER, false);
    double lead = 3 * fabs(lane);
    mg_trail line =
        mg_trail_beside(board->scene, mg_find_way(board, from.at, to.at), lane, lead, lead);
    mg_board_note_line(board, line, from.area, to.area);
    return line;
}

/* Stops short of what is in the area, though never so short that the head has no room. */
static mg_trail stop_short(const mg_traffic *traffic, mg_trail trail, int area, double further)
{
    const mg_board *board = traffic->board;
    const mg_style *style = board->style;
    double gap = 1.5 * style->arrows.mark_radius;
    if (board->standing[area] != MG_NONE || board->bustle[area].arrivals > 1) {
        gap = mg_outer_radius(traffic, (mg_spot){.area = area}) + style->arrows.clearance;
    }
    double length = mg_trail_length(trail);
    double room = length - style->units.radius - 1.3 * style->arrows.head_length;
    double least = fmin(style->units.radius, length / 3);
    return mg_trail_cut(board->scene, trail, 0, fmin(gap + further, fmax(room, least)));
}

static bool is_by_sea(const mg_board *board, const mg_order *order)
{
    return order->says_via ||
           mg_map_find_border(board->map, order->at.area, order->to.area) == MG_NONE;
}

/* An arc beyond the lane, which is long enough to show between units that stand close. */
static mg_trail swing_wide(const mg_board *board, mg_trail trail, double lane)
{
    double swing = lane + copysign(1.2 * board->style->arrows.spacing, lane);
    return mg_trail_beside(board->scene, trail, swing, INFINITY, INFINITY);
}

/* Gives the arrow's trail. A convoyed move runs beside its convoy. */
static mg_trail draw_move(mg_traffic *traffic, const mg_order *order)
{
    const mg_board *board = traffic->board;
    int from = order->at.area;
    int to = order->to.area;
    mg_convoy *convoy = is_by_sea(board, order) ? mg_convoy_between(traffic, from, to) : NULL;
    bool is_cramped = !convoy && mg_is_cramped(traffic, order);
    mg_trail trail;
    double lane;
    if (convoy) {
        convoy->is_boarded = true;
        trail = convoy->trail;
        lane = mg_take_lane(traffic, &convoy->road, from, to, MG_RIGHT, true);
    } else {
        trail =
            mg_find_way(board, mg_spot_of_order(board, order).at, mg_board_post(board, order->to));
        lane = mg_take_lane(traffic, mg_road_between(traffic, from, to), from, to, MG_RIGHT,
                            is_cramped || mg_oncoming(traffic, order));
    }
    double lead = fabs(lane) < board->style->units.radius ? 0 : 3 * fabs(lane);
    trail = is_cramped ? swing_wide(board, trail, lane)
                       : mg_trail_beside(board->scene, trail, lane, lead, 0);
    trail = stop_short(traffic, trail, to, mg_room_for_burst(traffic, order));

    bool is_retreat = order->verb == MG_RETREAT;
    board->scene->stratum = is_retreat ? MG_RETREAT_ARROWS : MG_MOVES;
    mg_draw_arrow(&board->artist, trail,
                  pen_of(board, order, is_retreat ? MG_RETREAT_STROKE : MG_MOVE_STROKE));
    mg_board_note_line(board, trail, from, to);
    mg_mark_tip(board, order, trail);
    return trail;
}

static void draw_convoy(const mg_traffic *traffic, const mg_convoy *convoy)
{
    const mg_board *board = traffic->board;
    const mg_order *any = &board->state->orders.at[convoy->orders.at[0]];
    board->scene->stratum = MG_CONVOYS;
    double further = convoy->is_boarded ? board->style->arrows.head_length : 0;
    mg_draw_arrow(&board->artist, stop_short(traffic, convoy->trail, any->to.area, further),
                  pen_of(board, any, MG_CONVOY_STROKE));
}

static void draw_support_to_hold(mg_traffic *traffic, const mg_order *order)
{
    const mg_board *board = traffic->board;
    mg_spot aided = mg_spot_of_aided(board, order);
    bool is_new;
    double radius = mg_take_ring(traffic, aided, order->power, &is_new);
    mg_trail line = link_spots(traffic, mg_spot_of_order(board, order), aided);
    line = mg_trail_cut(board->scene, line, board->style->units.radius, radius);
    board->scene->stratum = MG_SUPPORTS;
    mg_draw_line(&board->artist, line, pen_of(board, order, MG_SUPPORT_STROKE));
    mg_mark_support(board, order, line,
                    mg_trail_cut(board->scene, line, 0, board->style->arrows.mark_radius));
}

/* The second leg of a support runs beside the move, on the side that the supporter is on. */
static mg_trail escort(mg_traffic *traffic, const mg_order *order, mg_place supporter)
{
    const mg_board *board = traffic->board;
    int from = order->aided.area;
    int to = order->to.area;
    mg_place start = mg_spot_of_aided(board, order).at;
    mg_convoy *convoy = mg_convoy_between(traffic, from, to);
    bool is_afloat = convoy && convoy->is_boarded;
    mg_trail trail = is_afloat
                         ? convoy->trail
                         : mg_find_way(board, start, mg_destination(traffic, from, order->to));

    mg_place heading = mg_heading(start, mg_trail_at(trail, 1));
    supporter = mg_board_toward(board, start, supporter);
    double to_the_right = heading.x * (supporter.y - start.y) - heading.y * (supporter.x - start.x);
    mg_road *road = is_afloat ? &convoy->road : mg_road_between(traffic, from, to);
    const mg_order *move = mg_move_between(traffic, from, to);
    bool is_cramped = move && !is_afloat && mg_is_cramped(traffic, move);
    /* A lone move that swings to the right leaves the left free. */
    bool goes_left = to_the_right <= 0 || (is_cramped && !mg_oncoming(traffic, move));
    double lane = mg_take_lane(traffic, road, from, to, goes_left ? MG_LEFT : MG_RIGHT, false);
    trail = is_cramped ? swing_wide(board, trail, lane)
                       : mg_trail_beside(board->scene, trail, lane, 2 * fabs(lane), 0);
    return stop_short(traffic, trail, to, lane != 0 ? 0.6 * board->style->arrows.head_length : 0);
}

static void draw_support_to_move(mg_traffic *traffic, const mg_order *order)
{
    const mg_board *board = traffic->board;
    mg_spot supporter = mg_spot_of_order(board, order);
    mg_trail second = escort(traffic, order, supporter.at);
    mg_trail first = link_spots(traffic, supporter, mg_spot_of_aided(board, order));
    mg_pen pen = pen_of(board, order, MG_SUPPORT_STROKE);
    board->scene->stratum = MG_SUPPORTS;
    mg_draw_line(&board->artist, first, pen);
    mg_draw_arrow(&board->artist, second, pen);
    mg_board_note_line(board, second, order->aided.area, order->to.area);
    mg_mark_support(board, order, first, second);
}

static void draw_adjustment(const mg_board *board, const mg_order *order)
{
    if (order->is_forced && board->view != MAPGEN_RESOLUTION) {
        return;
    }
    mg_place at = mg_spot_of_order(board, order).at;
    board->scene->stratum = MG_ADJUSTMENT_DISCS;
    if (order->verb == MG_BUILD) {
        mg_draw_build(&board->artist, at, order->unit, mg_board_color(board, order->power));
    } else {
        mg_draw_disband(&board->artist, at);
    }
    mg_mark_rim(board, order, at, board->style->units.radius + board->style->units.ring_spacing);
}

static mapgen_status survey_moves(mg_traffic *traffic)
{
    mg_pool *pool = &traffic->board->scene->pool;
    const mapgen_state *state = traffic->board->state;
    for (int i = 0; i < state->orders.count; i++) {
        const mg_order *order = &state->orders.at[i];
        if (order->verb == MG_MOVE || order->verb == MG_RETREAT) {
            uint64_t key = mg_pair_key(order->at.area, order->to.area);
            MG_TRY(mg_hash_put(pool, &traffic->move_of_pair, key, i));
            mg_bustle *there = &traffic->board->bustle[order->to.area];
            there->arrivals++;
            there->is_entered |= order->result == MG_SUCCESS;
        }
    }
    return mg_plan_convoys(traffic);
}

static void draw_rings(mg_traffic *traffic, const mg_order *orders, int count)
{
    const mg_board *board = traffic->board;
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_HOLD || orders[i].verb == MG_CONVOY) {
            draw_own_ring(traffic, &orders[i]);
        }
    }
    board->scene->stratum = MG_SUPPORTS;
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_SUPPORT_HOLD) {
            draw_ring(traffic, mg_spot_of_aided(board, &orders[i]), orders[i].power,
                      pen_of(board, &orders[i], MG_RING_STROKE));
        }
    }
}

void mg_draw_orders(mg_board *board)
{
    const mg_order *orders = board->state->orders.at;
    int count = board->state->orders.count;
    mg_traffic traffic = {.board = board};
    mg_trail *arrows;
    if (!mg_scene_check(board->scene, MG_NEW(&board->scene->pool, arrows, count)) ||
        !mg_scene_check(board->scene, survey_moves(&traffic))) {
        return;
    }
    draw_rings(&traffic, orders, count);
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_MOVE || orders[i].verb == MG_RETREAT) {
            arrows[i] = draw_move(&traffic, &orders[i]);
        }
    }
    for (int i = 0; i < traffic.convoys.count; i++) {
        draw_convoy(&traffic, &traffic.convoys.at[i]);
    }
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_SUPPORT_HOLD) {
            draw_support_to_hold(&traffic, &orders[i]);
        } else if (orders[i].verb == MG_SUPPORT_MOVE) {
            draw_support_to_move(&traffic, &orders[i]);
        } else if (orders[i].verb == MG_BUILD || orders[i].verb == MG_DISBAND) {
            draw_adjustment(board, &orders[i]);
        } else if (orders[i].verb == MG_HOLD || orders[i].verb == MG_CONVOY) {
            mg_spot spot = mg_spot_of_order(board, &orders[i]);
            mg_mark_rim(board, &orders[i], spot.at, mg_outer_radius(&traffic, spot));
        }
    }
    mg_mark_conflicts(&traffic, arrows);
}
