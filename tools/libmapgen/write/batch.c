#include "base/memory_files.h"
#include "write/batch/outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static mapgen_batch *new_batch(mapgen_files *files)
{
    mapgen_batch *batch = calloc(1, sizeof *batch);
    if (batch) {
        batch->files = files;
        batch->destination = files ? &mg_to_memory : &mg_to_disk;
    }
    return batch;
}

mapgen_batch *mapgen_batch_new(void)
{
    return new_batch(MG_DISK);
}

mapgen_batch *mapgen_batch_new_in_memory(mapgen_files *files)
{
    return files ? new_batch(files) : NULL;
}

void mapgen_batch_free(mapgen_batch *batch)
{
    if (!batch) {
        return;
    }
    for (int i = 0; i < batch->outputs.count; i++) {
        mg_output *each = batch->outputs.at[i];
        mg_os_join_thread(each->filler.thread);
        mg_pool_clear(&each->filler.report.pool);
        batch->destination->release(each);
    }
    for (int i = 0; i < batch->locked_folders.count; i++) {
        mg_os_close_folder(batch->locked_folders.at[i].lock);
    }
    /* Only a folder that stayed empty can be removed. */
    for (int i = batch->made_folders.count - 1; i >= 0; i--) {
        mg_os_remove_folder(batch->made_folders.at[i]);
    }
    mapgen_files_free(batch->drafted);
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

mapgen_status mg_batch_resolve(mapgen_batch *batch, const char **resolved, const char *path)
{
    mg_pool *pool = &batch->pool;
    if (batch->files) {
        char key[MG_KEY_SIZE];
        return mg_copy(pool, resolved, mg_memory_key(path, key) == 0 ? key : path);
    }
    int error = mg_real_path(pool, resolved, MG_DISK, path);
    if (!error || error == ENOMEM) {
        return error ? MAPGEN_NO_MEMORY : MAPGEN_OK;
    }
    const char *folder;
    MG_TRY(mg_path_folder(pool, &folder, path));
    if (mg_real_path(pool, &folder, MG_DISK, folder) == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    return folder ? mg_path_join(pool, resolved, folder, mg_path_name(path))
                  : mg_copy(pool, resolved, path);
}

mapgen_status mg_batch_folder_name(mapgen_batch *batch, const char **name, const char *folder)
{
    MG_TRY(mg_batch_resolve(batch, &folder, folder));
    *name = mg_path_name(folder);
    return MAPGEN_OK;
}

/* Equal for two paths that may be one file. A file that does not exist yet has only its path. */
static uint64_t key_of_file(const mapgen_batch *batch, const char *resolved)
{
    mg_file_info info;
    return mg_file_describe(batch->files, resolved, &info) == 0 ? (uint64_t)info.number
                                                                : mg_text_key(resolved);
}

/* A mod has thousands of inputs and an export thousands of outputs, so within one call the inputs
 * are looked at only once. */
static mapgen_status index_inputs(mapgen_batch *batch, const mg_strings *inputs)
{
    if (batch->indexed.at == inputs->at && batch->indexed.count == inputs->count) {
        return MAPGEN_OK;
    }
    batch->indexed.count = MG_NONE;
    batch->input_keys = (mg_hash){0};
    for (int i = 0; i < inputs->count; i++) {
        const char *input;
        MG_TRY(mg_batch_resolve(batch, &input, inputs->at[i]));
        MG_TRY(mg_hash_put(&batch->pool, &batch->input_keys, key_of_file(batch, input), i));
    }
    batch->indexed = *inputs;
    return MAPGEN_OK;
}

static mapgen_status check_target(mapgen_batch *batch, const mg_output *added,
                                  const mg_strings *inputs, mapgen_report *report)
{
    const char *path = added->draft.path;
    MG_TRY(index_inputs(batch, inputs));
    bool is_suspect = mg_hash_get(&batch->input_keys, key_of_file(batch, added->target)) != MG_NONE;
    for (int i = 0; i < inputs->count && is_suspect; i++) {
        const char *input;
        MG_TRY(mg_batch_resolve(batch, &input, inputs->at[i]));
        if (strcmp(input, added->target) == 0 || mg_same_file(batch->files, input, added->target)) {
            return MG_FAIL(report, MAPGEN_BAD_CALL, "output-is-input",
                           "%s: an input is read from there. Choose another name for the output.",
                           path);
        }
    }
    uint64_t key = mg_text_key(added->target);
    is_suspect = mg_hash_get(&batch->target_keys, key) != MG_NONE;
    for (int i = 0; i < batch->outputs.count && is_suspect; i++) {
        if (strcmp(batch->outputs.at[i]->target, added->target) == 0) {
            return MG_FAIL(report, MAPGEN_BAD_CALL, "repeated-output",
                           "%s: is named as an output twice. Give each its own name.", path);
        }
    }
    return mg_hash_put(&batch->pool, &batch->target_keys, key, 0);
}

/* An input that is not where the outputs go is safe, whatever its name. */
static mg_strings inputs_at_risk(const mapgen_batch *batch, const mg_inputs *inputs)
{
    return inputs && inputs->files == batch->files ? inputs->paths : (mg_strings){0};
}

mapgen_status mg_batch_add(mapgen_batch *batch, const char *path, const mg_inputs *inputs,
                           const mg_draft **draft, mapgen_report *report)
{
    if (!*path) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unwritable-file", "An output's name is empty.");
    }
    mg_output *added;
    MG_TRY(MG_NEW(&batch->pool, added, 1));
    MG_TRY(MG_RESERVE(&batch->pool, &batch->outputs, 1));
    MG_TRY(mg_copy(&batch->pool, &added->draft.path, path));
    mg_strings at_risk = inputs_at_risk(batch, inputs);
    MG_TRY(batch->destination->locate(batch, added, &at_risk, report));
    MG_TRY(check_target(batch, added, &at_risk, report));
    MG_TRY(batch->destination->open(batch, added, report));
    batch->outputs.at[batch->outputs.count++] = added;
    *draft = &added->draft;
    return MAPGEN_OK;
}

static void fill_draft(void *context)
{
    mg_output *output = context;
    mg_filler *filler = &output->filler;
    filler->status = filler->fill(filler->context, &output->draft, &filler->report);
}

mapgen_status mg_batch_fill_later(mapgen_batch *batch, const mg_draft *draft, mg_draft_fn *fill,
                                  const void *context, size_t size)
{
    mg_output *output = (mg_output *)draft;
    mg_filler *filler = &output->filler;
    filler->fill = fill;
    filler->context = mg_alloc(&batch->pool, 1, size);
    if (!filler->context) {
        return MAPGEN_NO_MEMORY;
    }
    memcpy(filler->context, context, size);
    filler->thread = mg_os_start_thread(fill_draft, output);
    if (!filler->thread) {
        fill_draft(output);
    }
    return MAPGEN_OK;
}

mapgen_status mg_batch_end_call(mapgen_batch *batch, mapgen_status status)
{
    if (status != MAPGEN_OK && batch->outputs.count > batch->outputs_before_call) {
        batch->unfinished = batch->outputs.at[batch->outputs.count - 1];
    }
    batch->outputs_before_call = batch->outputs.count;
    batch->indexed = (mg_strings){.count = MG_NONE};
    return status;
}

mapgen_status mg_batch_set_aside(mapgen_batch *batch, const mg_draft *draft, mapgen_report *report)
{
    return batch->destination->set_aside(batch, (mg_output *)draft, report);
}

bool mg_draft_read_back(mg_pool *pool, mg_bytes *bytes, const mg_draft *draft, size_t limit)
{
    const mg_destination *destination = draft->temporary ? &mg_to_disk : &mg_to_memory;
    return destination->read_back(pool, bytes, (mg_output *)draft, limit);
}

mapgen_status mg_batch_remove(mapgen_batch *batch, const char *path, const mg_inputs *inputs)
{
    bool is_spared = !mg_exists(batch->files, path) || mg_is_folder(batch->files, path);
    for (int i = 0; i < batch->outputs.count; i++) {
        is_spared |= mg_same_file(batch->files, batch->outputs.at[i]->target, path);
    }
    mg_strings at_risk = inputs_at_risk(batch, inputs);
    for (int i = 0; i < at_risk.count; i++) {
        is_spared |= mg_same_file(batch->files, at_risk.at[i], path);
    }
    if (is_spared) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_copy(&batch->pool, &path, path));
    return MG_PUSH(&batch->pool, &batch->stale_files, path);
}

static mapgen_status remove_stale_files(mapgen_batch *batch, mapgen_report *report)
{
    for (; batch->stale_files.count > 0; batch->stale_files.count--) {
        const char *path = batch->stale_files.at[batch->stale_files.count - 1];
        int error = 0;
        if (batch->files) {
            mapgen_files_remove(batch->files, path);
        } else {
            const char *folder;
            MG_TRY(mg_path_folder(&batch->pool, &folder, path));
            error = mg_os_remove(path);
            mg_os_remove_folder(folder); /* only if that left it empty */
        }
        if (error && error != ENOENT) {
            return MG_FAIL(report, MAPGEN_WRITE_FAILED, "unwritable-file",
                           "%s: is out of date, and cannot be removed: %s. Remove it yourself.",
                           path, error == EBUSY ? "another program has it open" : strerror(error));
        }
        MG_TRY(mg_report(report, MG_NOTE("stale-file"),
                         "%s: belonged to an older output, and is removed.", path));
    }
    return MAPGEN_OK;
}

typedef mapgen_status step_fn(mapgen_batch *batch, mg_output *output, mapgen_report *report);

static mapgen_status wait_for_filler(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    (void)batch;
    mg_os_join_thread(output->filler.thread);
    output->filler.thread = NULL;
    MG_TRY(mg_report_absorb(report, &output->filler.report));
    return output->filler.status;
}

/* Flushing every draft first lets the disk take them all at once. */
static mapgen_status start_saving(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    bool is_open_on_disk = !batch->files && output->draft.file;
    return is_open_on_disk ? mg_flush_to_disk(&output->draft, report) : MAPGEN_OK;
}

/* The system tells of lost data only once, so after a failure a second try must fail too. */
static mapgen_status for_each_draft(mapgen_batch *batch, step_fn *step, mapgen_report *report)
{
    for (int i = 0; i < batch->outputs.count; i++) {
        mg_output *each = batch->outputs.at[i];
        mapgen_status status = each->is_committed ? MAPGEN_OK : step(batch, each, report);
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
    MG_TRY(for_each_draft(batch, wait_for_filler, report));
    MG_TRY(for_each_draft(batch, start_saving, report));
    MG_TRY(for_each_draft(batch, batch->destination->finish, report));
    for (int i = 0; i < batch->outputs.count; i++) {
        mg_output *each = batch->outputs.at[i];
        int error = each->is_committed ? 0 : batch->destination->publish(batch, each);
        if (error) {
            return mg_fail_writing(report, each->draft.path, error);
        }
        each->is_committed = true;
    }
    return remove_stale_files(batch, report);
}
