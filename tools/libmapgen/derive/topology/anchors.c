/* A piece is tried on a grid whose spacing is the best clearance so far, so no much larger circle
 * can hide between the tries. The best of them then climbs to its summit. */
#include "derive/topology/anchors.h"

#include "base/buckets.h"

#include <math.h>

/* Rows that hold all the runs of a piece, and perhaps others. None is empty. Other pieces of its
 * label do no harm, since from inside it an edge always comes before them. */
typedef struct cutout {
    int label;
    int top, height;
    const mg_run *runs;
    const int *row_starts; /* from the top row on, and then the number of runs */
} cutout;

typedef struct search {
    cutout shape;
    mg_point best;
    int64_t clearance; /* squared */
} search;

typedef struct cutter {
    mg_pool pool;
    const mg_raster *raster;
    mg_buckets runs_by_piece;
    MG_ARRAY(mg_run) runs;
    mg_ints row_starts;
} cutter;

static cutout view_of(const mg_raster *raster, int label)
{
    return (cutout){label, 0, raster->height, raster->runs.at, raster->row_starts.at};
}

/* On its own, a piece mostly has one run a row, and so needs no search. */
static mapgen_status cut_out(cutter *state, int piece, int top, cutout *shape)
{
    const mg_buckets *by_piece = &state->runs_by_piece;
    const int *row_starts = state->raster->row_starts.at + top;
    state->runs.count = 0;
    state->row_starts.count = 0;
    for (int i = by_piece->starts[piece]; i < by_piece->starts[piece + 1]; i++) {
        int run = by_piece->items[i];
        if (run >= row_starts[state->row_starts.count]) {
            MG_TRY(MG_PUSH(&state->pool, &state->row_starts, state->runs.count));
        }
        MG_TRY(MG_PUSH(&state->pool, &state->runs, state->raster->runs.at[run]));
    }
    int height = state->row_starts.count;
    MG_TRY(MG_PUSH(&state->pool, &state->row_starts, state->runs.count));
    *shape = (cutout){state->runs.at[0].label, top, height, state->runs.at, state->row_starts.at};
    return MAPGEN_OK;
}

static int root_of(int64_t square)
{
    return (int)sqrt((double)square);
}

/* The squared distance from a pixel to the nearest one outside the piece, in the row dy away. */
static inline int64_t clearance_in_row(const cutout *shape, mg_point at, int dy)
{
    int row = at.y + dy - shape->top;
    int64_t dx = 0;
    if (row >= 0 && row < shape->height) {
        const int *start = &shape->row_starts[row];
        const mg_run *run = mg_run_before(shape->runs + start[0], start[1] - start[0], at.x);
        int room = mg_min(at.x - run->start + 1, run->end - at.x);
        dx = run->label == shape->label ? mg_max(room, 0) : 0;
    }
    return dx * dx + (int64_t)dy * dy;
}

static int64_t clearance_in_rows(const cutout *shape, mg_point at, int dy)
{
    int64_t above = clearance_in_row(shape, at, -dy);
    int64_t below = clearance_in_row(shape, at, dy);
    return above < below ? above : below;
}

/* The same over all rows. It gives up, with some value that is no larger, at `to_beat`. Far rows
 * come first, because they are the likeliest to fail. */
static int64_t clearance_at(const cutout *shape, mg_point at, int64_t to_beat)
{
    int64_t least = clearance_in_row(shape, at, 0);
    int known = root_of(to_beat);
    for (int dy = known; dy > 0 && least > to_beat; dy--) {
        int64_t found = clearance_in_rows(shape, at, dy);
        least = found < least ? found : least;
    }
    for (int dy = known + 1; (int64_t)dy * dy < least && least > to_beat; dy++) {
        int64_t found = clearance_in_rows(shape, at, dy);
        least = found < least ? found : least;
    }
    return least;
}

static bool try_pixel(search *state, mg_point at)
{
    int64_t clearance = clearance_at(&state->shape, at, state->clearance);
    if (clearance <= state->clearance) {
        return false;
    }
    state->best = at;
    state->clearance = clearance;
    return true;
}

static mg_point centroid_of(const cutout *shape, int64_t pixels)
{
    mg_moment moment = {0};
    for (int row = 0; row < shape->height; row++) {
        for (int i = shape->row_starts[row]; i < shape->row_starts[row + 1]; i++) {
            mg_moment_add(&moment, &shape->runs[i], shape->top + row);
        }
    }
    return (mg_point){(int)(moment.x / (2 * pixels)), (int)(moment.y / (2 * pixels))};
}

static int grid_spacing(const search *state)
{
    return mg_max(1, root_of(state->clearance) / 2);
}

static void try_row(search *state, int row)
{
    const cutout *shape = &state->shape;
    for (int i = shape->row_starts[row]; i < shape->row_starts[row + 1]; i++) {
        int margin = root_of(state->clearance);
        int spacing = grid_spacing(state);
        for (int x = shape->runs[i].start + margin; x < shape->runs[i].end - margin; x += spacing) {
            try_pixel(state, (mg_point){x, shape->top + row});
        }
    }
}

static void climb(search *state)
{
    for (int stride = mg_max(1, root_of(state->clearance) / 4); stride > 0;) {
        bool moved = false;
        for (int i = 0; i < MG_COUNT_OF(mg_around); i++) {
            mg_point at = {state->best.x + stride * mg_around[i].x,
                           state->best.y + stride * mg_around[i].y};
            moved |= try_pixel(state, at);
        }
        stride = moved ? stride : stride / 2;
    }
}

static mg_place middle_of(mg_point pixel)
{
    return (mg_place){pixel.x + 0.5, pixel.y + 0.5};
}

static mg_place anchor_of(const cutout *shape, const mg_piece *piece)
{
    search state = {.shape = *shape};
    /* The centroid goes first, so that it wins among equals. */
    try_pixel(&state, centroid_of(shape, piece->pixels));
    try_pixel(&state, piece->first);
    for (int row = grid_spacing(&state) - 1; row < shape->height; row += grid_spacing(&state)) {
        try_row(&state, row);
    }
    climb(&state);
    return middle_of(state.best);
}

static mapgen_status anchor_each(cutter *state, mg_place *anchors, const mg_pieces *pieces,
                                 const int *wanted, int count)
{
    MG_TRY(mg_buckets_fill(&state->pool, &state->runs_by_piece, pieces->of_run,
                           state->raster->runs.count, pieces->count));
    /* Taken in reading order, a piece finds its rows still in the cache from its neighbour's turn.
     */
    mg_buckets order;
    MG_TRY(mg_buckets_fill(&state->pool, &order, wanted, count, pieces->count));
    for (int turn = 0; turn < count; turn++) {
        int i = order.items[turn];
        const mg_piece *piece = &pieces->at[wanted[i]];
        cutout shape;
        MG_TRY(cut_out(state, wanted[i], piece->first.y, &shape));
        anchors[i] = anchor_of(&shape, piece);
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_anchors(mg_place *anchors, const mg_raster *raster, const mg_pieces *pieces,
                              const int *wanted, int count)
{
    cutter state = {.raster = raster};
    mapgen_status status = anchor_each(&state, anchors, pieces, wanted, count);
    mg_pool_clear(&state.pool);
    return status;
}

mg_place mg_place_near_edge(const mg_raster *raster, const mg_pieces *pieces, int piece,
                            mg_point edge, mg_place anchor)
{
    enum {
        STEPS = 6
    };
    const double cost_of_distance = 0.3;
    mg_point middle = {(int)anchor.x, (int)anchor.y};
    cutout home = view_of(raster, mg_raster_label(raster, middle.x, middle.y));
    cutout shape = view_of(raster, pieces->at[piece].label);
    int enough = mg_max(1, root_of(clearance_at(&home, middle, 0)) / 2);
    int spacing = mg_max(1, 2 * enough / STEPS);

    mg_place best = anchor;
    double best_score = -INFINITY;
    for (int dy = -STEPS * spacing; dy <= STEPS * spacing; dy += spacing) {
        for (int dx = -STEPS * spacing; dx <= STEPS * spacing; dx += spacing) {
            mg_point at = {edge.x + dx, edge.y + dy};
            double distance = sqrt((double)dx * dx + (double)dy * dy);
            if (enough - cost_of_distance * distance <= best_score ||
                mg_piece_at(pieces, raster, at.x, at.y) != piece) {
                continue;
            }
            double clearance = sqrt((double)clearance_at(&shape, at, 0));
            double score = fmin(clearance, enough) - cost_of_distance * distance;
            if (score > best_score) {
                best = middle_of(at);
                best_score = score;
            }
        }
    }
    return best;
}
