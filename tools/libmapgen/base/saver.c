#include "base/saver.h"

#include <errno.h>
#include <unistd.h>

static void *save(void *argument)
{
    mg_saver *saver = argument;
    if (fdatasync(saver->descriptor) != 0) {
        saver->error = errno;
    }
    saver->is_busy = false;
    return NULL;
}

bool mg_saver_start(mg_saver *saver, int descriptor)
{
    if (saver->is_busy || mg_saver_wait(saver) != 0) {
        return false;
    }
    saver->descriptor = descriptor;
    saver->is_busy = true;
    saver->has_thread = pthread_create(&saver->thread, NULL, save, saver) == 0;
    if (!saver->has_thread) {
        saver->is_busy = false;
    }
    return saver->has_thread;
}

int mg_saver_wait(mg_saver *saver)
{
    if (saver->has_thread) {
        pthread_join(saver->thread, NULL);
        saver->has_thread = false;
    }
    return saver->error;
}
