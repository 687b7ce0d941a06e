#include "write/export/groups.h"

int mg_count_bonuses(const mg_groups *groups)
{
    int count = 0;
    for (int i = 0; i < groups->count; i++) {
        count += groups->at[i].bonus.is_given;
    }
    return count;
}

mapgen_status mg_open_tiles_by_group(mg_export *job, mg_buckets *tiles, mg_kind kind)
{
    const mapgen_map *map = job->map;
    int count = mg_groups_of_kind(map, kind)->count;
    int *keys;
    MG_TRY(mg_new_indexes(job->pool, &keys, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        const mg_area *area = &map->areas.at[i];
        int group = mg_group_of(area, kind);
        if (mg_is_open_tile(area)) {
            keys[i] = group == MG_NONE ? count : group;
        }
    }
    return mg_buckets_fill(job->pool, tiles, keys, map->areas.count, count + 1);
}
