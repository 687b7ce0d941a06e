/* Provinces, regions, centers, coastal tiles, islands and anchors. */
#include "support/support.h"

static const char *const memberships = "SELECT province, region FROM areas";
static const char *const centers = "SELECT id, center_x, center_y FROM areas WHERE center";

static void a_tile_joins_when_provinces_cover_more_than_half(void **state)
{
    (void)state;
    paint("map/TILES.png", "aaaaabbbbcc\n");
    paint("map/PROVINCES.png", "pqq..pp..pp\n");
    build_expecting(0);
    assert_query(memberships, "PROVINCE_2|- -|- PROVINCE_1|-");
}

static void a_ring_does_not_join_what_lies_at_its_centroid(void **state)
{
    (void)state;
    paint("map/TILES.png", "aaa\naba\naaa\n");
    paint("map/PROVINCES.png", "ppp\npqp\nppp\n");
    build_expecting(0);
    assert_query(memberships, "PROVINCE_1|- PROVINCE_2|-");
}

static void a_tile_has_its_provinces_region(void **state)
{
    (void)state;
    paint("map/TILES.png", "aaabc\n");
    paint("map/PROVINCES.png", "pppp.\n");
    paint("map/REGIONS.png", "rrrss\n");
    build_expecting(0);
    assert_query(memberships, "PROVINCE_1|REGION_1 PROVINCE_1|REGION_1 -|REGION_2");
    assert_query("SELECT region FROM provinces", "REGION_1");
}

static void a_province_without_tiles_is_left_out(void **state)
{
    (void)state;
    paint("map/TILES.png", ".a\n");
    paint("map/PROVINCES.png", "pq\n");
    assert_contains(build_expecting(0), "no tile joins PROVINCE_1");
    assert_query("SELECT id FROM provinces", "PROVINCE_2");
}

static void cells_name_and_make_provinces(void **state)
{
    (void)state;
    paint("map/TILES.png", "abcd\n");
    paint("map/PROVINCES.png", "ppp.\n");
    write_text("map/areas.csv", "color,kind,name,province,region,tax\n"
                                "#700000,province,Gaul,,West,3\n"
                                "#630000,,,Iberia,South,\n"
                                "#640000,,,GAUL,,\n");
    build_expecting(0);
    assert_query("SELECT id, name, color, region FROM provinces",
                 "PROVINCE_1|Gaul|#700000|REGION_2 PROVINCE_2|Iberia|-|REGION_1");
    assert_query("SELECT substr(province, 10) FROM areas ORDER BY color", "1 1 2 1");
    assert_query("SELECT id, key, value FROM properties", "PROVINCE_1|tax|3");

    write_text("map/areas.csv", "color,region\n#610000,West\n#620000,East\n");
    assert_contains(build_expecting(1), "line 3: this puts PROVINCE_1 in the region \"East\"");
}

static void a_dot_or_a_fill_makes_a_center_but_a_sliver_does_not(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 8, "abcd\n");
    paint_scaled("map/CENTERS.png", 1,
                 "........xxxxxxxxx.......xx......\n"
                 ".##.....xxxxxxxxx.......xx......\n"
                 ".##.....xxxxxxxxx.......xx......\n"
                 "........xxxxxxxxx.......xx...y..\n"
                 "........xxxxxxxxx.......xx......\n"
                 "........xxxxxxxxx.......xx......\n"
                 "........................xx......\n"
                 "........................xx......\n");
    build_expecting(0);
    assert_query(centers, "TILE_1|2.0|2.0 TILE_2|12.5|4.5");
}

static void a_drawn_circle_is_a_dot_and_a_cross_is_reported(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 20, "ab\n");
    uint32_t *marks = scratch_memory(sizeof(uint32_t) * 40 * 20);
    for (int y = 1; y < 19; y++) {
        for (int x = 1; x < 19; x++) {
            int square = (2 * x - 19) * (2 * x - 19) + (2 * y - 19) * (2 * y - 19);
            marks[40 * y + x] = square > 13 * 13 && square < 17 * 17 ? color_of('x') : 0;
            marks[40 * y + x + 20] = x / 2 == 5 || y / 2 == 5 ? color_of('x') : 0;
        }
    }
    write_png("map/CENTERS.png", 40, 20, marks);
    assert_contains(build_expecting(0), "lost-mark");
    assert_query(centers, "TILE_1|10.0|10.0");
}

static void a_dot_that_covers_a_small_tile_still_marks_its_own(void **state)
{
    (void)state;
    paint("map/TILES.png", "baaa\naaaa\naaaa\n");
    paint("map/CENTERS.png", "xx..\nxx..\n....\n");
    build_expecting(0);
    assert_query(centers, "TILE_1|4.5|4.5 TILE_2|2.5|2.5");
}

static void marks_may_cover_most_of_a_flattened_layer(void **state)
{
    (void)state;
    paint("map/TILES.png", "aabbc.\n");
    paint("map/SEAS.png", "ssssss\n");
    const char *const layers[] = {"xxxx__\n", "####__\n", "____##\n", "xxxxgg\n"};
    for (int i = 0; i < 4; i++) {
        paint("map/CENTERS.png", layers[i]);
        build_expecting(0);
        assert_query("SELECT id FROM areas WHERE center", "TILE_1 TILE_2");
    }
}

static void a_center_cell_wins_over_the_paint(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    paint("map/CENTERS.png", "x.\n");
    write_text("map/areas.csv", "color,center\n#610000,no\n#620000,yes\n");
    build_expecting(0);
    assert_query(centers, "TILE_2|6.5|2.5");
}

static void coasts_are_a_cross_check_unless_made_the_authority(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab.\n");
    paint("map/SEAS.png", "..s\n");
    paint("map/COASTS.png", "x..\n");
    const char *said = build_expecting(0);
    assert_contains(said, "is marked but borders no sea");
    assert_contains(said, "TILE_2 at 7,0 borders a sea but is not marked");
    assert_query("SELECT id FROM areas WHERE coastal", "TILE_2");

    write_text("map/map.json", "{\"coastal\": \"painted\"}");
    build_expecting(0);
    assert_query("SELECT id FROM areas WHERE coastal", "TILE_1");
    assert_query("SELECT count(*) FROM moves WHERE unit = 'navy'", "0");
}

static void an_island_has_one_sea_all_round(void **state)
{
    (void)state;
    /* b lies between two seas, c touches scenery and d the edge. */
    paint("map/TILES.png", ".........\n.a.b.c#.d\n.........\n");
    paint("map/SEAS.png", "ssstttttt\nssstttttt\nssstttttt\n");
    build_expecting(0);
    assert_query("SELECT of_sea FROM areas WHERE kind = 'tile'", "SEA_1 - - -");
    assert_query("SELECT b FROM adjacency WHERE a = 'TILE_1'", "SEA_1");
    assert_query("SELECT count(*) FROM moves WHERE 'TILE_1' IN (from_area, to_area)", "0");

    write_text("map/areas.csv", "color,of_sea\n#610000,no\n#620000,sea_2\n");
    build_expecting(0);
    assert_query("SELECT of_sea FROM areas WHERE kind = 'tile'", "- SEA_2 - -");

    write_text("map/areas.csv", "");
    write_text("map/map.json", "{\"islands\": \"separate\"}");
    build_expecting(0);
    assert_query("SELECT to_area FROM moves WHERE from_area = 'TILE_1'", "SEA_1");
}

static void an_island_may_lie_across_the_seam(void **state)
{
    (void)state;
    paint("map/TILES.png", "....\na..a\n....\n");
    paint("map/SEAS.png", "ssss\nssss\nssss\n");
    write_text("map/map.json", "{\"wrap\": true}");
    build_expecting(0);
    assert_query("SELECT of_sea FROM areas WHERE kind = 'tile'", "SEA_1");
}

static void an_anchor_is_deep_in_the_largest_piece(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 5,
                 "aaaaaaaaaaa.aa\n"
                 "aaa.......a.aa\n"
                 "aaa.......a...\n");
    build_expecting(0);
    assert_query("SELECT anchor_x, anchor_y FROM areas", "7.5|7.5");

    write_text("map/areas.csv", "color,anchor_x,anchor_y\n#610000,65,4\n");
    assert_lacks(build_expecting(0), "anchor-outside");
    assert_query("SELECT anchor_x, anchor_y FROM areas", "65.0|4.0");
    write_text("map/areas.csv", "color,anchor_x,anchor_y\n#610000,30,10\n");
    assert_contains(build_expecting(0), "anchor-outside");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_tile_joins_when_provinces_cover_more_than_half),
        TEST(a_ring_does_not_join_what_lies_at_its_centroid),
        TEST(a_tile_has_its_provinces_region),
        TEST(a_province_without_tiles_is_left_out),
        TEST(cells_name_and_make_provinces),
        TEST(a_dot_or_a_fill_makes_a_center_but_a_sliver_does_not),
        TEST(a_drawn_circle_is_a_dot_and_a_cross_is_reported),
        TEST(a_dot_that_covers_a_small_tile_still_marks_its_own),
        TEST(marks_may_cover_most_of_a_flattened_layer),
        TEST(a_center_cell_wins_over_the_paint),
        TEST(coasts_are_a_cross_check_unless_made_the_authority),
        TEST(an_island_has_one_sea_all_round),
        TEST(an_island_may_lie_across_the_seam),
        TEST(an_anchor_is_deep_in_the_largest_piece),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
