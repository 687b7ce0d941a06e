#include "write/dataset/json/cursor.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MAX_DEPTH = 64
};

mapgen_status mg_json_cursor_refuse(const mg_json_cursor *json, const char *expected)
{
    int line = 1;
    int column = 1;
    for (const char *at = json->start; at < json->at; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    return MG_FAIL(json->report, MAPGEN_BAD_INPUT, "damaged-dataset",
                   "%s, line %d, column %d: %s %s. Build the dataset again from its layers.",
                   json->path, line, column,
                   json->at == json->end ? "the file is cut short, and should go on with"
                                         : "here should be",
                   expected);
}

char mg_json_cursor_peek(mg_json_cursor *json)
{
    while (*json->at == ' ' || *json->at == '\n' || *json->at == '\r' || *json->at == '\t') {
        json->at++;
    }
    return *json->at;
}

static bool take(mg_json_cursor *json, char wanted)
{
    bool found = mg_json_cursor_peek(json) == wanted;
    json->at += found;
    return found;
}

static bool take_word(mg_json_cursor *json, const char *word)
{
    bool found = strncmp(json->at, word, strlen(word)) == 0;
    json->at += found ? strlen(word) : 0;
    return found;
}

/* The value of "\uXXXX", or -1. */
static int take_code_unit(mg_json_cursor *json)
{
    static const char digits[] = "0123456789abcdef";
    if (!take_word(json, "\\u")) {
        return -1;
    }
    int unit = 0;
    for (int i = 0; i < 4; i++, json->at++) {
        const char *digit = strchr(digits, mg_lower(*json->at));
        if (!digit || !*digit) {
            return -1;
        }
        unit = 16 * unit + (int)(digit - digits);
    }
    return unit;
}

/* The letter that an escape stands for, or -1. */
static int take_escape(mg_json_cursor *json)
{
    static const char names[] = "\"\\/bfnrt";
    const char *name = strchr(names, json->at[1]);
    if (name && *name) {
        json->at += 2;
        return "\"\\/\b\f\n\r\t"[name - names];
    }
    int high = take_code_unit(json);
    if (high < 0xd800 || high > 0xdfff) {
        return high;
    }
    int low = take_code_unit(json);
    bool is_pair = high < 0xdc00 && low >= 0xdc00 && low <= 0xdfff;
    return is_pair ? 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00) : -1;
}

static mapgen_status read_string(mg_json_cursor *json)
{
    if (!take(json, '"')) {
        return mg_json_cursor_refuse(json, "a name in quotation marks");
    }
    mg_text *string = &json->string;
    string->count = 0;
    while (*json->at != '"') {
        if ((unsigned char)*json->at < ' ') {
            return mg_json_cursor_refuse(json, "a closing quotation mark");
        }
        if (*json->at != '\\') {
            MG_TRY(MG_PUSH(json->pool, string, *json->at++));
            continue;
        }
        int letter = take_escape(json);
        if (letter < 0) {
            return mg_json_cursor_refuse(json, "an escape such as \\n or \\u00e9");
        }
        MG_TRY(MG_RESERVE(json->pool, string, 4));
        string->count +=
            (int)utf8proc_encode_char(letter, (utf8proc_uint8_t *)string->at + string->count);
    }
    json->at++;
    MG_TRY(MG_PUSH(json->pool, string, '\0'));
    string->count--;
    return MAPGEN_OK;
}

/* Appends digits to a number, and gives how many there were. */
static int take_digits(mg_json_cursor *json, double *number)
{
    const char *first = json->at;
    for (; mg_is_digit(*json->at); json->at++) {
        *number = 10 * *number + (*json->at - '0');
    }
    return (int)(json->at - first);
}

/* Exact to fifteen digits, which is more than any column keeps. */
static bool take_number(mg_json_cursor *json, double *number)
{
    double sign = take(json, '-') ? -1 : 1;
    double digits = 0;
    double scale = 0;
    bool well_formed = take_digits(json, &digits) > 0;
    if (*json->at == '.') {
        json->at++;
        scale = -take_digits(json, &digits);
        well_formed = well_formed && scale < 0;
    }
    if (well_formed && mg_lower(*json->at) == 'e') {
        json->at++;
        double exponent_sign = *json->at == '-' ? -1 : 1;
        double exponent = 0;
        json->at += *json->at == '-' || *json->at == '+';
        well_formed = take_digits(json, &exponent) > 0;
        scale += exponent_sign * exponent;
    }
    if (scale != 0) {
        digits = scale < 0 ? digits / pow(10, -scale) : digits * pow(10, scale);
    }
    *number = sign * digits + 0.0; /* which turns -0 into 0 */
    return well_formed;
}

static mapgen_status read_scalar(mg_json_cursor *json, mg_value *value)
{
    char first = mg_json_cursor_peek(json);
    *value = (mg_value){.type = MG_NULL_VALUE};
    if (first == '-' || mg_is_digit(first)) {
        value->type = MG_NUMBER_VALUE;
        return take_number(json, &value->number) ? MAPGEN_OK
                                                 : mg_json_cursor_refuse(json, "a digit");
    }
    if (first == '"') {
        MG_TRY(read_string(json));
        *value = (mg_value){MG_TEXT_VALUE, json->string.at, (size_t)json->string.count, 0};
    } else if (take_word(json, "true") || take_word(json, "false")) {
        *value = (mg_value){.type = MG_FLAG_VALUE, .number = first == 't'};
    } else if (!take_word(json, "null")) {
        return mg_json_cursor_refuse(json, "a value");
    }
    return MAPGEN_OK;
}

static mapgen_status step(mg_json_cursor *json, int index, bool is_object, bool *more)
{
    if (index == 0 && !take(json, is_object ? '{' : '[')) {
        return mg_json_cursor_refuse(json, is_object ? "\"{\"" : "\"[\"");
    }
    *more = !take(json, is_object ? '}' : ']');
    if (*more && index > 0 && !take(json, ',')) {
        return mg_json_cursor_refuse(json, is_object ? "\",\" or \"}\"" : "\",\" or \"]\"");
    }
    if (*more && is_object) {
        MG_TRY(read_string(json));
        return take(json, ':') ? MAPGEN_OK : mg_json_cursor_refuse(json, "\":\"");
    }
    return MAPGEN_OK;
}

mapgen_status mg_json_cursor_item(mg_json_cursor *json, int index, bool *more)
{
    return step(json, index, false, more);
}

mapgen_status mg_json_cursor_member(mg_json_cursor *json, int index, bool *more)
{
    return step(json, index, true, more);
}

static bool at_container(mg_json_cursor *json)
{
    return mg_json_cursor_peek(json) == '[' || *json->at == '{';
}

static mapgen_status skip_container(mg_json_cursor *json)
{
    bool is_object[MAX_DEPTH];
    int depth = 0;
    do {
        bool opens = depth == 0 || at_container(json);
        if (opens && depth == MAX_DEPTH) {
            json->is_too_deep = true;
            return mg_json_cursor_refuse(json, "a value that is nested at most 64 deep");
        }
        if (opens) {
            is_object[depth++] = *json->at == '{';
        } else {
            mg_value ignored;
            MG_TRY(read_scalar(json, &ignored));
        }
        bool more = false;
        for (int index = !opens; depth > 0 && !more; index = 1) {
            MG_TRY(step(json, index, is_object[depth - 1], &more));
            depth -= !more;
        }
    } while (depth > 0);
    return MAPGEN_OK;
}

mapgen_status mg_json_cursor_value(mg_json_cursor *json, mg_value *value)
{
    *value = (mg_value){.type = MG_ODD_VALUE};
    return at_container(json) ? skip_container(json) : read_scalar(json, value);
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
        mg_value ignored;
        MG_TRY(mg_json_cursor_value(json, &ignored));
    }
}
