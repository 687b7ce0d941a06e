/* A file holds a checksum of its key and its bytes, and then the bytes. So one that is cut short,
 * changed or renamed is a miss, and nothing need be flushed to the disk. */
#include "picture/cache/disk.h"

#include "picture/cache/folder.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct header {
    uint64_t high, low;
} header;

typedef struct file_name {
    char text[MG_KEY_DIGITS + sizeof ".ffffffff"];
} file_name;

/* `draft` is 0 for the entry itself. */
static file_name name_of(mg_key key, uint32_t draft)
{
    file_name name;
    (void)snprintf(name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64 ".%" PRIx32, key.high,
                   key.low, draft);
    name.text[MG_KEY_DIGITS] = draft ? '.' : '\0';
    return name;
}

static mg_key checksum(mg_key key, const void *bytes, size_t size)
{
    mg_digest digest = mg_digest_start();
    mg_digest_key(&digest, key);
    mg_digest_bytes(&digest, bytes, size);
    return mg_digest_finish(&digest);
}

/* A short read or write counts as a failure: an ordinary file gives one only when in trouble. */
static bool read_entry(int file, mg_cache_limits limits, mg_key key, mg_pool *pool, mg_bytes *bytes)
{
    struct stat status;
    header stored;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
        read(file, &stored, sizeof stored) != sizeof stored) {
        return false;
    }
    size_t size = (size_t)status.st_size - sizeof stored;
    char *at = mg_cache_admits(limits, size) ? mg_alloc(pool, size + 1, 1) : NULL;
    if (!at || read(file, at, size) != (ssize_t)size ||
        !mg_same_key(checksum(key, at, size), (mg_key){stored.high, stored.low, true})) {
        mg_release(pool, at);
        return false;
    }
    futimens(file, NULL);
    *bytes = (mg_bytes){at, size};
    return true;
}

bool mg_disk_get(mg_cache_limits limits, mg_key key, mg_pool *pool, mg_bytes *bytes)
{
    int folder = mg_cache_folder_open(false);
    if (folder < 0) {
        return false;
    }
    int file = openat(folder, name_of(key, 0).text, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    close(folder);
    if (file < 0) {
        return false;
    }
    bool is_hit = read_entry(file, limits, key, pool, bytes);
    close(file);
    return is_hit;
}

static void write_entry(int folder, mg_key key, const void *bytes, size_t size)
{
    mg_key sum = checksum(key, bytes, size);
    uint32_t chance;
    if (!sum.is_valid || getrandom(&chance, sizeof chance, GRND_NONBLOCK) != sizeof chance) {
        return;
    }
    file_name draft = name_of(key, chance | 1);
    int file =
        openat(folder, draft.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return;
    }
    header stored = {sum.high, sum.low};
    bool is_whole = write(file, &stored, sizeof stored) == sizeof stored &&
                    write(file, bytes, size) == (ssize_t)size;
    is_whole = close(file) == 0 && is_whole;
    if (!is_whole || renameat(folder, draft.text, folder, name_of(key, 0).text) != 0) {
        unlinkat(folder, draft.text, 0);
    }
}

/* Writing past `ulimit -f` would end the process with a signal. */
static bool may_write(size_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

void mg_disk_put(mg_cache_limits limits, mg_key key, const void *bytes, size_t size)
{
    int folder = may_write(sizeof(header) + size) ? mg_cache_folder_open(true) : -1;
    if (folder >= 0) {
        mg_cache_folder_make_room(folder, limits, sizeof(header) + size);
        write_entry(folder, key, bytes, size);
        close(folder);
    }
}
