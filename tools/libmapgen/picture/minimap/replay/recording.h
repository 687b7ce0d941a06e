/* Reading a recording: one JSON object for each frame, which says what has changed. */
#ifndef MG_RECORDING_H
#define MG_RECORDING_H

#include "picture/minimap/minimap.h"
#include "source/text/json.h"

typedef struct mg_recording {
    const mapgen_minimap *minimap;
    mg_pool pool;
    mg_pool line_pool; /* what is needed only while a frame is read */
    mg_json_file file; /* once it has faults, the frames mean nothing */
    mg_json_cursor cursor;
    int frame_count;
    bool gives_sight; /* so that it is no longer worked out from what the player has */
    bool has_strayed; /* far off the map */

    /* The world as of the latest frame. */
    double time;
    mg_snapshot snapshot;
    MG_ARRAY(mapgen_alert) alerts; /* of that frame alone */
    MG_ARRAY(mapgen_point) goals;
    MG_ARRAY(mapgen_landmark) landmarks;
    bool has_new_goals, has_new_landmarks;
} mg_recording;

/* Close it whatever the status. `path` must outlive it. */
mapgen_status mg_recording_open(mg_recording *recording, const mapgen_minimap *minimap,
                                const char *path, int player, mapgen_report *report);
void mg_recording_close(mg_recording *recording);
/* `*more` is false at the end, which fails if there were faults or no frames. */
mapgen_status mg_recording_next(mg_recording *recording, bool *more);

/* ---- frame.c ---- */

/* Brings the world up to date with a frame. */
mapgen_status mg_read_frame(mg_recording *recording, const mg_json *frame);

/* ---- values.c. As in json.h, a value may be NULL, and a wrong one is a fault. ---- */

/* Gives an object's member, and counts a fault if it has none. */
mapgen_status mg_recorded_member(mg_recording *recording, const mg_json *object, const char *key,
                                 const mg_json **member);
mapgen_status mg_recorded_number(mg_recording *recording, const mg_json *value, double *number);
mapgen_status mg_recorded_team(mg_recording *recording, const mg_json *value, int *team);
/* The area that `name` names, which stands at `place` in the text. MG_NONE after a fault. */
mapgen_status mg_recorded_area(mg_recording *recording, const mg_json *place, const char *name,
                               int *area);
/* [x, y], or the name of an area. `*area` is that area, or MG_NONE. */
mapgen_status mg_recorded_position(mg_recording *recording, const mg_json *value, mapgen_point *at,
                                   int *area);

#endif
