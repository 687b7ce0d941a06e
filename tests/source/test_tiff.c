/* TIFF files. */
#include "support/formats.h"

#include <string.h>
#include <tiffio.h>

#define LAYER "map/TILES.tif"

enum {
    TILE_SIDE = 16
};

typedef struct tiff_kind {
    const char *mode; /* "b" in it for big-endian, "8" for BigTIFF */
    int photometric, bits, compression;
    int alpha; /* an EXTRASAMPLE_ value, or 0 */
    bool tiled, separate, one_strip;
    bool deep_palette; /* its colours differ only in their low bits */
    uint32_t tag;      /* one more tag, and its value */
    int value;
} tiff_kind;

static int sample_count(tiff_kind kind)
{
    return (kind.photometric == PHOTOMETRIC_RGB ? 3 : 1) + (kind.alpha != 0);
}

static void set_tags(TIFF *tiff, test_picture picture, tiff_kind kind)
{
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, picture.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, picture.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, kind.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, sample_count(kind));
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, kind.photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, kind.compression ? kind.compression : COMPRESSION_NONE);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 kind.separate ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    if (kind.alpha) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){(uint16_t)kind.alpha});
    }
    if (kind.photometric == PHOTOMETRIC_PALETTE) {
        uint16_t map[3][256];
        for (int i = 0; i < 3 * 256; i++) {
            map[i % 3][i / 3] = (uint16_t)((color_number(i / 3) >> (24 - i % 3 * 8) & 0xff) * 257);
        }
        for (int i = 0; kind.deep_palette && i < 3 * 256; i++) {
            map[i % 3][i / 3] = (uint16_t)(0x6100 + i / 3);
        }
        TIFFSetField(tiff, TIFFTAG_COLORMAP, map[0], map[1], map[2]);
    }
    if (kind.tiled) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE_SIDE);
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, TILE_SIDE);
    } else {
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, kind.one_strip ? picture.height : 8);
    }
    if (kind.tag) {
        TIFFSetField(tiff, kind.tag, kind.value);
    }
}

/* A grey or indexed picture holds the colours' numbers. */
static void fill_row(uint8_t *row, const uint32_t *colors, int width, tiff_kind kind, int plane)
{
    int count = sample_count(kind);
    int stored = kind.separate ? 1 : count;
    for (int i = 0; i < width * stored; i++) {
        int sample = plane + i % stored;
        int shift = kind.alpha && sample == count - 1 ? 0 : 24 - 8 * sample;
        unsigned value = colors[i / stored] >> shift & 0xff;
        if (kind.bits == 16) {
            memcpy(row + 2 * i, &(uint16_t){(uint16_t)(value * 257)}, 2);
        } else {
            row[i * kind.bits / 8] |= (uint8_t)(value << (8 - kind.bits - i * kind.bits % 8));
        }
    }
}

static void write_tile(TIFF *tiff, test_picture picture, tiff_kind kind, int left, int top,
                       int plane)
{
    uint8_t *tile = scratch_memory((size_t)TIFFTileSize(tiff));
    int width = picture.width - left < TILE_SIDE ? picture.width - left : TILE_SIDE;
    for (int y = top; y < top + TILE_SIDE && y < picture.height; y++) {
        fill_row(tile + (y - top) * TIFFTileRowSize(tiff),
                 picture.pixels + y * picture.width + left, width, kind, plane);
    }
    assert_true(TIFFWriteTile(tiff, tile, (uint32_t)left, (uint32_t)top, 0, (uint16_t)plane) > 0);
}

static void write_tiff(test_picture picture, tiff_kind kind)
{
    write_text("map/notes.txt", "");
    TIFF *tiff = TIFFOpen(LAYER, kind.mode);
    set_tags(tiff, picture, kind);
    for (int plane = 0; plane < (kind.separate ? sample_count(kind) : 1); plane++) {
        for (int y = 0; y < picture.height && !kind.tiled; y++) {
            uint8_t *row = scratch_memory((size_t)TIFFScanlineSize(tiff));
            fill_row(row, picture.pixels + y * picture.width, picture.width, kind, plane);
            assert_true(TIFFWriteScanline(tiff, row, (uint32_t)y, (uint16_t)plane) > 0);
        }
        for (int y = 0; y < picture.height && kind.tiled; y += TILE_SIDE) {
            for (int x = 0; x < picture.width; x += TILE_SIDE) {
                write_tile(tiff, picture, kind, x, y, plane);
            }
        }
    }
    TIFFClose(tiff);
}

static void every_kind_gives_the_same_areas(void **state)
{
    (void)state;
    static const tiff_kind kinds[] = {
        {"w", PHOTOMETRIC_RGB, .bits = 8},
        {"w", PHOTOMETRIC_RGB, 8, COMPRESSION_LZW, .tag = TIFFTAG_PREDICTOR, .value = 2},
        {"wb", PHOTOMETRIC_RGB, 16, COMPRESSION_ADOBE_DEFLATE, .alpha = EXTRASAMPLE_UNASSALPHA},
        {"w8", PHOTOMETRIC_RGB, 8, COMPRESSION_PACKBITS, .alpha = EXTRASAMPLE_ASSOCALPHA},
        {"w", PHOTOMETRIC_RGB, 8, .tiled = true},
        {"w", PHOTOMETRIC_RGB, 8, COMPRESSION_LZW, .separate = true},
        {"wb8", PHOTOMETRIC_RGB, 16, .tiled = true, .separate = true},
        {"w", PHOTOMETRIC_PALETTE, .bits = 4},
        {"w", PHOTOMETRIC_PALETTE, 2, .tiled = true},
        {"w", PHOTOMETRIC_PALETTE, 8, .alpha = EXTRASAMPLE_UNASSALPHA},
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        test_picture picture = random_picture(&seed, 37, 21, 4, kinds[i].alpha);
        write_tiff(picture, kinds[i]);
        assert_string_equal(areas_of("map"), areas_of_picture(picture));
    }
}

static void one_huge_strip_is_read(void **state)
{
    (void)state;
    uint64_t seed = 2;
    test_picture picture = random_picture(&seed, 1500, 1450, 4, true);
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_RGB, 16, COMPRESSION_PACKBITS,
                                    EXTRASAMPLE_UNASSALPHA, .one_strip = true});
    assert_string_equal(areas_of("map"), areas_of_picture(picture));
}

static void greys_run_either_way(void **state)
{
    (void)state;
    test_picture picture = {1, 1, (uint32_t[]){color_number(1)}};
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_MINISBLACK, .bits = 16});
    areas_of("map");
    assert_query("SELECT color FROM areas", "#010101");
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_MINISWHITE, .bits = 4});
    areas_of("map");
    assert_query("SELECT color FROM areas", "#eeeeee");
}

static void what_cannot_be_exact_is_refused(void **state)
{
    (void)state;
    uint64_t seed = 3;
    test_picture picture = random_picture(&seed, 16, 16, 4, false);
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_RGB, 8, .compression = COMPRESSION_JPEG});
    assert_refused("map", "JPEG");
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_SEPARATED, .bits = 8});
    assert_refused("map", "CMYK");
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_RGB, 16, .tag = TIFFTAG_SAMPLEFORMAT,
                                    .value = SAMPLEFORMAT_IEEEFP});
    assert_refused("map", "floating point");
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_RGB, 8, .tag = TIFFTAG_ORIENTATION,
                                    .value = ORIENTATION_BOTLEFT});
    assert_refused("map", "mirrored");
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_PALETTE, 8, .deep_palette = true});
    assert_refused("map", "palette of 16-bit colours");
    picture.pixels[0] = 0x102030c0;
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_RGB, 8, .alpha = EXTRASAMPLE_ASSOCALPHA});
    assert_refused("map", "premultiplied");
}

static void a_preview_is_not_a_second_page(void **state)
{
    (void)state;
    uint64_t seed = 4;
    test_picture picture = random_picture(&seed, 16, 16, 4, false);
    test_picture other = random_picture(&seed, 8, 8, 4, false);
    write_tiff(picture, (tiff_kind){"w", PHOTOMETRIC_RGB, .bits = 8});
    write_tiff(other, (tiff_kind){"a", PHOTOMETRIC_RGB, 8, .tag = TIFFTAG_SUBFILETYPE,
                                  .value = FILETYPE_REDUCEDIMAGE});
    assert_string_equal(areas_of("map"), areas_of_picture(picture));
    write_tiff(other, (tiff_kind){"a", PHOTOMETRIC_RGB, .bits = 8});
    assert_refused("map", "several pages");
}

static void damage_is_survived(void **state)
{
    (void)state;
    uint64_t seed = 5;
    write_tiff(random_picture(&seed, 20, 20, 2, false),
               (tiff_kind){"w", PHOTOMETRIC_RGB, 8, .compression = COMPRESSION_LZW});
    assert_truncations_refused("map", LAYER, bytes_of(LAYER).size);
    assert_true(percent_of_damage_refused("map", LAYER) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_kind_gives_the_same_areas),
        TEST(one_huge_strip_is_read),
        TEST(greys_run_either_way),
        TEST(what_cannot_be_exact_is_refused),
        TEST(a_preview_is_not_a_second_page),
        TEST(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
