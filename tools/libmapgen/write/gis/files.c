/* Deciding where the driver's files go, and adding them to the batch. */
#include "write/gis/parts.h"

#include "model/letters.h"
#include "write/dataset/formats.h"

#include <errno.h>
#include <string.h>

static bool ends_in(const char *path, const char *extension)
{
    const char *own = mg_path_extension(path);
    return *own && mg_same_word(own + 1, extension);
}

/* A CSV must not land on a designer's own areas.csv. */
static const char *default_stem(const mg_gis_format *format)
{
    return strcmp(format->extension, "csv") == 0 ? "shapes" : "areas";
}

/* The files are named after the output if it has the format's extension, or is a zip of them. */
mapgen_status mg_gis_main_name(const mg_gis_export *work, const char **name)
{
    mg_pool *pool = work->job.pool;
    const char *const extensions[] = {"zip", work->format->extension};
    const char *rest = mg_path_name(work->job.path);
    const char *stem = default_stem(work->format);
    for (int i = 0; i < MG_COUNT_OF(extensions); i++) {
        if (ends_in(rest, extensions[i])) {
            MG_TRY(mg_copy_bytes(pool, &rest, rest, strlen(rest) - strlen(extensions[i]) - 1));
            stem = rest;
        }
    }
    return mg_format(pool, name, "%s.%s", stem, work->format->extension);
}

static mapgen_status refuse_design(const mg_export *job, const char *path, const char *remedy)
{
    return MG_FAIL(job->report, MAPGEN_BAD_CALL, "file-exists",
                   "%s: is already there, and may hold your work. Choose another name, or %s.",
                   path, remedy);
}

/* A map's own tables are no inputs when its dataset is exported, but they are as easily named by
 * mistake. An older export under such a name starts as the new one does. */
static mapgen_status protect_design(const mg_export *job, const char *path,
                                    const mg_zip_entry *file)
{
    const char *name = mg_path_name(path);
    if (!mg_is_among(name, strlen(name), "areas.csv map.json") ||
        !mg_exists(mg_batch_files(job->batch), path)) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_check_readable(mg_batch_files(job->batch), path, job->report));
    char start[8];
    size_t size;
    bool is_export =
        mg_read_part(mg_batch_files(job->batch), path, 0, start, sizeof start, &size) == 0 &&
        size <= file->size && memcmp(start, file->bytes, size) == 0;
    return is_export ? MAPGEN_OK : refuse_design(job, path, "remove it first");
}

/* A workbook beside areas.csv is likely to be where that table is typed. */
static mapgen_status protect_workbook(const mg_gis_export *work, const char *folder,
                                      const char *main_path)
{
    const mg_export *job = &work->job;
    const char *table;
    MG_TRY(mg_format(job->pool, &table, "%sareas.csv", folder));
    bool is_named = strcmp(main_path, job->path) == 0;
    if (is_named || !mg_exists(mg_batch_files(job->batch), main_path) ||
        !mg_exists(mg_batch_files(job->batch), table)) {
        return MAPGEN_OK;
    }
    return refuse_design(job, main_path, "give that file as the output to replace it");
}

static mapgen_status put_file(mg_gis_export *work, const char *path, const mg_zip_entry *file)
{
    mg_export *job = &work->job;
    const mg_draft *draft;
    MG_TRY(mg_batch_add(job->batch, path, MG_INPUTS_OF(job->map), &draft, job->report));
    MG_TRY(protect_design(job, path, file));
    static const char database_mark[] = "SQLite format 3";
    if (file->size > sizeof database_mark &&
        !memcmp(file->bytes, database_mark, sizeof database_mark)) {
        MG_TRY(mg_clear_journals(job->pool, path, job->report));
    }
    bool is_written = fwrite(file->bytes, 1, file->size, draft->file) == file->size;
    return is_written ? MAPGEN_OK : mg_fail_writing(job->report, path, errno);
}

static mapgen_status put_zip(mg_gis_export *work, const char *path, const mg_zip_entries *files)
{
    mg_export *job = &work->job;
    const mg_draft *draft;
    MG_TRY(mg_batch_add(job->batch, path, MG_INPUTS_OF(job->map), &draft, job->report));
    return mg_write_zip(draft, files->at, files->count, job->report);
}

/* GDAL reads a KMZ's attributes only from a file that its first one links to. */
static mapgen_status put_kmz(mg_gis_export *work, const char *path, mg_zip_entry kml)
{
    static const char link[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                               "<kml xmlns=\"http://www.opengis.net/kml/2.2\"><Document>\n"
                               "<NetworkLink><Link><href>map.kml</href></Link></NetworkLink>\n"
                               "</Document></kml>\n";
    mg_zip_entries files = {0};
    kml.name = "map.kml"; /* GDAL would rename a layer that had its file's name */
    MG_TRY(MG_PUSH(work->job.pool, &files, (mg_zip_entry){"doc.kml", link, strlen(link), false}));
    MG_TRY(MG_PUSH(work->job.pool, &files, kml));
    return put_zip(work, path, &files);
}

/* An old index or projection would be taken for that of the new file. `main_path` is the file, or
 * for a geodatabase the folder, that has the format's extension. */
static mapgen_status remove_stale(const mg_gis_export *work, const char *main_path)
{
    const mg_export *job = &work->job;
    const char *path;
    int stem_length = (int)(strlen(main_path) - strlen(mg_path_extension(main_path)));
    for (const char *const *ending = work->format->sidecars; *ending; ending++) {
        MG_TRY(mg_format(job->pool, &path, "%.*s%s", stem_length, main_path, *ending));
        MG_TRY(mg_batch_remove(job->batch, path, MG_INPUTS_OF(job->map)));
    }
    mg_strings names = {0};
    if (ends_in(main_path, "gdb") && mg_is_folder(mg_batch_files(job->batch), main_path)) {
        MG_TRY(
            mg_list_folder(job->pool, &names, mg_batch_files(job->batch), main_path, job->report));
    }
    for (int i = 0; i < names.count; i++) {
        if (strspn(names.at[i], "0123456789abcdef") == strlen("a00000001")) {
            MG_TRY(mg_path_join(job->pool, &path, main_path, names.at[i]));
            MG_TRY(mg_batch_remove(job->batch, path, MG_INPUTS_OF(job->map)));
        }
    }
    return MAPGEN_OK;
}

/* The output is the main file, with any others beside it; or else a folder for them all. */
static mapgen_status find_folder(const mg_gis_export *work, int file_count, const char **folder,
                                 const char **main_path)
{
    const mg_export *job = &work->job;
    const char *name = mg_path_name(job->path);
    bool is_folder =
        !*name || file_count > 1 || mg_is_folder(mg_batch_files(job->batch), job->path);
    if (is_folder && !ends_in(name, work->format->extension)) {
        MG_TRY(mg_format(job->pool, folder, "%s%s", job->path, *name ? "/" : ""));
        return mg_format(job->pool, main_path, "%s%s.%s", *folder, default_stem(work->format),
                         work->format->extension);
    }
    *main_path = job->path;
    return mg_copy_bytes(job->pool, folder, job->path, (size_t)(name - job->path));
}

mapgen_status mg_gis_add_files(mg_gis_export *work, const char *main_name,
                               const mg_zip_entries *files)
{
    mg_export *job = &work->job;
    const char *folder, *main_path;
    bool is_zip = work->format->traits & MG_GIS_IS_ZIP;
    MG_TRY(find_folder(work, is_zip ? 1 : files->count, &folder, &main_path));
    if (is_zip) {
        MG_TRY(protect_workbook(work, folder, main_path));
        return put_zip(work, main_path, files);
    }
    if (work->format->traits & MG_GIS_IS_ZIPPED_KML && files->count == 1) {
        return put_kmz(work, main_path, files->at[0]);
    }
    if (ends_in(job->path, "zip")) {
        return put_zip(work, job->path, files);
    }
    for (int i = 0; i < files->count; i++) {
        const char *path = main_path;
        if (strcmp(files->at[i].name, main_name) != 0) {
            MG_TRY(mg_format(job->pool, &path, "%s%s", folder, files->at[i].name));
        }
        MG_TRY(put_file(work, path, &files->at[i]));
    }
    return remove_stale(work, main_path);
}
