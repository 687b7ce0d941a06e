/* The cells of the designer's own columns, for the shapes that both maps have. */
#include "inspect/diff/comparison.h"

#include "base/names.h"

#include <string.h>

static const mg_table_id owner_tables[] = {MG_AREAS_TABLE, MG_PROVINCES_TABLE, MG_REGIONS_TABLE};

typedef struct cell {
    mg_table_id table;
    int row; /* in the new map */
    const char *key;
    mg_age age;
    const char *value;
} cell;

typedef MG_ARRAY(cell) cells;

static mapgen_status gather(mg_comparison *both, cells *all, mg_table_id table, mg_age age)
{
    const mapgen_map *map = both->maps[age];
    mg_names ids = {0};
    for (int row = 0; row < both->rows[age].count[table] && map->properties.count > 0; row++) {
        MG_TRY(mg_names_add(&both->pool, &ids, mg_text_cell(both, table, age, row, "id"), row));
    }
    for (int i = 0; i < map->properties.count; i++) {
        const mg_property *property = &map->properties.at[i];
        const mg_name *owner;
        MG_TRY(mg_names_find(&ids, property->id, &owner));
        if (owner && mg_partner(both, table, age, owner->index) != MG_NONE) {
            int row = mg_joint_number(both, table, age, owner->index);
            MG_TRY(
                MG_PUSH(&both->pool, all, (cell){table, row, property->key, age, property->value}));
        }
    }
    return MAPGEN_OK;
}

static int compare_places(const cell *a, const cell *b)
{
    return a->row != b->row ? MG_COMPARE(a->row, b->row) : strcmp(a->key, b->key);
}

static int compare_cells(const void *one, const void *other)
{
    const cell *a = one;
    const cell *b = other;
    int order = compare_places(a, b);
    return order ? order : MG_COMPARE(a->age, b->age);
}

static mapgen_status list_cell(mg_comparison *both, const cell *at, const char *old,
                               const char *new)
{
    if (old && new &&strcmp(old, new) == 0) {
        return MAPGEN_OK;
    }
    mg_change change;
    const char *field;
    MG_TRY(mg_begin_change(both, &change, MG_CHANGED, at->table, at->row));
    MG_TRY(mg_format(&both->diff->pool, &field, "properties.%s", at->key));
    return mg_add_field_change(both->diff, &change, field, mg_text_or_null(old),
                               mg_text_or_null(new));
}

static mapgen_status compare_table(mg_comparison *both, mg_table_id table)
{
    cells all = {0};
    MG_TRY(gather(both, &all, table, MG_BEFORE));
    MG_TRY(gather(both, &all, table, MG_AFTER));
    MG_SORT(&all, compare_cells);
    for (int first = 0, end = 0; first < all.count; first = end) {
        const char *values[MG_AGE_COUNT] = {NULL, NULL};
        for (; end < all.count && compare_places(&all.at[first], &all.at[end]) == 0; end++) {
            values[all.at[end].age] = all.at[end].value;
        }
        MG_TRY(list_cell(both, &all.at[first], values[MG_BEFORE], values[MG_AFTER]));
    }
    return MAPGEN_OK;
}

mapgen_status mg_compare_properties(mg_comparison *both)
{
    for (int i = 0; i < MG_COUNT_OF(owner_tables); i++) {
        MG_TRY(compare_table(both, owner_tables[i]));
    }
    return MAPGEN_OK;
}
