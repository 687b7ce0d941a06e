/* The inside of a batch, and the steps that differ between the disk and memory. */
#ifndef MG_OUTPUTS_H
#define MG_OUTPUTS_H

#include "base/hash.h"
#include "base/stream.h"
#include "write/batch.h"

#include <stdatomic.h>

/* A thread that syncs a draft while more is written to it. */
typedef struct mg_background_sync {
    mg_os_thread *thread; /* or NULL */
    atomic_bool is_busy;
    int error; /* the system tells of each failure only once, so it is kept */
} mg_background_sync;

/* A thread that writes a draft while the caller goes on. */
typedef struct mg_filler {
    mg_os_thread *thread; /* or NULL */
    mg_draft_fn *fill;
    void *context;
    mapgen_status status;
    mapgen_report report;
} mg_filler;

typedef struct mg_output {
    mg_draft draft;     /* first, so that a draft leads to its output. No file once it is closed */
    const char *target; /* the one spelling of its path: absolute, with its links followed */
    bool is_committed;
    mg_filler filler;

    /* On disk. */
    const char *folder; /* of the target */
    mg_background_sync sync;

    /* In memory. */
    mg_pool pool; /* owns `key` and the stream's bytes, until the commit hands them over */
    const char *key;
    mg_stream stream;
    bool has_lost_bytes;
} mg_output;

typedef struct mg_locked_folder {
    const char *path;
    mg_os_folder *lock;
} mg_locked_folder;

/* The steps in the life of an output. */
typedef struct mg_destination {
    /* Sets the target, or refuses a place that cannot take a file. */
    mapgen_status (*locate)(mapgen_batch *batch, mg_output *output, const mg_strings *inputs,
                            mapgen_report *report);
    mapgen_status (*open)(mapgen_batch *batch, mg_output *output, mapgen_report *report);
    /* Closes a draft that is whole, if that is safe. */
    mapgen_status (*set_aside)(mapgen_batch *batch, mg_output *output, mapgen_report *report);
    /* Does all that may fail, so that as little as possible is left for `publish`. */
    mapgen_status (*finish)(mapgen_batch *batch, mg_output *output, mapgen_report *report);
    /* Puts the draft in its place. Gives 0 or an errno value. */
    int (*publish)(mapgen_batch *batch, mg_output *output);
    /* Frees what the output holds, and discards it unless it is committed. */
    void (*release)(mg_output *output);
    /* As mg_draft_read_back. */
    bool (*read_back)(mg_pool *pool, mg_bytes *bytes, mg_output *output, size_t limit);
} mg_destination;

extern const mg_destination mg_to_disk, mg_to_memory;

struct mapgen_batch {
    mg_pool pool;
    mapgen_files *files; /* borrowed; MG_DISK for the disk */
    const mg_destination *destination;
    MG_ARRAY(mg_output *) outputs;
    MG_ARRAY(mg_locked_folder) locked_folders;
    mg_hash folder_by_key; /* among those */
    mg_hash target_keys;   /* of the outputs */
    mapgen_files *drafted; /* in memory: an empty file for each target. NULL before the first */
    mg_strings made_folders, stale_files;
    mg_strings indexed; /* the inputs that `input_keys` is for; only compared */
    mg_hash input_keys;
    int next_number;
    int outputs_before_call;
    const mg_output *unfinished; /* or NULL */
};

/* One spelling for a file that may not exist yet. Gives `path` itself if its folder is missing from
 * the disk. The batch owns it. */
mapgen_status mg_batch_resolve(mapgen_batch *batch, const char **resolved, const char *path);

/* Flushes a draft that is open on disk, and has the system start to save it. */
mapgen_status mg_flush_to_disk(const mg_draft *draft, mapgen_report *report);

/* Refuses an output whose path goes through a link that lies in the folder of one of `inputs`
 * and leads out of it. The pool is for scratch. */
mapgen_status mg_check_output_links(mg_pool *pool, const char *path, const mg_strings *inputs,
                                    mapgen_report *report);

#endif
