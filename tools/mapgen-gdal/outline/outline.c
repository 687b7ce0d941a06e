/* mapgen outline: starter layers from real geography.
 *
 * earth/ reads the polygons and projects them, ground/ makes tiles and seas of the pixels, game/
 * gives those their groups, names and powers, and files/ writes the folder. */
#include "jobs.h"
#include "outline/earth/chart.h"
#include "outline/files/folder.h"

static const struct {
    const char *doing;
    board_step *step;
} steps[] = {
    {"drawing the countries", draw_overlay},
    {"drawing the land", choose_land},
    {"simplifying", round_off},
    {"simplifying", tidy_ground},
    {"merging tiles", merge_tiles},
    {"enlarging small tiles", enlarge_tiles},
    {"cutting the seas", cut_seas},
    {"mending borders", mend_borders},
    {"finding straits", add_passages},
    {"grouping tiles", form_groups},
    {"naming", give_names},
    {"colouring", give_colors},
    {"placing centers", place_centers},
};

typedef struct job {
    outline_request request;
    workspace space;
    mg_pool pool;
    vector_source source;
    world_atlas atlas;
    map_view view;
} job;

static mapgen_status make_board(job *work, game_board *board)
{
    label_grid *grid = &board->grid;
    *grid = (label_grid){
        .width = work->view.width, .height = work->view.height, .wraps = work->view.wraps};
    progress_set_stage(NULL, "projecting");
    MG_TRY(MG_NEW(&work->pool, grid->labels, grid_size(grid)));
    MG_TRY(project_atlas(grid, &work->atlas, &work->view, board->report));
    for (int i = 0; i < MG_COUNT_OF(steps); i++) {
        progress_set_stage(NULL, steps[i].doing);
        MG_TRY(board_run(board, steps[i].step));
    }
    return MAPGEN_OK;
}

static mapgen_status write_folder(job *work)
{
    const outline_request *request = &work->request;
    mapgen_report *report = work->space.report;
    map_folder folder;
    MG_TRY(folder_find(&work->pool, &folder, request, report));
    progress_set_stage(NULL, "reading the polygons");
    MG_TRY(source_open(&work->source, request->source, report));
    MG_TRY(atlas_read(&work->pool, &work->atlas, &work->source, request, report));
    MG_TRY(view_open(&work->pool, &work->view, &work->atlas, request, report));
    game_board board = {&work->pool,
                        &work->pool,
                        report,
                        request,
                        &work->atlas,
                        &work->view,
                        .random = (uint64_t)request->seed};
    MG_TRY(make_board(work, &board));
    progress_set_stage(NULL, "writing the layers");
    MG_TRY(folder_write(&board, &folder, &work->source.inputs, work->space.batch));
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
    mapgen_status status = mapgen_open(work->request.folder, NULL, &space->map, space->report);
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
    if (read_outline_request(&work.request, arguments, count) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    mapgen_status status = workspace_open(&work.space, NULL);
    if (status == MAPGEN_OK) {
        if (!work.request.is_quiet) {
            progress_start();
        }
        status = write_folder(&work);
        progress_stop();
        view_close(&work.view);
        source_close(&work.source);
        mg_pool_clear(&work.pool);
        if (status != MAPGEN_OK) {
            print_findings(work.space.report, MAPGEN_ERROR);
        } else if (!work.request.is_quiet) {
            status = sum_up(&work);
        }
    }
    workspace_close(&work.space);
    return exit_code_for(status);
}
