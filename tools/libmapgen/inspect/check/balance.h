/* How the powers stand at the start. */
#ifndef MG_BALANCE_H
#define MG_BALANCE_H

#include "model/map.h"

typedef struct mg_standing {
    int centers, armies, navies;
    int seat;       /* its first center, or else its first area; MG_NONE if it holds nothing */
    mg_ints rivals; /* the powers whose areas border its own */
    /* The neutral centers that its units reach in one move, and those that take two. Other units
     * are not in the way, and nothing is convoyed. */
    mg_ints in_one, in_two;
} mg_standing;

/* One standing for each power, with its lists in rising order. The pool owns them. */
mapgen_status mg_weigh_powers(mg_pool *pool, mg_standing **standings, const mapgen_map *map);

static inline const char *mg_power_title(const mg_power *power)
{
    return power->name ? power->name : power->id;
}

#endif
