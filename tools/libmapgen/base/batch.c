#define _GNU_SOURCE /* for sync_file_range */

#include "base/batch.h"

#include "base/confine.h"
#include "base/draft_locks.h"
#include "base/saver.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct output {
    mg_draft draft;     /* first, so that a draft leads to its output. No file once set aside */
    const char *target; /* the path with its links followed */
    const char *folder; /* of the target */
    mg_saver saver;
    bool committed;
} output;

typedef struct locked_folder {
    const char *path;
    int descriptor;
} locked_folder;

struct mapgen_batch {
    mg_pool pool;
    mapgen_files *files;
    MG_ARRAY(output *) outputs;
    MG_ARRAY(locked_folder) locked_folders;
    mg_strings made_folders, stale_files;
    int next_number;
    int outputs_before_call;
    const output *unfinished; /* or NULL */
};

mapgen_batch *mapgen_batch_new(void)
{
    return calloc(1, sizeof(mapgen_batch));
}

void mapgen_batch_free(mapgen_batch *batch)
{
    if (!batch) {
        return;
    }
    for (int i = 0; i < batch->outputs.count; i++) {
        output *each = batch->outputs.at[i];
        mg_saver_wait(&each->saver);
        if (!each->committed) {
            unlink(each->draft.temporary);
        }
        if (each->draft.file) {
            fclose(each->draft.file);
        }
    }
    for (int i = 0; i < batch->locked_folders.count; i++) {
        close(batch->locked_folders.at[i].descriptor);
    }
    /* Only a folder that stayed empty can be removed. */
    for (int i = batch->made_folders.count - 1; i >= 0; i--) {
        rmdir(batch->made_folders.at[i]);
    }
    mg_pool_clear(&batch->pool);
    free(batch);
}

const char *mapgen_batch_path(const mapgen_batch *batch, size_t index)
{
    return index < (size_t)batch->outputs.count ? batch->outputs.at[index]->draft.path : NULL;
}

const mapgen_files *mg_batch_files(const mapgen_batch *batch)
{
    return batch->files;
}

mapgen_status mg_fail_writing(mapgen_report *report, const char *path, int error)
{
    if (error == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    bool full = error == ENOSPC || error == EDQUOT || error == EFBIG;
    return MG_FAIL(report, MAPGEN_WRITE_FAILED, "unwritable-file", "%s: cannot be written: %s. %s",
                   path, strerror(error),
                   full ? "Free some space and run again." : "Choose another place for it.");
}

static mapgen_status make_folders(mapgen_batch *batch, const char *path, mapgen_report *report)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder;
        MG_TRY(mg_copy_bytes(&batch->pool, &folder, path, (size_t)(slash - path)));
        if (mg_is_folder(MG_DISK, folder)) {
            continue;
        }
        MG_TRY(MG_PUSH(&batch->pool, &batch->made_folders, folder));
        if (mkdir(folder, 0777) != 0 && !mg_is_folder(MG_DISK, folder)) {
            return mg_fail_writing(report, path, errno == EEXIST ? ENOTDIR : errno);
        }
    }
    return MAPGEN_OK;
}

/* One spelling for a file that may not exist yet. Gives `path` itself if its folder is missing. */
static mapgen_status resolve(mg_pool *pool, const char **resolved, const char *path)
{
    const char *folder;
    MG_TRY(mg_path_folder(pool, &folder, path));
    char *whole = realpath(path, NULL);
    char *parent = whole ? NULL : realpath(folder, NULL);
    mapgen_status status = parent ? mg_path_join(pool, resolved, parent, mg_path_name(path))
                                  : mg_copy(pool, resolved, whole ? whole : path);
    free(whole);
    free(parent);
    return status;
}

static mapgen_status check_target(mapgen_batch *batch, const output *added,
                                  const mg_strings *inputs, mapgen_report *report)
{
    const char *path = added->draft.path;
    struct stat facts;
    if (stat(added->target, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return MG_FAIL(report, MAPGEN_WRITE_FAILED, "unwritable-file",
                       "%s: cannot be written: it is a folder or a device. Choose another name.",
                       path);
    }
    if (access(added->target, W_OK) != 0 && errno != ENOENT) {
        return mg_fail_writing(report, path, errno);
    }
    for (int i = 0; inputs && i < inputs->count; i++) {
        const char *input;
        MG_TRY(resolve(&batch->pool, &input, inputs->at[i]));
        if (strcmp(input, added->target) == 0 || mg_same_file(MG_DISK, input, added->target)) {
            return MG_FAIL(report, MAPGEN_BAD_CALL, "output-is-input",
                           "%s: the map is read from there. Choose another name for the output.",
                           path);
        }
    }
    for (int i = 0; i < batch->outputs.count; i++) {
        if (strcmp(batch->outputs.at[i]->target, added->target) == 0) {
            return MG_FAIL(report, MAPGEN_BAD_CALL, "repeated-output",
                           "%s: is named as an output twice. Give each its own name.", path);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status open_draft(mapgen_batch *batch, output *added, mapgen_report *report)
{
    MG_TRY(mg_path_folder(&batch->pool, &added->folder, added->target));
    mg_clear_abandoned_drafts(added->folder);

    mg_draft *draft = &added->draft;
    int descriptor;
    do {
        MG_TRY(mg_format(&batch->pool, &draft->temporary, "%s/" MG_DRAFT_PREFIX "%ld-%d",
                         added->folder, (long)getpid(), batch->next_number++));
        descriptor = mg_create_locked_draft(draft->temporary);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0) {
        return mg_fail_writing(report, draft->path, errno);
    }
    draft->file = fdopen(descriptor, "wb");
    if (!draft->file) {
        unlink(draft->temporary);
        close(descriptor);
        return MAPGEN_NO_MEMORY;
    }
    return MAPGEN_OK;
}

mapgen_status mg_batch_add(mapgen_batch *batch, const char *path, const mg_strings *inputs,
                           const mg_draft **draft, mapgen_report *report)
{
    if (!*path) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unwritable-file", "An output's name is empty.");
    }
    output *added;
    MG_TRY(MG_NEW(&batch->pool, added, 1));
    MG_TRY(MG_RESERVE(&batch->pool, &batch->outputs, 1));
    MG_TRY(mg_copy(&batch->pool, &added->draft.path, path));
    MG_TRY(make_folders(batch, path, report)); /* first, or "new/../link" would hide a link */
    MG_TRY(mg_check_output_links(path, inputs, report));
    MG_TRY(resolve(&batch->pool, &added->target, path));
    MG_TRY(check_target(batch, added, inputs, report));
    MG_TRY(open_draft(batch, added, report));
    batch->outputs.at[batch->outputs.count++] = added;
    *draft = &added->draft;
    return MAPGEN_OK;
}

mapgen_status mg_batch_end_call(mapgen_batch *batch, mapgen_status status)
{
    if (status != MAPGEN_OK && batch->outputs.count > batch->outputs_before_call) {
        batch->unfinished = batch->outputs.at[batch->outputs.count - 1];
    }
    batch->outputs_before_call = batch->outputs.count;
    return status;
}

bool mg_draft_start_saving(const mg_draft *draft)
{
    return mg_saver_start(&((output *)draft)->saver, fileno(draft->file));
}

static mapgen_status flush(const mg_draft *draft, mapgen_report *report)
{
    errno = ENOSPC; /* the likely cause, if the write that failed was an earlier one */
    if (fflush(draft->file) != 0 || ferror(draft->file)) {
        return mg_fail_writing(report, draft->path, errno);
    }
#ifdef SYNC_FILE_RANGE_WRITE
    /* The disk can then take all the drafts at once. */
    sync_file_range(fileno(draft->file), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
    return MAPGEN_OK;
}

/* The caller has reserved room for one more folder. */
static bool hold_folder(mapgen_batch *batch, const char *folder)
{
    for (int i = 0; i < batch->locked_folders.count; i++) {
        if (strcmp(batch->locked_folders.at[i].path, folder) == 0) {
            return true;
        }
    }
    int descriptor = mg_lock_draft_folder(folder);
    if (descriptor >= 0) {
        batch->locked_folders.at[batch->locked_folders.count++] =
            (locked_folder){folder, descriptor};
    }
    return descriptor >= 0;
}

mapgen_status mg_batch_set_aside(mapgen_batch *batch, const mg_draft *draft, mapgen_report *report)
{
    output *whole = (output *)draft;
    MG_TRY(flush(draft, report));
    MG_TRY(MG_RESERVE(&batch->pool, &batch->locked_folders, 1));
    if (!hold_folder(batch, whole->folder)) {
        return MAPGEN_OK; /* it stays open, under its own lock */
    }
    mg_saver_wait(&whole->saver);
    FILE *file = draft->file;
    whole->draft.file = NULL;
    return fclose(file) == 0 ? MAPGEN_OK : mg_fail_writing(report, draft->path, errno);
}

mapgen_status mg_batch_remove(mapgen_batch *batch, const char *path, const mg_strings *inputs)
{
    bool is_spared = !mg_exists(MG_DISK, path) || mg_is_folder(MG_DISK, path);
    for (int i = 0; i < batch->outputs.count; i++) {
        is_spared |= mg_same_file(MG_DISK, batch->outputs.at[i]->target, path);
    }
    for (int i = 0; i < inputs->count; i++) {
        is_spared |= mg_same_file(MG_DISK, inputs->at[i], path);
    }
    if (is_spared) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_copy(&batch->pool, &path, path));
    return MG_PUSH(&batch->pool, &batch->stale_files, path);
}

/* A full disk may show only when the data is forced out, so that comes before any rename. */
static mapgen_status force_out(output *each, mapgen_report *report)
{
    const mg_draft *draft = &each->draft;
    int descriptor = draft->file ? fileno(draft->file)
                                 : open(draft->temporary, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) {
        return mg_fail_writing(report, draft->path, errno);
    }
    int error = fdatasync(descriptor) == 0 ? 0 : errno;
    error = error ? error : mg_saver_wait(&each->saver);
    struct stat previous;
    if (stat(each->target, &previous) == 0) {
        fchmod(descriptor, previous.st_mode & 0777); /* some file systems have no modes */
    }
    if (!draft->file) {
        close(descriptor);
    }
    return error ? mg_fail_writing(report, draft->path, error) : MAPGEN_OK;
}

static mapgen_status remove_stale_files(mapgen_batch *batch, mapgen_report *report)
{
    for (; batch->stale_files.count > 0; batch->stale_files.count--) {
        const char *path = batch->stale_files.at[batch->stale_files.count - 1];
        if (unlink(path) != 0 && errno != ENOENT) {
            return MG_FAIL(report, MAPGEN_WRITE_FAILED, "unwritable-file",
                           "%s: is out of date, and cannot be removed: %s. Remove it yourself.",
                           path, strerror(errno));
        }
        MG_TRY(mg_report(report, MG_NOTE("stale-file"),
                         "%s: belonged to an older output, and is removed.", path));
    }
    return MAPGEN_OK;
}

static mapgen_status flush_if_open(output *each, mapgen_report *report)
{
    return each->draft.file ? flush(&each->draft, report) : MAPGEN_OK;
}

/* The system tells of lost data only once, so a second try must not succeed. */
static mapgen_status finish_drafts(mapgen_batch *batch,
                                   mapgen_status (*step)(output *, mapgen_report *),
                                   mapgen_report *report)
{
    for (int i = 0; i < batch->outputs.count; i++) {
        output *each = batch->outputs.at[i];
        mapgen_status status = each->committed ? MAPGEN_OK : step(each, report);
        if (status != MAPGEN_OK) {
            batch->unfinished = each;
            return status;
        }
    }
    return MAPGEN_OK;
}

mapgen_status mapgen_batch_commit(mapgen_batch *batch, mapgen_report *report)
{
    if (batch->unfinished) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unwritable-file",
                       "%s: an earlier call failed to finish it, so nothing is written. Start "
                       "again with a new batch.",
                       batch->unfinished->draft.path);
    }
    MG_TRY(finish_drafts(batch, flush_if_open, report));
    MG_TRY(finish_drafts(batch, force_out, report));
    for (int i = 0; i < batch->outputs.count; i++) {
        output *each = batch->outputs.at[i];
        if (!each->committed && rename(each->draft.temporary, each->target) != 0) {
            return mg_fail_writing(report, each->draft.path, errno);
        }
        each->committed = true;
    }
    return remove_stale_files(batch, report);
}
