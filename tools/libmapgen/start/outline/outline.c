/* The stages of mapgen outline. geography/ projects the polygons to pixels, areas/ makes tiles and
 * seas of them, game/ adds groups, names and powers, and files/ writes the folder. */
#include "start/outline/files/folder.h"
#include "start/outline/geography/rasterize.h"

static mapgen_status project(mg_starter *starter)
{
    const mg_viewport *view = starter->view;
    mg_label_grid *grid = &starter->grid;
    *grid = (mg_label_grid){.width = view->width, .height = view->height, .wraps = view->wraps};
    MG_TRY(MG_NEW(starter->pool, grid->labels, mg_grid_size(grid)));
    return mg_project_features(starter->scratch, grid, starter->geography, view, starter->report);
}

static const struct {
    const char *doing;
    mg_starter_step *step;
} steps[] = {
    {"projecting", project},
    {"drawing the countries", mg_trace_countries},
    {"drawing the land", mg_make_tiles},
    {"simplifying", mg_smooth_borders},
    {"simplifying", mg_remove_slivers},
    {"merging tiles", mg_merge_tiles},
    {"enlarging small tiles", mg_enlarge_tiles},
    {"cutting the seas", mg_cut_seas},
    {"mending borders", mg_mend_borders},
    {"finding straits", mg_add_passages},
    {"grouping tiles", mg_group_zones},
    {"naming", mg_name_zones},
    {"colouring", mg_color_zones},
    {"placing centers", mg_place_centers},
};

mapgen_status mg_outline_check_folder(const mg_outline_request *request, const mapgen_batch *batch,
                                      mapgen_report *report)
{
    mg_pool pool = {0};
    mg_starter_files files;
    mapgen_status status =
        mg_starter_find_files(&pool, &files, request, mg_batch_files(batch), report);
    mg_pool_clear(&pool);
    return status;
}

static mapgen_status make_map(mg_pool *pool, const mg_geography *geography,
                              const mg_outline_host *host, mapgen_batch *batch,
                              mapgen_report *report)
{
    const mg_outline_request *request = geography->request;
    mg_starter_files files;
    mg_viewport view;
    MG_TRY(mg_starter_find_files(pool, &files, request, mg_batch_files(batch), report));
    MG_TRY(mg_viewport_choose(pool, &view, geography, host, report));
    mg_starter starter = {.pool = pool,
                          .scratch = pool,
                          .report = report,
                          .request = request,
                          .geography = geography,
                          .view = &view,
                          .random = (uint64_t)request->seed};
    for (int i = 0; i < MG_COUNT_OF(steps); i++) {
        host->progress(host->context, steps[i].doing);
        MG_TRY(mg_starter_run(&starter, steps[i].step));
    }
    host->progress(host->context, "writing the layers");
    return mg_starter_write_files(&starter, &files, host->inputs, batch);
}

mapgen_status mg_outline(const mg_geography *geography, const mg_outline_host *host,
                         mapgen_batch *batch, mapgen_report *report)
{
    mg_pool pool = {0};
    mapgen_status status = make_map(&pool, geography, host, batch, report);
    mg_pool_clear(&pool);
    return mg_batch_end_call(batch, status);
}
