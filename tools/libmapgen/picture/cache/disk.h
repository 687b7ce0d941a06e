/* The cache's folder: a file for each entry, named by its key. */
#ifndef MG_DISK_H
#define MG_DISK_H

#include "picture/cache/cache.h"

static inline bool mg_cache_admits(mg_cache_limits limits, size_t size)
{
    return limits.entries > 0 && size <= limits.bytes / 4;
}

/* As mg_cache_get and mg_cache_put. */
bool mg_disk_get(mg_cache_limits limits, mg_key key, mg_pool *pool, mg_bytes *bytes);
void mg_disk_put(mg_cache_limits limits, mg_key key, const void *bytes, size_t size);

#endif
