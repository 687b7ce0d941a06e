/* Making PNG files a band of rows at a time, on several threads. */
#ifndef MG_BANDED_PNG_H
#define MG_BANDED_PNG_H

#include "picture/draw/band.h"
#include "write/batch.h"

enum {
    MG_MOST_PICTURES = 3
};

/* Pictures of one size that share their base, which is drawn once for all. */
typedef struct mg_png_set {
    int width, height;
    int count;
    const mg_draft *drafts[MG_MOST_PICTURES];
    /* Several threads call these at once. */
    const void *context;
    mapgen_status (*draw_base)(const void *context, const mg_band *band);
    mapgen_status (*draw_picture)(const void *context, const mg_band *band, int picture);
} mg_png_set;

mapgen_status mg_write_banded_pngs(const mg_png_set *set, int threads, mapgen_report *report);

#endif
