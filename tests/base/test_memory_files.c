/* Files in memory in place of the disk. Each test makes its inputs on disk, does some work there,
 * and then does it again in memory, with the folder gone. */
#include "support/datasets.h"

#include <ftw.h>
#include <mapgen_minimap.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define OK(call) assert_int_equal(call, MAPGEN_OK)

/* The test's files in memory, and options that read from them. */
static mapgen_files *files;
static mapgen_options *options;
static mapgen_report *report;

static int set_up(void **state)
{
    files = mapgen_files_new();
    options = mapgen_options_new();
    report = mapgen_report_new();
    mapgen_options_set_files(options, files);
    return enter_scratch(state);
}

static int tear_down(void **state)
{
    mapgen_report_free(report);
    mapgen_options_free(options);
    mapgen_files_free(files);
    return leave_scratch(state);
}

static void put(const char *path, const char *text)
{
    OK(mapgen_files_put(files, path, text, strlen(text), report));
}

static const char *get(const char *path)
{
    size_t size;
    const char *bytes = mapgen_files_get(files, path, &size);
    return bytes ? bytes : "absent";
}

static const char *all_paths(void)
{
    const char *list = "";
    for (size_t i = 0; mapgen_files_path(files, i); i++) {
        list = text_of("%s%s%s", list, i ? " " : "", mapgen_files_path(files, i));
    }
    return list;
}

static const char *last_code(void)
{
    return mapgen_report_get(report, mapgen_report_size(report) - 1)->code;
}

static int copy_to_memory(const char *path, const struct stat *status, int type)
{
    (void)status;
    if (type == FTW_F) {
        size_t size;
        const char *bytes = read_bytes(path, &size);
        OK(mapgen_files_put(files, path, bytes, size, report));
    }
    return 0;
}

static void move_to_memory(const char *folder)
{
    assert_int_equal(ftw(folder, copy_to_memory, 8), 0);
    remove_folder(folder);
}

static void copy_to_disk(const char *prefix)
{
    const char *path;
    for (size_t i = 0; (path = mapgen_files_path(files, i)); i++) {
        size_t size;
        const void *bytes = mapgen_files_get(files, path, &size);
        if (strncmp(path, prefix, strlen(prefix)) == 0) {
            write_bytes(path, bytes, size);
        }
    }
}

/* Reads from the folder "in", and writes into the folder "out". */
typedef void work_fn(const char *source, mapgen_batch *batch);

static void do_and_commit(work_fn *work, const char *source, mapgen_batch *batch)
{
    mapgen_report_clear(report);
    work(source, batch);
    OK(mapgen_batch_commit(batch, report));
    mapgen_batch_free(batch);
}

static void assert_same_as_on_disk(work_fn *work, const char *source)
{
    mapgen_options_set_files(options, NULL);
    do_and_commit(work, source, mapgen_batch_new());
    assert_int_equal(rename("out", "expected"), 0);

    move_to_memory("in");
    mapgen_options_set_files(options, files);
    do_and_commit(work, source, mapgen_batch_new_in_memory(files));
    assert_int_equal(count_files("."), 1);
    copy_to_disk("out/");
    assert_true(same_folders("out", "expected"));
}

/* The caller frees the map. */
static mapgen_map *open_map(const char *source)
{
    mapgen_map *map;
    OK(mapgen_open(source, options, &map, report));
    return map;
}

static void write_datasets(const char *source, mapgen_batch *batch)
{
    mapgen_map *map = open_map(source);
    const char *const paths[] = {"out/map.db", "out/map.gpkg", "out/data.json", "out/map.geojson"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        OK(mapgen_write_dataset(map, paths[i], options, batch, report));
    }
    OK(mapgen_write_report(report, map, MAPGEN_JSON_REPORT, "out/report.json", batch));
    mapgen_map_free(map);
}

static void write_everything(const char *source, mapgen_batch *batch)
{
    write_datasets(source, batch);
    OK(mapgen_write_preview(source, options, "out/preview.html", batch, report));
    mapgen_map *map = open_map(source);
    OK(mapgen_write_report(report, map, MAPGEN_HTML_REPORT, "out/report.html", batch));
    OK(mapgen_write_backgrounds(map, "out", options, batch, report));
    OK(mapgen_write_depfile(map, "out/map.d", "out/map.db", batch, report));
    for (size_t i = 0; mapgen_export_format(i); i++) {
        const char *format = mapgen_export_format(i);
        OK(mapgen_export(map, format, text_of("out/%s/", format), options, batch, report));
    }
    mapgen_map_free(map);
}

static void paint_map_in(void)
{
    paint_full_map("");
    write_text("in/style.json", "{\"colors\": {\"land\": \"#123456\"}}");
    assert_int_equal(rename("map", "in/map"), 0);
}

static void every_output_has_the_same_bytes(void **state)
{
    (void)state;
    paint_map_in();
    write_text("in/borders.csv", "Bridge,Cut\nCOT,Bridge\n");
    OK(mapgen_options_set_style(options, "in/style.json"));
    OK(mapgen_options_set_expected(options, "in/borders.csv"));
    assert_same_as_on_disk(write_everything, "in/map/");
    assert_true(count_files("out") > 12);
}

static void draw_game(const char *source, mapgen_batch *batch)
{
    mapgen_renderer *renderer;
    OK(mapgen_renderer_new(options, &renderer, report));
    const char *const paths[] = {"out/drawn.png", "out/cached.png", "out/board.svg"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        OK(mapgen_render_files(renderer, source, options, "in/state.json", NULL, MAPGEN_BOARD,
                               paths[i], batch, report));
    }
    mapgen_renderer_free(renderer);

    mapgen_map *map = open_map(source);
    mapgen_state *state;
    mapgen_minimap *minimap;
    OK(mapgen_state_open(map, "in/state.json", NULL, &state, report));
    OK(mapgen_minimap_new(state, NULL, &minimap, report));
    OK(mapgen_write_minimap(minimap, "out", batch, report));
    OK(mapgen_write_replay(minimap, "in/frames.jsonl", 0, "out", NULL, batch, report));
    mapgen_minimap_free(minimap);
    mapgen_state_free(state);
    mapgen_map_free(map);
}

static void states_and_frames_are_read_from_where_the_map_was(void **state)
{
    (void)state;
    paint_map_in();
    write_text("in/state.json", "{\"phase\": \"S1902M\"}");
    write_text("in/frames.jsonl", "{\"time\": 0}\n{\"time\": 250}\n");
    OK(mapgen_options_set_style(options, "in/style.json"));
    assert_same_as_on_disk(draw_game, "in/map");
}

static void a_cached_picture_does_not_outlast_a_change(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab\n");
    paint("other/tiles.png", "abc\n");
    move_to_memory("map");
    mapgen_renderer *renderer;
    OK(mapgen_renderer_new(options, &renderer, report));
    mapgen_batch *batch = mapgen_batch_new_in_memory(files);
    OK(mapgen_render_files(renderer, "map", options, NULL, NULL, MAPGEN_BOARD, "1.svg", batch,
                           report));
    size_t size;
    const char *bytes = read_bytes("other/tiles.png", &size);
    OK(mapgen_files_put(files, "map/tiles.png", bytes, size, report));
    OK(mapgen_render_files(renderer, "map", options, NULL, NULL, MAPGEN_BOARD, "2.svg", batch,
                           report));
    OK(mapgen_batch_commit(batch, report));
    assert_string_not_equal(get("1.svg"), get("2.svg"));
    mapgen_batch_free(batch);
    mapgen_renderer_free(renderer);
}

/* Paints the tiles into a new set of files, in place of the old, and gives how many there are. */
static size_t rebuild_with_tiles(mapgen_builder *builder, const char *drawing)
{
    mapgen_files_free(files);
    files = mapgen_files_new();
    mapgen_options_set_files(options, files);
    paint("map/tiles.png", drawing);
    move_to_memory("map");
    mapgen_map *map;
    OK(mapgen_rebuild(builder, "map", options, &map, report));
    const char *page;
    OK(mapgen_report_text(report, map, MAPGEN_HTML_REPORT, &page));
    size_t count = mapgen_map_count(map, MAPGEN_TILES);
    mapgen_map_free(map);
    return count;
}

static void a_rebuild_goes_by_the_bytes_of_files_in_memory(void **state)
{
    (void)state;
    mapgen_builder *builder = mapgen_builder_new();
    assert_int_equal(rebuild_with_tiles(builder, "aa.b\n"), 2);
    assert_int_equal(rebuild_with_tiles(builder, "aa.b\n"), 2);
    assert_int_equal(rebuild_with_tiles(builder, "ac.b\n"), 3);
    mapgen_builder_free(builder);
}

static void a_variant_finds_its_files_in_any_case_and_in_other_folders(void **state)
{
    (void)state;
    paint("in/base/Tiles.PNG", "ab.\n");
    paint("in/base/water.png", "..s\n");
    write_text("in/variant/AREAS.CSV", "color,name\n#610000,Alba\n");
    write_text("in/variant/AREAS (1).CSV", "color,name\n#610000,Albion\n");
    write_text("in/variant/duel.json", "{\"layers\": {\"seas\": \"../base/./WATER.png\"}}");
    OK(mapgen_options_set_config(options, "in/variant/duel.json"));
    assert_same_as_on_disk(write_datasets, "in/variant/../base");
    assert_string_equal(query_file("out/map.db", "SELECT kind, name FROM areas"),
                        "tile|Alba tile|- sea|-");
    assert_contains(get("out/report.json"), "misnamed-file");
}

static void a_layered_file_is_read(void **state)
{
    (void)state;
    size_t size;
    const char *bytes = read_bytes(FIXTURES "/gimp/plain.xcf", &size);
    write_bytes("in/world.xcf", bytes, size);
    assert_same_as_on_disk(write_datasets, "in/world.xcf");
}

static void a_paradox_folder_is_read_with_a_config_elsewhere(void **state)
{
    (void)state;
    paint("in/mod/map/provinces.png", "abc\n");
    write_text("in/mod/map/definition.csv", "1;97;0;0;A;x\n2;98;0;0;B;x\n3;99;0;0;C;x\n");
    write_text("in/mod/map/default.map", "sea_zones = LIST { 3 }\n");
    write_text("in/mod/map/adjacencies.csv", "From;To;Type\n1;3;sea\n");
    write_text("in/settings.json", "{}");
    OK(mapgen_options_set_config(options, "in/settings.json"));
    assert_same_as_on_disk(write_datasets, "in/mod/map");
    assert_string_equal(query_file("out/map.db", "SELECT kind FROM areas"), "tile tile sea");
    assert_contains(query_file("out/map.db", "SELECT kind FROM adjacency"), "link");
}

static void assert_same_in_memory(const char *path, const char *other_path)
{
    size_t size;
    size_t other_size;
    const void *bytes = mapgen_files_get(files, path, &size);
    const void *other = mapgen_files_get(files, other_path, &other_size);
    assert_true(size > 0 && size == other_size);
    assert_memory_equal(bytes, other, size);
}

static void write_again(const char *source, mapgen_batch *batch)
{
    mapgen_map *map = open_map(source);
    OK(mapgen_write_dataset(map, "again.db", options, batch, report));
    mapgen_map_free(map);
}

static void outputs_can_be_loaded_again(void **state)
{
    (void)state;
    paint_full_map("");
    move_to_memory("map");
    do_and_commit(write_datasets, "map", mapgen_batch_new_in_memory(files));
    const char *const paths[] = {"out/map.db", "out/map.gpkg", "out/data.json", "out/map.geojson"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        mapgen_files_remove(files, "again.db");
        do_and_commit(write_again, paths[i], mapgen_batch_new_in_memory(files));
        assert_same_in_memory("again.db", "out/map.db");
    }
    assert_int_equal(count_files("."), 0);
}

static void assert_not_opened(const char *source, const char *code)
{
    mapgen_map *map;
    assert_int_equal(mapgen_open(source, options, &map, report), MAPGEN_BAD_INPUT);
    assert_string_equal(last_code(), code);
}

static void a_database_with_a_log_is_loaded_only_if_the_log_is_empty(void **state)
{
    (void)state;
    paint_full_map("");
    convert("map", 0, "in/plain.db");
    convert("map", 0, "in/logged.db");
    change_database("in/logged.db", "PRAGMA journal_mode = WAL");
    move_to_memory("in");
    do_and_commit(write_again, "in/logged.db", mapgen_batch_new_in_memory(files));
    assert_same_in_memory("again.db", "in/plain.db");
    put("in/logged.db-wal", "changes");
    assert_not_opened("in/logged.db", "database-in-use");
}

static void damaged_files_are_refused(void **state)
{
    (void)state;
    paint_full_map("");
    convert("map", 0, "whole.db");
    const char *const paths[] = {"whole.db", "map/tiles.png"};
    const char *const sources[] = {"whole.db", "map"};
    for (int i = 0; i < 2; i++) {
        size_t size;
        const char *bytes = read_bytes(paths[i], &size);
        for (size_t kept = 0; kept < size * 3 / 4; kept += 1 + size / 40) {
            mapgen_map *map;
            OK(mapgen_files_put(files, paths[i], bytes, kept, report));
            assert_int_equal(mapgen_open(sources[i], options, &map, report), MAPGEN_BAD_INPUT);
        }
    }
}

static void the_disk_is_never_a_fallback(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab\n");
    convert("map", 0, "map.db");
    assert_not_opened("map", "missing-file");
    assert_not_opened("map.db", "missing-file");
    const char *here = getcwd(scratch_memory(4096), 4096);
    put("map/map.json", text_of("{\"layers\": {\"tiles\": \"%s/map/tiles.png\"}}", here));
    assert_not_opened("map", "missing-file");
}

static void start_map(const char *source, mapgen_batch *batch)
{
    OK(mapgen_init(source, options, batch, report));
}

static void init_writes_beside_the_layers(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab\n");
    size_t size;
    const char *bytes = read_bytes("map/tiles.png", &size);
    OK(mapgen_files_put(files, "tiles.png", bytes, size, report));
    put("areas.csv", "color,name\n#610000,Alba\n");
    do_and_commit(start_map, ".", mapgen_batch_new_in_memory(files));
    assert_string_equal(all_paths(), "areas.csv map.json tiles.png");
    assert_contains(get("areas.csv"), "Alba");
    assert_contains(get("areas.csv"), "#620000");
    assert_contains(get("map.json"), "\"name\": \"map\"");
}

static void a_file_has_one_name_however_it_is_spelled(void **state)
{
    (void)state;
    put("/b//c/../d.txt", "old");
    put("./b/d.txt", "new");
    put("b/D.txt", "capital");
    put("../b.txt", "top");
    put("a/...", "dots");
    OK(mapgen_files_put(files, "empty", NULL, 0, report));
    assert_string_equal(all_paths(), "a/... b.txt b/D.txt b/d.txt empty");
    assert_string_equal(get("b/d.txt"), "new");
    assert_string_equal(get("empty"), "");
    assert_string_equal(get("b"), "absent");
    mapgen_files_remove(files, "b");
    mapgen_files_remove(files, "a/../b.txt");
    assert_string_equal(all_paths(), "a/... b/D.txt b/d.txt empty");

    const char *const refused[] = {"", "/", ".", "b", "new/", "empty/inner", repeated("x", 5000)};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        assert_int_equal(mapgen_files_put(files, refused[i], "x", 1, report), MAPGEN_WRITE_FAILED);
    }
    assert_string_equal(all_paths(), "a/... b/D.txt b/d.txt empty");
}

static void assert_not_written(const mapgen_map *map, const char *path, mapgen_batch *batch,
                               const char *code)
{
    assert_int_not_equal(mapgen_write_dataset(map, path, options, batch, report), MAPGEN_OK);
    assert_string_equal(last_code(), code);
}

static void a_batch_is_whole_or_nothing_and_spares_its_inputs(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab\n");
    move_to_memory("map");
    put("old.json", "old");
    mapgen_map *map = open_map("map");
    mapgen_batch *batch = mapgen_batch_new_in_memory(files);
    OK(mapgen_write_dataset(map, "old.json", options, batch, report));
    OK(mapgen_write_dataset(map, "new/data.json", options, batch, report));
    assert_not_written(map, "new/../old.json", batch, "repeated-output");
    assert_not_written(map, "/map/map.json", batch, "output-is-input");
    assert_not_written(map, "new/data.json/inner.json", batch, "unwritable-file");
    assert_string_equal(all_paths(), "map/tiles.png old.json");

    put("new", "a file where the folder should be");
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_WRITE_FAILED);
    mapgen_batch_free(batch);
    assert_string_equal(get("old.json"), "old");
    mapgen_map_free(map);
}

/* Loads a dataset from where the options say, and writes it under the same name. */
static void carry_over(const char *source, mapgen_batch *batch)
{
    mapgen_map *map = open_map(source);
    OK(mapgen_write_dataset(map, source, options, batch, report));
    mapgen_map_free(map);
}

static void one_name_on_disk_and_in_memory_is_two_files(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab\n");
    convert("map", 0, "game.json");
    mapgen_options_set_files(options, NULL);
    do_and_commit(carry_over, "game.json", mapgen_batch_new_in_memory(files));
    write_text("game.json", "stale");
    mapgen_options_set_files(options, files);
    do_and_commit(carry_over, "game.json", mapgen_batch_new());
    assert_string_equal(read_bytes("game.json", NULL), get("game.json"));
}

#define MEMORY_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MEMORY_TEST(every_output_has_the_same_bytes),
        MEMORY_TEST(states_and_frames_are_read_from_where_the_map_was),
        MEMORY_TEST(a_cached_picture_does_not_outlast_a_change),
        MEMORY_TEST(a_rebuild_goes_by_the_bytes_of_files_in_memory),
        MEMORY_TEST(a_variant_finds_its_files_in_any_case_and_in_other_folders),
        MEMORY_TEST(a_layered_file_is_read),
        MEMORY_TEST(a_paradox_folder_is_read_with_a_config_elsewhere),
        MEMORY_TEST(outputs_can_be_loaded_again),
        MEMORY_TEST(a_database_with_a_log_is_loaded_only_if_the_log_is_empty),
        MEMORY_TEST(damaged_files_are_refused),
        MEMORY_TEST(the_disk_is_never_a_fallback),
        MEMORY_TEST(init_writes_beside_the_layers),
        MEMORY_TEST(a_file_has_one_name_however_it_is_spelled),
        MEMORY_TEST(a_batch_is_whole_or_nothing_and_spares_its_inputs),
        MEMORY_TEST(one_name_on_disk_and_in_memory_is_two_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
