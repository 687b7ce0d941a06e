/* Opening a database that anyone may have made, with whatever lies beside it. */
#ifndef MG_UNTRUSTED_H
#define MG_UNTRUSTED_H

#include "base/files.h"

#include <sqlite3.h>

/* Opens a database so that no file is made, changed or removed. `*size` counts its bytes and those
 * of its log. Gives an SQLite result, which is SQLITE_PERM if a journal is no ordinary file. The
 * caller closes `*database` whatever it is. */
int mg_sqlite_open_to_read(const mapgen_files *files, const char *real_path, sqlite3 **database,
                           int64_t *size);

/* Switches off all that could run the file's own code, begins a transaction, and loads the schema
 * within fixed bounds. Gives an SQLite result: SQLITE_INTERRUPT for a schema that passes them. */
int mg_sqlite_harden(sqlite3 *database);

#endif
