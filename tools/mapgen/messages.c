/* Wording findings for the terminal. */
#include "command.h"

#include <errno.h>
#include <string.h>

void print_line(void *stream, const char *line)
{
    mg_write_visible(stream, line);
    fputc('\n', stream);
}

void print_findings(const mapgen_report *report, mapgen_severity least)
{
    if (mapgen_report_digest(report, least, print_line, stderr) != MAPGEN_OK) {
        fputs("error: out of memory, so not every finding is shown.\n", stderr);
    }
}

int exit_code_for(mapgen_status status)
{
    if (status == MAPGEN_NO_MEMORY) {
        fputs("error: out of memory. Nothing was written.\n", stderr);
    }
    if (status == MAPGEN_OK) {
        return EXIT_DONE;
    }
    return status == MAPGEN_MAP_ERRORS ? EXIT_MAP_ERRORS : EXIT_TROUBLE;
}

int finish_printing(int exit_code)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "error: standard output cannot be written: %s.\n", strerror(errno));
        return EXIT_TROUBLE;
    }
    return exit_code;
}
