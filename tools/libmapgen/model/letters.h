/* Names cut down to the letters that an engine or a file format will take. The pool owns the
 * results, which may be empty. */
#ifndef MG_LETTERS_H
#define MG_LETTERS_H

#include "base/text.h"

/* Words of ASCII letters and digits, one space apart. Accents are dropped, Greek and Cyrillic are
 * spelled letter for letter, and other scripts are left out. */
mapgen_status mg_romanize(mg_pool *pool, const char **roman, const char *text);

/* The letters and digits of any script, as one word in capitals. */
mapgen_status mg_capitals(mg_pool *pool, const char **word, const char *text);

/* One line, in which each run of white space and control characters is a single space. */
mapgen_status mg_one_line(mg_pool *pool, const char **line, const char *text);

/* Whether the first `length` bytes of `word` are one of the space-separated `words`, in any
 * letter case. */
bool mg_is_among(const char *word, size_t length, const char *words);

#endif
