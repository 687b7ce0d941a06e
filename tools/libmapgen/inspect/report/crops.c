#include "inspect/report/crops.h"

#include "base/base64.h"

#include <png.h>

static mg_color color_in(const mg_scan *scan, int x, int y)
{
    int paint = mg_raster_label(&scan->raster, x, y);
    return paint == MG_NONE ? MG_NO_COLOR : scan->paints.at[paint].color;
}

static mg_color color_shown(const mg_cropper *cropper, mg_layer layer, int x, int y)
{
    const mg_scan *scan = &cropper->scans[layer];
    int width = scan->raster.width;
    x = cropper->wrap ? (x % width + width) % width : x;
    mg_color color = color_in(scan, x, y);
    bool is_clear =
        color == MG_NO_COLOR || (scan->is_opaque && (color == MG_BLACK || color == MG_WHITE));
    if (layer != MG_TILES || !is_clear) {
        return color;
    }
    mg_color sea = color_in(&cropper->scans[MG_SEAS], x, y);
    return sea == MG_NO_COLOR ? color : sea;
}

mapgen_status mg_crop(mg_pool *pool, FILE *out, mg_cropper *cropper, mg_view view)
{
    uint8_t *next = cropper->pixels;
    int reach = view.side / 2 * view.step;
    for (int y = view.middle.y - reach; y <= view.middle.y + reach; y += view.step) {
        for (int x = view.middle.x - reach; x <= view.middle.x + reach; x += view.step) {
            mg_color color = color_shown(cropper, view.layer, x, y);
            *next++ = (uint8_t)(color >> 40);
            *next++ = (uint8_t)(color >> 24);
            *next++ = (uint8_t)(color >> 8);
            *next++ = color == MG_NO_COLOR ? 0 : UINT8_MAX;
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)view.side,
                       .height = (png_uint_32)view.side,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file;
    MG_TRY(MG_NEW(pool, file, size));
    if (!png_image_write_to_memory(&image, file, &size, 0, cropper->pixels, 0, NULL)) {
        return MAPGEN_NO_MEMORY;
    }
    mg_text digits = {0};
    MG_TRY(mg_append_base64(pool, &digits, file, size));
    fprintf(out, "data:image/png;base64,%s", digits.at);
    mg_release(pool, digits.at);
    mg_release(pool, file);
    return MAPGEN_OK;
}
