/* Three-letter codes that recall the names of their areas.
 *
 * Every area has its first choice before any has its second, so a new area can take a code from
 * another only if both have the same first choice. */
#include "base/names.h"
#include "model/engine_names.h"
#include "model/letters.h"

#include <string.h>

enum {
    LETTERS = 26,
    ENDINGS = 36,
    CODE_COUNT = LETTERS * LETTERS * ENDINGS,
    MOST_LETTERS = 16, /* of a name, that a code may be picked from */
    MOST_WORDS = 3,
    CONTESTED = -2
};

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
static const char qualifiers[] = "north south east west northern southern eastern western "
                                 "upper lower central mid inner outer new old great san saint";

typedef struct code_maker {
    mg_pool *pool;
    mapgen_map *map;
    const char **latin_names;
    bool *is_taken; /* by code */
    int *owners;    /* by code: the area whose id, name or code it is, MG_NONE or CONTESTED */
    int *tried;     /* by code: how many from it on offer_any has tried */
} code_maker;

/* The code's index among all possible ones, or MG_NONE. The engine's map file marks a border that
 * armies cannot cross by writing the code in lower case after its first letter, so the second
 * character must be a letter too. */
static int number_of(const char *code)
{
    if (!code || !mg_is_letter(code[0]) || !mg_is_letter(code[1]) || !code[2] ||
        code[MG_CODE_LENGTH]) {
        return MG_NONE;
    }
    const char *last = strchr(alphabet, mg_upper(code[2]));
    if (!last) {
        return MG_NONE;
    }
    int ending = (int)(last - alphabet);
    return ((mg_upper(code[0]) - 'A') * LETTERS + mg_upper(code[1]) - 'A') * ENDINGS + ending;
}

static bool has_code(const code_maker *work, int area)
{
    return work->map->areas.at[area].export_code != NULL;
}

static mapgen_status assign(code_maker *work, int area, int number)
{
    const char code[] = {alphabet[number / ENDINGS / LETTERS], alphabet[number / ENDINGS % LETTERS],
                         alphabet[number % ENDINGS], '\0'};
    if (has_code(work, area) || work->is_taken[number]) {
        return MAPGEN_OK;
    }
    work->is_taken[number] = true;
    return mg_copy(&work->map->pool, &work->map->areas.at[area].export_code, code);
}

/* Gives a made-up code, if the area has none yet and the code could mean no other. */
static mapgen_status offer_number(code_maker *work, int area, int number)
{
    bool is_free = number != MG_NONE && !work->is_taken[number] &&
                   (work->owners[number] == MG_NONE || work->owners[number] == area);
    return is_free ? assign(work, area, number) : MAPGEN_OK;
}

static mapgen_status offer(code_maker *work, int area, char first, char second, char third)
{
    return offer_number(work, area, number_of((const char[]){first, second, third, '\0'}));
}

static mapgen_status reserve_code(code_maker *work, int area, const char *text)
{
    if (!text) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_fold(work->pool, &text, text));
    int number = number_of(text);
    if (number != MG_NONE) {
        int *owner = &work->owners[number];
        *owner = *owner == MG_NONE || *owner == area ? area : CONTESTED;
    }
    return MAPGEN_OK;
}

static mapgen_status prepare_area(code_maker *work, int index)
{
    const mg_area *area = &work->map->areas.at[index];
    MG_TRY(reserve_code(work, index, area->id));
    MG_TRY(reserve_code(work, index, area->name));
    MG_TRY(reserve_code(work, index, area->code));
    const char **latin = &work->latin_names[index];
    MG_TRY(mg_romanize(work->pool, latin, area->name ? area->name : ""));
    *latin += strspn(*latin, "0123456789 ");
    if (!**latin) {
        MG_TRY(mg_romanize(work->pool, latin, area->code ? area->code : ""));
        *latin += strspn(*latin, "0123456789 ");
    }
    if (strlen(*latin) < 2) {
        MG_TRY(mg_romanize(work->pool, latin, area->id));
    }
    if (mg_is_among(*latin, strcspn(*latin, " "), "the") && strchr(*latin, ' ')) {
        *latin = strchr(*latin, ' ') + 1;
    }
    int own = number_of(area->code);
    return own == MG_NONE ? MAPGEN_OK : assign(work, index, own);
}

/* A name's first letters with no spaces, and where its first words start among them. */
typedef struct spelling {
    char letters[MOST_LETTERS + 1];
    int count;
    const char *words[MOST_WORDS];
    int word_count;
} spelling;

static spelling spell(const char *latin)
{
    spelling name = {0};
    for (const char *at = latin; *at; at++) {
        if ((at == latin || at[-1] == ' ') && name.word_count < MOST_WORDS) {
            name.words[name.word_count++] = at;
        }
        if (*at != ' ' && name.count < MOST_LETTERS) {
            name.letters[name.count++] = *at;
        }
    }
    return name;
}

/* TILE_1 is TAA and TILE_28 is TBB. Gulf of Lyon is GOL, North Africa NAF and Paris PAR. */
static mapgen_status offer_first_choice(code_maker *work, int area)
{
    spelling name = spell(work->latin_names[area]);
    const char *const *words = name.words;
    int number;
    if (name.word_count == 2 && mg_parse_int(words[1], &number) && number > 0 &&
        number <= LETTERS * LETTERS) {
        return offer(work, area, words[0][0], alphabet[(number - 1) / LETTERS],
                     alphabet[(number - 1) % LETTERS]);
    }
    if (name.word_count == MOST_WORDS) {
        return offer(work, area, words[0][0], words[1][0], words[2][0]);
    }
    if (name.word_count == 2 && mg_is_among(words[0], strcspn(words[0], " "), qualifiers)) {
        return offer(work, area, words[0][0], words[1][0], words[1][1]);
    }
    return offer(work, area, name.letters[0], name.letters[1], name.letters[2]);
}

static bool is_vowel(char letter)
{
    return strchr("AEIOU", mg_upper(letter)) != NULL;
}

/* The first letter and any later two, in their order: Norway may be NRW. */
static mapgen_status offer_pairs(code_maker *work, int area, const spelling *name, bool with_vowels)
{
    for (int i = 1; i < name->count; i++) {
        for (int j = i + 1; j < name->count; j++) {
            if (with_vowels || (!is_vowel(name->letters[i]) && !is_vowel(name->letters[j]))) {
                MG_TRY(offer(work, area, name->letters[0], name->letters[i], name->letters[j]));
            }
        }
    }
    return MAPGEN_OK;
}

static mapgen_status offer_other_choices(code_maker *work, int area)
{
    spelling name = spell(work->latin_names[area]);
    const char *letters = name.letters;
    MG_TRY(offer(work, area, letters[0], letters[1], letters[2]));
    if (name.word_count > 1) {
        MG_TRY(offer(work, area, letters[0], letters[1], name.words[1][0]));
    }
    MG_TRY(offer_pairs(work, area, &name, false));
    return offer_pairs(work, area, &name, true);
}

/* The next free code after the name's first two letters and a digit. */
static mapgen_status offer_any(code_maker *work, int area)
{
    spelling name = spell(work->latin_names[area]);
    int start = number_of((const char[]){name.letters[0], name.letters[1], '1', '\0'});
    if (start == MG_NONE) {
        start = number_of(work->map->areas.at[area].kind == MG_SEA ? "SE1" : "TI1");
    }
    /* Thousands of areas may start alike, so each goes on from where the last one stopped. */
    for (int *tried = &work->tried[start]; *tried < CODE_COUNT && !has_code(work, area); ++*tried) {
        MG_TRY(offer_number(work, area, (start + *tried) % CODE_COUNT));
    }
    return MAPGEN_OK;
}

/* An area whose id or name will do as a code. */
static mapgen_status offer_as_spelled(code_maker *work, int area)
{
    MG_TRY(offer_number(work, area, number_of(work->map->areas.at[area].id)));
    return offer_number(work, area, number_of(work->latin_names[area]));
}

static void take_keywords(code_maker *work, const char *words)
{
    for (const char *at = words; *at; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        if (length == MG_CODE_LENGTH) {
            work->is_taken[number_of((const char[]){at[0], at[1], at[2], '\0'})] = true;
        }
        at += length;
    }
}

static mapgen_status give_codes(code_maker *work)
{
    static mapgen_status (*const rounds[])(code_maker *, int) = {
        prepare_area, offer_as_spelled, offer_first_choice, offer_other_choices, offer_any};
    MG_TRY(MG_NEW(work->pool, work->latin_names, work->map->areas.count));
    MG_TRY(MG_NEW(work->pool, work->is_taken, CODE_COUNT));
    MG_TRY(MG_NEW(work->pool, work->tried, CODE_COUNT));
    MG_TRY(mg_new_indexes(work->pool, &work->owners, CODE_COUNT));
    for (int i = 0; mg_keywords_at(i); i++) {
        take_keywords(work, mg_keywords_at(i));
    }
    for (int round = 0; round < MG_COUNT_OF(rounds); round++) {
        for (int area = 0; area < work->map->areas.count; area++) {
            MG_TRY(has_code(work, area) ? MAPGEN_OK : rounds[round](work, area));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_give_export_codes(mapgen_map *map)
{
    if (map->areas.count > MG_MOST_CODED_AREAS) {
        return MAPGEN_OK;
    }
    mg_pool scratch = {0};
    mapgen_status status = give_codes(&(code_maker){.pool = &scratch, .map = map});
    mg_pool_clear(&scratch);
    return status;
}
