#include "picture/minimap/projection.h"

#include <math.h>

/* In the map's pixels. Nearer than this, no sum can overflow. */
static const double farthest = 1e9;

/* Quarter turns then come out exact, and no processor's last digit shows in a picture. */
static double rounded(double ratio)
{
    return round(ratio * 1e9) / 1e9;
}

mg_projection mg_projection_for(const mapgen_map *map, int size, double yaw, double tile_size)
{
    mg_projection made = {.size = size,
                          .yaw = fmod(fmod(yaw, 360) + 360, 360),
                          .tile_size = tile_size,
                          .detail = (double)size / MG_USUAL_MINIMAP,
                          .middle = {map->width / 2.0, map->height / 2.0}};
    made.cos = rounded(cos(made.yaw * M_PI / 180));
    made.sin = rounded(sin(made.yaw * M_PI / 180));
    double across = map->width * fabs(made.cos) + map->height * fabs(made.sin);
    double down = map->width * fabs(made.sin) + map->height * fabs(made.cos);
    made.scale = (size - 2 * MG_MINIMAP_MARGIN * made.detail) / fmax(across, down);
    return made;
}

mg_place mg_project(const mg_projection *projection, mg_place place)
{
    double x = (place.x - projection->middle.x) * projection->scale;
    double y = (place.y - projection->middle.y) * projection->scale;
    double half = projection->size / 2.0;
    return (mg_place){half + x * projection->cos + y * projection->sin,
                      half - x * projection->sin + y * projection->cos};
}

mg_place mg_unproject(const mg_projection *projection, mg_place pixel)
{
    double half = projection->size / 2.0;
    double x = (pixel.x - half) / projection->scale;
    double y = (pixel.y - half) / projection->scale;
    return (mg_place){projection->middle.x + x * projection->cos - y * projection->sin,
                      projection->middle.y + x * projection->sin + y * projection->cos};
}

mg_place mg_place_of_world(const mg_projection *projection, mapgen_point world)
{
    return (mg_place){mg_clamp(world.x / projection->tile_size, -farthest, farthest),
                      mg_clamp(world.y / projection->tile_size, -farthest, farthest)};
}

mapgen_point mg_world_of_place(const mg_projection *projection, mg_place place)
{
    return (mapgen_point){place.x * projection->tile_size, place.y * projection->tile_size};
}

mapgen_point mg_from_world(const mg_projection *projection, mapgen_point world)
{
    mg_place pixel = mg_project(projection, mg_place_of_world(projection, world));
    return (mapgen_point){mg_clamp(pixel.x, 0, projection->size),
                          mg_clamp(pixel.y, 0, projection->size)};
}

mg_point mg_pixel_of_world(const mg_projection *projection, mapgen_point world)
{
    mapgen_point at = mg_from_world(projection, world);
    int last = projection->size - 1;
    return (mg_point){mg_min((int)at.x, last), mg_min((int)at.y, last)};
}
