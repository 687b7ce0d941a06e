/* Reading a map through mapgen_map.h. The dataset's rows judge the facts, and GEOS the shapes. */
#include "support/datasets.h"
#include "support/findings.h"

#include <geos_c.h>
#include <mapgen_map.h>
#include <math.h>
#include <string.h>

static GEOSContextHandle_t geos;

typedef struct opened {
    mapgen_report *report;
    mapgen_map *map;
    mapgen_data *data;
} opened;

/* Random paint may have errors, and still gives a map. */
static opened open_data(const char *path, double tolerance)
{
    opened it = {.report = mapgen_report_new()};
    mapgen_open(path, NULL, &it.map, it.report);
    assert_non_null(it.map);
    assert_int_equal(mapgen_simplify(it.map, tolerance, it.report), MAPGEN_OK);
    assert_int_equal(mapgen_data_new(it.map, &it.data, it.report), MAPGEN_OK);
    return it;
}

static void close_data(opened it)
{
    mapgen_data_free(it.data);
    mapgen_map_free(it.map);
    mapgen_report_free(it.report);
}

/* ---- The facts, written as a query of "out.db" gives them ---- */

#define ID_OF(thing) ((thing) ? (thing)->id : "-")
#define NAME_OF(coast) ((coast) ? (coast)->name : "-")
#define PLACE(column) "printf('%.3f,%.3f', " column "_x, " column "_y)"

static const char *const unit_words[] = {"-", "army", "navy"};

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static const char *place_text(mapgen_point place)
{
    return text_of("%.3f,%.3f", place.x, place.y);
}

static const char *color_text(const char *color, uint32_t rgb)
{
    assert_string_equal(text_of("#%06x", rgb), color ? color : "#000000");
    return or_dash(color);
}

static unsigned char *wkb_of(const mapgen_shape *shape, size_t *size)
{
    *size = mapgen_shape_wkb(shape, NULL, 0);
    unsigned char *bytes = scratch_memory(*size);
    assert_int_equal(mapgen_shape_wkb(shape, bytes, *size), *size);
    return bytes;
}

static const char *shape_text(const mapgen_shape *shape)
{
    size_t size;
    const unsigned char *bytes = wkb_of(shape, &size);
    char *hex = scratch_memory(2 * size + 1);
    for (size_t i = 0; i < 2 * size; i++) {
        hex[i] = "0123456789ABCDEF"[i % 2 ? bytes[i / 2] % 16 : bytes[i / 2] / 16];
    }
    return hex;
}

static void add_row(const char **rows, const char *row)
{
    *rows = text_of("%s%s%s", *rows, **rows ? " " : "", row);
}

/* Expects `rows` from "SELECT `select` = 'value'", in the table's order. */
static void assert_rows(const char *rows, const char *select, const char *value)
{
    assert_query(text_of("SELECT %s = '%s' ORDER BY fid", select, value), rows);
}

static void assert_properties(const char *id, const mapgen_property *const *list, size_t count)
{
    const char *rows = "";
    for (size_t i = 0; i < count; i++) {
        add_row(&rows, text_of("%s|%s", list[i]->key, list[i]->value));
    }
    assert_rows(rows, "key, value FROM properties WHERE id", id);
}

static void assert_area_row(const mapgen_area *area)
{
    assert_rows(text_of("%zu|%s|%s|%s|%s|%ld|%s|%s|%s", area->index,
                        area->kind == MAPGEN_KIND_SEA ? "sea" : "tile", or_dash(area->name),
                        or_dash(area->code), color_text(area->color, area->rgb), (long)area->pixels,
                        ID_OF(area->province), ID_OF(area->region), ID_OF(area->of_sea)),
                "fid - 1, kind, name, code, color, pixels, province, region, of_sea FROM areas "
                "WHERE id",
                area->id);
    assert_rows(text_of("%d|%d|%d|%d|%d|%d|%s|%s|%s|%s", area->is_coastal, area->is_impassable,
                        area->is_canal, area->has_center, area->has_fort, area->has_supply_hub,
                        ID_OF(area->occupied_by), ID_OF(area->home), unit_words[area->unit],
                        NAME_OF(area->unit_coast)),
                "coastal, impassable, canal, center, fort, supply_hub, occupied_by, home, unit, "
                "unit_coast FROM areas WHERE id",
                area->id);
    assert_rows(place_text(area->anchor), PLACE("anchor") " FROM areas WHERE id", area->id);
    assert_rows(place_text(area->centroid), PLACE("centroid") " FROM areas WHERE id", area->id);
    assert_rows(place_text(area->center),
                "iif(center, " PLACE("center") ", " PLACE("anchor") ") FROM areas WHERE id",
                area->id);
    assert_rows(shape_text(area->shape), "hex(substr(geom, 9)) FROM areas WHERE id", area->id);
}

static void assert_area_lists(const mapgen_area *area)
{
    const char *rows = "";
    for (size_t i = 0; i < area->neighbor_count; i++) {
        const mapgen_neighbor *next = area->neighbors[i];
        add_row(&rows, text_of("%s|%d|%s", next->area->id, next->border_length,
                               next->is_link ? "link" : "border"));
    }
    assert_rows(rows, "b, border_px, kind FROM adjacency WHERE a", area->id);

    rows = "";
    for (size_t i = 0; i < area->move_count; i++) {
        const mapgen_move *move = area->moves[i];
        add_row(&rows, text_of("%s|%s|%s|%s", unit_words[move->unit], move->to->id,
                               NAME_OF(move->from_coast), NAME_OF(move->to_coast)));
    }
    assert_rows(rows, "unit, to_area, from_coast, to_coast FROM moves WHERE from_area", area->id);

    rows = "";
    for (size_t i = 0; i < area->coast_count; i++) {
        add_row(&rows,
                text_of("%s|%s", area->coasts[i]->name, place_text(area->coasts[i]->anchor)));
    }
    assert_rows(rows, "coast, " PLACE("anchor") " FROM coasts WHERE area", area->id);
    assert_properties(area->id, area->properties, area->property_count);
}

/* `kind` is "province" or "region". */
static void assert_group(const mapgen_group *group, const char *kind)
{
    assert_rows(text_of("%zu|%s|%s|%s|%s|%s", group->index, or_dash(group->name),
                        color_text(group->color, group->rgb), ID_OF(group->region),
                        place_text(group->anchor), shape_text(group->shape)),
                text_of("fid - 1, name, color, %s, %s, hex(substr(geom, 9)) FROM %ss WHERE id",
                        strcmp(kind, "province") == 0 ? "region" : "NULL", PLACE("anchor"), kind),
                group->id);
    const char *rows = "";
    for (size_t i = 0; i < group->tile_count; i++) {
        add_row(&rows, group->tiles[i]->id);
    }
    assert_rows(rows, text_of("id FROM areas WHERE %s", kind), group->id);
    assert_properties(group->id, group->properties, group->property_count);
}

static void assert_small_tables(const mapgen_data *data)
{
    assert_query("SELECT value FROM meta WHERE key IN ('name', 'width', 'height', 'wrap', 'crs', "
                 "'extent') ORDER BY fid",
                 text_of("%s %d %d %d%s", data->name, data->width, data->height, data->wraps,
                         data->crs ? text_of(" %s %s", data->crs, data->extent) : ""));
    const char *rows = "";
    for (size_t i = 0; i < data->power_count; i++) {
        const mapgen_power *power = data->powers[i];
        add_row(&rows, text_of("%zu|%s|%s|%s", power->index, power->id, or_dash(power->name),
                               color_text(power->color, power->rgb)));
    }
    assert_query("SELECT fid - 1, id, name, color FROM powers", rows);
    rows = "";
    for (size_t i = 0; i < data->scenery_count; i++) {
        const mapgen_scenery *scenery = data->scenery[i];
        add_row(&rows, text_of("%s|%s", color_text(scenery->color, scenery->rgb),
                               shape_text(scenery->shape)));
    }
    assert_query("SELECT color, hex(substr(geom, 9)) FROM scenery", rows);
}

static void assert_same_as_dataset(const char *source, double tolerance)
{
    opened it = open_data(source, tolerance);
    const mapgen_data *data = it.data;
    assert_query(
        "SELECT (SELECT count(*) FROM areas), (SELECT count(*) FROM provinces), "
        "(SELECT count(*) FROM regions)",
        text_of("%zu|%zu|%zu", data->area_count, data->province_count, data->region_count));
    for (size_t i = 0; i < data->area_count; i++) {
        assert_int_equal(data->areas[i]->index, i);
        assert_area_row(data->areas[i]);
        assert_area_lists(data->areas[i]);
    }
    for (size_t i = 0; i < data->province_count; i++) {
        assert_group(data->provinces[i], "province");
    }
    for (size_t i = 0; i < data->region_count; i++) {
        assert_group(data->regions[i], "region");
    }
    assert_small_tables(data);
    close_data(it);
}

static const char *const stored_names[] = {"stored.db", "stored.gpkg", "stored.json",
                                           "stored.geojson"};

static void assert_built_and_loaded_agree(const char *stored, double tolerance)
{
    convert("map", tolerance, "out.db");
    convert("map", tolerance, stored);
    assert_same_as_dataset("map", tolerance);
    assert_same_as_dataset(stored, 0);
}

static void every_column_reads_as_the_dataset_has_it(void **state)
{
    (void)state;
    paint_full_map("\"georeference\": {\"crs\": \"EPSG:3035\", \"extent\": [0, 0, 480, 360]},");
    for (int i = 0; i < 4; i++) {
        assert_built_and_loaded_agree(stored_names[i], 0);
    }
}

static const char *pick(uint64_t *seed, const char *one, const char *other)
{
    return random_below(seed, 2) ? one : other;
}

static void write_random_table(uint64_t *seed)
{
    const char *table = "color,kind,name,occupied_by,home,fort,canal,terrain,bonus\n";
    for (int letter = 'a'; letter <= 'f'; letter++) {
        table = text_of("%s#%x0000,tile,Land %c", table, letter, letter);
        const char *const choices[][2] = {{"RED", ""}, {"RED", "BLU"}, {"yes", ""},
                                          {"yes", ""}, {"hills", ""},  {"1", ""}};
        for (int i = 0; i < 6; i++) {
            table = text_of("%s,%s", table, pick(seed, choices[i][0], choices[i][1]));
        }
        table = text_of("%s\n", table);
    }
    write_text("map/areas.csv", text_of("%s#700000,province,Shire,,,,,moor,2\n"
                                        "#720000,region,,,,,,,5\n",
                                        table));
}

static void random_maps_read_as_their_datasets(void **state)
{
    (void)state;
    uint64_t seed = 13;
    for (int round = 0; round < 24; round++) {
        paint_random_map(&seed, 24);
        write_random_table(&seed);
        assert_built_and_loaded_agree(stored_names[round % 4], round % 3 ? 0 : 1.5);
    }
}

static void a_property_is_found_by_its_key(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab\n");
    paint("map/regions.png", "rr\n");
    write_text("map/areas.csv", "kind,color,terrain,bonus\n"
                                "tile,#610000,hills,1\n"
                                "region,#720000,,5\n");
    opened it = open_data("map", 0);
    assert_string_equal(mapgen_area_property(it.data->areas[0], "terrain"), "hills");
    assert_string_equal(mapgen_area_property(it.data->areas[0], "bonus"), "1");
    assert_null(mapgen_area_property(it.data->areas[0], "Terrain"));
    assert_null(mapgen_area_property(it.data->areas[1], "terrain"));
    assert_string_equal(mapgen_group_property(it.data->regions[0], "bonus"), "5");
    assert_null(mapgen_group_property(it.data->regions[0], "terrain"));
    close_data(it);
}

static void a_units_coast_is_the_very_one_that_its_moves_leave(void **state)
{
    (void)state;
    paint_full_map("");
    opened it = open_data("map", 0);
    const mapgen_area *bridge = it.data->areas[1];
    const char *reached = "";
    for (size_t i = 0; i < bridge->move_count; i++) {
        if (bridge->moves[i]->from_coast == bridge->unit_coast) {
            add_row(&reached, bridge->moves[i]->to->id);
        }
    }
    assert_string_equal(reached, "TILE_1 TILE_3 SEA_1");
    close_data(it);
}

/* ---- Names ---- */

/* The id of the area, or the finding's code and message. */
static const char *find(opened it, const char *text)
{
    const mapgen_area *area = it.data->areas[0];
    mapgen_report_clear(it.report);
    mapgen_status status = mapgen_find_area(it.data, text, &area, it.report);
    assert_int_equal(status, area ? MAPGEN_OK : MAPGEN_BAD_CALL);
    assert_int_equal(mapgen_report_size(it.report), area ? 0 : 1);
    const mapgen_finding *finding = mapgen_report_get(it.report, 0);
    return area ? area->id : text_of("%s: %s", finding->code, finding->message);
}

static void an_area_is_found_by_id_name_or_code(void **state)
{
    (void)state;
    draw_areas_with(4, "abcde\n", "", "name,code",
                    "a,Côte,COT\nb,Moor,\nc,Moor,\nd,Burgundy,BUR\ne,d,\n");
    opened it = open_data("map", 0);
    assert_string_equal(find(it, "B"), "b");
    assert_string_equal(find(it, " CÔTE "), "a");
    assert_string_equal(find(it, "bur"), "d");
    assert_string_equal(find(it, "d"), "d");
    assert_string_equal(find(it, "Moor"),
                        "ambiguous-name: map: \"Moor\" fits both b and c. Use an id.");
    assert_contains(find(it, "Burgandy"), "Did you mean \"Burgundy\"?");
    assert_contains(find(it, ""), "unknown-area");
    close_data(it);
}

/* ---- Shapes ---- */

/* The caller destroys it. */
static GEOSGeometry *geometry_of(const mapgen_shape *shape)
{
    size_t size;
    const unsigned char *bytes = wkb_of(shape, &size);
    GEOSGeometry *geometry = GEOSGeomFromWKB_buf_r(geos, bytes, size);
    assert_non_null(geometry);
    assert_int_equal(GEOSisValid_r(geos, geometry), 1);
    return geometry;
}

static void assert_ring(const mapgen_shape *shape, int polygon, int ring,
                        const GEOSGeometry *wanted)
{
    size_t count = mapgen_shape_ring(shape, (size_t)polygon, (size_t)ring, NULL, 0);
    assert_int_equal(count, GEOSGetNumCoordinates_r(geos, wanted));
    mapgen_point *points = scratch_memory(count * sizeof *points);
    double *coordinates = scratch_memory(count * sizeof *points);
    assert_int_equal(mapgen_shape_ring(shape, (size_t)polygon, (size_t)ring, points, count), count);
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos, wanted);
    assert_true(GEOSCoordSeq_copyToBuffer_r(geos, sequence, coordinates, 0, 0));
    assert_memory_equal(points, coordinates, count * sizeof *points);

    /* GEOS has y up, so its anticlockwise is clockwise on screen. */
    char is_anticlockwise;
    assert_true(GEOSCoordSeq_isCCW_r(geos, sequence, &is_anticlockwise));
    assert_int_equal(is_anticlockwise, ring == 0);
}

static void assert_rings_match(const mapgen_shape *shape, const GEOSGeometry *geometry)
{
    assert_int_equal(mapgen_shape_polygon_count(shape), GEOSGetNumGeometries_r(geos, geometry));
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, geometry); i++) {
        const GEOSGeometry *polygon = GEOSGetGeometryN_r(geos, geometry, i);
        int holes = GEOSGetNumInteriorRings_r(geos, polygon);
        assert_int_equal(mapgen_shape_ring_count(shape, (size_t)i), 1 + holes);
        assert_ring(shape, i, 0, GEOSGetExteriorRing_r(geos, polygon));
        for (int hole = 0; hole < holes; hole++) {
            assert_ring(shape, i, 1 + hole, GEOSGetInteriorRingN_r(geos, polygon, hole));
        }
    }
}

/* The points miss every border, since no fraction of small numbers is so near theirs. */
static void assert_points_match(const mapgen_data *data, const mapgen_area *area,
                                const GEOSGeometry *geometry, uint64_t *seed)
{
    for (int i = 0; i < 200; i++) {
        double x = (random_below(seed, 64 * data->width) + 1 / M_PI) / 64;
        double y = (random_below(seed, 64 * data->height) + 1 / M_E) / 64;
        GEOSGeometry *point = GEOSGeom_createPointFromXY_r(geos, x, y);
        assert_int_equal(mapgen_area_at(data, x, y) == area, GEOSContains_r(geos, geometry, point));
        GEOSGeom_destroy_r(geos, point);
    }
    assert_ptr_equal(mapgen_area_at(data, area->anchor.x, area->anchor.y), area);
}

static void geos_agrees_on_rings_sizes_and_points(void **state)
{
    (void)state;
    static const double tolerances[] = {0, 1, 4};
    uint64_t seed = 5;
    for (int round = 0; round < 60; round++) {
        double tolerance = tolerances[round % 3];
        paint_random_map(&seed, 28);
        convert("map", tolerance, "stored.gpkg");
        opened it = round % 2 ? open_data("stored.gpkg", 0) : open_data("map", tolerance);
        for (size_t i = 0; i < it.data->area_count; i++) {
            const mapgen_area *area = it.data->areas[i];
            GEOSGeometry *geometry = geometry_of(area->shape);
            double size;
            assert_true(GEOSArea_r(geos, geometry, &size));
            assert_true(tolerance > 0 || size == (double)area->pixels);
            assert_rings_match(area->shape, geometry);
            assert_points_match(it.data, area, geometry, &seed);
            GEOSGeom_destroy_r(geos, geometry);
        }
        close_data(it);
    }
}

static void a_small_buffer_is_left_alone(void **state)
{
    (void)state;
    paint("map/tiles.png", "a\n");
    opened it = open_data("map", 0);
    const mapgen_shape *square = it.data->areas[0]->shape;
    const mapgen_point zeros[8] = {{0}};
    mapgen_point buffer[8] = {{0}};
    assert_int_equal(mapgen_shape_ring(square, 0, 0, buffer, 4), 5);
    assert_int_equal(mapgen_shape_wkb(square, buffer, 101), 102);
    assert_int_equal(mapgen_shape_ring(square, 0, 1, buffer, 8), 0);
    assert_int_equal(mapgen_shape_ring(square, SIZE_MAX, 0, buffer, 8), 0);
    assert_int_equal(mapgen_shape_ring_count(square, 1), 0);
    assert_memory_equal(buffer, zeros, sizeof zeros);
    close_data(it);
}

/* ---- Points ---- */

static const char *id_at(opened it, double x, double y)
{
    const mapgen_area *area = mapgen_area_at(it.data, x, y);
    return ID_OF(area);
}

static void a_border_belongs_to_the_right_and_below(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab#\n"
                           "c.d\n");
    opened it = open_data("map", 0);
    assert_string_equal(id_at(it, 0, 0), "TILE_1");
    assert_string_equal(id_at(it, 3.999, 3.999), "TILE_1");
    assert_string_equal(id_at(it, 4, 1), "TILE_2");
    assert_string_equal(id_at(it, 1, 4), "TILE_3");
    assert_string_equal(id_at(it, 11.999, 7.999), "TILE_4");
    const double nowhere[][2] = {{9, 1},   {5, 5},   {12, 5},  {9, 8},        {-0.1, 1},
                                 {1, -.1}, {NAN, 1}, {1, NAN}, {INFINITY, 1}, {1, 1e300}};
    for (size_t i = 0; i < sizeof nowhere / sizeof *nowhere; i++) {
        assert_string_equal(id_at(it, nowhere[i][0], nowhere[i][1]), "-");
    }
    close_data(it);
}

static void every_x_is_on_a_map_that_wraps(void **state)
{
    (void)state;
    draw_areas(4, "abc\n", "\"wrap\": true");
    opened it = open_data("map", 0);
    assert_string_equal(id_at(it, 12, 1), "a");
    assert_string_equal(id_at(it, -12, 1), "a");
    assert_string_equal(id_at(it, 12 * 1000 + 5, 1), "b");
    assert_string_equal(id_at(it, -7, 1), "b");
    assert_string_equal(id_at(it, -1e-300, 1), "c");
    assert_string_equal(id_at(it, 1, 4), "-");
    assert_string_equal(id_at(it, -INFINITY, 1), "-");
    close_data(it);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_column_reads_as_the_dataset_has_it),
        TEST(random_maps_read_as_their_datasets),
        TEST(a_property_is_found_by_its_key),
        TEST(a_units_coast_is_the_very_one_that_its_moves_leave),
        TEST(an_area_is_found_by_id_name_or_code),
        TEST(geos_agrees_on_rings_sizes_and_points),
        TEST(a_small_buffer_is_left_alone),
        TEST(a_border_belongs_to_the_right_and_below),
        TEST(every_x_is_on_a_map_that_wraps),
    };
    geos = GEOS_init_r();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    GEOS_finish_r(geos);
    return failures;
}
