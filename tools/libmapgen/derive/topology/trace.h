/* From runs to the mesh. */
#ifndef MG_TRACE_H
#define MG_TRACE_H

#include "base/raster/raster.h"
#include "model/mesh.h"

/* Traces the arcs and nodes, in order, of a raster labelled by piece. `face_of_piece` is left to
 * the caller. The pool owns the mesh. */
mapgen_status mg_trace(mg_pool *pool, mg_mesh *mesh, const mg_raster *pieces);

#endif
