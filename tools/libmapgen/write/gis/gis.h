/* Exporting a map's areas in a GIS format.
 *
 * This header is the library's interface to mapgen-gdal, whose driver makes the format's files in
 * memory. The library fits the fields to the format, puts the files into the batch, and reports
 * what was lost. The header is not installed, and may change with any version, since the helper is
 * linked statically. */
#ifndef MG_GIS_H
#define MG_GIS_H

#include "base/plane.h"
#include "model/georeference.h"
#include "write/zip_writer.h"

enum {
    MG_GIS_WANTS_DEGREES = 1 << 0, /* longitude and latitude, if the map has a georeference */
    MG_GIS_NEEDS_EARTH = 1 << 1,   /* and a map without one is refused */
    MG_GIS_HAS_NO_CRS = 1 << 2,
    MG_GIS_HAS_NO_SHAPES = 1 << 3,
    MG_GIS_HAS_FORMULAS = 1 << 4,
    MG_GIS_HAS_FREE_NAMES = 1 << 5, /* any text may name a field */
    MG_GIS_IS_ZIP = 1 << 6,
    MG_GIS_IS_XML = 1 << 7,
    MG_GIS_IS_ZIPPED_KML = 1 << 8,
    MG_GIS_HAS_NO_LINE_BREAKS = 1 << 9,
    MG_GIS_SPLITS_PIECES = 1 << 10 /* each piece of an area is a feature of its own */
};

typedef struct mg_gis_format {
    const char *extension; /* with no dot; also its name */
    const char *driver;
    unsigned traits;
    int name_bytes, text_bytes;   /* the most for a field's name and its value, or 0 */
    const char *layer_options[4]; /* GDAL's */
    const char *sidecars[10]; /* endings of files that an older output of the name may have had */
} mg_gis_format;

typedef enum mg_gis_type {
    MG_GIS_TEXT,
    MG_GIS_INTEGER,
    MG_GIS_INTEGER64,
    MG_GIS_X, /* of a place, in the coordinates of the output */
    MG_GIS_Y
} mg_gis_type;

typedef struct mg_gis_field {
    const char *name;
    mg_gis_type type;
    int width; /* in bytes, or 0 for no limit */
    int index; /* in the layer, or MG_NONE if the format refused it */
} mg_gis_field;

typedef struct mg_gis_cell {
    int field; /* its index in the layer */
    mg_gis_type type;
    const char *text; /* unless it is NULL, this is the value, even of an integer */
    int64_t number;
    mg_place place; /* in pixels, with y up */
} mg_gis_cell;

/* The library calls these in this order. Each borrows what it is given. */
typedef struct mg_gis_driver {
    void *context;
    /* `name` is that of the main file. `place` is NULL if the map has no georeference. */
    mapgen_status (*open)(void *context, const char *name, const mg_georeference *place);
    /* Sets the field's index, and its name to the one that it got, which the driver owns. */
    void (*add_field)(void *context, mg_gis_field *field);
    mapgen_status (*add_area)(void *context, int area, const mg_gis_cell *cells, int count);
    /* Gives the files, which the driver owns. A format that is a zip gives its entries. */
    mapgen_status (*close)(void *context, mg_zip_entries *files);
} mg_gis_driver;

mapgen_status mg_export_gis(const mapgen_map *map, const mg_gis_format *format, const char *path,
                            const mg_gis_driver *driver, mapgen_batch *batch,
                            mapgen_report *report);

#endif
