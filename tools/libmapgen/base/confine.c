#include "base/confine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* `*real` is NULL if the path leads nowhere. */
static mapgen_status follow(mg_pool *pool, const char **real, const char *path)
{
    char *whole = realpath(path, NULL);
    if (!whole && errno == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status = mg_copy(pool, real, whole);
    free(whole);
    return status;
}

mapgen_status mg_find_outside(mg_pool *pool, const char **real, const mapgen_files *files,
                              const char *path, const char *folder)
{
    (void)files;
    MG_TRY(follow(pool, real, path));
    MG_TRY(follow(pool, &folder, folder));
    if (*real && folder) {
        size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
        if (strncmp(*real, folder, length) == 0 && strchr("/", (*real)[length])) {
            *real = NULL;
        }
    }
    return MAPGEN_OK;
}

static mapgen_status check_link(mg_pool *pool, const char *link, const char *input,
                                mapgen_report *report)
{
    const char *map_folder;
    const char *link_folder;
    const char *outside;
    MG_TRY(mg_path_folder(pool, &map_folder, input));
    MG_TRY(mg_path_folder(pool, &link_folder, link));
    MG_TRY(mg_find_outside(pool, &outside, MG_DISK, link_folder, map_folder));
    if (outside) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_find_outside(pool, &outside, MG_DISK, link, map_folder));
    if (!outside) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_WRITE_FAILED, "outside-file",
                   "%s: is a link that leads out of the map's folder, to %s, so nothing is written "
                   "through it. Remove the link, or name that place as the output.",
                   link, outside);
}

static mapgen_status check_each_step(mg_pool *pool, const char *path, const mg_strings *inputs,
                                     mapgen_report *report)
{
    for (size_t end = 0; path[end];) {
        end += 1 + strcspn(path + end + 1, "/");
        const char *step;
        MG_TRY(mg_copy_bytes(pool, &step, path, end));
        struct stat facts;
        bool is_link = lstat(step, &facts) == 0 && S_ISLNK(facts.st_mode);
        for (int i = 0; is_link && i < inputs->count; i++) {
            MG_TRY(check_link(pool, step, inputs->at[i], report));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_check_output_links(const char *path, const mg_strings *inputs,
                                    mapgen_report *report)
{
    mg_pool scratch = {0};
    mapgen_status status = inputs ? check_each_step(&scratch, path, inputs, report) : MAPGEN_OK;
    mg_pool_clear(&scratch);
    return status;
}
