/* The figures of a map's summary. */
#include "model/map.h"

static bool area_counts(const mg_area *area, mapgen_quantity quantity)
{
    switch (quantity) {
    case MAPGEN_TILES:
        return area->kind == MG_TILE;
    case MAPGEN_SEAS:
        return area->kind == MG_SEA;
    case MAPGEN_CENTERS:
        return area->center;
    case MAPGEN_COASTAL_TILES:
        return area->coastal;
    case MAPGEN_ISLANDS:
        return area->of_sea != MG_NONE;
    case MAPGEN_UNITS:
        return area->unit != MG_NO_UNIT;
    default:
        return false;
    }
}

static int count_areas(const mapgen_map *map, mapgen_quantity quantity)
{
    int count = 0;
    for (int i = 0; i < map->areas.count; i++) {
        count += area_counts(&map->areas.at[i], quantity);
    }
    return count;
}

/* Moves that differ only in their coasts are one pair. */
static int count_pairs(const mapgen_map *map, mg_unit unit)
{
    int count = 0;
    const mg_move *last = NULL;
    for (int i = 0; i < map->moves.count; i++) {
        const mg_move *move = &map->moves.at[i];
        if (move->unit == unit) {
            bool is_same_pair = last && last->a == move->a && last->b == move->b;
            count += !is_same_pair;
            last = move;
        }
    }
    return count;
}

static int count_of(const mapgen_map *map, mapgen_quantity quantity)
{
    switch (quantity) {
    case MAPGEN_WIDTH:
        return map->width;
    case MAPGEN_HEIGHT:
        return map->height;
    case MAPGEN_PROVINCES:
        return map->provinces.count;
    case MAPGEN_REGIONS:
        return map->regions.count;
    case MAPGEN_BORDERS:
        return map->borders.count;
    case MAPGEN_ARMY_MOVES:
        return count_pairs(map, MG_ARMY);
    case MAPGEN_NAVY_MOVES:
        return count_pairs(map, MG_NAVY);
    case MAPGEN_COASTS:
        return map->coasts.count;
    case MAPGEN_POWERS:
        return map->powers.count;
    default:
        return count_areas(map, quantity);
    }
}

size_t mapgen_map_count(const mapgen_map *map, mapgen_quantity quantity)
{
    return (size_t)count_of(map, quantity);
}
