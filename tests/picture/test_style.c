/* Style files, for the pictures of games and for the backgrounds. */
#include "support/boards.h"

#include <stdio.h>

static test_picture styled(const char *style, const char *units)
{
    write_json("style.json", style);
    return draw_state(turn(units, ""), "--style style.json");
}

static const char *refused(const char *style)
{
    write_json("style.json", style);
    const char *said = run_expecting(2, "render map --style style.json -o refused.png");
    assert_false(exists("refused.png"));
    return said;
}

static void the_printed_style_is_the_default(void **state)
{
    (void)state;
    write_text("style.json", run_expecting(0, "render --print-style"));
    draw_state(turn("RED A T11", "A T11 - T21 = bounce"), "--view resolution");
    run_expecting(0, "render map --state state.json --view resolution --style style.json -o s.png");
    assert_true(same_bytes("out.png", "s.png"));
    assert_contains(run_expecting(2, "render --print-style -o style.json"), "alone");
}

static void a_style_overrides_only_what_it_names(void **state)
{
    (void)state;
    test_picture drawn =
        styled("{'colors': {'sea': 'teal'}, 'units': {'radius': 30}}", "RED A T11");
    assert_int_equal(color_at(drawn, AT(4), AT(4)), 0x008080);
    assert_int_equal(color_at(drawn, AT(4), AT(1)), LAND);
    assert_int_equal(color_at(drawn, AT(1) + 25, AT(1)), RED);
}

static void faults_are_errors_with_their_place(void **state)
{
    (void)state;
    const char *said = refused("{'units': {'radios': 3},\n 'arrow': {}}");
    assert_contains(said, "style.json, line 1, column 12");
    assert_contains(said, "Did you mean \"radius\"?");
    assert_contains(said, "Did you mean \"arrows\"?");
    assert_contains(refused("{'line_styles': {'move': {'color': 'red'}}}"), "not a known key");
    assert_contains(refused("{'colors': {'sea': 'wet'}}"), "not a colour");
    assert_contains(refused("{'units': {'radius': -1}}"), "from 0 to 500");
    assert_contains(refused("{'units': {'radius': '9'}}"), "without quotes");
    assert_contains(refused("{'units': {'dislodged_offset': 9}}"), "two numbers");
    assert_contains(refused("{'legend': {'opacity': 80}}"), "from 0 to 1");
    assert_contains(refused("{'scale': {'map_side': 0}}"), "more than 0");
    assert_contains(refused("{'legend': true}"), "\"legend\" must be");
    assert_contains(refused("[]"), "the file must hold");
    assert_contains(refused("{'colors': {'power_colors': {'Redz': 'red'}}}"), "mean \"Reds\"?");
    assert_contains(run_expecting(2, "render map --style none.json -o out.png"), "none.json");
}

static void a_powers_color_is_the_styles_the_maps_or_the_classic_one(void **state)
{
    (void)state;
    const char *units = "France A T11, Italy A T21, Turkey A T31";
    write_json("map/map.json", "{'powers': [{'id': 'FRA'}, {'id': 'I', 'name': 'Italy', "
                               "'color': '#010203'}, {'id': 'TURKEY', 'color': '#010203'}]}");
    test_picture drawn = styled("{'colors': {'power_colors': {'tur': '#ff00ff'}}}", units);
    assert_int_equal(color_at(drawn, AT(1) + 7, AT(1)), 0x4169e1);
    assert_int_equal(color_at(drawn, AT(2) + 7, AT(1)), 0x010203);
    assert_int_equal(color_at(drawn, AT(3) + 7, AT(1)), 0xff00ff);
}

static void the_classic_powers_have_their_colors(void **state)
{
    (void)state;
    const uint32_t colors[] = {0xc48f85, 0x9400d3, 0x4169e1, 0xa08a75,
                               0x228b22, 0x757d91, 0xb9a61c};
    write_text("map/map.json", "{}");
    test_picture drawn = styled("{}", "AUS A T01, ENG A T11, FRA A T21, GER A T31, ITA A T41, "
                                      "RUS A T51, TUR A T61");
    for (int i = 0; i < 7; i++) {
        assert_int_equal(color_at(drawn, AT(i) + 7, AT(1)), colors[i]);
    }
}

/* `text` with every number replaced. */
static const char *with_numbers(const char *text, const char *number)
{
    const char *made = "";
    for (const char *at = text; *at; at++) {
        if (at[0] == ' ' && at[1] >= '0' && at[1] <= '9') {
            made = text_of("%s%.*s %s", made, (int)(at - text), text, number);
            for (text = at + 1; (*text >= '0' && *text <= '9') || *text == '.';) {
                text++;
            }
        }
    }
    return text_of("%s%s", made, text);
}

static void the_least_sizes_still_draw(void **state)
{
    (void)state;
    write_text("style.json", with_numbers(run_expecting(0, "render --print-style"), "0.000001"));
    const char *members = text_of("'phase': 'S1901M', %s",
                                  turn("RED A T11, RED A T70", "A T11 - T21 = bounce, A T70 H"));
    test_picture drawn = draw_state(members, "--view resolution --labels id --style style.json");
    assert_int_equal(drawn.width, 1000);
}

static void a_vanishing_size_is_drawn_as_the_least(void **state)
{
    (void)state;
    styled("{'base': 'chart', 'compass': {'radius': 0.001}}", "");
    rename("out.png", "least.png");
    styled("{'base': 'chart', 'compass': {'radius': 1e-320}}", "");
    assert_true(same_bytes("out.png", "least.png"));
}

static void the_backgrounds_take_a_style_and_never_replace_it(void **state)
{
    (void)state;
    write_json("style.json", "{'colors': {'land': 'white'}, "
                             "'line_styles': {'tile_border': {'width': 0}}}");
    run_expecting(0, "map -o out.db --style style.json --depfile out.d");
    assert_int_equal(count_in(load_picture("tilemap.png"), WHITE, 0, 0, 499, 399), 500 * 400);
    assert_contains(read_bytes("out.d", NULL), "style.json");
    assert_contains(run_expecting(2, "map -o style.json --style style.json"), "another name");
    assert_contains(run_expecting(2, "map -o new.db --style none.json"), "none.json");
    assert_false(exists("new.db"));
    assert_contains(run_expecting(2, "map -o out.db --style style.json --no-backgrounds"), "both");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(the_printed_style_is_the_default),
        BOARD_TEST(a_style_overrides_only_what_it_names),
        BOARD_TEST(faults_are_errors_with_their_place),
        BOARD_TEST(a_powers_color_is_the_styles_the_maps_or_the_classic_one),
        BOARD_TEST(the_classic_powers_have_their_colors),
        BOARD_TEST(the_least_sizes_still_draw),
        BOARD_TEST(a_vanishing_size_is_drawn_as_the_least),
        BOARD_TEST(the_backgrounds_take_a_style_and_never_replace_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
