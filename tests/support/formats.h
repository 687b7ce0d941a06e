/* Making picture files byte by byte, and checking what mapgen reads from them. */
#ifndef FORMATS_H
#define FORMATS_H

#include "support/support.h"

#include <zip.h>

/* A zeroed one is empty. Its bytes live until the test ends. */
typedef struct byte_list {
    uint8_t *at;
    size_t size, capacity;
} byte_list;

void put_bytes(byte_list *list, const void *bytes, size_t size);
/* A number of `size` bytes, with its high byte first or last. */
void put_big(byte_list *list, uint64_t value, int size);
void put_little(byte_list *list, uint64_t value, int size);
/* Overwrites what was put. */
void patch_big(byte_list *list, size_t offset, uint64_t value, int size);
/* A chunk of a PNG file, with its length and checksum. */
void put_chunk(byte_list *file, const char *type, const void *contents, size_t size);
/* As a zlib stream. */
byte_list deflated(byte_list plain, int level);
byte_list bytes_of(const char *path);
void save_bytes(const char *path, byte_list list);
/* Gives the entry's index. The bytes must last until the archive is closed. */
zip_uint64_t add_zip_entry(zip_t *zip, const char *name, const void *bytes, size_t size);

/* Patches of up to `color_count` colours, with odd pixels among them. The colours are those of
 * `color_number`, and number 0 is unpainted if `with_alpha`. */
test_picture random_picture(uint64_t *seed, int width, int height, int color_count,
                            bool with_alpha);
uint32_t color_number(int number);
/* The inverse, with 0 for an unpainted pixel. */
int number_of_color(uint32_t color);

/* The size, and every area's kind, colour and outline, of a source built with no repairs. */
const char *areas_of(const char *source);
/* The same for a folder whose only layer is the picture. */
const char *areas_of_picture(test_picture picture);

/* Whether the library refuses the source. Fails if it does so without saying why. */
bool is_refused(const char *source);
/* Fails unless building exits with 2, writes nothing, and names the source and the cause. */
void assert_refused(const char *source, const char *cause);
/* Fails unless `source` is refused whenever `path`, which is or lies in it, is cut to less than
 * `needed` bytes. */
void assert_truncations_refused(const char *source, const char *path, size_t needed);
/* Spoils a byte of `path` in many ways, and says what share of them, from 0 to 100, were refused.
 * Fails if the library crashes, or refuses without saying why. */
int percent_of_damage_refused(const char *source, const char *path);

#endif
