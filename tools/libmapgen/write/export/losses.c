#include "write/export/losses.h"

#include "source/design.h"
#include "source/text/cells.h"
#include "write/export/groups.h"

enum {
    EXAMPLES = 3
};

typedef struct loss {
    unsigned kind;
    bool is_rule;
    const char *code, *what;
} loss;

static const loss kinds[] = {
    {MG_LOSES_SHAPES, false, "lost-shapes", "the shapes of areas"},
    {MG_LOSES_SCENERY, false, "lost-shapes", "colours of scenery"},
    {MG_LOSES_NAMES, false, "lost-names", "the names of areas"},
    {MG_LOSES_CODES, false, "lost-names", "the codes of areas"},
    {MG_LOSES_POWER_NAMES, false, "lost-names", "the names of powers"},
    {MG_LOSES_POWER_COLORS, false, "lost-colors", "the colours of powers"},
    {MG_LOSES_GROUPS, false, "lost-groups", "provinces and regions"},
    {MG_LOSES_GROUP_NAMES, false, "lost-groups", "the names of provinces and regions"},
    {MG_LOSES_PROPERTIES, false, "lost-properties", "the cells of your own columns"},
    {MG_LOSES_PLAIN_OWNERS, false, "lost-owners", "the owners of areas with no center or unit"},
    {MG_LOSES_SEAS, false, "lost-seas", "seas that navies sail"},
    {MG_LOSES_START, false, "lost-start", "areas with a center, an owner, a unit or a building"},
    {MG_LOSES_COASTS, true, "lost-coasts", "separate coasts"},
    {MG_LOSES_BARRED_MOVES, true, "lost-moves", "borders that are closed to armies or to navies"},
    {MG_LOSES_SHORE_MOVES, true, "lost-moves", "navy moves from one tile to another"},
    {MG_LOSES_FORTS, true, "lost-buildings", "forts"},
    {MG_LOSES_HUBS, true, "lost-buildings", "supply hubs"},
    {MG_LOSES_HOMES, true, "lost-homes", "home powers other than a center's owner"},
    {MG_LOSES_IMPASSABLE, true, "lost-impassable", "areas being impassable"},
    {MG_LOSES_ISLANDS, true, "lost-islands", "islands going with their seas"},
    {MG_LOSES_ONE_WAY, true, "lost-one-way", "moves that go only one way"},
    {MG_LOSES_NEUTRALS, true, "lost-neutrals", "powers that are not playing"},
    {MG_LOSES_CONVOYS, true, "lost-convoys", "tiles that navies convoy through"},
    {MG_LOSES_BONUSES, true, "lost-bonuses", "bonuses"},
};

static bool area_has(const mg_area *area, unsigned kind)
{
    switch (kind) {
    case MG_LOSES_SHAPES:
        return true;
    case MG_LOSES_NAMES:
        return area->name != NULL;
    case MG_LOSES_CODES:
        return area->code != NULL;
    case MG_LOSES_PLAIN_OWNERS:
        return area->occupied_by != MG_NONE && !area->center && area->unit == MG_NO_UNIT;
    case MG_LOSES_SEAS:
        return area->kind == MG_SEA && !area->impassable;
    case MG_LOSES_START:
        return area->center || area->occupied_by != MG_NONE || area->unit != MG_NO_UNIT ||
               area->fort || area->supply_hub;
    case MG_LOSES_FORTS:
        return area->fort;
    case MG_LOSES_HUBS:
        return area->supply_hub;
    case MG_LOSES_HOMES:
        return area->home != (area->center ? area->occupied_by : MG_NONE);
    case MG_LOSES_IMPASSABLE:
        return area->impassable;
    case MG_LOSES_ISLANDS:
        return area->of_sea != MG_NONE;
    case MG_LOSES_CONVOYS:
        return area->convoy;
    default:
        return false;
    }
}

static bool power_has(const mg_power *power, unsigned kind)
{
    return (kind == MG_LOSES_POWER_NAMES && power->name) ||
           (kind == MG_LOSES_POWER_COLORS && power->color) ||
           (kind == MG_LOSES_NEUTRALS && !power->playing);
}

static bool border_has(const mg_export *job, const mg_border *border, unsigned kind)
{
    if (kind != MG_LOSES_BARRED_MOVES && kind != MG_LOSES_SHORE_MOVES) {
        return false;
    }
    const mg_area *a = &job->map->areas.at[border->a];
    const mg_area *b = &job->map->areas.at[border->b];
    bool is_land = a->kind == MG_TILE && b->kind == MG_TILE;
    bool is_sailed = mg_map_moves_between(job->map, MG_NAVY, border->a, border->b).count > 0;
    if (kind == MG_LOSES_SHORE_MOVES) {
        return is_land && is_sailed;
    }
    bool bars_armies =
        is_land && mg_map_moves_between(job->map, MG_ARMY, border->a, border->b).count == 0;
    bool bars_navies = (!is_land || (a->coastal && b->coastal)) && !is_sailed;
    return mg_has_moves(a) && mg_has_moves(b) && (bars_armies || bars_navies);
}

static int count_names(const mg_groups *groups)
{
    int count = 0;
    for (int i = 0; i < groups->count; i++) {
        count += groups->at[i].name != NULL;
    }
    return count;
}

int mg_count_bonus_cells(const mapgen_map *map)
{
    int cells = 0;
    for (int i = 0; i < map->properties.count; i++) {
        cells += mg_same_word(map->properties.at[i].key, MG_BONUS_COLUMN);
    }
    return mg_min(cells, mg_count_bonuses(&map->provinces) + mg_count_bonuses(&map->regions));
}

/* Convoys and bonuses are properties too, but are carried or reported as rules. */
static int count_own_cells(const mapgen_map *map)
{
    int count = map->properties.count - mg_count_bonus_cells(map);
    for (int i = 0; i < map->properties.count; i++) {
        const mg_property *cell = &map->properties.at[i];
        bool flag;
        count -= mg_same_word(cell->key, MG_CONVOY_COLUMN) && !mg_cell_flag(cell->value, &flag);
    }
    return count;
}

static int count_of(const mg_export *job, unsigned kind)
{
    const mapgen_map *map = job->map;
    switch (kind) {
    case MG_LOSES_SCENERY:
        return map->scenery.count;
    case MG_LOSES_GROUPS:
        return map->provinces.count + map->regions.count;
    case MG_LOSES_GROUP_NAMES:
        return count_names(&map->provinces) + count_names(&map->regions);
    case MG_LOSES_BONUSES:
        return mg_count_bonuses(&map->provinces) + mg_count_bonuses(&map->regions);
    case MG_LOSES_PROPERTIES:
        return count_own_cells(map);
    case MG_LOSES_COASTS:
        return map->coasts.count;
    default:
        break;
    }
    int count = 0;
    for (int i = 0; i < map->areas.count; i++) {
        count += area_has(&map->areas.at[i], kind);
    }
    for (int i = 0; i < map->powers.count; i++) {
        count += power_has(&map->powers.at[i], kind);
    }
    for (int i = 0; i < map->borders.count; i++) {
        count += border_has(job, &map->borders.at[i], kind);
    }
    for (int i = 0; i < map->moves.count && kind == MG_LOSES_ONE_WAY; i++) {
        count += map->moves.at[i].way != MG_BOTH_WAYS;
    }
    return count;
}

static bool has_own_seasons(const mg_strings *seasons)
{
    return seasons->count > 0 &&
           !(seasons->count == 2 && mg_same_word(seasons->at[0], "Spring") &&
             (mg_same_word(seasons->at[1], "Fall") || mg_same_word(seasons->at[1], "Autumn")));
}

static mapgen_status report_game(mg_export *job, unsigned losses)
{
    const mg_game_rules *game = &job->map->game;
    const struct {
        const char *name;
        unsigned kind;
        bool is_given, is_rule;
    } keys[] = {
        {"year", MG_LOSES_YEAR, game->year.is_given, false},
        {"year_step", MG_LOSES_CALENDAR, mg_value_or(game->year_step, 1) != 1, false},
        {"seasons", MG_LOSES_CALENDAR, has_own_seasons(&game->seasons), game->seasons.count != 2},
        {"seasons", MG_LOSES_SEASON_COUNT, game->seasons.count && game->seasons.count != 2, true},
        {"victory", MG_LOSES_GAME_RULES, game->victory.is_given, true},
        {"builds", MG_LOSES_GAME_RULES, game->builds != MG_BUILDS_NOT_GIVEN, true},
        {"author", MG_LOSES_CREDITS, game->author != NULL, false},
        {"description", MG_LOSES_CREDITS, game->description != NULL, false}};
    mg_text names = {0};
    bool changes_play = false;
    for (int i = 0; i < MG_COUNT_OF(keys); i++) {
        if (keys[i].is_given && losses & keys[i].kind) {
            MG_TRY(mg_append(job->pool, &names, "%s%s", names.count ? ", " : "", keys[i].name));
            changes_play |= keys[i].is_rule && losses & MG_CHANGES_PLAY;
        }
    }
    if (names.count == 0) {
        return MAPGEN_OK;
    }
    mapgen_finding finding = {changes_play ? MAPGEN_WARNING : MAPGEN_NOTE, .code = "lost-game"};
    return mg_report(job->report, &finding, "%s: the %s format has no place for the game's %s.",
                     job->path, job->format, names.at);
}

mapgen_status mg_report_losses(mg_export *job, unsigned losses)
{
    for (const loss *each = kinds; each < kinds + MG_COUNT_OF(kinds); each++) {
        int count = losses & each->kind ? count_of(job, each->kind) : 0;
        if (count == 0) {
            continue;
        }
        bool changes_play = each->is_rule && (losses & MG_CHANGES_PLAY);
        mapgen_finding finding = {changes_play ? MAPGEN_WARNING : MAPGEN_NOTE, .code = each->code};
        MG_TRY(mg_report(job->report, &finding,
                         "%s: the %s format has no place for %s, of which the map has %d.",
                         job->path, job->format, each->what, count));
    }
    return report_game(job, losses);
}

mapgen_status mg_cases_add(mg_export *job, mg_cases *cases, const char *format, ...)
{
    if (cases->count++ >= EXAMPLES) {
        return MAPGEN_OK;
    }
    const char *example;
    va_list arguments;
    va_start(arguments, format);
    mapgen_status status = mg_vformat(job->pool, &example, format, arguments);
    va_end(arguments);
    MG_TRY(status);
    return mg_append(job->pool, &cases->examples, "%s%s", cases->count > 1 ? "; " : "", example);
}

mapgen_status mg_cases_report(mg_export *job, const mg_cases *cases, const mapgen_finding *finding,
                              const char *what, const char *remedy)
{
    if (cases->count == 0) {
        return MAPGEN_OK;
    }
    const char *rest = "";
    if (cases->count > EXAMPLES) {
        MG_TRY(mg_format(job->pool, &rest, "; and %d more", cases->count - EXAMPLES));
    }
    return mg_report(job->report, finding, "%s: %s: %s%s. %s", job->path, what, cases->examples.at,
                     rest, remedy);
}
