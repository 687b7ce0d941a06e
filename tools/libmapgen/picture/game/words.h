/* Typed text as a row of words, whatever stands between them. */
#ifndef MG_WORDS_H
#define MG_WORDS_H

#include "base/text.h"

/* Those of a longer text, which can be no name or order, are left out. */
#define MG_MOST_WORDS 1000

typedef struct mg_word {
    const char *plain; /* in lower case, without accents or apostrophes; "-" for a dash or arrow */
    int start, end;    /* in the text */
    bool is_dash;
    bool is_hyphen;  /* a dash that could be part of a name: no arrow, and no space beside it */
    bool is_set_off; /* it follows a slash or an opening bracket */
} mg_word;

typedef struct mg_words {
    const char *text; /* borrowed */
    MG_ARRAY(mg_word) list;
} mg_words;

/* The words from `first` up to `end - 1`. */
typedef struct mg_phrase {
    int first, end;
} mg_phrase;

/* The pool owns what these make. */
mapgen_status mg_words_split(mg_pool *pool, mg_words *words, const char *text);
mapgen_status mg_phrase_typed(mg_pool *pool, const char **typed, const mg_words *words,
                              mg_phrase phrase);
/* The plain words with a space between them, and no dashes. */
mapgen_status mg_phrase_plain(mg_pool *pool, const char **plain, const mg_words *words,
                              mg_phrase phrase);
mapgen_status mg_text_plain(mg_pool *pool, const char **plain, const char *text);

/* Where `plain`, which may be several words, ends if it stands at word `at`. Else MG_NONE. */
int mg_words_match(const mg_words *words, int at, const char *plain);
/* The same for the first that fits of a list that ends in NULL. */
int mg_words_match_any(const mg_words *words, int at, const char *const *choices);

#endif
