/* Layers that were saved with a background. */
#include "support/support.h"

static void a_background_is_found_among_loose_seas_and_scenery(void **state)
{
    (void)state;
    paint("map/TILES.png", "aabbcc#gggg\n");
    paint("map/SEAS.png", "ssssssstuvw\n");
    const char *said = build_expecting(1);
    assert_contains(said, "#670000 (at 28,0) buries the seas");
    assert_contains(said, "\"blank\"");
    run_expecting(1, "init map");
    assert_false(exists("map/areas.csv"));

    write_text("map/map.json", "{\"blank\": [\"#670000\"]}");
    build_expecting(0);
    assert_query("SELECT count(*) FROM areas WHERE kind = 'sea'", "4");
}

static void a_large_tile_over_loose_seas_is_at_most_doubted(void **state)
{
    (void)state;
    paint("map/TILES.png", "aaaaaaaab_\naaaaaaaab_\n");
    paint("map/SEAS.png", "ssssssssss\ntttttttttt\n");
    assert_contains(build_expecting(0), "#610000 (at 0,0) looks like its background");

    paint("map/TILES.png", "aaaaaaab__\naaaaaaab__\n");
    assert_lacks(build_expecting(0), "likely-background");
}

static void a_blank_colour_need_not_be_the_background(void **state)
{
    (void)state;
    paint("map/TILES.png", "abg___\n");
    paint("map/SEAS.png", "sssstt\n");
    write_text("map/map.json", "{\"blank\": [\"#670000\"]}");
    build_expecting(0);
    assert_query("SELECT pixels FROM areas WHERE kind = 'sea'", "32 32");

    paint("map/TILES.png", "ab#ggg\n");
    build_expecting(0);
    assert_query("SELECT pixels FROM areas WHERE kind = 'sea'", "16 32");
}

static void a_background_of_ink_is_an_error(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab####\n");
    paint("map/SEAS.png", "..sstt\n");
    write_text("map/map.json", "{\"ink\": {\"colors\": [\"#000000\"]}}");
    assert_contains(build_expecting(1), "buries the seas, because it is also the ink");
}

static void the_background_of_another_layer_gets_a_warning(void **state)
{
    (void)state;
    const struct {
        const char *path, *flattened, *clean, *kind;
    } layers[] = {{"map/SEAS.png", "ggggsst\n", "....sst\n", "sea"},
                  {"map/PROVINCES.png", "ppqgggg\n", "ppq....\n", "province"},
                  {"map/REGIONS.png", "rrrgggg\n", "rrr....\n", "region"}};
    paint("map/TILES.png", "abcd...\n");
    for (int i = 0; i < 3; i++) {
        paint(layers[i].path, layers[i].flattened);
        write_text("map/areas.csv", text_of("color,kind\n#670000,%s\n", layers[i].kind));
        const char *said = run("map -o out.db --no-backgrounds").err;
        assert_contains(said, text_of("%s: has no transparency, and #670000", layers[i].path));

        write_text("map/areas.csv", text_of("color,kind,name\n#670000,%s,G\n", layers[i].kind));
        assert_lacks(run("map -o out.db --no-backgrounds").err, "likely-background");
        paint(layers[i].path, layers[i].clean);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_background_is_found_among_loose_seas_and_scenery),
        TEST(a_large_tile_over_loose_seas_is_at_most_doubted),
        TEST(a_blank_colour_need_not_be_the_background),
        TEST(a_background_of_ink_is_an_error),
        TEST(the_background_of_another_layer_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
