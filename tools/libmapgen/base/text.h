/* Strings and numbers, the same in every locale. */
#ifndef MG_TEXT_H
#define MG_TEXT_H

#include "base/memory.h"

#include <stdarg.h>

/* To MinGW's GCC, a plain "printf" means Microsoft's formats. */
#ifdef __clang__
#define MG_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define MG_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#endif

/* The pool owns the strings that these make. Never format a double: %f follows the locale. */
mapgen_status mg_copy(mg_pool *pool, const char **copy, const char *text); /* NULL stays NULL */
mapgen_status mg_copy_bytes(mg_pool *pool, const char **copy, const char *text, size_t length);
mapgen_status mg_format(mg_pool *pool, const char **text, const char *format, ...) MG_PRINTF(3);
mapgen_status mg_vformat(mg_pool *pool, const char **text, const char *format, va_list arguments);
/* Appends a copy to the list, unless it is NULL. */
mapgen_status mg_push_copy(mg_pool *pool, mg_strings *list, const char *text);

/* Text under construction. `at` is a C string after the first append. */
typedef MG_ARRAY(char) mg_text;

mapgen_status mg_append(mg_pool *pool, mg_text *text, const char *format, ...) MG_PRINTF(3);
mapgen_status mg_append_bytes(mg_pool *pool, mg_text *text, const char *bytes, size_t length);

/* These four know only ASCII. */
static inline char mg_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline char mg_upper(char letter)
{
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static inline bool mg_is_letter(char letter)
{
    return mg_lower(letter) >= 'a' && mg_lower(letter) <= 'z';
}

static inline bool mg_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* Equal but for the case of ASCII letters. For names that users choose, see names.h. */
bool mg_same_word(const char *a, const char *b);
/* Ignores the case of ASCII letters too. */
bool mg_has_ending(const char *text, const char *ending);
void mg_replace_byte(char *text, char from, char to);
bool mg_is_ascii(const char *text, size_t length);
bool mg_is_utf8(const char *text, size_t length);
/* For sorting an array of strings in byte order. */
int mg_compare_strings(const void *a, const void *b);

enum {
    MG_REPLACEMENT_LETTER = 0xfffd
};

/* Gives a code point and moves past it. A byte that is no UTF-8 gives MG_REPLACEMENT_LETTER. */
int32_t mg_take_letter(const char **text);
int mg_count_letters(const char *text);

/* The whole text must be the number: digits, a sign, and for a decimal a point. */
bool mg_parse_int(const char *text, int *value);
bool mg_parse_decimal(const char *text, double *value);
bool mg_parse_decimal_bytes(const char *text, size_t length, double *value);

/* "s" unless the count is 1. */
static inline const char *mg_plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
