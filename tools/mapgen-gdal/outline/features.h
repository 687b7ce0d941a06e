/* Reading the features of a vector file for the library. */
#ifndef OUTLINE_FEATURES_H
#define OUTLINE_FEATURES_H

#include "outline/request.h"
#include "source.h"

/* Gives at least one chosen feature, or fails. The pool owns the geography. */
mapgen_status read_geography(mg_pool *pool, mg_geography **geography, vector_source *source,
                             const outline_call *call, mapgen_report *report);

/* ---- layer.c ---- */

mapgen_status choose_layer(mg_pool *pool, OGRLayerH *layer, const vector_source *source,
                           const char *name, mapgen_report *report);
/* Each role's field in the layer, or MG_NONE. */
mapgen_status choose_fields(mg_pool *pool, int fields[MG_FIELD_ROLE_COUNT], OGRLayerH layer,
                            const mg_outline_request *request, mapgen_report *report);

#endif
