/* What each format needs and lacks. A driver that is not listed gets cautious defaults. */
#include "gis.h"

#include "base/names.h"

#include <string.h>

#define ON_EARTH (MG_GIS_WANTS_DEGREES | MG_GIS_NEEDS_EARTH)
#define SHEET                                                                                      \
    (MG_GIS_HAS_NO_CRS | MG_GIS_HAS_NO_SHAPES | MG_GIS_HAS_FREE_NAMES | MG_GIS_IS_ZIP |            \
     MG_GIS_IS_XML)
/* Rounding the points of a cut could make a polygon invalid. */
#define FINE "COORDINATE_PRECISION=13"

static const mg_gis_format formats[] = {
    {"shp", "ESRI Shapefile", .name_bytes = 10, .text_bytes = 254,
     .layer_options = {"ENCODING=UTF-8", "DBF_DATE_LAST_UPDATE=1980-01-01"},
     .sidecars = {".prj", ".qpj", ".qix", ".sbn", ".sbx", ".idm", ".ind", ".shp.xml"}},
    {"fgb", "FlatGeobuf", .traits = MG_GIS_HAS_FREE_NAMES},
    {"gpkg", "GPKG", .traits = MG_GIS_HAS_FREE_NAMES},
    {"geojson", "GeoJSON", MG_GIS_WANTS_DEGREES | MG_GIS_HAS_FREE_NAMES, .layer_options = {FINE}},
    {"kml", "KML", .traits = ON_EARTH | MG_GIS_IS_XML},
    {"kmz", "KML", .traits = ON_EARTH | MG_GIS_IS_ZIPPED_KML | MG_GIS_IS_XML},
    {"geojsonl", "GeoJSONSeq", ON_EARTH | MG_GIS_HAS_FREE_NAMES, .layer_options = {FINE}},
    {"gml", "GML", MG_GIS_IS_XML, .sidecars = {".gfs"}},
    {"gdb", "OpenFileGDB", .name_bytes = 64},
    {"sqlite", "SQLite", MG_GIS_HAS_FREE_NAMES, .layer_options = {"LAUNDER=NO"}},
    {"tab", "MapInfo File", .name_bytes = 31, .text_bytes = 254, .sidecars = {".ind"}},
    {"mif", "MapInfo File", MG_GIS_HAS_NO_LINE_BREAKS, .name_bytes = 31, .text_bytes = 254},
    {"dxf", "DXF", .traits = MG_GIS_HAS_NO_CRS | MG_GIS_SPLITS_PIECES},
    {"dgn", "DGN", .traits = MG_GIS_HAS_NO_CRS | MG_GIS_SPLITS_PIECES},
    {"mbtiles", "MBTiles", .traits = ON_EARTH},
    {"pmtiles", "PMTiles", .traits = ON_EARTH},
    {"mapml", "MapML", .traits = ON_EARTH | MG_GIS_IS_XML},
    {"jml", "JML", .traits = MG_GIS_IS_XML},
    {"gmt", "OGR_GMT", .traits = MG_GIS_HAS_NO_LINE_BREAKS},
    {"gxt", "Geoconcept", .traits = MG_GIS_HAS_NO_LINE_BREAKS | MG_GIS_SPLITS_PIECES},
    {"csv", "CSV", MG_GIS_HAS_NO_CRS | MG_GIS_HAS_FORMULAS | MG_GIS_HAS_FREE_NAMES,
     .layer_options = {"GEOMETRY=AS_WKT", "STRING_QUOTING=ALWAYS", "WRITE_BOM=YES"},
     .sidecars = {".csvt"}},
    {"xlsx", "XLSX", SHEET, .text_bytes = 32767},
    {"ods", "ODS", .traits = SHEET | MG_GIS_HAS_FORMULAS},
};

/* These cannot hold a table of areas, or make a tree of thousands of files. LIBKML lets a text
 * that holds "]]>" go on as markup. */
static const char *const unfit_drivers[] = {"GeoRSS", "LIBKML", "MVT", "S57"};

static bool can_write(GDALDriverH driver)
{
    for (int i = 0; driver && i < MG_COUNT_OF(unfit_drivers); i++) {
        if (strcmp(GDALGetDriverShortName(driver), unfit_drivers[i]) == 0) {
            return false;
        }
    }
    return driver && GDALGetMetadataItem(driver, GDAL_DCAP_VECTOR, NULL) &&
           GDALGetMetadataItem(driver, GDAL_DCAP_CREATE, NULL) &&
           GDALGetMetadataItem(driver, GDAL_DCAP_VIRTUALIO, NULL);
}

typedef MG_ARRAY(mg_gis_format) format_list;

static bool lists_driver(const format_list *list, const char *driver)
{
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->at[i].driver, driver) == 0) {
            return true;
        }
    }
    return false;
}

/* Those that this GDAL can write. */
static mapgen_status list_formats(mg_pool *pool, format_list *list)
{
    for (int i = 0; i < MG_COUNT_OF(formats); i++) {
        if (can_write(GDALGetDriverByName(formats[i].driver))) {
            MG_TRY(MG_PUSH(pool, list, formats[i]));
        }
    }
    for (int i = 0; i < GDALGetDriverCount(); i++) {
        GDALDriverH driver = GDALGetDriver(i);
        mg_gis_format format = {.driver = GDALGetDriverShortName(driver)};
        const char *extensions = GDALGetMetadataItem(driver, GDAL_DMD_EXTENSIONS, NULL);
        if (can_write(driver) && !lists_driver(list, format.driver)) {
            extensions = extensions && *extensions ? extensions : format.driver;
            MG_TRY(mg_copy_bytes(pool, &format.extension, extensions, strcspn(extensions, " ")));
            MG_TRY(MG_PUSH(pool, list, format));
        }
    }
    return MAPGEN_OK;
}

static const mg_gis_format *find(const format_list *list, const char *name)
{
    name += *name == '.';
    name = mg_same_word(name, "shapefile") ? "shp" : name;
    name = mg_same_word(name, "libkml") ? "kml" : name;
    name = mg_same_word(name, "geopackage") ? "gpkg" : name;
    for (int i = 0; i < list->count; i++) {
        if (mg_same_word(list->at[i].extension, name) || mg_same_word(list->at[i].driver, name)) {
            return &list->at[i];
        }
    }
    return NULL;
}

static mapgen_status refuse(mg_pool *pool, const format_list *list, const char *name,
                            mapgen_report *report)
{
    mg_strings names = {0};
    for (size_t i = 0; mapgen_export_format(i); i++) {
        MG_TRY(MG_PUSH(pool, &names, mapgen_export_format(i)));
    }
    for (int i = 0; i < list->count; i++) {
        MG_TRY(MG_PUSH(pool, &names, list->at[i].extension));
    }
    mg_text choices = {0};
    for (int i = 0; i < names.count; i++) {
        MG_TRY(mg_append(pool, &choices, "%s%s", i ? ", " : "", names.at[i]));
    }
    for (int i = 0; i < list->count; i++) {
        MG_TRY(MG_PUSH(pool, &names, list->at[i].driver));
    }
    if (mg_same_word(name, "db") || mg_same_word(name, "json")) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-format",
                       "\"%s\" is a format of the dataset, which `mapgen build` writes. To export, "
                       "give --to one of %s.",
                       name, choices.at);
    }
    const char *nearest = mg_nearest_word(names.at, names.count, name);
    return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-format",
                   "\"%s\" is no export format.%s%s%s Give --to one of %s.", name,
                   MG_SUGGEST(nearest), choices.at);
}

mapgen_status choose_format(mg_pool *pool, mg_gis_format *format, const char *name,
                            const char *path, mapgen_report *report)
{
    format_list list = {0};
    MG_TRY(list_formats(pool, &list));
    const char *extension = mg_path_extension(path);
    const mg_gis_format *by_path = find(&list, extension);
    const mg_gis_format *found = name ? find(&list, name) : by_path;
    if (!found) {
        return refuse(pool, &list, name ? name : extension + 1, report);
    }
    if (by_path && strcmp(by_path->driver, found->driver) != 0) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-format",
                       "%s: is named like a %s file, but --to says %s. Change one of them.", path,
                       by_path->extension, name);
    }
    *format = by_path ? *by_path : *found;
    return MAPGEN_OK;
}
