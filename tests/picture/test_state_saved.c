/* Saved games in the form of the Python engine diplomacy/diplomacy. */
#include "support/states.h"

#include <string.h>

static const char *phase_of(const char *name, const char *units, const char *orders,
                            const char *results)
{
    return text_of("{`name`: `%s`, `state`: {`timestamp`: 1, `units`: {%s},"
                   " `centers`: {`FRANCE`: [`PAR`], `ENGLAND`: [`LON`], `ITALY`: []},"
                   " `influence`: {`ENGLAND`: [`PAR`, `BRE`, `GAS`, `NTH`, `STP/NC`]}},"
                   " `orders`: {%s}, `results`: {%s}, `messages`: [{`message`: `}]`}]}",
                   name, units, orders, results);
}

static const char *game_of(const char *id, const char *phases)
{
    return text_of("{`id`: `%s`, `map`: `standard`, `rules`: [], `phases`: [%s]}\n", id, phases);
}

static state_seen read_turn(const char *name, const char *units, const char *orders,
                            const char *results)
{
    return read_state(game_of("g", phase_of(name, units, orders, results)), NULL);
}

static const char *game_in(const char *id, const char *area, const char *last_phase)
{
    const char *units = text_of("`FRANCE`: [`A %s`]", area);
    return game_of(id,
                   text_of("%s, %s, %s", phase_of("S1901M", units, "", ""),
                           phase_of("F1901M", units, "", ""), phase_of(last_phase, units, "", "")));
}

static void centers_and_land_are_owned_as_the_phase_says(void **state)
{
    (void)state;
    draw_game_map();
    state_seen seen = read_turn("F1901M", "`ENGLAND`: [`A PAR`], `RUSSIA`: [`F STP/NC`]",
                                "`FRANCE`: null, `RUSSIA`: [], `ENGLAND`: [`A PAR H`]", "");
    assert_string_equal(seen.said, "");
    assert_string_equal(seen.owners, "GAS ENG, LON ENG, PAR FRA");
    assert_string_equal(seen.units, "ENG A PAR, RUS F STP/nc");
    assert_string_equal(seen.buildings, "PAR fort");
    assert_string_equal(seen.orders, "ENG A PAR H");
}

static void the_words_of_a_result_become_one_outcome(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        {"S1901M", "A PAR - BUR", "", "success"},
        {"S1901M", "A PAR - BUR", "``", "success"},
        {"S1901M", "A PAR - BUR", "`bounce`, `dislodged`", "bounce"},
        {"S1901M", "A PAR - BUR", "`dislodged`", "failed"},
        {"S1901M", "A PAR - LON", "`no convoy`", "failed"},
        {"S1901M", "A PAR H", "`dislodged`", "dislodged"},
        {"S1901M", "A PAR S A MAR", "`cut`, `dislodged`", "cut"},
        {"S1901M", "A PAR S A MAR", "`dislodged`", "cut"},
        {"S1901M", "A PAR S A MAR", "`void`", "failed"},
        {"S1901M", "F NTH C A LON - BRE", "`disrupted`", "failed"},
        {"S1901M", "F NTH C A LON - BRE", "`no convoy`, `void`, `dislodged`", "dislodged"},
        {"S1901R", "A PAR R GAS", "", "success"},
        {"S1901R", "A PAR R GAS", "`bounce`, `disband`", "bounce"},
        {"S1901R", "A PAR R LON", "`void`, `disband`", "failed"},
        {"S1901R", "A PAR D", "`disband`", "success"},
        {"W1901A", "A PAR D", "``", "success"},
        {"W1901A", "A PAR D", "`void`, `disband`", "failed"},
        {"W1901A", "A MAR B", "`void`", "failed"},
        {"W1901A", "F BRE B", "`void`, ``", "success"}};
    draw_game_map();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *const *each = cases[i];
        const char *units = text_of("`FRANCE`: [`%sA PAR`, `F NTH`]", each[0][5] == 'R' ? "*" : "");
        state_seen seen = read_turn(each[0], units, text_of("`FRANCE`: [`%s`]", each[1]),
                                    text_of("`%.5s`: [%s]", each[1], each[2]));
        assert_string_equal(text_of("%zu%s", i, strrchr(seen.orders, ' ')),
                            text_of("%zu %s", i, each[3]));
    }
}

static void a_unit_is_dislodged_by_its_result_and_then_by_its_star(void **state)
{
    (void)state;
    draw_game_map();
    state_seen seen =
        read_turn("S1901M", "`FRANCE`: [`A GAS`], `RUSSIA`: [`F STP/SC`]",
                  "`FRANCE`: [`A GAS - STP`]", "`A GAS`: [], `F STP/SC`: [`dislodged`]");
    assert_string_equal(seen.units, "FRA A GAS, RUS *F STP/sc");
    assert_string_equal(seen.orders, "FRA A GAS - STP success");

    seen = read_turn("S1901R", "`FRANCE`: [`A PAR`], `ENGLAND`: [`*A PAR`]", "`ENGLAND`: null",
                     "`A PAR`: [`disband`]");
    assert_string_equal(seen.said, "");
    assert_string_equal(seen.units, "FRA A PAR, ENG *A PAR");
    assert_string_equal(seen.orders, "ENG A PAR D forced success");
}

static void waivers_and_the_results_of_dropped_orders_are_passed_over(void **state)
{
    (void)state;
    draw_game_map();
    state_seen seen = read_turn("W1901A", "`ENGLAND`: [`A LON`, `F NTH`, `A GAS`]",
                                "`FRANCE`: [`WAIVE`, `A PAR B`]",
                                "`WAIVE`: [`void`], `A XYZ`: [`void`], `F PAR`: [`void`],"
                                " `A PAR`: [``], `F NTH`: [``], `A GAS`: [`disband`]");
    assert_string_equal(seen.orders, "FRA A PAR B success, ENG F NTH D forced success");
}

static void a_standoff_is_where_two_bounced_and_none_got_in(void **state)
{
    (void)state;
    draw_game_map();
    const char *units = "`FRANCE`: [`A PAR`, `A MAR`, `A GAS`, `A BRE`]";
    const char *orders = "`FRANCE`: [`A PAR - BUR`, `A MAR - BUR`, `A GAS - BUR`, `A BRE - PAR`]";
    const char *bounces = "`A PAR`: [`bounce`], `A MAR`: [`bounce`], `A BRE`: [`bounce`]";
    const char *results = text_of("%s, `A GAS`: [`void`]", bounces);
    assert_string_equal(read_turn("S1901M", units, orders, results).standoffs, "BUR");
    results = text_of("%s, `A GAS`: []", bounces);
    assert_string_equal(read_turn("S1901M", units, orders, results).standoffs, "");
}

static void the_last_phase_is_taken_unless_one_is_named(void **state)
{
    (void)state;
    draw_game_map();
    const char *game = game_in("g", "PAR", "COMPLETED");
    assert_string_equal(read_state(game, NULL).phase, "|Completed|completed");
    assert_contains(read_state(game, "completed").phase, "Completed");
    assert_contains(read_state(game, "f1901m").phase, "F1901M");
    assert_contains(read_state(game, "Spring 1901, Movement").phase, "S1901M");
    state_seen seen = read_state(game, "F1901R");
    assert_int_equal(seen.status, MAPGEN_BAD_CALL);
    assert_contains(seen.said, "state.json: has no phase \"F1901R\". Did you mean \"F1901M\"? Its "
                               "phases run from S1901M to COMPLETED");
}

static void of_several_games_the_last_that_fits_is_taken(void **state)
{
    (void)state;
    draw_game_map();
    const char *games =
        text_of("%s\r\n%s", game_in("one", "PAR", "W1901A"), game_in("two", "MAR", "S1902M"));
    state_seen seen = read_state(games, NULL);
    assert_string_equal(seen.units, "FRA A MAR");
    assert_contains(seen.said, "holds 2 games, and S1902M of game 2 is taken");
    assert_string_equal(read_state(games, "S1901M").units, "FRA A MAR");
    assert_string_equal(read_state(games, "W1901A").units, "FRA A PAR");
    assert_string_equal(read_state(games, "1:S1901M").units, "FRA A PAR");
    assert_contains(read_state(games, "one:").phase, "W1901A");
    assert_contains(read_state(games, "two:W1901A").said, "The phases of game 2 run from");
    assert_contains(read_state(games, "3:").said, "has no game \"3\"");
}

static void faults_are_placed(void **state)
{
    (void)state;
    draw_game_map();
    const char *games =
        text_of("%s%s", game_in("one", "PAR", "W1901A"), game_in("two", "MUN", "X"));
    int column = (int)(strstr(strrchr(games, 'X'), "`A MUN") - strchr(games, '\n'));
    assert_contains(refused_state(games),
                    text_of("state.json, line 2, column %d: no area is called \"MUN\"", column));
    assert_contains(read_turn("S1901M", "`TURKEY`: [`A PAR`]", "", "").said, "called \"TURKEY\"");
    assert_contains(read_turn("S1901M", "`FRANCE`: [`*`]", "", "").said, "\"*\" is not a unit");
    assert_contains(read_turn("S1901M", "`FRANCE`: [`A PAR`]", "", "`A PAR`: [`lost`]").said,
                    "not \"lost\"");
    assert_contains(refused_state("{`phases`: []}"), "this game has no list of \"phases\"");
    assert_contains(refused_state("{`phases`: [{}]}"), "column 13: this phase has no \"name\"");
    assert_contains(refused_state("{`phases`: [{`name`: `S1901M`}]}"), "has no \"state\"");
}

static void a_game_that_is_cut_short_anywhere_is_refused(void **state)
{
    (void)state;
    draw_game_map();
    const char *game = game_of("g", phase_of("S1901M", "`FRANCE`: [`A PAR`]", "", ""));
    for (int size = 1; size < (int)strlen(game) - 1; size += 3) {
        assert_contains(refused_state(text_of("%.*s", size, game)), "[json-syntax]");
    }
}

static void a_slip_in_a_saved_game_is_named_as_in_a_typed_file(void **state)
{
    (void)state;
    draw_game_map();
    const char *game = "{`phases`: [{`name`: `S1901M`, `state`: {`units`: {}}}]}";
    assert_contains(
        refused_state(text_of("%s\n {`phases`: [{`name`: `F1901M`},]}\n%s", game, game)),
        "line 2, column 32: no comma may follow the last item");
    assert_contains(refused_state("{`phases`: [\n{'name': 1}]}"),
                    "line 2, column 2: this is the wrong kind of quote");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(centers_and_land_are_owned_as_the_phase_says),
        TEST(the_words_of_a_result_become_one_outcome),
        TEST(a_unit_is_dislodged_by_its_result_and_then_by_its_star),
        TEST(waivers_and_the_results_of_dropped_orders_are_passed_over),
        TEST(a_standoff_is_where_two_bounced_and_none_got_in),
        TEST(the_last_phase_is_taken_unless_one_is_named),
        TEST(of_several_games_the_last_that_fits_is_taken),
        TEST(faults_are_placed),
        TEST(a_game_that_is_cut_short_anywhere_is_refused),
        TEST(a_slip_in_a_saved_game_is_named_as_in_a_typed_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
