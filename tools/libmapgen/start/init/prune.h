/* Dropping the rows whose colour is gone. The painting's pool owns the lists. */
#ifndef MG_PRUNE_H
#define MG_PRUNE_H

#include "derive/repair/sheet.h"
#include "start/init/starter.h"

/* The new colour that a row with typed cells may only be waiting for, or NULL. */
const mg_swatch *mg_likely_recoloring(const mg_painting *painting, int row);

/* Lists the design's rows to drop. Fails if the paint is in doubt. */
mapgen_status mg_choose_pruned_rows(const mg_painting *painting, mg_ints *rows,
                                    mapgen_report *report);

/* The ids of those rows that a new shape would get, if map.json did not remember them. */
mapgen_status mg_list_retired_ids(const mg_painting *painting, const mg_ints *rows,
                                  const mg_table_changes *changes, mg_strings *ids);

#endif
