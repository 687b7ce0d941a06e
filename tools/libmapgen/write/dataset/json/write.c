/* Writing a dataset as JSON or GeoJSON, one row a line. */
#include "write/dataset/formats.h"

#include <errno.h>

typedef struct writer {
    mg_rows *rows;
    mg_writer json;
    int next_adjacency;
} writer;

typedef mapgen_status row_writer(writer *to, mg_table_id table, int row);

/* The areas are written in order, and so are their rows of the adjacency table. */
static void put_neighbors(writer *to, int area)
{
    const mg_adjacency_row *adjacency = to->rows->at[MG_ADJACENCY_TABLE];
    int count = to->rows->count[MG_ADJACENCY_TABLE];
    mg_write_open(&to->json, "neighbors", '[');
    while (to->next_adjacency < count && adjacency[to->next_adjacency].a == area) {
        int neighbor = adjacency[to->next_adjacency++].b;
        mg_write_text(&to->json, NULL, to->rows->map->areas.at[neighbor].id);
    }
    mg_write_close(&to->json, ']');
}

/* Opens an object with all of a row but its shape. */
static void open_row(writer *to, const char *key, mg_table_id table, int row)
{
    mg_write_open(&to->json, key, '{');
    for (int i = 0; i < mg_tables[table].column_count; i++) {
        const mg_column *column = &mg_tables[table].columns[i];
        mg_value value = mg_rows_value(to->rows, table, row, column);
        bool is_left_out = table == MG_META_TABLE && value.type == MG_NULL_VALUE;
        if (column->type != MG_SHAPE_COLUMN && !is_left_out) {
            mg_write_value(&to->json, column->name, value);
        }
    }
    if (table == MG_AREAS_TABLE) {
        put_neighbors(to, row);
    }
}

static mapgen_status put_row(writer *to, mg_table_id table, int row)
{
    open_row(to, NULL, table, row);
    if (mg_table_has_shape(&mg_tables[table])) {
        MG_TRY(mg_rows_write_shape(to->rows, &to->json, "geom", table, row));
    }
    mg_write_close(&to->json, '}');
    return MAPGEN_OK;
}

static mapgen_status put_feature(writer *to, mg_table_id table, int row)
{
    mg_write_open(&to->json, NULL, '{');
    mg_write_text(&to->json, "type", "Feature");
    mg_write_text(&to->json, "id", to->rows->map->areas.at[row].id);
    open_row(to, "properties", table, row);
    mg_write_close(&to->json, '}');
    MG_TRY(mg_rows_write_shape(to->rows, &to->json, "geometry", table, row));
    mg_write_close(&to->json, '}');
    return MAPGEN_OK;
}

static void put_meta(writer *to)
{
    to->json.breaks_line = true;
    open_row(to, "meta", MG_META_TABLE, 0);
    mg_write_close(&to->json, '}');
}

static mapgen_status put_table(writer *to, const char *key, mg_table_id table, row_writer *put_each)
{
    int count = to->rows->count[table];
    to->json.breaks_line = true;
    mg_write_open(&to->json, key, '[');
    for (int row = 0; row < count && !ferror(to->json.file); row++) {
        to->json.breaks_line = true;
        MG_TRY(put_each(to, table, row));
    }
    to->json.breaks_line = count > 0;
    mg_write_close(&to->json, ']');
    return MAPGEN_OK;
}

static mapgen_status put_tables_but(writer *to, mg_table_id left_out)
{
    for (mg_table_id table = MG_META_TABLE + 1; table < MG_TABLE_COUNT; table++) {
        if (table != left_out) {
            MG_TRY(put_table(to, mg_tables[table].name, table, put_row));
        }
    }
    to->json.breaks_line = true;
    mg_write_close(&to->json, '}');
    return MAPGEN_OK;
}

static mapgen_status finish(const mg_draft *draft, mapgen_report *report)
{
    fputc('\n', draft->file);
    return ferror(draft->file) ? mg_fail_writing(report, draft->path, errno) : MAPGEN_OK;
}

mapgen_status mg_write_json(mg_rows *rows, const mg_draft *draft, mapgen_report *report)
{
    writer to = {.rows = rows, .json = {.file = draft->file}};
    mg_write_open(&to.json, NULL, '{');
    put_meta(&to);
    MG_TRY(put_tables_but(&to, MG_META_TABLE));
    return finish(draft, report);
}

/* The other tables are nested because GeoJSON forbids a collection a key named "properties". */
mapgen_status mg_write_geojson(mg_rows *rows, const mg_draft *draft, mapgen_report *report)
{
    writer to = {.rows = rows, .json = {.file = draft->file}};
    mg_write_open(&to.json, NULL, '{');
    to.json.breaks_line = true;
    mg_write_text(&to.json, "type", "FeatureCollection");
    put_meta(&to);
    MG_TRY(put_table(&to, "features", MG_AREAS_TABLE, put_feature));
    to.json.breaks_line = true;
    mg_write_open(&to.json, "tables", '{');
    MG_TRY(put_tables_but(&to, MG_AREAS_TABLE));
    to.json.breaks_line = true;
    mg_write_close(&to.json, '}');
    return finish(draft, report);
}
