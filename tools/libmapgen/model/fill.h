/* Rasterises a map's mesh into runs of pixels. */
#ifndef MG_FILL_H
#define MG_FILL_H

#include "base/raster/raster.h"
#include "base/report.h"
#include "model/map.h"

/* Labels each pixel with the face that holds its middle, which gives back the painted pixels unless
 * the map was simplified. The pool owns the raster. */
mapgen_status mg_fill_faces(mg_pool *pool, mg_raster *raster, const mapgen_map *map,
                            mapgen_report *report);

#endif
