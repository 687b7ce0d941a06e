/* The viewport layer: the outline of what the camera sees. */
#include "picture/minimap/minimap.h"

#include <math.h>
#include <string.h>

mapgen_status mg_refresh_viewport(mapgen_minimap *minimap, bool *redrawn)
{
    mg_point corners[MG_CAMERA_CORNERS];
    int count = minimap->snapshot.has_camera ? MG_CAMERA_CORNERS : 0;
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        corners[i] = mg_pixel_of_world(&minimap->projection, minimap->snapshot.camera[i]);
        hash = mg_scramble(hash + mg_pair_key(corners[i].x + 1, corners[i].y));
    }
    *redrawn = hash != minimap->viewport_hash;
    if (!*redrawn) {
        return MAPGEN_OK;
    }
    uint32_t *pixels = minimap->pixels[MAPGEN_VIEWPORT_LAYER];
    memset(pixels, 0, mg_layer_bytes(minimap));
    cairo_t *cairo = mg_cairo_open(pixels, minimap->projection.size);
    for (int i = 0; i < count; i++) {
        cairo_line_to(cairo, corners[i].x + 0.5, corners[i].y + 0.5);
    }
    cairo_close_path(cairo);
    /* A light line with a dark outline is visible on both the base layer and fog. */
    double width = fmax(1, minimap->projection.detail);
    mg_stroke_preserve(cairo, MG_INK, 0.5, 3 * width);
    mg_stroke_preserve(cairo, 0xfffbee, 1, 1.1 * width);
    mapgen_status status = mg_band_close(cairo);
    minimap->viewport_hash = status == MAPGEN_OK ? hash : ~hash;
    return status;
}
