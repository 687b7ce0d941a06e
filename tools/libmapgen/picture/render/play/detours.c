/* Steering lines round the units, and the ends of moves, that they do not concern. */
#include "picture/render/play/routing.h"

enum {
    MOST_IN_THE_WAY = 16,
    MOST_PROBES = 200,
    BOWS = 9 /* straight, and then ever wider to either side */
};

/* In the frame of the straight line: how far along it, and how far to its right. */
typedef struct obstacles {
    mg_place at[MOST_IN_THE_WAY];
    int count;
} obstacles;

static void note_obstacle(const mg_layout *layout, obstacles *found, mg_place at, mg_place from,
                          mg_place to)
{
    at = mg_layout_toward(layout, mg_between(from, to, 0.5), at);
    mg_place heading = mg_heading(from, to);
    mg_place seen = {heading.x * (at.x - from.x) + heading.y * (at.y - from.y),
                     heading.x * (at.y - from.y) - heading.y * (at.x - from.x)};
    for (int i = 0; i < found->count; i++) {
        if (found->at[i].x == seen.x && found->at[i].y == seen.y) {
            return;
        }
    }
    double margin = layout->style->units.radius;
    if (found->count < MOST_IN_THE_WAY && seen.x > margin &&
        seen.x < mg_distance(from, to) - margin) {
        found->at[found->count++] = seen;
    }
}

static void search_area(const mg_layout *layout, obstacles *found, int area, mg_place from,
                        mg_place to)
{
    if (layout->standing[area] != MG_NONE || layout->marks[area].arrivals > 0) {
        note_obstacle(layout, found, mg_layout_position(layout, (mg_location){area, MG_NONE}), from,
                      to);
    }
    if (layout->dislodged[area] != MG_NONE) {
        note_obstacle(layout, found, layout->placed_units.at[layout->dislodged[area]].at, from, to);
    }
}

/* Looks in the areas along the line and beside it, so that the cost is not that of all units. */
static obstacles find_obstacles(const mg_layout *layout, mg_place from, mg_place to)
{
    obstacles found = {0};
    double radius = fmax(layout->style->units.radius, 1);
    mg_place heading = mg_heading(from, to);
    int probes = (int)fmin(mg_distance(from, to) / radius, MOST_PROBES);
    for (int i = 1; i < probes; i++) {
        for (int side = -2; side <= 2; side++) {
            double aside = 1.2 * side * radius;
            int area =
                mg_layout_area_at(layout, mg_shifted(mg_between(from, to, (double)i / probes),
                                                     -heading.y * aside, heading.x * aside));
            if (area != MG_NONE) {
                search_area(layout, &found, area, from, to);
            }
        }
    }
    return found;
}

/* How far to the right the middle of the line should be. */
static double choose_bow(const mg_layout *layout, mg_place from, mg_place to)
{
    obstacles found = find_obstacles(layout, from, to);
    double radius = layout->style->units.radius;
    double length = mg_distance(from, to);
    double best = 0;
    double least_cost = INFINITY;
    for (int i = 0; i < BOWS; i++) {
        int steps = (i + 1) / 2;
        double bow = (i % 2 ? 0.75 : -0.75) * steps * radius;
        double cost = 0.12 * fabs(bow);
        for (int k = 0; k < found.count; k++) {
            double gap = fabs(bow * sin(M_PI * found.at[k].x / length) - found.at[k].y);
            /* A near miss counts a little, since other lanes may run beside this one. */
            cost += fmax(1.6 * radius - gap, 0) + 0.1 * fmax(4 * radius - gap, 0);
        }
        if (cost < least_cost && fabs(bow) <= length / 3) {
            least_cost = cost;
            best = bow;
        }
    }
    return best;
}

mg_polyline mg_route_line(const mg_layout *layout, mg_place from, mg_place to)
{
    to = mg_layout_toward(layout, from, to);
    bool is_reversed = from.x != to.x ? from.x > to.x : from.y > to.y;
    double bow = is_reversed ? -choose_bow(layout, to, from) : choose_bow(layout, from, to);
    mg_polyline straight = mg_polyline_between(layout->scene, from, to);
    return bow != 0 ? mg_polyline_beside(layout->scene, straight, bow, INFINITY, INFINITY)
                    : straight;
}
