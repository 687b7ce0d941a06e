/* The names that a variant's files share. */
#include "write/export/webdiplomacy/webdiplomacy.h"

#include "model/letters.h"
#include "write/export/speller.h"

#include <string.h>

/* A territory's name may have 120 letters, and a country's id has one byte. */
enum {
    LONGEST_NAME = 80,
    LONGEST_COAST = 24,
    LONGEST_DESCRIPTION = 10000,
    MOST_POWERS = 255
};

/* webDiplomacy puts names into SQL, HTML, JavaScript and printf as they are. */
#define UNSAFE "'\"\\<>&%"

mapgen_status mg_webdiplomacy_draft(const mg_webdiplomacy *variant, const char *name,
                                    const mg_draft **draft)
{
    MG_TRY(mg_path_join(variant->job->pool, &name, variant->name, name));
    return mg_export_draft(variant->job, name, draft);
}

mapgen_status mg_webdiplomacy_remove(const mg_webdiplomacy *variant, const char *name,
                                     const char *start, bool *is_there)
{
    mg_export *job = variant->job;
    const char *path;
    MG_TRY(mg_path_join(job->pool, &path, job->path, variant->name));
    MG_TRY(mg_path_join(job->pool, &path, path, name));
    *is_there = mg_file_starts_with(mg_batch_files(job->batch), path, start);
    return *is_there ? mg_batch_remove(job->batch, path, &job->inputs) : MAPGEN_OK;
}

/* webDiplomacy finds a class's folder by what comes before the first "Variant" in its name. */
static mapgen_status name_folder(mg_webdiplomacy *variant)
{
    mg_pool *pool = variant->job->pool;
    mg_text name = {0};
    const char *slug;
    MG_TRY(mg_slug(pool, &slug, variant->map->name, "map"));
    /* Its own WDVariant takes that name, in any letter case. */
    MG_TRY(
        mg_append(pool, &name, "%s", mg_is_letter(*slug) && strcmp(slug, "wd") != 0 ? "" : "Map"));
    for (const char *at = slug; *at; at++) {
        char letter = (char)(at == slug || at[-1] == '-' ? mg_upper(*at) : *at);
        MG_TRY(mg_append_bytes(pool, &name, &letter, letter != '-'));
    }
    for (char *at = strstr(name.at, "Variant"); at; at = strstr(at, "Variant")) {
        *at = 'v';
    }
    variant->name = name.at;
    return MAPGEN_OK;
}

static mapgen_status name_game(mg_webdiplomacy *variant, mg_speller *speller)
{
    static const char *const standard[] = {"Spring", "Autumn"};
    const mg_game_rules *game = &variant->map->game;
    mg_speller of_prose = *speller; /* whose apostrophes are not worth a report */
    of_prose.changed = (mg_cases){0};
    MG_TRY(
        mg_spell_name(speller, &(mg_names){0}, &variant->title, variant->map->name, LONGEST_NAME));
    MG_TRY(mg_spell(speller, &variant->author, game->author, LONGEST_DESCRIPTION));
    MG_TRY(mg_spell(&of_prose, &variant->description, game->description, LONGEST_DESCRIPTION));
    for (int i = 0; i < MG_COUNT_OF(standard); i++) {
        const char *season = game->seasons.count == 2 ? game->seasons.at[i] : standard[i];
        MG_TRY(mg_spell(speller, &variant->seasons[i], season, LONGEST_NAME));
    }
    return MAPGEN_OK;
}

static mapgen_status name_countries(mg_webdiplomacy *variant, mg_speller *speller)
{
    const mapgen_map *map = variant->map;
    mg_pool *pool = variant->job->pool;
    if (map->powers.count > MOST_POWERS) {
        return MG_FAIL(variant->job->report, MAPGEN_OVER_LIMIT, "too-many-powers",
                       "%s: the map has %d powers, and webDiplomacy takes at most %d. Merge some.",
                       variant->job->path, map->powers.count, MOST_POWERS);
    }
    mg_names taken = {0};
    MG_TRY(mg_names_add(pool, &taken, "Global", 0)); /* the chat of all */
    MG_TRY(MG_NEW(pool, variant->countries, map->powers.count));
    MG_TRY(MG_NEW(pool, variant->country_ids, map->powers.count));
    int last_neutral = mg_map_count_players(map);
    for (int i = 0; i < map->powers.count; i++) {
        const mg_power *power = &map->powers.at[i];
        variant->country_ids[i] = power->playing ? ++variant->player_count : ++last_neutral;
        MG_TRY(mg_spell_name(speller, &taken, &variant->countries[i], mg_power_title(power),
                             LONGEST_NAME));
    }
    return MAPGEN_OK;
}

/* What goes before the word "Coast": "North" for "nc", and "Baltic" for "Baltic coast". */
static mapgen_status word_of_coast(mg_pool *pool, const char **word, const char *name)
{
    static const char *const compass[][2] = {
        {"nc", "North"}, {"ec", "East"}, {"sc", "South"}, {"wc", "West"}};
    static const char ending[] = " coast";
    size_t length = strlen(name);
    for (int i = 0; i < MG_COUNT_OF(compass); i++) {
        if (mg_is_among(name, strcspn(name, "0123456789"), compass[i][0])) {
            return mg_format(pool, word, "%s%s%s", compass[i][1], name[2] ? " " : "", name + 2);
        }
    }
    bool says_coast = length > strlen(ending) && mg_has_ending(name, ending);
    return mg_copy_bytes(pool, word, name, says_coast ? length - strlen(ending) : length);
}

/* A name that ends as in "Spain (North Coast)" is what makes a territory a coast. */
static mapgen_status name_area(mg_webdiplomacy *variant, mg_speller *speller, mg_names *taken,
                               int area)
{
    mg_pool *pool = variant->job->pool;
    const mapgen_map *map = variant->map;
    const char **names = variant->territories;
    const char *title = mg_area_title(&map->areas.at[area]);
    speller->unsafe = strstr(title, "Coast)") ? UNSAFE "()" : UNSAFE;
    MG_TRY(mg_spell_name(speller, taken, &names[area], title, LONGEST_NAME));
    speller->unsafe = UNSAFE "()";
    mg_span coasts = mg_map_coasts_of(map, area);
    mg_names words = {0};
    for (int i = coasts.first; i < coasts.first + coasts.count; i++) {
        const char *word;
        MG_TRY(word_of_coast(pool, &word, map->coasts.at[i].name));
        MG_TRY(mg_spell_name(speller, &words, &word, word, LONGEST_COAST));
        MG_TRY(mg_format(pool, &names[map->areas.count + i], "%s (%s Coast)", names[area], word));
    }
    return MAPGEN_OK;
}

static mapgen_status give_names(mg_webdiplomacy *variant)
{
    mg_speller speller = {variant->job, UNSAFE, .lacks_emoji = true, .joint = " "};
    mg_names taken = {0};
    MG_TRY(name_folder(variant));
    MG_TRY(name_game(variant, &speller));
    MG_TRY(name_countries(variant, &speller));
    MG_TRY(MG_NEW(variant->job->pool, variant->territories, variant->locations.count));
    for (int i = 0; i < variant->map->areas.count; i++) {
        variant->tile_count += mg_is_open_tile(&variant->map->areas.at[i]);
        if (mg_location_is_open(variant->map, i)) {
            MG_TRY(name_area(variant, &speller, &taken, i));
        }
    }
    return mg_report_spellings(&speller);
}

mapgen_status mg_export_webdiplomacy(mg_export *job)
{
    mg_webdiplomacy variant = {.job = job};
    MG_TRY(mg_locations_make(job, &variant.locations));
    variant.map = job->map;
    MG_TRY(give_names(&variant));
    MG_TRY(mg_webdiplomacy_pictures(&variant));
    return mg_webdiplomacy_code(&variant);
}
