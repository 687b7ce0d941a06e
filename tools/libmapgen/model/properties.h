/* Finding the cells of the designer's own columns by the id of their area, province or region. */
#ifndef MG_MODEL_PROPERTIES_H
#define MG_MODEL_PROPERTIES_H

#include "model/map.h"

/* By id, and then in the map's order. The items point into the map. */
typedef MG_ARRAY(const mg_property *) mg_sorted_properties;

/* Fills a zeroed list, which the pool owns. */
mapgen_status mg_sort_properties(mg_pool *pool, mg_sorted_properties *sorted,
                                 const mapgen_map *map);
mg_span mg_properties_of(const mg_sorted_properties *sorted, const char *id);

#endif
