#include "model/simplify/obstacles.h"

#include <math.h>

enum {
    SCALE = 1000,
    BAND_HEIGHT = 8 * SCALE
};

static mg_point scaled(mg_point point)
{
    return (mg_point){point.x * SCALE, point.y * SCALE};
}

static mapgen_status add_anchors(mg_pool *pool, mg_obstacles *obstacles, const mapgen_map *map)
{
    mg_places anchors = {0};
    MG_TRY(mg_map_list_anchors(pool, &anchors, map));
    for (int i = 0; i < anchors.count; i++) {
        mg_place at = anchors.at[i];
        mg_obstacle added = {(int)lround(at.x * SCALE), (int)lround(at.y * SCALE), MG_NONE};
        MG_TRY(MG_PUSH(pool, &obstacles->items, added));
    }
    return MAPGEN_OK;
}

static int compare_obstacles(const void *first, const void *second)
{
    const mg_obstacle *a = first;
    const mg_obstacle *b = second;
    int order = MG_COMPARE(a->y / BAND_HEIGHT, b->y / BAND_HEIGHT);
    return order ? order : MG_COMPARE(a->x, b->x);
}

mapgen_status mg_obstacles_make(mg_pool *pool, mg_obstacles *obstacles, const mapgen_map *map,
                                const bool *dropped)
{
    const mg_points *points = &map->mesh.points;
    *obstacles = (mg_obstacles){.points = points->at, .dropped = dropped};
    for (int i = 0; i < points->count; i++) {
        mg_point at = scaled(points->at[i]);
        MG_TRY(MG_PUSH(pool, &obstacles->items, (mg_obstacle){at.x, at.y, i}));
    }
    MG_TRY(add_anchors(pool, obstacles, map));
    MG_SORT(&obstacles->items, compare_obstacles);

    int band_count = map->height * SCALE / BAND_HEIGHT + 1;
    MG_TRY(MG_NEW(pool, obstacles->band_starts, band_count + 1));
    for (int band = 0, i = 0; band <= band_count; band++) {
        while (i < obstacles->items.count && obstacles->items.at[i].y / BAND_HEIGHT < band) {
            i++;
        }
        obstacles->band_starts[band] = i;
    }
    return MAPGEN_OK;
}

/* A stretch of an arc, with bounds on the space between it and its straight line. */
typedef struct stretch {
    int first, last;
    mg_point start, end;
    mg_box box;
    int64_t least_turn, most_turn; /* how far it strays to either side of the line */
} stretch;

static stretch measure(const mg_point *points, int first, int last)
{
    mg_point start = scaled(points[first]);
    stretch made = {first, last, start, scaled(points[last]), mg_box_at(start), 0, 0};
    for (int i = first + 1; i <= last; i++) {
        mg_point at = scaled(points[i]);
        made.box = mg_box_around(made.box, mg_box_at(at));
        int64_t aside = mg_turn(start, made.end, at);
        made.least_turn = aside < made.least_turn ? aside : made.least_turn;
        made.most_turn = aside > made.most_turn ? aside : made.most_turn;
    }
    return made;
}

/* Whether the ring made of the stretch and its line winds round a point, or passes through it.
 * A staircase crosses its line at every step, so this ring is no valid polygon, and GEOS defines
 * its predicates only for valid ones. The test is exact, in whole numbers. */
static bool encloses(const mg_point *points, const stretch *along, mg_point at)
{
    int winding = 0;
    mg_point from = along->end;
    for (int i = along->first; i <= along->last; i++) {
        mg_point to = scaled(points[i]);
        if (at.y >= mg_min(from.y, to.y) && at.y <= mg_max(from.y, to.y)) {
            int64_t side = mg_turn(from, to, at);
            if (side == 0 && at.x >= mg_min(from.x, to.x) && at.x <= mg_max(from.x, to.x)) {
                return true;
            }
            bool passes_down = side > 0 && at.y < to.y;
            bool passes_up = side < 0 && at.y < from.y;
            winding += passes_down - passes_up;
        }
        from = to;
    }
    return winding != 0;
}

static bool blocks(const mg_obstacles *obstacles, const stretch *along, mg_obstacle obstacle)
{
    mg_point at = {obstacle.x, obstacle.y};
    if (obstacle.point != MG_NONE) {
        bool is_own = obstacle.point >= along->first && obstacle.point <= along->last;
        bool is_end = !mg_point_compare(at, along->start) || !mg_point_compare(at, along->end);
        if (is_own || is_end || obstacles->dropped[obstacle.point]) {
            return false;
        }
    }
    int64_t aside = mg_turn(along->start, along->end, at);
    bool is_near_line = aside >= along->least_turn && aside <= along->most_turn;
    bool is_in_rows = at.y >= along->box.top && at.y <= along->box.bottom;
    return is_near_line && is_in_rows && encloses(obstacles->points, along, at);
}

/* The first obstacle of a band that is not left of x. */
static int first_from(const mg_obstacles *obstacles, int band, int x)
{
    int low = obstacles->band_starts[band];
    int high = obstacles->band_starts[band + 1];
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (obstacles->items.at[middle].x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool mg_obstacles_block(const mg_obstacles *obstacles, int first, int last)
{
    stretch along = measure(obstacles->points, first, last);
    const mg_obstacle *items = obstacles->items.at;
    for (int band = along.box.top / BAND_HEIGHT; band <= along.box.bottom / BAND_HEIGHT; band++) {
        int end = obstacles->band_starts[band + 1];
        for (int i = first_from(obstacles, band, along.box.left);
             i < end && items[i].x <= along.box.right; i++) {
            if (blocks(obstacles, &along, items[i])) {
                return true;
            }
        }
    }
    return false;
}
