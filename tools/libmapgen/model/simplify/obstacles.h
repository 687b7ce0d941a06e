/* The points that a border must not be moved across: those of all borders, and the anchors.
 *
 * If no such point lies between a stretch of border and the straight line that replaces it, then
 * the line crosses no other, and every ring and anchor stays on the side where it was. */
#ifndef MG_OBSTACLES_H
#define MG_OBSTACLES_H

#include "model/map.h"

typedef struct mg_obstacle {
    int x, y;  /* in thousandths of a pixel */
    int point; /* in the mesh, or MG_NONE for an anchor */
} mg_obstacle;

typedef struct mg_obstacles {
    const mg_point *points;
    const bool *dropped;         /* by point */
    MG_ARRAY(mg_obstacle) items; /* in bands from the top, each sorted by x */
    int *band_starts;
} mg_obstacles;

/* The pool owns the obstacles, which borrow the map's points and `dropped`. A point stops being
 * an obstacle when it is marked there. */
mapgen_status mg_obstacles_make(mg_pool *pool, mg_obstacles *obstacles, const mapgen_map *map,
                                const bool *dropped);

/* Whether any lies on the line from one point of an arc to a later one, or between the two. */
bool mg_obstacles_block(const mg_obstacles *obstacles, int first, int last);

#endif
