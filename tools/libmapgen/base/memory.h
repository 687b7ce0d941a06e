/* Pools and growing arrays: the library's one way to allocate.
 *
 * A pool owns every block taken from it, so a function may return at any failure without
 * cleaning up. A zeroed pool and a zeroed array are empty. A pool belongs to one thread. */
#ifndef MG_MEMORY_H
#define MG_MEMORY_H

#include "mapgen.h"

#include <stdint.h>

/* An index that refers to nothing. */
#define MG_NONE (-1)

#define MG_COUNT_OF(items) ((int)(sizeof(items) / sizeof((items)[0])))

/* Returns from the function unless the call gives MAPGEN_OK. */
#define MG_TRY(call)                                                                               \
    do {                                                                                           \
        mapgen_status mg_tried = (call);                                                           \
        if (mg_tried != MAPGEN_OK) {                                                               \
            return mg_tried;                                                                       \
        }                                                                                          \
    } while (0)

typedef struct mg_pool {
    struct mg_block *newest;
} mg_pool;

/* Zeroed room for `count` items. NULL if the size overflows or memory runs out. */
void *mg_alloc(mg_pool *pool, size_t count, size_t size);
/* Frees one block before the rest. Accepts NULL. */
void mg_release(mg_pool *pool, void *block);
void mg_pool_clear(mg_pool *pool);
/* Gives all of `from`'s blocks to `pool`. */
void mg_pool_adopt(mg_pool *pool, mg_pool *from);

/* Points `pointer` at `count` zeroed items. Gives a status. */
#define MG_NEW(pool, pointer, count)                                                               \
    (((pointer) = mg_alloc(pool, (size_t)(count), sizeof *(pointer))) ? MAPGEN_OK                  \
                                                                      : MAPGEN_NO_MEMORY)

/* Points `*indexes` at `count` ints that are all MG_NONE. */
mapgen_status mg_new_indexes(mg_pool *pool, int **indexes, int count);

/* An array grows in the pool that first gave it room. Growing moves its items. */
#define MG_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesised */         \
        int count;                                                                                 \
        int capacity;                                                                              \
    }

typedef MG_ARRAY(int) mg_ints;
typedef MG_ARRAY(const char *) mg_strings;

mapgen_status mg_array_reserve(mg_pool *pool, void *items_pointer, int *capacity, int64_t needed,
                               size_t size);

/* Makes room for `extra` more items, which are not zeroed. Gives a status. */
#define MG_RESERVE(pool, array, extra)                                                             \
    mg_array_reserve(pool, &(array)->at, &(array)->capacity,                                       \
                     (int64_t)(array)->count + (int64_t)(extra), sizeof *(array)->at)

/* Appends a value, which must not read the array itself. Gives a status. */
#define MG_PUSH(pool, array, ...)                                                                  \
    (((array)->count < (array)->capacity || MG_RESERVE(pool, array, 1) == MAPGEN_OK)               \
         ? ((array)->at[(array)->count++] = (__VA_ARGS__), MAPGEN_OK)                              \
         : MAPGEN_NO_MEMORY)

/* qsort that also accepts an empty array. It is not stable, so the comparison must break every tie
 * that could affect the result. */
void mg_sort(void *items, int count, size_t size, int (*compare)(const void *, const void *));

int mg_compare_ints(const void *a, const void *b);

#define MG_SORT(array, compare) mg_sort((array)->at, (array)->count, sizeof *(array)->at, compare)

/* -1, 0 or 1. */
#define MG_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int mg_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int mg_max(int a, int b)
{
    return a > b ? a : b;
}

#endif
