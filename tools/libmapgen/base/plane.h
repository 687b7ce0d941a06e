/* Points, places and boxes in the plane, and arithmetic on them. */
#ifndef MG_PLANE_H
#define MG_PLANE_H

#include "base/memory.h"

#include <math.h>

/* A pixel, or the corner at its top left. y runs down. */
typedef struct mg_point {
    int x, y;
} mg_point;

/* A place between corners: the middle of pixel 0,0 is 0.5,0.5. */
typedef struct mg_place {
    double x, y;
} mg_place;

/* Its users say whether the right and bottom edges are inside it. */
typedef struct mg_box {
    int left, top, right, bottom;
} mg_box;

/* The steps to the pixels round one. The four at its sides come first. */
static const mg_point mg_around[] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                     {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

/* NaN gives `least`. */
static inline double mg_clamp(double value, double least, double most)
{
    return value > least ? (value < most ? value : most) : least;
}

/* The first row or column past a coordinate, from 0 to `count`. */
static inline int mg_first_past(double coordinate, int count)
{
    return (int)mg_clamp(coordinate + 1, 0, count);
}

static inline double mg_distance(mg_place a, mg_place b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* For points less than 32,768 px apart. */
static inline int mg_squared_distance(mg_point a, mg_point b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline double mg_line_length(const mg_place *places, int count)
{
    double length = 0;
    for (int i = 1; i < count; i++) {
        length += mg_distance(places[i - 1], places[i]);
    }
    return length;
}

/* The place that is `share` of the way from a to b. */
static inline mg_place mg_between(mg_place a, mg_place b, double share)
{
    return (mg_place){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* To whole thousandths of a pixel, which is how the model holds places. */
static inline mg_place mg_round_place(mg_place place)
{
    return (mg_place){round(place.x * 1000) / 1000, round(place.y * 1000) / 1000};
}

/* On a map of this width that wraps, the copy of a place that is nearest to `from`. */
static inline mg_place mg_nearest_copy(mg_place place, mg_place from, double width)
{
    return (mg_place){place.x + width * round((from.x - place.x) / width), place.y};
}

static inline mg_box mg_box_at(mg_point point)
{
    return (mg_box){point.x, point.y, point.x, point.y};
}

static inline mg_box mg_box_around(mg_box a, mg_box b)
{
    return (mg_box){mg_min(a.left, b.left), mg_min(a.top, b.top), mg_max(a.right, b.right),
                    mg_max(a.bottom, b.bottom)};
}

static inline double mg_box_gap(mg_box a, mg_box b)
{
    double dx = mg_max(0, mg_max(a.left - b.right, b.left - a.right));
    double dy = mg_max(0, mg_max(a.top - b.bottom, b.top - a.bottom));
    return sqrt(dx * dx + dy * dy);
}

#endif
