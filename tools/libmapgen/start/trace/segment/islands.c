/* Joins separate pieces into one tile: islands that have its colour, and the water that a ring
 * encloses with it. */
#include "start/trace/segment/fills.h"
#include "start/trace/segment/steps.h"

enum {
    /* A colour that more tiles have is no sign of belonging. */
    MOST_OWNERS = 12
};

/* The tiles so far of one fill. */
typedef struct owners {
    int segments[MOST_OWNERS];
    int count;
    bool is_shared; /* by tiles that touch */
} owners;

typedef struct joining {
    mg_graph *graph;
    mg_fills fills;
    mg_surroundings *around;
    owners *all;         /* by fill */
    bool has_own_colors; /* whether most tiles have a colour that no other has */
    bool has_seeds;
} joining;

static bool is_whole_tile(const joining *j, const mg_segment *segment)
{
    return j->has_seeds ? segment->area != MG_NONE : !mg_is_small(j->graph, segment);
}

static void survey_fills(joining *j)
{
    const double least_colors_for_a_tile = 0.6;
    const mg_graph *graph = j->graph;
    for (int i = 0; i < graph->boundaries.count; i++) {
        const mg_boundary *each = &graph->boundaries.at[i];
        const mg_segment *a = &graph->segments[each->a], *b = &graph->segments[each->b];
        int fill = j->fills.of_segment[each->a];
        bool are_tiles = j->has_seeds ? mg_min(a->area, b->area) != MG_NONE
                                      : mg_min(a->pixels, b->pixels) > graph->typical / 2;
        j->all[fill].is_shared |= fill == j->fills.of_segment[each->b] && are_tiles;
    }
    int tiles = 0, colors = 0;
    for (int i = 0; i < j->fills.by_size.count; i++) {
        int index = j->fills.by_size.at[i], fill = j->fills.of_segment[index];
        const mg_segment *segment = &graph->segments[index];
        if (!segment->is_water && !j->all[fill].is_shared && is_whole_tile(j, segment)) {
            tiles++;
            colors += j->fills.at[fill].largest == index;
        }
    }
    j->has_own_colors = graph->lines->is_exact && colors > least_colors_for_a_tile * tiles;
}

/* How far off its tile may be. Where colours recur, only a small island is likely to have one. */
static double reach_of(const joining *j, int piece)
{
    const double largest_exclave = 0.5, largest_island = 0.2; /* shares of the typical size */
    const double long_reach = 3, short_reach = 0.5;           /* in typical widths */
    const mg_segment *segment = &j->graph->segments[piece];
    const mg_surroundings *around = &j->around[piece];
    double width = sqrt(j->graph->typical);
    if (j->has_own_colors) {
        bool is_inland = around->land > around->water;
        if (is_inland && !j->has_seeds && segment->pixels > largest_exclave * j->graph->typical) {
            return 0;
        }
        bool is_exclave = around->neighbours > 1 && !mg_is_narrow(j->graph, segment);
        return around->water > 0 || is_exclave ? long_reach * width : 0;
    }
    bool is_small = segment->pixels < largest_island * j->graph->typical || j->has_seeds;
    return is_small && around->water > around->land ? short_reach * width : 0;
}

static void join_or_own(const joining *j, owners *of, int piece)
{
    const mg_segment *segment = &j->graph->segments[piece];
    double reach = segment->area == MG_NONE ? reach_of(j, piece) : 0;
    int nearest = MG_NONE;
    for (int i = 0; i < of->count; i++) {
        double gap = mg_box_gap(segment->box, mg_segment_of(j->graph, of->segments[i])->box);
        if (gap < reach) {
            nearest = of->segments[i];
            reach = gap;
        }
    }
    bool may_own = is_whole_tile(j, segment) ||
                   (j->has_own_colors && !j->has_seeds && of->count == 0 && reach > 0);
    if (nearest != MG_NONE) {
        mg_merge_two(j->graph, nearest, piece);
    } else if (may_own && of->count < MOST_OWNERS) {
        of->segments[of->count++] = piece;
    }
}

mapgen_status mg_join_islands(mg_graph *graph, bool has_seeds)
{
    joining j = {graph, .has_seeds = has_seeds};
    MG_TRY(mg_find_fills(&j.fills, graph));
    MG_TRY(mg_find_surroundings(&j.around, graph));
    MG_TRY(MG_NEW(graph->pool, j.all, j.fills.count));
    survey_fills(&j);
    for (int wants_area = 1; wants_area >= 0; wants_area--) {
        for (int i = 0; i < j.fills.by_size.count; i++) {
            int piece = j.fills.by_size.at[i];
            owners *of = &j.all[j.fills.of_segment[piece]];
            const mg_segment *segment = &graph->segments[piece];
            if ((segment->area != MG_NONE) == wants_area && !segment->is_water &&
                segment->fate == MG_UNDECIDED && !of->is_shared) {
                join_or_own(&j, of, piece);
            }
        }
    }
    return mg_update_boundaries(graph);
}
