/* Drawing the orders. Rings reserve their space first, then convoys and moves, and supports fit in
 * round them; the z-layers decide what lies on top. */
#include "picture/render/play/outcomes.h"

/* Any other key of a ring is the supporter's power. */
enum {
    HOLD_RING = -2,
    CONVOY_RING = -3
};

static mg_pen pen_of(const mg_layout *layout, const mg_order *order, mg_stroke stroke)
{
    bool is_convoy = order->verb == MG_CONVOY;
    return mg_pen_for(layout->style, stroke,
                      is_convoy ? layout->style->colors.convoy
                                : mg_layout_color(layout, order->power));
}

static void draw_ring(mg_routing *routing, mg_spot spot, int key, mg_pen pen)
{
    bool is_new;
    double radius = mg_take_ring(routing, spot, key, &is_new);
    if (is_new) {
        mg_draw_ring(&routing->layout->artist, spot.at, radius, pen);
        routing->layout->marks[spot.area].radius = radius;
    }
}

static void draw_own_ring(mg_routing *routing, const mg_order *order)
{
    const mg_layout *layout = routing->layout;
    bool is_hold = order->verb == MG_HOLD;
    layout->scene->z_layer = is_hold ? MG_HOLDS : MG_CONVOYS;
    draw_ring(routing, mg_spot_of_order(layout, order), is_hold ? HOLD_RING : CONVOY_RING,
              pen_of(layout, order, is_hold ? MG_HOLD_STROKE : MG_RING_STROKE));
}

/* From one unit to another, in a lane that leaves and meets them at their middles. */
static mg_polyline link_spots(mg_routing *routing, mg_spot from, mg_spot to)
{
    const mg_layout *layout = routing->layout;
    double lane = mg_take_lane(routing, mg_corridor_between(routing, from.area, to.area), from.area,
                               to.area, MG_EITHER, false);
    double lead = 3 * fabs(lane);
    mg_polyline line =
        mg_polyline_beside(layout->scene, mg_route_line(layout, from.at, to.at), lane, lead, lead);
    mg_layout_note_line(layout, line, from.area, to.area);
    return line;
}

/* Stops short of what is in the area, though never so short that the head has no room. */
static mg_polyline stop_short(const mg_routing *routing, mg_polyline polyline, int area,
                              double further)
{
    const mg_layout *layout = routing->layout;
    const mg_style *style = layout->style;
    double gap = 1.5 * style->arrows.mark_radius;
    if (layout->standing[area] != MG_NONE || layout->marks[area].arrivals > 1) {
        gap = mg_outer_radius(routing, (mg_spot){.area = area}) + style->arrows.clearance;
    }
    double length = mg_polyline_length(polyline);
    double room = length - style->units.radius - 1.3 * style->arrows.head_length;
    double least = fmin(style->units.radius, length / 3);
    return mg_polyline_cut(layout->scene, polyline, 0, fmin(gap + further, fmax(room, least)));
}

static bool is_by_sea(const mg_layout *layout, const mg_order *order)
{
    return order->says_via ||
           mg_map_find_border(layout->map, order->at.area, order->to.area) == MG_NONE;
}

/* An arc beyond the lane, which is long enough to show between units that stand close. */
static mg_polyline swing_wide(const mg_layout *layout, mg_polyline polyline, double lane)
{
    double swing = lane + copysign(1.2 * layout->style->arrows.spacing, lane);
    return mg_polyline_beside(layout->scene, polyline, swing, INFINITY, INFINITY);
}

/* Gives the arrow's line. A convoyed move runs beside its convoy. */
static mg_polyline draw_move(mg_routing *routing, const mg_order *order)
{
    const mg_layout *layout = routing->layout;
    int from = order->at.area;
    int to = order->to.area;
    mg_convoy *convoy = is_by_sea(layout, order) ? mg_convoy_between(routing, from, to) : NULL;
    bool is_cramped = !convoy && mg_is_cramped(routing, order);
    mg_polyline polyline;
    double lane;
    if (convoy) {
        convoy->has_army = true;
        polyline = convoy->polyline;
        lane = mg_take_lane(routing, &convoy->corridor, from, to, MG_RIGHT, true);
    } else {
        polyline = mg_route_line(layout, mg_spot_of_order(layout, order).at,
                                 mg_layout_position(layout, order->to));
        lane = mg_take_lane(routing, mg_corridor_between(routing, from, to), from, to, MG_RIGHT,
                            is_cramped || mg_oncoming(routing, order));
    }
    double lead = fabs(lane) < layout->style->units.radius ? 0 : 3 * fabs(lane);
    polyline = is_cramped ? swing_wide(layout, polyline, lane)
                          : mg_polyline_beside(layout->scene, polyline, lane, lead, 0);
    polyline = stop_short(routing, polyline, to, mg_room_for_burst(routing, order));

    bool is_retreat = order->verb == MG_RETREAT;
    layout->scene->z_layer = is_retreat ? MG_RETREAT_ARROWS : MG_MOVES;
    mg_draw_arrow(&layout->artist, polyline,
                  pen_of(layout, order, is_retreat ? MG_RETREAT_STROKE : MG_MOVE_STROKE));
    mg_layout_note_line(layout, polyline, from, to);
    mg_mark_tip(layout, order, polyline);
    return polyline;
}

static void draw_convoy(const mg_routing *routing, const mg_convoy *convoy)
{
    const mg_layout *layout = routing->layout;
    const mg_order *any = &layout->state->orders.at[convoy->orders.at[0]];
    layout->scene->z_layer = MG_CONVOYS;
    double further = convoy->has_army ? layout->style->arrows.head_length : 0;
    mg_draw_arrow(&layout->artist, stop_short(routing, convoy->polyline, any->to.area, further),
                  pen_of(layout, any, MG_CONVOY_STROKE));
}

static void draw_support_to_hold(mg_routing *routing, const mg_order *order)
{
    const mg_layout *layout = routing->layout;
    mg_spot aided = mg_spot_of_aided(layout, order);
    bool is_new;
    double radius = mg_take_ring(routing, aided, order->power, &is_new);
    mg_polyline line = link_spots(routing, mg_spot_of_order(layout, order), aided);
    line = mg_polyline_cut(layout->scene, line, layout->style->units.radius, radius);
    layout->scene->z_layer = MG_SUPPORTS;
    mg_draw_line(&layout->artist, line, pen_of(layout, order, MG_SUPPORT_STROKE));
    mg_mark_support(layout, order, line,
                    mg_polyline_cut(layout->scene, line, 0, layout->style->arrows.mark_radius));
}

/* The second leg of a support runs beside the move, on the side that the supporter is on. */
static mg_polyline escort(mg_routing *routing, const mg_order *order, mg_place supporter)
{
    const mg_layout *layout = routing->layout;
    int from = order->aided.area;
    int to = order->to.area;
    mg_place start = mg_spot_of_aided(layout, order).at;
    mg_convoy *convoy = mg_convoy_between(routing, from, to);
    bool is_afloat = convoy && convoy->has_army;
    mg_polyline polyline =
        is_afloat ? convoy->polyline
                  : mg_route_line(layout, start, mg_destination(routing, from, order->to));

    mg_place heading = mg_heading(start, mg_polyline_at(polyline, 1));
    supporter = mg_layout_toward(layout, start, supporter);
    double to_the_right = heading.x * (supporter.y - start.y) - heading.y * (supporter.x - start.x);
    mg_corridor *corridor = is_afloat ? &convoy->corridor : mg_corridor_between(routing, from, to);
    const mg_order *move = mg_move_between(routing, from, to);
    bool is_cramped = move && !is_afloat && mg_is_cramped(routing, move);
    /* A lone move that swings to the right leaves the left free. */
    bool goes_left = to_the_right <= 0 || (is_cramped && !mg_oncoming(routing, move));
    double lane = mg_take_lane(routing, corridor, from, to, goes_left ? MG_LEFT : MG_RIGHT, false);
    polyline = is_cramped ? swing_wide(layout, polyline, lane)
                          : mg_polyline_beside(layout->scene, polyline, lane, 2 * fabs(lane), 0);
    return stop_short(routing, polyline, to,
                      lane != 0 ? 0.6 * layout->style->arrows.head_length : 0);
}

static void draw_support_to_move(mg_routing *routing, const mg_order *order)
{
    const mg_layout *layout = routing->layout;
    mg_spot supporter = mg_spot_of_order(layout, order);
    mg_polyline second = escort(routing, order, supporter.at);
    mg_polyline first = link_spots(routing, supporter, mg_spot_of_aided(layout, order));
    mg_pen pen = pen_of(layout, order, MG_SUPPORT_STROKE);
    layout->scene->z_layer = MG_SUPPORTS;
    mg_draw_line(&layout->artist, first, pen);
    mg_draw_arrow(&layout->artist, second, pen);
    mg_layout_note_line(layout, second, order->aided.area, order->to.area);
    mg_mark_support(layout, order, first, second);
}

static void draw_adjustment(const mg_layout *layout, const mg_order *order)
{
    if (order->is_forced && layout->view != MAPGEN_RESOLUTION) {
        return;
    }
    mg_place at = mg_spot_of_order(layout, order).at;
    layout->scene->z_layer = MG_ADJUSTMENT_DISCS;
    if (order->verb == MG_BUILD) {
        mg_draw_build(&layout->artist, at, order->unit, mg_layout_color(layout, order->power));
    } else {
        mg_draw_disband(&layout->artist, at);
    }
    mg_mark_rim(layout, order, at, layout->style->units.radius + layout->style->units.ring_spacing);
}

static mapgen_status survey_moves(mg_routing *routing)
{
    mg_pool *pool = &routing->layout->scene->pool;
    const mapgen_state *state = routing->layout->state;
    MG_TRY(MG_NEW(pool, routing->rings, state->map->areas.count));
    for (int i = 0; i < state->orders.count; i++) {
        const mg_order *order = &state->orders.at[i];
        if (order->verb == MG_MOVE || order->verb == MG_RETREAT) {
            uint64_t key = mg_pair_key(order->at.area, order->to.area);
            MG_TRY(mg_hash_put(pool, &routing->move_of_pair, key, i));
            mg_order_marks *there = &routing->layout->marks[order->to.area];
            there->arrivals++;
            there->is_entered |= order->result == MG_SUCCESS;
        }
    }
    return mg_plan_convoys(routing);
}

static void draw_rings(mg_routing *routing, const mg_order *orders, int count)
{
    const mg_layout *layout = routing->layout;
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_HOLD || orders[i].verb == MG_CONVOY) {
            draw_own_ring(routing, &orders[i]);
        }
    }
    layout->scene->z_layer = MG_SUPPORTS;
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_SUPPORT_HOLD) {
            draw_ring(routing, mg_spot_of_aided(layout, &orders[i]), orders[i].power,
                      pen_of(layout, &orders[i], MG_RING_STROKE));
        }
    }
}

void mg_draw_orders(mg_layout *layout)
{
    const mg_order *orders = layout->state->orders.at;
    int count = layout->state->orders.count;
    mg_routing routing = {.layout = layout};
    mg_polyline *arrows;
    if (!mg_scene_check(layout->scene, MG_NEW(&layout->scene->pool, arrows, count)) ||
        !mg_scene_check(layout->scene, survey_moves(&routing))) {
        return;
    }
    draw_rings(&routing, orders, count);
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_MOVE || orders[i].verb == MG_RETREAT) {
            arrows[i] = draw_move(&routing, &orders[i]);
        }
    }
    for (int i = 0; i < routing.convoys.count; i++) {
        draw_convoy(&routing, &routing.convoys.at[i]);
    }
    for (int i = 0; i < count; i++) {
        if (orders[i].verb == MG_SUPPORT_HOLD) {
            draw_support_to_hold(&routing, &orders[i]);
        } else if (orders[i].verb == MG_SUPPORT_MOVE) {
            draw_support_to_move(&routing, &orders[i]);
        } else if (orders[i].verb == MG_BUILD || orders[i].verb == MG_DISBAND) {
            draw_adjustment(layout, &orders[i]);
        } else if (orders[i].verb == MG_HOLD || orders[i].verb == MG_CONVOY) {
            mg_spot spot = mg_spot_of_order(layout, &orders[i]);
            mg_mark_rim(layout, &orders[i], spot.at, mg_outer_radius(&routing, spot));
        }
    }
    mg_mark_conflicts(&routing, arrows);
}
