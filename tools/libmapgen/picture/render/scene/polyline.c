#include "picture/render/scene/polyline.h"

enum {
    STEPS_IN_A_LEG = 24
};

static void extend(mg_scene *scene, mg_polyline *polyline, mg_place place)
{
    if (!mg_scene_check(scene, MG_PUSH(&scene->pool, polyline, place))) {
        polyline->count = 0;
    }
}

mg_place mg_heading(mg_place a, mg_place b)
{
    double length = mg_distance(a, b);
    return length > 0 ? (mg_place){(b.x - a.x) / length, (b.y - a.y) / length} : (mg_place){1, 0};
}

/* Halfway between the way in and the way out. */
static mg_place heading_at(const mg_place *places, int count, int index)
{
    if (index == 0 || index == count - 1) {
        return mg_heading(places[mg_max(index - 1, 0)], places[mg_min(index + 1, count - 1)]);
    }
    mg_place in = mg_heading(places[index - 1], places[index]);
    mg_place out = mg_heading(places[index], places[index + 1]);
    return mg_heading((mg_place){-in.x, -in.y}, out);
}

static mg_place on_curve(const mg_place controls[4], double share)
{
    mg_place middle = mg_between(controls[1], controls[2], share);
    mg_place early = mg_between(mg_between(controls[0], controls[1], share), middle, share);
    mg_place late = mg_between(middle, mg_between(controls[2], controls[3], share), share);
    return mg_between(early, late, share);
}

mg_polyline mg_polyline_through(mg_scene *scene, const mg_place *stops, int count)
{
    mg_polyline polyline = {0};
    extend(scene, &polyline, stops[0]);
    for (int leg = 0; leg + 1 < count; leg++) {
        mg_place from = stops[leg];
        mg_place to = stops[leg + 1];
        double pull = mg_distance(from, to) / 3;
        mg_place out = heading_at(stops, count, leg);
        mg_place in = heading_at(stops, count, leg + 1);
        const mg_place controls[] = {from, mg_shifted(from, pull * out.x, pull * out.y),
                                     mg_shifted(to, -pull * in.x, -pull * in.y), to};
        for (int step = 1; step <= STEPS_IN_A_LEG; step++) {
            extend(scene, &polyline, on_curve(controls, (double)step / STEPS_IN_A_LEG));
        }
    }
    return polyline;
}

static double eased(double distance, double lead)
{
    return distance < lead ? sin(M_PI_2 * distance / lead) : 1;
}

mg_polyline mg_polyline_beside(mg_scene *scene, mg_polyline polyline, double offset, double lead_in,
                               double lead_out)
{
    mg_polyline moved = {0};
    double length = mg_polyline_length(polyline);
    double gone = 0;
    for (int i = 0; i < polyline.count; i++) {
        gone += i ? mg_distance(polyline.at[i - 1], polyline.at[i]) : 0;
        double aside = offset * eased(gone, fmin(lead_in, length / 2)) *
                       eased(fmax(length - gone, 0), fmin(lead_out, length / 2));
        mg_place heading = heading_at(polyline.at, polyline.count, i);
        extend(scene, &moved, mg_shifted(polyline.at[i], -heading.y * aside, heading.x * aside));
    }
    return moved;
}

mg_place mg_polyline_at(mg_polyline polyline, double distance)
{
    for (int i = 1; i < polyline.count; i++) {
        double step = mg_distance(polyline.at[i - 1], polyline.at[i]);
        if (distance <= step || i == polyline.count - 1) {
            mg_place heading = mg_heading(polyline.at[i - 1], polyline.at[i]);
            return mg_shifted(polyline.at[i - 1], distance * heading.x, distance * heading.y);
        }
        distance -= step;
    }
    return (mg_place){0, 0};
}

mg_polyline mg_polyline_cut(mg_scene *scene, mg_polyline polyline, double at_start, double at_end)
{
    const double shortest_step = 0.01; /* any shorter has no direction to speak of */
    double end = fmax(mg_polyline_length(polyline) - at_end, at_start + shortest_step);
    mg_polyline kept = {0};
    extend(scene, &kept, mg_polyline_at(polyline, at_start));
    double gone = 0;
    for (int i = 1; i < polyline.count; i++) {
        gone += mg_distance(polyline.at[i - 1], polyline.at[i]);
        if (gone > at_start + shortest_step && gone < end - shortest_step) {
            extend(scene, &kept, polyline.at[i]);
        }
    }
    extend(scene, &kept, mg_polyline_at(polyline, end));
    return kept;
}
