#include "model/properties.h"

#include <string.h>

static int compare_properties(const void *first, const void *second)
{
    const mg_property *a = *(const mg_property *const *)first;
    const mg_property *b = *(const mg_property *const *)second;
    int order = strcmp(a->id, b->id);
    return order ? order : MG_COMPARE(a, b);
}

mapgen_status mg_sort_properties(mg_pool *pool, mg_sorted_properties *sorted, const mapgen_map *map)
{
    for (int i = 0; i < map->properties.count; i++) {
        MG_TRY(MG_PUSH(pool, sorted, &map->properties.at[i]));
    }
    MG_SORT(sorted, compare_properties);
    return MAPGEN_OK;
}

mg_span mg_properties_of(const mg_sorted_properties *sorted, const char *id)
{
    int first = 0;
    int end = sorted->count;
    while (first < end) {
        int middle = first + (end - first) / 2;
        if (strcmp(sorted->at[middle]->id, id) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (end < sorted->count && strcmp(sorted->at[end]->id, id) == 0) {
        end++;
    }
    return (mg_span){first, end - first};
}
