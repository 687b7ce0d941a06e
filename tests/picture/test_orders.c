/* The notation of orders, as players type it. */
#include "support/states.h"

#include <string.h>

typedef struct example {
    const char *typed, *meant;
} example;

#define CHECK_ALL(check, examples)                                                                 \
    for (size_t i = 0; i < sizeof(examples) / sizeof *(examples); i++) {                           \
        check((examples)[i]);                                                                      \
    }

static const char *state_with(const char *order)
{
    return text_of("{`orders`: [{`power`: `FRA`, `order`: `%s`}]}", order);
}

static void check_read(example order)
{
    state_seen seen = read_state(state_with(order.typed), NULL);
    assert_string_equal(text_of("%s: %s%s", order.typed, seen.said, seen.orders),
                        text_of("%s: FRA %s", order.typed, order.meant));
}

static void check_refused(example order)
{
    const char *said = refused_state(state_with(order.typed));
    assert_contains(said, "state.json, line 1, column 30: ");
    assert_contains(said, order.meant);
}

static void every_order_is_read_in_its_short_and_long_forms(void **state)
{
    (void)state;
    static const example orders[] = {
        {"A PAR H", "A PAR H"},
        {"army paris holds.", "A PAR H"},
        {"A PAR - BUR", "A PAR - BUR"},
        {"Army in Paris moves to Burgundy", "A PAR - BUR"},
        {"a tile_5 to TILE_8", "A PAR - BUR"},
        {"A MAR S A PAR - BUR", "A MAR S PAR - BUR"},
        {"mar supports par-bur", "A MAR S PAR - BUR"},
        {"A MAR S A PAR", "A MAR S PAR"},
        {"A MAR S A PAR H", "A MAR S PAR"},
        {"A MAR support hold PAR", "A MAR S PAR"},
        {"A MAR S English A LON - BRE", "A MAR S LON - BRE"},
        {"F NTH C A LON - BRE", "F NTH C LON - BRE"},
        {"Fleet North Sea convoys Army London -> Brest", "F NTH C LON - BRE"},
        {"A LON - BRE VIA", "A LON - BRE VIA"},
        {"A LON - BRE via convoy", "A LON - BRE VIA"},
        {"A LON - NTH - MAO - BRE", "A LON - BRE VIA"},
        {"A BUR R GAS", "A BUR R GAS"},
        {"A BUR retreats to GAS", "A BUR R GAS"},
        {"retreat A BUR - GAS", "A BUR R GAS"},
        {"A PAR B", "A PAR B"},
        {"Build fleet in Brest", "F BRE B"},
        {"F BRE D", "F BRE D"},
        {"disband navy Brest", "F BRE D"},
    };
    draw_game_map();
    CHECK_ALL(check_read, orders);
}

static void any_dash_or_arrow_is_a_move(void **state)
{
    (void)state;
    static const char *const dashes[] = {"-", "->", "-->", "=>", ">",     "–",
                                         "—", "−",  "→",   "⇒",  "➡️"};
    draw_game_map();
    for (size_t i = 0; i < sizeof dashes / sizeof *dashes; i++) {
        check_read((example){text_of("PAR%sBUR", dashes[i]), "A PAR - BUR"});
        check_read((example){text_of(" A\\tPAR\\u00a0%s  BUR ", dashes[i]), "A PAR - BUR"});
    }
}

static void names_are_found_without_their_punctuation_or_accents(void **state)
{
    (void)state;
    static const example orders[] = {
        {"F Mid-Atlantic Ocean-Marseilles", "F MAO - MAR"},
        {"F mid atlantic ocean H", "F MAO H"},
        {"F St. Petersburg-Mid-Atlantic Ocean", "F STP/sc - MAO"},
        {"F St.Petersburg H", "F STP/sc H"},
        {"F st petersburg S F North-Sea", "F STP/sc S NTH"},
        {"A CÔTE D’OR - BUR", "A COT - BUR"},
        {"A BUR - cote d'or", "A BUR - COT"},
    };
    draw_game_map();
    CHECK_ALL(check_read, orders);
}

static void coasts_are_read_or_worked_out(void **state)
{
    (void)state;
    static const example orders[] = {
        {"F MAO - STP/NC", "F MAO - STP/nc"},
        {"F MAO - STP (nc)", "F MAO - STP/nc"},
        {"F MAO - STP nc", "F MAO - STP/nc"},
        {"F MAO - St. Petersburg north coast", "F MAO - STP/nc"},
        {"F MAO - St. Petersburg (North Coast)", "F MAO - STP/nc"},
        {"F STP/s S F NTH", "F STP/sc S NTH"},
        {"F STP(sc)-MAO", "F STP/sc - MAO"},
        {"F STP/nc B", "F STP/nc B"},
        {"F MAO - STP", "F MAO - STP/sc"},
        {"F NTH - STP", "F NTH - STP/nc"},
        {"F LON - STP", "F LON - STP"},
        {"A GAS - STP/nc", "A GAS - STP"},
        {"A GAS S STP", "A GAS S STP/sc"},
        {"A GAS S F NTH - STP", "A GAS S NTH - STP/nc"},
    };
    draw_game_map();
    CHECK_ALL(check_read, orders);
    state_seen seen = read_state(state_with("F NTH - BRE/nc"), NULL);
    assert_string_equal(seen.orders, "FRA F NTH - BRE");
    assert_contains(seen.said, "Brest has no separate coasts, so \"nc\" is passed over");
}

static void an_illegal_order_is_kept(void **state)
{
    (void)state;
    static const example orders[] = {
        {"A PAR - MAO", "A PAR - MAO"}, {"F PAR - PAR", "F PAR - PAR"},
        {"A GAS H", "A GAS H"},         {"A PAR C F NTH - BUR", "A PAR C NTH - BUR"},
        {"F BUR B", "F BUR B"},         {"A PAR S A PAR", "A PAR S PAR"},
    };
    draw_game_map();
    CHECK_ALL(check_read, orders);
}

static void names_may_hold_the_words_of_the_notation(void **state)
{
    (void)state;
    static const example orders[] = {
        {"A A - B", "A A - B"},
        {"A - B", "A A - B"},
        {"A S S A A - C", "A S S A - C"},
        {"F C C A S - B", "F C C S - B"},
        {"A B B", "A B B"},
        {"A Via Appia - Old Via", "A v1 - v2"},
        {"A Via Appia - Old Via via", "A v1 - v2 VIA"},
        {"A Fort S Hill S A Road to Hold", "A w1 S w2"},
        {"A Coruña H", "A w3 H"},
        {"A A Coruña H", "A w3 H"},
        {"A B S A Alsace-Lorraine", "A B S x3"},
        {"A B S A Alsace - Lorraine", "A B S x1 - x2"},
        {"A Alsace-Lorraine", "A x1 - x2"},
        {"A Alsace-Lorraine-Alsace", "A x3 - x1"},
        {"A Georgia (S) - Georgia", "A y1 - y2"},
        {"A Georgia - Georgia (S)", "A y2 - y1"},
        {"A москва - Up - Down", "A z1 - z2"},
    };
    paint("map/TILES.png", "abcdefghijklmnop\n");
    write_text("map/areas.csv",
               "color,name,code,occupied_by\n#610000,,A,FRA\n#620000,,B\n#630000,,C\n#640000,,S\n"
               "#650000,Via Appia,v1\n#660000,Old Via,v2\n#670000,Fort S Hill,w1\n"
               "#680000,Road to Hold,w2\n#690000,A Coruña,w3\n#6a0000,Alsace,x1\n"
               "#6b0000,Lorraine,x2\n#6c0000,Alsace-Lorraine,x3\n#6d0000,Georgia (S),y1\n"
               "#6e0000,Georgia,y2\n#6f0000,Москва,z1\n#700000,Up - Down,z2\n");
    CHECK_ALL(check_read, orders);
}

static void what_cannot_be_read_is_quoted_with_the_nearest_name(void **state)
{
    (void)state;
    static const example orders[] = {
        {"A PAR - BURR", "in \"A PAR - BURR\", no area is called \"BURR\". Did you mean \"BUR\"?"},
        {"A Pariss-Burgundy", "called \"Pariss\". Did you mean \"Paris\"?"},
        {"F Mid-Atlantic Oceen H", "\"Mid-Atlantic Oceen\". Did you mean \"Mid-Atlantic Ocean\"?"},
        {"F SPT/sc - MAO", "called \"SPT\". Did you mean \"STP\"?"},
        {"A MAR S A Londn - BRE", "called \"Londn\". Did you mean \"London\"?"},
        {"A PAR - Xyzzyq", "called \"Xyzzyq\". Use an id, name or code"},
        {"A PAR hodl", "\"A PAR hodl\" cannot be read from \"hodl\" on. Did you mean \"hold\"?"},
        {"A PAR - BUR GAS", "cannot be read from \"GAS\" on. Orders look like"},
        {"A PAR - BUR - GAS", "cannot be read from \"-\" on"},
        {"A PAR", "the order \"A PAR\" ends too early"},
        {"F NTH C A LON", "ends too early"},
        {" ", "ends too early"},
        {"F MAO - STP/wc", "St. Petersburg has no coast \"wc\". Use one of sc, nc."},
        {"build Brest", "does not say what to build"},
    };
    draw_game_map();
    CHECK_ALL(check_refused, orders);
    check_refused((example){text_of("A PAR H%1000s", ""), "past the limit of 1000 bytes"});
}

static void a_name_that_fits_two_areas_is_refused(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv",
               "color,name,code,occupied_by\n#610000,Léon,a,FRA\n#620000,León,b\n");
    check_read((example){"A LÉON - León", "A a - b"});
    check_refused((example){"A Leon H", "is the name of both TILE_1 and TILE_2"});
}

static void the_board_tells_whose_an_order_is(void **state)
{
    (void)state;
    draw_game_map();
    state_seen seen = read_state("{`orders`: [`nth-mao`, `WAIVE`, {`order`: `F STP/nc B`}]}", NULL);
    assert_string_equal(seen.orders, "ENG F NTH - MAO, RUS F STP/nc B");
    assert_contains(refused_state("{`orders`: [`A GAS H`]}"), "whose order \"A GAS H\" is");

    seen = read_state("{`phase`: `S1901R`, `orders`: [`BRE - NTH`], `units`: ["
                      "{`power`: `ENG`, `unit`: `navy`, `area`: `BRE`, `dislodged`: true},"
                      "{`power`: `FRA`, `unit`: `army`, `area`: `BRE`}]}",
                      NULL);
    assert_string_equal(seen.orders, "ENG F BRE R NTH");
}

static void any_row_of_words_is_read_or_quoted(void **state)
{
    (void)state;
    static const char *const words[] = {"A", "F",   "PAR", "St.", "Petersburg", "STP",
                                        "-", "/",   "(",   "sc",  "S",          "C",
                                        "R", "via", "NTH", "é",   "'",          "H"};
    draw_game_map();
    uint64_t seed = 5;
    for (int round = 0; round < 150; round++) {
        const char *order = " ";
        for (int count = random_below(&seed, 8); count > 0; count--) {
            order =
                text_of("%s%s%s", order, words[random_below(&seed, sizeof words / sizeof *words)],
                        random_below(&seed, 4) ? " " : "");
        }
        state_seen seen = read_state(state_with(order), NULL);
        assert_true(*seen.orders || strstr(seen.said, order) || strstr(seen.said, "has no coast"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_order_is_read_in_its_short_and_long_forms),
        TEST(any_dash_or_arrow_is_a_move),
        TEST(names_are_found_without_their_punctuation_or_accents),
        TEST(coasts_are_read_or_worked_out),
        TEST(an_illegal_order_is_kept),
        TEST(names_may_hold_the_words_of_the_notation),
        TEST(what_cannot_be_read_is_quoted_with_the_nearest_name),
        TEST(a_name_that_fits_two_areas_is_refused),
        TEST(the_board_tells_whose_an_order_is),
        TEST(any_row_of_words_is_read_or_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
