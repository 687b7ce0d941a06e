/* Which area lies under a world position, and under each pixel of the minimap. */
#ifndef MG_TERRAIN_H
#define MG_TERRAIN_H

#include "base/raster/raster.h"
#include "base/report.h"
#include "picture/minimap/projection.h"

enum {
    MG_SAMPLES = 4 /* in a pixel */
};

typedef struct mg_terrain {
    mg_raster faces; /* at the map's own size */
    int *samples;    /* MG_SAMPLES areas for each pixel; MG_NONE on scenery and off the map */
    int *nearest; /* an area for each pixel: its own, or else the nearest; MG_NONE if none shows */
} mg_terrain;

/* The pool owns the terrain. */
mapgen_status mg_terrain_survey(mg_pool *pool, mg_terrain *terrain, const mapgen_map *map,
                                const mg_projection *projection, mapgen_report *report);

/* The area at a position, or else the nearest one on the minimap, or else MG_NONE. */
int mg_terrain_area(const mg_terrain *terrain, const mapgen_map *map,
                    const mg_projection *projection, mapgen_point world);

/* In a square of labels, replaces each MG_NONE with the nearest label, and gives every pixel's
 * distance from one. The pool owns `*distances`. */
mapgen_status mg_spread_labels(mg_pool *pool, int *labels, float **distances, int side);

#endif
