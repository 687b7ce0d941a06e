/* The lists of seas, lakes and wastelands in default.map and climate.txt. */
#include "source/paradox/paradox.h"

#include "base/names.h"
#include "source/text/find.h"

typedef struct list_meaning {
    const char *key;
    bool sea, impassable;
} list_meaning;

static const list_meaning meanings[] = {
    {"sea_zones", .sea = true},
    {"sea_starts", .sea = true},
    {"river_provinces", .sea = true},
    {"lakes", .sea = true, .impassable = true},
    {"impassable_seas", .sea = true, .impassable = true},
    {"impassable_mountains", .impassable = true},
    {"impassable_terrain", .impassable = true},
    {"wasteland", .impassable = true},
    {"impassable", .impassable = true},
};

/* The games' lists of ids that make nothing a sea or impassable. */
static const char *const harmless_lists[] = {
    "externals", "force_coastal", "major_rivers", "only_used_for_random", "uninhabitable", NULL};
/* Their lists of palette entries and heights. */
static const char *const other_numbers[] = {"tree", "border_heights", "terrain_sheet_heights",
                                            NULL};

typedef struct id_range {
    int first, last;
} id_range;

typedef MG_ARRAY(id_range) id_ranges;

static mapgen_status add_ranges(const mg_paradox *map, const char *path,
                                const mg_statement *statement, id_ranges *ranges)
{
    const mg_ints *ids = &statement->numbers;
    if (statement->stray_line) {
        return mg_report(map->report, MG_ERROR("bad-list"),
                         "%s, line %d: something other than an id stands in the list %s, which "
                         "starts on line %d. Remove it, or close the list with }.",
                         path, statement->stray_line, statement->key, statement->line);
    }
    /* Crusader Kings II writes a range of sea zones without the word. */
    bool is_range =
        mg_same_word(statement->word, "range") ||
        (!*statement->word && ids->count == 2 && mg_same_word(statement->key, "sea_zones"));
    if (is_range && ids->count == 2 && ids->at[0] <= ids->at[1]) {
        return MG_PUSH(map->pool, ranges, (id_range){ids->at[0], ids->at[1]});
    }
    if (is_range && ids->count > 1) {
        MG_TRY(mg_report(map->report, MG_WARNING("bad-list"),
                         "%s, line %d: a RANGE needs two ids, the lower one first, so this is "
                         "read as a LIST. Mend it, or write LIST.",
                         path, statement->line));
    }
    for (int i = 0; i < ids->count; i++) {
        MG_TRY(MG_PUSH(map->pool, ranges, (id_range){ids->at[i], ids->at[i]}));
    }
    return MAPGEN_OK;
}

static int compare_ranges(const void *a, const void *b)
{
    return MG_COMPARE(((const id_range *)a)->first, ((const id_range *)b)->first);
}

/* Sorts the ranges, and makes each reach as far as any before it. */
static void prepare_search(id_ranges *ranges)
{
    MG_SORT(ranges, compare_ranges);
    for (int i = 1; i < ranges->count; i++) {
        ranges->at[i].last = mg_max(ranges->at[i].last, ranges->at[i - 1].last);
    }
}

static bool covers(const id_ranges *ranges, int id)
{
    int low = 0;
    for (int high = ranges->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (ranges->at[middle].first <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && id <= ranges->at[low - 1].last;
}

static mapgen_status apply_list(mg_paradox *map, const mg_script *script,
                                const list_meaning *meaning)
{
    id_ranges ranges = {0};
    for (int i = 0; i < script->statements.count; i++) {
        if (mg_same_word(script->statements.at[i].key, meaning->key)) {
            MG_TRY(add_ranges(map, script->path, &script->statements.at[i], &ranges));
        }
    }
    prepare_search(&ranges);
    for (int i = 0; i < map->ids.count; i++) {
        mg_row *row = &map->design->rows.at[i];
        if (covers(&ranges, map->ids.at[i])) {
            row->kind = meaning->sea ? MG_SEA : row->kind;
            row->impassable = meaning->impassable ? MG_YES : row->impassable;
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_paradox_apply_lists(mg_paradox *map, const mg_script *script)
{
    for (int i = 0; i < MG_COUNT_OF(meanings); i++) {
        MG_TRY(apply_list(map, script, &meanings[i]));
    }
    return MAPGEN_OK;
}

static bool has_meaning(const char *key)
{
    for (int i = 0; i < MG_COUNT_OF(meanings); i++) {
        if (mg_same_word(key, meanings[i].key)) {
            return true;
        }
    }
    return false;
}

/* Bare braces may hold any numbers, so most of those must be the ids of provinces. */
static bool lists_ids(const mg_statement *statement, const id_ranges *defined)
{
    if (mg_same_word(statement->word, "list") || mg_same_word(statement->word, "range")) {
        return statement->numbers.count > 0;
    }
    if (*statement->word || statement->stray_line || mg_is_listed(statement->key, other_numbers)) {
        return false;
    }
    int ids = 0;
    for (int i = 0; i < statement->numbers.count; i++) {
        ids += covers(defined, statement->numbers.at[i]);
    }
    return 2 * ids > statement->numbers.count;
}

static mapgen_status report_unused(const mg_paradox *map, const char *path,
                                   const mg_statement *list)
{
    if (mg_is_listed(list->key, harmless_lists)) {
        return mg_report(map->report, MG_NOTE("unused-list"),
                         "%s, line %d: the list %s is not read, since it makes no province a sea "
                         "or impassable. Nothing needs to be done.",
                         path, list->line, list->key);
    }
    const char *remedy = map->has_types
                             ? "definition.csv gives each province's type, so set it there"
                             : "If its provinces are seas or impassable, list them under "
                               "sea_zones, lakes or impassable_terrain";
    return mg_report(map->report, MG_WARNING("unused-list"),
                     "%s, line %d: the list %s is not read. %s.", path, list->line, list->key,
                     remedy);
}

mapgen_status mg_paradox_report_unused_lists(const mg_paradox *map, const mg_script *index)
{
    id_ranges defined = {0};
    for (int i = 0; i < map->ids.count; i++) {
        MG_TRY(MG_PUSH(map->pool, &defined, (id_range){map->ids.at[i], map->ids.at[i]}));
    }
    prepare_search(&defined);
    mg_names reported = {0};
    for (int i = 0; i < index->statements.count; i++) {
        const mg_statement *list = &index->statements.at[i];
        if (has_meaning(list->key) && !map->has_types) {
            continue;
        }
        if (list->is_unclosed && list->stray_line) {
            return mg_report(map->report, MG_WARNING("bad-list"),
                             "%s, line %d: %s is never closed, so nothing after it is read. Close "
                             "it with }.",
                             index->path, list->line, list->key);
        }
        const mg_name *known;
        MG_TRY(mg_names_find(&reported, list->key, &known));
        if (!known && lists_ids(list, &defined)) {
            MG_TRY(mg_names_add(map->pool, &reported, list->key, i));
            MG_TRY(report_unused(map, index->path, list));
        }
    }
    return MAPGEN_OK;
}
