/* The one way to read JSON: a cursor that steps through the text and builds nothing.
 *
 * cJSON decodes escapes and long numbers for it, but cannot do the whole job. Its tree has no line
 * numbers and no limit on its size, and for a dataset would take twenty times the file's room. */
#ifndef MG_JSON_CURSOR_H
#define MG_JSON_CURSOR_H

#include "source/text/decode.h"

typedef enum mg_json_type {
    MG_JSON_NULL,
    MG_JSON_BOOL,
    MG_JSON_NUMBER,
    MG_JSON_STRING,
    MG_JSON_ARRAY,
    MG_JSON_OBJECT
} mg_json_type;

typedef enum mg_json_error {
    MG_JSON_UNEXPECTED,
    MG_JSON_UNCLOSED_STRING,
    MG_JSON_BAD_ESCAPE,
    MG_JSON_NUL_ESCAPE,
    MG_JSON_TOO_DEEP
} mg_json_error;

typedef struct mg_json_cursor mg_json_cursor;

/* Words a syntax error at the cursor, and gives the status to return. `expected` is a phrase for
 * what should stand there. */
typedef mapgen_status mg_json_error_fn(mg_json_cursor *json, mg_json_error error,
                                       const char *expected);

/* Fill in the first group, and then call mg_json_cursor_start. Every pointer is borrowed. */
struct mg_json_cursor {
    mg_pool *pool; /* owns `string` */
    const char *path;
    mapgen_report *report;
    mg_json_error_fn *on_error;
    bool is_typed; /* by a person, so tabs in strings and no-break spaces are allowed */

    const char *start;
    const char *at;     /* may be set to any place that it has been */
    mg_text string;     /* the latest key or text that was read */
    bool has_nul;       /* that string was cut short at a \u0000 */
    const char *key_at; /* where the latest key starts */
    mg_caret place;     /* the latest that was asked for */
};

/* The text ends in a NUL and must outlive the cursor. A byte order mark is passed over. */
void mg_json_cursor_start(mg_json_cursor *json, const char *text);
/* The line and column of a place in the text. It is quickest when asked in order. */
mg_caret mg_json_cursor_place(mg_json_cursor *json, const char *at);
/* Reports that `expected` should stand at the cursor, and gives the status to return. */
mapgen_status mg_json_cursor_refuse(mg_json_cursor *json, const char *expected);

/* The next character that is not white space, which stays unread. */
char mg_json_cursor_peek(mg_json_cursor *json);

/* Steps to the index-th item of an array or of an object. Index 0 opens it, and `*more` is false
 * once it has closed. An object's key is left in `string`. */
mapgen_status mg_json_cursor_item(mg_json_cursor *json, int index, bool *more);
mapgen_status mg_json_cursor_member(mg_json_cursor *json, int index, bool *more);

/* Reads any value, but passes over the contents of an array or an object. Text is left in
 * `string`, and `*number` is 0 or 1 for false and true. */
mapgen_status mg_json_cursor_value(mg_json_cursor *json, mg_json_type *type, double *number);
/* Passes over a value that is nested at most 64 deep. */
mapgen_status mg_json_cursor_skip(mg_json_cursor *json);
/* The same for a lower depth. It counts the values inside, and stops once past `most_values`. */
mapgen_status mg_json_cursor_count(mg_json_cursor *json, int most_depth, int most_values,
                                   int *values);

/* Reads an object, and gives where the value of each of `keys` starts, or NULL. */
mapgen_status mg_json_cursor_locate(mg_json_cursor *json, const char *const *keys, int count,
                                    const char **places);

#endif
