/* The start of a game, for engines that need two players. */
#ifndef MG_STAND_IN_POWERS_H
#define MG_STAND_IN_POWERS_H

#include "write/export/export.h"

/* Points `job->map` at a copy with stand-in powers, and says so, if the map has fewer than two.
 * Each has an army on a neutral center, while there is one. */
mapgen_status mg_add_stand_in_powers(mg_export *job);

#endif
