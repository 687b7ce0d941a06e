/* A state laid out on a picture: where each unit stands, and in what colour. */
#ifndef MG_LAYOUT_H
#define MG_LAYOUT_H

#include "base/raster/raster.h"
#include "picture/game/state.h"
#include "picture/render/fill/coloring.h"
#include "picture/render/play/clutter.h"
#include "picture/render/play/symbols.h"

/* A unit as it is shown. */
typedef struct mg_placed_unit {
    int power;
    mg_unit unit;
    mg_place at;
    bool is_dislodged;
    int count; /* 0 if none is shown */
    int coast; /* or MG_NONE */
} mg_placed_unit;

enum {
    MG_DIRECTIONS = 12
};

/* What orders take up in an area, so that its center and buildings can keep clear. */
typedef struct mg_order_marks {
    double radius;       /* of the outermost ring */
    unsigned directions; /* a bit for each that a line takes, clockwise from the right */
    int arrivals;        /* how many moves end there */
    bool is_entered;     /* one of them succeeded */
    bool has_bounce;     /* one of them is shown as bounced */
    bool is_marked;      /* an outcome is shown at its anchor */
} mg_order_marks;

typedef struct mg_layout {
    mg_artist artist;
    mg_scene *scene;
    const mg_style *style;
    const mapgen_map *map;
    const mapgen_state *state;
    mapgen_view view;
    mg_coloring coloring;
    bool is_on_art;
    mg_clutter clutter; /* made by mg_load_art */

    /* The scene's pool owns the rest. */
    mg_raster faces;  /* in the map's pixels */
    mg_color *colors; /* by power */
    MG_ARRAY(mg_placed_unit) placed_units;
    int *standing, *dislodged; /* by area: one of `placed_units`, or MG_NONE */
    mg_order_marks *marks;     /* by area */
    mg_map_drawing drawing;    /* made by mg_draw_map */
} mg_layout;

/* It comes before the laying out, and fails if the art is unusable. */
mapgen_status mg_load_art(mg_layout *layout, mapgen_report *report);
/* Fills in all that follows `clutter`. It fails if the style names a power that is unknown. */
mapgen_status mg_lay_out(mg_layout *layout, mapgen_report *report);
mapgen_status mg_choose_colors(mg_layout *layout, mapgen_report *report);

/* `power` may be MG_NONE. */
mg_color mg_layout_color(const mg_layout *layout, int power);
/* The power whose tint an area takes, or MG_NONE. */
int mg_layout_holder(const mg_layout *layout, int area);

/* From the map's pixels to the picture's. */
mg_place mg_layout_place(const mg_layout *layout, mg_place place);
/* The anchor of an area or a coast. On art, it is moved off any lettering. */
mg_place mg_layout_anchor(const mg_layout *layout, mg_location location);
/* That of the coast if it has one, else of the unit that stands there, else the anchor. */
mg_place mg_layout_position(const mg_layout *layout, mg_location location);
/* `place`, or its twin beyond the seam of a wrapping map if that is nearer to `from`. */
mg_place mg_layout_toward(const mg_layout *layout, mg_place from, mg_place place);
/* The area under a place of the picture, or MG_NONE. */
int mg_layout_area_at(const mg_layout *layout, mg_place place);
/* Whether a box of the picture lies wholly in the area. */
bool mg_layout_holds(const mg_layout *layout, int area, mg_rect box);

/* Notes that a line runs from one area to another. */
void mg_layout_note_line(const mg_layout *layout, mg_polyline line, int from, int to);

/* On art, it draws only the marks. */
mapgen_status mg_draw_map(mg_layout *layout, mapgen_report *report);
mapgen_status mg_tint_art(const mg_layout *layout);
/* Each adds to the scene, whose status tells of a failure. Centers and buildings (sites) come
 * last. */
void mg_draw_units(mg_layout *layout);
void mg_draw_orders(mg_layout *layout);
void mg_draw_sites(mg_layout *layout);

#endif
