/* The minimap's coordinates, alerts, destinations and landmarks. */
#include "support/minimaps.h"

#include <math.h>
#include <string.h>

static void assert_near(mapgen_point point, double x, double y)
{
    if (!(fabs(point.x - x) < 1e-5 && fabs(point.y - y) < 1e-5)) {
        fail_msg("%f,%f is not %f,%f", point.x, point.y, x, y);
    }
}

static mapgen_point from_world(const board *game, double x, double y)
{
    return mapgen_minimap_from_world(game->minimap, (mapgen_point){x, y});
}

static void a_position_is_divided_turned_scaled_and_clamped(void **state)
{
    board *game = *state;
    assert_near(from_world(game, 10, 20), 18, 28);
    assert_near(from_world(game, -1e6, INFINITY), 0, 256);
    assert_near(mapgen_minimap_to_world(game->minimap, (mapgen_point){1, 999}), 0, 240);
    remake_minimap(game, 128, 0, 4);
    assert_near(from_world(game, 40, 80), 9, 14);
    /* The camera faces east, so east is up and north is to the left. */
    remake_minimap(game, 0, 90, 0);
    assert_near(from_world(game, 240, 120), 128, 8);
    assert_near(from_world(game, 120, 0), 8, 128);
    remake_minimap(game, 0, -135, 0);
    assert_near(from_world(game, 0, 240), 128, 8);
    assert_near(from_world(game, 240, 0), 128, 248);
}

static void the_whole_map_fits_and_clicks_come_back_at_any_yaw(void **state)
{
    board *game = *state;
    for (int yaw = 0; yaw < 360; yaw += 15) {
        remake_minimap(game, 64, yaw, 0.5);
        for (int i = 0; i < 25; i++) {
            int row = i / 5;
            mapgen_point pixel = from_world(game, i % 5 * 30, row * 30);
            assert_true(fmin(pixel.x, pixel.y) > 1.99 && fmax(pixel.x, pixel.y) < 62.01);
            assert_near(mapgen_minimap_to_world(game->minimap, pixel), i % 5 * 30, row * 30);
        }
    }
}

static void the_red_ray_of_the_rose_points_north(void **state)
{
    board *game = *state;
    for (int yaw = 0; yaw < 360; yaw += 75) {
        remake_minimap(game, 0, yaw, 0);
        const uint32_t *pixels = mapgen_minimap_pixels(game->minimap, MAPGEN_BASE_LAYER);
        mapgen_point ray = {0, 0};
        for (int y = 180; y < 250; y++) {
            for (int x = 6; x < 70; x++) {
                uint32_t pixel = pixels[y * 256 + x];
                bool is_red = (pixel >> 16 & 0xff) > (pixel >> 8 & 0xff) + 70;
                ray = (mapgen_point){ray.x + is_red * (x - 35), ray.y + is_red * (y - 220)};
            }
        }
        mapgen_point north = from_world(game, 120, 119);
        assert_true((ray.x * (north.x - 128) + ray.y * (north.y - 128)) /
                        (hypot(ray.x, ray.y) * hypot(north.x - 128, north.y - 128)) >
                    0.98);
    }
}

static const mapgen_sign *raise_alert(board *game, mapgen_alert_kind kind, mapgen_point at,
                                      int owner, int actor, double now)
{
    const mapgen_sign *blip;
    mapgen_alert alert = {sizeof alert, kind, at, owner, actor};
    assert_int_equal(mapgen_minimap_alert(game->minimap, &alert, now, &blip, game->report),
                     MAPGEN_OK);
    return blip;
}

static bool hit(board *game, int area, double now)
{
    return raise_alert(game, MAPGEN_TROOPS_ATTACKED, middle_of(area), BLUE, RED, now) != NULL;
}

static void ten_thousand_hits_give_only_what_the_cooldown_allows(void **state)
{
    board *game = *state;
    const int allowed[] = {2, 1, 1, 1, 10000, 10000};
    uint64_t drawn = mapgen_minimap_revision(game->minimap, MAPGEN_COMPOSITE);
    for (mapgen_alert_kind kind = 0; kind <= MAPGEN_SHRINE; kind++) {
        int blips = 0;
        for (int i = 0; i < 10000; i++) {
            mapgen_point at = {80 + i % 10, 80 + i % 7};
            blips += raise_alert(game, kind, at, BLUE, RED, kind * 5000 + i / 10.0) != NULL;
        }
        assert_int_equal(blips, allowed[kind]);
    }
    assert_int_equal(mapgen_minimap_revision(game->minimap, MAPGEN_COMPOSITE), drawn);
}

static void the_gate_shuts_for_sixty_milliseconds_after_a_blip(void **state)
{
    board *game = *state;
    assert_true(mapgen_minimap_may_alert(game->minimap, MAPGEN_TROOPS_ATTACKED, -5));
    assert_true(hit(game, AREA_A, 0));
    assert_false(mapgen_minimap_may_alert(game->minimap, MAPGEN_CAPTURE_STARTED, 59.9));
    assert_false(hit(game, AREA_L, 59.9));
    assert_true(mapgen_minimap_may_alert(game->minimap, MAPGEN_TROOPS_ATTACKED, 60));
    /* Neither the one that the gate stopped nor one that is cooling holds the next back. */
    assert_false(hit(game, AREA_A, 60));
    assert_true(hit(game, AREA_L, 60));
}

/* A twelfth of the minimap ends at its pixel 64, which is 56 in the world. */
static void a_cell_is_a_twelfth_of_the_minimap(void **state)
{
    board *game = *state;
    assert_non_null(raise_alert(game, MAPGEN_TROOPS_ATTACKED, (mapgen_point){35, 35}, BLUE, 0, 0));
    assert_null(raise_alert(game, MAPGEN_TROOPS_ATTACKED, (mapgen_point){55, 55}, BLUE, 0, 100));
    assert_non_null(
        raise_alert(game, MAPGEN_TROOPS_ATTACKED, (mapgen_point){56, 55}, BLUE, 0, 200));
    assert_non_null(
        raise_alert(game, MAPGEN_TROOPS_ATTACKED, (mapgen_point){55, 56}, BLUE, 0, 300));
}

static void two_kinds_are_never_throttled_and_hold_nothing_back(void **state)
{
    board *game = *state;
    assert_true(hit(game, AREA_A, 0));
    for (mapgen_alert_kind kind = MAPGEN_CAPTURE_FINISHED; kind <= MAPGEN_SHRINE; kind++) {
        assert_true(mapgen_minimap_may_alert(game->minimap, kind, 59));
        assert_non_null(raise_alert(game, kind, middle_of(AREA_K), RED, GREEN, 59));
    }
    assert_true(hit(game, AREA_L, 60));
}

static void fog_hides_every_kind_of_event_unless_the_player_has_a_part(void **state)
{
    board *game = *state;
    const int sides[][2] = {{RED, GREEN}, {0, RED}, {RED, 0}, {0, 0}, {BLUE, RED}, {RED, BLUE}};
    double now = 0;
    game->sight[AREA_K] = MAPGEN_EXPLORED;
    for (game->frame.player = 0; game->frame.player <= BLUE; game->frame.player++) {
        show(game);
        for (mapgen_alert_kind kind = 0; kind <= MAPGEN_SHRINE; kind++) {
            for (int i = 0; i < 6; i++) {
                now += 5000;
                const mapgen_sign *blip =
                    raise_alert(game, kind, middle_of(AREA_K), sides[i][0], sides[i][1], now);
                assert_int_equal(blip != NULL, game->frame.player == BLUE && i >= 4);
            }
        }
    }
}

static void an_event_in_fog_is_hidden_as_its_markers_are_and_costs_nothing(void **state)
{
    board *game = *state;
    game->sight[AREA_F] = MAPGEN_EXPLORED;
    show(game);
    mapgen_point fogged = {119.9, 90};
    assert_null(raise_alert(game, MAPGEN_TROOPS_ATTACKED, fogged, RED, GREEN, 0));
    assert_non_null(raise_alert(game, MAPGEN_TROOPS_ATTACKED, fogged, BLUE, GREEN, 0));
    assert_non_null(raise_alert(game, MAPGEN_STRUCTURE_ATTACKED, fogged, RED, BLUE, 100));
    game->markers[game->frame.marker_count++] = (mapgen_marker){fogged, MAPGEN_MARKER_ARMY, RED};
    assert_int_equal(show(game), NO_LAYER);
    game->markers[0].at.x = 120;
    assert_int_equal(show(game), MARKERS);
    assert_non_null(
        raise_alert(game, MAPGEN_CAPTURE_STARTED, game->markers[0].at, RED, GREEN, 200));
}

/* The reference remembers every kind and cell, so it has no collisions. */
static void a_collision_never_loses_a_blip(void **state)
{
    board *game = *state;
    const double cooldowns[] = {750, 1500, 2500, 2500};
    double until[4][144] = {{0}};
    uint64_t seed = 12;
    int extra = 0;
    int throttled = 0;
    for (int i = 0; i < 20000; i++) {
        int kind = random_below(&seed, 4);
        int cell = random_below(&seed, i % 2000 < 1000 ? 144 : 4);
        int row = cell / 12;
        mapgen_point at = {(cell % 12 + 0.5) * 256 / 12 - 8, (row + 0.5) * 256 / 12 - 8};
        double now = 60.0 * i;
        if (raise_alert(game, (mapgen_alert_kind)kind, at, BLUE, RED, now)) {
            extra += now < until[kind][cell];
            until[kind][cell] = now + cooldowns[kind];
        } else {
            assert_true(now < until[kind][cell]);
            throttled++;
        }
    }
    assert_true(extra > 0 && extra < throttled / 4);
}

static void a_blip_is_coloured_by_its_impact(void **state)
{
    board *game = *state;
    double now = 0;
    for (mapgen_alert_kind kind = 0; kind <= MAPGEN_SHRINE; kind++) {
        bool is_contest = kind == MAPGEN_CAPTURE_CONTESTED;
        const int sides[][3] = {{BLUE, RED, is_contest ? MAPGEN_TONE_SUCCESS : MAPGEN_TONE_DANGER},
                                {RED, BLUE, is_contest ? MAPGEN_TONE_DANGER : MAPGEN_TONE_SUCCESS},
                                {RED, GREEN, MAPGEN_TONE_NEUTRAL}};
        for (int i = 0; i < 3; i++) {
            now += 5000;
            const mapgen_sign *blip =
                raise_alert(game, kind, (mapgen_point){10, 20}, sides[i][0], sides[i][1], now);
            assert_int_equal(blip->tone, sides[i][2]);
            assert_near(blip->at, 18, 28);
            assert_true(blip->lifetime >= 1500);
        }
    }
    /* Friendly fire is bad news, and a shrine that one holds and takes again is good. */
    assert_int_equal(raise_alert(game, MAPGEN_TROOPS_ATTACKED, middle_of(0), BLUE, BLUE, 0)->tone,
                     MAPGEN_TONE_DANGER);
    assert_int_equal(raise_alert(game, MAPGEN_SHRINE, middle_of(0), BLUE, BLUE, 0)->tone,
                     MAPGEN_TONE_SUCCESS);
}

static void bad_alerts_are_refused(void **state)
{
    board *game = *state;
    const mapgen_alert bad[] = {{0, MAPGEN_SHRINE, {1, 1}, 0, 0},
                                {sizeof bad[0], (mapgen_alert_kind)6, {1, 1}, 0, 0},
                                {sizeof bad[0], MAPGEN_SHRINE, {NAN, 1}, 0, 0},
                                {sizeof bad[0], MAPGEN_SHRINE, {1, 1}, 0, 13},
                                {sizeof bad[0], MAPGEN_SHRINE, {1, 1}, 0, 0}};
    for (int i = 0; i < 5; i++) {
        const mapgen_sign *blip;
        assert_int_equal(
            mapgen_minimap_alert(game->minimap, &bad[i], i < 4 ? 0 : NAN, &blip, game->report),
            MAPGEN_BAD_CALL);
        assert_null(blip);
    }
}

static void a_clock_that_is_set_back_neither_silences_nor_floods(void **state)
{
    board *game = *state;
    assert_true(hit(game, AREA_A, 900000));
    assert_false(hit(game, AREA_L, 899990));
    assert_false(hit(game, AREA_A, 899900));
    assert_true(mapgen_minimap_may_alert(game->minimap, MAPGEN_TROOPS_ATTACKED, 0));
    assert_true(hit(game, AREA_A, 0));
    assert_false(hit(game, AREA_A, 749));
    assert_true(hit(game, AREA_A, 750));
}

/* Gives the number of flags, negated if they were not published again. */
static int set_goals(board *game, const mapgen_point *goals, size_t count)
{
    uint64_t before = mapgen_minimap_revision(game->minimap, MAPGEN_DESTINATIONS);
    assert_int_equal(mapgen_minimap_set_destinations(game->minimap, goals, count, game->report),
                     MAPGEN_OK);
    int flags = 0;
    while (mapgen_minimap_sign(game->minimap, MAPGEN_DESTINATIONS, (size_t)flags)) {
        flags++;
    }
    return mapgen_minimap_revision(game->minimap, MAPGEN_DESTINATIONS) > before ? flags : -flags;
}

static void goals_merge_and_are_published_only_when_their_cells_change(void **state)
{
    board *game = *state;
    assert_int_equal(set_goals(game, (mapgen_point[]){{11.5, 10}, {13.5, 10}, {50, 50}}, 3), 2);
    assert_near(mapgen_minimap_sign(game->minimap, MAPGEN_DESTINATIONS, 0)->at, 19.5, 18);
    assert_int_equal(set_goals(game, (mapgen_point[]){{51, 51}, {10.2, 11}}, 2), -2);
    assert_int_equal(set_goals(game, (mapgen_point[]){{11.5, 10}, {13.6, 10}, {50, 50}}, 3), 3);
    assert_int_equal(set_goals(game, (mapgen_point[]){{10.1, 10.1}, {11.9, 11.9}}, 2), 1);
    mapgen_point many[20];
    for (int i = 0; i < 20; i++) {
        many[i] = (mapgen_point){10 * i, 5};
    }
    assert_int_equal(set_goals(game, many, 20), 8);
    many[0] = many[19];
    many[19] = (mapgen_point){0, 5};
    assert_int_equal(set_goals(game, many, 20), -8);
    many[3].x = NAN;
    assert_int_equal(mapgen_minimap_set_destinations(game->minimap, many, 20, game->report),
                     MAPGEN_BAD_CALL);
    assert_int_equal(set_goals(game, NULL, 0), 0);
}

static const mapgen_sign *landmark(const board *game, size_t index)
{
    return mapgen_minimap_sign(game->minimap, MAPGEN_LANDMARKS, index);
}

static void set_every_landmark(board *game)
{
    mapgen_landmark all[7];
    for (int i = 0; i < 7; i++) {
        all[i] = (mapgen_landmark){middle_of(i), (mapgen_landmark_kind)i};
    }
    assert_int_equal(
        mapgen_minimap_set_landmarks(game->minimap, all, 7, sizeof all[0], game->report),
        MAPGEN_OK);
}

static void landmarks_have_their_tones_and_dirty_no_layer(void **state)
{
    board *game = *state;
    set_every_landmark(game);
    set_every_landmark(game);
    assert_int_equal(mapgen_minimap_revision(game->minimap, MAPGEN_LANDMARKS), 1);
    assert_int_equal(show(game), NO_LAYER);
    assert_int_equal(landmark(game, MAPGEN_VEIN_NEUTRAL)->tone, MAPGEN_TONE_GOLD);
    assert_int_equal(landmark(game, MAPGEN_VEIN_OWNED)->tone, MAPGEN_TONE_SUCCESS);
    assert_int_equal(landmark(game, MAPGEN_VEIN_ENEMY)->tone, MAPGEN_TONE_DANGER);
    assert_int_equal(landmark(game, MAPGEN_VEIN_DESTROYED)->tone, MAPGEN_TONE_DISABLED);
    for (size_t i = 0; i < 7; i++) {
        assert_int_equal(landmark(game, i)->pulse > 0, i == MAPGEN_SHRINE_AWAKENED);
    }
    assert_null(landmark(game, 7));
    mapgen_landmark bad = {{0, 0}, (mapgen_landmark_kind)7};
    assert_int_equal(mapgen_minimap_set_landmarks(game->minimap, &bad, 1, sizeof bad, game->report),
                     MAPGEN_BAD_CALL);
}

static void landmarks_are_published_when_they_look_different(void **state)
{
    board *game = *state;
    struct {
        mapgen_landmark landmark;
        double later_field;
    } larger[] = {{{{5, 5}, MAPGEN_VEIN_OWNED}, NAN}, {{{0, 0}, MAPGEN_VEIN_OWNED}, NAN}};
    const struct {
        mapgen_landmark second;
        uint64_t revision;
    } steps[] = {{{{50, 50}, MAPGEN_SHRINE_DORMANT}, 1},
                 {{{50.4, 50}, MAPGEN_SHRINE_DORMANT}, 1},
                 {{{50, 50}, MAPGEN_SHRINE_AWAKENED}, 2},
                 {{{50, 51}, MAPGEN_SHRINE_AWAKENED}, 3}};
    for (int i = 0; i < 4; i++) {
        larger[1].landmark = steps[i].second;
        assert_int_equal(mapgen_minimap_set_landmarks(game->minimap, &larger[0].landmark, 2,
                                                      sizeof larger[0], game->report),
                         MAPGEN_OK);
        assert_int_equal(mapgen_minimap_revision(game->minimap, MAPGEN_LANDMARKS),
                         steps[i].revision);
    }
    assert_string_equal(landmark(game, 1)->name, "shrine_awakened");
    assert_near(landmark(game, 1)->at, 58, 59);
}

static void every_sign_has_its_own_shape_and_reduced_motion_stills_them_all(void **state)
{
    board *game = *state;
    mapgen_sign signs[14];
    set_every_landmark(game);
    set_goals(game, &(mapgen_point){5, 5}, 1);
    assert_true(raise_alert(game, MAPGEN_SHRINE, middle_of(AREA_A), 0, 0, 0)->pulse > 0);
    mapgen_minimap_set_reduced_motion(game->minimap, true);
    assert_int_equal(mapgen_minimap_revision(game->minimap, MAPGEN_LANDMARKS), 2);
    signs[13] = *mapgen_minimap_sign(game->minimap, MAPGEN_DESTINATIONS, 0);
    for (size_t i = 0; i < 13; i++) {
        signs[i] = i < 7 ? *landmark(game, i)
                         : *raise_alert(game, (mapgen_alert_kind)(i - 7), middle_of(AREA_A), 0, 0,
                                        100.0 * (double)i);
    }
    for (int i = 0; i < 14; i++) {
        assert_true(signs[i].pulse == 0);
        for (int j = 0; j < i; j++) {
            assert_string_not_equal(signs[i].path, signs[j].path);
        }
    }
    mapgen_minimap_set_reduced_motion(game->minimap, false);
    assert_true(landmark(game, MAPGEN_SHRINE_AWAKENED)->pulse > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(a_position_is_divided_turned_scaled_and_clamped),
        BOARD_TEST(the_whole_map_fits_and_clicks_come_back_at_any_yaw),
        BOARD_TEST(the_red_ray_of_the_rose_points_north),
        BOARD_TEST(ten_thousand_hits_give_only_what_the_cooldown_allows),
        BOARD_TEST(the_gate_shuts_for_sixty_milliseconds_after_a_blip),
        BOARD_TEST(a_cell_is_a_twelfth_of_the_minimap),
        BOARD_TEST(two_kinds_are_never_throttled_and_hold_nothing_back),
        BOARD_TEST(fog_hides_every_kind_of_event_unless_the_player_has_a_part),
        BOARD_TEST(an_event_in_fog_is_hidden_as_its_markers_are_and_costs_nothing),
        BOARD_TEST(a_collision_never_loses_a_blip),
        BOARD_TEST(a_blip_is_coloured_by_its_impact),
        BOARD_TEST(bad_alerts_are_refused),
        BOARD_TEST(a_clock_that_is_set_back_neither_silences_nor_floods),
        BOARD_TEST(goals_merge_and_are_published_only_when_their_cells_change),
        BOARD_TEST(landmarks_have_their_tones_and_dirty_no_layer),
        BOARD_TEST(landmarks_are_published_when_they_look_different),
        BOARD_TEST(every_sign_has_its_own_shape_and_reduced_motion_stills_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
