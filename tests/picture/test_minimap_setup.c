/* What a minimap is made from: its settings, its map's names and powers, and its state. */
#include "support/minimaps.h"

#include <math.h>
#include <string.h>

/* Makes the minimap again, of the folder "map" as it now is. */
static void reopen(board *game)
{
    mapgen_minimap_free(game->minimap);
    mapgen_state_free(game->state);
    mapgen_map_free(game->map);
    assert_int_equal(mapgen_open("map", NULL, &game->map, game->report), MAPGEN_OK);
    assert_int_equal(mapgen_state_open(game->map, NULL, NULL, &game->state, game->report),
                     MAPGEN_OK);
    assert_int_equal(mapgen_minimap_new(game->state, NULL, &game->minimap, game->report),
                     MAPGEN_OK);
}

static void bad_settings_are_refused(void **state)
{
    board *game = *state;
    const size_t whole = sizeof(mapgen_minimap_settings);
    const struct {
        mapgen_minimap_settings settings;
        const char *words;
    } faults[] = {{{.size = 256}, "struct_size"},
                  {{whole, .size = 2049}, "cannot be 2049"},
                  {{whole, .yaw = INFINITY}, "no angle"},
                  {{whole, .tile_size = NAN}, "tile size"},
                  {{whole, .team_count = -1}, "number of teams"}};
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        mapgen_minimap *made = game->minimap;
        assert_int_equal(mapgen_minimap_new(game->state, &faults[i].settings, &made, game->report),
                         MAPGEN_BAD_CALL);
        assert_null(made);
        assert_contains(last_message(game), faults[i].words);
    }
}

static void an_area_is_found_by_name_with_its_place_in_the_world(void **state)
{
    board *game = *state;
    int area;
    mapgen_point anchor;
    remake_minimap(game, 0, 225, 2);
    assert_int_equal(mapgen_minimap_find_area(game->minimap, "cedar", &area, &anchor, game->report),
                     MAPGEN_OK);
    assert_int_equal(area, AREA_C);
    assert_true(anchor.x == 301 && anchor.y == 61);
    assert_int_equal(mapgen_minimap_find_area(game->minimap, "Cedat", NULL, NULL, game->report),
                     MAPGEN_BAD_CALL);
    assert_contains(last_message(game), "Did you mean \"Cedar\"");
}

static void each_power_gets_the_pigment_nearest_to_its_colour(void **state)
{
    board *game = *state;
    write_text("map/map.json", "{\"powers\": [{\"id\": \"BLU\", \"color\": \"yellow\"}, "
                               "{\"id\": \"RED\", \"color\": \"purple\"}]}");
    reopen(game);
    game->owners[AREA_A] = BLUE;
    game->owners[AREA_K] = RED;
    show(game);
    assert_int_equal(pixel_at(game, MAPGEN_MARKER_LAYER, middle_of(AREA_A), 0, 0), 0xffe8c226);
    assert_int_equal(pixel_at(game, MAPGEN_MARKER_LAYER, middle_of(AREA_K), 0, 0), 0xff862c78);
}

static void each_thing_in_a_state_has_a_shape_of_its_own(void **state)
{
    board *game = *state;
    const char *const things[] = {",,", "army,,", "navy,,", ",yes,", ",,yes"};
    const size_t bytes = sizeof(uint32_t) * BOARD_SIZE * BOARD_SIZE;
    const void *pictures[5];
    for (int i = 0; i < 5; i++) {
        write_text("map/areas.csv",
                   text_of("id,occupied_by,unit,fort,supply_hub\nTILE_11,RED,%s\n", things[i]));
        reopen(game);
        assert_int_equal(mapgen_minimap_show_state(game->minimap, 0, game->report), MAPGEN_OK);
        pictures[i] = memcpy(scratch_memory(bytes),
                             mapgen_minimap_pixels(game->minimap, MAPGEN_MARKER_LAYER), bytes);
        for (int other = 0; other < i; other++) {
            assert_true(memcmp(pictures[i], pictures[other], bytes) != 0);
        }
    }
}

static void an_island_is_seen_with_its_sea(void **state)
{
    board *game = *state;
    paint_scaled("map/TILES.png", 60, "a...\nc.b.\nc...\ncccc\n");
    paint_scaled("map/SEAS.png", 60, "ssss\nssss\nssss\nssss\n");
    write_text("map/areas.csv", "id,occupied_by\nTILE_1,BLU\n");
    reopen(game);
    assert_int_equal(mapgen_minimap_show_state(game->minimap, BLUE, game->report), MAPGEN_OK);
    assert_int_equal(pixel_at(game, MAPGEN_FOG_LAYER, (mapgen_point){150, 90}, 0, 0), 0);
}

static void a_frame_without_owners_or_sight_clears_them(void **state)
{
    board *game = *state;
    game->owners[AREA_K] = RED;
    game->sight[AREA_F] = MAPGEN_EXPLORED;
    show(game);
    game->frame.sight = NULL;
    assert_int_equal(show(game), FOG);
    game->frame.owners = NULL;
    game->frame.area_count = 0;
    assert_int_equal(show(game), MARKERS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(bad_settings_are_refused),
        BOARD_TEST(an_area_is_found_by_name_with_its_place_in_the_world),
        BOARD_TEST(each_power_gets_the_pigment_nearest_to_its_colour),
        BOARD_TEST(each_thing_in_a_state_has_a_shape_of_its_own),
        BOARD_TEST(an_island_is_seen_with_its_sea),
        BOARD_TEST(a_frame_without_owners_or_sight_clears_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
