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
    where_test where;
} vector_source;

/* Opens a local file, zip or folder, read-only. Close the source whatever the status, and before
 * opening another. */
mapgen_status source_open(vector_source *source, const char *path, mapgen_report *report);
void source_close(vector_source *source);

/* Limits source_next to the features that match `where`, the text of --where, or lifts the limit
 * if that is NULL. It starts the reading again. A fault in the text is reported with the fields. */
mapgen_status source_filter(vector_source *source, OGRLayerH layer, const char *where,
                            mapgen_report *report);

/* The caller destroys `*feature`, which is NULL after the last. A damaged file is a failure. */
mapgen_status source_next(vector_source *source, OGRLayerH layer, OGRFeatureH *feature,
                          mapgen_report *report);

#endif
