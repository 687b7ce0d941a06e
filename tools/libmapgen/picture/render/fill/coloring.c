#include "picture/render/fill/coloring.h"

#include <string.h>

enum {
    MOST_NUMBERS_LISTED = 9, /* more are put in ranges */
    RANGES = 7,
    MOST_COLUMNS_NAMED = 12
};

typedef struct cell {
    int owner; /* an area, or a group */
    const char *text, *folded;
    double number;
} cell;

typedef struct sorter {
    mg_pool *pool;
    mg_coloring *coloring;
    const mapgen_map *map;
    mg_names values; /* the ids that have a value in the column, with its index in the properties */
    MG_ARRAY(cell) cells;
} sorter;

/* Numbers come first, by size, and then words. */
static int compare_values(const cell *a, const cell *b)
{
    bool are_words = isinf(a->number) && isinf(b->number);
    return are_words ? strcmp(a->folded, b->folded) : MG_COMPARE(a->number, b->number);
}

static int compare_cells(const void *a, const void *b)
{
    int order = compare_values(a, b);
    return order ? order : MG_COMPARE(((const cell *)a)->owner, ((const cell *)b)->owner);
}

/* In the order of their names. Those with none follow, in the map's order. */
static mapgen_status add_groups(sorter *work, const mg_groups *groups, int *class_of_group)
{
    for (int i = 0; i < groups->count; i++) {
        const mg_group *group = &groups->at[i];
        cell made = {i, mg_group_title(group), "\xff", INFINITY};
        MG_TRY(group->name ? mg_fold(work->pool, &made.folded, group->name) : MAPGEN_OK);
        MG_TRY(MG_PUSH(work->pool, &work->cells, made));
    }
    MG_SORT(&work->cells, compare_cells);
    for (int i = 0; i < work->cells.count; i++) {
        const cell *each = &work->cells.at[i];
        const mg_group *group = &groups->at[each->owner];
        class_of_group[each->owner] = i;
        MG_TRY(MG_PUSH(work->pool, &work->coloring->classes,
                       (mg_class){each->text, group->id, group->bonus, MG_NO_COLOR}));
    }
    return MAPGEN_OK;
}

static mapgen_status sort_by_group(sorter *work, mg_kind kind, mapgen_report *report)
{
    const mapgen_map *map = work->map;
    const mg_groups *groups = mg_groups_of_kind(map, kind);
    if (groups->count == 0) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-fill",
                       "%s has no %ss to fill. Paint a layer of them, or give areas.csv a column "
                       "\"%s\".",
                       map->name, mg_kind_words[kind], mg_kind_words[kind]);
    }
    work->coloring->title = kind == MG_PROVINCE ? "Provinces" : "Regions";
    work->coloring->groups = kind;
    int *class_of_group;
    MG_TRY(MG_NEW(work->pool, class_of_group, groups->count));
    MG_TRY(add_groups(work, groups, class_of_group));
    for (int i = 0; i < map->areas.count; i++) {
        int group = mg_group_of(&map->areas.at[i], kind);
        work->coloring->class_of_area[i] = group == MG_NONE ? MG_NONE : class_of_group[group];
    }
    return MAPGEN_OK;
}

static mapgen_status refuse_column(const sorter *work, mg_names *columns, const char *fill,
                                   mapgen_report *report)
{
    mg_text list = {0};
    MG_TRY(mg_append(work->pool, &list, "provinces, regions"));
    for (int i = 0; i < mg_min(columns->entries.count, MOST_COLUMNS_NAMED); i++) {
        MG_TRY(mg_append(work->pool, &list, ", %s", columns->entries.at[i].text));
    }
    MG_TRY(mg_names_add(work->pool, columns, "provinces", MG_NONE));
    MG_TRY(mg_names_add(work->pool, columns, "regions", MG_NONE));
    const char *nearest = mg_names_nearest(columns, fill, report);
    return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-fill",
                   "%s has no values in a column of your own called \"%s\".%s%s%s Fill by one of: "
                   "%s.",
                   work->map->name, fill, MG_SUGGEST(nearest), list.at);
}

static mapgen_status find_column(sorter *work, const char *fill, mapgen_report *report)
{
    const mapgen_map *map = work->map;
    mg_names columns = {0};
    for (int i = 0; i < map->properties.count; i++) {
        bool is_new;
        MG_TRY(mg_names_meet(work->pool, &columns, map->properties.at[i].key, &is_new));
    }
    const mg_name *column;
    MG_TRY(mg_names_find(&columns, fill, &column));
    if (!column) {
        return refuse_column(work, &columns, fill, report);
    }
    work->coloring->title = column->text;
    for (int i = 0; i < map->properties.count; i++) {
        if (strcmp(map->properties.at[i].key, column->text) == 0) {
            MG_TRY(mg_names_add(work->pool, &work->values, map->properties.at[i].id, i));
        }
    }
    return MAPGEN_OK;
}

/* An area's own value, or else its province's, or else its region's. */
static mapgen_status add_cell(sorter *work, int index)
{
    const mapgen_map *map = work->map;
    const mg_area *area = &map->areas.at[index];
    const char *const ids[] = {
        area->id, area->province == MG_NONE ? NULL : map->provinces.at[area->province].id,
        area->region == MG_NONE ? NULL : map->regions.at[area->region].id};
    const mg_name *found = NULL;
    for (int i = 0; i < MG_COUNT_OF(ids) && !found; i++) {
        MG_TRY(ids[i] ? mg_names_find(&work->values, ids[i], &found) : MAPGEN_OK);
    }
    if (!found) {
        return MAPGEN_OK;
    }
    cell made = {.owner = index, .text = map->properties.at[found->index].value};
    MG_TRY(mg_fold(work->pool, &made.folded, made.text));
    made.number = mg_parse_decimal(made.text, &made.number) ? made.number : INFINITY;
    return MG_PUSH(work->pool, &work->cells, made);
}

/* Puts the cells from `first` up to `end` in a new class. */
static mapgen_status add_class(sorter *work, int first, int end, mg_color color)
{
    const cell *cells = work->cells.at;
    mg_class made = {.name = cells[first].text, .color = color};
    if (compare_values(&cells[first], &cells[end - 1]) != 0) {
        MG_TRY(mg_format(work->pool, &made.name, "%s to %s", made.name, cells[end - 1].text));
    }
    made.id = made.name;
    for (int i = first; i < end; i++) {
        work->coloring->class_of_area[cells[i].owner] = work->coloring->classes.count;
    }
    return MG_PUSH(work->pool, &work->coloring->classes, made);
}

/* A column that is mostly numbers gets a ramp for them, in ranges of equally many values. */
static mapgen_status sort_by_value(sorter *work)
{
    MG_SORT(&work->cells, compare_cells);
    mg_ints starts = {0};
    int numbers = 0;
    for (int i = 0; i < work->cells.count; i++) {
        if (i == 0 || compare_values(&work->cells.at[i - 1], &work->cells.at[i]) != 0) {
            MG_TRY(MG_PUSH(work->pool, &starts, i));
            numbers += !isinf(work->cells.at[i].number);
        }
    }
    int values = starts.count;
    MG_TRY(MG_PUSH(work->pool, &starts, work->cells.count));
    numbers = 2 * numbers > values ? numbers : 0;
    int steps = numbers > MOST_NUMBERS_LISTED ? RANGES : numbers;
    for (int i = 0; i < steps; i++) {
        MG_TRY(add_class(work, starts.at[i * numbers / steps], starts.at[(i + 1) * numbers / steps],
                         mg_ramp_color(steps > 1 ? (double)i / (steps - 1) : 0.5)));
    }
    for (int i = numbers; i < values; i++) {
        MG_TRY(add_class(work, starts.at[i], starts.at[i + 1], MG_NO_COLOR));
    }
    return MAPGEN_OK;
}

static mapgen_status sort_by_column(sorter *work, const char *fill, mapgen_report *report)
{
    MG_TRY(find_column(work, fill, report));
    for (int i = 0; i < work->map->areas.count; i++) {
        MG_TRY(add_cell(work, i));
    }
    return sort_by_value(work);
}

mapgen_status mg_make_coloring(mg_pool *pool, mg_coloring *coloring, const mapgen_map *map,
                               const mg_style *style, const char *fill, mapgen_report *report)
{
    sorter work = {.pool = pool, .coloring = coloring, .map = map};
    MG_TRY(mg_new_indexes(pool, &coloring->class_of_area, map->areas.count));
    if (mg_same_word(fill, "provinces") || mg_same_word(fill, "province")) {
        MG_TRY(sort_by_group(&work, MG_PROVINCE, report));
    } else if (mg_same_word(fill, "regions") || mg_same_word(fill, "region")) {
        MG_TRY(sort_by_group(&work, MG_REGION, report));
    } else {
        MG_TRY(sort_by_column(&work, fill, report));
    }
    MG_TRY(mg_color_classes(pool, coloring, map, style));
    for (int i = 0; i < coloring->classes.count; i++) {
        mg_color *color = &coloring->classes.at[i].color;
        *color = mg_mix_colors(style->colors.tint, *color, style->fill_strength);
    }
    return MAPGEN_OK;
}
