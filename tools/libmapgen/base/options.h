/* The caller's options, as the stages see them. Every function accepts NULL. */
#ifndef MG_OPTIONS_H
#define MG_OPTIONS_H

#include "base/memory.h"

struct mapgen_options {
    mg_pool pool;
    const mapgen_files *files; /* where inputs are read from: NULL for the disk */
    const char *config;
    const char *base;
    const char *edited_config; /* borrowed text that stands in for map.json, or NULL */
    const char *expected;
    const char *style;
    const char *font;
    const char *points;
    int threads;
    bool prunes;
    bool mends;
    bool lists_every_color; /* of a Paradox map as an area, so that it can be mended */
    bool replaces;
    bool proposes;
    bool adds_border_lines;
    mapgen_progress_fn *progress;
    void *progress_context;
    mapgen_svg_host_fn *svg_host;
    void *svg_host_context;
    const char *svg_layer;
    int svg_size;
};

/* The options themselves, or the defaults for NULL. */
const mapgen_options *mg_options(const mapgen_options *options);
/* 1 or more. */
int mg_options_threads(const mapgen_options *options);
/* Adds copies of the paths of the style and the font, where they are files. */
mapgen_status mg_options_list_files(mg_pool *pool, mg_strings *paths,
                                    const mapgen_options *options);
/* Tells the caller that a stage begins. `stage` is static text, such as "tracing borders". */
void mg_announce(const mapgen_options *options, const char *stage);

#endif
