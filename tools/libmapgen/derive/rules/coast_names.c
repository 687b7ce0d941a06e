/* Naming derived coasts by the way that they face. */
#include "derive/rules/shores.h"

#include <math.h>

static const struct {
    const char *name;
    mg_place way;
} compass[] = {{"nc", {0, -1}}, {"ec", {1, 0}}, {"sc", {0, 1}}, {"wc", {-1, 0}}};

/* A shore's outward normals add up to the line between its ends, turned by a right angle. */
static void find_facings(const mg_rules *rules, const mg_coastline *coastline, mg_place *facings)
{
    for (int i = 0; i < coastline->touches_on_shores; i++) {
        const mg_touch *touch = &coastline->touches.at[i];
        mg_point start = mg_side_point(&rules->mesh, touch->side, 0);
        mg_point end = mg_side_point(&rules->mesh, mg_side_opposite(touch->side), 0);
        facings[touch->coast].x += end.y - start.y;
        facings[touch->coast].y -= end.x - start.x;
    }
}

static double fit(mg_place facing, int point)
{
    double length = sqrt(facing.x * facing.x + facing.y * facing.y);
    double along = facing.x * compass[point].way.x + facing.y * compass[point].way.y;
    return length > 0 ? along / length : 0;
}

/* Gives out the best fit among the unnamed coasts and the unused names, if it is not misleading. */
static bool give_best_name(mg_coastline *coastline, const mg_place *facings, int *uses)
{
    double best_fit = -0.5;
    int best_coast = MG_NONE;
    int best_point = 0;
    for (int coast = 0; coast < coastline->coasts.count; coast++) {
        for (int point = 0; point < MG_COUNT_OF(compass); point++) {
            if (!coastline->coasts.at[coast].name && !uses[point] &&
                fit(facings[coast], point) > best_fit) {
                best_fit = fit(facings[coast], point);
                best_coast = coast;
                best_point = point;
            }
        }
    }
    if (best_coast != MG_NONE) {
        coastline->coasts.at[best_coast].name = compass[best_point].name;
        uses[best_point]++;
    }
    return best_coast != MG_NONE;
}

static int nearest_point(mg_place facing)
{
    int best = 0;
    for (int point = 1; point < MG_COUNT_OF(compass); point++) {
        best = fit(facing, point) > fit(facing, best) ? point : best;
    }
    return best;
}

mapgen_status mg_name_coasts(const mg_rules *rules, mg_coastline *coastline)
{
    mg_place *facings;
    MG_TRY(MG_NEW(&coastline->pool, facings, coastline->coasts.count));
    find_facings(rules, coastline, facings);

    int uses[MG_COUNT_OF(compass)] = {0};
    while (give_best_name(coastline, facings, uses)) {
    }
    for (int i = 0; i < coastline->coasts.count; i++) {
        mg_draft_coast *coast = &coastline->coasts.at[i];
        if (!coast->name) {
            int point = nearest_point(facings[i]);
            MG_TRY(mg_format(&coastline->pool, &coast->name, "%s%d", compass[point].name,
                             ++uses[point]));
        }
    }
    return MAPGEN_OK;
}
