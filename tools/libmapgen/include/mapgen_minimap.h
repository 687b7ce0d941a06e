/* A minimap for a game's HUD: cached raster layers, and an overlay of plain data.
 *
 * What is settled lives in the layers, each redrawn only when its own inputs change. What moves or
 * fades lives in the overlay, which the host draws and animates.
 *
 * - World positions have x east and y south, from the map's top left corner. Minimap positions are
 *   pixels, in which the middle of the first is 0.5,0.5. Times are milliseconds on any clock.
 * - Areas are the tiles and seas, and count from 0 in the dataset's order. Teams count from 1, the
 *   state's powers first, and 0 is nobody.
 * - The rules of mapgen.h hold. The calls that a game makes each frame add to the report only when
 *   they fail.
 * - The structs that a host fills are passed with their size. Start each from zeros, which in any
 *   field of a later version will mean what happens now. */
#ifndef MAPGEN_MINIMAP_H
#define MAPGEN_MINIMAP_H

#include "mapgen.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define MAPGEN_MINIMAP_MIN_SIZE 32
#define MAPGEN_MINIMAP_MAX_SIZE 2048

/* ---- The minimap ---- */

typedef struct mapgen_minimap mapgen_minimap;

/* Zero gives each default. */
typedef struct mapgen_minimap_settings {
    size_t struct_size;
    double yaw;       /* the camera's bearing, in degrees clockwise from north */
    double tile_size; /* world units to a pixel of the map; 1 */
    int size;         /* pixels a side; 256 */
    int team_count;   /* raised to the number of powers; 12 */
} mapgen_minimap_settings;

/* Bakes the base layer. `settings` may be NULL. The caller owns `*minimap`, which is NULL on
 * failure. The state and its map must outlive it. */
mapgen_status mapgen_minimap_new(const mapgen_state *state, const mapgen_minimap_settings *settings,
                                 mapgen_minimap **minimap, mapgen_report *report);
void mapgen_minimap_free(mapgen_minimap *minimap);

/* The team of a power's id or name, or of a number written out. */
mapgen_status mapgen_minimap_find_team(const mapgen_minimap *minimap, const char *name, int *team,
                                       mapgen_report *report);
/* The area of an id, a name or a code, and the world position of its anchor. Either may be NULL. */
mapgen_status mapgen_minimap_find_area(const mapgen_minimap *minimap, const char *name, int *area,
                                       mapgen_point *anchor, mapgen_report *report);

/* From the world to the minimap, clamped to the picture. */
mapgen_point mapgen_minimap_from_world(const mapgen_minimap *minimap, mapgen_point world);
/* Its inverse, for clicks, clamped to the map. */
mapgen_point mapgen_minimap_to_world(const mapgen_minimap *minimap, mapgen_point pixel);

/* ---- Frames ---- */

typedef enum mapgen_marker_kind {
    MAPGEN_MARKER_WILDLIFE = 0, /* never drawn */
    MAPGEN_MARKER_ARMY = 1,
    MAPGEN_MARKER_NAVY = 2,
    MAPGEN_MARKER_SUPPLY_HUB = 3,
    MAPGEN_MARKER_FORT = 4
} mapgen_marker_kind;

typedef struct mapgen_marker {
    mapgen_point at;
    mapgen_marker_kind kind;
    int team;
} mapgen_marker;

/* Of the stronghold that stands at each center. */
typedef struct mapgen_capture {
    int area;
    int team;        /* the capturer */
    double progress; /* clamped to 0 to 1 */
    bool is_blocked;
} mapgen_capture;

typedef enum mapgen_sight {
    MAPGEN_UNEXPLORED = 0,
    MAPGEN_EXPLORED = 1,
    MAPGEN_VISIBLE = 2
} mapgen_sight;

/* The world at one moment. The order of markers and of captures never matters. */
typedef struct mapgen_frame {
    size_t struct_size, marker_size, capture_size;
    int player;           /* the local team, or 0 for a spectator */
    size_t area_count;    /* the length of the next two, which must be MAPGEN_TILES + MAPGEN_SEAS */
    const int *owners;    /* a team for each area, or NULL if nothing is owned */
    const uint8_t *sight; /* a mapgen_sight for each area, or NULL for no fog */
    const mapgen_marker *markers;
    size_t marker_count;
    const mapgen_capture *captures;
    size_t capture_count;
    const mapgen_point *camera; /* the four corners of the ground in view, in turn, or NULL */
} mapgen_frame;

/* An empty frame. */
#define MAPGEN_FRAME_INIT                                                                          \
    {                                                                                              \
        sizeof(mapgen_frame), sizeof(mapgen_marker), sizeof(mapgen_capture), 0, 0, NULL, NULL,     \
            NULL, 0, NULL, 0, NULL                                                                 \
    }

/* Redraws the layers whose inputs changed, and keeps no pointer of the frame's. An unchanged frame
 * allocates nothing. A frame with a NaN, or an unknown kind, team or area, is a MAPGEN_BAD_CALL and
 * changes nothing. */
mapgen_status mapgen_minimap_update(mapgen_minimap *minimap, const mapgen_frame *frame,
                                    mapgen_report *report);
/* Updates it with a frame made of its state, in which the player sees the areas that it owns or
 * has units in, and their neighbours. */
mapgen_status mapgen_minimap_show_state(mapgen_minimap *minimap, int player, mapgen_report *report);

/* ---- Layers ---- */

typedef enum mapgen_minimap_part {
    MAPGEN_BASE_LAYER = 0,
    MAPGEN_FOG_LAYER = 1,
    MAPGEN_MARKER_LAYER = 2,
    MAPGEN_VIEWPORT_LAYER = 3,
    MAPGEN_COMPOSITE = 4, /* those four, each over the one before */
    MAPGEN_DESTINATIONS = 5,
    MAPGEN_LANDMARKS = 6
} mapgen_minimap_part;

/* How often a layer has been drawn or a feed published; for the composite, the sum of the layers'.
 * Upload a part again when this changes. While it is 0, the part is empty. */
uint64_t mapgen_minimap_revision(const mapgen_minimap *minimap, mapgen_minimap_part part);
/* A layer or the composite: `size` rows of `size` pixels from the top, each 0xAARRGGBB with
 * premultiplied alpha. The minimap owns them, and they hold until its next update. NULL for any
 * other part. */
const uint32_t *mapgen_minimap_pixels(mapgen_minimap *minimap, mapgen_minimap_part part);

/* ---- The overlay ---- */

typedef enum mapgen_alert_kind {
    MAPGEN_TROOPS_ATTACKED = 0,
    MAPGEN_STRUCTURE_ATTACKED = 1,
    MAPGEN_CAPTURE_STARTED = 2,
    MAPGEN_CAPTURE_CONTESTED = 3,
    MAPGEN_CAPTURE_FINISHED = 4, /* this and the next are never throttled */
    MAPGEN_SHRINE = 5
} mapgen_alert_kind;

typedef struct mapgen_alert {
    size_t struct_size;
    mapgen_alert_kind kind;
    mapgen_point at;
    int owner; /* whose troops, structure or stronghold it is, or was */
    int actor; /* who attacks, captures or takes the shrine */
} mapgen_alert;

typedef enum mapgen_landmark_kind {
    MAPGEN_SHRINE_DORMANT = 0,
    MAPGEN_SHRINE_AWAKENED = 1,
    MAPGEN_SHRINE_CLEARED = 2,
    MAPGEN_VEIN_NEUTRAL = 3,
    MAPGEN_VEIN_OWNED = 4,
    MAPGEN_VEIN_ENEMY = 5,
    MAPGEN_VEIN_DESTROYED = 6
} mapgen_landmark_kind;

typedef struct mapgen_landmark {
    mapgen_point at;
    mapgen_landmark_kind kind;
} mapgen_landmark;

/* What a sign means for the local player. Treat one that you do not know as neutral. */
typedef enum mapgen_tone {
    MAPGEN_TONE_NEUTRAL = 0,
    MAPGEN_TONE_SUCCESS = 1,
    MAPGEN_TONE_DANGER = 2,
    MAPGEN_TONE_GOLD = 3,
    MAPGEN_TONE_DISABLED = 4,
    MAPGEN_TONE_ARCANE = 5
} mapgen_tone;

/* A blip, a flag or a landmark, ready to draw. Only the library makes these. Its text is static. */
typedef struct mapgen_sign {
    const char *name; /* such as "troops_attacked", "destination" or "vein_owned" */
    const char *path; /* SVG polygons (M, L and Z) within 8 of 0,0, in pixels at a size of 256 */
    mapgen_point at;  /* on the minimap */
    mapgen_tone tone;
    uint32_t color, outline; /* 0xRRGGBB */
    double lifetime;         /* of a blip; 0 for what stays */
    double pulse;            /* the period of its animation; 0 if it must keep still */
} mapgen_sign;

/* Whether an alert of this kind would pass the budget gate: ask before working one out. */
bool mapgen_minimap_may_alert(const mapgen_minimap *minimap, mapgen_alert_kind kind, double now);
/* Judges an event by the latest frame. `*blip` is NULL if it is hidden, throttled or refused. The
 * minimap owns it until the next alert. The clock may be set back. */
mapgen_status mapgen_minimap_alert(mapgen_minimap *minimap, const mapgen_alert *alert, double now,
                                   const mapgen_sign **blip, mapgen_report *report);

/* Each replaces its feed, and publishes it only if it looks different. `goals` are those of the
 * selected troops. */
mapgen_status mapgen_minimap_set_destinations(mapgen_minimap *minimap, const mapgen_point *goals,
                                              size_t count, mapgen_report *report);
mapgen_status mapgen_minimap_set_landmarks(mapgen_minimap *minimap,
                                           const mapgen_landmark *landmarks, size_t count,
                                           size_t landmark_size, mapgen_report *report);
/* The index-th sign of MAPGEN_DESTINATIONS or MAPGEN_LANDMARKS, which the minimap owns until that
 * feed is next set. NULL past the end. */
const mapgen_sign *mapgen_minimap_sign(const mapgen_minimap *minimap, mapgen_minimap_part feed,
                                       size_t index);
/* While it is on, no sign has a pulse. */
void mapgen_minimap_set_reduced_motion(mapgen_minimap *minimap, bool is_on);

/* ---- Files ---- */

/* Adds the four layers as they stand, minimap.png, lobby.png and minimap.json. */
mapgen_status mapgen_write_minimap(mapgen_minimap *minimap, const char *folder, mapgen_batch *batch,
                                   mapgen_report *report);
/* Plays a recording in JSON Lines, starting from the state, and adds replay.html. `frame_count`
 * may be NULL. */
mapgen_status mapgen_write_replay(mapgen_minimap *minimap, const char *recording, int player,
                                  const char *folder, size_t *frame_count, mapgen_batch *batch,
                                  mapgen_report *report);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
