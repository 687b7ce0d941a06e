/* The full names of places. The engine puts a place's code wherever an order spells its name, so a
 * name must be unlike every other, and unlike any part of an order, once keywords are shortened. */
#include "model/letters.h"
#include "write/export/diplomacy/diplomacy.h"

#include <string.h>

/* The engine's own phrases. */
static const char *const phrases[] = {"north coast of",         "south coast of", "east coast of",
                                      "west coast of",          "an army",        "no convoy",
                                      "through land",           "through water",  "through sea",
                                      "trans siberian railroad"};

/* A line that starts with one of these is an instruction, such as to read another file. */
static const char instructions[] = "victory use uses map begin rule rules";

typedef struct namer {
    mg_export *job;
    FILE *file;
    mg_names codes, keys;
    mg_cases changed;
} namer;

typedef struct reading {
    mg_text key;    /* equal for any two names that the engine confuses */
    bool is_unlike; /* any part of an order */
} reading;

static bool is_in_word(char letter)
{
    return mg_is_letter(letter) || mg_is_digit(letter) || (unsigned char)letter >= 0x80;
}

static mapgen_status read_word(namer *work, reading *read, const char *word, bool is_coast)
{
    mg_pool *pool = work->job->pool;
    MG_TRY(mg_capitals(pool, &word, word));
    const char *meaning = mg_keyword_meaning(word, strlen(word));
    const mg_name *code;
    MG_TRY(mg_names_find(&work->codes, word, &code));
    bool is_initial = strlen(word) == 1 && mg_is_letter(*word);
    read->is_unlike |= *word && !meaning && !code && !is_coast && !is_initial;
    word = meaning ? meaning : word;
    return mg_append(pool, &read->key, "%s%s", *word ? " " : "", word);
}

static mapgen_status read_name(namer *work, reading *read, const char *name)
{
    *read = (reading){0};
    MG_TRY(mg_append(work->job->pool, &read->key, "%s", ""));
    for (const char *at = name; *at;) {
        size_t length = 0;
        while (is_in_word(at[length])) {
            length++;
        }
        if (length > 0) {
            const char *word;
            MG_TRY(mg_copy_bytes(work->job->pool, &word, at, length));
            MG_TRY(read_word(work, read, word, at > name && at[-1] == '/'));
        }
        at += length ? length : 1;
    }
    return MAPGEN_OK;
}

static mapgen_status reserve(namer *work, const char *name)
{
    reading read;
    MG_TRY(read_name(work, &read, name));
    return mg_names_add(work->job->pool, &work->keys, read.key.at, 0);
}

/* Takes out what would break the line: "=", "->", and "/ ", at which the engine joins words. */
static mapgen_status defuse(mg_pool *pool, const char **name)
{
    MG_TRY(mg_one_line(pool, name, *name));
    bool is_instruction = **name == '#' || mg_is_among(*name, strcspn(*name, " "), instructions);
    mg_text text = {0};
    MG_TRY(mg_append(pool, &text, "%s", is_instruction ? "." : "")); /* orders pass over a dot */
    for (const char *at = *name; *at; at++) {
        bool follows_word = at > *name && at[-1] != ' ';
        bool is_joint = *at == '/' && (at[1] == ' ' || !at[1]);
        bool needs_space = follows_word && (is_joint || (*at == '>' && at[-1] == '-'));
        MG_TRY(mg_append(pool, &text, "%s%c", needs_space ? " " : "", *at == '=' ? '-' : *at));
    }
    *name = text.at;
    return MAPGEN_OK;
}

/* No order has brackets, so adding the code in them makes a name both safe and unique. */
static mapgen_status put_name(namer *work, const char **name, const char *code)
{
    reading read;
    const mg_name *rival;
    MG_TRY(read_name(work, &read, *name));
    MG_TRY(mg_names_find(&work->keys, read.key.at, &rival));
    bool is_safe = read.is_unlike || mg_same_word(read.key.at + (read.key.count > 0), code);
    while (rival || !is_safe) {
        MG_TRY(mg_format(work->job->pool, name, "%s%s(%s)", *name, **name ? " " : "", code));
        MG_TRY(read_name(work, &read, *name));
        MG_TRY(mg_names_find(&work->keys, read.key.at, &rival));
        is_safe = true;
    }
    fprintf(work->file, "%s = %s\n", *name, code);
    return mg_names_add(work->job->pool, &work->keys, read.key.at, 0);
}

static const char *coast_in_words(const char *coast)
{
    static const char *const words[][2] = {
        {"NC", "north"}, {"EC", "east"}, {"SC", "south"}, {"WC", "west"}};
    for (int i = 0; i < MG_COUNT_OF(words); i++) {
        if (strcmp(coast, words[i][0]) == 0) {
            return words[i][1];
        }
    }
    return coast;
}

static mapgen_status put_names_of(namer *work, const mg_engine_names *names, int index)
{
    mg_export *job = work->job;
    const mg_area *area = &job->map->areas.at[index];
    const char *title = mg_area_title(area);
    MG_TRY(defuse(job->pool, &title));
    MG_TRY(put_name(work, &title, job->map->areas.at[index].export_code));
    if (strcmp(title, mg_area_title(area)) != 0) {
        MG_TRY(mg_cases_add(job, &work->changed, "%s is now %s", mg_area_title(area), title));
    }
    mg_span coasts = mg_map_coasts_of(job->map, index);
    for (int i = coasts.first; i < coasts.first + coasts.count && mg_has_moves(area); i++) {
        const char *coast = names->coasts[i];
        const char *name;
        const char *code;
        MG_TRY(mg_format(job->pool, &name, "%s (%s coast)", title, coast_in_words(coast)));
        MG_TRY(mg_format(job->pool, &code, "%s/%s", job->map->areas.at[index].export_code, coast));
        MG_TRY(put_name(work, &name, code));
    }
    return MAPGEN_OK;
}

mapgen_status mg_put_place_names(mg_export *job, const mg_engine_names *names, FILE *file)
{
    namer work = {.job = job, .file = file};
    for (int i = 0; i < job->map->areas.count; i++) {
        MG_TRY(mg_names_add(job->pool, &work.codes, job->map->areas.at[i].export_code, i));
    }
    for (int i = 0; i < MG_COUNT_OF(phrases); i++) {
        MG_TRY(reserve(&work, phrases[i]));
    }
    for (int i = 0; i < job->map->powers.count; i++) {
        MG_TRY(reserve(&work, names->powers[i]));
    }
    fputs("\n# Names\n", file);
    for (int i = 0; i < job->map->areas.count; i++) {
        MG_TRY(put_names_of(&work, names, i));
    }
    return mg_cases_report(job, &work.changed, MG_NOTE("changed-names"),
                           "the engine would confuse or misread the names of some areas",
                           "To choose another, change the name in areas.csv.");
}
