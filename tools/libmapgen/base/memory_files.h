/* Files in memory, as files.c and a batch see them. The rest of the library uses files.h.
 *
 * Each file has one name, its key: "/", and then its folders and its own name with no "." or "..".
 * A folder exists while it holds a file. A function that returns an int gives 0 or an errno. */
#ifndef MG_MEMORY_FILES_H
#define MG_MEMORY_FILES_H

#include "base/files.h"

enum {
    MG_KEY_SIZE = 4096
};

int mg_memory_key(const char *path, char key[MG_KEY_SIZE]);

/* `*bytes` is NULL for a folder. `info->number` tells files and folders apart until the set
 * changes. */
int mg_memory_find(const mapgen_files *files, const char *path, mg_file_info *info,
                   const char **bytes);
int mg_memory_list(const mapgen_files *files, const char *folder, mg_os_name_fn *each,
                   void *context);

/* The key of a file that is to be written, which is checked as below. */
int mg_memory_new_key(const mapgen_files *files, const char *path, char key[MG_KEY_SIZE]);
/* Fails if the key is that of a folder, or leads through a file. */
int mg_memory_check_key(const mapgen_files *files, const char *key);

/* Makes room for so many more files. */
mapgen_status mg_memory_reserve(mapgen_files *files, int count);
/* Adds or replaces a file whose key has been checked, and for which there is room. The set takes
 * over the pool, which owns the key and the bytes, and leaves it empty. */
void mg_memory_adopt(mapgen_files *files, mg_pool *pool, const char *key, mg_bytes bytes);

#endif
