/* Testing features against the text of --where.
 *
 * Given to a layer, the text would mean different things in different formats, and a GeoPackage
 * would run it as part of an SQL statement. So each feature's fields are copied to a layer in
 * memory, where it is only ever an expression of OGR SQL. */
#ifndef WHERE_H
#define WHERE_H

#include "base/report.h"

#include <gdal.h>

/* Zeroed, it is closed. */
typedef struct where_test {
    GDALDatasetH memory;
    OGRLayerH copies;
    bool needs_shape;
    int number_field; /* where the feature's own number goes, or MG_NONE */
} where_test;

/* `path` is for messages, and the pool for scratch. Close the test whatever the status. */
mapgen_status where_open(mg_pool *pool, where_test *test, OGRLayerH subject, const char *text,
                         const char *path, mapgen_report *report);
bool where_passes(const where_test *test, OGRFeatureH feature);
void where_close(where_test *test);

#endif
