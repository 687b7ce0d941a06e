/* mapgen_rebuild, which must give what a fresh build gives, and do less. */
#include "mapgen.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

/* The status, the findings and the dataset of one build. */
static const char *build_with(mapgen_builder *builder, const mapgen_options *options)
{
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_map *map;
    const char *findings;
    mapgen_status status = builder ? mapgen_rebuild(builder, "map", options, &map, report)
                                   : mapgen_open("map", options, &map, report);
    assert_int_equal(mapgen_report_text(report, map, MAPGEN_JSON_REPORT, &findings), MAPGEN_OK);
    const char *dataset = "";
    if (map) {
        assert_int_equal(mapgen_write_dataset(map, "out.json", NULL, batch, report), MAPGEN_OK);
        assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
        dataset = read_bytes("out.json", NULL);
    }
    const char *result = text_of("%d\n%s%s", status, findings, dataset);
    mapgen_map_free(map);
    mapgen_batch_free(batch);
    mapgen_report_free(report);
    return result;
}

#define PICK(seed, choices) (choices)[random_below(seed, sizeof(choices) / sizeof *(choices))]

/* Blocks of 3 px with specks among them, and now and then another size or no picture at all. */
static void change_layer(uint64_t *seed)
{
    static const char *const layers[] = {"TILES",   "TILES",   "SEAS",  "PROVINCES",
                                         "REGIONS", "CENTERS", "COASTS"};
    static const char letters[] = {'a', 'a', 'b', 'c', '#', '_', '.'};
    const char *path = text_of("map/%s.png", PICK(seed, layers));
    int luck = random_below(seed, 24);
    if (luck < 2) {
        write_text(path, "no picture");
        assert_true(luck == 0 || remove(path) == 0);
        return;
    }
    int width = luck == 2 ? 12 : 15;
    uint32_t pixels[15 * 12];
    for (int i = 0; i < width * 12; i++) {
        int x = i % width;
        int y = i / width;
        bool is_corner = x % 3 == 0 && y % 3 == 0;
        pixels[i] =
            is_corner ? color_of(PICK(seed, letters)) : pixels[(y - y % 3) * width + x - x % 3];
    }
    pixels[random_below(seed, width * 12)] = color_of('x');
    write_png(path, width, 12, pixels);
}

static void change_config(uint64_t *seed)
{
    static const char *const inks[] = {"null", "{\"colors\": \"black\"}",
                                       "{\"colors\": \"black\", \"reach\": 1}",
                                       "{\"colors\": \"#620000\", \"tolerance\": 1}"};
    static const char *const others[] = {
        "\"repair\": false",
        "\"wrap\": true",
        "\"unlisted\": \"scenery\"",
        "\"blank\": \"#630000\"",
        "\"name\": \"Renamed\"",
        "\"min_border\": 4",
        "\"layers\": {\"seas\": false}",
        "\"layers\": {\"tiles\": \"SEAS.png\", \"seas\": \"TILES.png\"}"};
    const char *ink = PICK(seed, inks);
    write_text("map/map.json", text_of("{\"ink\": %s, %s}", ink, PICK(seed, others)));
}

static void change_table(uint64_t *seed)
{
    static const char *const rows[] = {"",
                                       "#610000,tile,,,Avon\n",
                                       "#610000,tile,,,Bree\n",
                                       "#780000,tile,,,Speck\n",
                                       "#000000,sea,,,Black\n",
                                       "#620000,province,,,Shire\n",
                                       ",,1,1,Here\n",
                                       ",,13,10,There\n"};
    const char *first = PICK(seed, rows);
    write_text("map/areas.csv", text_of("color,kind,x,y,name\n%s%s", first, PICK(seed, rows)));
}

static void a_rebuild_equals_a_fresh_build(void **state)
{
    (void)state;
    static void (*const changes[])(uint64_t *) = {change_layer, change_config, change_table,
                                                  change_table};
    uint64_t seed = 7;
    int maps = 0;
    for (int round = 0; round < 30; round++) {
        remove_folder("map");
        paint_scaled("map/TILES.png", 3, "aa#bb\naa#b.\ncc_..\n.....\n");
        mapgen_builder *builder = mapgen_builder_new();
        for (int step = 0; step < 15; step++) {
            const char *fresh = build_with(NULL, NULL);
            assert_string_equal(build_with(builder, NULL), fresh);
            maps += strstr(fresh, "\"meta\"") != NULL;
            PICK(&seed, changes)(&seed);
        }
        mapgen_builder_free(builder);
    }
    assert_in_range(maps, 200, 440);
}

static void note_stage(void *context, const char *stage)
{
    const char **stages = context;
    *stages = text_of("%s%s; ", *stages, stage);
}

static const char *stages_of(mapgen_builder *builder)
{
    const char *stages = "";
    mapgen_options *options = mapgen_options_new();
    mapgen_options_set_progress(options, note_stage, &stages);
    build_with(builder, options);
    mapgen_options_free(options);
    return stages;
}

static void only_the_stages_whose_inputs_changed_are_redone(void **state)
{
    (void)state;
    mapgen_builder *builder = mapgen_builder_new();
    paint("map/TILES.png", "ab\n");
    paint("map/PROVINCES.png", "pp\n");
    assert_contains(stages_of(builder), "repairing");

    write_text("map/areas.csv", "color,name\n#610000,Avon\n");
    const char *stages = stages_of(builder);
    assert_lacks(stages, "reading layers");
    assert_lacks(stages, "repairing");

    paint("map/PROVINCES.png", "pq\n");
    stages = stages_of(builder);
    assert_contains(stages, "reading layers");
    assert_contains(stages, "repairing");

    paint("map/CENTERS.png", "c.\n");
    stages = stages_of(builder);
    assert_contains(stages, "reading layers");
    assert_lacks(stages, "repairing");
    mapgen_builder_free(builder);
}

static void save_while_reading(void *context, const char *stage)
{
    (void)context;
    if (strcmp(stage, "reading layers") == 0) {
        paint("map/TILES.png", "abc\n");
    }
}

static void a_save_during_a_build_can_be_undone(void **state)
{
    (void)state;
    mapgen_builder *builder = mapgen_builder_new();
    mapgen_options *options = mapgen_options_new();
    mapgen_options_set_progress(options, save_while_reading, NULL);
    paint("map/TILES.png", "ab\n");
    assert_contains(build_with(builder, options), "TILE_3");

    paint("map/TILES.png", "ab\n");
    const char *fresh = build_with(NULL, NULL);
    assert_string_equal(build_with(builder, NULL), fresh);
    mapgen_options_free(options);
    mapgen_builder_free(builder);
}

static void a_map_outlives_its_builder(void **state)
{
    (void)state;
    mapgen_builder *builder = mapgen_builder_new();
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_map *map;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", "color,name\n#610000,Avon\n");
    assert_int_equal(mapgen_rebuild(builder, "map", NULL, &map, report), MAPGEN_OK);
    mapgen_builder_free(builder);
    assert_int_equal(mapgen_write_page(map, "kept.html", batch, report), MAPGEN_OK);
    assert_int_equal(mapgen_write_preview("map", NULL, "fresh.html", batch, report), MAPGEN_OK);
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    assert_true(same_bytes("kept.html", "fresh.html"));
    mapgen_map_free(map);
    mapgen_batch_free(batch);
    mapgen_report_free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_rebuild_equals_a_fresh_build),
        TEST(only_the_stages_whose_inputs_changed_are_redone),
        TEST(a_save_during_a_build_can_be_undone),
        TEST(a_map_outlives_its_builder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
