#include "picture/render/play/outcomes.h"

/* Beside a unit a burst is smaller. */
static const double small_burst = 0.65;

static bool shows_result(const mg_layout *layout, const mg_order *order)
{
    return layout->view == MAPGEN_RESOLUTION && order->result != MG_NO_RESULT;
}

static void mark_result(const mg_layout *layout, const mg_order *order, mg_place at)
{
    if (!shows_result(layout, order)) {
        return;
    }
    bool stays = order->verb == MG_HOLD || order->verb == MG_CONVOY;
    bool travels = order->verb == MG_MOVE || order->verb == MG_RETREAT;
    layout->scene->z_layer = MG_OUTCOMES;
    if (order->result == MG_SUCCESS) {
        mg_draw_tick(&layout->artist, at);
    } else if (order->result == MG_DISLODGED && stays) {
        mg_draw_dislodged_mark(&layout->artist, at);
    } else if (order->result != MG_BOUNCE || !travels) {
        mg_draw_cross(&layout->artist, at);
    }
}

/* Pushes a place out to a distance from a unit, so that its letter still shows. */
static mg_place clear_of(const mg_layout *layout, int placed, mg_place at, double least)
{
    if (placed == MG_NONE) {
        return at;
    }
    mg_place middle = mg_layout_toward(layout, at, layout->placed_units.at[placed].at);
    mg_place away = mg_heading(middle, at);
    double distance = fmax(mg_distance(middle, at), least);
    return mg_shifted(middle, distance * away.x, distance * away.y);
}

void mg_mark_tip(const mg_layout *layout, const mg_order *order, mg_polyline arrow)
{
    double radius = layout->style->arrows.mark_radius;
    mg_place at = mg_polyline_at(arrow, mg_polyline_length(arrow) + 0.9 * radius);
    int area = order->to.area;
    if (area != MG_NONE) {
        double least = layout->style->units.radius + 0.2 * radius;
        at = clear_of(layout, layout->standing[area], at, least);
        at = clear_of(layout, layout->dislodged[area], at, least);
        layout->marks[area].is_marked |= shows_result(layout, order);
    }
    mark_result(layout, order, at);
}

void mg_mark_rim(const mg_layout *layout, const mg_order *order, mg_place middle, double radius)
{
    radius += order->result == MG_DISLODGED ? layout->style->units.dislodged_ring_width : 0;
    mark_result(layout, order, mg_shifted(middle, M_SQRT1_2 * radius, -M_SQRT1_2 * radius));
}

void mg_mark_support(const mg_layout *layout, const mg_order *order, mg_polyline line,
                     mg_polyline ending)
{
    if (order->result != MG_CUT && order->result != MG_DISLODGED) {
        mg_mark_tip(layout, order, ending);
    } else if (layout->view == MAPGEN_RESOLUTION) {
        double half = mg_polyline_length(line) / 2;
        mg_place middle = mg_polyline_at(line, half);
        layout->scene->z_layer = MG_OUTCOMES;
        mg_draw_cut(&layout->artist, middle, mg_heading(middle, mg_polyline_at(line, half + 1)));
    }
}

/* It swings out beyond the lanes that are taken, on the side that has fewer. After a long move it
 * only starts home, since a second line of that length would tell nothing more. */
static void draw_way_back(mg_routing *routing, const mg_order *order, mg_polyline arrow)
{
    const mg_layout *layout = routing->layout;
    const mg_style *style = layout->style;
    int from = order->to.area;
    int home = order->at.area;
    mg_convoy *convoy = mg_convoy_between(routing, home, from);
    bool is_afloat = convoy && convoy->has_army;
    mg_corridor *corridor =
        is_afloat ? &convoy->corridor : mg_corridor_between(routing, from, home);
    mg_hand hand = mg_oncoming(routing, order) || is_afloat ? MG_LEFT : MG_EITHER;
    double lane = mg_take_lane(routing, corridor, from, home, hand, false);

    double length = mg_polyline_length(arrow);
    double reach = fmin(length, 7 * style->units.radius);
    mg_polyline straight = mg_polyline_between(layout->scene, mg_polyline_at(arrow, length),
                                               mg_polyline_at(arrow, length - reach));
    double swing = copysign(fabs(lane) + 0.08 * reach, lane);
    mg_polyline curve = mg_polyline_beside(layout->scene, straight, swing, reach, reach);
    curve = mg_polyline_cut(layout->scene, curve, style->arrows.mark_radius,
                            1.15 * style->units.radius);
    mg_draw_arrow(&layout->artist, curve,
                  mg_pen_for(style, MG_BOUNCE_STROKE, style->colors.bounce));
}

static bool has_bounced(const mg_order *order)
{
    return order->result == MG_BOUNCE && (order->verb == MG_MOVE || order->verb == MG_RETREAT);
}

/* Two cramped moves that stop each other share one burst, between their arrows. */
static bool is_deadlocked(const mg_routing *routing, const mg_order *move)
{
    const mg_order *other = mg_oncoming(routing, move);
    return other && has_bounced(move) && has_bounced(other) && mg_is_cramped(routing, move) &&
           mg_is_cramped(routing, other);
}

/* Only a standoff gets a large burst in the middle of the area. */
static bool stays_vacant(const mg_layout *layout, int area)
{
    return layout->standing[area] == MG_NONE && !layout->marks[area].is_entered;
}

double mg_room_for_burst(const mg_routing *routing, const mg_order *move)
{
    const mg_layout *layout = routing->layout;
    bool has_burst = shows_result(layout, move) && has_bounced(move) &&
                     !stays_vacant(layout, move->to.area) && !is_deadlocked(routing, move);
    return has_burst ? small_burst * layout->style->arrows.standoff_radius : 0;
}

/* A burst never hides a unit: where one stands or gets in, it goes at `beside`, or further out. */
static void mark_contested(const mg_layout *layout, mg_location location, mg_place beside)
{
    double radius = layout->style->arrows.standoff_radius;
    if (stays_vacant(layout, location.area)) {
        mg_draw_burst(&layout->artist, mg_layout_position(layout, location), radius);
    } else {
        radius *= small_burst;
        double least = layout->style->units.radius + 0.9 * radius;
        beside = clear_of(layout, layout->standing[location.area], beside, least);
        mg_draw_burst(&layout->artist, beside, radius);
    }
    layout->marks[location.area].is_marked = true;
}

static void mark_bounce(const mg_routing *routing, const mg_order *move, mg_polyline arrow)
{
    const mg_layout *layout = routing->layout;
    double radius = small_burst * layout->style->arrows.standoff_radius;
    if (!is_deadlocked(routing, move)) {
        mark_contested(layout, move->to,
                       mg_polyline_at(arrow, mg_polyline_length(arrow) + 0.7 * radius));
    } else if (move->at.area <= move->to.area) {
        mg_place from = mg_spot_of_order(layout, move).at;
        mg_place to = mg_spot_of_order(layout, mg_oncoming(routing, move)).at;
        mg_draw_burst(&layout->artist, mg_between(from, mg_layout_toward(layout, from, to), 0.5),
                      radius);
    }
}

void mg_mark_conflicts(mg_routing *routing, const mg_polyline *arrows)
{
    const mg_layout *layout = routing->layout;
    const mapgen_state *state = layout->state;
    if (layout->view != MAPGEN_RESOLUTION) {
        return;
    }
    layout->scene->z_layer = MG_CONFLICTS;
    for (int i = 0; i < state->orders.count; i++) {
        const mg_order *order = &state->orders.at[i];
        /* A unit that was driven out of its home as well has none to go back to. */
        bool is_homeless = order->verb == MG_MOVE && mg_spot_of_order(layout, order).is_set_off;
        if (has_bounced(order) && !is_deadlocked(routing, order) && !is_homeless) {
            draw_way_back(routing, order, arrows[i]);
        }
    }
    for (int i = 0; i < state->orders.count; i++) {
        const mg_order *order = &state->orders.at[i];
        if (has_bounced(order)) {
            mark_bounce(routing, order, arrows[i]);
            layout->marks[order->to.area].has_bounce = true;
        }
    }
    for (int i = 0; i < state->standoffs.count; i++) {
        mg_location location = {state->standoffs.at[i], MG_NONE};
        if (!layout->marks[location.area].has_bounce) {
            mark_contested(layout, location,
                           mg_shifted(mg_layout_position(layout, location), -1, -1));
        }
    }
}
