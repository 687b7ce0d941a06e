/* OpenRaster files, and how the layers of any layered file are found. */
#include "support/formats.h"

#include <string.h>
#include <zip.h>

#define TILES "<layer name='Tiles' src='data/tiles.png'/>"

static void write_archive(const char *xml, byte_list tiles)
{
    paint("seas.png", "sss\nsss\n");
    byte_list seas = bytes_of("seas.png");
    zip_t *zip = zip_open("map.ora", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    add_zip_entry(zip, "mimetype", "image/openraster", 16);
    add_zip_entry(zip, xml ? "stack.xml" : "other.xml", xml, xml ? strlen(xml) : 0);
    add_zip_entry(zip, "data/tiles.png", tiles.at, tiles.size);
    add_zip_entry(zip, "data/seas.png", seas.at, seas.size);
    assert_int_equal(zip_close(zip), 0);
}

/* The canvas is 3x2 letters, the tiles are 2x1, and the seas cover the canvas. */
static void write_ora(const char *layers)
{
    paint("tiles.png", "ab\n");
    write_archive(text_of("<?xml version='1.0' encoding='UTF-8'?>\n"
                          "<image w='12' h='8'><stack name='Tiles'>%s</stack></image>",
                          layers),
                  bytes_of("tiles.png"));
}

static void assert_tiles(const char *layers, const char *drawing)
{
    write_ora(layers);
    paint("map/TILES.png", drawing);
    assert_string_equal(areas_of("map.ora"), areas_of("map"));
}

static void assert_layers_refused(const char *layers, const char *cause)
{
    write_ora(layers);
    assert_refused("map.ora", cause);
}

static void layers_are_placed_on_the_canvas(void **state)
{
    (void)state;
    assert_tiles(TILES, "ab.\n...\n");
    assert_tiles("<layer name='Tiles' src='data/tiles.png' x='4' y='4.0'/>", "...\n.ab\n");
    assert_tiles("<layer name='Tiles' src='data/tiles.png' x='-4'/>", "b..\n...\n");
    assert_tiles("<layer name='Tiles' src='data/seas.png' x='8' y='-4'/>", "..s\n...\n");
    assert_tiles("<stack name='Land' y='4' visibility='hidden'>" TILES "</stack>", "...\nab.\n");
    assert_tiles("<layer name='Tiles' src='data/tiles.png' opacity='0.5'/>", "ab.\n...\n");
    paint("map/SEAS.png", "sss\nsss\n");
    assert_tiles(TILES "<layer name='Seas' src='data/seas.png' x='0' y='0'/>"
                       "<layer name='Centers' src='data/seas.png' x='-99' y='99'/>",
                 "ab.\n...\n");
}

static void names_are_read_forgivingly(void **state)
{
    (void)state;
    static const char *const names[] = {"TILE copy", "Tiles #1",      " tiles ",   "02_Tiles",
                                        "TILES.png", "Copy of Tiles", "Tile layer"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_tiles(text_of("<layer name='%s' src='data/tiles.png'/>"
                             "<layer name='Sea monsters' src='data/seas.png'/>"
                             "<layer name='Textiles' src='data/seas.png'/>",
                             names[i]),
                     "ab.\n...\n");
    }
    assert_layers_refused("<layer name='Land' src='data/tiles.png'/><layer name='Water'/>",
                          "the file has \"Land\", \"Water\"");
}

static void a_lone_layer_is_the_tiles(void **state)
{
    (void)state;
    const char *lone = "<layer name='provinces.bmp' src='data/tiles.png'/>";
    assert_tiles(lone, "ab.\n...\n");
    assert_query("SELECT count(*), count(province) FROM areas", "2|0");
    assert_tiles(text_of("<stack name='Tiles'>%s</stack>", lone), "ab.\n...\n");
    assert_tiles(text_of("%s<layer name='background' mypaint:background-tile='t.png'/>", lone),
                 "ab.\n...\n");
    assert_lacks(run_expecting(0, "check map.ora"), "unused-layer");
    write_text("map.json", "{\"layers\": {\"seas\": \"provinces.bmp\"}}");
    assert_refused("map.ora", "no layer is named \"tiles\"");
}

/* Builds a file whose tiles are the layer `tiles`, with one other layer. */
static const char *build_beside(const char *tiles, const char *other, const char *provinces)
{
    write_ora(text_of("<layer name='%s' src='data/seas.png'/>"
                      "<layer name='%s' src='data/tiles.png'/>",
                      other, tiles));
    write_text("map.json",
               text_of("{\"layers\": {\"tiles\": \"%s\", \"provinces\": %s}}", tiles, provinces));
    return run_expecting(0, "map.ora -o out.db --no-backgrounds");
}

static void a_copy_of_the_tiles_is_no_province_layer(void **state)
{
    (void)state;
    static const char *const copies[][2] = {{"provinces.bmp", "provinces.bmp copy"},
                                            {"provinces.bmp copy", "provinces.bmp"},
                                            {"Provinces", "Copy of Provinces"},
                                            {"Provinces", "Provinces #1"},
                                            {"provinces.bmp", "provinces.bmp old"}};
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
        const char *said = build_beside(copies[i][0], copies[i][1], "null");
        assert_contains(said, "is taken for a copy of the tile layer");
        assert_lacks(said, "warning");
        assert_query("SELECT count(province) FROM areas", "0");
    }
    static const char *const real[][3] = {{"provinces.bmp", "Provinces", "null"},
                                          {"provinces.bmp", "PROVINCE copy", "null"},
                                          {"Land", "Provinces copy", "null"},
                                          {"Provinces", "Provinces #1", "\"Provinces #1\""}};
    for (size_t i = 0; i < sizeof real / sizeof *real; i++) {
        build_beside(real[i][0], real[i][1], real[i][2]);
        assert_query("SELECT count(province) FROM areas", "2");
    }
}

static void a_layer_can_be_switched_off(void **state)
{
    (void)state;
    assert_lacks(build_beside("Tiles", "Provinces v2", "false"), "unused-layer");
    assert_lacks(build_beside("Tiles", "Provinces", "false"), "unused-layer");
    assert_query("SELECT count(province) FROM areas", "0");
}

static void mypaints_pigment_mode_is_normal(void **state)
{
    (void)state;
    assert_tiles("<stack composite-op='mypaint:spectral-wgm'><layer name='Tiles' "
                 "src='data/tiles.png' composite-op='mypaint:spectral-wgm'/></stack>",
                 "ab.\n...\n");
}

static void rivals_are_never_passed_over_in_silence(void **state)
{
    (void)state;
    assert_layers_refused(TILES "<layer name='TILE' src='data/seas.png'/>",
                          "\"Tiles\" and \"TILE\" are both");
    assert_tiles("<layer name='Tiles copy' src='data/seas.png'/>" TILES, "ab.\n...\n");
    assert_contains(run_expecting(0, "map.ora -o out.db --no-backgrounds"),
                    "\"Tiles copy\" is not read");
    assert_tiles("<stack name='Tiles'>" TILES "</stack>", "ab.\n...\n");
    assert_layers_refused("<stack name='Tiles'>" TILES
                          "<layer name='Islands' src='data/seas.png'/></stack>",
                          "\"Tiles\" is a layer group");
}

static void a_misspelled_layer_gets_a_warning(void **state)
{
    (void)state;
    write_ora(TILES "<layer name='Provinses' src='data/seas.png'/>");
    assert_contains(run_expecting(0, "map.ora -o out.db --no-backgrounds"),
                    "\"Provinses\" is not read, and the map has no provinces layer");
    static const char *const near[] = {"Centers v2", "Supply centres", "europe_centers.png"};
    for (size_t i = 0; i < sizeof near / sizeof *near; i++) {
        assert_contains(build_beside("Tiles", near[i], "null"),
                        text_of("warning: map.ora: \"%s\" is not read", near[i]));
    }
    static const char *const far[] = {"Province labels", "The Seven Seas", "Old tiles"};
    for (size_t i = 0; i < sizeof far / sizeof *far; i++) {
        assert_lacks(build_beside("Tiles", far[i], "null"), "unused-layer");
    }
    write_ora("<stack name='Land and seas'>" TILES "</stack>");
    assert_lacks(run_expecting(0, "check map.ora"), "unused-layer");
}

static void an_assigned_layer_is_not_taken_twice(void **state)
{
    (void)state;
    write_ora("<layer name='Provinces' src='data/tiles.png'/>");
    write_text("map.json", "{\"layers\": {\"tiles\": \"Provinces\"}}");
    run_expecting(0, "map.ora -o out.db --no-backgrounds");
    assert_query("SELECT count(*), count(province) FROM areas", "2|0");
}

static void what_cannot_be_read_faithfully_is_named(void **state)
{
    (void)state;
    const char *eraser = "<layer name='Mask' src='data/seas.png' composite-op='svg:dst-in'/>";
    assert_layers_refused(text_of("%s" TILES, eraser), "masked by the layer \"Mask\"");
    assert_tiles(text_of("<stack>%s</stack>" TILES "%s", eraser, eraser), "ab.\n...\n");
    assert_layers_refused("<stack name='Land' composite-op='svg:multiply'>" TILES "</stack>",
                          "its group \"Land\" has the blend mode \"svg:multiply\"");
    assert_layers_refused("<layer name='Tiles' composite-op='svg:src-atop'/>", "Inherit Alpha");
    assert_layers_refused("<stack opacity='0.25'>" TILES "</stack>",
                          "25% together with its groups");
    assert_layers_refused("<layer name='Tiles' src='data/tiles.png'><filter/></layer>", "filter");
    assert_layers_refused("<layer name='Tiles' src='stack.xml'/>", "not kept as PNG");
}

static void paths_stay_inside_the_archive(void **state)
{
    (void)state;
    static const char *const paths[] = {"../tiles.png", "data/../../tiles.png", "/tiles.png",
                                        "..\\tiles.png", "file:tiles.png"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_layers_refused(text_of("<layer name='Tiles' src='%s'/>", paths[i]),
                              "outside the archive");
    }
    assert_layers_refused("<layer name='Tiles' src='tiles.png'/>", "missing from the archive");
}

static void bombs_are_refused(void **state)
{
    (void)state;
    assert_layers_refused(repeated("<stack>", 500), "at most 100 deep");
    assert_layers_refused(repeated("<unknown>", 500), "nested too deeply");
    assert_layers_refused(repeated("<layer/>", 10001), "limit of 10000 layers");
    assert_layers_refused(repeated(repeated(" ", 1000), 9000), "limit of 8 MB");
    byte_list tiles = bytes_of("tiles.png");
    write_archive("<!DOCTYPE image [<!ENTITY a 'aa'>]><image w='1' h='1'/>", tiles);
    assert_refused("map.ora", "entities");
    write_archive("<image w='70000' h='1'><stack>" TILES "</stack></image>", tiles);
    assert_refused("map.ora", "limit of 65535");
    patch_big(&tiles, 16, (uint64_t)60000 << 32 | 60000, 8);
    write_archive("<image w='9' h='9'><stack>" TILES "</stack></image>", tiles);
    assert_refused("map.ora", "far more than its 9x9 canvas");
}

static void damage_is_refused(void **state)
{
    (void)state;
    assert_layers_refused("<layer>", "stack.xml, line 2");
    assert_layers_refused("<layer name='Tiles' src='data/tiles.png' x='1.5'/>", "whole number");
    write_archive(NULL, bytes_of("tiles.png"));
    assert_refused("map.ora", "no stack.xml");
    write_ora(TILES);
    assert_truncations_refused("map.ora", "map.ora", bytes_of("map.ora").size);
    assert_true(percent_of_damage_refused("map.ora", "map.ora") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(layers_are_placed_on_the_canvas),
        TEST(names_are_read_forgivingly),
        TEST(a_lone_layer_is_the_tiles),
        TEST(a_copy_of_the_tiles_is_no_province_layer),
        TEST(a_layer_can_be_switched_off),
        TEST(mypaints_pigment_mode_is_normal),
        TEST(rivals_are_never_passed_over_in_silence),
        TEST(a_misspelled_layer_gets_a_warning),
        TEST(an_assigned_layer_is_not_taken_twice),
        TEST(what_cannot_be_read_faithfully_is_named),
        TEST(paths_stay_inside_the_archive),
        TEST(bombs_are_refused),
        TEST(damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
