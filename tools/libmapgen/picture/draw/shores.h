/* Where each separate coast runs. The model has only its moves, so it is found from those. */
#ifndef MG_SHORES_H
#define MG_SHORES_H

#include "picture/draw/paths.h"
#include "picture/draw/pieces.h"

/* Makes `*shores`, with the lines of each of the map's coasts, which the pool owns. A coast that
 * only links reach has none. `curves` has a line for each arc. */
mapgen_status mg_trace_shores(mg_pool *pool, mg_paths **shores, const mg_drawn_pieces *pieces,
                              const mg_paths *curves);

/* Whether a fleet on the coast has a move to or from the area, which may be MG_NONE. */
bool mg_coast_reaches(const mapgen_map *map, int coast, int area);

#endif
