/* mapgen outline: GDAL reads the polygons and knows the projection, and the library makes the map.
 */
#include "jobs.h"
#include "outline/features.h"
#include "outline/projection.h"

/* What is held while the file is read. It owns all three. */
typedef struct reading {
    mg_pool pool;
    vector_source source;
    gdal_projection projection;
} reading;

static mapgen_status write_folder(const outline_call *call, const workspace *space, reading *held)
{
    mg_geography *geography;
    MG_TRY(mg_outline_check_folder(&call->request, space->batch, space->report));
    progress_set_stage(NULL, "reading the polygons");
    MG_TRY(source_open(&held->source, call->request.source, space->report));
    MG_TRY(read_geography(&held->pool, &geography, &held->source, call, space->report));
    mg_outline_host host = {.context = &held->projection,
                            .open_projection = projection_open,
                            .progress = progress_set_stage,
                            .inputs = &held->source.inputs};
    MG_TRY(mg_outline(geography, &host, space->batch, space->report));
    return mapgen_batch_commit(space->batch, space->report);
}

/* Builds what was written, so that the summary is of the map as the user will find it. */
static mapgen_status sum_up(workspace *space, const char *folder)
{
    print_findings(space->report, MAPGEN_NOTE);
    mapgen_report_clear(space->report);
    mapgen_status status = mapgen_open(folder, NULL, &space->map, space->report);
    print_findings(space->report, MAPGEN_WARNING);
    if (space->map) {
        print_counts(space->map);
    }
    print_written(space->batch);
    return status;
}

static mapgen_status outline(workspace *space, const void *context)
{
    const outline_call *call = context;
    reading held = {0};
    if (!call->is_quiet) {
        progress_start();
    }
    mapgen_status status = write_folder(call, space, &held);
    progress_stop();
    projection_close(&held.projection);
    source_close(&held.source);
    mg_pool_clear(&held.pool);
    if (status != MAPGEN_OK) {
        print_findings(space->report, MAPGEN_ERROR);
        return status;
    }
    return call->is_quiet ? MAPGEN_OK : sum_up(space, call->request.folder);
}

int run_outline(const argument *arguments, int count)
{
    outline_call call;
    if (read_outline_call(&call, arguments, count) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    return run_work(NULL, NULL, outline, &call);
}
