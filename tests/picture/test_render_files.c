/* Formats, sizes, repeatable bytes, the cache, and the library's calls. */
#include "mapgen.h"
#include "support/boards.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RENDER "render map --state state.json --view resolution "

static void write_turn(void)
{
    write_json("state.json", text_of("{'phase': 'S1901M', %s}",
                                     turn("RED A T11, BLUE A T31", "A T11 - T21 = bounce")));
}

/* How many pictures the disk's cache holds, and one of them. */
static size_t count_cached(const char **path)
{
    glob_t found = {0};
    size_t count = glob("cache/mapgen/[0-9a-f]*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    if (path && count) {
        *path = text_of("%s", found.gl_pathv[0]);
    }
    globfree(&found);
    return count;
}

static void every_format_repeats_its_bytes(void **state)
{
    (void)state;
    const char *formats[][2] = {{"png", "\x89PNG"}, {"svg", "<?xml"}, {"PDF", "%PDF"}};
    write_turn();
    run_expecting(0, "map -o out.db --no-backgrounds");
    for (int i = 0; i < 3; i++) {
        const char *first = text_of("first.%s", formats[i][0]);
        const char *second = text_of("second.%s", formats[i][0]);
        run_expecting(0, text_of(RENDER "--no-cache --labels id --threads 1 -o %s", first));
        run_expecting(0, text_of("render out.db --state state.json --view resolution --no-cache "
                                 "--labels id --threads 5 -o %s",
                                 second));
        assert_true(same_bytes(first, second));
        assert_memory_equal(read_bytes(first, NULL), formats[i][1], strlen(formats[i][1]));
    }
    assert_false(exists("cache"));

    size_t size;
    char *pdf = read_bytes("first.PDF", &size);
    for (size_t i = 0; i < size; i++) {
        pdf[i] = (char)(pdf[i] ? pdf[i] : ' ');
    }
    assert_contains(pdf, "/MediaBox [ 0 0 1000 1000 ]");
    assert_lacks(pdf, "CreationDate");
    assert_lacks(pdf, "/Font");
}

static void width_scales_everything(void **state)
{
    (void)state;
    test_picture drawn = draw_state(turn("RED A T11", ""), "--width 2000");
    assert_int_equal(drawn.height, 2000);
    assert_int_equal(color_at(drawn, 2 * AT(1) + 15, 2 * AT(1)), RED);
    assert_int_equal(color_at(drawn, 2 * AT(4), 2 * AT(4)), SEA);
    assert_int_equal(draw_state(turn("RED A T11", "A T11 H"), "--view orders --width 1").height, 1);
    assert_contains(run_expecting(0, RENDER "--width 40 -o out.png"), "no room for the legend");
}

static void a_picture_may_be_wider_than_cairo_allows(void **state)
{
    (void)state;
    uint32_t *pixels = scratch_memory(sizeof *pixels * 4000 * 8);
    for (int i = 0; i < 4000 * 8; i++) {
        pixels[i] = color_of(i % 4000 < 3000 ? 'a' : 'b');
    }
    write_png("map/TILES.png", 4000, 8, pixels);
    write_text("map/areas.csv", "color,code,anchor_x,anchor_y\n#610000,WEST,100,4\n"
                                "#620000,EAST,3900,4\n");
    write_json("style.json", "{'scale': {'least': 0.1}, 'legend': {'show': false}}");
    test_picture drawn = draw_state(turn("RED A WEST, BLUE A EAST", "A WEST - EAST"),
                                    "--view orders --width 40000 --style style.json");
    assert_int_equal(drawn.width, 40000);
    assert_int_equal(dashes_along(drawn, RED, 1100, 38900, 40), 1);
    assert_int_equal(color_at(drawn, 38900, 40), RED);
    assert_true(count_near(drawn, BLUE, 39000, 40, 20) > 100);
}

static void wrong_calls_are_refused(void **state)
{
    (void)state;
    assert_contains(run_expecting(2, "render map"), "-o board.png");
    assert_contains(run_expecting(2, "render map -o out.jpg"), ".png, .svg or .pdf");
    assert_contains(run_expecting(2, "render map -o out.png --view moves"), "board, orders or");
    assert_contains(run_expecting(2, "render map -o out.png --labels all"), "id, name or code");
    assert_contains(run_expecting(2, "render map -o out.png --width 0"), "from 1 to 65535");
    assert_contains(run_expecting(2, "render map -o out.png --state none.json"), "none.json");
    assert_contains(run_expecting(2, "render map -o out.png --phase S1901M"), "with --state");
    assert_contains(run_expecting(2, "render nowhere -o out.png"), "nowhere");
    paint("tall/TILES.png", "a\nb\n");
    assert_contains(run_expecting(2, "render tall -o out.png --width 40000"), "at most 32767");
    assert_false(exists("out.png"));
}

static void a_hit_says_and_gives_what_a_miss_did(void **state)
{
    (void)state;
    write_json("state.json", text_of("{%s}", turn("RED A T11, BLUE A T11", "")));
    const char *said = run_expecting(0, RENDER "-o out.png");
    assert_contains(said, "has a unit already");
    assert_int_equal(count_cached(NULL), 1);
    assert_int_equal(rename("out.png", "miss.png"), 0);
    assert_string_equal(run_expecting(0, RENDER "-o out.png"), said);
    assert_true(same_bytes("out.png", "miss.png"));
    assert_int_equal(count_cached(NULL), 1);

    assert_contains(run_expecting(2, RENDER "-o map/TILES.png"), "Choose another name");
    assert_int_equal(symlink("state.json", "link.png"), 0);
    assert_contains(run_expecting(2, RENDER "-o link.png"), "Choose another name");
    assert_contains(run_expecting(2, RENDER "--no-cache -o link.png"), "Choose another name");
}

/* Fails unless the picture changes, to the one that is drawn without the cache. */
static void assert_redrawn(const char *flags)
{
    assert_int_equal(rename("out.png", "before.png"), 0);
    run_expecting(0, text_of(RENDER "%s -o out.png", flags));
    run_expecting(0, text_of(RENDER "%s --no-cache -o fresh.png", flags));
    assert_true(same_bytes("out.png", "fresh.png"));
    assert_false(same_bytes("out.png", "before.png"));
}

static void the_key_covers_every_input(void **state)
{
    (void)state;
    write_turn();
    run_expecting(0, RENDER "-o out.png");
    assert_redrawn("--labels id");
    assert_redrawn("--width 500");
    write_json("style.json", "{'colors': {'sea': '#000001'}}");
    assert_redrawn("--style style.json");
    write_json("style.json", "{'colors': {'sea': '#000002'}}");
    assert_redrawn("--style style.json");
    write_json("state.json", text_of("{%s}", turn("RED A T01", "A T01 - T71")));
    assert_redrawn("");
    configure_board("'wrap': true");
    assert_redrawn("");
    paint_scaled("map/CENTERS.png", 500, ".#\n..\n");
    assert_redrawn("");
    paint_scaled("map/CENTERS.png", 500, "#.\n..\n");
    assert_redrawn("");
    run_expecting(0, "render map --state state.json --view orders -o orders.png");
    assert_false(same_bytes("out.png", "orders.png"));
}

static void a_broken_cache_changes_nothing(void **state)
{
    (void)state;
    write_turn();
    const char *said = run_expecting(0, RENDER "-o out.png");
    assert_int_equal(rename("out.png", "right.png"), 0);
    const char *entry = NULL;
    assert_int_equal(count_cached(&entry), 1);
    size_t size;
    char *bytes = read_bytes(entry, &size);
    bytes[size / 2] ^= 1;
    write_bytes(entry, bytes, size);
    assert_string_equal(run_expecting(0, RENDER "-o out.png"), said);
    assert_true(same_bytes("out.png", "right.png"));

    assert_int_equal(rename("cache", "gone"), 0);
    write_text("cache", "a file in the folder's place");
    assert_string_equal(run_expecting(0, RENDER "-o out.png"), said);
    assert_true(same_bytes("out.png", "right.png"));
}

typedef struct program {
    mapgen_report *report;
    mapgen_options *options;
    mapgen_map *map;
    mapgen_state *state;
    mapgen_renderer *renderer;
} program;

static program start_program(void)
{
    program made = {.report = mapgen_report_new(), .options = mapgen_options_new()};
    write_turn();
    assert_int_equal(mapgen_open("map", NULL, &made.map, made.report), MAPGEN_OK);
    assert_int_equal(mapgen_state_open(made.map, "state.json", NULL, &made.state, made.report), 0);
    assert_int_equal(mapgen_renderer_new(NULL, &made.renderer, made.report), MAPGEN_OK);
    return made;
}

static void end_program(program *made)
{
    mapgen_renderer_free(made->renderer);
    mapgen_state_free(made->state);
    mapgen_map_free(made->map);
    mapgen_options_free(made->options);
    mapgen_report_free(made->report);
}

typedef mapgen_status render_fn(mapgen_renderer *, const mapgen_state *, const void **, size_t *,
                                mapgen_report *);

static void assert_as_command(program *made, render_fn *render, const char *flags)
{
    const void *bytes;
    size_t size;
    assert_int_equal(render(made->renderer, made->state, &bytes, &size, made->report), MAPGEN_OK);
    write_bytes("library", bytes, size);
    run_expecting(0, text_of("render map --state state.json --no-cache %s", flags));
    assert_true(same_bytes("library", strrchr(flags, ' ') + 1));
}

static void the_three_calls_give_what_the_command_does(void **state)
{
    (void)state;
    program made = start_program();
    for (int round = 0; round < 2; round++) {
        assert_as_command(&made, mapgen_render_board, "-o out.png");
        assert_as_command(&made, mapgen_render_orders, "--view orders -o out.png");
        assert_as_command(&made, mapgen_render_resolution, "--view resolution -o out.png");
    }
    mapgen_renderer_set_format(made.renderer, MAPGEN_PDF);
    assert_as_command(&made, mapgen_render_board, "-o out.pdf");
    assert_as_command(&made, mapgen_render_orders, "--view orders -o out.pdf");
    mapgen_renderer_set_format(made.renderer, MAPGEN_SVG);
    assert_as_command(&made, mapgen_render_orders, "--view orders -o out.svg");

    mapgen_state_free(made.state);
    write_json("state.json", text_of("{'phase': 'S1901M', %s}",
                                     turn("RED A T11, BLUE A T31", "A T11 - T12 = bounce")));
    assert_int_equal(mapgen_state_open(made.map, "state.json", NULL, &made.state, made.report), 0);
    assert_as_command(&made, mapgen_render_orders, "--view orders -o out.svg");
    assert_false(exists("cache"));

    const void *bytes;
    size_t size;
    mapgen_renderer_set_width(made.renderer, -1);
    assert_int_equal(mapgen_render_board(made.renderer, made.state, &bytes, &size, made.report),
                     MAPGEN_BAD_CALL);
    end_program(&made);
}

static void the_key_tells_a_forced_disband_from_an_ordered_one(void **state)
{
    (void)state;
    program made = start_program();
    const char *orders[] = {"", "'A T11 D'"};
    for (int i = 0; i < 2; i++) {
        write_json("state.json",
                   text_of("{'phases': [{'name': 'W1901A', 'state': {'units': {'RED': ['A T11']}}, "
                           "'orders': {'RED': [%s]}, 'results': {'A T11': ['']}}]}",
                           orders[i]));
        mapgen_state_free(made.state);
        assert_int_equal(mapgen_state_open(made.map, "state.json", NULL, &made.state, made.report),
                         0);
        assert_as_command(&made, mapgen_render_orders, "--view orders -o out.png");
    }
    end_program(&made);
}

static void a_state_can_be_drawn_into_a_batch(void **state)
{
    (void)state;
    program made = start_program();
    mapgen_batch *batch = mapgen_batch_new();
    const char *paths[] = {"miss.png", "hit.png", "map/TILES.png"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(mapgen_write_picture(made.renderer, made.state, MAPGEN_RESOLUTION,
                                              paths[i], batch, made.report),
                         i < 2 ? MAPGEN_OK : MAPGEN_BAD_CALL);
    }
    assert_int_equal(mapgen_batch_commit(batch, made.report), MAPGEN_OK);
    mapgen_batch_free(batch);
    run_expecting(0, RENDER "-o out.png");
    assert_true(same_bytes("miss.png", "out.png"));
    assert_true(same_bytes("hit.png", "out.png"));
    end_program(&made);
}

static void count_stage(void *count, const char *stage)
{
    (void)stage;
    ++*(int *)count;
}

static void a_hit_builds_no_map(void **state)
{
    (void)state;
    program made = start_program();
    int stages[2] = {0};
    for (int i = 0; i < 2; i++) {
        mapgen_batch *batch = mapgen_batch_new();
        mapgen_options_set_progress(made.options, count_stage, &stages[i]);
        assert_int_equal(mapgen_render_files(made.renderer, "map", made.options, "state.json", NULL,
                                             MAPGEN_BOARD, "out.png", batch, made.report),
                         MAPGEN_OK);
        mapgen_batch_free(batch);
    }
    assert_true(stages[0] > 0);
    assert_int_equal(stages[1], 0);
    end_program(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(every_format_repeats_its_bytes),
        BOARD_TEST(width_scales_everything),
        BOARD_TEST(a_picture_may_be_wider_than_cairo_allows),
        BOARD_TEST(wrong_calls_are_refused),
        BOARD_TEST(a_hit_says_and_gives_what_a_miss_did),
        BOARD_TEST(the_key_covers_every_input),
        BOARD_TEST(a_broken_cache_changes_nothing),
        BOARD_TEST(the_three_calls_give_what_the_command_does),
        BOARD_TEST(the_key_tells_a_forced_disband_from_an_ordered_one),
        BOARD_TEST(a_state_can_be_drawn_into_a_batch),
        BOARD_TEST(a_hit_builds_no_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
