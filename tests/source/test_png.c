/* PNG files of every kind, whole and damaged. */
#include "support/formats.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

#define LAYER "map/TILES.png"

enum {
    HEADER_END = 33 /* the signature and IHDR */
};

typedef struct png_kind {
    int color_type, depth;
    bool interlaced;
    bool keyed; /* a tRNS chunk makes colour 0 transparent */
} png_kind;

/* Inserts a chunk after the header. */
static void add_chunk(const char *type, const void *contents, size_t size)
{
    byte_list old = bytes_of(LAYER);
    byte_list file = {0};
    put_bytes(&file, old.at, HEADER_END);
    put_chunk(&file, type, contents, size);
    put_bytes(&file, old.at + HEADER_END, old.size - HEADER_END);
    save_bytes(LAYER, file);
}

/* A suggested palette changes no pixel, but leaves the file to libpng. */
static void make_unusual(void)
{
    add_chunk("PLTE", "abc", 3);
}

static void write_stream(uint32_t width, uint32_t height, int color_type, byte_list stream,
                         size_t chunk_size)
{
    byte_list header = {0};
    put_big(&header, width, 4);
    put_big(&header, height, 4);
    put_bytes(&header, (uint8_t[]){8, (uint8_t)color_type, 0, 0, 0}, 5);
    byte_list file = {0};
    put_bytes(&file, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(&file, "IHDR", header.at, header.size);
    for (size_t done = 0; done < stream.size; done += chunk_size) {
        size_t left = stream.size - done;
        put_chunk(&file, "IDAT", stream.at + done, left < chunk_size ? left : chunk_size);
    }
    put_chunk(&file, "IEND", "", 0);
    save_bytes(LAYER, file);
}

static void put_pixel(byte_list *row, png_kind kind, uint32_t color)
{
    int size = kind.depth == 16 ? 2 : 1;
    uint64_t widen = kind.depth == 16 ? 257 : 1;
    if (kind.color_type == PNG_COLOR_TYPE_PALETTE || !(kind.color_type & PNG_COLOR_MASK_COLOR)) {
        put_big(row, (uint64_t)number_of_color(color) * widen, size);
    } else {
        for (int shift = 24; shift > 0; shift -= 8) {
            put_big(row, (color >> shift & 0xff) * widen, size);
        }
    }
    if (kind.color_type & PNG_COLOR_MASK_ALPHA) {
        put_big(row, (color & 0xff) * widen, size);
    }
}

static void set_colors(png_structp png, png_infop info, png_kind kind)
{
    if (kind.color_type == PNG_COLOR_TYPE_PALETTE) {
        png_color palette[PNG_MAX_PALETTE_LENGTH];
        for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
            uint32_t color = color_number(i);
            palette[i] = (png_color){(uint8_t)i, (uint8_t)(color >> 16), (uint8_t)(color >> 8)};
        }
        png_set_PLTE(png, info, palette, 1 << kind.depth);
    }
    if (kind.keyed) {
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
    }
}

/* Each row gets a filter of its own. A grey picture holds the colours' numbers. */
static void write_kind(test_picture picture, png_kind kind, uint64_t *seed)
{
    write_text(LAYER, "");
    FILE *file = fopen(LAYER, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, (uint32_t)picture.width, (uint32_t)picture.height, kind.depth,
                 kind.color_type, kind.interlaced, 0, 0);
    set_colors(png, info, kind);
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    png_set_compression_level(png, random_below(seed, 10));
    png_write_info(png, info);
    png_set_packing(png);
    int passes = png_set_interlace_handling(png);
    byte_list row = {0};
    for (int y = 0; y < passes * picture.height; y++) {
        row.size = 0;
        for (int x = 0; x < picture.width; x++) {
            put_pixel(&row, kind, picture.pixels[y % picture.height * picture.width + x]);
        }
        png_write_row(png, row.at);
        if (picture.width > 1 && picture.height > 1) {
            png_set_filter(png, 0, PNG_FILTER_NONE << random_below(seed, 5));
        }
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void turn_grey(test_picture picture, int depth)
{
    uint32_t step = depth < 8 ? 255 / ((1U << depth) - 1) : 1;
    for (int i = 0; i < picture.width * picture.height; i++) {
        picture.pixels[i] =
            (picture.pixels[i] >> 24) * step * 0x01010100 | (picture.pixels[i] & 0xff);
    }
}

static void every_kind_gives_the_same_areas(void **state)
{
    (void)state;
    static const int kinds[][2] = {{0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8},  {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8},  {4, 16}, {6, 8},  {6, 16}};
    uint64_t seed = 1;
    for (size_t i = 0; i < 3 * sizeof kinds / sizeof *kinds; i++) {
        png_kind kind = {kinds[i / 3][0], kinds[i / 3][1], .interlaced = i % 3 == 1};
        bool has_alpha = kind.color_type & PNG_COLOR_MASK_ALPHA;
        kind.keyed = i % 3 == 2 && !has_alpha;
        test_picture picture =
            random_picture(&seed, 21, 13, kind.depth == 1 ? 2 : 4, has_alpha || kind.keyed);
        write_kind(picture, kind, &seed);
        if (!(kind.color_type & PNG_COLOR_MASK_COLOR)) {
            turn_grey(picture, kind.depth);
        }
        assert_string_equal(areas_of("map"), areas_of_picture(picture));
    }
}

static void interlacing_works_with_empty_passes(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1}, {1, 9}, {9, 1}, {2, 2}, {3, 5}, {4, 3}, {5, 4}};
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        test_picture picture = random_picture(&seed, sizes[i][0], sizes[i][1], 9, false);
        write_kind(picture, (png_kind){PNG_COLOR_TYPE_RGB, 8, .interlaced = true}, &seed);
        assert_string_equal(areas_of("map"), areas_of_picture(picture));
    }
}

static void the_fast_reader_agrees_with_libpng(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 40; i++) {
        bool with_alpha = i % 2;
        int most = i < 4 ? 400 : 90; /* some span several bands */
        test_picture picture = random_picture(&seed, most - random_below(&seed, 90),
                                              most - random_below(&seed, 90), 256, with_alpha);
        write_kind(picture, (png_kind){with_alpha ? 6 : 2, 8, .interlaced = false}, &seed);
        const char *fast = areas_of("map");
        make_unusual();
        assert_string_equal(fast, areas_of("map"));
    }
}

/* Rows of two grey RGB pixels. */
static byte_list plain_rows(int count)
{
    byte_list rows = {0};
    for (int y = 0; y < count; y++) {
        put_bytes(&rows, "\0aaaaaa", 7);
    }
    return rows;
}

static void chunks_may_be_split_anywhere(void **state)
{
    (void)state;
    write_stream(2, 2, PNG_COLOR_TYPE_RGB, deflated(plain_rows(2), 6), 1);
    areas_of("map");
    assert_query("SELECT color, pixels FROM areas", "#616161|4");
}

static void colors_are_exact_whatever_the_profile(void **state)
{
    (void)state;
    for (int unusual = 0; unusual < 2; unusual++) {
        paint(LAYER, "ab\n");
        if (unusual) {
            make_unusual();
        }
        add_chunk("gAMA", "\0\1\x86\xa0", 4);
        add_chunk("iCCP", "x\0\0nonsense", 11);
        build_expecting(0);
        assert_query("SELECT color FROM areas ORDER BY id", "#610000 #620000");
    }
}

static void assert_both_readers_refuse(const char *cause)
{
    assert_refused("map", cause);
    make_unusual();
    assert_refused("map", cause);
}

/* The reader takes 64 KB at a time, and its inflater reads a few bytes ahead. */
static void the_checksum_is_found_wherever_the_stream_ends(void **state)
{
    (void)state;
    byte_list usual = deflated(plain_rows(2), 6);
    for (size_t padding = 65500; padding < 65540; padding++) {
        /* An empty stored block takes five bytes, and six after an empty block of fixed codes. */
        byte_list stream = {0};
        put_bytes(&stream, usual.at, 2);
        for (size_t left = padding; left > 0; left -= left % 5 ? 6 : 5) {
            put_bytes(&stream, left % 5 ? "\2\0\0\0\xff\xff" : "\0\0\0\xff\xff", left % 5 ? 6 : 5);
        }
        put_bytes(&stream, usual.at + 2, usual.size - 2);
        put_bytes(&stream, "surplus", 7);
        write_stream(2, 2, PNG_COLOR_TYPE_RGB, stream, 9999);
        assert_false(is_refused("map"));
        stream.at[stream.size - 8] ^= 1;
        write_stream(2, 2, PNG_COLOR_TYPE_RGB, stream, 9999);
        assert_true(is_refused("map"));
    }
}

static void faults_behind_good_checksums_are_refused(void **state)
{
    (void)state;
    write_stream(2, 3, PNG_COLOR_TYPE_RGB, deflated(plain_rows(2), 6), 99);
    assert_both_readers_refuse("damaged");
    write_stream(2, 2, PNG_COLOR_TYPE_RGB, deflated(plain_rows(20000), 0), 9999);
    assert_both_readers_refuse("more pixels than its size allows");

    byte_list rows = plain_rows(2);
    rows.at[0] = 5;
    write_stream(2, 2, PNG_COLOR_TYPE_RGB, deflated(rows, 6), 99);
    assert_both_readers_refuse("damaged");

    byte_list stream = deflated(plain_rows(2), 6);
    stream.at[stream.size - 1] ^= 1;
    write_stream(2, 2, PNG_COLOR_TYPE_RGB, stream, 1);
    assert_refused("map", "checksum");
    write_stream(2, 2, PNG_COLOR_TYPE_RGB, stream, stream.size - 2);
    assert_both_readers_refuse("damaged");
    stream.size -= 4;
    write_stream(2, 2, PNG_COLOR_TYPE_RGB, stream, 99);
    assert_both_readers_refuse("damaged");

    write_stream(6, 2, PNG_COLOR_TYPE_PALETTE, deflated(plain_rows(2), 6), 99);
    add_chunk("PLTE", "abc", 3);
    assert_refused("map", "not in its palette");
}

/* Unfiltered rows of RGB pixels. */
static byte_list rows_of(test_picture picture)
{
    byte_list rows = {0};
    for (int i = 0; i < picture.width * picture.height; i++) {
        if (i % picture.width == 0) {
            put_big(&rows, 0, 1);
        }
        put_big(&rows, picture.pixels[i] >> 8, 3);
    }
    return rows;
}

/* Changes zlib's settings as it goes, which gives every kind of block, empty ones too. */
static byte_list deflated_unevenly(uint64_t *seed, byte_list plain)
{
    size_t room = 2 * plain.size + 1000;
    uint8_t *bytes = scratch_memory(room);
    z_stream stream = {.next_in = plain.at, .next_out = bytes, .avail_out = (uInt)room};
    assert_int_equal(deflateInit(&stream, Z_DEFAULT_COMPRESSION), Z_OK);
    for (int left = (int)plain.size; left > 0;) {
        int part = 1 + random_below(seed, left);
        int strategy = random_below(seed, Z_FIXED + 1);
        assert_int_equal(deflateParams(&stream, random_below(seed, 4), strategy), Z_OK);
        stream.avail_in = (uInt)part;
        assert_int_equal(deflate(&stream, random_below(seed, Z_FULL_FLUSH + 1)), Z_OK);
        left -= part;
    }
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    assert_int_equal(deflateEnd(&stream), Z_OK);
    return (byte_list){bytes, stream.total_out, room};
}

static void any_mix_of_blocks_is_read(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (int i = 0; i < 20; i++) {
        int side = 1 + random_below(&seed, i % 2 ? 600 : 30);
        test_picture picture = random_picture(&seed, side, side, 9, false);
        write_stream((uint32_t)side, (uint32_t)side, PNG_COLOR_TYPE_RGB,
                     deflated_unevenly(&seed, rows_of(picture)), 5000);
        assert_string_equal(areas_of("map"), areas_of_picture(picture));
    }
}

static void a_stream_that_ends_early_is_refused(void **state)
{
    (void)state;
    uint64_t seed = 6;
    byte_list stream = deflated_unevenly(&seed, rows_of(random_picture(&seed, 5, 5, 9, false)));
    while (--stream.size > 0) {
        write_stream(5, 5, PNG_COLOR_TYPE_RGB, stream, 99);
        assert_refused("map", "truncated");
    }
}

static void a_changed_bit_in_the_stream_is_refused_or_harmless(void **state)
{
    (void)state;
    uint64_t seed = 7;
    test_picture picture = random_picture(&seed, 12, 12, 4, false);
    const char *expected = areas_of_picture(picture);
    byte_list stream = deflated(rows_of(picture), 9);
    for (size_t i = 0; i < stream.size; i++) {
        uint8_t flip = (uint8_t)(1 << random_below(&seed, 8));
        stream.at[i] ^= flip;
        write_stream(12, 12, PNG_COLOR_TYPE_RGB, stream, 99);
        if (!is_refused("map")) {
            assert_string_equal(areas_of("map"), expected);
        }
        stream.at[i] ^= flip;
    }
}

static void huge_sizes_are_refused(void **state)
{
    (void)state;
    write_stream(65536, 2000000000, PNG_COLOR_TYPE_RGB, deflated(plain_rows(2), 6), 99);
    assert_both_readers_refuse("65536x2000000000 pixels, past the limit of 65535");
    write_stream(65535, 65535, PNG_COLOR_TYPE_RGB, deflated(plain_rows(2), 6), 99);
    assert_both_readers_refuse("damaged");
}

static void any_damage_is_noticed(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int interlaced = 0; interlaced < 2; interlaced++) {
        png_kind kind = {PNG_COLOR_TYPE_RGBA, 8, .interlaced = interlaced};
        write_kind(random_picture(&seed, 12, 12, 2, true), kind, &seed);
        add_chunk("tEXt", "Title\0Map", 9);
        assert_truncations_refused("map", LAYER, bytes_of(LAYER).size);
        assert_int_equal(percent_of_damage_refused("map", LAYER), 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kind_gives_the_same_areas),
        TEST(interlacing_works_with_empty_passes),
        TEST(the_fast_reader_agrees_with_libpng),
        TEST(chunks_may_be_split_anywhere),
        TEST(colors_are_exact_whatever_the_profile),
        TEST(the_checksum_is_found_wherever_the_stream_ends),
        TEST(faults_behind_good_checksums_are_refused),
        TEST(any_mix_of_blocks_is_read),
        TEST(a_stream_that_ends_early_is_refused),
        TEST(a_changed_bit_in_the_stream_is_refused_or_harmless),
        TEST(huge_sizes_are_refused),
        TEST(any_damage_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
