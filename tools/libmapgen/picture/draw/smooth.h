/* Turning pixel staircases back into the lines that were painted. */
#ifndef MG_SMOOTH_H
#define MG_SMOOTH_H

#include "model/map.h"
#include "picture/draw/paths.h"

/* Gives `curves` one line for each arc of the mesh, within a pixel of it. Junctions, square
 * corners and the picture's frame stay where they are, and so does an arc that was simplified. */
mapgen_status mg_smooth_arcs(mg_pool *pool, mg_paths *curves, const mapgen_map *map);

/* Whether the straight line from a to b runs along the picture's frame. */
static inline bool mg_along_frame(int width, int height, mg_place a, mg_place b)
{
    return (a.x == b.x && (a.x == 0 || a.x == width)) ||
           (a.y == b.y && (a.y == 0 || a.y == height));
}

#endif
