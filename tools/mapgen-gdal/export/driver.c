/* The driver that the library's GIS export calls. GDAL writes into its file system in memory. */
#include "gdal_errors.h"
#include "gis.h"

#include <cpl_string.h>
#include <string.h>

#define MEMORY_FOLDER "/vsimem/export"

static mapgen_status refuse(const gis_export *work)
{
    return MG_FAIL(work->report, MAPGEN_WRITE_FAILED, "unwritable-file",
                   "%s: GDAL cannot write this map as %s: %s. Choose another format, such as gpkg.",
                   work->path, work->format->extension, gdal_reason());
}

static mapgen_status create_layer(gis_export *work)
{
    const mg_gis_format *format = work->format;
    /* A GeoPackage that is given no CRS claims degrees. This name stands for its flat one. */
    if (!work->crs && strcmp(format->driver, "GPKG") == 0) {
        work->crs = OSRNewSpatialReference("LOCAL_CS[\"Undefined Cartesian SRS\"]");
    }
    OGRwkbGeometryType type = format->traits & MG_GIS_HAS_NO_SHAPES ? wkbNone : wkbMultiPolygon;
    /* RFC 7946 has only WGS 84 and no "crs" member, which GDAL writes for any CRS that it gets. */
    OGRSpatialReferenceH crs = strcmp(format->driver, "GeoJSON") == 0 ? NULL : work->crs;
    work->layer =
        GDALDatasetCreateLayer(work->dataset, "areas", crs, type, (char **)format->layer_options);
    return work->layer ? gdal_errors_report(work->path, work->report) : refuse(work);
}

static mapgen_status open_dataset(void *context, const char *name, const mg_georeference *place)
{
    gis_export *work = context;
    MG_TRY(place_map(work, place));
    if (strchr(name, '\\')) {
        return MG_FAIL(work->report, MAPGEN_BAD_CALL, "unwritable-file",
                       "%s: GDAL takes a backslash for a folder. Choose another name.", work->path);
    }
    MG_TRY(mg_format(&work->pool, &work->memory_path, MEMORY_FOLDER "/%s", name));
    VSIMkdir(MEMORY_FOLDER, 0777);
    gdal_errors_clear();
    work->dataset = GDALCreate(GDALGetDriverByName(work->format->driver), work->memory_path, 0, 0,
                               0, GDT_Unknown, NULL);
    return work->dataset ? create_layer(work) : refuse(work);
}

static void add_field(void *context, mg_gis_field *field)
{
    static const OGRFieldType types[] = {[MG_GIS_TEXT] = OFTString,
                                         [MG_GIS_INTEGER] = OFTInteger,
                                         [MG_GIS_INTEGER64] = OFTInteger64,
                                         [MG_GIS_X] = OFTReal,
                                         [MG_GIS_Y] = OFTReal};
    const gis_export *work = context;
    OGRFieldDefnH definition = OGR_Fld_Create(field->name, types[field->type]);
    OGR_Fld_SetWidth(definition, field->width);
    /* A Shapefile's usual 15 decimals leave no room for the metres of a world map. */
    if (types[field->type] == OFTReal && strcmp(work->format->extension, "shp") == 0) {
        OGR_Fld_SetWidth(definition, 24);
        OGR_Fld_SetPrecision(definition, 9);
    }
    OGRFeatureDefnH layout = OGR_L_GetLayerDefn(work->layer);
    int count = OGR_FD_GetFieldCount(layout);
    bool is_made = OGR_L_CreateField(work->layer, definition, TRUE) == OGRERR_NONE;
    OGR_Fld_Destroy(definition);
    gdal_errors_clear(); /* the library reports a refused or renamed field itself */

    /* A driver may change the name again, or have a field of that name from the start. */
    bool is_new = OGR_FD_GetFieldCount(layout) > count;
    field->index = is_new ? count : OGR_FD_GetFieldIndex(layout, field->name);
    if (!is_made || field->index < 0) {
        field->index = MG_NONE;
        return;
    }
    field->name = OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(layout, field->index));
}

static void set_cell(const gis_export *work, OGRFeatureH feature, const mg_gis_cell *cell)
{
    if (cell->text) {
        OGR_F_SetFieldString(feature, cell->field, cell->text);
    } else if (cell->type == MG_GIS_X || cell->type == MG_GIS_Y) {
        mg_place place = output_place(work, cell->place);
        OGR_F_SetFieldDouble(feature, cell->field, cell->type == MG_GIS_X ? place.x : place.y);
    } else {
        OGR_F_SetFieldInteger64(feature, cell->field, cell->number);
    }
}

static mapgen_status write_feature(gis_export *work, const mapgen_area *area, OGRFeatureH feature)
{
    if (!(work->format->traits & MG_GIS_HAS_NO_SHAPES)) {
        OGRGeometryH shape;
        MG_TRY(area_shape(work, area, &shape));
        OGR_F_SetGeometryDirectly(feature, shape);
    }
    return OGR_L_CreateFeature(work->layer, feature) == OGRERR_NONE ? MAPGEN_OK : refuse(work);
}

static mapgen_status add_area(void *context, int area, const mg_gis_cell *cells, int count)
{
    gis_export *work = context;
    if (area == 0 && GDALDatasetTestCapability(work->dataset, ODsCTransactions)) {
        work->is_transaction = GDALDatasetStartTransaction(work->dataset, FALSE) == OGRERR_NONE;
    }
    OGRFeatureH feature = OGR_F_Create(OGR_L_GetLayerDefn(work->layer));
    for (int i = 0; i < count; i++) {
        set_cell(work, feature, &cells[i]);
    }
    mapgen_status status = write_feature(work, work->map->areas[area], feature);
    OGR_F_Destroy(feature);
    return status;
}

static mapgen_status take_file(mg_pool *pool, mg_zip_entries *files, const char *root,
                               const char *name)
{
    const char *path;
    VSIStatBufL facts;
    MG_TRY(mg_format(pool, &path, "%s/%s", root, name));
    if (VSIStatL(path, &facts) != 0 || VSI_ISDIR(facts.st_mode)) {
        return MAPGEN_OK;
    }
    /* OpenDocument, like OpenRaster, starts with its type, stored. */
    mg_zip_entry file = {.size = (size_t)facts.st_size, .is_stored = strcmp(name, "mimetype") == 0};
    char *bytes;
    MG_TRY(MG_NEW(pool, bytes, file.size));
    MG_TRY(mg_copy(pool, &file.name, name));
    VSILFILE *stream = VSIFOpenL(path, "rb");
    if (!stream) {
        return MAPGEN_NO_MEMORY;
    }
    bool is_whole = VSIFReadL(bytes, 1, file.size, stream) == file.size;
    VSIFCloseL(stream);
    file.bytes = bytes;
    return is_whole ? MG_PUSH(pool, files, file) : MAPGEN_NO_MEMORY;
}

static mapgen_status take_files(mg_pool *pool, mg_zip_entries *files, const char *root)
{
    char **names = VSIReadDirRecursive(root);
    mapgen_status status = MAPGEN_OK;
    for (char **name = names; name && *name && status == MAPGEN_OK; name++) {
        status = take_file(pool, files, root, *name);
    }
    CSLDestroy(names);
    return status;
}

static mapgen_status close_dataset(void *context, mg_zip_entries *files)
{
    gis_export *work = context;
    if (work->is_transaction) {
        GDALDatasetCommitTransaction(work->dataset);
    }
    GDALClose(work->dataset);
    work->dataset = NULL;
    if (gdal_has_failed()) {
        return refuse(work);
    }
    MG_TRY(gdal_errors_report(work->path, work->report));
    const char *root = MEMORY_FOLDER;
    if (work->format->traits & MG_GIS_IS_ZIP) {
        /* The library packs it again, because GDAL dates each entry. */
        MG_TRY(mg_format(&work->pool, &root, "/vsizip/%s", work->memory_path));
    }
    return take_files(&work->pool, files, root);
}

mapgen_status export_through_gdal(const mapgen_map *map, const mg_gis_format *format,
                                  const char *path, mapgen_batch *batch, mapgen_report *report)
{
    gis_export work = {.format = format, .path = path, .report = report};
    MG_TRY(mapgen_data_new(map, &work.map, report));
    mg_gis_driver driver = {&work, open_dataset, add_field, add_area, close_dataset};
    mapgen_status status = mg_export_gis(map, format, path, &driver, batch, report);
    if (work.dataset) {
        GDALClose(work.dataset);
    }
    if (work.crs) {
        OSRRelease(work.crs);
    }
    OCTDestroyCoordinateTransformation(work.to_globe);
    OCTDestroyCoordinateTransformation(work.from_globe);
    VSIRmdirRecursive(MEMORY_FOLDER);
    mapgen_data_free(work.map);
    mg_pool_clear(&work.pool);
    return status;
}
