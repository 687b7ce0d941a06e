#include "write/zip_writer.h"

#include <errno.h>
#include <zip.h>

enum {
    FIRST_DOS_DATE = 1 << 5 | 1,
    FILE_MODE = 0100644
};

static bool add_entry(zip_t *archive, const mg_zip_entry *entry)
{
    zip_source_t *content = zip_source_buffer(archive, entry->bytes, entry->size, 0);
    zip_int64_t added =
        content ? zip_file_add(archive, entry->name, content, ZIP_FL_ENC_GUESS) : -1;
    if (added < 0) {
        zip_source_free(content);
        return false;
    }
    zip_uint64_t index = (zip_uint64_t)added;
    zip_int32_t method = entry->is_stored ? ZIP_CM_STORE : ZIP_CM_DEFLATE;
    return zip_set_file_compression(archive, index, method, entry->is_stored ? 0 : 6) == 0 &&
           zip_file_set_dostime(archive, index, 0, FIRST_DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX,
                                            (zip_uint32_t)FILE_MODE << 16) == 0;
}

static bool pack(zip_source_t *memory, const mg_zip_entry *entries, int count)
{
    zip_t *archive = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    if (!archive) {
        return false;
    }
    zip_source_keep(memory);
    bool is_packed = true;
    for (int i = 0; i < count && is_packed; i++) {
        is_packed = add_entry(archive, &entries[i]);
    }
    if (!is_packed || zip_close(archive) != 0) {
        zip_discard(archive);
        return false;
    }
    return true;
}

static mapgen_status copy_out(zip_source_t *memory, const mg_draft *draft, mapgen_report *report)
{
    if (zip_source_open(memory) != 0) {
        return MAPGEN_NO_MEMORY;
    }
    char piece[1 << 16];
    zip_int64_t size;
    while ((size = zip_source_read(memory, piece, sizeof piece)) > 0) {
        if (fwrite(piece, 1, (size_t)size, draft->file) != (size_t)size) {
            return mg_fail_writing(report, draft->path, errno);
        }
    }
    return size == 0 ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

/* It is packed in memory, since on disk libzip would make a temporary file of its own. */
mapgen_status mg_write_zip(const mg_draft *draft, const mg_zip_entry *entries, int count,
                           mapgen_report *report)
{
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    if (!memory) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status =
        pack(memory, entries, count) ? copy_out(memory, draft, report) : MAPGEN_NO_MEMORY;
    zip_source_free(memory);
    return status;
}
