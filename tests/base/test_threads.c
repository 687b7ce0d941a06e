/* Results that do not depend on threads. `make test-threads` runs this under ThreadSanitizer. */
#include "support/datasets.h"
#include "support/formats.h"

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

enum {
    LAYER_SIDE = 1500, /* nine bands */
    LAYER_ROW = 1 + 4 * LAYER_SIDE
};

/* Its rows are left as they are, up to one whose filter does not exist. */
static byte_list lone_layer(int first_bad_row)
{
    byte_list rows = {0};
    for (int y = 0; y < LAYER_SIDE; y++) {
        put_big(&rows, y < first_bad_row ? 0 : 9, 1);
        for (int x = 0; x < LAYER_SIDE; x++) {
            put_big(&rows, color_of((char)('a' + (x + y) / 340)), 4);
        }
    }
    byte_list header = {0};
    put_big(&header, LAYER_SIDE, 4);
    put_big(&header, LAYER_SIDE, 4);
    put_bytes(&header, "\10\6\0\0\0", 5);
    byte_list packed = deflated(rows, 0);
    byte_list file = {0};
    put_bytes(&file, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(&file, "IHDR", header.at, header.size);
    put_chunk(&file, "IDAT", packed.at, packed.size);
    put_chunk(&file, "IEND", "", 0);
    return file;
}

static const char *said_on_one_thread_and_two(int exit_code, byte_list layer)
{
    save_bytes("map/TILES.png", layer);
    const char *said = run_expecting(exit_code, "map -o out.db --no-backgrounds --threads 1");
    remove("first.db");
    rename("out.db", "first.db");
    assert_string_equal(run_expecting(exit_code, "map -o out.db --no-backgrounds --threads 2"),
                        said);
    return said;
}

static void a_lone_layer_is_read_alike_by_two_threads(void **state)
{
    (void)state;
    byte_list layer = lone_layer(LAYER_SIDE);
    assert_contains(said_on_one_thread_and_two(0, layer), "9 tiles");
    assert_true(same_bytes("out.db", "first.db"));
    layer.size = 1200 * LAYER_ROW;
    assert_contains(said_on_one_thread_and_two(2, layer), "truncated");

    /* The thread that inflates comes to the cut before the other comes to the bad row. */
    layer = lone_layer(1000);
    layer.size = 1200 * LAYER_ROW;
    const char *said = said_on_one_thread_and_two(2, layer);
    assert_contains(said, "corrupt");
    assert_lacks(said, "truncated");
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

static void a_started_dataset_is_finished_by_the_commit(void **state)
{
    (void)state;
    paint_tall_map();
    mapgen_options *options = mapgen_options_new();
    mapgen_report *whole = mapgen_report_new();
    mapgen_report *report = mapgen_report_new();
    mapgen_map *map;
    mapgen_options_set_threads(options, 2);
    assert_int_equal(mapgen_open("map", options, &map, whole), MAPGEN_OK);
    assert_int_equal(save_on(1, map, "plain.db", whole), MAPGEN_OK);
    mapgen_map_free(map);

    mapgen_batch *batch = mapgen_batch_new();
    assert_int_equal(mapgen_rebuild_unchecked(NULL, "map", options, &map, report), MAPGEN_OK);
    assert_int_equal(mapgen_start_dataset(map, "started.db", options, batch, report), MAPGEN_OK);
    assert_true(mapgen_report_size(report) < mapgen_report_size(whole));
    for (int i = 0; i < 2; i++) {
        assert_int_equal(mapgen_check(map, options, report), MAPGEN_OK);
        assert_int_equal(mapgen_report_size(report), mapgen_report_size(whole));
    }
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    assert_true(same_bytes("started.db", "plain.db"));

    assert_int_equal(mapgen_start_dataset(map, "dropped/a.db", options, batch, report), MAPGEN_OK);
    mapgen_batch_free(batch);
    assert_false(exists("dropped"));

    /* Only the thread that writes finds the journal that cannot be removed. */
    write_text("failed.db-journal/file", "");
    batch = mapgen_batch_new();
    assert_int_equal(mapgen_start_dataset(map, "failed.db", options, batch, report), MAPGEN_OK);
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_WRITE_FAILED);
    assert_contains(mapgen_report_get(report, mapgen_report_size(report) - 1)->message,
                    "failed.db");
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_BAD_CALL);
    assert_false(exists("failed.db"));
    mapgen_batch_free(batch);
    mapgen_map_free(map);
    mapgen_report_free(report);
    mapgen_report_free(whole);
    mapgen_options_free(options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_build_is_the_same_on_any_number),
        TEST(a_lone_layer_is_read_alike_by_two_threads),
        TEST(a_rebuild_is_the_same_on_any_number),
        TEST(threads_may_share_a_map),
        TEST(saving_early_changes_no_byte_and_hides_no_failure),
        TEST(a_started_dataset_is_finished_by_the_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
