/* mapgen outline: the map that it makes. */
#include "support/geography.h"

#include <stdlib.h>
#include <string.h>

#define OF_NAME(name) "(SELECT id FROM areas WHERE name = '" name "')"
#define TILE_NAMES "SELECT name FROM areas WHERE kind = 'tile' ORDER BY name"
#define BORDER(a, b) "SELECT kind FROM adjacency WHERE a = " OF_NAME(a) " AND b = " OF_NAME(b)

static void write_two_countries(void)
{
    write_land(squares_of("Avalon", 0, 0, 4, 6), squares_of("Borea", 4, 0, 4, 6), NULL);
}

static void each_feature_is_a_named_tile_in_its_place(void **state)
{
    (void)state;
    write_land(box_feature("West", "A", 0, 0, 2, 2), box_feature("East", "A", 2, 0, 6, 2),
               box_feature("North", "B", 0, 2, 6, 3), NULL);
    outline_cleanly("--crs EPSG:4326 --extent -1,-1,7,4 --size 400 --simplify 0");
    assert_query("SELECT name, pixels, centroid_x, centroid_y FROM areas WHERE kind = 'tile' "
                 "ORDER BY name",
                 "East|20000|250.0|150.0 North|15000|200.0|75.0 West|10000|100.0|150.0");
    assert_query("SELECT sum(pixels) FROM areas", "100000");
    assert_query("SELECT value FROM properties WHERE id = " OF_NAME("North"), "B");
    assert_contains(read_bytes("map/map.json", NULL), "\"extent\": [-1, -1, 7, 4]");
    assert_contains(read_bytes("map/map.json", NULL), "\"crs\": \"EPSG:4326\"");
}

static void the_default_view_keeps_areas_true(void **state)
{
    (void)state;
    write_land(box_feature("Low", "A", 0, 0, 4, 4), box_feature("High", "A", 0, 58, 4, 62), NULL);
    outline_cleanly("--size 1200");
    assert_query("SELECT round(1.0 * min(pixels) / max(pixels), 1) FROM areas WHERE kind = 'tile'",
                 "0.5");
}

static void the_counts_are_those_asked_for(void **state)
{
    (void)state;
    write_two_countries();
    outline_cleanly("--size 500 --seas 7 --provinces 10 --regions 3 --centers 16 --powers 3");
    assert_query("SELECT kind, count(*), sum(center) FROM areas GROUP BY kind",
                 "sea|7|0 tile|48|16");
    assert_query("SELECT count(DISTINCT province), count(DISTINCT region) FROM areas WHERE center",
                 "10|3");
    assert_query("SELECT count(*), sum(center) FROM areas WHERE unit NOTNULL GROUP BY occupied_by",
                 "3|3 3|3 3|3");
    assert_query("SELECT max(pixels) < 3 * min(pixels), count(DISTINCT name) FROM areas "
                 "WHERE kind = 'sea'",
                 "1|7");
    outline_cleanly("--size 300 --seas 0 --provinces 0 --centers 0");
    assert_query("SELECT count(*), sum(center), count(province), count(unit) FROM areas",
                 "48|0|0|0");
}

static void powers_are_named_for_their_countries(void **state)
{
    (void)state;
    write_two_countries();
    outline_cleanly("--size 400 --centers 12 --powers 2");
    assert_query("SELECT id, name FROM powers ORDER BY id", "AVA|Avalon BOR|Borea");
    assert_query("SELECT DISTINCT occupied_by, unit FROM areas WHERE unit NOTNULL ORDER BY 1, 2",
                 "AVA|army AVA|navy BOR|army BOR|navy");
}

static void tiles_merge_within_their_country(void **state)
{
    (void)state;
    write_land(squares_of("Avalon", 0, 0, 3, 6), squares_of("Borea", 3, 0, 5, 6),
               box_feature("Citadel", "Tiny", 1.4, 1.4, 1.6, 1.6), NULL);
    assert_contains(
        outline_cleanly("--crs 4326 --extent -1,-1,9,7 --size 500 --simplify 0 --tiles 8"),
        "into a neighbour's tile: Tiny.");
    assert_query("SELECT count(*), max(pixels) < 4 * min(pixels) FROM areas WHERE kind = 'tile'",
                 "8|1");
    assert_query("SELECT value, round(sum(pixels) / 2500.0) FROM areas JOIN properties USING (id) "
                 "GROUP BY value",
                 "Avalon|18.0 Borea|30.0");
}

static void a_small_country_stays_whole_while_others_can_merge(void **state)
{
    (void)state;
    write_land(box_feature("Low", "Avalon", 0, 0, 4, 3), box_feature("High", "Avalon", 0, 3, 4, 6),
               box_feature("Wide", "Borea", 4, 0, 8, 6), box_feature("Cape", "Small", 8, 0, 9, 2),
               NULL);
    assert_null(strstr(outline_cleanly("--size 300 --tiles 3"), "merged-across-border"));
    assert_query(TILE_NAMES, "Avalon Borea Small");
    assert_contains(outline_cleanly("--size 300 --tiles 2"), "into a neighbour's tile: Small.");
    assert_query(TILE_NAMES, "Avalon Borea");
}

static void only_a_remote_islet_is_left_out_and_by_name(void **state)
{
    (void)state;
    const char *view = "--crs 4326 --extent -1,-1,19,7 --size 500 --tiles 4";
    write_land(squares_of("Avalon", 0, 0, 6, 6), box_feature("Near", "Avalon", 6.3, 1, 6.6, 1.3),
               box_feature("Far", "Avalon", 17, 1, 17.3, 1.3),
               box_feature("Rock", "Avalon", 12, 5, 12.001, 5.001), NULL);
    assert_contains(outline_cleanly(view), "to join it: Far, Rock.");
}

static void merging_loses_no_province_of_a_field(void **state)
{
    (void)state;
    write_land(squares_of("Avalon", 0, 0, 6, 6), box_feature("Citadel", "Tiny", 1, 1, 1.4, 1.4),
               box_feature("Keep", "Tiny", 1, 4, 1.4, 4.4),
               box_feature("Far", "Atoll", 17, 1, 17.4, 1.4),
               "{\"type\": \"Feature\", \"properties\": {\"admin\": \"Twin\"}, \"geometry\": "
               "{\"type\": \"MultiPolygon\", \"coordinates\": [[[[6,0],[9,0],[9,3],[6,3],[6,0]]], "
               "[[[3,3],[3.6,3],[3.6,3.6],[3,3.6],[3,3]]]]}}",
               NULL);
    outline_cleanly("--crs 4326 --extent -1,-1,19,7 --size 500 --tiles 2 --province-field admin");
    assert_query(TILE_NAMES, "Atoll Avalon Citadel Keep Twin");
    assert_query("SELECT name FROM provinces ORDER BY name", "Atoll Avalon Tiny Twin");
    assert_query("SELECT count(*) FROM scenery", "0");
}

static void fields_paint_provinces_and_regions(void **state)
{
    (void)state;
    write_two_countries();
    outline_cleanly("--size 300 --province-field admin");
    assert_query("SELECT p.name, count(*) FROM areas a JOIN provinces p ON p.id = a.province "
                 "WHERE a.name LIKE p.name || ' %' GROUP BY 1",
                 "Avalon|24 Borea|24");
    outline_cleanly("--size 300 --region-field ADMIN --tiles 12");
    assert_query("SELECT r.name, sum(a.name NOT LIKE r.name || '%') FROM areas a JOIN regions r "
                 "ON r.id = a.region GROUP BY 1",
                 "Avalon|0 Borea|0");
}

static void land_that_is_not_chosen_is_scenery(void **state)
{
    (void)state;
    write_land(box_feature("West", "A", 0, 0, 2, 2), box_feature("Middle", "B", 2, 0, 4, 2),
               box_feature("East", "A", 4, 0, 6, 2), NULL);
    outline_cleanly("--where \"admin = 'A'\" --crs 4326 --extent 0,0,6,2 --size 300");
    assert_query("SELECT name FROM areas ORDER BY name", "East West");
    assert_query("SELECT count(*) FROM scenery", "1");
    assert_query(BORDER("West", "East"), "link");
}

static void no_feature_is_lost_however_small_or_hidden(void **state)
{
    (void)state;
    write_land(box_feature("Main", "A", 0, 0, 9, 9), box_feature("Twin", "A", 0, 0, 9, 9),
               box_feature("Town", "A", 2, 2, 2.001, 2.001),
               box_feature("Suburb", "A", 2.001, 2, 2.002, 2.001),
               box_feature("Reef", "A", 11, 5, 11.0001, 5.0001),
               box_feature("Thread", "A", 7, 1, 7.001, 8), NULL);
    for (int simplify = 0; simplify <= 6; simplify += 6) {
        assert_contains(outline_cleanly(text_of("--size 400 --simplify %d", simplify)),
                        "wholly cover: Main.");
        assert_query("SELECT name FROM areas WHERE kind = 'tile' AND pixels >= 50 ORDER BY name",
                     "Main Reef Suburb Thread Town Twin");
    }
}

static void cracks_close_and_straits_get_crossings_and_canals(void **state)
{
    (void)state;
    write_land(box_feature("A", "A", 0, 0, 1, 1), box_feature("B", "A", 1.01, 0, 2, 1),
               box_feature("C", "A", 2.05, 0, 3, 1), box_feature("D", "A", 3.5, 0, 4, 1), NULL);
    outline_cleanly("--crs 4326 --extent -0.5,-0.5,4.5,1.5 --size 500");
    assert_query(BORDER("A", "B"), "border");
    assert_query(BORDER("B", "C"), "link");
    assert_query(BORDER("C", "D"), "");

    write_land(box_feature("West", "A", 0, 0, 4, 8), box_feature("Neck", "A", 4, 3.9, 6, 4.1),
               box_feature("East", "A", 6, 0, 10, 8), NULL);
    outline_cleanly("--crs 4326 --extent 0,0,10,8 --size 600 --seas 2");
    assert_query("SELECT name FROM areas WHERE canal", "Neck");
}

static void a_lake_is_impassable_and_a_pinhole_is_filled(void **state)
{
    (void)state;
    write_land(polygon_feature("Ring", "A",
                               "[[[0,0],[9,0],[9,9],[0,9],[0,0]], [[4,4],[5,4],[5,5],[4,5],[4,4]],"
                               " [[2,2],[2.1,2],[2.1,2.1],[2,2.1],[2,2]]]"),
               NULL);
    outline_cleanly("--crs 4326 --extent -3,-3,12,12 --size 450 --simplify 0");
    assert_query("SELECT name, pixels FROM areas WHERE impassable OR kind = 'tile' ORDER BY 1",
                 "Closed Waters|900 Ring|72000");
}

static void names_are_unique_and_stay_text(void **state)
{
    (void)state;
    write_land(box_feature("Central", "Kenya", 0, 0, 1, 1),
               box_feature("central", "Fiji", 1, 0, 2, 1), box_feature("=1+1", "@x", 2, 0, 3, 1),
               box_feature("a, \\\"b\\\"\\n<c>", "é", 3, 0, 4, 1),
               box_feature("TILE_1", "", 4, 0, 5, 1), box_feature("東京", "", 5, 0, 6, 1),
               box_feature("", "", 6, 0, 7, 1), NULL);
    outline_cleanly("--size 500 --powers 7 --centers 7");
    assert_query("SELECT name FROM areas WHERE kind = 'tile' ORDER BY centroid_x",
                 "Central Central of Fiji =1+1 a, \"b\" <c> West TILE_1 東京 Land");
    assert_contains(read_bytes("map/areas.csv", NULL), ",\" =1+1\",");
    assert_contains(read_bytes("map/areas.csv", NULL), ",\" @x\",");
    assert_query("SELECT count(DISTINCT code) = count(*) FROM areas", "1");
}

static void an_accent_gives_one_code_however_it_is_composed(void **state)
{
    (void)state;
    const char *spellings[] = {"Z\xc3\xbcrich", "Zu\xcc\x88rich"};
    for (int i = 0; i < 2; i++) {
        write_land(box_feature(spellings[i], "", 0, 0, 1, 1), NULL);
        outline_cleanly("--size 100");
        assert_query("SELECT code, occupied_by FROM areas WHERE kind = 'tile'", "ZUR|ZUR");
    }
}

static void neighbours_have_colors_far_apart(void **state)
{
    (void)state;
    write_two_countries();
    outline_cleanly("--size 400");
    char *pairs =
        text_of("%s", query_file("out.db", "SELECT p.color, q.color FROM adjacency JOIN "
                                           "areas p ON p.id = a JOIN areas q ON q.id = b"));
    assert_true(strlen(pairs) > 1000);
    for (char *pair = strtok(pairs, " "); pair; pair = strtok(NULL, " ")) {
        long a = strtol(pair + 1, NULL, 16);
        long b = strtol(strchr(pair, '|') + 2, NULL, 16);
        long apart = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            apart += labs((a >> shift & 255) - (b >> shift & 255));
        }
        assert_in_range(apart, 60, 765);
    }
}

static void the_overlay_shows_only_countries_and_shores(void **state)
{
    (void)state;
    write_two_countries();
    outline_cleanly("--crs 4326 --extent -1,-1,9,7 --size 200");
    int width, height;
    const uint32_t *row = read_png("map/overlay.png", &width, &height) + 70 * 200;
    const char *inked = "";
    for (int x = 0; x < width; x++) {
        inked = row[x] & 0xff ? text_of("%s %d", inked, x) : inked;
    }
    assert_string_equal(inked, " 20 99 100 179");
}

static void the_layered_file_is_the_same_map(void **state)
{
    (void)state;
    write_two_countries();
    outline_cleanly("--size 300 --name Twins");
    run_expecting(0, "diff map map/map.ora");
}

static void the_seed_decides_the_map(void **state)
{
    (void)state;
    write_two_countries();
    run_expecting(0, "outline land.geojson -o a --size 200 --tiles 9 --seed 5");
    run_expecting(0, "outline land.geojson -o b --size 200 --tiles 9 --seed 5");
    run_expecting(0, "outline land.geojson -o c --size 200 --tiles 9 --seed 6");
    const char *files[] = {"TILES.png", "SEAS.png", "CENTERS.png", "areas.csv", "map.ora"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_true(same_bytes(text_of("a/%s", files[i]), text_of("b/%s", files[i])));
        assert_false(same_bytes(text_of("a/%s", files[i]), text_of("c/%s", files[i])));
    }
}

/* Triangles thrown at random cross, overlap and leave every kind of sliver. */
static void any_heap_of_polygons_gives_a_map_without_warnings(void **state)
{
    (void)state;
    for (uint64_t round = 1; round <= 8; round++) {
        uint64_t seed = round;
        const char *heap = box_feature("Home", "A", 0, 0, 3, 3);
        for (int i = 0; i < 25; i++) {
            int x = random_below(&seed, 24), y = random_below(&seed, 24);
            int corners[4];
            for (int k = 0; k < 4; k++) {
                corners[k] = (k % 2 ? y : x) + random_below(&seed, 21) - 10;
            }
            const char *rings = text_of("[[[%d,%d],[%d,%d],[%d,%d],[%d,%d]]]", x, y, corners[0],
                                        corners[1], corners[2], corners[3], x, y);
            heap = text_of("%s,%s", heap, polygon_feature("Part", i % 4 ? "A" : "B", rings));
        }
        write_land(heap, NULL);
        run_expecting(0, text_of("outline land.geojson -o map --force --where \"admin = 'A'\" "
                                 "--size 360 --seas %d %s",
                                 (int)(round % 4) * 5, round % 2 ? "--tiles 8" : ""));
        run_expecting(0, "check map --strict");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_feature_is_a_named_tile_in_its_place),
        TEST(the_default_view_keeps_areas_true),
        TEST(the_counts_are_those_asked_for),
        TEST(powers_are_named_for_their_countries),
        TEST(tiles_merge_within_their_country),
        TEST(a_small_country_stays_whole_while_others_can_merge),
        TEST(only_a_remote_islet_is_left_out_and_by_name),
        TEST(merging_loses_no_province_of_a_field),
        TEST(fields_paint_provinces_and_regions),
        TEST(land_that_is_not_chosen_is_scenery),
        TEST(no_feature_is_lost_however_small_or_hidden),
        TEST(cracks_close_and_straits_get_crossings_and_canals),
        TEST(a_lake_is_impassable_and_a_pinhole_is_filled),
        TEST(names_are_unique_and_stay_text),
        TEST(an_accent_gives_one_code_however_it_is_composed),
        TEST(neighbours_have_colors_far_apart),
        TEST(the_overlay_shows_only_countries_and_shores),
        TEST(the_layered_file_is_the_same_map),
        TEST(the_seed_decides_the_map),
        TEST(any_heap_of_polygons_gives_a_map_without_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
