/* Where the world lies on the minimap. */
#ifndef MG_PROJECTION_H
#define MG_PROJECTION_H

#include "base/plane.h"
#include "mapgen_minimap.h"
#include "model/map.h"

typedef struct mg_projection {
    int size;
    double yaw, tile_size; /* the yaw is from 0 up to 360 */
    double cos, sin;
    double scale;    /* minimap pixels to a pixel of the map */
    double detail;   /* minimap pixels to a pixel of a minimap of the usual size */
    mg_place middle; /* of the map, in its pixels */
} mg_projection;

enum {
    MG_USUAL_MINIMAP = 256, /* the size for which the art is measured */
    MG_MINIMAP_MARGIN = 8   /* round the map, at that size */
};

mg_projection mg_projection_for(const mapgen_map *map, int size, double yaw, double tile_size);

/* From the map's pixels to the minimap's and back, with no clamping. */
mg_place mg_project(const mg_projection *projection, mg_place place);
mg_place mg_unproject(const mg_projection *projection, mg_place pixel);

/* Between the map's pixels and the world. A position far off is brought nearer, but not onto the
 * map. */
mg_place mg_place_of_world(const mg_projection *projection, mapgen_point world);
mapgen_point mg_world_of_place(const mg_projection *projection, mg_place place);

mapgen_point mg_from_world(const mg_projection *projection, mapgen_point world);
/* The pixel that holds mg_from_world's result. */
mg_point mg_pixel_of_world(const mg_projection *projection, mapgen_point world);

#endif
