/* areas.csv. */
#ifndef MG_TABLE_H
#define MG_TABLE_H

#include "source/design.h"

/* Adds the rows of the file at the design's `table_path`. Errors are handled as mg_design_read
 * says. */
mapgen_status mg_table_read(mg_pool *pool, mg_design *design, mapgen_report *report);

#endif
