/* One sweep down the rows finds every corner where a line turns or lines meet. Following the
 * lines from corner to corner then gives the arcs. */
#include "derive/topology/trace.h"

enum {
    EAST = 1,
    SOUTH = 2,
    WEST = 4,
    NORTH = 8
};

/* Corners are kept in reading order, so the one to the east or west is the next or the last. */
typedef struct corner {
    uint16_t x, y;
    uint8_t ways; /* the lines that leave it and are not traced yet */
    bool is_node;
    int link; /* a node's number; for a mere turn, the corner to its north or south */
} corner;

/* The faces on both sides of a stretch of a grid line. */
typedef struct column {
    int above, below;
} column;

typedef struct node {
    int north, south; /* corners */
} node;

typedef struct tracer {
    mg_pool *pool;
    mg_pool scratch;
    mg_mesh *mesh;
    const mg_raster *raster;
    mg_run empty_row; /* what lies above and below the picture */
    MG_ARRAY(corner) corners;
    MG_ARRAY(node) nodes;
    int *open_corner; /* by x: the last corner that a line left southwards */
} tracer;

static int *link_towards(const tracer *state, corner *from, int way)
{
    if (!from->is_node) {
        return &from->link;
    }
    node *junction = &state->nodes.at[from->link];
    return way == NORTH ? &junction->north : &junction->south;
}

static mapgen_status make_node(tracer *state, corner *at, node junction)
{
    at->is_node = true;
    at->link = state->nodes.count;
    return MG_PUSH(&state->scratch, &state->nodes, junction);
}

static mapgen_status visit(tracer *state, mg_point at, column west, column east)
{
    int ways = (east.above != east.below ? EAST : 0) | (west.below != east.below ? SOUTH : 0) |
               (west.above != west.below ? WEST : 0) | (west.above != east.above ? NORTH : 0);
    if ((ways & (EAST | WEST)) == 0) {
        return MAPGEN_OK;
    }
    int index = state->corners.count;
    corner found = {.x = (uint16_t)at.x, .y = (uint16_t)at.y, .ways = (uint8_t)ways};
    if ((ways & (NORTH | SOUTH)) == (NORTH | SOUTH) || (ways & (EAST | WEST)) == (EAST | WEST)) {
        MG_TRY(make_node(state, &found, (node){0}));
    }
    if (ways & NORTH) {
        int above = state->open_corner[at.x];
        *link_towards(state, &found, NORTH) = above;
        *link_towards(state, &state->corners.at[above], SOUTH) = index;
    }
    if (ways & SOUTH) {
        state->open_corner[at.x] = index;
    }
    return MG_PUSH(&state->scratch, &state->corners, found);
}

static mapgen_status sweep_line(tracer *state, int y)
{
    const mg_raster *raster = state->raster;
    const mg_run *beyond = &state->empty_row;
    const mg_run *above = y > 0 ? &raster->runs.at[raster->row_starts.at[y - 1]] : beyond;
    const mg_run *below = y < raster->height ? &raster->runs.at[raster->row_starts.at[y]] : beyond;

    const column outside = {MG_NONE, MG_NONE};
    column west = outside;
    for (mg_overlap at = {above, below, .width = raster->width}; mg_overlap_next(&at);) {
        column east = {at.a->label, at.b->label};
        MG_TRY(visit(state, (mg_point){at.start, y}, west, east));
        west = east;
    }
    return visit(state, (mg_point){raster->width, y}, west, outside);
}

static int step(const tracer *state, int from, int way)
{
    if (way & (EAST | WEST)) {
        return from + (way == EAST ? 1 : -1);
    }
    return *link_towards(state, &state->corners.at[from], way);
}

static int reverse(int way)
{
    return (way << 2 | way >> 2) & (EAST | SOUTH | WEST | NORTH);
}

static mapgen_status add_point(tracer *state, const corner *at)
{
    return MG_PUSH(state->pool, &state->mesh->points, (mg_point){at->x, at->y});
}

static mapgen_status trace_arc(tracer *state, int at)
{
    corner *corners = state->corners.at;
    int way = corners[at].ways & -corners[at].ways;
    mg_arc arc = {.from = corners[at].link, .first_point = state->mesh->points.count};
    MG_TRY(add_point(state, &corners[at]));
    do {
        corners[at].ways &= (uint8_t)~way;
        at = step(state, at, way);
        way = corners[at].ways & ~reverse(way);
        corners[at].ways = (uint8_t)way;
        MG_TRY(add_point(state, &corners[at]));
    } while (!corners[at].is_node);

    arc.to = corners[at].link;
    arc.point_count = state->mesh->points.count - arc.first_point;
    return MG_PUSH(state->pool, &state->mesh->arcs, arc);
}

/* `at` is the line's first corner in reading order, which it leaves to the east and the south. */
static mapgen_status trace_closed_line(tracer *state, int at)
{
    corner *first = &state->corners.at[at];
    MG_TRY(make_node(state, first, (node){.south = first->link}));
    return trace_arc(state, at);
}

static mapgen_status trace_arcs(tracer *state)
{
    const corner *corners = state->corners.at;
    for (int i = 0; i < state->corners.count; i++) {
        while (corners[i].is_node && corners[i].ways) {
            MG_TRY(trace_arc(state, i));
        }
    }
    /* What is left are closed lines that meet no other. */
    for (int i = 0; i < state->corners.count; i++) {
        if (corners[i].ways) {
            MG_TRY(trace_closed_line(state, i));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status trace(tracer *state)
{
    const mg_raster *raster = state->raster;
    MG_TRY(MG_NEW(&state->scratch, state->open_corner, raster->width + 1));
    for (int y = 0; y <= raster->height; y++) {
        MG_TRY(sweep_line(state, y));
    }
    /* A node is a point of up to four arcs. Room made at once is never copied. */
    int64_t most_points = state->corners.count + 3 * (int64_t)state->nodes.count;
    MG_TRY(MG_RESERVE(state->pool, &state->mesh->points, most_points));
    MG_TRY(trace_arcs(state));
    state->mesh->node_count = state->nodes.count;
    return mg_mesh_put_in_order(state->mesh);
}

mapgen_status mg_trace(mg_pool *pool, mg_mesh *mesh, const mg_raster *faces)
{
    tracer state = {.pool = pool, .mesh = mesh, .raster = faces};
    state.empty_row = (mg_run){0, (uint16_t)faces->width, MG_NONE};
    mapgen_status status = trace(&state);
    mg_pool_clear(&state.scratch);
    return status;
}

mapgen_status mg_give_pieces(mg_pool *pool, mg_mesh *mesh, const mg_raster *faces,
                             const mg_pieces *pieces)
{
    for (int i = 0; i < pieces->count; i++) {
        MG_TRY(MG_PUSH(pool, &mesh->face_of_piece, pieces->at[i].label));
    }
    for (int i = 0; i < mesh->arcs.count; i++) {
        mg_arc *arc = &mesh->arcs.at[i];
        mg_point from = mesh->points.at[arc->first_point];
        mg_point to = mesh->points.at[arc->first_point + 1];
        /* The pixels on either hand of its first step. */
        int dx = to.x - from.x;
        int dy = to.y - from.y;
        arc->left = mg_piece_at(pieces, faces, from.x - (dx + dy < 0), from.y - (dy < dx));
        arc->right = mg_piece_at(pieces, faces, from.x - (dx < dy), from.y - (dx + dy < 0));
    }
    return MAPGEN_OK;
}
