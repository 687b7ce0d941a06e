/* Files that GIMP 2.10 really wrote; see fixtures/gimp/make.scm. */
#include "support/formats.h"

#define GIMP FIXTURES "/gimp/"

static void paint_tiles(void)
{
    paint_scaled("map/TILES.png", 10,
                 ".........\n"
                 ".aaaabbb.\n"
                 ".aaaabbb.\n"
                 ".aaaabbb.\n"
                 ".....bbb.\n"
                 ".....bbb.\n"
                 ".....bbb.\n");
}

static const char *paint_seas(const char *path)
{
    const char *row = "sssssssss\n";
    paint_scaled(path, 10, text_of("%s%s%s%s%s%s%s", row, row, row, row, row, row, row));
    return path;
}

static void layered_files_give_the_same_areas_as_their_layers(void **state)
{
    (void)state;
    static const char *const names[] = {"plain", "zlib", "untidy", "masks", "deep", "indexed"};
    paint_tiles();
    paint_seas("map/SEAS.png");
    const char *expected = areas_of("map");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_string_equal(areas_of(text_of(GIMP "%s.xcf", names[i])), expected);
    }
    areas_of(GIMP "grey.xcf");
    assert_query("SELECT id, color, pixels FROM areas ORDER BY id",
                 "SEA_1|#737373|3300 TILE_1|#616161|1200 TILE_2|#626262|1800");
}

static void exported_pictures_give_the_same_areas(void **state)
{
    (void)state;
    static const char *const formats[] = {"bmp", "tif", "gif"};
    paint_tiles();
    const char *expected = areas_of("map");
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        save_bytes(text_of("%s/tiles.%s", formats[i], formats[i]),
                   bytes_of(text_of(GIMP "tiles.%s", formats[i])));
        assert_string_equal(areas_of(formats[i]), expected);
    }
}

static void what_cannot_be_read_faithfully_is_named(void **state)
{
    (void)state;
    assert_refused(GIMP "refused-float.xcf", "floating point precision");
    assert_refused(GIMP "refused-linear.xcf", "linear light precision");
    assert_refused(GIMP "refused-multiply.xcf", "layer \"Tiles\": has the blend mode \"Multiply\"");
    assert_refused(GIMP "refused-clipped.xcf", "layer \"Tiles\": has a composite mode");
    assert_refused(GIMP "refused-faint.xcf", "layer \"Seas\": has an opacity of 30%");
    assert_refused(GIMP "refused-floating.xcf", "layer \"Tiles\": has a floating selection");
    assert_refused(GIMP "refused-group.xcf", "\"Tiles\" is a layer group");
    assert_refused(GIMP "refused-group-mask.xcf", "its group \"Land\" has a layer mask");
}

static void map_json_names_a_layer_or_a_file(void **state)
{
    (void)state;
    save_bytes("map.xcf", bytes_of(GIMP "refused-group.xcf"));
    write_text("map.json", "{\"layers\": {\"tiles\": \"france\"}}");
    run_expecting(0, "map.xcf -o out.db --no-backgrounds");
    assert_query("SELECT id, pixels FROM areas ORDER BY id", "SEA_1|3300 TILE_1|1200 TILE_2|1800");

    write_text("map.json", "{\"layers\": {\"tiles\": \"Spain\"}}");
    assert_refused("map.xcf", "which has \"Tiles\", \"France\", \"Seas\"");

    /* The faint layer of the file is then not used, and so does no harm. */
    save_bytes("map.xcf", bytes_of(GIMP "refused-faint.xcf"));
    write_text("map.json", text_of("{\"layers\": {\"seas\": \"%s\"}}", paint_seas("water.png")));
    run_expecting(0, "map.xcf -o out.db --no-backgrounds");
    assert_query("SELECT id, pixels FROM areas ORDER BY id", "SEA_1|3300 TILE_1|1200 TILE_2|1800");
}

static void a_layered_file_may_be_one_layer_of_a_folder(void **state)
{
    (void)state;
    paint_tiles();
    save_bytes("map/Seas.xcf", bytes_of(GIMP "plain.xcf"));
    assert_string_equal(areas_of("map"), areas_of(GIMP "plain.xcf"));
}

static void damage_is_survived(void **state)
{
    (void)state;
    static const char *const names[] = {"zlib", "masks", "untidy", "indexed"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        save_bytes("map.xcf", bytes_of(text_of(GIMP "%s.xcf", names[i])));
        assert_true(percent_of_damage_refused("map.xcf", "map.xcf") > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(layered_files_give_the_same_areas_as_their_layers),
        TEST(exported_pictures_give_the_same_areas),
        TEST(what_cannot_be_read_faithfully_is_named),
        TEST(map_json_names_a_layer_or_a_file),
        TEST(a_layered_file_may_be_one_layer_of_a_folder),
        TEST(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
