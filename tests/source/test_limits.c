/* Pictures that would cost far more than their files suggest, and hard ones that are fair. */
#include "support/formats.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>
#include <zlib.h>

enum {
    VAST = 60000
};

/* A PNG of one bit a pixel, up to its pixels. */
static byte_list start_png(int width, int height)
{
    byte_list header = {0};
    put_big(&header, (uint64_t)width << 32 | (uint64_t)height, 8);
    put_bytes(&header, "\1\3\0\0\0", 5);
    byte_list file = {0};
    put_bytes(&file, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(&file, "IHDR", header.at, header.size);
    put_chunk(&file, "PLTE", "a\0\0b\0\0", 6);
    return file;
}

/* Only the first `row_count` rows are there, and every byte of each is `even` or `odd`. */
static byte_list end_png(byte_list file, int width, int row_count, int even, int odd)
{
    size_t row_size = 1 + ((size_t)width + 7) / 8;
    uint8_t *rows = scratch_memory(row_size * (size_t)row_count);
    for (int y = 0; y < row_count; y++) {
        memset(rows + (size_t)y * row_size + 1, y % 2 ? odd : even, row_size - 1);
    }
    byte_list packed =
        deflated((byte_list){.at = rows, .size = row_size * (size_t)row_count}, Z_BEST_SPEED);
    put_chunk(&file, "IDAT", packed.at, packed.size);
    put_chunk(&file, "IEND", "", 0);
    return file;
}

static byte_list png_header(int width, int height)
{
    return end_png(start_png(width, height), width, 1, 0, 0);
}

/* Run-length coded, and ending at once. */
static byte_list bmp_of(int side)
{
    byte_list file = {0};
    put_bytes(&file, "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0", 18);
    put_little(&file, (uint64_t)side << 32 | (uint64_t)side, 8);
    put_bytes(&file, "\1\0\x08\0\1\0\0\0", 8);
    put_bytes(&file, scratch_memory(20), 20);
    put_bytes(&file, "\0\1", 2);
    return file;
}

static byte_list gif_of(int screen_side, int frame_side)
{
    byte_list file = {0};
    put_bytes(&file, "GIF89a", 6);
    put_little(&file, (uint64_t)screen_side * 0x10001, 4);
    put_bytes(&file, "\x80\0\0abcdef,\0\0\0\0", 14);
    put_little(&file, (uint64_t)frame_side * 0x10001, 4);
    put_bytes(&file, "\0\2\2D\1\0;", 7);
    return file;
}

/* Of 8-bit grey, in tiles that all share the same `size` bytes, which unpack to zeros. */
static byte_list tiff_of(int width, int height, int tile_width, size_t size)
{
    int count = (width + tile_width - 1) / tile_width * (height / 16);
    const int tags[][3] = {{256, 1, width}, {257, 1, height},  {258, 1, 8},
                           {259, 1, 8},     {262, 1, 1},       {322, 1, tile_width},
                           {323, 1, 16},    {324, count, 128}, {325, count, 128 + 4 * count}};
    byte_list file = {0};
    put_bytes(&file, "II*\0\x08\0\0\0\x09\0", 10);
    for (int i = 0; i < 9; i++) {
        put_little(&file, (uint64_t)tags[i][0] | 4 << 16 | (uint64_t)tags[i][1] << 32, 8);
        put_little(&file, (uint64_t)tags[i][2], 4);
    }
    put_bytes(&file, scratch_memory(10), 10);
    for (int i = 0; i < 2 * count; i++) {
        put_little(&file, i < count ? 128 + 8 * (size_t)count : size, 4);
    }
    size_t tile_size = 16 * (size_t)tile_width;
    byte_list packed =
        deflated((byte_list){.at = scratch_memory(tile_size), .size = tile_size}, Z_BEST_SPEED);
    put_bytes(&file, packed.at, packed.size);
    put_bytes(&file, scratch_memory(size), size);
    return file;
}

/* One layer, "Tiles", that has no pixels stored. */
static byte_list xcf_of(int canvas_side, int layer_side)
{
    const uint64_t size = (uint64_t)layer_side << 32 | (uint64_t)layer_side;
    byte_list file = {0};
    put_bytes(&file, "gimp xcf file", 14);
    put_big(&file, (uint64_t)canvas_side << 32 | (uint64_t)canvas_side, 8);
    put_bytes(&file, scratch_memory(12), 12);
    put_big(&file, (uint64_t)(file.size + 8) << 32, 8);
    put_big(&file, size, 8);
    put_bytes(&file, "\0\0\0\1\0\0\0\6Tiles\0\0\0\0\0\0\0\0", 22);
    put_big(&file, (uint64_t)(file.size + 8) << 32, 8);
    put_big(&file, size, 8);
    put_big(&file, (uint64_t)4 << 32 | (file.size + 8), 8);
    put_big(&file, size, 8);
    put_big(&file, 0, 4);
    return file;
}

static void save_ora(const char *stack, byte_list picture, int method)
{
    zip_t *zip = zip_open("map.ora", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    add_zip_entry(zip, "stack.xml", stack, strlen(stack));
    add_zip_entry(zip, "a.png", picture.at, picture.size);
    assert_int_equal(zip_set_file_compression(zip, 1, method, 1), 0);
    assert_int_equal(zip_close(zip), 0);
}

static const char *stack_of(int side)
{
    return text_of("<image w='%d' h='%d'><stack><layer name='Tiles' src='a.png'/></stack></image>",
                   side, side);
}

static void assert_layer_refused(byte_list file, const char *cause)
{
    save_bytes("map/TILES.png", file);
    assert_refused("map", cause);
}

static void a_side_past_the_limit_is_refused_in_every_format(void **state)
{
    (void)state;
    const char *limit = "limit of 65535 a side";
    assert_layer_refused(png_header(65536, 1), limit);
    assert_layer_refused(bmp_of(65536), limit);
    assert_layer_refused(tiff_of(65536, 32, 4096, 200), limit);
    assert_layer_refused(xcf_of(65536, 1), limit);
    save_ora(stack_of(65536), png_header(1, 1), ZIP_CM_STORE);
    assert_refused("map.ora", limit);
}

static void a_vast_picture_in_a_small_file_is_refused_in_every_format(void **state)
{
    (void)state;
    const char *cause = "decompression bomb";
    assert_layer_refused(png_header(VAST, VAST), cause);
    assert_layer_refused(bmp_of(VAST), cause);
    assert_layer_refused(gif_of(VAST, 1), cause);
    assert_layer_refused(tiff_of(VAST, VAST, VAST, 5000), cause);
    assert_layer_refused(xcf_of(VAST, 1), cause);
    save_ora(stack_of(VAST), png_header(1, 1), ZIP_CM_STORE);
    assert_refused("map.ora", cause);
}

/* Its rows are missing, which would be the complaint if they were unpacked. */
static void a_vast_layer_beside_the_tiles_is_not_unpacked(void **state)
{
    (void)state;
    paint("map/TILES.png", "ab\n");
    save_bytes("map/SEAS.png", png_header(VAST, VAST));
    assert_contains(build_expecting(1), "SEAS.png: is 60000x60000, but map/TILES.png is 8x4");
    save_bytes("map/TILES.png", png_header(VAST, VAST));
    assert_lacks(build_expecting(2), "SEAS.png");
}

static void pixels_far_beyond_the_canvas_are_refused(void **state)
{
    (void)state;
    const char *cause = "canvas can show";
    assert_layer_refused(gif_of(1, VAST), cause);
    assert_layer_refused(xcf_of(1, VAST), cause);
    assert_layer_refused(tiff_of(16, VAST, VAST, 5000), cause);
    save_ora(stack_of(1), png_header(VAST, VAST), ZIP_CM_STORE);
    assert_refused("map.ora", cause);
}

static void bytes_that_are_used_again_and_again_are_refused(void **state)
{
    (void)state;
    assert_layer_refused(tiff_of(16, 8000, 16, 1000000), "same bytes again and again");
}

static void an_archive_may_not_be_packed_harder_than_deflate(void **state)
{
    (void)state;
    save_ora(stack_of(1), png_header(1, 1), ZIP_CM_BZIP2);
    assert_refused("map.ora", "not packed with Deflate");
}

static void deeply_nested_xml_is_refused(void **state)
{
    (void)state;
    byte_list stack = {0};
    put_bytes(&stack, "<image w='1' h='1'>", 19);
    for (int i = 0; i < 100000; i++) {
        put_bytes(&stack, "<a>", 3);
    }
    put_big(&stack, 0, 1);
    save_ora((const char *)stack.at, png_header(1, 1), ZIP_CM_STORE);
    assert_refused("map.ora", "nested too deeply");
}

/* They are not even valid, so whatever unpacked them would complain. */
static void text_and_profiles_are_never_unpacked(void **state)
{
    (void)state;
    byte_list file = start_png(8, 8);
    put_chunk(&file, "zTXt", "a\0\0rubbish", 10);
    put_chunk(&file, "iCCP", "a\0\0rubbish", 10);
    save_bytes("map/TILES.png", end_png(file, 8, 8, 0x0f, 0x0f));
    build_expecting(0);
}

static void a_pattern_is_refused_only_past_a_limit(void **state)
{
    (void)state;
    assert_layer_refused(end_png(start_png(2400, 2400), 2400, 2400, 0x55, 0xaa), "5000000 patches");
    assert_layer_refused(end_png(start_png(16000, 16000), 16000, 800, 0x55, 0x55),
                         "a whole layer is 50000000");
    save_bytes("map/TILES.png", end_png(start_png(256, 256), 256, 256, 0x55, 0xaa));
    write_text("map/areas.csv", "color\n#610000\n#620000\n");
    build_expecting(0);
    assert_query("SELECT pixels FROM areas", "32768 32768");
}

typedef uint32_t shader_fn(uint64_t *seed, int x, int y);

static void shade(const char *path, int side, shader_fn *shader)
{
    uint64_t seed = 1;
    uint32_t *pixels = scratch_memory((size_t)(side * side) * sizeof *pixels);
    for (int i = 0; i < side * side; i++) {
        pixels[i] = shader(&seed, i % side, i / side) << 8 | 0xff;
    }
    write_png(path, side, side, pixels);
}

static uint32_t noise(uint64_t *seed, int x, int y)
{
    (void)x;
    (void)y;
    return (uint32_t)random_below(seed, 1 << 24);
}

static uint32_t grey_photo(uint64_t *seed, int x, int y)
{
    return 0x010101 * (uint32_t)(20 + x / 4 + y / 8 + random_below(seed, 3));
}

static uint32_t photo_with_flat_sky(uint64_t *seed, int x, int y)
{
    return y < 150 ? 0x87ceeb : grey_photo(seed, x, y) + (uint32_t)random_below(seed, 4);
}

static uint32_t dithered_photo(uint64_t *seed, int x, int y)
{
    int red = (x + random_below(seed, 80)) / 80;
    int green = (y + random_below(seed, 80)) / 80;
    return (uint32_t)(red * 0x280000 + green * 0x2800 + 0x28 * random_below(seed, 2));
}

static void photographs_are_refused(void **state)
{
    (void)state;
    shader_fn *const shaders[] = {noise, grey_photo, photo_with_flat_sky, dithered_photo};
    for (size_t i = 0; i < sizeof shaders / sizeof *shaders; i++) {
        shade("map/TILES.png", 400, shaders[i]);
        assert_refused("map", "looks like a photograph");
    }
    shade("map/TILES.png", 720, noise);
    assert_refused("map", "more than 500000 colours");
}

static uint32_t square_of(int side, int x, int y)
{
    return (uint32_t)(1 + y / side * 400 + x / side) * 0x9e3779 & 0xffffff;
}

static uint32_t tiny_squares(uint64_t *seed, int x, int y)
{
    (void)seed;
    return square_of(2, x, y);
}

static uint32_t antialiased_squares(uint64_t *seed, int x, int y)
{
    return x % 10 == 0 || y % 10 == 0 ? noise(seed, x, y) : square_of(10, x, y);
}

static uint32_t squares_after_jpeg(uint64_t *seed, int x, int y)
{
    bool rings = x % 48 < 16 || y % 48 < 8;
    return square_of(48, x, y) ^ (rings ? noise(seed, x, y) & 0x070707 : 0);
}

/* Neighbours differ by one step of blue, as when a program numbers them. */
static uint32_t saw_toothed_squares(uint64_t *seed, int x, int y)
{
    (void)seed;
    int column = (x + abs(y % 4 - 2) * 3) / 24;
    int row = (y + abs(x % 4 - 2) * 3) / 24;
    return 0x400000 + (uint32_t)(row * 0x100 + column);
}

static void hard_paint_is_no_photograph(void **state)
{
    (void)state;
    shade("map/TILES.png", 1698, saw_toothed_squares);
    build_expecting(0);
    assert_query("SELECT count(*) FROM areas", "5041");
    shade("map/TILES.png", 450, antialiased_squares);
    assert_contains(build_expecting(0), "looks antialiased");
    shade("map/TILES.png", 400, squares_after_jpeg);
    assert_contains(build_expecting(0), "looks antialiased");
    shade("map/TILES.png", 360, tiny_squares);
    build_expecting(0);
    assert_query("SELECT count(*) FROM areas", "32400");
}

static void without_repairs_any_grain_is_paint(void **state)
{
    (void)state;
    shade("map/TILES.png", 240, dithered_photo);
    assert_refused("map", "\"repair\": false");
    write_text("map/map.json", "{\"repair\": false}");
    build_expecting(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_side_past_the_limit_is_refused_in_every_format),
        TEST(a_vast_picture_in_a_small_file_is_refused_in_every_format),
        TEST(a_vast_layer_beside_the_tiles_is_not_unpacked),
        TEST(pixels_far_beyond_the_canvas_are_refused),
        TEST(bytes_that_are_used_again_and_again_are_refused),
        TEST(an_archive_may_not_be_packed_harder_than_deflate),
        TEST(deeply_nested_xml_is_refused),
        TEST(text_and_profiles_are_never_unpacked),
        TEST(a_pattern_is_refused_only_past_a_limit),
        TEST(photographs_are_refused),
        TEST(hard_paint_is_no_photograph),
        TEST(without_repairs_any_grain_is_paint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
