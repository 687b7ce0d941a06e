/* Taking a frame: checking it, keeping it, and redrawing what it changes. */
#include "picture/minimap/minimap.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* A host built with a later header has larger items, of which this version reads the start. */
static const mapgen_marker *marker_of(const mapgen_frame *frame, size_t index)
{
    return (const void *)((const char *)frame->markers + index * frame->marker_size);
}

static const mapgen_capture *capture_of(const mapgen_frame *frame, size_t index)
{
    return (const void *)((const char *)frame->captures + index * frame->capture_size);
}

static bool is_well_formed(const mapgen_frame *frame)
{
    return frame && frame->struct_size >= sizeof *frame &&
           frame->marker_size >= sizeof(mapgen_marker) &&
           frame->capture_size >= sizeof(mapgen_capture) &&
           (frame->markers || !frame->marker_count) && frame->marker_count <= INT_MAX &&
           (frame->captures || !frame->capture_count) && frame->capture_count <= INT_MAX;
}

/* ---- Which parts are, to the bit, what they were. Most frames end here. ---- */

/* NULL stands for `usual` in every byte. */
static bool same_bytes(const void *given, const void *kept, size_t size, uint8_t usual)
{
    const uint8_t *bytes = kept;
    if (given || size == 0) {
        return size == 0 || memcmp(given, kept, size) == 0;
    }
    return bytes[0] == usual && memcmp(bytes, bytes + 1, size - 1) == 0;
}

static bool same_markers(const mg_snapshot *snapshot, const mapgen_frame *frame)
{
    if (frame->marker_count != (size_t)snapshot->markers.count) {
        return false;
    }
    size_t together = frame->marker_size == sizeof(mapgen_marker) ? frame->marker_count : 1;
    for (size_t i = 0; i < frame->marker_count; i += together) {
        if (!same_bytes(marker_of(frame, i), &snapshot->markers.at[i],
                        together * sizeof(mapgen_marker), 0)) {
            return false;
        }
    }
    return true;
}

static bool same_captures(const mg_snapshot *snapshot, const mapgen_frame *frame)
{
    bool is_same = frame->capture_count == (size_t)snapshot->captures.count;
    for (size_t i = 0; is_same && i < frame->capture_count; i++) {
        const mapgen_capture *given = capture_of(frame, i);
        const mapgen_capture *kept = &snapshot->captures.at[i];
        is_same = given->area == kept->area && given->team == kept->team &&
                  given->progress == kept->progress && given->is_blocked == kept->is_blocked;
    }
    return is_same;
}

static bool same_world(const mapgen_minimap *minimap, const mapgen_frame *frame)
{
    const mg_snapshot *snapshot = &minimap->snapshot;
    size_t areas = (size_t)minimap->map->areas.count;
    return frame->player == snapshot->player && same_markers(snapshot, frame) &&
           same_captures(snapshot, frame) &&
           same_bytes(frame->owners, snapshot->owners, areas * sizeof *snapshot->owners, 0) &&
           same_bytes(frame->sight, snapshot->sight, areas, MAPGEN_VISIBLE);
}

/* ---- Checks. Each `fault` is NULL, or words that follow the name of the thing. ---- */

static const char unknown_team[] = "has an unknown team. Give 0, or a team's number";

static const char *marker_fault(const mapgen_minimap *minimap, const mapgen_marker *marker)
{
    if ((unsigned)marker->kind >= MG_MARKER_KINDS) {
        return "is of an unknown kind. Give a mapgen_marker_kind";
    }
    return mg_is_team(minimap, marker->team) ? mg_position_fault(marker->at) : unknown_team;
}

static const char *capture_fault(const mapgen_minimap *minimap, const mapgen_capture *capture)
{
    const mapgen_map *map = minimap->map;
    if (capture->area < 0 || capture->area >= map->areas.count ||
        !map->areas.at[capture->area].center) {
        return "is of no stronghold. Give an area that has a center";
    }
    if (isnan(capture->progress)) {
        return "has a progress of NaN. Give 0 to 1";
    }
    return mg_is_team(minimap, capture->team) ? NULL : unknown_team;
}

static const char *area_fault(const mapgen_minimap *minimap, const mapgen_frame *frame, size_t area)
{
    if (frame->sight && frame->sight[area] > MAPGEN_VISIBLE) {
        return "has an unknown sight. Give a mapgen_sight";
    }
    return !frame->owners || mg_is_team(minimap, frame->owners[area]) ? NULL : unknown_team;
}

static mapgen_status check_world(const mapgen_minimap *minimap, const mapgen_frame *frame,
                                 mapgen_report *report)
{
    MG_TRY(mg_check_player(minimap, frame->player, report));
    for (size_t i = 0; i < frame->marker_count; i++) {
        MG_TRY(mg_check_item(report, "marker", i, marker_fault(minimap, marker_of(frame, i))));
    }
    for (size_t i = 0; i < frame->capture_count; i++) {
        MG_TRY(mg_check_item(report, "capture", i, capture_fault(minimap, capture_of(frame, i))));
    }
    for (size_t i = 0; i < (size_t)minimap->map->areas.count; i++) {
        MG_TRY(mg_check_item(report, "area", i, area_fault(minimap, frame, i)));
    }
    return MAPGEN_OK;
}

static mapgen_status check_camera(const mapgen_frame *frame, mapgen_report *report)
{
    for (size_t i = 0; frame->camera && i < MG_CAMERA_CORNERS; i++) {
        MG_TRY(mg_check_item(report, "camera corner", i, mg_position_fault(frame->camera[i])));
    }
    return MAPGEN_OK;
}

/* ---- Keeping and drawing ---- */

static mapgen_status keep_world(mapgen_minimap *minimap, const mapgen_frame *frame)
{
    mg_snapshot *snapshot = &minimap->snapshot;
    snapshot->markers.count = snapshot->captures.count = 0;
    MG_TRY(MG_RESERVE(&minimap->pool, &snapshot->markers, frame->marker_count));
    MG_TRY(MG_RESERVE(&minimap->pool, &snapshot->captures, frame->capture_count));
    for (size_t i = 0; i < frame->marker_count; i++) {
        snapshot->markers.at[snapshot->markers.count++] = *marker_of(frame, i);
    }
    for (size_t i = 0; i < frame->capture_count; i++) {
        snapshot->captures.at[snapshot->captures.count++] = *capture_of(frame, i);
    }
    for (int area = 0; area < minimap->map->areas.count; area++) {
        snapshot->owners[area] = frame->owners ? frame->owners[area] : 0;
        snapshot->sight[area] = frame->sight ? frame->sight[area] : MAPGEN_VISIBLE;
    }
    snapshot->player = frame->player;
    return MAPGEN_OK;
}

static void count_redraw(mapgen_minimap *minimap, mapgen_minimap_part layer, bool redrawn)
{
    minimap->revisions[layer] += redrawn;
    minimap->revisions[MAPGEN_COMPOSITE] += redrawn;
}

static mapgen_status draw_world(mapgen_minimap *minimap, const mapgen_frame *frame)
{
    bool redrawn;
    minimap->is_drawn = false;
    MG_TRY(keep_world(minimap, frame));
    count_redraw(minimap, MAPGEN_FOG_LAYER, mg_refresh_fog(minimap));
    MG_TRY(mg_refresh_markers(minimap, &redrawn));
    count_redraw(minimap, MAPGEN_MARKER_LAYER, redrawn);
    minimap->is_drawn = true;
    return MAPGEN_OK;
}

mapgen_status mapgen_minimap_update(mapgen_minimap *minimap, const mapgen_frame *frame,
                                    mapgen_report *report)
{
    if (!is_well_formed(frame)) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "bad-frame",
                       "minimap: the frame lacks its sizes, or an array that it counts. Start it "
                       "from MAPGEN_FRAME_INIT.");
    }
    if ((frame->owners || frame->sight) && frame->area_count != (size_t)minimap->map->areas.count) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "bad-frame",
                       "minimap: the frame's area_count is %zu, but %s has %d areas. Give an owner "
                       "and a sight for each tile and sea.",
                       frame->area_count, minimap->map->name, minimap->map->areas.count);
    }
    MG_TRY(check_camera(frame, report));
    if (!minimap->is_drawn || !same_world(minimap, frame)) {
        MG_TRY(check_world(minimap, frame, report));
        MG_TRY(draw_world(minimap, frame));
    }
    minimap->snapshot.has_camera = frame->camera != NULL;
    if (frame->camera) {
        memcpy(minimap->snapshot.camera, frame->camera, sizeof minimap->snapshot.camera);
    }
    bool redrawn;
    MG_TRY(mg_refresh_viewport(minimap, &redrawn));
    count_redraw(minimap, MAPGEN_VIEWPORT_LAYER, redrawn);
    return MAPGEN_OK;
}
