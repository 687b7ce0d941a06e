/* The ways into each province and region that has a bonus. */
#include "inspect/balance/balance.h"

static void drop_repeats(mg_ints *areas)
{
    MG_SORT(areas, mg_compare_ints);
    int kept = 0;
    for (int i = 0; i < areas->count; i++) {
        if (kept == 0 || areas->at[i] != areas->at[kept - 1]) {
            areas->at[kept++] = areas->at[i];
        }
    }
    areas->count = kept;
}

/* Gives each tile of these groups its index in the balance's bonuses. */
static mapgen_status add_groups(mg_pool *pool, mg_balance *balance, const mapgen_map *map,
                                mg_kind kind, int *bonus_of_area)
{
    const mg_groups *groups = mg_groups_of_kind(map, kind);
    int *bonus_of_group;
    MG_TRY(mg_new_indexes(pool, &bonus_of_group, groups->count));
    for (int i = 0; i < groups->count; i++) {
        if (groups->at[i].bonus.is_given) {
            bonus_of_group[i] = balance->bonuses.count;
            MG_TRY(MG_PUSH(pool, &balance->bonuses, (mg_bonus_group){.group = &groups->at[i]}));
        }
    }
    for (int i = 0; i < map->areas.count; i++) {
        int group = mg_group_of(&map->areas.at[i], kind);
        bonus_of_area[i] = group == MG_NONE ? MG_NONE : bonus_of_group[group];
        if (bonus_of_area[i] != MG_NONE) {
            balance->bonuses.at[bonus_of_area[i]].tiles++;
        }
    }
    return MAPGEN_OK;
}

static mapgen_status add_ways_in(mg_pool *pool, mg_balance *balance, const mapgen_map *map,
                                 const int *bonus_of_area)
{
    mg_buckets steps;
    MG_TRY(mg_map_steps_by_area(pool, &steps, map));
    for (int i = 0; i < steps.starts[map->areas.count]; i++) {
        mg_move step = mg_map_step(map, steps.items[i]);
        int entered = bonus_of_area[step.b];
        if (entered != MG_NONE && entered != bonus_of_area[step.a]) {
            MG_TRY(MG_PUSH(pool, &balance->bonuses.at[entered].entrances, step.b));
            MG_TRY(MG_PUSH(pool, &balance->bonuses.at[entered].outside, step.a));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_entrances(mg_pool *pool, mg_balance *balance, const mapgen_map *map)
{
    const mg_kind levels[] = {MG_REGION, MG_PROVINCE};
    int *bonus_of_area;
    MG_TRY(MG_NEW(pool, bonus_of_area, map->areas.count));
    for (int i = 0; i < MG_COUNT_OF(levels); i++) {
        int before = balance->bonuses.count;
        MG_TRY(add_groups(pool, balance, map, levels[i], bonus_of_area));
        if (balance->bonuses.count > before) {
            MG_TRY(add_ways_in(pool, balance, map, bonus_of_area));
        }
    }
    for (int i = 0; i < balance->bonuses.count; i++) {
        drop_repeats(&balance->bonuses.at[i].entrances);
        drop_repeats(&balance->bonuses.at[i].outside);
    }
    return MAPGEN_OK;
}
