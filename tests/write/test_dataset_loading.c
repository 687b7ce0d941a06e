/* Datasets that were edited, damaged or never written by mapgen. */
#include "support/datasets.h"

#include <cJSON.h>
#include <mapgen.h>
#include <string.h>
#include <unistd.h>

static void build_good_files(void)
{
    paint_full_map("");
    run_expecting(0, "map -o good.db -o good.json -o good.geojson --no-backgrounds");
}

static void assert_refused(const char *path, const char *words)
{
    const char *said = run_expecting(2, text_of("%s -o never.json --no-backgrounds", path));
    assert_contains(said, path);
    assert_contains(said, words);
    assert_false(exists("never.json"));
}

static void assert_loads_unchanged(const char *path)
{
    convert(path, 0, "again.json");
    assert_true(same_bytes("again.json", "good.json"));
}

static const char *database_after(const char *sql)
{
    size_t size;
    const char *bytes = read_bytes("good.db", &size);
    write_bytes("edited.db", bytes, size);
    change_database("edited.db", sql);
    return "edited.db";
}

static const char *json_after(const char *old, const char *replacement)
{
    const char *text = read_bytes("good.json", NULL);
    assert_contains(text, old);
    int before = (int)(strstr(text, old) - text);
    write_text("edited.json",
               text_of("%.*s%s%s", before, text, replacement, text + before + strlen(old)));
    return "edited.json";
}

static void a_database_loads_under_a_name_in_any_script(void **state)
{
    (void)state;
    build_good_files();
    run_expecting(0, "map -o 地图/é.db --no-backgrounds");
    assert_loads_unchanged("地图/é.db");
}

static void other_files_are_told_apart(void **state)
{
    (void)state;
    change_database("notes.db", "CREATE TABLE meta (name, rank)");
    write_text("text.sqlite", "This is a letter, and long enough to have held a header.");
    write_text("empty.gpkg", "");
    write_text("map.json", "{\"name\": \"Europe\", \"areas\": \"areas.csv\"}");
    write_text("list.json", "[1, 2]");
    write_text("roads.geojson", "{\"type\": \"FeatureCollection\", \"features\": []}");
    const char *paths[] = {"notes.db", "text.sqlite", "empty.gpkg",
                           "map.json", "list.json",   "roads.geojson"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_refused(paths[i], "not a dataset that mapgen wrote");
    }
    assert_refused("missing.db", "no such file");
    assert_false(exists("missing.db"));
}

static void a_newer_format_is_refused_by_name(void **state)
{
    (void)state;
    build_good_files();
    assert_refused(database_after("UPDATE meta SET value = 7 WHERE key = 'format_version';"
                                  "DELETE FROM meta WHERE key = 'width'; DROP TABLE areas"),
                   "format 7");
    write_text("new.json", "{\"meta\": {\"width\": [1], \"format_version\": 2}}");
    assert_refused("new.json", "format 2");
}

static void a_damaged_database_names_its_fault(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"DROP TABLE moves", "no ordinary table named moves"},
        {"DROP TABLE powers; CREATE VIEW powers AS WITH RECURSIVE n(id, name, color) AS "
         "(SELECT 1, 1, 1 UNION ALL SELECT * FROM n) SELECT * FROM n",
         "no ordinary table named powers"},
        {"ALTER TABLE coasts ADD COLUMN more AS (zeroblob(900000000))", "table named coasts"},
        {"ALTER TABLE areas DROP COLUMN fort", "areas has no column fort"},
        {"UPDATE meta SET value = 65536 WHERE key = 'width'", "from 1 to 65535"},
        {"DELETE FROM meta WHERE key = 'y_axis'", "y_axis is missing"},
        {"UPDATE areas SET province = 'Nowhere' WHERE fid = 2", "row 2 of areas: province is"},
        {"UPDATE areas SET of_sea = 'TILE_2' WHERE fid = 1", "cannot be an island"},
        {"UPDATE areas SET id = 'tile_1' WHERE fid = 2", "repeats row 1"},
        {"UPDATE areas SET fid = 99 WHERE fid = 1", "a tile comes after a sea"},
        {"UPDATE areas SET kind = 'region'", "kind cannot be"},
        {"UPDATE areas SET fort = 2", "neither true nor false"},
        {"UPDATE areas SET pixels = -1", "pixels is not a count"},
        {"UPDATE areas SET anchor_x = 1e999", "anchor_x is not a place"},
        {"UPDATE areas SET center = 1", "center_x is missing"},
        {"UPDATE areas SET unit_coast = 'xx'", "has no coast"},
        {"UPDATE areas SET color = '#\"><b>x'", "not a colour"},
        {"UPDATE areas SET name = CAST(x'ff' AS TEXT)", "name is not text"},
        {"UPDATE areas SET name = CAST(x'610062' AS TEXT)", "name is not text"},
        {"UPDATE areas SET province = NULL", "no tile belongs"},
        {"UPDATE areas SET geom = substr(geom, 1, 60)", "cut short"},
        {"UPDATE areas SET geom = x''", "cut short"},
        {"UPDATE areas SET geom = x'47500001FFFFFFFF0106000000FFFFFFFF'", "cut short"},
        {"UPDATE areas SET geom = x'47500001FFFFFFFF010600000000000000'", "geom is empty"},
        {"UPDATE areas SET geom = 'POINT (1 1)'", "not a MultiPolygon"},
        {"UPDATE scenery SET geom = (SELECT geom FROM areas)", "overlap"},
        {"UPDATE meta SET value = 40 WHERE key = 'width'", "off the map"},
        {"DELETE FROM adjacency WHERE fid = 1", "no row for the way back"},
        {"UPDATE adjacency SET border_px = 99 WHERE fid = 1", "disagrees"},
        {"DELETE FROM moves WHERE fid = 1", "no row for the way back"},
        {"UPDATE moves SET to_area = from_area", "ends where it starts"},
        {"INSERT INTO moves SELECT NULL, unit, from_area, from_coast, to_area, to_coast FROM moves",
         "repeats an earlier row"},
        {"UPDATE moves SET unit = 'army' WHERE coalesce(from_coast, to_coast) NOT NULL",
         "only a navy's can"},
        {"DELETE FROM coasts", "has no coast"},
        {"UPDATE properties SET id = 'Nobody' WHERE fid = 1", "no area, province or region"},
    };
    build_good_files();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(database_after(cases[i][0]), cases[i][1]);
    }
}

static const char island[] = "[[[[36,4],[40,4],[40,8],[36,8],[36,4]]]]";

static void damaged_json_names_its_fault(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"\"wrap\":false", "\"wrap\":nope", "line 2, column"},
        {"\"fort\":true", "\"fort\":\"yes\"", "row 1 of areas: fort"},
        {"\"fort\":true", "\"fort\":true,\"fort\":false", "given twice"},
        {"\"moves\":", "\"steps\":", "no table named moves"},
        {"\"moves\":", "\"moves\":[],\"moves\":", "same key"},
        {"Bridge", "\\ud800", "an escape"},
        {"Bridge", "a\\u0000b", "name is not text"},
        {"]\n}", "]\n}}", "the end of the file"},
        {island, "[[[[36,4],[40,4],[40,8],[36,8]]]]", "does not close"},
        {island, "[[[[36,4],[36,4]]]]", "too few points"},
        {island, "[[]]", "no rings"},
        {island, "[[[36,4],[40,4],[40,8],[36,8],[36,4]]]", "here should be \"[\""},
        {island, "[[[[36,4],[40.5,4],[40,8],[36,8],[36,4]]]]", "no pixel's corner"},
        {island, "[[[[36,4],[1e999,4],[40,8],[36,8],[36,4]]]]", "off the map"},
        {island, "[[[[36,4],[40,8],[40,4],[36,8],[36,4]]]]", "overlap"},
        {island, "[[[[2,2],[4,2],[4,4],[2,4],[2,2]]]]", "overlap"},
        {island, "[[[[36,4],[38,4],[40,4],[40,8],[36,8],[36,4]]]]", "do not fit together"},
        {island, "[[[[36,4],[40,4],[40,4],[40,8],[36,8],[36,4]]]]", "near 40,4"},
        {island, "[[[[36,4],[38,6],[40,8],[39,8],[38,6],[36,5],[36,4]]]]", "near 38,6"},
        {island, "[[[[36,4],[40,4],[40,8],[36,8],[36,4]],[[36,4],[39,5],[40,8],[36,4]]]]",
         "do not fit together"},
    };
    build_good_files();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(json_after(cases[i][0], cases[i][1]), cases[i][2]);
    }

    char *brackets = memset(scratch_memory(100001), '[', 100000);
    write_text("deep.json", text_of("{\"a\": %s", brackets));
    assert_refused("deep.json", "nested");
    write_bytes("short.json", read_bytes("good.json", NULL), 1000);
    assert_refused("short.json", "cut short");
    assert_int_equal(truncate("short.json", (1L << 30) + 1), 0);
    assert_refused("short.json", "1024 MB");
}

/* Moves an object's first member to its end. */
static void rotate_keys(cJSON *object)
{
    cJSON *first = cJSON_DetachItemViaPointer(object, object->child);
    cJSON_AddItemToObject(object, text_of("%s", first->string), first);
}

static void files_saved_by_other_tools_load_the_same(void **state)
{
    (void)state;
    build_good_files();
    assert_loads_unchanged(json_after("{", "\xef\xbb\xbf\r\n{\"notes\": [{}, [], \"]\"],"));
    assert_loads_unchanged(json_after("ô", "\\u00F4"));
    assert_loads_unchanged(json_after("🏰", "\\ud83c\\udff0"));
    assert_loads_unchanged(json_after("\"code\":null,", ""));
    assert_loads_unchanged(json_after(island, "[[[[40.0,8],[4e1,4],[3.6E+1,4],[36,8],[40,8]]]]"));
    assert_loads_unchanged(database_after("ALTER TABLE areas ADD COLUMN income DEFAULT 3;"
                                          "CREATE TABLE saves (turn); UPDATE moves SET fid = -fid;"
                                          "INSERT INTO meta VALUES (NULL, 'author', 'me')"));
    assert_loads_unchanged(database_after("UPDATE areas SET geom = CAST(x'47500003FFFFFFFF' || "
                                          "zeroblob(32) || substr(geom, 9) AS BLOB)"));

    cJSON *all = cJSON_Parse(read_bytes("good.geojson", NULL));
    rotate_keys(all);
    rotate_keys(all);
    rotate_keys(cJSON_GetObjectItem(all, "meta"));
    rotate_keys(cJSON_GetObjectItem(all, "tables"));
    char *indented = cJSON_Print(all);
    write_text("indented.geojson", indented);
    cJSON_free(indented);
    cJSON_Delete(all);
    assert_loads_unchanged("indented.geojson");
}

static void a_smooth_dataset_needs_sound_pixel_outlines(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"DROP TABLE pixel_outlines", "no ordinary table named pixel_outlines"},
        {"DELETE FROM pixel_outlines WHERE area IS NULL", "has too few rows"},
        {"DELETE FROM pixel_outlines WHERE fid = 2",
         "row 2 of pixel_outlines: the outlines are not"},
        {"INSERT INTO pixel_outlines VALUES (NULL, NULL, 'M0 0h1v1h-1z')", "not in the order"},
        {"UPDATE pixel_outlines SET path = ''", "row 1 of pixel_outlines: path is not"},
        {"UPDATE pixel_outlines SET path = 'M0 0h4v4'", "path is not"},
        {"UPDATE pixel_outlines SET path = 'M0 0h4v4z'", "path is not"},
        {"UPDATE pixel_outlines SET path = 'M0 0v4h4v-4z'", "path is not"},
        {"UPDATE pixel_outlines SET path = 'M0 0h4.5v4h-4.5z'", "path is not"},
        {"UPDATE pixel_outlines SET path = 'M0 0h99999999999999999999v4z'", "off the map"},
        {"UPDATE pixel_outlines SET path = 'M0 0h4v4h-4z'", "overlap"},
    };
    paint_full_map("");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        convert("map", SMOOTHED, "bad.db");
        change_database("bad.db", cases[i][0]);
        assert_refused("bad.db", cases[i][1]);
    }
}

static void a_table_of_ones_own_may_have_the_name_of_an_added_one(void **state)
{
    (void)state;
    build_good_files();
    change_database("good.db", "DROP TABLE links; DROP TABLE places; CREATE TABLE places (town);"
                               "CREATE TABLE pixel_outlines (x); CREATE TABLE border_lines (x)");
    assert_loads_unchanged("good.db");
}

/* Whatever loads must be fit to simplify, write and load again. */
static bool loads_soundly(const char *path)
{
    mapgen_report *report = mapgen_report_new();
    mapgen_map *map;
    mapgen_status status = mapgen_open(path, NULL, &map, report);
    assert_int_equal(mapgen_report_count(report, MAPGEN_ERROR), status != MAPGEN_OK);
    mapgen_map_free(map);
    mapgen_report_free(report);
    if (status == MAPGEN_OK) {
        convert(path, 3, "again.db");
        convert("again.db", 0, "again.json");
    }
    return status == MAPGEN_OK;
}

static void changed_bytes_are_refused_or_harmless(void **state)
{
    (void)state;
    build_good_files();
    uint64_t seed = 2;
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        const char *path = round % 2 ? "good.db" : "good.geojson";
        size_t size;
        char *bytes = read_bytes(path, &size);
        int at;
        do {
            at = random_below(&seed, (int)size);
        } while (bytes[at] == 0);
        bytes[at] = (char)(bytes[at] ^ 1 << random_below(&seed, 8));
        write_bytes(text_of("changed-%s", path), bytes, size);
        refused += !loads_soundly(text_of("changed-%s", path));
    }
    assert_in_range(refused, 100, 299);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_database_loads_under_a_name_in_any_script),
        TEST(other_files_are_told_apart),
        TEST(a_newer_format_is_refused_by_name),
        TEST(a_damaged_database_names_its_fault),
        TEST(damaged_json_names_its_fault),
        TEST(files_saved_by_other_tools_load_the_same),
        TEST(a_smooth_dataset_needs_sound_pixel_outlines),
        TEST(a_table_of_ones_own_may_have_the_name_of_an_added_one),
        TEST(changed_bytes_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
