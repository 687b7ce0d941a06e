/* The store itself, with small limits. Pictures drawn through it are tested with the renderer. */
#include "support/support.h"

#include "picture/cache/cache.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static void point_at(const char *variable, const char *folder)
{
    char *here = getcwd(scratch_memory(4096), 4096);
    assert_int_equal(setenv(variable, text_of("%s/%s", here, folder), 1), 0);
}

static mg_cache on_disk(size_t bytes, int entries)
{
    point_at("XDG_CACHE_HOME", "caches");
    return (mg_cache){.disk = {bytes, entries}};
}

static mg_key key_of(const char *text)
{
    mg_digest digest = mg_digest_start();
    mg_digest_text(&digest, text);
    return mg_digest_finish(&digest);
}

static char *path_of(const char *name)
{
    mg_key key = key_of(name);
    return text_of("caches/mapgen/%016llx%016llx", (unsigned long long)key.high,
                   (unsigned long long)key.low);
}

static void put(mg_cache *cache, const char *name, const char *text)
{
    mg_cache_put(cache, key_of(name), text, strlen(text));
}

static const char *get(mg_cache *cache, const char *name)
{
    mg_pool pool = {0};
    mg_bytes bytes;
    bool is_hit = mg_cache_get(cache, key_of(name), &pool, &bytes);
    const char *text = is_hit ? text_of("%s", bytes.at) : "miss";
    assert_true(!is_hit || bytes.size == strlen(text));
    mg_pool_clear(&pool);
    return text;
}

static size_t count_matches(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static unsigned mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 0777;
}

static void set_last_use(const char *path, time_t seconds)
{
    assert_int_equal(utimes(path, (struct timeval[]){{seconds, 0}, {seconds, 0}}), 0);
}

static mg_key key_of_pair(const char *a, const char *b)
{
    mg_digest digest = mg_digest_start();
    mg_digest_text(&digest, a);
    mg_digest_text(&digest, b);
    return mg_digest_finish(&digest);
}

static void a_key_tells_where_each_part_ends(void **state)
{
    (void)state;
    assert_true(mg_same_key(key_of_pair("ab", "c"), key_of_pair("ab", "c")));
    assert_false(mg_same_key(key_of_pair("ab", "c"), key_of_pair("a", "bc")));
    assert_false(mg_same_key(key_of_pair("", NULL), key_of_pair(NULL, "")));
}

static void memory_drops_what_was_used_longest_ago(void **state)
{
    (void)state;
    const mg_cache_limits limits[] = {{1000, 4}, {16, 100}};
    for (int i = 0; i < 2; i++) {
        mg_cache cache = {.memory = limits[i]};
        put(&cache, "a", "old!");
        put(&cache, "a", "aaaa");
        put(&cache, "b", "bbbb");
        put(&cache, "c", "cccc");
        put(&cache, "d", "dddd");
        assert_string_equal(get(&cache, "a"), "aaaa");
        put(&cache, "e", "eeee");
        assert_string_equal(get(&cache, "b"), "miss");
        assert_string_equal(get(&cache, "a"), "aaaa");
        assert_string_equal(get(&cache, "c"), "cccc");
        mg_cache_clear(&cache);
        assert_string_equal(get(&cache, "a"), "miss");
    }
}

static void the_disk_outlasts_memory_and_is_private(void **state)
{
    (void)state;
    point_at("XDG_CACHE_HOME", "caches");
    mg_cache cache = mg_cache_make();
    assert_string_equal(get(&cache, "a"), "miss");
    assert_false(exists("caches"));
    put(&cache, "a", "picture");
    put(&cache, "empty", "");
    mg_cache_clear(&cache);
    assert_string_equal(get(&cache, "a"), "picture");
    assert_string_equal(get(&cache, "empty"), "");
    assert_int_equal(mode_of("caches/mapgen"), 0700);
    assert_int_equal(mode_of(path_of("a")), 0600);

    assert_int_equal(chmod("caches/mapgen", 0777), 0);
    put(&cache, "b", "another");
    assert_int_equal(mode_of("caches/mapgen"), 0700);
    assert_int_equal(unlink(path_of("b")), 0);
    assert_string_equal(get(&cache, "b"), "another");
    mg_cache_clear(&cache);
}

static void the_disk_drops_what_was_used_longest_ago(void **state)
{
    (void)state;
    mg_cache cache = on_disk(1000, 3);
    write_text("caches/mapgen/notes.txt", "not ours");
    const char *abandoned = text_of("%s.1f", path_of("killed"));
    write_text(abandoned, "half");
    set_last_use(abandoned, 50);
    put(&cache, "a", "aaaa");
    put(&cache, "b", "bbbb");
    set_last_use(path_of("a"), 100);
    set_last_use(path_of("b"), 200);
    assert_string_equal(get(&cache, "a"), "aaaa");
    put(&cache, "c", "cccc");
    assert_false(exists(abandoned));
    put(&cache, "d", "dddd");
    assert_string_equal(get(&cache, "b"), "miss");
    assert_string_equal(get(&cache, "a"), "aaaa");
    assert_true(exists("caches/mapgen/notes.txt"));
}

static void the_disk_stays_within_its_size(void **state)
{
    (void)state;
    mg_cache cache = on_disk(1000, 100);
    for (int i = 0; i < 20; i++) {
        put(&cache, text_of("%d", i), text_of("%0200d", i));
    }
    assert_int_equal(count_matches("caches/mapgen/*"), 4);
    put(&cache, "huge", text_of("%0251d", 0));
    assert_false(exists(path_of("huge")));
}

static void a_damaged_entry_is_a_miss_and_is_replaced(void **state)
{
    (void)state;
    mg_cache cache = on_disk(1000, 10);
    put(&cache, "a", "picture");
    size_t size;
    char *whole = read_bytes(path_of("a"), &size);
    for (size_t at = 0; at < size; at++) {
        write_bytes(path_of("a"), whole, at);
        assert_string_equal(get(&cache, "a"), "miss");
        whole[at] ^= 1;
        write_bytes(path_of("a"), whole, size);
        assert_string_equal(get(&cache, "a"), "miss");
        whole[at] ^= 1;
    }
    write_bytes(path_of("b"), whole, size);
    assert_string_equal(get(&cache, "b"), "miss");
    assert_int_equal(mkfifo(path_of("c"), 0600), 0);
    assert_string_equal(get(&cache, "c"), "miss");
    put(&cache, "a", "picture");
    assert_string_equal(get(&cache, "a"), "picture");
}

static void links_are_not_followed(void **state)
{
    (void)state;
    mg_cache cache = on_disk(1000, 10);
    write_text("caches/mapgen/keep", "kept");
    assert_int_equal(symlink("keep", path_of("a")), 0);
    put(&cache, "a", "picture");
    assert_string_equal(read_bytes("caches/mapgen/keep", NULL), "kept");

    assert_int_equal(rename("caches/mapgen", "caches/elsewhere"), 0);
    assert_int_equal(symlink("elsewhere", "caches/mapgen"), 0);
    assert_string_equal(get(&cache, "a"), "miss");
    put(&cache, "b", "another");
    assert_false(exists(path_of("b")));
}

static void a_folder_of_another_user_is_not_used(void **state)
{
    (void)state;
    mg_cache cache = on_disk(1000, 10);
    put(&cache, "a", "picture");
    if (chown("caches/mapgen", geteuid() + 1, (gid_t)-1) != 0) {
        skip(); /* only root can give a folder away */
    }
    assert_string_equal(get(&cache, "a"), "miss");
    put(&cache, "b", "another");
    assert_false(exists(path_of("b")));
}

static void the_home_folder_is_the_fallback_but_is_never_made(void **state)
{
    (void)state;
    mg_cache cache = on_disk(1000, 10);
    write_text("caches", "a file where the folder should be");
    put(&cache, "a", "picture");
    assert_string_equal(get(&cache, "a"), "miss");

    assert_int_equal(setenv("XDG_CACHE_HOME", "relative", 1), 0);
    point_at("HOME", "home");
    put(&cache, "a", "picture");
    assert_false(exists("home") || exists("relative"));
    assert_int_equal(mkdir("home", 0700), 0);
    put(&cache, "a", "picture");
    assert_int_equal(count_matches("home/.cache/mapgen/*"), 1);
}

static void assert_child_succeeds(void)
{
    int status;
    assert_true(wait(&status) > 0);
    assert_int_equal(status, 0);
}

static void a_limit_on_file_size_does_not_kill(void **state)
{
    (void)state;
    mg_cache cache = on_disk(1000, 10);
    if (fork() == 0) {
        int failed = setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
        put(&cache, "a", "picture");
        _exit(failed);
    }
    assert_child_succeeds();
    assert_int_equal(count_matches("caches/mapgen/*"), 0);
}

static void processes_that_share_the_folder_see_only_whole_entries(void **state)
{
    (void)state;
    mg_cache cache = on_disk(100000, 3);
    for (int child = 0; child < 3; child++) {
        if (fork() != 0) {
            continue;
        }
        bool is_wrong = false;
        for (int i = 0; i < 100; i++) {
            const char *name = text_of("%d", i % 5);
            const char *text = text_of("%09000d", i % 5);
            put(&cache, name, text);
            const char *found = get(&cache, name);
            is_wrong |= strcmp(found, "miss") != 0 && strcmp(found, text) != 0;
        }
        _exit(is_wrong);
    }
    for (int child = 0; child < 3; child++) {
        assert_child_succeeds();
    }
    assert_int_equal(count_matches("caches/mapgen/*.*"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_key_tells_where_each_part_ends),
        TEST(memory_drops_what_was_used_longest_ago),
        TEST(the_disk_outlasts_memory_and_is_private),
        TEST(the_disk_drops_what_was_used_longest_ago),
        TEST(the_disk_stays_within_its_size),
        TEST(a_damaged_entry_is_a_miss_and_is_replaced),
        TEST(links_are_not_followed),
        TEST(a_folder_of_another_user_is_not_used),
        TEST(the_home_folder_is_the_fallback_but_is_never_made),
        TEST(a_limit_on_file_size_does_not_kill),
        TEST(processes_that_share_the_folder_see_only_whole_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
