#include "source/text/find.h"

#include <string.h>

static mapgen_status check_local(mg_pool *pool, const char *path, const mapgen_files *files,
                                 const char *folder, mapgen_report *report)
{
    if (!mg_os_is_remote(path, folder)) {
        return MAPGEN_OK;
    }
    /* The folder may lie on that share, and be named through a drive or from the current folder. */
    const char *real;
    if (mg_real_path(pool, &real, files, folder) == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    if (real && !mg_os_is_remote(path, real)) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_BAD_INPUT, "outside-file",
                   "%s: the map names %s, which is a network share or a device, so it is not read. "
                   "Copy that file into the map's folder, and name it there.",
                   folder, path);
}

mapgen_status mg_join_typed(mg_pool *pool, const char **path, const mapgen_files *files,
                            const char *folder, const char *name, mapgen_report *report)
{
    char *spelling;
    MG_TRY(MG_NEW(pool, spelling, strlen(name) + 1));
    memcpy(spelling, name, strlen(name) + 1);
    mg_os_use_slashes(spelling);
    const char *joined;
    MG_TRY(mg_path_join(pool, &joined, folder, spelling));
    MG_TRY(check_local(pool, joined, files, folder, report));
    *path = joined;
    if (!strchr(spelling, '\\') || mg_exists(files, *path)) {
        return MAPGEN_OK;
    }
    mg_replace_byte(spelling, '\\', '/');
    return mg_path_join(pool, path, folder, spelling);
}

mapgen_status mg_find_file(mg_pool *pool, const char **path, bool *found, const mapgen_files *files,
                           const char *folder, const char *name, mapgen_report *report)
{
    MG_TRY(mg_join_typed(pool, path, files, folder, name, report));
    MG_TRY(mg_path_folder(pool, &folder, *path));
    name = mg_path_name(*path);
    mg_strings names = {0};
    if (mg_is_folder(files, folder)) {
        MG_TRY(mg_list_folder(pool, &names, files, folder, report));
    }
    const char *match = NULL;
    for (int i = 0; i < names.count; i++) {
        if (!mg_same_word(names.at[i], name)) {
            continue;
        }
        if (match) {
            return MG_FAIL(report, MAPGEN_BAD_INPUT, "two-files",
                           "%s: holds both %s and %s. Remove or rename the one that is not meant.",
                           folder, match, names.at[i]);
        }
        match = names.at[i];
    }
    if (match) {
        MG_TRY(mg_path_join(pool, path, folder, match));
    }
    *found = mg_exists(files, *path);
    return MAPGEN_OK;
}

bool mg_is_listed(const char *word, const char *const *words)
{
    while (*words && !mg_same_word(word, *words)) {
        words++;
    }
    return *words != NULL;
}
