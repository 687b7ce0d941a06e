#include "base/jobs.h"

#include "platform/platform.h"

#include <stdatomic.h>

enum {
    MOST_THREADS = 64
};

typedef struct outcome {
    mapgen_status status;
    mapgen_report report;
} outcome;

typedef struct queue {
    mg_job_fn *job;
    void *context;
    int count;
    atomic_int next;
    outcome *outcomes;
} queue;

static void work(void *argument)
{
    queue *jobs = argument;
    for (int i = jobs->next++; i < jobs->count; i = jobs->next++) {
        jobs->outcomes[i].status = jobs->job(jobs->context, i, &jobs->outcomes[i].report);
    }
}

/* The calling thread works too, so a thread that cannot be started only costs time. */
static void work_on_threads(queue *jobs, int threads)
{
    mg_os_thread *workers[MOST_THREADS];
    int wanted = mg_min(mg_min(threads, jobs->count), MOST_THREADS) - 1;
    int started = 0;
    while (started < wanted && (workers[started] = mg_os_start_thread(work, jobs))) {
        started++;
    }
    work(jobs);
    for (int i = 0; i < started; i++) {
        mg_os_join_thread(workers[i]);
    }
}

mapgen_status mg_run_jobs(int threads, int count, mg_job_fn *job, void *context,
                          mapgen_report *report)
{
    mg_pool scratch = {0};
    queue jobs = {.job = job, .context = context, .count = count};
    MG_TRY(MG_NEW(&scratch, jobs.outcomes, count));
    work_on_threads(&jobs, threads);

    mapgen_status status = MAPGEN_OK;
    for (int i = 0; i < count; i++) {
        mapgen_status absorbed = mg_report_absorb(report, &jobs.outcomes[i].report);
        if (status == MAPGEN_OK) {
            status = absorbed == MAPGEN_OK ? jobs.outcomes[i].status : absorbed;
        }
    }
    mg_pool_clear(&scratch);
    return status;
}
