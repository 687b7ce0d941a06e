/* The marker layer. Each thing shown is first reduced to a stamp: one number that holds all that
 * can be seen of it and nothing else. Stamps are what is hashed, and also all that is drawn from,
 * so no visible property can be missing from the hash. */
#include "picture/minimap/minimap.h"

#include <math.h>
#include <string.h>

/* From the high bits down: sprite, row, column, team. That is also the order of drawing. */
enum {
    COLUMN_SHIFT = 32,
    ROW_SHIFT = 44,
    SPRITE_SHIFT = 56,
    PIXEL_MASK = 0xfff
};

static const mg_sprite_kind sprite_of_kind[MG_MARKER_KINDS] = {
    [MAPGEN_MARKER_ARMY] = MG_ARMY_SPRITE,
    [MAPGEN_MARKER_NAVY] = MG_NAVY_SPRITE,
    [MAPGEN_MARKER_SUPPLY_HUB] = MG_HUB_SPRITE,
    [MAPGEN_MARKER_FORT] = MG_FORT_SPRITE};

bool mg_is_in_sight(const mapgen_minimap *minimap, int team, mapgen_point at)
{
    if (mg_is_player(minimap, team)) {
        return true;
    }
    int area = mg_terrain_area(&minimap->terrain, minimap->map, &minimap->projection, at);
    return area == MG_NONE || minimap->snapshot.sight[area] == MAPGEN_VISIBLE;
}

/* Room has been reserved. */
static void add_stamp(mapgen_minimap *minimap, int sprite, mg_point pixel, int team)
{
    minimap->stamps.at[minimap->stamps.count++] =
        (uint64_t)sprite << SPRITE_SHIFT | (uint64_t)pixel.y << ROW_SHIFT |
        (uint64_t)pixel.x << COLUMN_SHIFT | (uint64_t)team;
}

/* Under fog, only the stronghold and its owner's colour are shown. */
static bool is_capture_seen(const mapgen_minimap *minimap, const mapgen_capture *capture)
{
    const mg_snapshot *snapshot = &minimap->snapshot;
    return mg_is_player(minimap, capture->team) ||
           mg_is_player(minimap, snapshot->owners[capture->area]) ||
           snapshot->sight[capture->area] == MAPGEN_VISIBLE;
}

static void add_strongholds(mapgen_minimap *minimap)
{
    const mg_snapshot *snapshot = &minimap->snapshot;
    for (int i = 0; i < minimap->centers.count; i++) {
        int owner = snapshot->owners[minimap->centers.at[i]];
        add_stamp(minimap, owner ? MG_KEEP_SPRITE : MG_UNCLAIMED_KEEP_SPRITE,
                  mg_keep_pixel(minimap, minimap->centers.at[i]), owner);
    }
    for (int i = 0; i < snapshot->captures.count; i++) {
        const mapgen_capture *capture = &snapshot->captures.at[i];
        int steps = (int)lround(mg_clamp(capture->progress, 0, 1) * MG_CAPTURE_STEPS);
        /* A capture that is blocked from the start must still show that it is. */
        steps = mg_max(steps, capture->is_blocked);
        int first = capture->is_blocked ? MG_BLOCKED_ARC_SPRITE : MG_ARC_SPRITE;
        if (steps > 0 && is_capture_seen(minimap, capture)) {
            add_stamp(minimap, first + steps - 1, mg_keep_pixel(minimap, capture->area),
                      capture->is_blocked ? 0 : capture->team);
        }
    }
}

static mapgen_status list_stamps(mapgen_minimap *minimap)
{
    const mg_snapshot *snapshot = &minimap->snapshot;
    minimap->stamps.count = 0;
    MG_TRY(MG_RESERVE(&minimap->pool, &minimap->stamps,
                      (int64_t)snapshot->markers.count + snapshot->captures.count +
                          minimap->centers.count));
    for (int i = 0; i < snapshot->markers.count; i++) {
        const mapgen_marker *marker = &snapshot->markers.at[i];
        if (marker->kind != MAPGEN_MARKER_WILDLIFE &&
            mg_is_in_sight(minimap, marker->team, marker->at)) {
            add_stamp(minimap, (int)sprite_of_kind[marker->kind],
                      mg_pixel_of_world(&minimap->projection, marker->at), marker->team);
        }
    }
    add_strongholds(minimap);
    return MAPGEN_OK;
}

static int compare_stamps(const void *a, const void *b)
{
    return MG_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void draw_stamp(mapgen_minimap *minimap, uint64_t stamp)
{
    int sprite = (int)(stamp >> SPRITE_SHIFT);
    mg_point pixel = {(int)(stamp >> COLUMN_SHIFT & PIXEL_MASK),
                      (int)(stamp >> ROW_SHIFT & PIXEL_MASK)};
    bool is_blocked = sprite >= MG_BLOCKED_ARC_SPRITE && sprite < MG_BAKED_KEEP_SPRITE;
    mg_stamp(minimap->pixels[MAPGEN_MARKER_LAYER], minimap->projection.size,
             &minimap->sprites[sprite], pixel,
             is_blocked ? mg_with_outline(MG_AMBER) : minimap->team_colors[(uint32_t)stamp]);
}

mapgen_status mg_refresh_markers(mapgen_minimap *minimap, bool *redrawn)
{
    MG_TRY(list_stamps(minimap));
    uint64_t hash = 0;
    for (int i = 0; i < minimap->stamps.count; i++) {
        hash += mg_scramble(~minimap->stamps.at[i]);
    }
    *redrawn = mg_refresh_tints(minimap) || hash != minimap->stamp_hash;
    if (*redrawn) {
        memcpy(minimap->pixels[MAPGEN_MARKER_LAYER], minimap->tints, mg_layer_bytes(minimap));
        MG_SORT(&minimap->stamps, compare_stamps);
        for (int i = 0; i < minimap->stamps.count; i++) {
            draw_stamp(minimap, minimap->stamps.at[i]);
        }
        minimap->stamp_hash = hash;
    }
    return MAPGEN_OK;
}
