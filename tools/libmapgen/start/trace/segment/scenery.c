/* Decides what becomes of the segments that are no areas. */
#include "start/trace/segment/fills.h"
#include "start/trace/segment/steps.h"

/* A thick line or an outline: long for its width. */
static bool is_strip(const mg_graph *graph, const mg_segment *segment)
{
    const int thin_reach = 4, thin_widths_in_an_area = 8, least_length = 10;
    double width = 2.0 * segment->pixels / mg_max(1, segment->outline + segment->at_edge);
    double reach = segment->clearance / (MG_PIXEL * graph->lines->scale);
    bool is_thin = reach <= thin_reach || width < sqrt(graph->typical) / thin_widths_in_an_area;
    return is_thin && segment->pixels > least_length * reach * width * width;
}

/* A narrow band round nearly the whole picture. */
static bool is_frame(const mg_graph *graph, const mg_segment *segment)
{
    const double least_span = 0.85, widest_band = 0.03; /* shares of the picture */
    const int longest_outline = 5;                      /* in its width plus its height */
    int width = graph->lines->width, height = graph->lines->height;
    return segment->box.right - segment->box.left > least_span * width &&
           segment->box.bottom - segment->box.top > least_span * height &&
           segment->clearance < widest_band * MG_PIXEL * mg_min(width, height) &&
           segment->outline + segment->at_edge < longest_outline * (width + height) &&
           segment->at_edge == 0;
}

static bool is_black(const mg_segment *segment)
{
    const int lightest = 6;
    return mg_contrast(mg_segment_color(segment), 0) <= lightest;
}

/* Its strokes are too wide to have been taken for ink. */
static bool is_bold_letter(const mg_graph *graph, const mg_segment *segment)
{
    const int lightest = 32;
    return !graph->lines->is_exact && mg_contrast(mg_segment_color(segment), 0) <= lightest &&
           segment->pixels < graph->typical && segment->at_edge == 0;
}

static int count_corners(const mg_segment *segment)
{
    int count = 0;
    for (int corner = 0; corner < 4; corner++) {
        count += segment->corners >> corner & 1;
    }
    return count;
}

/* The paper around a map has the picture's corners, and its colour is that of little else. */
static mapgen_status find_margins(mg_graph *graph)
{
    const double least_share = 0.8; /* of the fill, at the corners */
    mg_fills fills;
    mg_segment *sums; /* by fill, of the segments at corners */
    MG_TRY(mg_find_fills(&fills, graph));
    MG_TRY(MG_NEW(graph->pool, sums, fills.count));
    for (int i = 0; i < fills.by_size.count; i++) {
        const mg_segment *segment = &graph->segments[fills.by_size.at[i]];
        mg_segment *sum = &sums[fills.of_segment[fills.by_size.at[i]]];
        sum->corners |= segment->corners;
        sum->pixels += segment->corners ? segment->pixels : 0;
    }
    for (int i = 0; i < fills.by_size.count; i++) {
        mg_segment *segment = &graph->segments[fills.by_size.at[i]];
        int fill = fills.of_segment[fills.by_size.at[i]];
        bool is_paper = count_corners(&sums[fill]) == 4 && !mg_is_blue(fills.at[fill].color) &&
                        (count_corners(segment) == 4 ||
                         sums[fill].pixels > least_share * fills.at[fill].pixels);
        if (segment->corners && segment->area == MG_NONE && is_paper) {
            segment->fate = MG_SCENERY;
        }
    }
    return MAPGEN_OK;
}

static mg_fate judge_by_itself(const mg_graph *graph, const mg_segment *segment)
{
    if (is_frame(graph, segment)) {
        return MG_SCENERY;
    }
    if (is_strip(graph, segment)) {
        return segment->at_edge < segment->outline / 2 ? MG_DISSOLVED : MG_SCENERY;
    }
    if (is_bold_letter(graph, segment)) {
        return MG_DISSOLVED;
    }
    bool is_barred = mg_is_hatched(segment) || is_black(segment);
    return is_barred && !mg_is_small(graph, segment) ? MG_SCENERY : MG_UNDECIDED;
}

mapgen_status mg_find_frames(mg_graph *graph)
{
    for (int i = 0; i < graph->count; i++) {
        if (mg_is_segment(graph, i) && graph->segments[i].area == MG_NONE) {
            graph->segments[i].fate = judge_by_itself(graph, &graph->segments[i]);
        }
    }
    return find_margins(graph);
}

static bool is_speck(const mg_graph *graph, const mg_segment *segment)
{
    const int most_pixels = 20;
    return segment->pixels < most_pixels * graph->lines->scale * graph->lines->scale;
}

static bool is_panel(const mg_segment *segment, const mg_surroundings *around)
{
    const double least_share_of_box = 0.93;
    int width = segment->box.right - segment->box.left + 1,
        height = segment->box.bottom - segment->box.top + 1;
    return segment->pixels > least_share_of_box * width * height && around->neighbours <= 1;
}

/* A tile may be tiny if it has a colour of its own. A mark lies in one area, and recurs. */
static bool is_tiny_tile(const mg_graph *graph, const mg_segment *segment,
                         const mg_surroundings *around, const mg_fill *fill)
{
    return graph->lines->is_exact && mg_is_small(graph, segment) && !segment->is_water &&
           !is_black(segment) && 2 * segment->pixels > fill->pixels &&
           (around->neighbours > 1 || around->water > 0);
}

/* A symbol, or what lettering has cut off, is part of the area that it touches most. */
static bool is_mark(const mg_graph *graph, const mg_segment *segment, const mg_surroundings *around)
{
    const double least_contact = 0.3, largest_size = 0.2;
    const double most_squares_of_radius = 4.5; /* a square has 4 */
    int outline = around->water + around->land;
    if (mg_is_small(graph, segment)) {
        return around->longest > least_contact * outline;
    }
    double radius = (double)segment->clearance / MG_PIXEL + mg_scaled(graph->lines, 2);
    bool is_disc_or_square = segment->pixels < most_squares_of_radius * radius * radius;
    return around->neighbours == 1 && around->longest > 0 && segment->at_edge == 0 &&
           segment->pixels < largest_size * graph->typical && is_disc_or_square;
}

/* Blur along a shore, or a unit at sea, whose colour is that of no area. */
static bool is_stray(const mg_graph *graph, const mg_segment *segment,
                     const mg_surroundings *around, const mg_fill *fill)
{
    bool is_blur = mg_is_narrow(graph, segment) && around->water > 0 && around->land > 0;
    return !graph->lines->is_exact && mg_is_small(graph, segment) &&
           (is_blur || mg_is_small(graph, &graph->segments[fill->largest]));
}

static mg_fate judge(const mg_graph *graph, const mg_segment *segment,
                     const mg_surroundings *around, bool has_seeds)
{
    const double largest_lake = 0.25;
    bool is_inland = around->water == 0;
    if (mg_is_small(graph, segment)) {
        return is_inland && !segment->is_water ? MG_DISSOLVED : MG_SCENERY;
    }
    bool is_lake =
        segment->is_water && is_inland && segment->pixels < largest_lake * graph->typical;
    bool is_legend = !segment->is_water && is_panel(segment, around);
    return has_seeds || is_lake || is_legend ? MG_SCENERY : MG_UNDECIDED;
}

typedef struct sifting {
    mg_graph *graph;
    mg_fills fills;
    mg_surroundings *around;
    bool has_seeds;
} sifting;

static bool is_open_to_judge(const sifting *s, int index)
{
    const mg_segment *segment = &s->graph->segments[index];
    const mg_fill *fill = &s->fills.at[s->fills.of_segment[index]];
    return mg_is_segment(s->graph, index) && segment->area == MG_NONE &&
           segment->fate == MG_UNDECIDED &&
           (s->has_seeds || is_speck(s->graph, segment) ||
            !is_tiny_tile(s->graph, segment, &s->around[index], fill));
}

mapgen_status mg_find_scenery(mg_graph *graph, bool has_seeds)
{
    sifting s = {graph, .has_seeds = has_seeds};
    MG_TRY(mg_find_fills(&s.fills, graph));
    MG_TRY(mg_find_surroundings(&s.around, graph));
    /* Marks go first, since a legend is a full rectangle only with its swatches. */
    for (int i = 0; i < s.fills.by_size.count; i++) {
        int index = s.fills.by_size.at[i];
        const mg_segment *segment = &graph->segments[index];
        if (is_open_to_judge(&s, index) && !is_speck(graph, segment) &&
            is_mark(graph, segment, &s.around[index])) {
            mg_merge_two(graph, s.around[index].most, index);
        }
    }
    for (int i = 0; i < s.fills.by_size.count; i++) {
        int index = s.fills.by_size.at[i];
        mg_segment *segment = &graph->segments[index];
        const mg_fill *fill = &s.fills.at[s.fills.of_segment[index]];
        if (is_open_to_judge(&s, index)) {
            bool is_dissolved =
                is_speck(graph, segment) || is_stray(graph, segment, &s.around[index], fill);
            segment->fate =
                is_dissolved ? MG_DISSOLVED : judge(graph, segment, &s.around[index], has_seeds);
        }
    }
    return mg_update_boundaries(graph);
}
