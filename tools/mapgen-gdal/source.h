/* Opening a vector file that is not trusted: the helper's one way to read one. */
#ifndef SOURCE_H
#define SOURCE_H

#include "where.h"

/* A zeroed source is closed. It owns everything in it. */
typedef struct vector_source {
    mg_pool pool;
    const char *path;           /* as it was typed, for messages */
    mg_strings inputs;          /* the files that it reads, which no output may replace */
    MG_ARRAY(OGRLayerH) layers; /* at least one; a zip gives those of every vector file in it */
    MG_ARRAY(GDALDatasetH) datasets;
} vector_source;

/* Opens a local file, zip or folder, read-only. Close the source whatever the status, and before
 * opening another. */
mapgen_status source_open(vector_source *source, const char *path, mapgen_report *report);
void source_close(vector_source *source);

/* The next feature that passes `where`, unless that is NULL. The caller destroys `*feature`, which
 * is NULL after the last. A damaged file is a failure. */
mapgen_status source_next(const vector_source *source, OGRLayerH layer, const where_test *where,
                          OGRFeatureH *feature, mapgen_report *report);

#endif
