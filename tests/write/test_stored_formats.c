/* Files that users stored with an earlier version open, whole, in this one. */
#include "support/support.h"

#include <string.h>

#define FORMAT_1 FIXTURES "/format-1/"
#define RELEASE_1_1 FIXTURES "/release-1.1/"

static const struct {
    const char *folder;
    int table_count;
} releases[] = {{FORMAT_1, 10}, {RELEASE_1_1, 14}};

/* A query of the stored columns and keys of a table, which tells NULL, numbers and text apart. */
static const char *stored_part(const char *dataset, const char *table)
{
    /* These places are worked out anew, and a later version may find better ones. */
    bool may_move = strcmp(table, "places") == 0 || strcmp(table, "links") == 0;
    const char *columns =
        text_of("SELECT group_concat(iif(%d AND type != 'TEXT', 'typeof(', 'quote(') || name || "
                "')', ', ') FROM pragma_table_info('%s') WHERE name != 'fid'",
                may_move, table);
    const char *sql = text_of("SELECT %s FROM %s", query_file(dataset, columns), table);
    /* Each area's rows keep their order, but the areas may take their turns in another. */
    if (strcmp(table, "adjacency") == 0 || strcmp(table, "moves") == 0) {
        return text_of("%s ORDER BY %s, fid", sql, table[0] == 'a' ? "a" : "from_area");
    }
    if (strcmp(table, "meta") != 0) {
        return sql;
    }
    const char *keys = "SELECT group_concat(quote(key)) FROM meta WHERE key != 'format_version'";
    return text_of("%s WHERE key IN (%s)", sql, query_file(dataset, keys));
}

/* Later formats may add tables, columns and keys, and nothing else. */
static void assert_holds_all_that_was_stored(const char *name)
{
    for (size_t i = 0; i < sizeof releases / sizeof *releases; i++) {
        const char *dataset = text_of("%sdataset.db", releases[i].folder);
        run_expecting(0, text_of("'%s%s' -o out.db --no-backgrounds", releases[i].folder, name));
        char *listed = text_of("%s", query_file(dataset, "SELECT table_name FROM gpkg_contents"));
        int table_count = 0;
        for (char *table = strtok(listed, " "); table; table = strtok(NULL, " ")) {
            const char *sql = stored_part(dataset, table);
            assert_string_not_equal(query_file(dataset, sql), "");
            assert_query(sql, query_file(dataset, sql));
            table_count++;
        }
        assert_int_equal(table_count, releases[i].table_count);
    }
}

static void stored_databases_load(void **state)
{
    (void)state;
    assert_holds_all_that_was_stored("dataset.db");
}

static void stored_json_loads(void **state)
{
    (void)state;
    assert_holds_all_that_was_stored("dataset.json");
}

static void stored_designs_build_the_same_map(void **state)
{
    (void)state;
    run_expecting(0, "diff '" FORMAT_1 "dataset.db' '" FORMAT_1 "source'");
    run_expecting(0, "diff '" RELEASE_1_1 "dataset.db' '" RELEASE_1_1 "source'");
}

/* A key that is no longer known would be an error. */
static const char *drawn(const char *folder)
{
    run_expecting(0, text_of("render '%sdataset.db' --state '%sstate.json' --style '%sstyle.json' "
                             "--view resolution --width 960 --no-art --no-cache -o out.svg",
                             folder, folder, folder));
    return read_bytes("out.svg", NULL);
}

static void stored_states_and_styles_are_drawn(void **state)
{
    (void)state;
    const char *picture = drawn(FORMAT_1);
    assert_contains(picture, "Fall 1901");
    assert_contains(picture, "#141b2b"); /* unpainted ground, whose default has changed since */
    picture = drawn(RELEASE_1_1);
    assert_contains(picture, "Rains 30 BC");
    assert_contains(picture, ">17<");
    assert_contains(picture, "#c8d8cd"); /* the sea */
}

static void a_stored_recording_plays(void **state)
{
    (void)state;
    const char *said = run_expecting(0, "minimap '" FORMAT_1 "dataset.db' --frames '" FORMAT_1
                                        "frames.jsonl' -o hud");
    assert_contains(said, "3 frames");
    assert_contains(said, "destinations published 1 time");
    assert_contains(said, "landmarks published 1 time");
    assert_contains(read_bytes("hud/replay.html", NULL), "\"alertCount\":1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(stored_databases_load),
        TEST(stored_json_loads),
        TEST(stored_designs_build_the_same_map),
        TEST(stored_states_and_styles_are_drawn),
        TEST(a_stored_recording_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
