/* GIF files. */
#include "support/formats.h"

#include <gif_lib.h>

#define LAYER "map/TILES.gif"

enum {
    COLOR_COUNT = 8
};

static void put_rows(GifFileType *gif, test_picture picture, int first, int step)
{
    GifPixelType *row = scratch_memory((size_t)picture.width);
    for (int y = first; y < picture.height; y += step) {
        for (int x = 0; x < picture.width; x++) {
            row[x] = (GifPixelType)number_of_color(picture.pixels[y * picture.width + x]);
        }
        assert_int_equal(EGifPutLine(gif, row, picture.width), GIF_OK);
    }
}

/* Colour 0 is transparent, and the frames lie `margin` pixels from each edge of the screen. */
static void write_gif(test_picture picture, bool interlaced, int margin, int frames)
{
    GifColorType colors[COLOR_COUNT];
    for (int i = 0; i < COLOR_COUNT; i++) {
        uint32_t color = color_number(i);
        colors[i] = (GifColorType){(uint8_t)i, (uint8_t)(color >> 16), (uint8_t)(color >> 8)};
    }
    ColorMapObject map = {COLOR_COUNT, 3, false, colors};
    write_text(LAYER, "");
    GifFileType *gif = EGifOpenFileName(LAYER, false, NULL);
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, picture.width + 2 * margin, picture.height + 2 * margin, 8, 0, &map);
    for (int frame = 0; frame < frames; frame++) {
        EGifPutComment(gif, "A map");
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, "\1\0\0\0");
        EGifPutImageDesc(gif, margin, margin, picture.width, picture.height, interlaced, NULL);
        put_rows(gif, picture, 0, interlaced ? 8 : 1);
        for (int step = 8; interlaced && step > 1; step /= 2) {
            put_rows(gif, picture, step / 2, step);
        }
    }
    assert_int_equal(EGifCloseFile(gif, NULL), GIF_OK);
}

static void plain_and_interlaced_give_the_same_areas(void **state)
{
    (void)state;
    static const int heights[] = {1, 2, 3, 5, 30};
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * sizeof heights / sizeof *heights; i++) {
        test_picture picture = random_picture(&seed, 17, heights[i / 2], COLOR_COUNT, true);
        write_gif(picture, i % 2, 0, 1);
        assert_string_equal(areas_of("map"), areas_of_picture(picture));
    }
}

static void a_small_frame_keeps_its_place(void **state)
{
    (void)state;
    write_gif((test_picture){1, 1, (uint32_t[]){color_number(1)}}, false, 1, 1);
    uint32_t pixels[9] = {[4] = color_number(1)};
    assert_string_equal(areas_of("map"), areas_of_picture((test_picture){3, 3, pixels}));
}

static void bad_files_are_refused(void **state)
{
    (void)state;
    uint64_t seed = 2;
    test_picture picture = random_picture(&seed, 20, 20, 3, true);
    write_gif(picture, true, 0, 2);
    assert_refused("map", "animated");
    write_gif(picture, true, 0, 1);
    assert_truncations_refused("map", LAYER, bytes_of(LAYER).size);
    assert_true(percent_of_damage_refused("map", LAYER) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(plain_and_interlaced_give_the_same_areas),
        TEST(a_small_frame_keeps_its_place),
        TEST(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
