#include "base/files.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *mg_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *mg_path_extension(const char *path)
{
    const char *dot = strrchr(mg_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

mapgen_status mg_path_folder(mg_pool *pool, const char **folder, const char *path)
{
    size_t length = (size_t)(mg_path_name(path) - path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    return length ? mg_copy_bytes(pool, folder, path, length) : mg_copy(pool, folder, ".");
}

mapgen_status mg_path_join(mg_pool *pool, const char **path, const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0) {
        return mg_copy(pool, path, name);
    }
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    return mg_format(pool, path, "%s%s%s", folder, slash, name);
}

bool mg_is_folder(const mapgen_files *files, const char *path)
{
    (void)files;
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool mg_exists(const mapgen_files *files, const char *path)
{
    (void)files;
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool mg_same_file(const mapgen_files *files, const char *a, const char *b)
{
    (void)files;
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t mg_file_stamp(const mapgen_files *files, const char *path)
{
    (void)files;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return 0;
    }
    const int64_t parts[] = {(int64_t)facts.st_dev, (int64_t)facts.st_ino, facts.st_size,
                             facts.st_mtim.tv_sec,  facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec,
                             facts.st_ctim.tv_nsec};
    return mg_hash_bytes(1, parts, sizeof parts);
}

void mg_path_list_add(void *context, const char *path)
{
    mg_path_list *list = context;
    if (mg_push_copy(&list->pool, &list->paths, path) != MAPGEN_OK) {
        list->lacks_memory = true;
    }
}

mapgen_status mg_fail_reading(mapgen_report *report, const char *path, int error)
{
    if (error == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    if (error == ENOENT) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "missing-file",
                       "%s: there is no such file or folder. Check the path.", path);
    }
    return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-file", "%s: cannot be read: %s.", path,
                   strerror(error));
}

mapgen_status mg_open_input(const char *path, FILE **file, mapgen_report *report)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return mg_fail_reading(report, path, errno);
    }
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        close(descriptor);
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unreadable-file",
                       "%s: cannot be read: it is not an ordinary file.", path);
    }
    *file = fdopen(descriptor, "rb");
    if (!*file) {
        close(descriptor);
        return MAPGEN_NO_MEMORY;
    }
    return MAPGEN_OK;
}

static mapgen_status read_all(mg_pool *pool, mg_bytes *bytes, FILE *file, const char *path,
                              size_t limit, mapgen_report *report)
{
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0) {
        return mg_fail_reading(report, path, errno);
    }
    if ((uint64_t)facts.st_size > limit) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "file-too-large",
                       "%s: is larger than the limit of %zu MB. Check that it is the right file.",
                       path, limit >> 20);
    }
    MG_TRY(MG_NEW(pool, bytes->at, (size_t)facts.st_size + 1));
    bytes->size = fread(bytes->at, 1, (size_t)facts.st_size, file);
    return ferror(file) ? mg_fail_reading(report, path, errno) : MAPGEN_OK;
}

mapgen_status mg_read_file(mg_pool *pool, mg_bytes *bytes, const mapgen_files *files,
                           const char *path, size_t limit, mapgen_report *report)
{
    (void)files;
    FILE *file = NULL;
    MG_TRY(mg_open_input(path, &file, report));
    mapgen_status status = read_all(pool, bytes, file, path, limit, report);
    fclose(file);
    return status;
}

static mapgen_status collect_names(mg_pool *pool, mg_strings *names, DIR *listing)
{
    for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_name[0] != '.') {
            const char *name;
            MG_TRY(mg_copy(pool, &name, entry->d_name));
            MG_TRY(MG_PUSH(pool, names, name));
        }
    }
    MG_SORT(names, mg_compare_strings);
    return MAPGEN_OK;
}

mapgen_status mg_list_folder(mg_pool *pool, mg_strings *names, const mapgen_files *files,
                             const char *folder, mapgen_report *report)
{
    (void)files;
    DIR *listing = opendir(folder);
    if (!listing) {
        return mg_fail_reading(report, folder, errno);
    }
    mapgen_status status = collect_names(pool, names, listing);
    closedir(listing);
    return status;
}

bool mg_file_starts_with(const mapgen_files *files, const char *path, const char *text)
{
    (void)files;
    mapgen_report ignored = {0};
    FILE *file;
    bool starts_so = mg_open_input(path, &file, &ignored) == MAPGEN_OK;
    mg_pool_clear(&ignored.pool);
    if (!starts_so) {
        return false;
    }
    for (; starts_so && *text; text++) {
        starts_so = fgetc(file) == (unsigned char)*text;
    }
    fclose(file);
    return starts_so;
}
