/* Pairing the rows of two maps, and naming them. */
#include "inspect/diff/comparison.h"

#include <string.h>

typedef struct keyed_row {
    const char *key;
    mg_age age;
    int row;
} keyed_row;

static const char *const subjects[MG_TABLE_COUNT] = {
    [MG_AREAS_TABLE] = "area",   [MG_PROVINCES_TABLE] = "province", [MG_REGIONS_TABLE] = "region",
    [MG_POWERS_TABLE] = "power", [MG_SCENERY_TABLE] = "scenery",
};

mapgen_status mg_pairing_begin(mg_comparison *both, mg_table_id table, int old_count, int new_count)
{
    mg_pairing *pairing = &both->pairings[table];
    *pairing = (mg_pairing){.counts = {old_count, new_count}};
    MG_TRY(mg_new_indexes(&both->pool, &pairing->partners[MG_BEFORE], old_count));
    return mg_new_indexes(&both->pool, &pairing->partners[MG_AFTER], new_count);
}

void mg_pair(mg_pairing *pairing, int old_row, int new_row)
{
    int *of_old = &pairing->partners[MG_BEFORE][old_row];
    int *of_new = &pairing->partners[MG_AFTER][new_row];
    if (*of_old == MG_NONE && *of_new == MG_NONE) {
        *of_old = new_row;
        *of_new = old_row;
    }
}

static int compare_keyed_rows(const void *one, const void *other)
{
    const keyed_row *a = one;
    const keyed_row *b = other;
    int order = strcmp(a->key, b->key);
    return order ? order : MG_COMPARE(a->age, b->age);
}

mapgen_status mg_pair_by_key(mg_comparison *both, mg_table_id table, mg_key_fn *make_key)
{
    mg_pairing *pairing = &both->pairings[table];
    MG_ARRAY(keyed_row) keyed = {0};
    for (mg_age age = 0; age < MG_AGE_COUNT; age++) {
        for (int row = 0; row < pairing->counts[age]; row++) {
            const char *key = NULL;
            if (pairing->partners[age][row] == MG_NONE) {
                MG_TRY(make_key(both, table, age, row, &key));
            }
            if (key) {
                MG_TRY(MG_PUSH(&both->pool, &keyed, (keyed_row){key, age, row}));
            }
        }
    }
    MG_SORT(&keyed, compare_keyed_rows);
    for (int first = 0, end = 0; first < keyed.count; first = end) {
        while (end < keyed.count && strcmp(keyed.at[end].key, keyed.at[first].key) == 0) {
            end++;
        }
        if (end - first == 2 && keyed.at[first].age != keyed.at[first + 1].age) {
            mg_pair(pairing, keyed.at[first].row, keyed.at[first + 1].row);
        }
    }
    mg_release(&both->pool, keyed.at);
    return MAPGEN_OK;
}

const char *mg_text_cell(const mg_comparison *both, mg_table_id table, mg_age age, int row,
                         const char *column)
{
    int index = mg_table_find_column(&mg_tables[table], column);
    if (index == MG_NONE) {
        return NULL;
    }
    return mg_rows_value(&both->rows[age], table, row, &mg_tables[table].columns[index]).text;
}

mapgen_status mg_id_key(mg_comparison *both, mg_table_id table, mg_age age, int row,
                        const char **key)
{
    *key = mg_text_cell(both, table, age, row, "id");
    return MAPGEN_OK;
}

mapgen_status mg_name_key(mg_comparison *both, mg_table_id table, mg_age age, int row,
                          const char **key)
{
    *key = mg_text_cell(both, table, age, row, "name");
    return MAPGEN_OK;
}

/* A tile and a sea may have one colour, each in its own layer. */
mapgen_status mg_color_key(mg_comparison *both, mg_table_id table, mg_age age, int row,
                           const char **key)
{
    const char *color = mg_text_cell(both, table, age, row, "color");
    const char *kind = mg_text_cell(both, table, age, row, "kind");
    return color ? mg_format(&both->pool, key, "%s%s", color, kind ? kind : "") : MAPGEN_OK;
}

int mg_joint_number(const mg_comparison *both, mg_table_id table, mg_age age, int row)
{
    if (row == MG_NONE || age == MG_AFTER) {
        return row;
    }
    int partner = mg_partner(both, table, MG_BEFORE, row);
    return partner != MG_NONE ? partner : both->pairings[table].counts[MG_AFTER] + row;
}

const char *mg_row_id(const mg_comparison *both, mg_table_id table, mg_age age, int row)
{
    const char *id =
        mg_text_cell(both, table, age, row, table == MG_SCENERY_TABLE ? "color" : "id");
    return id ? id : "without colour";
}

mapgen_status mg_row_title(mg_comparison *both, mg_table_id table, mg_age age, int row,
                           const char **title)
{
    const char *id = mg_row_id(both, table, age, row);
    const char *name = mg_text_cell(both, table, age, row, "name");
    *title = id;
    return name && strcmp(name, id) != 0 ? mg_format(&both->pool, title, "%s (%s)", name, id)
                                         : MAPGEN_OK;
}

mapgen_status mg_begin_change(mg_comparison *both, mg_change *change, mg_action action,
                              mg_table_id table, int row)
{
    mg_age age = action == MG_REMOVED ? MG_BEFORE : MG_AFTER;
    const mapgen_map *map = both->maps[age];
    int old_row = age == MG_BEFORE ? row : mg_partner(both, table, age, row);
    *change = (mg_change){.action = action, .subject = subjects[table]};
    change->id = mg_row_id(both, table, age, row);
    change->old_id = old_row == MG_NONE ? NULL : mg_row_id(both, table, MG_BEFORE, old_row);
    if (table == MG_AREAS_TABLE) {
        mg_place_change(change, map->areas.at[row].anchor);
    } else if (table == MG_PROVINCES_TABLE) {
        mg_place_change(change, map->provinces.at[row].anchor);
    } else if (table == MG_REGIONS_TABLE) {
        mg_place_change(change, map->regions.at[row].anchor);
    }
    return mg_row_title(both, table, age, row, &change->title);
}
