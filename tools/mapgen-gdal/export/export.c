/* mapgen export, for the formats that GDAL writes. */
#include "gis.h"
#include "jobs.h"

#include "export.h"

typedef struct gis_request {
    export_request wanted;
    mg_gis_format format;
} gis_request;

static mapgen_status write_with_gdal(const workspace *space, const void *context)
{
    const gis_request *request = context;
    progress_set_stage(NULL, "exporting");
    return export_through_gdal(space->map, &request->format, request->wanted.path, space->batch,
                               space->report);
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
