/* Cutting a line into dashes. Cairo's dashing would restart in every band, and could end a line in
 * a gap. */
#ifndef MG_DASHES_H
#define MG_DASHES_H

#include "picture/draw/paths.h"
#include "picture/draw/style.h"

/* Adds the dashes of a line. The pattern is stretched so that the line starts and ends on half a
 * dash: junctions are always drawn, and a loop shows no join. */
mapgen_status mg_add_dashes(mg_pool *pool, mg_paths *paths, const mg_pen *pen,
                            const mg_place *places, int count);

#endif
