#include "source/text/json_edit.h"

#include "source/text/json.h"

#include <string.h>

static const char spaces[] = " \t\r\n";

/* Where a member's key starts. */
static const char *find_member(const char *text, const mg_json *member)
{
    mg_caret caret = MG_TEXT_START;
    const char *quote = strchr(text, '"');
    for (;; quote = strchr(quote + 1, '"')) {
        mg_caret_advance(&caret, text, (int)(quote - text));
        if (caret.line == member->line && caret.column == member->column) {
            return quote;
        }
    }
}

/* Just past the last item before a comma or a closing bracket. */
static const char *before_spaces(const char *bracket)
{
    while (strchr(spaces, bracket[-1])) {
        bracket--;
    }
    return bracket;
}

/* The last such letter before `end`. There must be one. */
static const char *last_before(const char *end, char letter)
{
    do {
        end--;
    } while (*end != letter);
    return end;
}

static mapgen_status extend_member(mg_pool *pool, mg_text *edited, const char *text,
                                   const mg_json *root, int index, const char *items)
{
    const mg_json *member = &root->items[index];
    const char *end = index + 1 < root->count ? last_before(find_member(text, member + 1), ',')
                                              : strrchr(text, '}');
    if (member->type == MG_JSON_ARRAY) {
        const char *last = before_spaces(last_before(end, ']'));
        return mg_append(pool, edited, "%.*s%s%s%s", (int)(last - text), text,
                         member->count ? ", " : "", items, last);
    }
    /* A single item may stand for a list, and null for an empty one. */
    const char *value = strchr(find_member(text, member), ':') + 1;
    value += strspn(value, spaces);
    end = before_spaces(end);
    int kept = member->type == MG_JSON_NULL ? 0 : (int)(end - value);
    return mg_append(pool, edited, "%.*s[%.*s%s%s]%s", (int)(value - text), text, kept, value,
                     kept ? ", " : "", items, end);
}

mapgen_status mg_json_add_to_list(mg_pool *pool, mg_text *edited, const mg_text_file *file,
                                  const char *key, const char *items, mapgen_report *report)
{
    const char *text = file->text;
    mg_json_file json = {0};
    MG_TRY(mg_json_parse(pool, &json, file->path, text, report));
    const mg_json *root = &json.root;
    MG_TRY(mg_json_expect(&json, &root, MG_JSON_OBJECT, "{}"));
    if (!root) {
        return MAPGEN_BAD_INPUT;
    }
    for (int i = 0; i < root->count; i++) {
        if (strcmp(root->items[i].key, key) == 0) {
            return extend_member(pool, edited, text, root, i, items);
        }
    }
    /* The new member is laid out like the first. */
    const char *indent = strchr(text, '{') + 1;
    const char *last = before_spaces(strrchr(text, '}'));
    return mg_append(pool, edited, "%.*s%s%.*s\"%s\": [%s]%s", (int)(last - text), text,
                     root->count ? "," : "", (int)strspn(indent, spaces), indent, key, items, last);
}
