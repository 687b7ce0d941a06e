/* areas.csv: how spreadsheets save it, and what is said of one that is wrong. */
#include "support/support.h"

#include <string.h>

static const char *build_with(int exit_code, const char *table)
{
    paint("map/TILES.png", "abc\n");
    write_text("map/areas.csv", table);
    return build_expecting(exit_code);
}

static void assert_is_the_clean_table(void)
{
    assert_query("SELECT name, center, occupied_by FROM areas ORDER BY id",
                 "Åre, Öst|1|SWE b|0|- -|0|-");
    assert_query("SELECT count(*) FROM properties", "0");
}

static void every_dialect_gives_the_same_map(void **state)
{
    (void)state;
    static const char *const tables[] = {
        "color,name,center,occupied_by\n#610000,\"Åre, Öst\",yes,SWE\n#620000,b,no,\n",
        "\xef\xbb\xbf"
        "Colour;Name;Centre;Occupied By\r\n#610000;Åre, Öst;WAHR;SWE\r\n#620000;b;FALSCH;\r\n",
        "color\tname\tcenter\toccupied-by\r97,0,0\tÅre, Öst\tx\tSWE\r620000\tb",
        "sep=;\ncolor;name;center;occupied_by\n610000;\xc5re, \xd6st;1;SWE\n0x620000;b;0;\n",
        "Areas; by colour,,,\n,,,\nName\n,color,name,center,occupied_by,\n\n"
        ",\"97, 0, 0\",\"Åre, Öst\",TRUE,SWE,\n,,,,,\n,'620000,b,,,,,\n",
        " color , name ,center,occupied_by\n\xc2\xa0#610000\t, \"Åre, Öst\" , Yes\xc2\xa0,SWE \n"
        "color,name,center,occupied_by\n\"#620000\",\" b\",\" \",\"\"\n",
        "\"Areas\";;;\n\"color\";\"name\";\"center\";\"occupied_by\"\n\"#610000\";\"Åre, "
        "Öst\";1;SWE\n#620000;b\n",
        "color|name|center|occupied\u00a0by\n#610000|Åre,\u00a0Öst|y|SWE\n#620000|b|n|\n"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        assert_lacks(build_with(0, tables[i]), "warning");
        assert_is_the_clean_table();
    }
}

static void utf16_is_read_in_both_orders_with_or_without_a_mark(void **state)
{
    (void)state;
    static const char latin[] =
        "color\tname\tcenter\toccupied_by\r\n#610000\t\xc5re, \xd6st\tyes\tSWE\r\n#620000\tb\r\n";
    paint("map/TILES.png", "abc\n");
    for (size_t form = 0; form < 4; form++) {
        size_t low = form & 1;
        size_t skipped = form & 2;
        char *wide = scratch_memory(2 * sizeof latin);
        wide[low] = '\xff';
        wide[1 - low] = '\xfe';
        for (size_t i = 0; latin[i]; i++) {
            wide[2 + 2 * i + low] = latin[i];
        }
        write_bytes("map/Areas.CSV", wide + skipped, 2 * sizeof latin - skipped);
        build_expecting(0);
        assert_is_the_clean_table();
    }
}

static void a_guessed_encoding_is_noted(void **state)
{
    (void)state;
    const char *said = build_with(0, "color,name\n#610000,Å\n#620000,\x8a\n");
    assert_contains(said, "line 3: is not UTF-8");
    assert_query("SELECT name FROM areas ORDER BY id", "Å Š -");
    assert_contains(build_with(2, "color,name\n#610000,\x81\n"), "line 2: has bytes");
}

static void a_lone_column_may_hold_triples(void **state)
{
    (void)state;
    write_text("map/map.json", "{\"unlisted\": \"scenery\"}");
    build_with(0, "color\n97,0,0\n99,0,0\n");
    assert_query("SELECT color FROM areas ORDER BY id", "#610000 #630000");
}

static void numbers_are_read_as_spreadsheets_write_them(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 600, "ab\n");
    write_text("map/areas.csv", "x;y;name;anchor_x;anchor_y\n12.0;2,00;a;2,5;1.25\n"
                                "1\xc2\xa0"
                                "100;0;b;1.100,5;100.125\n");
    build_expecting(0);
    assert_query("SELECT name, anchor_x, anchor_y FROM areas ORDER BY id",
                 "a|2.5|1.25 b|1100.5|100.125");
    write_text("map/areas.csv", "x;y\n1.100;2\n1,100;2\n-1;2\n1,05E+03;2\n");
    const char *said = build_expecting(1);
    assert_contains(said, "line 2: \"1.100\" in the column x could be thousands");
    assert_contains(said, "line 3: \"1,100\" in the column x could be thousands");
    assert_contains(said, "line 4: \"-1\" in the column x is not a number of pixels");
    assert_contains(said, "line 5: \"1,05E+03\" in the column x is in scientific notation");
}

static void a_colour_that_became_a_number_is_not_guessed(void **state)
{
    (void)state;
    static const char *const cells[] = {"1.2E+05", "1,20E+05", "6E+10", "80", "12345", "170187204"};
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
        const char *said = build_with(1, text_of("color;name\n%s;a\n", cells[i]));
        assert_contains(said, "line 2");
        assert_contains(said, "turned into a number");
    }
}

static void every_error_is_found_in_one_run(void **state)
{
    (void)state;
    const char *said = build_with(1, "color,id,code,kind,unit,fort,x,y,name\n"
                                     "#610000,Ä,A,hill,tank,2,,,\"two\nlines\"\n"
                                     "#620000,ä,a\n"
                                     "#630000,,,,,,3\n"
                                     "#63000g\n"
                                     ",,,,,,,,Nowhere\n"
                                     "99,0,0,,,,,,,,c\n");
    assert_contains(said, "line 2: \"hill\" in the column kind");
    assert_contains(said, "line 2: \"tank\" in the column unit");
    assert_contains(said, "line 2: \"2\" in the column fort");
    assert_contains(said, "line 4: the id \"ä\" is already used on line 2");
    assert_contains(said, "line 4: the code \"a\" is already used on line 2");
    assert_contains(said, "line 5: has x but no y");
    assert_contains(said, "line 6: \"#63000g\" in the column color is not a colour");
    assert_contains(said, "line 7: nothing says which shape");
    assert_contains(said, "line 8: has 11 cells");
}

static void own_columns_become_properties(void **state)
{
    (void)state;
    const char *said = build_with(0, "color,Terrain,ocupied_by,z,\n"
                                     "#610000,\"say \"\"hi\"\"\r\n6\"\" up\",FRA,007,stray\n"
                                     "#620000,6\" wall\n");
    assert_contains(said, "Did you mean \"occupied_by\"?");
    assert_contains(said, "\"stray\" is in column 5, which has no name");
    assert_lacks(said, "\"z\"");
    assert_query("SELECT id, key, value FROM properties ORDER BY id, key",
                 "TILE_1|Terrain|say \"hi\"\n6\" up TILE_1|ocupied_by|FRA TILE_1|z|007 "
                 "TILE_2|Terrain|6\" wall");
}

static void a_row_of_data_is_not_taken_for_the_header(void **state)
{
    (void)state;
    build_with(0, "color,terrain,river\n#610000,canal,x\n");
    assert_query("SELECT value FROM properties ORDER BY key", "x canal");
}

static void a_table_that_cannot_be_read_is_refused(void **state)
{
    (void)state;
    assert_contains(build_with(1, "color,name,Colour\n"), "columns 1 and 3 are both \"color\"");
    assert_contains(build_with(2, "#610000,tile,Paris\n"), "no row names the columns");
    assert_contains(build_with(2, "PK\3\4\24"), "export it as CSV");
    assert_contains(build_with(2, "color,name\n#610000,\"a\n#620000,b\n"), "line 2, column 9");
    assert_contains(build_with(2, "color,name\n#610000,\"a\n#620000,\"b\"\n"), "line 2, column 9");
    write_text("map/AREAS.csv", "");
    assert_contains(build_with(2, ""), "both AREAS.csv and areas.csv");
}

static const char *table_of_many(size_t count, const char *piece)
{
    return text_of("color,name\n%s", repeated(piece, count));
}

static void a_table_past_a_limit_is_refused(void **state)
{
    (void)state;
    build_with(0, table_of_many(16383, ","));
    assert_contains(build_with(2, table_of_many(16385, ",")), "limit of 16384 columns");
    assert_contains(build_with(2, table_of_many(1100000, "a")), "limit of 1 MB");
    assert_contains(build_with(2, table_of_many(2000001, "a\n")), "limit of 2000000 rows");
    assert_contains(build_with(2, table_of_many(10001, "a\n")), "limit of 10000 errors");
}

static void an_empty_or_misnamed_table_says_nothing(void **state)
{
    (void)state;
    paint("map/TILES.png", "abc\n");
    write_text("map/areas.csv.txt", "color,name\n#610000,a\n");
    assert_contains(build_expecting(0), "areas.csv.txt: is not read");
    assert_lacks(build_with(0, ""), "warning");
    assert_query("SELECT count(*), count(name) FROM areas", "3|0");
}

static void only_a_cell_that_opens_with_a_quote_must_close_it(void **state)
{
    (void)state;
    build_with(0, "color,name\n#610000,5\" gun\n#620000, \"a \"\"b\"\",c\" \n");
    assert_query("SELECT name FROM areas ORDER BY id", "5\" gun a \"b\",c -");

    static const char *const cases[][2] = {
        {"color,name\n#610000,\"a\n#620000,b\n", "line 2, column 9"},
        {"color,name\n#610000,\"a\n#620000,\"b\"\n", "line 2, column 9"},
        {"color,name\n#610000, \"a\" b\n", "line 2, column 9"},
        {"color;\"name;center\n#610000;a;yes\n", "line 1, column 7"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(build_with(2, cases[i][0]),
                        text_of("%s: this cell opens with a quote", cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_dialect_gives_the_same_map),
        TEST(only_a_cell_that_opens_with_a_quote_must_close_it),
        TEST(utf16_is_read_in_both_orders_with_or_without_a_mark),
        TEST(a_guessed_encoding_is_noted),
        TEST(a_lone_column_may_hold_triples),
        TEST(numbers_are_read_as_spreadsheets_write_them),
        TEST(a_colour_that_became_a_number_is_not_guessed),
        TEST(every_error_is_found_in_one_run),
        TEST(own_columns_become_properties),
        TEST(a_row_of_data_is_not_taken_for_the_header),
        TEST(a_table_that_cannot_be_read_is_refused),
        TEST(a_table_past_a_limit_is_refused),
        TEST(an_empty_or_misnamed_table_says_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
