#include "source/text/json_cursor.h"

#include <cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>

enum {
    MAX_DEPTH = 64
};

static const char an_escape[] = "an escape such as \\n or \\u00e9";

static bool take_word(mg_json_cursor *json, const char *word)
{
    bool found = strncmp(json->at, word, strlen(word)) == 0;
    json->at += found ? strlen(word) : 0;
    return found;
}

void mg_json_cursor_start(mg_json_cursor *json, const char *text)
{
    json->at = text;
    while (strncmp(json->at, "\xef\xbb\xbf", 3) == 0) {
        json->at += 3;
    }
    json->start = json->at;
    json->place = MG_TEXT_START;
}

mg_caret mg_json_cursor_place(mg_json_cursor *json, const char *at)
{
    int offset = (int)(at - json->start);
    if (offset < json->place.offset) {
        json->place = MG_TEXT_START;
    }
    mg_caret_advance(&json->place, json->start, offset);
    return json->place;
}

mapgen_status mg_json_cursor_refuse(mg_json_cursor *json, const char *expected)
{
    return json->on_error(json, MG_JSON_UNEXPECTED, expected);
}

static bool is_control(char letter)
{
    return letter && (unsigned char)letter < ' ';
}

/* Any control character counts as white space, as in cJSON. So does a typed no-break space, since
 * text pasted from a web page is often indented with them. */
char mg_json_cursor_peek(mg_json_cursor *json)
{
    do {
        while (*json->at == ' ' || is_control(*json->at)) {
            json->at++;
        }
    } while (json->is_typed && take_word(json, "\xc2\xa0"));
    return *json->at;
}

static bool take(mg_json_cursor *json, char wanted)
{
    bool found = mg_json_cursor_peek(json) == wanted;
    json->at += found;
    return found;
}

/* Has cJSON decode the string or number from `token` to the cursor. `*decoded` is NULL if it
 * cannot, and otherwise the caller frees it. */
static mapgen_status decode(const mg_json_cursor *json, const char *token, cJSON **decoded)
{
    /* cJSON notes its latest error in a variable that all threads share. */
    const char *end = NULL;
    mg_os_lock_globals();
    errno = 0;
    *decoded = cJSON_ParseWithLengthOpts(token, (size_t)(json->at - token), &end, false);
    bool lacks_memory = !*decoded && errno == ENOMEM;
    mg_os_unlock_globals();
    if (end != json->at) {
        cJSON_Delete(*decoded);
        *decoded = NULL;
    }
    return lacks_memory ? MAPGEN_NO_MEMORY : MAPGEN_OK;
}

static bool has_four_hex_digits(const char *at)
{
    int count = 0;
    while (count < 4 && isxdigit((unsigned char)at[count])) {
        count++;
    }
    return count == 4;
}

/* Moves from a backslash to the letter after it. */
static mapgen_status skip_escape(mg_json_cursor *json)
{
    const char *escape = json->at;
    bool is_nul = strncmp(escape, "\\u0000", 6) == 0;
    if (is_nul && json->is_typed) {
        return json->on_error(json, MG_JSON_NUL_ESCAPE, an_escape);
    }
    /* cJSON would take a \u without four hex digits for the end of the string. */
    bool lacks_digits = escape[1] == 'u' && !has_four_hex_digits(escape + 2);
    if (lacks_digits || !strchr("\"\\/bfnrtu", escape[1])) {
        return json->on_error(json, MG_JSON_BAD_ESCAPE, an_escape);
    }
    json->has_nul |= is_nul;
    json->at += escape[1] != '\0';
    return MAPGEN_OK;
}

static mapgen_status skip_string(mg_json_cursor *json)
{
    const char *quote = json->at++;
    for (json->has_nul = false; *json->at != '"'; json->at++) {
        char letter = *json->at;
        if (letter == '\\') {
            MG_TRY(skip_escape(json));
        } else if (letter == '\n' || letter == '\r') {
            json->at = quote;
            return json->on_error(json, MG_JSON_UNCLOSED_STRING, "text that ends on its line");
        } else if (!letter || (is_control(letter) && !json->is_typed)) {
            return mg_json_cursor_refuse(json, "a closing quotation mark");
        }
    }
    json->at++;
    return MAPGEN_OK;
}

static mapgen_status set_string(mg_json_cursor *json, const char *text, size_t length)
{
    json->string.count = 0;
    return mg_append_bytes(json->pool, &json->string, text, length);
}

/* Decodes the string from `quote` to the cursor into `json->string`. */
static mapgen_status decode_string(mg_json_cursor *json, const char *quote)
{
    size_t length = (size_t)(json->at - quote) - 2;
    if (!memchr(quote + 1, '\\', length)) {
        return set_string(json, quote + 1, length);
    }
    cJSON *decoded;
    MG_TRY(decode(json, quote, &decoded));
    if (!decoded) {
        json->at = strchr(quote, '\\');
        return json->on_error(json, MG_JSON_BAD_ESCAPE, an_escape);
    }
    mapgen_status status = set_string(json, decoded->valuestring, strlen(decoded->valuestring));
    cJSON_Delete(decoded);
    return status;
}

static mapgen_status skip_number(mg_json_cursor *json)
{
    const char *end = json->at + (*json->at == '-');
    if (!mg_is_digit(*end) && *end != '.') {
        return mg_json_cursor_refuse(json, "a digit");
    }
    while (mg_is_digit(*end) || *end == '.' || mg_lower(*end) == 'e' || *end == '+' ||
           *end == '-') {
        end++;
    }
    json->at = end;
    return MAPGEN_OK;
}

/* Decodes the number from `token` to the cursor. */
static mapgen_status decode_number(mg_json_cursor *json, const char *token, double *number)
{
    enum {
        LONGEST_EXACT = 15, /* up to here mg_parse_decimal rounds as cJSON does, and is faster */
        LONGEST_FOR_CJSON = 63
    };
    size_t length = (size_t)(json->at - token);
    bool suits_cjson = length > LONGEST_EXACT && length <= LONGEST_FOR_CJSON;
    if (suits_cjson || !mg_parse_decimal_bytes(token, length, number)) {
        cJSON *decoded;
        MG_TRY(decode(json, token, &decoded));
        if (!decoded) {
            json->at = token;
            return mg_json_cursor_refuse(json, "a number");
        }
        *number = decoded->valuedouble;
        cJSON_Delete(decoded);
    }
    *number += 0.0; /* which turns -0 into 0 */
    return MAPGEN_OK;
}

static mapgen_status skip_scalar(mg_json_cursor *json, mg_json_type *type)
{
    char first = mg_json_cursor_peek(json);
    if (first == '-' || mg_is_digit(first)) {
        *type = MG_JSON_NUMBER;
        return skip_number(json);
    }
    if (first == '"') {
        *type = MG_JSON_STRING;
        return skip_string(json);
    }
    *type = first == 'n' ? MG_JSON_NULL : MG_JSON_BOOL;
    bool is_word = take_word(json, "true") || take_word(json, "false") || take_word(json, "null");
    return is_word ? MAPGEN_OK : mg_json_cursor_refuse(json, "a value");
}

/* Passes over the bracket or comma before an item, or the bracket after the last. */
static mapgen_status step(mg_json_cursor *json, int index, bool is_object, bool *more)
{
    if (index == 0 && !take(json, is_object ? '{' : '[')) {
        return mg_json_cursor_refuse(json, is_object ? "\"{\"" : "\"[\"");
    }
    *more = !take(json, is_object ? '}' : ']');
    if (*more && index > 0 && !take(json, ',')) {
        return mg_json_cursor_refuse(json, is_object ? "\",\" or \"}\"" : "\",\" or \"]\"");
    }
    return MAPGEN_OK;
}

static mapgen_status take_key(mg_json_cursor *json, bool is_wanted)
{
    if (mg_json_cursor_peek(json) != '"') {
        return mg_json_cursor_refuse(json, "a name in quotation marks");
    }
    const char *quote = json->key_at = json->at;
    MG_TRY(skip_string(json));
    if (is_wanted && json->has_nul) {
        json->at = quote;
        return json->on_error(json, MG_JSON_NUL_ESCAPE, "a name without a NUL");
    }
    if (is_wanted) {
        MG_TRY(decode_string(json, quote));
    }
    return take(json, ':') ? MAPGEN_OK : mg_json_cursor_refuse(json, "\":\"");
}

mapgen_status mg_json_cursor_item(mg_json_cursor *json, int index, bool *more)
{
    return step(json, index, false, more);
}

mapgen_status mg_json_cursor_member(mg_json_cursor *json, int index, bool *more)
{
    MG_TRY(step(json, index, true, more));
    return *more ? take_key(json, true) : MAPGEN_OK;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than `most_depth` */
mapgen_status mg_json_cursor_count(mg_json_cursor *json, int most_depth, int most_values,
                                   int *values)
{
    char first = mg_json_cursor_peek(json);
    if (first != '[' && first != '{') {
        mg_json_type ignored;
        return skip_scalar(json, &ignored);
    }
    if (most_depth == 0) {
        return json->on_error(json, MG_JSON_TOO_DEEP, "a value that is nested at most 64 deep");
    }
    for (int index = 0; *values <= most_values; index++) {
        bool more = false;
        MG_TRY(step(json, index, first == '{', &more));
        if (!more) {
            break;
        }
        ++*values;
        if (first == '{') {
            MG_TRY(take_key(json, false));
        }
        MG_TRY(mg_json_cursor_count(json, most_depth - 1, most_values, values));
    }
    return MAPGEN_OK;
}

mapgen_status mg_json_cursor_skip(mg_json_cursor *json)
{
    int values = 0;
    return mg_json_cursor_count(json, MAX_DEPTH, INT_MAX, &values);
}

mapgen_status mg_json_cursor_value(mg_json_cursor *json, mg_json_type *type, double *number)
{
    char first = mg_json_cursor_peek(json);
    const char *token = json->at;
    *number = first == 't';
    if (first == '[' || first == '{') {
        *type = first == '[' ? MG_JSON_ARRAY : MG_JSON_OBJECT;
        return mg_json_cursor_skip(json);
    }
    MG_TRY(skip_scalar(json, type));
    if (*type == MG_JSON_NUMBER) {
        return decode_number(json, token, number);
    }
    return *type == MG_JSON_STRING ? decode_string(json, token) : MAPGEN_OK;
}

mapgen_status mg_json_cursor_locate(mg_json_cursor *json, const char *const *keys, int count,
                                    const char **places)
{
    memset(places, 0, (size_t)count * sizeof *places);
    for (int index = 0;; index++) {
        bool more = false;
        MG_TRY(mg_json_cursor_member(json, index, &more));
        if (!more) {
            return MAPGEN_OK;
        }
        for (int i = 0; i < count; i++) {
            if (strcmp(keys[i], json->string.at) != 0) {
                continue;
            }
            if (places[i]) {
                return mg_json_cursor_refuse(json, "no second value for the same key");
            }
            places[i] = json->at;
        }
        MG_TRY(mg_json_cursor_skip(json));
    }
}
