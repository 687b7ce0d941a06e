/* A rule for make, which says what the outputs were made from. */
#include "model/map.h"
#include "write/batch.h"

#include <string.h>

/* Make has no way to spell these in a name. */
static const char unspellable[] = "\n\r\t;=%\\|()";

static mapgen_status put_name(FILE *file, const char *before, const char *name, const char *after,
                              mapgen_report *report)
{
    if (strpbrk(name, unspellable)) {
        return MG_FAIL(
            report, MAPGEN_BAD_CALL, "unspellable-path",
            "%s: make cannot follow a path with any of ; = %% \\ | ( ) in it. Rename it.", name);
    }
    fputs(before, file);
    for (; *name; name++) {
        if (strchr(" #:*?[$", *name)) {
            fputc(*name == '$' ? '$' : '\\', file);
        }
        fputc(*name, file);
    }
    fputs(after, file);
    return MAPGEN_OK;
}

/* Each input is a target too, so that make carries on when it is gone. */
static mapgen_status put_input(FILE *file, const char *target, const char *input,
                               mapgen_report *report)
{
    MG_TRY(put_name(file, "", target, ":", report));
    MG_TRY(put_name(file, " ", input, "\n", report));
    return put_name(file, "", input, ":\n", report);
}

mapgen_status mapgen_write_depfile(const mapgen_map *map, const char *path, const char *target,
                                   mapgen_batch *batch, mapgen_report *report)
{
    const mg_draft *draft;
    MG_TRY(mg_batch_add(batch, path, MG_INPUTS_OF(map), &draft, report));
    mapgen_status status = MAPGEN_OK;
    for (int i = 0; i < map->inputs.count && status == MAPGEN_OK; i++) {
        if (mg_exists(map->files, map->inputs.at[i])) {
            status = put_input(draft->file, target, map->inputs.at[i], report);
        }
    }
    return mg_batch_end_call(batch, status);
}
