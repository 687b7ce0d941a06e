/* Checking that a mesh from a file divides the plane, as one traced from pixels always does. */
#ifndef MG_OVERLAPS_H
#define MG_OVERLAPS_H

#include "model/mesh.h"

/* Gives MAPGEN_BAD_INPUT, and a place near the fault, if two lines cross or lie on each other, or
 * if the lines round a face disagree on which area it belongs to. Gives MAPGEN_OVER_LIMIT if they
 * are longer than any picture could make them. Reports nothing. */
mapgen_status mg_find_overlap(const mg_mesh *mesh, int height, mg_point *fault);

#endif
