/* OpenRaster files: a ZIP archive of PNG layers, which stack.xml describes. */
#ifndef MG_ORA_H
#define MG_ORA_H

#include "source/layered/stack.h"

typedef struct mg_ora {
    int width, height;
    mg_stack stack;
} mg_ora;

/* Reads stack.xml into the input's pool. */
mapgen_status mg_ora_read_stack(const mg_input *input, mg_ora *image);

#endif
