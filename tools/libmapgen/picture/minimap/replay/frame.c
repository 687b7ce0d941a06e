/* What one frame of a recording says. */
#include "picture/minimap/replay/recording.h"

#include "picture/minimap/signs.h"

#include <string.h>

/* Milliseconds, which reach far past today's date. */
static const double latest_time = 1e14;

static const char *const marker_words[MG_MARKER_KINDS] = {"wildlife", "army", "navy", "supply_hub",
                                                          "fort"};

/* Reads an object with some of these keys, of which the first two are its kind and its position. */
static mapgen_status read_placed(mg_recording *recording, const mg_json **item,
                                 const char *const *keys, int key_count, const char *const *kinds,
                                 int kind_count, int *kind, mapgen_point *at, int *area)
{
    const mg_json *member;
    MG_TRY(mg_json_expect_keys(&recording->file, item, keys, key_count,
                               "{\"kind\": ..., \"at\": [120, 80]}"));
    MG_TRY(mg_recorded_member(recording, *item, "kind", &member));
    MG_TRY(mg_json_choice(&recording->file, member, kinds, kind_count, kind));
    MG_TRY(mg_recorded_member(recording, *item, "at", &member));
    return mg_recorded_position(recording, member, at, area);
}

static mapgen_status read_marker(mg_recording *recording, const mg_json *item)
{
    static const char *const keys[] = {"kind", "at", "team"};
    mapgen_marker marker = {0};
    int kind = 0;
    int area;
    MG_TRY(read_placed(recording, &item, keys, MG_COUNT_OF(keys), marker_words, MG_MARKER_KINDS,
                       &kind, &marker.at, &area));
    MG_TRY(mg_recorded_team(recording, mg_json_member(item, "team"), &marker.team));
    marker.kind = (mapgen_marker_kind)kind;
    if (area != MG_NONE) {
        marker.at =
            mg_marker_position(recording->minimap, marker.kind, (mg_location){area, MG_NONE});
    }
    return MG_PUSH(&recording->pool, &recording->snapshot.markers, marker);
}

static mapgen_status read_alert(mg_recording *recording, const mg_json *item)
{
    static const char *const keys[] = {"kind", "at", "owner", "actor"};
    mapgen_alert alert = {.struct_size = sizeof alert};
    int kind = 0;
    int area;
    MG_TRY(read_placed(recording, &item, keys, MG_COUNT_OF(keys), mg_alert_words, MG_ALERT_KINDS,
                       &kind, &alert.at, &area));
    MG_TRY(mg_recorded_team(recording, mg_json_member(item, "owner"), &alert.owner));
    MG_TRY(mg_recorded_team(recording, mg_json_member(item, "actor"), &alert.actor));
    alert.kind = (mapgen_alert_kind)kind;
    const mapgen_minimap *minimap = recording->minimap;
    bool is_capture = alert.kind >= MAPGEN_CAPTURE_STARTED && alert.kind <= MAPGEN_CAPTURE_FINISHED;
    if (is_capture && area != MG_NONE && minimap->map->areas.at[area].center) {
        alert.at = mg_world_of_place(&minimap->projection, minimap->map->areas.at[area].center_at);
    }
    return MG_PUSH(&recording->pool, &recording->alerts, alert);
}

static mapgen_status read_landmark(mg_recording *recording, const mg_json *item)
{
    static const char *const keys[] = {"kind", "at"};
    mapgen_landmark landmark = {0};
    int kind = 0;
    int area;
    MG_TRY(read_placed(recording, &item, keys, MG_COUNT_OF(keys), mg_landmark_words,
                       MG_LANDMARK_KINDS, &kind, &landmark.at, &area));
    landmark.kind = (mapgen_landmark_kind)kind;
    return MG_PUSH(&recording->pool, &recording->landmarks, landmark);
}

static mapgen_status read_capture(mg_recording *recording, const mg_json *item)
{
    static const char *const keys[] = {"area", "team", "progress", "blocked"};
    mg_json_file *file = &recording->file;
    mapgen_capture capture = {.area = MG_NONE};
    const mg_json *member;
    MG_TRY(mg_json_expect_keys(file, &item, keys, MG_COUNT_OF(keys),
                               "{\"area\": \"TILE_1\", \"team\": 1, \"progress\": 0.5}"));
    MG_TRY(mg_recorded_member(recording, item, "area", &member));
    MG_TRY(member ? mg_recorded_area(recording, member, member->text, &capture.area) : MAPGEN_OK);
    if (member && capture.area != MG_NONE &&
        !recording->minimap->map->areas.at[capture.area].center) {
        MG_TRY(mg_json_fault(file, member, "bad-value",
                             "\"%s\" has no center, so no stronghold to capture. Name an area that "
                             "has one.",
                             member->text));
    }
    MG_TRY(mg_recorded_member(recording, item, "team", &member));
    MG_TRY(mg_recorded_team(recording, member, &capture.team));
    MG_TRY(mg_recorded_member(recording, item, "progress", &member));
    MG_TRY(mg_recorded_number(recording, member, &capture.progress));
    /* A little over is rounding, and is clamped. Much more is a percentage. */
    if (fabs(capture.progress - 0.5) > 1) {
        MG_TRY(mg_json_fault(file, member, "bad-value",
                             "\"progress\" runs from 0 to 1. Write 40%% as 0.4."));
    }
    MG_TRY(mg_json_bool(file, mg_json_member(item, "blocked"), &capture.is_blocked));
    return MG_PUSH(&recording->pool, &recording->snapshot.captures, capture);
}

static mapgen_status read_goal(mg_recording *recording, const mg_json *item)
{
    mapgen_point goal = {0};
    int area;
    MG_TRY(mg_recorded_position(recording, item, &goal, &area));
    return MG_PUSH(&recording->pool, &recording->goals, goal);
}

static mapgen_status read_sight(mg_recording *recording, const mg_json *item, uint8_t sight)
{
    int area;
    MG_TRY(mg_recorded_area(recording, item, item->text, &area));
    if (area != MG_NONE && recording->snapshot.sight[area] < sight) {
        recording->snapshot.sight[area] = sight;
    }
    return MAPGEN_OK;
}

static mapgen_status read_visible(mg_recording *recording, const mg_json *item)
{
    return read_sight(recording, item, MAPGEN_VISIBLE);
}

static mapgen_status read_explored(mg_recording *recording, const mg_json *item)
{
    return read_sight(recording, item, MAPGEN_EXPLORED);
}

/* If the frame has the list, sets `*count` (which may be NULL) to 0 and reads each item. */
static mapgen_status read_list(mg_recording *recording, const mg_json *frame, const char *key,
                               int *count, mapgen_status (*read)(mg_recording *, const mg_json *))
{
    const mg_json *list = mg_json_member(frame, key);
    MG_TRY(mg_json_expect(&recording->file, &list, MG_JSON_ARRAY, "[...]"));
    if (list && count) {
        *count = 0;
    }
    for (int i = 0; list && i < list->count; i++) {
        MG_TRY(read(recording, &list->items[i]));
    }
    return MAPGEN_OK;
}

static mapgen_status read_owners(mg_recording *recording, const mg_json *owners)
{
    MG_TRY(mg_json_expect(&recording->file, &owners, MG_JSON_OBJECT, "{\"TILE_1\": 2}"));
    for (int i = 0; owners && i < owners->count; i++) {
        int area;
        int team;
        MG_TRY(mg_recorded_area(recording, &owners->items[i], owners->items[i].key, &area));
        MG_TRY(mg_recorded_team(recording, &owners->items[i], &team));
        if (area != MG_NONE) {
            recording->snapshot.owners[area] = team;
        }
    }
    return MAPGEN_OK;
}

static mapgen_status read_camera(mg_recording *recording, const mg_json *camera)
{
    if (!camera) {
        return MAPGEN_OK;
    }
    if (camera->type != MG_JSON_ARRAY || (camera->count && camera->count != MG_CAMERA_CORNERS)) {
        return mg_json_fault(
            &recording->file, camera, "bad-value",
            "\"camera\" must be a list of four corners, each [x, y], or [] for none.");
    }
    recording->snapshot.has_camera = camera->count > 0;
    for (int i = 0; i < camera->count; i++) {
        int area;
        MG_TRY(mg_recorded_position(recording, &camera->items[i], &recording->snapshot.camera[i],
                                    &area));
    }
    return MAPGEN_OK;
}

static mapgen_status read_time(mg_recording *recording, const mg_json *frame)
{
    const mg_json *member;
    double before = recording->time;
    MG_TRY(mg_recorded_member(recording, frame, "time", &member));
    MG_TRY(mg_recorded_number(recording, member, &recording->time));
    if (member && fabs(recording->time) > latest_time) {
        recording->time = before;
        return mg_json_fault(&recording->file, member, "bad-value",
                             "\"time\" is too large. Give it in milliseconds.");
    }
    if (member && recording->frame_count > 0 && recording->time < before) {
        return mg_json_fault(
            &recording->file, member, "backward-time",
            "\"time\" is earlier than in the frame before. Put the frames in order.");
    }
    return MAPGEN_OK;
}

/* The caller's choice of player wins over the recording's. */
static mapgen_status read_player(mg_recording *recording, const mg_json *value)
{
    int player;
    if (value && recording->frame_count > 0) {
        return mg_json_fault(&recording->file, value, "bad-value",
                             "\"player\" belongs in the first frame. Move it there.");
    }
    MG_TRY(mg_recorded_team(recording, value, &player));
    recording->snapshot.player = recording->snapshot.player ? recording->snapshot.player : player;
    return MAPGEN_OK;
}

static mapgen_status read_fog(mg_recording *recording, const mg_json *frame)
{
    const mapgen_minimap *minimap = recording->minimap;
    mg_snapshot *snapshot = &recording->snapshot;
    bool has_moved = recording->frame_count == 0 || mg_json_member(frame, "markers") ||
                     mg_json_member(frame, "owners");
    bool is_given = mg_json_member(frame, "visible") != NULL;
    bool is_worked_out = !is_given && !recording->gives_sight && snapshot->player && has_moved;
    if (is_given || is_worked_out) {
        /* The state's own sight counts as explored only once it has been shown as fog. */
        if (recording->frame_count == 0 || (!snapshot->player && !recording->gives_sight)) {
            memset(snapshot->sight, MAPGEN_UNEXPLORED, (size_t)minimap->map->areas.count);
        }
        mg_snapshot_dim(snapshot, minimap->map);
    }
    if (is_worked_out) {
        mg_snapshot_look_round(snapshot, minimap);
    }
    recording->gives_sight |= is_given;
    MG_TRY(read_list(recording, frame, "visible", NULL, read_visible));
    return read_list(recording, frame, "explored", NULL, read_explored);
}

mapgen_status mg_read_frame(mg_recording *recording, const mg_json *frame)
{
    static const char *const keys[] = {"time",         "markers",   "owners", "captures",
                                       "visible",      "explored",  "camera", "alerts",
                                       "destinations", "landmarks", "player"};
    if (frame->type != MG_JSON_OBJECT) {
        return mg_json_fault(&recording->file, frame, "bad-value",
                             "this is no frame. Write one object on each line, such as "
                             "{\"time\": 0}, with no list round them.");
    }
    mg_snapshot *snapshot = &recording->snapshot;
    recording->alerts.count = 0;
    recording->has_new_goals = mg_json_member(frame, "destinations") != NULL;
    recording->has_new_landmarks = mg_json_member(frame, "landmarks") != NULL;
    MG_TRY(mg_json_expect_keys(&recording->file, &frame, keys, MG_COUNT_OF(keys), "{}"));
    MG_TRY(read_time(recording, frame));
    MG_TRY(read_player(recording, mg_json_member(frame, "player")));
    MG_TRY(read_list(recording, frame, "markers", &snapshot->markers.count, read_marker));
    MG_TRY(read_owners(recording, mg_json_member(frame, "owners")));
    MG_TRY(read_list(recording, frame, "captures", &snapshot->captures.count, read_capture));
    MG_TRY(read_fog(recording, frame));
    MG_TRY(read_camera(recording, mg_json_member(frame, "camera")));
    MG_TRY(read_list(recording, frame, "alerts", NULL, read_alert));
    MG_TRY(read_list(recording, frame, "destinations", &recording->goals.count, read_goal));
    return read_list(recording, frame, "landmarks", &recording->landmarks.count, read_landmark);
}
