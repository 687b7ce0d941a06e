/* A coordinate system, in the form in which the library's outline uses it. */
#ifndef OUTLINE_PROJECTION_H
#define OUTLINE_PROJECTION_H

#include "start/outline/outline.h"

#include <ogr_srs_api.h>

/* It owns its handles. Zeroed, it is closed. */
typedef struct gdal_projection {
    OGRSpatialReferenceH crs, degrees;
    OGRCoordinateTransformationH to_degrees, from_degrees;
} gdal_projection;

/* `context` is a closed gdal_projection. Close it again whatever the status. */
mapgen_status projection_open(void *context, const char *crs, mg_map_projection *projection,
                              mapgen_report *report);
void projection_close(gdal_projection *handles);

#endif
