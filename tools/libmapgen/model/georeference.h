/* Where a map lies on Earth. Only mapgen-gdal knows what a CRS means: here it is text. */
#ifndef MG_GEOREFERENCE_H
#define MG_GEOREFERENCE_H

#include "base/text.h"

/* The outer edges of the picture, in the units of its CRS. x is the easting or the longitude,
 * whatever order the CRS gives its axes. */
typedef struct mg_bounds {
    double left, bottom, right, top;
} mg_bounds;

typedef struct mg_georeference {
    const char *crs; /* a code such as "EPSG:3035", a PROJ string or WKT */
    mg_bounds extent;
} mg_georeference;

/* A map holds it as text, so that no copy rounds it again. Both are NULL if it has none. */
typedef struct mg_georeference_text {
    const char *crs;
    const char *extent; /* which mg_bounds_parse accepts */
} mg_georeference_text;

/* The decimals with which an extent is written. */
enum {
    MG_EXTENT_PLACES = 9
};

/* Whether it has a width and a height, and stays within 25 turns of the Earth in metres. */
static inline bool mg_bounds_is_sound(mg_bounds extent)
{
    const double most = 1e9, least = 1e-6;
    return extent.left >= -most && extent.right <= most && extent.right - extent.left >= least &&
           extent.bottom >= -most && extent.top <= most && extent.top - extent.bottom >= least;
}

/* "left,bottom,right,top", which the pool owns. Parsing accepts only sound bounds. */
mapgen_status mg_bounds_format(mg_pool *pool, const char **text, mg_bounds bounds);
bool mg_bounds_parse(const char *text, mg_bounds *bounds);

#endif
