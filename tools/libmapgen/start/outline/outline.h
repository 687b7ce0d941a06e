/* mapgen outline: a starter map from real geography.
 *
 * This header is the library's interface to mapgen-gdal, which reads the polygons and supplies the
 * projection. The library does all the rest. It is not installed, and may change with any version,
 * since the helper is linked statically. */
#ifndef MG_OUTLINE_H
#define MG_OUTLINE_H

#include "base/plane.h"
#include "model/georeference.h"

/* ---- The request ---- */

enum {
    MG_UNSET = -1, /* a count that is left to mapgen */
    MG_SHORTEST_SIDE = 64,
    MG_LONGEST_SIDE = 16384,
    MG_MOST_TILES = 50000,
    MG_MOST_FEATURES = 500000
};

typedef enum mg_field_role {
    MG_NAME_FIELD,
    MG_COUNTRY_FIELD,
    MG_PROVINCE_FIELD,
    MG_REGION_FIELD,
    MG_FIELD_ROLE_COUNT
} mg_field_role;

/* The command's flags. The text is borrowed, and is NULL where none was given. */
typedef struct mg_outline_request {
    const char *source, *folder, *title;
    const char *where;
    const char *fields[MG_FIELD_ROLE_COUNT];
    const char *crs;
    bool has_extent;
    mg_bounds extent;  /* in degrees if there is no `crs`, and then `right` may pass 180 */
    int width, height; /* a height of 0 makes `width` the longer side; both are 0 by default */
    int simplify, seed;
    int tiles, seas, provinces, regions, centers, powers;
    bool may_replace;
} mg_outline_request;

/* Fails if the folder has files that may not be replaced, which is worth knowing before a long
 * read. */
mapgen_status mg_outline_check_folder(const mg_outline_request *request, const mapgen_batch *batch,
                                      mapgen_report *report);

/* ---- The polygons ---- */

/* The features of a vector file, in longitude (x) and latitude (y). */
typedef struct mg_geography mg_geography;

typedef struct mg_source_feature {
    int64_t id;
    const char *fields[MG_FIELD_ROLE_COUNT]; /* UTF-8 or Windows-1252; "" if it has none */
    bool is_chosen;                          /* by --where; the others become scenery */
    bool is_off_earth;                       /* and so it was given no rings */
} mg_source_feature;

/* For messages about --source-crs. */
#define MG_USUAL_SYSTEMS                                                                           \
    "EPSG:4326 is longitude and latitude, and EPSG:3857 will do for a flat plan of any place"

/* The pool owns the geography, which borrows the request. */
mapgen_status mg_geography_new(mg_pool *pool, mg_geography **geography,
                               const mg_outline_request *request);
/* Give each polygon's shell and then its holes, and last the feature that they belong to. Both
 * calls copy what they keep. A ring need not be closed or valid. */
mapgen_status mg_geography_add_ring(mg_geography *geography, const mg_place *points, int count,
                                    bool is_shell);
mapgen_status mg_geography_add_feature(mg_geography *geography, const mg_source_feature *feature,
                                       mapgen_report *report);
/* Reports the features that were left out, and fails unless a chosen one remains. `layer` is the
 * layer's name, for messages. */
mapgen_status mg_geography_finish(mg_geography *geography, const char *layer,
                                  mapgen_report *report);

/* ---- The projection ---- */

/* Converts a place where it is. False if it has no image. */
typedef bool mg_transform_fn(void *context, mg_place *place);

typedef struct mg_map_projection {
    void *context;
    mg_transform_fn *to_degrees, *from_degrees; /* NULL if the CRS is not one of the Earth */
    bool is_geographic;                         /* its own units are degrees */
    double central_meridian;
    bool has_area_of_use;
    mg_bounds area_of_use; /* in degrees */
} mg_map_projection;

/* ---- The map ---- */

typedef struct mg_outline_host {
    void *context;
    /* Called once. The host owns what it opens, and keeps it until mg_outline returns. */
    mapgen_status (*open_projection)(void *context, const char *crs, mg_map_projection *projection,
                                     mapgen_report *report);
    mapgen_progress_fn *progress;
    const mg_strings *inputs; /* the files that were read, which no output may replace */
} mg_outline_host;

/* Makes the map that the geography's request asks for, and adds its files to the batch. */
mapgen_status mg_outline(const mg_geography *geography, const mg_outline_host *host,
                         mapgen_batch *batch, mapgen_report *report);

#endif
