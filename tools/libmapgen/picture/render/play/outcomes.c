#include "picture/render/play/outcomes.h"

/* Beside a unit a burst is smaller. */
static const double small_burst = 0.65;

static bool shows_result(const mg_board *board, const mg_order *order)
{
    return board->view == MAPGEN_RESOLUTION && order->result != MG_NO_RESULT;
}

static void mark_result(const mg_board *board, const mg_order *order, mg_place at)
{
    if (!shows_result(board, order)) {
        return;
    }
    bool stays = order->verb == MG_HOLD || order->verb == MG_CONVOY;
    bool travels = order->verb == MG_MOVE || order->verb == MG_RETREAT;
    board->scene->stratum = MG_OUTCOMES;
    if (order->result == MG_SUCCESS) {
        mg_draw_tick(&board->artist, at);
    } else if (order->result == MG_DISLODGED && stays) {
        mg_draw_dislodged_mark(&board->artist, at);
    } else if (order->result != MG_BOUNCE || !travels) {
        mg_draw_cross(&board->artist, at);
    }
}

/* Pushes a place out to a distance from a unit, so that its letter still shows. */
static mg_place clear_of(const mg_board *board, int counter, mg_place at, double least)
{
    if (counter == MG_NONE) {
        return at;
    }
    mg_place middle = mg_board_toward(board, at, board->counters.at[counter].at);
    mg_place away = mg_heading(middle, at);
    double distance = fmax(mg_distance(middle, at), least);
    return mg_shifted(middle, distance * away.x, distance * away.y);
}

void mg_mark_tip(const mg_board *board, const mg_order *order, mg_trail arrow)
{
    double radius = board->style->arrows.mark_radius;
    mg_place at = mg_trail_at(arrow, mg_trail_length(arrow) + 0.9 * radius);
    int area = order->to.area;
    if (area != MG_NONE) {
        double least = board->style->units.radius + 0.2 * radius;
        at = clear_of(board, board->standing[area], at, least);
        at = clear_of(board, board->dislodged[area], at, least);
        board->bustle[area].is_marked |= shows_result(board, order);
    }
    mark_result(board, order, at);
}

void mg_mark_rim(const mg_board *board, const mg_order *order, mg_place middle, double radius)
{
    radius += order->result == MG_DISLODGED ? board->style->units.dislodged_ring_width : 0;
    mark_result(board, order, mg_shifted(middle, M_SQRT1_2 * radius, -M_SQRT1_2 * radius));
}

void mg_mark_support(const mg_board *board, const mg_order *order, mg_trail line, mg_trail ending)
{
    if (order->result != MG_CUT && order->result != MG_DISLODGED) {
        mg_mark_tip(board, order, ending);
    } else if (board->view == MAPGEN_RESOLUTION) {
        double half = mg_trail_length(line) / 2;
        mg_place middle = mg_trail_at(line, half);
        board->scene->stratum = MG_OUTCOMES;
        mg_draw_cut(&board->artist, middle, mg_heading(middle, mg_trail_at(line, half + 1)));
    }
}

/* It swings out beyond the lanes that are taken, on the side that has fewer. After a long move it
 * only starts home, since a second line of that length would tell nothing more. */
static void draw_way_back(mg_traffic *traffic, const mg_order *order, mg_trail arrow)
{
    const mg_board *board = traffic->board;
    const mg_style *style = board->style;
    int from = order->to.area;
    int home = order->at.area;
    mg_convoy *convoy = mg_convoy_between(traffic, home, from);
    bool is_afloat = convoy && convoy->is_boarded;
    mg_road *road = is_afloat ? &convoy->road : mg_road_between(traffic, from, home);
    mg_hand hand = mg_oncoming(traffic, order) || is_afloat ? MG_LEFT : MG_EITHER;
    double lane = mg_take_lane(traffic, road, from, home, hand, false);

    double length = mg_trail_length(arrow);
    double reach = fmin(length, 7 * style->units.radius);
    mg_trail straight = mg_trail_between(board->scene, mg_trail_at(arrow, length),
                                         mg_trail_at(arrow, length - reach));
    double swing = copysign(fabs(lane) + 0.08 * reach, lane);
    mg_trail curve = mg_trail_beside(board->scene, straight, swing, reach, reach);
    curve =
        mg_trail_cut(board->scene, curve, style->arrows.mark_radius, 1.15 * style->units.radius);
    mg_draw_arrow(&board->artist, curve, mg_pen_for(style, MG_BOUNCE_STROKE, style->colors.bounce));
}

static bool has_bounced(const mg_order *order)
{
    return order->result == MG_BOUNCE && (order->verb == MG_MOVE || order->verb == MG_RETREAT);
}

/* Two cramped moves that stop each other share one burst, between their arrows. */
static bool is_deadlocked(const mg_traffic *traffic, const mg_order *move)
{
    const mg_order *other = mg_oncoming(traffic, move);
    return other && has_bounced(move) && has_bounced(other) && mg_is_cramped(traffic, move) &&
           mg_is_cramped(traffic, other);
}

/* Only a standoff gets a large burst in the middle of the area. */
static bool stays_vacant(const mg_board *board, int area)
{
    return board->standing[area] == MG_NONE && !board->bustle[area].is_entered;
}

double mg_room_for_burst(const mg_traffic *traffic, const mg_order *move)
{
    const mg_board *board = traffic->board;
    bool has_burst = shows_result(board, move) && has_bounced(move) &&
                     !stays_vacant(board, move->to.area) && !is_deadlocked(traffic, move);
    return has_burst ? small_burst * board->style->arrows.standoff_radius : 0;
}

/* A burst never hides a unit: where one stands or gets in, it goes at `beside`, or further out. */
static void mark_contested(const mg_board *board, mg_post post, mg_place beside)
{
    double radius = board->style->arrows.standoff_radius;
    if (stays_vacant(board, post.area)) {
        mg_draw_burst(&board->artist, mg_board_post(board, post), radius);
    } else {
        radius *= small_burst;
        double least = board->style->units.radius + 0.9 * radius;
        beside = clear_of(board, board->standing[post.area], beside, least);
        mg_draw_burst(&board->artist, beside, radius);
    }
    board->bustle[post.area].is_marked = true;
}

static void mark_bounce(const mg_traffic *traffic, const mg_order *move, mg_trail arrow)
{
    const mg_board *board = traffic->board;
    double radius = small_burst * board->style->arrows.standoff_radius;
    if (!is_deadlocked(traffic, move)) {
        mark_contested(board, move->to, mg_trail_at(arrow, mg_trail_length(arrow) + 0.7 * radius));
    } else if (move->at.area <= move->to.area) {
        mg_place from = mg_spot_of_order(board, move).at;
        mg_place to = mg_spot_of_order(board, mg_oncoming(traffic, move)).at;
        mg_draw_burst(&board->artist, mg_between(from, mg_board_toward(board, from, to), 0.5),
                      radius);
    }
}

void mg_mark_conflicts(mg_traffic *traffic, const mg_trail *arrows)
{
    const mg_board *board = traffic->board;
    const mapgen_state *state = board->state;
    bool *has_burst;
    if (board->view != MAPGEN_RESOLUTION ||
        !mg_scene_check(board->scene,
                        MG_NEW(&board->scene->pool, has_burst, board->map->areas.count))) {
        return;
    }
    board->scene->stratum = MG_CONFLICTS;
    for (int i = 0; i < state->orders.count; i++) {
        const mg_order *order = &state->orders.at[i];
        /* A unit that was driven out of its home as well has none to go back to. */
        bool is_homeless = order->verb == MG_MOVE && mg_spot_of_order(board, order).is_set_off;
        if (has_bounced(order) && !is_deadlocked(traffic, order) && !is_homeless) {
            draw_way_back(traffic, order, arrows[i]);
        }
    }
    for (int i = 0; i < state->orders.count; i++) {
        const mg_order *order = &state->orders.at[i];
        if (has_bounced(order)) {
            mark_bounce(traffic, order, arrows[i]);
            has_burst[order->to.area] = true;
        }
    }
    for (int i = 0; i < state->standoffs.count; i++) {
        mg_post post = {state->standoffs.at[i], MG_NONE};
        if (!has_burst[post.area]) {
            mark_contested(board, post, mg_shifted(mg_board_post(board, post), -1, -1));
        }
    }
}
