/* Running out of memory while a map's folder is made or changed. */
#include "allocation/trial.h"
#include "source/bitmap.h"
#include "start/outline/outline.h"
#include "support/art.h"
#include "support/datasets.h"
#include "support/formats.h"
#include "support/svg_host.h"

#include <zip.h>

static mapgen_status init_blank(bench *at)
{
    return mapgen_init_blank(at->output, 8, 8, at->batch, at->report);
}

static mapgen_status init_sea(bench *at)
{
    return mapgen_init_sea(at->output, 8, 8, at->batch, at->report);
}

static mapgen_status mend_mod(bench *at)
{
    mapgen_options_set_mend(at->options, true);
    return mapgen_init(at->output, at->options, at->in_memory, at->report);
}

static void initialising(void **state)
{
    (void)state;
    fail_allocations(NULL, "out", init_blank, NULL);
    fail_allocations(NULL, "out", init_sea, NULL);
    paint("mod/provinces.png", "abc\n");
    write_text("mod/definition.csv", "1;97;0;0;land;false;hills;1\n2;98;0;0;sea;false;ocean;0\n");
    fail_allocations(NULL, "mod", mend_mod, NULL);
}

static mapgen_status adopt_list(bench *at)
{
    MG_TRY(mapgen_options_set_expected(at->options, "list"));
    return mapgen_adopt(at->source, at->options, &at->made, at->in_memory, at->report);
}

static void adopting(void **state)
{
    (void)state;
    static const char *const lists[] = {
        "[continents]\nAll 1 red\n[countries]\n1 A 1 0 0\n2 B 1 0 0\n3 C 1 0 0\n"
        "[borders]\n1 2 3\n",
        "<game><map><territory name='C'/><connection t1='A' t2='B'/></map></game>"};
    paint("map/TILES.png", "abc\n");
    write_text("map/areas.csv", "color,id\n#610000,A\n#620000,B\n#630000,C\n");
    write_text("map/map.json", "{\"links\": [{\"remove\": [\"A\", \"B\"]}]}");
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        write_text("list", lists[i]);
        fail_allocations("map", "out/map.json", adopt_list, write_what_was_opened);
    }
}

static mg_bitmap art;

static mapgen_status read_art(bench *at)
{
    return mg_bitmap_read(&at->report->pool, &art, NULL, at->output, at->report);
}

static mapgen_status write_art(bench *at)
{
    (void)at;
    write_bytes("out/pixels", art.pixels, (size_t)(art.width * art.height) * sizeof *art.pixels);
    return MAPGEN_OK;
}

static mapgen_status trace_picture(bench *at)
{
    MG_TRY(mapgen_options_set_points(at->options, exists("points.csv") ? "points.csv" : NULL));
    return mapgen_trace(at->output, "out", at->options, at->batch, at->report);
}

static mapgen_status trace_svg(bench *at)
{
    mapgen_options_set_svg_host(at->options, draw_blocks, NULL);
    mapgen_options_set_svg_size(at->options, 24);
    MG_TRY(mapgen_options_set_svg_layer(at->options, "provinces"));
    return trace_picture(at);
}

static void tracing(void **state)
{
    (void)state;
    test_picture picture = draw_lined_map("aaab~~\naabb~~\ncddd~~\nccdd==\n");
    write_png("picture.png", picture.width, picture.height, picture.pixels);
    write_jpeg("picture.jpg", picture, (jpeg_kind){.is_progressive = true, .orientation = 6});
    write_webp("picture.webp", picture, false);
    write_text("picture.svg",
               "<svg viewBox='0 0 9 9'><g id='provinces'><path id='a'/><path id='a/nc'/>"
               "<path id='a/sc'/><path id='n' class='sea'/><use href='#n' class='sea'/></g>"
               "<g id='centers'><path id='aCenter'/></g><text>Ash</text><mask id='m'/>"
               "<style>.sea { mask: url(#m) }</style><image href='data:;base64,PHN2Zy8+'/></svg>");
    fail_allocations(NULL, "picture.svg", trace_svg, NULL);
    fail_allocations(NULL, "picture.jpg", read_art, write_art);
    fail_allocations(NULL, "picture.webp", read_art, write_art);
    fail_allocations(NULL, "picture.png", trace_picture, NULL);
    write_text("points.csv", "name,x,y,terrain\nAsh,20,20,wood\nBay,200,20,\n");
    fail_allocations(NULL, "picture.png", trace_picture, NULL);
}

static mapgen_status reshape(bench *at)
{
    return mapgen_reshape(at->given, at->output, at->in_memory, at->report);
}

static void reshaping(void **state)
{
    (void)state;
    static const char *const changes[] = {
        "{\"tool\": \"merge\", \"areas\": [\"BRI\", \"COT\"], \"points\": [[38, 14]]}",
        "{\"tool\": \"split\", \"points\": [[18, 10], [18, 26]]}",
        "{\"tool\": \"push\", \"points\": [[18, 18], [28, 18]], \"radius\": 3}",
        "{\"tool\": \"draw\", \"points\": [[2, 2], [12, 2], [12, 9]]}",
        "{\"tool\": \"turn\", \"areas\": [\"Cut\"], \"kind\": \"scenery\"}"};
    paint_full_map("");
    for (int i = 0; i < MG_COUNT_OF(changes); i++) {
        fail_allocations("map", changes[i], reshape, NULL);
    }
}

static mapgen_status write_source(bench *at)
{
    return mapgen_write_source(at->given, at->output, at->batch, at->report);
}

static void restoring(void **state)
{
    (void)state;
    paint_full_map("\"art\": \"seas.png\",");
    build_expecting(0);
    fail_allocations("out.db", "out", write_source, NULL);
}

static mapgen_status unzip(bench *at)
{
    return mapgen_unzip(at->output, "out", at->options, at->batch, at->report);
}

static mapgen_status write_zip(bench *at)
{
    mapgen_files *files = mapgen_files_new();
    mapgen_status status = files ? MAPGEN_OK : MAPGEN_NO_MEMORY;
    const char *const paths[] = {"map/a.csv", "map/b.csv"};
    for (int i = 0; i < MG_COUNT_OF(paths) && status == MAPGEN_OK; i++) {
        status = mapgen_files_put(files, paths[i], "a,a,a,a,a,a,a,a\n", 16, at->report);
    }
    if (status == MAPGEN_OK) {
        status = mapgen_write_zip(files, at->output, at->batch, at->report);
    }
    mapgen_files_free(files);
    return status;
}

static void packing(void **state)
{
    (void)state;
    zip_t *archive = zip_open("map.zip", ZIP_CREATE, NULL);
    add_zip_entry(archive, "map/map.json", "{}", 2);
    add_zip_entry(archive, "map\\\xc3\x85.csv", repeated("a,", 50), 100);
    add_zip_entry(archive, "map/areas.csv", "id", 2);
    assert_int_equal(zip_close(archive), 0);
    fail_allocations(NULL, "map.zip", unzip, NULL);
    fail_allocations(NULL, "out/map.zip", write_zip, NULL);
}

static bool keep_place(void *context, mg_place *place)
{
    (void)context;
    (void)place;
    return true;
}

static mapgen_status open_degrees(void *context, const char *crs, mg_map_projection *projection,
                                  mapgen_report *report)
{
    (void)context;
    (void)crs;
    (void)report;
    *projection = (mg_map_projection){NULL, keep_place, keep_place, .is_geographic = true};
    return MAPGEN_OK;
}

static void ignore_stage(void *context, const char *stage)
{
    (void)context;
    (void)stage;
}

/* Two countries, with islands, a speck, a feature that is not chosen and one with no shape. */
static mapgen_status add_features(mg_geography *geography, mapgen_report *report)
{
    static const struct {
        const char *name, *country;
        double left, bottom, side;
    } squares[] = {{"Ash", "Alba", 0, 0, 4},         {"Birch", "Alba", 4, 0, 4},
                   {"Ash", "Borea", 0, 4, 4},        {"Sk\xe5ne", "Borea", 4, 4, 3},
                   {"Isle", "Borea", 7.3, 4.5, 1.2}, {"Speck", "Alba", 8, 8, 0.1},
                   {"Nowhere", "Alba", 1, 1, 0},     {"Far", "", 0, 8, 1}};
    for (int i = 0; i < MG_COUNT_OF(squares); i++) {
        double x = squares[i].left;
        double y = squares[i].bottom;
        double side = squares[i].side;
        mg_place ring[] = {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
        mg_source_feature feature = {
            i, {squares[i].name, squares[i].country, "", ""}, .is_chosen = *squares[i].country};
        MG_TRY(mg_geography_add_ring(geography, ring, MG_COUNT_OF(ring), true));
        MG_TRY(mg_geography_add_feature(geography, &feature, report));
    }
    return mg_geography_finish(geography, "squares", report);
}

static int sea_count;

static mapgen_status outline(bench *at)
{
    const mg_outline_request request = {.source = "squares.shp",
                                        .folder = "out",
                                        .title = "Squares",
                                        .fields = {"name", "country"},
                                        .width = MG_SHORTEST_SIDE,
                                        .simplify = 1,
                                        .seed = 1,
                                        .tiles = 5,
                                        .seas = sea_count,
                                        .provinces = 3,
                                        .regions = 2,
                                        .centers = 4,
                                        .powers = 2};
    const mg_strings inputs = {0};
    mg_outline_host host = {NULL, open_degrees, ignore_stage, &inputs};
    mg_geography *geography;
    MG_TRY(mg_outline_check_folder(&request, at->batch, at->report));
    MG_TRY(mg_geography_new(&at->report->pool, &geography, &request));
    MG_TRY(add_features(geography, at->report));
    return mg_outline(geography, &host, at->batch, at->report);
}

static void outlining(void **state)
{
    (void)state;
    /* Cutting seas is slow, so the other calls are tried without it. */
    for (sea_count = 0; sea_count <= 3; sea_count += 3) {
        fail_allocations(NULL, "out", outline, NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(initialising), TEST(adopting), TEST(tracing),   TEST(reshaping),
        TEST(restoring),    TEST(packing),  TEST(outlining),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
