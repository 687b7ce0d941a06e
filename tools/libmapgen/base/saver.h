/* Forcing a file to disk while more is written, so that little is left to wait for at the end. */
#ifndef MG_SAVER_H
#define MG_SAVER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* A zeroed saver is idle. It must stay in place, and its file open, until it has been waited for.
 */
typedef struct mg_saver {
    pthread_t thread;
    bool has_thread;
    atomic_bool is_busy;
    int descriptor;
    int error;
} mg_saver;

/* Returns at once. False if the saver is busy, or if no thread can be started. */
bool mg_saver_start(mg_saver *saver, int descriptor);

/* Gives the errno of any failure, or 0. The system tells of each failure only once, so this counts
 * even if the file is forced out again. */
int mg_saver_wait(mg_saver *saver);

#endif
