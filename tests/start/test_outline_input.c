/* mapgen outline: awkward geography, wrong calls, and files that are there already. */
#include "support/geography.h"

#include <stdlib.h>
#include <string.h>

#define SIZES "SELECT name, pixels FROM areas WHERE kind = 'tile' ORDER BY name"

static void every_spelling_of_the_antimeridian_gives_one_shape(void **state)
{
    (void)state;
    const char *spellings[] = {
        "[[[178,0],[-178,0],[-178,2],[178,2],[178,0]]]",
        "[[[178,0],[182,0],[182,2],[178,2],[178,0]]]",
        "[[[-182,0],[-178,0],[-178,2],[-182,2],[-182,0]]]",
        "[[[178,0],[180,0],[-180,0],[-178,0],[-178,2],[-180,2],[180,2],[178,2],[178,0]]]",
    };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        write_land(polygon_feature("Isle", "A", spellings[i]), NULL);
        outline_cleanly("--crs 4326 --extent 175,-2,185,4 --size 200 --simplify 0");
        assert_query(SIZES, "Isle|3200");
        assert_null(strstr(outline_cleanly("--size 200"), "repaired-polygon"));
        assert_query("SELECT pixels BETWEEN 14000 AND 16500 FROM areas WHERE kind = 'tile'", "1");
    }
}

static const char *outline_text(int exit_code, const char *path, const char *text)
{
    write_text(path, text);
    return run_expecting(exit_code, text_of("outline %s -o map --force --size 100 --seas 0 "
                                            "--source-crs EPSG:4326",
                                            path));
}

static void assert_both_are_tiles(const char *path, const char *text)
{
    outline_text(0, path, text);
    build_expecting(0);
    assert_query("SELECT name FROM areas WHERE kind = 'tile' ORDER BY name", "East West");
}

static const char *with_sorted_keys(const char *name, int west)
{
    return text_of("{\"geometry\": {\"coordinates\": [[[%d,0],[%d,0],[%d,1],[%d,1],[%d,0]]], "
                   "\"type\": \"Polygon\"}, \"properties\": {\"name\": \"%s\", "
                   "\"note\": \"\\\"}}{\\\\\"}, \"type\": \"Feature\"}",
                   west, west + 1, west + 1, west, west, name);
}

static void no_feature_of_a_sequence_is_lost(void **state)
{
    (void)state;
    const char *west = with_sorted_keys("West", 0);
    const char *east = with_sorted_keys("East", 1);
    assert_both_are_tiles("land.geojsonl", text_of("%s\n%s\n", west, east));
    assert_both_are_tiles("land.json", text_of("%s\r\n\r\n%s", west, east));
    outline_text(0, "land.json", west);
    assert_contains(outline_text(2, "land.json", text_of("%s%s", west, east)),
                    "2 JSON objects, of which only 1");
    assert_contains(
        outline_text(2, "land.json", text_of("%s\n{\"type\": \"feat\"}\n%s", west, east)),
        "3 JSON objects, of which only 2");
}

#define WEST_ROW "West,\"POLYGON ((0 0,1 0,1 1,0 1,0 0))"
#define EAST_ROW "East,\"POLYGON ((1 0,2 0,2 1,1 1,1 0))\"\r\n"

static void a_csv_is_read_whole_or_refused_with_the_cause(void **state)
{
    (void)state;
    const char *rows = WEST_ROW "\"\r\n" EAST_ROW;
    static const char *const headings[] = {"WKT", "geometry", "The_Geom", "Geo Shape"};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++) {
        assert_both_are_tiles("land.csv", text_of("name,%s\r\n%s", headings[i], rows));
    }
    assert_contains(outline_text(2, "land.csv", text_of("My land,\r\nname,WKT\r\n%s", rows)),
                    "the first line must name the columns");
    assert_contains(outline_text(2, "land.csv", "name,WKT\r\n" EAST_ROW WEST_ROW "\r\n" EAST_ROW),
                    "land.csv, line 3: has a quote that is not closed");
    write_bytes("wide.csv", "\xff\xfen\0,\0W\0K\0T\0", 12);
    assert_contains(run_expecting(2, "outline wide.csv -o other"), "Save it as UTF-8");
}

static void names_that_are_not_utf8_are_read_as_windows_1252(void **state)
{
    (void)state;
    /* 0x81 has no meaning in it. */
    outline_text(0, "land.csv",
                 "name,WKT\r\nZ\xfcrich\x81 \x80" WEST_ROW "\"\r\nGen\xc3\xa8ve " EAST_ROW);
    const char *table = read_bytes("map/areas.csv", NULL);
    assert_contains(table, ",Z\xc3\xbcrich \xe2\x82\xacWest,");
    assert_contains(table, ",Gen\xc3\xa8ve East,");
}

static void quotes_that_join_rows_are_refused(void **state)
{
    (void)state;
    static const char *const tables[] = {"name,WKT\r\n" EAST_ROW "5\" " EAST_ROW EAST_ROW
                                         "6\" " EAST_ROW,
                                         "name,WKT\r\n" EAST_ROW WEST_ROW "\r\n" WEST_ROW "\r\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        assert_contains(outline_text(2, "land.csv", tables[i]), "line 3: has a quote that is not");
    }
    assert_both_are_tiles("land.csv",
                          "\xef\xbb\xbf\"note\",name,WKT\r\nthe \"big\" one," WEST_ROW "\"\r\n"
                          "\"two\r\n\"\"lines\"\"\"," EAST_ROW);
}

static void a_column_is_not_shapes_by_its_name_alone(void **state)
{
    (void)state;
    assert_both_are_tiles("land.csv", "geom,name,shape\r\nPolygon," WEST_ROW "\"\r\n"
                                      "Polygon," EAST_ROW);
    assert_contains(outline_text(2, "land.csv", "name,Shape\r\n5\" wide,Polygon\r\n"),
                    "the first line must name the columns");
}

static void a_world_that_stops_short_has_its_seam_closed(void **state)
{
    (void)state;
    write_land(box_feature("West", "A", 179, 0, 179.9, 1),
               box_feature("East", "A", -179.9, 0, -179, 1), NULL);
    outline_cleanly("--crs 4326 --extent 178,-1,182,2 --size 400 --simplify 0");
    assert_query(SIZES, "East|10000 West|10000");
    outline_cleanly("--extent 178,-1,-178,2 --size 400");
    assert_query("SELECT kind FROM adjacency WHERE a = 'TILE_1' AND b = 'TILE_2'", "border");
}

static void land_round_a_pole_is_a_disc(void **state)
{
    (void)state;
    const char *shore = "[-180,-80]";
    for (int longitude = -170; longitude <= 180; longitude += 10) {
        shore = text_of("%s,[%d,-80]", shore, longitude);
    }
    const char *endings[] = {"", ",[180,-90],[-180,-90]", ",[180,-89.9],[-180,-89.9]"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        write_land(polygon_feature("Ice", "A", text_of("[[%s%s,[-180,-80]]]", shore, endings[i])),
                   NULL);
        outline_cleanly("--size 228");
        /* Its radius is 100 pixels. */
        assert_query("SELECT round(pixels / 3141.6), round(centroid_x), round(centroid_y) "
                     "FROM areas WHERE kind = 'tile'",
                     "10.0|114.0|114.0");
    }
}

static void what_a_projection_cannot_show_is_left_out(void **state)
{
    (void)state;
    write_land(box_feature("Near", "A", -10, -10, 10, 10),
               box_feature("Limb", "A", 60, -10, 120, 10),
               box_feature("Behind", "A", 150, -30, 170, 30), NULL);
    assert_contains(outline_cleanly("--crs '+proj=ortho +lat_0=0 +lon_0=0' --size 400"),
                    "outside the view: Behind.");
    assert_query("SELECT name, centroid_x > 300 FROM areas WHERE kind = 'tile' ORDER BY name",
                 "Limb|1 Near|0");
}

static void the_edges_of_a_world_are_linked(void **state)
{
    (void)state;
    write_land(box_feature("A", "A", -150, -30, -90, 30), box_feature("B", "A", -30, -30, 30, 30),
               box_feature("C", "A", 90, -30, 150, 30), NULL);
    outline_cleanly("--size 500 --seas 8");
    assert_contains(read_bytes("map/map.json", NULL), "+proj=eqearth");
    assert_query("SELECT count(*) > 0 FROM adjacency JOIN areas p ON p.id = a JOIN areas q ON "
                 "q.id = b WHERE adjacency.kind = 'link' AND p.centroid_x - q.centroid_x > 250",
                 "1");
}

static void a_whole_cylinder_wraps(void **state)
{
    (void)state;
    /* West and East touch across the edge for only two pixels, which has to be mended. */
    write_land(box_feature("West", "A", -180, 0, -120, 40),
               box_feature("Mid", "A", -30, -30, 30, 30),
               box_feature("East", "A", 120, -40, 180, 2), NULL);
    const char *views[] = {"4326", "3857", "'+proj=mill'", "4326 --extent -180,-60,180,60"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        outline_cleanly(text_of("--size 360 --seas 6 --crs %s", views[i]));
        assert_query("SELECT value FROM meta WHERE key = 'wrap'", "1");
        assert_query(
            "SELECT kind, border_px >= 6 FROM adjacency WHERE a = 'TILE_1' AND b = 'TILE_3'",
            "border|1");
    }
    const char *others[] = {"ESRI:54009", "4326 --extent -170,-60,180,60"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        outline_cleanly(text_of("--size 360 --crs %s", others[i]));
        assert_query("SELECT value FROM meta WHERE key = 'wrap'", "0");
    }
}

static void every_kind_of_surface_is_read_and_the_rest_is_named(void **state)
{
    (void)state;
    write_text("land.csv",
               "WKT,id,WARD_NAME\n"
               "\"CURVEPOLYGON(CIRCULARSTRING(0 0,2 0,0 0))\",1,Disc\n"
               "\"POLYGON ZM((3 0 5 1,4 0 5 1,4 1 5 1,3 0 5 1))\",2,High\n"
               "\"TIN(((5 0 0,6 0 0,6 1 0,5 0 0)))\",3,Mesh\n"
               "\"GEOMETRYCOLLECTION(POINT(9 9),TRIANGLE((7 0,8 0,8 1,7 0)))\",4,Mixed\n"
               "\"POLYGON((0 2,1 2,1 3,0 300,0 2))\",5,Stray\n"
               "POLYGON EMPTY,6,Void\n"
               "POINT(1 1),7,\n");
    const char *said = run_expecting(0, "outline land.csv -o map --source-crs 4326 --size 300");
    assert_contains(said, "named by the field WARD_NAME");
    assert_contains(said, "does not lie on Earth: Stray.");
    assert_contains(said, "has no polygon: Void, feature 7.");
    assert_null(strstr(said, "repaired-polygon"));
    build_expecting(0);
    assert_query("SELECT name FROM areas WHERE kind = 'tile' ORDER BY name",
                 "Disc High Mesh Mixed");
}

static void metres_are_not_taken_for_degrees(void **state)
{
    (void)state;
    write_land(polygon_feature("Plot", "A", "[[[0,0],[80,0],[80,80],[40,200],[0,80],[0,0]]]"),
               NULL);
    assert_contains(run_expecting(2, "outline land.geojson -o map"), "[no-crs]");
    outline_cleanly("--source-crs EPSG:3857 --size 100");
}

static void a_ring_that_crosses_itself_keeps_both_halves(void **state)
{
    (void)state;
    write_land(polygon_feature("Bow", "A", "[[[0,0],[4,4],[4,0],[0,4],[0,0]]]"), NULL);
    assert_contains(outline_cleanly("--crs 4326 --extent -1,-1,5,5 --size 300"),
                    "repaired invalid polygons: Bow.");
    assert_query("SELECT round(pixels / 2500.0), round(centroid_x) FROM areas WHERE kind = 'tile'",
                 "8.0|150.0");
}

static void a_file_with_no_crs_needs_one_named(void **state)
{
    (void)state;
    write_text("land.csv", "WKT,name\n\"POLYGON((0 0,4000 0,4000 2000,0 2000,0 0))\",Plot\n");
    assert_contains(run_expecting(2, "outline land.csv -o map"), "--source-crs");
    run_expecting(0, "outline land.csv -o map --source-crs EPSG:3857 --crs EPSG:3857 "
                     "--extent -1000,-1000,5000,3000 --size 300 --simplify 0");
    build_expecting(0);
    assert_query(SIZES, "Plot|20000");
}

static void a_picture_of_another_shape_shows_more(void **state)
{
    (void)state;
    write_land(box_feature("Square", "A", 0, 0, 2, 2), NULL);
    outline_cleanly("--crs 4326 --extent -1,-1,3,3 --size 400x200 --simplify 0");
    assert_query(SIZES, "Square|10000");
    assert_contains(read_bytes("map/map.json", NULL), "[-3, -1, 5, 3]");
}

static void wrong_calls_say_what_to_do_and_write_nothing(void **state)
{
    (void)state;
    write_land(squares_of("Avalon", 0, 0, 8, 8), NULL);
    const char *cases[][2] = {
        {"--name-field nmae", "Did you mean \"name\"? Its fields are: name, admin."},
        {"--layer roads", "one of these: land."},
        {"--where \"admin = 'Nowhere'\"", "none of the 64 polygons"},
        {"--where \"contry = 'A'\"", "admin"},
        {"--extent 50,50,60,60", "none of the chosen features lies in the view"},
        {"--extent 1,2,3", "west, south, east and north"},
        {"--extent 8,0,0,8", "west, south, east and north"},
        {"--extent 1,2,nan,4", "west, south, east and north"},
        {"--extent 1800000,1000000,6800000,6000000", "Name its projection with --crs"},
        {"--crs mercator", "[bad-crs]"},
        {"--crs '+proj=ortho +lon_0=180'", "cannot show the chosen features"},
        {"--size 10", "from 64 to 16384"},
        {"--size 16000x16000", "[bad-size]"},
        {"--size 64", "[too-crowded]"},
        {"--tiles many", "whole number"},
        {"--centers 2 --powers 3", "at least as many --centers"},
        {"--provinces 3 --province-field admin", "not both"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(run_expecting(2, text_of("outline land.geojson -o map %s", cases[i][0])),
                        cases[i][1]);
        assert_false(exists("map"));
    }
    assert_contains(run_expecting(2, "outline land.geojson"), "name a vector file and a folder");
    write_land("{\"type\": \"Feature\", \"properties\": {}, \"geometry\": {\"type\": \"Point\", "
               "\"coordinates\": [1, 2]}}",
               NULL);
    assert_contains(run_expecting(2, "outline land.geojson -o map"), "[no-polygons]");
}

static void painted_files_are_replaced_only_by_force(void **state)
{
    (void)state;
    write_land(squares_of("Avalon", 0, 0, 2, 2), NULL);
    write_text("map/seas.png", "my work");
    assert_contains(run_expecting(2, "outline land.geojson -o map --size 200"), "--force");
    assert_string_equal(read_bytes("map/seas.png", NULL), "my work");
    assert_false(exists("map/TILES.png"));
    outline_cleanly("--size 200");
    assert_false(exists("map/SEAS.png"));
    assert_int_equal(count_files("map"), 10);

    write_text("map/tile.Bmp", "my work");
    assert_contains(run_expecting(2, "outline land.geojson -o map --force"), "move it away");
}

static void a_folders_name_need_not_be_utf8(void **state)
{
    (void)state;
    write_land(squares_of("Avalon", 0, 0, 2, 2), NULL);
    run_expecting(0, "outline land.geojson -o 'caf\xe9' --size 100 --quiet");
    assert_true(exists("caf\xe9/areas.csv"));
}

/* With ever more files allowed, each one that it opens is in turn the first to fail. */
static void a_draft_that_cannot_be_opened_goes_by_its_files_name(void **state)
{
    (void)state;
    write_land(squares_of("Avalon", 0, 0, 2, 2), NULL);
    int refused = 0;
    for (int limit = 8; limit < 64 && !exists("map/areas.csv"); limit++) {
        int status = system(text_of("exec >said 2>&1; ulimit -n %d; '%s' outline land.geojson "
                                    "-o map --size 64 --quiet",
                                    limit, MAPGEN_COMMAND));
        const char *said = read_bytes("said", NULL);
        assert_int_equal(status == 0, exists("map/areas.csv"));
        assert_lacks(said, "draft");
        refused += count_of(said, ": cannot be written");
    }
    assert_true(refused > 0);
}

static void the_source_is_never_replaced(void **state)
{
    (void)state;
    write_land(squares_of("Avalon", 0, 0, 2, 2), NULL);
    write_text("map/map.json", read_bytes("land.geojson", NULL));
    assert_contains(run_expecting(2, "outline map/map.json -o map --force --size 200"),
                    "[output-is-input]");
    assert_true(same_bytes("land.geojson", "map/map.json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_spelling_of_the_antimeridian_gives_one_shape),
        TEST(no_feature_of_a_sequence_is_lost),
        TEST(a_csv_is_read_whole_or_refused_with_the_cause),
        TEST(names_that_are_not_utf8_are_read_as_windows_1252),
        TEST(quotes_that_join_rows_are_refused),
        TEST(a_column_is_not_shapes_by_its_name_alone),
        TEST(a_world_that_stops_short_has_its_seam_closed),
        TEST(land_round_a_pole_is_a_disc),
        TEST(what_a_projection_cannot_show_is_left_out),
        TEST(the_edges_of_a_world_are_linked),
        TEST(a_whole_cylinder_wraps),
        TEST(every_kind_of_surface_is_read_and_the_rest_is_named),
        TEST(metres_are_not_taken_for_degrees),
        TEST(a_ring_that_crosses_itself_keeps_both_halves),
        TEST(a_file_with_no_crs_needs_one_named),
        TEST(a_picture_of_another_shape_shows_more),
        TEST(wrong_calls_say_what_to_do_and_write_nothing),
        TEST(painted_files_are_replaced_only_by_force),
        TEST(a_folders_name_need_not_be_utf8),
        TEST(a_draft_that_cannot_be_opened_goes_by_its_files_name),
        TEST(the_source_is_never_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
