/* A stream that writes into memory. Unlike open_memstream, it tells when memory ran out. */
#ifndef MG_STREAM_H
#define MG_STREAM_H

#include "base/text.h"
#include "platform/platform.h"

typedef struct mg_stream {
    FILE *file;
    mg_os_sink sink;
    mg_pool *pool;
    mg_text bytes; /* whole, and followed by a NUL, once it is closed. The pool owns them */
} mg_stream;

/* If this succeeds, the stream must stay where it is until it is closed. */
mapgen_status mg_stream_open(mg_pool *pool, mg_stream *stream);
/* Gives `status` unless that is MAPGEN_OK and some bytes were lost. */
mapgen_status mg_stream_close(mg_stream *stream, mapgen_status status);

#endif
