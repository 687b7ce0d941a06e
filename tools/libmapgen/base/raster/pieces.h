/* The pieces of a raster: pixels of one label, joined side to side. */
#ifndef MG_PIECES_H
#define MG_PIECES_H

#include "base/raster/raster.h"

typedef struct mg_piece {
    int label; /* MG_NONE has pieces too */
    mg_point first;
    int64_t pixels;
} mg_piece;

typedef struct mg_pieces {
    mg_piece *at; /* in the reading order of their first pixels */
    int count;
    int *of_run;
} mg_pieces;

/* With `wrap`, the left edge meets the right. The pool owns the pieces. */
mapgen_status mg_pieces_find(mg_pool *pool, mg_pieces *pieces, const mg_raster *raster, bool wrap);
void mg_pieces_release(mg_pool *pool, mg_pieces *pieces);

/* MG_NONE for a pixel that has no label or is outside the raster. */
int mg_piece_at(const mg_pieces *pieces, const mg_raster *raster, int x, int y);

/* The largest piece of each label from 0 up, the first if several tie, or MG_NONE. The pool owns
 * `*largest`. */
mapgen_status mg_pieces_largest(mg_pool *pool, int **largest, const mg_pieces *pieces,
                                int label_count);

/* The length of each piece's outline, in pixel sides. The pool owns `*sides`. */
mapgen_status mg_pieces_measure(mg_pool *pool, int64_t **sides, const mg_pieces *pieces,
                                const mg_raster *raster);

/* Sets solid[label] for each label that has a block of 2 x 2 pixels. */
void mg_find_solid_labels(const mg_raster *raster, bool *solid);

#endif
