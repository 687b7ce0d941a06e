/* What each piece of the mesh is drawn as, and how much it matters to its area. */
#ifndef MG_PIECES_H
#define MG_PIECES_H

#include "base/buckets.h"
#include "picture/draw/style.h"

typedef enum mg_piece_rank {
    MG_MINOR_PIECE,
    MG_LARGE_PIECE,   /* could be taken for an area of its own */
    MG_JOINING_PIECE, /* gives its area a move that no larger piece shows */
    MG_MAIN_PIECE
} mg_piece_rank;

typedef struct mg_drawn_piece {
    int area; /* or MG_NONE. A speck of scenery has that of the tile round it */
    mg_surface surface;
    bool is_hatched;
    mg_piece_rank rank;
    double pixels;
    mg_box box; /* of its corners */
} mg_drawn_piece;

typedef struct mg_drawn_pieces {
    const mapgen_map *map; /* borrowed */
    mg_drawn_piece *at;
    int count;
    mg_drawn_piece unpainted;
    mg_buckets sides; /* by piece */
} mg_drawn_pieces;

/* The pool owns the pieces. */
mapgen_status mg_drawn_pieces_make(mg_pool *pool, mg_drawn_pieces *pieces, const mapgen_map *map,
                                   bool is_unpainted_water);

/* Accepts MG_NONE. */
static inline const mg_drawn_piece *mg_drawn_piece_at(const mg_drawn_pieces *pieces, int piece)
{
    return piece == MG_NONE ? &pieces->unpainted : &pieces->at[piece];
}

/* A place well inside a piece, in the map's pixels. */
mapgen_status mg_piece_middle(const mg_drawn_pieces *pieces, int piece, mg_place *middle);

/* In pixels, on a simplified map too. */
double mg_side_length(const mg_mesh *mesh, mg_side side);

/* The area on the other side, or MG_NONE. */
static inline int mg_area_across(const mapgen_map *map, mg_side side)
{
    return mg_map_area_of_piece(map, mg_side_piece(&map->mesh, mg_side_opposite(side)));
}

#endif
