/* A thread of its own redraws the line, so that it moves during a long stage too. */
#include "command.h"

#include "platform/platform.h"

#include <stdatomic.h>

enum {
    TICKS_A_SECOND = 10
};

static struct {
    mg_os_timer *timer; /* or NULL */
    int ticks;          /* the timer's thread owns them while it runs */
    _Atomic(const char *) stage;
} progress = {.stage = ""};

/* Work that takes less than a second shows nothing. */
static void show(void *unused)
{
    (void)unused;
    int ticks = ++progress.ticks;
    if (ticks >= TICKS_A_SECOND) {
        fprintf(stderr, "\r\033[K%s... %d.%d s", atomic_load(&progress.stage),
                ticks / TICKS_A_SECOND, ticks % TICKS_A_SECOND);
        fflush(stderr);
    }
}

void progress_start(void)
{
    if (!progress.timer && mg_os_is_terminal(stderr)) {
        progress.timer = mg_os_start_timer(1000 / TICKS_A_SECOND, show, NULL);
    }
}

void progress_set_stage(void *context, const char *stage)
{
    (void)context;
    progress.stage = stage;
}

void progress_stop(void)
{
    mg_os_stop_timer(progress.timer);
    progress.timer = NULL;
    if (progress.ticks >= TICKS_A_SECOND) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    progress.ticks = 0;
}
