#include "picture/game/notation.h"

#include <limits.h>
#include <string.h>

enum {
    MOST_STEPS = 1000 /* for one form */
};

typedef enum part {
    END,
    /* Words. */
    ARMY,
    NAVY,
    HOLDS,
    MOVES,
    SUPPORTS,
    CONVOYS,
    RETREATS,
    BUILDS,
    DISBANDS,
    WAIVES,
    VIA,
    IN,
    /* Either ARMY or NAVY. */
    UNIT,
    AIDED_UNIT,
    NATIONALITY,
    /* Areas, in the order of mg_order_role. */
    ACTOR,
    AIDED,
    TARGET,
    /* One sea of a convoy's route, and the dash after it. */
    ROUTE,
    /* Added to a part that may be left out. */
    MAYBE = 0x100
} part;

/* Of two that begin alike, the longer comes first. */
static const char *const spellings[UNIT][14] = {
    [ARMY] = {"army", "a"},
    [NAVY] = {"fleet", "navy", "f", "n"},
    [HOLDS] = {"hold", "holds", "h", "stand", "stands", "to hold", "xxx"},
    [MOVES] = {"-", "to", "moves to", "move to", "moves -", "move -", "moves", "move", "m",
               "attacks", "attack"},
    [SUPPORTS] = {"support hold", "support move", "supports", "support", "sup", "supp", "s"},
    [CONVOYS] = {"convoy", "convoys", "c"},
    [RETREATS] = {"retreat", "retreats", "r"},
    [BUILDS] = {"build", "builds", "b"},
    [DISBANDS] = {"disband", "disbands", "d", "remove", "removes", "destroy"},
    [WAIVES] = {"waive", "waives", "waived"},
    [VIA] = {"via convoy", "via c", "by convoy", "via"},
    [IN] = {"in", "at"}};

#define SUBJECT MAYBE | UNIT, MAYBE | IN, ACTOR
#define OBJECT MAYBE | NATIONALITY, MAYBE | AIDED_UNIT, MAYBE | IN, AIDED

static const struct {
    mg_verb verb;
    int parts[12];
} forms[] = {{MG_HOLD, {SUBJECT, HOLDS}},
             {MG_MOVE, {SUBJECT, MOVES, MAYBE | ROUTE, TARGET, MAYBE | VIA}},
             {MG_SUPPORT_HOLD, {SUBJECT, SUPPORTS, OBJECT, MAYBE | HOLDS}},
             {MG_SUPPORT_MOVE, {SUBJECT, SUPPORTS, OBJECT, MOVES, TARGET, MAYBE | VIA}},
             {MG_CONVOY, {SUBJECT, CONVOYS, OBJECT, MOVES, TARGET, MAYBE | VIA}},
             {MG_RETREAT, {SUBJECT, RETREATS, MAYBE | MOVES, TARGET}},
             {MG_RETREAT, {RETREATS, SUBJECT, MOVES, TARGET}},
             {MG_BUILD, {SUBJECT, BUILDS}},
             {MG_BUILD, {BUILDS, SUBJECT}},
             {MG_BUILD, {WAIVES, MAYBE | BUILDS}},
             {MG_DISBAND, {SUBJECT, DISBANDS}},
             {MG_DISBAND, {DISBANDS, SUBJECT}}};

typedef struct answer {
    bool is_known;
    const mg_name *area;
} answer;

typedef struct search {
    mg_reader *reader;
    const mg_words *words;
    mg_parse *parse;
    answer *answers; /* for each phrase that could be a name, since every form asks again */
    int best_score;
    int steps_left; /* names made of one another could otherwise be split in countless ways */
} search;

static mapgen_status match(search *s, const int *parts, int at, mg_reading reading);

/* Readings are ranked by whether the unit exists, then by whole names, then by unit words. */
static void offer(search *s, const mg_reading *reading)
{
    int score = reading->unit_words;
    for (int role = 0; role < MG_ROLE_COUNT; role++) {
        score -= reading->mentions[role].area ? 4 : 0;
    }
    const mg_name *actor = reading->mentions[MG_ACTOR].area;
    if (actor && reading->verb != MG_BUILD && mg_unit_in(s->reader, actor->index, false)) {
        score += 16;
    }
    if (score > s->best_score) {
        s->best_score = score;
        s->parse->is_read = true;
        s->parse->reading = *reading;
    }
}

static mapgen_status find_area(search *s, mg_phrase name, const mg_name **area)
{
    answer *found = &s->answers[name.first * s->reader->longest_name + name.end - name.first - 1];
    if (!found->is_known) {
        MG_TRY(mg_area_called(s->reader, s->words, name, &found->area));
        found->is_known = true;
    }
    *area = found->area;
    return MAPGEN_OK;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than the words of one order */

static mapgen_status match_after_sea(search *s, const int *parts, int at, mg_reading reading)
{
    if (at == s->words->list.count || !s->words->list.at[at].is_dash) {
        return MAPGEN_OK;
    }
    reading.says_via = true;
    return match(s, parts, at + 1, reading);
}

static mapgen_status match_after_area(search *s, const int *parts, int at, mg_reading reading,
                                      const mg_name *area)
{
    mg_mention *mention = &reading.mentions[*parts - ACTOR];
    *mention = (mg_mention){.area = area};
    MG_TRY(mg_coast_called(s->reader, area->index, s->words, at, &mention->coast_name,
                           &mention->coast));
    return match(s, parts + 1, mention->coast_name.end, reading);
}

static mapgen_status match_area(search *s, const int *parts, int at, mg_reading reading)
{
    s->parse->wants_area |= at == s->parse->stuck_at;
    int last = mg_min(s->words->list.count, at + s->reader->longest_name);
    for (int end = last; end > at; end--) {
        const mg_name *area;
        MG_TRY(find_area(s, (mg_phrase){at, end}, &area));
        if (area && (*parts & ~MAYBE) != ROUTE) {
            MG_TRY(match_after_area(s, parts, end, reading, area));
        } else if (area && s->reader->map->areas.at[area->index].kind == MG_SEA) {
            MG_TRY(match_after_sea(s, parts, end, reading));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status match_unit(search *s, const int *parts, int at, mg_reading reading)
{
    int army_end = mg_words_match_any(s->words, at, spellings[ARMY]);
    int end = army_end != MG_NONE ? army_end : mg_words_match_any(s->words, at, spellings[NAVY]);
    if (end == MG_NONE) {
        return MAPGEN_OK;
    }
    if ((*parts & ~MAYBE) == UNIT) {
        reading.unit = army_end != MG_NONE ? MG_ARMY : MG_NAVY;
    }
    reading.unit_words++;
    return match(s, parts + 1, end, reading);
}

/* Only before a unit word: in "S ENG - BRE", ENG is the Channel. */
static mapgen_status match_nationality(search *s, const int *parts, int at, mg_reading reading)
{
    if (at == s->words->list.count || !mg_is_nationality(s->reader, s->words->list.at[at].plain)) {
        return MAPGEN_OK;
    }
    return match_unit(s, parts + 1, at + 1, reading);
}

static mapgen_status match_words(search *s, const int *parts, int at, mg_reading reading)
{
    int wanted = *parts & ~MAYBE;
    reading.says_via |= wanted == VIA && reading.verb == MG_MOVE;
    reading.is_waiver |= wanted == WAIVES;
    for (const char *const *spelling = spellings[wanted]; *spelling; spelling++) {
        int end = mg_words_match(s->words, at, *spelling);
        if (end != MG_NONE) {
            MG_TRY(match(s, parts + 1, end, reading));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status match(search *s, const int *parts, int at, mg_reading reading)
{
    if (s->steps_left-- <= 0) {
        return MAPGEN_OK;
    }
    if (at > s->parse->stuck_at) {
        s->parse->stuck_at = at;
        s->parse->wants_area = false;
    }
    int wanted = *parts & ~MAYBE;
    if (wanted == END) {
        if (at == s->words->list.count) {
            offer(s, &reading);
        }
        return MAPGEN_OK;
    }
    if (*parts & MAYBE) {
        MG_TRY(match(s, parts + 1, at, reading));
    }
    if (wanted >= ACTOR) {
        return match_area(s, parts, at, reading);
    }
    if (wanted == NATIONALITY) {
        return match_nationality(s, parts, at, reading);
    }
    return wanted >= UNIT ? match_unit(s, parts, at, reading) : match_words(s, parts, at, reading);
}

/* NOLINTEND(misc-no-recursion) */

mapgen_status mg_parse_order(mg_reader *reader, const mg_words *words, mg_parse *parse)
{
    *parse = (mg_parse){0};
    search s = {.reader = reader, .words = words, .parse = parse, .best_score = INT_MIN};
    MG_TRY(MG_NEW(&reader->scratch, s.answers, words->list.count * reader->longest_name + 1));
    for (int i = 0; i < MG_COUNT_OF(forms); i++) {
        s.steps_left = MOST_STEPS;
        MG_TRY(match(&s, forms[i].parts, 0, (mg_reading){.verb = forms[i].verb}));
    }
    return MAPGEN_OK;
}

bool mg_is_keyword(const mg_words *words, int at)
{
    for (int kind = HOLDS; kind <= VIA; kind++) {
        if (mg_words_match_any(words, at, spellings[kind]) != MG_NONE) {
            return true;
        }
    }
    return false;
}

const char *mg_nearest_keyword(const char *plain)
{
    static const char *const words[] = {"hold",  "move",    "support", "convoy", "retreat",
                                        "build", "disband", "waive",   "via"};
    const char *nearest = mg_nearest_word(words, MG_COUNT_OF(words), plain);
    return nearest && strcmp(nearest, plain) != 0 ? nearest : NULL;
}
