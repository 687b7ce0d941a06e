/* mapgen init: a starter map.json and areas.csv. */
#include "command.h"

#include "platform/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    PRUNE,
    CONFIG,
    BLANK
};

static const flag flags[] = {
    [PRUNE] = {"prune", 0, NULL,
               "drop the rows whose colour is gone, and keep the old table as a .bak"},
    [CONFIG] = {"config", 0, "FILE", "a map.json kept elsewhere, with areas.csv beside it"},
    [BLANK] = {"blank", 0, "WxH", "start an empty map of that size in the folder SRC"},
};

typedef struct job {
    const char *source;
    const char *values[MG_COUNT_OF(flags)];
    int width, height;
    workspace space;
} job;

static bool read_size(job *work, const char *text)
{
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || width > MAPGEN_MAX_SIDE || height < 1 || height > MAPGEN_MAX_SIDE) {
        return false;
    }
    work->width = (int)width;
    work->height = (int)height;
    return true;
}

static int read_request(job *work, const argument *arguments, int count)
{
    if (take_once(&init_command, arguments, count, &work->source, work->values) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    const char *size = work->values[BLANK];
    if (size && (work->values[PRUNE] || work->values[CONFIG])) {
        return wrong_call(&init_command, "--blank starts a new map, so it takes no other option.");
    }
    if (size && !read_size(work, size)) {
        return wrong_call(&init_command,
                          "--blank takes a size such as 2048x1024, up to %d a side, not \"%s\".",
                          MAPGEN_MAX_SIDE, size);
    }
    if (!work->source) {
        return wrong_call(&init_command, "name the map's folder, as in `mapgen init raw_layers/`.");
    }
    mg_file_info info;
    if (!size && mg_os_info(work->source, &info) == ENOENT) {
        return wrong_call(&init_command,
                          "%s: there is no such file or folder. To start a new map there, add "
                          "`--blank 2048x1024`.",
                          work->source);
    }
    return EXIT_DONE;
}

static mapgen_status start_blank(const job *work)
{
    mapgen_status status = mapgen_init_blank(work->source, work->width, work->height,
                                             work->space.batch, work->space.report);
    if (status == MAPGEN_OK) {
        status = mapgen_batch_commit(work->space.batch, work->space.report);
    }
    print_findings(work->space.report, MAPGEN_ERROR);
    if (status == MAPGEN_OK) {
        print_written(work->space.batch);
        puts("Paint TILES.png, and run `mapgen init` on the folder to list its tiles.");
    }
    return status;
}

static void print_changes(const workspace *space)
{
    if (!mapgen_batch_path(space->batch, 0)) {
        puts("Both files are up to date.");
    }
    for (size_t i = 0; i < mapgen_report_size(space->report); i++) {
        const mapgen_finding *finding = mapgen_report_get(space->report, i);
        if (strcmp(finding->code, "table-changed") == 0) {
            mg_write_visible(stdout, finding->message);
            putchar('\n');
        }
    }
    print_written(space->batch);
}

static mapgen_status update(job *work)
{
    progress_start();
    mapgen_options_set_prune(work->space.options, work->values[PRUNE] != NULL);
    mapgen_status status =
        mapgen_init(work->source, work->space.options, work->space.batch, work->space.report);
    if (status == MAPGEN_OK) {
        status = mapgen_batch_commit(work->space.batch, work->space.report);
    }
    bool is_written = status == MAPGEN_OK;
    if (is_written) {
        /* The map is opened after the commit, so that errors give line numbers in the new table. */
        status =
            mapgen_open(work->source, work->space.options, &work->space.map, work->space.report);
    }
    progress_stop();
    print_findings(work->space.report, is_written ? MAPGEN_WARNING : MAPGEN_ERROR);
    if (is_written) {
        print_changes(&work->space);
    }
    return status;
}

static int run(const argument *arguments, int count)
{
    job work = {0};
    if (read_request(&work, arguments, count) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    mapgen_status status = workspace_open(&work.space, work.values[CONFIG]);
    if (status == MAPGEN_OK) {
        status = work.values[BLANK] ? start_blank(&work) : update(&work);
    }
    workspace_close(&work.space);
    return exit_code_for(status);
}

const command init_command = {
    .name = "init",
    .usage = "SRC [options]",
    .summary = "write a starter map.json and areas.csv",
    .details = "Writes map.json if there is none, and gives each shape a row in areas.csv with its "
               "colour, id and kind, so that a new colour renames nothing. Run again, it adds rows "
               "for new colours and keeps every cell that you typed.",
    .examples = "  mapgen init raw_layers/\n"
                "  mapgen init --blank 2048x1024 new_map/",
    .flags = flags,
    .flag_count = MG_COUNT_OF(flags),
    .run = run,
};
