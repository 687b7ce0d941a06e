/* An island that is too small to hold a unit is often drawn in a ring, whose water is part of the
 * tile. */
#include "start/trace/segment/steps.h"

/* What a piece of water touches. */
typedef struct ring {
    int seas;          /* the length of its boundaries with other water */
    int shores;        /* with land that reaches beyond it */
    int largest_sea;   /* in pixels */
    int island;        /* the largest that it encloses, or one with a seed */
    int island_pixels; /* of them all */
} ring;

static bool lies_within(const mg_segment *inner, const mg_segment *outer)
{
    return inner->box.left >= outer->box.left && inner->box.top >= outer->box.top &&
           inner->box.right <= outer->box.right && inner->box.bottom <= outer->box.bottom;
}

static bool is_better_island(const mg_segment *a, const mg_segment *b)
{
    return (a->area == MG_NONE) != (b->area == MG_NONE) ? a->area != MG_NONE
                                                        : a->pixels > b->pixels;
}

static void add_neighbour(const mg_graph *graph, ring *of, const mg_segment *water, int index,
                          int length, const mg_surroundings *around)
{
    const mg_segment *other = &graph->segments[index];
    if (other->is_water) {
        of->seas += length;
        of->largest_sea = mg_max(of->largest_sea, other->pixels);
    } else if (other->fate != MG_UNDECIDED) {
        return;
    } else if (!lies_within(other, water) || 10 * length < 9 * around[index].water) {
        of->shores += length;
    } else {
        if (of->island_pixels == 0 || is_better_island(other, &graph->segments[of->island])) {
            of->island = index;
        }
        of->island_pixels += other->pixels;
    }
}

static bool is_ring(const mg_graph *graph, const mg_segment *water, const ring *of, bool has_seeds)
{
    const double most_shore = 0.1, most_of_sea = 0.5;
    const int most_water_for_land = 100;
    if (!water->is_water || water->area != MG_NONE || water->fate != MG_UNDECIDED ||
        of->island_pixels == 0 || water->at_edge >= of->seas) {
        return false;
    }
    if (has_seeds) {
        return graph->segments[of->island].area != MG_NONE;
    }
    return of->shores < most_shore * of->seas && water->pixels < most_of_sea * of->largest_sea &&
           water->pixels < most_water_for_land * of->island_pixels;
}

mapgen_status mg_join_rings(mg_graph *graph, bool has_seeds)
{
    ring *rings;
    mg_surroundings *around;
    MG_TRY(MG_NEW(graph->pool, rings, graph->count));
    MG_TRY(mg_find_surroundings(&around, graph));
    for (int i = 0; i < 2 * graph->boundaries.count; i++) {
        const mg_boundary *each = &graph->boundaries.at[i / 2];
        int one = i % 2 ? each->a : each->b, other = i % 2 ? each->b : each->a;
        add_neighbour(graph, &rings[one], &graph->segments[one], other, each->length, around);
    }
    for (int i = 0; i < graph->count; i++) {
        if (mg_is_segment(graph, i) && is_ring(graph, &graph->segments[i], &rings[i], has_seeds)) {
            mg_merge_two(graph, i, rings[i].island);
            mg_segment *tile = mg_segment_of(graph, i);
            tile->is_water = false;
            tile->is_kind_close = true;
        }
    }
    return mg_update_boundaries(graph);
}
