/* One cause gives one finding, which says plainly what it is about. */
#include "support/findings.h"
#include "support/states.h"

#include <string.h>

/* Writes JSON in which each ` stands for a double quote. */
static void write_json(const char *path, const char *json)
{
    char *text = text_of("%s", json);
    for (char *at = strchr(text, '`'); at; at = strchr(at, '`')) {
        *at = '"';
    }
    write_text(path, text);
}

static const char *audit(const char *list)
{
    write_text("list.csv", list);
    return run_expecting(1, "check map --expect list.csv --strict --all");
}

static const char *play(int exit_code, const char *frames)
{
    write_json("frames.jsonl", frames);
    return run_expecting(exit_code, "minimap map -o hud --size 32 --frames frames.jsonl");
}

static void a_row_without_a_shape_is_one_error_whatever_names_it(void **state)
{
    (void)state;
    const char *const ways[] = {",500,2", ",22,6", "#010203,,", "#4e0000,,"};
    paint("map/TILES.png", "NNNNNN\nabcdd.\nSSSSSS\n");
    write_json("map/map.json", "{`links`: [{`add`: [`West`, `Deep`]}, {`add`: [`DEP`, `East`]}],"
                               "`coasts`: {`Deep`: {}, `Mid`: {`nc`: `North`, `sc`: `LOST`}},"
                               "`accept`: {`code`: `isolated`, `areas`: `Deep`}}");
    for (int i = 0; i < 4; i++) {
        write_text("map/areas.csv", text_of("color,x,y,kind,name,id,code,of_sea\n"
                                            "#4e0000,,,sea,North\n#610000,,,,West\n#620000,,,,Mid\n"
                                            "#630000,,,,East\n#640000,,,,Isle,,,Deep\n"
                                            "%s,sea,Deep,LOST,DEP\n",
                                            ways[i]));
        const char *said = audit("West,Deep\ndeep,East\nDEP/nc,Mid\n");
        assert_int_equal(count_of(said, "error: "), 1);
        assert_contains(said, "error: map/areas.csv, line 7");
        assert_lacks(said, "[unused-accept]");
    }
}

static void other_names_are_not_excused_by_such_a_row(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    paint("map/PROVINCES.png", "pp\n");
    write_text("map/areas.csv", "color,id,name\n#610000,,West\n#010203,,Lost\n,PROVINCE_1,Shire\n");
    const char *said = audit("West,Shire\nWest,Nowhere\n");
    assert_int_equal(count_of(said, "[unknown-area]"), 2);
}

static void a_wrong_name_is_told_once_in_map_json(void **state)
{
    (void)state;
    draw_areas_with(4, "abc\n", "", "name", "a,Kiel\nb,Moor\nc,Moor");
    write_json("map/map.json",
               "{`links`: [{`add`: [`Keil`, `b`]}, {`add`: [`c`, `KEIL`]}, {`add`: [`Ruhr`, `b`]},"
               "{`add`: [`a`, `Moor`]}, {`remove`: [`a`, `Moor`]}], `accept`: ["
               "{`code`: `isolated`, `areas`: `Kile`}, {`code`: `near-miss`, `areas`: `Kile`}]}");
    const char *said = run_expecting(1, "check map");
    assert_int_equal(count_of(said, "[unknown-area]"), 2);
    assert_int_equal(count_of(said, "[ambiguous-name]"), 1);
    assert_int_equal(count_of(said, "[unused-accept]"), 1);
}

static void a_wrong_name_is_told_once_in_a_list(void **state)
{
    (void)state;
    draw_areas_with(8, "abcde\n", "", "name", "b,Kiel");
    assert_contains(audit("a,Keil\nKeil,c\nc,d\nd,e\n"), "map: 1 error.");
    assert_contains(audit("a,Kiel\nKeil,c\nc,d\nd,e\n"), "map: 1 error.");
    assert_contains(audit("a,Xyz\nXyz,c\nc,d\nd,e\n"), "map: 1 error.");
    assert_contains(audit("a,b/nc\nb/nc,c\nc,d\nd,e\n"), "map: 1 error.");
    const char *said = audit("a,Keil\nKeil,c\nd,e\n");
    assert_contains(said, "does not list the border between c and d");
    assert_contains(said, "map: 1 error, 1 warning.");
}

static void a_wrong_name_is_told_once_in_a_state(void **state)
{
    (void)state;
    draw_game_map();
    const char *said = refused_state("{`owners`: {`Pariss`: `Frnace`, `MAR`: `Frnace`},"
                                     "`orders`: [`A Pariss H`, `A MAR - Pariss`, `A Londn H`]}");
    assert_int_equal(count_of(said, "no area is called"), 2);
    assert_int_equal(count_of(said, "no power is called"), 1);
}

static void a_wrong_name_is_told_once_in_a_recording(void **state)
{
    (void)state;
    draw_game_map();
    const char *frame = "{`time`: 0, `owners`: {`Pariss`: `Frnace`}}\n";
    const char *said = play(2, text_of("%s{`time`: 1, `visible`: [`Londn`]}", repeated(frame, 3)));
    assert_int_equal(count_of(said, "[unknown-area]"), 2);
    assert_int_equal(count_of(said, "[unknown-team]"), 1);
}

static void a_flood_of_wrong_names_outlasts_the_suggestions(void **state)
{
    (void)state;
    enum {
        SIDE = 40,
        COUNT = SIDE * SIDE
    };
    uint32_t *pixels = scratch_memory(sizeof *pixels * 4 * COUNT);
    for (int i = 0; i < 4 * COUNT; i++) {
        pixels[i] = (uint32_t)(1 + i / (4 * SIDE) * SIDE + i % (2 * SIDE) / 2) << 8 | 0xff;
    }
    write_png("map/TILES.png", 2 * SIDE, 2 * SIDE, pixels);
    const char *list = "";
    for (int i = 0; i < 400; i++) {
        list = text_of("%sTILE_1,TIEL_%d\n", list, 1000 + i);
    }
    write_text("list.csv", list);
    const char *said = run_expecting(1, "check map --expect list.csv --format json");
    assert_int_equal(count_of(said, "no area has"), 400);
    assert_in_range(count_of(said, "Did you mean"), 100, 399);
}

static void a_suggestion_is_near(void **state)
{
    (void)state;
    draw_areas_with(4, "abcd\n", "", "name",
                    "a,Gulf of Lyon\nb,Köln\nc,Brest\nd,Mid-Atlantic Ocean");
    const char *const near[] = {"Golf of Lion", "Koln", "Berst", "Mid-Atlantic"};
    const char *const far[] = {"Gulf of Riga", "Kiel", "Crete", "Mid"};
    for (int i = 0; i < 4; i++) {
        assert_contains(audit(text_of("a,%s\n", near[i])), "Did you mean");
        assert_lacks(audit(text_of("a,%s\n", far[i])), "Did you mean");
    }
    write_json("map/map.json", "{`year`: 1901, `colour`: 1, `repiar`: true, `wrapping`: true}");
    const char *said = run_expecting(2, "check map");
    assert_contains(said, "\"year\" is not a known key. Remove it");
    assert_int_equal(count_of(said, "Did you mean"), 2);
}

static void spaces_round_a_value_of_map_json_do_not_count(void **state)
{
    (void)state;
    const char *config = "{`islands`: `_separate_`, `blank`: `_#7a0000_`,"
                         "`powers`: {`id`: `FRA`, `color`: `_red_`},"
                         "`links`: [{`add`: [`_a_`, `_b_`], `units`: `_army_`},"
                         "{`remove`: [`_m_/_nc_`, `_N_`]}],"
                         "`coasts`: {`_m_`: {`nc`: `_N_`, `sc`: `_S_`}},"
                         "`accept`: `_distant-link_`}";
    draw_areas(4, "NNN\namb\nSSS\n", "");
    const char *const spaces[] = {"", " ", "\\t\xc2\xa0"};
    for (int i = 0; i < 3; i++) {
        const char *spaced = "";
        for (const char *at = config; *at; at++) {
            spaced = *at == '_' ? text_of("%s%s", spaced, spaces[i]) : text_of("%s%c", spaced, *at);
        }
        write_json("map/map.json", spaced);
        run_expecting(0, text_of("map -o %d.json --no-backgrounds", i));
        assert_true(same_bytes("0.json", text_of("%d.json", i)));
    }
    write_json("map/map.json", "{`islands`: `sepa rate`}");
    assert_contains(run_expecting(2, "check map"), "[bad-value]");
}

static void spaces_do_not_count_in_states_styles_and_frames(void **state)
{
    (void)state;
    draw_game_map();
    state_seen seen =
        read_state("{`units`: [{`power`: ` FRA `, `unit`: ` fleet `, `area`: ` BRE `}],"
                   "`buildings`: {` BRE `: [` fort `]}}",
                   NULL);
    assert_string_equal(seen.units, "FRA F BRE");
    assert_string_equal(seen.buildings, "BRE fort");
    write_json("style.json", "{`colors`: {`sea`: ` blue `, `power_colors`: {` FRA `: ` red `}}}");
    run_expecting(0, "render map --style style.json --no-cache -o out.svg");
    assert_contains(read_bytes("out.svg", NULL), "#ff0000");
    play(0, "{`time`: 0, `owners`: {` PAR `: ` ENG `},"
            "`markers`: [{`kind`: ` army `, `at`: ` Paris `, `team`: ` 2 `}]}");
}

static void a_name_that_is_not_unique_comes_with_its_id(void **state)
{
    (void)state;
    draw_areas_with(8, "ab..\ncd.e\n", "", "name,unit", "a,Moor\nd,MOOR,army\nb,Fen\ne,Moor");
    const char *said = build_expecting(0);
    assert_contains(said, "the unit in MOOR (d) belongs");
    const char *const sources[] = {"check map", "check out.db"};
    for (int i = 0; i < 2; i++) {
        said = run_expecting(0, sources[i]);
        assert_contains(said, "Moor (a) and MOOR (d) at 8,8 touch");
        assert_contains(said, "Fen and c at 8,8 touch");
        assert_contains(said, "Moor (e) at 28,12 has no neighbour");
    }
    run_expecting(0, "export map --to dot -o out.dot");
    assert_lacks(read_bytes("out.dot", NULL), "Moor (a)");
}

static void many_findings_of_any_code_give_their_remedy_once(void **state)
{
    (void)state;
    draw_areas_with(4, "abcde\n", "", "unit", "a,army\nb,army\nc,army\nd,army\ne,army");
    assert_contains(run_expecting(0, "check map"),
                    "warning: map/areas.csv, line 2: the unit in a belongs to no power. Fill in "
                    "occupied_by. There are 4 others like it: b; c; d; e. [unowned-unit]\n");
    draw_areas(4, "ab\n", "");
    write_json("map/map.json", text_of("{`accept`: [%s`gap`]}", repeated("`gap`,\n", 22)));
    const char *said = run_expecting(0, "check map");
    assert_contains(said, "There are 22 others like it: line 2; line 3;");
    assert_contains(said, "line 21; and 2 more. [unused-accept]\n");
}

static void a_preview_holds_only_the_findings_of_its_own_map(void **state)
{
    (void)state;
    draw_areas(4, "ab.c\n", "");
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_map *map;
    assert_int_not_equal(mapgen_open("private-folder", NULL, &map, report), MAPGEN_OK);
    assert_contains(mapgen_report_get(report, 0)->message, "private-folder");
    assert_int_equal(mapgen_write_preview("map", NULL, "map.html", batch, report), MAPGEN_OK);
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    mapgen_batch_free(batch);
    mapgen_report_free(report);
    assert_lacks(read_bytes("map.html", NULL), "private-folder");
    assert_contains(read_bytes("map.html", NULL), "has no neighbour, so no unit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_row_without_a_shape_is_one_error_whatever_names_it),
        TEST(other_names_are_not_excused_by_such_a_row),
        TEST(a_wrong_name_is_told_once_in_map_json),
        TEST(a_wrong_name_is_told_once_in_a_list),
        TEST(a_wrong_name_is_told_once_in_a_state),
        TEST(a_wrong_name_is_told_once_in_a_recording),
        TEST(a_flood_of_wrong_names_outlasts_the_suggestions),
        TEST(a_suggestion_is_near),
        TEST(spaces_round_a_value_of_map_json_do_not_count),
        TEST(spaces_do_not_count_in_states_styles_and_frames),
        TEST(a_name_that_is_not_unique_comes_with_its_id),
        TEST(many_findings_of_any_code_give_their_remedy_once),
        TEST(a_preview_holds_only_the_findings_of_its_own_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
