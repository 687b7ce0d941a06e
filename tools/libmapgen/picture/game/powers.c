/* Powers by id or name, on maps that list them and on maps that do not. */
#include "model/power_colors.h"
#include "picture/draw/style.h"
#include "picture/game/reader.h"

#include <string.h>

enum {
    MOST_LISTED = 12, /* in a message */
    MOST_UNLISTED = 1000
};

static const struct {
    mg_power power;
    const char *adjective;
} classics[] = {
    {{.id = "AUS", .name = "Austria"}, "austrian"}, {{.id = "ENG", .name = "England"}, "english"},
    {{.id = "FRA", .name = "France"}, "french"},    {{.id = "GER", .name = "Germany"}, "german"},
    {{.id = "ITA", .name = "Italy"}, "italian"},    {{.id = "RUS", .name = "Russia"}, "russian"},
    {{.id = "TUR", .name = "Turkey"}, "turkish"}};

static mapgen_status index_power(mg_reader *reader, int index)
{
    const mg_power *power = &reader->state->powers.at[index];
    return mg_lookup_add(&reader->pool, &reader->powers, index, power->id, power->name, NULL);
}

mapgen_status mg_index_powers(mg_reader *reader)
{
    for (int i = 0; i < reader->state->powers.count; i++) {
        MG_TRY(index_power(reader, i));
    }
    return MAPGEN_OK;
}

static const mg_power *classic_within(int slips, const char *text)
{
    for (int i = 0; i < MG_COUNT_OF(classics); i++) {
        const mg_power *power = &classics[i].power;
        if (mg_slips_between(power->id, text) <= slips ||
            mg_slips_between(power->name, text) <= slips) {
            return power;
        }
    }
    return NULL;
}

/* A map that knows a classic power by only one of its id and its name answers to both. */
static mapgen_status find_power(const mg_reader *reader, const char *text, const mg_name **found)
{
    MG_TRY(mg_lookup_find(&reader->powers, text, found));
    const mg_power *classic = *found ? NULL : classic_within(0, text);
    if (!classic) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_lookup_find(&reader->powers, classic->name, found));
    if (!*found) {
        MG_TRY(mg_lookup_find(&reader->powers, classic->id, found));
        /* The AUS that is named Australia is not Austria. */
        const char *name = *found ? reader->state->powers.at[(*found)->index].name : NULL;
        *found = name && !mg_same_word(name, classic->id) ? NULL : *found;
    }
    return MAPGEN_OK;
}

/* The default style has these. */
static mapgen_status color_classic(mg_reader *reader, mg_power *power)
{
    mg_style style;
    MG_TRY(mg_style_read(&reader->scratch, &style, MG_DISK, NULL, reader->file.report));
    for (int i = 0; i < style.classic_colors.count; i++) {
        const mg_named_color *each = &style.classic_colors.at[i];
        if (strcmp(each->name, power->name) == 0) {
            MG_TRY(mg_copy(&reader->state->pool, &power->color,
                           mg_color_format(each->color, false).text));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status add_power(mg_reader *reader, const char *text, int *index)
{
    mapgen_state *state = reader->state;
    const mg_power *classic = classic_within(0, text);
    mg_power power = {.color =
                          mg_unlisted_power_color(state->powers.at, state->powers.count, text)};
    if (classic) {
        power = *classic;
    }
    MG_TRY(classic ? color_classic(reader, &power) : mg_copy(&state->pool, &power.id, text));
    power.playing = true;
    *index = state->powers.count;
    MG_TRY(MG_PUSH(&state->pool, &state->powers, power));
    return index_power(reader, *index);
}

static mapgen_status refuse_power(mg_reader *reader, const mg_json *where, const char *text)
{
    bool is_first;
    MG_TRY(mg_json_first_mention(&reader->file, text, &is_first));
    if (!is_first) {
        return MAPGEN_OK;
    }
    const char *nearest = mg_lookup_nearest(&reader->powers, text, reader->file.report);
    int count = reader->state->powers.count;
    mg_text list = {0};
    for (int i = 0; i < mg_min(count, MOST_LISTED); i++) {
        MG_TRY(mg_append(&reader->scratch, &list, "%s%s", i ? ", " : "",
                         reader->state->powers.at[i].id));
    }
    return mg_json_fault(&reader->file, where, "unknown-power",
                         "no power is called \"%s\".%s%s%s The powers are %s%s; others must be "
                         "listed in map.json.",
                         text, MG_SUGGEST(nearest), list.at,
                         count > MOST_LISTED ? " and more" : "");
}

static mapgen_status take_unlisted(mg_reader *reader, const mg_json *where, const char *text,
                                   int *power)
{
    const mg_power *near = classic_within(0, text) ? NULL : classic_within(1, text);
    if (!near) {
        return add_power(reader, text, power);
    }
    bool is_first;
    MG_TRY(mg_json_first_mention(&reader->file, text, &is_first));
    if (!is_first) {
        return MAPGEN_OK;
    }
    const char *nearest = mg_slips_between(near->id, text) == 1 ? near->id : near->name;
    return mg_json_fault(&reader->file, where, "unknown-power",
                         "no power is called \"%s\".%s%s%s If not, list the powers in map.json.",
                         text, MG_SUGGEST(nearest));
}

mapgen_status mg_read_power(mg_reader *reader, const mg_json *where, const char *text, int *power)
{
    *power = MG_NONE;
    const mg_name *found;
    mg_pool_clear(&reader->scratch);
    MG_TRY(mg_trim(&reader->scratch, &text)); /* a stray space would make a second power */
    if (!*text) {
        return mg_json_fault(&reader->file, where, "unknown-power",
                             "the power is blank. Give its id or name.");
    }
    MG_TRY(find_power(reader, text, &found));
    if (!found) {
        /* The export adds a stand-in as the second power if the map has only one. */
        bool is_stand_in =
            reader->is_saved_game && reader->map->powers.count == 1 && mg_same_word(text, "second");
        bool may_add = (!reader->map->powers.count || is_stand_in) &&
                       reader->state->powers.count < MOST_UNLISTED;
        return may_add ? take_unlisted(reader, where, text, power)
                       : refuse_power(reader, where, text);
    }
    if (found->rival != MG_NONE) {
        return mg_json_fault(&reader->file, where, "ambiguous-name",
                             "\"%s\" is the name of both %s and %s. Use an id.", text,
                             reader->state->powers.at[found->index].id,
                             reader->state->powers.at[found->rival].id);
    }
    *power = found->index;
    return MAPGEN_OK;
}

bool mg_is_nationality(const mg_reader *reader, const char *plain)
{
    for (int i = 0; i < MG_COUNT_OF(classics); i++) {
        if (strcmp(classics[i].adjective, plain) == 0) {
            return true;
        }
    }
    const mg_name *found = NULL;
    return find_power(reader, plain, &found) == MAPGEN_OK && found;
}
