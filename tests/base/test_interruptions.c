/* Builds that are killed, run out of disk or meet one another. Each output must be the old one or
 * the new one, whole. */
#include "support/datasets.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const outputs[] = {"game.db", "game.json", "tilemap.png", "provincemap.png",
                                      "regionmap.png"};

enum {
    OUTPUT_COUNT = sizeof outputs / sizeof outputs[0]
};

static void put_back_old_outputs(void)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        size_t size;
        const char *bytes = read_bytes(text_of("old/%s", outputs[i]), &size);
        write_bytes(text_of("out/%s", outputs[i]), bytes, size);
    }
}

/* Paints "old_map" and "map", and builds them into "old" and "new". "out" starts as "old". */
static void prepare_two_maps(void)
{
    paint("old_map/TILES.png", "ab.\n");
    paint("old_map/PROVINCES.png", "pp.\n");
    paint("old_map/REGIONS.png", "rr.\n");
    paint_full_map("");
    run_expecting(0, "old_map -o old/game.db -o old/game.json");
    run_expecting(0, "map -o new/game.db -o new/game.json");
    put_back_old_outputs();
}

static pid_t start_build(const char *source)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        execl(MAPGEN_COMMAND, "mapgen", source, "-q", "-o", "out/game.db", "-o", "out/game.json",
              (char *)NULL);
        _exit(127);
    }
    return child;
}

static void assert_finishes(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static bool is_output_from(const char *folder, const char *name)
{
    return same_bytes(text_of("out/%s", name), text_of("%s/%s", folder, name));
}

static void assert_outputs_are_whole(void)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        assert_true(is_output_from("old", outputs[i]) || is_output_from("new", outputs[i]));
    }
}

/* Moments are counted by what the build has done, so that they fall alike on any machine. */
static void kill_once_drafts_number(pid_t child, int drafts, int microseconds_later)
{
    while (count_files("out") < OUTPUT_COUNT + drafts) {
        if (waitpid(child, NULL, WNOHANG) == child) {
            return;
        }
        usleep(50);
    }
    usleep((useconds_t)microseconds_later);
    assert_int_equal(kill(child, SIGKILL), 0);
    assert_int_equal(waitpid(child, NULL, 0), child);
}

static void a_killed_build_leaves_whole_outputs(void **state)
{
    (void)state;
    prepare_two_maps();
    uint64_t seed = 8;
    int untidy_kills = 0;
    for (int i = 0; i < 100; i++) {
        int drafts = random_below(&seed, OUTPUT_COUNT + 1);
        int delay = random_below(&seed, 1 << random_below(&seed, 16));
        kill_once_drafts_number(start_build("map"), drafts, delay);
        assert_outputs_are_whole();
        untidy_kills += count_files("out") > OUTPUT_COUNT;
        assert_finishes(start_build("old_map"));
        assert_true(same_folders("out", "old"));
    }
    assert_true(untidy_kills > 0);
}

/* A limit on file size makes writes fail as a full disk does. */
static outcome run_with_room(rlim_t room, const char *arguments)
{
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max}), 0);
    outcome result = run(arguments);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return result;
}

static void a_full_disk_keeps_every_output(void **state)
{
    (void)state;
    prepare_two_maps();
    const char *const calls[] = {"map -q -o out/game.db", "map -q -o out/game.json",
                                 "map -q -o out/game.geojson", "preview map -o out/map.html",
                                 "render map -o out/tilemap.png --no-cache"};
    for (size_t i = 0; i < sizeof calls / sizeof calls[0]; i++) {
        rlim_t room = 300;
        for (outcome result; (result = run_with_room(room, calls[i])).exit_code; room *= 2) {
            assert_int_equal(result.exit_code, 2);
            assert_contains(result.err, "cannot be written");
            assert_contains(result.err, "Free some space");
            assert_true(same_folders("out", "old"));
        }
        assert_true(room > 300);
        remove_folder("out");
        put_back_old_outputs();
    }
}

static void two_builds_may_share_their_outputs(void **state)
{
    (void)state;
    prepare_two_maps();
    for (int i = 0; i < 20; i++) {
        pid_t first = start_build("map");
        pid_t second = start_build("old_map");
        assert_finishes(first);
        assert_finishes(second);
        assert_outputs_are_whole();
        assert_int_equal(count_files("out"), OUTPUT_COUNT);
    }
}

static void a_game_keeps_the_database_that_it_has_open(void **state)
{
    (void)state;
    prepare_two_maps();
    sqlite3 *game;
    sqlite3_stmt *query;
    assert_int_equal(sqlite3_open("out/game.db", &game), SQLITE_OK);
    assert_int_equal(sqlite3_exec(game, "BEGIN; SELECT * FROM meta", NULL, NULL, NULL), SQLITE_OK);
    assert_finishes(start_build("map"));
    assert_true(same_folders("out", "new"));

    sqlite3_prepare_v2(game, "SELECT group_concat(id) FROM areas", -1, &query, NULL);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    assert_string_equal(sqlite3_column_text(query, 0), "TILE_1,TILE_2");
    sqlite3_finalize(query);
    sqlite3_close(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_killed_build_leaves_whole_outputs),
        TEST(a_full_disk_keeps_every_output),
        TEST(two_builds_may_share_their_outputs),
        TEST(a_game_keeps_the_database_that_it_has_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
