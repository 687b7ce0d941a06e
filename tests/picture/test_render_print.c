/* Fonts, scripts and paper. */
#include "mapgen.h"
#include "support/boards.h"

#include <stdlib.h>
#include <string.h>

/* Each tile of a row of four takes one of the names, which are lines of text. */
static void name_tiles(const char *a, const char *b, const char *c, const char *d)
{
    paint_scaled("row/TILES.png", 200, "abcd\n");
    write_text("row/areas.csv",
               text_of("color,name\n#610000,%s\n#620000,%s\n#630000,%s\n#640000,%s\n", a, b, c, d));
}

/* The glyphs of a text in out.svg, from the left: 'a' for the first that the picture used. */
static const char *glyphs_of(const char *text)
{
    const char *at = strstr(read_bytes("out.svg", NULL), text_of("<title>%s</title>", text));
    assert_non_null(at);
    const char *end = strstr(at, "</g>");
    const char *glyphs = "";
    for (at = strstr(at, "#glyph"); at && at < end; at = strstr(at + 1, "#glyph")) {
        glyphs = text_of("%s%c", glyphs, 'a' + (int)strtol(at + strlen("#glyph"), NULL, 10));
    }
    return glyphs;
}

static void arabic_is_joined_and_runs_from_the_right(void **state)
{
    (void)state;
    /* Beh alone, in its three joined forms, kept apart by a non-joiner, and lam with alef. */
    name_tiles("ب", "ببب", "ب\u200cب", "لا");
    assert_lacks(run_expecting(0, "render row --labels name -o out.svg"), "cannot be drawn");
    assert_string_equal(glyphs_of("ب"), "a");
    assert_string_equal(glyphs_of("ببب"), "bcd");
    assert_string_equal(glyphs_of("ب\u200cب"), "aa");
    assert_string_equal(glyphs_of("لا"), "e");

    name_tiles("א", "ב", "12", "אב12");
    run_expecting(0, "render row --labels name -o out.svg");
    assert_string_equal(glyphs_of("אב12"), "cdba");
}

static void a_font_supplies_what_is_lacking(void **state)
{
    (void)state;
    name_tiles("北京", "京北", "مصر", "\U00013000");
    assert_contains(run_expecting(0, "render row --labels name -o out.svg"),
                    "3 names cannot be drawn, the first being \"北京\", since the built-in font "
                    "lacks \"北\" (U+5317)");
    assert_contains(run_expecting(0, "render row --labels name -o out.svg --font " CHINESE_FONT),
                    "microhei.ttc lacks \"\U00013000\" (U+13000)");
    assert_string_equal(texts_in(read_bytes("out.svg", NULL), "labels"), "北京|京北|مصر|TILE_4|");
    assert_string_equal(glyphs_of("京北"), "ba");
}

static void a_name_in_the_legend_is_not_dropped_in_silence(void **state)
{
    (void)state;
    write_json("map/map.json", "{'powers': [{'id': 'QIN', 'name': '秦'}]}");
    write_json("state.json", "{'owners': {'T11': 'QIN'}}");
    assert_contains(run_expecting(0, "render map --state state.json -o out.svg"), "U+79E6");
    run_expecting(0, "render map --state state.json -o out.svg --font " CHINESE_FONT);
    assert_contains(texts_in(read_bytes("out.svg", NULL), "legend"), "秦|");
}

static void what_is_no_font_is_refused(void **state)
{
    (void)state;
    assert_contains(run_expecting(2, "render map --font gone.ttf -o out.png"), "gone.ttf");
    write_text("empty.ttf", "");
    write_bytes("short.ttf", read_bytes(CHINESE_FONT, NULL), 300);
    const char *files[] = {"empty.ttf", "short.ttf", "map/TILES.png"};
    for (int i = 0; i < 3; i++) {
        assert_contains(run_expecting(2, text_of("render map --font %s -o out.png", files[i])),
                        text_of("%s: is no font", files[i]));
    }
    assert_false(exists("out.png"));
}

static const char *pdf_of(const char *arguments)
{
    run_expecting(0, text_of("render %s -o out.pdf", arguments));
    size_t size;
    char *pdf = read_bytes("out.pdf", &size);
    for (size_t i = 0; i < size; i++) {
        pdf[i] = (char)(pdf[i] ? pdf[i] : ' ');
    }
    return pdf;
}

static void paper_is_turned_to_suit_the_map(void **state)
{
    (void)state;
    name_tiles("a", "b", "c", "d");
    assert_contains(pdf_of("map --paper a3"), "/MediaBox [ 0 0 841.889764 1190.551181 ]");
    assert_contains(pdf_of("row --paper A3"), "/MediaBox [ 0 0 1190.551181 841.889764 ]");
    assert_contains(pdf_of("map --paper Letter"), "/MediaBox [ 0 0 612 792 ]");
    assert_contains(pdf_of("map --paper 36x24in"), "/MediaBox [ 0 0 1728 2592 ]");
    assert_contains(pdf_of("map --paper '254x508 mm'"), "/MediaBox [ 0 0 720 1440 ]");
    const char *wrong[] = {"A9", "10x10mm", "500x700", "xmm", "9000x100mm", "1.2.3x5in"};
    for (int i = 0; i < 6; i++) {
        assert_contains(run_expecting(2, text_of("render map --paper %s -o a.pdf", wrong[i])),
                        "no size of paper");
    }
    assert_contains(run_expecting(2, "render map --paper A4 -o a.png"), "Only a PDF");
}

static size_t size_on_paper(mapgen_renderer *renderer, const char *name, mapgen_report *report)
{
    mapgen_map *map;
    mapgen_state *start;
    const void *pdf;
    size_t size;
    configure_board(text_of("'name': '%s'", name));
    assert_int_equal(mapgen_open("map", NULL, &map, report), MAPGEN_OK);
    assert_int_equal(mapgen_state_open(map, NULL, NULL, &start, report), MAPGEN_OK);
    assert_int_equal(mapgen_render_board(renderer, start, &pdf, &size, report), MAPGEN_OK);
    mapgen_state_free(start);
    mapgen_map_free(map);
    return size;
}

static void the_title_is_the_maps_name(void **state)
{
    (void)state;
    mapgen_report *report = mapgen_report_new();
    mapgen_renderer *renderer;
    assert_int_equal(mapgen_renderer_new(NULL, &renderer, report), MAPGEN_OK);
    mapgen_renderer_set_format(renderer, MAPGEN_PDF);
    size_t bare = size_on_paper(renderer, "I", report);
    assert_int_equal(mapgen_renderer_set_paper(renderer, "A4", report), MAPGEN_OK);
    size_t short_title = size_on_paper(renderer, "I", report);
    assert_int_not_equal(short_title, bare);
    assert_true(size_on_paper(renderer, "The Sundered Coasts", report) > short_title + 1000);
    assert_int_equal(mapgen_renderer_set_paper(renderer, NULL, report), MAPGEN_OK);
    assert_int_equal(size_on_paper(renderer, "The Sundered Coasts", report), bare);
    mapgen_renderer_free(renderer);
    mapgen_report_free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(arabic_is_joined_and_runs_from_the_right),
        BOARD_TEST(a_font_supplies_what_is_lacking),
        BOARD_TEST(a_name_in_the_legend_is_not_dropped_in_silence),
        BOARD_TEST(what_is_no_font_is_refused),
        BOARD_TEST(paper_is_turned_to_suit_the_map),
        BOARD_TEST(the_title_is_the_maps_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
