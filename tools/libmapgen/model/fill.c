#include "model/fill.h"

#include "model/crossings.h"

#include <math.h>

static mapgen_status fill_row(mg_pool *pool, mg_raster *raster, const mg_crossings *crossings,
                              int y)
{
    int filled = 0;
    int face = MG_NONE;
    for (int i = crossings->row_starts[y]; i < crossings->row_starts[y + 1]; i++) {
        int end = (int)ceil(crossings->at[i].x - 0.5);
        if (end > filled) {
            MG_TRY(mg_raster_extend(pool, raster, end, face));
            filled = end;
        }
        face = crossings->at[i].face_after;
    }
    return filled < raster->width ? mg_raster_extend(pool, raster, raster->width, face) : MAPGEN_OK;
}

mapgen_status mg_fill_faces(mg_pool *pool, mg_raster *raster, const mapgen_map *map,
                            mapgen_report *report)
{
    mg_crossings crossings;
    MG_TRY(mg_crossings_make(pool, &crossings, map, report));
    MG_TRY(mg_raster_begin(pool, raster, map->width, map->height));
    for (int y = 0; y < map->height; y++) {
        MG_TRY(fill_row(pool, raster, &crossings, y));
    }
    mg_release(pool, crossings.at);
    mg_release(pool, crossings.row_starts);
    return MAPGEN_OK;
}
