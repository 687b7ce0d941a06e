#include "source/pictures/samples.h"

#include <string.h>

static mapgen_status look_up(const mg_input *input, const mg_sample_layout *layout,
                             const uint8_t *samples, int width, uint8_t *pixels)
{
    if (layout->count == 1) {
        return mg_palette_apply(input, layout->palette, samples, 8, width, pixels);
    }
    for (int x = 0; x < width; x++, samples += layout->count, pixels += MG_RGBA8) {
        uint8_t alpha = layout->has_alpha ? samples[1] : UINT8_MAX;
        /* A transparent pixel may have an index that the palette lacks. */
        if (alpha > 0) {
            MG_TRY(mg_palette_apply(input, layout->palette, samples, 8, 1, pixels));
        }
        pixels[3] = alpha;
    }
    return MAPGEN_OK;
}

/* Inlined once for each depth, so that every copy has a fixed size. */
static inline void spread(mg_sample_layout layout, size_t depth, const uint8_t *samples, int width,
                          uint8_t *pixels)
{
    static const uint8_t opaque[2] = {UINT8_MAX, UINT8_MAX};
    size_t channel_step = layout.colors == 3 ? depth : 0;
    for (int x = 0; x < width; x++) {
        memcpy(pixels, samples, depth);
        memcpy(pixels + depth, samples + channel_step, depth);
        memcpy(pixels + 2 * depth, samples + 2 * channel_step, depth);
        memcpy(pixels + 3 * depth,
               layout.has_alpha ? samples + (size_t)layout.colors * depth : opaque, depth);
        samples += (size_t)layout.count * depth;
        pixels += 4 * depth;
    }
}

mapgen_status mg_samples_to_rgba(const mg_input *input, const mg_sample_layout *layout,
                                 const uint8_t *samples, int width, uint8_t *pixels)
{
    if (layout->palette) {
        return look_up(input, layout, samples, width, pixels);
    }
    if (layout->colors == 3 && layout->has_alpha && layout->count == 4) {
        memcpy(pixels, samples, (size_t)width * mg_rgba_format(layout->depth));
    } else if (layout->depth == 1) {
        spread(*layout, 1, samples, width, pixels);
    } else {
        spread(*layout, 2, samples, width, pixels);
    }
    return MAPGEN_OK;
}
