#include "write/dataset/sqlite/distrust.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum {
    HEADER_SIZE = 100,
    READ_VERSION_AT = 19,
    WAL_VERSION = 2,
    MOST_SCHEMA_STEPS = 100000,
    MOST_STATEMENT_BYTES = 1 << 16,
    MOST_INSTRUCTIONS = 2000 /* in one statement */
};

static const char mark[] = "SQLite format 3";

/* SQLite would remove the journals of an empty file. */
static int read_header(const char *path, bool *uses_log)
{
    char header[HEADER_SIZE];
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return errno == ENOMEM ? SQLITE_NOMEM : SQLITE_CANTOPEN;
    }
    bool fits = fread(header, sizeof header, 1, file) == 1 && !memcmp(header, mark, sizeof mark);
    fclose(file);
    *uses_log = fits && header[READ_VERSION_AT] == WAL_VERSION;
    return fits ? SQLITE_OK : SQLITE_NOTADB;
}

/* 0 if there is no such file, and -1 for a link, or a pipe on which SQLite would wait for ever. */
static int64_t size_of(const char *path, const char *ending)
{
    char name[PATH_MAX + sizeof "-journal"];
    snprintf(name, sizeof name, "%s%s", path, ending);
    struct stat facts;
    if (lstat(name, &facts) != 0) {
        return 0;
    }
    return S_ISREG(facts.st_mode) ? facts.st_size : -1;
}

static int open_by_uri(const char *path, const char *option, sqlite3 **database)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, "file:");
    for (; *path; path++) {
        sqlite3_str_appendf(text, strchr("%?#", *path) ? "%%%02x" : "%c", *path);
    }
    sqlite3_str_appendf(text, "?%s=1", option);
    char *uri = sqlite3_str_finish(text);
    int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int result = uri ? sqlite3_open_v2(uri, database, flags, NULL) : SQLITE_NOMEM;
    sqlite3_free(uri);
    return result;
}

int mg_sqlite_open_to_read(const char *absolute_path, sqlite3 **database, int64_t *size)
{
    bool uses_log = false;
    int result = read_header(absolute_path, &uses_log);
    if (result != SQLITE_OK) {
        return result;
    }
    int64_t log_size = size_of(absolute_path, "-wal");
    if (log_size < 0 || size_of(absolute_path, "-shm") < 0 ||
        size_of(absolute_path, "-journal") < 0) {
        return SQLITE_PERM;
    }
    *size = size_of(absolute_path, "") + log_size;
    /* Even to read, SQLite would make a missing log and its index. */
    return open_by_uri(absolute_path, uses_log && log_size == 0 ? "immutable" : "readonly_shm",
                       database);
}

static int count_step(void *steps)
{
    return ++*(int *)steps > MOST_SCHEMA_STEPS;
}

static int load_schema(sqlite3 *database)
{
    int steps = 0;
    sqlite3_progress_handler(database, 1, count_step, &steps);
    int usual_length = sqlite3_limit(database, SQLITE_LIMIT_LENGTH, MOST_STATEMENT_BYTES);
    errno = 0;
    int result = sqlite3_exec(database, "SELECT 1 FROM sqlite_master LIMIT 0", NULL, NULL, NULL);
    bool has_too_many_instructions = result == SQLITE_NOMEM && errno != ENOMEM;
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, usual_length);
    sqlite3_progress_handler(database, 0, NULL, NULL);
    return has_too_many_instructions || steps > MOST_SCHEMA_STEPS ? SQLITE_INTERRUPT : result;
}

int mg_sqlite_distrust(sqlite3 *database)
{
    sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_drop_modules(database, NULL);
    /* With the schema, SQLite itself reads a table of statistics, whose columns may be computed.
     * So whatever calls a function is made an error, and entries with errors are passed over,
     * which is all that a "writable" schema means on a defensive connection. */
    sqlite3_limit(database, SQLITE_LIMIT_FUNCTION_ARG, 0);
    sqlite3_db_config(database, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    sqlite3_limit(database, SQLITE_LIMIT_VDBE_OP, MOST_INSTRUCTIONS);
    sqlite3_busy_timeout(database, 500);
    /* Errors in loading the schema are passed over too, so a lock or a journal must show first. */
    int result = sqlite3_exec(database, "PRAGMA cell_size_check = ON; BEGIN; PRAGMA schema_version",
                              NULL, NULL, NULL);
    return result == SQLITE_OK ? load_schema(database) : result;
}
