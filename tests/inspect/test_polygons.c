/* GEOS validates every polygon for `check` and --strict, and not for a plain build. */
#include "support/datasets.h"

#include <mapgen.h>
#include <string.h>

/* The tip of a notch touches the middle of the ring's own far side, at 8,4. Nothing crosses, so
 * the loader lets it pass. */
#define PINCHED "[[[[0,0],[8,0],[8,8],[0,8],[0,6],[8,4],[0,2],[0,0]]]]"
#define SQUARE "[[[[12,0],[20,0],[20,8],[12,8],[12,0]]]]"

/* Replaces the first outline of a table in "stored.json". Each row is one line. */
static void replace_outline(const char *table, const char *coordinates)
{
    char *json = read_bytes("stored.json", NULL);
    char *start = strstr(strstr(json, text_of("\n\"%s\":", table)), "[[[[");
    const char *end = strstr(start, "]]]]") + strlen("]]]]");
    write_text("stored.json", text_of("%.*s%s%s", (int)(start - json), json, coordinates, end));
}

/* One tile in a province and a region, beside scenery. */
static void store_map(const char *tile, const char *scenery)
{
    paint("map/tiles.png", "aa.##\naa.##\n");
    paint("map/provinces.png", "pp...\npp...\n");
    paint("map/regions.png", "rr...\nrr...\n");
    convert("map", 0, "stored.json");
    replace_outline("areas", tile);
    replace_outline("scenery", scenery);
}

/* Each finding of the validation as "subject id x,y;". */
static const char *validate(const char *path, double tolerance, int threads)
{
    mapgen_map *map;
    mapgen_report *report = mapgen_report_new();
    mapgen_options *options = mapgen_options_new();
    mapgen_options_set_threads(options, threads);
    mapgen_open(path, options, &map, report);
    assert_non_null(map);
    assert_int_equal(mapgen_simplify(map, tolerance, report), MAPGEN_OK);
    mapgen_report_clear(report);
    mapgen_status status = mapgen_validate(map, options, report);
    assert_int_equal(status, mapgen_report_size(report) ? MAPGEN_MAP_ERRORS : MAPGEN_OK);
    mapgen_map_free(map);
    mapgen_options_free(options);

    const char *found = "";
    for (size_t i = 0; i < mapgen_report_size(report); i++) {
        const mapgen_finding *finding = mapgen_report_get(report, i);
        assert_string_equal(finding->code, "invalid-polygon");
        found = text_of("%s%s %s %d,%d;", found, finding->subject,
                        finding->area_count ? finding->areas[0] : "-", finding->x, finding->y);
    }
    mapgen_report_free(report);
    return found;
}

static void areas_provinces_regions_and_scenery_are_all_validated(void **state)
{
    (void)state;
    store_map(PINCHED, SQUARE);
    for (int threads = 1; threads <= 4; threads += 3) {
        assert_string_equal(validate("stored.json", 0, threads),
                            "TILE_1 TILE_1 8,4;PROVINCE_1 PROVINCE_1 8,4;REGION_1 REGION_1 8,4;");
    }
    store_map(SQUARE, PINCHED);
    assert_string_equal(validate("stored.json", 0, 2), "#000000 - 8,4;");
}

static void check_and_strict_ask_and_a_plain_build_does_not(void **state)
{
    (void)state;
    const char *said = "the outline of the tile TILE_1 is not a valid polygon at 8,4";
    store_map(PINCHED, SQUARE);
    assert_contains(run_expecting(1, "check stored.json"), said);
    run_expecting(1, "check stored.json -o report.html");
    assert_contains(read_bytes("report.html", NULL), said);
    assert_contains(run_expecting(1, "stored.json -o out.db --no-backgrounds --strict"), said);
    assert_false(exists("out.db"));
    run_expecting(0, "stored.json -o out.db --no-backgrounds");
}

static void random_maps_are_valid_at_any_tolerance(void **state)
{
    (void)state;
    uint64_t seed = 8;
    for (int round = 0; round < 60; round++) {
        paint_random_map(&seed, 40);
        assert_string_equal(validate("map", round % 4, 2), "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(areas_provinces_regions_and_scenery_are_all_validated),
        TEST(check_and_strict_ask_and_a_plain_build_does_not),
        TEST(random_maps_are_valid_at_any_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
