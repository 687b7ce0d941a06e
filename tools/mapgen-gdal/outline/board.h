/* The map that is being made, and the steps that make it, in their order. */
#ifndef OUTLINE_BOARD_H
#define OUTLINE_BOARD_H

#include "base/color.h"
#include "base/plane.h"
#include "outline/earth/view.h"
#include "outline/ground/grid.h"

#include <math.h>

/* A tile, a sea, a province or a region. */
typedef struct zone {
    const char *name, *code;
    mg_color color;
    int feature; /* the largest in it, which gives its name and its country; a sea has none */
    int parent;  /* a tile's province, a province's region, or MG_NONE */
    double pixels;
    mg_place middle; /* of its pixels */
    mg_point heart;  /* a pixel well inside a tile */
    bool is_lake, is_canal, is_coastal, has_center;
    int power; /* that holds it at the start, or MG_NONE */
    mg_unit unit;
    const char *unit_coast;
} zone;

typedef MG_ARRAY(zone) zone_list;

typedef struct board_power {
    const char *id, *name;
} board_power;

/* The labels of the overlay. */
enum {
    COUNTRY_BORDER,
    SHORELINE
};

typedef struct game_board {
    mg_pool *pool;    /* owns the board */
    mg_pool *scratch; /* cleared when the step ends */
    mapgen_report *report;
    const outline_request *request;
    const world_atlas *atlas;
    const map_view *view;
    uint64_t random;

    label_grid grid;
    mg_raster overlay;
    zone_list areas; /* by label */
    zone_list provinces, regions;
    contact_list borders;
    contact_list links;
    MG_ARRAY(board_power) powers;
} game_board;

typedef mapgen_status board_step(game_board *board);

/* ---- board.c ---- */

/* Runs a step with a scratch pool of its own. */
mapgen_status board_run(game_board *board, board_step *step);
/* The next of the seed's numbers, from 0 up to 1. */
double board_random(game_board *board);
zone new_zone(int feature);
/* Brings each area's `pixels` and `middle` up to date. */
mapgen_status measure_areas(game_board *board);
/* The side of a square as large as the median tile. */
mapgen_status usual_tile_width(game_board *board, double *width);
/* A value of the field of a zone's feature, as an index into the atlas's words, or MG_NONE. */
int word_of(const game_board *board, const zone *each, field_role role);
/* Which way a place lies from the middle of something `width` across: "North", or "Central". */
const char *compass(mg_place place, mg_place from, double width);
/* How many the call asks for, or else `usual`. */
int count_or(int asked, int usual);

static inline bool is_tile(const game_board *board, int area)
{
    return label_is(&board->grid, area, IS_TILE);
}

/* ---- ground/ ---- */

board_step draw_overlay;  /* while the labels are still features */
board_step choose_land;   /* each chosen feature in view becomes a tile */
board_step round_off;     /* --simplify */
board_step tidy_ground;   /* removes whatever is too thin or too small to be meant */
board_step merge_tiles;   /* --tiles */
board_step enlarge_tiles; /* gives each room for a marker */
board_step restore_tiles; /* one that others have covered comes back at its heart */
board_step cut_seas;
board_step mend_borders; /* later steps rely on every area having pixels after it */

/* ---- game/ ---- */

board_step add_passages; /* links and canals */
board_step form_groups;  /* provinces and regions */
board_step give_names;
board_step give_colors;
board_step place_centers;
board_step place_powers; /* these three wait for a trial build: see files/folder.c */
board_step name_powers;
board_step equip_powers;

#endif
