/* Telling a photograph from paint while it is scanned, before it costs time and memory.
 *
 * A patch is a run that touches none of its colour in the row above, so every piece starts with
 * one. Blended paint, soft lines and jagged borders have many patches too, but with flat colour
 * between them. A photograph has bands of rows that are grainy all along. */
#ifndef MG_GRAIN_H
#define MG_GRAIN_H

#include "derive/scan/layer.h"

typedef struct mg_grain {
    bool is_allowed; /* any grain is taken for paint, up to the limit on patches */
    bool has_ink;    /* the design says that the picture has drawn lines */
    int patches;
    int grainy_patches; /* those in grainy bands */
    struct mg_band_grain {
        int patches, painted_pixels, flat_pixels;
    } band; /* the rows since the last that were judged */
} mg_grain;

/* Call it as each row of the scan ends. Refuses a photograph, and a layer of too many patches. */
mapgen_status mg_grain_judge_row(mg_grain *grain, mg_scan *scan, int y, mapgen_report *report);

#endif
