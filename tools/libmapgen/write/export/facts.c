#include "write/export/facts.h"

#include "model/letters.h"
#include "write/export/losses.h"

#include <string.h>

static const mg_table_id tables[] = {MG_META_TABLE, MG_AREAS_TABLE, MG_PROVINCES_TABLE,
                                     MG_REGIONS_TABLE};
static const char *const other_names[] = {"neighbors", "army-moves", "navy-moves"};

/* Small letters and digits, with hyphens between words. */
static mapgen_status name_attribute(mg_pool *pool, const char **name, const char *key)
{
    const char *roman;
    MG_TRY(mg_romanize(pool, &roman, key));
    mg_text text = {0};
    for (const char *at = *roman ? roman : "column"; *at; at++) {
        MG_TRY(mg_append(pool, &text, "%c", *at == ' ' ? '-' : mg_lower(*at)));
    }
    *name = text.at;
    return MAPGEN_OK;
}

static mapgen_status name_columns(mg_facts *facts, mg_names *taken)
{
    mg_pool *pool = facts->job->pool;
    for (int i = 0; i < MG_COUNT_OF(tables); i++) {
        const mg_table *table = &mg_tables[tables[i]];
        const char **names;
        MG_TRY(MG_NEW(pool, names, table->column_count));
        for (int column = 0; column < table->column_count; column++) {
            MG_TRY(name_attribute(pool, &names[column], table->columns[column].name));
            bool is_reserved = tables[i] != MG_META_TABLE && !table->columns[column].is_added;
            MG_TRY(is_reserved ? mg_names_add(pool, taken, names[column], 0) : MAPGEN_OK);
        }
        facts->column_names[tables[i]] = names;
    }
    for (int i = 0; i < MG_COUNT_OF(other_names); i++) {
        MG_TRY(mg_names_add(pool, taken, other_names[i], 0));
    }
    return MAPGEN_OK;
}

static bool reads_alike(const char *key, const char *name)
{
    while (*key && (mg_lower(*key) == *name || (*name == '-' && (*key == '_' || *key == ' ')))) {
        key++;
        name++;
    }
    return !*key && !*name;
}

static mapgen_status name_properties(mg_facts *facts, mg_names *taken)
{
    mg_export *job = facts->job;
    mg_names first_by_key = {0};
    mg_cases changed = {0};
    for (int i = 0; i < job->map->properties.count; i++) {
        const char *key = job->map->properties.at[i].key;
        const char **name = &facts->property_names[i];
        const mg_name *first;
        MG_TRY(mg_names_find(&first_by_key, key, &first));
        if (first && strcmp(first->text, key) == 0) {
            *name = facts->property_names[first->index];
            continue;
        }
        MG_TRY(mg_names_add(job->pool, &first_by_key, key, i));
        MG_TRY(name_attribute(job->pool, name, key));
        MG_TRY(mg_names_claim(job->pool, taken, name, "-", 1,
                              first_by_key.entries.count + (first ? i : 0)));
        if (!reads_alike(key, *name)) {
            MG_TRY(mg_cases_add(job, &changed, "%s is now data-%s", key, *name));
        }
    }
    return mg_cases_report(job, &changed, MG_NOTE("changed-names"),
                           "some columns cannot name an attribute",
                           "To choose another, change the heading in areas.csv.");
}

/* A column that the dataset gained later gives way to one of the designer's. */
static mapgen_status drop_taken_columns(mg_facts *facts, const mg_names *taken)
{
    for (mg_table_id id = MG_REGIONS_TABLE; id <= MG_AREAS_TABLE; id++) {
        for (int i = mg_table_first_added(&mg_tables[id]); i < mg_tables[id].column_count; i++) {
            const mg_name *own;
            MG_TRY(mg_names_find(taken, facts->column_names[id][i], &own));
            facts->column_names[id][i] = own ? NULL : facts->column_names[id][i];
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_facts_gather(mg_facts *facts, mg_export *job)
{
    *facts = (mg_facts){.job = job, .unwritten = job->map->properties.count};
    mg_names taken = {0};
    MG_TRY(MG_NEW(job->pool, facts->property_names, job->map->properties.count));
    MG_TRY(name_columns(facts, &taken));
    MG_TRY(name_properties(facts, &taken));
    MG_TRY(drop_taken_columns(facts, &taken));
    return mg_sort_properties(job->pool, &facts->properties, job->map);
}

static void put_value(mg_value value, const char *name, FILE *file, mg_fact_fn *put)
{
    if (value.type == MG_TEXT_VALUE) {
        put(file, name, value.text);
    } else if (value.type == MG_FLAG_VALUE && value.number != 0) {
        put(file, name, "true");
    } else if (value.type == MG_NUMBER_VALUE) {
        put(file, name, mg_decimal_format(value.number, 3).text);
    }
}

void mg_facts_put(mg_facts *facts, mg_table_id table, int row, FILE *file, mg_fact_fn *put)
{
    const mg_rows *rows = &facts->job->rows;
    const mg_column *columns = mg_tables[table].columns;
    for (int i = 0; i < mg_tables[table].column_count; i++) {
        const char *name = facts->column_names[table][i];
        if (name) {
            put_value(mg_rows_value(rows, table, row, &columns[i]), name, file, put);
        }
    }
    mg_span own =
        mg_properties_of(&facts->properties, mg_rows_value(rows, table, row, columns).text);
    for (int i = own.first; i < own.first + own.count; i++) {
        const mg_property *property = facts->properties.at[i];
        put(file, facts->property_names[property - rows->map->properties.at], property->value);
    }
    facts->unwritten -= own.count;
}

void mg_facts_put_game(const mg_facts *facts, FILE *file, mg_fact_fn *put)
{
    const mg_table *meta = &mg_tables[MG_META_TABLE];
    for (int i = mg_table_first_added(meta); i < meta->column_count; i++) {
        mg_value value = mg_rows_value(&facts->job->rows, MG_META_TABLE, 0, &meta->columns[i]);
        if (!meta->columns[i].is_derived) {
            put_value(value, facts->column_names[MG_META_TABLE][i], file, put);
        }
    }
}

mg_color_text mg_fill_of(const mapgen_map *map, const mg_area *area)
{
    mg_color land = area->impassable ? mg_color8(0xb8, 0xb3, 0xa7) : mg_color8(0xf1, 0xe8, 0xcf);
    mg_color fill = area->kind == MG_SEA ? mg_color8(0xb4, 0xcf, 0xe4) : land;
    const char *text =
        area->occupied_by == MG_NONE ? NULL : map->powers.at[area->occupied_by].color;
    mg_color owner;
    if (text && mg_color_parse(text, &owner)) {
        fill = mg_mix_colors(fill, owner, area->kind == MG_SEA ? 0.2 : 0.5);
    }
    return mg_color_format(fill, false);
}
