/* Pieces of one shape that share an arc make one polygon. Its interior is connected, so there is
 * only one way to cut its boundary into simple rings. Any walk along its sides finds them, if it
 * closes a ring whenever it returns to a node. No coordinates are needed for that. */
#include "model/outlines.h"

#include "base/buckets.h"
#include "base/sets.h"

#include <string.h>

typedef struct outliner {
    mg_pool *pool;
    mg_pool scratch;
    mg_outlines *outlines;
    const mg_mesh *mesh;
    const int *shape_of_face;

    int *polygon_of_side;
    mg_ints shape_of_polygon;
    int *first_leaving; /* by node: an unwalked side of the polygon that starts there */
    int *next_leaving;  /* by side: another that starts at the same node */
    int *step_at_node;  /* by node: where in `path` the walk left it */
    mg_ints path;
} outliner;

static int shape_of_piece(const outliner *state, int piece)
{
    int face = mg_mesh_face(state->mesh, piece);
    return face == MG_NONE || !state->shape_of_face ? face : state->shape_of_face[face];
}

static mapgen_status join_pieces(outliner *state, int **parents)
{
    const mg_mesh *mesh = state->mesh;
    MG_TRY(mg_sets_new(&state->scratch, parents, mesh->face_of_piece.count));
    for (int i = 0; i < mesh->arcs.count; i++) {
        const mg_arc *arc = &mesh->arcs.at[i];
        int shape = shape_of_piece(state, arc->left);
        if (shape != MG_NONE && shape == shape_of_piece(state, arc->right)) {
            mg_sets_join(*parents, arc->left, arc->right);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status find_polygons(outliner *state)
{
    const mg_mesh *mesh = state->mesh;
    int *parents;
    int *polygon_of_root;
    MG_TRY(join_pieces(state, &parents));
    MG_TRY(mg_new_indexes(&state->scratch, &polygon_of_root, mesh->face_of_piece.count));
    MG_TRY(mg_new_indexes(&state->scratch, &state->polygon_of_side, 2 * mesh->arcs.count));

    for (mg_side side = 0; side < 2 * mesh->arcs.count; side++) {
        int piece = mg_side_piece(mesh, side);
        int shape = shape_of_piece(state, piece);
        int across = shape_of_piece(state, mg_side_piece(mesh, mg_side_opposite(side)));
        if (shape == MG_NONE || shape == across) {
            continue;
        }
        int *polygon = &polygon_of_root[mg_sets_root(parents, piece)];
        if (*polygon == MG_NONE) {
            *polygon = state->shape_of_polygon.count;
            MG_TRY(MG_PUSH(&state->scratch, &state->shape_of_polygon, shape));
        }
        state->polygon_of_side[side] = *polygon;
    }
    return MAPGEN_OK;
}

/* Takes the path from a step to its end as a ring. */
static mapgen_status close_ring(outliner *state, int first_step)
{
    mg_outlines *outlines = state->outlines;
    mg_span ring = {outlines->sides.count, state->path.count - first_step};
    for (int step = first_step; step < state->path.count; step++) {
        mg_side side = state->path.at[step];
        state->step_at_node[mg_side_start(state->mesh, side)] = MG_NONE;
        MG_TRY(MG_PUSH(state->pool, &outlines->sides, side));
    }
    state->path.count = first_step;
    return MG_PUSH(state->pool, &outlines->rings, ring);
}

static mapgen_status walk_from(outliner *state, int node)
{
    while (state->first_leaving[node] != MG_NONE) {
        mg_side side = state->first_leaving[node];
        state->first_leaving[node] = state->next_leaving[side];
        state->step_at_node[node] = state->path.count;
        MG_TRY(MG_PUSH(&state->scratch, &state->path, side));
        node = mg_side_end(state->mesh, side);
        if (state->step_at_node[node] != MG_NONE) {
            MG_TRY(close_ring(state, state->step_at_node[node]));
        }
    }
    return state->path.count == 0 ? MAPGEN_OK : MAPGEN_BAD_INPUT;
}

/* Positive for a clockwise ring. It sums each arc by itself, so it also holds for a ring that
 * crosses the edge of a map that wraps. */
static int64_t doubled_area(const outliner *state, mg_span ring)
{
    int64_t area = 0;
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        mg_side side = state->outlines->sides.at[i];
        const mg_arc *arc = mg_side_arc(state->mesh, side);
        const mg_point *points = state->mesh->points.at + arc->first_point;
        int64_t swept = 0;
        for (int p = 1; p < arc->point_count; p++) {
            swept += (int64_t)(points[p - 1].x - points[p].x) * (points[p - 1].y + points[p].y);
        }
        area += side % 2 ? -swept : swept;
    }
    return area;
}

static void put_shell_first(const outliner *state, mg_span polygon)
{
    mg_span *rings = state->outlines->rings.at + polygon.first;
    for (int i = 1; i < polygon.count; i++) {
        if (doubled_area(state, rings[i]) > 0) {
            mg_span shell = rings[i];
            rings[i] = rings[0];
            rings[0] = shell;
            return;
        }
    }
}

static mapgen_status add_polygon(outliner *state, const mg_side *sides, int side_count)
{
    for (int i = side_count - 1; i >= 0; i--) {
        int node = mg_side_start(state->mesh, sides[i]);
        state->next_leaving[sides[i]] = state->first_leaving[node];
        state->first_leaving[node] = sides[i];
    }
    mg_span polygon = {.first = state->outlines->rings.count};
    for (int i = 0; i < side_count; i++) {
        MG_TRY(walk_from(state, mg_side_start(state->mesh, sides[i])));
    }
    polygon.count = state->outlines->rings.count - polygon.first;
    put_shell_first(state, polygon);
    return MG_PUSH(state->pool, &state->outlines->polygons, polygon);
}

static mapgen_status add_shapes(outliner *state, int shape_count)
{
    mg_pool *scratch = &state->scratch;
    int side_count = 2 * state->mesh->arcs.count;
    MG_TRY(find_polygons(state));
    int polygon_count = state->shape_of_polygon.count;
    mg_buckets sides;
    mg_buckets polygons;
    MG_TRY(mg_buckets_fill(scratch, &sides, state->polygon_of_side, side_count, polygon_count));
    MG_TRY(mg_buckets_fill(scratch, &polygons, state->shape_of_polygon.at, polygon_count,
                           shape_count));
    MG_TRY(mg_new_indexes(scratch, &state->first_leaving, state->mesh->node_count));
    MG_TRY(mg_new_indexes(scratch, &state->step_at_node, state->mesh->node_count));
    MG_TRY(mg_new_indexes(scratch, &state->next_leaving, side_count));

    for (int i = 0; i < polygon_count; i++) {
        const int *start = &sides.starts[polygons.items[i]];
        MG_TRY(add_polygon(state, sides.items + start[0], start[1] - start[0]));
    }
    for (int shape = 0; shape < shape_count; shape++) {
        const int *start = &polygons.starts[shape];
        mg_span span = {start[0], start[1] - start[0]};
        MG_TRY(MG_PUSH(state->pool, &state->outlines->shapes, span));
    }
    return MAPGEN_OK;
}

mapgen_status mg_outlines_make(mg_pool *pool, mg_outlines *outlines, const mg_mesh *mesh,
                               const int *shape_of_face, int shape_count)
{
    *outlines = (mg_outlines){0};
    if (shape_count == 0) {
        return MAPGEN_OK;
    }
    outliner state = {
        .pool = pool, .outlines = outlines, .mesh = mesh, .shape_of_face = shape_of_face};
    mapgen_status status = add_shapes(&state, shape_count);
    mg_pool_clear(&state.scratch);
    return status;
}

mg_span mg_shape_sides(const mg_outlines *outlines, int shape)
{
    mg_span polygons = outlines->shapes.at[shape];
    mg_span sides = {outlines->sides.count, 0};
    for (int p = polygons.first; p < polygons.first + polygons.count; p++) {
        mg_span rings = outlines->polygons.at[p];
        for (int r = rings.first; r < rings.first + rings.count; r++) {
            sides.first = mg_min(sides.first, outlines->rings.at[r].first);
            sides.count += outlines->rings.at[r].count;
        }
    }
    return sides;
}

mapgen_status mg_ring_points(mg_pool *pool, mg_points *points, const mg_mesh *mesh,
                             const mg_outlines *outlines, int ring)
{
    points->count = 0;
    mg_span sides = outlines->rings.at[ring];
    for (int i = 0; i < sides.count; i++) {
        mg_side side = outlines->sides.at[sides.first + i];
        const mg_arc *arc = mg_side_arc(mesh, side);
        points->count -= i > 0; /* each side starts where the last one ended */
        MG_TRY(MG_RESERVE(pool, points, arc->point_count));
        mg_point *added = points->at + points->count;
        memcpy(added, mesh->points.at + arc->first_point, (size_t)arc->point_count * sizeof *added);
        if (side % 2) {
            mg_reverse_points(added, arc->point_count);
        }
        points->count += arc->point_count;
    }
    return MAPGEN_OK;
}
