/* libFuzzer's own changes to a text seldom leave it well formed, so most inputs would end at the
 * first check of syntax. These changes take whole values: those of JSON, cells, and the words of
 * a script. */
#include "fuzz/entry.h"
#include "fuzz/fuzz.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_VALUES = 4096,
    MOST_VALUE_BYTES = 2048
};

static const char *const odd_numbers[] = {
    "0",    "1",     "-1",    "2",     "0.5",        "1e-9",       "1e-320",
    "255",  "500",   "-500",  "65535", "65536",      "100000",     "2147483647",
    "1e14", "-1e14", "1e300", "1e999", "2147483648", "4294836225", "-2147483648"};

static const char *const odd_texts[] = {
    "",   " ",   "x",      "/",       "a/b",     "-",       "%s%n",    "<&>'",          "]]>--",
    "=1", "Å😀ß", "\u0301", "\\u0001", "\\ud800", "\\uffff", "\\n\\\"", "\\ud83d\\ude00"};

static const char *const odd_values[] = {"null", "true", "false", "[]", "{}", "[[]]", "\"\"", "7"};

typedef struct editor {
    uint8_t *text;
    size_t size, room;
    uint64_t seed;
    span values[MOST_VALUES]; /* a list or an object comes before the values in it */
    int value_count;
    char replacement[MOST_VALUE_BYTES];
} editor;

#define ANY_OF(work, items) (items)[random_below(&(work)->seed, MG_COUNT_OF(items))]

static bool is_among(uint8_t letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

static size_t quote_end(const editor *work, size_t at)
{
    for (at++; at < work->size && work->text[at] != '"'; at++) {
        at += work->text[at] == '\\';
    }
    return at < work->size ? at + 1 : work->size;
}

static size_t value_end(const editor *work, size_t at)
{
    int depth = 0;
    while (at < work->size && (depth > 0 || !is_among(work->text[at], ",;:=]}\t\r\n"))) {
        uint8_t letter = work->text[at];
        at = letter == '"' ? quote_end(work, at) : at + 1;
        depth += is_among(letter, "[{") - is_among(letter, "]}");
        if (depth == 0 && is_among(letter, "\"]}")) {
            break;
        }
    }
    return at;
}

static void find_values(editor *work)
{
    work->value_count = 0;
    for (size_t at = 0; at < work->size && work->value_count < MOST_VALUES;) {
        size_t end = work->text[at] == ' ' ? at : value_end(work, at);
        bool is_empty_cell =
            at > 0 && is_among(work->text[at], ",;") && is_among(work->text[at - 1], ",;\n");
        if (end > at || is_empty_cell) {
            work->values[work->value_count++] = (span){work->text + at, end - at};
        }
        at = end == at || is_among(work->text[at], "[{") ? at + 1 : end;
    }
}

static span any_value(editor *work)
{
    return work->values[random_below(&work->seed, work->value_count)];
}

/* A quote, a bracket, '0' for a number or 'a' for a word. */
static uint8_t kind_of(span value)
{
    uint8_t first = value.size ? *value.at : 'a';
    if (is_among(first, "\"[{")) {
        return first;
    }
    return is_among(first, "-0123456789") ? '0' : 'a';
}

/* ---- Each of these writes a replacement for a value, and gives its size ---- */

typedef size_t change_fn(editor *work, span value);

static size_t put(editor *work, size_t at, span bytes)
{
    size_t size = bytes.size < MOST_VALUE_BYTES - at ? bytes.size : MOST_VALUE_BYTES - at;
    memcpy(work->replacement + at, bytes.at, size);
    return at + size;
}

static size_t put_text(editor *work, size_t at, const char *text)
{
    return put(work, at, (span){(const uint8_t *)text, strlen(text)});
}

static size_t borrow_alike(editor *work, span value)
{
    span other = any_value(work);
    for (int tries = 0; tries < 20 && kind_of(other) != kind_of(value); tries++) {
        other = any_value(work);
    }
    return put(work, 0, other);
}

static size_t make_odd(editor *work, span value)
{
    if (kind_of(value) == '0' || value.size == 0) {
        return put_text(work, 0, ANY_OF(work, odd_numbers));
    }
    const char *quote = kind_of(value) == '"' ? "\"" : "";
    size_t size = put_text(work, 0, quote);
    size = put_text(work, size, ANY_OF(work, odd_texts));
    return put_text(work, size, quote);
}

static size_t change_type(editor *work, span value)
{
    (void)value;
    return put_text(work, 0, ANY_OF(work, odd_values));
}

/* Moves the first number in the value, so a point as well. */
static size_t nudge(editor *work, span value)
{
    static const int steps[] = {-8, -4, -1, 1, 4, 8};
    size_t start = 0;
    while (start < value.size && !mg_is_digit((char)value.at[start])) {
        start++;
    }
    size_t end = start;
    int number = 0;
    for (; end < value.size && end < start + 8 && mg_is_digit((char)value.at[end]); end++) {
        number = 10 * number + value.at[end] - '0';
    }
    if (end == start) {
        return borrow_alike(work, value);
    }
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number + ANY_OF(work, steps));
    size_t size = put(work, 0, (span){value.at, start});
    size = put_text(work, size, digits);
    return put(work, size, (span){value.at + end, value.size - end});
}

/* By libFuzzer, which knows the dictionary and what the parser compared. */
static size_t change_inside(editor *work, span value)
{
    const size_t growth = 24;
    size_t quote = kind_of(value) == '"' && value.size >= 2;
    size_t size = put(work, 0, (span){value.at, value.size - quote});
    if (size + growth > MOST_VALUE_BYTES) {
        return size;
    }
    size = LLVMFuzzerMutate((uint8_t *)work->replacement + quote, size - quote, size + growth - 1);
    return put(work, size + quote, (span){value.at, quote});
}

/* ---- Edits ---- */

static void splice(editor *work, span old, size_t new_size)
{
    if (work->size - old.size + new_size > work->room) {
        return;
    }
    size_t at = (size_t)(old.at - work->text);
    memmove(work->text + at + new_size, old.at + old.size, work->size - at - old.size);
    memcpy(work->text + at, work->replacement, new_size);
    work->size = work->size - old.size + new_size;
}

/* An id or a corner stays sound only if it changes everywhere. */
static void splice_everywhere(editor *work, span old, size_t new_size)
{
    uint8_t wanted[MOST_VALUE_BYTES];
    memcpy(wanted, old.at, old.size);
    for (int i = work->value_count - 1; i >= 0; i--) {
        span each = work->values[i];
        bool is_within = each.at + each.size <= work->text + work->size;
        if (each.size == old.size && is_within && memcmp(each.at, wanted, old.size) == 0) {
            splice(work, each, new_size);
        }
    }
}

static void replace_value(editor *work, span value)
{
    static change_fn *const changes[] = {borrow_alike, borrow_alike,  make_odd,      make_odd,
                                         nudge,        change_inside, change_inside, change_type};
    size_t size = ANY_OF(work, changes)(work, value);
    if (value.size <= MOST_VALUE_BYTES && random_below(&work->seed, 3) == 0) {
        splice_everywhere(work, value, size);
    } else {
        splice(work, value, size);
    }
}

/* The value, what follows it if it is a key, and the comma after those. */
static span item_at(const editor *work, span value)
{
    size_t start = (size_t)(value.at - work->text);
    size_t end = start + value.size;
    if (end < work->size && work->text[end] == ':') {
        end = value_end(work, end + 1);
    }
    end += end < work->size && is_among(work->text[end], ",;\n");
    return (span){value.at, end - start};
}

static span line_at(const editor *work, span value)
{
    const uint8_t *start = value.at;
    while (start > work->text && start[-1] != '\n') {
        start--;
    }
    size_t rest = work->size - (size_t)(start - work->text);
    const uint8_t *end = memchr(start, '\n', rest);
    return (span){start, end ? (size_t)(end + 1 - start) : rest};
}

static void remove_or_repeat(editor *work, span part)
{
    if (random_below(&work->seed, 2)) {
        splice(work, part, 0);
    } else {
        splice(work, (span){part.at, 0}, put(work, 0, part));
    }
}

static void change_text(editor *work)
{
    span value = any_value(work);
    int choice = random_below(&work->seed, 7);
    if (choice == 0) {
        remove_or_repeat(work, item_at(work, value));
    } else if (choice == 1) {
        remove_or_repeat(work, line_at(work, value));
    } else {
        replace_value(work, value);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    static editor work;
    work.seed = seed;
    span sound = any_sound_input(&work.seed);
    if (sound.size > 0 && sound.size <= room && random_below(&work.seed, 3) == 0) {
        memcpy(bytes, sound.at, sound.size);
        size = sound.size;
    }
    bool by_value = target_takes_text(getenv("FUZZ_TARGET")) && random_below(&work.seed, 10) < 7;
    work.text = bytes;
    work.size = by_value && size <= room ? size : 0;
    work.room = room;
    find_values(&work);
    if (work.value_count == 0) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    change_text(&work);
    return work.size;
}
