/* The minimap's rasters: what they show, and when they are redrawn. */
#include "support/minimaps.h"

#include <math.h>
#include <string.h>

#define WOAD 0xff2f5fa8
#define IRON_OXIDE 0xffb5382a
#define BONE 0xffe4dabb
#define AMBER 0xffffb000

static uint32_t marker_pixel(const board *game, int area, int right, int down)
{
    return pixel_at(game, MAPGEN_MARKER_LAYER, middle_of(area), right, down);
}

static mapgen_marker *add_marker(board *game, mapgen_marker_kind kind, int team, int area)
{
    mapgen_marker *marker = &game->markers[game->frame.marker_count++];
    *marker = (mapgen_marker){middle_of(area), kind, team};
    return marker;
}

static void set_camera(board *game, double x, double y)
{
    const mapgen_point corners[] = {{x, y}, {x + 60, y}, {x + 50, y + 40}, {x + 10, y + 40}};
    memcpy(game->camera, corners, sizeof corners);
    game->frame.camera = game->camera;
}

static void an_unchanged_frame_redraws_nothing(void **state)
{
    board *game = *state;
    add_marker(game, MAPGEN_MARKER_ARMY, RED, AREA_F);
    game->sight[AREA_L] = MAPGEN_EXPLORED;
    set_camera(game, 20, 20);
    assert_int_equal(show(game), FOG | MARKERS | VIEWPORT);
    assert_int_equal(show(game), NO_LAYER);
    assert_int_equal(mapgen_minimap_revision(game->minimap, MAPGEN_BASE_LAYER), 1);
}

static void each_visible_property_redraws_just_its_layers(void **state)
{
    board *game = *state;
    mapgen_marker *marker = add_marker(game, MAPGEN_MARKER_ARMY, RED, AREA_F);
    assert_int_equal(show(game), MARKERS);
    marker->at.x += 1;
    assert_int_equal(show(game), MARKERS);
    marker->at.y += 1;
    assert_int_equal(show(game), MARKERS);
    marker->team = GREEN;
    assert_int_equal(show(game), MARKERS);
    for (marker->kind = MAPGEN_MARKER_FORT; marker->kind > MAPGEN_MARKER_ARMY; marker->kind--) {
        assert_int_equal(show(game), MARKERS);
    }
    game->owners[AREA_F] = RED;
    assert_int_equal(show(game), MARKERS);
    game->captures[game->frame.capture_count++] = (mapgen_capture){AREA_C, RED, 0.5, false};
    assert_int_equal(show(game), MARKERS);
    game->captures[0].team = BLUE;
    assert_int_equal(show(game), MARKERS);
    game->captures[0].is_blocked = true;
    assert_int_equal(show(game), MARKERS);
    game->sight[AREA_L] = MAPGEN_EXPLORED;
    assert_int_equal(show(game), FOG);
    game->sight[AREA_F] = MAPGEN_EXPLORED;
    assert_int_equal(show(game), FOG | MARKERS);
    game->sight[AREA_F] = MAPGEN_UNEXPLORED;
    assert_int_equal(show(game), FOG);
    game->frame.player = RED;
    assert_int_equal(show(game), MARKERS);
    set_camera(game, 20, 20);
    assert_int_equal(show(game), VIEWPORT);
    game->camera[2].x += 1;
    assert_int_equal(show(game), VIEWPORT);
    game->frame.camera = NULL;
    assert_int_equal(show(game), VIEWPORT);
}

static void what_cannot_be_seen_redraws_nothing(void **state)
{
    board *game = *state;
    mapgen_marker *own = add_marker(game, MAPGEN_MARKER_ARMY, BLUE, AREA_F);
    mapgen_marker *hidden = add_marker(game, MAPGEN_MARKER_ARMY, RED, AREA_L);
    add_marker(game, MAPGEN_MARKER_ARMY, GREEN, AREA_F)->at.x += 2;
    game->sight[AREA_L] = MAPGEN_EXPLORED;
    game->captures[game->frame.capture_count++] = (mapgen_capture){AREA_C, RED, 0.5, true};
    set_camera(game, 20.2, 20.2);
    show(game);

    own->at.x += 0.3;
    hidden->at.x += 10;
    hidden->kind = MAPGEN_MARKER_FORT;
    game->owners[AREA_L] = RED;
    game->captures[0].progress = 0.53;
    game->captures[0].team = GREEN;
    set_camera(game, 20.7, 20.7);
    assert_int_equal(show(game), NO_LAYER);

    mapgen_marker first = game->markers[0];
    game->markers[0] = game->markers[2];
    game->markers[2] = first;
    assert_int_equal(show(game), NO_LAYER);
    mapgen_marker *deer = add_marker(game, MAPGEN_MARKER_WILDLIFE, 0, AREA_F);
    assert_int_equal(show(game), NO_LAYER);
    deer->at.y += 20;
    assert_int_equal(show(game), NO_LAYER);
}

static void change_something(board *game, uint64_t *seed)
{
    mapgen_marker *marker = &game->markers[random_below(seed, 16)];
    int area = random_below(seed, BOARD_AREAS);
    int team = random_below(seed, 4);
    double x = random_below(seed, 2800) / 10.0 - 20;
    switch (random_below(seed, 8)) {
    case 0:
        *marker = (mapgen_marker){
            {x, random_below(seed, 240)}, (mapgen_marker_kind)random_below(seed, 5), team};
        break;
    case 1:
        marker->at.x += random_below(seed, 40) / 10.0 - 2;
        break;
    case 2:
        game->owners[area] = team;
        break;
    case 3:
        game->sight[area] = (uint8_t)random_below(seed, 3);
        break;
    case 4:
        game->captures[0] = (mapgen_capture){area % 2 ? AREA_A : AREA_K, team, x / 240, area < 4};
        game->frame.capture_count = area > 0;
        break;
    case 5:
        game->frame.player = team;
        break;
    case 6:
        game->frame.marker_count = 4 + (size_t)area;
        break;
    default:
        set_camera(game, x, 100);
    }
}

/* The fresh minimap has no history, and gets the markers in the opposite order. */
static void a_cached_layer_always_equals_a_fresh_one(void **state)
{
    board *game = *state;
    uint64_t seed = 6;
    remake_minimap(game, 64, 225, 0);
    for (int step = 0; step < 300; step++) {
        change_something(game, &seed);
        show_loosely(game);
        board fresh = *game;
        fresh.minimap = NULL;
        fresh.frame.markers = fresh.markers;
        for (size_t i = 0; i < game->frame.marker_count; i++) {
            fresh.markers[i] = game->markers[game->frame.marker_count - 1 - i];
        }
        remake_minimap(&fresh, 64, 225, 0);
        for (mapgen_minimap_part part = 0; part <= MAPGEN_COMPOSITE; part++) {
            assert_memory_equal(mapgen_minimap_pixels(game->minimap, part),
                                mapgen_minimap_pixels(fresh.minimap, part),
                                sizeof(uint32_t) * 64 * 64);
        }
        mapgen_minimap_free(fresh.minimap);
    }
}

static void a_whole_capture_redraws_thirteen_times(void **state)
{
    board *game = *state;
    uint64_t before = mapgen_minimap_revision(game->minimap, MAPGEN_MARKER_LAYER);
    game->frame.capture_count = 1;
    for (int i = 0; i <= 200; i++) {
        game->captures[0] = (mapgen_capture){AREA_C, RED, i / 200.0, false};
        show(game);
    }
    game->frame.capture_count = 0;
    game->owners[AREA_C] = RED;
    show(game);
    assert_int_equal(mapgen_minimap_revision(game->minimap, MAPGEN_MARKER_LAYER) - before, 13);
}

static int count_color(const board *game, uint32_t color, int left, int top)
{
    int count = 0;
    for (int i = 0; i < 15 * 15; i++) {
        count += marker_pixel(game, AREA_C, left + i % 15, top + i / 15) == color;
    }
    return count;
}

static void the_arc_runs_clockwise_from_twelve_and_is_amber_when_blocked(void **state)
{
    board *game = *state;
    game->captures[game->frame.capture_count++] = (mapgen_capture){AREA_C, RED, 0.25, false};
    show(game);
    assert_true(count_color(game, IRON_OXIDE, 1, -15) > 10);
    assert_int_equal(count_color(game, IRON_OXIDE, 1, 1) + count_color(game, IRON_OXIDE, -15, -15),
                     0);
    game->captures[0].progress = 0.75;
    show(game);
    assert_true(count_color(game, IRON_OXIDE, -15, 1) > 10);
    assert_int_equal(count_color(game, IRON_OXIDE, -15, -15), 0);
    assert_int_equal(marker_pixel(game, AREA_C, 0, 0), BONE);
    int unbroken = count_color(game, IRON_OXIDE, 1, -15);
    game->captures[0].is_blocked = true;
    show(game);
    assert_int_equal(count_color(game, IRON_OXIDE, 1, -15), 0);
    assert_in_range(count_color(game, AMBER, 1, -15), 5, unbroken - 5);
    game->captures[0].progress = 0;
    show(game);
    assert_true(count_color(game, AMBER, 1, -15) > 0);
}

static void fog_hides_enemies_but_not_strongholds(void **state)
{
    board *game = *state;
    add_marker(game, MAPGEN_MARKER_FORT, RED, AREA_L);
    add_marker(game, MAPGEN_MARKER_ARMY, BLUE, AREA_F);
    game->owners[AREA_K] = RED;
    game->owners[AREA_A] = BLUE;
    show(game);
    assert_int_equal(marker_pixel(game, AREA_L, 0, 0), IRON_OXIDE);
    assert_int_not_equal(marker_pixel(game, AREA_K, 20, 20), 0);
    assert_int_equal(pixel_at(game, MAPGEN_FOG_LAYER, middle_of(AREA_L), 0, 0), 0);

    uint32_t depth = 0;
    for (int sight = MAPGEN_EXPLORED; sight >= MAPGEN_UNEXPLORED; sight--) {
        memset(game->sight, sight, sizeof game->sight);
        show(game);
        assert_int_equal(marker_pixel(game, AREA_L, 0, 0), 0);
        assert_int_equal(marker_pixel(game, AREA_K, 20, 20), 0);
        assert_int_equal(marker_pixel(game, AREA_K, 0, 0), IRON_OXIDE);
        assert_int_equal(marker_pixel(game, AREA_F, 0, 0), WOAD);
        assert_int_not_equal(marker_pixel(game, AREA_A, 20, 20), 0);
        uint32_t deeper = pixel_at(game, MAPGEN_FOG_LAYER, middle_of(AREA_L), 0, 0) >> 24;
        assert_true(deeper > depth + 50);
        depth = deeper;
    }
}

static void fog_hides_a_capture_unless_the_player_has_a_part(void **state)
{
    board *game = *state;
    game->owners[AREA_C] = GREEN;
    game->sight[AREA_C] = MAPGEN_EXPLORED;
    show(game);
    game->captures[game->frame.capture_count++] = (mapgen_capture){AREA_C, RED, 0.25, false};
    assert_int_equal(show(game), NO_LAYER);
    game->captures[0].is_blocked = true;
    assert_int_equal(show(game), NO_LAYER);
    game->captures[0] = (mapgen_capture){AREA_C, BLUE, 0.25, false};
    show(game);
    assert_true(count_color(game, WOAD, 1, -15) > 10);
    game->captures[0].team = RED;
    game->owners[AREA_C] = BLUE;
    show(game);
    assert_true(count_color(game, IRON_OXIDE, 1, -15) > 10);
}

static void more_important_classes_are_drawn_on_top(void **state)
{
    board *game = *state;
    add_marker(game, MAPGEN_MARKER_FORT, BLUE, AREA_F);
    add_marker(game, MAPGEN_MARKER_ARMY, RED, AREA_F);
    add_marker(game, MAPGEN_MARKER_FORT, RED, AREA_A);
    add_marker(game, MAPGEN_MARKER_NAVY, RED, AREA_L);
    game->owners[AREA_A] = game->owners[AREA_L] = BLUE;
    show(game);
    assert_int_equal(marker_pixel(game, AREA_F, 0, 0), WOAD);
    assert_int_equal(marker_pixel(game, AREA_A, 0, 0), WOAD);
    assert_int_equal(marker_pixel(game, AREA_L, 0, 0), IRON_OXIDE);
}

static void a_keep_is_thirteen_pixels_with_a_tinted_or_a_heavy_rim(void **state)
{
    board *game = *state;
    game->owners[AREA_A] = BLUE;
    game->owners[AREA_K] = RED;
    memset(game->sight, MAPGEN_UNEXPLORED, sizeof game->sight);
    show(game);
    uint32_t blue_rim = marker_pixel(game, AREA_A, 6, -3);
    uint32_t red_rim = marker_pixel(game, AREA_K, 6, -3);
    assert_int_equal(blue_rim & 0xffc0c0c0, 0xff000000);
    assert_int_equal(red_rim & 0xffc0c0c0, 0xff000000);
    assert_true((blue_rim & 0xff) > (blue_rim >> 16 & 0xff));
    assert_true((red_rim & 0xff) < (red_rim >> 16 & 0xff));
    assert_int_equal(marker_pixel(game, AREA_K, -6, -3), red_rim);
    assert_int_equal(marker_pixel(game, AREA_K, 7, -3), 0);
    assert_int_equal(marker_pixel(game, AREA_C, 0, 0), BONE);
    assert_true(marker_pixel(game, AREA_C, 7, -3) >> 24 > 128);
}

/* The baked keep is whatever is not plain land round the center. */
static void the_live_keep_covers_the_baked_one_at_every_size(void **state)
{
    board *game = *state;
    game->owners[AREA_K] = RED;
    for (int size = 96; size < 700; size += 59) {
        remake_minimap(game, size, size % 2 ? 225 : 0, 0);
        int reach = size / 26 + 2;
        int baked = 0;
        for (int y = -reach; y <= reach; y++) {
            for (int x = -reach; x <= reach; x++) {
                if ((pixel_at(game, MAPGEN_BASE_LAYER, middle_of(AREA_K), x, y) >> 16 & 0xff) <
                    0xd0) {
                    assert_int_equal(marker_pixel(game, AREA_K, x, y) >> 24, 255);
                    baked++;
                }
            }
        }
        assert_true(baked > 12);
    }
}

static void every_team_has_a_colour_of_its_own(void **state)
{
    board *game = *state;
    mapgen_minimap_settings settings = {.struct_size = sizeof settings, .team_count = 40};
    mapgen_minimap_free(game->minimap);
    assert_int_equal(mapgen_minimap_new(game->state, &settings, &game->minimap, game->report),
                     MAPGEN_OK);
    uint32_t colors[41];
    for (int team = 0; team <= 40; team++) {
        game->owners[AREA_K] = team;
        show(game);
        colors[team] = marker_pixel(game, AREA_K, 0, 0);
        for (int other = 0; other < team; other++) {
            assert_int_not_equal(colors[team], colors[other]);
        }
    }
}

static void assert_refused(board *game, const char *words)
{
    uint64_t before = mapgen_minimap_revision(game->minimap, MAPGEN_COMPOSITE);
    assert_int_equal(mapgen_minimap_update(game->minimap, &game->frame, game->report),
                     MAPGEN_BAD_CALL);
    assert_contains(last_message(game), words);
    assert_int_equal(mapgen_minimap_revision(game->minimap, MAPGEN_COMPOSITE), before);
}

static void a_bad_frame_is_refused_and_changes_nothing(void **state)
{
    board *game = *state;
    game->sight[AREA_A] = MAPGEN_EXPLORED;
    game->owners[AREA_F] = 13;
    assert_refused(game, "area 5 has an unknown team");
    game->sight[AREA_C] = 3;
    assert_refused(game, "area 2 has an unknown sight");
    game->captures[game->frame.capture_count++] = (mapgen_capture){AREA_C, RED, NAN, false};
    assert_refused(game, "capture 0 has a progress of NaN");
    game->captures[0].area = AREA_F;
    assert_refused(game, "capture 0 is of no stronghold");
    mapgen_marker *marker = add_marker(game, MAPGEN_MARKER_ARMY, RED, AREA_F);
    marker->at.y = NAN;
    assert_refused(game, "marker 0 is at NaN");
    marker->team = -1;
    assert_refused(game, "marker 0 has an unknown team");
    marker->kind = (mapgen_marker_kind)5;
    assert_refused(game, "marker 0 is of an unknown kind");
    game->frame.player = 99;
    assert_refused(game, "cannot be team 99");
    set_camera(game, NAN, 0);
    assert_refused(game, "camera corner 0 is at NaN");
    game->frame.area_count--;
    assert_refused(game, "area_count is 12, but Board has 13 areas");
    game->frame.marker_size = 0;
    assert_refused(game, "MAPGEN_FRAME_INIT");
}

static void a_marker_far_off_the_map_stands_at_the_edge(void **state)
{
    board *game = *state;
    add_marker(game, MAPGEN_MARKER_ARMY, BLUE, AREA_F)->at = (mapgen_point){INFINITY, 1e300};
    show(game);
    assert_int_equal(mapgen_minimap_pixels(game->minimap, MAPGEN_MARKER_LAYER)[256 * 256 - 1],
                     WOAD);
}

static void a_host_with_larger_structs_is_understood(void **state)
{
    board *game = *state;
    struct {
        mapgen_marker marker;
        double later_field;
    } larger[] = {{*add_marker(game, MAPGEN_MARKER_ARMY, RED, AREA_F), NAN},
                  {*add_marker(game, MAPGEN_MARKER_FORT, BLUE, AREA_L), NAN}};
    show(game);
    game->frame.markers = &larger[0].marker;
    game->frame.marker_size = sizeof larger[0];
    assert_int_equal(show(game), NO_LAYER);
    larger[1].marker.team = RED;
    assert_int_equal(show(game), MARKERS);
    assert_int_equal(marker_pixel(game, AREA_L, 0, 0), IRON_OXIDE);

    struct {
        mapgen_capture capture;
        double later_field;
    } captures[] = {{{AREA_A, BLUE, 0.5, false}, NAN}, {{AREA_C, RED, 0.5, false}, NAN}};
    game->frame.captures = &captures[0].capture;
    game->frame.capture_size = sizeof captures[0];
    game->frame.capture_count = 2;
    assert_int_equal(show(game), MARKERS);
    assert_true(count_color(game, IRON_OXIDE, 1, 1) > 10);
}

/* The size that the struct had when `field` was its last. */
#define SIZE_THROUGH(type, field)                                                                  \
    ((offsetof(type, field) + sizeof((type){0}.field) + _Alignof(type) - 1) / _Alignof(type) *     \
     _Alignof(type))

/* When a struct grows, the library must go on taking these sizes. */
static void a_host_built_with_the_first_release_is_understood(void **state)
{
    board *game = *state;
    add_marker(game, MAPGEN_MARKER_ARMY, RED, AREA_F);
    game->frame.struct_size = offsetof(mapgen_frame, camera) + sizeof(void *);
    game->frame.marker_size = SIZE_THROUGH(mapgen_marker, team);
    game->frame.capture_size = SIZE_THROUGH(mapgen_capture, is_blocked);
    assert_int_equal(show(game), MARKERS);

    const mapgen_sign *blip;
    mapgen_alert alert = {.struct_size = SIZE_THROUGH(mapgen_alert, actor), .owner = BLUE};
    assert_int_equal(mapgen_minimap_alert(game->minimap, &alert, 0, &blip, game->report),
                     MAPGEN_OK);
    mapgen_landmark landmark = {.kind = MAPGEN_VEIN_OWNED};
    assert_int_equal(mapgen_minimap_set_landmarks(game->minimap, &landmark, 1,
                                                  SIZE_THROUGH(mapgen_landmark, kind),
                                                  game->report),
                     MAPGEN_OK);

    mapgen_minimap *other;
    mapgen_minimap_settings settings = {.struct_size =
                                            SIZE_THROUGH(mapgen_minimap_settings, team_count)};
    assert_int_equal(mapgen_minimap_new(game->state, &settings, &other, game->report), MAPGEN_OK);
    mapgen_minimap_free(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(an_unchanged_frame_redraws_nothing),
        BOARD_TEST(each_visible_property_redraws_just_its_layers),
        BOARD_TEST(what_cannot_be_seen_redraws_nothing),
        BOARD_TEST(a_cached_layer_always_equals_a_fresh_one),
        BOARD_TEST(a_whole_capture_redraws_thirteen_times),
        BOARD_TEST(the_arc_runs_clockwise_from_twelve_and_is_amber_when_blocked),
        BOARD_TEST(fog_hides_enemies_but_not_strongholds),
        BOARD_TEST(fog_hides_a_capture_unless_the_player_has_a_part),
        BOARD_TEST(more_important_classes_are_drawn_on_top),
        BOARD_TEST(a_keep_is_thirteen_pixels_with_a_tinted_or_a_heavy_rim),
        BOARD_TEST(the_live_keep_covers_the_baked_one_at_every_size),
        BOARD_TEST(every_team_has_a_colour_of_its_own),
        BOARD_TEST(a_bad_frame_is_refused_and_changes_nothing),
        BOARD_TEST(a_marker_far_off_the_map_stands_at_the_edge),
        BOARD_TEST(a_host_with_larger_structs_is_understood),
        BOARD_TEST(a_host_built_with_the_first_release_is_understood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
