/* A file holds a checksum of its key and its bytes, and then the bytes. So one that is cut short,
 * changed or renamed is a miss, and nothing need be flushed to the disk. */
#include "picture/cache/disk.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    KEY_DIGITS = 32 /* each of our files has a name that begins with so many hex digits */
};

static const char folder_name[] = "mapgen";

typedef struct header {
    uint64_t high, low;
} header;

typedef struct file_name {
    char text[KEY_DIGITS + 1];
} file_name;

static file_name name_of(mg_key key)
{
    file_name name;
    (void)snprintf(name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
    return name;
}

static mg_key checksum(mg_key key, const void *bytes, size_t size)
{
    mg_digest digest = mg_digest_start();
    mg_digest_key(&digest, key);
    mg_digest_bytes(&digest, bytes, size);
    return mg_digest_finish(&digest);
}

static bool read_entry(FILE *file, size_t size, mg_key key, mg_pool *pool, mg_bytes *bytes)
{
    header stored;
    char *at = mg_alloc(pool, size + 1, 1);
    bool is_whole =
        at && fread(&stored, sizeof stored, 1, file) == 1 && fread(at, 1, size, file) == size;
    if (!is_whole ||
        !mg_same_key(checksum(key, at, size), (mg_key){stored.high, stored.low, true})) {
        mg_release(pool, at);
        return false;
    }
    *bytes = (mg_bytes){at, size};
    return true;
}

bool mg_disk_get(mg_cache_limits limits, mg_key key, mg_pool *pool, mg_bytes *bytes)
{
    mg_os_folder *folder = mg_os_cache_open(folder_name, false);
    if (!folder) {
        return false;
    }
    mg_file_info info;
    FILE *file = mg_os_cache_read(folder, name_of(key).text, &info);
    mg_os_close_folder(folder);
    if (!file) {
        return false;
    }
    size_t size = (size_t)info.size - sizeof(header); /* vast if the file is too short */
    bool is_hit = mg_cache_admits(limits, size) && read_entry(file, size, key, pool, bytes);
    fclose(file);
    return is_hit;
}

typedef struct cached_file {
    const char *name;
    mg_file_info info;
} cached_file;

typedef struct listing {
    mg_pool pool;
    const mg_os_folder *folder;
    MG_ARRAY(cached_file) files;
} listing;

/* What a killed writer left is listed too, and so ages out like the rest. */
static int list_file(void *context, const char *name)
{
    listing *list = context;
    cached_file file;
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS ||
        mg_os_cache_info(list->folder, name, &file.info) != 0) {
        return 0;
    }
    if (mg_copy(&list->pool, &file.name, name) != MAPGEN_OK) {
        return ENOMEM;
    }
    return MG_PUSH(&list->pool, &list->files, file) == MAPGEN_OK ? 0 : ENOMEM;
}

static int compare_newest_first(const void *first, const void *second)
{
    mg_file_time a = ((const cached_file *)first)->info.modified;
    mg_file_time b = ((const cached_file *)second)->info.modified;
    return a.seconds != b.seconds ? MG_COMPARE(b.seconds, a.seconds)
                                  : MG_COMPARE(b.nanoseconds, a.nanoseconds);
}

/* Removes the files that were used longest ago, until one of `size` bytes has room. */
static void make_room(const mg_os_folder *folder, mg_cache_limits limits, size_t size)
{
    listing list = {.folder = folder};
    if (mg_os_cache_list(folder, list_file, &list) != 0) {
        list.files.count = 0;
    }
    MG_SORT(&list.files, compare_newest_first);
    for (int i = 0; i < list.files.count; i++) {
        size_t file_size = (size_t)list.files.at[i].info.size;
        bool fits = size <= limits.bytes && file_size <= limits.bytes - size;
        if (fits && i + 1 < limits.entries) {
            size += file_size;
        } else {
            mg_os_cache_remove(folder, list.files.at[i].name);
        }
    }
    mg_pool_clear(&list.pool);
}

void mg_disk_put(mg_cache_limits limits, mg_key key, const void *bytes, size_t size)
{
    mg_key sum = checksum(key, bytes, size);
    mg_os_folder *folder = sum.is_valid ? mg_os_cache_open(folder_name, true) : NULL;
    if (folder) {
        header stored = {sum.high, sum.low};
        make_room(folder, limits, sizeof stored + size);
        mg_os_cache_write(folder, name_of(key).text, &stored, sizeof stored, bytes, size);
        mg_os_close_folder(folder);
    }
}
