/* Names that are not read, but come near to one that is. */
#include "base/names.h"
#include "source/search/search.h"
#include "source/text/find.h"

#include <string.h>

enum {
    WORD_BYTES = 32,
    LONG_WORD = 7 /* a typo in a shorter one often makes another word: "seals", "costs" */
};

/* Words that leave a name meaning the same thing. */
static const char *const decorations[] = {
    "final",   "new",    "old",     "latest", "draft",    "wip",    "fix",    "fixed",
    "edit",    "edited", "updated", "export", "exported", "backup", "bak",    "ver",
    "version", "rev",    "my",      "copy",   "of",       "layer",  "supply", "map",
    "mask",    "marks",  "dots",    "zones",  "tiles",    "sheet",  "png",    "bmp",
    "jpg",     "xcf",    "csv",     "json",   NULL};

/* Words that make it the name of something else. */
static const char *const other_things[] = {
    "label",     "labels",  "names",      "text",      "legend",   "notes",
    "icons",     "texture", "borders",    "outline",   "outlines", "sketch",
    "reference", "preview", "screenshot", "thumbnail", "the",      NULL};

/* As between "Supply" and "Centers". */
static bool starts_camel_word(const char *at)
{
    return at[0] != mg_upper(at[0]) && at[1] != mg_lower(at[1]);
}

/* Copies the next word in lower case, or as much as fits. False if none is left. */
static bool take_word(const char **at, const char *end, char word[WORD_BYTES])
{
    while (*at < end && !mg_is_in_word(**at)) {
        ++*at;
    }
    size_t length = 0;
    for (bool ended = false; !ended && *at < end && mg_is_in_word(**at); ++*at) {
        if (length < WORD_BYTES - 1) {
            word[length++] = mg_lower(**at);
        }
        ended = starts_camel_word(*at);
    }
    word[length] = '\0';
    return length > 0;
}

static bool is_decoration(const char *word)
{
    return strlen(word) == 1 || mg_is_listed(word, decorations);
}

/* Whether `word` is `wanted`, perhaps joined to a decoration: "centersfinal", "supplycenters". */
static bool holds_word(const char *word, const char *wanted)
{
    const char *found = strstr(word, wanted);
    if (!found) {
        return false;
    }
    char before[WORD_BYTES] = "";
    memcpy(before, word, (size_t)(found - word));
    const char *after = found + strlen(wanted);
    return (!*before || mg_is_listed(before, decorations)) && (!*after || is_decoration(after));
}

/* Whether `word` is the singular of `wanted`, or a typo of it. */
static bool resembles(const char *word, const char *wanted)
{
    size_t length = strlen(word);
    bool is_singular = strncmp(word, wanted, length) == 0 && strcmp(wanted + length, "s") == 0;
    return is_singular || (strlen(wanted) >= LONG_WORD && mg_slips_between(word, wanted) == 1);
}

static bool is_typo(const char *name, size_t length, const char *wanted)
{
    char whole[WORD_BYTES] = "";
    memcpy(whole, name, length < WORD_BYTES ? length : 0);
    return mg_slips_between(whole, wanted) <= 1;
}

/* A plural names the thing itself, while a singular mostly qualifies the word that follows. */
mg_nearness mg_word_nearness(const char *name, size_t length, const char *wanted)
{
    if (is_typo(name, length, wanted)) {
        return MG_VERY_NEAR;
    }
    mg_nearness nearness = MG_FAR;
    bool has_other_words = false;
    char word[WORD_BYTES];
    for (const char *at = name; take_word(&at, name + length, word);) {
        if (holds_word(word, wanted)) {
            nearness = MG_AMONG_WORDS;
        } else if (resembles(word, wanted)) {
            nearness = nearness == MG_FAR ? MG_LAST_WORD : nearness;
        } else if (mg_is_listed(word, other_things)) {
            return MG_FAR;
        } else if (!is_decoration(word)) {
            has_other_words = true;
            nearness = nearness == MG_LAST_WORD ? MG_FAR : nearness;
        }
    }
    return nearness == MG_FAR || has_other_words ? nearness : MG_VERY_NEAR;
}

mg_nearness mg_layer_nearness(const char *name, size_t length, mg_layer layer)
{
    if (mg_name_fit(name, length, layer) != MG_NO_FIT) {
        return MG_VERY_NEAR;
    }
    mg_nearness usual = mg_word_nearness(name, length, mg_layer_words[layer]);
    mg_nearness british = layer == MG_CENTERS ? mg_word_nearness(name, length, "centres") : MG_FAR;
    return usual > british ? usual : british;
}

mg_nearness mg_nearness_of_tiles(const char *name, size_t length, mg_layer layer)
{
    mg_nearness nearness = mg_layer_nearness(name, length, layer);
    bool says_tiles = mg_layer_nearness(name, length, MG_TILES) != MG_FAR;
    return says_tiles || nearness < MG_AMONG_WORDS ? MG_FAR : nearness;
}
