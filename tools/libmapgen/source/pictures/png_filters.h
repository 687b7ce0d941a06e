/* Undoing the row filters of 8-bit RGB and RGBA PNG files. */
#ifndef MG_PNG_FILTERS_H
#define MG_PNG_FILTERS_H

#include "source/picture.h"

enum {
    MG_UNFILTER_SLACK = 64 /* bytes that may be touched past the end of each buffer */
};

/* Turns `row`, which holds the row above (zeros at first), into the next one. `residue` is what
 * the file stores for it. False if there is no such filter. */
bool mg_png_unfilter(int filter, mg_pixel_format format, const uint8_t *residue, uint8_t *row,
                     size_t size);

#endif
