/* The borders that pass through each row of pixels, from left to right.
 *
 * Every point of a mesh is a pixel's corner and no two lines cross, so their order is the same at
 * every height within a row, also on a simplified map. */
#ifndef MG_CROSSINGS_H
#define MG_CROSSINGS_H

#include "base/report.h"
#include "model/map.h"

typedef struct mg_crossing {
    double x;       /* at the middle of the row */
    int line;       /* the first of its two points in the mesh */
    int face_after; /* the face on its right, or MG_NONE */
} mg_crossing;

/* Row y has at[row_starts[y]] up to at[row_starts[y + 1] - 1]. */
typedef struct mg_crossings {
    const mg_mesh *mesh; /* borrowed */
    mg_crossing *at;
    int *row_starts;
} mg_crossings;

/* The pool owns the crossings. */
mapgen_status mg_crossings_make(mg_pool *pool, mg_crossings *crossings, const mapgen_map *map,
                                mapgen_report *report);

/* The face at a place, or MG_NONE. Its y must be at least 0, and less than the map's height. */
int mg_crossings_face_at(const mg_crossings *crossings, mg_place place);

#endif
