/* TopoJSON, whose arcs are those of the mesh. */
#include "base/buckets.h"
#include "model/properties.h"
#include "write/export/export.h"

typedef struct writer {
    mg_export *job;
    const mg_rows *rows;
    mg_writer json;
    mg_sorted_properties properties;
} writer;

static void put_own_cells(writer *to, const char *id)
{
    mg_span own = mg_properties_of(&to->properties, id);
    if (own.count == 0) {
        return;
    }
    mg_write_open(&to->json, "custom", '{');
    for (int i = own.first; i < own.first + own.count; i++) {
        mg_write_text(&to->json, to->properties.at[i]->key, to->properties.at[i]->value);
    }
    mg_write_close(&to->json, '}');
}

/* From the `first` column on, and without what is absent or false. */
static void put_cells(writer *to, mg_table_id table, int row, int first)
{
    for (int i = first; i < mg_tables[table].column_count; i++) {
        const mg_column *column = &mg_tables[table].columns[i];
        mg_value value = mg_rows_value(to->rows, table, row, column);
        if (value.type == MG_TEXT_VALUE || value.type == MG_NUMBER_VALUE ||
            (value.type == MG_FLAG_VALUE && value.number != 0)) {
            mg_write_value(&to->json, column->name, value);
        }
    }
}

static void put_facts(writer *to, mg_table_id table, int row)
{
    const mg_column *first = mg_tables[table].columns;
    const char *id =
        first->type == MG_ID_COLUMN ? mg_rows_value(to->rows, table, row, first).text : NULL;
    mg_write_text_if_any(&to->json, "id", id);
    mg_write_open(&to->json, "properties", '{');
    put_cells(to, table, row, id ? 1 : 0);
    if (table == MG_AREAS_TABLE) {
        put_cells(to, MG_PLACES_TABLE, row, 1);
        mg_export_put_neighbors(to->job, &to->json, "neighbors", row);
    }
    if (id) {
        put_own_cells(to, id);
    }
    mg_write_close(&to->json, '}');
}

/* An arc that is walked backwards goes by the ones' complement of its index. */
static void put_ring(mg_writer *json, const mg_outlines *outlines, mg_span ring)
{
    mg_write_open(json, NULL, '[');
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        mg_side side = outlines->sides.at[i];
        mg_write_whole(json, NULL, side % 2 ? ~(side / 2) : side / 2);
    }
    mg_write_close(json, ']');
}

static void put_polygons(mg_writer *json, mapgen_shape shape)
{
    for (int i = 0; i < shape.polygons.count; i++) {
        mg_span rings = shape.outlines->polygons.at[shape.polygons.first + i];
        mg_write_open(json, NULL, '[');
        for (int ring = rings.first; ring < rings.first + rings.count; ring++) {
            put_ring(json, shape.outlines, shape.outlines->rings.at[ring]);
        }
        mg_write_close(json, ']');
    }
}

/* A link's arc comes after those of the mesh. */
static void put_geometry(writer *to, mg_table_id table, int row)
{
    to->json.breaks_line = true;
    mg_write_open(&to->json, NULL, '{');
    mg_write_text(&to->json, "type", table == MG_LINKS_TABLE ? "LineString" : "MultiPolygon");
    put_facts(to, table, row);
    mg_write_open(&to->json, "arcs", '[');
    if (table == MG_LINKS_TABLE) {
        mg_write_whole(&to->json, NULL, (int64_t)to->job->map->mesh.arcs.count + row);
    } else {
        put_polygons(&to->json, mg_rows_shape(to->rows, table, row));
    }
    mg_write_close(&to->json, ']');
    mg_write_close(&to->json, '}');
}

static void put_objects(writer *to)
{
    static const mg_table_id tables[] = {MG_AREAS_TABLE, MG_PROVINCES_TABLE, MG_REGIONS_TABLE,
                                         MG_SCENERY_TABLE, MG_LINKS_TABLE};
    mg_write_open(&to->json, "objects", '{');
    for (int i = 0; i < MG_COUNT_OF(tables); i++) {
        to->json.breaks_line = true;
        mg_write_open(&to->json, mg_tables[tables[i]].name, '{');
        mg_write_text(&to->json, "type", "GeometryCollection");
        mg_write_open(&to->json, "geometries", '[');
        for (int row = 0; row < to->rows->count[tables[i]]; row++) {
            put_geometry(to, tables[i], row);
        }
        mg_write_close(&to->json, ']');
        mg_write_close(&to->json, '}');
    }
    mg_write_close(&to->json, '}');
}

/* Each point is given as the step from the one before. */
static void put_arc(mg_writer *json, const mg_point *points, int count)
{
    json->breaks_line = true;
    mg_write_open(json, NULL, '[');
    mg_point from = {0, 0};
    for (int i = 0; i < count; from = points[i++]) {
        mg_write_wholes(json, NULL, (const int[]){points[i].x - from.x, points[i].y - from.y}, 2);
    }
    mg_write_close(json, ']');
}

static mg_point quantized(mg_place place, int scale)
{
    return (mg_point){(int)lround(place.x * scale), (int)lround(place.y * scale)};
}

static void put_arcs(writer *to)
{
    const mapgen_map *map = to->job->map;
    const mg_mesh *mesh = mg_shown_mesh(map);
    mg_write_open(&to->json, "arcs", '[');
    for (int i = 0; i < mesh->arcs.count; i++) {
        const mg_arc *arc = &mesh->arcs.at[i];
        put_arc(&to->json, mesh->points.at + arc->first_point, arc->point_count);
    }
    const mg_link_ends *links = to->rows->at[MG_LINKS_TABLE];
    for (int i = 0; i < to->rows->count[MG_LINKS_TABLE]; i++) {
        mg_place far = links[i].in_b;
        far = map->wrap ? mg_nearest_copy(far, links[i].in_a, map->width) : far;
        int scale = mg_shown_scale(map);
        const mg_point ends[] = {quantized(links[i].in_a, scale), quantized(far, scale)};
        put_arc(&to->json, ends, MG_COUNT_OF(ends));
    }
    mg_write_close(&to->json, ']');
}

mapgen_status mg_export_topojson(mg_export *job)
{
    const mapgen_map *map = job->map;
    writer to = {.job = job, .rows = &job->rows};
    MG_TRY(mg_export_open(job, NULL, &to.json.file));
    MG_TRY(mg_rows_add_layout(&job->rows, job->report));
    MG_TRY(mg_sort_properties(job->pool, &to.properties, map));
    double unit = 1.0 / mg_shown_scale(map);
    mg_write_open(&to.json, NULL, '{');
    mg_write_text(&to.json, "type", "Topology");
    mg_write_wholes(&to.json, "bbox", (const int[]){0, 0, map->width, map->height}, 4);
    mg_write_open(&to.json, "transform", '{');
    mg_write_place(&to.json, "scale", (mg_place){unit, unit});
    mg_write_place(&to.json, "translate", (mg_place){0, 0});
    mg_write_close(&to.json, '}');
    put_objects(&to);
    put_arcs(&to);
    mg_write_close(&to.json, '}');
    putc('\n', to.json.file);
    return MAPGEN_OK;
}
