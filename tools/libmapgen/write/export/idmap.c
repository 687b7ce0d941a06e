/* A picture for picking: each pixel's colour is the number of its area. */
#include "model/fill.h"
#include "picture/draw/png_writer.h"
#include "write/export/export.h"

_Static_assert(2 * MAPGEN_MAX_COLORS < 1 << 24, "the number of every area must fit in a colour");

/* Every pixel is opaque, since a canvas loses the colour of one that is not. */
static uint32_t pixel_of(const void *map, int face)
{
    return 0xff000000U | (face < ((const mapgen_map *)map)->areas.count ? (uint32_t)(face + 1) : 0);
}

mapgen_status mg_export_idmap(mg_export *job)
{
    const mapgen_map *map = job->map;
    const mg_draft *draft;
    mg_raster faces;
    MG_TRY(mg_export_draft(job, NULL, &draft));
    MG_TRY(mg_fill_faces(job->pool, &faces, map, job->report));
    return mg_png_write_raster(draft, &(mg_painted_raster){&faces, pixel_of, map}, job->report);
}
