/* Telling faint paint, which is under half opacity and so is not read, from a soft edge.
 *
 * A soft edge grows more opaque towards the paint that it belongs to. Faint paint has a peak of
 * its own: a flat patch, or a dot or a stroke with nothing more opaque within 2 px. */
#ifndef MG_FAINT_H
#define MG_FAINT_H

#include "base/raster/raster.h"

enum {
    MG_LEAST_PAINTED_ALPHA = 128
};

/* What a layer has under half opacity. */
typedef struct mg_faint_paint {
    int64_t pixels; /* soft edges too */
    bool has_peak;
    mg_point place; /* the first peak, or else the first faint pixel */
    int alpha;      /* at that place, from 1 to 127 */
} mg_faint_paint;

/* The last few rows. A zeroed finder with its width set is ready. */
typedef struct mg_faint_finder {
    int width;
    uint8_t *alphas;  /* of faint pixels, and 0 for others; NULL until there is one */
    int last_faint_y; /* the latest row that has one */
    mg_faint_paint found;
} mg_faint_finder;

/* Takes a run of faint pixels in the current row. Always pass the same pool. */
mapgen_status mg_faint_add_run(mg_pool *pool, mg_faint_finder *finder, mg_point start, int length,
                               int alpha);
/* `paint` is the layer so far. */
void mg_faint_end_row(mg_faint_finder *finder, const mg_raster *paint, int y);

#endif
