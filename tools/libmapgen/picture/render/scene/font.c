#include "picture/render/scene/font.h"

#include "base/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

extern const unsigned char mg_font_bytes[];
extern const long mg_font_size;

static const double boldness = 0.06;

enum {
    MOST_LETTERS = 48,
    LONGEST_LETTER = 4 /* in bytes */
};

void mg_font_clear(mg_font *font)
{
    if (font->library) {
        FT_Done_FreeType(font->library);
    }
    mg_pool_clear(&font->pool);
    *font = (mg_font){0};
}

static mapgen_status open_face(mg_font *font)
{
    if (!font->library && FT_Init_FreeType(&font->library) != 0) {
        return MAPGEN_NO_MEMORY;
    }
    if (!font->face &&
        FT_New_Memory_Face(font->library, mg_font_bytes, mg_font_size, 0, &font->face) != 0) {
        return MAPGEN_NO_MEMORY;
    }
    return MAPGEN_OK;
}

static double in_ems(const mg_font *font, FT_Pos length)
{
    return (double)length / font->face->units_per_EM;
}

static mg_place place_of(const mg_font *font, const FT_Vector *point)
{
    return (mg_place){in_ems(font, point->x), -in_ems(font, point->y)};
}

static int add_step(mg_font *font, mg_step step)
{
    return MG_PUSH(&font->pool, &font->steps, step) != MAPGEN_OK;
}

static int move_to(const FT_Vector *to, void *font)
{
    return add_step(font, (mg_step){'M', {[2] = place_of(font, to)}});
}

static int line_to(const FT_Vector *to, void *font)
{
    return add_step(font, (mg_step){'L', {[2] = place_of(font, to)}});
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *font)
{
    return add_step(
        font, (mg_step){'C', {place_of(font, first), place_of(font, second), place_of(font, to)}});
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *context)
{
    mg_font *font = context;
    mg_place start = font->steps.at[font->steps.count - 1].to[2];
    mg_place middle = place_of(font, control);
    mg_place end = place_of(font, to);
    return add_step(font, (mg_step){'C',
                                    {mg_between(start, middle, 2.0 / 3),
                                     mg_between(end, middle, 2.0 / 3), end}});
}

static mapgen_status load_glyph(mg_font *font, utf8proc_int32_t letter, bool is_bold)
{
    static const FT_Outline_Funcs tracer = {move_to, line_to, conic_to, cubic_to, 0, 0};
    MG_TRY(open_face(font));
    mg_glyph glyph = {.index = FT_Get_Char_Index(font->face, (FT_ULong)letter),
                      .steps.first = font->steps.count};
    if (FT_Load_Glyph(font->face, glyph.index, FT_LOAD_NO_SCALE) != 0) {
        return MAPGEN_NO_MEMORY;
    }
    FT_GlyphSlot slot = font->face->glyph;
    FT_Pos growth = is_bold && slot->advance.x ? lround(boldness * font->face->units_per_EM) : 0;
    FT_Outline_EmboldenXY(&slot->outline, growth, growth / 2);
    if (FT_Outline_Decompose(&slot->outline, &tracer, font) != 0) {
        return MAPGEN_NO_MEMORY;
    }
    glyph.advance = in_ems(font, slot->advance.x + growth);
    glyph.steps.count = font->steps.count - glyph.steps.first;
    return MG_PUSH(&font->pool, &font->glyphs, glyph);
}

static mapgen_status find_glyph(mg_font *font, int *glyph, utf8proc_int32_t letter, bool is_bold)
{
    uint64_t key = mg_pair_key(letter, is_bold);
    *glyph = mg_hash_get(&font->glyph_of_letter, key);
    if (*glyph != MG_NONE) {
        return MAPGEN_OK;
    }
    *glyph = font->glyphs.count;
    MG_TRY(load_glyph(font, letter, is_bold));
    return mg_hash_put(&font->pool, &font->glyph_of_letter, key, *glyph);
}

static mapgen_status keep_letters(mg_font *font, const char **tidy, bool *is_legible,
                                  const char *text)
{
    utf8proc_uint8_t kept[MOST_LETTERS * LONGEST_LETTER];
    utf8proc_ssize_t size = 0;
    *is_legible = true;
    for (int count = 1; *text && count <= MOST_LETTERS; count++) {
        utf8proc_int32_t letter = mg_take_letter(&text);
        const utf8proc_property_t *facts = utf8proc_get_property(letter);
        if (facts->category == UTF8PROC_CATEGORY_CF) {
            continue;
        }
        if (count == MOST_LETTERS && *text) {
            letter = 0x2026; /* an ellipsis */
        } else if (facts->category >= UTF8PROC_CATEGORY_ZS &&
                   facts->category <= UTF8PROC_CATEGORY_CC) {
            letter = ' ';
        }
        int glyph;
        MG_TRY(find_glyph(font, &glyph, letter, false));
        bool runs_backwards = facts->bidi_class == UTF8PROC_BIDI_CLASS_R ||
                              facts->bidi_class == UTF8PROC_BIDI_CLASS_AL;
        *is_legible = *is_legible && font->glyphs.at[glyph].index != 0 && !runs_backwards;
        size += utf8proc_encode_char(letter, kept + size);
    }
    return mg_copy_bytes(&font->pool, tidy, (const char *)kept, (size_t)size);
}

mapgen_status mg_font_tidy(mg_font *font, const char **tidy, bool *is_legible, const char *text)
{
    if (!mg_is_utf8(text, strlen(text))) {
        return keep_letters(font, tidy, is_legible, text);
    }
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
    mapgen_status status =
        composed ? keep_letters(font, tidy, is_legible, composed) : MAPGEN_NO_MEMORY;
    free(composed);
    return status;
}

mapgen_status mg_font_set(mg_font *font, mg_letters *letters, double *width, const char *text,
                          bool is_bold)
{
    *width = 0;
    unsigned previous = 0;
    while (*text) {
        int glyph;
        MG_TRY(find_glyph(font, &glyph, mg_take_letter(&text), is_bold));
        unsigned index = font->glyphs.at[glyph].index;
        FT_Vector kerning;
        if (previous &&
            FT_Get_Kerning(font->face, previous, index, FT_KERNING_UNSCALED, &kerning) == 0) {
            *width += in_ems(font, kerning.x);
        }
        if (letters) {
            MG_TRY(MG_PUSH(&font->pool, letters, (mg_letter){glyph, *width}));
        }
        *width += font->glyphs.at[glyph].advance;
        previous = index;
    }
    return MAPGEN_OK;
}
