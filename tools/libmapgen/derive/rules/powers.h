/* The powers: those of map.json, then those that only the table names. */
#ifndef MG_POWERS_H
#define MG_POWERS_H

#include "derive/rules/rules.h"

typedef struct mg_powers {
    mg_lookup lookup;
    mg_hash used_colors;
    int colors_tried;
} mg_powers;

/* Adds the powers of map.json to the map. The rules' pool owns `powers`. */
mapgen_status mg_powers_open(mg_rules *rules, mg_powers *powers);
/* The power that a cell names, which is added to the map if it is new. */
mapgen_status mg_powers_find(mg_rules *rules, mg_powers *powers, const char *text, mg_origin origin,
                             int *power);

#endif
