/* The map as a list of fills and strokes. The backgrounds show only this, and a game's pictures are
 * drawn on top of it. */
#ifndef MG_MAP_DRAWING_H
#define MG_MAP_DRAWING_H

#include "picture/draw/marks.h"
#include "picture/draw/pieces.h"

/* A fill for some areas, which are all tiles or all seas. */
typedef struct mg_tint {
    mg_color color;
    mg_color frontier_color; /* of a band inside its edge, on land */
    double opacity;
    bool is_at_sea;
    bool has_ripples; /* in the same colour, but opaque */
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
    int water_count;  /* of those, the first, which are the bare sea */
    mg_draw_op lines[MG_LINE_COUNT];
    mg_draw_ops marks; /* above those borders: patterns, separate coasts, barriers and links */
    mg_draw_ops sites; /* centers and badges, where they lie if no unit is in the way */

    /* For the labels and the legend. */
    mg_drawn_pieces pieces;
    mg_paths *shores; /* by coast */
    mg_drawn_links links;
} mg_map_drawing;

static inline mg_color mg_coast_color(const mg_style *style, const mapgen_map *map, int coast)
{
    return style->coasts
        .colors[(coast - mg_map_coasts_of(map, map->coasts.at[coast].area).first) % 2];
}

/* The style must already be scaled. The pool owns the drawing, whose paths are all indexed by
 * band. */
mapgen_status mg_make_map_drawing(mg_pool *pool, mg_map_drawing *drawing, const mapgen_map *map,
                                  const mg_style *style, const mg_drawing_plan *plan,
                                  mapgen_report *report);

#endif
