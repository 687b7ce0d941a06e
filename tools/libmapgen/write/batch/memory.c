/* Outputs in memory. The commit hands each draft's bytes to the set of files, without a copy. */
#include "base/memory_files.h"
#include "write/batch/outputs.h"

#include <string.h>

static mapgen_status locate(mapgen_batch *batch, mg_output *output, const mg_strings *inputs,
                            mapgen_report *report)
{
    (void)inputs;
    const char *path = output->draft.path;
    char key[MG_KEY_SIZE];
    int error = mg_memory_new_key(batch->files, path, key);
    if (!error && batch->drafted) {
        error = mg_memory_check_key(batch->drafted, key);
    }
    if (error) {
        return mg_fail_writing(report, path, error);
    }
    return mg_copy(&batch->pool, &output->target, key);
}

static mapgen_status open_draft(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    batch->drafted = batch->drafted ? batch->drafted : mapgen_files_new();
    MG_TRY(batch->drafted ? mapgen_files_put(batch->drafted, output->target, NULL, 0, report)
                          : MAPGEN_NO_MEMORY);
    if (mg_copy(&output->pool, &output->key, output->target) != MAPGEN_OK ||
        mg_stream_open(&output->pool, &output->stream) != MAPGEN_OK) {
        mg_pool_clear(&output->pool);
        return MAPGEN_NO_MEMORY;
    }
    output->draft.file = output->stream.file;
    return MAPGEN_OK;
}

static mapgen_status close_draft(mg_output *output)
{
    if (output->draft.file) {
        output->draft.file = NULL;
        output->has_lost_bytes = mg_stream_close(&output->stream, MAPGEN_OK) != MAPGEN_OK;
    }
    return output->has_lost_bytes ? MAPGEN_NO_MEMORY : MAPGEN_OK;
}

static mapgen_status set_aside(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    (void)batch;
    (void)report;
    return close_draft(output);
}

/* The key is checked again, since the caller may have added files in the meantime. */
static mapgen_status finish(mapgen_batch *batch, mg_output *output, mapgen_report *report)
{
    MG_TRY(close_draft(output));
    MG_TRY(mg_memory_reserve(batch->files, batch->outputs.count));
    int error = mg_memory_check_key(batch->files, output->key);
    return error ? mg_fail_writing(report, output->draft.path, error) : MAPGEN_OK;
}

static int publish(mapgen_batch *batch, mg_output *output)
{
    mg_bytes bytes = {output->stream.bytes.at, (size_t)output->stream.bytes.count};
    mg_memory_adopt(batch->files, &output->pool, output->key, bytes);
    return 0;
}

static void release(mg_output *output)
{
    close_draft(output);
    mg_pool_clear(&output->pool);
}

static bool read_back(mg_pool *pool, mg_bytes *bytes, mg_output *output, size_t limit)
{
    if (close_draft(output) != MAPGEN_OK) {
        return false;
    }
    bytes->size = (size_t)output->stream.bytes.count;
    if (bytes->size > limit || MG_NEW(pool, bytes->at, bytes->size + 1) != MAPGEN_OK) {
        return false;
    }
    memcpy(bytes->at, output->stream.bytes.at, bytes->size);
    return true;
}

const mg_destination mg_to_memory = {locate,  open_draft, set_aside, finish,
                                     publish, release,    read_back};
