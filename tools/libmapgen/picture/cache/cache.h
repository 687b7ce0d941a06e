/* Results kept by the digest of all that they depend on, in memory and on disk.
 *
 * Nothing here can fail: whatever goes wrong, an entry is just not kept or not found. A cache
 * belongs to one thread; any number of caches and processes may share the folder. */
#ifndef MG_CACHE_H
#define MG_CACHE_H

#include "base/digest.h"
#include "base/files.h"

typedef struct mg_cache_limits {
    size_t bytes; /* in all. An entry of more than a quarter of this is not kept */
    int entries;
} mg_cache_limits;

/* Past either limit, the entries that were used longest ago go. A zeroed cache keeps nothing. */
typedef struct mg_cache {
    mg_cache_limits memory, disk;
    mg_pool pool;
    MG_ARRAY(struct mg_cache_entry) entries; /* the most recently used last */
    size_t bytes;
} mg_cache;

/* An empty cache with the usual limits. Zero `memory` or `disk` to do without it. It touches no
 * file until it is used: then $XDG_CACHE_HOME/mapgen, or else ~/.cache/mapgen. */
mg_cache mg_cache_make(void);
/* Frees the memory, and leaves the disk as it is. */
void mg_cache_clear(mg_cache *cache);

/* On a hit, `pool` owns `*bytes`. */
bool mg_cache_get(mg_cache *cache, mg_key key, mg_pool *pool, mg_bytes *bytes);
/* The bytes are copied. */
void mg_cache_put(mg_cache *cache, mg_key key, const void *bytes, size_t size);

#endif
