/* Two maps side by side: which row of one is which row of the other, and what has changed. */
#ifndef MG_COMPARISON_H
#define MG_COMPARISON_H

#include "base/raster/tally.h"
#include "base/report.h"
#include "inspect/diff/changes.h"

typedef enum mg_age {
    MG_BEFORE,
    MG_AFTER,
    MG_AGE_COUNT
} mg_age;

/* The rows of one table in the two maps. */
typedef struct mg_pairing {
    int counts[MG_AGE_COUNT];
    int *partners[MG_AGE_COUNT]; /* each row's row in the other map, or MG_NONE */
} mg_pairing;

/* How the old map is laid over the new one. */
typedef struct mg_fitting {
    mg_point shift;
    bool is_stretched; /* to the new map's size; then there is no shift */
} mg_fitting;

typedef struct mg_extent {
    int64_t pixels;
    mg_point first;
} mg_extent;

/* The pixels of a table's rows. */
typedef struct mg_overlay {
    mg_extent *whole[MG_AGE_COUNT]; /* each in its own map */
    mg_extent *fitted;              /* the old rows in the new map's frame */
    mg_tally tally;                 /* of those with the new rows */
} mg_overlay;

typedef struct mg_comparison {
    mg_pool pool; /* owns all but the maps and the diff */
    const mapgen_map *maps[MG_AGE_COUNT];
    mg_rows rows[MG_AGE_COUNT]; /* each with a pool of its own */
    mapgen_diff *diff;

    mg_raster rasters[MG_AGE_COUNT]; /* labelled by face; both have the new map's size */
    bool is_simplified;              /* then a raster is only near the truth */
    mg_fitting fitting;
    mg_tally face_overlaps;

    /* Borders and moves count as the map holds them, once for both directions. */
    mg_pairing pairings[MG_TABLE_COUNT];
    mg_overlay overlays[MG_TABLE_COUNT]; /* of the tables that have shapes */
    bool *is_reshaped[MG_TABLE_COUNT];   /* of those too, by new row */
} mg_comparison;

static inline mg_age mg_other_age(mg_age age)
{
    return age == MG_BEFORE ? MG_AFTER : MG_BEFORE;
}

/* What became of a row that only the map of this age has. */
static inline mg_action mg_lone_action(mg_age age)
{
    return age == MG_BEFORE ? MG_REMOVED : MG_ADDED;
}

static inline int mg_partner(const mg_comparison *both, mg_table_id table, mg_age age, int row)
{
    return both->pairings[table].partners[age][row];
}

static inline bool mg_is_resized(const mg_comparison *both)
{
    const mapgen_map *old = both->maps[MG_BEFORE];
    const mapgen_map *new = both->maps[MG_AFTER];
    return old->width != new->width || old->height != new->height;
}

/* ---- pairing.c ---- */

/* Starts a table's pairing, with no row paired. */
mapgen_status mg_pairing_begin(mg_comparison *both, mg_table_id table, int old_count,
                               int new_count);
/* Does nothing if either row has a partner. */
void mg_pair(mg_pairing *pairing, int old_row, int new_row);

/* Makes a row's key in the comparison's pool, or leaves it NULL to pass over the row. */
typedef mapgen_status mg_key_fn(mg_comparison *both, mg_table_id table, mg_age age, int row,
                                const char **key);
/* Pairs two rows that have no partner yet if they have a key that no other such row has. */
mapgen_status mg_pair_by_key(mg_comparison *both, mg_table_id table, mg_key_fn *make_key);
mg_key_fn mg_id_key, mg_name_key, mg_color_key;

/* A number that a row shares with its partner and with no other row. MG_NONE stays so. */
int mg_joint_number(const mg_comparison *both, mg_table_id table, mg_age age, int row);
/* The text in a column, or NULL if it is empty or the table has no such column. */
const char *mg_text_cell(const mg_comparison *both, mg_table_id table, mg_age age, int row,
                         const char *column);
/* Scenery goes by its colour. */
const char *mg_row_id(const mg_comparison *both, mg_table_id table, mg_age age, int row);
/* What a line calls a row: "Rome (TILE_3)". The pool owns it. */
mapgen_status mg_row_title(mg_comparison *both, mg_table_id table, mg_age age, int row,
                           const char **title);
/* A change to a row of a table that has ids, or of the scenery, with all but the details. */
mapgen_status mg_begin_change(mg_comparison *both, mg_change *change, mg_action action,
                              mg_table_id table, int row);

/* ---- The stages, in order ---- */

/* overlay.c: the rasters, the fitting and the overlays. */
mapgen_status mg_overlay_maps(mg_comparison *both, mapgen_report *report);
/* The row of a table with shapes that a face belongs to, or MG_NONE. */
int mg_row_of_face(const mapgen_map *map, mg_table_id table, int face);
/* Whether a place of the old map is that place of the new one. */
bool mg_same_place(const mg_comparison *both, mg_place old, mg_place new);

/* follow.c: pairs the areas, provinces, regions, scenery and powers. */
mapgen_status mg_follow_rows(mg_comparison *both);
/* shapes.c: lists the rows of a table with shapes that were added, removed or reshaped. */
mapgen_status mg_compare_shapes(mg_comparison *both, mg_table_id table);
/* cells.c */
mapgen_status mg_compare_frames(mg_comparison *both);
mapgen_status mg_compare_cells(mg_comparison *both, mg_table_id table);
mapgen_status mg_compare_powers(mg_comparison *both);
/* properties.c */
mapgen_status mg_compare_properties(mg_comparison *both);
/* network.c: the coasts, the borders and the moves. */
mapgen_status mg_compare_network(mg_comparison *both);

#endif
