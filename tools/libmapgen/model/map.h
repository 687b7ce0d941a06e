/* The map model: plain data, the same whether it was built or loaded.
 *
 * References are indexes, or MG_NONE. Text that is absent is NULL. Coordinates have y down.
 * The map's pool owns everything. */
#ifndef MG_MAP_H
#define MG_MAP_H

#include "base/buckets.h"
#include "base/names.h"
#include "model/game.h"
#include "model/georeference.h"
#include "model/outlines.h"

typedef struct mg_area {
    const char *id, *name, *code;
    const char *export_code; /* what orders call it; NULL past MG_MOST_CODED_AREAS areas */
    const char *full_title;  /* "Moor (TILE_3)", only if another area has the same name */
    const char *color;
    mg_kind kind; /* MG_TILE or MG_SEA */
    int64_t pixels;
    int province, region;
    int of_sea;            /* an area */
    int occupied_by, home; /* powers */
    bool coastal, center, impassable, canal, fort, supply_hub;
    bool convoy; /* a tile whose navy may convoy, as one at sea does */
    mg_unit unit;
    const char *unit_coast;
    mg_place centroid, anchor; /* all places are whole thousandths of a pixel */
    mg_place center_at;        /* only if `center` */
} mg_area;

/* A province or a region. It has at least one tile. */
typedef struct mg_group {
    const char *id, *name;
    const char *full_title; /* a province's, as for an area */
    const char *color;      /* NULL if no layer paints it */
    int region;             /* a province's */
    mg_place anchor;
    mg_optional bonus; /* for holding all of it */
} mg_group;

typedef MG_ARRAY(mg_group) mg_groups;

/* Held once, with a < b, and sorted by a, then b. */
typedef struct mg_border {
    int a, b;
    int length; /* in pixel sides; 0 for a link */
    bool is_link;
} mg_border;

/* Sorted by area. */
typedef struct mg_coast {
    int area;
    const char *name;
    mg_place anchor;
} mg_coast;

/* Held once, with a < b, and sorted by unit, a, b, a_coast, b_coast. */
typedef struct mg_move {
    mg_unit unit;
    int a, b;
    int a_coast, b_coast; /* in the map's coasts */
    mg_way way;
} mg_move;

/* The same move, with its ends exchanged. */
static inline mg_move mg_move_turned(mg_move move)
{
    return (mg_move){move.unit, move.b, move.a, move.b_coast, move.a_coast, mg_way_back(move.way)};
}

typedef struct mg_power {
    const char *id, *name;
    const char *color;
    bool is_color_chosen; /* by the designer, and not by mapgen */
    bool playing;         /* false for one that only holds neutral units */
} mg_power;

typedef struct mg_property {
    const char *id; /* of an area, a province or a region */
    const char *key, *value;
} mg_property;

struct mapgen_map {
    mg_pool pool;
    const char *name;
    int width, height;
    bool wrap;
    mg_game_rules game;
    mg_georeference_text georeference;
    const char *accept;        /* the findings that are meant, as JSON */
    const char *art;           /* the designer's own picture, as a data URI */
    const char *art_path;      /* what a built map names as art, even if that was unusable */
    const mapgen_files *files; /* borrowed: where `inputs` are, or NULL for the disk */
    mg_strings inputs;         /* the files that it came from, which no output may replace */
    const struct mg_provenance *provenance; /* NULL if the map was loaded */
    bool awaits_checks;                     /* it is whole, and mapgen_check has not yet seen it */
    /* The ids, names and codes of the table's rows that found no shape. Each such row has an error,
     * so whatever names one needs none. */
    mg_names lost_names;

    MG_ARRAY(mg_area) areas; /* the tiles, then the seas */
    mg_groups provinces, regions;
    MG_ARRAY(mg_border) borders;
    MG_ARRAY(mg_coast) coasts;
    MG_ARRAY(mg_move) moves;
    MG_ARRAY(mg_power) powers;
    MG_ARRAY(mg_property) properties;
    mg_strings scenery; /* its colours */

    mg_mesh mesh; /* in order. Its faces are the areas, then the scenery */
    mg_outlines face_outlines, province_outlines, region_outlines;
    /* Empty until mapgen_smooth: the same arcs as curves, in hundredths of a pixel. */
    mg_mesh smooth;
    bool has_border_lines; /* it came from a dataset that had them, so the next one has too */
};

enum {
    MG_SMOOTH_SCALE = 100,
    MG_SMOOTH_REACH = 2 /* in pixels: no curve strays so far from its arc */
};

static inline bool mg_is_smooth(const mapgen_map *map)
{
    return map->smooth.arcs.count > 0;
}

/* The mesh whose points go into outputs, and how many of its units make a pixel. */
static inline const mg_mesh *mg_shown_mesh(const mapgen_map *map)
{
    return mg_is_smooth(map) ? &map->smooth : &map->mesh;
}

static inline int mg_shown_scale(const mapgen_map *map)
{
    return mg_is_smooth(map) ? MG_SMOOTH_SCALE : 1;
}

/* An empty map, which the caller owns. NULL when memory runs out. */
mapgen_map *mg_map_new(void);

/* Gives the full titles and the export codes. */
mapgen_status mg_map_name_areas(mapgen_map *map);
/* Makes all three sets of outlines from the mesh and the areas' provinces and regions. Fails as
 * mg_outlines_make does. */
mapgen_status mg_map_outline(mapgen_map *map);

/* The area that a piece of the mesh belongs to, or MG_NONE for scenery and for nothing. */
static inline int mg_map_area_of_piece(const mapgen_map *map, int piece)
{
    int face = mg_mesh_face(&map->mesh, piece);
    return face < map->areas.count ? face : MG_NONE;
}

/* A sea that navies sail, not a lake. Accepts MG_NONE. */
static inline bool mg_is_open_sea(const mapgen_map *map, int area)
{
    return area != MG_NONE && map->areas.at[area].kind == MG_SEA && !map->areas.at[area].impassable;
}

static inline bool mg_face_is_tile(const mapgen_map *map, int area)
{
    return area != MG_NONE && area < map->areas.count && map->areas.at[area].kind == MG_TILE;
}

/* `kind` is MG_PROVINCE or MG_REGION. */
static inline const mg_groups *mg_groups_of_kind(const mapgen_map *map, mg_kind kind)
{
    return kind == MG_PROVINCE ? &map->provinces : &map->regions;
}

static inline int mg_group_of(const mg_area *area, mg_kind kind)
{
    return kind == MG_PROVINCE ? area->province : area->region;
}

/* Whether a unit can ever be in it. */
static inline bool mg_has_moves(const mg_area *area)
{
    return !area->impassable && area->of_sea == MG_NONE;
}

/* Why nothing, or why that unit, can stand in the area: static words that follow "it is", with a
 * remedy. NULL if it can. */
const char *mg_closure(const mg_area *area);
const char *mg_bar_to_unit(const mg_area *area, mg_unit unit);

/* Puts the borders and the moves in the order given above, and merges repeated moves. */
void mg_map_sort_borders(mapgen_map *map);
void mg_map_sort_moves(mapgen_map *map);

/* The index of the border between two areas in either order, or MG_NONE. */
int mg_map_find_border(const mapgen_map *map, int a, int b);

/* The moves of a unit between two areas in either order. */
mg_span mg_map_moves_between(const mapgen_map *map, mg_unit unit, int a, int b);
/* Which way a unit can move between two areas, of which the lower is `a`: 0 if it cannot. */
mg_way mg_map_way_between(const mapgen_map *map, mg_unit unit, int a, int b);
/* The same for any unit, across a border. */
mg_way mg_map_way_across(const mapgen_map *map, const mg_border *border);

/* A step is a move in one direction: step 2n is move n from a to b, and step 2n + 1 is the way
 * back. Gives the move with `a` as its start. */
mg_move mg_map_step(const mapgen_map *map, int step);
/* The steps that units may take, by the area that they leave. The pool owns them. */
mapgen_status mg_map_steps_by_area(mg_pool *pool, mg_buckets *steps, const mapgen_map *map);

int mg_map_count_players(const mapgen_map *map);
/* The centers that win: the game's `victory`, or else more than half. */
int mg_map_victory(const mapgen_map *map);

/* An area's coasts. */
mg_span mg_map_coasts_of(const mapgen_map *map, int area);

/* Appends every anchor and center: the places that a border must not be moved across. */
mapgen_status mg_map_list_anchors(mg_pool *pool, mg_places *anchors, const mapgen_map *map);

/* The short way, on a map that wraps. */
double mg_map_distance(const mapgen_map *map, mg_place a, mg_place b);
/* The pixels of the tile of median size. */
mapgen_status mg_map_median_tile(const mapgen_map *map, int64_t if_none, int64_t *pixels);

/* An area's name if it has one, else its id. */
static inline const char *mg_area_title(const mg_area *area)
{
    return area->name ? area->name : area->id;
}

static inline const char *mg_group_title(const mg_group *group)
{
    return group->name ? group->name : group->id;
}

static inline const char *mg_power_title(const mg_power *power)
{
    return power->name ? power->name : power->id;
}

/* Where a unit can stand. The areas are numbered first, and then the coasts. */
static inline int mg_location_number(const mapgen_map *map, int area, int coast)
{
    return coast == MG_NONE ? area : map->areas.count + coast;
}

/* What a finding calls an area or a province, so that it cannot be taken for another. */
#define MG_CALLED(thing)                                                                           \
    ((thing)->full_title ? (thing)->full_title : (thing)->name ? (thing)->name : (thing)->id)

#endif
