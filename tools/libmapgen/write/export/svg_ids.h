/* The ids of an SVG's elements, which must be unique and of plain letters. */
#ifndef MG_SVG_IDS_H
#define MG_SVG_IDS_H

#include "write/export/export.h"

typedef struct mg_svg_ids {
    const char **at[MG_TABLE_COUNT]; /* for areas, provinces and regions, by row */
    mg_names taken;
} mg_svg_ids;

/* Fills zeroed ids, which the job's pool owns, and reports those that are not the map's own. */
mapgen_status mg_give_svg_ids(mg_export *job, mg_svg_ids *ids);

#endif
