/* Walking through JSON text without building a tree, which for a dataset's coordinates would
 * take twenty times the room of the file. Text that is no JSON is reported by line and column. */
#ifndef MG_JSON_CURSOR_H
#define MG_JSON_CURSOR_H

#include "base/report.h"
#include "write/dataset/schema.h"

typedef struct mg_json_cursor {
    mg_pool *pool;
    const char *path;
    mapgen_report *report;
    const char *start, *end; /* of the text, which a NUL follows */
    const char *at;          /* may be set to any place that it has been */
    mg_text string;          /* the latest that was read */
    bool is_too_deep;        /* that is why it failed */
} mg_json_cursor;

/* Reports that `expected` should stand at the cursor, and gives the status to return. */
mapgen_status mg_json_cursor_refuse(const mg_json_cursor *json, const char *expected);

/* The next character that is not white space, which stays unread. */
char mg_json_cursor_peek(mg_json_cursor *json);

/* Steps to the index-th item of an array or of an object. Index 0 opens it, and `*more` is false
 * once it has closed. An object's key is left in `string`. */
mapgen_status mg_json_cursor_item(mg_json_cursor *json, int index, bool *more);
mapgen_status mg_json_cursor_member(mg_json_cursor *json, int index, bool *more);

/* Reads any value. An array or an object is passed over, and given as MG_ODD_VALUE. */
mapgen_status mg_json_cursor_value(mg_json_cursor *json, mg_value *value);

/* Reads an object, and gives where the value of each of `keys` starts, or NULL. */
mapgen_status mg_json_cursor_locate(mg_json_cursor *json, const char *const *keys, int count,
                                    const char **places);

#endif
