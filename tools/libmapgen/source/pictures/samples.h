/* Turning rows of grey, indexed or RGB samples into rows of RGBA. */
#ifndef MG_SAMPLES_H
#define MG_SAMPLES_H

#include "source/picture.h"
#include "source/pictures/palette.h"

/* A pixel is its colour, then alpha if it has any, then perhaps samples that do not matter. */
typedef struct mg_sample_layout {
    int depth;  /* bytes in a sample: 1, or 2 with the high byte first */
    int count;  /* samples in a pixel */
    int colors; /* 3, or 1 for a grey or an index */
    bool has_alpha;
    const mg_palette *palette; /* borrowed; NULL unless indexed, which needs a depth of 1 */
} mg_sample_layout;

static inline mg_pixel_format mg_rgba_format(int depth)
{
    return depth == 2 ? MG_RGBA16 : MG_RGBA8;
}

static inline int mg_format_depth(mg_pixel_format format)
{
    return format == MG_RGBA16 ? 2 : 1;
}

/* Writes `width` pixels in mg_rgba_format(layout->depth). */
mapgen_status mg_samples_to_rgba(const mg_input *input, const mg_sample_layout *layout,
                                 const uint8_t *samples, int width, uint8_t *pixels);

/* Multiplies a sample by a share from 0 to 1. */
static inline void mg_scale_sample(uint8_t *sample, int depth, double share)
{
    unsigned value = (unsigned)((double)mg_big_endian(sample, depth) * share + 0.5);
    sample[0] = (uint8_t)(value >> 8);
    sample[depth - 1] = (uint8_t)value;
}

#endif
