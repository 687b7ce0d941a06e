/* The colours of an indexed picture. */
#ifndef MG_PALETTE_H
#define MG_PALETTE_H

#include "source/pictures/input.h"

enum {
    MG_PALETTE_SIZE = 256
};

typedef struct mg_palette {
    int count;
    uint8_t rgba[MG_PALETTE_SIZE][4];
    const char *left_out; /* the unsupported feature that later entries have, or NULL */
} mg_palette;

/* Adds an opaque colour, if there is room. */
void mg_palette_add(mg_palette *palette, uint8_t red, uint8_t green, uint8_t blue);

/* Writes a row as MG_RGBA8, from indexes of 1, 2, 4 or 8 bits that are packed from the high bit.
 * An index that the palette lacks is reported. */
mapgen_status mg_palette_apply(const mg_input *input, const mg_palette *palette,
                               const uint8_t *indexes, int bits, int width, uint8_t *pixels);

/* The value at `place` among values of 1, 2, 4 or 8 bits that are packed from the high bit. */
static inline unsigned mg_packed_value(const uint8_t *bytes, int bits, int place)
{
    int bit = place * bits;
    return (unsigned)bytes[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1);
}

#endif
