/* Which names stand for which layer. */
#include "source/search/search.h"

#include <string.h>

/* What paint programs add to the names of layers that they copy, merge or import. */
static const char *const fillers[] = {"copy", "of",    "layer", "merged", "png",   "bmp",
                                      "tif",  "tiff",  "gif",   "kopie",  "von",   "copie",
                                      "de",   "copia", "di",    "kopia",  "kopio", "van"};

static bool spells(const char *text, size_t length, const char *word, size_t word_length)
{
    if (length != word_length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (mg_lower(text[i]) != word[i]) {
            return false;
        }
    }
    return true;
}

static bool spells_either_number(const char *text, size_t length, const char *plural)
{
    return spells(text, length, plural, strlen(plural)) ||
           spells(text, length, plural, strlen(plural) - 1);
}

static bool is_layer_word(const char *text, size_t length, mg_layer layer)
{
    return spells_either_number(text, length, mg_layer_words[layer]) ||
           (layer == MG_CENTERS && spells_either_number(text, length, "centres"));
}

static bool is_filler(const char *text, size_t length)
{
    for (int i = 0; i < MG_COUNT_OF(fillers); i++) {
        if (spells(text, length, fillers[i], strlen(fillers[i]))) {
            return true;
        }
    }
    return false;
}

/* A name with any other word does not fit: "Tile labels" and "Sea monsters" are not the map's
 * layers. */
mg_fit mg_name_fit(const char *name, size_t length, mg_layer layer)
{
    if (is_layer_word(name, length, layer)) {
        return MG_EXACT_FIT;
    }
    mg_fit fit = MG_NO_FIT;
    for (size_t start = 0; start < length;) {
        size_t end = start;
        while (end < length && mg_is_in_word(name[end])) {
            end++;
        }
        if (is_layer_word(name + start, end - start, layer)) {
            fit = MG_LOOSE_FIT;
        } else if (end > start && !is_filler(name + start, end - start)) {
            return MG_NO_FIT;
        }
        start = end + 1;
    }
    return fit;
}
