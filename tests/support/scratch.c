/* The folder and the memory that last as long as one test. */
#include "support/support.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct block {
    _Alignas(max_align_t) struct block *older;
} block;

static block *newest_block;
static char *scratch_folder;

void *scratch_memory(size_t size)
{
    block *made = calloc(1, sizeof *made + size);
    if (!made) {
        abort();
    }
    made->older = newest_block;
    newest_block = made;
    return made + 1;
}

char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = scratch_memory(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

int enter_scratch(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    scratch_folder = text_of("%s/mapgen-test-XXXXXX", temporary ? temporary : "/tmp");
    return mkdtemp(scratch_folder) ? chdir(scratch_folder) : -1;
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts;
    (void)type;
    (void)walk;
    return remove(path);
}

void remove_folder(const char *path)
{
    assert_true(!exists(path) || nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0);
}

int leave_scratch(void **state)
{
    (void)state;
    bool removed =
        chdir("/") == 0 && nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
    while (newest_block) {
        block *older = newest_block->older;
        free(newest_block);
        newest_block = older;
    }
    return removed ? 0 : -1;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(text_of("%.*s", (int)(slash - path), path), 0777);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

char *read_bytes(const char *path, size_t *size)
{
    struct stat facts = {0};
    if (stat(path, &facts) != 0) {
        fail_msg("%s is missing", path);
    }
    char *bytes = scratch_memory((size_t)facts.st_size + 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, (size_t)facts.st_size, file), facts.st_size);
    fclose(file);
    if (size) {
        *size = (size_t)facts.st_size;
    }
    return bytes;
}

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool same_bytes(const char *path, const char *other_path)
{
    size_t size;
    size_t other_size;
    const char *bytes = read_bytes(path, &size);
    const char *other_bytes = read_bytes(other_path, &other_size);
    return size == other_size && memcmp(bytes, other_bytes, size) == 0;
}

int random_below(uint64_t *seed, int bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)bound);
}

int count_files(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return 0;
    }
    int count = -2;
    while (readdir(listing)) {
        count++;
    }
    closedir(listing);
    return count;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the folders that a test made */
bool same_folders(const char *path, const char *other_path)
{
    DIR *listing = opendir(path);
    if (!listing) {
        return exists(other_path) && same_bytes(path, other_path);
    }
    bool is_same = count_files(path) == count_files(other_path);
    for (struct dirent *entry = readdir(listing); entry && is_same; entry = readdir(listing)) {
        const char *name = entry->d_name;
        is_same = strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ||
                  same_folders(text_of("%s/%s", path, name), text_of("%s/%s", other_path, name));
    }
    closedir(listing);
    return is_same;
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

char *repeated(const char *text, size_t count)
{
    size_t length = strlen(text);
    char *all = scratch_memory(length * count + 1);
    for (size_t i = 0; i < length * count; i++) {
        all[i] = text[i % length];
    }
    return all;
}
