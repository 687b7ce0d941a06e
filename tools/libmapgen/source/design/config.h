/* map.json. */
#ifndef MG_CONFIG_H
#define MG_CONFIG_H

#include "source/design.h"
#include "source/text/json.h"

enum {
    MG_DESIGN_FORMAT = 1
};

/* Fails if the file is of a format that this version cannot know the keys of. */
mapgen_status mg_config_check_format(mg_json_file *file);

/* Lays the file's keys, but for `areas`, over the design. Faults are only counted in `file`. */
mapgen_status mg_config_apply(mg_pool *pool, mg_design *design, mg_json_file *file);

#endif
