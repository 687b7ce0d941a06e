/* mapgen build: the dataset and the backgrounds. */
#include "command.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    OUTPUT,
    CONFIG,
    BACKGROUNDS,
    NO_BACKGROUNDS,
    STYLE,
    SIMPLIFY,
    STRICT,
    QUIET,
    THREADS,
    WATCH,
    DEPFILE
};

static const flag flags[] = {
    [OUTPUT] = {"output", 'o', "FILE", "a .db, .sqlite, .gpkg, .json or .geojson; may be repeated"},
    [CONFIG] = {"config", 0, "FILE", "a map.json kept elsewhere, with areas.csv beside it"},
    [BACKGROUNDS] = {"backgrounds", 0, "DIR",
                     "the folder for the background pictures; by default that of the first output"},
    [NO_BACKGROUNDS] = {"no-backgrounds", 0, NULL, "write only the dataset"},
    [STYLE] = {"style", 0, "FILE", "colours and sizes for the backgrounds"},
    [SIMPLIFY] = {"simplify", 0, "PX", "straighten borders by up to PX pixels"},
    [STRICT] = {"strict", 0, NULL,
                "treat warnings as errors, and have GEOS validate every polygon"},
    [QUIET] = {"quiet", 'q', NULL, "print only what makes the build fail"},
    [THREADS] = {"threads", 0, "N", "use N threads; one for each processor by default"},
    [WATCH] = {"watch", 0, NULL, "build again whenever a source file is saved"},
    [DEPFILE] = {"depfile", 0, "FILE", "write rules that tell make which files were read"},
};

typedef struct request {
    const argument *arguments; /* for the outputs */
    int argument_count;
    const char *source;
    const char *values[MG_COUNT_OF(flags)]; /* the first of each flag; "" for one that takes none */
    double tolerance;
    int threads;
} request;

static int read_numbers(request *wanted)
{
    if (take_pixels(&build_command, wanted->values, SIMPLIFY, &wanted->tolerance) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    return take_whole_number(&build_command, wanted->values, THREADS, 1, MOST_THREADS,
                             &wanted->threads);
}

static int check_outputs(const request *wanted)
{
    mapgen_report *report = mapgen_report_new();
    if (!report) {
        return exit_code_for(MAPGEN_NO_MEMORY);
    }
    mapgen_status status = MAPGEN_OK;
    for (int i = 0; i < wanted->argument_count && status == MAPGEN_OK; i++) {
        if (wanted->arguments[i].flag == OUTPUT) {
            status = mapgen_check_dataset_path(wanted->arguments[i].value, report);
        }
    }
    print_findings(report, MAPGEN_ERROR);
    mapgen_report_free(report);
    return exit_code_for(status);
}

static int read_request(request *wanted)
{
    for (int i = 0; i < wanted->argument_count; i++) {
        argument given = wanted->arguments[i];
        if (given.flag == PLAIN_ARGUMENT && wanted->source) {
            return refuse_extra_word(&build_command, wanted->source, given.value);
        }
        if (given.flag == OUTPUT &&
            refuse_picture_or_page(&build_command, given.value) != EXIT_DONE) {
            return EXIT_TROUBLE;
        }
        if (given.flag == PLAIN_ARGUMENT) {
            wanted->source = given.value;
        } else if (!wanted->values[given.flag]) {
            wanted->values[given.flag] = given.value ? given.value : "";
        } else if (given.value && given.flag != OUTPUT) {
            return wrong_call(&build_command, "--%s is given twice.", flags[given.flag].name);
        }
    }
    if (!wanted->source) {
        return wrong_call(&build_command, "name the folder of layers, as in `mapgen raw_layers/ -o "
                                          "gamedata.db`.");
    }
    if (!wanted->values[OUTPUT]) {
        return wrong_call(&build_command, "name an output for %s, as in `-o gamedata.db`.",
                          wanted->source);
    }
    if (wanted->values[BACKGROUNDS] && wanted->values[NO_BACKGROUNDS]) {
        return wrong_call(&build_command, "give --backgrounds or --no-backgrounds, not both.");
    }
    if (wanted->values[STYLE] && wanted->values[NO_BACKGROUNDS]) {
        return wrong_call(&build_command, "give --style or --no-backgrounds, not both.");
    }
    return read_numbers(wanted);
}

typedef struct job {
    const request *wanted;
    mapgen_builder *builder; /* or NULL */
    workspace space;
} job;

static mapgen_status write_backgrounds(const job *work)
{
    mg_pool scratch = {0};
    const char *folder = work->wanted->values[BACKGROUNDS];
    if (!folder) {
        MG_TRY(mg_path_folder(&scratch, &folder, work->wanted->values[OUTPUT]));
    }
    mapgen_status status = mapgen_write_backgrounds(work->space.map, folder, work->space.options,
                                                    work->space.batch, work->space.report);
    mg_pool_clear(&scratch);
    return status;
}

static mapgen_status write_datasets(const job *work)
{
    mapgen_status status = MAPGEN_OK;
    if (work->wanted->tolerance > 0) {
        progress_set_stage(NULL, "simplifying");
        status = mapgen_simplify(work->space.map, work->wanted->tolerance, work->space.report);
    }
    if (status == MAPGEN_OK && work->wanted->values[STRICT]) {
        status = mapgen_validate(work->space.map, work->space.options, work->space.report);
    }
    progress_set_stage(NULL, "writing the dataset");
    for (int i = 0; i < work->wanted->argument_count && status == MAPGEN_OK; i++) {
        const argument *given = &work->wanted->arguments[i];
        if (given->flag == OUTPUT) {
            status = mapgen_write_dataset(work->space.map, given->value, work->space.options,
                                          work->space.batch, work->space.report);
        }
    }
    return status;
}

static bool fails_on_warnings(const job *work)
{
    return work->wanted->values[STRICT] &&
           mapgen_report_count(work->space.report, MAPGEN_WARNING) > 0;
}

static mapgen_status build(job *work)
{
    const request *wanted = work->wanted;
    mapgen_options_set_threads(work->space.options, wanted->threads);
    mapgen_status status = mapgen_options_set_style(work->space.options, wanted->values[STYLE]);
    if (status == MAPGEN_OK) {
        status = mapgen_rebuild(work->builder, wanted->source, work->space.options,
                                &work->space.map, work->space.report);
    }
    if (status == MAPGEN_OK && fails_on_warnings(work)) {
        return MAPGEN_MAP_ERRORS;
    }
    if (status == MAPGEN_OK) {
        status = write_datasets(work);
    }
    if (status == MAPGEN_OK && !wanted->values[NO_BACKGROUNDS]) {
        progress_set_stage(NULL, "drawing backgrounds");
        status = write_backgrounds(work);
    }
    if (status == MAPGEN_OK && wanted->values[DEPFILE]) {
        status =
            mapgen_write_depfile(work->space.map, wanted->values[DEPFILE], wanted->values[OUTPUT],
                                 work->space.batch, work->space.report);
    }
    return status == MAPGEN_OK ? mapgen_batch_commit(work->space.batch, work->space.report)
                               : status;
}

static void tell(const job *work, mapgen_status status)
{
    bool is_quiet = work->wanted->values[QUIET];
    if (status == MAPGEN_OK && !is_quiet) {
        print_findings(work->space.report, MAPGEN_NOTE);
        print_counts(work->space.map);
        print_written(work->space.batch);
    } else if (status == MAPGEN_MAP_ERRORS) {
        print_findings(work->space.report,
                       is_quiet && !fails_on_warnings(work) ? MAPGEN_ERROR : MAPGEN_WARNING);
        if (mapgen_report_count(work->space.report, MAPGEN_ERROR) == 0) {
            fputs("error: the map has warnings, and --strict was given. Nothing was written.\n",
                  stderr);
        }
    } else {
        print_findings(work->space.report, MAPGEN_ERROR);
    }
}

static int build_once(const void *context, mapgen_builder *builder)
{
    const request *wanted = context;
    job work = {.wanted = wanted, .builder = builder};
    mapgen_status status = workspace_open(&work.space, wanted->values[CONFIG]);
    if (status == MAPGEN_OK) {
        if (!wanted->values[QUIET]) {
            progress_start();
        }
        status = build(&work);
        progress_stop();
        tell(&work, status);
    }
    workspace_close(&work.space);
    return exit_code_for(status);
}

static int run(const argument *arguments, int count)
{
    request wanted = {.arguments = arguments, .argument_count = count};
    if (read_request(&wanted) != EXIT_DONE || check_outputs(&wanted) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    if (wanted.values[WATCH]) {
        return watch(wanted.source, wanted.values[CONFIG], wanted.values[STYLE],
                     wanted.values[QUIET], build_once, &wanted);
    }
    return build_once(&wanted, NULL);
}

const command build_command = {
    .name = "build",
    .usage = "SRC -o FILE [options]",
    .summary = "make the dataset and the backgrounds",
    .details = "Makes a map's dataset and its backgrounds. SRC is a folder of layers (TILES, and "
               "any of SEAS, PROVINCES, REGIONS, CENTERS and COASTS), a layered .xcf or .ora, a "
               "Paradox map folder, or a dataset to convert.",
    .examples = "  mapgen build raw_layers/ -o gamedata.db\n"
                "  mapgen build europe.xcf -o web/europe.json --simplify 1.5 --no-backgrounds",
    .flags = flags,
    .flag_count = MG_COUNT_OF(flags),
    .run = run,
};
