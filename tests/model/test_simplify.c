/* --simplify, with GEOS as the judge. */
#include "support/datasets.h"

#include <geos_c.h>
#include <mapgen.h>
#include <math.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

static GEOSContextHandle_t geos;

/* The shapes in the first column of a query, as a collection that the caller destroys. */
static GEOSGeometry *read_shapes(const char *path, const char *sql)
{
    enum {
        MOST_SHAPES = 64,
        HEADER_SIZE = 8
    };
    GEOSGeometry *shapes[MOST_SHAPES];
    unsigned count = 0;
    sqlite3 *database;
    sqlite3_stmt *query;
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    assert_int_equal(sqlite3_prepare_v2(database, sql, -1, &query, NULL), SQLITE_OK);
    while (sqlite3_step(query) == SQLITE_ROW) {
        assert_true(count < MOST_SHAPES);
        const unsigned char *blob = sqlite3_column_blob(query, 0);
        size_t size = (size_t)sqlite3_column_bytes(query, 0);
        shapes[count] = GEOSGeomFromWKB_buf_r(geos, blob + HEADER_SIZE, size - HEADER_SIZE);
        assert_int_equal(GEOSisValid_r(geos, shapes[count++]), 1);
    }
    sqlite3_finalize(query);
    sqlite3_close(database);
    return GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, shapes, count);
}

static const char all_faces[] = "SELECT geom FROM areas UNION ALL SELECT geom FROM scenery";

static void assert_same_structure(const GEOSGeometry *exact, const GEOSGeometry *simple,
                                  double tolerance)
{
    assert_int_equal(GEOSGetNumGeometries_r(geos, exact), GEOSGetNumGeometries_r(geos, simple));
    int rings = 0;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, exact); i++) {
        rings += GEOSGetNumInteriorRings_r(geos, GEOSGetGeometryN_r(geos, exact, i));
        rings -= GEOSGetNumInteriorRings_r(geos, GEOSGetGeometryN_r(geos, simple, i));
    }
    assert_int_equal(rings, 0);
    double distance;
    assert_true(GEOSHausdorffDistance_r(geos, exact, simple, &distance));
    assert_true(distance <= tolerance + 1e-9);
}

/* Each pair meets as it did: along a line, at a point or not at all, and never over an area. */
static void assert_same_contacts(const GEOSGeometry *exact, const GEOSGeometry *simple, int face)
{
    for (int other = 0; other < face; other++) {
        char *before = GEOSRelate_r(geos, GEOSGetGeometryN_r(geos, exact, face),
                                    GEOSGetGeometryN_r(geos, exact, other));
        char *after = GEOSRelate_r(geos, GEOSGetGeometryN_r(geos, simple, face),
                                   GEOSGetGeometryN_r(geos, simple, other));
        assert_int_equal(after[0], 'F');
        assert_string_equal(before, after);
        GEOSFree_r(geos, before);
        GEOSFree_r(geos, after);
    }
}

/* The query gives x and y as columns. */
static void assert_places_inside(const GEOSGeometry *shape, const char *sql)
{
    char *places = text_of("%s", query_file("simple.db", sql));
    for (char *place = strtok(places, " "); place; place = strtok(NULL, " ")) {
        *strchr(place, '|') = ' ';
        GEOSGeometry *point = GEOSGeomFromWKT_r(geos, text_of("POINT (%s)", place));
        assert_int_equal(GEOSContains_r(geos, shape, point), 1);
        GEOSGeom_destroy_r(geos, point);
    }
}

static void assert_groups_are_unions(const char *table, const char *column)
{
    GEOSGeometry *groups = read_shapes("simple.db", text_of("SELECT geom FROM %s", table));
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, groups); i++) {
        const char *row = text_of("FROM %s WHERE fid = %d", table, i + 1);
        GEOSGeometry *tiles = read_shapes(
            "simple.db", text_of("SELECT geom FROM areas WHERE %s = (SELECT id %s)", column, row));
        GEOSGeometry *united = GEOSUnaryUnion_r(geos, tiles);
        assert_int_equal(GEOSEquals_r(geos, united, GEOSGetGeometryN_r(geos, groups, i)), 1);
        assert_places_inside(united, text_of("SELECT anchor_x, anchor_y %s", row));
        GEOSGeom_destroy_r(geos, united);
        GEOSGeom_destroy_r(geos, tiles);
    }
    GEOSGeom_destroy_r(geos, groups);
}

/* Simplifies the folder "map", and gives the share of its points that are left. */
static double judge(double tolerance)
{
    convert("map", 0, "exact.db");
    convert("map", tolerance, "simple.db");
    GEOSGeometry *exact = read_shapes("exact.db", all_faces);
    GEOSGeometry *simple = read_shapes("simple.db", all_faces);
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, exact); i++) {
        const GEOSGeometry *shape = GEOSGetGeometryN_r(geos, simple, i);
        assert_same_structure(GEOSGetGeometryN_r(geos, exact, i), shape, tolerance);
        assert_same_contacts(exact, simple, i);
        assert_places_inside(
            shape, text_of("WITH a AS (SELECT * FROM areas WHERE fid = %d)"
                           " SELECT anchor_x, anchor_y FROM a"
                           " UNION SELECT center_x, center_y FROM a WHERE center"
                           " UNION SELECT c.anchor_x, c.anchor_y FROM coasts c JOIN a ON id = area",
                           i + 1));
    }
    assert_groups_are_unions("provinces", "province");
    assert_groups_are_unions("regions", "region");
    double share =
        (double)GEOSGetNumCoordinates_r(geos, simple) / GEOSGetNumCoordinates_r(geos, exact);
    GEOSGeom_destroy_r(geos, exact);
    GEOSGeom_destroy_r(geos, simple);
    return share;
}

static void random_maps_stay_sound(void **state)
{
    (void)state;
    static const double tolerances[] = {0.5, 0.75, 1, 2, 5, 1000};
    enum {
        ROUNDS = 90
    };
    uint64_t seed = 3;
    double shares = 0;
    for (int round = 0; round < ROUNDS; round++) {
        paint_random_map(&seed, 28);
        shares += judge(tolerances[round % 6]);
    }
    assert_true(shares / ROUNDS < 0.95);
}

static void a_staircase_becomes_a_line_and_the_frame_stays(void **state)
{
    (void)state;
    paint("map/tiles.png", "abbbbb\n"
                           "aabbbb\n"
                           "aaabbb\n"
                           "aaaabb\n"
                           "aaaaab\n");
    run_expecting(0, "map -o out.json --no-backgrounds --simplify 1000");
    const char *text = read_bytes("out.json", NULL);
    assert_contains(text, "[[[[20,20],[0,20],[0,0],[4,0],[20,20]]]]");
    assert_contains(text, "[[[[4,0],[24,0],[24,20],[20,20],[4,0]]]]");
    assert_contains(text, "\"pixels\":240");
}

static void an_island_in_a_bay_stays_in_its_sea(void **state)
{
    (void)state;
    paint("map/tiles.png", "bbbbbbbbbbbbbbb\n"
                           "bbbbbbbbbbbbbbb\n"
                           "bbbbbbbbbbbbbbb\n"
                           "aabaaabbbaaaaaa\n"
                           "aaaaaabcbaaaaaa\n"
                           "aaaaaabbbaaaaaa\n"
                           "aaaaaaaaaaaaaaa\n");
    assert_true(judge(50) < 1);
}

static void a_border_of_thousands_of_steps_is_simplified(void **state)
{
    (void)state;
    enum {
        LENGTH = 1500
    };
    char *teeth = scratch_memory(LENGTH + 1);
    for (int i = 0; i < LENGTH; i++) {
        teeth[i] = i % 2 ? 'a' : 'b';
    }
    const char *above = memset(scratch_memory(LENGTH + 1), 'a', LENGTH);
    const char *below = memset(scratch_memory(LENGTH + 1), 'b', LENGTH);
    paint_scaled("map/tiles.png", 1,
                 text_of("%s\n%s\n%s\n%s\n%s\n", above, above, teeth, below, below));
    assert_true(judge(1.5) < 0.02);
}

static void a_senseless_tolerance_is_refused(void **state)
{
    (void)state;
    paint("map/tiles.png", "ab\n");
    mapgen_report *report = mapgen_report_new();
    mapgen_map *map;
    assert_int_equal(mapgen_open("map", NULL, &map, report), MAPGEN_OK);
    assert_int_equal(mapgen_simplify(map, -1, report), MAPGEN_BAD_CALL);
    assert_int_equal(mapgen_simplify(map, NAN, report), MAPGEN_BAD_CALL);
    assert_int_equal(mapgen_report_count(report, MAPGEN_ERROR), 2);
    mapgen_map_free(map);
    mapgen_report_free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_maps_stay_sound),
        TEST(a_staircase_becomes_a_line_and_the_frame_stays),
        TEST(an_island_in_a_bay_stays_in_its_sea),
        TEST(a_border_of_thousands_of_steps_is_simplified),
        TEST(a_senseless_tolerance_is_refused),
    };
    geos = GEOS_init_r();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    GEOS_finish_r(geos);
    return failures;
}
