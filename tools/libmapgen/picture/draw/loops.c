#include "picture/draw/loops.h"

#include "base/buckets.h"

typedef struct tracer {
    const mg_mesh *mesh;
    const mg_paths *curves;
    mg_pool scratch;
    int *waiting;       /* by side: the fill that it outlines, until it has been followed */
    mg_buckets leaving; /* those sides, by the node where they start */
    mg_places chain;
} tracer;

mapgen_status mg_extend_by_side(mg_pool *pool, mg_places *chain, const mg_paths *curves,
                                mg_side side)
{
    mg_span curve = curves->lines.at[side / 2];
    for (int i = chain->count ? 1 : 0; i < curve.count; i++) {
        int index = curve.first + (side % 2 ? curve.count - 1 - i : i);
        MG_TRY(MG_PUSH(pool, chain, curves->places.at[index]));
    }
    return MAPGEN_OK;
}

static mapgen_status choose_sides(tracer *work, mg_fill_fn *fill_of, const void *context)
{
    const mg_mesh *mesh = work->mesh;
    int count = 2 * mesh->arcs.count;
    int *starts;
    MG_TRY(mg_new_indexes(&work->scratch, &starts, count));
    MG_TRY(mg_new_indexes(&work->scratch, &work->waiting, count));
    for (mg_side side = 0; side < count; side++) {
        int fill = fill_of(context, mg_side_piece(mesh, side));
        if (fill != MG_NONE &&
            fill != fill_of(context, mg_side_piece(mesh, mg_side_opposite(side)))) {
            work->waiting[side] = fill;
            starts[side] = mg_side_start(mesh, side);
        }
    }
    return mg_buckets_fill(&work->scratch, &work->leaving, starts, count, mesh->node_count);
}

/* As many of a fill's sides leave a node as reach it, so any choice leads back to the start. */
static mg_side next_side(const tracer *work, int node, int fill)
{
    for (int i = work->leaving.starts[node]; i < work->leaving.starts[node + 1]; i++) {
        if (work->waiting[work->leaving.items[i]] == fill) {
            return work->leaving.items[i];
        }
    }
    return MG_NONE;
}

static mapgen_status follow_loops(mg_pool *pool, mg_paths *fills, tracer *work)
{
    for (mg_side first = 0; first < 2 * work->mesh->arcs.count; first++) {
        int fill = work->waiting[first];
        if (fill == MG_NONE) {
            continue;
        }
        work->chain.count = 0;
        for (mg_side side = first; side != MG_NONE;
             side = next_side(work, mg_side_end(work->mesh, side), fill)) {
            work->waiting[side] = MG_NONE;
            MG_TRY(mg_extend_by_side(&work->scratch, &work->chain, work->curves, side));
        }
        MG_TRY(mg_paths_add(pool, &fills[fill], work->chain.at, work->chain.count));
    }
    return MAPGEN_OK;
}

mapgen_status mg_trace_loops(mg_pool *pool, mg_paths *fills, const mg_mesh *mesh,
                             const mg_paths *curves, mg_fill_fn *fill_of, const void *context)
{
    tracer work = {.mesh = mesh, .curves = curves};
    mapgen_status status = choose_sides(&work, fill_of, context);
    if (status == MAPGEN_OK) {
        status = follow_loops(pool, fills, &work);
    }
    mg_pool_clear(&work.scratch);
    return status;
}
