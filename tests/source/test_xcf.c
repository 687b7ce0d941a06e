/* XCF files made from the specification: those of GIMP 3, raw tiles, and broken ones. */
#include "support/formats.h"

#include <string.h>

enum {
    TILE_SIDE = 64,
    WIDTH = 70,
    HEIGHT = 9,
    /* Where things are in a file of version 11 or later. */
    WIDTH_AT = 14,
    LAYER_POINTER_AT = 47
};

typedef struct xcf_kind {
    const char *effect;
    int version;
    bool effect_hidden;
    bool effect_on_mask;
    bool linked;
    uint32_t link_flags; /* 1 if it was renamed, and 2 if it was rasterized */
    uint32_t property;   /* one more, with no contents */
} xcf_kind;

typedef struct xcf_file {
    byte_list bytes;
    test_picture picture;
    size_t level_pointer, tile_pointers;
} xcf_file;

static void put_string(byte_list *file, const char *text)
{
    put_big(file, strlen(text) + 1, 4);
    put_bytes(file, text, strlen(text) + 1);
}

static size_t put_blank_pointers(byte_list *file, int count)
{
    for (int i = 0; i < count; i++) {
        put_big(file, 0, 8);
    }
    return file->size - 8 * (size_t)count;
}

static void point_here(byte_list *file, size_t pointer)
{
    patch_big(file, pointer, file->size, 8);
}

static void put_size(byte_list *file)
{
    put_big(file, WIDTH, 4);
    put_big(file, HEIGHT, 4);
}

static void put_effect(byte_list *file, xcf_kind kind)
{
    put_string(file, kind.effect);
    put_string(file, "gimp-gegl");
    put_string(file, "gegl:gaussian-blur");
    if (kind.version >= 22) {
        put_string(file, "1:0");
    }
    put_big(file, 8, 4); /* PROP_VISIBLE */
    put_big(file, 4, 4);
    put_big(file, !kind.effect_hidden, 4);
    put_blank_pointers(file, 2); /* PROP_END, and the effect's mask */
}

/* GIMP 3.2 leaves the length of the path's length out of this property's size. */
static void put_link(byte_list *file, uint32_t flags)
{
    put_big(file, 48, 4);
    put_big(file, 12 + sizeof "land.png", 4);
    put_big(file, flags, 4);
    put_string(file, "land.png");
    put_size(file);
}

/* Gives the place of the pointer to its first effect. Its pixels are never reached. */
static size_t put_mask(byte_list *file, size_t pointer)
{
    point_here(file, pointer);
    put_size(file);
    put_string(file, "Tiles mask");
    size_t end = put_blank_pointers(file, 4); /* PROP_END, its pixels, and a list of one effect */
    point_here(file, end + 8);
    return end + 16;
}

static void put_pixels(xcf_file *xcf)
{
    byte_list *file = &xcf->bytes;
    put_size(file);
    put_big(file, 4, 4);
    xcf->level_pointer = put_blank_pointers(file, 2);
    point_here(file, xcf->level_pointer);
    put_size(file);
    xcf->tile_pointers = put_blank_pointers(file, 3);
    for (int left = 0; left < WIDTH; left += TILE_SIDE) {
        point_here(file, xcf->tile_pointers + (size_t)left / TILE_SIDE * 8);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            if (i % WIDTH >= left && i % WIDTH < left + TILE_SIDE) {
                put_big(file, xcf->picture.pixels[i], 4);
            }
        }
    }
}

/* One RGBA layer in raw tiles. */
static xcf_file write_xcf(xcf_kind kind)
{
    uint64_t seed = 1;
    xcf_file xcf = {.picture = random_picture(&seed, WIDTH, HEIGHT, 4, true)};
    byte_list *file = &xcf.bytes;
    put_bytes(file, text_of("gimp xcf v%03d", kind.version), 14);
    put_size(file);
    put_big(file, 0, 4);
    put_big(file, 150, 4);
    put_bytes(file, "\0\0\0\x11\0\0\0\1\0", 9); /* PROP_COMPRESSION: none */
    put_blank_pointers(file, 4);                /* PROP_END, the layers and the channels */
    point_here(file, LAYER_POINTER_AT);
    put_size(file);
    put_big(file, 1, 4);
    put_string(file, "Tiles");
    if (kind.property) {
        put_big(file, (uint64_t)kind.property << 32, 8);
    }
    if (kind.linked) {
        put_link(file, kind.link_flags);
    }
    put_blank_pointers(file, 1);
    size_t pointers = put_blank_pointers(file, 2 + (kind.version >= 20) + (kind.effect != NULL));
    if (kind.effect) {
        point_here(file, kind.effect_on_mask ? put_mask(file, pointers + 8) : pointers + 16);
        put_effect(file, kind);
    }
    point_here(file, pointers);
    put_pixels(&xcf);
    save_bytes("map.xcf", *file);
    return xcf;
}

static void every_version_gives_the_same_areas(void **state)
{
    (void)state;
    static const xcf_kind kinds[] = {
        {.version = 11},
        {.version = 19, .property = 42},
        {.version = 20, .effect = "Blur", .effect_hidden = true},
        {.version = 23, .effect = "Blur", .effect_hidden = true},
        {.version = 25, .linked = true, .link_flags = 2},
        {.version = 25, .linked = true, .link_flags = 3},
        {.version = 26, .property = 999},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        test_picture picture = write_xcf(kinds[i]).picture;
        assert_string_equal(areas_of("map.xcf"), areas_of_picture(picture));
    }
}

static void what_only_gimp_can_draw_is_named(void **state)
{
    (void)state;
    write_xcf((xcf_kind){.version = 20, .effect = "Gaussian Blur"});
    assert_refused("map.xcf", "layer effect \"Gaussian Blur\"");
    write_xcf((xcf_kind){.version = 22, .effect = "Drop Shadow"});
    assert_refused("map.xcf", "layer effect \"Drop Shadow\"");
    write_xcf((xcf_kind){.version = 26, .effect = "Threshold", .effect_on_mask = true});
    assert_refused("map.xcf", "layer effect \"Threshold\"");
    write_xcf((xcf_kind){.version = 25, .linked = true});
    assert_refused("map.xcf", "link layer");
    write_xcf((xcf_kind){.version = 25, .linked = true, .link_flags = 1});
    assert_refused("map.xcf", "Layer > Rasterize");
    write_xcf((xcf_kind){.version = 22, .effect = ""});
    assert_refused("map.xcf", "layer effect \"gegl:gaussian-blur\"");
    write_xcf((xcf_kind){.version = 99});
    assert_refused("map.xcf", "XCF version 99");
}

static void assert_patch_refused(size_t offset, uint64_t value, const char *cause)
{
    xcf_file xcf = write_xcf((xcf_kind){.version = 11});
    patch_big(&xcf.bytes, offset, value, 8);
    save_bytes("map.xcf", xcf.bytes);
    assert_refused("map.xcf", cause);
}

static void loops_and_false_sizes_are_refused(void **state)
{
    (void)state;
    xcf_file xcf = write_xcf((xcf_kind){.version = 11});
    assert_truncations_refused("map.xcf", "map.xcf", xcf.bytes.size);
    assert_patch_refused(LAYER_POINTER_AT, LAYER_POINTER_AT, "loop");
    assert_patch_refused(LAYER_POINTER_AT, UINT64_MAX, "truncated");
    assert_patch_refused(xcf.level_pointer, xcf.level_pointer - 12, "loop");
    assert_patch_refused(xcf.tile_pointers + 8, xcf.tile_pointers + 24, "loop");
    assert_patch_refused(WIDTH_AT, (uint64_t)500000 << 32 | 500000, "limit of 65535");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_version_gives_the_same_areas),
        TEST(what_only_gimp_can_draw_is_named),
        TEST(loops_and_false_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
