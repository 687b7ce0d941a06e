/* Slips that leave a valid map, which would be wrong without a word about them. */
#include "support/support.h"

static void a_misspelled_layer_file_gets_a_warning(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    paint("map/PROVINSES.png", "pp\n");
    paint("map/Centeres.png", "c.\n");
    paint("map/religions.png", "rr\n");
    const char *said = build_expecting(0);
    assert_contains(said, "PROVINSES.png: is not read, and the map has no provinces layer");
    assert_contains(said, "Centeres.png: is not read, and the map has no centers layer");
    assert_lacks(said, "religions");
}

static void an_assigned_file_is_found_in_any_letter_case(void **state)
{
    (void)state;
    paint("map/Land.PNG", "ab\n");
    write_text("map/map.json", "{\"layers\": {\"tiles\": \"land.png\"}}");
    build_expecting(0);
    assert_query("SELECT count(*) FROM areas", "2");
}

static void a_row_of_the_wrong_kind_is_told_where_its_colour_is(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    paint("map/PROVINCES.png", "pp\n");
    write_text("map/areas.csv", "color,name\n#700000,Gaul\n");
    assert_contains(build_expecting(1), "#700000, but the provinces layer has that colour");
}

static void a_word_for_nothing_is_an_unlikely_name(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", "color,province,region,occupied_by,home\n#610000,-,None,NO,yes\n");
    write_text("map/map.json", "{\"powers\": [{\"id\": \"NO\", \"name\": \"Norway\"}]}");
    const char *said = build_expecting(0);
    assert_contains(said, "line 2: \"-\" is taken as the name of a new province");
    assert_contains(said, "line 2: \"None\" is taken as the name of a new region");
    assert_contains(said, "line 2: \"yes\" is taken as the name of a new power");
    assert_lacks(said, "\"NO\"");
}

static void a_misspelled_province_gets_a_warning(void **state)
{
    (void)state;
    paint("map/TILES.png", "abcd\n");
    write_text("map/areas.csv", "color,province\n#610000,Burgundy\n#620000,Burgandy\n"
                                "#630000,Sector A\n#640000,Sector B\n");
    const char *said = build_expecting(0);
    assert_contains(said, "line 3: \"Burgandy\" makes a new province, though there is one named");
    assert_lacks(said, "\"Sector B\" makes");
}

static void a_group_cell_in_a_groups_own_row_gets_a_warning(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    paint("map/PROVINCES.png", "pp\n");
    paint("map/REGIONS.png", "rr\n");
    write_text("map/areas.csv",
               "color,kind,province,region\n#700000,province,Gaul\n#720000,region,,West\n");
    const char *said = build_expecting(0);
    assert_contains(said, "line 2: a province lies in no province");
    assert_contains(said, "line 3: a region lies in no region");
}

static void an_island_and_its_sea_have_one_owner(void **state)
{
    (void)state;
    paint("map/TILES.png", "...b\n.a.b\n...b\n");
    paint("map/SEAS.png", "sss.\nsss.\nsss.\n");
    write_text("map/areas.csv", "color,occupied_by\n#610000,Rome\n#730000,Carthage\n");
    assert_contains(build_expecting(0), "island-owner");
    write_text("map/areas.csv", "color,occupied_by\n#610000,Rome\n#730000,Rome\n");
    assert_lacks(build_expecting(0), "island-owner");
}

static void what_a_paradox_folder_lacks_is_said(void **state)
{
    (void)state;
    paint("map/provinces.png", "abcdd#\n");
    write_text("map/definition.csv", "province;red;green;blue;x;x\n1;97;0;0;A;x\n2;98;0;0;B;x\n");
    write_text("map/default.map", "sea_starts = { 2 }\nclimate = \"climate.txt\"\n"
                                  "adjacencies = \"straits.csv\"\n");
    const char *said = build_expecting(0);
    assert_contains(said, "has 2 colours with no row in map/definition.csv");
    assert_contains(said, "the largest is #640000 at 12,0");
    assert_contains(said, "line 2: names climate.txt, which is not in the folder");
    assert_contains(said, "line 3: names straits.csv, which is not in the folder");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_misspelled_layer_file_gets_a_warning),
        TEST(an_assigned_file_is_found_in_any_letter_case),
        TEST(a_row_of_the_wrong_kind_is_told_where_its_colour_is),
        TEST(a_word_for_nothing_is_an_unlikely_name),
        TEST(a_misspelled_province_gets_a_warning),
        TEST(a_group_cell_in_a_groups_own_row_gets_a_warning),
        TEST(an_island_and_its_sea_have_one_owner),
        TEST(what_a_paradox_folder_lacks_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
