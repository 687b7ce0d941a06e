#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

mapgen_status mg_copy_bytes(mg_pool *pool, const char **copy, const char *text, size_t length)
{
    char *bytes;
    MG_TRY(MG_NEW(pool, bytes, length + 1));
    if (length) {
        memcpy(bytes, text, length);
    }
    *copy = bytes;
    return MAPGEN_OK;
}

mapgen_status mg_copy(mg_pool *pool, const char **copy, const char *text)
{
    if (!text) {
        *copy = NULL;
        return MAPGEN_OK;
    }
    return mg_copy_bytes(pool, copy, text, strlen(text));
}

static mapgen_status append_list(mg_pool *pool, mg_text *text, const char *format,
                                 va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length < 0) {
        return MAPGEN_NO_MEMORY;
    }
    MG_TRY(MG_RESERVE(pool, text, (int64_t)length + 1));
    text->count += vsnprintf(text->at + text->count, (size_t)length + 1, format, arguments);
    return MAPGEN_OK;
}

mapgen_status mg_push_copy(mg_pool *pool, mg_strings *list, const char *text)
{
    const char *copy;
    MG_TRY(mg_copy(pool, &copy, text));
    return copy ? MG_PUSH(pool, list, copy) : MAPGEN_OK;
}

mapgen_status mg_append(mg_pool *pool, mg_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mapgen_status status = append_list(pool, text, format, arguments);
    va_end(arguments);
    return status;
}

mapgen_status mg_append_bytes(mg_pool *pool, mg_text *text, const char *bytes, size_t length)
{
    MG_TRY(MG_RESERVE(pool, text, length + 1));
    memcpy(text->at + text->count, bytes, length);
    text->count += (int)length;
    text->at[text->count] = '\0';
    return MAPGEN_OK;
}

mapgen_status mg_vformat(mg_pool *pool, const char **text, const char *format, va_list arguments)
{
    mg_text made = {0};
    MG_TRY(append_list(pool, &made, format, arguments));
    *text = made.at;
    return MAPGEN_OK;
}

mapgen_status mg_format(mg_pool *pool, const char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    mapgen_status status = mg_vformat(pool, text, format, arguments);
    va_end(arguments);
    return status;
}

bool mg_same_word(const char *a, const char *b)
{
    while (*a && mg_lower(*a) == mg_lower(*b)) {
        a++;
        b++;
    }
    return mg_lower(*a) == mg_lower(*b);
}

bool mg_has_ending(const char *text, const char *ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && mg_same_word(text + length - strlen(ending), ending);
}

void mg_replace_byte(char *text, char from, char to)
{
    for (char *at = strchr(text, from); at; at = strchr(at + 1, from)) {
        *at = to;
    }
}

int mg_compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int32_t mg_take_letter(const char **text)
{
    utf8proc_int32_t letter;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &letter);
    *text += size > 0 ? size : 1;
    return size > 0 ? letter : MG_REPLACEMENT_LETTER;
}

int mg_count_letters(const char *text)
{
    int count = 0;
    for (; *text; count++) {
        mg_take_letter(&text);
    }
    return count;
}

bool mg_is_ascii(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] & 0x80) {
            return false;
        }
    }
    return true;
}

bool mg_is_utf8(const char *text, size_t length)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    for (size_t at = 0; at < length;) {
        if (bytes[at] < 0x80) {
            at++;
            continue;
        }
        utf8proc_int32_t letter;
        utf8proc_ssize_t size =
            utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(length - at), &letter);
        if (size < 1) {
            return false;
        }
        at += (size_t)size;
    }
    return true;
}

/* strtod would follow the host's locale. */
bool mg_parse_decimal_bytes(const char *text, size_t length, double *value)
{
    const char *end = text + length;
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';

    double digits = 0;
    double divisor = 1;
    int digit_count = 0;
    bool past_point = false;
    for (; text < end; text++) {
        if (*text == '.' && !past_point) {
            past_point = true;
        } else if (mg_is_digit(*text) && ++digit_count < 100) {
            digits = 10 * digits + (*text - '0');
            divisor *= past_point ? 10 : 1;
        } else {
            return false;
        }
    }
    *value = sign * digits / divisor;
    return digit_count > 0;
}

bool mg_parse_decimal(const char *text, double *value)
{
    return mg_parse_decimal_bytes(text, strlen(text), value);
}

bool mg_parse_int(const char *text, int *value)
{
    double number;
    if (strchr(text, '.') || !mg_parse_decimal(text, &number)) {
        return false;
    }
    if (number < INT_MIN || number > INT_MAX) {
        return false;
    }
    *value = (int)number;
    return true;
}
