/* The map as a list of fills and strokes. The backgrounds show only this, and a game's pictures are
 * drawn on top of it. */
#ifndef MG_MAP_DRAWING_H
#define MG_MAP_DRAWING_H

#include "picture/draw/draw_op.h"
#include "picture/draw/style.h"

/* A fill for some areas, which are all tiles or all seas. */
typedef struct mg_tint {
    mg_color color;
    double opacity;
    bool is_at_sea;
} mg_tint;

typedef struct mg_drawing_plan {
    int width, height; /* of the picture, to which the map is stretched */
    bool has_groups;   /* whether the borders of provinces and regions are wanted */
    const mg_tint *tints;
    int tint_count;
    const int *tint_of_area; /* MG_NONE for none */
} mg_drawing_plan;

typedef struct mg_map_drawing {
    mg_draw_ops base; /* from the bottom up: all that lies under the borders on land */
    mg_draw_op lines[MG_LINE_COUNT];
    mg_draw_op centers[2];
} mg_map_drawing;

/* The style must already be scaled. The pool owns the drawing, whose paths are all indexed by
 * band. */
mapgen_status mg_make_map_drawing(mg_pool *pool, mg_map_drawing *drawing, const mapgen_map *map,
                                  const mg_style *style, const mg_drawing_plan *plan);

#endif
