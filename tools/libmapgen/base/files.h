/* Paths, and the library's one way to read a file. For writing, see write/batch.h.
 *
 * Each function that looks at a file is told where it is: `files` is a set of files in memory, or
 * MG_DISK. A function that returns an int gives 0 or an errno value. */
#ifndef MG_FILES_H
#define MG_FILES_H

#include "base/report.h"
#include "platform/platform.h"

#define MG_DISK NULL

/* These point into `path`. The extension has its dot, and is "" if there is none. */
const char *mg_path_name(const char *path);
const char *mg_path_extension(const char *path);

/* The pool owns the results. The folder of a bare name is ".", and an absolute name stays as it
 * is when joined. */
mapgen_status mg_path_folder(mg_pool *pool, const char **folder, const char *path);
mapgen_status mg_path_join(mg_pool *pool, const char **path, const char *folder, const char *name);

/* Follows links. Files in memory all have the same modified time. */
int mg_file_describe(const mapgen_files *files, const char *path, mg_file_info *info);
bool mg_is_folder(const mapgen_files *files, const char *path);
bool mg_exists(const mapgen_files *files, const char *path);
/* Whether both exist and are one file, however they are spelled or linked. */
bool mg_same_file(const mapgen_files *files, const char *a, const char *b);

/* A cheap number that changes whenever a file on disk may have changed. 0 if there is none. */
uint64_t mg_file_stamp(const char *path);

/* The absolute path of an existing file, with its links followed. The pool owns `*real`, which is
 * NULL on failure. */
int mg_real_path(mg_pool *pool, const char **real, const mapgen_files *files, const char *path);

/* `*real` is where the path leads if that is outside the folder, and NULL if it is inside or does
 * not exist. The pool owns it. */
mapgen_status mg_find_outside(mg_pool *pool, const char **real, const mapgen_files *files,
                              const char *path, const char *folder);

/* What a mapgen_path_fn is given. A zeroed list is empty; clear its pool to free it. */
typedef struct mg_path_list {
    mg_pool pool;
    mg_strings paths;
    bool lacks_memory; /* and so some paths */
} mg_path_list;

/* Adds a copy of the path, unless it is NULL, to the mg_path_list that is its context. */
mapgen_path_fn mg_path_list_add;

/* These report "PATH: cannot be read: reason." or the like for an errno value, and give the status
 * to return. */
mapgen_status mg_fail_reading(mapgen_report *report, const char *path, int error);
mapgen_status mg_fail_writing(mapgen_report *report, const char *path, int error);

/* A file that is open for reading. */
typedef struct mg_file {
    uint64_t size;
    FILE *stream;      /* on disk */
    const char *bytes; /* in memory; the set of files owns them */
} mg_file;

/* Opens an ordinary file; a pipe or a device is refused without waiting. Close it only if this
 * succeeds. */
mapgen_status mg_file_open(mg_file *file, const mapgen_files *files, const char *path,
                           mapgen_report *report);
/* `*count` is less than `size` only at the end of the file. */
int mg_file_read(const mg_file *file, uint64_t offset, void *buffer, size_t size, size_t *count);
void mg_file_close(mg_file *file);
/* Reports why the file cannot be opened, if it cannot. */
mapgen_status mg_check_readable(const mapgen_files *files, const char *path, mapgen_report *report);

/* Reads part of a file without reporting anything. `*count` is as for mg_file_read. */
int mg_read_part(const mapgen_files *files, const char *path, uint64_t offset, void *buffer,
                 size_t size, size_t *count);

typedef struct mg_bytes {
    char *at; /* followed by a NUL that `size` does not count */
    size_t size;
} mg_bytes;

/* Reads a whole file into the pool, or refuses one of more than `limit` bytes unread. */
mapgen_status mg_read_file(mg_pool *pool, mg_bytes *bytes, const mapgen_files *files,
                           const char *path, size_t limit, mapgen_report *report);

/* `text` has at most 256 bytes. False too if it is no ordinary file, or cannot be read. */
bool mg_file_starts_with(const mapgen_files *files, const char *path, const char *text);

/* The names in a folder, in byte order and without those that start with a dot. */
mapgen_status mg_list_folder(mg_pool *pool, mg_strings *names, const mapgen_files *files,
                             const char *folder, mapgen_report *report);

#endif
