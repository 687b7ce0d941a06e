/* From runs to the mesh. */
#ifndef MG_TRACE_H
#define MG_TRACE_H

#include "base/raster/raster.h"
#include "model/mesh.h"

/* Traces the arcs and nodes, in order. The pool owns the mesh, which has no pieces yet. */
mapgen_status mg_trace(mg_pool *pool, mg_mesh *mesh, const mg_raster *faces);
/* Gives each arc its two pieces, from the same raster labelled by piece. */
void mg_find_sides(mg_mesh *mesh, const mg_raster *pieces);

#endif
