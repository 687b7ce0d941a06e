#include "base/memory_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct entry {
    mg_pool pool; /* owns the key and the bytes */
    const char *key;
    mg_bytes bytes;
} entry;

struct mapgen_files {
    mg_pool pool;
    MG_ARRAY(entry) entries; /* in the byte order of their keys */
};

/* As on a disk, ".." in the top folder is that folder. */
static size_t drop_last_part(const char *key, size_t length)
{
    while (length > 0 && key[length - 1] != '/') {
        length--;
    }
    return length > 0 ? length - 1 : 0;
}

int mg_memory_key(const char *path, char key[MG_KEY_SIZE])
{
    if (!*path) {
        return ENOENT;
    }
    if (strlen(path) + 2 > MG_KEY_SIZE) {
        return ENAMETOOLONG;
    }
    size_t length = 0;
    while (*path) {
        size_t part = strcspn(path, "/");
        bool is_dots = strspn(path, ".") == part;
        if (is_dots && part == 2) {
            length = drop_last_part(key, length);
        } else if (!is_dots || part > 2) {
            key[length++] = '/';
            memcpy(key + length, path, part);
            length += part;
        }
        path += part + (path[part] == '/');
    }
    if (length == 0) {
        key[length++] = '/';
    }
    key[length] = '\0';
    return 0;
}

/* The length of a folder's key without any last slash, which only the top folder has. */
static size_t folder_length(const char *key)
{
    return key[1] ? strlen(key) : 0;
}

/* Whether `inner` lies in the folder `outer`, at any depth. Both are keys. */
static bool is_inside(const char *inner, const char *outer)
{
    size_t length = folder_length(outer);
    return strncmp(inner, outer, length) == 0 && inner[length] == '/';
}

/* The index of the first entry whose key is not before `length` bytes of `text` and then `last`. */
static int lower_bound(const mapgen_files *files, const char *text, size_t length, char last)
{
    int low = 0;
    int high = files->entries.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        const char *key = files->entries.at[middle].key;
        int order = strncmp(key, text, length);
        if (order < 0 || (order == 0 && (unsigned char)key[length] < last)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The index of the file whose key is the first `length` bytes of `key`, or MG_NONE. */
static int find_file(const mapgen_files *files, const char *key, size_t length)
{
    int index = lower_bound(files, key, length, '\0');
    if (index == files->entries.count) {
        return MG_NONE;
    }
    const char *found = files->entries.at[index].key;
    return strncmp(found, key, length) == 0 && !found[length] ? index : MG_NONE;
}

/* The index of the folder's first file, or MG_NONE. The top folder exists even when empty. */
static int find_folder(const mapgen_files *files, const char *key)
{
    int index = lower_bound(files, key, folder_length(key), '/');
    bool has_file = index < files->entries.count && is_inside(files->entries.at[index].key, key);
    return has_file || !key[1] ? index : MG_NONE;
}

int mg_memory_find(const mapgen_files *files, const char *path, mg_file_info *info,
                   const char **bytes)
{
    *info = (mg_file_info){0};
    *bytes = NULL;
    char key[MG_KEY_SIZE];
    int error = mg_memory_key(path, key);
    if (error) {
        return error;
    }
    int index = find_file(files, key, strlen(key));
    if (index != MG_NONE) {
        const entry *file = &files->entries.at[index];
        info->size = (int64_t)file->bytes.size;
        *bytes = file->bytes.at;
    } else {
        index = find_folder(files, key);
        info->type = MG_FOLDER;
    }
    /* Nested folders may have the same first file, but their keys differ in length. */
    info->number = (uint64_t)index * MG_KEY_SIZE + strlen(key);
    return index == MG_NONE ? ENOENT : 0;
}

int mg_memory_list(const mapgen_files *files, const char *folder, mg_os_name_fn *each,
                   void *context)
{
    char key[MG_KEY_SIZE];
    int error = mg_memory_key(folder, key);
    int first = error ? MG_NONE : find_folder(files, key);
    if (first == MG_NONE) {
        return error ? error : ENOENT;
    }
    char name[MG_KEY_SIZE] = "";
    for (int i = first; i < files->entries.count && !error; i++) {
        const char *inner = files->entries.at[i].key;
        if (!is_inside(inner, key)) {
            break;
        }
        inner += folder_length(key) + 1;
        size_t length = strcspn(inner, "/");
        /* The files of one inner folder follow one another. */
        if (strncmp(name, inner, length) != 0 || name[length]) {
            memcpy(name, inner, length);
            name[length] = '\0';
            error = each(context, name);
        }
    }
    return error;
}

int mg_memory_check_key(const mapgen_files *files, const char *key)
{
    for (const char *slash = strchr(key + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (find_file(files, key, (size_t)(slash - key)) != MG_NONE) {
            return ENOTDIR;
        }
    }
    return find_folder(files, key) == MG_NONE ? 0 : EISDIR;
}

int mg_memory_new_key(const mapgen_files *files, const char *path, char key[MG_KEY_SIZE])
{
    int error = mg_memory_key(path, key);
    if (error) {
        return error;
    }
    return *mg_path_name(path) ? mg_memory_check_key(files, key) : EISDIR;
}

mapgen_status mg_memory_reserve(mapgen_files *files, int count)
{
    return MG_RESERVE(&files->pool, &files->entries, count);
}

void mg_memory_adopt(mapgen_files *files, mg_pool *pool, const char *key, mg_bytes bytes)
{
    int index = lower_bound(files, key, strlen(key), '\0');
    entry *place = &files->entries.at[index];
    if (find_file(files, key, strlen(key)) != MG_NONE) {
        mg_pool_clear(&place->pool);
    } else {
        memmove(place + 1, place, (size_t)(files->entries.count - index) * sizeof *place);
        files->entries.count++;
    }
    *place = (entry){*pool, key, bytes};
    *pool = (mg_pool){0};
}

/* ---- The public calls ---- */

mapgen_files *mapgen_files_new(void)
{
    return calloc(1, sizeof(mapgen_files));
}

void mapgen_files_free(mapgen_files *files)
{
    if (!files) {
        return;
    }
    for (int i = 0; i < files->entries.count; i++) {
        mg_pool_clear(&files->entries.at[i].pool);
    }
    mg_pool_clear(&files->pool);
    free(files);
}

static mapgen_status add_copy(mapgen_files *files, mg_pool *pool, const char *key,
                              const void *bytes, size_t size)
{
    mg_bytes copy = {.size = size};
    MG_TRY(mg_memory_reserve(files, 1));
    MG_TRY(mg_copy(pool, &key, key));
    MG_TRY(size < SIZE_MAX ? MG_NEW(pool, copy.at, size + 1) : MAPGEN_NO_MEMORY);
    if (size > 0) {
        memcpy(copy.at, bytes, size);
    }
    mg_memory_adopt(files, pool, key, copy);
    return MAPGEN_OK;
}

mapgen_status mapgen_files_put(mapgen_files *files, const char *path, const void *bytes,
                               size_t size, mapgen_report *report)
{
    char key[MG_KEY_SIZE];
    int error = mg_memory_new_key(files, path, key);
    if (error) {
        return mg_fail_writing(report, path, error);
    }
    mg_pool pool = {0};
    mapgen_status status = add_copy(files, &pool, key, bytes, size);
    mg_pool_clear(&pool);
    return status;
}

void mapgen_files_remove(mapgen_files *files, const char *path)
{
    char key[MG_KEY_SIZE];
    int index = mg_memory_key(path, key) == 0 ? find_file(files, key, strlen(key)) : MG_NONE;
    if (index != MG_NONE) {
        entry *place = &files->entries.at[index];
        mg_pool_clear(&place->pool);
        files->entries.count--;
        memmove(place, place + 1, (size_t)(files->entries.count - index) * sizeof *place);
    }
}

const void *mapgen_files_get(const mapgen_files *files, const char *path, size_t *size)
{
    mg_file_info info;
    const char *bytes;
    mg_memory_find(files, path, &info, &bytes);
    *size = (size_t)info.size;
    return bytes;
}

const char *mapgen_files_path(const mapgen_files *files, size_t index)
{
    return index < (size_t)files->entries.count ? files->entries.at[index].key + 1 : NULL;
}
