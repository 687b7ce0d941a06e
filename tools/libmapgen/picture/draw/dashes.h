/* Cutting a line into dashes. Cairo's own would begin anew in every band, and end anyhow. */
#ifndef MG_DASHES_H
#define MG_DASHES_H

#include "picture/draw/paths.h"
#include "picture/draw/style.h"

/* Adds what the pen inks of a line. The pattern is stretched so that the line starts and ends on
 * half a dash: junctions are always inked, and a loop shows no join. */
mapgen_status mg_add_dashes(mg_pool *pool, mg_paths *paths, const mg_pen *pen,
                            const mg_place *places, int count);

#endif
