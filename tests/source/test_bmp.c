/* Windows bitmaps. */
#include "support/formats.h"

#define LAYER "map/TILES.bmp"

enum {
    RLE8 = 1,
    RLE4 = 2,
    BITFIELDS = 3
};

typedef struct bmp_kind {
    int header_size, bits, compression;
    bool top_down, with_alpha;
    uint32_t masks[4];
} bmp_kind;

static void write_bmp(bmp_kind kind, int width, int height, byte_list pixels)
{
    bool is_core = kind.header_size == 12;
    byte_list header = {0};
    put_little(&header, (uint64_t)kind.header_size, 4);
    put_little(&header, (uint64_t)width, is_core ? 2 : 4);
    put_little(&header, (uint64_t)(kind.top_down ? -height : height), is_core ? 2 : 4);
    put_little(&header, 1, 2);
    put_little(&header, (uint64_t)kind.bits, 2);
    if (!is_core) {
        put_little(&header, (uint64_t)kind.compression, 4);
        put_bytes(&header, (char[20]){0}, 20);
    }
    for (int i = 0; i < 4 && kind.masks[i]; i++) {
        put_little(&header, kind.masks[i], 4);
    }
    while (header.size < (size_t)kind.header_size) {
        put_little(&header, 0, 1);
    }
    for (int i = 0; kind.bits <= 8 && i < 1 << kind.bits && i < 16; i++) {
        put_little(&header, color_number(i) >> 8, is_core ? 3 : 4);
    }
    byte_list file = {0};
    put_bytes(&file, "BM\0\0\0\0\0\0\0\0", 10);
    put_little(&file, 14 + header.size, 4);
    put_bytes(&file, header.at, header.size);
    put_bytes(&file, pixels.at, pixels.size);
    save_bytes(LAYER, file);
}

static void put_row(byte_list *stored, bmp_kind kind, const uint32_t *colors, int width)
{
    for (int x = 0; x < width; x++) {
        if (kind.bits > 8) {
            uint32_t alpha = kind.with_alpha ? colors[x] << 24 : 0;
            put_little(stored, kind.masks[3] ? colors[x] : colors[x] >> 8 | alpha, kind.bits / 8);
            continue;
        }
        int bit = x * kind.bits % 8;
        if (bit == 0) {
            put_little(stored, 0, 1);
        }
        stored->at[stored->size - 1] |=
            (uint8_t)(number_of_color(colors[x]) << (8 - kind.bits - bit));
    }
    put_little(stored, 0, (int)(-stored->size % 4));
}

static test_picture write_random(bmp_kind kind, int width, uint64_t *seed)
{
    test_picture picture = random_picture(seed, width, 9, kind.bits == 1 ? 2 : 4, kind.with_alpha);
    byte_list stored = {0};
    for (int i = 0; i < picture.height; i++) {
        int y = kind.top_down ? i : picture.height - 1 - i;
        put_row(&stored, kind, picture.pixels + y * width, width);
    }
    write_bmp(kind, width, picture.height, stored);
    return picture;
}

static void every_kind_gives_the_same_areas(void **state)
{
    (void)state;
    static const bmp_kind kinds[] = {
        {40, .bits = 24},
        {40, .bits = 24, .top_down = true},
        {124, .bits = 24},
        {12, .bits = 24},
        {12, .bits = 4},
        {40, .bits = 1},
        {40, .bits = 4},
        {108, .bits = 8},
        {40, .bits = 32},
        {40, .bits = 32, .with_alpha = true},
        {40, 32, BITFIELDS, .masks = {0xff0000, 0xff00, 0xff}},
        {124, 32, BITFIELDS, .with_alpha = true, .masks = {0xff000000, 0xff0000, 0xff00, 0xff}},
    };
    uint64_t seed = 1;
    for (int i = 0; i < (int)(sizeof kinds / sizeof *kinds); i++) {
        test_picture picture = write_random(kinds[i], 13 + i, &seed);
        assert_string_equal(areas_of("map"), areas_of_picture(picture));
    }
}

static void narrow_and_wide_fields_fill_the_range(void **state)
{
    (void)state;
    byte_list pixels = {0};
    put_little(&pixels, 0x7c00 | 0x0010 << 16, 4);
    write_bmp((bmp_kind){40, .bits = 16}, 2, 1, pixels);
    areas_of("map");
    assert_query("SELECT color FROM areas ORDER BY id", "#000084 #ff0000");

    pixels.size = 0;
    put_little(&pixels, 1020 | (uint64_t)1021 << 32, 8);
    write_bmp((bmp_kind){56, 32, BITFIELDS, .masks = {0x3ff00000, 0xffc00, 0x3ff}}, 2, 1, pixels);
    areas_of("map");
    assert_query("SELECT color FROM areas ORDER BY id", "#00000000ff3f #00000000ff7f");
}

#define BYTES(...) ((byte_list){(uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}), 0})

static void runs_literals_and_jumps_are_followed(void **state)
{
    (void)state;
    static const char numbers[] = "00000"
                                  "00022"
                                  "00000"
                                  "30000"
                                  "11232";
    uint32_t pixels[25];
    for (int i = 0; i < 25; i++) {
        pixels[i] = numbers[i] == '0' ? 0 : color_number(numbers[i] - '0');
    }
    const char *expected = areas_of_picture((test_picture){5, 5, pixels});
    write_bmp((bmp_kind){40, 8, .compression = RLE8}, 5, 5,
              BYTES(2, 1, 0, 3, 2, 3, 2, 0, 0, 0, 1, 3, 0, 2, 2, 2, 5, 2, 0, 1));
    assert_string_equal(areas_of("map"), expected);
    assert_truncations_refused("map", LAYER, bytes_of(LAYER).size);
    assert_true(percent_of_damage_refused("map", LAYER) > 0);

    write_bmp((bmp_kind){40, 4, .compression = RLE4}, 5, 5,
              BYTES(0, 3, 0x11, 0x20, 2, 0x32, 0, 0, 1, 0x30, 0, 2, 2, 2, 2, 0x22, 0, 1));
    assert_string_equal(areas_of("map"), expected);
}

static void bad_files_are_refused(void **state)
{
    (void)state;
    write_bmp((bmp_kind){40, 8, .compression = RLE8}, 5, 1, BYTES(200, 1, 0, 1));
    assert_refused("map", "passes the end of its row");
    write_bmp((bmp_kind){40, .bits = 8}, 4, 1, BYTES(1, 1, 16, 1));
    assert_refused("map", "not in its palette");
    write_bmp((bmp_kind){40, 24, .compression = 4}, 1, 1, BYTES(1, 1, 1, 1));
    assert_refused("map", "compression");
    write_bmp((bmp_kind){40, .bits = 24}, 70000, 1, BYTES(1, 1, 1, 1));
    assert_refused("map", "limit of 65535");
    write_bmp((bmp_kind){40, .bits = 24}, 65535, 65535, BYTES(1, 1, 1, 1));
    assert_refused("map", "truncated");

    uint64_t seed = 2;
    write_random((bmp_kind){40, .bits = 24}, 8, &seed);
    assert_truncations_refused("map", LAYER, bytes_of(LAYER).size);
    assert_true(percent_of_damage_refused("map", LAYER) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kind_gives_the_same_areas),
        TEST(narrow_and_wide_fields_fill_the_range),
        TEST(runs_literals_and_jumps_are_followed),
        TEST(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
