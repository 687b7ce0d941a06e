#include "write/export/stand_in_powers.h"

#include "model/power_colors.h"

enum {
    LEAST_POWERS = 2
};

static bool is_vacant(const mg_area *area)
{
    return area->center && mg_has_moves(area) && area->occupied_by == MG_NONE &&
           area->home == MG_NONE && area->unit == MG_NO_UNIT;
}

/* The vacant center that is farthest from the first owned area, or else from the top left. */
static mg_area *choose_home(const mapgen_map *map)
{
    mg_place rival = {0, 0};
    for (int i = map->areas.count - 1; i >= 0; i--) {
        rival = map->areas.at[i].occupied_by == MG_NONE ? rival : map->areas.at[i].anchor;
    }
    mg_area *best = NULL;
    double farthest = -1;
    for (int i = 0; i < map->areas.count; i++) {
        double distance = mg_map_distance(map, rival, map->areas.at[i].anchor);
        if (is_vacant(&map->areas.at[i]) && distance > farthest) {
            best = &map->areas.at[i];
            farthest = distance;
        }
    }
    return best;
}

static mapgen_status copy_with_room_for_powers(mg_export *job, mapgen_map **copy)
{
    const mapgen_map *map = job->map;
    MG_TRY(mg_export_copy_map(job, copy, map));
    MG_TRY(MG_NEW(job->pool, (*copy)->powers.at, map->powers.count + LEAST_POWERS));
    for (int i = 0; i < map->powers.count; i++) {
        (*copy)->powers.at[i] = map->powers.at[i];
    }
    return MAPGEN_OK;
}

mapgen_status mg_add_stand_in_powers(mg_export *job)
{
    static const char *const names[LEAST_POWERS] = {"First", "Second"};
    int count = mg_map_count_players(job->map);
    if (count >= LEAST_POWERS) {
        return MAPGEN_OK;
    }
    mapgen_map *map;
    MG_TRY(copy_with_room_for_powers(job, &map));
    for (int player = count; player < LEAST_POWERS; player++) {
        int power = map->powers.count++;
        map->powers.at[power] = (mg_power){names[player], names[player],
                                           .color = mg_stand_in_colors[player], .playing = true};
        mg_area *home = choose_home(map);
        if (home) {
            home->occupied_by = home->home = power;
            home->unit = MG_ARMY;
        }
    }
    job->map = map;
    return mg_report(job->report, MG_WARNING("stand-in-powers"),
                     "%s: a game needs two powers and the map has %s, so %s added. Name the "
                     "powers in the occupied_by column of areas.csv.",
                     job->path, count ? "one" : "none",
                     count ? "Second is" : "First and Second are");
}
