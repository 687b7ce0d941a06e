#include "file_access.h"

#include "base/files.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static struct {
    char data_folder[PATH_MAX]; /* GDAL's own; empty if it has none */
    const char *source;
    size_t stem_length; /* up to a file's extension, or 0 if the source is a folder */
} allowed;

#ifdef __SANITIZE_ADDRESS__
/* GDAL drops the handler that this one replaces without freeing it. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:VSIInstallLargeFileHandler";
}
const char *__lsan_default_options(void);
const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
#endif

void file_access_allow(const char *path)
{
    allowed.source = path;
    bool is_file = path && !mg_is_folder(MG_DISK, path);
    allowed.stem_length = is_file ? strlen(path) - strlen(mg_path_extension(path)) : 0;
}

static bool lies_in(const char *real, const char *folder)
{
    size_t length = strlen(folder);
    return length > 0 && strncmp(real, folder, length) == 0 &&
           (real[length] == '/' || real[length] == '\0');
}

static bool is_of_source(const char *real)
{
    if (!allowed.source || !allowed.stem_length) {
        return allowed.source && lies_in(real, allowed.source);
    }
    if (strncmp(real, allowed.source, allowed.stem_length) != 0) {
        return false;
    }
    const char *ending = real + allowed.stem_length;
    return (*ending == '.' || *ending == '\0') && !strchr(ending, '/');
}

/* If GDAL saw a database's journal, it would have SQLite apply it, which writes to the database
 * without going through this handler. */
static bool is_journal(const char *path)
{
    const char *ending = strrchr(path, '-');
    return ending && (strcmp(ending, "-wal") == 0 || strcmp(ending, "-journal") == 0);
}

bool file_access_allows(const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) && is_of_source(real);
}

/* A pipe or a device could keep a reader waiting for ever. */
static int stat_file(void *unused, const char *path, VSIStatBufL *facts, int flags)
{
    (void)unused;
    (void)flags;
    char real[PATH_MAX];
    struct stat found;
    if (is_journal(path) || !realpath(path, real) ||
        !(is_of_source(real) || lies_in(real, allowed.data_folder)) || stat(real, &found) != 0 ||
        !(S_ISREG(found.st_mode) || S_ISDIR(found.st_mode))) {
        errno = ENOENT;
        return -1;
    }
    *facts = (VSIStatBufL){.st_mode = found.st_mode, .st_size = found.st_size};
    return 0;
}

static void *open_file(void *unused, const char *path, const char *mode)
{
    VSIStatBufL facts;
    if (strpbrk(mode, "wa+")) {
        errno = EROFS;
        return NULL;
    }
    bool is_file = stat_file(unused, path, &facts, 0) == 0 && S_ISREG(facts.st_mode);
    return is_file ? fopen(path, "rbe") : NULL;
}

/* In byte order, so that layers do not come in the order of the disk. */
static char **list_folder(void *unused, const char *path, int most)
{
    (void)unused;
    (void)most;
    mg_pool pool = {0};
    mg_strings names = {0};
    mapgen_report *ignored = file_access_allows(path) ? mapgen_report_new() : NULL;
    char **list = NULL;
    if (ignored && mg_list_folder(&pool, &names, MG_DISK, path, ignored) == MAPGEN_OK) {
        list = CPLCalloc((size_t)names.count + 1, sizeof *list);
        for (int i = 0; i < names.count; i++) {
            list[i] = CPLStrdup(names.at[i]);
        }
    }
    mapgen_report_free(ignored);
    mg_pool_clear(&pool);
    return list;
}

static vsi_l_offset tell_file(void *file)
{
    return (vsi_l_offset)ftello(file);
}

static int seek_file(void *file, vsi_l_offset offset, int whence)
{
    return fseeko(file, (off_t)offset, whence);
}

static size_t read_file(void *file, void *bytes, size_t size, size_t count)
{
    return fread(bytes, size, count, file);
}

static int is_at_end(void *file)
{
    return feof(file);
}

static int close_file(void *file)
{
    return file ? fclose(file) : 0; /* newer GDALs close a zip twice, the second time with NULL */
}

mapgen_status file_access_start(void)
{
    const char *sample = CPLFindFile("gdal", "header.dxf");
    if (!sample || !realpath(CPLGetPath(sample), allowed.data_folder)) {
        allowed.data_folder[0] = '\0';
    }
    VSIFilesystemPluginCallbacksStruct *calls = VSIAllocFilesystemPluginCallbacksStruct();
    if (!calls) {
        return MAPGEN_NO_MEMORY;
    }
    calls->stat = stat_file;
    calls->open = open_file;
    calls->read_dir = list_folder;
    calls->tell = tell_file;
    calls->seek = seek_file;
    calls->read = read_file;
    calls->eof = is_at_end;
    calls->close = close_file;
    /* The empty prefix is that of every path which no virtual file system claims. */
    int failure = VSIInstallPluginHandler("", calls);
    VSIFreeFilesystemPluginCallbacksStruct(calls);
    return failure ? MAPGEN_NO_MEMORY : MAPGEN_OK;
}
