/* What is laid over whole areas: fog, and the tints of territory. */
#include "picture/minimap/minimap.h"

enum {
    FOG_COLOR = 0x33251a,
    TINT_STRENGTH = 132,
    FAINTEST_SHARE = 32 /* a smaller share counts as none, since it would not show */
};

/* Of 255, by mapgen_sight. */
static const uint32_t fog_depths[] = {205, 92, 0};

mapgen_status mg_prepare_fog_and_tints(mapgen_minimap *minimap)
{
    const mg_terrain *terrain = &minimap->terrain;
    MG_TRY(MG_NEW(&minimap->pool, minimap->shows_fog, minimap->map->areas.count));
    MG_TRY(MG_NEW(&minimap->pool, minimap->shows_tint, minimap->map->areas.count));
    for (int pixel = 0; pixel < minimap->projection.size * minimap->projection.size; pixel++) {
        if (minimap->fog_shares[pixel] < FAINTEST_SHARE || terrain->nearest[pixel] == MG_NONE) {
            minimap->fog_shares[pixel] = 0;
        } else {
            minimap->shows_fog[terrain->nearest[pixel]] = true;
        }
        if (minimap->tint_shares[pixel] < FAINTEST_SHARE) {
            minimap->tint_shares[pixel] = 0;
        }
        for (int i = 0; minimap->tint_shares[pixel] && i < MG_SAMPLES; i++) {
            int area = terrain->samples[pixel * MG_SAMPLES + i];
            if (area != MG_NONE) {
                minimap->shows_tint[area] = true;
            }
        }
    }
    return MAPGEN_OK;
}

/* How deep the fog is at a pixel that takes any; `otherwise` at one that takes none. */
static uint32_t depth_at(const mapgen_minimap *minimap, int x, int y, uint32_t otherwise)
{
    int size = minimap->projection.size;
    if (x < 0 || y < 0 || x >= size || y >= size || !minimap->fog_shares[y * size + x]) {
        return otherwise;
    }
    return fog_depths[minimap->snapshot.sight[minimap->terrain.nearest[y * size + x]]];
}

/* Blurred by a pixel, so that its edge is soft. */
static uint32_t fog_pixel(const mapgen_minimap *minimap, int x, int y)
{
    int pixel = y * minimap->projection.size + x;
    if (!minimap->fog_shares[pixel]) {
        return 0;
    }
    uint32_t own = depth_at(minimap, x, y, 0);
    uint32_t depth = 2 * own + depth_at(minimap, x - 1, y, own) + depth_at(minimap, x + 1, y, own) +
                     depth_at(minimap, x, y - 1, own) + depth_at(minimap, x, y + 1, own);
    return mg_pixel(FOG_COLOR, depth * minimap->fog_density[pixel] * minimap->fog_shares[pixel] /
                                   (6 * 255 * 255));
}

bool mg_refresh_fog(mapgen_minimap *minimap)
{
    uint64_t hash = 0;
    for (int area = 0; area < minimap->map->areas.count; area++) {
        if (minimap->shows_fog[area] && minimap->snapshot.sight[area] != MAPGEN_VISIBLE) {
            hash += mg_scramble(mg_pair_key(area + 1, minimap->snapshot.sight[area]));
        }
    }
    if (hash == minimap->fog_hash) {
        return false;
    }
    int size = minimap->projection.size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            minimap->pixels[MAPGEN_FOG_LAYER][y * size + x] = fog_pixel(minimap, x, y);
        }
    }
    minimap->fog_hash = hash;
    return true;
}

/* The team whose tint shows at a pixel's first sample. */
static int team_at(const mapgen_minimap *minimap, const int *teams, int x, int y)
{
    int size = minimap->projection.size;
    bool is_inside = x >= 0 && y >= 0 && x < size && y < size;
    int area = is_inside ? minimap->terrain.samples[(y * size + x) * MG_SAMPLES] : MG_NONE;
    return area == MG_NONE ? 0 : teams[area];
}

/* A tint is stronger along the edge of a team's territory. Gives from 0, well inside, to 4. */
static uint32_t pooling(const mapgen_minimap *minimap, const int *teams, int team, int x, int y)
{
    int near = mg_max(1, (int)minimap->projection.detail);
    uint32_t pooled = 0;
    for (int reach = near; reach <= 2 * near; reach += near) {
        bool across = team_at(minimap, teams, x - reach, y) != team ||
                      team_at(minimap, teams, x + reach, y) != team;
        bool down = team_at(minimap, teams, x, y - reach) != team ||
                    team_at(minimap, teams, x, y + reach) != team;
        pooled += (uint32_t)across + down;
    }
    return pooled;
}

void mg_draw_tints(const mapgen_minimap *minimap, uint32_t *layer, const int *teams,
                   const mg_team_color *team_colors, uint32_t strength)
{
    int size = minimap->projection.size;
    for (int pixel = 0; pixel < size * size; pixel++) {
        int last_team = 0;
        uint32_t alpha = 0;
        layer[pixel] = 0;
        for (int i = 0; minimap->tint_shares[pixel] && i < MG_SAMPLES; i++) {
            int area = minimap->terrain.samples[pixel * MG_SAMPLES + i];
            int team = area == MG_NONE ? 0 : teams[area];
            if (team && team != last_team) {
                uint32_t pooled = pooling(minimap, teams, team, pixel % size, pixel / size);
                alpha = strength + (255 - strength) * pooled / 8;
                alpha = alpha * minimap->tint_shares[pixel] / (255 * MG_SAMPLES);
                last_team = team;
            }
            if (team) {
                bool is_sea = minimap->map->areas.at[area].kind == MG_SEA;
                layer[pixel] += mg_pixel(team_colors[team].fill, is_sea ? alpha * 2 / 5 : alpha);
            }
        }
    }
}

bool mg_refresh_tints(mapgen_minimap *minimap)
{
    const mg_snapshot *snapshot = &minimap->snapshot;
    uint64_t hash = 0;
    for (int area = 0; area < minimap->map->areas.count; area++) {
        int owner = snapshot->owners[area];
        bool is_seen = mg_is_player(minimap, owner) || snapshot->sight[area] == MAPGEN_VISIBLE;
        minimap->tint_teams[area] = is_seen && minimap->shows_tint[area] ? owner : 0;
        if (minimap->tint_teams[area]) {
            hash += mg_scramble(mg_pair_key(area, owner));
        }
    }
    if (hash == minimap->tint_hash) {
        return false;
    }
    mg_draw_tints(minimap, minimap->tints, minimap->tint_teams, minimap->team_colors,
                  TINT_STRENGTH);
    minimap->tint_hash = hash;
    return true;
}
