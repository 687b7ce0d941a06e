/* Places well inside a piece, found from the runs. */
#ifndef MG_ANCHORS_H
#define MG_ANCHORS_H

#include "base/raster/pieces.h"

/* For each of `count` pieces, the middle of a pixel that is about as far from its edge as any. */
mapgen_status mg_find_anchors(mg_place *anchors, const mg_raster *raster, const mg_pieces *pieces,
                              const int *wanted, int count);

/* A place in the piece that is near a point of its edge, yet clear of it. `anchor` is that of the
 * piece's area: it sets the scale, and is the answer if nothing better is found. */
mg_place mg_place_near_edge(const mg_raster *raster, const mg_pieces *pieces, int piece,
                            mg_point edge, mg_place anchor);

#endif
