/* The frame that a game's state makes. */
#include "picture/minimap/minimap.h"

#include <string.h>

mapgen_status mg_snapshot_begin(mg_pool *pool, mg_snapshot *snapshot, const mapgen_map *map)
{
    *snapshot = (mg_snapshot){0};
    MG_TRY(MG_NEW(pool, snapshot->owners, map->areas.count));
    MG_TRY(MG_NEW(pool, snapshot->sight, map->areas.count));
    memset(snapshot->sight, MAPGEN_VISIBLE, (size_t)map->areas.count);
    return MAPGEN_OK;
}

static bool is_in(const mapgen_minimap *minimap, mapgen_point world, int area)
{
    mg_place place = mg_place_of_world(&minimap->projection, world);
    return mg_raster_label(&minimap->terrain.faces, (int)floor(place.x), (int)floor(place.y)) ==
           area;
}

/* It never leaves the area, since fog is judged by where it stands. */
mapgen_point mg_marker_position(const mapgen_minimap *minimap, mapgen_marker_kind kind,
                                mg_location location)
{
    static const mg_place ways[] = {{1, 0.3},   {0.3, 1},   {-0.6, 0.9}, {-1, 0.3},
                                    {-1, -0.5}, {-0.3, -1}, {0.6, -0.9}, {1, -0.4}};
    const mg_projection *projection = &minimap->projection;
    const mg_area *area = &minimap->map->areas.at[location.area];
    mg_place place =
        location.coast == MG_NONE ? area->anchor : minimap->map->coasts.at[location.coast].anchor;
    mg_place pixel = mg_project(projection, place);
    bool is_unit = kind <= MAPGEN_MARKER_NAVY;
    double room = minimap->sprites[MG_KEEP_SPRITE].reach + 1;
    mg_place keep = mg_project(projection, area->center_at);
    if (area->center && fabs(keep.x - pixel.x) < room && fabs(keep.y - pixel.y) < room) {
        pixel = keep;
    } else if (is_unit) {
        return mg_world_of_place(projection, place);
    }
    int first_way = is_unit ? 0 : kind == MAPGEN_MARKER_FORT ? 3 : 5;
    for (int tenths = 10; tenths > 0; tenths -= 2) {
        for (int i = 0; i < MG_COUNT_OF(ways); i++) {
            mg_place way = ways[(first_way + i) % MG_COUNT_OF(ways)];
            mg_place aside = {pixel.x + way.x * room * tenths / 10,
                              pixel.y + way.y * room * tenths / 10};
            mapgen_point world = mg_world_of_place(projection, mg_unproject(projection, aside));
            if (is_in(minimap, world, location.area)) {
                return world;
            }
        }
    }
    return mg_world_of_place(projection, place);
}

static mapgen_status add_marker(mg_pool *pool, mg_snapshot *snapshot, const mapgen_minimap *minimap,
                                mapgen_marker_kind kind, mg_location location, int power)
{
    mapgen_marker marker = {mg_marker_position(minimap, kind, location), kind, power + 1};
    return MG_PUSH(pool, &snapshot->markers, marker);
}

void mg_snapshot_dim(mg_snapshot *snapshot, const mapgen_map *map)
{
    for (int area = 0; area < map->areas.count; area++) {
        snapshot->sight[area] = snapshot->sight[area] ? MAPGEN_EXPLORED : MAPGEN_UNEXPLORED;
    }
}

void mg_snapshot_look_round(mg_snapshot *snapshot, const mapgen_minimap *minimap)
{
    enum {
        OWN = MAPGEN_VISIBLE + 1 /* only until the end of this function */
    };
    const mapgen_map *map = minimap->map;
    uint8_t *sight = snapshot->sight;
    for (int area = 0; area < map->areas.count; area++) {
        sight[area] = snapshot->owners[area] == snapshot->player ? OWN : sight[area];
    }
    for (int i = 0; i < snapshot->markers.count; i++) {
        const mapgen_marker *marker = &snapshot->markers.at[i];
        if (marker->team == snapshot->player && marker->kind != MAPGEN_MARKER_WILDLIFE) {
            int area = mg_terrain_area(&minimap->terrain, map, &minimap->projection, marker->at);
            if (area != MG_NONE) {
                sight[area] = OWN;
            }
        }
    }
    for (int i = 0; i < map->borders.count; i++) {
        uint8_t *a = &sight[map->borders.at[i].a];
        uint8_t *b = &sight[map->borders.at[i].b];
        if ((*a == OWN) != (*b == OWN)) {
            *(*a == OWN ? b : a) = MAPGEN_VISIBLE;
        }
    }
    for (int area = 0; area < map->areas.count; area++) {
        int sea = map->areas.at[area].of_sea;
        bool is_seen = sight[area] == OWN || (sea != MG_NONE && sight[sea] >= MAPGEN_VISIBLE);
        sight[area] = is_seen ? MAPGEN_VISIBLE : sight[area];
    }
}

static bool is_own_tile(const mg_snapshot *snapshot, const mapgen_map *map, int area)
{
    return snapshot->player && snapshot->owners[area] == snapshot->player &&
           map->areas.at[area].kind == MG_TILE;
}

/* The player's tile that is nearest to the middle of them all, or else the middle of the map. */
static mg_place home_of(const mg_snapshot *snapshot, const mg_projection *projection,
                        const mapgen_map *map)
{
    mg_place sum = {0, 0};
    int count = 0;
    for (int area = 0; area < map->areas.count; area++) {
        if (is_own_tile(snapshot, map, area)) {
            sum.x += map->areas.at[area].anchor.x;
            sum.y += map->areas.at[area].anchor.y;
            count++;
        }
    }
    mg_place home = projection->middle;
    double least = INFINITY;
    for (int area = 0; count && area < map->areas.count; area++) {
        mg_place anchor = map->areas.at[area].anchor;
        double distance = mg_distance(anchor, (mg_place){sum.x / count, sum.y / count});
        if (is_own_tile(snapshot, map, area) && distance < least) {
            home = anchor;
            least = distance;
        }
    }
    return home;
}

/* A state has no camera, so one is set to look ahead and down, along the yaw. */
static void aim_camera(mg_snapshot *snapshot, const mapgen_minimap *minimap)
{
    static const mg_place corners[MG_CAMERA_CORNERS] = {
        {-1, -0.6}, {1, -0.6}, {0.75, 0.6}, {-0.75, 0.6}};
    const mg_projection *projection = &minimap->projection;
    mg_place middle = mg_project(projection, home_of(snapshot, projection, minimap->map));
    double shorter_side = 2 * fmin(projection->middle.x, projection->middle.y) * projection->scale;
    double reach = fmin(0.14 * projection->size, 0.3 * shorter_side);
    double inset = reach + MG_MINIMAP_MARGIN * projection->detail;
    middle.x = mg_clamp(middle.x, inset, projection->size - inset);
    middle.y = mg_clamp(middle.y, inset, projection->size - inset);
    for (int i = 0; i < MG_CAMERA_CORNERS; i++) {
        mg_place pixel = {middle.x + reach * corners[i].x, middle.y + reach * corners[i].y};
        snapshot->camera[i] = mg_world_of_place(projection, mg_unproject(projection, pixel));
    }
    snapshot->has_camera = true;
}

mapgen_status mg_snapshot_of_state(mg_pool *pool, mg_snapshot *snapshot,
                                   const mapgen_minimap *minimap, int player)
{
    const mapgen_state *state = minimap->state;
    MG_TRY(mg_snapshot_begin(pool, snapshot, minimap->map));
    snapshot->player = player;
    for (int area = 0; area < minimap->map->areas.count; area++) {
        const mg_holding *held = &state->holdings[area];
        mg_location location = {area, MG_NONE};
        snapshot->owners[area] = held->owner + 1;
        if (held->fort) {
            MG_TRY(add_marker(pool, snapshot, minimap, MAPGEN_MARKER_FORT, location, held->owner));
        }
        if (held->supply_hub) {
            MG_TRY(add_marker(pool, snapshot, minimap, MAPGEN_MARKER_SUPPLY_HUB, location,
                              held->owner));
        }
    }
    for (int i = 0; i < state->units.count; i++) {
        const mg_game_unit *unit = &state->units.at[i];
        mapgen_marker_kind kind = unit->unit == MG_NAVY ? MAPGEN_MARKER_NAVY : MAPGEN_MARKER_ARMY;
        MG_TRY(add_marker(pool, snapshot, minimap, kind, unit->at, unit->power));
    }
    if (player) {
        memset(snapshot->sight, MAPGEN_UNEXPLORED, (size_t)minimap->map->areas.count);
        mg_snapshot_look_round(snapshot, minimap);
    }
    aim_camera(snapshot, minimap);
    return MAPGEN_OK;
}

mapgen_status mg_snapshot_show(const mg_snapshot *snapshot, mapgen_minimap *minimap,
                               mapgen_report *report)
{
    mapgen_frame frame = MAPGEN_FRAME_INIT;
    frame.player = snapshot->player;
    frame.area_count = (size_t)minimap->map->areas.count;
    frame.owners = snapshot->owners;
    frame.sight = snapshot->sight;
    frame.markers = snapshot->markers.at;
    frame.marker_count = (size_t)snapshot->markers.count;
    frame.captures = snapshot->captures.at;
    frame.capture_count = (size_t)snapshot->captures.count;
    frame.camera = snapshot->has_camera ? snapshot->camera : NULL;
    return mapgen_minimap_update(minimap, &frame, report);
}

mapgen_status mapgen_minimap_show_state(mapgen_minimap *minimap, int player, mapgen_report *report)
{
    mg_pool scratch = {0};
    mg_snapshot snapshot;
    mapgen_status status = mg_snapshot_of_state(&scratch, &snapshot, minimap, player);
    if (status == MAPGEN_OK) {
        status = mg_snapshot_show(&snapshot, minimap, report);
    }
    mg_pool_clear(&scratch);
    return status;
}
