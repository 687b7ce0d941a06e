/* A picture turned into runs of colours as it is decoded, so that it is never held whole. */
#ifndef MG_LAYER_H
#define MG_LAYER_H

#include "base/color.h"
#include "base/hash.h"
#include "base/raster/raster.h"
#include "derive/scan/faint.h"
#include "source/source.h"

typedef struct mg_paint {
    mg_color color;
    mg_point first;
    int64_t pixels;
} mg_paint;

typedef struct mg_scan {
    mg_pool pool;      /* owns the rest but the label */
    const char *label; /* the picture's; NULL if the map has no such layer */
    mg_raster raster;  /* labelled by paint, or MG_NONE where alpha is under half */
    MG_ARRAY(mg_paint) paints;
    mg_hash paint_by_color;
    mg_hash paint_by_narrow_color; /* only of a 16-bit layer that is not wide */
    mg_faint_paint faint;
    bool is_opaque; /* no pixel is unpainted */
    bool is_wide;   /* six hex digits would merge two of its colours */
} mg_scan;

/* Scans each layer that the source has, unless its scan has a label already, and checks that their
 * sizes agree. The caller clears each scan's pool, after a failure too. */
mapgen_status mg_scan_layers(mg_scan scans[MG_LAYER_COUNT], const mg_source *source, int threads,
                             mapgen_report *report);

/* The paint that a typed colour stands for, or MG_NONE. */
int mg_scan_find(const mg_scan *scan, mg_color color);

#endif
