/* Findings about the paint and the rules: each with a picture that raises it and one that nearly
 * does. */
#include "support/findings.h"

enum {
    WIDTH = 64,
    HEIGHT = 32
};

/* Tile a on the left and tile b on the right, to be painted on. */
static uint32_t *two_tiles(void)
{
    uint32_t *pixels = scratch_memory(sizeof *pixels * WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = color_of(i % WIDTH < WIDTH / 2 ? 'a' : 'b');
    }
    return pixels;
}

static void fill(uint32_t *pixels, char letter, int left, int top, int width, int height)
{
    for (int i = 0; i < width * height; i++) {
        pixels[(top + i / width) * WIDTH + left + i % width] = color_of(letter);
    }
    write_png("map/TILES.png", WIDTH, HEIGHT, pixels);
}

static void repairs_point_at_the_largest(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    fill(pixels, 'c', 2, 2, 2, 2);
    fill(pixels, 'b', 10, 2, 5, 1);
    fill(pixels, '.', 20, 2, 3, 3);
    assert_not_found("speck");
    assert_not_found("stray");
    assert_not_found("gap");
    fill(pixels, 'd', 2, 10, 1, 1);
    fill(pixels, 'e', 2, 20, 3, 1);
    fill(pixels, 'b', 10, 10, 4, 1);
    fill(pixels, '.', 20, 10, 4, 2);
    assert_string_equal(places_of("speck"), "2,20");
    assert_string_equal(places_of("stray"), "10,10");
    assert_string_equal(places_of("gap"), "20,10");
}

static void sea_sliver(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    paint_scaled("map/SEAS.png", HEIGHT, "SS\n");
    fill(pixels, 'c', 0, 0, WIDTH, 8);
    fill(pixels, '.', 0, 0, WIDTH, 4);
    fill(pixels, '.', 32, 12, 1, 16);
    assert_found("sea-sliver", "warning SEA_1 TILE_2 TILE_1");
    assert_contains(places_of("sea-sliver"), ",20");
    assert_not_found("reused-color");
    fill(pixels, '.', 28, 12, 8, 16); /* a lake */
    assert_not_found("sea-sliver");

    pixels = two_tiles(); /* both tiles are by that sea anyway */
    fill(pixels, '.', 0, 0, WIDTH, 4);
    fill(pixels, '.', 32, 12, 1, 16);
    assert_not_found("sea-sliver");
}

static void a_crack_over_two_seas_is_no_river(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    paint_scaled("map/SEAS.png", HEIGHT / 2, "SSSS\nTTTT\n");
    fill(pixels, '.', 32, 8, 1, 16);
    assert_not_found("sea-sliver");
    fill(pixels, 'c', 0, 0, 12, HEIGHT);
    fill(pixels, '.', 0, 0, 8, HEIGHT);
    assert_contains(findings_in("map", "sea-sliver"), "warning SEA_2 TILE_");
}

static void a_crack_that_leads_from_the_open_sea(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    paint_scaled("map/SEAS.png", HEIGHT, "SS\n");
    fill(pixels, 'c', 0, 0, WIDTH, 12);
    fill(pixels, '.', 0, 0, WIDTH, 6);
    fill(pixels, '.', 31, 0, 2, 10); /* an inlet of a coastal tile */
    assert_not_found("sea-sliver");
    fill(pixels, '.', 31, 0, 2, 28);
    assert_found("sea-sliver", "warning SEA_1 TILE_1 TILE_2");
    assert_contains(build_expecting(0), "makes it border TILE_1 and 1 more tile.");
    fill(pixels, '.', 30, 0, 4, 28); /* a fjord */
    assert_not_found("sea-sliver");

    pixels = two_tiles(); /* along a row, and b is by the sea anyway */
    fill(pixels, 'c', 0, 16, 32, 16);
    fill(pixels, '.', 56, 0, 8, HEIGHT);
    fill(pixels, '.', 10, 16, 50, 1);
    assert_contains(findings_in("map", "sea-sliver"), "TILE_1");
    assert_contains(findings_in("map", "sea-sliver"), "TILE_3");
    assert_lacks(findings_in("map", "sea-sliver"), "TILE_2");
}

static void hidden_area(void **state)
{
    (void)state;
    paint("map/TILES.png", "aa.\n");
    paint("map/SEAS.png", "STT\n");
    assert_found("hidden-area", "warning");
    paint("map/SEAS.png", "SSS\n");
    assert_not_found("hidden-area");
}

static void reused_color(void **state)
{
    (void)state;
    draw_areas(4, "abcdea\n", "");
    assert_found("reused-color", "warning a");
    draw_areas(4, "abcdea\n", "\"wrap\": true");
    assert_not_found("reused-color");
    draw_areas(4, "abcade\n", "");
    assert_not_found("reused-color");
    draw_areas(4, "abcadeafga\n", ""); /* a chain */
    assert_not_found("reused-color");
    draw_areas(4, "abcdSa\n", ""); /* an island */
    assert_found("reused-color", "note a");
}

static void reused_color_on_a_map_of_few_tiles(void **state)
{
    (void)state;
    draw_areas(8, "abca\nabca\nabca\nabca\n", "");
    assert_found("reused-color", "warning a");
    draw_areas(8, "aba\naba\naba\n", "");
    assert_not_found("reused-color");
    uint32_t *pixels = two_tiles();
    fill(pixels, 'a', 38, 10, 6, 6);
    write_text("map/areas.csv", "color,name\n");
    assert_not_found("reused-color");
    fill(pixels, 'b', 38, 10, 6, 6);
    fill(pixels, 'a', 54, 10, 6, 6);
    assert_found("reused-color", "warning TILE_1");
}

static void markers_do_not_grow_without_end(void **state)
{
    (void)state;
    const char *row = "aaaaaaaaaabbbbbbbbbb\n";
    const char *rows = text_of("%s%s%s%s%s%s", row, row, row, row, row, row);
    const char *drawing = text_of("%s%scaaaaaaaaabbbbbbbbbb\n", rows, rows);
    draw_areas(24, drawing, "");
    assert_not_found("tiny-area");
    draw_areas(23, drawing, "");
    assert_found("tiny-area", "note c");
}

static void tiny_area(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    fill(pixels, 'c', 4, 4, 5, 5);
    assert_found("tiny-area", "note TILE_3");
    write_text("map/areas.csv", "color,anchor_x,anchor_y\n#630000,6,6\n");
    assert_not_found("tiny-area");
    write_text("map/areas.csv", "color,name\n");
    fill(pixels, 'c', 4, 4, 6, 6);
    assert_not_found("tiny-area");
    fill(pixels, 'd', 40, 2, 2, 28);
    assert_found("tiny-area", "note TILE_4");
}

static void antialiased(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    for (int y = 0; y < 7; y++) {
        fill(pixels, (char)('c' + y), 32, y, 1, 1);
    }
    assert_not_found("antialiased");
    for (int y = 0; y < HEIGHT; y++) {
        fill(pixels, (char)('c' + y % 16), 32, y, 1, 1);
    }
    assert_found("antialiased", "warning");
    write_text("map/map.json", "{\"repair\": false}");
    assert_found("antialiased", "warning");
}

static void a_blurred_straight_edge(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    fill(pixels, 'c', 30, 0, 1, HEIGHT);
    fill(pixels, 'd', 31, 0, 1, HEIGHT);
    assert_not_found("antialiased");
    fill(pixels, 'e', 32, 0, 1, HEIGHT);
    assert_found("antialiased", "warning");
}

/* Each square of 2x2 px is a tile, so a side of n squares has 2n(n - 1) short borders. */
static const char *check_mosaic(int squares)
{
    int side = 2 * squares;
    uint32_t *pixels = scratch_memory(sizeof *pixels * (size_t)side * (size_t)side);
    for (int i = 0; i < side * side; i++) {
        pixels[i] = (uint32_t)(1 + i / side / 2 * squares + i % side / 2) << 8 | 0xff;
    }
    write_png("map/TILES.png", side, side, pixels);
    return run_expecting(1, "check map --strict");
}

static void too_many_findings(void **state)
{
    (void)state;
    assert_lacks(check_mosaic(71), "too-many-findings");
    const char *said = check_mosaic(72);
    assert_contains(said, "warning: 10000 borders are only a few pixels long");
    assert_contains(said, "warning: map/TILES.png: has 10224 findings of the kind short-border");
    assert_contains(said, "note: map/TILES.png: has 10082 findings of the kind corner-touch");
}

static void noise_as_jpeg_leaves_it(void **state)
{
    (void)state;
    uint32_t *pixels = two_tiles();
    uint64_t seed = 1;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (i % WIDTH >= 24 && i % WIDTH < 40) {
            pixels[i] += (uint32_t)(random_below(&seed, 4) << 16 | random_below(&seed, 4) << 8);
        }
    }
    write_png("map/TILES.png", WIDTH, HEIGHT, pixels);
    assert_found("antialiased", "warning");
}

static void no_province(void **state)
{
    (void)state;
    draw_areas(4, "aaabbbS\n", "");
    assert_not_found("no-province");
    paint("map/PROVINCES.png", "pppp...\n");
    assert_found("no-province", "warning b");
    paint("map/PROVINCES.png", "ppppp..\n");
    assert_not_found("no-province");
}

static void split_tile(void **state)
{
    (void)state;
    draw_areas(4, "aaaaaaaaaab\n", "");
    paint("map/PROVINCES.png", "pppppppppqq\n");
    assert_not_found("split-tile");
    paint("map/PROVINCES.png", "ppppppppqqq\n");
    assert_found("split-tile", "warning a");
    draw_areas_with(4, "aaaaaaaaaab\n", "", "province", "a,PROVINCE_1");
    assert_not_found("split-tile");
}

static void split_province(void **state)
{
    (void)state;
    draw_areas(4, "aaaaabbbbbc\n", "");
    paint("map/PROVINCES.png", "ppppppppppq\n");
    paint("map/REGIONS.png", "rrrrrrrrrss\n");
    assert_not_found("split-province");
    paint("map/REGIONS.png", "rrrrrrrrsss\n");
    assert_found("split-province", "warning PROVINCE_1");
    draw_areas_with(4, "aaaaabbbbbc\n", "", "region", "a,REGION_1");
    assert_not_found("split-province");
}

static void province_in_pieces(void **state)
{
    (void)state;
    draw_areas(4, "abc\n", "");
    paint("map/PROVINCES.png", "pqp\n");
    assert_found("province-in-pieces", "note PROVINCE_1");
    draw_areas(4, "abc\n", "\"wrap\": true");
    assert_not_found("province-in-pieces");
}

static void no_center(void **state)
{
    (void)state;
    draw_areas(4, "abc\n", "");
    paint("map/PROVINCES.png", "pqq\n");
    assert_not_found("no-center"); /* a game without centers */
    paint("map/CENTERS.png", "..x\n");
    assert_found("no-center", "note PROVINCE_1");
    paint("map/CENTERS.png", "x.x\n");
    assert_not_found("no-center");
}

static void centers_on_seas_and_islands(void **state)
{
    (void)state;
    const char *drawing = "SSSSSb\nSaSSSb\nSSSSSb\n";
    draw_areas(4, drawing, "");
    paint("map/CENTERS.png", "......\n.x.x..\n......\n");
    assert_found("center-on-sea", "warning S");
    assert_found("center-on-island", "warning a");
    draw_areas(4, drawing, "\"islands\": \"separate\"");
    paint("map/CENTERS.png", "......\n.x...x\n......\n");
    assert_not_found("center-on-sea");
    assert_not_found("center-on-island");
}

static void coast_mismatch(void **state)
{
    (void)state;
    draw_areas(4, "Sab\n", "");
    paint("map/COASTS.png", "..x\n");
    assert_found("coast-mismatch", "warning a, warning b");
    paint("map/COASTS.png", ".x.\n");
    assert_not_found("coast-mismatch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(repairs_point_at_the_largest),
        TEST(sea_sliver),
        TEST(a_crack_over_two_seas_is_no_river),
        TEST(a_crack_that_leads_from_the_open_sea),
        TEST(hidden_area),
        TEST(reused_color_on_a_map_of_few_tiles),
        TEST(markers_do_not_grow_without_end),
        TEST(a_blurred_straight_edge),
        TEST(too_many_findings),
        TEST(reused_color),
        TEST(tiny_area),
        TEST(antialiased),
        TEST(noise_as_jpeg_leaves_it),
        TEST(no_province),
        TEST(split_tile),
        TEST(split_province),
        TEST(province_in_pieces),
        TEST(no_center),
        TEST(centers_on_seas_and_islands),
        TEST(coast_mismatch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
