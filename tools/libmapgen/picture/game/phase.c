#include "picture/game/phase.h"

#include "picture/game/words.h"

#include <string.h>

typedef struct term {
    char letter;
    const char *title;
    const char *spellings[9];
} term;

static const term seasons[] = {
    {'S', "Spring", {"spring"}}, {'F', "Fall", {"fall", "autumn"}}, {'W', "Winter", {"winter"}}};
static const term *const winter = &seasons[2];

static const term kinds[] = {
    [MG_MOVEMENT] = {'M', "Movement", {"movement", "movements", "move", "moves", "diplomacy"}},
    [MG_RETREATS] = {'R', "Retreats", {"retreat", "retreats"}},
    [MG_ADJUSTMENTS] = {'A', "Adjustments", {"adjustment", "adjustments", "build", "builds"}}};

typedef struct date {
    const term *season, *kind;
    const char *year;
    int year_length;
} date;

static const term *term_lettered(const term *terms, int count, char letter)
{
    for (int i = 0; i < count; i++) {
        if (mg_lower(terms[i].letter) == letter) {
            return &terms[i];
        }
    }
    return NULL;
}

static const term *term_among(const term *terms, int count, const mg_words *words)
{
    for (int at = 0; at < words->list.count; at++) {
        for (int i = 0; i < count; i++) {
            if (mg_words_match_any(words, at, terms[i].spellings) != MG_NONE) {
                return &terms[i];
            }
        }
    }
    return NULL;
}

static int count_digits(const char *text)
{
    return (int)strspn(text, "0123456789");
}

/* "f1901m", or "f1901". */
static bool read_code(date *when, const mg_words *words)
{
    if (words->list.count != 1) {
        return false;
    }
    const char *code = words->list.at[0].plain;
    *when = (date){.year = code + 1, .year_length = count_digits(code + 1)};
    const char *rest = when->year + when->year_length;
    when->season = term_lettered(seasons, MG_COUNT_OF(seasons), *code);
    when->kind = term_lettered(kinds, MG_COUNT_OF(kinds), *rest);
    return when->season && when->year_length && !rest[when->kind != NULL];
}

/* The year stays unknown if more is said than a season, a year and a kind. */
static date read_prose(const mg_words *words)
{
    date when = {.season = term_among(seasons, MG_COUNT_OF(seasons), words),
                 .kind = term_among(kinds, MG_COUNT_OF(kinds), words)};
    int others = -(when.season != NULL) - (when.kind != NULL);
    for (int i = 0; i < words->list.count; i++) {
        const mg_word *word = &words->list.at[i];
        if (!when.year && !word->plain[count_digits(word->plain)]) {
            when.year = word->plain;
            when.year_length = count_digits(word->plain);
        } else {
            others += !word->is_dash;
        }
    }
    when.year = others ? NULL : when.year;
    return when;
}

mapgen_status mg_phase_read(mg_pool *pool, mg_phase *phase, bool *says_kind, const char *text)
{
    mg_words words;
    MG_TRY(mg_words_split(pool, &words, text));
    if (words.list.count == 1 && mg_words_match(&words, 0, "completed") != MG_NONE) {
        *phase = (mg_phase){.title = "Completed", .kind = MG_COMPLETED};
        *says_kind = true;
        return MAPGEN_OK;
    }
    date when;
    bool is_code = read_code(&when, &words);
    when = is_code ? when : read_prose(&words);
    *says_kind = when.kind != NULL;
    if (!when.kind) {
        when.kind = &kinds[when.season == winter ? MG_ADJUSTMENTS : MG_MOVEMENT];
    }
    *phase = (mg_phase){.kind = (mg_phase_kind)(when.kind - kinds)};
    if (when.season && when.year && *says_kind) {
        MG_TRY(mg_format(pool, &phase->code, "%c%.*s%c", when.season->letter, when.year_length,
                         when.year, when.kind->letter));
    }
    if (!is_code) {
        return mg_copy(pool, &phase->title, text);
    }
    return mg_format(pool, &phase->title, "%s %.*s%s%s", when.season->title, when.year_length,
                     when.year, *says_kind ? ", " : "", *says_kind ? when.kind->title : "");
}

static mapgen_status usual_name(mg_pool *pool, const char **name, const char *text)
{
    mg_phase phase;
    bool says_kind;
    MG_TRY(mg_phase_read(pool, &phase, &says_kind, text));
    return mg_text_plain(pool, name, phase.code ? phase.code : phase.title);
}

mapgen_status mg_same_phase(const char *a, const char *b, bool *is_same)
{
    mg_pool scratch = {0};
    mapgen_status status = usual_name(&scratch, &a, a);
    if (status == MAPGEN_OK) {
        status = usual_name(&scratch, &b, b);
    }
    *is_same = status == MAPGEN_OK && strcmp(a, b) == 0;
    mg_pool_clear(&scratch);
    return status;
}
