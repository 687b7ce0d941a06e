/* A program that writes to a database keeps a journal beside it, and leaves it there if it
 * crashes. SQLite would apply that journal to whichever file next has the name, and ruin it. */
#include "write/dataset/formats.h"
#include "write/dataset/sqlite/untrusted.h"

#include <errno.h>
#include <string.h>

static const char *const endings[] = {"-journal", "-wal", "-shm"};

/* SQLite would wait for ever on a pipe. And a journal may end in the name of another file,
 * anywhere, that SQLite is to remove once it has applied the journal. */
static bool is_harmless(const char *journal)
{
    static const char names_a_file[] = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
    char tail[sizeof names_a_file - 1] = {0};
    mg_file_info info;
    if (mg_os_link_info(journal, &info) != 0) {
        return true;
    }
    if (info.type != MG_ORDINARY_FILE || info.size < (int64_t)sizeof tail) {
        return info.type == MG_ORDINARY_FILE;
    }
    size_t count;
    uint64_t offset = (uint64_t)info.size - sizeof tail;
    if (mg_read_part(MG_DISK, journal, offset, tail, sizeof tail, &count) == EACCES) {
        return true; /* SQLite cannot read it either */
    }
    return count == sizeof tail && memcmp(tail, names_a_file, sizeof tail) != 0;
}

/* Has SQLite apply the journal to the old database, which then stays whole even if this run fails.
 * Gives SQLITE_BUSY if the journal's program is still at work. */
static int recover(const char *path)
{
    sqlite3 *database;
    int result = sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, NULL);
    if (result == SQLITE_OK) {
        result = mg_sqlite_harden(database);
    }
    if (result == SQLITE_OK) {
        result = sqlite3_exec(database,
                              "ROLLBACK; PRAGMA journal_mode = DELETE; BEGIN IMMEDIATE; ROLLBACK",
                              NULL, NULL, NULL);
    }
    sqlite3_close(database);
    return result;
}

mapgen_status mg_clear_journals(mg_pool *pool, const char *path, mapgen_report *report)
{
    const char *real; /* the old database with its links followed, or NULL if there is none */
    int error = mg_real_path(pool, &real, MG_DISK, path);
    if (error && error != ENOENT) {
        return mg_fail_writing(report, path, error);
    }
    const char *journals[MG_COUNT_OF(endings)];
    bool any = false;
    for (int i = 0; i < MG_COUNT_OF(endings); i++) {
        MG_TRY(mg_format(pool, &journals[i], "%s%s", real ? real : path, endings[i]));
        any = any || mg_exists(MG_DISK, journals[i]);
        if (!is_harmless(journals[i])) {
            return MG_FAIL(report, MAPGEN_WRITE_FAILED, "unwritable-file",
                           "%s: is not an ordinary journal of this one database, so %s cannot be "
                           "replaced safely. Remove it, or choose another name for the output.",
                           journals[i], path);
        }
    }
    if (!any) {
        return MAPGEN_OK;
    }
    int result = real ? recover(real) : SQLITE_OK;
    if (result == SQLITE_NOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    if (result == SQLITE_BUSY) {
        return MG_FAIL(report, MAPGEN_WRITE_FAILED, "database-in-use",
                       "%s: another program has it open for writing, so it cannot be replaced "
                       "safely. Close it there and run again.",
                       path);
    }
    for (int i = 0; i < MG_COUNT_OF(endings); i++) {
        error = mg_os_remove(journals[i]);
        if (error && error != ENOENT) {
            return mg_fail_writing(report, journals[i], error);
        }
    }
    return MAPGEN_OK;
}
