/* What colours mean: layers, transparency, repairs, ink, and rows that find their shape. */
#include "support/support.h"

static const char *const pixel_counts = "SELECT id, pixels FROM areas";
static const char *const borders =
    "SELECT a, b, border_px FROM adjacency WHERE a < b ORDER BY 1, 2";

static void alpha_under_half_is_unpainted(void **state)
{
    (void)state;
    const uint32_t row[] = {0x61000080, 0x610000ff, 0x6100007f, 0x62000000};
    write_png("map/TILES.png", 4, 1, row);
    write_text("map/map.json", "{\"repair\": false}");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|2");
}

static void close_colours_are_two_tiles(void **state)
{
    (void)state;
    const uint32_t high = 0x00a6ffff;
    const uint32_t low = 0x00a5ffff;
    write_png("map/TILES.png", 4, 2, (uint32_t[]){high, high, low, low, high, high, low, low});
    build_expecting(0);
    assert_query("SELECT id, color, centroid_x FROM areas",
                 "TILE_1|#00a5ff|3.0 TILE_2|#00a6ff|1.0");
}

static void black_and_white_are_scenery_unless_listed(void **state)
{
    (void)state;
    paint("map/TILES.png", "a#_\n");
    build_expecting(0);
    assert_query("SELECT color FROM scenery", "#000000 #ffffff");

    write_text("map/areas.csv", "color\n#000000\n");
    build_expecting(0);
    assert_query("SELECT id, color FROM areas", "TILE_1|#000000 TILE_2|#610000");
    assert_query("SELECT color FROM scenery", "#ffffff");
}

static void tiles_and_their_scenery_cover_seas(void **state)
{
    (void)state;
    paint("map/TILES.png", "a#..\n");
    paint("map/SEAS.png", "sss_\n");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|16 SEA_1|16");
    assert_query(borders, "");
}

static void a_flattened_layer_gives_the_same_areas(void **state)
{
    (void)state;
    const char *const tiles[] = {"ab..\n", "ab__\n", "ab##\n", "abgg\n"};
    const char *const others[] = {".pp.\n", "_pp_\n", "#pp#\n", "gppg\n"};
    paint("map/SEAS.png", "ssst\n");
    write_text("map/map.json", "{\"blank\": [\"#670000\"]}");
    for (int i = 0; i < 4; i++) {
        paint("map/TILES.png", tiles[i]);
        paint("map/PROVINCES.png", others[i]);
        paint("map/CENTERS.png", others[i]);
        build_expecting(0);
        assert_query("SELECT id, pixels, province, center FROM areas",
                     "TILE_1|16|-|0 TILE_2|16|PROVINCE_1|1 SEA_1|16|-|0 SEA_2|16|-|0");
    }
}

static void a_layer_flattened_onto_a_colour_is_an_error(void **state)
{
    (void)state;
    paint("map/TILES.png", "abgggg\n");
    paint("map/SEAS.png", ".sssst\n");
    const char *said = build_expecting(1);
    assert_contains(said, "#670000");
    assert_contains(said, "\"blank\"");
    assert_false(exists("out.db"));

    write_text("map/areas.csv", "color\n#670000\n");
    assert_contains(build_expecting(1), "flattened-layer");

    write_text("map/areas.csv", "");
    paint("map/TILES.png", "abggg_\n");
    assert_lacks(build_expecting(0), "flattened-layer");
}

static void a_speck_goes_to_a_visible_shape(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 1,
                 "aaaaa..\n"
                 "aaxaa..\n"
                 "aaaaa..\n"
                 "aaaaa..\n"
                 "aaaaa..\n");
    paint_scaled("map/SEAS.png", 1, "sssssss\nsssssss\nsssssss\nsssssss\nsssssss\n");
    const char *said = build_expecting(0);
    assert_query(pixel_counts, "TILE_1|25 SEA_1|10");
    assert_contains(said, "speck");
    assert_contains(said, "2,1");

    write_text("map/areas.csv", "color\n#780000\n");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|24 TILE_2|1 SEA_1|10");
}

static void a_speck_far_from_every_shape_is_erased(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 1, "aa......\naa....x.\naa......\n");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|6");
}

static void a_stray_has_at_most_four_pixels(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 1,
                 "aaabbbbbbbbb\n"
                 "aaabbaabbaab\n"
                 "aaabbaabbaab\n"
                 "aaabbbbbbabb\n"
                 "aaabbbbbbbbb\n");
    assert_contains(build_expecting(0), "stray");
    assert_query(pixel_counts, "TILE_1|20 TILE_2|40");
}

static void a_gap_has_at_most_eight_pixels(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 1,
                 "aaaaaaaaaaaa\n"
                 "aa..##aa...a\n"
                 "aa..__aa...a\n"
                 "aaaaaaaa...a\n"
                 "aaaaaaaaaaaa\n");
    assert_contains(build_expecting(0), "gap");
    assert_query(pixel_counts, "TILE_1|51");
    assert_query("SELECT count(*) FROM scenery", "0");

    write_text("map/map.json", "{\"repair\": false}");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|43");
}

static void a_piece_across_the_seam_is_no_stray(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 1, "aaabbba\naaabbba\n");
    write_text("map/map.json", "{\"wrap\": true}");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|8 TILE_2|6");
    assert_query(borders, "TILE_1|TILE_2|4");
}

static void ink_goes_to_the_nearest_pixel_within_reach(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 2, "aa##bb#####cc\naa##bb#####cc\n");
    write_text("map/map.json", "{\"ink\": {\"colors\": [\"#000000\"], \"reach\": 3}}");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|24 TILE_2|36 TILE_3|28");
    assert_query(borders, "TILE_1|TILE_2|4");
    assert_query("SELECT color FROM scenery", "#000000");
}

static void points_take_a_piece_each(void **state)
{
    (void)state;
    paint("map/TILES.png", "s#s#a#s\n");
    write_text("map/map.json", "{\"ink\": {\"colors\": [\"#000000\"]}}");
    write_text("map/areas.csv", "name,kind,x,y\nEast,sea,9,1\nWest,sea,1,1\nLand,,17,1\n");
    assert_contains(build_expecting(0), "unclaimed-piece");
    assert_query("SELECT id, name, pixels FROM areas",
                 "TILE_1|Land|32 SEA_1|West|24 SEA_2|East|32");
    assert_query("SELECT color FROM scenery", "#730000");

    write_text("map/areas.csv", "name,kind,x,y\nEast,sea,9,1\n");
    build_expecting(0);
    assert_query("SELECT pixels FROM areas WHERE name = 'East'", "80");
}

static void every_row_that_finds_no_shape_is_reported(void **state)
{
    (void)state;
    paint("map/TILES.png", "abs.\n");
    paint("map/SEAS.png", "h.ss\n");
    write_text("map/areas.csv", "name,color,id,x,y\n"
                                "One,,,1,1\n"
                                "Two,,,2,2\n"
                                "Gone,#123456,,,\n"
                                "Far,,,99,0\n"
                                "Lost,,TILE_77,,\n"
                                "Vague,,,,\n"
                                "Both,#730000,,,\n"
                                "Under,#680000,,,\n"
                                "Bee,#620000,,,\n"
                                "Again,#620000,,,\n");
    const char *said = build_expecting(1);
    assert_contains(said,
                    "line 3: the point 2,2 (Two) is in the same piece as 1,1 (One) on line 2");
    assert_contains(said, "line 4: no tile or sea is painted #123456");
    assert_contains(said, "line 5: the point 99,0 is outside");
    assert_contains(said, "line 6: no shape has the id \"TILE_77\"");
    assert_contains(said, "line 7: nothing says which shape");
    assert_contains(said, "line 8: #730000 is the colour of both");
    assert_contains(said, "line 9: #680000 in map/SEAS.png (at 0,0) is wholly hidden");
    assert_contains(said, "line 11: this row and line 10");
}

static void unlisted_colours_are_what_the_config_says(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", "color\n#610000\n");
    write_text("map/map.json", "{\"unlisted\": \"scenery\"}");
    build_expecting(0);
    assert_query(pixel_counts, "TILE_1|16");
    assert_query("SELECT color FROM scenery", "#620000");

    write_text("map/map.json", "{\"unlisted\": \"error\"}");
    assert_contains(build_expecting(1), "#620000 (at 4,0) has no row");
}

static void pinned_ids_are_kept_and_others_follow_them(void **state)
{
    (void)state;
    paint("map/TILES.png", "dcba\n");
    write_text("map/areas.csv", "color,id,kind,name\n#620000,TILE_7,,\n#630000,TILE_9,sea,\n"
                                ",tile_11,,Last\n");
    assert_contains(build_expecting(0), "unpinned-id");
    assert_query("SELECT id, kind, name FROM areas ORDER BY color",
                 "TILE_10|tile|- TILE_7|tile|- TILE_9|sea|- TILE_11|tile|Last");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(alpha_under_half_is_unpainted),
        TEST(close_colours_are_two_tiles),
        TEST(black_and_white_are_scenery_unless_listed),
        TEST(tiles_and_their_scenery_cover_seas),
        TEST(a_flattened_layer_gives_the_same_areas),
        TEST(a_layer_flattened_onto_a_colour_is_an_error),
        TEST(a_speck_goes_to_a_visible_shape),
        TEST(a_speck_far_from_every_shape_is_erased),
        TEST(a_stray_has_at_most_four_pixels),
        TEST(a_gap_has_at_most_eight_pixels),
        TEST(a_piece_across_the_seam_is_no_stray),
        TEST(ink_goes_to_the_nearest_pixel_within_reach),
        TEST(points_take_a_piece_each),
        TEST(every_row_that_finds_no_shape_is_reported),
        TEST(unlisted_colours_are_what_the_config_says),
        TEST(pinned_ids_are_kept_and_others_follow_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
