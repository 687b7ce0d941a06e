/* Paths, and opening and reading files. For writing, see batch.h. */
#ifndef MG_FILES_H
#define MG_FILES_H

#include "base/report.h"

#include <stdio.h>

/* These point into `path`. The extension has its dot, and is "" if there is none. */
const char *mg_path_name(const char *path);
const char *mg_path_extension(const char *path);

/* The pool owns the results. The folder of a bare name is ".", and an absolute name stays as it
 * is when joined. */
mapgen_status mg_path_folder(mg_pool *pool, const char **folder, const char *path);
mapgen_status mg_path_join(mg_pool *pool, const char **path, const char *folder, const char *name);

/* Every `files` argument is either a set of files in memory or this. */
#define MG_DISK NULL

bool mg_is_folder(const mapgen_files *files, const char *path);
bool mg_exists(const mapgen_files *files, const char *path);
/* Whether both exist and are one file, however they are spelled or linked. */
bool mg_same_file(const mapgen_files *files, const char *a, const char *b);

/* A cheap number that changes whenever the file may have changed. 0 if there is no such file. */
uint64_t mg_file_stamp(const mapgen_files *files, const char *path);

/* What a mapgen_path_fn is given. A zeroed list is empty; clear its pool to free it. */
typedef struct mg_path_list {
    mg_pool pool;
    mg_strings paths;
    bool lacks_memory; /* and so some paths */
} mg_path_list;

/* Adds a copy of the path, unless it is NULL, to the mg_path_list that is its context. */
mapgen_path_fn mg_path_list_add;

/* Reports "PATH: cannot be read: reason." for an errno, and gives the status to return. */
mapgen_status mg_fail_reading(mapgen_report *report, const char *path, int error);

/* Opens an ordinary file; a pipe or a device is refused without blocking. The caller closes it. */
mapgen_status mg_open_input(const char *path, FILE **file, mapgen_report *report);

typedef struct mg_bytes {
    char *at; /* followed by a NUL that `size` does not count */
    size_t size;
} mg_bytes;

/* Reads a whole file into the pool, or refuses one of more than `limit` bytes unread. */
mapgen_status mg_read_file(mg_pool *pool, mg_bytes *bytes, const mapgen_files *files,
                           const char *path, size_t limit, mapgen_report *report);

/* False too if it is no ordinary file, or cannot be read. */
bool mg_file_starts_with(const mapgen_files *files, const char *path, const char *text);

/* The names in a folder, in byte order and without those that start with a dot. */
mapgen_status mg_list_folder(mg_pool *pool, mg_strings *names, const mapgen_files *files,
                             const char *folder, mapgen_report *report);

#endif
