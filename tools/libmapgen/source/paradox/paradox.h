/* The map folders of Paradox games, in the terms of map.json and areas.csv. */
#ifndef MG_PARADOX_H
#define MG_PARADOX_H

#include "source/design.h"
#include "source/paradox/script.h"

/* If the folder has definition.csv and a provinces picture, reads it into the design and sets
 * `is_paradox`. The picture's path is relative to the design's `layers_folder`. */
mapgen_status mg_paradox_read(mg_pool *pool, mg_design *design, const char *folder,
                              mapgen_report *report);

/* The rest is shared by the files of this folder. */

typedef struct mg_paradox {
    mg_pool *pool;
    mg_design *design;
    mapgen_report *report;
    mg_ints ids;     /* of the design's rows */
    bool has_types;  /* definition.csv says land, sea or lake, as in Hearts of Iron IV */
    bool has_header; /* it starts with names of columns, as in Europa Universalis IV */
} mg_paradox;

mapgen_status mg_paradox_read_definitions(mg_paradox *map, const char *path);
mapgen_status mg_paradox_read_adjacencies(mg_paradox *map, const char *path);
/* Makes seas, lakes and wastelands of the rows that the script lists as such. */
mapgen_status mg_paradox_apply_lists(mg_paradox *map, const mg_script *script);
/* Reports the lists of ids in default.map that have no effect on the map, once for each key. */
mapgen_status mg_paradox_report_unused_lists(const mg_paradox *map, const mg_script *index);

#endif
