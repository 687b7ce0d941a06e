/* A sweep down the rows of pixels. Every point is a pixel's corner, so a line that is not level
 * passes right through a row, and from one such line to the next the piece must stay the same. */
#include "write/dataset/load/overlaps.h"

#include "base/buckets.h"

/* The runs of the tile and sea layers, with two ends each. */
static const int64_t max_crossings = 4 * (int64_t)MAPGEN_MAX_RUNS;

typedef struct line {
    mg_point top, bottom; /* or the left and the right end */
    int west, east;       /* pieces */
    double x;             /* halfway down the row */
} line;

typedef MG_ARRAY(line) lines;

typedef struct sweep {
    mg_pool pool;
    const mg_mesh *mesh;
    int *arc_of_point;
    mg_buckets points_by_row; /* the first point of each line, by the line's top */
    lines crossing, merged;   /* through the row, from west to east */
    lines starting, level;
    mg_point *fault;
} sweep;

/* One division of whole numbers, so that equal places compare equal. */
static double x_at(const line *each, double y)
{
    double drop = each->bottom.y - each->top.y;
    return (each->top.x * drop + (each->bottom.x - each->top.x) * (y - each->top.y)) / drop;
}

static mapgen_status sort_into_rows(sweep *state, int height)
{
    const mg_mesh *mesh = state->mesh;
    int *row_of_point;
    MG_TRY(mg_new_indexes(&state->pool, &row_of_point, mesh->points.count));
    MG_TRY(MG_NEW(&state->pool, state->arc_of_point, mesh->points.count));
    int64_t crossings = 0;
    for (int i = 0; i < mesh->arcs.count; i++) {
        const mg_arc *arc = &mesh->arcs.at[i];
        for (int p = arc->first_point; p < arc->first_point + arc->point_count - 1; p++) {
            const mg_point *ends = &mesh->points.at[p];
            state->arc_of_point[p] = i;
            row_of_point[p] = mg_min(ends[0].y, ends[1].y);
            crossings += mg_max(ends[0].y, ends[1].y) - row_of_point[p];
        }
    }
    if (crossings > max_crossings) {
        return MAPGEN_OVER_LIMIT;
    }
    return mg_buckets_fill(&state->pool, &state->points_by_row, row_of_point, mesh->points.count,
                           height + 1);
}

static int compare_lines(const void *first, const void *second)
{
    return MG_COMPARE(((const line *)first)->x, ((const line *)second)->x);
}

static mapgen_status gather_new_lines(sweep *state, int y)
{
    state->starting.count = 0;
    state->level.count = 0;
    const mg_buckets *rows = &state->points_by_row;
    for (int i = rows->starts[y]; i < rows->starts[y + 1]; i++) {
        const mg_point *ends = &state->mesh->points.at[rows->items[i]];
        const mg_arc *arc = &state->mesh->arcs.at[state->arc_of_point[rows->items[i]]];
        line added = mg_point_compare(ends[0], ends[1]) < 0
                         ? (line){ends[0], ends[1], arc->right, arc->left, 0}
                         : (line){ends[1], ends[0], arc->left, arc->right, 0};
        bool is_level = added.bottom.y == y;
        added.x = is_level ? added.top.x : x_at(&added, y + 0.5);
        lines *list = is_level ? &state->level : &state->starting;
        MG_TRY(MG_PUSH(&state->pool, list, added));
    }
    MG_SORT(&state->starting, compare_lines);
    MG_SORT(&state->level, compare_lines);
    return MAPGEN_OK;
}

static mapgen_status advance(sweep *state, int y)
{
    lines merged = state->merged;
    merged.count = 0;
    MG_TRY(MG_RESERVE(&state->pool, &merged, state->crossing.count + state->starting.count));
    int next = 0;
    for (int i = 0; i < state->crossing.count; i++) {
        line old = state->crossing.at[i];
        if (old.bottom.y > y) {
            old.x = x_at(&old, y + 0.5);
            while (next < state->starting.count && state->starting.at[next].x < old.x) {
                merged.at[merged.count++] = state->starting.at[next++];
            }
            merged.at[merged.count++] = old;
        }
    }
    while (next < state->starting.count) {
        merged.at[merged.count++] = state->starting.at[next++];
    }
    state->merged = state->crossing;
    state->crossing = merged;
    return MAPGEN_OK;
}

static bool keeps_west_of(const line *west, const line *east, int y)
{
    return west->x < east->x && x_at(west, y) <= x_at(east, y) &&
           x_at(west, y + 1) <= x_at(east, y + 1);
}

static mapgen_status check_row(const sweep *state, int y)
{
    for (int i = 1; i < state->level.count; i++) {
        if (state->level.at[i].top.x < state->level.at[i - 1].bottom.x) {
            *state->fault = state->level.at[i].top;
            return MAPGEN_BAD_INPUT;
        }
    }
    int piece = MG_NONE;
    for (int i = 0; i < state->crossing.count; i++) {
        const line *each = &state->crossing.at[i];
        if (each->west != piece || (i > 0 && !keeps_west_of(each - 1, each, y))) {
            *state->fault = (mg_point){(int)each->x, y};
            return MAPGEN_BAD_INPUT;
        }
        piece = each->east;
    }
    return MAPGEN_OK;
}

static mapgen_status sweep_rows(sweep *state, int height)
{
    MG_TRY(sort_into_rows(state, height));
    for (int y = 0; y <= height; y++) {
        MG_TRY(gather_new_lines(state, y));
        MG_TRY(advance(state, y));
        MG_TRY(check_row(state, y));
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_overlap(const mg_mesh *mesh, int height, mg_point *fault)
{
    sweep state = {.mesh = mesh, .fault = fault};
    mapgen_status status = sweep_rows(&state, height);
    mg_pool_clear(&state.pool);
    return status;
}
