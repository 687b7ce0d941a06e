/* GEOS, loaded when it is first wanted. Linking it would add a third to the time that every
 * command takes to start, and few need it. */
#ifndef MG_GEOS_H
#define MG_GEOS_H

#include "base/report.h"

#include <geos_c.h>

typedef struct mg_geos {
    void *library;
    GEOSContextHandle_t context;
    __typeof__(GEOS_init_r) *init;
    __typeof__(GEOS_finish_r) *finish;
    __typeof__(GEOSCoordSeq_copyFromBuffer_r) *make_points;
    __typeof__(GEOSCoordSeq_copyToBuffer_r) *copy_points;
    __typeof__(GEOSCoordSeq_getSize_r) *count_points;
    __typeof__(GEOSGeom_createLineString_r) *make_line;
    __typeof__(GEOSGeom_getCoordSeq_r) *points_of;
    __typeof__(GEOSGeom_destroy_r) *destroy;
    __typeof__(GEOSSimplify_r) *simplify;
} mg_geos;

/* Close it even if this fails. */
mapgen_status mg_geos_open(mg_geos *geos, mapgen_report *report);
void mg_geos_close(mg_geos *geos);

#endif
