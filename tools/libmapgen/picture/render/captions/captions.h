/* The words on a picture, which go where they hide least. So they are drawn after the units and
 * orders, and in this order. */
#ifndef MG_CAPTIONS_H
#define MG_CAPTIONS_H

#include "picture/render/captions/collision_grid.h"
#include "picture/render/play/layout.h"

mapgen_status mg_draw_coast_names(const mg_layout *layout, mapgen_labels labels);
/* `unscaled` is the layout's style as it was read. Gives false if the picture is too small. */
bool mg_draw_legend(const mg_layout *layout, const mg_style *unscaled);
void mg_draw_phase(const mg_layout *layout);

typedef struct mg_label_counts {
    int wanted;
    int left_out;       /* for want of room */
    int first_left_out; /* an area */
} mg_label_counts;

mg_label_counts mg_draw_labels(const mg_layout *layout, mapgen_labels labels);

/* Reserves the space of all that words must not cover. */
void mg_take_what_is_drawn(const mg_layout *layout, mg_collision_grid *collisions);
/* Of links and orders. These boxes are owned, though by no area, so that a label with no other
 * place may ignore them.
 */
void mg_take_lines(const mg_layout *layout, mg_collision_grid *collisions);

/* What a panel in that box would hide: about 1 for each anchor, and more for units and orders.
 * INFINITY if it meets the legend. */
double mg_hidden_by(const mg_layout *layout, mg_rect box);
/* The translucent background and the border of the legend and the phase. */
void mg_draw_panel(const mg_layout *layout, mg_rect box, double scale);

#endif
