#include "picture/cache/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The XDG Base Directory Specification says to pass over a relative path. */
static const char *absolute_variable(const char *name)
{
    const char *path = getenv(name); /* NOLINT(concurrency-mt-unsafe): we never set one */
    return path && *path == '/' ? path : NULL;
}

/* Each folder of the path after its first `kept` bytes. A failure shows when it is opened. */
static void make_folders(char *path, size_t kept)
{
    for (char *slash = strchr(path + kept + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    mkdir(path, S_IRWXU);
}

static bool make_private(int folder)
{
    struct stat status;
    if (fstat(folder, &status) != 0 || status.st_uid != geteuid()) {
        return false;
    }
    return !(status.st_mode & (S_IRWXG | S_IRWXO)) || fchmod(folder, status.st_mode & S_IRWXU) == 0;
}

int mg_cache_folder_open(bool may_create)
{
    const char *caches = absolute_variable("XDG_CACHE_HOME");
    const char *base = caches ? caches : absolute_variable("HOME");
    if (!base) {
        return -1;
    }
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s%s/mapgen", base, caches ? "" : "/.cache");
    if (length < 0 || length >= PATH_MAX) {
        return -1;
    }
    if (may_create) {
        make_folders(path, caches ? 0 : strlen(base));
    }
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0 && !make_private(folder)) {
        close(folder);
        return -1;
    }
    return folder;
}

typedef struct cached_file {
    const char *name;
    struct timespec used;
    size_t size;
} cached_file;

typedef MG_ARRAY(cached_file) cached_files;

static int compare_newest_first(const void *first, const void *second)
{
    const struct timespec *a = &((const cached_file *)first)->used;
    const struct timespec *b = &((const cached_file *)second)->used;
    return a->tv_sec != b->tv_sec ? MG_COMPARE(b->tv_sec, a->tv_sec)
                                  : MG_COMPARE(b->tv_nsec, a->tv_nsec);
}

/* What a killed writer left is listed too, and so ages out like the rest. */
static mapgen_status list_files(mg_pool *pool, cached_files *files, DIR *listing)
{
    const struct dirent *item;
    while ((item = readdir(listing))) { /* NOLINT(concurrency-mt-unsafe): the listing is ours */
        struct stat status;
        if (strspn(item->d_name, "0123456789abcdef") != MG_KEY_DIGITS ||
            fstatat(dirfd(listing), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        cached_file file = {.used = status.st_mtim, .size = (size_t)status.st_size};
        MG_TRY(mg_copy(pool, &file.name, item->d_name));
        MG_TRY(MG_PUSH(pool, files, file));
    }
    return MAPGEN_OK;
}

void mg_cache_folder_make_room(int folder, mg_cache_limits limits, size_t size)
{
    int again = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (again < 0) {
        return;
    }
    DIR *listing = fdopendir(again);
    if (!listing) {
        close(again);
        return;
    }
    mg_pool scratch = {0};
    cached_files files = {0};
    if (list_files(&scratch, &files, listing) == MAPGEN_OK) {
        MG_SORT(&files, compare_newest_first);
        for (int i = 0; i < files.count; i++) {
            bool fits = size <= limits.bytes && files.at[i].size <= limits.bytes - size;
            if (fits && i + 1 < limits.entries) {
                size += files.at[i].size;
            } else {
                unlinkat(folder, files.at[i].name, 0);
            }
        }
    }
    mg_pool_clear(&scratch);
    closedir(listing);
}
