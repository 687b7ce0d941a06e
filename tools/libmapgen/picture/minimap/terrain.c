#include "picture/minimap/terrain.h"

#include "model/fill.h"

#include <math.h>

/* No two share a row or a column, so a nearly level edge gets four shades. */
static const mg_place sample_offsets[MG_SAMPLES] = {
    {0.375, 0.125}, {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}};

static int area_at(const mg_terrain *terrain, const mapgen_map *map, mg_place place)
{
    int face = mg_raster_label(&terrain->faces, (int)floor(place.x), (int)floor(place.y));
    return face < map->areas.count ? face : MG_NONE;
}

/* Passes labels on from the pixels already visited: `way` is 1 from the top left, -1 back. */
static void sweep(int *labels, float *distances, int side, int way)
{
    static const struct {
        int x, y;
        float length;
    } steps[] = {{-1, 0, 1}, {0, -1, 1}, {-1, -1, 1.414F}, {1, -1, 1.414F}};
    for (int i = 0; i < side * side; i++) {
        int here = way > 0 ? i : side * side - 1 - i;
        for (int step = 0; step < MG_COUNT_OF(steps); step++) {
            int x = here % side + way * steps[step].x;
            int y = here / side + way * steps[step].y;
            bool is_inside = x >= 0 && y >= 0 && x < side && y < side;
            if (is_inside && distances[y * side + x] + steps[step].length < distances[here]) {
                distances[here] = distances[y * side + x] + steps[step].length;
                labels[here] = labels[y * side + x];
            }
        }
    }
}

mapgen_status mg_spread_labels(mg_pool *pool, int *labels, float **distances, int side)
{
    MG_TRY(MG_NEW(pool, *distances, side * side));
    for (int i = 0; i < side * side; i++) {
        (*distances)[i] = labels[i] == MG_NONE ? INFINITY : 0;
    }
    sweep(labels, *distances, side, 1);
    sweep(labels, *distances, side, -1);
    return MAPGEN_OK;
}

mapgen_status mg_terrain_survey(mg_pool *pool, mg_terrain *terrain, const mapgen_map *map,
                                const mg_projection *projection, mapgen_report *report)
{
    int size = projection->size;
    MG_TRY(mg_fill_faces(pool, &terrain->faces, map, report));
    MG_TRY(MG_NEW(pool, terrain->samples, size * size * MG_SAMPLES));
    MG_TRY(mg_new_indexes(pool, &terrain->nearest, size * size));
    for (int i = 0; i < size * size * MG_SAMPLES; i++) {
        int pixel = i / MG_SAMPLES;
        int row = pixel / size;
        mg_place offset = sample_offsets[i % MG_SAMPLES];
        mg_place at = {pixel % size + offset.x, row + offset.y};
        terrain->samples[i] = area_at(terrain, map, mg_unproject(projection, at));
        if (terrain->nearest[pixel] == MG_NONE) {
            terrain->nearest[pixel] = terrain->samples[i];
        }
    }
    float *distances;
    MG_TRY(mg_spread_labels(pool, terrain->nearest, &distances, size));
    mg_release(pool, distances);
    return MAPGEN_OK;
}

int mg_terrain_area(const mg_terrain *terrain, const mapgen_map *map,
                    const mg_projection *projection, mapgen_point world)
{
    int area = area_at(terrain, map, mg_place_of_world(projection, world));
    if (area != MG_NONE) {
        return area;
    }
    mg_point pixel = mg_pixel_of_world(projection, world);
    return terrain->nearest[pixel.y * projection->size + pixel.x];
}
