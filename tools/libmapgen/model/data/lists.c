/* The neighbours and moves of each area, and the tiles of each province and region.
 *
 * The model holds each border once, as a pair. Here direction 2n is pair n from a to b,
 * and direction 2n + 1 is the way back. */
#include "model/data/data.h"

#include "base/buckets.h"

#include <limits.h>

static size_t bucket_size(const mg_buckets *buckets, int key)
{
    return (size_t)(buckets->starts[key + 1] - buckets->starts[key]);
}

static mapgen_status add_neighbors(mg_data *data, mg_pool *scratch)
{
    const mapgen_map *map = data->map;
    int count = 2 * map->borders.count;
    int *origins;
    mapgen_neighbor *neighbors;
    const mapgen_neighbor **list;
    MG_TRY(MG_NEW(scratch, origins, count));
    MG_TRY(MG_NEW(&data->pool, neighbors, count));
    MG_TRY(MG_NEW(&data->pool, list, count));
    for (int i = 0; i < map->borders.count; i++) {
        const mg_border *border = &map->borders.at[i];
        origins[2 * i] = border->a;
        origins[2 * i + 1] = border->b;
        neighbors[2 * i] =
            (mapgen_neighbor){&data->areas[border->b], border->length, border->is_link};
        neighbors[2 * i + 1] =
            (mapgen_neighbor){&data->areas[border->a], border->length, border->is_link};
    }

    mg_buckets by_area;
    MG_TRY(mg_buckets_fill(scratch, &by_area, origins, count, map->areas.count));
    for (int i = 0; i < count; i++) {
        list[i] = &neighbors[by_area.items[i]];
    }
    for (int i = 0; i < map->areas.count; i++) {
        data->areas[i].neighbors = list + by_area.starts[i];
        data->areas[i].neighbor_count = bucket_size(&by_area, i);
    }
    return MAPGEN_OK;
}

static mapgen_status add_moves(mg_data *data, mg_pool *scratch)
{
    const mapgen_map *map = data->map;
    mg_buckets by_area;
    MG_TRY(mg_map_steps_by_area(scratch, &by_area, map));
    int count = by_area.starts[map->areas.count];
    mapgen_move *moves;
    const mapgen_move **list;
    MG_TRY(MG_NEW(&data->pool, moves, count));
    MG_TRY(MG_NEW(&data->pool, list, count));
    for (int i = 0; i < count; i++) {
        mg_move step = mg_map_step(map, by_area.items[i]);
        moves[i] = (mapgen_move){.unit = mg_public_unit(step.unit),
                                 .to = &data->areas[step.b],
                                 .from_coast = MG_ITEM_OR_NULL(data->coasts, step.a_coast),
                                 .to_coast = MG_ITEM_OR_NULL(data->coasts, step.b_coast),
                                 .is_one_way = step.way != MG_BOTH_WAYS};
        list[i] = &moves[i];
    }
    for (int i = 0; i < map->areas.count; i++) {
        data->areas[i].moves = list + by_area.starts[i];
        data->areas[i].move_count = bucket_size(&by_area, i);
    }
    return MAPGEN_OK;
}

/* `kind` is MG_PROVINCE or MG_REGION. */
static mapgen_status add_tiles(mg_data *data, mg_pool *scratch, mg_kind kind)
{
    const mapgen_map *map = data->map;
    mapgen_group *groups = kind == MG_PROVINCE ? data->provinces : data->regions;
    int group_count = mg_groups_of_kind(map, kind)->count;
    int *group_of_area;
    MG_TRY(MG_NEW(scratch, group_of_area, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        group_of_area[i] = mg_group_of(&map->areas.at[i], kind);
    }

    mg_buckets by_group;
    const mapgen_area **list;
    MG_TRY(mg_buckets_fill(scratch, &by_group, group_of_area, map->areas.count, group_count));
    MG_TRY(MG_NEW(&data->pool, list, by_group.starts[group_count]));
    for (int i = 0; i < by_group.starts[group_count]; i++) {
        list[i] = &data->areas[by_group.items[i]];
    }
    for (int i = 0; i < group_count; i++) {
        groups[i].tiles = list + by_group.starts[i];
        groups[i].tile_count = bucket_size(&by_group, i);
    }
    return MAPGEN_OK;
}

static mapgen_status add_lists(mg_data *data, mg_pool *scratch)
{
    MG_TRY(add_neighbors(data, scratch));
    MG_TRY(add_moves(data, scratch));
    MG_TRY(add_tiles(data, scratch, MG_PROVINCE));
    return add_tiles(data, scratch, MG_REGION);
}

mapgen_status mg_data_add_lists(mg_data *data)
{
    if (data->map->borders.count > INT_MAX / 2) {
        return MAPGEN_NO_MEMORY;
    }
    mg_pool scratch = {0};
    mapgen_status status = add_lists(data, &scratch);
    mg_pool_clear(&scratch);
    return status;
}
