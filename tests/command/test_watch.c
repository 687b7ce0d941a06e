/* build --watch, running beside the test. Each step waits for an outcome. */
#include "support/support.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_LOOKS = 12000, /* only so that a broken command does not hang the tests */
    MICROSECONDS_A_LOOK = 5000
};

static pid_t watcher;

static void start(const char *arguments)
{
    const char *line =
        text_of("exec '%s' %s -o map/out.db --watch >log 2>&1", MAPGEN_COMMAND, arguments);
    write_text("log", "");
    watcher = fork();
    assert_true(watcher >= 0);
    if (watcher == 0) {
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
}

static void stop(int signal_number)
{
    int status;
    assert_int_equal(kill(watcher, signal_number), 0);
    assert_int_equal(waitpid(watcher, &status, 0), watcher);
    watcher = 0;
    assert_int_equal(status, 0);
}

static int stop_and_leave(void **state)
{
    if (watcher > 0) {
        kill(watcher, SIGKILL);
        waitpid(watcher, NULL, 0);
        watcher = 0;
    }
    return leave_scratch(state);
}

#define WATCH_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, enter_scratch, stop_and_leave)

static int times_logged(const char *part)
{
    int count = 0;
    char line[1024];
    FILE *log = fopen("log", "r");
    assert_non_null(log);
    while (fgets(line, sizeof line, log)) {
        count += strstr(line, part) != NULL;
    }
    fclose(log);
    return count;
}

static void keep_waiting(int looks, const char *what)
{
    if (looks == MOST_LOOKS) {
        fail_msg("%s never came:\n%s", what, read_bytes("log", NULL));
    }
    usleep(MICROSECONDS_A_LOOK);
}

static void await_log(const char *part, int times)
{
    for (int looks = 0; times_logged(part) < times; looks++) {
        keep_waiting(looks, part);
    }
}

static const char *built_areas(void)
{
    return exists("map/out.db") ? query_file("map/out.db", "SELECT coalesce(name, id) FROM areas")
                                : "";
}

static void await_areas(const char *expected)
{
    for (int looks = 0; strcmp(built_areas(), expected) != 0; looks++) {
        keep_waiting(looks, expected);
    }
}

static void follows_files_saved_added_replaced_and_removed(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab.\n");
    start("map");
    await_areas("TILE_1 TILE_2");
    paint("map/TILES.png", "aa.\n");
    await_areas("TILE_1");
    paint("map/seas.png", "sss\n");
    await_areas("TILE_1 SEA_1");
    write_text("map/AREAS.CSV", "color,name\n#610000,Rome\n");
    await_areas("Rome SEA_1");
    write_text("draft", "color,name\n#610000,Pisa\n");
    assert_int_equal(rename("draft", "map/AREAS.CSV"), 0);
    await_areas("Pisa SEA_1");
    assert_int_equal(remove("map/seas.png"), 0);
    await_areas("Pisa");
    stop(SIGINT);
}

static void follows_the_style_and_lists_it_for_make(void **state)
{
    (void)state;
    paint("map/TILES.png", "a.\n");
    write_text("looks/style.json", "{}");
    start("map --style looks/style.json --depfile out.d");
    await_log("Up to date", 1);
    assert_contains(read_bytes("out.d", NULL), "map/out.db: looks/style.json\n");
    assert_int_equal(rename("map/tilemap.png", "before.png"), 0);
    write_text("looks/style.json", "{\"colors\": {\"land\": \"red\"}}");
    await_log("Up to date", 2);
    assert_false(same_bytes("map/tilemap.png", "before.png"));
    stop(SIGINT);
}

static void follows_a_config_and_layers_kept_elsewhere(void **state)
{
    (void)state;
    paint("map/TILES.png", "a.\n");
    write_text("variant/map.json", "{\"layers\": {\"seas\": \"../art/deep/water.png\"}}");
    start("map --config variant/map.json");
    await_log("missing-file", 1);
    paint("art/deep/water.png", "ss\n");
    await_areas("TILE_1 SEA_1");
    write_text("variant/areas.csv", "color,name\n#610000,Rome\n");
    await_areas("Rome SEA_1");
    paint("art/deep/water.png", "..\n");
    await_areas("Rome");
    write_text("variant/map.json", "{\"layers\": ");
    await_log("variant/map.json, line 1", 1);
    write_text("variant/map.json", "{\"layers\": {\"tiles\": \"../art/land.png\"}}");
    paint("art/land.png", "ab\n");
    await_areas("Rome TILE_2");
    stop(SIGTERM);
}

static void keeps_the_outputs_while_a_file_is_half_written(void **state)
{
    (void)state;
    size_t size;
    paint("next.png", "abc\n");
    const char *next = read_bytes("next.png", &size);
    paint("map/TILES.png", "ab\n");
    start("map");
    await_areas("TILE_1 TILE_2");
    write_bytes("map/TILES.png", next, size / 2);
    await_log("error: map/TILES.png", 1);
    assert_string_equal(built_areas(), "TILE_1 TILE_2");
    write_bytes("map/TILES.png", next, size);
    await_areas("TILE_1 TILE_2 TILE_3");
    stop(SIGINT);
}

static void starts_before_there_is_a_map(void **state)
{
    (void)state;
    start("map");
    await_log("Waiting", 1);
    paint("map/TILES.png", "a\n");
    await_areas("TILE_1");
    stop(SIGINT);
}

static void passes_over_its_outputs_and_other_files(void **state)
{
    (void)state;
    paint("map/TILES.png", "a\n");
    start("map -o map/out.json");
    await_log("Up to date", 1);
    write_text("map/notes.txt", "to do");
    write_text("map/TILES.png~", "a backup");
    usleep(150 * MICROSECONDS_A_LOOK); /* gives a wrong build its chance; a right run needs none */
    stop(SIGINT);
    assert_true(exists("map/tilemap.png"));
    assert_int_equal(times_logged("Waiting"), 1);
}

/* A draft is there only after the map was read, and until the build is over. */
static bool has_draft(void)
{
    glob_t drafts;
    bool found = glob("map/.mapgen-draft-*", 0, NULL, &drafts) == 0;
    globfree(&drafts);
    return found;
}

static void sees_a_save_made_during_a_build(void **state)
{
    (void)state;
    paint_scaled("map/TILES.png", 2000, "a\n");
    start("map");
    for (int looks = 0; !has_draft() && !exists("map/out.db"); looks++) {
        keep_waiting(looks, "a build");
    }
    write_text("map/areas.csv", "color,name\n#610000,Rome\n");
    await_areas("Rome");
    stop(SIGINT);
    assert_false(has_draft());
}

static void refuses_a_wrong_call_at_once(void **state)
{
    (void)state;
    assert_contains(run_expecting(2, "map -o out.txt --watch"), "out.txt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WATCH_TEST(follows_files_saved_added_replaced_and_removed),
        WATCH_TEST(follows_the_style_and_lists_it_for_make),
        WATCH_TEST(follows_a_config_and_layers_kept_elsewhere),
        WATCH_TEST(keeps_the_outputs_while_a_file_is_half_written),
        WATCH_TEST(starts_before_there_is_a_map),
        WATCH_TEST(passes_over_its_outputs_and_other_files),
        WATCH_TEST(sees_a_save_made_during_a_build),
        WATCH_TEST(refuses_a_wrong_call_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
