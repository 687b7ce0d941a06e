/* Keeping the history of the layers small. Each layer is cut into square cells. A redraw is stored
 * as the cells that changed, and each picture that a cell ever has, a *patch*, is stored once. */
#ifndef MG_PATCHES_H
#define MG_PATCHES_H

#include "picture/minimap/files.h"

enum {
    MG_PATCH_SIDE = 16,
    MG_PATCHES_IN_A_SHEET = 512, /* one below another */
    MG_MOST_PATCHES = 512 * MG_PATCHES_IN_A_SHEET
};

typedef struct mg_patches {
    mg_pool pool;
    int size, across; /* of a layer, in pixels and in cells */
    int count;        /* patch 0 is the empty one */
    mg_hash by_content;
    int *shown[MG_MINIMAP_LAYERS]; /* by cell: its patch */
    uint32_t *sheet;               /* the one that is being filled */
    mg_strings sheets;             /* the full ones, as PNGs in base 64 */
} mg_patches;

/* Clear its pool whatever the status. */
mapgen_status mg_patches_begin(mg_patches *patches, int size, mapgen_report *report);
/* Writes a list of cell, patch, cell, patch... for what changed. Gives MAPGEN_OVER_LIMIT, and
 * reports nothing, past MG_MOST_PATCHES. */
mapgen_status mg_put_changes(mg_writer *json, mg_patches *patches, int layer,
                             const uint32_t *pixels, mapgen_report *report);
/* Adds the members that describe the patches. No change may follow. */
mapgen_status mg_put_sheets(mg_writer *json, mg_patches *patches, mapgen_report *report);

#endif
