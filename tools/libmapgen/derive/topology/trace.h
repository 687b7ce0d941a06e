/* From runs to the mesh. */
#ifndef MG_TRACE_H
#define MG_TRACE_H

#include "base/raster/pieces.h"
#include "model/mesh.h"

/* Traces the arcs and nodes, in order. The pool owns the mesh, which has no pieces yet. */
mapgen_status mg_trace(mg_pool *pool, mg_mesh *mesh, const mg_raster *faces);
mapgen_status mg_give_pieces(mg_pool *pool, mg_mesh *mesh, const mg_raster *faces,
                             const mg_pieces *pieces);

#endif
