/* What a game draws on a map, worked out from the model: the places of units and labels, the ends
 * of links and the lines of borders. Sizes are those of the default style. In each call the pool
 * owns the result. */
#ifndef MG_WRITE_LAYOUT_H
#define MG_WRITE_LAYOUT_H

#include "base/report.h"
#include "model/map.h"

typedef struct mg_area_places {
    int area;
    mg_place unit, label;
    double unit_radius;
} mg_area_places;

/* One for each area. */
mapgen_status mg_find_places(mg_pool *pool, mg_area_places **places, const mapgen_map *map);

typedef struct mg_link_ends {
    int a, b;
    mg_place in_a, in_b;
} mg_link_ends;

typedef MG_ARRAY(mg_link_ends) mg_link_list;

/* Fills a zeroed list, in the order of the map's borders. */
mapgen_status mg_list_links(mg_pool *pool, mg_link_list *links, const mapgen_map *map,
                            mapgen_report *report);

/* All the lines between two areas, which have `a` on their right. */
typedef struct mg_area_pair {
    int a, b; /* a < b, unless `b` is MG_NONE */
    mapgen_border_kind kind;
    mg_span lines;
} mg_area_pair;

typedef struct mg_border_lines {
    MG_ARRAY(mg_area_pair) contacts; /* sorted by a, then b */
    mg_spans lines;                  /* of points */
    mg_points points;                /* in the units of the shown mesh */
} mg_border_lines;

/* Fills zeroed lines. The picture's frame is no border, but the seam of a map that wraps is. */
mapgen_status mg_trace_border_lines(mg_pool *pool, mg_border_lines *lines, const mapgen_map *map);

#endif
