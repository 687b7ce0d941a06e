/* Segments, which start as cells and are merged until each is an area or scenery, and the
 * boundaries between them. */
#ifndef MG_SEGMENT_GRAPH_H
#define MG_SEGMENT_GRAPH_H

#include "start/trace/segment/cells.h"

/* What a segment turns out to be. */
typedef enum mg_fate {
    MG_UNDECIDED,
    MG_DISSOLVED, /* a line or a speck, which its neighbours share out */
    MG_SCENERY
} mg_fate;

typedef struct mg_segment {
    int pixels;
    int outline;   /* the length of its boundaries */
    int at_edge;   /* the length of the picture's edge that it has */
    int corners;   /* a bit for each corner of the picture that it has */
    int clearance; /* the greatest that it has, which is at `middle` */
    mg_point middle;
    mg_box box;      /* all four edges are inside it */
    double color[3]; /* of its ground, in which open places count for more */
    double weight;   /* of that colour */
    /* Sums of the squares and the product of the changes in brightness across and down, over
     * `sampled` pixels that are clear of lines. */
    double across, down, both;
    int sampled, uneven; /* `uneven` of them change at all */
    int area;            /* or MG_NONE */
    mg_fate fate;
    bool is_patterned;
    bool is_water;
    bool is_kind_close; /* whether it might well be of the other kind */
} mg_segment;

/* What a pixel side between two segments lies on. */
typedef enum mg_support {
    MG_ON_NOTHING,
    MG_ON_LINE,
    MG_ON_CLUTTER, /* a line, or lettering that touches one */
    MG_ON_LETTER,
    MG_ON_HINT, /* a faint stroke or a step */
    MG_SUPPORT_COUNT
} mg_support;

typedef struct mg_boundary {
    int a, b;
    int length;
    int on[MG_SUPPORT_COUNT];
    int gap;     /* the greatest clearance along it */
    mg_point at; /* there, if it has any */
} mg_boundary;

typedef struct mg_graph {
    mg_pool *pool; /* owns the arrays */
    const mg_lines *lines;
    int count;
    mg_segment *segments; /* by cell. Only those that are their own parents are in use. */
    int *parents;
    MG_ARRAY(mg_boundary) boundaries;
    int tolerance; /* the contrast up to which two fills are alike */
    int typical;   /* the pixels in an area of middling size */
} mg_graph;

mapgen_status mg_make_segments(mg_pool *pool, mg_graph *graph, const mg_cells *cells,
                               const mg_lines *lines, const mg_bitmap *picture);

/* The segment that a cell, or an earlier segment, is now part of. */
mg_segment *mg_segment_of(const mg_graph *graph, int cell);

/* Joins those two, unless they are one already or are different areas. Gives whether it did. */
bool mg_merge_two(mg_graph *graph, int a, int b);
/* After merges, leaves one boundary between each two segments that touch. */
mapgen_status mg_update_boundaries(mg_graph *graph);

uint32_t mg_segment_color(const mg_segment *segment);

static inline bool mg_is_segment(const mg_graph *graph, int index)
{
    return graph->parents[index] == index;
}

static inline int mg_segment_contrast(const mg_segment *a, const mg_segment *b)
{
    return mg_contrast(mg_segment_color(a), mg_segment_color(b));
}

static inline bool mg_are_alike(const mg_graph *graph, const mg_segment *a, const mg_segment *b)
{
    return mg_segment_contrast(a, b) <= graph->tolerance || (a->is_patterned && b->is_patterned);
}

#endif
