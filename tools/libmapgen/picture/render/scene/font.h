/* The library's one font, as outlines. Lengths are in ems, with y down from the baseline.
 *
 * Letters are set side by side with kerning, which serves Latin, Greek and Cyrillic. */
#ifndef MG_FONT_H
#define MG_FONT_H

#include "base/hash.h"
#include "picture/draw/paths.h"

/* The height of a capital, which is what text is centred by. */
#define MG_CAP_HEIGHT 0.73

typedef struct mg_step {
    char verb; /* 'M', 'L' or 'C', as in SVG */
    mg_place to[3];
} mg_step;

typedef struct mg_glyph {
    unsigned index; /* FreeType's; 0 if the font lacks the letter */
    double advance;
    mg_span steps;
} mg_glyph;

typedef struct mg_letter {
    int glyph;
    double x;
} mg_letter;

typedef MG_ARRAY(mg_letter) mg_letters;

/* A zeroed font is ready. Its glyphs are those that have been used, in that order. */
typedef struct mg_font {
    mg_pool pool;
    struct FT_LibraryRec_ *library;
    struct FT_FaceRec_ *face;
    MG_ARRAY(mg_glyph) glyphs;
    MG_ARRAY(mg_step) steps;
    mg_hash glyph_of_letter;
} mg_font;

void mg_font_clear(mg_font *font);

/* A user's text as one line of bounded length, which the font owns. It is not legible if the font
 * lacks a letter, or if its script needs more than setting from left to right. */
mapgen_status mg_font_tidy(mg_font *font, const char **tidy, bool *is_legible, const char *text);

/* Measures tidy text, and appends it to `letters`, in the font's pool, unless that is NULL. */
mapgen_status mg_font_set(mg_font *font, mg_letters *letters, double *width, const char *text,
                          bool is_bold);

#endif
