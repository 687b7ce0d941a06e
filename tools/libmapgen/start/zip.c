/* A map's folder as one zip, which is how a browser takes and gives a folder. */
#include "base/options.h"
#include "source/layered/archive.h"
#include "write/zip_writer.h"

#include <string.h>

enum {
    MOST_FILES = 10000,
    MOST_MEGABYTES = 512
};

static bool leaves_folder(const char *name)
{
    if (name[0] == '/' || (name[0] && name[1] == ':')) {
        return true;
    }
    for (const char *part = name; *part; part += *part == '/') {
        size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", 2) == 0) {
            return true;
        }
        part += length;
    }
    return false;
}

/* Some programs for Windows part a path with backslashes. */
static mapgen_status copy_path(mg_pool *pool, const char **path, const char *name)
{
    mg_text copy = {0};
    MG_TRY(mg_append(pool, &copy, "%s", name));
    mg_replace_byte(copy.at, '\\', '/');
    *path = copy.at;
    return MAPGEN_OK;
}

/* Nothing is unpacked until all is known to be within the limits. */
static mapgen_status list_paths(const mg_input *zip, const mg_archive *archive, mg_strings *paths)
{
    uint64_t room = (uint64_t)MOST_MEGABYTES << 20;
    uint64_t size;
    for (const char *name; (name = mg_archive_name(archive, paths->count, &size));) {
        if (size > room || paths->count == MOST_FILES) {
            return MG_FAIL(zip->report, MAPGEN_OVER_LIMIT, "file-too-large",
                           "%s: unpacks to more than the limit of %d MB or %d files. Pack only "
                           "the map's own folder.",
                           zip->label, MOST_MEGABYTES, MOST_FILES);
        }
        room -= size;
        /* libzip lets overlong forms and halves of surrogate pairs pass as UTF-8. */
        if (!mg_is_utf8(name, strlen(name))) {
            return MG_FAIL(zip->report, MAPGEN_BAD_INPUT, "damaged-zip",
                           "%s: the name of its file number %d is not valid text. Rename that "
                           "file, and pack the folder again.",
                           zip->label, paths->count + 1);
        }
        const char *path;
        MG_TRY(copy_path(zip->pool, &path, name));
        if (leaves_folder(path)) {
            return MG_FAIL(zip->report, MAPGEN_BAD_INPUT, "outside-file",
                           "%s: holds \"%s\", which lies outside its folder. Pack only the map's "
                           "own folder.",
                           zip->label, name);
        }
        MG_TRY(MG_PUSH(zip->pool, paths, path));
    }
    return MAPGEN_OK;
}

static mapgen_status copy_entry(const mg_input *entry, const char *path, const mg_inputs *inputs,
                                mapgen_batch *batch)
{
    const mg_draft *draft;
    MG_TRY(mg_batch_add(batch, path, inputs, &draft, entry->report));
    char bytes[1 << 14];
    /* An empty entry is read too, which checks that it is. */
    for (uint64_t offset = 0; offset == 0 || offset < entry->size; offset += sizeof bytes) {
        size_t count = mg_smaller(sizeof bytes, entry->size - offset);
        MG_TRY(mg_input_read(entry, offset, bytes, count));
        fwrite(bytes, 1, count, draft->file);
    }
    return mg_batch_set_aside(batch, draft, entry->report);
}

/* Folders, and what macOS adds to a zip, are passed over. */
static mapgen_status unpack(const mg_input *zip, mg_archive *archive, const char *folder,
                            const mg_inputs *inputs, mapgen_batch *batch)
{
    mg_strings paths = {0};
    MG_TRY(list_paths(zip, archive, &paths));
    for (int i = 0; i < paths.count; i++) {
        const char *path = paths.at[i];
        const char *name = mg_path_name(path);
        bool is_folder = !*name || strcmp(name, ".") == 0;
        if (!is_folder && strncmp(name, "._", 2) != 0 && strcmp(name, ".DS_Store") != 0) {
            uint64_t size;
            mg_input entry;
            MG_TRY(mg_archive_choose(archive, mg_archive_name(archive, i, &size), &entry));
            MG_TRY(mg_path_join(zip->pool, &path, folder, path));
            MG_TRY(copy_entry(&entry, path, inputs, batch));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status open_and_unpack(const mg_input *zip, const char *folder,
                                     const mg_inputs *inputs, mapgen_batch *batch)
{
    mg_archive *archive;
    MG_TRY(mg_archive_open(zip, &archive));
    mapgen_status status = unpack(zip, archive, folder, inputs, batch);
    mg_archive_close(archive);
    return status;
}

/* The archive's own words are for a picture. */
static mapgen_status reword(const char *path, mapgen_report *findings, mapgen_report *report,
                            mapgen_status status)
{
    const mapgen_finding *first = mapgen_report_get(findings, 0);
    if (first && strstr(first->code, "-picture")) {
        return MG_FAIL(report, status, "damaged-zip",
                       "%s: is damaged, has a password, or is not packed with Deflate. Unpack it, "
                       "and open the folder.",
                       path);
    }
    MG_TRY(mg_report_copy(report, findings));
    return status;
}

mapgen_status mapgen_unzip(const char *path, const char *folder, const mapgen_options *options,
                           mapgen_batch *batch, mapgen_report *report)
{
    mapgen_report findings = {0};
    mg_input zip = {.label = path, .pool = &findings.pool, .report = &findings};
    mapgen_status status = mg_input_open(&zip, mg_options(options)->files, path);
    if (status == MAPGEN_OK) {
        mg_inputs inputs = {mg_options(options)->files, {.at = &path, .count = 1}};
        status = open_and_unpack(&zip, folder, &inputs, batch);
        mg_input_close(&zip);
    }
    status = reword(path, &findings, report, status);
    mg_pool_clear(&findings.pool);
    return mg_batch_end_call(batch, status);
}

static mapgen_status pack(mg_pool *pool, const mapgen_files *files, const char *path,
                          mapgen_batch *batch, mapgen_report *report)
{
    mg_zip_entries entries = {0};
    for (const char *name; (name = mapgen_files_path(files, (size_t)entries.count));) {
        mg_zip_entry entry = {.name = name + (name[0] == '/')};
        entry.bytes = mapgen_files_get(files, name, &entry.size);
        MG_TRY(MG_PUSH(pool, &entries, entry));
    }
    const mg_draft *draft;
    MG_TRY(mg_batch_add(batch, path, NULL, &draft, report));
    return mg_write_zip(draft, entries.at, entries.count, report);
}

mapgen_status mapgen_write_zip(const mapgen_files *files, const char *path, mapgen_batch *batch,
                               mapgen_report *report)
{
    mg_pool pool = {0};
    mapgen_status status = pack(&pool, files, path, batch, report);
    mg_pool_clear(&pool);
    return mg_batch_end_call(batch, status);
}
