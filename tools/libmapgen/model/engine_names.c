#include "model/engine_names.h"

#include "base/names.h"
#include "model/letters.h"

#include <string.h>

static const struct {
    const char *meaning, *words;
} keywords[] = {
    {"", "the move moves moving attack attacks attacking is will in at on to"},
    {"a", "army"},
    {"f", "fleet"},
    {"w", "wing"},
    {"r", "retreat retreats retreating"},
    {"s", "support supports supporting"},
    {"c", "convoy convoys convoying"},
    {"h", "hold holds holding"},
    {"b", "build builds building"},
    {"d", "disband disbands disbanding destroy destroys destroying remove removes removing"},
    {"v", "waive waives waiving waived"},
    {"k", "keep keeps keeping"},
    {"p", "proxy proxies proxying"},
    {"nc", "nc"},
    {"sc", "sc"},
    {"ec", "ec"},
    {"wc", "wc"},
    {"via", "via"},
    /* These become punctuation. */
    {"", "of from with void tsr through over by dislodged or bounce cut destroyed"},
};

/* A line of a map file that starts with one of these names no power. */
static const char directives[] =
    "victory uses begin rule rules owns centers inhabits home homes units dummy dummies drop amend "
    "water land coast port shut unplayed neutral unowned";

const char *mg_keyword_meaning(const char *word, size_t length)
{
    for (int i = 0; i < MG_COUNT_OF(keywords); i++) {
        if (mg_is_among(word, length, keywords[i].words)) {
            return keywords[i].meaning;
        }
    }
    return NULL;
}

const char *mg_keywords_at(int index)
{
    return index < MG_COUNT_OF(keywords) ? keywords[index].words : NULL;
}

/* The engine would read a word of one letter as an order, and one of three as a place. */
static bool can_name_power(const char *word)
{
    int letters = mg_count_letters(word);
    return (letters == 2 || letters > MG_CODE_LENGTH) && !mg_keyword_meaning(word, strlen(word)) &&
           !mg_is_among(word, strlen(word), directives);
}

static mapgen_status name_powers(mg_pool *pool, const char **words, const mapgen_map *map)
{
    mg_names taken = {0};
    for (int i = 0; i < map->powers.count; i++) {
        const mg_power *power = &map->powers.at[i];
        MG_TRY(mg_capitals(pool, &words[i], mg_power_title(power)));
        if (!can_name_power(words[i])) {
            MG_TRY(mg_format(pool, &words[i], "POWER%s", words[i]));
        }
        MG_TRY(mg_names_claim(pool, &taken, &words[i], "", 2, i + 1));
    }
    return MAPGEN_OK;
}

static mapgen_status name_coasts(mg_pool *pool, const char **words, const mapgen_map *map)
{
    mg_names taken = {0};
    int number = 0;
    for (int i = 0; i < map->coasts.count; i++) {
        if (i > 0 && map->coasts.at[i].area != map->coasts.at[i - 1].area) {
            taken = (mg_names){0};
            number = 0;
        }
        MG_TRY(mg_romanize(pool, &words[i], map->coasts.at[i].name));
        MG_TRY(mg_capitals(pool, &words[i], *words[i] ? words[i] : "C"));
        MG_TRY(mg_names_claim(pool, &taken, &words[i], "", 2, ++number));
    }
    return MAPGEN_OK;
}

mapgen_status mg_engine_names_make(mg_pool *pool, mg_engine_names *names, const mapgen_map *map)
{
    MG_TRY(MG_NEW(pool, names->coasts, map->coasts.count));
    MG_TRY(MG_NEW(pool, names->powers, map->powers.count));
    MG_TRY(name_coasts(pool, names->coasts, map));
    return name_powers(pool, names->powers, map);
}
