/* Small pictures of the paint as it was painted, before any repair. */
#ifndef MG_CROPS_H
#define MG_CROPS_H

#include "derive/scan/layer.h"

#include <stdio.h>

enum {
    MG_WIDEST_CROP = 99
};

/* A zeroed one has no layers. */
typedef struct mg_cropper {
    mg_scan scans[MG_LAYER_COUNT];
    bool wrap;
    uint8_t pixels[MG_WIDEST_CROP * MG_WIDEST_CROP * 4];
} mg_cropper;

typedef struct mg_view {
    mg_layer layer; /* MG_TILES shows the seas beneath the tiles too */
    mg_point middle;
    int side; /* of the picture; odd */
    int step; /* 1 to show every pixel, 2 for every second one, and so on */
} mg_view;

/* Writes the data: address of a PNG. */
mapgen_status mg_crop(mg_pool *pool, FILE *out, mg_cropper *cropper, mg_view view);

#endif
