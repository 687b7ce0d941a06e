/* mapgen-gdal VERSION JOB ARGUMENTS...: the subcommands that need GDAL. `mapgen` starts it. */
#include "guard.h"
#include "jobs.h"

#include <string.h>

typedef struct job {
    const command *about;
    int (*run)(const argument *arguments, int count);
} job;

static const job jobs[] = {{&export_command, run_export}, {&outline_command, run_outline}};

static const job *find_job(const char *name)
{
    for (int i = 0; i < MG_COUNT_OF(jobs); i++) {
        if (strcmp(jobs[i].about->name, name) == 0) {
            return &jobs[i];
        }
    }
    return NULL;
}

static int dispatch(int count, char **words)
{
    const job *chosen = count >= 2 ? find_job(words[1]) : NULL;
    if (!chosen) {
        fprintf(stderr, "This is a part of mapgen %s, which starts it. See `mapgen --help`.\n",
                mapgen_version());
        return EXIT_TROUBLE;
    }
    if (strcmp(words[0], mapgen_version()) != 0) {
        fputs("error: mapgen is version ", stderr);
        mg_write_visible(stderr, words[0]);
        fprintf(stderr, ", but mapgen-gdal is %s. Install the same version of both.\n",
                mapgen_version());
        return EXIT_TROUBLE;
    }
    command here = *chosen->about;
    here.run = chosen->run;
    int exit_code = exit_code_for(guard_start());
    if (exit_code == EXIT_DONE) {
        exit_code = run_command(&here, count - 2, words + 2);
    }
    guard_stop();
    return exit_code;
}

int main(int argc, char **argv)
{
    setvbuf(stderr, NULL, _IOLBF, 0);
    return finish_printing(dispatch(argc - 1, argv + 1));
}
