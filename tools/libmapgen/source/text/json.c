/* cJSON parses, but keeps no places. Its tree is in the order of the text, so a walk over both
 * finds them. */
#include "source/text/json.h"

#include "base/names.h"
#include "source/text/decode.h"

#include <cJSON.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>

typedef struct walk {
    mg_pool *pool;
    mg_json_file *file;
    const char *text;
    mg_caret cursor;
} walk;

mapgen_status mg_json_check_count(const mg_json_file *file, int values)
{
    if (values <= MG_JSON_MAX_VALUES) {
        return MAPGEN_OK;
    }
    return MG_FAIL(file->report, MAPGEN_OVER_LIMIT, "file-too-large",
                   "%s: has more than the limit of %d values. Check that it is the right file.",
                   file->path, MG_JSON_MAX_VALUES);
}

/* Each fault in a list repeats its label. */
const char *mg_json_label(const char *key)
{
    enum {
        LONGEST_LABEL = 1000
    };
    return strnlen(key, LONGEST_LABEL) < LONGEST_LABEL ? key : "...";
}

static bool is_space(char letter)
{
    return letter && (unsigned char)letter <= ' ';
}

/* The offset after the string that opens at `at`, or of the text's end. */
static int string_end(const char *text, int at)
{
    for (at++; text[at] && text[at] != '"'; at++) {
        at += text[at] == '\\' && text[at + 1];
    }
    return at + (text[at] == '"');
}

/* Steps past the next key, scalar or opening bracket, and gives its place. */
static mg_caret take_token(walk *w)
{
    const char *text = w->text;
    int at = w->cursor.offset;
    while (text[at] && (is_space(text[at]) || strchr(",:]}", text[at]))) {
        at++;
    }
    mg_caret_advance(&w->cursor, text, at);
    mg_caret place = w->cursor;
    if (text[at] == '"') {
        at = string_end(text, at);
    } else if (text[at] == '[' || text[at] == '{') {
        at++;
    } else {
        at += (int)strcspn(text + at, ",]}");
    }
    mg_caret_advance(&w->cursor, text, at);
    return place;
}

static mg_json_type type_of(const cJSON *parsed)
{
    if (cJSON_IsObject(parsed) || cJSON_IsArray(parsed)) {
        return cJSON_IsObject(parsed) ? MG_JSON_OBJECT : MG_JSON_ARRAY;
    }
    if (cJSON_IsString(parsed) || cJSON_IsNumber(parsed)) {
        return cJSON_IsString(parsed) ? MG_JSON_STRING : MG_JSON_NUMBER;
    }
    return cJSON_IsBool(parsed) ? MG_JSON_BOOL : MG_JSON_NULL;
}

static mapgen_status find_repeated_keys(mg_pool *scratch, mg_json_file *file, const mg_json *object)
{
    mg_names keys = {0};
    for (int i = 0; i < object->count; i++) {
        const mg_json *member = &object->items[i];
        const mg_name *earlier;
        MG_TRY(mg_names_find(&keys, member->key, &earlier));
        if (earlier) {
            MG_TRY(mg_json_fault(file, member, "repeated-key",
                                 "\"%s\" is already given on line %d. Keep one of the two.",
                                 member->key, object->items[earlier->index].line));
        }
        MG_TRY(mg_names_add(scratch, &keys, member->key, i));
    }
    return MAPGEN_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MG_JSON_MAX_DEPTH */
static mapgen_status copy_value(walk *w, mg_json *value, const cJSON *parsed, const char *label)
{
    mg_caret place = take_token(w);
    if (parsed->string) {
        take_token(w);
    }
    *value = (mg_json){.type = type_of(parsed), .line = place.line, .column = place.column};
    value->number = cJSON_IsTrue(parsed) ? 1 : parsed->valuedouble;
    MG_TRY(mg_copy(w->pool, &value->key, parsed->string));
    MG_TRY(mg_copy(w->pool, &value->text, parsed->valuestring));
    value->label = value->key ? mg_json_label(value->key) : label;
    if (!parsed->child) {
        return MAPGEN_OK;
    }
    MG_TRY(MG_NEW(w->pool, value->items, cJSON_GetArraySize(parsed)));
    for (const cJSON *item = parsed->child; item; item = item->next) {
        MG_TRY(copy_value(w, &value->items[value->count++], item, value->label));
    }
    if (value->type != MG_JSON_OBJECT) {
        return MAPGEN_OK;
    }
    mg_pool scratch = {0};
    mapgen_status status = find_repeated_keys(&scratch, w->file, value);
    mg_pool_clear(&scratch);
    return status;
}

static mapgen_status fail_at(const walk *w, int offset, const char *cause)
{
    mg_caret place = MG_TEXT_START;
    mg_caret_advance(&place, w->text, offset);
    return MG_FAIL(w->file->report, MAPGEN_BAD_INPUT, "json-syntax", "%s, line %d, column %d: %s",
                   w->file->path, place.line, place.column, cause);
}

/* What cJSON would let through, or place far from its cause. */
static mapgen_status check_string(const walk *w, int start, int end)
{
    for (int at = start + 1; at < end; at++) {
        const char *letter = w->text + at;
        if (*letter == '\n' || *letter == '\r') {
            return fail_at(w, start, "this quote is not closed on its line. Add the closing \".");
        }
        if (strncmp(letter, "\\u0000", 6) == 0) {
            return fail_at(w, at, "text cannot hold \\u0000. Remove it.");
        }
        if (*letter == '\\' && !strchr("\"\\/bfnrtu", w->text[++at])) {
            return fail_at(w, at - 1, "a backslash cannot stand here. In a path, write / instead.");
        }
    }
    return MAPGEN_OK;
}

/* A fault in the spelling of what stands outside strings, or NULL. */
static const char *stray_cause(const char *at)
{
    if (*at == '\'' || strncmp(at, "“", 3) == 0 || strncmp(at, "”", 3) == 0 ||
        strncmp(at, "„", 3) == 0 || strncmp(at, "‘", 3) == 0) {
        return "this is the wrong kind of quote. Use straight double quotes: \".";
    }
    if (*at == '/' || *at == '#') {
        return "JSON has no comments, and a colour needs quotes. Remove this, or put it in quotes.";
    }
    const char *next = *at == ',' ? at + 1 + strspn(at + 1, " \t\r\n") : "";
    return *next == ']' || *next == '}' ? "no comma may follow the last item. Remove it." : NULL;
}

/* Refuses the common slips by name, deep nesting and too many values, in the text before `limit`.
 */
static mapgen_status check_spelling(const walk *w, int limit)
{
    int depth = 0;
    int values = 0;
    for (int at = 0; at <= limit && w->text[at]; at++) {
        char letter = w->text[at];
        if (letter == '"') {
            int end = string_end(w->text, at);
            MG_TRY(check_string(w, at, end));
            at = end - 1;
        } else if (stray_cause(w->text + at)) {
            return fail_at(w, at, stray_cause(w->text + at));
        }
        depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        if (depth > MG_JSON_MAX_DEPTH) {
            return fail_at(w, at, MG_JSON_TOO_DEEP);
        }
        values += letter == ',' || letter == '[' || letter == '{';
        MG_TRY(mg_json_check_count(w->file, values));
    }
    return MAPGEN_OK;
}

static mapgen_status fail_syntax(const walk *w, int offset)
{
    const char *text = w->text;
    if (!text[strspn(text, " \t\r\n")]) {
        return fail_at(w, 0, "the file is empty. Write {} in it, or delete it.");
    }
    if (!text[offset + (int)strspn(text + offset, " \t\r\n")]) {
        return fail_at(w, offset, "the file ends too early. Close each {, [ and \".");
    }
    /* cJSON stops one letter into a key that lacks its quotes. */
    if (offset > 0 && !is_space(text[offset - 1]) && !strchr("{[]},:\"", text[offset - 1])) {
        offset--;
    }
    return fail_at(w, offset,
                   "this is not valid JSON. Look here and just before for a missing comma, colon, "
                   "bracket or quote.");
}

/* Text pasted from a web page is often indented with no-break spaces. */
static mapgen_status blank_no_break_spaces(mg_pool *pool, const char **text)
{
    if (!strstr(*text, "\xc2\xa0")) {
        return MAPGEN_OK;
    }
    mg_text copy = {0};
    MG_TRY(MG_RESERVE(pool, &copy, strlen(*text) + 1));
    for (int at = 0; (*text)[at];) {
        bool no_break = strncmp(*text + at, "\xc2\xa0", 2) == 0;
        int size = (*text)[at] == '"' ? string_end(*text, at) - at : 1;
        memcpy(copy.at + copy.count, no_break ? " " : *text + at, (size_t)size);
        copy.count += size;
        at += size + no_break;
    }
    copy.at[copy.count] = '\0';
    *text = copy.at;
    return MAPGEN_OK;
}

/* cJSON notes its latest error in a variable that all threads share. */
static cJSON *parse_in_turn(const char *text, const char **end)
{
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&turn);
    cJSON *parsed = cJSON_ParseWithOpts(text, end, true);
    pthread_mutex_unlock(&turn);
    return parsed;
}

mapgen_status mg_json_parse(mg_pool *pool, mg_json_file *file, const char *path, const char *text,
                            mapgen_report *report)
{
    *file = (mg_json_file){.path = path, .report = report};
    MG_TRY(blank_no_break_spaces(pool, &text));
    walk w = {.pool = pool, .file = file, .text = text, .cursor = MG_TEXT_START};

    if (strlen(text) > MG_JSON_MAX_VALUES) {
        MG_TRY(check_spelling(&w, INT_MAX)); /* before each value takes its 150 bytes */
    }
    const char *end = text;
    errno = 0;
    cJSON *parsed = parse_in_turn(text, &end);
    if (!parsed && errno == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    int offset = (int)(end - text);
    mapgen_status status = check_spelling(&w, offset);
    if (status == MAPGEN_OK) {
        status = parsed ? copy_value(&w, &file->root, parsed, NULL) : fail_syntax(&w, offset);
    }
    cJSON_Delete(parsed);
    return status;
}

mapgen_status mg_json_read(mg_pool *pool, mg_json_file *file, const mapgen_files *files,
                           const char *path, mapgen_report *report)
{
    *file = (mg_json_file){.path = path, .report = report};
    mg_text_file source;
    MG_TRY(mg_text_read(pool, &source, files, path, MG_CAREFUL, report));
    return mg_json_parse(pool, file, path, source.text, report);
}
