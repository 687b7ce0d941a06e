/* The two flat pictures of an OpenRaster file. */
#ifndef MG_ORA_MERGE_H
#define MG_ORA_MERGE_H

#include "start/outline/files/ora.h"

/* Lays the visible layers over each other a row at a time, and
 * writes PNGs of the result at full size and within 256 px. */
mapgen_status mg_ora_merge(const mg_ora_picture *picture, const mg_draft *merged,
                           const mg_draft *thumbnail, mapgen_report *report);

#endif
