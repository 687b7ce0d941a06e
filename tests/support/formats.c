#include "support/formats.h"

#include <mapgen.h>
#include <string.h>
#include <zlib.h>

enum {
    MOST_TRIES = 150
};

void put_bytes(byte_list *list, const void *bytes, size_t size)
{
    if (!list->at || list->size + size > list->capacity) {
        list->capacity = 2 * (list->size + size) + 256;
        uint8_t *larger = scratch_memory(list->capacity);
        if (list->at) {
            memcpy(larger, list->at, list->size);
        }
        list->at = larger;
    }
    memcpy(list->at + list->size, bytes, size);
    list->size += size;
}

void put_big(byte_list *list, uint64_t value, int size)
{
    for (int i = size - 1; i >= 0; i--) {
        put_bytes(list, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

void put_little(byte_list *list, uint64_t value, int size)
{
    for (int i = 0; i < size; i++) {
        put_big(list, value >> 8 * i, 1);
    }
}

void patch_big(byte_list *list, size_t offset, uint64_t value, int size)
{
    byte_list patch = *list;
    patch.size = offset;
    put_big(&patch, value, size);
}

void put_chunk(byte_list *file, const char *type, const void *contents, size_t size)
{
    put_big(file, size, 4);
    put_bytes(file, type, 4);
    put_bytes(file, contents, size);
    put_big(file, crc32_z(0, file->at + file->size - size - 4, size + 4), 4);
}

byte_list deflated(byte_list plain, int level)
{
    uLongf size = compressBound(plain.size);
    uint8_t *bytes = scratch_memory(size);
    assert_int_equal(compress2(bytes, &size, plain.at, plain.size, level), Z_OK);
    return (byte_list){bytes, size, size};
}

byte_list bytes_of(const char *path)
{
    byte_list list = {0};
    list.at = (uint8_t *)read_bytes(path, &list.size);
    list.capacity = list.size;
    return list;
}

zip_uint64_t add_zip_entry(zip_t *zip, const char *name, const void *bytes, size_t size)
{
    zip_int64_t index = zip_file_add(zip, name, zip_source_buffer(zip, bytes, size, 0), 0);
    assert_true(index >= 0);
    return (zip_uint64_t)index;
}

void save_bytes(const char *path, byte_list list)
{
    write_bytes(path, list.at, list.size);
}

/* No two channels are alike, so that a reader that mixes them up is caught. */
uint32_t color_number(int number)
{
    uint32_t red = (uint32_t)number;
    return red << 24 | (red * 101 + 200) % 256 << 16 | (red * 59 + 90) % 256 << 8 | 0xff;
}

int number_of_color(uint32_t color)
{
    return (int)(color >> 24);
}

test_picture random_picture(uint64_t *seed, int width, int height, int color_count, bool with_alpha)
{
    uint32_t *pixels = scratch_memory((size_t)width * (size_t)height * sizeof *pixels);
    for (int patch = 0; patch < 40; patch++) {
        int number = random_below(seed, color_count);
        uint32_t color = with_alpha && number == 0 ? 0 : color_number(number);
        int left = patch ? random_below(seed, width) : 0;
        int top = patch ? random_below(seed, height) : 0;
        int right = patch ? left + (patch < 20 ? random_below(seed, width) : 0) : width;
        int bottom = patch ? top + (patch < 20 ? random_below(seed, height) : 0) : height;
        for (int y = top; y <= bottom && y < height; y++) {
            for (int x = left; x <= right && x < width; x++) {
                pixels[y * width + x] = color;
            }
        }
    }
    pixels[0] = color_number(1);
    return (test_picture){width, height, pixels};
}

const char *areas_of(const char *source)
{
    write_text("exact/map.json", "{\"repair\": false}");
    run_expecting(0, text_of("'%s' -o out.db --no-backgrounds --config exact/map.json", source));
    return text_of(
        "%s %s",
        query_file("out.db",
                   "SELECT value FROM meta WHERE key IN ('width', 'height') ORDER BY key"),
        query_file("out.db", "SELECT id, color, pixels, hex(geom) FROM areas ORDER BY id"));
}

const char *areas_of_picture(test_picture picture)
{
    write_png("reference/TILES.png", picture.width, picture.height, picture.pixels);
    return areas_of("reference");
}

void assert_refused(const char *source, const char *cause)
{
    const char *said = run_expecting(2, text_of("'%s' -o refused.db --no-backgrounds", source));
    assert_contains(said, source);
    assert_contains(said, cause);
    assert_false(exists("refused.db"));
}

bool is_refused(const char *source)
{
    mapgen_report *report = mapgen_report_new();
    mapgen_map *map = NULL;
    mapgen_status status = mapgen_open(source, NULL, &map, report);
    size_t errors = mapgen_report_count(report, MAPGEN_ERROR);
    mapgen_map_free(map);
    mapgen_report_free(report);
    assert_true(status == MAPGEN_OK || errors > 0);
    return status == MAPGEN_BAD_INPUT || status == MAPGEN_OVER_LIMIT;
}

void assert_truncations_refused(const char *source, const char *path, size_t needed)
{
    byte_list whole = bytes_of(path);
    assert_false(is_refused(source));
    for (size_t cut = 1; cut <= needed; cut += 1 + needed / MOST_TRIES) {
        write_bytes(path, whole.at, needed - cut);
        if (!is_refused(source)) {
            fail_msg("%s was read when cut to %zu of %zu bytes", path, needed - cut, whole.size);
        }
    }
    save_bytes(path, whole);
}

int percent_of_damage_refused(const char *source, const char *path)
{
    byte_list file = bytes_of(path);
    uint64_t seed = 1;
    int refused = 0;
    for (int i = 0; i < MOST_TRIES; i++) {
        uint8_t *byte = &file.at[random_below(&seed, (int)file.size)];
        uint8_t flip = (uint8_t)(1 << random_below(&seed, 8));
        *byte ^= flip;
        save_bytes(path, file);
        refused += is_refused(source);
        *byte ^= flip;
    }
    save_bytes(path, file);
    return refused * 100 / MOST_TRIES;
}
