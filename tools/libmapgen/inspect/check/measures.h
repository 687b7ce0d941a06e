/* Measurements of a map's mesh, taken once for all the checks. They need no paint, and hold for a
 * simplified mesh too. */
#ifndef MG_MEASURES_H
#define MG_MEASURES_H

#include "base/buckets.h"
#include "base/hash.h"
#include "model/map.h"

/* A piece of the mesh. */
typedef struct mg_piece_size {
    mg_box box;
    double pixels;
    double perimeter; /* in pixel sides */
    mg_point edge;    /* a pixel at its edge */
    int whole;        /* the first of the pieces that it joins across the seam, or itself */
} mg_piece_size;

/* Where two pieces of areas lie side by side: an arc, or a stretch of the seam. */
typedef struct mg_contact {
    int pieces[2], areas[2];
    int arc; /* or MG_NONE */
    int length;
    mg_point middle;
} mg_contact;

typedef struct mg_measures {
    mg_piece_size *sizes;
    mg_buckets pieces_by_area;
    int *largest_piece; /* by area */
    mg_box *boxes;      /* by area. One that crosses the seam reaches past the map's edge */
    MG_ARRAY(mg_contact) contacts;
    mg_hash longest_contact; /* by unordered pair of areas, even if they have no border */
    double usual_width;      /* the side of a square as large as the median tile */
} mg_measures;

/* The pool owns the measures. */
mapgen_status mg_measure_map(mg_pool *pool, mg_measures *measures, const mapgen_map *map);

/* NULL if the areas do not touch. */
const mg_contact *mg_longest_contact(const mg_measures *measures, int a, int b);

/* A pixel of the map beside a corner. */
mg_point mg_pixel_at_corner(const mapgen_map *map, mg_point corner);

/* On a map that wraps, the copy of a box that lies nearest to another. */
mg_box mg_box_beside(const mapgen_map *map, mg_box box, mg_box other);

#endif
