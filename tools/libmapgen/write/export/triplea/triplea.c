/* A map folder for TripleA: the names that its files share, map.properties and map.yml. */
#include "write/export/triplea/triplea.h"

#include "base/write.h"
#include "model/letters.h"
#include "source/bitmap.h"
#include "write/export/facts.h"
#include "write/export/stand_in_powers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_UNIT_SIZE = 16,
    MOST_UNIT_SIZE = 48,
    LONGEST_PLAYER = 60, /* it names files */
    LONGEST_MAP_NAME = 70
};

static const char sea_zone[] = "Sea Zone";

/* The game file's other ids, and the owners that TripleA adds. */
static const char *const reserved[] = {"Neutral", "Impassable",   "PUs",      "army", "navy",
                                       "factory", "initDelegate", "purchase", "move", "battle",
                                       "place",   "endTurn",      "endRound"};

/* Where the name says "Sea Zone" in a way that makes it water, or NULL. */
static char *water_mark(char *name)
{
    size_t length = strlen(name);
    size_t size = strlen(sea_zone);
    if (strncmp(name, sea_zone, size) == 0) {
        return name;
    }
    return length > size && strcmp(name + length - size, sea_zone) == 0 ? name + length - size
                                                                        : NULL;
}

/* A bonus lists its territories between colons, where a few words have a meaning. */
static void spell_for_lists(char *name)
{
    static const char words[] = "all controlled controlledNoWater each enemy map original "
                                "originalNoWater";
    mg_replace_byte(name, ':', ';');
    if (mg_is_among(name, strlen(name), words)) {
        *name = mg_upper(*name);
    }
}

/* `*is_changed` leaves aside the words that every sea needs. */
static mapgen_status spell_territory(const mg_triplea *game, const char **name, bool *is_changed,
                                     const mg_area *area, const char *title)
{
    mg_pool *pool = game->job->pool;
    MG_TRY(mg_one_line(pool, name, title));
    mg_text text = {0};
    MG_TRY(mg_append(pool, &text, "%s", **name ? *name : "?"));
    for (char *at = strpbrk(text.at, "(<>)"); at; at = strpbrk(at, "(<>)")) {
        *at = *at == '(' || *at == '<' ? '[' : ']';
    }
    if (game->has_bonuses) {
        spell_for_lists(text.at);
    }
    while (area->kind != MG_SEA && water_mark(text.at)) {
        *strchr(water_mark(text.at), 'Z') = 'z';
    }
    *is_changed = strcmp(text.at, mg_area_title(area)) != 0;
    if (area->kind == MG_SEA && !water_mark(text.at)) {
        MG_TRY(mg_append(pool, &text, " %s", sea_zone));
    }
    *name = text.at;
    return MAPGEN_OK;
}

static mapgen_status name_territory(mg_triplea *game, mg_names *taken, mg_cases *changed, int index)
{
    mg_export *job = game->job;
    const mg_area *area = &game->map->areas.at[index];
    const char *title = mg_area_title(area);
    const char **name = &game->territories[index];
    const mg_name *rival;
    bool is_changed;
    do {
        MG_TRY(spell_territory(game, name, &is_changed, area, title));
        MG_TRY(mg_names_find(taken, *name, &rival));
        MG_TRY(rival ? mg_format(job->pool, &title, "%s [%s]", title, area->id) : MAPGEN_OK);
    } while (rival);
    if (is_changed) {
        MG_TRY(mg_cases_add(job, changed, "%s is now %s", mg_area_title(area), *name));
    }
    return mg_names_add(job->pool, taken, *name, index);
}

static mapgen_status name_player(mg_triplea *game, mg_cases *changed, int index)
{
    mg_export *job = game->job;
    const mg_power *power = &game->map->powers.at[index];
    const char *title = mg_power_title(power);
    const char *roman;
    MG_TRY(mg_romanize(job->pool, &roman, title));
    MG_TRY(*roman ? MAPGEN_OK : mg_romanize(job->pool, &roman, power->id));
    mg_text text = {0};
    MG_TRY(mg_append(job->pool, &text, "%s%.*s", mg_is_letter(*roman) ? "" : "Power",
                     LONGEST_PLAYER, roman));
    mg_replace_byte(text.at, ' ', '_');
    const char **name = &game->players[index];
    *name = text.at;
    /* A flag's file must not be another's small or large one. */
    const char *last_word = strrchr(*name, '_');
    if (last_word && mg_is_among(last_word, strlen(last_word), "_small _large _fade")) {
        MG_TRY(mg_format(job->pool, name, "%s_", *name));
    }
    MG_TRY(mg_names_claim(job->pool, &game->taken_names, name, "_", 1, index + 1));
    return strcmp(*name, title) == 0 ? MAPGEN_OK
                                     : mg_cases_add(job, changed, "%s is now %s", title, *name);
}

static mapgen_status give_names(mg_triplea *game)
{
    mg_export *job = game->job;
    mg_names territories = {0};
    mg_cases changed = {0};
    MG_TRY(MG_NEW(job->pool, game->territories, game->map->areas.count));
    MG_TRY(MG_NEW(job->pool, game->players, game->map->powers.count));
    for (int i = 0; i < game->map->areas.count; i++) {
        MG_TRY(name_territory(game, &territories, &changed, i));
    }
    for (int i = 0; i < MG_COUNT_OF(reserved); i++) {
        MG_TRY(mg_names_add(job->pool, &game->taken_names, reserved[i], 0));
    }
    for (int i = 0; i < game->map->powers.count; i++) {
        MG_TRY(name_player(game, &changed, i));
    }
    return mg_cases_report(job, &changed, MG_NOTE("changed-names"),
                           "TripleA would confuse or misread some names",
                           "To choose another, change the name in areas.csv or map.json.");
}

static mapgen_status write_properties(const mg_triplea *game)
{
    const mapgen_map *map = game->map;
    FILE *file;
    MG_TRY(mg_export_open(game->job, "map.properties", &file));
    fputs(game->relief.is_on_art ? MG_RELIEF_MARK : "", file);
    fprintf(file, "map.width=%d\nmap.height=%d\nmap.scrollWrapX=%s\nmap.scrollWrapY=false\n",
            map->width, map->height, map->wrap ? "true" : "false");
    bool is_lettered = game->relief.is_on_art && game->relief.style.art.has_names;
    fprintf(file,
            "map.hasRelief=%s\nmap.showCapitolMarkers=false\nmap.showResources=false\n"
            "map.showTerritoryNames=%s\n",
            game->relief.is_on_art ? "true" : "false", is_lettered ? "false" : "true");
    fprintf(file, "units.scale=1.0\nunits.width=%d\nunits.height=%d\n", game->unit_size,
            game->unit_size);
    fputs("color.Neutral=e8dcbc\ncolor.Impassable=a6a6a6\n", file);
    for (int i = 0; i < map->powers.count; i++) {
        mg_area owned = {.kind = MG_TILE, .occupied_by = i};
        fprintf(file, "color.%s=%s\n", game->players[i], mg_fill_of(map, &owned).text + 1);
    }
    mg_triplea_list_icons(game, file);
    return MAPGEN_OK;
}

/* The bytes of a name that fit. Java counts a letter past U+FFFF, such as an emoji, as two. */
static size_t fit_map_name(const char *name)
{
    const char *end = name;
    for (int length = 0; *end;) {
        const char *next = end;
        length += mg_take_letter(&next) > 0xffff ? 2 : 1;
        if (length > LONGEST_MAP_NAME) {
            break;
        }
        end = next;
    }
    return (size_t)(end - name);
}

/* TripleA lists no map that lacks this file, or has a blank name in it. The names are quoted as in
 * JSON, which YAML reads too, so that one such as 1914 or "War: II" stays text. */
static mapgen_status write_listing(const mg_triplea *game)
{
    const char *map_name;
    const char *game_name;
    FILE *file;
    MG_TRY(mg_one_line(game->job->pool, &map_name, game->folder));
    MG_TRY(mg_one_line(game->job->pool, &game_name, game->map->name));
    map_name = *map_name ? map_name : "map";
    MG_TRY(mg_export_open(game->job, "map.yml", &file));
    fputs("map_name: ", file);
    mg_write_bytes(&(mg_writer){.file = file}, NULL, map_name, fit_map_name(map_name));
    fputs("\ngames:\n- game_name: ", file);
    mg_write_text(&(mg_writer){.file = file}, NULL, *game_name ? game_name : map_name);
    fputs("\n  file_name: game.xml\n", file);
    return MAPGEN_OK;
}

/* The art lies over the owners' colours, which show through its ground. */
static mapgen_status make_relief(mg_triplea *game)
{
    const mapgen_map *map = game->map;
    if (!map->art) {
        return MAPGEN_OK;
    }
    if ((int64_t)map->width * map->height > MG_MAX_BITMAP_PIXELS ||
        mg_max(map->width, map->height) > MG_MAX_IMAGE_SIDE) {
        return mg_report(game->job->report, MG_WARNING("unusable-art"),
                         "%s: the art is left out, since a relief may have at most %d pixels, and "
                         "%d a side. Scale the layers down.",
                         game->job->path, MG_MAX_BITMAP_PIXELS, MG_MAX_IMAGE_SIDE);
    }
    uint32_t *grounds;
    mg_board_plan plan = {.scale = 1};
    MG_TRY(mg_board_draw(game->job, &game->relief, &plan));
    if (!game->relief.is_on_art) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_board_paint(game->job, &game->relief));
    return mg_board_lift_grounds(game->job, &game->relief, &grounds);
}

mapgen_status mg_export_triplea(mg_export *job)
{
    MG_TRY(mg_add_stand_in_powers(job));
    mg_triplea game = {.job = job, .map = job->map};
    MG_TRY(mg_style_for_map(&game.style, game.map));
    game.unit_size =
        (int)fmax(fmin(6 * game.style.centers.radius, MOST_UNIT_SIZE), LEAST_UNIT_SIZE);
    game.has_bonuses =
        mg_count_bonuses(&game.map->provinces) || mg_count_bonuses(&game.map->regions);
    MG_TRY(give_names(&game));
    MG_TRY(make_relief(&game));
    MG_TRY(mg_triplea_remove_old_tiles(&game));
    MG_TRY(mg_triplea_remove_old_icons(&game));
    MG_TRY(mg_triplea_polygons(&game));
    MG_TRY(mg_triplea_points(&game));
    MG_TRY(write_properties(&game));
    /* The folder exists once a file has been started in it. */
    MG_TRY(mg_batch_folder_name(job->batch, &game.folder, job->path));
    MG_TRY(write_listing(&game));
    MG_TRY(mg_triplea_game(&game));
    MG_TRY(mg_triplea_icons(&game));
    return mg_triplea_tiles(&game);
}
