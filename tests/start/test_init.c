/* mapgen init. */
#include "support/support.h"

#include <string.h>

/* Runs init on a table, and gives what it made of it. */
static const char *after_init(int exit_code, const char *flags, const char *table)
{
    write_text("map/areas.csv", table);
    run_expecting(exit_code, text_of("init %s map", flags));
    return read_bytes("map/areas.csv", NULL);
}

static void assert_init_keeps_the_dataset(void)
{
    run_expecting(0, "map -o before.json --no-backgrounds");
    run_expecting(0, "init map");
    run_expecting(0, "map -o after.json --no-backgrounds");
    assert_true(same_bytes("before.json", "after.json"));
    assert_contains(run_expecting(0, "init map"), "up to date");
}

static void a_first_run_lists_every_shape(void **state)
{
    (void)state;
    paint("map/TILES.png", "ba#.\n");
    paint("map/SEAS.png", "aaaa\n");
    paint("map/PROVINCES.png", "pp..\n");
    paint("map/REGIONS.png", "rr..\n");
    assert_init_keeps_the_dataset();
    assert_string_equal(
        strchr(read_bytes("map/areas.csv", NULL), '\n'),
        "\n#610000,TILE_1,tile,,,,,,,,,,,,,,\n#620000,TILE_2,tile,,,,,,,,,,,,,,\n"
        "#610000,SEA_1,sea,,,,,,,,,,,,,,\n#700000,PROVINCE_1,province,,,,,,,,,,,,,,\n"
        "#720000,REGION_1,region,,,,,,,,,,,,,,\n");
    assert_contains(read_bytes("map/map.json", NULL), "\"name\": \"map\"");
}

/* The province's new row, in Windows-1252, would be valid UTF-8 for another name. */
static void a_name_that_was_garbled_before_keeps_its_letters(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    write_text("map/areas.csv", "color,name,province\n#610000,Z\xfcrich,Caf\xc3\xa9\n");
    assert_init_keeps_the_dataset();
    assert_contains(read_bytes("map/areas.csv", NULL), "Zürich");
}

static void a_new_colour_renames_nothing(void **state)
{
    (void)state;
    paint("map/TILES.png", "bc\n");
    write_text("map/map.json", "{ }");
    run_expecting(0, "init map");
    paint("map/TILES.png", "abc\n");
    assert_contains(run_expecting(0, "init map"),
                    "map/areas.csv: 1 row added, 0 filled in, 0 dropped.\n");
    build_expecting(0);
    assert_query("SELECT color FROM areas ORDER BY id", "#620000 #630000 #610000");
    assert_string_equal(read_bytes("map/map.json", NULL), "{ }");
}

static void an_id_in_another_case_is_pinned_as_the_dataset_spells_it(void **state)
{
    (void)state;
    paint("map/TILES.png", "abc\n");
    paint("map/PROVINCES.png", "pp.\n");
    write_text("map/areas.csv", "id,color,name\nTile_1,,Ayr\nprovince_1,,West\nmine,#630000,\n");
    assert_init_keeps_the_dataset();
    build_expecting(0);
    assert_query("SELECT id, province FROM areas ORDER BY color",
                 "TILE_1|PROVINCE_1 TILE_2|PROVINCE_1 mine|-");
}

static const char *groups_built(void)
{
    build_expecting(0);
    return query_file("out.db", "SELECT p.id, p.name, p.color, r.id, r.name, r.color FROM areas a "
                                "JOIN provinces p ON p.id = a.province LEFT JOIN regions r ON "
                                "r.id = a.region ORDER BY a.color");
}

static void groups_that_only_the_table_makes_keep_their_ids(void **state)
{
    (void)state;
    paint("map/TILES.png", "bcdef\n");
    write_text("map/areas.csv", "color,id,kind,name,province,region\n#620000,,,,\"Up, North\",Old\n"
                                "#630000,,,,Rowed,\n,,province,Rowed,,Far\n#640000,,,,PROVINCE_2,\n"
                                "#650000,,,,PROVINCE_1,\n,PROVINCE_1,province,,,\n");
    const char *made = "PROVINCE_4|Up, North|-|REGION_1|Old|- PROVINCE_3|Rowed|-|REGION_2|Far|- "
                       "PROVINCE_2|-|-|-|-|- PROVINCE_1|-|-|-|-|-";
    assert_string_equal(groups_built(), made);
    assert_init_keeps_the_dataset();

    paint("map/TILES.png", "bcdefa\n");
    paint("map/PROVINCES.png", "....p.\n");
    paint("map/REGIONS.png", "....r.\n");
    write_text("map/areas.csv",
               text_of("%s#610000,,,,First,New\n", read_bytes("map/areas.csv", NULL)));
    const char *grown = text_of("PROVINCE_6|First|-|REGION_4|New|- %s "
                                "PROVINCE_5|-|#700000|REGION_3|-|#720000",
                                made);
    assert_string_equal(groups_built(), grown);
    assert_init_keeps_the_dataset();
}

static void a_made_group_gets_a_row_that_prune_drops_when_it_is_empty(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    assert_string_equal(after_init(0, "", "id;province\nTILE_1;=Up\n"),
                        "id;province;color;kind;name\nTILE_1;=Up;#610000;tile;\n"
                        "PROVINCE_1;;none;province;\" =Up\"\n");
    const char *kept = "color,id,kind,province\n#610000,A,tile,";
    const char *table = text_of("%s\nNone,P,province,", kept);
    assert_string_equal(after_init(1, "", table), table);
    assert_string_equal(after_init(0, "--prune", table), kept);
    table = text_of("%s\n1.2E+05,B,tile,P", table);
    assert_string_equal(after_init(1, "--prune", table), table);
}

static void prune_keeps_a_group_that_a_faulty_row_may_name(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    const char *rest = "color,id,kind,x,y,province\n#610000,A,tile,,,";
    const char *group = "none,P,province,,,";
    static const char *const faulty[] = {",B,tile,9,9,P", ",B,tile,,,P"};
    for (size_t i = 0; i < sizeof faulty / sizeof *faulty; i++) {
        const char *table = text_of("%s\n%s\n%s", rest, group, faulty[i]);
        assert_string_equal(after_init(1, "--prune", table), table);
    }
    const char *table = text_of("%s\n%s\n#620000,B,tile,,,P", rest, group);
    assert_string_equal(after_init(0, "--prune", table), rest);
}

static void a_group_whose_row_is_faulty_gets_no_second_one(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    const char *table = "color,id,kind,name,province\n#610000,A,tile,,Up\n#700000,P,province,Up,\n";
    assert_string_equal(after_init(1, "", table), table);
    write_text("map/map.json", "{\"layers\": {\"provinces\": false}}");
    assert_string_equal(
        after_init(0, "--prune", table),
        "color,id,kind,name,province\n#610000,A,tile,,Up\nnone,PROVINCE_1,province,Up,\n");
    const char *tile = "color,id,kind,province\n#610000,A,tile,PROVINCE_1\n";
    assert_string_equal(after_init(0, "--prune", text_of("%s#700000,PROVINCE_1,province,\n", tile)),
                        text_of("%snone,PROVINCE_1,province,\n", tile));
}

static void only_a_group_can_have_no_colour(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    static const char *const rows[] = {"tile,,", ",,", "province,1,1"};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        write_text("map/areas.csv", text_of("color,id,kind,x,y\nnone,TILE_1,%s\n", rows[i]));
        assert_contains(build_expecting(1), "line 2: the colour \"none\" is only for");
    }
}

static void a_row_from_init_hides_no_slip(void **state)
{
    (void)state;
    paint("map/TILES.png", "abc\n");
    after_init(0, "", "color,province\n#610000,Bavaria\n#620000,Bavria\n#630000,n/a\n");
    assert_int_equal(count_of(run_expecting(0, "check map"), "[unlikely-name]"), 2);
    write_text("map/map.json",
               "{\"accept\": {\"code\": \"unlikely-name\", \"areas\": \"Bavria\"}}");
    assert_int_equal(count_of(run_expecting(0, "check map"), "[unlikely-name]"), 1);
}

static void all_that_was_typed_stays(void **state)
{
    (void)state;
    paint("map/TILES.png", "abcd\n");
    assert_string_equal(
        after_init(0, "",
                   "sep=;\r\nMy map;;\r\nName;ID;Income\r\n\"\xc5;\nre\";tile_2; =1+1\r\n"
                   ";;\r\nName;ID;Income\r\nb;TILE_1\r\n;;\r\n"),
        "sep=;\r\nMy map;;\r\nName;ID;Income;color;kind\r\n"
        "\"\xc5;\nre\";TILE_2; =1+1;#620000;tile\r\n;;\r\nName;ID;Income;color;kind\r\n"
        "b;TILE_1;;#610000;tile\r\n;TILE_3;;#630000;tile\r\n;TILE_4;;#640000;tile\r\n"
        ";;\r\n");
}

static void rows_found_by_a_point_get_no_colour(void **state)
{
    (void)state;
    paint("map/TILES.png", "aba\n");
    assert_string_equal(after_init(0, "", "x,y,kind\n1,1,sea\n5,1,\n9,1,sea"),
                        "x,y,kind,id\n1,1,sea,SEA_1\n5,1,tile,TILE_1\n9,1,sea,SEA_2");
}

static void utf16_stays_utf16(void **state)
{
    (void)state;
    static const char table[] = "\xff\xfei\0d\0\t\0k\0i\0n\0d\0\n\0";
    paint("map/TILES.png", "a\n");
    write_bytes("map/Areas.csv", table, sizeof table - 1);
    assert_init_keeps_the_dataset();
    size_t size;
    assert_memory_equal(read_bytes("map/Areas.csv", &size), table, 16);
    assert_int_equal(size, 2 + 2 * strlen("id\tkind\tcolor\nTILE_1\ttile\t#610000\n"));
    assert_int_equal(count_files("map"), 3); /* with the new map.json, but no second table */
}

static void only_prune_drops_rows_and_only_for_colours_that_are_gone(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    const char *table = "color,id,kind\r\n#7a0000,Z,tile\r\n#610000,A,tile\r\n#790000,Y,tile";
    assert_string_equal(after_init(1, "", table), table);
    assert_string_equal(after_init(0, "--prune", table), "color,id,kind\r\n#610000,A,tile");
    paint("map/PROVINCES.png", "p\n");
    assert_contains(after_init(1, "--prune", "color,kind,name\n#700000,provnce,Kept\n"), "Kept");
    table = "color,id,kind,x,y\n#610000,A,tile\n#700000,P,province\n1.2E+05,B,tile\n,C,tile\n,D,"
            "tile,99,99\n";
    assert_string_equal(after_init(1, "--prune", table), table);
}

static void a_map_with_errors_still_gets_its_rows(void **state)
{
    (void)state;
    paint("map/TILES.png", "abc\n");
    assert_string_equal(after_init(1, "", "color,id,kind,unit\n#610000,,,tank\n62000,TILE_2,,\n"),
                        "color,id,kind,unit\n#610000,TILE_1,tile,tank\n62000,TILE_2,,\n"
                        "#630000,TILE_3,tile,\n");
    write_text("map/map.json", "{\"unlisted\": \"error\"}");
    assert_contains(after_init(0, "", ""), "#630000,TILE_3,tile");
}

static void a_table_that_cannot_be_edited_is_left_alone(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    static const char *const tables[] = {"color,name\n#610000,Paris, Texas\n", "color,name\n\"a\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        assert_string_equal(after_init(2, "", tables[i]), tables[i]);
        assert_false(exists("map/map.json"));
    }
}

static void random_tables_give_the_same_dataset_after_init(void **state)
{
    (void)state;
    uint64_t seed = 3;
    paint("map/TILES.png", "abcde.\n");
    paint("map/SEAS.png", "ssssss\n");
    paint("map/PROVINCES.png", "ppq...\n");
    for (int round = 0; round < 15; round++) {
        const char *table = "color,id,x,y,kind,province\n";
        for (int i = 0; i < 5; i++) {
            const char *rows[] = {"", text_of("#%x0000,,,,,\n", 'a' + i),
                                  text_of("#%x0000,TILE_%d,,,,Made\n", 'a' + i, 9 - i),
                                  text_of(",,%d,1,,\n", 4 * i),
                                  text_of(",Own%d,%d,1,,\n", i, 4 * i)};
            table = text_of("%s%s", table, rows[random_below(&seed, 5)]);
        }
        write_text("map/areas.csv", text_of("%s%s", table, round % 2 ? ",SEA_1,,,,\n" : ""));
        assert_init_keeps_the_dataset();
    }
}

static void a_flattened_background_gets_no_row(void **state)
{
    (void)state;
    paint("map/TILES.png", "azz\n");
    paint("map/SEAS.png", "sss\n");
    assert_contains(run_expecting(1, "init map"), "blank");
    assert_false(exists("map/areas.csv"));
}

static void a_paradox_map_needs_no_table(void **state)
{
    (void)state;
    paint("map/provinces.png", "a\n");
    write_text("map/definition.csv", "1;97;0;0;land;false;plains;1\n");
    assert_contains(run_expecting(2, "init map"), "Paradox");
    assert_false(exists("map/areas.csv") || exists("map/map.json"));
}

static void a_blank_map_is_ready_to_paint(void **state)
{
    (void)state;
    run_expecting(0, "init --blank 8x132 map");
    int width;
    int height;
    const uint32_t *pixels = read_png("map/CENTERS.png", &width, &height);
    assert_int_equal(width, 8);
    assert_int_equal(height, 132);
    assert_memory_equal(pixels, scratch_memory(sizeof *pixels * 8 * 132), sizeof *pixels * 8 * 132);

    run_expecting(0, "init --blank 8x4 small");
    paint("small/TILES.png", "a.\n");
    paint("small/SEAS.png", "ss\n");
    run_expecting(0, "small -o out.db --strict");
    assert_query("SELECT id FROM areas ORDER BY id", "SEA_1 TILE_1");
}

static void a_blank_map_replaces_nothing(void **state)
{
    (void)state;
    write_text("map/seas.PNG", "mine");
    assert_contains(run_expecting(2, "init --blank 8x8 map"), "seas.PNG");
    assert_false(exists("map/TILES.png"));
    static const char *const sizes[] = {"0x8", "8", "8x", "8x8x8", "65536x1", "99999999999x1"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        run_expecting(2, text_of("init --blank %s other", sizes[i]));
        assert_false(exists("other"));
    }
}

static void a_name_is_never_left_as_a_formula(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", "color,id,kind,name,debt\n#610000,TILE_1,tile,=SUM(A1),-3\n"
                                "#620000,TILE_2,tile,\"@a,\"\"b\"\"\",\n");
    const char *guarded = "color,id,kind,name,debt\n#610000,TILE_1,tile,\" =SUM(A1)\",-3\n"
                          "#620000,TILE_2,tile,\" @a,\"\"b\"\"\",\n";
    for (int round = 0; round < 2; round++) {
        run_expecting(0, "init map");
        assert_string_equal(read_bytes("map/areas.csv", NULL), guarded);
    }
    build_expecting(0);
    assert_query("SELECT name FROM areas ORDER BY id", "=SUM(A1) @a,\"b\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_name_is_never_left_as_a_formula),
        TEST(a_first_run_lists_every_shape),
        TEST(a_name_that_was_garbled_before_keeps_its_letters),
        TEST(a_new_colour_renames_nothing),
        TEST(an_id_in_another_case_is_pinned_as_the_dataset_spells_it),
        TEST(groups_that_only_the_table_makes_keep_their_ids),
        TEST(a_made_group_gets_a_row_that_prune_drops_when_it_is_empty),
        TEST(prune_keeps_a_group_that_a_faulty_row_may_name),
        TEST(a_group_whose_row_is_faulty_gets_no_second_one),
        TEST(only_a_group_can_have_no_colour),
        TEST(a_row_from_init_hides_no_slip),
        TEST(all_that_was_typed_stays),
        TEST(rows_found_by_a_point_get_no_colour),
        TEST(utf16_stays_utf16),
        TEST(only_prune_drops_rows_and_only_for_colours_that_are_gone),
        TEST(a_map_with_errors_still_gets_its_rows),
        TEST(a_table_that_cannot_be_edited_is_left_alone),
        TEST(random_tables_give_the_same_dataset_after_init),
        TEST(a_flattened_background_gets_no_row),
        TEST(a_paradox_map_needs_no_table),
        TEST(a_blank_map_is_ready_to_paint),
        TEST(a_blank_map_replaces_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
