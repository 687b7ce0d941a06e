/* Finding the six layers in a folder or a layered file. */
#ifndef MG_SOURCE_H
#define MG_SOURCE_H

#include "source/design.h"
#include "source/picture.h"

typedef struct mg_source {
    mg_picture layers[MG_LAYER_COUNT]; /* there is always a tile layer */
    bool every_pixel_is_meant;         /* so that no layer is refused as a photograph */
    bool has_ink;
} mg_source;

/* The pool owns the source's text. */
mapgen_status mg_source_find(mg_pool *pool, mg_source *source, const char *path,
                             const mg_design *design, mapgen_report *report);

#endif
