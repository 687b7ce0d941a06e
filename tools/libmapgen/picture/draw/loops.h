/* The outlines of fills, as loops of smoothed arcs. */
#ifndef MG_LOOPS_H
#define MG_LOOPS_H

#include "picture/draw/paths.h"

/* Which fill a piece has, or MG_NONE. The piece may be MG_NONE too. */
typedef int mg_fill_fn(const void *context, int piece);

/* Adds to each of `fills` the loops that have it on their right and another fill on their left.
 * `curves` has a line for each arc. */
mapgen_status mg_trace_loops(mg_pool *pool, mg_paths *fills, const mg_mesh *mesh,
                             const mg_paths *curves, mg_fill_fn *fill_of, const void *context);

/* Appends a side's curve to a chain that is empty or ends where the side starts. */
mapgen_status mg_extend_by_side(mg_pool *pool, mg_places *chain, const mg_paths *curves,
                                mg_side side);

#endif
