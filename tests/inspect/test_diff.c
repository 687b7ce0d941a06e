/* mapgen diff, between the folders "old" and "new". A letter is 4 pixels a side. */
#include "support/support.h"

#include <cJSON.h>
#include <string.h>

static void paint_both(const char *layer, const char *old, const char *new)
{
    paint(text_of("old/%s.png", layer), old);
    paint(text_of("new/%s.png", layer), new ? new : old);
}

static void write_both(const char *name, const char *old, const char *new)
{
    write_text(text_of("old/%s", name), old);
    write_text(text_of("new/%s", name), new ? new : old);
}

static const char *printed(const char *arguments)
{
    outcome result = run(arguments);
    assert_int_equal(result.exit_code, 1);
    return result.out;
}

static const char *differences(void)
{
    return printed("diff old new");
}

static void copies_and_datasets_are_the_same(void **state)
{
    (void)state;
    paint_both("TILES", "aab#\n.cb.\n", NULL);
    paint_both("SEAS", "ssst\nssst\n", NULL);
    paint_both("PROVINCES", "ppq.\n.pq.\n", NULL);
    write_both("areas.csv", "color,name,occupied_by,income\n#610000,Rome,Red,3\n", NULL);
    assert_string_equal(run_expecting(0, "diff old new"), "");
    run_expecting(0, "old -o a.db -o a.json -o a.gpkg -o a.geojson --no-backgrounds");
    assert_string_equal(run_expecting(0, "diff a.db new"), "");
    assert_string_equal(run_expecting(0, "diff a.gpkg a.json"), "");
    assert_contains(run_expecting(0, "diff new a.geojson --format json"), "\"same\":true");
}

static void a_moved_border_gives_pixels_and_places(void **state)
{
    (void)state;
    paint_both("TILES", "aabb\naabb\n", "aabb\naaab\n");
    assert_string_equal(differences(),
                        "reshaped area TILE_1: +16 -0 px at 9,4, within 8,4 to 11,7\n"
                        "reshaped area TILE_2: +0 -16 px at 9,4, within 8,4 to 11,7\n"
                        "2 differences: 2 reshaped\n");
}

static void a_new_colour_that_renumbers_all_is_a_short_report(void **state)
{
    (void)state;
    paint_both("TILES", "bcdefghiii\n", "bcdefghiia\n");
    assert_string_equal(differences(),
                        "added area TILE_1: tile of 16 px at 38,2, once part of the old TILE_8\n"
                        "reshaped area TILE_9: +0 -16 px at 37,0, within 36,0 to 39,3\n"
                        "renumbered 8 areas: TILE_1..TILE_8 -> TILE_2..TILE_9\n"
                        "added border TILE_1 - TILE_9: 4 px at 36,2\n"
                        "added move TILE_1 - TILE_9: army\n"
                        "12 differences: 3 added, 1 reshaped, 8 changed\n");
}

static void what_is_removed_goes_by_its_old_id(void **state)
{
    (void)state;
    paint_both("TILES", "abbc\n", "bbbc\n");
    const char *said = differences();
    assert_contains(said,
                    "removed area TILE_1: tile of 16 px at 2,2, now part of the new TILE_1\n");
    assert_contains(said, "removed border TILE_1 - TILE_2: 4 px at 4,2, by the old ids\n");
    assert_lacks(said, "added");
}

static void swapped_colours_are_followed_by_pixels(void **state)
{
    (void)state;
    paint_both("TILES", "aaabbbc\n", "bbbbaac\n");
    const char *said = differences();
    assert_contains(said, "changed area TILE_2: color \"#610000\" -> \"#620000\"\n");
    assert_contains(said, "reshaped area TILE_2: +16 -0 px");
    assert_lacks(said, "border");
}

static void an_area_that_keeps_its_colour_may_shrink_or_move(void **state)
{
    (void)state;
    paint_both("TILES", "aaaaaab.c..\n", "abbbbbb...c\n");
    const char *said = differences();
    assert_contains(said, "reshaped area TILE_1: +0 -80 px");
    assert_contains(said, "reshaped area TILE_3: +16 -16 px");
    assert_contains(said, "3 differences: 3 reshaped");
}

static void groups_are_followed_and_membership_is_compared(void **state)
{
    (void)state;
    paint_both("TILES", "abcdef\n", NULL);
    paint_both("PROVINCES", "pppqqr\n", "zzqqqr\n");
    paint_both("REGIONS", "uuuuuv\n", "wwwwww\n");
    const char *said = differences();
    assert_contains(said, "changed area TILE_3: province PROVINCE_1 -> another PROVINCE_1\n");
    assert_contains(said, "changed province PROVINCE_3: color \"#700000\" -> \"#7a0000\"\n");
    assert_contains(said, "changed province PROVINCE_2: region REGION_2 -> REGION_1\n");
    assert_contains(said, "removed region REGION_2: 16 px");
    assert_lacks(said, "TILE_1");
    assert_lacks(said, "TILE_4");
}

static void centers_come_go_and_move(void **state)
{
    (void)state;
    paint_both("TILES", "aaabbbccc\naaabbbccc\naaabbbccc\n", NULL);
    paint_both("CENTERS", "x.....x..\n.........\n.........\n", "...x....x\n.........\n.........\n");
    assert_string_equal(differences(), "changed area TILE_1: center yes -> no\n"
                                       "changed area TILE_2: center no -> yes\n"
                                       "changed area TILE_3: center_x 26 -> 34\n"
                                       "3 differences: 3 changed\n");
}

static void typed_cells_and_powers_are_compared(void **state)
{
    (void)state;
    paint_both("TILES", "aab\n", NULL);
    write_both("areas.csv",
               "color,name,occupied_by,unit,fort,income,soil,anchor_x,anchor_y\n"
               "#610000,Rome,RED,army,,3,clay,2,2\n#620000,,BLU,,,1,,,\n",
               "color,name,occupied_by,unit,fort,income,soil,anchor_x,anchor_y\n"
               "#610000,Roma,GRN,,x,4,,6.25,2\n#620000,,BLUE,,,1,sand,,\n");
    write_both("map.json",
               "{\"powers\": [{\"id\": \"RED\"}, {\"id\": \"BLU\", \"name\": \"Sky\", \"color\": "
               "\"blue\"}]}",
               "{\"powers\": [{\"id\": \"BLUE\", \"name\": \"Sky\", \"color\": \"navy\"}, {\"id\": "
               "\"GRN\"}]}");
    assert_string_equal(differences(),
                        "changed area Roma (TILE_1): name \"Rome\" -> \"Roma\"\n"
                        "changed area Roma (TILE_1): fort no -> yes\n"
                        "changed area Roma (TILE_1): occupied_by RED -> GRN\n"
                        "changed area Roma (TILE_1): unit \"army\" -> none\n"
                        "changed area Roma (TILE_1): anchor_x 2 -> 6.25\n"
                        "removed power RED\n"
                        "added power GRN\n"
                        "changed power Sky (BLUE): id \"BLU\" -> \"BLUE\"\n"
                        "changed power Sky (BLUE): color \"#0000ff\" -> \"#000080\"\n"
                        "changed area Roma (TILE_1): properties.income \"3\" -> \"4\"\n"
                        "changed area Roma (TILE_1): properties.soil \"clay\" -> none\n"
                        "changed area TILE_2: properties.soil none -> \"sand\"\n"
                        "12 differences: 1 added, 1 removed, 10 changed\n");
}

static void each_side_takes_its_own_config(void **state)
{
    (void)state;
    paint("map/TILES.png", "abc\n");
    write_text("linked/map.json", "{\"links\": [{\"add\": [\"TILE_1\", \"TILE_3\"]}]}");
    write_text("round/map.json", "{\"wrap\": true}");
    assert_string_equal(printed("diff map map --new-config linked/map.json"),
                        "added border TILE_1 - TILE_3: a link\n"
                        "added move TILE_1 - TILE_3: army\n2 differences: 2 added\n");
    assert_string_equal(
        printed("diff map map --config round/map.json --old-config linked/map.json"),
        "changed map: wrap no -> yes\n"
        "changed border TILE_1 - TILE_3: kind \"link\" -> \"border\"\n"
        "2 differences: 2 changed\n");
}

static void coasts_are_renamed_and_lost(void **state)
{
    (void)state;
    paint_both("TILES", "...\nabc\n...\n", NULL);
    paint_both("SEAS", "sss\nsss\nttt\n", NULL);
    write_text("new/map.json",
               "{\"coasts\": {\"TILE_2\": {\"top\": [\"SEA_1\"], \"sc\": [\"SEA_2\"]}}}");
    assert_string_equal(differences(), "changed coast TILE_2/top: coast \"nc\" -> \"top\"\n"
                                       "1 difference: 1 changed\n");
    write_text("new/map.json", "{\"split_coasts\": false}");
    const char *said = differences();
    assert_contains(said, "removed coast TILE_2/nc: at ");
    assert_contains(said, "removed move TILE_2/sc - SEA_2: navy\n");
    assert_contains(said, "added move TILE_2 - SEA_2: navy\n");
}

static void scenery_is_compared(void **state)
{
    (void)state;
    paint_both("TILES", "a##.__\n", "a###..\n");
    const char *said = differences();
    assert_contains(said, "removed scenery #ffffff: 32 px at 16,0\n");
    assert_contains(said, "reshaped scenery #000000: +16 -0 px");
}

static void a_canvas_may_grow_be_cut_or_be_scaled(void **state)
{
    (void)state;
    paint_both("TILES", "abb\ncdd\n", "....\n.abb\n.cdd\n");
    assert_string_equal(differences(),
                        "changed map: size 12x8 -> 16x12, with the old map laid at 4,4\n"
                        "1 difference: 1 changed\n");
    paint_scaled("new/TILES.png", 12, "abb\ncdd\n");
    assert_string_equal(differences(),
                        "changed map: size 12x8 -> 36x24, with the old map scaled to fit\n"
                        "1 difference: 1 changed\n");
    paint("new/TILES.png", "ab\ncd\n");
    assert_contains(differences(), "reshaped area TILE_2: +0 -16 px, cut off by the map's edge\n");
    paint("new/TILES.png", "bb\ndd\n");
    const char *said = differences();
    assert_contains(said, "laid at -4,0\nremoved area TILE_1: tile of 16 px at 2,2\n");
    assert_lacks(said, "reshaped");
    paint_both("TILES", "_ab\n", "ab\n");
    assert_contains(differences(), "removed scenery #ffffff: 16 px at 0,0\n");
}

static void simplifying_is_no_difference_and_hides_none(void **state)
{
    (void)state;
    paint_both("TILES", "abbbb\naabbb\naaabb\naaaac\n", "abbbb\naaabb\naabbb\naaaac\n");
    run_expecting(0, "old -o rough.json --simplify 8 --no-backgrounds");
    outcome same = run("diff rough.json old");
    assert_int_equal(same.exit_code, 0);
    assert_string_equal(same.out, "");
    assert_contains(same.err, "simplified-outlines");
    assert_contains(run_expecting(1, "diff rough.json new"), "reshaped area TILE_1: 160 -> 160 px");
}

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    assert_non_null(found);
    return found;
}

static void names_stay_text(void **state)
{
    (void)state;
    paint_both("TILES", "a\n", NULL);
    write_text("new/areas.csv", "color,name\n#610000,\"=\"\"%s\\\033[2J</script>é\"\n");
    assert_contains(differences(), "-> \"=\"%s\\\\x1b[2J</script>é\"\n");
    cJSON *json = cJSON_Parse(run("diff old new --format json").out);
    const cJSON *change = member(json, "changes")->child;
    assert_string_equal(member(change, "new")->valuestring, "=\"%s\\\033[2J</script>é");
    assert_true(cJSON_IsNull(member(change, "old")));
    cJSON_Delete(json);
}

static void json_has_every_change(void **state)
{
    (void)state;
    paint_both("TILES", "bccc\n", "bcca\n");
    const char *said = run_expecting(1, "diff old new --format json");
    assert_contains(
        said,
        "{\"action\":\"reshaped\",\"subject\":\"area\",\"id\":\"TILE_3\",\"old_id\":\"TILE_2\","
        "\"field\":\"pixels\",\"old\":48,\"new\":32,\"gained\":0,\"lost\":16,"
        "\"x\":13,\"y\":0,\"box\":[12,0,15,3],");
    assert_contains(said, "\"field\":\"id\",\"old\":\"TILE_1\",\"new\":\"TILE_2\"");
    assert_contains(said,
                    "\"subject\":\"move\",\"a\":\"TILE_1\",\"b\":\"TILE_3\",\"unit\":\"army\"");
    assert_contains(said, "\"summary\":{\"added\":3,\"removed\":0,\"reshaped\":1,\"changed\":2}");
}

static void trouble_is_not_a_difference(void **state)
{
    (void)state;
    paint_both("TILES", "a\n", NULL);
    assert_contains(run_expecting(2, "diff old"), "name two maps");
    assert_contains(run_expecting(2, "diff old new old"), "one too many");
    assert_contains(run_expecting(2, "diff old new --format html"), "text or json");
    assert_contains(run_expecting(2, "diff old gone.db"), "gone.db");
    write_text("new/areas.csv", "color,name\n#123456,Atlantis\n");
    assert_contains(run_expecting(2, "diff old new"), "new/areas.csv");
}

enum {
    SIDE = 12,
    LETTERS = 6
};

static char *random_drawing(uint64_t *seed)
{
    char *drawing = scratch_memory(SIDE * (SIDE + 1) + 1);
    for (int i = 0; i < SIDE * (SIDE + 1); i++) {
        drawing[i] =
            (char)(i % (SIDE + 1) == SIDE ? '\n' : ".#abcdef"[random_below(seed, LETTERS + 2)]);
    }
    return drawing;
}

static int count_only_in(const char *drawing, const char *other, char letter)
{
    int count = 0;
    for (int i = 0; drawing[i]; i++) {
        count += drawing[i] == letter && other[i] != letter;
    }
    return count;
}

static void random_strokes_are_counted_exactly(void **state)
{
    (void)state;
    write_both("map.json", "{\"repair\": false}", NULL);
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round;
        const char *old = random_drawing(&seed);
        const char *strokes = random_drawing(&seed);
        char *new = text_of("%s", old);
        for (int i = 0; i < 8; i++) {
            int at = random_below(&seed, (int)strlen(old));
            new[at] = strokes[at];
        }
        paint_scaled("old/TILES.png", 1, old);
        paint_scaled("new/TILES.png", 1, new);
        const char *said = differences();
        for (int i = 0; i < LETTERS; i++) {
            int gained = count_only_in(new, old, (char)('a' + i));
            int lost = count_only_in(old, new, (char)('a' + i));
            if (gained + lost > 0) {
                assert_contains(said,
                                text_of("reshaped area TILE_%d: +%d -%d px", i + 1, gained, lost));
            } else {
                assert_lacks(said, text_of("area TILE_%d:", i + 1));
            }
        }
    }
}

static void new_colours_alone_change_no_shape_or_border(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 10; round++) {
        uint64_t seed = round;
        const char *old = random_drawing(&seed);
        char *new = text_of("%s", old);
        int turn = 1 + random_below(&seed, LETTERS - 1);
        for (char *at = new; *at; at++) {
            *at = (char)(*at >= 'a' ? 'a' + (*at - 'a' + turn) % LETTERS : *at);
        }
        paint_both("TILES", old, new);
        assert_contains(differences(), "\n12 differences: 12 changed\n");
        run_expecting(0, "new -o rough.db --simplify 6 --no-backgrounds");
        assert_contains(run_expecting(1, "diff old rough.db"), "\n12 differences: 12 changed\n");
    }
}

static void no_tolerance_makes_a_difference(void **state)
{
    (void)state;
    write_text("map/map.json", "{\"repair\": false}");
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round;
        paint_scaled("map/TILES.png", 1, random_drawing(&seed));
        paint_scaled("map/SEAS.png", 1, random_drawing(&seed));
        run_expecting(0, text_of("map -o rough.db --simplify %d --no-backgrounds", 1 + (int)round));
        run_expecting(0, "diff map rough.db");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(copies_and_datasets_are_the_same),
        TEST(a_moved_border_gives_pixels_and_places),
        TEST(a_new_colour_that_renumbers_all_is_a_short_report),
        TEST(what_is_removed_goes_by_its_old_id),
        TEST(swapped_colours_are_followed_by_pixels),
        TEST(an_area_that_keeps_its_colour_may_shrink_or_move),
        TEST(groups_are_followed_and_membership_is_compared),
        TEST(centers_come_go_and_move),
        TEST(typed_cells_and_powers_are_compared),
        TEST(each_side_takes_its_own_config),
        TEST(coasts_are_renamed_and_lost),
        TEST(scenery_is_compared),
        TEST(a_canvas_may_grow_be_cut_or_be_scaled),
        TEST(simplifying_is_no_difference_and_hides_none),
        TEST(names_stay_text),
        TEST(json_has_every_change),
        TEST(trouble_is_not_a_difference),
        TEST(random_strokes_are_counted_exactly),
        TEST(new_colours_alone_change_no_shape_or_border),
        TEST(no_tolerance_makes_a_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
