/* The outline of one area, province, region or colour of scenery, as points or as WKB. */
#ifndef MG_SHAPE_H
#define MG_SHAPE_H

#include "model/map.h"

/* It borrows the map. */
struct mapgen_shape {
    const mapgen_map *map;
    const mg_outlines *outlines;
    mg_span polygons;
};

/* `outlines` is one of the map's three sets. */
static inline mapgen_shape mg_shape_at(const mapgen_map *map, const mg_outlines *outlines,
                                       int index)
{
    return (mapgen_shape){map, outlines, outlines->shapes.at[index]};
}

enum {
    MG_WKB_POLYGON = 3,
    MG_WKB_MULTIPOLYGON = 6,
    MG_WKB_POINT_SIZE = 16
};

size_t mg_wkb_size(const mapgen_shape *shape);
/* Writes that many bytes: a little-endian MultiPolygon whose shells have a positive signed area.
 * With `y_up`, each y is measured from the bottom of the map. */
void mg_wkb_write(const mapgen_shape *shape, bool y_up, unsigned char *bytes);

#endif
