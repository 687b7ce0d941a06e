/* mapgen trace: what is drawn on a map besides its areas. */
#include "support/traced.h"

#include <math.h>

static const char *fault_in(sketch *map)
{
    trace_sketch(map);
    return fault_in_layers(map, 3);
}

static sketch *political_sketch(bool is_aliased)
{
    return SKETCH(.is_political = true, .is_aliased = is_aliased);
}

static void lettering_belongs_to_the_area_under_it(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    name_every_area(map, 11, 0x000000);
    assert_string_equal(fault_in(map), "");
}

static void hard_lettering_belongs_to_the_area_under_it(void **state)
{
    (void)state;
    sketch *map = political_sketch(true);
    name_every_area(map, 9, 0x000000);
    assert_string_equal(fault_in(map), "");
}

static void the_holes_of_large_letters_are_no_areas(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    write_word(map, "ODA", map->sites[7], 28, 0x000000);
    write_word(map, "BOR", map->sites[5], 28, 0x204880);
    assert_string_equal(fault_in(map), "");
}

static void lettering_across_a_line_takes_no_bite(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    write_word(map, "BOLDON", map->borders[7][8], 12, 0x000000);
    write_word(map, "SALEM", map->borders[10][11], 12, 0x000000);
    assert_string_equal(fault_in(map), "");
}

static void a_name_from_border_to_border_parts_nothing(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    spot west = map->borders[11][12], east = map->borders[12][13];
    spot middle = {(west.x + east.x) / 2, (west.y + east.y) / 2};
    write_word(map, "ROSENBERRMOOR", middle, (east.x - west.x) / 12.5, 0x000000);
    assert_string_equal(fault_in(map), "");
}

/* A boat 22 px long, whose stern is at `at`. */
static void draw_unit(sketch *map, spot at, uint32_t rgb)
{
    static const spot hull[] = {{0, -2},  {7, -2},  {7, -8}, {14, -8},
                                {14, -2}, {22, -2}, {18, 5}, {1, 5}};
    for (size_t i = 0; i < sizeof hull / sizeof *hull; i++) {
        cairo_line_to(map->pen, at.x + hull[i].x, at.y + hull[i].y);
    }
    cairo_close_path(map->pen);
    fill_and_outline(map, rgb);
}

static void units_belong_to_the_area_under_them(void **state)
{
    (void)state;
    sketch *map = political_sketch(false);
    for (int area = 0; area < SKETCH_AREAS; area += 2) {
        draw_unit(map, map->sites[area], area % 4 ? 0xd02020 : 0x2040c0);
    }
    assert_string_equal(fault_in(map), "");
}

static void units_that_touch_a_line_take_no_bite(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    draw_unit(map, map->borders[7][8], 0xd02020);
    draw_unit(map, map->borders[10][11], 0xffffff);
    draw_unit(map, map->borders[0][1], 0x208040);
    assert_string_equal(fault_in(map), "");
}

static void center_dots_belong_to_the_area_under_them(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    for (int area = 2; area < SKETCH_AREAS; area += 5) {
        cairo_arc(map->pen, map->sites[area].x, map->sites[area].y, 8, 0, 2 * M_PI);
        fill_and_outline(map, 0xffffff);
        cairo_arc(map->pen, map->sites[area + 1].x, map->sites[area + 1].y, 5, 0, 2 * M_PI);
        fill_and_outline(map, 0x000000);
    }
    assert_string_equal(fault_in(map), "");
}

static void draw_frame(sketch *map, double side, double top, uint32_t rgb)
{
    cairo_rectangle(map->pen, -9, -9, SKETCH_WIDTH + 18, SKETCH_HEIGHT + 18);
    /* This one runs the other way round, and so is a hole. */
    cairo_rectangle(map->pen, SKETCH_WIDTH - side, top, 2 * side - SKETCH_WIDTH,
                    SKETCH_HEIGHT - top - side);
    claim_path(map, SKETCH_SCENERY);
    fill_and_outline(map, rgb);
}

static void a_white_margin_is_scenery(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    draw_frame(map, 18, 18, 0xffffff);
    assert_string_equal(fault_in(map), "");
}

static void a_dark_frame_is_scenery(void **state)
{
    (void)state;
    sketch *map = political_sketch(true);
    draw_frame(map, 14, 14, 0x503018);
    assert_string_equal(fault_in(map), "");
}

static void a_double_frame_in_the_colour_of_land_is_scenery(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    draw_frame(map, 18, 18, map->style.land);
    draw_frame(map, 8, 8, map->style.land);
    assert_string_equal(fault_in(map), "");
}

static void a_title_in_the_margin_is_scenery(void **state)
{
    (void)state;
    sketch *map = SKETCH(0);
    draw_frame(map, 10, 38, 0xf8f4e8);
    write_word(map, "OLDBORNE", (spot){SKETCH_WIDTH / 2.0, 19}, 22, 0x000000);
    assert_string_equal(fault_in(map), "");
}

/* It lies in the sea in the south-west corner, whose site moves out from under it. */
static sketch *sketch_with_box(void)
{
    sketch *map = political_sketch(false);
    cairo_rectangle(map->pen, 8, 376, 80, 64);
    claim_path(map, SKETCH_SCENERY);
    fill_and_outline(map, 0xf8f4e8);
    map->sites[15].y = 364;
    return map;
}

static void a_title_in_a_box_is_scenery(void **state)
{
    (void)state;
    sketch *map = sketch_with_box();
    write_word(map, "ALDOR", (spot){48, 399}, 13, 0x000000);
    write_word(map, "ANNOMDL", (spot){48, 422}, 8, 0x000000);
    assert_string_equal(fault_in(map), "");
}

static void a_legend_is_scenery(void **state)
{
    (void)state;
    sketch *map = sketch_with_box();
    for (int row = 0; row < 3; row++) {
        cairo_rectangle(map->pen, 14, 384 + 18 * row, 16, 12);
        fill_and_outline(map, map->fills[2 + row]);
        write_word(map, "MOORS", (spot){59, 390 + 18 * row}, 8, 0x000000);
    }
    assert_string_equal(fault_in(map), "");
}

static void hatched_ground_is_scenery(void **state)
{
    (void)state;
    assert_string_equal(fault_in(SKETCH(.plan = "~~../"
                                                "~...."
                                                "~./.."
                                                "~....")),
                        "");
}

static void hard_hatched_ground_is_scenery(void **state)
{
    (void)state;
    assert_string_equal(fault_in(SKETCH(.plan = "~~../"
                                                "~...."
                                                "~./.."
                                                "~....",
                                        .is_political = true, .is_aliased = true)),
                        "");
}

/* It lies in sea 5, off tile 6. */
static spot draw_islet(sketch *map, uint32_t rgb)
{
    spot at = {map->borders[5][6].x - 24, map->borders[5][6].y};
    cairo_arc(map->pen, at.x, at.y, 8, 0, 2 * M_PI);
    fill_and_outline(map, rgb);
    return at;
}

static void a_small_island_goes_with_the_tile_of_its_colour(void **state)
{
    (void)state;
    sketch *map = political_sketch(true);
    spot islet = draw_islet(map, map->fills[11]);
    trace_sketch(map);
    assert_int_equal(traced_area_at(map, islet), 11);
}

static void an_antialiased_island_goes_with_the_tile_of_its_colour(void **state)
{
    (void)state;
    sketch *map = political_sketch(false);
    spot islet = draw_islet(map, map->fills[6]);
    trace_sketch(map);
    assert_int_equal(traced_area_at(map, islet), 6);
}

static void a_small_island_in_no_tiles_colour_is_scenery(void **state)
{
    (void)state;
    sketch *map = political_sketch(true);
    spot islet = draw_islet(map, 0xa0a0a0);
    /* A tiny tile has a colour of its own, so this one must recur. */
    for (int sea = 0; sea <= 10; sea += 10) {
        cairo_arc(map->pen, map->sites[sea].x + 20, map->sites[sea].y, 8, 0, 2 * M_PI);
        fill_and_outline(map, 0xa0a0a0);
    }
    trace_sketch(map);
    assert_int_equal(traced_area_at(map, islet), SKETCH_SCENERY);
}

static void a_large_island_is_a_tile(void **state)
{
    (void)state;
    assert_string_equal(fault_in(SKETCH(.plan = "~~~.."
                                                "~.~.."
                                                "~~~.."
                                                "~~...")),
                        "");
}

/* Gives a point to an islet in `sea`, and to every area but that sea. */
static void trace_islet_in_unlisted_water(int sea)
{
    sketch *map = SKETCH(.plan = "~~~.."
                                 ".~~.."
                                 "....."
                                 ".....");
    spot isle = map->sites[sea];
    cairo_rectangle(map->pen, isle.x - 12, isle.y - 20, 24, 40);
    fill_and_outline(map, PLAIN_LAND);
    const char *table = text_of("name,kind,x,y\nIsle,tile,%d,%d\n", (int)isle.x, (int)isle.y);
    for (int area = 0; area < SKETCH_AREAS; area++) {
        spot at = map->sites[area];
        const char *kind = map->style.plan[area] == '~' ? "sea" : "tile";
        if (area != sea) {
            table = text_of("%s,%s,%d,%d\n", table, kind, (int)at.x, (int)at.y);
        }
    }
    write_text("points.csv", table);
    remove_folder("map");
    run_expecting(0, text_of("trace %s -o map --points points.csv", save_sketch(map)));
    build_expecting(0);
}

static void unlisted_water_is_an_islets_ring_unless_it_lies_along_the_edge(void **state)
{
    (void)state;
    const char *has_the_water = "SELECT pixels > 2000 FROM areas WHERE name = 'Isle'";
    trace_islet_in_unlisted_water(6);
    assert_query(has_the_water, "1");
    trace_islet_in_unlisted_water(0);
    assert_query(has_the_water, "0");
}

static void an_enclave_that_is_no_disc_is_a_tile(void **state)
{
    (void)state;
    sketch *map = political_sketch(false);
    spot at = {map->sites[7].x, map->sites[7].y + 25};
    cairo_move_to(map->pen, at.x - 40, at.y - 10);
    cairo_line_to(map->pen, at.x + 40, at.y - 14);
    cairo_line_to(map->pen, at.x + 30, at.y + 10);
    cairo_line_to(map->pen, at.x - 25, at.y + 12);
    cairo_close_path(map->pen);
    fill_and_outline(map, 0xe080c0);
    trace_sketch(map);
    assert_int_equal(traced_area_at(map, at), -1);
}

/* Their strokes follow each other from line to line, as dashes do. */
static void upright_letters_are_no_dashes(void **state)
{
    (void)state;
    sketch *map = SKETCH(.dash = 7, .space = 4);
    spot at = map->borders[7][12];
    for (int row = 0; row < 6; row++) {
        for (int column = -1; column <= 1; column++) {
            spot middle = {at.x + 15 + 8 * column, at.y - 10 - 16 * row};
            write_word(map, column ? "O" : "I", middle, 11, 0x000000);
        }
    }
    assert_string_equal(fault_in(map), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(lettering_belongs_to_the_area_under_it),
        TEST(hard_lettering_belongs_to_the_area_under_it),
        TEST(the_holes_of_large_letters_are_no_areas),
        TEST(lettering_across_a_line_takes_no_bite),
        TEST(a_name_from_border_to_border_parts_nothing),
        TEST(units_belong_to_the_area_under_them),
        TEST(units_that_touch_a_line_take_no_bite),
        TEST(center_dots_belong_to_the_area_under_them),
        TEST(a_white_margin_is_scenery),
        TEST(a_dark_frame_is_scenery),
        TEST(a_double_frame_in_the_colour_of_land_is_scenery),
        TEST(a_title_in_the_margin_is_scenery),
        TEST(a_title_in_a_box_is_scenery),
        TEST(a_legend_is_scenery),
        TEST(hatched_ground_is_scenery),
        TEST(hard_hatched_ground_is_scenery),
        TEST(a_small_island_goes_with_the_tile_of_its_colour),
        TEST(an_antialiased_island_goes_with_the_tile_of_its_colour),
        TEST(a_small_island_in_no_tiles_colour_is_scenery),
        TEST(a_large_island_is_a_tile),
        TEST(unlisted_water_is_an_islets_ring_unless_it_lies_along_the_edge),
        TEST(an_enclave_that_is_no_disc_is_a_tile),
        TEST(upright_letters_are_no_dashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
