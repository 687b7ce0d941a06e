/* Results that do not depend on threads. `make test-threads` runs this under ThreadSanitizer. */
#include "support/datasets.h"

#include <errno.h>
#include <mapgen.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* Tall enough for several bands, with every layer. */
static void paint_tall_map(void)
{
    enum {
        SCALE = 90
    };
    paint_scaled("map/TILES.png", SCALE, "ab..\ncc.d\n#e..\nee.a\n");
    paint_scaled("map/SEAS.png", SCALE, "ssst\nssst\nsttt\nuuuu\n");
    paint_scaled("map/PROVINCES.png", SCALE, "pp..\nqq.q\n.q..\nqq.p\n");
    paint_scaled("map/REGIONS.png", SCALE, "rr..\nrr.r\n.r..\nrr.r\n");
    paint_scaled("map/CENTERS.png", SCALE, ".x..\nxx..\n....\n....\n");
    paint_scaled("map/COASTS.png", SCALE, "xx..\nxx.x\n.x..\nxx.x\n");
    write_text("map/map.json", "{\"wrap\": true}");
    write_text("map/areas.csv", "color,occupied_by,unit\n#620000,RED,army\n");
}

static void a_build_is_the_same_on_any_number(void **state)
{
    (void)state;
    paint_tall_map();
    const char *said = NULL;
    const int counts[] = {1, 2, 8};
    for (int i = 0; i < 3; i++) {
        const char *call = text_of("map -o out/game.db -o out/game.json --threads %d", counts[i]);
        const char *saying = run_expecting(0, call);
        if (!said) {
            said = saying;
            assert_int_equal(rename("out", "first"), 0);
            continue;
        }
        assert_string_equal(saying, said);
        assert_true(same_folders("out", "first"));
    }
}

static void save_build(mapgen_builder *builder, int threads, const char *path)
{
    mapgen_options *options = mapgen_options_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_report *report = mapgen_report_new();
    mapgen_map *map;
    mapgen_options_set_threads(options, threads);
    assert_int_equal(mapgen_rebuild(builder, "map", options, &map, report), MAPGEN_OK);
    assert_int_equal(mapgen_write_dataset(map, path, options, batch, report), MAPGEN_OK);
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    mapgen_map_free(map);
    mapgen_report_free(report);
    mapgen_batch_free(batch);
    mapgen_options_free(options);
}

/* One sheet is repaired again while the other two are copied. */
static void a_rebuild_is_the_same_on_any_number(void **state)
{
    (void)state;
    paint_tall_map();
    mapgen_builder *builder = mapgen_builder_new();
    save_build(builder, 8, "first.json");
    paint_scaled("map/PROVINCES.png", 90, "pp..\npp.q\n.q..\nqq.p\n");
    save_build(builder, 8, "rebuilt.json");
    save_build(NULL, 1, "fresh.json");
    assert_true(same_bytes("rebuilt.json", "fresh.json"));
    assert_false(same_bytes("rebuilt.json", "first.json"));
    mapgen_builder_free(builder);
}

typedef struct worker {
    const mapgen_map *map;
    const mapgen_data *data;
    int threads;
    const char *folder, *dataset, *picture;
    bool has_worked;
} worker;

static bool write_everything(const worker *job, mapgen_options *options, mapgen_batch *batch,
                             mapgen_report *report)
{
    mapgen_state *start = NULL;
    mapgen_renderer *renderer = NULL;
    mapgen_options_set_threads(options, job->threads);
    bool has_worked =
        mapgen_write_dataset(job->map, job->dataset, options, batch, report) == MAPGEN_OK &&
        mapgen_write_backgrounds(job->map, job->folder, options, batch, report) == MAPGEN_OK &&
        mapgen_state_open(job->map, NULL, NULL, &start, report) == MAPGEN_OK &&
        mapgen_renderer_new(options, &renderer, report) == MAPGEN_OK &&
        mapgen_write_picture(renderer, start, MAPGEN_BOARD, job->picture, batch, report) ==
            MAPGEN_OK &&
        mapgen_batch_commit(batch, report) == MAPGEN_OK;
    mapgen_renderer_free(renderer);
    mapgen_state_free(start);
    return has_worked;
}

static bool read_everything(const worker *job, const mapgen_options *options, mapgen_report *report)
{
    for (size_t i = 0; i < job->data->area_count; i++) {
        const mapgen_area *area;
        if (mapgen_find_area(job->data, job->data->areas[i]->id, &area, report) != MAPGEN_OK ||
            mapgen_area_at(job->data, area->anchor.x, area->anchor.y) != area) {
            return false;
        }
    }
    return mapgen_validate(job->map, options, report) == MAPGEN_OK;
}

static void *work(void *argument)
{
    worker *job = argument;
    mapgen_options *options = mapgen_options_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_report *report = mapgen_report_new();
    job->has_worked =
        write_everything(job, options, batch, report) && read_everything(job, options, report);
    mapgen_report_free(report);
    mapgen_batch_free(batch);
    mapgen_options_free(options);
    return NULL;
}

static void threads_may_share_a_map(void **state)
{
    (void)state;
    paint_tall_map();
    mapgen_map *map;
    mapgen_report *report = mapgen_report_new();
    assert_int_equal(mapgen_open("map", NULL, &map, report), MAPGEN_OK);
    mapgen_data *data;
    assert_int_equal(mapgen_data_new(map, &data, report), MAPGEN_OK);
    worker jobs[] = {{map, data, 1, "one", "one/game.db", "one/board.png", false},
                     {map, data, 2, "two", "two/game.db", "two/board.png", false},
                     {map, data, 8, "eight", "eight/game.db", "eight/board.png", false}};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    }
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(jobs[i].has_worked);
    }
    assert_true(same_folders("one", "two"));
    assert_true(same_folders("one", "eight"));
    mapgen_data_free(data);
    mapgen_map_free(map);
    mapgen_report_free(report);
}

static atomic_bool disk_fails_next;

/* Stands in for the system's, which also tells of a failed write only once. */
int fdatasync(int fildes)
{
    if (atomic_exchange(&disk_fails_next, false)) {
        errno = EIO;
        return -1;
    }
    return fsync(fildes);
}

/* Its outlines take 5 MB, which is enough to be saved while more is written. */
static void paint_checkerboard(void)
{
    enum {
        SIDE = 480
    };
    uint32_t *pixels = scratch_memory(sizeof *pixels * SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = color_of((i / SIDE / 2 + i % SIDE / 2) % 2 ? 'a' : 'b');
    }
    write_png("map/TILES.png", SIDE, SIDE, pixels);
}

static mapgen_status save_on(int threads, const mapgen_map *map, const char *path,
                             mapgen_report *report)
{
    mapgen_options *options = mapgen_options_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_options_set_threads(options, threads);
    assert_int_equal(mapgen_write_dataset(map, path, options, batch, report), MAPGEN_OK);
    for (int waits = 0; threads > 1 && disk_fails_next; waits++) {
        assert_true(waits < 60000);
        usleep(1000);
    }
    mapgen_status status = mapgen_batch_commit(batch, report);
    if (status != MAPGEN_OK) {
        assert_contains(mapgen_report_get(report, mapgen_report_size(report) - 1)->message,
                        text_of("%s: cannot be written", path));
        assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_BAD_CALL);
    }
    mapgen_batch_free(batch);
    mapgen_options_free(options);
    return status;
}

static void saving_early_changes_no_byte_and_hides_no_failure(void **state)
{
    (void)state;
    paint_checkerboard();
    mapgen_map *map;
    mapgen_report *report = mapgen_report_new();
    assert_int_equal(mapgen_open("map", NULL, &map, report), MAPGEN_OK);
    assert_int_equal(save_on(1, map, "one.db", report), MAPGEN_OK);
    assert_int_equal(save_on(2, map, "two.db", report), MAPGEN_OK);
    assert_true(same_bytes("one.db", "two.db"));

    for (int threads = 1; threads <= 2; threads++) {
        disk_fails_next = true;
        assert_int_equal(save_on(threads, map, "failed/out.db", report), MAPGEN_WRITE_FAILED);
        assert_false(exists("failed"));
    }
    mapgen_map_free(map);
    mapgen_report_free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_build_is_the_same_on_any_number),
        TEST(a_rebuild_is_the_same_on_any_number),
        TEST(threads_may_share_a_map),
        TEST(saving_early_changes_no_byte_and_hides_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
