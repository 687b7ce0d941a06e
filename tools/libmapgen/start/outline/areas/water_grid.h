/* The water as coarse cells, on which the borders between seas are smoothed: they straighten, meet
 * the shore at right angles, and move to where the water is narrowest. */
#ifndef MG_WATER_GRID_H
#define MG_WATER_GRID_H

#include "base/memory.h"

typedef struct mg_water_cell {
    float weight;      /* what its water is worth to the game; 0 if it has none */
    float east, south; /* how freely water passes to the next cell, from 0 to 1 */
    int sea;           /* or MG_NONE */
    float lead;        /* that sea's score less the next one's: 0 on a border */
} mg_water_cell;

/* The outermost cells are dry. */
typedef struct mg_water_grid {
    int columns, rows;
    mg_water_cell *cells;
    int sea_count;
    double sea_width; /* of an average sea, in cells */
} mg_water_grid;

/* The pool owns what the work needed. */
mapgen_status mg_water_smooth(mg_pool *pool, mg_water_grid *water);
/* The sea at a place, in cells from the middle of the first. MG_NONE where there is none near. */
int mg_water_sea_at(const mg_water_grid *water, double column, double row);

#endif
