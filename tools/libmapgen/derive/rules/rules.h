/* From finished sheets to the map model.
 *
 * An error in the map is reported and the work goes on, so that one run finds them all. */
#ifndef MG_RULES_H
#define MG_RULES_H

#include "base/raster/pieces.h"
#include "base/raster/tally.h"
#include "derive/repair/sheet.h"
#include "model/lookup.h"

/* A link with its names looked up. */
typedef struct mg_found_link {
    const mg_link *typed;
    int areas[2];
    const char *coasts[2]; /* or NULL */
    bool army, navy;
    bool whole; /* it removes the border itself, not just some moves */
} mg_found_link;

/* What the steps of this stage work on. */
typedef struct mg_rules {
    mg_pool *pool; /* owns all of this but the map */
    mg_painting *painting;
    const mg_design *design;
    mapgen_report *report;
    mapgen_map *map;

    MG_ARRAY(const mg_swatch *) swatch_of_area;
    mg_lookup areas;
    mg_names wrong_names; /* that have been reported */
    mg_raster faces;      /* the board, labelled by face */
    mg_raster by_piece;   /* the same, labelled by piece */
    int *largest_piece;   /* by face */

    /* The map's own mesh and outlines, or glued ones if it wraps. */
    mg_mesh mesh;
    mg_outlines outlines;
    bool *is_border;   /* by arc of that mesh */
    bool *is_crossing; /* the same: it lies where two drawn lines cross, and is only a corner */

    /* Pixels of a face under a painted province, and of a province under a painted region. */
    mg_tally faces_under_provinces, provinces_under_regions;

    MG_ARRAY(mg_found_link) links;
    MG_ARRAY(mg_move) painted_moves; /* before the links changed them; only if there are links */
    int *coast_list_of_area;         /* in the design, or MG_NONE */
    int *coast_of_side; /* for a split tile's sides that face a sea; otherwise MG_NONE */
} mg_rules;

/* Fills an empty map, and leaves in `rules` what the checks need to know of how it was made. Gives
 * MAPGEN_MAP_ERRORS only if there is nothing to put in it. */
mapgen_status mg_apply_rules(mg_rules *rules, mapgen_map *map, mg_painting *painting,
                             const mapgen_options *options);

/* The steps, in order. */
mapgen_status mg_give_ids(mg_painting *painting);
mapgen_status mg_make_areas(mg_rules *rules);
mapgen_status mg_make_groups(mg_rules *rules);
mapgen_status mg_make_geometry(mg_rules *rules, int threads);
mapgen_status mg_find_links(mg_rules *rules);
mapgen_status mg_find_crossings(mg_rules *rules);
mapgen_status mg_make_borders(mg_rules *rules);
mapgen_status mg_find_islands(mg_rules *rules);
mapgen_status mg_mark_coastal(mg_rules *rules);
mapgen_status mg_mark_centers(mg_rules *rules);
mapgen_status mg_make_coasts(mg_rules *rules);
mapgen_status mg_make_moves(mg_rules *rules);
mapgen_status mg_apply_links(mg_rules *rules);
mapgen_status mg_set_up_start(mg_rules *rules);

/* ---- Shared by the steps ---- */

/* The sheet's shapes that show, by kind, then RGB value, then first pixel. */
typedef MG_ARRAY(mg_swatch *) mg_shapes;
mapgen_status mg_list_shapes(mg_pool *pool, mg_shapes *shapes, const mg_sheet *sheet);

/* The n of an id such as TILE_n for that kind, or 0. */
int mg_id_number(const char *id, mg_kind kind);
/* Raises the highest number of the kind that the id spells, if any. Accepts NULL. */
void mg_count_id(int highest[MG_KIND_COUNT], const char *id);
mapgen_status mg_note_unpinned_mentions(mg_painting *painting, const mg_shapes *shapes);
mapgen_status mg_make_id(mg_pool *pool, const char **id, mg_kind kind, int number);

/* A row with no cells stands in for a missing one. */
const mg_row *mg_row_at(const mg_rules *rules, int row);
const mg_row *mg_row_of_area(const mg_rules *rules, int area);
mapgen_status mg_keep_properties(mg_rules *rules, const char *id, const mg_row *row);

/* Looks up a typed name. If it fits no area, or two, `*area` is MG_NONE. That is reported once for
 * a name. */
mapgen_status mg_find_area(mg_rules *rules, const char *text, mg_origin origin, int *area);
/* The same for one of an area's coasts. A NULL name is right only if it has none. */
mapgen_status mg_find_coast(mg_rules *rules, int tile, const char *name, mg_origin origin,
                            int *coast);

/* Warns if the name of a new power, province or region is a word such as "none" or "yes". */
mapgen_status mg_check_new_name(mg_rules *rules, const char *text, const char *what,
                                mg_origin origin);

/* The area across a side of the rules' mesh, if there is a border with it; otherwise MG_NONE. */
int mg_neighbour_across(const mg_rules *rules, mg_side side);
/* Adds a move, unless an area that has none is at either end. */
mapgen_status mg_add_move(mg_rules *rules, mg_move move);

/* A sea that navies sail, not a lake. Accepts MG_NONE. */
static inline bool mg_is_open_sea(const mapgen_map *map, int area)
{
    return area != MG_NONE && map->areas.at[area].kind == MG_SEA && !map->areas.at[area].impassable;
}

static inline bool mg_is_tile(const mapgen_map *map, int area)
{
    return area != MG_NONE && area < map->areas.count && map->areas.at[area].kind == MG_TILE;
}

static inline bool mg_has_moves(const mg_area *area)
{
    return !area->impassable && area->of_sea == MG_NONE;
}

/* Rounds to the model's thousandths. */
mg_place mg_round_place(double x, double y);

#endif
