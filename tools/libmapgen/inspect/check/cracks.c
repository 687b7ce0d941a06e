/* Shores that lie in a crack between two tiles, though their sea is wide elsewhere. */
#include "inspect/check/slivers.h"

#include <stdlib.h>

/* The first tile that is met on the way, or MG_NONE. Each pixel before it uses up some room. */
static int tile_towards(const mg_checker *checker, mg_point at, mg_point step, int *room)
{
    for (; *room >= 0; --*room) {
        at = (mg_point){at.x + step.x, at.y + step.y};
        int face = mg_raster_label(checker->faces, at.x, at.y);
        if (face != MG_NONE && mg_face_is_tile(checker->map, face)) {
            return face;
        }
    }
    return MG_NONE;
}

/* Whether a pixel of sea lies between two tiles, along its row or its column. */
static bool is_between_tiles(const mg_checker *checker, mg_point at, int widest, int tiles[2])
{
    for (int axis = 0; axis < 2; axis++) {
        int room = widest - 1;
        tiles[0] = tile_towards(checker, at, (mg_point){axis - 1, -axis}, &room);
        tiles[1] = tile_towards(checker, at, (mg_point){1 - axis, axis}, &room);
        if (tiles[1] != MG_NONE) {
            return true;
        }
    }
    return false;
}

/* The pixel on the right of a step from a corner. */
static mg_point pixel_beside(mg_point corner, mg_point step)
{
    return (mg_point){corner.x - (step.x < 0 || step.y > 0), corner.y - (step.x < 0 || step.y < 0)};
}

int mg_tile_across_crack(const mg_checker *checker, const mg_contact *shore, int widest)
{
    if (!checker->provenance || shore->arc == MG_NONE) {
        return MG_NONE;
    }
    const mg_mesh *mesh = &checker->map->mesh;
    int sea_end = mg_face_is_tile(checker->map, shore->areas[0]);
    int tile = shore->areas[1 - sea_end];
    mg_side side = 2 * shore->arc + (1 - sea_end);
    int across = tile;
    for (int i = 1; i < mg_side_arc(mesh, side)->point_count; i++) {
        mg_point at = mg_side_point(mesh, side, i - 1);
        mg_point to = mg_side_point(mesh, side, i);
        mg_point step = {MG_COMPARE(to.x, at.x), MG_COMPARE(to.y, at.y)};
        for (int left = abs(to.x - at.x) + abs(to.y - at.y); left > 0; left--) {
            int tiles[2];
            if (!is_between_tiles(checker, pixel_beside(at, step), widest, tiles)) {
                return MG_NONE;
            }
            if (across == tile) {
                across = tiles[tiles[0] == tile];
            }
            at = (mg_point){at.x + step.x, at.y + step.y};
        }
    }
    return across;
}
