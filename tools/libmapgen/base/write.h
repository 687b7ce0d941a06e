/* Putting numbers and users' text into a stream: the one way to write JSON and markup.
 *
 * Nothing here follows the locale. A failed write shows in the stream's error flag, which the
 * commit of a batch checks. */
#ifndef MG_WRITE_H
#define MG_WRITE_H

#include "base/plane.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Rounded to `places` decimals, at most 9, with no zeros at the end. It must be finite. */
void mg_write_decimal(FILE *file, double number, int places);

typedef struct mg_decimal_text {
    char text[sizeof "-9223372036854775808.123456789"];
} mg_decimal_text;

/* The same as text. */
mg_decimal_text mg_decimal_format(double number, int places);

/* For the content or a quoted attribute of XML or HTML. What XML cannot hold becomes U+FFFD. */
void mg_write_markup(FILE *file, const char *text);

/* A space, and then an attribute whose value is a decimal. */
void mg_write_attribute(FILE *file, const char *name, double number, int places);

/* For people to read: control characters, and bytes that are no UTF-8, as a path may have, show as
 * \xNN. The first is for a terminal, and the second for the content of HTML. */
void mg_write_visible(FILE *file, const char *text);
void mg_write_visible_markup(FILE *file, const char *text);

/* JSON, which is also safe inside a <script>. `key` is NULL outside an object. */
typedef struct mg_writer {
    FILE *file;
    bool needs_comma;
    bool breaks_line; /* set it to start the next value on a new line */
    bool is_spaced;   /* for people: with spaces and indents, and a line for each outermost item */
    int indent;       /* set it with breaks_line, to align that line in place of the usual indent */
    int depth;
} mg_writer;

void mg_write_open(mg_writer *json, const char *key, char bracket);
void mg_write_close(mg_writer *json, char bracket);
void mg_write_text(mg_writer *json, const char *key, const char *text); /* NULL is null */
void mg_write_text_if_any(mg_writer *json, const char *key, const char *text);
void mg_write_bytes(mg_writer *json, const char *key, const char *text, size_t length);
void mg_write_whole(mg_writer *json, const char *key, int64_t number);
void mg_write_texts(mg_writer *json, const char *key, const char *const *texts, size_t count);
void mg_write_wholes(mg_writer *json, const char *key, const int *numbers, int count);
void mg_write_number(mg_writer *json, const char *key, double number, int places);
void mg_write_flag(mg_writer *json, const char *key, bool flag);
void mg_write_place(mg_writer *json, const char *key, mg_place place); /* [x,y] in thousandths */

#endif
