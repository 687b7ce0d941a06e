#include "source/text/json_edit.h"

#include "source/text/json.h"

#include <string.h>

/* Adds the items to the value at the cursor, which is somewhere in `text`. */
static mapgen_status extend_value(mg_json_cursor *json, mg_text *edited, const char *text,
                                  const char *items)
{
    char first = mg_json_cursor_peek(json);
    const char *value = json->at;
    MG_TRY(mg_json_cursor_skip(json));
    if (first == '[') {
        const char *last = mg_json_before_spaces(json, json->at - 1);
        mg_json_cursor inside = *json;
        inside.at = value + 1;
        bool is_empty = mg_json_cursor_peek(&inside) == ']';
        return mg_append(json->pool, edited, "%.*s%s%s%s", (int)(last - text), text,
                         is_empty ? "" : ", ", items, last);
    }
    /* A single item may stand for a list, and null for an empty one. */
    int length = first == 'n' ? 0 : (int)(json->at - value);
    return mg_append(json->pool, edited, "%.*s[%.*s%s%s]%s", (int)(value - text), text, length,
                     value, length ? ", " : "", items, json->at);
}

mapgen_status mg_json_add_to_list(mg_pool *pool, mg_text *edited, const mg_text_file *file,
                                  const char *key, const char *items, mapgen_report *report)
{
    const char *text = file->text;
    mg_json_cursor json = mg_json_open(pool, &(mg_json_file){file->path, .report = report}, text);
    json.is_typed = true;
    const char *value;
    MG_TRY(mg_json_cursor_locate(&json, &key, 1, &value));
    if (value) {
        json.at = value;
        return extend_value(&json, edited, text, items);
    }
    /* The new member is laid out like the first. */
    const char *indent = strchr(text, '{') + 1;
    const char *last = mg_json_before_spaces(&json, json.at - 1);
    return mg_append(pool, edited, "%.*s%s%.*s\"%s\": [%s]%s", (int)(last - text), text,
                     json.key_at ? "," : "", (int)strspn(indent, " \t\r\n"), indent, key, items,
                     last);
}
