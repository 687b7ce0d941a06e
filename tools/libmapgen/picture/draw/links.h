/* The moves that the shapes alone would not tell a player, and where to draw them. */
#ifndef MG_LINKS_H
#define MG_LINKS_H

#include "picture/draw/marks.h"
#include "picture/draw/pieces.h"

/* The map as it lies on a picture. All is borrowed. */
typedef struct mg_link_ground {
    const mg_drawn_pieces *pieces;
    const mg_paths *curves; /* a line for each arc */
    const mg_paths *shores; /* by coast */
    double zoom;
} mg_link_ground;

/* A link that crosses the seam is listed twice, once for each side. The style must be scaled. */
mapgen_status mg_find_drawn_links(mg_pool *pool, mg_drawn_links *links,
                                  const mg_link_ground *ground, const mg_style *style,
                                  mapgen_report *report);

/* For each of the map's borders that is a link, sets two of `ends`: a place within each area. The
 * zoom must be 1. */
mapgen_status mg_find_link_ends(mg_place *ends, const mg_link_ground *ground, const mg_style *style,
                                mapgen_report *report);

/* Whether two areas that touch lack the move that their kinds lead a player to expect. */
bool mg_is_barred(const mapgen_map *map, int a, int b);

#endif
