/* A hash table from 64-bit keys to indexes. A zeroed table is empty. */
#ifndef MG_HASH_H
#define MG_HASH_H

#include "base/memory.h"

#include <string.h>

typedef struct mg_hash {
    struct mg_hash_slot *slots; /* owned by the pool given to mg_hash_put */
    size_t capacity;
    size_t count;
} mg_hash;

/* The index stored under the key, or MG_NONE. */
int mg_hash_get(const mg_hash *hash, uint64_t key);
/* Stores or replaces an index, which is 0 or more. Always pass the same pool. */
mapgen_status mg_hash_put(mg_pool *pool, mg_hash *hash, uint64_t key, int index);

/* Mixes the bytes into `key` with FNV-1a. */
static inline uint64_t mg_hash_bytes(uint64_t key, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        key = (key ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
    return key;
}

static inline uint64_t mg_text_key(const char *text)
{
    return mg_hash_bytes(0, text, strlen(text));
}

/* The key of an ordered pair. */
static inline uint64_t mg_pair_key(int a, int b)
{
    return (uint64_t)(uint32_t)a << 32 | (uint32_t)b;
}

/* The key of a pair in either order. */
static inline uint64_t mg_unordered_key(int a, int b)
{
    return mg_pair_key(mg_min(a, b), mg_max(a, b));
}

#endif
