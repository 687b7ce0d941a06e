/* Maps from a stranger: their text, their links and their paths. */
#include "support/formats.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECRET "hunter2"

static void make_link(const char *path, const char *target)
{
    remove(path);
    assert_int_equal(symlink(target, path), 0);
}

static void json_may_be_neither_deep_nor_endless(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    for (size_t depth = 100; depth <= 10000000; depth *= 100) {
        const char *deep = text_of("{\"a\":%s%s}", repeated("[", depth), repeated("]", depth));
        write_text("map/map.json", deep);
        assert_refused("map", "deeper than the limit of 32");
        write_text("deep.json", deep);
        assert_contains(run_expecting(2, "check deep.json"), "nested at most 64 deep");
    }
    write_text("map/map.json", text_of("{\"blank\": [%s0]}", repeated("0,", 2000000)));
    assert_refused("map", "limit of 2000000 values");
}

static void so_too_in_styles_states_and_frames(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    static const char *const readers[][3] = {
        {"map -o out.db --style", "{\"a\":", "}"},
        {"render map -o out.png --no-cache --state", "{\"a\":", "}"},
        {"render map -o out.png --no-cache --state",
         "{\"phases\": [{\"name\": \"a\", \"state\":", "}]}"},
        {"minimap map -o out --frames", "{\"a\":", "}"},
    };
    const char *deep = text_of("%s%s", repeated("[", 100000), repeated("]", 100000));
    const char *endless = text_of("[%s0]", repeated("0,", 2000000));
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        const char *command = text_of("%s in.json", readers[i][0]);
        write_text("in.json", text_of("%s%s%s", readers[i][1], deep, readers[i][2]));
        assert_contains(run_expecting(2, command), "deeper than the limit of 32");
        write_text("in.json", text_of("%s%s%s", readers[i][1], endless, readers[i][2]));
        assert_contains(run_expecting(2, command), "limit of 2000000 values");
    }
}

static void a_message_quotes_only_the_ends_of_endless_text(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    const char *endless = repeated("\u20ac", 100000);
    write_text("map/areas.csv", text_of("color\n%s\n", endless));
    const char *said = build_expecting(1);
    assert_contains(said, "\u20ac[...]\u20ac");
    assert_in_range(strlen(said), 1, 9000);
    remove("map/areas.csv");
    write_text("map/map.json", text_of("{\"coasts\": {\"a\": {\"%s\": [true]}}}", endless));
    assert_in_range(strlen(build_expecting(2)), 1, 500);
}

static void text_that_outputs_repeat_must_be_short(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", text_of("color,%s\n#610000,1\n", repeated("k", 1001)));
    assert_refused("map", "a heading longer than the limit of 1000 bytes");
    write_text("map/areas.csv", text_of("color,id\n#610000,%s\n", repeated("k", 1001)));
    assert_refused("map", "line 2: has an id longer than the limit of 1000 bytes");
}

/* Putting these accents in their standard order would take many minutes. */
static void a_name_may_be_a_heap_of_accents(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", text_of("color,name\n#610000,a%s%s\n", repeated("\u0301", 200000),
                                        repeated("\u0323", 200000)));
    build_expecting(0);
    assert_query("SELECT max(length(name)) FROM areas", "400001");
}

static void paradox_files_may_not_be_endless(void **state)
{
    (void)state;
    paint("map/provinces.png", "ab\n");
    write_text("map/definition.csv", repeated("1;97;0;0\n", 100002));
    assert_refused("map", "limit of 100000 rows that cannot be used");
    write_text("map/definition.csv", "1;97;0;0\n");
    write_text("map/adjacencies.csv", repeated("1;1\n", 100002));
    assert_refused("map", "limit of 100000 rows that cannot be used");
    write_text("map/default.map", repeated("a=b ", 100001));
    assert_refused("map", "limit of 100000 statements");
}

static void pipes_and_devices_are_never_read(void **state)
{
    (void)state;
    static const char *const paths[] = {
        "map/SEAS.png",    "map/map.json", "map/areas.csv", "mod/definition.csv",
        "mod/default.map", "in.db",        "in.json",       "in.xcf"};
    paint("map/TILES.png", "ab\n");
    paint("mod/provinces.png", "ab\n");
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        const char *path = paths[i];
        const char *command = text_of("check %.*s", (int)strcspn(path, "/"), path);
        write_text("mod/definition.csv", "1;97;0;0\n");
        remove(path);
        assert_int_equal(mkfifo(path, 0600), 0);
        assert_contains(run_expecting(2, command), "not an ordinary file");
        make_link(path, "/dev/zero");
        assert_contains(run_expecting(2, command), "error");
        make_link(path, text_of("%s/%s", getcwd(scratch_memory(4096), 4096), path));
        assert_contains(run_expecting(2, command), "cannot be read");
        remove(path);
    }
    write_text("map/map.json", "{\"layers\": {\"seas\": \"/dev/zero\"}}");
    assert_contains(build_expecting(2), "not an ordinary file");
    write_text("map/map.json", "{\"areas\": \"/dev/zero\"}");
    assert_contains(build_expecting(2), "not an ordinary file");
}

static void assert_secret_is_kept(const char *cause)
{
    static const char *const commands[] = {"check map", "check map --format json",
                                           "check map --format html", "preview map -o page.html",
                                           "init map"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *said = run_expecting(2, commands[i]);
        assert_contains(said, cause);
        assert_lacks(said, SECRET);
    }
    assert_false(exists("page.html"));
}

static void other_files_are_not_quoted(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("home/accounts.csv", "id,name,password\n" SECRET ",me," SECRET "\n");
    write_text("home/notes.txt", "color\n" SECRET "\n");
    write_text("home/key", SECRET "\n");
    write_text("home/settings.json", "{\"" SECRET "\": 1}");

    write_text("map/map.json", "{\"areas\": \"../home/accounts.csv\"}");
    assert_secret_is_kept("outside the map");
    write_text("map/map.json", "{\"areas\": \"../home/key\"}");
    assert_secret_is_kept("no row names the columns");
    write_text("map/map.json", "{\"layers\": {\"seas\": \"../home/key\"}}");
    assert_secret_is_kept("is not a picture");
    make_link("map/map.json", "../home/settings.json");
    assert_secret_is_kept("outside the map");
    remove("map/map.json");
    make_link("map/areas.csv", "../home/notes.txt");
    assert_secret_is_kept("outside the map");
}

static void a_paradox_map_reads_only_its_own_folder(void **state)
{
    (void)state;
    paint("map/provinces.png", "ab\n");
    write_text("map/definition.csv", "1;97;0;0\n2;98;0;0\n");
    write_text("home/links.csv", "1;2;impassable\n");
    write_text("map/default.map", "adjacencies = \"../home/links.csv\"");
    build_expecting(0);
    assert_query("SELECT count(*) FROM adjacency", "2");
}

static void a_variant_borrows_files_but_does_not_change_them(void **state)
{
    (void)state;
    const char *table = "color,name\n#610000,Ayr\n";
    paint("base/TILES.png", "ab\n");
    write_text("base/names.csv", table);
    write_text(
        "map/map.json",
        "{\"layers\": {\"tiles\": \"../base/TILES.png\"}, \"areas\": \"../base/names.csv\"}");
    assert_lacks(build_expecting(0), "outside");
    assert_query("SELECT name FROM areas", "Ayr -");
    assert_contains(run_expecting(2, "init map"), "so it is not changed");
    assert_string_equal(read_bytes("base/names.csv", NULL), table);

    paint("home/screenshot.png", "ab\n");
    make_link("base/TILES.png", "../home/screenshot.png");
    assert_contains(build_expecting(0), "home/screenshot.png: lies outside the map's folder");
}

static void nothing_is_written_through_a_link_that_leaves_the_map(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("home/letter", SECRET);
    make_link("map/tilemap.png", "../home/letter");
    make_link("map/game.db", "../home/letter");
    make_link("map/report.html", "../home/letter");
    make_link("map/out", "../home");
    static const char *const commands[] = {
        "map -o map/new.db",
        "map -o map/game.db --no-backgrounds",
        "map -o map/out/deeper/new.db",
        "map -o map/missing/../game.db --no-backgrounds",
        "check map -o map/report.html",
        "preview map -o map/report.html",
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        assert_contains(run_expecting(2, commands[i]), "leads out of the map's folder");
    }
    assert_string_equal(read_bytes("home/letter", NULL), SECRET);
    assert_false(exists("home/deeper") || exists("map/new.db"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(json_may_be_neither_deep_nor_endless),
        TEST(so_too_in_styles_states_and_frames),
        TEST(a_message_quotes_only_the_ends_of_endless_text),
        TEST(text_that_outputs_repeat_must_be_short),
        TEST(a_name_may_be_a_heap_of_accents),
        TEST(paradox_files_may_not_be_endless),
        TEST(pipes_and_devices_are_never_read),
        TEST(other_files_are_not_quoted),
        TEST(a_paradox_map_reads_only_its_own_folder),
        TEST(a_variant_borrows_files_but_does_not_change_them),
        TEST(nothing_is_written_through_a_link_that_leaves_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
