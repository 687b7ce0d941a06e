/* Paint and typed colours that a build passes over, and rows that find their colour or do not. */
#include "support/findings.h"

#include <math.h>

enum {
    SIDE = 40
};

/* A round dot on each of two tiles, whose alpha falls from its peak to nothing over `feather`. */
static void draw_dots(const char *layer, int left_peak, int right_peak, double feather)
{
    paint_scaled("map/TILES.png", SIDE / 4, "aaaabbbb\naaaabbbb\naaaabbbb\n.aaabbbb\n");
    uint32_t pixels[2 * SIDE * SIDE];
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        int x = i % (2 * SIDE);
        int y = i / (2 * SIDE);
        double share = (4 + feather - hypot(x % SIDE - 20, y - 20)) / feather;
        int peak = x < SIDE ? left_peak : right_peak;
        pixels[i] = 0x70000000 | (uint32_t)(peak * fmax(0, fmin(1, share)));
    }
    write_png(text_of("map/%s.png", layer), 2 * SIDE, SIDE, pixels);
}

static void faint_paint_is_reported_in_any_layer(void **state)
{
    (void)state;
    static const char *const layers[] = {"SEAS", "PROVINCES", "REGIONS", "CENTERS", "COASTS"};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
        remove_folder("map");
        draw_dots(layers[i], 100, 100, 1);
        assert_contains(run_expecting(1, "check map --strict"), "all of its paint is under half");
        draw_dots(layers[i], 255, 127, 6);
        assert_found("faint-paint", "warning");
        assert_string_equal(places_of("faint-paint"), "60,16");
    }
}

static void a_faint_stroke_is_reported_unless_it_edges_paint(void **state)
{
    (void)state;
    draw_dots("CENTERS", 255, 0, 1);
    test_picture layer = load_picture("map/CENTERS.png");
    for (int y = 10; y < 30; y++) {
        layer.pixels[y * layer.width + 60] = layer.pixels[y * layer.width + 61] = 0x70000064;
    }
    write_png("map/CENTERS.png", layer.width, layer.height, layer.pixels);
    assert_found("faint-paint", "warning");
    for (int y = 10; y < 30; y++) {
        layer.pixels[y * layer.width + 62] = 0x700000ff;
    }
    write_png("map/CENTERS.png", layer.width, layer.height, layer.pixels);
    assert_not_found("faint-paint");
}

static void a_soft_edge_is_no_faint_paint(void **state)
{
    (void)state;
    for (int feather = 1; feather <= 14; feather += 13) {
        draw_dots("CENTERS", 255, 128, feather);
        assert_not_found("faint-paint");
    }
    draw_dots("CENTERS", 255, 3, 1);
    assert_not_found("faint-paint");
    draw_dots("CENTERS", 0, 0, 1);
    assert_not_found("faint-paint");
    draw_dots("CENTERS", 3, 3, 1);
    assert_found("faint-paint", "warning");
}

static void a_typed_colour_that_matches_nothing_is_reported(void **state)
{
    (void)state;
    paint("map/TILES.png", "a#z\n");
    static const char *const cases[][2] = {
        {"\"ink\": {\"colors\": \"black\"}", ""},
        {"\"ink\": {\"colors\": \"#020000\"}", "warning"},
        {"\"ink\": {\"colors\": \"#020000\", \"tolerance\": 2}", ""},
        {"\"ink\": {\"colors\": [\"black\", \"blue\"]}", "note"},
        {"\"blank\": \"#7a0000\"", ""},
        {"\"blank\": \"blue\"", "warning"},
        {"\"blank\": [\"black\", \"#7b0000\"]", "warning"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text("map/map.json", text_of("{%s}", cases[i][0]));
        assert_found("unused-color", cases[i][1]);
    }
    assert_contains(build_expecting(0), "#7b0000, but map/TILES.png has #7a0000 at 8,0");
}

static void a_picture_that_is_mostly_scenery_is_reported(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a___#___\n", "warning"}, {"a___a___\n", "note"}, {"aaaa_#__\n", ""}, {"a.......\n", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        paint("map/TILES.png", cases[i][0]);
        assert_found("mostly-scenery", cases[i][1]);
    }
    paint("map/TILES.png", "a____#___\n");
    write_text("map/areas.csv", "color,name\n#610000,Isle\n");
    assert_found("mostly-scenery", "note");

    paint("map/TILES.png", "abcd\n");
    write_text("map/map.json", "{\"unlisted\": \"scenery\"}");
    write_text("map/areas.csv", "color\n#610000\n");
    assert_contains(run_expecting(1, "check map --strict"), "75% of the picture is scenery");
}

static void three_columns_may_spell_a_colour(void **state)
{
    (void)state;
    const char *names = "SELECT name FROM areas ORDER BY color";
    paint("map/TILES.png", "aba\n");
    static const char *const tables[] = {"name,Red,Green,Blue\nA,97,0,0\nB,98,0,0\n",
                                         "id;name;R;G;B;x;y\nP;A;97;0;0;6.0;2\nQ;B;98;0;0;6;2\n",
                                         "id,name,r,g,b\nTILE_2,A,97,0,0\nTILE_1,B,98,0,0\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        write_text("map/areas.csv", tables[i]);
        run_expecting(0, "check map --strict");
        run_expecting(0, "init map");
        build_expecting(0);
        assert_query(names, "A B");
        assert_query("SELECT count(*) FROM properties", "6");
    }
    write_text("map/areas.csv", "name,R,G,B,x,y\nA,98,0,0,2,2\nB,97,0,0,6,2\n");
    assert_found("color-mismatch", "warning, warning");
    build_expecting(0);
    assert_query(names, "A B");

    /* Colours that are not painted are only the designer's own columns. */
    write_text("map/areas.csv", "id,name,R,G,B,x,y\nTILE_1,A,1,2,3,,\n,B,4,5,6,6,2\n");
    build_expecting(0);
    assert_query(names, "A B");
    write_text("map/areas.csv", "name,R,G,B\nLost,1,2,3\n");
    assert_contains(build_expecting(1), "no tile or sea is painted #010203");
}

static void a_row_that_finds_nothing_is_named(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", "name,color,id,x,y\nGone,#123456,G\nFar,,,99,0\nLost,,TILE_9\n"
                                "Bad,#12345\n");
    write_text("map/map.json", "{\"links\": [{\"add\": [\"Gone\", \"Bad\"]}]}");
    const char *said = build_expecting(1);
    assert_contains(said, "The row is for Gone (G).");
    assert_contains(said, "The row is for Far.");
    assert_contains(said, "The row is for Lost (TILE_9).");
    assert_lacks(said, "unknown-area");
}

static void a_missing_layer_is_one_error(void **state)
{
    (void)state;
    paint("map/TILES.png", "a..\n");
    write_text("map/areas.csv", "kind,color,unit\ntile,#610000,navy\nsea,#730000\nsea,#740000\n");
    const char *said = build_expecting(1);
    assert_int_equal(count_of(said, "error: "), 1);
    assert_contains(said, "the 2 rows for seas");
}

static void whatever_names_an_id_that_can_move_gets_a_note(void **state)
{
    (void)state;
    static const char *const mentions[] = {
        "{\"links\": [{\"add\": [\"Start\", \"tile_3\"]}]}",
        "{\"links\": [{\"add\": [\"Start\", \"TILE_2/nc\"]}]}",
        "{\"coasts\": {\"TILE_2\": {\"all\": [\"North\", \"South\"]}}}",
        "{\"accept\": [{\"code\": \"split-coast\", \"areas\": [\"TILE_2\"]}]}"};
    for (size_t i = 0; i < sizeof mentions / sizeof *mentions; i++) {
        remove_folder("map");
        paint("map/TILES.png", "...\nabc\n...\n");
        paint("map/SEAS.png", "sss\nsss\nttt\n");
        write_text("map/areas.csv", "color,name\n#610000,Start\n#730000,North\n#740000,South\n");
        assert_not_found("unpinned-id");
        write_text("map/map.json", mentions[i]);
        assert_found("unpinned-id", "note");
        assert_contains(run_expecting(0, "diff map map"), "unpinned-id");
        run_expecting(0, "init map");
        assert_not_found("unpinned-id");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(faint_paint_is_reported_in_any_layer),
        TEST(a_faint_stroke_is_reported_unless_it_edges_paint),
        TEST(a_soft_edge_is_no_faint_paint),
        TEST(a_typed_colour_that_matches_nothing_is_reported),
        TEST(a_picture_that_is_mostly_scenery_is_reported),
        TEST(three_columns_may_spell_a_colour),
        TEST(a_row_that_finds_nothing_is_named),
        TEST(a_missing_layer_is_one_error),
        TEST(whatever_names_an_id_that_can_move_gets_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
