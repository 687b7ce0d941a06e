/* What a designer typed is never lost: by mapgen init --prune, or under an output. */
#include "support/support.h"

#include <stdio.h>

static const char *const table = "color,id,kind,name\n#610000,TILE_1,tile,Avon\n"
                                 "#620000,TILE_2,tile,Bree\n#630000,TILE_3,tile,Cork\n"
                                 "#730000,SEA_1,sea,Sound\n";

static void start_map(const char *tiles)
{
    remove_folder("map");
    paint("map/TILES.png", tiles);
    paint("map/SEAS.png", "ssss\n");
    write_text("map/areas.csv", table);
}

static const char *saved(const char *name)
{
    return read_bytes(text_of("map/%s", name), NULL);
}

static void assert_refused(const char *cause)
{
    const char *before = saved("areas.csv");
    int files = count_files("map");
    const char *said = run_expecting(1, "init map --prune");
    assert_contains(said, "unsafe-prune");
    assert_contains(said, cause);
    assert_string_equal(saved("areas.csv"), before);
    assert_int_equal(count_files("map"), files);
}

static void a_layer_that_is_missing_or_empty_stops_it(void **state)
{
    (void)state;
    start_map("....\n");
    assert_refused("the tile layer is empty");
    start_map("abc.\n");
    paint("map/SEAS.png", "....\n");
    assert_refused("the seas layer is missing or empty");
    paint("map/SEAS.png", "ssss\n");
    assert_int_equal(rename("map/SEAS.png", "map/SEAS_v2.png"), 0);
    assert_refused("SEAS_v2.png");
    assert_int_equal(remove("map/SEAS_v2.png"), 0);
    assert_refused("the seas layer is missing or empty");

    write_text("map/map.json", "{\"layers\": {\"seas\": false}}");
    assert_contains(run_expecting(0, "init map --prune"), "dropped Sound (SEA_1)");
}

static void damaged_paint_stops_it(void **state)
{
    (void)state;
    start_map("abc.\n");
    test_picture tiles = load_picture("map/TILES.png");
    for (int i = 0; i < tiles.width * tiles.height; i++) {
        tiles.pixels[i] -= tiles.pixels[i] == color_of('c') ? 0x90 : 0;
    }
    write_png("map/TILES.png", tiles.width, tiles.height, tiles.pixels);
    assert_refused("under half opacity");

    for (int i = 0; i < tiles.width * tiles.height; i++) {
        bool is_noisy = tiles.pixels[i] >> 24 == 'c';
        tiles.pixels[i] = is_noisy ? color_of('c') + 0x100 * (uint32_t)(i + 1) : tiles.pixels[i];
    }
    write_png("map/TILES.png", tiles.width, tiles.height, tiles.pixels);
    assert_refused("saved as JPEG");
}

static void blurred_lines_stop_it_if_many_colours_are_gone(void **state)
{
    (void)state;
    start_map("a\n");
    assert_int_equal(remove("map/SEAS.png"), 0);
    write_text("map/map.json", "{\"ink\": {\"colors\": \"black\"}, \"layers\": {\"seas\": false}}");
    paint_scaled("map/TILES.png", 1, "aaaa0#1zzzz\naaaa0#1zzzz\naaaa0#1zzzz\naaaa0#1zzzz\n");
    assert_refused("the lines are blurred");
}

static void a_lake_does_not_hide_that_the_seas_are_missing(void **state)
{
    (void)state;
    paint("map/TILES.png", "al\n");
    write_text("map/areas.csv",
               "color,kind\n#610000,tile\n#6c0000,sea\n#730000,sea\n#740000,sea\n");
    assert_refused("the seas layer is missing");
    write_text("map/areas.csv", "color,kind\n#610000,tile\n#6c0000,sea\n#730000,sea\n");
    assert_contains(run_expecting(0, "init map --prune"), "1 dropped");
}

static void colours_that_all_changed_stop_it(void **state)
{
    (void)state;
    paint("map/TILES.png", "acegikmoqs\n");
    run_expecting(0, "init map");
    paint("map/TILES.png", "bdfhjlnprt\n");
    assert_refused("10 colours have gone and 10 have come");
    assert_contains(build_expecting(1),
                    "no tile is painted #610000, but #620000 at 0,0 has no row");
    write_text("map/map.json", "{\"unlisted\": \"scenery\"}");
    paint("map/TILES.png", "abdfhjlnpr\n");
    write_text("map/areas.csv", text_of("%s#750000,X,tile\n", saved("areas.csv")));
    assert_refused("10 colours have gone and 9 have come");
    paint("map/TILES.png", "aaaaaaaaaa\n");
    assert_contains(run_expecting(0, "init map --prune"), "10 dropped");
}

static void dropped_rows_are_named_and_every_old_table_is_kept(void **state)
{
    (void)state;
    start_map("abc.\n");
    run_expecting(0, "init map --prune");
    assert_false(exists("map/areas.csv.bak"));

    paint("map/TILES.png", "bbc.\n");
    assert_contains(run_expecting(0, "init map --prune"), "line 2: dropped Avon (TILE_1)");
    const char *second = saved("areas.csv");
    assert_lacks(second, "Avon");
    paint("map/TILES.png", "ccc.\n");
    assert_contains(run_expecting(0, "init map --prune"), "areas.csv.2.bak");
    assert_string_equal(saved("areas.csv.bak"), table);
    assert_string_equal(saved("areas.csv.2.bak"), second);
    assert_lacks(run_expecting(0, "check map"), ".bak");
}

static void a_recoloured_tile_keeps_its_row(void **state)
{
    (void)state;
    start_map("azc.\n");
    assert_contains(run_expecting(1, "init map --prune"),
                    "Bree may have been recoloured to #7a0000");
    assert_string_equal(saved("areas.csv"), table);

    assert_contains(run_expecting(1, "init map"), "Bree may have been recoloured to #7a0000");
    assert_contains(run_expecting(0, "init map --prune"), "dropped Bree");
    assert_contains(saved("areas.csv"), "#7a0000,TILE_4,tile");

    start_map("acc.\n");
    paint("map/SEAS.png", "sstt\n");
    paint("map/TILES.png", "a.c.\n");
    assert_contains(run_expecting(0, "init map --prune"), "dropped Bree");
}

static void a_dropped_id_is_never_given_again(void **state)
{
    (void)state;
    static const char *const configs[][2] = {
        {"{}", "{\"retired_ids\": [\"TILE_3\"]}"},
        {"{\r\n\t\"name\": \"}\"\r\n}\r\n",
         "{\r\n\t\"name\": \"}\",\r\n\t\"retired_ids\": [\"TILE_3\"]\r\n}\r\n"},
        {"{\"retired_ids\": [ ], \"name\": \"]\"}",
         "{\"retired_ids\": [\"TILE_3\" ], \"name\": \"]\"}"},
        {"{\"retired_ids\": [\"SEA_9\"]}", "{\"retired_ids\": [\"SEA_9\", \"TILE_3\"]}"},
        {"{\"retired_ids\": \"SEA_9\" }", "{\"retired_ids\": [\"SEA_9\", \"TILE_3\"] }"},
        {"\xef\xbb\xbf{\"name\": \"\xc3\xa9\", \"retired_ids\": null}",
         "\xef\xbb\xbf{\"name\": \"\xc3\xa9\", \"retired_ids\": [\"TILE_3\"]}"},
        {NULL, NULL}};
    for (size_t i = 0; i < sizeof configs / sizeof *configs; i++) {
        start_map("abb.\n");
        if (configs[i][0]) {
            write_text("map/map.json", configs[i][0]);
        }
        run_expecting(0, "init map --prune");
        assert_contains(saved("map.json"), configs[i][1] ? configs[i][1] : "[\"TILE_3\"]");
        paint("map/TILES.png", "abz.\n");
        build_expecting(0);
        assert_query("SELECT id FROM areas WHERE color = '#7a0000'", "TILE_4");
    }
}

static void nor_is_that_of_a_group_that_only_the_table_made(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    const char *tile = "color,id,kind,name,province\n#610000,TILE_1,tile,,";
    write_text("map/areas.csv", text_of("%s\nnone,PROVINCE_1,province,Old,\n", tile));
    run_expecting(0, "init map --prune");
    write_text("map/areas.csv", text_of("%sNew\n", tile));
    build_expecting(0);
    assert_query("SELECT id FROM provinces", "PROVINCE_2");
}

static void a_dataset_never_replaces_a_config(void **state)
{
    (void)state;
    start_map("abc.\n");
    write_text("variant/map.json", "{\"name\": \"Mine\"}");
    assert_contains(run_expecting(2, "map -o variant/map.json"), "file-exists");
    assert_contains(read_bytes("variant/map.json", NULL), "Mine");
    run_expecting(0, "map -o out/map.json");
    run_expecting(0, "map -o out/map.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_layer_that_is_missing_or_empty_stops_it),
        TEST(damaged_paint_stops_it),
        TEST(blurred_lines_stop_it_if_many_colours_are_gone),
        TEST(a_lake_does_not_hide_that_the_seas_are_missing),
        TEST(colours_that_all_changed_stop_it),
        TEST(dropped_rows_are_named_and_every_old_table_is_kept),
        TEST(a_recoloured_tile_keeps_its_row),
        TEST(a_dropped_id_is_never_given_again),
        TEST(nor_is_that_of_a_group_that_only_the_table_made),
        TEST(a_dataset_never_replaces_a_config),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
