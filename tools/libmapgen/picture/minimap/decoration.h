/* The base layer's paper texture, frame and compass rose. Coordinates are the minimap's pixels. */
#ifndef MG_DECORATION_H
#define MG_DECORATION_H

#include "picture/minimap/paint.h"
#include "picture/minimap/projection.h"

/* Stains, grain and a browned edge, over all that has been painted. */
void mg_add_paper_texture(uint32_t *pixels, const mg_projection *projection);
/* Adds the map's own edge to the path. */
void mg_trace_map_edge(cairo_t *cairo, const mg_projection *projection);
/* The lines that run from the rose to each point of the compass. */
void mg_draw_rhumb_lines(cairo_t *cairo, const mg_projection *projection);
void mg_draw_frame(cairo_t *cairo, const mg_projection *projection);
void mg_draw_rose(cairo_t *cairo, const mg_projection *projection);

#endif
