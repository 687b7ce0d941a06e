/* Valid multipolygons, made of a mesh's arcs. */
#ifndef MG_OUTLINES_H
#define MG_OUTLINES_H

#include "model/mesh.h"

/* Some consecutive items of another array. */
typedef struct mg_span {
    int first, count;
} mg_span;

typedef MG_ARRAY(mg_span) mg_spans;

/* A polygon's first ring is its shell, clockwise on screen, and the rest are its holes, which run
 * the other way. No ring touches itself. Polygons, holes and the start of each ring follow the
 * order of the arcs. */
typedef struct mg_outlines {
    mg_spans shapes;   /* of polygons */
    mg_spans polygons; /* of rings */
    mg_spans rings;    /* of sides */
    mg_ints sides;
} mg_outlines;

/* Outlines `shape_count` shapes, each the union of the faces that `shape_of_face` gives to it
 * (MG_NONE leaves a face out). With NULL, each face is a shape. The pool owns the outlines.
 * Gives MAPGEN_BAD_INPUT, and reports nothing, if the arcs round some piece do not close. */
mapgen_status mg_outlines_make(mg_pool *pool, mg_outlines *outlines, const mg_mesh *mesh,
                               const int *shape_of_face, int shape_count);

/* The sides of all of a shape's rings, which are consecutive. */
mg_span mg_shape_sides(const mg_outlines *outlines, int shape);

/* Replaces `points` with those of a ring, the first repeated at the end. */
mapgen_status mg_ring_points(mg_pool *pool, mg_points *points, const mg_mesh *mesh,
                             const mg_outlines *outlines, int ring);

#endif
