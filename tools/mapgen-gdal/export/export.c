/* mapgen export, for the formats that GDAL writes. */
#include "gdal_errors.h"
#include "gis.h"
#include "jobs.h"

#include "export.h"

#include <string.h>

typedef struct gis_request {
    export_request wanted;
    gis_format format;
} gis_request;

static mapgen_status refuse(const gis_export *work)
{
    return MG_FAIL(work->job.report, MAPGEN_WRITE_FAILED, "unwritable-file",
                   "%s: GDAL cannot write this map as %s: %s. Choose another format, such as gpkg.",
                   work->job.path, work->format->extension, gdal_reason());
}

static mapgen_status start_layer(gis_export *work)
{
    const gis_format *format = work->format;
    const char *path;
    MG_TRY(memory_path(work, &path));
    gdal_errors_clear();
    work->dataset = GDALCreate(GDALGetDriverByName(format->driver), path, 0, 0, 0, GDT_Unknown,
                               (char **)format->file_options);
    if (!work->dataset) {
        return refuse(work);
    }
    /* A GeoPackage that is given no CRS claims degrees. This name stands for its flat one. */
    bool is_flat = !work->crs && strcmp(format->driver, "GPKG") == 0;
    if (is_flat) {
        work->crs = OSRNewSpatialReference("LOCAL_CS[\"Undefined Cartesian SRS\"]");
    }
    OGRwkbGeometryType type = format->traits & HAS_NO_SHAPES ? wkbNone : wkbMultiPolygon;
    /* RFC 7946 has only WGS 84 and no "crs" member, which GDAL writes for any CRS that it gets. */
    OGRSpatialReferenceH crs = strcmp(format->driver, "GeoJSON") == 0 ? NULL : work->crs;
    work->layer =
        GDALDatasetCreateLayer(work->dataset, "areas", crs, type, (char **)format->layer_options);
    return work->layer ? gdal_errors_report(work->job.path, work->job.report) : refuse(work);
}

static mapgen_status add_area(gis_export *work, gis_fields *fields, int area, OGRFeatureH feature)
{
    MG_TRY(fill_fields(work, fields, area, feature));
    if (!(work->format->traits & HAS_NO_SHAPES)) {
        OGRGeometryH shape;
        MG_TRY(area_shape(work, area, &shape));
        OGR_F_SetGeometryDirectly(feature, shape);
    }
    return OGR_L_CreateFeature(work->layer, feature) == OGRERR_NONE ? MAPGEN_OK : refuse(work);
}

static mapgen_status write_areas(gis_export *work)
{
    gis_fields *fields;
    MG_TRY(make_fields(work, &fields));
    bool is_transaction = GDALDatasetTestCapability(work->dataset, ODsCTransactions) &&
                          GDALDatasetStartTransaction(work->dataset, FALSE) == OGRERR_NONE;
    for (int area = 0; area < work->job.map->areas.count; area++) {
        OGRFeatureH feature = OGR_F_Create(OGR_L_GetLayerDefn(work->layer));
        mapgen_status status = add_area(work, fields, area, feature);
        OGR_F_Destroy(feature);
        MG_TRY(status);
    }
    if (is_transaction) {
        GDALDatasetCommitTransaction(work->dataset);
    }
    GDALClose(work->dataset);
    work->dataset = NULL;
    if (gdal_has_failed()) {
        return refuse(work);
    }
    MG_TRY(gdal_errors_report(work->job.path, work->job.report));
    return report_fields(work, fields);
}

static mapgen_status report_split_areas(const gis_export *work)
{
    const mg_export *job = &work->job;
    const mg_area *first = NULL;
    int count = 0;
    for (int area = 0; area < job->map->areas.count; area++) {
        if (job->map->face_outlines.shapes.at[area].count > 1) {
            first = count++ ? first : &job->map->areas.at[area];
        }
    }
    if (!first) {
        return MAPGEN_OK;
    }
    return mg_report(job->report, MG_WARNING("split-feature", MG_ABOUT(first->id)),
                     "%s: the %s format has a feature for each piece of an area, which splits %d "
                     "area%s, such as %s. To keep them whole, choose gpkg or fgb.",
                     job->path, job->format, count, mg_plural(count), mg_area_title(first));
}

static mapgen_status report_gaps(const gis_export *work)
{
    const mg_export *job = &work->job;
    unsigned traits = work->format->traits;
    if (traits & HAS_NO_CRS && job->map->georeference.crs) {
        MG_TRY(mg_report(job->report, MG_NOTE("lost-crs"),
                         "%s: the %s format does not record a coordinate system. Its coordinates "
                         "are in the one that the map's georeference names.",
                         job->path, job->format));
    }
    if (traits & SPLITS_PIECES) {
        MG_TRY(report_split_areas(work));
    }
    return mg_report(
        job->report, MG_NOTE("areas-only"),
        "%s: holds the areas%s. Borders, moves, coasts, powers, scenery and the shapes "
        "of provinces and regions are in the dataset, which `mapgen build` writes.",
        job->path, traits & HAS_NO_SHAPES ? ", without their shapes" : "");
}

static mapgen_status write_files(gis_export *work)
{
    MG_TRY(mg_rows_make(&work->job.rows, work->job.map, true));
    MG_TRY(place_map(work));
    MG_TRY(start_layer(work));
    MG_TRY(write_areas(work));
    MG_TRY(deliver_files(work));
    return report_gaps(work);
}

static mapgen_status write_with_gdal(const workspace *space, const void *context)
{
    const gis_request *request = context;
    progress_set_stage(NULL, "exporting");
    gis_export work = {.format = &request->format};
    work.job = (mg_export){.map = space->map,
                           .format = request->format.extension,
                           .path = request->wanted.path,
                           .batch = space->batch,
                           .report = space->report,
                           .pool = &work.job.rows.pool};
    mapgen_status status = write_files(&work);
    if (work.dataset) {
        GDALClose(work.dataset);
    }
    if (work.crs) {
        OSRRelease(work.crs);
    }
    OCTDestroyCoordinateTransformation(work.to_globe);
    OCTDestroyCoordinateTransformation(work.from_globe);
    forget_files();
    mg_pool_clear(work.job.pool);
    return status;
}

static int find_format(mg_pool *pool, gis_request *request)
{
    mapgen_report *report = mapgen_report_new();
    if (!report) {
        return exit_code_for(MAPGEN_NO_MEMORY);
    }
    mapgen_status status =
        choose_format(pool, &request->format, request->wanted.format, request->wanted.path, report);
    print_findings(report, MAPGEN_ERROR);
    mapgen_report_free(report);
    return exit_code_for(status);
}

int run_export(const argument *arguments, int count)
{
    mg_pool pool = {0};
    gis_request request = {0};
    int exit_code = read_export_request(&request.wanted, arguments, count);
    if (exit_code == EXIT_DONE) {
        exit_code = find_format(&pool, &request);
    }
    if (exit_code == EXIT_DONE) {
        exit_code = export_with(&request.wanted, write_with_gdal, &request);
    }
    mg_pool_clear(&pool);
    return exit_code;
}
