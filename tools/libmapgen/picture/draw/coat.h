/* One colour laid over a whole picture. */
#ifndef MG_COAT_H
#define MG_COAT_H

#include "base/color.h"
#include "picture/draw/paths.h"

typedef enum mg_coat_kind {
    MG_COAT_ALL,   /* covers everything, and is opaque */
    MG_COAT_FILL,  /* what lies to the right of the lines, which in their order form loops */
    MG_COAT_STROKE /* the lines, with round ends. They are already cut into dashes */
} mg_coat_kind;

typedef struct mg_coat {
    mg_coat_kind kind;
    mg_paths paths;
    mg_color color;
    double opacity;
    double width;  /* of a stroke */
    bool is_faint; /* so like what lies under it that a coarser edge does not show */
} mg_coat;

typedef MG_ARRAY(mg_coat) mg_coats;

#endif
