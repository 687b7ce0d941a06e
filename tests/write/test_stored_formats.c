/* Files that users stored with an earlier version open, whole, in this one. */
#include "support/support.h"

#include <string.h>

#define FORMAT_1 FIXTURES "/format-1/"

/* The stored columns of a table, as an expression that tells NULL, numbers and text apart. */
static const char *stored_columns(const char *table)
{
    const char *sql = text_of("SELECT group_concat('quote(' || name || ')', ', ') "
                              "FROM pragma_table_info('%s') WHERE name != 'fid'",
                              table);
    return query_file(FORMAT_1 "dataset.db", sql);
}

/* Later formats may add tables, columns and keys, and nothing else. */
static void assert_holds_all_that_was_stored(const char *source)
{
    run_expecting(0, text_of("'%s' -o out.db --no-backgrounds", source));
    const char *listed = query_file(FORMAT_1 "dataset.db", "SELECT table_name FROM gpkg_contents");
    int table_count = 0;
    for (char *table = strtok(text_of("%s", listed), " "); table; table = strtok(NULL, " ")) {
        const char *sql = text_of("SELECT %s FROM %s", stored_columns(table), table);
        if (strcmp(table, "meta") == 0) {
            sql = text_of("%s WHERE key IN ('name', 'width', 'height', 'wrap', 'y_axis', 'crs', "
                          "'extent', 'accept')",
                          sql);
        }
        const char *stored = query_file(FORMAT_1 "dataset.db", sql);
        assert_string_not_equal(stored, "");
        assert_query(sql, stored);
        table_count++;
    }
    assert_int_equal(table_count, 10);
}

static void a_format_1_database_loads(void **state)
{
    (void)state;
    assert_holds_all_that_was_stored(FORMAT_1 "dataset.db");
}

static void format_1_json_loads(void **state)
{
    (void)state;
    assert_holds_all_that_was_stored(FORMAT_1 "dataset.json");
}

static void format_1_designs_build_the_same_map(void **state)
{
    (void)state;
    run_expecting(0, "diff '" FORMAT_1 "dataset.db' '" FORMAT_1 "source'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_format_1_database_loads),
        TEST(format_1_json_loads),
        TEST(format_1_designs_build_the_same_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
