/* The grid's pieces, measured from its runs. */
#include "derive/topology/anchors.h"
#include "start/outline/areas/grid.h"

static void add_edge(mg_grid_pieces *found, const mg_label_grid *grid, const mg_run *a,
                     const mg_run *b, int length)
{
    mg_piece_facts *of_a = &found->facts[found->pieces.of_run[a - found->raster.runs.at]];
    mg_piece_facts *of_b = &found->facts[found->pieces.of_run[b - found->raster.runs.at]];
    of_a->perimeter += length;
    of_b->perimeter += length;
    of_a->touches |= mg_label_kind(grid, b->label);
    of_b->touches |= mg_label_kind(grid, a->label);
}

static void measure(mg_grid_pieces *found, const mg_label_grid *grid)
{
    const mg_raster *raster = &found->raster;
    for (int i = 0, y = 0; i < raster->runs.count; i++) {
        const mg_run *run = &raster->runs.at[i];
        mg_piece_facts *facts = &found->facts[found->pieces.of_run[i]];
        mg_moment_add(&facts->moment, run, y);
        facts->perimeter += (run->start == 0) + (run->end == raster->width);
        facts->perimeter += y == 0 || y == raster->height - 1 ? mg_run_length(run) : 0;
        if (run->end < raster->width) {
            add_edge(found, grid, run, run + 1, 1);
        }
        y += run->end == raster->width;
    }
    for (mg_overlap at = mg_overlap_rows(raster); mg_overlap_next(&at);) {
        if (at.a->label != at.b->label) {
            add_edge(found, grid, at.a, at.b, at.end - at.start);
        }
    }
}

mapgen_status mg_grid_find_pieces(mg_pool *pool, mg_grid_pieces *found, const mg_label_grid *grid,
                                  int area_count)
{
    MG_TRY(mg_grid_to_raster(pool, &found->raster, grid));
    MG_TRY(mg_pieces_find(pool, &found->pieces, &found->raster, false));
    MG_TRY(MG_NEW(pool, found->facts, found->pieces.count));
    MG_TRY(mg_new_indexes(pool, &found->largest, area_count));
    measure(found, grid);
    for (int i = 0; i < found->pieces.count; i++) {
        const mg_piece *piece = &found->pieces.at[i];
        int *largest = piece->label >= 0 ? &found->largest[piece->label] : NULL;
        if (largest && (*largest == MG_NONE || piece->pixels > found->pieces.at[*largest].pixels)) {
            *largest = i;
        }
    }
    return MAPGEN_OK;
}

void mg_grid_label_pieces(mg_label_grid *grid, const mg_grid_pieces *found, const int *labels)
{
    for (int i = 0, y = 0; i < found->raster.runs.count; i++) {
        const mg_run *run = &found->raster.runs.at[i];
        int *first = mg_grid_at(grid, run->start, y);
        if (*first != labels[found->pieces.of_run[i]]) {
            mg_fill_labels(first, mg_run_length(run), labels[found->pieces.of_run[i]]);
        }
        y += run->end == grid->width;
    }
}

mapgen_status mg_grid_find_anchors(mg_pool *pool, mg_point *anchors, mg_grid_pieces *found,
                                   int tile_count)
{
    mg_ints wanted = {0};
    mg_place *places;
    for (int tile = 0; tile < tile_count; tile++) {
        if (found->largest[tile] != MG_NONE) {
            MG_TRY(MG_PUSH(pool, &wanted, found->largest[tile]));
        }
    }
    MG_TRY(MG_NEW(pool, places, wanted.count));
    mg_label_by_piece(&found->raster, &found->pieces);
    MG_TRY(mg_find_anchors(places, &found->raster, &found->pieces, wanted.at, wanted.count));
    for (int i = 0; i < wanted.count; i++) {
        anchors[found->pieces.at[wanted.at[i]].label] =
            (mg_point){(int)places[i].x, (int)places[i].y};
    }
    return MAPGEN_OK;
}
