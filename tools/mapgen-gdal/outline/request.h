/* The arguments of mapgen outline. */
#ifndef OUTLINE_REQUEST_H
#define OUTLINE_REQUEST_H

#include "command.h"
#include "start/outline/outline.h"

/* The arguments own the text, which is NULL where none was given. */
typedef struct outline_call {
    mg_outline_request request;
    const char *layer, *source_crs;
    bool is_quiet;
} outline_call;

/* Says what is wrong with the call, if anything, and gives an exit code. */
int read_outline_call(outline_call *call, const argument *arguments, int count);

#endif
