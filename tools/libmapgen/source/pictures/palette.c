#include "source/pictures/palette.h"

#include <string.h>

void mg_palette_add(mg_palette *palette, uint8_t red, uint8_t green, uint8_t blue)
{
    if (palette->count < MG_PALETTE_SIZE) {
        const uint8_t rgba[4] = {red, green, blue, UINT8_MAX};
        memcpy(palette->rgba[palette->count++], rgba, sizeof rgba);
    }
}

static mapgen_status fail_for_index(const mg_input *input, const mg_palette *palette)
{
    if (palette->left_out) {
        return mg_fail_unsupported(input, palette->left_out);
    }
    return mg_fail_damaged(input, "a pixel has a colour that is not in its palette");
}

mapgen_status mg_palette_apply(const mg_input *input, const mg_palette *palette,
                               const uint8_t *indexes, int bits, int width, uint8_t *pixels)
{
    unsigned count = (unsigned)palette->count;
    for (int x = 0; x < width; x++) {
        unsigned index = bits == 8 ? indexes[x] : mg_packed_value(indexes, bits, x);
        if (index >= count) {
            return fail_for_index(input, palette);
        }
        memcpy(pixels + 4 * x, palette->rgba[index], 4);
    }
    return MAPGEN_OK;
}
