/* The headers of a deflate stream's blocks. */
#ifndef MG_BLOCKS_H
#define MG_BLOCKS_H

#include "source/pictures/inflate/bits.h"

enum {
    MG_END_OF_BLOCK = 256,
    MG_LENGTH_SYMBOLS = 286, /* with the literals and the end */
    MG_DISTANCE_SYMBOLS = 30
};

typedef struct mg_block_codes {
    mg_huffman lengths, distances;
} mg_block_codes;

typedef struct mg_blocks {
    const mg_block_codes *codes; /* NULL outside a block of codes */
    unsigned stored_left;        /* of a block of plain bytes */
    bool is_last;
    mg_block_codes fixed, dynamic;
} mg_blocks;

/* Prepares zeroed blocks. */
void mg_blocks_begin(mg_blocks *blocks);
mapgen_status mg_blocks_open_next(mg_blocks *blocks, mg_bits *from);

#endif
