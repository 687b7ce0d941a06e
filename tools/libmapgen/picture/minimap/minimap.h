/* The minimap's state, and what its files share. The minimap's pool owns everything in it.
 *
 * Each cached picture has a hash of the rounded, visible inputs that it was drawn from. These are
 * sums over the things shown, so that order never matters, and 0 stands for an empty picture. */
#ifndef MG_MINIMAP_H
#define MG_MINIMAP_H

#include "model/lookup.h"
#include "picture/game/state.h"
#include "picture/minimap/sprites.h"
#include "picture/minimap/terrain.h"

#include <math.h>

enum {
    MG_MINIMAP_LAYERS = MAPGEN_COMPOSITE,
    MG_MINIMAP_PARTS = MAPGEN_LANDMARKS + 1,
    MG_MARKER_KINDS = MAPGEN_MARKER_FORT + 1,
    MG_ALERT_KINDS = MAPGEN_SHRINE + 1,
    MG_LANDMARK_KINDS = MAPGEN_VEIN_DESTROYED + 1,
    MG_CAMERA_CORNERS = 4,
    MG_THROTTLED_KINDS = 8, /* the kinds of alert, rounded up to a power of two */
    MG_COOLDOWN_SLOTS = 32
};

typedef MG_ARRAY(mapgen_marker) mg_markers;
typedef MG_ARRAY(mapgen_capture) mg_captures;
typedef MG_ARRAY(mapgen_sign) mg_signs;

/* A frame, in arrays of the library's own. */
typedef struct mg_snapshot {
    int player;
    int *owners;    /* by area */
    uint8_t *sight; /* by area */
    mg_markers markers;
    mg_captures captures;
    bool has_camera;
    mapgen_point camera[MG_CAMERA_CORNERS];
} mg_snapshot;

typedef struct mg_throttle {
    double last_shown_at[MG_THROTTLED_KINDS]; /* by kind */
    struct {
        int key; /* a kind and a cell */
        double shown_at;
    } slots[MG_COOLDOWN_SLOTS];
} mg_throttle;

struct mapgen_minimap {
    mg_pool pool;
    const mapgen_state *state;
    const mapgen_map *map;
    mg_strings inputs; /* the files that no output may replace */
    mg_projection projection;
    int team_count;
    mg_lookup teams, areas;

    /* Baked once. */
    mg_team_color *team_colors; /* by team */
    mg_sprite sprites[MG_SPRITE_COUNT];
    mg_terrain terrain;
    mg_ints centers;      /* areas */
    uint8_t *fog_shares;  /* by pixel: how much fog it takes; none off the map or on the rose */
    uint8_t *tint_shares; /* the same for tints, which also spare the ink */
    uint8_t *fog_density; /* by pixel: how thick fog is there */
    bool *shows_fog, *shows_tint; /* by area: whether any pixel depends on it */

    mg_snapshot snapshot; /* the latest frame */
    bool is_drawn;        /* whether the layers show it */
    uint32_t *pixels[MAPGEN_COMPOSITE + 1];
    uint32_t *tints; /* what the markers are stamped on */
    int *tint_teams; /* by area */
    MG_ARRAY(uint64_t) stamps;
    uint64_t fog_hash, tint_hash, stamp_hash, viewport_hash, destination_hash, landmark_hash;
    uint64_t revisions[MG_MINIMAP_PARTS];
    uint64_t composed; /* the revision that the composite's pixels show */

    mg_throttle throttle;
    mapgen_sign blip;
    mg_signs destinations, landmarks;
    bool reduces_motion;
};

static inline size_t mg_layer_bytes(const mapgen_minimap *minimap)
{
    return sizeof(uint32_t) * (size_t)(minimap->projection.size * minimap->projection.size);
}

static inline bool mg_is_team(const mapgen_minimap *minimap, int team)
{
    return team >= 0 && team <= minimap->team_count;
}

/* Team 0 means both a spectator and no owner, but a spectator does not own unowned things. */
static inline bool mg_is_player(const mapgen_minimap *minimap, int team)
{
    return team != 0 && team == minimap->snapshot.player;
}

/* NULL, or the cause and the remedy, in words that follow the name of what is there. */
static inline const char *mg_position_fault(mapgen_point at)
{
    return isnan(at.x) || isnan(at.y) ? "is at NaN. Give it a position" : NULL;
}

/* The pixel on which a center's keeps stand. */
static inline mg_point mg_keep_pixel(const mapgen_minimap *minimap, int area)
{
    const mg_projection *projection = &minimap->projection;
    return mg_pixel_of_world(projection,
                             mg_world_of_place(projection, minimap->map->areas.at[area].center_at));
}

/* ---- naming.c ---- */

mapgen_status mg_list_names(mapgen_minimap *minimap);
/* `*cause` is NULL if the name was found, and else says why not and what to do, in the pool. */
mapgen_status mg_minimap_team(mg_pool *pool, const mapgen_minimap *minimap, const char *name,
                              int *team, const char **cause, mapgen_report *report);
mapgen_status mg_minimap_area(mg_pool *pool, const mapgen_minimap *minimap, const char *name,
                              int *area, const char **cause, mapgen_report *report);
mapgen_status mg_check_player(const mapgen_minimap *minimap, int player, mapgen_report *report);

/* Refuses the call if the index-th of what the host gave has a fault. */
static inline mapgen_status mg_check_item(mapgen_report *report, const char *what, size_t index,
                                          const char *fault)
{
    return fault ? MG_FAIL(report, MAPGEN_BAD_CALL, "bad-frame", "minimap: %s %zu %s.", what, index,
                           fault)
                 : MAPGEN_OK;
}

/* ---- The layers. Each `refresh` draws the snapshot if its hash differs, and says whether. ---- */

/* Draws the base layer, and fills in `fog_shares`, `tint_shares` and `fog_density`. */
mapgen_status mg_draw_base_layer(mapgen_minimap *minimap);

/* Fills in which areas show. */
mapgen_status mg_prepare_fog_and_tints(mapgen_minimap *minimap);
bool mg_refresh_fog(mapgen_minimap *minimap);
bool mg_refresh_tints(mapgen_minimap *minimap);
/* Fills a layer with the colour of each area's team, at an opacity of `strength` out of 255. */
void mg_draw_tints(const mapgen_minimap *minimap, uint32_t *layer, const int *teams,
                   const mg_team_color *team_colors, uint32_t strength);

/* Whether the player may see what a team has at a position: the one test for markers and alerts. */
bool mg_is_in_sight(const mapgen_minimap *minimap, int team, mapgen_point at);
mapgen_status mg_refresh_markers(mapgen_minimap *minimap, bool *redrawn);
mapgen_status mg_refresh_viewport(mapgen_minimap *minimap, bool *redrawn);

/* ---- alerts.c ---- */

void mg_throttle_begin(mg_throttle *throttle);

/* ---- snapshot.c ---- */

/* The pool owns the snapshot, in which nothing is owned and all is visible. */
mapgen_status mg_snapshot_begin(mg_pool *pool, mg_snapshot *snapshot, const mapgen_map *map);
mapgen_status mg_snapshot_of_state(mg_pool *pool, mg_snapshot *snapshot,
                                   const mapgen_minimap *minimap, int player);
/* Where a marker of this kind stands in an area, clear of the others and of the keep. */
mapgen_point mg_marker_position(const mapgen_minimap *minimap, mapgen_marker_kind kind,
                                mg_location location);
/* Leaves what was visible as explored. */
void mg_snapshot_dim(mg_snapshot *snapshot, const mapgen_map *map);
/* Makes visible the player's own areas and their neighbours. */
void mg_snapshot_look_round(mg_snapshot *snapshot, const mapgen_minimap *minimap);
mapgen_status mg_snapshot_show(const mg_snapshot *snapshot, mapgen_minimap *minimap,
                               mapgen_report *report);

#endif
