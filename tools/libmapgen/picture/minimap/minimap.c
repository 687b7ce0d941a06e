/* Making a minimap, and reading its layers. */
#include "picture/minimap/minimap.h"

#include <stdlib.h>

enum {
    MOST_TEAMS = 1000000
};

static mapgen_status check_settings(const mapgen_minimap_settings *settings, mapgen_report *report)
{
    if (settings->struct_size < sizeof *settings) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "bad-setting",
                       "minimap: the settings lack their size. Set struct_size to their sizeof.");
    }
    if (settings->size &&
        (settings->size < MAPGEN_MINIMAP_MIN_SIZE || settings->size > MAPGEN_MINIMAP_MAX_SIZE)) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "bad-setting",
                       "minimap: the size cannot be %d. Give %d to %d pixels.", settings->size,
                       MAPGEN_MINIMAP_MIN_SIZE, MAPGEN_MINIMAP_MAX_SIZE);
    }
    const char *fault = NULL;
    if (!isfinite(settings->yaw)) {
        fault = "the yaw is no angle. Give a number of degrees";
    } else if (settings->tile_size != 0 &&
               !(settings->tile_size >= 1e-4 && settings->tile_size <= 1e4)) {
        fault = "the tile size is out of range. Give 0.0001 to 10000 world units";
    } else if (settings->team_count < 0 || settings->team_count > MOST_TEAMS) {
        fault = "the number of teams is out of range. Give 0 to a million";
    }
    return fault ? MG_FAIL(report, MAPGEN_BAD_CALL, "bad-setting", "minimap: %s.", fault)
                 : MAPGEN_OK;
}

static mapgen_status make_room(mapgen_minimap *minimap)
{
    mg_pool *pool = &minimap->pool;
    int count = minimap->projection.size * minimap->projection.size;
    for (int layer = 0; layer <= MAPGEN_COMPOSITE; layer++) {
        MG_TRY(MG_NEW(pool, minimap->pixels[layer], count));
    }
    MG_TRY(MG_NEW(pool, minimap->tints, count));
    MG_TRY(MG_NEW(pool, minimap->fog_shares, count));
    MG_TRY(MG_NEW(pool, minimap->tint_shares, count));
    MG_TRY(MG_NEW(pool, minimap->fog_density, count));
    MG_TRY(MG_NEW(pool, minimap->tint_teams, minimap->map->areas.count));
    MG_TRY(MG_NEW(pool, minimap->team_colors, minimap->team_count + 1));
    return mg_snapshot_begin(pool, &minimap->snapshot, minimap->map);
}

static mapgen_status set_up(mapgen_minimap *minimap, mapgen_report *report)
{
    const mapgen_state *state = minimap->state;
    const mapgen_map *map = minimap->map;
    mg_pool *pool = &minimap->pool;
    MG_TRY(make_room(minimap));
    MG_TRY(mg_list_names(minimap));
    for (int i = 0; i < state->inputs.count; i++) {
        MG_TRY(MG_PUSH(pool, &minimap->inputs, state->inputs.at[i]));
    }
    for (int area = 0; area < map->areas.count; area++) {
        MG_TRY(map->areas.at[area].center ? MG_PUSH(pool, &minimap->centers, area) : MAPGEN_OK);
    }
    mg_choose_team_colors(minimap->team_colors, minimap->team_count, state->powers.at,
                          state->powers.count);
    mg_throttle_begin(&minimap->throttle);
    MG_TRY(mg_sprites_make(pool, minimap->sprites, map, &minimap->projection));
    MG_TRY(mg_terrain_survey(pool, &minimap->terrain, map, &minimap->projection, report));
    MG_TRY(mg_draw_base_layer(minimap));
    minimap->revisions[MAPGEN_BASE_LAYER] = minimap->revisions[MAPGEN_COMPOSITE] = 1;
    return mg_prepare_fog_and_tints(minimap);
}

mapgen_status mapgen_minimap_new(const mapgen_state *state, const mapgen_minimap_settings *settings,
                                 mapgen_minimap **minimap, mapgen_report *report)
{
    const mapgen_minimap_settings defaults = {.struct_size = sizeof defaults};
    settings = settings ? settings : &defaults;
    *minimap = NULL;
    MG_TRY(check_settings(settings, report));
    mapgen_minimap *made = calloc(1, sizeof *made);
    if (!made) {
        return MAPGEN_NO_MEMORY;
    }
    made->state = state;
    made->map = state->map;
    made->team_count = mg_max(state->powers.count,
                              settings->team_count ? settings->team_count : MG_MINIMAP_COLORS);
    made->projection =
        mg_projection_for(state->map, settings->size ? settings->size : MG_USUAL_MINIMAP,
                          settings->yaw, settings->tile_size != 0 ? settings->tile_size : 1);
    mapgen_status status = set_up(made, report);
    if (status != MAPGEN_OK) {
        mapgen_minimap_free(made);
        return status;
    }
    *minimap = made;
    return MAPGEN_OK;
}

void mapgen_minimap_free(mapgen_minimap *minimap)
{
    if (minimap) {
        mg_pool_clear(&minimap->pool);
        free(minimap);
    }
}

mapgen_point mapgen_minimap_from_world(const mapgen_minimap *minimap, mapgen_point world)
{
    return mg_from_world(&minimap->projection, world);
}

mapgen_point mapgen_minimap_to_world(const mapgen_minimap *minimap, mapgen_point pixel)
{
    const mg_projection *projection = &minimap->projection;
    mg_place inside = {mg_clamp(pixel.x, 0, projection->size),
                       mg_clamp(pixel.y, 0, projection->size)};
    mg_place place = mg_unproject(projection, inside);
    return mg_world_of_place(projection,
                             (mg_place){mg_clamp(place.x, 0, 2 * projection->middle.x),
                                        mg_clamp(place.y, 0, 2 * projection->middle.y)});
}

uint64_t mapgen_minimap_revision(const mapgen_minimap *minimap, mapgen_minimap_part part)
{
    return (unsigned)part < MG_MINIMAP_PARTS ? minimap->revisions[part] : 0;
}

static void compose(mapgen_minimap *minimap)
{
    for (int i = 0; i < minimap->projection.size * minimap->projection.size; i++) {
        uint32_t pixel = minimap->pixels[MAPGEN_BASE_LAYER][i];
        for (int layer = MAPGEN_FOG_LAYER; layer < MG_MINIMAP_LAYERS; layer++) {
            pixel = mg_over(minimap->pixels[layer][i], pixel);
        }
        minimap->pixels[MAPGEN_COMPOSITE][i] = pixel;
    }
    minimap->composed = minimap->revisions[MAPGEN_COMPOSITE];
}

const uint32_t *mapgen_minimap_pixels(mapgen_minimap *minimap, mapgen_minimap_part part)
{
    if (part == MAPGEN_COMPOSITE && minimap->composed != minimap->revisions[MAPGEN_COMPOSITE]) {
        compose(minimap);
    }
    return (unsigned)part <= MAPGEN_COMPOSITE ? minimap->pixels[part] : NULL;
}
