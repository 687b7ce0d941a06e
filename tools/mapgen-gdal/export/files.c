/* From the files that GDAL wrote in memory to the batch. */
#include "gis.h"
#include "write/zip_writer.h"

#include "model/letters.h"
#include "write/dataset/formats.h"

#include <cpl_string.h>
#include <errno.h>
#include <string.h>

#define MEMORY_FOLDER "/vsimem/export"

typedef MG_ARRAY(mg_zip_entry) file_list;

static bool ends_in(const char *path, const char *extension)
{
    const char *own = mg_path_extension(path);
    return *own && mg_same_word(own + 1, extension);
}

/* A CSV must not land on a designer's own areas.csv. */
static const char *default_stem(const gis_format *format)
{
    return strcmp(format->extension, "csv") == 0 ? "shapes" : "areas";
}

/* The files are named after the output if it has the format's extension, or is a zip of them. */
static mapgen_status find_stem(const gis_export *work, const char **stem)
{
    mg_pool *pool = work->job.pool;
    const char *const extensions[] = {"zip", work->format->extension};
    const char *name = mg_path_name(work->job.path);
    *stem = default_stem(work->format);
    for (int i = 0; i < MG_COUNT_OF(extensions); i++) {
        if (ends_in(name, extensions[i])) {
            MG_TRY(mg_copy_bytes(pool, &name, name, strlen(name) - strlen(extensions[i]) - 1));
            *stem = name;
        }
    }
    return MAPGEN_OK;
}

mapgen_status memory_path(gis_export *work, const char **path)
{
    const char *stem;
    MG_TRY(find_stem(work, &stem));
    if (strchr(stem, '\\')) {
        return MG_FAIL(work->job.report, MAPGEN_BAD_CALL, "unwritable-file",
                       "%s: GDAL takes a backslash for a folder. Choose another name.",
                       work->job.path);
    }
    VSIMkdir(MEMORY_FOLDER, 0777);
    return mg_format(work->job.pool, path, MEMORY_FOLDER "/%s.%s", stem, work->format->extension);
}

void forget_files(void)
{
    VSIRmdirRecursive(MEMORY_FOLDER);
}

static mapgen_status take_file(mg_pool *pool, file_list *files, const char *root, const char *name)
{
    const char *path;
    VSIStatBufL facts;
    MG_TRY(mg_path_join(pool, &path, root, name));
    if (VSIStatL(path, &facts) != 0 || VSI_ISDIR(facts.st_mode)) {
        return MAPGEN_OK;
    }
    /* OpenDocument, like OpenRaster, starts with its type, stored. */
    mg_zip_entry file = {.size = (size_t)facts.st_size, .is_stored = strcmp(name, "mimetype") == 0};
    char *bytes;
    MG_TRY(MG_NEW(pool, bytes, file.size));
    MG_TRY(mg_copy(pool, &file.name, name));
    VSILFILE *stream = VSIFOpenL(path, "rb");
    if (!stream) {
        return MAPGEN_NO_MEMORY;
    }
    bool is_whole = VSIFReadL(bytes, 1, file.size, stream) == file.size;
    VSIFCloseL(stream);
    file.bytes = bytes;
    return is_whole ? MG_PUSH(pool, files, file) : MAPGEN_NO_MEMORY;
}

static mapgen_status take_files(mg_pool *pool, file_list *files, const char *root)
{
    char **names = VSIReadDirRecursive(root);
    mapgen_status status = MAPGEN_OK;
    for (char **name = names; name && *name && status == MAPGEN_OK; name++) {
        status = take_file(pool, files, root, *name);
    }
    CSLDestroy(names);
    return status;
}

static mapgen_status refuse_design(const mg_export *job, const char *path, const char *remedy)
{
    return MG_FAIL(job->report, MAPGEN_BAD_CALL, "file-exists",
                   "%s: is already there, and may hold your work. Choose another name, or %s.",
                   path, remedy);
}

/* A map's own tables are no inputs when its dataset is exported, but they are as easily named by
 * mistake. An older export under such a name starts as the new one does. */
static mapgen_status spare_design(const mg_export *job, const char *path, const mg_zip_entry *file)
{
    const char *name = mg_path_name(path);
    if (!mg_is_among(name, strlen(name), "areas.csv map.json") || !mg_exists(MG_DISK, path)) {
        return MAPGEN_OK;
    }
    FILE *old;
    MG_TRY(mg_open_input(path, &old, job->report));
    char start[8];
    size_t size = fread(start, 1, sizeof start, old);
    bool is_export = !ferror(old) && size <= file->size && memcmp(start, file->bytes, size) == 0;
    fclose(old);
    return is_export ? MAPGEN_OK : refuse_design(job, path, "remove it first");
}

/* A workbook beside areas.csv is likely to be where that table is typed. */
static mapgen_status spare_workbook(const gis_export *work, const char *folder, const char *chief)
{
    const mg_export *job = &work->job;
    const char *table;
    MG_TRY(mg_format(job->pool, &table, "%sareas.csv", folder));
    bool is_named = strcmp(chief, job->path) == 0;
    if (is_named || !mg_exists(MG_DISK, chief) || !mg_exists(MG_DISK, table)) {
        return MAPGEN_OK;
    }
    return refuse_design(job, chief, "give that file as the output to replace it");
}

static mapgen_status put_file(gis_export *work, const char *path, const mg_zip_entry *file)
{
    mg_export *job = &work->job;
    const mg_draft *draft;
    MG_TRY(mg_batch_add(job->batch, path, &job->map->inputs, &draft, job->report));
    MG_TRY(spare_design(job, path, file));
    static const char database_mark[] = "SQLite format 3";
    if (file->size > sizeof database_mark &&
        !memcmp(file->bytes, database_mark, sizeof database_mark)) {
        MG_TRY(mg_settle_journals(job->pool, path, job->report));
    }
    bool is_written = fwrite(file->bytes, 1, file->size, draft->file) == file->size;
    return is_written ? MAPGEN_OK : mg_fail_writing(job->report, path, errno);
}

static mapgen_status put_zip(gis_export *work, const char *path, const file_list *files)
{
    mg_export *job = &work->job;
    const mg_draft *draft;
    MG_TRY(mg_batch_add(job->batch, path, &job->map->inputs, &draft, job->report));
    return mg_write_zip(draft, files->at, files->count, job->report);
}

/* GDAL reads a KMZ's attributes only from a file that its first one links to. */
static mapgen_status put_kmz(gis_export *work, const char *path, mg_zip_entry kml)
{
    static const char link[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                               "<kml xmlns=\"http://www.opengis.net/kml/2.2\"><Document>\n"
                               "<NetworkLink><Link><href>map.kml</href></Link></NetworkLink>\n"
                               "</Document></kml>\n";
    file_list files = {0};
    kml.name = "map.kml"; /* GDAL would rename a layer that had its file's name */
    MG_TRY(MG_PUSH(work->job.pool, &files, (mg_zip_entry){"doc.kml", link, strlen(link), false}));
    MG_TRY(MG_PUSH(work->job.pool, &files, kml));
    return put_zip(work, path, &files);
}

/* An old index or projection would be taken for that of the new file. `chief` is the file, or for
 * a geodatabase the folder, that has the format's extension. */
static mapgen_status remove_stale(const gis_export *work, const char *chief)
{
    const mg_export *job = &work->job;
    const char *path;
    int stem_length = (int)(strlen(chief) - strlen(mg_path_extension(chief)));
    for (const char *const *ending = work->format->sidecars; *ending; ending++) {
        MG_TRY(mg_format(job->pool, &path, "%.*s%s", stem_length, chief, *ending));
        MG_TRY(mg_batch_remove(job->batch, path, &job->map->inputs));
    }
    mg_strings names = {0};
    if (ends_in(chief, "gdb") && mg_is_folder(MG_DISK, chief)) {
        MG_TRY(mg_list_folder(job->pool, &names, MG_DISK, chief, job->report));
    }
    for (int i = 0; i < names.count; i++) {
        if (strspn(names.at[i], "0123456789abcdef") == strlen("a00000001")) {
            MG_TRY(mg_path_join(job->pool, &path, chief, names.at[i]));
            MG_TRY(mg_batch_remove(job->batch, path, &job->map->inputs));
        }
    }
    return MAPGEN_OK;
}

/* The output is the main file, with any others beside it; or else a folder for them all. */
static mapgen_status find_folder(const gis_export *work, const file_list *files,
                                 const char **folder, const char **chief)
{
    const mg_export *job = &work->job;
    const char *name = mg_path_name(job->path);
    bool is_folder = !*name || files->count > 1 || mg_is_folder(MG_DISK, job->path);
    if (is_folder && !ends_in(name, work->format->extension)) {
        MG_TRY(mg_format(job->pool, folder, "%s%s", job->path, *name ? "/" : ""));
        return mg_format(job->pool, chief, "%s%s.%s", *folder, default_stem(work->format),
                         work->format->extension);
    }
    *chief = job->path;
    return mg_copy_bytes(job->pool, folder, job->path, (size_t)(name - job->path));
}

mapgen_status deliver_files(gis_export *work)
{
    mg_export *job = &work->job;
    const char *written, *folder, *chief;
    file_list files = {0};
    MG_TRY(memory_path(work, &written));
    if (work->format->traits & IS_ZIP) {
        /* It is packed again, because GDAL dates each entry. */
        const char *root;
        MG_TRY(find_folder(work, &files, &folder, &chief));
        MG_TRY(spare_workbook(work, folder, chief));
        MG_TRY(mg_format(job->pool, &root, "/vsizip/%s", written));
        MG_TRY(take_files(job->pool, &files, root));
        return put_zip(work, chief, &files);
    }
    MG_TRY(take_files(job->pool, &files, MEMORY_FOLDER));
    if (work->format->traits & IS_ZIPPED_KML && files.count == 1) {
        MG_TRY(find_folder(work, &files, &folder, &chief));
        return put_kmz(work, chief, files.at[0]);
    }
    if (ends_in(job->path, "zip")) {
        return put_zip(work, job->path, &files);
    }
    MG_TRY(find_folder(work, &files, &folder, &chief));
    for (int i = 0; i < files.count; i++) {
        const char *path = chief;
        if (strcmp(files.at[i].name, mg_path_name(written)) != 0) {
            MG_TRY(mg_format(job->pool, &path, "%s%s", folder, files.at[i].name));
        }
        MG_TRY(put_file(work, path, &files.at[i]));
    }
    return remove_stale(work, chief);
}
