/* The designer's own columns, which the model lists by the id of their owner. */
#include "model/data/data.h"

#include "model/properties.h"

#include <string.h>

typedef struct sorted_properties {
    mg_sorted_properties own;
    const mapgen_property **list; /* in the same order */
} sorted_properties;

static mapgen_status sort_properties(mg_data *data, sorted_properties *sorted)
{
    mapgen_property *shown;
    MG_TRY(mg_sort_properties(&data->pool, &sorted->own, data->map));
    MG_TRY(MG_NEW(&data->pool, shown, sorted->own.count));
    MG_TRY(MG_NEW(&data->pool, sorted->list, sorted->own.count));
    for (int i = 0; i < sorted->own.count; i++) {
        shown[i] = (mapgen_property){sorted->own.at[i]->key, sorted->own.at[i]->value};
        sorted->list[i] = &shown[i];
    }
    return MAPGEN_OK;
}

static const mapgen_property *const *properties_of(const sorted_properties *sorted, const char *id,
                                                   size_t *count)
{
    mg_span found = mg_properties_of(&sorted->own, id);
    *count = (size_t)found.count;
    return sorted->list + found.first;
}

static void give_to_groups(const sorted_properties *sorted, mapgen_group *groups, int count)
{
    for (int i = 0; i < count; i++) {
        groups[i].properties = properties_of(sorted, groups[i].id, &groups[i].property_count);
    }
}

mapgen_status mg_data_add_properties(mg_data *data)
{
    sorted_properties sorted = {0};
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
