/* maps/maps.mk and build --depfile, on maps in the scratch folder. */
#include "support/support.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Gives what make printed. */
static const char *make_maps(bool succeeds, const char *settings)
{
    int status = system(
        text_of("MAKEFLAGS= make -f '%s/../../maps/maps.mk' MAPGEN='%s' OUT=out %s >log 2>&1",
                FIXTURES, MAPGEN_COMMAND, settings));
    const char *said = read_bytes("log", NULL);
    if ((status == 0) != succeeds) {
        fail_msg("make gave %d:\n%s", status, said);
    }
    return said;
}

/* Stands for a later save, however coarse the clock of the file system is. */
static void make_newer(const char *path, const char *than)
{
    struct stat facts;
    assert_int_equal(stat(than, &facts), 0);
    const struct timespec later = {.tv_sec = facts.st_mtim.tv_sec + 2};
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){later, later}, 0), 0);
}

static void start_two_maps(void)
{
    paint_scaled("art #1/$and: sea.png", 40, "ab\n");
    write_text("maps/variant/map.json",
               "{\"layers\": {\"tiles\": \"../../art #1/$and: sea.png\"}}");
    paint_scaled("maps/plain/TILES.png", 40, "ab\n");
    const char *said = make_maps(true, "");
    assert_contains(said, "build maps/plain");
    assert_contains(said, "build maps/variant");
}

static void builds_and_checks_each_map_once(void **state)
{
    (void)state;
    start_two_maps();
    assert_true(exists("out/maps/variant/tilemap.png"));
    assert_true(exists("out/maps/variant/check.html"));
    assert_lacks(make_maps(true, ""), "build maps/");
    assert_contains(make_maps(true, "STRICT=1"), "check maps/plain --strict");
    assert_lacks(make_maps(true, "STRICT=1"), "check maps/");
}

static void follows_a_borrowed_layer(void **state)
{
    (void)state;
    start_two_maps();
    paint_scaled("art #1/$and: sea.png", 40, "abc\n");
    make_newer("art #1/$and: sea.png", "out/maps/variant/gamedata.db");
    assert_lacks(make_maps(true, ""), "build maps/plain");
    assert_string_equal(query_file("out/maps/variant/gamedata.db", "SELECT count(*) FROM areas"),
                        "3");
}

static void fails_when_a_borrowed_layer_is_gone(void **state)
{
    (void)state;
    start_two_maps();
    assert_int_equal(remove("art #1/$and: sea.png"), 0);
    assert_contains(make_maps(false, ""), "missing-file");
    assert_true(exists("out/maps/variant/gamedata.db"));
}

static void follows_a_new_file(void **state)
{
    (void)state;
    start_two_maps();
    write_text("maps/plain/areas.csv", "color,name\n#610000,Rome\n");
    make_newer("maps/plain", "out/maps/plain/gamedata.db");
    assert_lacks(make_maps(true, ""), "build maps/variant");
    assert_string_equal(query_file("out/maps/plain/gamedata.db", "SELECT name FROM areas"),
                        "Rome -");
}

static void warnings_fail_only_when_strict(void **state)
{
    (void)state;
    paint_scaled("maps/apart/TILES.png", 40, "ab.c\n");
    make_maps(true, "");
    assert_contains(make_maps(false, "STRICT=1"), "isolated");
    make_maps(false, "STRICT=1");
}

static void a_map_with_errors_fails_and_gets_its_page(void **state)
{
    (void)state;
    paint("maps/wrong/TILES.png", "ab\n");
    write_text("maps/wrong/areas.csv", "color,name\n#123456,Atlantis\n");
    make_maps(false, "");
    assert_false(exists("out/maps/wrong/gamedata.db"));
    assert_contains(read_bytes("out/maps/wrong/check.html", NULL), "#123456");
}

static void names_that_make_cannot_spell_are_refused(void **state)
{
    (void)state;
    paint("maps/two words/TILES.png", "a\n");
    assert_contains(make_maps(false, ""), "has a space in its name");
    paint("a=b/TILES.png", "a\n");
    assert_contains(run_expecting(2, "a=b -o out.db --depfile out.d"), "make cannot follow");
    assert_false(exists("out.db"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(builds_and_checks_each_map_once),
        TEST(follows_a_borrowed_layer),
        TEST(fails_when_a_borrowed_layer_is_gone),
        TEST(follows_a_new_file),
        TEST(warnings_fail_only_when_strict),
        TEST(a_map_with_errors_fails_and_gets_its_page),
        TEST(names_that_make_cannot_spell_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
