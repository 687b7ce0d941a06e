/* Rolling a mesh into a cylinder, for maps whose left edge meets the right. */
#ifndef MG_GLUE_H
#define MG_GLUE_H

#include "model/mesh.h"

/* Pieces that face each other across the edges share an arc of `glued`, which lies on the left
 * edge. Such a mesh is for rules, and cannot be drawn or stored. The pool owns its arcs, and it
 * shares the rest with `flat`, whose points must have room after them for 2 * height more. */
mapgen_status mg_glue_edges(mg_pool *pool, mg_mesh *glued, const mg_mesh *flat, int width,
                            int height);

#endif
