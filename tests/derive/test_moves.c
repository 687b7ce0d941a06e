/* Moves, coasts, links and the starting position. */
#include "support/findings.h"

#include <string.h>

/* Each letter is an area of that name, whose id mapgen chooses. */
static void make_map(const char *drawing, const char *config, const char *columns,
                     const char *cells)
{
    draw_areas_by("name", 4, drawing, config, columns, cells);
}

static void build_map(const char *drawing, const char *config)
{
    make_map(drawing, config, "canal", "");
    build_expecting(0);
}

/* Where a unit can go from an area, or from one of its coasts as in "m/nc". */
static const char *reach(const char *unit, const char *from)
{
    return query_file("out.db",
                      text_of("SELECT t.name || coalesce('/' || to_coast, '') FROM moves "
                              "JOIN areas f ON f.id = from_area JOIN areas t ON t.id = to_area "
                              "WHERE moves.unit = '%s' "
                              "AND f.name || coalesce('/' || from_coast, '') = '%s' ORDER BY 1",
                              unit, from));
}

/* m has a north and a south coast. */
static const char *const isthmus = "NNNNNNNNN\n"
                                   "aaammmbbb\n"
                                   "aaammmbbb\n"
                                   "aaammmccc\n"
                                   "SSSSSSSSS\n";

static void navies_follow_the_shore(void **state)
{
    (void)state;
    build_map("NNNNOO\n"
              "aabbcc\n"
              "dddddd\n",
              "");
    assert_string_equal(reach("army", "b"), "a c d");
    assert_string_equal(reach("navy", "b"), "N a c");
    assert_string_equal(reach("navy", "N"), "O a b");
    assert_string_equal(reach("navy", "d"), "");
    assert_string_equal(reach("army", "N"), "");
}

static void an_inland_border_of_coastal_tiles_is_not_sailed(void **state)
{
    (void)state;
    build_map("NaabbS\n", "");
    assert_string_equal(reach("army", "a"), "b");
    assert_string_equal(reach("navy", "a"), "N");
}

static void corners_and_short_contacts_are_no_borders(void **state)
{
    (void)state;
    build_map("aab\n"
              "aab\n"
              "c.d\n",
              "");
    assert_string_equal(reach("army", "a"), "b c");
    build_map("aab\naab\nc.d\n", "\"min_border\": 5");
    assert_string_equal(reach("army", "a"), "b");
}

static void two_shores_make_two_coasts(void **state)
{
    (void)state;
    build_map(isthmus, "");
    assert_string_equal(reach("navy", "m/nc"), "N a b");
    assert_string_equal(reach("navy", "m/sc"), "S a c");
    assert_string_equal(reach("navy", "m"), "");
    assert_string_equal(reach("army", "m"), "a b c");
    assert_query("SELECT coast, coasts.anchor_x BETWEEN 12 AND 24, "
                 "coasts.anchor_y BETWEEN 4 AND 9, coasts.anchor_y BETWEEN 11 AND 16 "
                 "FROM coasts JOIN areas ON id = area WHERE name = 'm' ORDER BY 1",
                 "nc|1|1|0 sc|1|0|1");
}

static void shores_of_the_same_seas_are_one(void **state)
{
    (void)state;
    build_map("NNNNN\n"
              "NambN\n"
              "NNNNN\n",
              "");
    assert_query("SELECT count(*) FROM coasts", "0");
    assert_string_equal(reach("navy", "m"), "N a b");
}

static void coasts_that_face_one_way_get_their_own_names(void **state)
{
    (void)state;
    build_map("AaBbCcDdEeF\n"
              "mmmmmmmmmmm\n"
              "zzzzzzzzzzz\n",
              "");
    assert_query("SELECT count(DISTINCT coast) FROM coasts JOIN areas ON id = area "
                 "WHERE name = 'm' AND coast != 'sc'",
                 "6");
}

static void a_canal_or_the_config_keeps_a_tile_whole(void **state)
{
    (void)state;
    make_map(isthmus, "", "canal", "m,yes\n");
    build_expecting(0);
    assert_string_equal(reach("navy", "m"), "N S a b c");
    build_map(isthmus, "\"split_coasts\": false");
    assert_string_equal(reach("navy", "m"), "N S a b c");
    build_map(isthmus, "\"coasts\": {\"m\": {\"all\": [\"N\", \"S\"]}}");
    assert_string_equal(reach("navy", "m"), "N S a b c");
}

static void the_config_names_and_forces_coasts(void **state)
{
    (void)state;
    build_map(isthmus, "\"coasts\": {\"m\": {\"up\": [\"N\"], \"down\": [\"S\"]}}");
    assert_string_equal(reach("navy", "m/down"), "S a c");

    build_map("NNOO\n"
              "ammb\n",
              "\"coasts\": {\"m\": {\"wc\": [\"N\"], \"ec\": [\"O\"]}}");
    assert_string_equal(reach("navy", "m/wc"), "N a");
    assert_string_equal(reach("navy", "m/ec"), "O b");

    make_map(isthmus, "\"coasts\": {\"m\": {\"nc\": [\"N\"]}, \"b\": {\"sc\": [\"S\"]}}", "canal",
             "");
    const char *said = build_expecting(1);
    assert_contains(said, "no coast of m lists S");
    assert_contains(said, "b/sc lists S, which is no sea that it borders");
}

static void a_sea_of_a_smaller_piece_joins_the_nearest_coast(void **state)
{
    (void)state;
    build_map("NNNNN\n"
              "ammmb\n"
              "ammmb\n"
              "SSSSS\n"
              "TTTTT\n"
              "TTmTT\n",
              "");
    assert_string_equal(reach("navy", "m/sc"), "S T a b");
}

static void a_shore_runs_on_across_the_seam(void **state)
{
    (void)state;
    build_map("NNNOOO\n"
              "mabbcm\n"
              "SSSSSS\n",
              "\"wrap\": true");
    assert_string_equal(reach("navy", "m/nc"), "N O a/nc c/nc");
    build_map("NNNN\nabbc\nzzzz\n", "\"wrap\": true");
    assert_string_equal(reach("navy", "a"), "N b c");
}

static void lakes_and_mountains_have_borders_but_no_moves(void **state)
{
    (void)state;
    make_map(isthmus, "", "impassable", "S,yes\nb,yes\n");
    build_expecting(0);
    assert_string_equal(reach("navy", "m"), "N a");
    assert_string_equal(reach("army", "m"), "a c");
    assert_query("SELECT coastal FROM areas WHERE name = 'c'", "0");
    assert_query("SELECT count(*) FROM adjacency JOIN areas ON id = a WHERE name = 'm'", "5");
}

static void links_add_borders_and_moves(void **state)
{
    (void)state;
    build_map("aNbc.O\n", "\"links\": [{\"add\": [\"a\", \"B\"]}, {\"add\": [\"c\", \"O\"]},"
                          "{\"add\": [\"b\", \"c\"], \"units\": [\"navy\"]}]");
    assert_string_equal(reach("army", "b"), "a c");
    assert_string_equal(reach("navy", "b"), "N c");
    assert_string_equal(reach("navy", "c"), "O b");
    assert_query("SELECT coastal FROM areas WHERE name = 'c'", "1");
    assert_query("SELECT b, kind FROM adjacency WHERE a = 'TILE_2' ORDER BY 1",
                 "SEA_1|border TILE_1|link TILE_3|border");
}

static void a_navy_link_to_an_inland_tile_is_doubted(void **state)
{
    (void)state;
    const char *link = "\"links\": [{\"add\": [\"a\", \"b\"], \"units\": [\"navy\"]}]";
    make_map("Nab\n", link, "canal", "");
    assert_contains(build_expecting(0), "takes navies to b, which is not coastal");
    make_map("NabO\n", link, "canal", "");
    assert_lacks(build_expecting(0), "inland-link");
}

static void links_remove_borders_or_some_moves(void **state)
{
    (void)state;
    build_map(isthmus, "\"links\": [{\"remove\": [\"m\", \"c\"], \"units\": [\"army\"]},"
                       "{\"remove\": [\"m/nc\", \"a\"]}, {\"remove\": [\"b\", \"N\"]},"
                       "{\"add\": [\"m/nc\", \"S\"]}]");
    assert_string_equal(reach("army", "m"), "a b");
    assert_string_equal(reach("navy", "m/nc"), "N S");
    assert_string_equal(reach("navy", "m/sc"), "S a c");
    assert_query("SELECT coastal FROM areas WHERE name = 'b'", "0");
}

static void every_wrong_link_is_reported_with_its_line(void **state)
{
    (void)state;
    paint("map/TILES.png", "abcs\n");
    write_text("map/areas.csv", "color,kind,name\n#610000,,Denmark\n#620000,,Twin\n"
                                "#630000,,twin\n#730000,sea,Baltic\n");
    write_text("map/map.json", "{\"links\": [\n"
                               "{\"add\": [\"Denmrak\", \"Baltic\"]},\n"
                               "{\"add\": [\"Twin\", \"Baltic\"]},\n"
                               "{\"add\": [\"Denmark\", \"Baltic\"], \"units\": [\"army\"]},\n"
                               "{\"add\": [\"Denmark/nc\", \"Baltic\"]},\n"
                               "{\"add\": [\"Denmark\", \"TILE_1\"]}]}");
    const char *said = build_expecting(1);
    assert_contains(said, "line 2: no area has the id, name or code \"Denmrak\". Did you mean "
                          "\"Denmark\"?");
    assert_contains(said, "line 3: \"Twin\" fits both TILE_2 (map/areas.csv, line 3) and TILE_3");
    assert_contains(said, "line 4: the link between Denmark and Baltic would take an army to sea");
    assert_contains(said, "line 5: Denmark has no separate coasts");
    assert_contains(said, "line 6: the link between Denmark and TILE_1 joins an area to itself");
}

static void the_starting_position_reaches_the_dataset(void **state)
{
    (void)state;
    make_map(isthmus,
             "\"powers\": [{\"id\": \"FRA\", \"name\": \"France\", \"color\": \"royalblue\"}]",
             "center,occupied_by,home,unit,unit_coast,fort,supply_hub",
             "N,,FRA,,F,,,\na,x,france,,A,,x,\nb,x,Hansa,FRA,,,,x\nm,,fra,,navy,SC,,\n");
    build_expecting(0);
    assert_query("SELECT name, occupied_by, home, unit, unit_coast, fort, supply_hub FROM areas "
                 "WHERE occupied_by IS NOT NULL ORDER BY 1",
                 "N|FRA|-|navy|-|0|0 a|FRA|FRA|army|-|1|0 b|Hansa|FRA|-|-|0|1 m|FRA|-|navy|sc|0|0");
    assert_query("SELECT id, color = '#4169e1', length(color) FROM powers", "FRA|1|7 Hansa|0|7");
}

static void every_forbidden_start_is_reported_with_its_row(void **state)
{
    (void)state;
    make_map("NNNNNNNNNN\n"
             "NiNjNNNNNN\n"
             "NNNNNNNNNN\n"
             "aaammmbbbb\n"
             "aaammmbzbb\n"
             "aaammmbbbb\n"
             "SSSSSSSTTT\n",
             "", "unit,unit_coast,fort,center",
             "N,army,,,\nS,,,x,\nT,,,,x\na,navy,wc,,\ni,army,,,\nj,,,x,\nm,navy,,,\nz,navy,,,\n");
    const char *said = build_expecting(1);
    assert_contains(said, "line 2: N cannot have an army, because it is a sea");
    assert_contains(said, "line 3: S cannot have a fort, because it is a sea");
    assert_contains(said, "line 4: T cannot have a center, because it is a sea");
    assert_contains(said, "line 5: a has no");
    assert_contains(said, "line 7: i cannot have an army, because it is an island");
    assert_contains(said, "line 8: j cannot have a fort, because it is an island");
    assert_contains(said, "line 9: m has separate coasts, so say which one a navy uses");
    assert_contains(said, "line 10: z cannot have a navy, because it is inland");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(navies_follow_the_shore),
        TEST(an_inland_border_of_coastal_tiles_is_not_sailed),
        TEST(corners_and_short_contacts_are_no_borders),
        TEST(two_shores_make_two_coasts),
        TEST(shores_of_the_same_seas_are_one),
        TEST(coasts_that_face_one_way_get_their_own_names),
        TEST(a_canal_or_the_config_keeps_a_tile_whole),
        TEST(the_config_names_and_forces_coasts),
        TEST(a_sea_of_a_smaller_piece_joins_the_nearest_coast),
        TEST(a_shore_runs_on_across_the_seam),
        TEST(lakes_and_mountains_have_borders_but_no_moves),
        TEST(links_add_borders_and_moves),
        TEST(a_navy_link_to_an_inland_tile_is_doubted),
        TEST(links_remove_borders_or_some_moves),
        TEST(every_wrong_link_is_reported_with_its_line),
        TEST(the_starting_position_reaches_the_dataset),
        TEST(every_forbidden_start_is_reported_with_its_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
