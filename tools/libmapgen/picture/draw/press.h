/* Making PNG files a band of rows at a time, on several threads. */
#ifndef MG_PRESS_H
#define MG_PRESS_H

#include "base/batch.h"
#include "picture/draw/band.h"

enum {
    MG_MOST_PICTURES = 3
};

/* Pictures of one size that share their ground, which is drawn once for all. */
typedef struct mg_print_run {
    int width, height;
    int count;
    const mg_draft *drafts[MG_MOST_PICTURES];
    /* Several threads call these at once. */
    const void *context;
    mapgen_status (*draw_ground)(const void *context, const mg_band *band);
    mapgen_status (*draw_picture)(const void *context, const mg_band *band, int picture);
} mg_print_run;

mapgen_status mg_print(const mg_print_run *run, int threads, mapgen_report *report);

#endif
