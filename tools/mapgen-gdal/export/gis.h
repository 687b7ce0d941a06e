/* Exporting a map's areas through a GDAL driver. GDAL writes into memory, and the files then go
 * through the batch like any other output. */
#ifndef GIS_H
#define GIS_H

#include "mapgen_map.h"
#include "write/gis/gis.h"

#include <gdal.h>
#include <ogr_srs_api.h>

/* ---- formats.c ---- */

/* Finds a format by its extension or its driver's name; with no name, by the path. */
mapgen_status choose_format(mg_pool *pool, mg_gis_format *format, const char *name,
                            const char *path, mapgen_report *report);

/* ---- driver.c ---- */

/* Writes the map into the batch. */
mapgen_status export_through_gdal(const mapgen_map *map, const mg_gis_format *format,
                                  const char *path, mapgen_batch *batch, mapgen_report *report);

typedef struct gis_export {
    mg_pool pool;
    mapgen_data *map;
    const mg_gis_format *format;
    const char *path; /* of the output, for messages */
    mapgen_report *report;
    const char *memory_path; /* where GDAL writes the main file */
    bool is_transaction;
    MG_ARRAY(mapgen_point) ring;
    mg_bounds bounds;                        /* of the picture: in its CRS, or else in pixels */
    OGRSpatialReferenceH crs;                /* of the output, or NULL for pixels */
    OGRCoordinateTransformationH to_globe;   /* NULL unless the output is turned into degrees */
    OGRCoordinateTransformationH from_globe; /* the way back, if the map is projected */
    GDALDatasetH dataset;
    OGRLayerH layer;
} gis_export;

/* ---- shapes.c ---- */

/* Sets `bounds`, `crs` and `to_globe`. `place` may be NULL. */
mapgen_status place_map(gis_export *work, const mg_georeference *place);
/* A place of the picture, with y up, in the output's coordinates. */
mg_place output_place(const gis_export *work, mg_place place);
/* The caller owns `*shape`, a MultiPolygon. */
mapgen_status area_shape(gis_export *work, const mapgen_area *area, OGRGeometryH *shape);

/* ---- globe.c ---- */

/* To about a centimetre, so that a longitude is the same again after a turn there and back. */
double round_degrees(double degrees);
/* Cuts a MultiPolygon in degrees at the antimeridian, closes it over any pole that it goes round,
 * and leaves it valid, with its shells anticlockwise. False if GDAL fails. The caller owns
 * `*shape` either way. */
bool fit_to_globe(OGRGeometryH *shape);

#endif
