/* The parts of matching rows to the pieces that their points lie in. */
#ifndef MG_POINTS_H
#define MG_POINTS_H

#include "base/raster/pieces.h"
#include "derive/repair/sheet.h"

typedef struct mg_pointer {
    int row;
    int piece;
    mg_point at; /* in the piece: the row's point, unless that was moved */
} mg_pointer;

/* The points on one sheet. */
typedef struct mg_pointing {
    mg_pool scratch; /* owns the pointers and the pieces */
    mg_painting *painting;
    mg_sheet *sheet;
    mg_pieces pieces;
    MG_ARRAY(mg_pointer) pointers;
} mg_pointing;

/* Gives each point on a line, a letter or a mark the piece round it, with a note. One that stays
 * on ink is between two pieces that it could mean, or far from any. */
mapgen_status mg_move_points(mg_pointing *pointing);

/* Reports the gaps through which areas share pieces. `shared` has a pointer for each area in each
 * such piece, sorted by piece and then by row. */
mapgen_status mg_report_leaks(const mg_pointing *pointing, const mg_pointer *shared, int count);

static inline const mg_row *mg_row_of_pointer(const mg_pointing *pointing, mg_pointer pointer)
{
    return &pointing->painting->design->rows.at[pointer.row];
}

/* The row that names the pointer's area. */
static inline const mg_row *mg_main_row_of(const mg_pointing *pointing, mg_pointer pointer)
{
    const mg_design *design = pointing->painting->design;
    return &design->rows.at[mg_main_row(design, pointer.row)];
}

#endif
