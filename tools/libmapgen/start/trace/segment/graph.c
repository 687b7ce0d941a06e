#include "start/trace/segment/graph.h"

#include "base/hash.h"
#include "base/sets.h"

#include <limits.h>

enum {
    SOFT_TOLERANCE = 13,
    /* Texture is sampled on a grid of this step, between pixels as far to each side. */
    TEXTURE_STEP = 2
};

typedef struct survey {
    mg_graph *graph;
    const mg_cells *cells;
    const mg_bitmap *picture;
    mg_hash boundary_by_pair;
} survey;

static void add_to_boundary(mg_boundary *sum, const mg_boundary *part)
{
    if (part->gap > sum->gap || (part->gap == sum->gap && part->length > sum->length)) {
        sum->gap = part->gap;
        sum->at = part->at;
    }
    sum->length += part->length;
    for (int i = 0; i < MG_SUPPORT_COUNT; i++) {
        sum->on[i] += part->on[i];
    }
}

static mapgen_status add_boundary(mg_graph *graph, mg_hash *by_pair, mg_boundary part)
{
    graph->segments[part.a].outline += part.length;
    graph->segments[part.b].outline += part.length;
    uint64_t key = mg_unordered_key(part.a, part.b);
    int index = mg_hash_get(by_pair, key);
    if (index != MG_NONE) {
        add_to_boundary(&graph->boundaries.at[index], &part);
        return MAPGEN_OK;
    }
    MG_TRY(mg_hash_put(graph->pool, by_pair, key, graph->boundaries.count));
    return MG_PUSH(graph->pool, &graph->boundaries, part);
}

static mg_support support_of(int flags, bool is_step)
{
    if (flags & MG_LINE) {
        return flags & MG_CLUTTERED ? MG_ON_CLUTTER : MG_ON_LINE;
    }
    if (flags & MG_LETTER) {
        return flags & MG_CLUTTERED ? MG_ON_LETTER : MG_ON_HINT;
    }
    return flags & MG_FAINT || is_step ? MG_ON_HINT : MG_ON_NOTHING;
}

static mapgen_status add_side(survey *s, mg_point at, int stride)
{
    const uint8_t *flags = s->graph->lines->flags;
    int pixel = at.y * s->picture->width + at.x, next = pixel + stride;
    mg_boundary side = {s->cells->labels[pixel], s->cells->labels[next], .length = 1, .at = at};
    side.gap = mg_min(s->cells->clearance[pixel], s->cells->clearance[next]);
    bool is_step = side.gap > 0 && side.gap < MG_PIXEL;
    side.on[support_of(flags[pixel] | flags[next], is_step)] = 1;
    return add_boundary(s->graph, &s->boundary_by_pair, side);
}

static void sample_texture(const survey *s, mg_segment *segment, mg_point at)
{
    const int least_change = 5;
    int width = s->picture->width;
    const uint8_t *flags = &s->graph->lines->flags[at.y * width + at.x];
    const uint32_t *pixel = &s->picture->pixels[at.y * width + at.x];
    int reach = TEXTURE_STEP + 1;
    if (at.x < reach || at.y < reach || at.x + reach >= width ||
        at.y + reach >= s->picture->height) {
        return;
    }
    for (int i = -reach; i <= reach; i++) {
        if ((flags[i] | flags[(ptrdiff_t)i * width]) & (MG_LINE | MG_LETTER)) {
            return;
        }
    }
    int across = mg_channel(pixel[1], 1) - mg_channel(pixel[-1], 1);
    int down = mg_channel(pixel[width], 1) - mg_channel(pixel[-width], 1);
    segment->across += across * across;
    segment->down += down * down;
    segment->both += across * down;
    segment->sampled++;
    segment->uneven += across * across + down * down > least_change * least_change;
}

static void add_pixel(const survey *s, mg_point at)
{
    const mg_bitmap *picture = s->picture;
    int pixel = at.y * picture->width + at.x;
    mg_segment *segment = &s->graph->segments[s->cells->labels[pixel]];
    int clearance = s->cells->clearance[pixel];
    segment->pixels++;
    segment->is_patterned |= s->graph->lines->flags[pixel] & MG_PATTERN;
    segment->at_edge +=
        at.x == 0 || at.y == 0 || at.x == picture->width - 1 || at.y == picture->height - 1;
    segment->box = mg_box_around(segment->box, mg_box_at(at));
    if (clearance > segment->clearance) {
        segment->clearance = clearance;
        segment->middle = at;
    }
    segment->weight += clearance;
    for (int channel = 0; channel < 3; channel++) {
        segment->color[channel] += clearance * mg_channel(picture->pixels[pixel], channel);
    }
    if (at.x % TEXTURE_STEP == 0 && at.y % TEXTURE_STEP == 0) {
        sample_texture(s, segment, at);
    }
}

static mapgen_status survey_row(survey *s, int y)
{
    int width = s->picture->width;
    const int *labels = s->cells->labels + (ptrdiff_t)y * width;
    for (int x = 0; x < width; x++) {
        add_pixel(s, (mg_point){x, y});
        if (x + 1 < width && labels[x] != labels[x + 1]) {
            MG_TRY(add_side(s, (mg_point){x, y}, 1));
        }
        if (y + 1 < s->picture->height && labels[x] != labels[x + width]) {
            MG_TRY(add_side(s, (mg_point){x, y}, width));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_make_segments(mg_pool *pool, mg_graph *graph, const mg_cells *cells,
                               const mg_lines *lines, const mg_bitmap *picture)
{
    *graph = (mg_graph){pool, lines, .count = cells->count};
    graph->tolerance = lines->is_exact ? 0 : SOFT_TOLERANCE;
    MG_TRY(mg_sets_new(pool, &graph->parents, cells->count));
    MG_TRY(MG_NEW(pool, graph->segments, cells->count));
    for (int i = 0; i < cells->count; i++) {
        graph->segments[i] = (mg_segment){.box = {INT_MAX, INT_MAX, 0, 0}, .area = MG_NONE};
    }
    survey s = {graph, cells, .picture = picture};
    for (int y = 0; y < picture->height; y++) {
        MG_TRY(survey_row(&s, y));
    }
    mg_release(pool, s.boundary_by_pair.slots);
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 * (picture->width - 1), y = corner / 2 * (picture->height - 1);
        graph->segments[cells->labels[y * picture->width + x]].corners |= 1 << corner;
    }
    for (int i = 0; i < cells->count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            graph->segments[i].color[channel] /= fmax(1, graph->segments[i].weight);
        }
    }
    return MAPGEN_OK;
}

mg_segment *mg_segment_of(const mg_graph *graph, int cell)
{
    return &graph->segments[mg_sets_root(graph->parents, cell)];
}

uint32_t mg_segment_color(const mg_segment *segment)
{
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        rgb = rgb << 8 | (uint32_t)(segment->color[channel] + 0.5);
    }
    return rgb;
}

/* In an exact picture a part of another colour is a mark, and must not tint the fill. */
static void mix_color(const mg_graph *graph, mg_segment *sum, const mg_segment *part)
{
    if (graph->lines->is_exact && !mg_are_alike(graph, sum, part)) {
        return;
    }
    sum->weight += part->weight;
    for (int channel = 0; channel < 3; channel++) {
        sum->color[channel] +=
            (part->color[channel] - sum->color[channel]) * part->weight / fmax(1, sum->weight);
    }
}

static void add_to_segment(mg_segment *sum, const mg_segment *part)
{
    sum->pixels += part->pixels;
    sum->at_edge += part->at_edge;
    sum->is_patterned |= part->is_patterned;
    sum->corners |= part->corners;
    if (part->clearance > sum->clearance) {
        sum->clearance = part->clearance;
        sum->middle = part->middle;
    }
    sum->box = mg_box_around(sum->box, part->box);
    sum->across += part->across;
    sum->down += part->down;
    sum->both += part->both;
    sum->sampled += part->sampled;
    sum->uneven += part->uneven;
    sum->area = mg_max(sum->area, part->area);
    sum->fate = sum->fate > part->fate ? sum->fate : part->fate;
}

bool mg_merge_two(mg_graph *graph, int a, int b)
{
    mg_segment *sum = mg_segment_of(graph, a);
    mg_segment *part = mg_segment_of(graph, b);
    if (sum == part || (sum->area != part->area && mg_min(sum->area, part->area) != MG_NONE)) {
        return false;
    }
    if (part->weight > sum->weight) {
        mg_segment *heavier = part;
        part = sum;
        sum = heavier;
    }
    mix_color(graph, sum, part);
    add_to_segment(sum, part);
    graph->parents[part - graph->segments] = (int)(sum - graph->segments);
    return true;
}

mapgen_status mg_update_boundaries(mg_graph *graph)
{
    for (int i = 0; i < graph->count; i++) {
        graph->segments[i].outline = 0;
    }
    mg_hash by_pair = {0};
    int count = graph->boundaries.count;
    graph->boundaries.count = 0;
    for (int i = 0; i < count; i++) {
        mg_boundary part = graph->boundaries.at[i];
        part.a = mg_sets_root(graph->parents, part.a);
        part.b = mg_sets_root(graph->parents, part.b);
        if (part.a != part.b) {
            MG_TRY(add_boundary(graph, &by_pair, part));
        }
    }
    mg_release(graph->pool, by_pair.slots);
    return MAPGEN_OK;
}
