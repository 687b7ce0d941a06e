/* Opening one vector file, and making up for what GDAL guesses wrongly about text formats. */
#ifndef OPENING_H
#define OPENING_H

#include "base/report.h"

#include <gdal.h>

/* `*dataset` is NULL if GDAL cannot open the file; otherwise the caller closes it, even after a
 * failure. `path` is for GDAL, and `shown` for messages. The pool is for scratch. */
mapgen_status open_vector(mg_pool *pool, GDALDatasetH *dataset, const char *path, const char *shown,
                          mapgen_report *report);

/* Whether the file starts with the byte order mark of UTF-16 or UTF-32. */
bool is_utf16_or_utf32(const char *path);

#endif
