/* The marks of a resolution picture. In other views these draw nothing. */
#ifndef MG_OUTCOMES_H
#define MG_OUTCOMES_H

#include "picture/render/play/routing.h"

/* A tick or a cross beyond the tip of an order's arrow. */
void mg_mark_tip(const mg_layout *layout, const mg_order *order, mg_polyline arrow);
/* The same for an order that has a ring or a disc of that radius, and no arrow. */
void mg_mark_rim(const mg_layout *layout, const mg_order *order, mg_place middle, double radius);
/* A support's: across the middle of `line` if it was cut, or else at the tip of `ending`. */
void mg_mark_support(const mg_layout *layout, const mg_order *order, mg_polyline line,
                     mg_polyline ending);
/* How much sooner a move's arrow must end, for a burst to lie between it and a defender. */
double mg_room_for_burst(const mg_routing *routing, const mg_order *move);
/* The standoffs, and the way back of each move that bounced. `arrows` has each move's, by order. */
void mg_mark_conflicts(mg_routing *routing, const mg_polyline *arrows);

#endif
