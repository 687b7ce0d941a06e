#include "opening.h"

#include <cpl_vsi.h>
#include <string.h>

/* What GeoPandas, PostGIS, QGIS and open data portals call a CSV's shapes. GDAL knows only WKT. */
static const char *const other_shape_columns[] = {
    "geometry", "geom", "the_geom", "wkt_geom", "wkb_geometry", "geo_shape", "geo shape", "shape"};

enum {
    ROWS_TO_TRY = 100 /* for a shape, before a column is taken to hold something else */
};

static GDALDatasetH open_with(const char *path, const char *option)
{
    /* "@" passes over a driver that has no such option. */
    const char *const options[] = {"@WRITE_GFS=NO", "@IMMUTABLE=YES", option, NULL};
    return GDALOpenEx(path, GDAL_OF_VECTOR | GDAL_OF_READONLY, NULL, options, NULL);
}

/* Keeps the dataset, unless the other way gives one that is better. */
static void reopen(GDALDatasetH *dataset, const char *path, const char *option,
                   bool (*is_better)(GDALDatasetH))
{
    GDALDatasetH other = open_with(path, option);
    if (other && is_better(other)) {
        GDALClose(*dataset);
        *dataset = other;
    } else if (other) {
        GDALClose(other);
    }
}

static bool has_one_layer(GDALDatasetH dataset)
{
    return GDALDatasetGetLayerCount(dataset) == 1;
}

static bool has_driver(GDALDatasetH dataset, const char *name)
{
    return strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), name) == 0;
}

/* By reading them, since GDAL's own count of a sequence includes what it passes over. */
static int64_t count_features(GDALDatasetH dataset, int64_t most)
{
    OGRLayerH layer = GDALDatasetGetLayer(dataset, 0);
    int64_t count = 0;
    for (OGRFeatureH feature; count < most && (feature = OGR_L_GetNextFeature(layer)); count++) {
        OGR_F_Destroy(feature);
    }
    OGR_L_ResetReading(layer);
    return count;
}

static void scan_file(const char *path, void (*take)(void *scan, char byte), void *scan)
{
    VSILFILE *file = VSIFOpenL(path, "rb");
    if (!file) {
        return;
    }
    char bytes[1 << 14];
    for (size_t count; (count = VSIFReadL(bytes, 1, sizeof bytes, file)) > 0;) {
        for (size_t i = 0; i < count; i++) {
            take(scan, bytes[i]);
        }
    }
    VSIFCloseL(file);
}

typedef struct csv_scan {
    int64_t line, row_line; /* where it is, and where the row began */
    bool is_quoted;
    bool has_stray_quote;         /* in this row: one that is not at an end of its cell */
    char previous, previous_mark; /* the second is no space */
} csv_scan;

static bool may_adjoin_quote(char byte)
{
    return strchr(",;|\t\r\n\"", byte) != NULL;
}

/* Two quotes that were never meant as a pair have joined several lines. */
static bool has_swallowed_rows(const csv_scan *scan)
{
    return scan->has_stray_quote && scan->line > scan->row_line;
}

static void take_csv_byte(void *context, char byte)
{
    csv_scan *scan = context;
    if (has_swallowed_rows(scan)) {
        return;
    }
    bool adjoins_quote = !scan->is_quoted && (byte == '"' || scan->previous_mark == '"');
    if (adjoins_quote && byte != ' ') {
        scan->has_stray_quote |= !may_adjoin_quote(byte) || !may_adjoin_quote(scan->previous_mark);
    }
    scan->is_quoted ^= byte == '"';
    if (byte == '\r' || (byte == '\n' && scan->previous != '\r')) {
        scan->line++;
        if (!scan->is_quoted) {
            scan->row_line = scan->line;
            scan->has_stray_quote = false;
        }
    }
    scan->previous = byte;
    if (byte != ' ') {
        scan->previous_mark = byte;
    }
}

/* After a stray quote, GDAL reads everything up to the next quote as one row, and reports nothing.
 */
static mapgen_status check_quotes(const char *path, const char *shown, mapgen_report *report)
{
    csv_scan scan = {.line = 1, .row_line = 1, .previous_mark = '\n'};
    scan_file(path, take_csv_byte, &scan);
    if (!scan.is_quoted && !has_swallowed_rows(&scan)) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                   "%s, line %lld: has a quote that is not closed. Close it, or if it is part of "
                   "a text, double it and put quotes round the cell.",
                   shown, (long long)scan.row_line);
}

static bool has_shapes(GDALDatasetH dataset)
{
    return OGR_L_GetGeomType(GDALDatasetGetLayer(dataset, 0)) != wkbNone;
}

/* An attribute table from ArcGIS has a column Shape that holds only the word Polygon. */
static bool starts_with_shapes(GDALDatasetH dataset)
{
    if (!has_one_layer(dataset) || !has_shapes(dataset)) {
        return false;
    }
    OGRLayerH layer = GDALDatasetGetLayer(dataset, 0);
    bool is_found = false;
    OGRFeatureH feature;
    for (int i = 0; i < ROWS_TO_TRY && !is_found && (feature = OGR_L_GetNextFeature(layer)); i++) {
        is_found = OGR_F_GetGeometryRef(feature) != NULL;
        OGR_F_Destroy(feature);
    }
    OGR_L_ResetReading(layer);
    return is_found;
}

/* A table with no shapes may only lie beside the map in a zip, so its faults do not matter. */
static mapgen_status read_every_row(mg_pool *pool, GDALDatasetH *dataset, const char *path,
                                    const char *shown, mapgen_report *report)
{
    for (int i = 0; i < MG_COUNT_OF(other_shape_columns) && !has_shapes(*dataset); i++) {
        const char *option;
        MG_TRY(mg_format(pool, &option, "@GEOM_POSSIBLE_NAMES=%s", other_shape_columns[i]));
        reopen(dataset, path, option, starts_with_shapes);
    }
    return has_shapes(*dataset) ? check_quotes(path, shown, report) : MAPGEN_OK;
}

typedef struct json_scan {
    int64_t depth, documents;
    bool is_in_text, is_escaped;
} json_scan;

static void take_json_byte(void *context, char byte)
{
    json_scan *scan = context;
    if (scan->is_in_text) {
        scan->is_in_text = scan->is_escaped || byte != '"';
        scan->is_escaped = !scan->is_escaped && byte == '\\';
    } else if (byte == '"') {
        scan->is_in_text = true;
    } else if (byte == '{' || byte == '[') {
        scan->documents += scan->depth++ == 0;
    } else if (byte == '}' || byte == ']') {
        scan->depth--;
    }
}

/* GDAL recognises a GeoJSON sequence by its first key and its line ends. If it guesses wrongly it
 * reads only the first feature, and within a sequence it skips objects that are no Feature. It
 * reports neither, so the objects are counted here. */
static mapgen_status read_every_document(mg_pool *pool, GDALDatasetH *dataset, const char *path,
                                         const char *shown, mapgen_report *report)
{
    json_scan scan = {0};
    scan_file(path, take_json_byte, &scan);
    if (scan.documents < 2) {
        return MAPGEN_OK;
    }
    if (!has_driver(*dataset, "GeoJSONSeq")) {
        const char *as_sequence;
        MG_TRY(mg_format(pool, &as_sequence, "GeoJSONSeq:%s", path));
        reopen(dataset, as_sequence, NULL, has_one_layer);
    }
    int64_t features = count_features(*dataset, scan.documents);
    if (features == scan.documents) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                   "%s: holds %lld JSON objects, of which only %lld can be read as a Feature. Put "
                   "each Feature on a line of its own, or all in one FeatureCollection.",
                   shown, (long long)scan.documents, (long long)features);
}

mapgen_status open_vector(mg_pool *pool, GDALDatasetH *dataset, const char *path, const char *shown,
                          mapgen_report *report)
{
    *dataset = open_with(path, NULL);
    if (!*dataset || !has_one_layer(*dataset)) {
        return MAPGEN_OK;
    }
    if (has_driver(*dataset, "CSV") && is_utf16_or_utf32(path)) {
        GDALClose(*dataset); /* a newer GDAL opens it, but finds no columns */
        *dataset = NULL;
        return MAPGEN_OK;
    }
    if (has_driver(*dataset, "CSV")) {
        return read_every_row(pool, dataset, path, shown, report);
    }
    bool may_be_sequence = has_driver(*dataset, "GeoJSONSeq") ||
                           (has_driver(*dataset, "GeoJSON") &&
                            OGR_L_GetFeatureCount(GDALDatasetGetLayer(*dataset, 0), true) <= 1);
    return may_be_sequence ? read_every_document(pool, dataset, path, shown, report) : MAPGEN_OK;
}

bool is_utf16_or_utf32(const char *path)
{
    VSILFILE *file = VSIFOpenL(path, "rb");
    if (!file) {
        return false;
    }
    char mark[2];
    bool is_wide = VSIFReadL(mark, sizeof mark, 1, file) == 1 &&
                   (memcmp(mark, "\xff\xfe", 2) == 0 || memcmp(mark, "\xfe\xff", 2) == 0);
    VSIFCloseL(file);
    return is_wide;
}
