/* Dropping the rows whose colour is gone. */
#ifndef MG_PRUNE_H
#define MG_PRUNE_H

#include "model/provenance.h"
#include "start/init/starter.h"

/* One run of init. */
typedef struct mg_init_run {
    mg_pool pool; /* owns the lists */
    const mg_provenance *provenance;
    const mapgen_report *findings; /* of the build */
    mapgen_report *report;
    bool prune;
    mg_ints dropped_rows;
    mg_table_changes changes;
    mg_strings retired_ids;
} mg_init_run;

/* The first warning or error with the code, or NULL. */
const mapgen_finding *mg_find_problem(const mapgen_report *findings, const char *code);

/* The new colour that a row with typed cells may only be waiting for, or NULL. */
const mg_layer_color *mg_likely_recoloring(const mg_provenance *provenance, int row);

/* Lists the rows to drop. Fails if the paint is in doubt. */
mapgen_status mg_choose_pruned_rows(mg_init_run *run);

/* Lists the ids of those rows that a new shape would get, if map.json did not remember them. */
mapgen_status mg_list_retired_ids(mg_init_run *run);

#endif
