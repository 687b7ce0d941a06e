/* What every test uses: a scratch folder, small pictures, the command and queries.
 * Each function fails the test if it cannot do its work. Whatever one returns lives until the
 * test ends. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A test that runs in an empty folder of its own, which is removed afterwards. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

/* Zeroed memory, and formatted text. */
void *scratch_memory(size_t size);
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *repeated(const char *text, size_t count);
/* How often `part` occurs, overlaps included. */
int count_of(const char *text, const char *part);

/* Writing makes missing folders. */
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
/* The bytes are followed by a NUL. `size` may be NULL. */
char *read_bytes(const char *path, size_t *size);
bool exists(const char *path);
bool same_bytes(const char *path, const char *other_path);
/* Both hold the same names, hidden ones too, with the same bytes. */
bool same_folders(const char *path, const char *other_path);
/* The names in a folder, hidden ones too. 0 if there is no such folder. */
int count_files(const char *folder);
void remove_folder(const char *path);

/* Writes 0xRRGGBBAA pixels as an 8-bit RGBA PNG. */
void write_png(const char *path, int width, int height, const uint32_t *pixels);
uint32_t *read_png(const char *path, int *width, int *height);

/* A small picture of 0xRRGGBBAA pixels. */
typedef struct test_picture {
    int width, height;
    uint32_t *pixels;
} test_picture;

test_picture load_picture(const char *path);

/* The 0xRRGGBBAA of a letter in a drawing: '.' is unpainted, '#' is black, '_' is white, and any
 * other is #XX0000, where XX is its ASCII code. So 'a' is #610000, and ids follow the alphabet. */
uint32_t color_of(char letter);
/* Writes a drawing, whose rows end in '\n', with each letter `scale` pixels a side. */
void paint_scaled(const char *path, int scale, const char *drawing);
/* At scale 4, so that no letter is small enough to be repaired away. */
void paint(const char *path, const char *drawing);

typedef struct outcome {
    int exit_code;
    const char *out, *err;
} outcome;

/* Runs the command. The arguments are read by a shell. Fails if it crashes. */
outcome run(const char *arguments);
/* The same, but fails unless it exits with `exit_code`. Gives its stdout followed by its stderr. */
const char *run_expecting(int exit_code, const char *arguments);
/* Builds the folder "map" into "out.db", without backgrounds, as run_expecting does. */
const char *build_expecting(int exit_code);

/* The result, with '|' between columns, ' ' between rows, and NULL as "-". */
const char *query_file(const char *path, const char *sql);
/* Queries "out.db". */
#define assert_query(sql, expected) assert_string_equal(query_file("out.db", sql), expected)

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

/* A number from 0 to bound - 1. The same seed gives the same numbers on every machine. */
int random_below(uint64_t *seed, int bound);

#define CHINESE_FONT "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"

#endif
