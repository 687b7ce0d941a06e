#include "base/buckets.h"

mapgen_status mg_buckets_fill(mg_pool *pool, mg_buckets *buckets, const int *keys, int item_count,
                              int key_count)
{
    MG_TRY(MG_NEW(pool, buckets->starts, (size_t)key_count + 1));
    int *ends = buckets->starts;
    for (int i = 0; i < item_count; i++) {
        if (keys[i] != MG_NONE) {
            ends[keys[i]]++;
        }
    }
    for (int key = 1; key <= key_count; key++) {
        ends[key] += ends[key - 1];
    }
    /* Each bucket is filled from its end, so its end index counts down to its start. */
    MG_TRY(MG_NEW(pool, buckets->items, ends[key_count]));
    for (int i = item_count - 1; i >= 0; i--) {
        if (keys[i] != MG_NONE) {
            buckets->items[--ends[keys[i]]] = i;
        }
    }
    return MAPGEN_OK;
}
