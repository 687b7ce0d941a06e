/* Writing an RGBA PNG from strips of rows, which any threads may compress in any order. */
#ifndef MG_PNG_WRITER_H
#define MG_PNG_WRITER_H

#include "base/raster/raster.h"
#include "write/batch.h"

/* Room for compressing one strip after another, on one thread. */
typedef struct mg_png_packer mg_png_packer;

typedef struct mg_png_strip {
    uint8_t *bytes;
    size_t size;
    size_t plain_size; /* before compression */
    uint32_t adler;    /* of those plain bytes */
} mg_png_strip;

typedef struct mg_png_writer {
    const mg_draft *draft; /* borrowed */
    uint32_t adler;
} mg_png_writer;

/* The pool owns the packer. */
mapgen_status mg_png_packer_new(mg_pool *pool, mg_png_packer **packer, int width, int most_rows);
/* Compresses rows of 0xAARRGGBB pixels, not premultiplied. The pool owns the strip's bytes. */
mapgen_status mg_png_pack(mg_pool *pool, mg_png_strip *strip, mg_png_packer *packer,
                          const uint32_t *pixels, int rows);

mapgen_status mg_png_begin(mg_png_writer *writer, const mg_draft *draft, int width, int height,
                           mapgen_report *report);
/* Strips go in from the top down. */
mapgen_status mg_png_append(mg_png_writer *writer, const mg_png_strip *strip,
                            mapgen_report *report);
mapgen_status mg_png_end(mg_png_writer *writer, mapgen_report *report);

/* Sets every pixel of `rows` rows, from `top` down, as mg_png_pack takes them. */
typedef void mg_png_paint_fn(const void *context, int top, int rows, uint32_t *pixels);

typedef struct mg_png_source {
    int width, height;
    int strip_rows; /* how many are painted at a time */
    mg_png_paint_fn *paint;
    const void *context;
} mg_png_source;

/* Writes a whole file, on one thread. */
mapgen_status mg_png_write(const mg_draft *draft, const mg_png_source *source,
                           mapgen_report *report);

/* The same, from runs. */
mapgen_status mg_png_write_raster(const mg_draft *draft, const mg_painted_raster *painted,
                                  mapgen_report *report);
/* The same, from a picture in memory whose pixels are premultiplied. */
mapgen_status mg_png_write_pixels(const mg_draft *draft, const uint32_t *pixels, int width,
                                  int height, mapgen_report *report);

/* Makes a PNG file in memory, which the pool owns. `path` is for messages. */
mapgen_status mg_png_in_memory(mg_pool *pool, mg_text *png, const char *path,
                               const mg_png_source *source, mapgen_report *report);

#endif
