#include "source.h"

#include "base/files.h"
#include "file_access.h"
#include "gdal_errors.h"
#include "opening.h"

#include <cpl_string.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

enum {
    MAX_MEMBERS = 1000, /* vector files in a zip or a folder */
    MAX_GROWTH = 200,   /* of a zip when it is unpacked, once that is past FREE_BYTES */
    FREE_BYTES = 128 << 20
};

/* What is opened in a zip or a folder. The rest are sidecars, or no vector files. */
static const char *const member_extensions[] = {
    ".shp", ".gpkg", ".geojson", ".json", ".geojsonl", ".geojsons", ".topojson",
    ".fgb", ".kml",  ".kmz",     ".gml",  ".xml",      ".gdb",      ".sqlite",
    ".tab", ".mif",  ".gmt",     ".jml",  ".dxf",      ".csv",      ".e00"};

static mapgen_status warn_of_journal(vector_source *source, const char *path, mapgen_report *report)
{
    const char *journal;
    struct stat facts;
    MG_TRY(mg_format(&source->pool, &journal, "%s-wal", path));
    if (stat(journal, &facts) != 0 || facts.st_size == 0) {
        return MAPGEN_OK;
    }
    return mg_report(report, MG_WARNING("open-database"),
                     "%s: its latest changes are still in %s, and are not read. Close it in the "
                     "program that has it open, and run again.",
                     source->path, mg_path_name(journal));
}

static mapgen_status open_dataset(vector_source *source, const char *path, const char *shown,
                                  mapgen_report *report)
{
    MG_TRY(warn_of_journal(source, path, report));
    MG_TRY(MG_RESERVE(&source->pool, &source->datasets, 1));
    GDALDatasetH dataset;
    mapgen_status status = open_vector(&source->pool, &dataset, path, shown, report);
    if (!dataset) {
        return status;
    }
    source->datasets.at[source->datasets.count++] = dataset;
    MG_TRY(status);
    for (int i = 0; i < GDALDatasetGetLayerCount(dataset); i++) {
        OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
        if (layer) {
            MG_TRY(MG_PUSH(&source->pool, &source->layers, layer));
        }
    }
    return MAPGEN_OK;
}

static bool is_vector_name(const char *name)
{
    /* A Mac adds files of the same names to a zip, with a dot in front. */
    for (int i = 0; i < MG_COUNT_OF(member_extensions) && *mg_path_name(name) != '.'; i++) {
        if (mg_same_word(mg_path_extension(name), member_extensions[i])) {
            return true;
        }
    }
    return false;
}

static mapgen_status pick_members(mg_pool *pool, mg_strings *members, const char *root,
                                  char **names)
{
    for (; names && *names; names++) {
        const char *path;
        size_t length = strlen(*names);
        length -= length > 0 && (*names)[length - 1] == '/';
        MG_TRY(mg_format(pool, &path, "%s/%.*s", root, (int)length, *names));
        if (is_vector_name(path)) {
            MG_TRY(MG_PUSH(pool, members, path));
        }
    }
    MG_SORT(members, mg_compare_strings);
    return MAPGEN_OK;
}

static mapgen_status open_members(vector_source *source, const char *root, bool is_deep,
                                  mapgen_report *report)
{
    mg_strings members = {0};
    char **names = is_deep ? VSIReadDirRecursive(root) : VSIReadDir(root);
    mapgen_status status = pick_members(&source->pool, &members, root, names);
    CSLDestroy(names);
    MG_TRY(status);
    if (members.count > MAX_MEMBERS) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "unreadable-vector",
                       "%s: holds more than %d vector files. Name the one that you want.",
                       source->path, MAX_MEMBERS);
    }
    for (int i = 0; i < members.count; i++) {
        const char *shown;
        MG_TRY(mg_format(&source->pool, &shown, "%s, %s", source->path,
                         members.at[i] + strlen(root) + 1));
        MG_TRY(open_dataset(source, members.at[i], shown, report));
    }
    return MAPGEN_OK;
}

/* Sets `*is_zip`, and refuses a zip bomb. */
static mapgen_status check_zip_size(const vector_source *source, const char *real, bool *is_zip,
                                    mapgen_report *report)
{
    zip_t *archive = zip_open(real, ZIP_RDONLY, NULL);
    *is_zip = archive != NULL;
    if (!archive) {
        return MAPGEN_OK;
    }
    double unpacked = 0;
    zip_stat_t entry;
    for (zip_uint64_t i = 0; zip_stat_index(archive, i, 0, &entry) == 0; i++) {
        unpacked += (double)entry.size;
    }
    zip_discard(archive);
    struct stat facts;
    if (unpacked > FREE_BYTES && stat(real, &facts) == 0 &&
        unpacked > MAX_GROWTH * (double)facts.st_size) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "unreadable-vector",
                       "%s: would unpack to more than %d times its size. If you trust it, unpack "
                       "it yourself.",
                       source->path, MAX_GROWTH);
    }
    return MAPGEN_OK;
}

static mapgen_status open_file(vector_source *source, const char *real, mapgen_report *report)
{
    MG_TRY(mg_check_readable(MG_DISK, source->path, report));
    bool is_zip;
    MG_TRY(check_zip_size(source, real, &is_zip, report));
    if (is_zip) {
        const char *root; /* the braces let it have any extension, but cannot hold a brace */
        MG_TRY(mg_format(&source->pool, &root, strpbrk(real, "{}") ? "/vsizip/%s" : "/vsizip/{%s}",
                         real));
        if (!mg_same_word(mg_path_extension(real), ".zip")) {
            MG_TRY(open_dataset(source, real, source->path, report)); /* .kmz, .xlsx and the like */
        }
        return source->layers.count ? MAPGEN_OK : open_members(source, root, true, report);
    }
    return open_dataset(source, real, source->path, report);
}

static mapgen_status open_folder(vector_source *source, const char *real, mapgen_report *report)
{
    return mg_same_word(mg_path_extension(real), ".gdb")
               ? open_dataset(source, real, source->path, report)
               : open_members(source, real, false, report);
}

static mapgen_status add_inputs(vector_source *source, char **paths)
{
    for (; paths && *paths; paths++) {
        MG_TRY(mg_push_copy(&source->pool, &source->inputs, *paths));
    }
    return MAPGEN_OK;
}

static mapgen_status list_inputs(vector_source *source)
{
    for (int i = 0; i < source->datasets.count; i++) {
        char **paths = GDALGetFileList(source->datasets.at[i]);
        mapgen_status status = add_inputs(source, paths);
        CSLDestroy(paths);
        MG_TRY(status);
    }
    return MG_PUSH(&source->pool, &source->inputs, source->path);
}

/* GDAL is given only a real path, which it cannot take for a URL, a connection or a program. */
static mapgen_status find_real_path(vector_source *source, const char **real, mapgen_report *report)
{
    char found[PATH_MAX];
    bool exists = realpath(source->path, found);
    int error = errno;
    bool is_virtual = strncmp(exists ? found : source->path, "/vsi", strlen("/vsi")) == 0;
    if (is_virtual || (!exists && strchr(source->path, ':'))) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                       "%s: is no file on this computer, and mapgen reads nothing else. Save the "
                       "data as a file, zipped or not, and name that.",
                       source->path);
    }
    return exists ? mg_copy(&source->pool, real, found)
                  : mg_fail_reading(report, source->path, error);
}

static mapgen_status refuse(const vector_source *source, const char *real, mapgen_report *report)
{
    if (is_utf16_or_utf32(real)) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                       "%s: is text in UTF-16, which GDAL does not read. Save it as UTF-8.",
                       source->path);
    }
    if (strstr(gdal_reason(), "WAL-enabled")) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                       "%s: is a database in WAL mode, which this GDAL cannot read without "
                       "changing it. Close it in the program that has it open, or copy it with "
                       "ogr2ogr.",
                       source->path);
    }
    if (gdal_has_failed()) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                       "%s: cannot be read: %s. Get a whole copy, with any files that belong "
                       "beside it.",
                       source->path, gdal_reason());
    }
    return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                   "%s: holds no vector data that mapgen reads. Give a Shapefile, GeoPackage, "
                   "GeoJSON, FlatGeobuf, KML or GML file, zipped or not. A file that only points "
                   "to data elsewhere (VRT, WFS) is not followed.",
                   source->path);
}

mapgen_status source_open(vector_source *source, const char *path, mapgen_report *report)
{
    *source = (vector_source){.path = path};
    const char *real = path;
    MG_TRY(find_real_path(source, &real, report));
    file_access_allow(real);
    gdal_errors_clear();
    MG_TRY(mg_is_folder(MG_DISK, real) ? open_folder(source, real, report)
                                       : open_file(source, real, report));
    if (source->layers.count == 0) {
        return refuse(source, real, report);
    }
    if (gdal_has_failed()) {
        MG_TRY(mg_report(report, MG_WARNING("gdal-warning"), "%s: a part of it cannot be read: %s.",
                         path, gdal_reason()));
    }
    MG_TRY(gdal_errors_report(path, report));
    return list_inputs(source);
}

void source_close(vector_source *source)
{
    for (int i = 0; i < source->datasets.count; i++) {
        GDALClose(source->datasets.at[i]);
    }
    file_access_allow(NULL);
    mg_pool_clear(&source->pool);
    *source = (vector_source){0};
}

mapgen_status source_next(const vector_source *source, OGRLayerH layer, const where_test *where,
                          OGRFeatureH *feature, mapgen_report *report)
{
    gdal_errors_clear();
    *feature = OGR_L_GetNextFeature(layer);
    while (*feature && where && !where_passes(where, *feature)) {
        OGR_F_Destroy(*feature);
        *feature = OGR_L_GetNextFeature(layer);
    }
    if (gdal_has_failed()) {
        OGR_F_Destroy(*feature);
        *feature = NULL;
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-vector",
                       "%s: cannot be read to its end: %.150s. %s", source->path, gdal_reason(),
                       strstr(gdal_reason(), "SQL")
                           ? "mapgen runs no SQL view, so save such a layer as a table."
                           : "Get a whole copy of it.");
    }
    return MAPGEN_OK;
}
