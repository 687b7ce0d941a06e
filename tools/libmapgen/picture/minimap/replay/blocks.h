/* Keeping the history of the layers small. Each layer is cut into square cells. A redraw is stored
 * as the cells that changed, and each picture that a cell ever has, a *block*, is stored once. */
#ifndef MG_BLOCKS_H
#define MG_BLOCKS_H

#include "picture/minimap/files.h"

enum {
    MG_BLOCK_SIDE = 16,
    MG_BLOCKS_IN_A_SHEET = 512, /* one below another */
    MG_MOST_BLOCKS = 512 * MG_BLOCKS_IN_A_SHEET
};

typedef struct mg_blocks {
    mg_pool pool;
    int size, across; /* of a layer, in pixels and in cells */
    int count;        /* block 0 is the empty one */
    mg_hash by_content;
    int *shown[MG_MINIMAP_LAYERS]; /* by cell: its block */
    uint32_t *sheet;               /* the one that is being filled */
    mg_strings sheets;             /* the full ones, as PNGs in base 64 */
} mg_blocks;

/* Clear its pool whatever the status. */
mapgen_status mg_blocks_begin(mg_blocks *blocks, int size, mapgen_report *report);
/* Writes a list of cell, block, cell, block... for what changed. Gives MAPGEN_OVER_LIMIT, and
 * reports nothing, past MG_MOST_BLOCKS. */
mapgen_status mg_put_changes(mg_writer *json, mg_blocks *blocks, int layer, const uint32_t *pixels,
                             mapgen_report *report);
/* Adds the members that describe the blocks. No change may follow. */
mapgen_status mg_put_sheets(mg_writer *json, mg_blocks *blocks, mapgen_report *report);

#endif
