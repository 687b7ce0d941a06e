#include "picture/draw/shores.h"

typedef struct tracer {
    mg_pool *pool;
    const mg_drawn_pieces *pieces;
    const mapgen_map *map;
    const mg_paths *curves;
    mg_paths *shores;
    int tile;
    bool *is_at_sea; /* by coast */
} tracer;

/* One side of a ring of the tile. */
typedef struct stretch {
    mg_span ring;
    int index;
} stretch;

static mg_side side_of(const tracer *work, stretch at, int steps_on)
{
    int index = (at.index + steps_on + at.ring.count) % at.ring.count;
    return work->map->face_outlines.sides.at[at.ring.first + index];
}

bool mg_coast_reaches(const mapgen_map *map, int coast, int area)
{
    if (area == MG_NONE) {
        return false;
    }
    mg_span moves = mg_map_moves_between(map, MG_NAVY, map->coasts.at[coast].area, area);
    for (int i = moves.first; i < moves.first + moves.count; i++) {
        if (map->moves.at[i].a_coast == coast || map->moves.at[i].b_coast == coast) {
            return true;
        }
    }
    return false;
}

/* The next other neighbour along the ring, if it comes soon. `step` is 1 or -1. */
static int next_neighbor(const tracer *work, stretch at, int step)
{
    const int most_steps = 32;
    int own = mg_area_across(work->map, side_of(work, at, 0));
    for (int i = 1; i < mg_min(at.ring.count, most_steps); i++) {
        int area = mg_area_across(work->map, side_of(work, at, i * step));
        if (area != MG_NONE && area != own) {
            return area;
        }
    }
    return MG_NONE;
}

/* Of the coasts that reach the area across a side, the one that also reaches the neighbours at its
 * ends, and then the nearest. Only a coast with no sea, such as a river, runs along a tile. */
static int coast_along(const tracer *work, stretch at)
{
    const mapgen_map *map = work->map;
    mg_side side = side_of(work, at, 0);
    int across = mg_area_across(map, side);
    mg_point middle =
        mg_side_point(&map->mesh, side, mg_side_arc(&map->mesh, side)->point_count / 2);
    mg_span coasts = mg_map_coasts_of(map, work->tile);
    int best = MG_NONE;
    double best_merit = -INFINITY;
    for (int coast = coasts.first; coast < coasts.first + coasts.count; coast++) {
        if (!mg_coast_reaches(map, coast, across) ||
            (mg_face_is_tile(map, across) && work->is_at_sea[coast])) {
            continue;
        }
        double distance =
            mg_map_distance(map, map->coasts.at[coast].anchor, (mg_place){middle.x, middle.y});
        double merit = mg_coast_reaches(map, coast, next_neighbor(work, at, 1)) +
                       mg_coast_reaches(map, coast, next_neighbor(work, at, -1)) -
                       distance / (map->width + map->height);
        if (merit > best_merit) {
            best_merit = merit;
            best = coast;
        }
    }
    return best;
}

static mapgen_status trace_ring(const tracer *work, mg_span ring)
{
    for (stretch at = {ring, 0}; at.index < ring.count; at.index++) {
        mg_side side = side_of(work, at, 0);
        const mg_drawn_piece *piece =
            mg_drawn_piece_at(work->pieces, mg_side_piece(&work->map->mesh, side));
        int coast = piece->rank == MG_MINOR_PIECE ? MG_NONE : coast_along(work, at);
        if (coast != MG_NONE) {
            mg_span curve = work->curves->lines.at[side / 2];
            MG_TRY(mg_paths_add(work->pool, &work->shores[coast],
                                &work->curves->places.at[curve.first], curve.count));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status trace_tile(const tracer *work)
{
    const mg_outlines *outlines = &work->map->face_outlines;
    mg_span polygons = outlines->shapes.at[work->tile];
    for (int polygon = polygons.first; polygon < polygons.first + polygons.count; polygon++) {
        mg_span rings = outlines->polygons.at[polygon];
        for (int ring = rings.first; ring < rings.first + rings.count; ring++) {
            MG_TRY(trace_ring(work, outlines->rings.at[ring]));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_trace_shores(mg_pool *pool, mg_paths **shores, const mg_drawn_pieces *pieces,
                              const mg_paths *curves)
{
    const mapgen_map *map = pieces->map;
    MG_TRY(MG_NEW(pool, *shores, map->coasts.count));
    tracer work = {pool, pieces, map, curves, *shores, MG_NONE, NULL};
    MG_TRY(MG_NEW(pool, work.is_at_sea, map->coasts.count));
    for (int i = 0; i < map->moves.count; i++) {
        const mg_move *move = &map->moves.at[i];
        if (move->a_coast != MG_NONE && !mg_face_is_tile(map, move->b)) {
            work.is_at_sea[move->a_coast] = true;
        }
    }
    for (int i = 0; i < map->coasts.count; i++) {
        if (map->coasts.at[i].area != work.tile) {
            work.tile = map->coasts.at[i].area;
            MG_TRY(trace_tile(&work));
        }
    }
    return MAPGEN_OK;
}
