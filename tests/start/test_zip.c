/* A folder as a zip: it comes back whole, and a zip from a stranger can do no harm. */
#include "support/formats.h"

#include "mapgen.h"

#include <string.h>

static void write_zip(const char *name, const char *text)
{
    zip_t *zip = zip_open("map.zip", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    add_zip_entry(zip, "map/first.txt", "first", 5);
    add_zip_entry(zip, name, text, strlen(text));
    assert_int_equal(zip_close(zip), 0);
}

/* Unpacks map.zip into "out", and gives the first finding. */
static const char *unzip(mapgen_status expected)
{
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    assert_int_equal(mapgen_unzip("map.zip", "out", NULL, batch, report), expected);
    const char *said = expected ? text_of("%s", mapgen_report_get(report, 0)->message) : "";
    if (expected == MAPGEN_OK) {
        assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    }
    mapgen_batch_free(batch);
    mapgen_report_free(report);
    return said;
}

/* The place of a field in the last entry of the zip's directory. */
static uint8_t *field_at(uint8_t *bytes, size_t size, size_t offset)
{
    while (memcmp(bytes + size - 4, "PK\1\2", 4) != 0) {
        size--;
    }
    return bytes + size - 4 + offset;
}

static void patch_directory(size_t offset, uint8_t value)
{
    size_t size;
    uint8_t *bytes = (uint8_t *)read_bytes("map.zip", &size);
    *field_at(bytes, size, offset) ^= value;
    write_bytes("map.zip", bytes, size);
}

static void files_come_back_as_they_went_in(void **state)
{
    (void)state;
    const char *long_text = repeated("Tromsø,", 9000);
    mapgen_report *report = mapgen_report_new();
    mapgen_files *files = mapgen_files_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_files_put(files, "Ísland/areas.csv", long_text, strlen(long_text), report);
    mapgen_files_put(files, "Ísland/empty", NULL, 0, report);
    assert_int_equal(mapgen_write_zip(files, "map.zip", batch, report), MAPGEN_OK);
    assert_int_equal(mapgen_batch_commit(batch, report), MAPGEN_OK);
    mapgen_batch_free(batch);
    mapgen_files_free(files);
    mapgen_report_free(report);
    unzip(MAPGEN_OK);
    assert_string_equal(read_bytes("out/Ísland/areas.csv", NULL), long_text);
    assert_int_equal(count_files("out/Ísland"), 2);
}

static void what_windows_and_macos_write_is_understood(void **state)
{
    (void)state;
    write_zip("map\\..dots.txt", "second");
    unzip(MAPGEN_OK);
    assert_string_equal(read_bytes("out/map/..dots.txt", NULL), "second");
    write_zip("__MACOSX/map/._first.txt", "fork");
    unzip(MAPGEN_OK);
    assert_int_equal(count_files("out"), 1);
    write_zip("folder/.", "");
    unzip(MAPGEN_OK);
    assert_int_equal(count_files("out"), 1);
}

static void a_name_that_is_not_text_is_refused(void **state)
{
    (void)state;
    const char *names[] = {"map/\xc1\x85.csv", "map/\xed\xa0\x80.csv", "..\xc0\xafup.txt"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        write_zip(names[i], "second");
        assert_contains(unzip(MAPGEN_BAD_INPUT), "file number 2 is not valid text");
        assert_int_equal(count_files("."), 1);
    }
}

static void a_name_that_leaves_the_folder_is_refused(void **state)
{
    (void)state;
    const char *names[] = {"../up.txt", "map/../../up.txt", "map\\..\\..\\up.txt", "C:/up.txt",
                           "/"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        write_zip(names[i], "second");
        assert_contains(unzip(MAPGEN_BAD_INPUT), "lies outside its folder");
        assert_int_equal(count_files("."), 1);
    }
}

static void a_zip_of_gigabytes_or_with_a_wrong_checksum_is_refused(void **state)
{
    (void)state;
    enum {
        CHECKSUM = 16,
        HIGHEST_BYTE_OF_SIZE = 27
    };
    write_zip("map/large.txt", "second");
    patch_directory(HIGHEST_BYTE_OF_SIZE, 0x80);
    assert_contains(unzip(MAPGEN_OVER_LIMIT), "limit of 512 MB");
    write_zip("map/wrong.txt", "second");
    patch_directory(CHECKSUM, 1);
    assert_contains(unzip(MAPGEN_BAD_INPUT), "map.zip: is damaged");
    assert_false(exists("out/map/first.txt"));
}

static void a_zip_does_not_replace_itself(void **state)
{
    (void)state;
    write_zip("map.zip", "inner");
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    assert_int_not_equal(mapgen_unzip("map.zip", ".", NULL, batch, report), MAPGEN_OK);
    /* Windows notices first that the zip is open. */
    assert_contains("output-is-input file-in-use", mapgen_report_get(report, 0)->code);
    mapgen_batch_free(batch);
    mapgen_report_free(report);
}

static void an_entry_that_is_longer_than_it_says_is_refused(void **state)
{
    (void)state;
    const size_t lowest_byte_of_size = 24;
    const uint8_t changes[] = {64, 100}; /* to 36 bytes, and to none */
    for (size_t i = 0; i < sizeof changes; i++) {
        write_zip("map/long.txt", repeated("a", 100));
        patch_directory(lowest_byte_of_size, changes[i]);
        assert_contains(unzip(MAPGEN_BAD_INPUT), "map.zip: is damaged");
    }
}

static void write_empty_files(int count, int name_length)
{
    zip_t *zip = zip_open("map.zip", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (int i = 0; i < count; i++) {
        zip_uint64_t index = add_zip_entry(zip, text_of("%0*d", name_length, i), "", 0);
        assert_int_equal(zip_set_file_compression(zip, index, ZIP_CM_STORE, 0), 0);
    }
    assert_int_equal(zip_close(zip), 0);
}

static void a_zip_of_too_many_files_is_refused(void **state)
{
    (void)state;
    write_empty_files(10001, 5);
    assert_contains(unzip(MAPGEN_OVER_LIMIT), "10000 files");
    write_empty_files(900, 5000);
    assert_contains(unzip(MAPGEN_OVER_LIMIT), "their list is past the limit of 4 MB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(files_come_back_as_they_went_in),
        TEST(what_windows_and_macos_write_is_understood),
        TEST(a_zip_does_not_replace_itself),
        TEST(a_name_that_is_not_text_is_refused),
        TEST(a_name_that_leaves_the_folder_is_refused),
        TEST(a_zip_of_gigabytes_or_with_a_wrong_checksum_is_refused),
        TEST(an_entry_that_is_longer_than_it_says_is_refused),
        TEST(a_zip_of_too_many_files_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
