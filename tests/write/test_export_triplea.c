/* Map folders for TripleA. */
#include "support/exports.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

typedef struct point {
    long x, y;
} point;

static const char *game_file(void)
{
    return exported("triplea", "out", "out/games/game.xml");
}

/* `at` is at the bracket that opens it. */
static point read_point(const char *at)
{
    return (point){strtol(at + 1, NULL, 10), strtol(strchr(at, ',') + 1, NULL, 10)};
}

/* Whether the pixel is in the polygon that starts at `at`, by the even-odd rule. */
static bool holds(const char *at, point pixel)
{
    const char *first = strchr(at, '(');
    bool is_inside = false;
    for (at = first; *at == '(';) {
        const char *next = strpbrk(at + 1, "(>");
        point a = read_point(at);
        point b = read_point(*next == '(' ? next : first);
        if ((a.y > pixel.y) != (b.y > pixel.y)) {
            double share = ((double)(pixel.y - a.y) + 0.5) / (double)(b.y - a.y);
            is_inside ^= (double)(pixel.x - a.x) + 0.501 < share * (double)(b.x - a.x);
        }
        at = next;
    }
    return is_inside;
}

/* The first letter of the territory that a click finds. Land wins, and nothing else may tie. */
static char pick(const char *polygons, point pixel)
{
    char found[2] = {0, 0};
    const char *line = polygons;
    for (const char *at = polygons; *at; at++) {
        line = *at == '\n' ? at + 1 : line;
        if (*at == '<' && holds(at, pixel)) {
            bool is_sea = strncmp(line + 1, " Sea Zone", 9) == 0;
            assert_int_equal(found[is_sea], 0);
            found[is_sea] = *line;
        }
    }
    return (char)(found[0] ? found[0] : found[1] ? found[1] : '.');
}

static void assert_picks(const char *drawing, int scale)
{
    draw_areas(scale, drawing, "");
    const char *polygons = exported("triplea", "out", "out/polygons.txt");
    long width = (long)strcspn(drawing, "\n") + 1;
    for (long i = 0; drawing[i]; i++) {
        if (drawing[i] != '\n') {
            point pixel = {i % width * scale + 1, i / width * scale + 1};
            assert_int_equal(pick(polygons, pixel), drawing[i]);
        }
    }
    const char *line = read_bytes("out/place.txt", NULL);
    int placed = 0;
    for (const char *at = line; *at; at++) {
        if (*at == '(') {
            assert_int_equal(pick(polygons, read_point(at)), *line);
            placed++;
        } else if (*at == '\n') {
            assert_in_range(placed, 1, 8);
            placed = 0;
            line = at + 1;
        }
    }
}

static void enclaves_lakes_and_islands_are_picked(void **state)
{
    (void)state;
    assert_picks("SSSSSSSSS\n"
                 "SaaaaaaSS\n"
                 "SaLLLa.aS\n"
                 "SaLbLaaaS\n"
                 "SaLLLacaS\n"
                 "SaaaaaaaS\n"
                 "SSSSSSSSS\n",
                 40);
}

static void random_maps_are_picked(void **state)
{
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 10; round++) {
        const char *letters = round % 2 ? "aaaaaaaabcST" : "SSSSSSSSabcT";
        char drawing[10 * 11 + 1] = "";
        for (int i = 0; i < 10 * 11; i++) {
            drawing[i] = (char)(i % 11 == 10 ? '\n' : letters[random_below(&seed, 12)]);
        }
        assert_picks(drawing, 4);
    }
}

static void a_sea_needs_no_slit_to_an_island(void **state)
{
    (void)state;
    draw_areas(4, "SSSS\nSabS\nSSSS\n", "");
    assert_lacks(export_expecting(MAPGEN_OK, "triplea", "out"), "slit-holes");
    draw_areas(4, "aaa\naba\naaa\n", "");
    assert_contains(export_expecting(MAPGEN_OK, "triplea", "out"), "slit-holes");
}

static void only_a_speck_of_scenery_is_filled(void **state)
{
    (void)state;
    draw_areas(4, "aaa\na#a\naaa\n", "");
    assert_contains(export_expecting(MAPGEN_OK, "triplea", "out"), "are filled in: at 4,4.");
    assert_int_equal(pick(read_bytes("out/polygons.txt", NULL), (point){5, 5}), 'a');
    draw_areas(60, "aaa\na#a\naaa\n", "");
    assert_int_equal(pick(exported("triplea", "out", "out/polygons.txt"), (point){90, 90}), '.');
}

static void names_are_unique_and_say_what_is_water(void **state)
{
    (void)state;
    draw_areas_with(4, "abcdSTU\n", "", "name",
                    "a,A (<&>)\nb,Sea Zone Inn\nc,Twin\nd,Twin\nS,Sea Zone 1\nT,Deep\nU,Deep\n");
    assert_contains(game_file(), "    <territory name=\"A [[&#38;]]\"/>\n"
                                 "    <territory name=\"Sea zone Inn\"/>\n"
                                 "    <territory name=\"Twin\"/>\n"
                                 "    <territory name=\"Twin [d]\"/>\n"
                                 "    <territory name=\"Sea Zone 1\" water=\"true\"/>\n"
                                 "    <territory name=\"Deep Sea Zone\" water=\"true\"/>\n"
                                 "    <territory name=\"Deep [U] Sea Zone\" water=\"true\"/>\n");
    assert_contains(read_bytes("out/centers.txt", NULL), "A [[&]] (");
}

static void a_player_is_no_path(void **state)
{
    (void)state;
    draw_areas_with(4, "abc\n", "", "occupied_by", "a,../../up\nb,Neutral\nc,3rd Armée\n");
    const char *game = game_file();
    assert_contains(game, "territory=\"a\" owner=\"up\"");
    assert_contains(game, "territory=\"b\" owner=\"Neutral_2\"");
    assert_contains(game, "territory=\"c\" owner=\"Power3rd_Armee\"");
    assert_true(exists("out/units/up/army.png"));
    assert_true(exists("out/flags/up_small.png"));
}

static void the_start_is_carried(void **state)
{
    (void)state;
    draw_areas_with(4, "abcS\n", "\"wrap\": true, \"links\": [{\"remove\": [\"a\", \"b\"]}]",
                    "center,occupied_by,unit", "b,x,Rome,A\nc,x,Gaul,F\n");
    assert_contains(export_expecting(MAPGEN_OK, "triplea", "out/"), "that of c is in S");
    const char *game = read_bytes("out/games/game.xml", NULL);
    assert_contains(game, "<connection t1=\"a\" t2=\"S Sea Zone\"/>");
    assert_lacks(game, "<connection t1=\"a\" t2=\"b\"/>");
    assert_contains(game, "\"army\" territory=\"b\" quantity=\"1\" owner=\"Rome\"");
    assert_contains(game, "\"factory\" territory=\"c\" quantity=\"1\" owner=\"Gaul\"");
    assert_contains(game, "\"navy\" territory=\"S Sea Zone\" quantity=\"1\" owner=\"Gaul\"");
    assert_contains(game, "name=\"mapName\" value=\"out\"");
    assert_contains(game, "name=\"Total Victory\" value=\"true\"><boolean/>");
    assert_contains(game, "name=\"Rome Total Victory VCs\" value=\"2\"><number ");
    assert_contains(read_bytes("out/map.properties", NULL),
                    "map.width=16\nmap.height=4\nmap.scrollWrapX=true\n");
}

static void base_tiles_cover_the_map(void **state)
{
    (void)state;
    draw_areas(130, "aaS\nSSS\naaS\n", "");
    export_expecting(MAPGEN_OK, "triplea", "out");
    int width;
    int height;
    const uint32_t *tile = read_png("out/baseTiles/0_1.png", &width, &height);
    assert_int_equal(width, 256);
    assert_int_equal(tile[60 * 256 + 60], 0xe8dcbcff);
    tile = read_png("out/baseTiles/1_0.png", &width, &height);
    assert_int_equal(tile[60 * 256 + 60], 0xa9c8e2ff);
    assert_false(exists("out/baseTiles/2_0.png"));
}

static void there_may_be_more_pictures_than_open_files(void **state)
{
    (void)state;
    enum {
        WIDTH = 256 * 100
    };
    uint32_t *pixels = scratch_memory(sizeof *pixels * WIDTH * 2);
    for (int i = 0; i < WIDTH * 2; i++) {
        pixels[i] = color_of('a');
    }
    write_png("map/TILES.png", WIDTH, 2, pixels);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){64, usual.rlim_max}), 0);
    outcome result = run("export map --to triplea -o out");
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(result.exit_code, 0);
    assert_int_equal(count_files("out/baseTiles"), 100);
    assert_string_equal(result.out, "wrote 131 files in out/\n");
}

static void closed_drafts_outlive_another_run(void **state)
{
    (void)state;
    draw_areas(4, "aS\n", "");
    write_text("out/baseTiles/.mapgen-draft-1-0", "left by a killed run");
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_map *map;
    assert_int_equal(mapgen_open("map", NULL, &map, report), MAPGEN_OK);
    assert_int_equal(mapgen_export(map, "triplea", "out", NULL, batch, report), MAPGEN_OK);
    run_expecting(0, "export map --to triplea -o out");
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    mapgen_batch_free(batch);
    assert_int_equal(count_files("out/baseTiles"), 1);
    mapgen_map_free(map);
    mapgen_report_free(report);
}

static const char *listing_in(const char *folder)
{
    return exported("triplea", folder, text_of("%s/map.yml", folder));
}

static void the_listing_names_the_map_and_its_game_as_text(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    write_text("map/map.json", "{\"name\": \"War: \\\"II\\\" #\\\\ \\u2028é\"}");
    assert_string_equal(listing_in("1914"), "map_name: \"1914\"\n"
                                            "games:\n"
                                            "- game_name: \"War: \\\"II\\\" #\\\\ é\"\n"
                                            "  file_name: game.xml\n");
    assert_true(exists("1914/games/game.xml"));
    write_text("map/map.json", "{\"name\": \"\\u2003\"}");
    assert_contains(listing_in(" "), "map_name: \"map\"\ngames:\n- game_name: \"map\"\n");
}

static void the_listed_name_has_at_most_70_of_javas_characters(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    const char *longest = repeated("é", 70);
    assert_contains(listing_in(longest), text_of("map_name: \"%s\"\n", longest));
    assert_contains(listing_in(repeated("é", 71)), text_of("map_name: \"%s\"\n", longest));
    assert_contains(listing_in(text_of("a%s", repeated("🌍", 35))),
                    text_of("map_name: \"a%s\"\n", repeated("🌍", 34)));
}

static void a_bonus_is_an_objective_of_each_player(void **state)
{
    (void)state;
    draw_areas_with(8, "abcd\n", "", "name,region,center,occupied_by,bonus",
                    "a,all,R,x,Rome\nb,1:2,R,x,Gaul\nc,,Q\n");
    assert_lacks(game_file(), "bjective");
    write_text("map/areas.csv", text_of("%s,region,R,,,,,3\n", read_bytes("map/areas.csv", NULL)));
    const char *text = game_file();
    assert_contains(text, "\"objectiveAttachment_R\" attachTo=\"Gaul\"");
    assert_int_equal(count_of(text, "\"objectiveValue\" value=\"3\""), 2);
    assert_int_equal(count_of(text, "\"directOwnershipTerritories\" count=\"2\" value=\"All:1;2\""),
                     2);
    assert_contains(text, "\"National Objectives\" value=\"true\"");
    assert_lacks(text, "objectiveAttachment_Q");
}

static void the_art_is_the_relief(void **state)
{
    (void)state;
    const uint32_t paper = 0xe0d0a0ff;
    const uint32_t ink = 0x000000ff;
    uint32_t *pixels = scratch_memory(sizeof(uint32_t) * 300 * 150);
    for (int i = 0; i < 300 * 150; i++) {
        pixels[i] = i / 300 == 10 ? ink : paper;
    }
    draw_areas(150, "Sa\n", "\"art\": \"art.png\", \"islands\": \"separate\"");
    assert_contains(exported("triplea", "out", "out/map.properties"), "map.hasRelief=false");
    write_png("map/art.png", 300, 150, pixels);
    const char *text = exported("triplea", "out", "out/map.properties");
    assert_contains(text, "map.hasRelief=true");
    assert_contains(text, "map.showTerritoryNames=false");
    assert_int_equal(load_picture("out/reliefTiles/0_0.png").pixels[0], paper);
    test_picture land = load_picture("out/reliefTiles/1_0.png");
    assert_int_equal(land.pixels[0], 0);
    assert_int_equal(land.pixels[10 * land.width], ink);

    draw_areas(150, "Sa\n", "");
    run_expecting(0, "export map --to triplea -o out");
    assert_false(exists("out/reliefTiles"));
}

static void a_second_export_removes_only_the_tiles_of_the_first(void **state)
{
    (void)state;
    draw_areas(150, "Sa\nbb\n", "");
    run_expecting(0, "export map --to triplea -o out");
    assert_int_equal(count_files("out/baseTiles"), 4);
    write_text("out/baseTiles/1_1.png.bak", "mine");
    write_text("out/reliefTiles/1_1.png", "mine");
    draw_areas(128, "Sa\n", "");
    assert_contains(run_expecting(0, "export map --to triplea -o out"), "[stale-file]");
    assert_int_equal(count_files("out/baseTiles"), 2);
    assert_true(exists("out/baseTiles/0_0.png"));
    assert_true(exists("out/reliefTiles/1_1.png"));
}

static void export_with_powers(const char *powers)
{
    draw_areas(8, "ab\n", text_of("\"powers\": [%s]", powers));
    run_expecting(0, "export map --to triplea -o out");
}

static void a_second_export_removes_the_icons_of_a_power_that_is_gone(void **state)
{
    (void)state;
    export_with_powers("{\"id\": \"Rome\"}, {\"id\": \"Gaul\"}, {\"id\": \"Old Iberia\"}");
    assert_int_equal(count_files("out/units/Old_Iberia"), 3);
    write_text("out/flags/Mine.png", "mine");
    write_text("out/units/Gaul/tank.png", "mine");
    export_with_powers("{\"id\": \"ROME\"}, {\"id\": \"Egypt\"}");
    assert_false(exists("out/units/Old_Iberia"));
    assert_false(exists("out/flags/Old_Iberia_small.png"));
    assert_false(exists("out/flags/Gaul.png"));
    assert_int_equal(count_files("out/units/Gaul"), 1);
    assert_int_equal(count_files("out/units/ROME"), 3);
    assert_true(exists("out/flags/ROME.png"));
    assert_true(exists("out/flags/Mine.png"));

    write_text("photo.png", "mine");
    write_text("out/map.properties", "\n# mapgen drew units and flags for ../../photo\n");
    export_with_powers("{\"id\": \"ROME\"}, {\"id\": \"Egypt\"}");
    assert_true(exists("photo.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(enclaves_lakes_and_islands_are_picked),
        TEST(random_maps_are_picked),
        TEST(a_sea_needs_no_slit_to_an_island),
        TEST(only_a_speck_of_scenery_is_filled),
        TEST(names_are_unique_and_say_what_is_water),
        TEST(a_player_is_no_path),
        TEST(the_start_is_carried),
        TEST(the_listing_names_the_map_and_its_game_as_text),
        TEST(the_listed_name_has_at_most_70_of_javas_characters),
        TEST(a_bonus_is_an_objective_of_each_player),
        TEST(the_art_is_the_relief),
        TEST(a_second_export_removes_only_the_tiles_of_the_first),
        TEST(a_second_export_removes_the_icons_of_a_power_that_is_gone),
        TEST(base_tiles_cover_the_map),
        TEST(there_may_be_more_pictures_than_open_files),
        TEST(closed_drafts_outlive_another_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
