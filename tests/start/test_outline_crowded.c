/* mapgen outline, on random districts that only just fit in the picture, or just do not. */
#include "support/geography.h"

#include <math.h>

enum {
    ROUNDS = 12,
    MOST_ACROSS = 16
};

typedef struct corner {
    double x, y;
} corner;

static double jittered(uint64_t *seed, int degrees)
{
    return degrees + random_below(seed, 61) / 100.0 - 0.3;
}

/* A lattice of uneven districts that share their corners, with a few missing. Gives how many. */
static int write_districts(uint64_t *seed, int across)
{
    corner at[MOST_ACROSS + 1][MOST_ACROSS + 1] = {0};
    for (int y = 0; y <= across; y++) {
        for (int x = 0; x <= across; x++) {
            at[y][x].x = jittered(seed, x);
            at[y][x].y = jittered(seed, y);
        }
    }
    const char *all = "";
    int count = 0;
    for (int i = 0; i < across * across; i++) {
        if (random_below(seed, 20) == 0) {
            continue;
        }
        int x = i % across, y = i / across;
        corner a = at[y][x], b = at[y][x + 1], c = at[y + 1][x + 1], d = at[y + 1][x];
        const char *rings = text_of("[[[%f,%f],[%f,%f],[%f,%f],[%f,%f],[%f,%f]]]", a.x, a.y, b.x,
                                    b.y, c.x, c.y, d.x, d.y, a.x, a.y);
        all = text_of("%s%s%s", all, count++ ? ",\n" : "",
                      polygon_feature(text_of("District %d", i), text_of("Land %d", x / 4), rings));
    }
    write_land(all, NULL);
    return count;
}

/* Gives false for a refusal. A map must have a tile for every district. */
static bool outline_districts(uint64_t seed)
{
    const char *const flags[] = {"", "--provinces 1000", "--seas 0", "--provinces 0"};
    const char *more = flags[seed % 4];
    int count = write_districts(&seed, MOST_ACROSS - random_below(&seed, 5));
    /* The limit is near 13 px for each district across. */
    int size = (int)(sqrt(count) * (125 + random_below(&seed, 20)) / 10);
    outcome result = run(text_of("outline land.geojson -o map --quiet --size %d %s", size, more));
    if (result.exit_code != 0) {
        assert_contains(result.err, "[too-crowded]");
        assert_int_equal(count_files("map"), 0);
        return false;
    }
    build_expecting(0);
    assert_query("SELECT count(*) FROM areas WHERE kind = 'tile' AND pixels >= 24",
                 text_of("%d", count));
    remove_folder("map");
    return true;
}

static void a_crowd_gives_a_whole_map_or_too_crowded(void **state)
{
    (void)state;
    int maps = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        maps += outline_districts(round);
    }
    assert_in_range(maps, 1, ROUNDS - 1); /* both sides of the limit were tried */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_crowd_gives_a_whole_map_or_too_crowded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
