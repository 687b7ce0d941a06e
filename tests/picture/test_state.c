/* mapgen's own form of a state. */
#include "support/states.h"

#include <string.h>

#define START_UNITS "ENG A LON, FRA A MAR, FRA A PAR, RUS F STP/sc, ENG F NTH"
#define START_OWNERS "LON ENG, MAR FRA, PAR FRA, STP RUS, NTH ENG"

static void every_key_is_read(void **state)
{
    (void)state;
    draw_game_map();
    state_seen seen = read_state(
        "{`phase`: `F1901M`, `owners`: {`Brest`: `france`, `tile_3`: `RUSSIA`, `GAS`: null},"
        " `buildings`: {`Brest`: [`fort`, `supply_hub`], `gas`: [`Supply_Hub`], `BUR`: []},"
        " `units`: [{`power`: `FRA`, `unit`: `army`, `area`: `PAR`, `dislodged`: false},"
        "  {`power`: `rus`, `unit`: `Fleet`, `area`: `St Petersburg (north coast)`,"
        "   `dislodged`: true}],"
        " `orders`: [{`power`: `FRA`, `order`: `A PAR - BUR`, `result`: `bounce`}],"
        " `standoffs`: [`BUR`]}",
        NULL);
    assert_string_equal(seen.said, "");
    assert_string_equal(seen.phase, "F1901M|Fall 1901, Movement|movement");
    assert_string_equal(seen.owners, "BRE FRA, LON RUS");
    assert_string_equal(seen.buildings, "BRE fort hub, GAS hub");
    assert_string_equal(seen.units, "FRA A PAR, RUS *F STP/nc");
    assert_string_equal(seen.orders, "FRA A PAR - BUR bounce");
    assert_string_equal(seen.standoffs, "BUR");
}

static void every_result_is_read(void **state)
{
    (void)state;
    static const char *const results[] = {"success", "failed", "bounce", "cut", "dislodged"};
    draw_game_map();
    for (int i = 0; i < 5; i++) {
        const char *json = text_of("{`orders`: [{`order`: `PAR H`, `result`: `%s`}]}", results[i]);
        assert_string_equal(read_state(json, NULL).orders, text_of("FRA A PAR H %s", results[i]));
    }
}

static void an_absent_key_keeps_the_start_and_an_empty_one_clears_it(void **state)
{
    (void)state;
    draw_game_map();
    const state_seen starts[] = {open_state(NULL, NULL), read_state("{}", NULL),
                                 read_state("\xef\xbb\xbf{`units`: null}\r\n", NULL)};
    for (int i = 0; i < 3; i++) {
        assert_string_equal(starts[i].units, START_UNITS);
        assert_string_equal(starts[i].owners, START_OWNERS);
        assert_string_equal(starts[i].buildings, "PAR fort");
        assert_string_equal(starts[i].phase, "||movement");
    }
    state_seen seen = read_state("{`owners`: {}, `buildings`: {}}", NULL);
    assert_string_equal(text_of("%s%s%s", seen.owners, seen.buildings, seen.units), START_UNITS);
    assert_string_equal(read_state("{`units`: []}", NULL).units, "");
    seen = read_state("{`units`: [{`power`: `ENG`, `unit`: `A`, `area`: `BRE`}]}", NULL);
    assert_string_equal(seen.owners, START_OWNERS);
}

static void a_phase_is_a_code_or_any_text(void **state)
{
    (void)state;
    static const char *const phases[][2] = {
        {"s1902r", "S1902R|Spring 1902, Retreats|retreats"},
        {"W7A", "W7A|Winter 7, Adjustments|adjustments"},
        {"F1901", "|Fall 1901|movement"},
        {"COMPLETED", "|Completed|completed"},
        {"Autumn 1901 - retreats", "F1901R|Autumn 1901 - retreats|retreats"},
        {"Winter 44 BC", "|Winter 44 BC|adjustments"},
        {"Turn 3: builds", "|Turn 3: builds|adjustments"},
        {"F1901MX", "|F1901MX|movement"},
        {"…", "|…|movement"}};
    draw_game_map();
    for (size_t i = 0; i < sizeof phases / sizeof *phases; i++) {
        assert_string_equal(read_state(text_of("{`phase`: `%s`}", phases[i][0]), NULL).phase,
                            phases[i][1]);
    }
}

static void orders_tell_the_kind_of_a_phase_that_does_not_say(void **state)
{
    (void)state;
    draw_game_map();
    assert_string_equal(read_state("{`orders`: [`PAR R GAS`, `MAR D`]}", NULL).phase, "||retreats");
    assert_string_equal(read_state("{`orders`: [`MAR D`]}", NULL).phase, "||adjustments");
    assert_string_equal(read_state("{`orders`: [`MAR D`, `PAR H`]}", NULL).phase, "||movement");
    assert_contains(read_state("{`phase`: `S1M`, `orders`: [`MAR D`]}", NULL).phase, "|movement");
}

static void only_its_own_phase_can_be_picked(void **state)
{
    (void)state;
    draw_game_map();
    assert_int_equal(read_state("{`phase`: `F1901M`}", "f1901m").status, MAPGEN_OK);
    assert_int_equal(open_state(NULL, "S1901M").status, MAPGEN_BAD_CALL);
    assert_contains(read_state("{`phase`: `F1901M`}", "S1902M").said,
                    "state.json: is not a saved game, so the phase \"S1902M\" cannot be picked");
}

static void each_fault_is_placed_and_explained(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"{\n `owner`: {}}",
         "line 2, column 2: \"owner\" is not a known key. Did you mean \"owners"},
        {"{`units`: [],\r\n`units`: []}", "line 2, column 1: \"units\" is already given on line 1"},
        {"{`owners`: {`PAR`: `FRA`, `Paris`: `ENG`}}", "\"Paris\" is already given on line 1, as"},
        {"{`owners`: {`Pariss`: `FRA`}}", "column 13: no area is called \"Pariss\". Did you mean"},
        {"{`owners`: {`PAR`: `Frnace`}}",
         "no power is called \"Frnace\". Did you mean \"France\"?"},
        {"{`owners`: {`PAR`: `Italy`}}", "The powers are ENG, FRA, RUS"},
        {"{`owners`: {`PAR`: ` `}}", "the power is blank"},
        {"{`owners`: [`PAR`]}", "\"owners\" must be something like"},
        {"{`buildings`: {`PAR`: [`fortt`]}}", "\"fort\" or \"supply_hub\", not \"fortt\""},
        {"{`buildings`: {`NTH`: [`fort`]}}", "\"NTH\" is a sea"},
        {"{`units`: [ {`power`: `FRA`, `unit`: `A`}]}", "column 13: this lacks \"area\""},
        {"{`units`: [{`unit`: `tank`}]}", "\"army\" or \"navy\", not \"tank\""},
        {"{`units`: [{`area`: `STP/ec`}]}", "has no coast \"ec\". Use one of sc, nc"},
        {"{`units`: [{`area`: `PAR/nc`}]}", "Paris has no separate coasts"},
        {"{`units`: [{`area`: `SPT/nc`}]}", "called \"SPT\". Did you mean \"STP\"?"},
        {"{`units`: [{`dislodged`: `yes`}]}", "must be true or false"},
        {"{`orders`: [{`order`: `PAR H`, `reslt`: `cut`}]}", "Did you mean \"result\"?"},
        {"{`orders`: [{`order`: `PAR H`, `result`: `won`}]}", "not \"won\""},
        {"{`orders`: [7]}", "each item of \"orders\" must be"},
        {"{`standoffs`: [`BUR GAS`]}", "no area is called \"BUR GAS\""},
        {"{`phase`: 1901}", "\"phase\" must be text"},
        {"{`phases`: `S1901M`}", "the key is \"phase\""},
        {"[]", "the file must hold something like"},
        {"{`units`: [],}", "no comma may follow the last item"},
        {"{`phase`: `a\\u0000b`}", "[json-syntax]"},
        {"{} {}", "[json-syntax]"},
        {"", "the file is empty"}};
    draw_game_map();
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        assert_contains(refused_state(faults[i][0]), faults[i][1]);
    }
    assert_contains(open_state("nothing.json", NULL).said, "nothing.json: there is no such file");
}

static void one_run_finds_every_fault(void **state)
{
    (void)state;
    draw_game_map();
    const char *said =
        refused_state("{`owners`: {`PAR`: `X`}, `orders`: [`Y H`], `standoffs`: [`Z`]}");
    assert_true(strstr(said, "\"X\"") && strstr(said, "\"Y\"") && strstr(said, "\"Z\""));
}

static void an_order_is_not_blamed_for_the_faults_of_its_unit(void **state)
{
    (void)state;
    draw_game_map();
    const char *said = refused_state("{`units`: [{`area`: `PAR`}], `orders`: [`PAR-BUR`]}");
    assert_contains(said, "this lacks \"unit\"");
    assert_lacks(said, "PAR-BUR");
}

static void two_units_in_one_area_get_a_warning(void **state)
{
    (void)state;
    draw_game_map();
    state_seen seen = read_state("{`units`: [{`power`: `FRA`, `unit`: `A`, `area`: `BRE`},"
                                 " {`power`: `ENG`, `unit`: `F`, `area`: `BRE`}]}",
                                 NULL);
    assert_string_equal(seen.units, "FRA A BRE, ENG F BRE");
    assert_contains(seen.said, "Brest has a unit already");
}

static void a_map_without_powers_takes_the_classic_ones_and_any_others(void **state)
{
    (void)state;
    paint("map/TILES.png", "abcd\n");
    write_text("map/areas.csv", "color,code\n#610000,a\n#620000,b\n#630000,c\n#640000,d\n");
    state_seen seen = read_state("{`owners`: {`a`: `FRANCE`, `b`: `fra`, `c`: `Turkey`}}", NULL);
    assert_string_equal(seen.owners, "a FRA, b FRA, c TUR");
    assert_string_equal(seen.powers, "FRA #4169e1, TUR #b9a61c");

    const char *alone = read_state("{`owners`: {`a`: `Sparta`}}", NULL).powers;
    seen = read_state("{`owners`: {`a`: `Athens`, `b`: `Sparta`, `c`: ` ATHENS `}}", NULL);
    assert_string_equal(seen.owners, "a Athens, b Sparta, c Athens");
    assert_contains(seen.powers, alone);
    assert_lacks(seen.powers, text_of("Athens %s", strchr(alone, '#')));
    assert_contains(refused_state("{`owners`: {`a`: `Franse`}}"), "Did you mean \"France\"?");
}

static void a_classic_id_is_not_taken_from_another_power(void **state)
{
    (void)state;
    draw_game_map();
    write_text("map/map.json", "{\"islands\": \"separate\","
                               " \"powers\": [{\"id\": \"AUS\", \"name\": \"Australia\"}]}");
    assert_contains(refused_state("{`owners`: {`PAR`: `AUSTRIA`}}"), "[unknown-power]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_key_is_read),
        TEST(every_result_is_read),
        TEST(an_absent_key_keeps_the_start_and_an_empty_one_clears_it),
        TEST(a_phase_is_a_code_or_any_text),
        TEST(orders_tell_the_kind_of_a_phase_that_does_not_say),
        TEST(only_its_own_phase_can_be_picked),
        TEST(each_fault_is_placed_and_explained),
        TEST(one_run_finds_every_fault),
        TEST(an_order_is_not_blamed_for_the_faults_of_its_unit),
        TEST(two_units_in_one_area_get_a_warning),
        TEST(a_map_without_powers_takes_the_classic_ones_and_any_others),
        TEST(a_classic_id_is_not_taken_from_another_power),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
