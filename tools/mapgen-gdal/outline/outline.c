/* mapgen outline: GDAL reads the polygons and knows the projection, and the library makes the map.
 */
#include "jobs.h"
#include "outline/features.h"
#include "outline/projection.h"

typedef struct job {
    outline_call call;
    workspace space;
    mg_pool pool;
    vector_source source;
    gdal_projection projection;
} job;

static mapgen_status write_folder(job *work)
{
    const mg_outline_request *request = &work->call.request;
    mapgen_report *report = work->space.report;
    mg_geography *geography;
    MG_TRY(mg_outline_check_folder(request, work->space.batch, report));
    progress_set_stage(NULL, "reading the polygons");
    MG_TRY(source_open(&work->source, request->source, report));
    MG_TRY(read_geography(&work->pool, &geography, &work->source, &work->call, report));
    mg_outline_host host = {.context = &work->projection,
                            .open_projection = projection_open,
                            .progress = progress_set_stage,
                            .inputs = &work->source.inputs};
    MG_TRY(mg_outline(geography, &host, work->space.batch, report));
    return mapgen_batch_commit(work->space.batch, report);
}

/* Builds what was written, so that the summary is of the map as the user will find it. */
static mapgen_status sum_up(job *work)
{
    workspace *space = &work->space;
    print_findings(space->report, MAPGEN_NOTE);
    mapgen_report_free(space->report);
    space->report = mapgen_report_new();
    if (!space->report) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status = mapgen_open(work->call.request.folder, NULL, &space->map, space->report);
    print_findings(space->report, MAPGEN_WARNING);
    if (space->map) {
        print_counts(space->map);
    }
    print_written(space->batch);
    return status;
}

int run_outline(const argument *arguments, int count)
{
    job work = {0};
    if (read_outline_call(&work.call, arguments, count) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    mapgen_status status = workspace_open(&work.space, NULL);
    if (status == MAPGEN_OK) {
        if (!work.call.is_quiet) {
            progress_start();
        }
        status = write_folder(&work);
        progress_stop();
        projection_close(&work.projection);
        source_close(&work.source);
        mg_pool_clear(&work.pool);
        if (status != MAPGEN_OK) {
            print_findings(work.space.report, MAPGEN_ERROR);
        } else if (!work.call.is_quiet) {
            status = sum_up(&work);
        }
    }
    workspace_close(&work.space);
    return exit_code_for(status);
}
