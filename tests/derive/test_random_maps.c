/* Thousands of small random pictures, each built through the library and compared with a naive
 * reading of its pixels. GEOS judges the polygons. */
#include "mapgen.h"
#include "support/support.h"

#include <geos_c.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SIDE = 14,
    LETTERS = 128
};

/* Small letters are tiles, and capitals are seas. */
typedef struct picture {
    int width, height;
    bool wrap;
    char at[MOST_SIDE][MOST_SIDE];
} picture;

static bool is_tile(int letter)
{
    return letter >= 'a' && letter <= 'z';
}

static bool is_sea(int letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static int letter_at(const picture *map, int x, int y)
{
    x = map->wrap ? (x + MOST_SIDE * map->width) % map->width : x;
    return x < 0 || y < 0 || x >= map->width || y >= map->height ? 0 : map->at[y][x];
}

/* Noise, which pinches and touches at corners, under rectangles, which make holes. */
static picture draw(uint64_t *seed)
{
    static const char letters[] = "a.Sb#cTd";
    int variety = 2 + random_below(seed, 7);
    picture map = {.width = 1 + random_below(seed, MOST_SIDE)};
    map.height = 1 + random_below(seed, MOST_SIDE);
    map.wrap = random_below(seed, 3) == 0;
    int noise = random_below(seed, 101);
    memset(map.at, 'a', sizeof map.at);
    for (int boxes = random_below(seed, 8); boxes > 0; boxes--) {
        int left = random_below(seed, map.width);
        int top = random_below(seed, map.height);
        int width = 1 + random_below(seed, map.width - left);
        char letter = letters[random_below(seed, variety)];
        for (int y = top + random_below(seed, map.height - top); y >= top; y--) {
            memset(&map.at[y][left], letter, (size_t)width);
        }
    }
    for (int i = map.width * map.height * noise / 100; i > 0; i--) {
        int y = random_below(seed, map.height);
        int x = random_below(seed, map.width);
        map.at[y][x] = letters[random_below(seed, variety)];
    }
    map.at[random_below(seed, map.height)][0] = 'a';
    return map;
}

/* Every letter has a row, so none is a speck. */
static void build(const picture *map, const char *config)
{
    uint32_t pixels[MOST_SIDE * MOST_SIDE];
    bool is_listed[LETTERS] = {0};
    const char *table = "color,kind,province\n";
    for (int i = 0; i < map->width * map->height; i++) {
        int letter = letter_at(map, i % map->width, i / map->width);
        pixels[i] = color_of((char)letter);
        if ((is_tile(letter) || is_sea(letter)) && !is_listed[letter]) {
            is_listed[letter] = true;
            const char *rest = is_sea(letter) ? "sea," : letter % 2 ? "tile,odd" : "tile,even";
            table = text_of("%s#%02x0000,%s\n", table, letter, rest);
        }
    }
    write_png("map/TILES.png", map->width, map->height, pixels);
    write_text("map/areas.csv", table);
    write_text("map/map.json", text_of("{\"islands\": \"separate\", \"wrap\": %s, %s}",
                                       map->wrap ? "true" : "false", config));

    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_map *built;
    assert_int_equal(mapgen_open("map", NULL, &built, report), MAPGEN_OK);
    assert_int_equal(mapgen_write_dataset(built, "out.db", NULL, batch, report), MAPGEN_OK);
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    mapgen_map_free(built);
    mapgen_batch_free(batch);
    mapgen_report_free(report);
}

typedef struct judge {
    sqlite3 *database;
    sqlite3_stmt *rows;
    GEOSContextHandle_t geos;
} judge;

static judge open_query(const char *sql)
{
    judge opened = {.geos = GEOS_init_r()};
    assert_int_equal(sqlite3_open("out.db", &opened.database), SQLITE_OK);
    assert_int_equal(sqlite3_prepare_v2(opened.database, sql, -1, &opened.rows, NULL), SQLITE_OK);
    return opened;
}

static void close_query(judge *opened)
{
    sqlite3_finalize(opened->rows);
    sqlite3_close(opened->database);
    GEOS_finish_r(opened->geos);
}

static int letter_in(const judge *query, int column)
{
    const char *color = (const char *)sqlite3_column_text(query->rows, column);
    int letter = (int)(strtol(color + 1, NULL, 16) >> 16);
    return letter ? letter : '#';
}

static bool holds(const judge *query, const GEOSPreparedGeometry *shape, double x, double y)
{
    GEOSGeometry *point = GEOSGeom_createPointFromXY_r(query->geos, x, y);
    bool is_inside = GEOSPreparedContains_r(query->geos, shape, point) == 1;
    GEOSGeom_destroy_r(query->geos, point);
    return is_inside;
}

/* Checks the row's geom, anchor_x and anchor_y, marks its pixels, and gives their number. */
static int check_shape(const judge *query, picture *covered, char letter)
{
    GEOSWKBReader *reader = GEOSWKBReader_create_r(query->geos);
    const unsigned char *wkb = sqlite3_column_blob(query->rows, 0);
    GEOSGeometry *shape = GEOSWKBReader_read_r(query->geos, reader, wkb,
                                               (size_t)sqlite3_column_bytes(query->rows, 0));
    assert_non_null(shape);
    assert_int_equal(GEOSGeomTypeId_r(query->geos, shape), GEOS_MULTIPOLYGON);
    assert_int_equal(GEOSisValid_r(query->geos, shape), 1);

    const GEOSPreparedGeometry *prepared = GEOSPrepare_r(query->geos, shape);
    assert_true(sqlite3_column_type(query->rows, 1) == SQLITE_NULL ||
                holds(query, prepared, sqlite3_column_double(query->rows, 1),
                      sqlite3_column_double(query->rows, 2)));
    int pixels = 0;
    for (int i = 0; i < covered->width * covered->height; i++) {
        int x = i % covered->width;
        int y = i / covered->width;
        if (holds(query, prepared, x + 0.5, y + 0.5)) {
            assert_int_equal(covered->at[y][x], '.');
            covered->at[y][x] = letter;
            pixels++;
        }
    }
    double area = 0;
    GEOSArea_r(query->geos, shape, &area);
    assert_true(area == pixels);
    GEOSPreparedGeom_destroy_r(query->geos, prepared);
    GEOSGeom_destroy_r(query->geos, shape);
    GEOSWKBReader_destroy_r(query->geos, reader);
    return pixels;
}

/* The picture that the dataset's polygons paint. */
static picture read_back(const picture *like)
{
    picture covered = *like;
    memset(covered.at, '.', sizeof covered.at);
    judge query = open_query("SELECT substr(geom, 9), anchor_x, anchor_y, color, pixels FROM areas "
                             "UNION ALL SELECT substr(geom, 9), NULL, NULL, color, 0 FROM scenery");
    while (sqlite3_step(query.rows) == SQLITE_ROW) {
        int letter = letter_in(&query, 3);
        int pixels = check_shape(&query, &covered, (char)letter);
        assert_int_equal(sqlite3_column_int(query.rows, 4), letter == '#' ? 0 : pixels);
    }
    close_query(&query);
    return covered;
}

static void check_provinces(const picture *map)
{
    picture covered = *map;
    memset(covered.at, '.', sizeof covered.at);
    judge query =
        open_query("SELECT substr(geom, 9), anchor_x, anchor_y, name = 'odd' FROM provinces");
    while (sqlite3_step(query.rows) == SQLITE_ROW) {
        check_shape(&query, &covered, sqlite3_column_int(query.rows, 3) ? '1' : '0');
    }
    close_query(&query);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            assert_int_equal(covered.at[y][x],
                             is_tile(map->at[y][x]) ? '0' + map->at[y][x] % 2 : '.');
        }
    }
}

typedef struct pairs {
    int of[LETTERS][LETTERS];
} pairs;

static void assert_pairs(const char *sql, const pairs *wanted)
{
    static pairs found;
    memset(&found, 0, sizeof found);
    judge query = open_query(sql);
    while (sqlite3_step(query.rows) == SQLITE_ROW) {
        found.of[letter_in(&query, 0)][letter_in(&query, 1)] = sqlite3_column_int(query.rows, 2);
    }
    close_query(&query);
    assert_true(memcmp(&found, wanted, sizeof found) == 0);
}

static void count_borders(const picture *map, pairs *borders)
{
    memset(borders, 0, sizeof *borders);
    for (int i = 0; i < 2 * map->width * map->height; i++) {
        int x = i / 2 % map->width;
        int y = i / 2 / map->width;
        int a = letter_at(map, x, y);
        int b = letter_at(map, x + i % 2, y + 1 - i % 2);
        if (a != b && (is_tile(a) || is_sea(a)) && (is_tile(b) || is_sea(b))) {
            borders->of[a][b]++;
            borders->of[b][a]++;
        }
    }
}

/* Two tiles side by side at a corner, each of which borders a sea at that corner. */
static void sail_round_corner(const int around[4], const pairs *borders, pairs *navy)
{
    bool has_shore[4] = {0};
    for (int i = 0; i < 16; i++) {
        has_shore[i / 4] |= is_sea(around[i % 4]) && borders->of[around[i / 4]][around[i % 4]];
    }
    for (int i = 0; i < 4; i++) {
        int a = around[i];
        int b = around[(i + 1) % 4];
        if (a != b && is_tile(a) && is_tile(b) && has_shore[i] && has_shore[(i + 1) % 4]) {
            navy->of[a][b] = navy->of[b][a] = 1;
        }
    }
}

static void check_borders_and_moves(const picture *map)
{
    static pairs borders;
    static pairs army;
    static pairs navy;
    count_borders(map, &borders);
    for (int a = 0; a < LETTERS; a++) {
        for (int b = 0; b < LETTERS; b++) {
            army.of[a][b] = borders.of[a][b] && is_tile(a) && is_tile(b);
            navy.of[a][b] = borders.of[a][b] && !army.of[a][b];
        }
    }
    for (int y = 0; y <= map->height; y++) {
        for (int x = 0; x <= map->width; x++) {
            const int around[] = {letter_at(map, x - 1, y - 1), letter_at(map, x, y - 1),
                                  letter_at(map, x, y), letter_at(map, x - 1, y)};
            sail_round_corner(around, &borders, &navy);
        }
    }
    const char *moves = "SELECT f.color, t.color, 1 FROM moves JOIN areas f ON f.id = from_area "
                        "JOIN areas t ON t.id = to_area WHERE moves.unit = ";
    assert_pairs("SELECT f.color, t.color, border_px FROM adjacency JOIN areas f ON f.id = a "
                 "JOIN areas t ON t.id = b",
                 &borders);
    assert_pairs(text_of("%s 'army'", moves), &army);
    assert_pairs(text_of("%s 'navy'", moves), &navy);
}

static void the_dataset_is_the_picture(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        picture map = draw(&seed);
        build(&map, "\"repair\": false");
        picture read = read_back(&map);
        for (int y = 0; y < map.height; y++) {
            assert_memory_equal(read.at[y], map.at[y], (size_t)map.width);
        }
        check_provinces(&map);
        check_borders_and_moves(&map);
    }
}

static int flood(picture *map, int x, int y, const char *letters)
{
    int size = 0;
    int stack[4 * MOST_SIDE * MOST_SIDE + 1][2] = {{x, y}};
    for (int top = 1; top > 0;) {
        top--;
        x = map->wrap ? (stack[top][0] + map->width) % map->width : stack[top][0];
        y = stack[top][1];
        if (letter_at(map, x, y) && strchr(letters, letter_at(map, x, y))) {
            map->at[y][x] = 0;
            size++;
            const int next[4][2] = {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
            memcpy(stack[top], next, sizeof next);
            top += 4;
        }
    }
    return size;
}

static int piece_size(picture map, int x, int y)
{
    int letter = letter_at(&map, x, y);
    return flood(&map, x, y, letter == '.' || letter == '#' ? ".#" : (char[]){(char)letter, 0});
}

static void repairs_change_only_strays_and_gaps(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 300; i++) {
        picture map = draw(&seed);
        build(&map, "\"repair\": true");
        picture read = read_back(&map);
        check_borders_and_moves(&read);
        for (int p = 0; p < map.width * map.height; p++) {
            int x = p % map.width;
            int y = p / map.width;
            bool is_area = is_tile(map.at[y][x]) || is_sea(map.at[y][x]);
            int size = piece_size(map, x, y);
            assert_true(read.at[y][x] == map.at[y][x] || size <= (is_area ? 4 : 8));
        }
    }
}

/* The squared distance from a pixel to the nearest one of some letters, or 999. */
static int distance_to(const picture *map, int x, int y, int reach, const char *letters)
{
    int nearest = 999;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            int letter = letter_at(map, x + dx, y + dy);
            int distance = dx * dx + dy * dy;
            if (letter && strchr(letters, letter) && distance <= reach * reach) {
                nearest = distance < nearest ? distance : nearest;
            }
        }
    }
    return nearest;
}

static void ink_takes_a_nearest_pixel(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 300; i++) {
        picture map = draw(&seed);
        for (int p = 0; p < map.width * map.height; p++) {
            char *letter = &map.at[p / map.width][p % map.width];
            *letter = (char)(*letter == 'a' ? '#' : *letter);
        }
        map.at[0][0] = 'a';
        int reach = 1 + random_below(&seed, 4);
        build(&map, text_of("\"repair\": false, \"ink\": {\"colors\": [\"#000\"], \"reach\": %d}",
                            reach));
        picture read = read_back(&map);
        for (int p = 0; p < map.width * map.height; p++) {
            int x = p % map.width;
            int y = p / map.width;
            const char got[] = {read.at[y][x], 0};
            assert_int_equal(distance_to(&map, x, y, reach, "a.SbcTd"),
                             got[0] == '#' ? 999 : distance_to(&map, x, y, reach, got));
            assert_true(got[0] == '#' || distance_to(&map, x, y, reach, got) < 999);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_dataset_is_the_picture),
        TEST(repairs_change_only_strays_and_gaps),
        TEST(ink_takes_a_nearest_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
