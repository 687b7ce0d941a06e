#include "base/raster/pieces.h"

#include "base/sets.h"

static void join_runs(const mg_raster *raster, bool wrap, int *parents)
{
    const mg_run *runs = raster->runs.at;
    for (mg_overlap at = mg_overlap_rows(raster); mg_overlap_next(&at);) {
        if (at.a->label == at.b->label) {
            mg_sets_join(parents, (int)(at.a - runs), (int)(at.b - runs));
        }
    }
    for (int y = 0; wrap && y < raster->height; y++) {
        int first = raster->row_starts.at[y];
        int last = raster->row_starts.at[y + 1] - 1;
        if (runs[first].label == runs[last].label) {
            mg_sets_join(parents, first, last);
        }
    }
}

/* A run's parent always comes before it, so the parents can become piece numbers in place. */
static int number_pieces(int *parents, int run_count)
{
    int count = 0;
    for (int i = 0; i < run_count; i++) {
        parents[i] = parents[i] == i ? count++ : parents[parents[i]];
    }
    return count;
}

mapgen_status mg_pieces_find(mg_pool *pool, mg_pieces *pieces, const mg_raster *raster, bool wrap)
{
    MG_TRY(mg_sets_new(pool, &pieces->of_run, raster->runs.count));
    join_runs(raster, wrap, pieces->of_run);
    pieces->count = number_pieces(pieces->of_run, raster->runs.count);

    MG_TRY(MG_NEW(pool, pieces->at, pieces->count));
    for (int i = 0, y = 0; i < raster->runs.count; i++) {
        const mg_run *run = &raster->runs.at[i];
        mg_piece *piece = &pieces->at[pieces->of_run[i]];
        if (piece->pixels == 0) {
            *piece = (mg_piece){.label = run->label, .first = {run->start, y}};
        }
        piece->pixels += mg_run_length(run);
        y += run->end == raster->width;
    }
    return MAPGEN_OK;
}

void mg_pieces_release(mg_pool *pool, mg_pieces *pieces)
{
    mg_release(pool, pieces->at);
    mg_release(pool, pieces->of_run);
    *pieces = (mg_pieces){0};
}

int mg_piece_at(const mg_pieces *pieces, const mg_raster *raster, int x, int y)
{
    if (!mg_raster_holds(raster, x, y)) {
        return MG_NONE;
    }
    int run = mg_raster_find(raster, x, y);
    return raster->runs.at[run].label == MG_NONE ? MG_NONE : pieces->of_run[run];
}

mapgen_status mg_pieces_largest(mg_pool *pool, int **largest, const mg_pieces *pieces,
                                int label_count)
{
    MG_TRY(mg_new_indexes(pool, largest, label_count));
    for (int i = 0; i < pieces->count; i++) {
        const mg_piece *piece = &pieces->at[i];
        if (piece->label < 0) {
            continue;
        }
        int *best = &(*largest)[piece->label];
        if (*best == MG_NONE || piece->pixels > pieces->at[*best].pixels) {
            *best = i;
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_pieces_measure(mg_pool *pool, int64_t **sides, const mg_pieces *pieces,
                                const mg_raster *raster)
{
    const mg_run *runs = raster->runs.at;
    MG_TRY(MG_NEW(pool, *sides, pieces->count));
    for (int i = 0; i < raster->runs.count; i++) {
        (*sides)[pieces->of_run[i]] += 2 + 2 * mg_run_length(&runs[i]);
    }
    for (mg_overlap at = mg_overlap_rows(raster); mg_overlap_next(&at);) {
        if (at.a->label == at.b->label) {
            (*sides)[pieces->of_run[at.a - runs]] -= 2 * (at.end - at.start);
        }
    }
    return MAPGEN_OK;
}

static bool has_block_below(const mg_raster *raster, const mg_run *run, int y)
{
    const mg_run *below = &raster->runs.at[mg_raster_find(raster, run->start, y + 1)];
    for (;; below++) {
        int shared = mg_min(run->end, below->end) - mg_max(run->start, below->start);
        if (below->label == run->label && shared >= 2) {
            return true;
        }
        if (below->end >= run->end) {
            return false;
        }
    }
}

void mg_find_solid_labels(const mg_raster *raster, bool *solid)
{
    for (int y = 0; y + 1 < raster->height; y++) {
        for (int i = raster->row_starts.at[y]; i < raster->row_starts.at[y + 1]; i++) {
            const mg_run *run = &raster->runs.at[i];
            if (run->label != MG_NONE && !solid[run->label] && mg_run_length(run) >= 2) {
                solid[run->label] = has_block_below(raster, run, y);
            }
        }
    }
}
