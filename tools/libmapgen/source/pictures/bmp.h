/* Windows bitmaps: what the parts of their reader share. */
#ifndef MG_BMP_H
#define MG_BMP_H

#include "source/picture.h"
#include "source/pictures/palette.h"

typedef struct mg_bmp {
    const mg_input *input;
    int width, height;
    bool top_down; /* most are stored from the bottom row up */
    int bits;      /* in a pixel */
    bool is_rle;
    uint32_t masks[4];    /* the bits of red, green, blue and alpha in a pixel of 16 or 32 */
    bool alpha_is_unsure; /* the header leaves a byte spare, which some programs use for alpha */
    uint64_t pixels_offset;
    mg_palette palette;
} mg_bmp;

/* Fills a zeroed bitmap whose input is set. */
mapgen_status mg_bmp_read_header(mg_bmp *bmp);
mapgen_status mg_bmp_read_rle(const mg_bmp *bmp, const mg_row_sink *sink);

#endif
