#include "write/export/losses.h"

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
    {MG_LOSES_COASTS, true, "lost-coasts", "separate coasts"},
    {MG_LOSES_BARRED_MOVES, true, "lost-moves", "borders that are closed to armies or to navies"},
    {MG_LOSES_SHORE_MOVES, true, "lost-moves", "navy moves from one tile to another"},
    {MG_LOSES_FORTS, true, "lost-buildings", "forts"},
    {MG_LOSES_HUBS, true, "lost-buildings", "supply hubs"},
    {MG_LOSES_HOMES, true, "lost-homes", "home powers other than a center's owner"},
    {MG_LOSES_IMPASSABLE, true, "lost-impassable", "areas being impassable"},
    {MG_LOSES_ISLANDS, true, "lost-islands", "islands going with their seas"},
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
    default:
        return false;
    }
}

static bool power_has(const mg_power *power, unsigned kind)
{
    return (kind == MG_LOSES_POWER_NAMES && power->name) ||
           (kind == MG_LOSES_POWER_COLORS && power->color);
}

static bool border_has(const mg_export *job, const mg_border *border, unsigned kind)
{
    if (kind != MG_LOSES_BARRED_MOVES && kind != MG_LOSES_SHORE_MOVES) {
        return false;
    }
    const mg_area *a = &job->map->areas.at[border->a];
    const mg_area *b = &job->map->areas.at[border->b];
    bool is_land = a->kind == MG_TILE && b->kind == MG_TILE;
    bool is_sailed = mg_export_can_move(job, MG_NAVY, border->a, border->b);
    if (kind == MG_LOSES_SHORE_MOVES) {
        return is_land && is_sailed;
    }
    bool bars_armies = is_land && !mg_export_can_move(job, MG_ARMY, border->a, border->b);
    bool bars_navies = (!is_land || (a->coastal && b->coastal)) && !is_sailed;
    return !mg_is_closed(a) && !mg_is_closed(b) && (bars_armies || bars_navies);
}

static int count_named(const mg_groups *groups)
{
    int count = 0;
    for (int i = 0; i < groups->count; i++) {
        count += groups->at[i].name != NULL;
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
        return count_named(&map->provinces) + count_named(&map->regions);
    case MG_LOSES_PROPERTIES:
        return map->properties.count;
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
    return count;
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
    return MAPGEN_OK;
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
