/* The script files of a Paradox map, such as default.map, as far as a map needs them. */
#ifndef MG_SCRIPT_H
#define MG_SCRIPT_H

#include "base/report.h"

/* `key = word`, `key = { ... }` or `key = word { ... }`, outside any braces. */
typedef struct mg_statement {
    const char *key;
    const char *word; /* without its quotes, or "" */
    mg_ints numbers;  /* between the braces */
    bool is_unclosed; /* so that it has swallowed the rest of the file */
    int line;
    int stray_line; /* of the first thing between the braces that is no number, or 0 */
} mg_statement;

typedef struct mg_script {
    const char *path; /* NULL if there is no such file */
    MG_ARRAY(mg_statement) statements;
} mg_script;

/* The pool owns the script; `path` is borrowed. */
mapgen_status mg_script_read(mg_pool *pool, mg_script *script, const mapgen_files *files,
                             const char *path, mapgen_report *report);

/* The first statement with this key, or NULL. */
const mg_statement *mg_script_find(const mg_script *script, const char *key);

#endif
