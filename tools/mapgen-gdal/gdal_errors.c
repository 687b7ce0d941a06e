#include "gdal_errors.h"

#include <cpl_error.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_WARNINGS = 3,
    MESSAGE_SIZE = 400
};

static struct {
    char failure[MESSAGE_SIZE];
    char warnings[MAX_WARNINGS][MESSAGE_SIZE];
    int warning_count;
} messages;

/* On one line, cut at a whole character, and with no full stop. */
static void keep(char *kept, const char *message)
{
    snprintf(kept, MESSAGE_SIZE, "%s", message);
    for (char *at = strpbrk(kept, "\r\n\t"); at; at = strpbrk(at, "\r\n\t")) {
        *at = ' ';
    }
    size_t length = strlen(kept);
    while (length > 0 && (strchr(". ", kept[length - 1]) || !mg_is_utf8(kept, length))) {
        kept[--length] = '\0';
    }
}

static void keep_warning(const char *message)
{
    char *kept = messages.warnings[messages.warning_count];
    keep(kept, message);
    for (int i = 0; i < messages.warning_count; i++) {
        if (strcmp(messages.warnings[i], kept) == 0) {
            return;
        }
    }
    messages.warning_count++;
}

static void CPL_STDCALL handle_error(CPLErr level, CPLErrorNum number, const char *message)
{
    (void)number;
    if (level == CE_Fatal) {
        fprintf(stderr, "error: GDAL cannot go on. It may have run out of memory.\n");
    } else if (level == CE_Failure && !gdal_has_failed()) {
        keep(messages.failure, message);
    } else if (level == CE_Warning && messages.warning_count < MAX_WARNINGS) {
        keep_warning(message);
    }
}

void gdal_errors_start(void)
{
    CPLSetErrorHandler(handle_error);
}

void gdal_errors_clear(void)
{
    messages.failure[0] = '\0';
    messages.warning_count = 0;
    CPLErrorReset();
}

bool gdal_has_failed(void)
{
    return messages.failure[0] != '\0';
}

const char *gdal_reason(void)
{
    return gdal_has_failed() ? messages.failure : "GDAL gives no reason";
}

mapgen_status gdal_errors_report(const char *path, mapgen_report *report)
{
    for (int i = 0; i < messages.warning_count; i++) {
        MG_TRY(mg_report(report, MG_WARNING("gdal-warning"), "%s: GDAL says: %s.", path,
                         messages.warnings[i]));
    }
    gdal_errors_clear();
    return MAPGEN_OK;
}
