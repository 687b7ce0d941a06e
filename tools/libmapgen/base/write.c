#include "base/write.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MAX_DIGITS = 20,
    NO_LETTER = -1
};

/* Coordinates are most of what is written, and printf is several times slower than this. Gives the
 * end of the digits. */
static char *put_digits(char *at, uint64_t number, int least_count)
{
    char digits[MAX_DIGITS];
    int count = 0;
    while (number || count < least_count) {
        digits[count++] = (char)('0' + number % 10);
        number /= 10;
    }
    while (count) {
        *at++ = digits[--count];
    }
    return at;
}

static void put_decimal(FILE *file, mg_decimal_text decimal)
{
    for (const char *at = decimal.text; *at; at++) {
        putc_unlocked(*at, file);
    }
}

mg_decimal_text mg_decimal_format(double number, int places)
{
    uint64_t unit = 1;
    for (int i = 0; i < places; i++) {
        unit *= 10;
    }
    double size = fmin(fabs(number), (double)INT64_MAX);
    uint64_t fraction = (uint64_t)llround((size - floor(size)) * (double)unit);
    uint64_t whole = (uint64_t)size + fraction / unit;
    fraction %= unit;

    bool is_negative = number < 0 && (whole || fraction);
    mg_decimal_text decimal = {{is_negative ? '-' : '\0'}};
    char *end = put_digits(decimal.text + is_negative, whole, 1);
    if (fraction) {
        for (; fraction % 10 == 0; fraction /= 10) {
            places--;
        }
        *end = '.';
        put_digits(end + 1, fraction, places);
    }
    return decimal;
}

void mg_write_decimal(FILE *file, double number, int places)
{
    put_decimal(file, mg_decimal_format(number, places));
}

/* Gives the letter's size in bytes. A byte that is no UTF-8, as a path may have, is NO_LETTER. */
static size_t read_letter(const char *text, size_t length, utf8proc_int32_t *letter)
{
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, letter);
    if (size < 1) {
        *letter = NO_LETTER;
        return 1;
    }
    return (size_t)size;
}

static bool is_control(utf8proc_int32_t letter)
{
    return letter < ' ' || (letter >= 0x7f && letter < 0xa0);
}

typedef void letter_fn(FILE *file, utf8proc_int32_t letter, const char *bytes, size_t size);

static void put_letters(FILE *file, const char *text, letter_fn *put)
{
    size_t length = strlen(text);
    for (size_t at = 0, size; at < length; at += size) {
        utf8proc_int32_t letter;
        size = read_letter(text + at, length - at, &letter);
        put(file, letter, text + at, size);
    }
}

/* For a letter, this is several times as fast as fwrite. */
static void put_bytes(FILE *file, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        putc_unlocked(bytes[i], file);
    }
}

static void put_markup(FILE *file, utf8proc_int32_t letter, const char *bytes, size_t size)
{
    if (strchr("&<>\"'\t\n\r", *bytes)) {
        fprintf(file, "&#%d;", letter);
    } else if (letter < ' ' || letter == 0xfffe || letter == 0xffff) {
        fputs("\xef\xbf\xbd", file);
    } else {
        put_bytes(file, bytes, size);
    }
}

static void put_visible(FILE *file, utf8proc_int32_t letter, const char *bytes, size_t size)
{
    if (is_control(letter)) {
        fprintf(file, "\\x%02x", letter == NO_LETTER ? (unsigned char)*bytes : (unsigned)letter);
    } else {
        put_bytes(file, bytes, size);
    }
}

static void put_visible_markup(FILE *file, utf8proc_int32_t letter, const char *bytes, size_t size)
{
    letter_fn *put = is_control(letter) ? put_visible : put_markup;
    put(file, letter, bytes, size);
}

void mg_write_markup(FILE *file, const char *text)
{
    put_letters(file, text, put_markup);
}

void mg_write_attribute(FILE *file, const char *name, double number, int places)
{
    fprintf(file, " %s=\"", name);
    mg_write_decimal(file, number, places);
    fputc('"', file);
}

void mg_write_visible(FILE *file, const char *text)
{
    put_letters(file, text, put_visible);
}

void mg_write_visible_markup(FILE *file, const char *text)
{
    put_letters(file, text, put_visible_markup);
}

/* Without a `<`, no text can end a script or open a comment. */
static void put_string(FILE *file, const char *text, size_t length)
{
    putc_unlocked('"', file);
    for (size_t at = 0, size; at < length; at += size) {
        utf8proc_int32_t letter;
        size = read_letter(text + at, length - at, &letter);
        if (letter == NO_LETTER) {
            fprintf(file, "\\\\x%02x", (unsigned char)text[at]);
        } else if (letter == '"' || letter == '\\') {
            fprintf(file, "\\%c", letter);
        } else if (is_control(letter) || letter == '<') {
            fprintf(file, "\\u%04x", (unsigned)letter);
        } else {
            put_bytes(file, text + at, size);
        }
    }
    putc_unlocked('"', file);
}

/* Starts a new line if one is due, and says whether it did. */
static bool break_line(mg_writer *json, int depth)
{
    bool is_due = json->breaks_line || (json->is_spaced && json->depth == 1);
    if (is_due) {
        int usual = json->is_spaced ? 2 * depth : 0;
        fprintf(json->file, "\n%*s", json->indent ? json->indent : usual, "");
    }
    json->breaks_line = false;
    json->indent = 0;
    return is_due;
}

static void put_space(const mg_writer *json)
{
    if (json->is_spaced) {
        putc_unlocked(' ', json->file);
    }
}

static void begin_value(mg_writer *json, const char *key)
{
    if (json->needs_comma) {
        putc_unlocked(',', json->file);
    }
    if (!break_line(json, json->depth) && json->needs_comma) {
        put_space(json);
    }
    if (key) {
        put_string(json->file, key, strlen(key));
        putc_unlocked(':', json->file);
        put_space(json);
    }
    json->needs_comma = true;
}

void mg_write_open(mg_writer *json, const char *key, char bracket)
{
    begin_value(json, key);
    putc_unlocked(bracket, json->file);
    json->needs_comma = false;
    json->depth++;
}

void mg_write_close(mg_writer *json, char bracket)
{
    break_line(json, json->depth - 1);
    putc_unlocked(bracket, json->file);
    json->needs_comma = true;
    json->depth--;
}

void mg_write_bytes(mg_writer *json, const char *key, const char *text, size_t length)
{
    begin_value(json, key);
    put_string(json->file, text, length);
}

void mg_write_text_if_any(mg_writer *json, const char *key, const char *text)
{
    if (text) {
        mg_write_text(json, key, text);
    }
}

void mg_write_text(mg_writer *json, const char *key, const char *text)
{
    if (text) {
        mg_write_bytes(json, key, text, strlen(text));
    } else {
        begin_value(json, key);
        fputs("null", json->file);
    }
}

void mg_write_whole(mg_writer *json, const char *key, int64_t number)
{
    begin_value(json, key);
    mg_decimal_text whole = {{number < 0 ? '-' : '\0'}};
    put_digits(whole.text + (number < 0), number < 0 ? -(uint64_t)number : (uint64_t)number, 1);
    put_decimal(json->file, whole);
}

void mg_write_texts(mg_writer *json, const char *key, const char *const *texts, size_t count)
{
    mg_write_open(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        mg_write_text(json, NULL, texts[i]);
    }
    mg_write_close(json, ']');
}

void mg_write_wholes(mg_writer *json, const char *key, const int *numbers, int count)
{
    mg_write_open(json, key, '[');
    for (int i = 0; i < count; i++) {
        mg_write_whole(json, NULL, numbers[i]);
    }
    mg_write_close(json, ']');
}

void mg_write_number(mg_writer *json, const char *key, double number, int places)
{
    begin_value(json, key);
    mg_write_decimal(json->file, number, places);
}

void mg_write_flag(mg_writer *json, const char *key, bool flag)
{
    begin_value(json, key);
    fputs(flag ? "true" : "false", json->file);
}

void mg_write_place(mg_writer *json, const char *key, mg_place place)
{
    mg_write_open(json, key, '[');
    mg_write_number(json, NULL, place.x, 3);
    mg_write_number(json, NULL, place.y, 3);
    mg_write_close(json, ']');
}
