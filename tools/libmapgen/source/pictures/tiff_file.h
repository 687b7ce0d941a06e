/* A TIFF file opened with libtiff, and what its tags say about its pixels. */
#ifndef MG_TIFF_FILE_H
#define MG_TIFF_FILE_H

#include "source/pictures/samples.h"

#include <tiffio.h>

enum {
    MG_TIFF_MEMORY_LIMIT = 192 << 20 /* bytes, for one strip or one row of tiles */
};

typedef struct mg_tiff {
    const mg_input *input;
    TIFF *handle;
    uint64_t position, bytes_read;
    mapgen_status read_status;
    char message[160]; /* libtiff's last error or warning; empty once the file is open */

    int width, height;
    int bits; /* in a sample */
    bool separate_planes;
    bool premultiplied;
    mg_sample_layout layout;
    mg_palette palette;
} mg_tiff;

/* Fills a zeroed file whose input is set. Close it even if this fails. */
mapgen_status mg_tiff_open(mg_tiff *tiff);
/* The first step of that, which sets only `handle`. */
mapgen_status mg_tiff_open_handle(mg_tiff *tiff);
void mg_tiff_close(mg_tiff *tiff);
/* Reports why a call to libtiff failed. */
mapgen_status mg_tiff_fail(const mg_tiff *tiff);

#endif
