/* Writing a dataset as an SQLite database. */
#include "base/jobs.h"
#include "write/dataset/formats.h"
#include "write/dataset/sqlite/blob.h"
#include "write/dataset/sqlite/sql.h"

#include <errno.h>
#include <sqlite3.h>

/* The draft is thrown away after any failure and forced to disk by its batch, so SQLite need
 * keep no journal and wait for no write. */
static const char settings[] = "PRAGMA journal_mode = OFF;"
                               "PRAGMA synchronous = OFF;"
                               "PRAGMA locking_mode = EXCLUSIVE;"
                               "PRAGMA temp_store = MEMORY;"
                               "PRAGMA foreign_keys = OFF;"
                               "PRAGMA auto_vacuum = NONE;"
                               "PRAGMA secure_delete = ON;"
                               "BEGIN;";

enum {
    GROUP_SIZE = 32, /* of the rows that one statement inserts, which costs less than one each */
    USUAL_ROW_BYTES = 64 /* with its indexes, and without a shape */
};

typedef struct writer {
    mg_pool pool; /* not that of the rows, which another thread uses */
    mg_rows *rows;
    const mg_draft *draft;
    mapgen_report *report;
    sqlite3 *database;
    sqlite3_stmt *insert;
    mg_blob blobs[GROUP_SIZE];
    int64_t unsaved_bytes;
} writer;

static mapgen_status check(const writer *to, int result)
{
    bool is_in_memory = !to->draft->temporary;
    if (is_in_memory && (result == SQLITE_FULL || result == SQLITE_IOERR)) {
        return MAPGEN_NO_MEMORY;
    }
    switch (result) {
    case SQLITE_OK:
    case SQLITE_DONE:
        return MAPGEN_OK;
    case SQLITE_NOMEM:
        return MAPGEN_NO_MEMORY;
    case SQLITE_FULL:
        return mg_fail_writing(to->report, to->draft->path, ENOSPC);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN: {
        int error = 0;
        sqlite3_file_control(to->database, "main", SQLITE_FCNTL_LAST_ERRNO, &error);
        error = error ? error : sqlite3_system_errno(to->database);
        return mg_fail_writing(to->report, to->draft->path, error ? error : EIO);
    }
    default:
        return MG_FAIL(to->report, MAPGEN_WRITE_FAILED, "unwritable-file",
                       "%s: cannot be written: %s.", to->draft->path, sqlite3_errmsg(to->database));
    }
}

static mapgen_status execute(const writer *to, const char *sql)
{
    return check(to, sqlite3_exec(to->database, sql, NULL, NULL, NULL));
}

static int bind_value(sqlite3_stmt *insert, int parameter, mg_value value)
{
    if (value.type == MG_NULL_VALUE) {
        return sqlite3_bind_null(insert, parameter);
    }
    if (value.type == MG_TEXT_VALUE) {
        return sqlite3_bind_text(insert, parameter, value.text, (int)value.length, SQLITE_STATIC);
    }
    int64_t whole = (int64_t)value.number;
    return (double)whole == value.number ? sqlite3_bind_int64(insert, parameter, whole)
                                         : sqlite3_bind_double(insert, parameter, value.number);
}

static mapgen_status prepare_insert(writer *to, mg_table_id table, int row_count)
{
    mg_text sql = {0};
    MG_TRY(mg_sql_insert(&to->pool, &sql, mg_sql_table(table), row_count));
    sqlite3_finalize(to->insert);
    return check(to, sqlite3_prepare_v2(to->database, sql.at, -1, &to->insert, NULL));
}

static mapgen_status run_insert(const writer *to)
{
    MG_TRY(check(to, sqlite3_step(to->insert)));
    return check(to, sqlite3_reset(to->insert));
}

static mapgen_status insert_meta(writer *to)
{
    MG_TRY(prepare_insert(to, MG_META_TABLE, 1));
    const mg_table *meta = &mg_tables[MG_META_TABLE];
    for (int i = 0; i < meta->column_count; i++) {
        const mg_column *column = &meta->columns[i];
        mg_value value = mg_rows_value(to->rows, MG_META_TABLE, 0, column);
        if (value.type == MG_NULL_VALUE) {
            continue;
        }
        MG_TRY(check(to, sqlite3_bind_text(to->insert, 1, column->name, -1, SQLITE_STATIC)));
        MG_TRY(check(to, bind_value(to->insert, 2, value)));
        MG_TRY(run_insert(to));
    }
    return MAPGEN_OK;
}

/* The disk takes about as long as SQLite, so the two work side by side. */
static void keep_disk_busy(writer *to)
{
    enum {
        WORTH_SAVING = 1 << 20
    };
    if (to->unsaved_bytes >= WORTH_SAVING && to->rows->threads > 1 &&
        mg_draft_start_saving(to->draft)) {
        to->unsaved_bytes = 0;
    }
}

static mapgen_status bind_shape(writer *to, mg_blob *blob, mg_table_id table, int row,
                                int parameter)
{
    MG_TRY(mg_blob_encode(&to->pool, blob, to->rows, table, row));
    to->unsaved_bytes += blob->count;
    return check(to,
                 sqlite3_bind_blob(to->insert, parameter, blob->at, blob->count, SQLITE_STATIC));
}

/* `place` is the row's in its group. */
static mapgen_status bind_row(writer *to, mg_table_id table, int row, int place)
{
    int count = mg_tables[table].column_count;
    for (int i = 0, parameter = 1 + place * count; i < count; i++, parameter++) {
        mg_value value = mg_rows_value(to->rows, table, row, &mg_tables[table].columns[i]);
        if (value.type == MG_SHAPE_VALUE) {
            MG_TRY(bind_shape(to, &to->blobs[place], table, row, parameter));
            continue;
        }
        int result = bind_value(to->insert, parameter, value);
        if (result != SQLITE_OK) {
            return check(to, result);
        }
    }
    return MAPGEN_OK;
}

/* Inserts as many whole groups as there are after the rows that are `*done`. */
static mapgen_status insert_groups(writer *to, mg_table_id table, int group_size, int *done)
{
    int count = to->rows->count[table];
    if (count - *done >= group_size) {
        MG_TRY(prepare_insert(to, table, group_size));
    }
    while (count - *done >= group_size) {
        for (int i = 0; i < group_size; i++, ++*done) {
            MG_TRY(bind_row(to, table, *done, i));
        }
        MG_TRY(run_insert(to));
        to->unsaved_bytes += group_size * USUAL_ROW_BYTES;
        keep_disk_busy(to);
    }
    return MAPGEN_OK;
}

static mapgen_status fill_table(writer *to, mg_table_id table)
{
    if (table == MG_META_TABLE) {
        return insert_meta(to);
    }
    int done = 0;
    MG_TRY(insert_groups(to, table, GROUP_SIZE, &done));
    return insert_groups(to, table, 1, &done);
}

/* Large pages take long outlines in fewer writes, but every table and index fills at least one. */
static const char *page_size_for(const mapgen_map *map)
{
    enum {
        MANY_POINTS = 200000
    };
    return map->mesh.points.count > MANY_POINTS ? "PRAGMA page_size = 32768"
                                                : "PRAGMA page_size = 8192";
}

/* The draft is ours alone, and on network drives SQLite's locks would clash with the batch's. */
static mapgen_status open_database(writer *to)
{
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    const char *path = to->draft->temporary;
    if (path) {
        return check(to, sqlite3_open_v2(path, &to->database, flags, mg_os_lockless_vfs));
    }
    /* Unlike ":memory:", the memdb VFS keeps the very bytes that a file would have. */
    MG_TRY(check(to, sqlite3_open_v2("dataset", &to->database, flags, "memdb")));
    sqlite3_int64 limit = INT32_MAX;
    return check(to, sqlite3_file_control(to->database, "main", SQLITE_FCNTL_SIZE_LIMIT, &limit));
}

static mapgen_status copy_to_draft(const writer *to)
{
    sqlite3_int64 size;
    const void *bytes = sqlite3_serialize(to->database, "main", &size, SQLITE_SERIALIZE_NOCOPY);
    if (!bytes || fwrite(bytes, 1, (size_t)size, to->draft->file) != (size_t)size) {
        return MAPGEN_NO_MEMORY;
    }
    return MAPGEN_OK;
}

static mapgen_status fill_tables(writer *to, mg_table_id first, mg_table_id end)
{
    for (mg_table_id table = first; table < end; table++) {
        MG_TRY(fill_table(to, table));
    }
    return MAPGEN_OK;
}

static mapgen_status begin_database(writer *to)
{
    mg_text tables = {0};
    MG_TRY(mg_sql_tables(&to->pool, &tables, to->rows));
    MG_TRY(open_database(to));
    MG_TRY(execute(to, page_size_for(to->rows->map)));
    MG_TRY(execute(to, settings));
    MG_TRY(execute(to, tables.at));
    return fill_tables(to, 0, MG_ADJACENCY_TABLE);
}

enum {
    TABLES_JOB,
    LAYOUT_JOB,
    JOB_COUNT
};

/* The layout is worked out beside the borders and the moves, which are slow to index. Any sooner,
 * it would compete with the checks that a caller runs meanwhile. */
static mapgen_status fill_or_lay_out(void *context, int job, mapgen_report *report)
{
    writer *to = context;
    if (job == LAYOUT_JOB) {
        return mg_rows_add_layout(to->rows, report);
    }
    to->report = report;
    return fill_tables(to, MG_ADJACENCY_TABLE, MG_PLACES_TABLE);
}

static mapgen_status write_database(writer *to, mapgen_report *report)
{
    MG_TRY(mg_rows_gather_ids(to->rows));
    MG_TRY(begin_database(to));
    MG_TRY(mg_run_jobs(to->rows->threads, JOB_COUNT, fill_or_lay_out, to, report));
    to->report = report;
    MG_TRY(fill_tables(to, MG_PLACES_TABLE, MG_TABLE_COUNT));
    MG_TRY(execute(to, "COMMIT"));
    return to->draft->temporary ? MAPGEN_OK : copy_to_draft(to);
}

mapgen_status mg_write_sqlite(mg_rows *rows, const mg_draft *draft, mapgen_report *report)
{
    writer to = {.rows = rows, .draft = draft, .report = report};
    mapgen_status status = write_database(&to, report);
    sqlite3_finalize(to.insert);
    sqlite3_close(to.database);
    mg_pool_clear(&to.pool);
    MG_TRY(status);
    return draft->temporary ? mg_clear_journals(&rows->pool, draft->path, report) : MAPGEN_OK;
}
