/* Replacing the characters that a format cannot hold. */
#include "write/gis/parts.h"

#include "model/letters.h"

#include <utf8proc.h>

typedef bool letter_test(utf8proc_int32_t letter);

/* GDAL writes the others into XML that nothing can read, or drops them in silence. */
static bool suits_xml(utf8proc_int32_t letter)
{
    bool is_space = letter == '\t' || letter == '\n' || letter == '\r';
    return is_space || (letter >= ' ' && letter != 0xfffe && letter != 0xffff);
}

static bool suits_one_line(utf8proc_int32_t letter)
{
    return letter != '\n' && letter != '\r';
}

/* As in the name of an XML element, which GML makes of a field's. */
static bool suits_plain_name(utf8proc_int32_t letter)
{
    if (letter < 0xc0) {
        return letter < 0x80 && (mg_is_letter((char)letter) || mg_is_digit((char)letter));
    }
    utf8proc_category_t category = utf8proc_category(letter);
    return letter < 0xd800 && category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MC;
}

static mapgen_status replace_unsuited(mg_pool *pool, const char **text, letter_test *suits,
                                      const char *replacement)
{
    mg_text changed = {0};
    const char *rest = *text;
    for (const char *at = rest; *at;) {
        utf8proc_int32_t letter;
        int size = mg_max((int)utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &letter), 1);
        if (!suits(letter)) {
            MG_TRY(mg_append(pool, &changed, "%.*s%s", (int)(at - rest), rest, replacement));
            rest = at + size;
        }
        at += size;
    }
    return changed.at ? mg_format(pool, text, "%s%s", changed.at, rest) : MAPGEN_OK;
}

mapgen_status mg_spell_for_xml(mg_pool *pool, const char **text)
{
    return replace_unsuited(pool, text, suits_xml, "\xef\xbf\xbd");
}

mapgen_status mg_spell_on_one_line(mg_pool *pool, const char **text)
{
    return replace_unsuited(pool, text, suits_one_line, " ");
}

mapgen_status mg_spell_plainly(mg_pool *pool, const char **text)
{
    return replace_unsuited(pool, text, suits_plain_name, "_");
}
