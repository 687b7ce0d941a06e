/* The minimap command and its recordings. What the page does is tested in tests/browser. */
#include "support/minimaps.h"

#include <stdlib.h>
#include <string.h>

#define WOAD 0x2f5fa8ff
#define IRON_OXIDE 0xb5382aff

static const char *const outputs[] = {"base.png",    "fog.png",   "markers.png", "viewport.png",
                                      "minimap.png", "lobby.png", "minimap.json"};

static const uint32_t *picture(const char *file)
{
    int width;
    int height;
    return read_png(text_of("hud/%s", file), &width, &height);
}

/* 0xRRGGBBAA, in the middle of an area's letter. */
static uint32_t color_in(const char *file, int area)
{
    return picture(file)[((int)middle_of(area).y + 8) * 256 + (int)middle_of(area).x + 8];
}

/* A letter for each tile: visible, explored or unexplored. */
static const char *fog_map(void)
{
    char *letters = scratch_memory(13);
    for (int area = 0; area < 12; area++) {
        uint32_t alpha = color_in("fog.png", area) & 0xff;
        letters[area] = "veu"[(alpha > 0) + (alpha > 128)];
    }
    return letters;
}

static const char *play(int exit_code, const char *flags, const char *frames)
{
    paint_board();
    write_text("frames.jsonl", frames);
    return run_expecting(exit_code, text_of("minimap map -o hud --frames frames.jsonl %s", flags));
}

static void a_source_and_its_dataset_give_the_same_bytes(void **state)
{
    (void)state;
    paint_board();
    build_expecting(0);
    assert_contains(run_expecting(0, "minimap map -o hud --size 100 --yaw 225"), "hud/lobby.png");
    run_expecting(0, "minimap out.db -o again --size=100 --yaw -135");
    for (int i = 0; i < 7; i++) {
        assert_true(same_bytes(text_of("hud/%s", outputs[i]), text_of("again/%s", outputs[i])));
    }
    assert_false(exists("hud/replay.html"));
}

static void the_composite_is_the_four_layers_in_order(void **state)
{
    (void)state;
    paint_board();
    run_expecting(0, "minimap map -o hud --player blue --size 90");
    const uint32_t *pictures[5];
    for (int i = 0; i < 5; i++) {
        int width;
        int height;
        pictures[i] = read_png(text_of("hud/%s", outputs[i]), &width, &height);
        assert_int_equal(width * 1000 + height, 90090);
    }
    for (int i = 0; i < 90 * 90; i++) {
        double green = 0;
        for (int layer = 0; layer < 4; layer++) {
            green +=
                ((pictures[layer][i] >> 16 & 0xff) - green) * (pictures[layer][i] & 0xff) / 255;
        }
        assert_true(abs((int)(green + 0.5) - (int)(pictures[4][i] >> 16 & 0xff)) <= 2);
        assert_int_equal(pictures[0][i] & 0xff, 255);
    }
}

static void a_player_sees_its_areas_and_their_neighbours(void **state)
{
    (void)state;
    paint_board();
    run_expecting(0, "minimap map -o hud");
    assert_string_equal(fog_map(), "vvvvvvvvvvvv");
    run_expecting(0, "minimap map -o hud --player Blue");
    assert_string_equal(fog_map(), "vvuuvuuuuuuu");
    assert_int_equal(color_in("minimap.png", AREA_K), IRON_OXIDE);
    assert_contains(run_expecting(2, "minimap map -o hud --player Blu3"), "Did you mean");
}

static void the_state_changes_the_markers_but_not_the_base_or_the_lobby(void **state)
{
    (void)state;
    paint_board();
    write_text("state.json", "{\"owners\": {\"Kauri\": \"BLU\"}}");
    run_expecting(0, "minimap map -o start");
    run_expecting(0, "minimap map -o hud --state state.json");
    assert_int_equal(color_in("markers.png", AREA_K), WOAD);
    assert_true(same_bytes("start/base.png", "hud/base.png"));
    assert_int_equal(color_in("base.png", AREA_A), color_in("base.png", AREA_C));
    assert_int_equal(color_in("lobby.png", AREA_A), 0x0000ffff);
    assert_int_equal(color_in("lobby.png", AREA_K), 0xff0000ff);
}

static void the_lobby_shows_a_home_that_nobody_holds_yet(void **state)
{
    (void)state;
    paint_board();
    write_text("map/areas.csv", "id,center,home,anchor_x,anchor_y\nTILE_3,yes,RED,150.5,30.5\n");
    run_expecting(0, "minimap map -o hud");
    assert_int_equal(color_in("lobby.png", AREA_C), 0xff0000ff);
}

static void the_description_has_the_transform_and_the_places(void **state)
{
    (void)state;
    paint_board();
    run_expecting(0, "minimap map -o hud --yaw 90 --tile-size 2");
    const char *json = read_bytes("hud/minimap.json", NULL);
    assert_contains(json, "\"north\":[-1,0]");
    assert_contains(json, "\"from_world\":[0,-0.5,0.5,0,8,248]");
    assert_contains(json, "\"to_world\":[0,2,-2,0,496,-16]");
    assert_contains(
        json, "\"name\":\"Ash\",\"kind\":\"tile\",\"at\":[38.5,217.5],\"center\":[38.5,217.5]");
    assert_contains(json, "\"id\":\"BLU\",\"name\":\"Blue\",\"color\":\"#2f5fa8\"");
}

/* Of the first of two keeps that stand `gap` pixels apart, on the same large tiles. */
static int keep_width(int gap)
{
    paint_scaled("map/TILES.png", 120, "ab\nab\n");
    write_text("map/areas.csv",
               text_of("id,center,anchor_x,anchor_y\nTILE_1,yes,%d.5,99.5\nTILE_2,yes,%d.5,99.5\n",
                       120 - gap / 2, 120 + gap / 2));
    run_expecting(0, "minimap map -o hud");
    const uint32_t *row = picture("markers.png") + 105 * 256;
    int width = 0;
    for (int x = 0; x < 128; x++) {
        width += (row[x] & 0xff) == 255;
    }
    return width;
}

static void keeps_shrink_as_their_centers_crowd(void **state)
{
    (void)state;
    assert_int_equal(keep_width(100), 13);
    assert_int_equal(keep_width(14), 9);
    assert_int_equal(keep_width(8), 7);
}

static void ink_follows_the_tints_on_a_map_of_a_few_pixels(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 1, "aaaaab\naaaabb\naaabbb\naabbbb\nabbbbb\nbbbbbb\n");
    run_expecting(0, "minimap map -o hud");
    const uint32_t *base = picture("base.png");
    for (int x = 132; x < 164; x++) {
        assert_true(base[88 * 256 + x] >> 24 < (base[80 * 256 + x] >> 24) - 15);
    }
}

static void the_camera_looks_at_land_of_the_player_however_scattered(void **state)
{
    (void)state;
    paint_board();
    write_text("state.json", "{\"owners\": {\"Ash\": \"BLU\", \"TILE_2\": \"BLU\", \"TILE_12\": "
                             "\"BLU\"}}");
    run_expecting(0, "minimap map -o hud --state state.json --player BLU");
    const uint32_t *viewport = picture("viewport.png");
    int edges_above = 0;
    for (int y = 0; y < 38; y++) {
        edges_above += (viewport[y * 256 + 98] & 0xff) == 255;
    }
    assert_int_equal(edges_above, 1);
}

static void odd_maps_and_sizes_work(void **state)
{
    (void)state;
    char *strip = scratch_memory(5002);
    memset(strip, 'a', 2500);
    memset(strip + 2500, 'b', 2500);
    strip[5000] = '\n';
    paint_scaled("dot/TILES.png", 2, "a\n");
    paint_scaled("strip/TILES.png", 2, strip);
    write_text("strip/map.json", "{\"wrap\": true}");
    const char *const calls[] = {"dot --size 32", "dot --size 513 --yaw 225", "strip --player 1",
                                 "strip --size 33 --yaw 1e9"};
    for (int i = 0; i < 4; i++) {
        assert_contains(run_expecting(0, text_of("minimap -o hud %s", calls[i])), "minimap.png");
    }
}

static void wrong_calls_are_explained(void **state)
{
    (void)state;
    paint_board();
    const char *const calls[][2] = {
        {"", "name the map and a folder"},       {"-o hud --size 31", "from 32 to 2048"},
        {"-o hud --size 64.5", "whole number"},  {"-o hud --yaw nan", "degrees"},
        {"-o hud --tile-size 0", "above 0"},     {"-o hud --tile-size 1e9", "out of range"},
        {"-o hud --player 13", "BLU, RED or a"}, {"-o hud --frames none", "none: there is no"}};
    for (int i = 0; i < 8; i++) {
        assert_contains(run_expecting(2, text_of("minimap map %s", calls[i][0])), calls[i][1]);
    }
    write_text("hud/minimap.json", "{\"time\": 0}");
    run_expecting(2, "minimap map -o hud --frames hud/minimap.json");
    assert_string_equal(read_bytes("hud/minimap.json", NULL), "{\"time\": 0}");
}

static const char march[] =
    "{\"time\": 0}\n"
    "{\"time\": 16, \"markers\": [{\"kind\": \"army\", \"team\": \"Blue\", \"at\": \"TILE_4\"}]}\n"
    "{\"time\": 32, \"markers\": [{\"kind\": \"army\", \"team\": 1, \"at\": [210.5, 150.5]}]}\n"
    "{\"time\": 32, \"camera\": [], \"owners\": {\"cedar\": \"RED\"}, \"destinations\": "
    "[\"Ash\"]}\n";

static void a_recording_is_played_and_its_redraws_counted(void **state)
{
    (void)state;
    assert_contains(play(0, "--player BLU", march),
                    "4 frames\n  base drawn 1 time\n  fog drawn 3 times\n  markers drawn 4 times\n"
                    "  viewport drawn 2 times\n  destinations published 1 time\n");
    assert_string_equal(fog_map(), "vveevuuvuuvv");
    assert_int_equal(color_in("markers.png", AREA_L), WOAD);
    assert_int_equal(color_in("markers.png", AREA_C), IRON_OXIDE);
}

static void a_recording_may_give_its_own_sight(void **state)
{
    (void)state;
    play(0, "--player BLU",
         "{\"time\": 0, \"visible\": [\"Cedar\"], \"explored\": [\"TILE_4\"]}\n"
         "{\"time\": 1, \"visible\": [\"Kauri\"]}\n{\"time\": 2, \"markers\": []}\n");
    assert_string_equal(fog_map(), "uueeuuuuuuvu");
}

static void a_recording_names_its_player_unless_the_call_does(void **state)
{
    (void)state;
    play(0, "", "{\"time\": 0, \"player\": \"Blue\"}");
    assert_string_equal(fog_map(), "vvuuvuuuuuuu");
    play(0, "--player RED", "{\"time\": 0, \"player\": \"Blue\"}");
    assert_string_equal(fog_map(), "uuuuuuvuuvvv");
}

static void a_recorded_capture_may_be_blocked(void **state)
{
    (void)state;
    for (int is_blocked = 0; is_blocked <= 1; is_blocked++) {
        play(0, "",
             text_of("{\"time\": 0, \"captures\": [{\"area\": \"Cedar\", \"team\": \"RED\", "
                     "\"progress\": 1, \"blocked\": %s}]}",
                     is_blocked ? "true" : "false"));
        assert_int_equal(picture("markers.png")[41 * 256 + 168],
                         is_blocked ? 0xffb000ff : IRON_OXIDE);
    }
}

static void a_capture_alert_that_names_an_area_stands_on_its_keep(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 80, "aaa\naaa\naaa\n");
    paint_scaled("map/CENTERS.png", 40, "b.....\n......\n......\n......\n......\n......\n");
    write_text("frames.jsonl", "{\"time\": 0, \"alerts\": [{\"kind\": \"capture_finished\", "
                               "\"at\": \"TILE_1\"}]}");
    run_expecting(0, "minimap map -o hud --frames frames.jsonl");
    assert_contains(read_bytes("hud/replay.html", NULL), "\"blips\":[[0,28");
}

static void a_recording_may_be_saved_as_windows_saves_it(void **state)
{
    (void)state;
    play(0, "", march);
    const char *clean = read_bytes("hud/replay.html", NULL);
    char *untidy = "\xef\xbb\xbf\r\n";
    for (const char *line = march; *line; line = strchr(line, '\n') + 1) {
        untidy = text_of("%s  %.*s \r\n\r\n", untidy, (int)strcspn(line, "\n"), line);
    }
    play(0, "", untidy);
    assert_true(strcmp(read_bytes("hud/replay.html", NULL), clean) == 0);
}

static void bad_frames_are_refused_with_their_line(void **state)
{
    (void)state;
    const char *const faults[][2] = {
        {"{\"time\": 4}", "earlier than"},
        {"{\"time\": NaN}", "NaN and infinity"},
        {"{\"time\": 6, \"destinations\": [[1, -Infinity]]}", "NaN and infinity"},
        {"{\"time\": \"6\"}", "finite number"},
        {"{\"time\": 1e30}", "too large"},
        {"{\"time\\u0000x\": 6}", "column 2: text cannot hold"},
        {"{}", "lacks its \"time\""},
        {"[{\"time\": 6}]", "no frame"},
        {"{\"time\": 6", "column 11: the file ends too early"},
        {"{\"time\": 6,}", "column 11"},
        {"{\"time\": 6, \"marker\": []}", "Did you mean \"markers\""},
        {"{\"time\": 6, \"markers\": [7]}", "something like"},
        {"{\"time\": 6, \"markers\": [{\"kind\": \"dragon\", \"at\": [1, 1]}]}", "not \"dragon\""},
        {"{\"time\": 6, \"markers\": [{\"kind\": \"army\", \"at\": [1, null]}]}", "finite number"},
        {"{\"time\": 6, \"markers\": [{\"kind\": \"army\", \"at\": [1]}]}", "no position"},
        {"{\"time\": 6, \"alerts\": [{\"kind\": \"shrine\", \"at\": \"Ashh\"}]}", "mean \"Ash\""},
        {"{\"time\": 6, \"owners\": {\"Ash\": \"Mauve\"}}", "no power or team"},
        {"{\"time\": 6, \"owners\": {\"Ash\": 13}}", "no team"},
        {"{\"time\": 6, \"visible\": [3]}", "an area is named here"},
        {"{\"time\": 6, \"camera\": [[1, 1]]}", "four corners"},
        {"{\"time\": 6, \"captures\": [{\"area\": \"TILE_2\", \"team\": 1, \"progress\": 1}]}",
         "no center"},
        {"{\"time\": 6, \"captures\": [{\"area\": \"Ash\", \"team\": 1, \"progress\": 40}]}",
         "from 0 to 1"}};
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        const char *said = play(2, "--size 32", text_of("{\"time\": 5}\r\n\r\n%s", faults[i][0]));
        assert_contains(said, "frames.jsonl, line 3, column");
        assert_contains(said, faults[i][1]);
        assert_false(exists("hud/replay.html"));
    }
    assert_contains(play(2, "", "\n"), "has no frames");
    const char *said = play(2, "", "{}\n{\"time\": 1}\n{\"time\": 0}\n");
    assert_contains(said, "line 1,");
    assert_contains(said, "line 3,");
}

static void a_position_far_off_is_clamped_with_a_warning(void **state)
{
    (void)state;
    const char *said = play(0, "",
                            "{\"time\": 0, \"destinations\": [[-50, 5]]}\n"
                            "{\"time\": 1, \"destinations\": [[1e300, 5], [5, -1e9]]}\n");
    assert_contains(said, "line 2, column 30: this position is far off the map");
    assert_contains(read_bytes("hud/replay.html", NULL), "\"destinations\":[[0,13,0],[0,256,13]]");
}

static size_t page_size_of_pacing(int frame_count, int frames_a_step)
{
    char *frames = scratch_memory(100 * (size_t)frame_count);
    char *end = frames;
    for (int i = 0; i < frame_count; i++) {
        end =
            stpcpy(end, text_of("{\"time\":%d,\"markers\":[{\"kind\":\"army\",\"at\":[%d,90]}]}\n",
                                i, 70 + i / frames_a_step % 20));
    }
    size_t size;
    play(0, "--size 256", frames);
    read_bytes("hud/replay.html", &size);
    return size;
}

static void a_page_grows_only_with_what_changes(void **state)
{
    (void)state;
    size_t brief = page_size_of_pacing(20, 1);
    assert_true(page_size_of_pacing(2000, 100) < brief + 200);
    assert_true(page_size_of_pacing(500, 1) < brief + 500 * 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_source_and_its_dataset_give_the_same_bytes),
        TEST(the_composite_is_the_four_layers_in_order),
        TEST(a_player_sees_its_areas_and_their_neighbours),
        TEST(the_state_changes_the_markers_but_not_the_base_or_the_lobby),
        TEST(the_lobby_shows_a_home_that_nobody_holds_yet),
        TEST(the_description_has_the_transform_and_the_places),
        TEST(keeps_shrink_as_their_centers_crowd),
        TEST(ink_follows_the_tints_on_a_map_of_a_few_pixels),
        TEST(the_camera_looks_at_land_of_the_player_however_scattered),
        TEST(odd_maps_and_sizes_work),
        TEST(wrong_calls_are_explained),
        TEST(a_recording_is_played_and_its_redraws_counted),
        TEST(a_recording_may_give_its_own_sight),
        TEST(a_recording_names_its_player_unless_the_call_does),
        TEST(a_recorded_capture_may_be_blocked),
        TEST(a_capture_alert_that_names_an_area_stands_on_its_keep),
        TEST(a_recording_may_be_saved_as_windows_saves_it),
        TEST(bad_frames_are_refused_with_their_line),
        TEST(a_position_far_off_is_clamped_with_a_warning),
        TEST(a_page_grows_only_with_what_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
