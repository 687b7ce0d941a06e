/* Map files for the Python Diplomacy engine. */
#include "support/exports.h"

#include <string.h>

static const char *map_file(void)
{
    return exported("diplomacy", "out.map", "out.map");
}

/* A row of tiles, one for each line of `rows`, which fill `columns`. */
static void draw_row(const char *columns, const char *rows)
{
    const char *drawing = "";
    const char *table = text_of("color,%s\n", columns);
    for (char letter = 'a'; *rows; letter++) {
        int length = (int)strcspn(rows, "\n");
        drawing = text_of("%s%c", drawing, letter);
        table = text_of("%s#%02x0000,%.*s\n", table, letter, length, rows);
        rows += length + 1;
    }
    paint("map/TILES.png", text_of("%s\n", drawing));
    write_text("map/areas.csv", table);
}

/* Cells of 2 by 2 pixels, each of its own colour. */
static void draw_grid(const char *path, int columns, int rows)
{
    uint32_t *pixels = scratch_memory((size_t)(4 * columns * rows) * sizeof *pixels);
    for (int i = 0; i < 4 * columns * rows; i++) {
        int cell = i / (4 * columns) * columns + i % (2 * columns) / 2;
        pixels[i] = (uint32_t)(cell + 1) << 8 | 0xff;
    }
    write_png(path, 2 * columns, 2 * rows, pixels);
}

static void coasts_come_before_their_parent(void **state)
{
    (void)state;
    draw_areas_with(
        4, "NNN\nabc\nSSS\n", "", "name,canal,unit,unit_coast,occupied_by",
        "a,Alba,x,,,\nb,Brava,,F,sc,Rome\nc,Corsa,x,A,,Gaul\nN,Nordic,,,,\nS,Sunny,,,,\n");
    const char *text = map_file();
    assert_contains(text, "COAST BRA/SC ABUTS ALB COR SUN\n"
                          "COAST BRA/NC ABUTS ALB COR NOR\n"
                          "COAST bra    ABUTS ALB COR NOR SUN\n");
    assert_contains(text, "COAST ALB    ABUTS BRA/SC BRA/NC NOR SUN\n");
    assert_contains(text, "WATER SUN    ABUTS ALB BRA/SC COR\n");
    assert_contains(text, "Brava (south coast) = BRA/SC\n");
    assert_contains(text, "ROME\nOWNS\nF BRA/SC\n");
}

static void letter_case_says_who_may_pass(void **state)
{
    (void)state;
    draw_areas_with(4, "WabE\n.cc.\n",
                    "\"links\": [{\"remove\": [\"a\", \"b\"], \"units\": [\"navy\"]}]", "code",
                    "a,AAA\nb,BBB\nc,CCC\nW,WWW\nE,EEE\n");
    const char *text = map_file();
    assert_contains(text, "COAST AAA    ABUTS WWW bbb CCC\n");
    assert_contains(text, "LAND  CCC    ABUTS AAA BBB\n");

    draw_areas_with(4, "ab\nSS\n",
                    "\"links\": [{\"remove\": [\"a\", \"b\"], \"units\": [\"army\"]}]", "code",
                    "a,AAA\nb,BB2\nS,SSS\n");
    assert_contains(map_file(), "COAST AAA    ABUTS Bb2 SSS\nCOAST BB2    ABUTS Aaa SSS\n");
}

static void islands_and_impassable_areas_are_shut(void **state)
{
    (void)state;
    draw_areas_with(4, "aSSS\nbSiS\nbSSS\n", "", "code,impassable,center",
                    "a,ALP,x,\nb,BAY,,x\ni,ISL,,x\nS,SSS,,\n");
    assert_contains(export_expecting(MAPGEN_OK, "diplomacy", "out.map"), "the center in i,");
    const char *text = map_file();
    assert_contains(text, "SHUT  ALP    ABUTS BAY SSS\n");
    assert_contains(text, "SHUT  ISL    ABUTS SSS\n");
    assert_contains(text, "\nUNOWNED\n");
}

static void homes_and_holdings_may_differ(void **state)
{
    (void)state;
    draw_row("code,center,occupied_by,home,unit",
             "AAA,x,France,,A\nBBB,x,France,Italy,\nCCC,x,,,A\n");
    assert_contains(map_file(),
                    "FRANCE AAA\nOWNS AAA BBB\nA AAA\n\nITALY BBB\nOWNS\n\nUNOWNED CCC\n");
    assert_contains(export_expecting(MAPGEN_OK, "diplomacy", "out.map"), "the unit of no power");
}

static void powers_are_one_unmistakable_word(void **state)
{
    (void)state;
    draw_row("occupied_by,name",
             "USA,\nWater,\nAustria-Hungary,\nAustria Hungary,\nРоссия,Россия\nHold,\n");
    const char *text = map_file();
    assert_contains(text, "\nPOWERUSA\n");
    assert_contains(text, "\nPOWERWATER\n");
    assert_contains(text, "\nPOWERHOLD\n");
    assert_contains(text, "\nAUSTRIAHUNGARY\n");
    assert_contains(text, "\nAUSTRIAHUNGARY04\n");
    assert_contains(text, "\nРОССИЯ\n");
    assert_contains(text, "\nРоссия (ROS) = ROS\n");
}

static void a_map_without_powers_gets_two(void **state)
{
    (void)state;
    draw_row("center", "x\nx\nx\n");
    assert_contains(export_expecting(MAPGEN_OK, "diplomacy", "out.map"), "[stand-in-powers]");
    assert_contains(map_file(), "FIRST TAC\nOWNS TAC\nA TAC\n\nSECOND TAA\nOWNS TAA\nA TAA\n");
}

static void codes_recall_their_names(void **state)
{
    (void)state;
    draw_row("name,code", "Paris,\nParma,\nGulf of Lyon,\nNorth Africa,\nŁódź,\nΑθήνα,\n東京,\n"
                          "The Wash,\nThebes,\nUlmen,\nUlm,\nBergen,\nBerlin,ber\nVienna,VIA\n");
    assert_contains(map_file(),
                    "Paris = PAR\nParma = PRM\nGulf of Lyon = GOL\nNorth Africa = NAF\n"
                    "Łódź = LOD\nΑθήνα = ATI\n東京 = TAG\nThe Wash = WAS\nThebes = THB\n"
                    "Ulmen = ULN\nUlm = ULM\nBergen = BRG\nBerlin = BER\nVienna = VIE\n");
    assert_contains(export_expecting(MAPGEN_OK, "diplomacy", "out.map"), "VIA is now VIE");
}

static void no_name_can_be_taken_for_anything_else(void **state)
{
    (void)state;
    draw_row("name,code", "Army,AAA\nA Bur,BBB\nBurgundy,BUR\nHold Bay,CCC\nHolds Bay,DDD\n"
                          "Use other,EEE\n#1,FFF\nx=y->zone,GGG\nBurgundy,HHH\nBur,III\n"
                          "Bur Hill,JJJ\nBu/ r,KKK\nNo Convoy,LLL\n");
    assert_contains(map_file(), "Army (AAA) = AAA\nA Bur (BBB) = BBB\nBurgundy = BUR\n"
                                "Hold Bay = CCC\nHolds Bay (DDD) = DDD\n.Use other = EEE\n"
                                ".#1 = FFF\nx-y- >zone = GGG\nBurgundy (HHH) = HHH\n"
                                "Bur (III) = III\nBur Hill = JJJ\nBu / r = KKK\n"
                                "No Convoy (LLL) = LLL\n");
}

static void many_seas_are_warned_of(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 2, "a..........................\n");
    draw_grid("map/SEAS.png", 27, 1);
    assert_contains(export_expecting(MAPGEN_OK, "diplomacy", "out.map"), "the map has 26 seas");
    paint_scaled("map/TILES.png", 2, "aa.........................\n");
    assert_lacks(export_expecting(MAPGEN_OK, "diplomacy", "out.map"), "slow-engine");
}

static void codes_are_unique_up_to_the_limit(void **state)
{
    (void)state;
    draw_grid("map/TILES.png", 100, 60);
    bool *is_seen = scratch_memory(1 << 21);
    int count = 0;
    for (const char *at = map_file(); *at; at++) {
        if (*at == '=') {
            int key = at[2] << 14 | at[3] << 7 | at[4];
            assert_false(is_seen[key]);
            assert_int_equal(at[5], '\n');
            is_seen[key] = true;
            count++;
        }
    }
    assert_int_equal(count, 6000);

    draw_grid("map/TILES.png", 353, 17);
    assert_contains(export_expecting(MAPGEN_OVER_LIMIT, "diplomacy", "big.map"), "6001 areas");
    assert_false(exists("big.map"));
}

static void the_name_must_end_in_map(void **state)
{
    (void)state;
    draw_row("name", "Paris\n");
    assert_contains(export_expecting(MAPGEN_BAD_CALL, "diplomacy", "out.txt"), "ends in .map");
}

static void a_saved_game_is_read_by_the_made_up_names(void **state)
{
    (void)state;
    draw_areas_with(4, "NNN\nabc\nSSS\n",
                    "\"coasts\": {\"b\": {\"top side\": [\"N\"], \"sc\": [\"S\"]}}",
                    "name,code,occupied_by", "a,Ulm,,USA\nb,Brava,,\nc,Corsa,ULM,\nN,Nordic,,\n");
    assert_contains(map_file(), "COAST BRA/TOPSIDE ABUTS");
    write_text("game.json",
               "{\"id\": \"x\", \"map\": \"out.map\", \"rules\": [], \"phases\": [{\"name\": "
               "\"S1901M\", \"state\": {\"units\": {\"POWERUSA\": [\"F BRA/TOPSIDE\"], \"SECOND\": "
               "[\"A ULM\"]}, \"centers\": {}}, \"orders\": {\"POWERUSA\": "
               "[\"F BRA/TOPSIDE - NOR\"], \"SECOND\": [\"A ULM H\"]}, \"results\": {}}]}");
    run_expecting(0, "render map --state game.json -o board.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(coasts_come_before_their_parent),
        TEST(letter_case_says_who_may_pass),
        TEST(islands_and_impassable_areas_are_shut),
        TEST(homes_and_holdings_may_differ),
        TEST(powers_are_one_unmistakable_word),
        TEST(a_map_without_powers_gets_two),
        TEST(codes_recall_their_names),
        TEST(no_name_can_be_taken_for_anything_else),
        TEST(many_seas_are_warned_of),
        TEST(codes_are_unique_up_to_the_limit),
        TEST(the_name_must_end_in_map),
        TEST(a_saved_game_is_read_by_the_made_up_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
