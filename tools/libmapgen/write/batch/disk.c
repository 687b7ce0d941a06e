/* Outputs on disk. Each is drafted as a hidden file beside its place, and renamed by the commit.
 * While its run lives, a draft is locked, or else its folder is; any other draft was left by a
 * killed run, and is removed. */
#include "write/batch/outputs.h"

#include <errno.h>
#include <string.h>

#define DRAFT_PREFIX ".mapgen-draft-"

static mapgen_status make_folders(mapgen_batch *batch, const char *path, mapgen_report *report)
{
    const char *rest = path + mg_os_root_length(path);
    for (const char *slash = strchr(rest, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder;
        MG_TRY(mg_copy_bytes(&batch->pool, &folder, path, (size_t)(slash - path)));
        if (mg_is_folder(MG_DISK, folder)) {
            continue;
        }
        MG_TRY(MG_PUSH(&batch->pool, &batch->made_folders, folder));
        int error = mg_os_make_folder(folder);
        if (error && !mg_is_folder(MG_DISK, folder)) {
            return mg_fail_writing(report, path, error == EEXIST ? ENOTDIR : error);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status check_replaceable(const mg_output *output, mapgen_report *report)
{
    int error = mg_os_check_writable(output->target);
    bool may_replace = !error || error == ENOENT;
    return may_replace ? MAPGEN_OK : mg_fail_writing(report, output->draft.path, error);
}

static mapgen_status locate(mapgen_batch *batch, mg_output *output, const mg_strings *inputs,
                            mapgen_report *report)
{
    const char *path = output->draft.path;
    MG_TRY(make_folders(batch, path, report)); /* first, or "new/../link" would hide a link */
    MG_TRY(mg_check_output_links(&batch->pool, path, inputs, report));
    MG_TRY(mg_batch_resolve(batch, &output->target, path));
    mg_file_info info;
    if (mg_os_info(output->target, &info) == 0 && info.type != MG_ORDINARY_FILE) {
        return MG_FAIL(report, MAPGEN_WRITE_FAILED, "unwritable-file",
                       "%s: cannot be written: it is a folder or a device. Choose another name.",
                       path);
    }
    return MAPGEN_OK;
}

static mapgen_status open_draft(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    MG_TRY(check_replaceable(output, report));
    MG_TRY(mg_path_folder(&batch->pool, &output->folder, output->target));
    mg_os_remove_unlocked(output->folder, DRAFT_PREFIX);

    mg_draft *draft = &output->draft;
    int error;
    do {
        char name[64];
        snprintf(name, sizeof name, DRAFT_PREFIX "%ld-%d", mg_os_process_id(),
                 batch->next_number++);
        MG_TRY(mg_path_join(&batch->pool, &draft->temporary, output->folder, name));
        error = mg_os_create_locked(draft->temporary, &draft->file);
    } while (error == EEXIST);
    return error ? mg_fail_writing(report, draft->path, error) : MAPGEN_OK;
}

static void sync_in_background(void *context)
{
    mg_output *output = context;
    output->sync.error = mg_os_sync(output->draft.file);
    output->sync.is_busy = false;
}

/* Gives the errno value of any failure so far. */
static int wait_for_sync(mg_background_sync *sync)
{
    mg_os_join_thread(sync->thread);
    sync->thread = NULL;
    return sync->error;
}

bool mg_draft_start_saving(const mg_draft *draft)
{
    mg_output *output = (mg_output *)draft;
    mg_background_sync *sync = &output->sync;
    if (!draft->temporary || sync->is_busy || wait_for_sync(sync) != 0) {
        return false;
    }
    sync->is_busy = true;
    sync->thread = mg_os_start_thread(sync_in_background, output);
    if (!sync->thread) {
        sync->is_busy = false;
    }
    return sync->thread != NULL;
}

mapgen_status mg_flush_to_disk(const mg_draft *draft, mapgen_report *report)
{
    errno = ENOSPC; /* the likely cause, if the write that failed was an earlier one */
    if (fflush(draft->file) != 0 || ferror(draft->file)) {
        return mg_fail_writing(report, draft->path, errno);
    }
    mg_os_start_sync(draft->file);
    return MAPGEN_OK;
}

static mapgen_status lock_folder(mapgen_batch *batch, const char *folder, bool *is_locked)
{
    int known = mg_hash_get(&batch->folder_by_key, mg_text_key(folder));
    *is_locked = known != MG_NONE && strcmp(batch->locked_folders.at[known].path, folder) == 0;
    if (*is_locked) {
        return MAPGEN_OK;
    }
    MG_TRY(MG_RESERVE(&batch->pool, &batch->locked_folders, 1));
    mg_os_folder *lock = mg_os_lock_folder(folder);
    if (!lock) {
        return MAPGEN_OK;
    }
    *is_locked = true;
    int index = batch->locked_folders.count++;
    batch->locked_folders.at[index] = (mg_locked_folder){folder, lock};
    return mg_hash_put(&batch->pool, &batch->folder_by_key, mg_text_key(folder), index);
}

static mapgen_status set_aside(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    mg_draft *draft = &output->draft;
    MG_TRY(mg_flush_to_disk(draft, report));
    bool is_locked;
    MG_TRY(lock_folder(batch, output->folder, &is_locked));
    if (!is_locked) {
        return MAPGEN_OK; /* it stays open, under its own lock */
    }
    wait_for_sync(&output->sync);
    FILE *file = draft->file;
    draft->file = NULL;
    return fclose(file) == 0 ? MAPGEN_OK : mg_fail_writing(report, draft->path, errno);
}

/* A full disk may show only when the data is synced, and a program may have opened the old file
 * meanwhile. Both must be known before any rename. */
static mapgen_status finish(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    (void)batch;
    const mg_draft *draft = &output->draft;
    FILE *file = draft->file;
    int error = file ? 0 : mg_os_reopen(draft->temporary, &file);
    if (error) {
        return mg_fail_writing(report, draft->path, error);
    }
    error = mg_os_sync(file);
    error = error ? error : wait_for_sync(&output->sync);
    mg_os_copy_permissions(file, output->target);
    if (file != draft->file) {
        fclose(file);
    }
    return error ? mg_fail_writing(report, draft->path, error) : check_replaceable(output, report);
}

static int publish(mapgen_batch *batch, mg_output *output)
{
    (void)batch;
    return mg_os_replace(output->draft.temporary, output->target);
}

static void release(mg_output *output)
{
    wait_for_sync(&output->sync);
    if (!output->is_committed) {
        mg_os_remove(output->draft.temporary);
    }
    if (output->draft.file) {
        fclose(output->draft.file);
    }
}

static bool read_back(mg_pool *pool, mg_bytes *bytes, mg_output *output, size_t limit)
{
    FILE *file = output->draft.file;
    long size = file && fflush(file) == 0 && !ferror(file) ? ftell(file) : -1;
    if (size < 0 || (size_t)size > limit || MG_NEW(pool, bytes->at, size + 1) != MAPGEN_OK) {
        return false;
    }
    int error = mg_os_read_at(file, 0, bytes->at, (size_t)size, &bytes->size);
    return !error && bytes->size == (size_t)size;
}

const mg_destination mg_to_disk = {locate,  open_draft, set_aside, finish,
                                   publish, release,    read_back};
