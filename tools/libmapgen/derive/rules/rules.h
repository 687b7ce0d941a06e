/* From finished sheets to the map model.
 *
 * An error in the map is reported and the work goes on, so that one run finds them all. */
#ifndef MG_RULES_H
#define MG_RULES_H

#include "base/raster/pieces.h"
#include "base/raster/tally.h"
#include "derive/repair/sheet.h"
#include "model/lookup.h"

/* The anchors of the provinces or of the regions, which a later build may take over. */
typedef struct mg_group_anchors {
    mg_pool pool;
    mg_key key; /* of the pixels and the memberships that they were found from */
    mg_place *at;
} mg_group_anchors;

/* A tile that another lists under one of its coasts, as along a river. */
typedef struct mg_river {
    mg_origin origin;
    int tiles[2];          /* the one that lists, and the one that is listed */
    const char *coasts[2]; /* as typed; the second may be NULL */
} mg_river;

/* What the steps of this stage work on. */
typedef struct mg_rules {
    mg_pool *pool; /* owns the rest, but for the inputs and the results */
    const mg_painting *painting;
    const mg_design *design;
    mapgen_report *report;

    /* The results, in the map's pool. */
    mapgen_map *map;
    mg_provenance *provenance;
    mg_group_anchors *group_anchors; /* two, which own themselves and are brought up to date */

    mg_lookup areas;
    mg_names wrong_names; /* that have been reported */
    mg_pieces pieces;     /* of the provenance's faces */
    int *largest_piece;   /* by face */

    /* The map's own mesh and outlines, or glued ones if it wraps. */
    mg_mesh mesh;
    mg_outlines outlines;
    bool *is_border;    /* by arc of that mesh */
    int *coast_of_side; /* for a split tile's sides that face a sea; otherwise MG_NONE */

    MG_ARRAY(mg_river) rivers;
} mg_rules;

/* Fills an empty map and the rest of its provenance, given the first seven fields. Gives
 * MAPGEN_MAP_ERRORS only if there are no tiles, and then the map has no areas. */
mapgen_status mg_apply_rules(mg_rules *rules, const mapgen_options *options);

/* The steps, in order. */
mapgen_status mg_list_shapes(mg_rules *rules);
mapgen_status mg_note_unpinned_mentions(mg_rules *rules);
mapgen_status mg_make_areas(mg_rules *rules);
mapgen_status mg_make_groups(mg_rules *rules);
mapgen_status mg_make_geometry(mg_rules *rules, int threads);
mapgen_status mg_find_links(mg_rules *rules);
mapgen_status mg_make_borders(mg_rules *rules);
mapgen_status mg_find_islands(mg_rules *rules);
mapgen_status mg_mark_coastal(mg_rules *rules);
mapgen_status mg_mark_centers(mg_rules *rules);
mapgen_status mg_make_coasts(mg_rules *rules);
mapgen_status mg_make_moves(mg_rules *rules);
mapgen_status mg_make_river_moves(mg_rules *rules);
mapgen_status mg_apply_links(mg_rules *rules);
mapgen_status mg_set_up_start(mg_rules *rules);

/* ---- Shared by the steps ---- */

static inline const mg_swatch *mg_swatch_of(const mg_rules *rules, const mg_shape *shape)
{
    return &rules->painting->sheets[mg_level_of_kind(shape->kind)].swatches.at[shape->swatch];
}

mapgen_status mg_keep_properties(mg_rules *rules, const char *id, const mg_row *row);

/* Looks up a typed name. If it fits no area, or two, `*area` is MG_NONE. That is reported once for
 * a name. */
mapgen_status mg_find_area(mg_rules *rules, const char *text, mg_origin origin, int *area);
/* The same for a name that may carry a coast, as "Spain/nc" does, unless it is itself an area's
 * name. `*coast` is NULL or points into the text. */
mapgen_status mg_find_place(mg_rules *rules, const char *text, mg_origin origin, int *area,
                            const char **coast);
/* The same for one of an area's coasts. A NULL name is right only if it has none. */
mapgen_status mg_find_coast(mg_rules *rules, int tile, const char *name, mg_origin origin,
                            int *coast);

/* Warns if the name of a new power, province or region is a word such as "none" or "yes". */
mapgen_status mg_check_new_name(mg_rules *rules, const char *text, const char *what,
                                mg_origin origin);

static inline int mg_area_of_side(const mg_rules *rules, mg_side side)
{
    return mg_map_area_of_piece(rules->map, mg_side_piece(&rules->mesh, side));
}

/* Whether an arc of the rules' mesh lies where two drawn lines cross, and so is only a corner. */
bool mg_is_crossing(const mg_rules *rules, int arc);
/* The area across a side of the rules' mesh, if there is a border with it; otherwise MG_NONE. */
int mg_neighbour_across(const mg_rules *rules, mg_side side);
/* Adds a move, unless an area that has none is at either end. */
mapgen_status mg_add_move(mg_rules *rules, mg_move move);

#endif
