#include "picture/game/document.h"

#include "base/names.h"

#include <string.h>

void mg_document_open(mg_document *document, mg_pool *pool, mg_json_file *file, const char *text)
{
    *document = (mg_document){.file = file, .outermost = text, .place = MG_TEXT_START};
    document->cursor = (mg_json_cursor){.pool = pool,
                                        .path = file->path,
                                        .report = &document->unheard,
                                        .start = text,
                                        .end = text + strlen(text),
                                        .at = text};
}

void mg_document_close(mg_document *document)
{
    mg_pool_clear(&document->unheard.pool);
}

mg_caret mg_document_place(mg_document *document, const char *at)
{
    int offset = (int)(at - document->cursor.start);
    if (offset < document->place.offset) {
        document->place = MG_TEXT_START;
    }
    mg_caret_advance(&document->place, document->cursor.start, offset);
    return document->place;
}

/* The value that the cursor is in, at its own line and column, without those on other lines. */
static mapgen_status isolate(mg_document *document, const char **text)
{
    const char *start = document->outermost;
    mg_caret place = mg_document_place(document, start);
    size_t length = strcspn(start, "\n");
    length = document->cursor.at <= start + length ? length : strlen(start);
    size_t breaks = (size_t)place.line - 1;
    size_t indent = (size_t)place.column - 1;
    char *copy;
    MG_TRY(MG_NEW(document->cursor.pool, copy, breaks + indent + length + 1));
    memset(copy, '\n', breaks);
    memset(copy + breaks, ' ', indent);
    memcpy(copy + breaks + indent, start, length);
    *text = copy;
    return MAPGEN_OK;
}

/* The reader of typed files knows the slips by name. MAPGEN_OK if it finds none. */
static mapgen_status name_the_slip(mg_document *document)
{
    const char *text;
    MG_TRY(isolate(document, &text));
    mapgen_report said = {0};
    mg_json_file parsed;
    mapgen_status status =
        mg_json_parse(document->cursor.pool, &parsed, document->file->path, text, &said);
    if (status != MAPGEN_BAD_INPUT) {
        mg_pool_clear(&said.pool);
        return status == MAPGEN_NO_MEMORY ? status : MAPGEN_OK;
    }
    MG_TRY(mg_report_absorb(document->file->report, &said));
    return status;
}

mapgen_status mg_document_explain(mg_document *document, mapgen_status status)
{
    if (status != MAPGEN_BAD_INPUT || !document->unheard.findings.count) {
        return status;
    }
    /* The cursor goes back into an earlier value only once all have been found sound. */
    if (document->cursor.at >= document->outermost) {
        MG_TRY(name_the_slip(document));
    }
    mg_caret place = mg_document_place(document, document->cursor.at);
    const char *cause = *document->cursor.at
                            ? "this is not valid JSON. Check the program that wrote it."
                            : "the text is cut short. Check that all of it was written.";
    return MG_FAIL(document->file->report, status, "json-syntax", "%s, line %d, column %d: %s",
                   document->file->path, place.line, place.column,
                   document->cursor.is_too_deep ? MG_JSON_TOO_DEEP : cause);
}

static mapgen_status read_value(mg_document *document, mg_json *value, int depth);

/* Places the item at its key, or at itself in a list. `*more` is false once they have ended. */
static mapgen_status begin_item(mg_document *document, const mg_json *parent, mg_json *item,
                                bool *more)
{
    mg_json_cursor *json = &document->cursor;
    mg_json_cursor_peek(json);
    const char *before = json->at;
    bool has_keys = parent->type == MG_JSON_OBJECT;
    MG_TRY(has_keys ? mg_json_cursor_member(json, parent->count, more)
                    : mg_json_cursor_item(json, parent->count, more));
    if (!*more) {
        return MAPGEN_OK;
    }
    mg_caret place = mg_document_place(document, before + 1 + strspn(before + 1, " \t\r\n"));
    *item = (mg_json){.line = place.line, .column = place.column};
    MG_TRY(mg_copy(json->pool, &item->key, has_keys ? json->string.at : NULL));
    item->label = has_keys ? mg_json_label(item->key) : parent->label;
    return MAPGEN_OK;
}

static mapgen_status check_key(mg_document *document, mg_names *keys, const mg_json *member)
{
    const mg_name *earlier;
    MG_TRY(mg_names_find(keys, member->key, &earlier));
    if (!earlier) {
        return mg_names_add(document->cursor.pool, keys, member->key, member->line);
    }
    return mg_json_fault(document->file, member, "repeated-key",
                         "\"%s\" was given before, on line %d. Keep one of the two.", member->key,
                         earlier->index);
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than MG_JSON_MAX_DEPTH */

static mapgen_status read_items(mg_document *document, mg_json *parent, int depth)
{
    MG_ARRAY(mg_json) items = {0};
    mg_names keys = {0};
    for (;; parent->count++) {
        mg_json item;
        bool more = false;
        MG_TRY(begin_item(document, parent, &item, &more));
        if (!more) {
            parent->items = items.at;
            return MAPGEN_OK;
        }
        if (item.key) {
            MG_TRY(check_key(document, &keys, &item));
        }
        MG_TRY(read_value(document, &item, depth + 1));
        MG_TRY(MG_PUSH(document->cursor.pool, &items, item));
    }
}

static mapgen_status read_value(mg_document *document, mg_json *value, int depth)
{
    mg_json_cursor *json = &document->cursor;
    MG_TRY(mg_json_check_count(document->file, ++document->values));
    char first = mg_json_cursor_peek(json);
    if (first == '{' || first == '[') {
        value->type = first == '{' ? MG_JSON_OBJECT : MG_JSON_ARRAY;
        json->is_too_deep = depth == MG_JSON_MAX_DEPTH;
        return json->is_too_deep ? mg_json_cursor_refuse(json, "fewer brackets")
                                 : read_items(document, value, depth);
    }
    mg_value scalar;
    MG_TRY(mg_json_cursor_value(json, &scalar));
    value->number = scalar.number;
    if (scalar.type != MG_TEXT_VALUE) {
        value->type = scalar.type == MG_FLAG_VALUE ? MG_JSON_BOOL : MG_JSON_NUMBER;
        value->type = scalar.type == MG_NULL_VALUE ? MG_JSON_NULL : value->type;
        return MAPGEN_OK;
    }
    if ((int)strlen(json->string.at) != json->string.count) {
        return mg_json_cursor_refuse(json, "text without a NUL");
    }
    value->type = MG_JSON_STRING;
    return mg_copy(json->pool, &value->text, json->string.at);
}

/* NOLINTEND(misc-no-recursion) */

mapgen_status mg_document_tree(mg_document *document, mg_json *tree)
{
    mg_json_cursor_peek(&document->cursor);
    mg_caret place = mg_document_place(document, document->cursor.at);
    *tree = (mg_json){.line = place.line, .column = place.column};
    document->values = 0;
    return read_value(document, tree, 0);
}
