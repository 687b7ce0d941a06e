#include "picture/cache/disk.h"

#include <string.h>

enum {
    MEGABYTE = 1 << 20
};

typedef struct mg_cache_entry {
    mg_key key;
    mg_bytes bytes;
} entry;

mg_cache mg_cache_make(void)
{
    return (mg_cache){.memory = {(size_t)64 * MEGABYTE, 256},
                      .disk = {(size_t)256 * MEGABYTE, 500}};
}

void mg_cache_clear(mg_cache *cache)
{
    mg_pool_clear(&cache->pool);
    *cache = (mg_cache){.memory = cache->memory, .disk = cache->disk};
}

static int find_entry(const mg_cache *cache, mg_key key)
{
    int index = cache->entries.count - 1;
    while (index >= 0 && !mg_same_key(cache->entries.at[index].key, key)) {
        index--;
    }
    return index < 0 ? MG_NONE : index;
}

/* Removes an entry, and so leaves room for one at the end of the array. */
static entry take_out(mg_cache *cache, int index)
{
    entry *at = &cache->entries.at[index];
    entry taken = *at;
    cache->entries.count--;
    memmove(at, at + 1, (size_t)(cache->entries.count - index) * sizeof *at);
    return taken;
}

static void drop(mg_cache *cache, int index)
{
    entry dropped = take_out(cache, index);
    cache->bytes -= dropped.bytes.size;
    mg_release(&cache->pool, dropped.bytes.at);
}

static bool copy_bytes(mg_pool *pool, mg_bytes *copy, const void *bytes, size_t size)
{
    *copy = (mg_bytes){mg_alloc(pool, size + 1, 1), size};
    if (copy->at && size) {
        memcpy(copy->at, bytes, size);
    }
    return copy->at != NULL;
}

static void remember(mg_cache *cache, mg_key key, const void *bytes, size_t size)
{
    int earlier = find_entry(cache, key);
    if (earlier != MG_NONE) {
        drop(cache, earlier);
    }
    if (!mg_cache_admits(cache->memory, size)) {
        return;
    }
    while (cache->entries.count >= cache->memory.entries ||
           cache->bytes + size > cache->memory.bytes) {
        drop(cache, 0);
    }
    entry added = {.key = key};
    if (MG_RESERVE(&cache->pool, &cache->entries, 1) == MAPGEN_OK &&
        copy_bytes(&cache->pool, &added.bytes, bytes, size)) {
        cache->entries.at[cache->entries.count++] = added;
        cache->bytes += size;
    }
}

bool mg_cache_get(mg_cache *cache, mg_key key, mg_pool *pool, mg_bytes *bytes)
{
    int index = find_entry(cache, key);
    if (index != MG_NONE) {
        entry used = take_out(cache, index);
        cache->entries.at[cache->entries.count++] = used;
        return copy_bytes(pool, bytes, used.bytes.at, used.bytes.size);
    }
    /* What is on the disk is not copied to memory, since the system keeps it there already. */
    return key.is_valid && cache->disk.entries > 0 && mg_disk_get(cache->disk, key, pool, bytes);
}

void mg_cache_put(mg_cache *cache, mg_key key, const void *bytes, size_t size)
{
    if (!key.is_valid) {
        return;
    }
    remember(cache, key, bytes, size);
    if (mg_cache_admits(cache->disk, size)) {
        mg_disk_put(cache->disk, key, bytes, size);
    }
}
