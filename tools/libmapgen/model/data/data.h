/* The map as mapgen_map.h shows it: the model's indexes turned into pointers, and each pair turned
 * into a list at both of its areas. It is made on request, so a build does not pay for it. */
#ifndef MG_DATA_H
#define MG_DATA_H

#include "model/crossings.h"
#include "model/lookup.h"

/* The pool owns everything but the text, which is the map's. */
typedef struct mg_data {
    mapgen_data shown; /* first, so that a caller's pointer to it is a pointer to the whole */
    mg_pool pool;
    const mapgen_map *map;

    /* Each has the same indexes as in the map. */
    mapgen_area *areas;
    mapgen_group *provinces, *regions;
    mapgen_power *powers;
    mapgen_coast *coasts;

    mg_lookup names;
    mg_crossings crossings;
} mg_data;

/* Gives each area its neighbours and moves, and each province and region its tiles. */
mapgen_status mg_data_add_lists(mg_data *data);
/* Gives each area, province and region its properties. */
mapgen_status mg_data_add_properties(mg_data *data);

/* The address of an item, or NULL for MG_NONE. */
#define MG_ITEM_OR_NULL(items, index) ((index) == MG_NONE ? NULL : &(items)[index])

static inline mapgen_unit mg_public_unit(mg_unit unit)
{
    static const mapgen_unit units[MG_UNIT_COUNT] = {[MG_NO_UNIT] = MAPGEN_UNIT_NONE,
                                                     [MG_ARMY] = MAPGEN_UNIT_ARMY,
                                                     [MG_NAVY] = MAPGEN_UNIT_NAVY};
    return units[unit];
}

#endif
