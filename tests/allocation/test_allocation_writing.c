/* Running out of memory while datasets, pages, exports and pictures are written. */
#include "allocation/trial.h"
#include "support/datasets.h"
#include "write/gis/gis.h"

#include <mapgen_minimap.h>

static mapgen_status write_dataset(bench *at)
{
    return mapgen_write_dataset(at->given, at->output, at->options, at->batch, at->report);
}

/* The commit is part of this work, since only it tells whether the dataset could be written. */
static mapgen_status write_while_checking(bench *at)
{
    mapgen_options_set_threads(at->options, 2);
    MG_TRY(mapgen_rebuild_unchecked(NULL, at->source, at->options, &at->made, at->report));
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_status status = batch ? MAPGEN_OK : MAPGEN_NO_MEMORY;
    if (status == MAPGEN_OK) {
        status = mapgen_start_dataset(at->made, at->output, at->options, batch, at->report);
    }
    if (status == MAPGEN_OK) {
        status = mapgen_check(at->made, at->options, at->report);
    }
    if (status == MAPGEN_OK) {
        status = mapgen_batch_commit(batch, at->report);
    }
    mapgen_batch_free(batch);
    return status;
}

static void writing_datasets(void **state)
{
    (void)state;
    paint_flawed_map();
    fail_allocations("map", "out/map.db", write_dataset, NULL);
    fail_allocations("map", "out/map.db", write_while_checking, NULL);
    fail_allocations("map", "out/map.geojson", write_dataset, NULL);
    run_expecting(0, "map -o smooth.json --smooth --border-lines --no-backgrounds");
    fail_allocations("smooth.json", "out/map.db", write_dataset, NULL);
}

static mapgen_status write_backgrounds(bench *at)
{
    return mapgen_write_backgrounds(at->given, at->output, at->options, at->batch, at->report);
}

static void drawing_backgrounds(void **state)
{
    (void)state;
    paint_full_map("");
    fail_allocations("map", "out", write_backgrounds, NULL);
}

static mapgen_status open_and_report(bench *at)
{
    mapgen_status status = open_map(at);
    return status == MAPGEN_OK ? mapgen_write_report(at->report, at->made, MAPGEN_HTML_REPORT,
                                                     at->output, at->batch)
                               : status;
}

static mapgen_status write_preview(bench *at)
{
    return mapgen_write_preview(at->source, at->options, at->output, at->batch, at->report);
}

static mapgen_status write_page(bench *at)
{
    return mapgen_write_page(at->given, at->output, at->batch, at->report);
}

static mapgen_status write_page_data(bench *at)
{
    return mapgen_write_page_data(at->given, at->output, at->batch, at->report);
}

static void writing_pages(void **state)
{
    (void)state;
    paint_flawed_map();
    fail_allocations("map", "out/report.html", open_and_report, NULL);
    fail_allocations("map", "out/map.html", write_preview, NULL);
    fail_allocations("map", "out/map.html", write_page, NULL);
    fail_allocations("map", "out/page.json", write_page_data, NULL);
}

static mapgen_status export_map(bench *at)
{
    return mapgen_export(at->given, at->output, "out/exported.map", NULL, at->batch, at->report);
}

static mapgen_status write_schemas(bench *at)
{
    return mapgen_write_schemas("out", at->batch, at->report);
}

static void exporting(void **state)
{
    (void)state;
    paint_full_map("");
    for (size_t i = 0; mapgen_export_format(i); i++) {
        fail_allocations("map", mapgen_export_format(i), export_map, NULL);
    }
    fail_allocations(NULL, "out", write_schemas, NULL);
}

/* A driver that stands in for GDAL's, and lists the fields and texts that it is given. */
typedef struct listing {
    mg_pool pool;
    mg_text text;
    const char *name;
    int field_count;
} listing;

static mapgen_status open_listing(void *context, const char *name, const mg_georeference *place)
{
    (void)place;
    listing *list = context;
    return mg_copy(&list->pool, &list->name, name);
}

static void list_field(void *context, mg_gis_field *field)
{
    listing *list = context;
    field->index = field->type == MG_GIS_INTEGER64 ? MG_NONE : list->field_count++;
}

static mapgen_status list_area(void *context, int area, const mg_gis_cell *cells, int count)
{
    listing *list = context;
    for (int i = 0; i < count; i++) {
        MG_TRY(mg_append(&list->pool, &list->text, "%d %d %s\n", area, cells[i].field,
                         cells[i].text ? cells[i].text : ""));
    }
    return MAPGEN_OK;
}

static mapgen_status close_listing(void *context, mg_zip_entries *files)
{
    listing *list = context;
    mg_zip_entry file = {list->name, list->text.at, (size_t)list->text.count, false};
    return MG_PUSH(&list->pool, files, file);
}

static mg_gis_format gis_format;

static mapgen_status export_gis(bench *at)
{
    listing list = {0};
    mg_gis_driver driver = {&list, open_listing, list_field, list_area, close_listing};
    mapgen_status status =
        mg_export_gis(at->given, &gis_format, at->output, &driver, at->batch, at->report);
    mg_pool_clear(&list.pool);
    return status;
}

static void exporting_to_gis(void **state)
{
    (void)state;
    paint_full_map("\"georeference\": {\"crs\": \"EPSG:4326\", \"extent\": [0, 0, 4, 3]},");
    gis_format = (mg_gis_format){"shp", .name_bytes = 6, .text_bytes = 8, .sidecars = {".prj"}};
    fail_allocations("map", "out/", export_gis, NULL);
    fail_allocations("map", "out/map.shp.zip", export_gis, NULL);
    gis_format = (mg_gis_format){"kmz", .traits = MG_GIS_IS_ZIPPED_KML | MG_GIS_IS_XML};
    fail_allocations("map", "out/map.kmz", export_gis, NULL);
    gis_format = (mg_gis_format){"ods", .traits = ~(unsigned)MG_GIS_IS_ZIPPED_KML};
    fail_allocations("map", "out/map.ods", export_gis, NULL);
}

static mapgen_status compare_maps(bench *at)
{
    mapgen_diff *diff;
    const char *json;
    MG_TRY(mapgen_open("other", at->options, &at->made, at->report));
    MG_TRY(mapgen_compare(at->given, at->made, &diff, at->report));
    mapgen_status status = mapgen_diff_json(diff, &json);
    if (status == MAPGEN_OK) {
        status = mg_report(at->report, MG_NOTE("diff"), "%s", json);
    }
    mapgen_diff_free(diff);
    return status;
}

static void comparing(void **state)
{
    (void)state;
    paint_full_map("");
    paint_scaled("other/TILES.png", 12, "abc.\naac.\n....\n");
    fail_allocations("map", "out/other.json", compare_maps, write_what_was_opened);
}

static const char *paper, *fill;

static mapgen_status render_turn(bench *at)
{
    mapgen_state *turn = NULL;
    mapgen_renderer *renderer = NULL;
    mapgen_status status = mapgen_state_open(at->given, "turn.json", NULL, &turn, at->report);
    if (status == MAPGEN_OK) {
        status = mapgen_renderer_new(at->options, &renderer, at->report);
    }
    if (status == MAPGEN_OK) {
        status = mapgen_renderer_set_paper(renderer, paper, at->report);
    }
    if (status == MAPGEN_OK) {
        status = mapgen_renderer_set_fill(renderer, fill);
    }
    if (status == MAPGEN_OK) {
        mapgen_renderer_set_labels(renderer, MAPGEN_LABEL_CODES);
        status = mapgen_write_picture(renderer, turn, MAPGEN_RESOLUTION, at->output, at->batch,
                                      at->report);
    }
    mapgen_renderer_free(renderer);
    mapgen_state_free(turn);
    return status;
}

static mapgen_status render_chart(bench *at)
{
    mapgen_status status = mapgen_options_set_style(at->options, "chart");
    return status == MAPGEN_OK ? render_turn(at) : status;
}

static mapgen_status render_in_own_font(bench *at)
{
    MG_TRY(mapgen_options_set_font(at->options, CHINESE_FONT));
    return render_turn(at);
}

static void rendering(void **state)
{
    (void)state;
    paint_full_map("");
    write_text("turn.json", "{\"phase\": \"S1901M\", \"orders\": [{\"power\": \"RED\", "
                            "\"order\": \"A COT - BRI\", \"result\": \"bounce\"}]}");
    fail_allocations("map", "out/turn.svg", render_turn, NULL);
    fail_allocations("map", "out/turn.png", render_turn, NULL);
    fail_allocations("map", "out/chart.svg", render_chart, NULL);
    fail_allocations("map", "out/font.svg", render_in_own_font, NULL);
    paper = "A5";
    fill = "terrain";
    fail_allocations("map", "out/turn.pdf", render_turn, NULL);
    paper = fill = NULL;
    paint_full_map("\"art\": \"seas.png\",");
    fail_allocations("map", "out/art.png", render_turn, NULL);
}

static mapgen_status bake_minimap(bench *at)
{
    const mapgen_minimap_settings settings = {sizeof settings, .size = MAPGEN_MINIMAP_MIN_SIZE};
    mapgen_state *start = NULL;
    mapgen_minimap *minimap = NULL;
    mapgen_status status = mapgen_state_open(at->given, NULL, NULL, &start, at->report);
    if (status == MAPGEN_OK) {
        status = mapgen_minimap_new(start, &settings, &minimap, at->report);
    }
    if (status == MAPGEN_OK) {
        status = mapgen_minimap_show_state(minimap, 1, at->report);
    }
    if (status == MAPGEN_OK) {
        status = mapgen_write_replay(minimap, "frames.jsonl", 1, at->output, NULL, at->batch,
                                     at->report);
    }
    if (status == MAPGEN_OK) {
        at->has_whole_files = true;
        status = mapgen_write_minimap(minimap, at->output, at->batch, at->report);
    }
    mapgen_minimap_free(minimap);
    mapgen_state_free(start);
    return status;
}

static void baking_a_minimap(void **state)
{
    (void)state;
    paint_full_map("");
    write_text(
        "frames.jsonl",
        "{\"time\":0,\"alerts\":[{\"kind\":\"shrine\",\"at\":\"TILE_1\"}],\"destinations\":[[1,1]],"
        "\"landmarks\":[{\"kind\":\"vein_owned\",\"at\":[9,9]}]}");
    fail_allocations("map", "out", bake_minimap, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(writing_datasets), TEST(drawing_backgrounds), TEST(writing_pages),
        TEST(exporting),        TEST(exporting_to_gis),    TEST(comparing),
        TEST(rendering),        TEST(baking_a_minimap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
