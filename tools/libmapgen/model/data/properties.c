/* The designer's own columns, which the model lists by the id of their owner. */
#include "model/data/data.h"

#include <string.h>

typedef struct entry {
    const char *id;
    int row;
    mapgen_property property;
} entry;

typedef struct sorted_properties {
    entry *entries;               /* by id, and then in the model's order */
    const mapgen_property **list; /* in the same order */
    int count;
} sorted_properties;

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    int order = strcmp(a->id, b->id);
    return order ? order : MG_COMPARE(a->row, b->row);
}

static mapgen_status sort_properties(mg_data *data, sorted_properties *sorted)
{
    sorted->count = data->map->properties.count;
    MG_TRY(MG_NEW(&data->pool, sorted->entries, sorted->count));
    MG_TRY(MG_NEW(&data->pool, sorted->list, sorted->count));
    for (int i = 0; i < sorted->count; i++) {
        const mg_property *property = &data->map->properties.at[i];
        sorted->entries[i] = (entry){property->id, i, {property->key, property->value}};
        sorted->list[i] = &sorted->entries[i].property;
    }
    mg_sort(sorted->entries, sorted->count, sizeof(entry), compare_entries);
    return MAPGEN_OK;
}

static const mapgen_property *const *properties_of(const sorted_properties *sorted, const char *id,
                                                   size_t *count)
{
    int first = 0;
    int end = sorted->count;
    while (first < end) {
        int middle = first + (end - first) / 2;
        if (strcmp(sorted->entries[middle].id, id) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (end < sorted->count && strcmp(sorted->entries[end].id, id) == 0) {
        end++;
    }
    *count = (size_t)(end - first);
    return sorted->list + first;
}

static void give_to_groups(const sorted_properties *sorted, mapgen_group *groups, int count)
{
    for (int i = 0; i < count; i++) {
        groups[i].properties = properties_of(sorted, groups[i].id, &groups[i].property_count);
    }
}

mapgen_status mg_data_add_properties(mg_data *data)
{
    sorted_properties sorted;
    MG_TRY(sort_properties(data, &sorted));
    for (int i = 0; i < data->map->areas.count; i++) {
        mapgen_area *area = &data->areas[i];
        area->properties = properties_of(&sorted, area->id, &area->property_count);
    }
    give_to_groups(&sorted, data->provinces, data->map->provinces.count);
    give_to_groups(&sorted, data->regions, data->map->regions.count);
    return MAPGEN_OK;
}

static const char *value_of(const mapgen_property *const *properties, size_t count, const char *key)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(properties[i]->key, key) == 0) {
            return properties[i]->value;
        }
    }
    return NULL;
}

const char *mapgen_area_property(const mapgen_area *area, const char *key)
{
    return value_of(area->properties, area->property_count, key);
}

const char *mapgen_group_property(const mapgen_group *group, const char *key)
{
    return value_of(group->properties, group->property_count, key);
}
