/* Finding an area by the id, name or code that a person typed: the one way to do it. */
#ifndef MG_LOOKUP_H
#define MG_LOOKUP_H

#include "base/names.h"
#include "model/map.h"

/* An id wins over a name or code that is spelled the same. A zeroed lookup is empty. */
typedef struct mg_lookup {
    mg_names ids;
    mg_names names;
} mg_lookup;

/* Any of the texts may be NULL. They must outlive the lookup, which the pool owns. */
mapgen_status mg_lookup_add(mg_pool *pool, mg_lookup *lookup, int index, const char *id,
                            const char *name, const char *code);
mapgen_status mg_lookup_add_areas(mg_pool *pool, mg_lookup *lookup, const mapgen_map *map);

/* Spaces round the text do not count. `*found` is NULL if nothing fits. If two things do, its
 * `rival` is the second. */
mapgen_status mg_lookup_find(const mg_lookup *lookup, const char *text, const mg_name **found);
/* The name or id that `text` is most likely a misspelling of, or NULL, as mg_names_nearest says. */
const char *mg_lookup_nearest(const mg_lookup *lookup, const char *text, mapgen_report *report);

/* Whether a name that fits nothing, or two things, needs a finding. It does not if it belongs to a
 * row that found no shape, which has its own error, or if it is already in `reported`. This adds it
 * there, and the pool owns `reported`. */
mapgen_status mg_needs_finding(mg_pool *pool, mg_names *reported, const mapgen_map *map,
                               const char *text, bool *is_needed);

#endif
