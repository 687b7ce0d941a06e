/* Both forms of the search for runs agree with a plain look at each pixel. */
#include "support/support.h"

#include "derive/scan/run_ends.h"

#include <string.h>

static int list_plainly(uint16_t *ends, const uint8_t *pixels, int width, size_t pixel_size)
{
    int count = 0;
    for (int x = 1; x <= width; x++, pixels += pixel_size) {
        if (x == width || memcmp(pixels, pixels + pixel_size, pixel_size) != 0) {
            ends[count++] = (uint16_t)x;
        }
    }
    return count;
}

/* Neighbouring runs differ in a single byte, which is the hardest to notice. */
static uint8_t *random_row(uint64_t *seed, int width, int pixel_size)
{
    uint8_t *pixels = scratch_memory((size_t)width * (size_t)pixel_size);
    int usual_length = 1 << random_below(seed, 9);
    for (int x = 1; x < width; x++) {
        uint8_t *pixel = pixels + (size_t)x * (size_t)pixel_size;
        memcpy(pixel, pixel - pixel_size, (size_t)pixel_size);
        if (random_below(seed, usual_length) == 0) {
            pixel[random_below(seed, pixel_size)] ^= (uint8_t)(1 << random_below(seed, 8));
        }
    }
    return pixels;
}

static void every_form_finds_the_same_runs(void **state)
{
    (void)state;
    mg_run_ends_fn *const forms[] = {mg_run_ends_portably, mg_choose_run_ends()};
    const int pixel_sizes[] = {3, 4, 8};
    uint64_t seed = 21;
    for (int i = 0; i < 3000; i++) {
        int width = i < 3 ? UINT16_MAX : 1 + random_below(&seed, 300);
        int pixel_size = pixel_sizes[i % 3];
        const uint8_t *pixels = random_row(&seed, width, pixel_size);
        uint16_t *expected = scratch_memory((size_t)width * sizeof *expected);
        int count = list_plainly(expected, pixels, width, (size_t)pixel_size);
        for (int form = 0; form < 2; form++) {
            uint16_t *ends = scratch_memory((size_t)width * sizeof *ends);
            assert_int_equal(forms[form](ends, pixels, width, pixel_size), count);
            assert_memory_equal(ends, expected, (size_t)count * sizeof *ends);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(every_form_finds_the_same_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
