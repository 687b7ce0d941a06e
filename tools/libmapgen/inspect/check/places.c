/* Questions of distance that several checks ask. */
#include "inspect/check/checker.h"

#include <math.h>

enum {
    FAR_IN_WIDTHS = 2,
    /* Of the map's longer side. They matter on a map so small that no gap is two tiles wide. */
    NEVER_FAR_PERCENT = 10,
    FAR_FOR_SMALL_SHAPES_PERCENT = 25,
    ALWAYS_FAR_PERCENT = 40
};

bool mg_is_far(const mg_checker *checker, double gap, const mg_area *area, double piece_pixels)
{
    double percent = 100 * gap / mg_max(checker->map->width, checker->map->height);
    double width = fmax(checker->measures.usual_width, sqrt((double)area->pixels));
    return (percent > NEVER_FAR_PERCENT && gap > FAR_IN_WIDTHS * width) ||
           (percent > FAR_FOR_SMALL_SHAPES_PERCENT && gap > FAR_IN_WIDTHS * sqrt(piece_pixels)) ||
           percent > ALWAYS_FAR_PERCENT;
}

static mg_point nearest_corner(const mapgen_map *map, int area, mg_point to)
{
    mg_span sides = mg_shape_sides(&map->face_outlines, area);
    mg_point nearest = {0};
    double least = INFINITY;
    for (int s = sides.first; s < sides.first + sides.count; s++) {
        mg_side side = map->face_outlines.sides.at[s];
        for (int i = 1; i < mg_side_arc(&map->mesh, side)->point_count; i++) {
            mg_point at = mg_side_point(&map->mesh, side, i);
            double distance = mg_map_distance(map, (mg_place){at.x, at.y}, (mg_place){to.x, to.y});
            if (distance < least) {
                nearest = at;
                least = distance;
            }
        }
    }
    return nearest;
}

/* Stepping to and fro between the outlines costs their sum, where trying each pair of corners
 * would cost their product. */
mg_point mg_place_between(const mg_checker *checker, int a, int b)
{
    const mapgen_map *map = checker->map;
    const mg_contact *contact = mg_longest_contact(&checker->measures, a, b);
    if (contact) {
        return contact->middle;
    }
    mg_point at = {(int)map->areas.at[a].anchor.x, (int)map->areas.at[a].anchor.y};
    for (int round = 0; round < 2; round++) {
        at = nearest_corner(map, a, nearest_corner(map, b, at));
    }
    return mg_pixel_at_corner(map, at);
}
