/* The stages from the designer's files to the map model, run in order. */
#ifndef MG_BUILD_H
#define MG_BUILD_H

#include "derive/repair/sheet.h"
#include "model/map.h"

/* A build, with what it learned on the way. A shape is a swatch of the painting's sheets that has
 * an `id`; mg_list_shapes gives them in order. */
typedef struct mg_build {
    mg_pool pool; /* owns all but the map */
    mg_design design;
    mg_source source;
    mg_painting painting;
    bool has_shapes; /* the layers were read, so the swatches and `row_has_no_paint` are known */
    mapgen_map *map; /* NULL if none could be made. Set it to NULL to take it over */
} mg_build;

/* Gives MAPGEN_MAP_ERRORS if it reported errors in the map, with as much done as could be. The
 * caller clears the build, whatever the status. */
mapgen_status mg_build_run(mg_build *build, const char *source, const mapgen_options *options,
                           mapgen_report *report);
void mg_build_clear(mg_build *build);

#endif
