/* Arcs are cut wherever they reach an edge, and what lay along the edges is replaced by a seam. */
#include "derive/topology/glue.h"

typedef struct gluer {
    mg_pool *pool;
    mg_mesh *glued;
    int width, height;
    int *node_at_height;
    int *piece_at_edge[2]; /* by row, at the left edge and at the right */
} gluer;

static bool is_on_edge(const gluer *state, mg_point point)
{
    return point.x == 0 || point.x == state->width;
}

static int node_on_seam(gluer *state, int y)
{
    if (state->node_at_height[y] == MG_NONE) {
        state->node_at_height[y] = state->glued->node_count++;
    }
    return state->node_at_height[y];
}

/* `part` is some of an arc, and reaches an edge at most at its ends. */
static mapgen_status add_part(gluer *state, mg_arc part)
{
    mg_point start = state->glued->points.at[part.first_point];
    mg_point end = state->glued->points.at[part.first_point + part.point_count - 1];
    if (part.point_count == 2 && is_on_edge(state, start) && end.x == start.x) {
        for (int y = mg_min(start.y, end.y); y < mg_max(start.y, end.y); y++) {
            state->piece_at_edge[start.x != 0][y] = mg_max(part.left, part.right);
        }
        return MAPGEN_OK;
    }
    part.from = is_on_edge(state, start) ? node_on_seam(state, start.y) : part.from;
    part.to = is_on_edge(state, end) ? node_on_seam(state, end.y) : part.to;
    return MG_PUSH(state->pool, &state->glued->arcs, part);
}

static mapgen_status cut_arc(gluer *state, mg_arc arc)
{
    int last = arc.first_point + arc.point_count - 1;
    for (int i = arc.first_point + 1; i <= last; i++) {
        if (i == last || is_on_edge(state, state->glued->points.at[i])) {
            arc.point_count = i - arc.first_point + 1;
            MG_TRY(add_part(state, arc));
            arc.first_point = i;
        }
    }
    return MAPGEN_OK;
}

/* It runs south, so the piece at the left edge is on its left. */
static mapgen_status add_seam_arc(gluer *state, int top, int bottom)
{
    mg_points *points = &state->glued->points;
    mg_arc arc = {.left = state->piece_at_edge[0][top],
                  .right = state->piece_at_edge[1][top],
                  .from = state->node_at_height[top],
                  .to = state->node_at_height[bottom],
                  .first_point = points->count,
                  .point_count = 2};
    if (arc.left == MG_NONE && arc.right == MG_NONE) {
        return MAPGEN_OK;
    }
    points->at[points->count++] = (mg_point){0, top};
    points->at[points->count++] = (mg_point){0, bottom};
    return MG_PUSH(state->pool, &state->glued->arcs, arc);
}

/* Wherever the piece at either edge changes, a line leaves that edge, so there is a node. */
static mapgen_status sew_seam(gluer *state)
{
    for (int top = 0, bottom = 1; bottom <= state->height; bottom++) {
        if (state->node_at_height[bottom] != MG_NONE) {
            MG_TRY(add_seam_arc(state, top, bottom));
            top = bottom;
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_glue_edges(mg_pool *pool, mg_mesh *glued, const mg_mesh *flat, int width,
                            int height)
{
    *glued = (mg_mesh){.points = flat->points,
                       .face_of_piece = flat->face_of_piece,
                       .node_count = flat->node_count};
    gluer state = {.pool = pool, .glued = glued, .width = width, .height = height};
    MG_TRY(mg_new_indexes(pool, &state.node_at_height, height + 1));
    MG_TRY(mg_new_indexes(pool, &state.piece_at_edge[0], height));
    MG_TRY(mg_new_indexes(pool, &state.piece_at_edge[1], height));
    for (int i = 0; i < flat->arcs.count; i++) {
        MG_TRY(cut_arc(&state, flat->arcs.at[i]));
    }
    return sew_seam(&state);
}
