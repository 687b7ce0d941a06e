#include "write/dataset/rows.h"

#include "base/buckets.h"
#include "base/stream.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static void set_table(mg_rows *rows, mg_table_id table, const void *at, int count)
{
    rows->at[table] = at;
    rows->count[table] = count;
}

static int compare_ids(const void *first, const void *second)
{
    return strcmp((*(const mg_area *const *)first)->id, (*(const mg_area *const *)second)->id);
}

/* The areas, in the order in which their borders and moves are listed. */
static mapgen_status order_areas(mg_rows *rows, const mg_area ***order)
{
    const mapgen_map *map = rows->map;
    MG_TRY(MG_NEW(&rows->pool, *order, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        (*order)[i] = &map->areas.at[i];
    }
    if (rows->lists_by_id) {
        mg_sort(*order, map->areas.count, sizeof(const mg_area *), compare_ids);
    }
    return MAPGEN_OK;
}

/* The table holds both directions of each pair, by the area that they leave and
 * otherwise as the pairs are. Direction 2n is pair n from a to b, and 2n + 1 is the way back. */
static mapgen_status list_adjacency(mg_rows *rows, const mg_area **order)
{
    const mg_border *borders = rows->map->borders.at;
    int count = 2 * rows->map->borders.count;
    mg_adjacency_row *listed;
    int *ends;
    mg_buckets by_area;
    MG_TRY(MG_NEW(&rows->pool, listed, count));
    MG_TRY(MG_NEW(&rows->pool, ends, count));
    for (int i = 0; i < count; i++) {
        ends[i] = i % 2 ? borders[i / 2].b : borders[i / 2].a;
    }
    MG_TRY(mg_buckets_fill(&rows->pool, &by_area, ends, count, rows->map->areas.count));
    for (int turn = 0, row = 0; turn < rows->map->areas.count; turn++) {
        const int *start = &by_area.starts[order[turn] - rows->map->areas.at];
        for (int i = start[0]; i < start[1]; i++) {
            int way = by_area.items[i];
            const mg_border *border = &borders[way / 2];
            listed[row++] =
                (mg_adjacency_row){ends[way], ends[way ^ 1], border->length, border->is_link};
        }
    }
    set_table(rows, MG_ADJACENCY_TABLE, listed, count);
    return MAPGEN_OK;
}

static const char *coast_name(const mapgen_map *map, int coast)
{
    return coast == MG_NONE ? NULL : map->coasts.at[coast].name;
}

static mapgen_status list_moves(mg_rows *rows, const mg_area **order)
{
    const mapgen_map *map = rows->map;
    mg_move_row *listed;
    mg_buckets by_area;
    MG_TRY(mg_map_steps_by_area(&rows->pool, &by_area, map));
    int count = by_area.starts[map->areas.count];
    MG_TRY(MG_NEW(&rows->pool, listed, count));
    for (int turn = 0, row = 0; turn < map->areas.count; turn++) {
        const int *start = &by_area.starts[order[turn] - map->areas.at];
        for (int i = start[0]; i < start[1]; i++) {
            mg_move step = mg_map_step(map, by_area.items[i]);
            listed[row++] = (mg_move_row){step.unit, step.a, step.b, coast_name(map, step.a_coast),
                                          coast_name(map, step.b_coast)};
        }
    }
    int one_way = 2 * map->moves.count - count;
    rows->meta.one_way_moves = (mg_optional){one_way > 0, one_way};
    set_table(rows, MG_MOVES_TABLE, listed, count);
    return MAPGEN_OK;
}

static mapgen_status list_seasons(mg_rows *rows)
{
    const mg_strings *seasons = &rows->map->game.seasons;
    if (seasons->count == 0) {
        return MAPGEN_OK;
    }
    mg_stream stream;
    MG_TRY(mg_stream_open(&rows->pool, &stream));
    mg_write_texts(&(mg_writer){.file = stream.file}, NULL, seasons->at, (size_t)seasons->count);
    MG_TRY(mg_stream_close(&stream, MAPGEN_OK));
    rows->meta.seasons = stream.bytes.at;
    return MAPGEN_OK;
}

mapgen_status mg_rows_gather_ids(mg_rows *rows)
{
    const mapgen_map *map = rows->map;
    MG_TRY(MG_NEW(&rows->pool, rows->area_id_starts, map->areas.count + 1));
    for (int i = 0; i < map->areas.count; i++) {
        const char *id = map->areas.at[i].id;
        MG_TRY(mg_append_bytes(&rows->pool, &rows->area_ids, id, strlen(id)));
        rows->area_id_starts[i + 1] = ++rows->area_ids.count; /* past its terminator */
    }
    return MAPGEN_OK;
}

mapgen_status mg_rows_make(mg_rows *rows, const mapgen_map *map, bool y_up)
{
    if (map->borders.count > INT_MAX / 2) {
        return MAPGEN_NO_MEMORY;
    }
    rows->map = map;
    rows->meta = (mg_meta_row){.format_version = MG_FORMAT_VERSION,
                               .name = map->name,
                               .width = map->width,
                               .height = map->height,
                               .wrap = map->wrap,
                               .y_up = y_up,
                               .georeference = map->georeference,
                               .accept = map->accept,
                               .art = map->art,
                               .game = map->game};
    MG_TRY(list_seasons(rows));
    set_table(rows, MG_META_TABLE, &rows->meta, 1);
    set_table(rows, MG_POWERS_TABLE, map->powers.at, map->powers.count);
    set_table(rows, MG_REGIONS_TABLE, map->regions.at, map->regions.count);
    set_table(rows, MG_PROVINCES_TABLE, map->provinces.at, map->provinces.count);
    set_table(rows, MG_AREAS_TABLE, map->areas.at, map->areas.count);
    set_table(rows, MG_COASTS_TABLE, map->coasts.at, map->coasts.count);
    set_table(rows, MG_PROPERTIES_TABLE, map->properties.at, map->properties.count);
    set_table(rows, MG_SCENERY_TABLE, map->scenery.at, map->scenery.count);
    const mg_area **order;
    MG_TRY(order_areas(rows, &order));
    MG_TRY(list_adjacency(rows, order));
    return list_moves(rows, order);
}

mapgen_status mg_rows_add_layout(mg_rows *rows, mapgen_report *report)
{
    mg_area_places *places;
    mg_link_list links = {0};
    MG_TRY(mg_find_places(&rows->pool, &places, rows->map));
    MG_TRY(mg_list_links(&rows->pool, &links, rows->map, report));
    set_table(rows, MG_PLACES_TABLE, places, rows->map->areas.count);
    set_table(rows, MG_LINKS_TABLE, links.at, links.count);
    return MAPGEN_OK;
}

static mapgen_status list_pixel_outlines(mg_rows *rows)
{
    const mapgen_map *map = rows->map;
    int count = map->areas.count + map->scenery.count;
    mg_pixel_outline_row *listed;
    MG_TRY(MG_NEW(&rows->pool, listed, count));
    for (int face = 0; face < count; face++) {
        mapgen_shape shape = mg_shape_at(map, &map->face_outlines, face);
        mg_stream path;
        MG_TRY(mg_stream_open(&rows->pool, &path));
        MG_TRY(mg_stream_close(&path, mg_rows_write_path(rows, path.file, shape, 1)));
        listed[face] =
            (mg_pixel_outline_row){face < map->areas.count ? face : MG_NONE, path.bytes.at};
    }
    set_table(rows, MG_PIXEL_OUTLINES_TABLE, listed, count);
    return MAPGEN_OK;
}

mapgen_status mg_rows_add_lines(mg_rows *rows, bool with_border_lines)
{
    mg_border_lines *lines = &rows->border_lines;
    rows->meta.smooth = mg_is_smooth(rows->map);
    rows->meta.border_lines = with_border_lines;
    MG_TRY(rows->meta.smooth ? list_pixel_outlines(rows) : MAPGEN_OK);
    MG_TRY(with_border_lines ? mg_trace_border_lines(&rows->pool, lines, rows->map) : MAPGEN_OK);
    set_table(rows, MG_BORDER_LINES_TABLE, lines->contacts.at, lines->contacts.count);
    return MAPGEN_OK;
}

static const void *field_of(const mg_rows *rows, mg_table_id table, int row,
                            const mg_column *column)
{
    return (const char *)rows->at[table] + (size_t)row * mg_tables[table].row_size + column->offset;
}

static mg_value text_value(const char *text)
{
    if (!text) {
        return (mg_value){.type = MG_NULL_VALUE};
    }
    return (mg_value){.type = MG_TEXT_VALUE, .text = text, .length = strlen(text)};
}

static mg_value whole_value(mg_optional whole)
{
    return (mg_value){.type = whole.is_given ? MG_NUMBER_VALUE : MG_NULL_VALUE,
                      .number = whole.value};
}

static mg_value id_value(const mg_rows *rows, mg_table_id table, int row)
{
    if (row == MG_NONE) {
        return text_value(NULL);
    }
    if (table == MG_AREAS_TABLE && rows->area_id_starts) {
        const int *start = &rows->area_id_starts[row];
        return (mg_value){.type = MG_TEXT_VALUE,
                          .text = rows->area_ids.at + start[0],
                          .length = (size_t)(start[1] - start[0] - 1)};
    }
    return text_value(*(const char *const *)field_of(rows, table, row, mg_tables[table].columns));
}

static mg_value coordinate_value(const mg_rows *rows, const mg_column *column, double coordinate)
{
    int64_t thousandths = llround(coordinate * 1000);
    if (column->type == MG_Y_COLUMN && rows->meta.y_up) {
        thousandths = rows->meta.height * 1000 - thousandths;
    }
    return (mg_value){.type = MG_NUMBER_VALUE, .number = (double)thousandths / 1000};
}

mg_value mg_rows_value(const mg_rows *rows, mg_table_id table, int row, const mg_column *column)
{
    if (column->only_centers && !rows->map->areas.at[row].center) {
        return text_value(NULL);
    }
    const void *field = field_of(rows, table, row, column);
    switch (column->type) {
    case MG_WORD_COLUMN:
        return text_value(column->words[*(const int *)field]);
    case MG_REFERENCE_COLUMN:
        return id_value(rows, column->target, *(const int *)field);
    case MG_FLAG_COLUMN:
        if (table == MG_META_TABLE && column->is_added && !*(const bool *)field) {
            return text_value(NULL);
        }
        return (mg_value){.type = MG_FLAG_VALUE, .number = *(const bool *)field};
    case MG_COUNT_COLUMN:
        return (mg_value){.type = MG_NUMBER_VALUE, .number = (double)*(const int64_t *)field};
    case MG_WHOLE_COLUMN:
        return whole_value(*(const mg_optional *)field);
    case MG_X_COLUMN:
    case MG_Y_COLUMN:
    case MG_LENGTH_COLUMN:
        return coordinate_value(rows, column, *(const double *)field);
    case MG_SHAPE_COLUMN:
    case MG_LINES_COLUMN:
        return (mg_value){.type = MG_SHAPE_VALUE};
    default:
        return text_value(*(const char *const *)field);
    }
}

mapgen_shape mg_rows_shape(const mg_rows *rows, mg_table_id table, int row)
{
    const mapgen_map *map = rows->map;
    const mg_outlines *outlines = &map->face_outlines;
    if (table == MG_PROVINCES_TABLE) {
        outlines = &map->province_outlines;
    } else if (table == MG_REGIONS_TABLE) {
        outlines = &map->region_outlines;
    } else if (table == MG_SCENERY_TABLE) {
        row += map->areas.count;
    }
    return mg_shape_at(map, outlines, row);
}
