#include "model/letters.h"

#include "base/names.h"

#include <string.h>
#include <utf8proc.h>

enum {
    GREEK_ALPHA = 0x3b1,
    CYRILLIC_A = 0x430,
    MOST_PARTS = 18 /* of one character, when decomposed */
};

typedef utf8proc_int32_t character;

/* A space is written only once something follows it, so none leads, trails or repeats. */
typedef struct text_builder {
    mg_pool *pool;
    mg_text text;
    bool has_pending_space;
} text_builder;

static mapgen_status append(text_builder *to, character letter)
{
    if (to->has_pending_space && to->text.count > 0) {
        MG_TRY(MG_PUSH(to->pool, &to->text, ' '));
    }
    to->has_pending_space = false;
    MG_TRY(MG_RESERVE(to->pool, &to->text, sizeof letter));
    utf8proc_uint8_t *end = (utf8proc_uint8_t *)to->text.at + to->text.count;
    to->text.count += (int)utf8proc_encode_char(letter, end);
    return MAPGEN_OK;
}

static mapgen_status finish(text_builder *to, const char **result)
{
    MG_TRY(MG_PUSH(to->pool, &to->text, '\0'));
    *result = to->text.at;
    return MAPGEN_OK;
}

static bool is_mark(character letter)
{
    utf8proc_category_t category = utf8proc_category(letter);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static bool is_word_character(character letter)
{
    utf8proc_category_t category = utf8proc_category(letter);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

/* Takes a lower-case letter with no accent. Gives '_' for a silent letter or an accent, which is
 * dropped, and ' ' for anything else that has no Latin form, which separates words. */
static char nearest_latin(character letter)
{
    static const char greek[] = "avgdezitiklmnxoprsstyfhpo";
    static const char cyrillic[] = "abvgdezziiklmnoprstufhccss_y_euaeedgesiijlncki";
    static const character others[] = {0xdf,  0xe6,  0xf0,  0xf8,  0xfe, 0x111,
                                       0x127, 0x131, 0x142, 0x153, 0x259};
    static const char for_others[] = "sadotdhiloe";
    if (letter < 0x80) {
        return (char)(is_word_character(letter) ? letter : ' ');
    }
    if (letter >= GREEK_ALPHA && letter < GREEK_ALPHA + (int)strlen(greek)) {
        return greek[letter - GREEK_ALPHA];
    }
    if (letter >= CYRILLIC_A && letter < CYRILLIC_A + (int)strlen(cyrillic)) {
        return cyrillic[letter - CYRILLIC_A];
    }
    for (int i = 0; i < MG_COUNT_OF(others); i++) {
        if (others[i] == letter) {
            return for_others[i];
        }
    }
    return is_mark(letter) ? '_' : ' ';
}

static mapgen_status append_in_latin(text_builder *to, character letter)
{
    character small = utf8proc_tolower(letter);
    char latin = nearest_latin(small);
    to->has_pending_space |= latin == ' ';
    if (latin == ' ' || latin == '_') {
        return MAPGEN_OK;
    }
    return append(to, small == letter ? latin : mg_upper(latin));
}

mapgen_status mg_romanize(mg_pool *pool, const char **roman, const char *text)
{
    text_builder to = {.pool = pool};
    while (*text) {
        character parts[MOST_PARTS];
        utf8proc_ssize_t count = utf8proc_decompose_char(
            mg_take_letter(&text), parts, MOST_PARTS, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
        for (int i = 0; i < count && i < MOST_PARTS; i++) {
            MG_TRY(append_in_latin(&to, parts[i]));
        }
    }
    return finish(&to, roman);
}

mapgen_status mg_capitals(mg_pool *pool, const char **word, const char *text)
{
    text_builder to = {.pool = pool};
    /* Folding splits the letters that have no single capital, such as the German sharp s. */
    MG_TRY(mg_fold(pool, &text, text));
    while (*text) {
        character letter = mg_take_letter(&text);
        if (is_word_character(letter)) {
            MG_TRY(append(&to, utf8proc_toupper(letter)));
        }
    }
    return finish(&to, word);
}

mapgen_status mg_one_line(mg_pool *pool, const char **line, const char *text)
{
    text_builder to = {.pool = pool};
    while (*text) {
        character letter = mg_take_letter(&text);
        utf8proc_category_t category = utf8proc_category(letter);
        if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC) {
            to.has_pending_space = true;
        } else {
            bool is_noncharacter = letter == 0xfffe || letter == 0xffff;
            MG_TRY(append(&to, is_noncharacter ? MG_REPLACEMENT_LETTER : letter));
        }
    }
    return finish(&to, line);
}

bool mg_is_among(const char *word, size_t length, const char *words)
{
    while (*words) {
        size_t size = strcspn(words, " ");
        size_t same = 0;
        while (size == length && same < size && mg_lower(word[same]) == mg_lower(words[same])) {
            same++;
        }
        if (size == length && same == size) {
            return true;
        }
        words += size + (words[size] == ' ');
    }
    return false;
}
