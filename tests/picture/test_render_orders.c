/* How each order and each outcome looks, and what lies on top of what. */
#include "support/boards.h"

#include <stdio.h>
#include <string.h>

static test_picture orders(const char *units, const char *given)
{
    return draw_state(turn(units, given), "--view orders");
}

static test_picture resolution(const char *units, const char *given)
{
    return draw_state(turn(units, given), "--view resolution");
}

static int thickness(test_picture drawn, uint32_t color, int x, int y)
{
    return count_in(drawn, color, x, y - 8, x, y + 8);
}

static void a_move_is_a_solid_arrow(void **state)
{
    (void)state;
    test_picture drawn = orders("RED A T11", "A T11 - T21");
    assert_int_equal(count_in(drawn, RED, AT(1) + 12, AT(1), AT(2) - 14, AT(1)), 100);
    assert_in_range(thickness(drawn, RED, AT(1) + 40, AT(1)), 3, 4);
    assert_true(thickness(drawn, RED, AT(2) - 16, AT(1)) > 5);
    assert_int_equal(count_in(drawn, RED, AT(2), AT(1) - 9, AT(2) + 30, AT(1) + 9), 0);
}

static void views_show_only_their_part(void **state)
{
    (void)state;
    const char *members = turn("RED A T11", "A T11 - T21 = success");
    assert_int_equal(count_near(draw_state(members, ""), RED, AT(2), AT(1), 60), 0);
    test_picture drawn = draw_state(members, "--view orders");
    assert_true(count_near(drawn, RED, AT(2), AT(1), 60) > 0);
    assert_int_equal(count_near(drawn, SUCCESS, AT(2), AT(1), 60), 0);
}

static void a_hold_is_a_dashed_circle(void **state)
{
    (void)state;
    assert_in_range(dashes_round(orders("RED A T11", "A T11 H"), RED, AT(1), AT(1), 14.6), 8, 11);
}

static void a_support_to_hold_is_a_dashed_line_and_a_solid_ring(void **state)
{
    (void)state;
    test_picture drawn = orders("RED A T11, BLUE A T21", "A T11 S A T21");
    assert_in_range(dashes_along(drawn, RED, AT(1) + 13, AT(2) - 20, AT(1)), 7, 10);
    assert_in_range(dashes_round(drawn, RED, AT(2), AT(1), 14.6), 1, 3); /* the line meets it */
    assert_true(count_near(drawn, RED, AT(2) + 15, AT(1), 1) > 0);
}

static void rings_nest(void **state)
{
    (void)state;
    test_picture drawn = orders("RED A T11, BLUE A T21", "A T11 S A T21, A T21 H");
    assert_true(dashes_round(drawn, BLUE, AT(2), AT(1), 14.6) > 6);
    assert_true(count_near(drawn, RED, AT(2) + 19, AT(1), 1) > 0);
}

static void a_support_to_move_has_two_dashed_legs(void **state)
{
    (void)state;
    test_picture drawn = orders("RED A T11, BLUE A T21", "A T11 S A T21 - T31");
    assert_true(dashes_along(drawn, RED, AT(1) + 13, AT(2) - 13, AT(1)) > 6);
    assert_true(dashes_along(drawn, RED, AT(2) + 13, AT(3) - 20, AT(1)) > 6);
    assert_true(thickness(drawn, RED, AT(3) - 16, AT(1)) > 5);
    assert_int_equal(count_near(drawn, RED, AT(2), AT(1) - 15, 2), 0);
}

static void supports_run_on_either_side_of_their_move(void **state)
{
    (void)state;
    test_picture drawn = orders("BLUE A T21, RED A T20, RED A T22",
                                "A T21 - T31, A T20 S A T21 - T31, A T22 S A T21 - T31");
    assert_int_equal(dashes_along(drawn, BLUE, AT(2) + 13, AT(3) - 14, AT(1)), 1);
    assert_true(dashes_along(drawn, RED, AT(2) + 25, AT(3) - 25, AT(1) - 10) > 4);
    assert_true(dashes_along(drawn, RED, AT(2) + 25, AT(3) - 25, AT(1) + 10) > 4);
}

static void a_convoy_is_one_curve_with_a_ring_on_each_fleet(void **state)
{
    (void)state;
    const char *members = turn("RED A T13, RED F W14, BLUE F W24, RED F W34",
                               "F W34 C A T13 - T33, F W14 C A T13 - T33, F W24 C A T13 - T33");
    test_picture drawn = draw_state(members, "--view orders");
    for (int column = 1; column <= 3; column++) {
        assert_in_range(dashes_round(drawn, CONVOY, AT(column), AT(4), 14.6), 1,
                        5); /* the curve crosses it twice */
    }
    /* Between each two stops it crosses once, and nowhere does it cut across. */
    assert_int_equal(dashes_along(drawn, CONVOY, AT(0), AT(4), AT(3) + 62), 2);
    assert_in_range(count_in(drawn, CONVOY, AT(1) + 62, AT(3), AT(1) + 62, AT(5)), 1, 3);
    assert_in_range(count_in(drawn, CONVOY, AT(2) + 62, AT(3), AT(2) + 62, AT(5)), 1, 3);

    const char *svg = draw_svg(members, "--view orders");
    const char *head = strstr(strstr(svg, "id=\"convoys\""), "fill=\"#19d3e6\"");
    assert_non_null(head);
    assert_true(strstr(head + 1, "fill=\"#19d3e6\"") > strstr(svg, "id=\"legend\""));
}

static void a_convoyed_move_follows_its_convoy(void **state)
{
    (void)state;
    test_picture drawn = orders("RED A T13, BLUE F W24", "A T13 - T33, F W24 C A T13 - T33");
    assert_int_equal(count_near(drawn, RED, AT(2), AT(3), 40), 0);
    assert_int_equal(dashes_along(drawn, RED, AT(1), AT(3), AT(3) + 50), 2);
    assert_true(count_in(drawn, CONVOY, AT(1), AT(3) + 40, AT(2) - 30, AT(3) + 60) > 10);
}

static void a_retreat_is_dotted_and_starts_at_the_offset(void **state)
{
    (void)state;
    write_json("style.json", "{'units': {'dislodged_offset': [30, 0]}}");
    test_picture drawn = draw_state(turn("RED A T11 dislodged, BLUE A T11", "A T11 R T21"),
                                    "--view orders --style style.json");
    assert_in_range(dashes_along(drawn, RED, AT(1) + 47, AT(2) - 20, AT(1)), 7, 10);
    assert_int_equal(count_in(drawn, RED, AT(1) + 11, AT(1), AT(1) + 18, AT(1)), 0);
}

static void builds_and_disbands_are_discs(void **state)
{
    (void)state;
    const char *members = text_of("'owners': {'T11': 'BLUE', 'T21': 'BLUE'}, %s",
                                  turn("BLUE A T31", "A T11 B, F T21 B, A T31 D"));
    test_picture drawn = draw_state(members, "--view orders");
    assert_true(count_near(drawn, SUCCESS, AT(1), AT(1), 10) > 150);
    assert_true(count_near(drawn, FAILURE, AT(3), AT(1), 7) > 50);
    assert_int_equal(color_at(drawn, AT(3), AT(1)), WHITE);
    assert_int_equal(count_near(drawn, WHITE, AT(3) + 2, AT(1) - 2, 0), 1);
    assert_string_equal(texts_in(draw_svg(members, "--view orders"), "adjustments"), "+A|+F|");
}

static void ticks_and_crosses_are_at_the_tip(void **state)
{
    (void)state;
    test_picture drawn =
        resolution("BLUE A T11, BLUE A T12", "A T11 - T21 = success, A T12 - T22 = failed");
    assert_true(count_near(drawn, SUCCESS, AT(2) - 5, AT(1), 6) > 8);
    assert_true(count_near(drawn, FAILURE, AT(2) - 5, AT(2), 6) > 8);
    assert_int_equal(count_near(drawn, FAILURE, AT(2), AT(1), 60), 0);
    assert_int_equal(count_near(drawn, SUCCESS, AT(2), AT(2), 60), 0);
}

static void only_holds_and_convoys_carry_the_dislodged_ring(void **state)
{
    (void)state;
    test_picture drawn = resolution("BLUE A T11, BLUE F W14, BLUE A T41, BLUE A T42",
                                    "A T11 H = dislodged, F W14 C A T13 - T23 = dislodged, "
                                    "A T41 - T51 = dislodged, A T42 S A T52 = dislodged");
    for (int row = 1; row <= 4; row += 3) {
        assert_int_equal(dashes_round(drawn, DISLODGED, AT(1) + 31, AT(row) + 5, 6), 1);
        assert_int_equal(count_near(drawn, DISLODGED, AT(1) + 31, AT(row) + 5, 1), 0);
    }
    assert_int_equal(count_in(drawn, DISLODGED, AT(3), 0, AT(7), AT(3)), 0);
    assert_true(count_near(drawn, FAILURE, AT(5), AT(1), 12) > 8);
}

static void a_cut_support_is_crossed_in_the_middle(void **state)
{
    (void)state;
    test_picture drawn = resolution("BLUE A T11, BLUE A T21, BLUE A T12, BLUE A T22",
                                    "A T11 S A T21 = cut, A T12 S A T22 - T32 = cut");
    for (int row = 1; row <= 2; row++) {
        assert_true(count_near(drawn, FAILURE, AT(1) + 61, AT(row), 9) > 25);
        assert_int_equal(count_in(drawn, FAILURE, AT(2) - 40, AT(row) - 9, AT(4), AT(row) + 9), 0);
    }
}

static void a_bounce_marks_the_area_and_curves_back(void **state)
{
    (void)state;
    const char *members =
        text_of("'standoffs': ['T51'], %s", turn("BLUE A T11", "A T11 - T21 = bounce"));
    test_picture drawn = draw_state(members, "--view resolution");
    assert_int_equal(color_at(drawn, AT(2), AT(1)), STANDOFF);
    assert_int_equal(color_at(drawn, AT(5), AT(1)), STANDOFF);
    int beside = count_in(drawn, BOUNCE, AT(1), AT(1) - 25, AT(2) - 12, AT(1) - 8) +
                 count_in(drawn, BOUNCE, AT(1), AT(1) + 8, AT(2) - 12, AT(1) + 25);
    assert_true(beside > 25);
    assert_true(dashes_along(drawn, BOUNCE, AT(1), AT(2) - 12, AT(1) - 15) +
                    dashes_along(drawn, BOUNCE, AT(1), AT(2) - 12, AT(1) + 15) >
                1);
    assert_int_equal(count_in(draw_state(members, "--view orders"), STANDOFF, 0, 0, 999, 999), 0);
}

static void marks_leave_the_defender_in_sight(void **state)
{
    (void)state;
    test_picture drawn = resolution("BLUE A T11, RED A T21", "A T11 - T21 = bounce");
    assert_true(count_near(drawn, STANDOFF, AT(2) - 15, AT(1), 5) > 10);
    assert_int_equal(count_near(drawn, STANDOFF, AT(2), AT(1), 9), 0);
    assert_true(thickness(drawn, BLUE, AT(2) - 28, AT(1)) > 4); /* the head shows too */
    drawn = resolution("BLUE A T11, BLUE A T21", "A T11 - T21 = failed");
    assert_true(count_near(drawn, FAILURE, AT(2) - 11, AT(1), 5) > 8);
    assert_int_equal(count_near(drawn, FAILURE, AT(2), AT(1), 5), 0);
}

static void an_area_that_is_entered_shows_no_standoff(void **state)
{
    (void)state;
    test_picture drawn =
        resolution("BLUE A T11, RED A T31", "A T11 - T21 = bounce, A T31 - T21 = success");
    assert_true(count_near(drawn, STANDOFF, AT(2) - 15, AT(1), 5) > 10);
    assert_int_equal(count_near(drawn, STANDOFF, AT(2), AT(1), 8), 0);
}

static void marks_leave_a_center_in_sight(void **state)
{
    (void)state;
    test_picture drawn = draw_state("'standoffs': ['T71']", "--view resolution");
    assert_int_equal(color_at(drawn, AT(7), AT(1)), STANDOFF);
    assert_true(count_near(drawn, WHITE, AT(7), AT(1), 30) > 20);
}

static void a_dislodged_mover_has_no_way_back(void **state)
{
    (void)state;
    test_picture drawn = resolution("BLUE A T11 dislodged", "A T11 - T21 = bounce");
    assert_int_equal(color_at(drawn, AT(2), AT(1)), STANDOFF);
    assert_int_equal(count_in(drawn, BOUNCE, AT(1) + 40, AT(1) - 40, AT(2) - 15, AT(1) + 40), 0);
}

static void short_moves_swing_wide(void **state)
{
    (void)state;
    write_text("map/areas.csv",
               "color,code,anchor_x,anchor_y\n#4a0000,WEST,226,187\n"
               "#4b0000,EAST,274,187\n#520000,NEAR,238,312\n#530000,NEXT,262,312\n");
    test_picture drawn =
        resolution("RED A WEST, BLUE A EAST, RED A NEAR",
                   "A WEST - EAST = bounce, A EAST - WEST = bounce, A NEAR - NEXT");
    assert_true(count_near(drawn, RED, 250, 187 + 18, 2) > 10);
    assert_true(count_near(drawn, BLUE, 250, 187 - 18, 2) > 10);
    assert_int_equal(color_at(drawn, 250, 187), STANDOFF);
    assert_int_equal(count_in(drawn, BOUNCE, 200, 150, 300, 175), 0);
    assert_true(count_in(drawn, RED, 238, 324, 268, 335) > 30);
}

static void the_orders_view_tells_no_outcome(void **state)
{
    (void)state;
    const char *units = "RED A T11, BLUE A T21, RED A T61, BLUE A T12";
    draw_state(turn(units, "A T11 - T21, A T21 H, A T61 - T71, A T12 S A T21"), "--view orders");
    assert_int_equal(rename("out.png", "before.png"), 0);
    draw_state(turn(units, "A T11 - T21 = bounce, A T21 H = dislodged, A T61 - T71 = success, "
                           "A T12 S A T21 = cut"),
               "--view orders");
    assert_true(same_bytes("out.png", "before.png"));
}

static void a_disband_that_nobody_ordered_is_an_outcome(void **state)
{
    (void)state;
    const char *game = "'phases': [{'name': 'W1901A', 'state': {'units': {'BLUE': ['A T11']}}, "
                       "'orders': {'BLUE': []}, 'results': {'A T11': ['']}}]";
    assert_true(count_near(draw_state(game, "--view resolution"), FAILURE, AT(1), AT(1), 7) > 50);
    assert_int_equal(count_near(draw_state(game, "--view orders"), FAILURE, AT(1), AT(1), 7), 0);
}

static void all_heads_are_alike_and_lines_have_two_widths(void **state)
{
    (void)state;
    test_picture drawn =
        orders("RED A T11, RED A T02, BLUE A T12", "A T11 - T21, A T02 S A T12 - T22");
    for (int x = AT(2) - 16; x < AT(2) - 7; x++) {
        assert_int_equal(thickness(drawn, RED, x, AT(1)), thickness(drawn, RED, x, AT(2)));
    }
    for (int x = AT(1) + 20; x < AT(2) - 25; x++) {
        assert_true(thickness(drawn, RED, x, AT(2)) < thickness(drawn, RED, x, AT(1)));
    }
}

static void opposite_moves_pass_each_other(void **state)
{
    (void)state;
    test_picture drawn = orders("RED A T11, BLUE A T21", "A T11 - T21, A T21 - T11");
    assert_int_equal(count_in(drawn, RED, AT(1) + 20, AT(1) + 6, AT(2) - 20, AT(1) + 6), 86);
    assert_int_equal(count_in(drawn, BLUE, AT(1) + 20, AT(1) - 6, AT(2) - 20, AT(1) - 6), 86);
}

static void an_arrow_goes_round_units_and_the_ends_of_moves(void **state)
{
    (void)state;
    test_picture drawn = orders("RED A T11, BLUE A T21", "A T11 - T31");
    assert_int_equal(count_near(drawn, RED, AT(2), AT(1), 9), 0);
    assert_true(count_in(drawn, RED, AT(2), AT(1) - 30, AT(2), AT(1) + 30) > 2);
    drawn = orders("RED A T11, BLUE A T20", "A T11 - T31, A T20 - T21");
    assert_int_equal(count_near(drawn, RED, AT(2), AT(1), 9), 0);
}

static void an_arrow_takes_the_short_way_round_the_world(void **state)
{
    (void)state;
    assert_true(count_near(orders("RED A T02", "A T02 - T72"), RED, 500, AT(2), 5) > 0);
    configure_board("'wrap': true");
    test_picture drawn = resolution("RED A T02", "A T02 - T72 = success");
    assert_int_equal(count_in(drawn, RED, AT(1), AT(1), AT(6), AT(3)), 0);
    assert_int_equal(color_at(drawn, 0, AT(2)), RED);
    assert_int_equal(color_at(drawn, 999, AT(2)), RED);
    assert_true(count_near(drawn, SUCCESS, AT(7) + 5, AT(2), 6) > 8);
}

static void a_center_keeps_clear_of_its_units_orders(void **state)
{
    (void)state;
    int whole = count_near(orders("RED A T71", ""), WHITE, AT(7) - 19, AT(1) + 11, 2);
    assert_true(whole > 15);
    test_picture drawn = orders("RED A T71", "A T71 - T62");
    assert_true(count_near(drawn, WHITE, AT(7) - 19, AT(1) + 11, 2) < 5);
    assert_true(count_in(drawn, WHITE, AT(7) - 30, AT(1) - 16, AT(7) - 14, AT(1) + 4) > 15);
}

static void absurd_orders_are_drawn(void **state)
{
    (void)state;
    test_picture drawn =
        resolution("RED A T11, RED A T33", "A T11 - T11 = bounce, A T11 S A T11 = cut, "
                                           "A T11 S A T11 - T11, A T11 C A T11 - T11, A T33 - W75");
    assert_true(count_near(drawn, RED, AT(5), AT(4), 5) > 0);
}

/* Each layer in turn loses what lies on top, where they all cross one pixel. */
static void orders_lie_in_their_order(void **state)
{
    (void)state;
    write_json("style.json", "{'units': {'ring_spacing': 115, 'dislodged_offset': [0, 0]}, "
                             "'line_styles': {'hold': {'gap': 0}, 'support': {'gap': 0}, "
                             "'retreat': {'gap': 0}}}");
    const struct {
        const char *units, *order;
        uint32_t color;
    } z_layers[] = {{"BLUE A T32", "A T32 H", BLUE},
                    {", RED A T11, BLUE A T51", ", A T11 S A T51 - T61", RED},
                    {", BLUE F T21", ", F T21 C A T01 - T41", CONVOY},
                    {", BLUE A T20", ", A T20 - T42", BLUE},
                    {", RED A T40 dislodged", ", A T40 R T22", RED}};
    const char *units = "";
    const char *given = "";
    for (size_t i = 0; i < sizeof z_layers / sizeof *z_layers; i++) {
        units = text_of("%s%s", units, z_layers[i].units);
        /* The newest is given first, so that the file's order cannot be what decides. */
        given = text_of("%s,%s", z_layers[i].order + (i ? 2 : 0), given);
        test_picture drawn = draw_state(turn(units, given), "--view resolution --style style.json");
        assert_int_equal(color_at(drawn, AT(3), AT(1)), z_layers[i].color);
    }
}

static void units_discs_markers_and_marks_lie_in_their_order(void **state)
{
    (void)state;
    write_json("style.json", "{'arrows': {'standoff_radius': 50}}");
    const char *flags = "--view resolution --style style.json";
    test_picture drawn = draw_state(turn("BLUE A T11", "A T11 - T21"), flags);
    assert_int_equal(color_at(drawn, AT(1) + 9, AT(1)) & 0x808080, 0); /* the unit's rim */
    drawn = draw_state(turn("BLUE A T11", "A T11 D"), flags);
    assert_int_equal(color_at(drawn, AT(1) + 5, AT(1)), FAILURE);
    drawn = draw_state("'standoffs': ['T11'], 'orders': [{'power': 'RED', 'order': 'A T11 D', "
                       "'result': 'success'}]",
                       flags);
    assert_int_equal(color_at(drawn, AT(1) + 5, AT(1)), STANDOFF);
    assert_true(count_near(drawn, SUCCESS, AT(1) + 10, AT(1) - 10, 2) > 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(a_move_is_a_solid_arrow),
        BOARD_TEST(views_show_only_their_part),
        BOARD_TEST(a_hold_is_a_dashed_circle),
        BOARD_TEST(a_support_to_hold_is_a_dashed_line_and_a_solid_ring),
        BOARD_TEST(rings_nest),
        BOARD_TEST(a_support_to_move_has_two_dashed_legs),
        BOARD_TEST(supports_run_on_either_side_of_their_move),
        BOARD_TEST(a_convoy_is_one_curve_with_a_ring_on_each_fleet),
        BOARD_TEST(a_convoyed_move_follows_its_convoy),
        BOARD_TEST(a_retreat_is_dotted_and_starts_at_the_offset),
        BOARD_TEST(builds_and_disbands_are_discs),
        BOARD_TEST(ticks_and_crosses_are_at_the_tip),
        BOARD_TEST(only_holds_and_convoys_carry_the_dislodged_ring),
        BOARD_TEST(a_cut_support_is_crossed_in_the_middle),
        BOARD_TEST(a_bounce_marks_the_area_and_curves_back),
        BOARD_TEST(marks_leave_the_defender_in_sight),
        BOARD_TEST(an_area_that_is_entered_shows_no_standoff),
        BOARD_TEST(marks_leave_a_center_in_sight),
        BOARD_TEST(a_dislodged_mover_has_no_way_back),
        BOARD_TEST(short_moves_swing_wide),
        BOARD_TEST(the_orders_view_tells_no_outcome),
        BOARD_TEST(a_disband_that_nobody_ordered_is_an_outcome),
        BOARD_TEST(all_heads_are_alike_and_lines_have_two_widths),
        BOARD_TEST(opposite_moves_pass_each_other),
        BOARD_TEST(an_arrow_goes_round_units_and_the_ends_of_moves),
        BOARD_TEST(an_arrow_takes_the_short_way_round_the_world),
        BOARD_TEST(a_center_keeps_clear_of_its_units_orders),
        BOARD_TEST(absurd_orders_are_drawn),
        BOARD_TEST(orders_lie_in_their_order),
        BOARD_TEST(units_discs_markers_and_marks_lie_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
