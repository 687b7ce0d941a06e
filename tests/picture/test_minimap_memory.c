/* What the minimap allocates. The linker sends the library's calls here; see mk/minimap.mk. */
#include "support/minimaps.h"

static long allocations;

void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    allocations++;
    return __real_realloc(block, size);
}

static void a_frame_that_looks_the_same_allocates_nothing(void **state)
{
    board *game = *state;
    mapgen_marker *markers = scratch_memory(1000 * sizeof *markers);
    for (int i = 0; i < 1000; i++) {
        markers[i] = (mapgen_marker){{i % 240, i % 179}, MAPGEN_MARKER_ARMY, i % 4};
    }
    game->frame.markers = markers;
    game->frame.marker_count = 1000;
    allocations = 0;
    assert_int_equal(show(game), MARKERS);
    assert_true(allocations > 0);

    allocations = 0;
    assert_int_equal(show(game), NO_LAYER);
    markers[7].at.x += 0.25;
    assert_int_equal(show(game), NO_LAYER);
    assert_int_equal(allocations, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOARD_TEST(a_frame_that_looks_the_same_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
