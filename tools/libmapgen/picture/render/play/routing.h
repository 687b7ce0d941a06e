/* Keeping orders apart: lines between the same two areas run in lanes, and rings nest. */
#ifndef MG_ROUTING_H
#define MG_ROUTING_H

#include "picture/render/play/layout.h"

typedef enum mg_hand {
    MG_LEFT = -1,
    MG_EITHER = 0,
    MG_RIGHT = 1
} mg_hand;

/* The lanes that are taken, as seen on the way from the lower area to the higher. */
typedef struct mg_corridor {
    bool is_used;
    double left, right; /* the offsets of the outermost */
} mg_corridor;

/* The fleets that were ordered to carry one army to one area. */
typedef struct mg_convoy {
    mg_ints orders; /* in the order of the voyage */
    mg_polyline polyline;
    mg_corridor corridor;
    bool has_army; /* the army's move runs beside it */
} mg_convoy;

enum {
    MG_MOST_RINGS = 4
};

/* Round one unit, from the inside out. */
typedef struct mg_rings {
    int count;
    int keys[MG_MOST_RINGS];
} mg_rings;

/* The scene's pool owns it all. */
typedef struct mg_routing {
    mg_layout *layout;
    mg_hash corridor_of_pair, convoy_of_pair;
    MG_ARRAY(mg_corridor) corridors;
    MG_ARRAY(mg_convoy) convoys;
    mg_rings (*rings)[2]; /* by area, and then by whether the unit is set off */
    mg_hash move_of_pair;
} mg_routing;

/* Where an order's unit is shown, or would be if there were one. */
typedef struct mg_spot {
    mg_place at;
    int area;
    bool is_set_off;
} mg_spot;

mg_spot mg_spot_of_order(const mg_layout *layout, const mg_order *order);
mg_spot mg_spot_of_aided(const mg_layout *layout, const mg_order *order);

/* The short way, bowed if need be so as not to seem to start or end at a unit that it passes. It
 * is the same line in both directions. */
mg_polyline mg_route_line(const mg_layout *layout, mg_place from, mg_place to);

/* A move or a retreat, and the one that comes the other way. Each is NULL if there is none. */
const mg_order *mg_move_between(const mg_routing *routing, int from, int to);
const mg_order *mg_oncoming(const mg_routing *routing, const mg_order *move);
/* Whether a straight arrow would be too short to read. One that meets another needs more room. */
bool mg_is_cramped(const mg_routing *routing, const mg_order *move);

/* Valid until the next call. NULL when memory runs out. */
mg_corridor *mg_corridor_between(mg_routing *routing, int a, int b);
/* Takes the nearest free lane, and gives its offset to the right of the way from `from` to `to`.
 * The middle is left free for an oncoming arrow if `keeps_right`. `corridor` may be NULL. */
double mg_take_lane(const mg_routing *routing, mg_corridor *corridor, int from, int to,
                    mg_hand hand, bool keeps_right);

/* The radius of the ring that has this key, which is added if it is new. */
double mg_take_ring(mg_routing *routing, mg_spot spot, int key, bool *is_new);
/* That of the outermost ring, or of the unit. */
double mg_outer_radius(const mg_routing *routing, mg_spot spot);

/* Groups the convoy orders, and works out each group's line. */
mapgen_status mg_plan_convoys(mg_routing *routing);
/* NULL if no fleet was so ordered. */
mg_convoy *mg_convoy_between(const mg_routing *routing, int from, int to);
/* Where the unit in `from` means to land in `to`: its own move knows the coast best. */
mg_place mg_destination(const mg_routing *routing, int from, mg_location to);

#endif
