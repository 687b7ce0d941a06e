#include "model/lookup.h"

mapgen_status mg_lookup_add(mg_pool *pool, mg_lookup *lookup, int index, const char *id,
                            const char *name, const char *code)
{
    if (id) {
        MG_TRY(mg_names_add(pool, &lookup->ids, id, index));
    }
    if (name) {
        MG_TRY(mg_names_add(pool, &lookup->names, name, index));
    }
    return code ? mg_names_add(pool, &lookup->names, code, index) : MAPGEN_OK;
}

mapgen_status mg_lookup_add_areas(mg_pool *pool, mg_lookup *lookup, const mapgen_map *map)
{
    for (int i = 0; i < map->areas.count; i++) {
        const mg_area *area = &map->areas.at[i];
        MG_TRY(mg_lookup_add(pool, lookup, i, area->id, area->name, area->code));
    }
    return MAPGEN_OK;
}

static mapgen_status find_as_typed(const mg_lookup *lookup, const char *text, const mg_name **found)
{
    MG_TRY(mg_names_find(&lookup->ids, text, found));
    return *found ? MAPGEN_OK : mg_names_find(&lookup->names, text, found);
}

/* A name may itself begin or end with a space, so it is tried as it stands first. */
mapgen_status mg_lookup_find(const mg_lookup *lookup, const char *text, const mg_name **found)
{
    MG_TRY(find_as_typed(lookup, text, found));
    if (*found) {
        return MAPGEN_OK;
    }
    mg_pool scratch = {0};
    const char *trimmed = text;
    mapgen_status status = mg_trim(&scratch, &trimmed);
    if (status == MAPGEN_OK && trimmed != text) {
        status = find_as_typed(lookup, trimmed, found);
    }
    mg_pool_clear(&scratch);
    return status;
}

const char *mg_lookup_nearest(const mg_lookup *lookup, const char *text, mapgen_report *report)
{
    const char *name = mg_names_nearest(&lookup->names, text, report);
    const char *id = mg_names_nearest(&lookup->ids, text, report);
    bool id_is_nearer = !name || (id && mg_slips_between(id, text) < mg_slips_between(name, text));
    return id_is_nearer ? id : name;
}

mapgen_status mg_needs_finding(mg_pool *pool, mg_names *reported, const mapgen_map *map,
                               const char *text, bool *is_needed)
{
    const mg_name *lost;
    MG_TRY(mg_trim(pool, &text));
    MG_TRY(mg_names_find(&map->lost_names, text, &lost));
    *is_needed = false;
    return lost ? MAPGEN_OK : mg_names_meet(pool, reported, text, is_needed);
}
