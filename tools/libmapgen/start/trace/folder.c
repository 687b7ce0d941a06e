/* Putting a traced map's files into a folder that may hold the user's work. */
#include "start/trace/job.h"

#include <string.h>

/* The art's extension is the picture's. No name but the layers' comes near a layer's. */
static const char *const file_names[MG_TRACED_FILE_COUNT] = {
    "TILES.png", "SEAS.png", "CENTERS.png", "traced.png", "art", "map.json", "areas.csv"};

static bool is_same_file(const mg_trace_job *job, const char *path, const char *input)
{
    const mapgen_files *files = mg_batch_files(job->batch);
    return files == job->inputs.files && mg_same_file(files, path, input);
}

/* It is, when a folder's own art is traced again. */
static bool art_is_in_place(const mg_trace_job *job, const char *path)
{
    return !job->draws_art && is_same_file(job, path, job->tracing.path);
}

static mapgen_status refuse_input(const mg_trace_job *job, const char *path)
{
    for (int i = 0; i < job->inputs.paths.count; i++) {
        if (is_same_file(job, path, job->inputs.paths.at[i])) {
            return MG_FAIL(job->tracing.report, MAPGEN_BAD_CALL, "output-is-input",
                           "%s: is what mapgen is to trace from, but the new map needs its name. "
                           "Rename it, or choose another folder.",
                           path);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status place_file(mg_trace_job *job, mg_traced_file file)
{
    mg_pool *pool = job->tracing.pool;
    const mapgen_files *files = mg_batch_files(job->batch);
    const char *name;
    MG_TRY(mg_format(pool, &name, "%s%s", file_names[file],
                     file == MG_ART_FILE ? job->art_extension : ""));
    const char **path = &job->paths[file];
    MG_TRY(mg_place_file(pool, path, files, job->folder, name, true, job->tracing.report));
    if (file == MG_ART_FILE && art_is_in_place(job, *path)) {
        return MAPGEN_OK;
    }
    MG_TRY(refuse_input(job, *path));
    return mg_place_file(pool, path, files, job->folder, name, job->options->replaces,
                         job->tracing.report);
}

mapgen_status mg_trace_place_files(mg_trace_job *job)
{
    mapgen_report *report = job->tracing.report;
    if (!*job->folder) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unwritable-file", "The folder's name is empty.");
    }
    for (int file = 0; file < MG_TRACED_FILE_COUNT; file++) {
        MG_TRY(place_file(job, (mg_traced_file)file));
    }
    MG_TRY(mg_list_layer_files(job->tracing.pool, &job->old_layers, mg_batch_files(job->batch),
                               job->folder, report));
    for (int i = 0; i < job->old_layers.count; i++) {
        MG_TRY(refuse_input(job, job->old_layers.at[i]));
        if (!job->options->replaces) {
            return mg_refuse_file(job->old_layers.at[i], "give --force to set it aside", report);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status keep_copy(const mg_trace_job *job, const char *path, const char *why)
{
    const char *copy;
    MG_TRY(mg_keep_copy(job->tracing.pool, &copy, mg_batch_files(job->batch), path, job->batch,
                        job->tracing.report));
    return mg_report(job->tracing.report, MG_WARNING("set-aside"),
                     "%s: %s, so a copy is kept as %s.", path, why, mg_path_name(copy));
}

static mapgen_status keep_typed_work(const mg_trace_job *job, mg_traced_file file)
{
    const mapgen_files *files = mg_batch_files(job->batch);
    if (!mg_exists(files, job->paths[file])) {
        return MAPGEN_OK;
    }
    mg_bytes old;
    const mg_text *fresh = &job->contents[file];
    MG_TRY(mg_read_file(job->tracing.pool, &old, files, job->paths[file], MAPGEN_MAX_TEXT_BYTES,
                        job->tracing.report));
    if (old.size == (size_t)fresh->count && memcmp(old.at, fresh->at, old.size) == 0) {
        return MAPGEN_OK;
    }
    return keep_copy(job, job->paths[file], "may hold what you typed");
}

/* A layer that is not replaced would join the new map, which it does not fit. */
static mapgen_status set_layer_aside(const mg_trace_job *job, const char *path)
{
    for (int file = 0; file < MG_TRACED_FILE_COUNT; file++) {
        if (job->contents[file].count > 0 && strcmp(path, job->paths[file]) == 0) {
            return MAPGEN_OK;
        }
    }
    MG_TRY(keep_copy(job, path, "is no layer of the new map"));
    return mg_batch_remove(job->batch, path, &job->inputs);
}

static mapgen_status write_file(const mg_trace_job *job, mg_traced_file file)
{
    const mg_text *contents = &job->contents[file];
    bool is_copy =
        file == MG_ART_FILE && !job->draws_art && !art_is_in_place(job, job->paths[file]);
    if (contents->count == 0 && !is_copy) {
        return MAPGEN_OK;
    }
    const mg_draft *draft;
    MG_TRY(mg_batch_add(job->batch, job->paths[file], &job->inputs, &draft, job->tracing.report));
    if (is_copy) {
        return mg_copy_file(draft, job->inputs.files, job->tracing.path, job->tracing.report);
    }
    fwrite(contents->at, 1, (size_t)contents->count, draft->file);
    return MAPGEN_OK;
}

/* The copies come first, so that they are in place before anything is replaced. */
mapgen_status mg_trace_write_files(mg_trace_job *job)
{
    MG_TRY(keep_typed_work(job, MG_CONFIG_FILE));
    MG_TRY(keep_typed_work(job, MG_TABLE_FILE));
    for (int i = 0; i < job->old_layers.count; i++) {
        MG_TRY(set_layer_aside(job, job->old_layers.at[i]));
    }
    for (int file = 0; file < MG_TRACED_FILE_COUNT; file++) {
        MG_TRY(write_file(job, (mg_traced_file)file));
    }
    return MAPGEN_OK;
}
