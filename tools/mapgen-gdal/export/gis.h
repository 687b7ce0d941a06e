/* Exporting a map's areas through a GDAL driver. GDAL writes into memory, and the files then go
 * through the batch like any other output. */
#ifndef GIS_H
#define GIS_H

#include "write/export/export.h"

#include <gdal.h>
#include <ogr_srs_api.h>

/* ---- formats.c ---- */

enum {
    WANTS_DEGREES = 1 << 0, /* longitude and latitude, if the map has a georeference */
    NEEDS_EARTH = 1 << 1,   /* and a map without one is refused */
    HAS_NO_CRS = 1 << 2,
    HAS_NO_SHAPES = 1 << 3,
    HAS_FORMULAS = 1 << 4,
    HAS_FREE_NAMES = 1 << 5, /* any text may name a field */
    IS_ZIP = 1 << 6,
    IS_XML = 1 << 7,
    IS_ZIPPED_KML = 1 << 8,
    HAS_NO_LINE_BREAKS = 1 << 9,
    SPLITS_PIECES = 1 << 10 /* each piece of an area is a feature of its own */
};

typedef struct gis_format {
    const char *extension; /* with no dot; also its name */
    const char *driver;
    unsigned traits;
    int name_bytes, text_bytes; /* the most for a field's name and its value, or 0 */
    const char *file_options[3], *layer_options[4]; /* GDAL's */
    const char *sidecars[10]; /* endings of files that an older output of the name may have had */
} gis_format;

/* Finds a format by its extension or its driver's name; with no name, by the path. */
mapgen_status choose_format(mg_pool *pool, gis_format *format, const char *name, const char *path,
                            mapgen_report *report);

/* ---- The work in hand ---- */

typedef struct gis_export {
    mg_export job;
    const gis_format *format;
    mg_bounds bounds;                        /* of the picture: in its CRS, or else in pixels */
    OGRSpatialReferenceH crs;                /* of the output, or NULL for pixels */
    OGRCoordinateTransformationH to_globe;   /* NULL unless the output is turned into degrees */
    OGRCoordinateTransformationH from_globe; /* the way back, if the map is projected */
    GDALDatasetH dataset;
    OGRLayerH layer;
} gis_export;

/* ---- shapes.c ---- */

/* Sets `bounds`, `crs` and `to_globe`. */
mapgen_status place_map(gis_export *work);
/* A place of the picture, with y up, in the output's coordinates. */
mg_place output_place(const gis_export *work, mg_place place);
/* The caller owns `*shape`, a MultiPolygon. */
mapgen_status area_shape(gis_export *work, int area, OGRGeometryH *shape);

/* ---- globe.c ---- */

/* To about a centimetre, so that a longitude is the same again after a turn there and back. */
double round_degrees(double degrees);
/* Cuts a MultiPolygon in degrees at the antimeridian, closes it over any pole that it goes round,
 * and leaves it valid, with its shells anticlockwise. False if GDAL fails. The caller owns
 * `*shape` either way. */
bool fit_to_globe(OGRGeometryH *shape);

/* ---- spelling.c ---- */

/* If `*text` has to change, it becomes a copy that the pool owns. */
mapgen_status spell_for_xml(mg_pool *pool, const char **text);
mapgen_status spell_on_one_line(mg_pool *pool, const char **text);
/* Leaves letters of any script and digits, with underscores for the rest. */
mapgen_status spell_plainly(mg_pool *pool, const char **text);

/* ---- fields.c ---- */

typedef struct gis_fields gis_fields;

/* Creates the layer's fields. The job's pool owns `*fields`. */
mapgen_status make_fields(gis_export *work, gis_fields **fields);
mapgen_status fill_fields(gis_export *work, gis_fields *fields, int area, OGRFeatureH feature);
/* Reports the names and the values that had to change. */
mapgen_status report_fields(gis_export *work, const gis_fields *fields);

/* ---- files.c ---- */

/* Where GDAL is to write. The pool owns it. */
mapgen_status memory_path(gis_export *work, const char **path);
/* Moves what GDAL wrote into the batch, which is to remove what belongs to an older output. */
mapgen_status deliver_files(gis_export *work);
void forget_files(void);

#endif
