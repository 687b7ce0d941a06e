/* People put an area's point where its unit stands, which may be on a line, on a mark or in the
 * sea beside an islet. This finds the segment that each point means. */
#include "base/hash.h"
#include "start/trace/segment/steps.h"

/* Scaled pixels. */
enum {
    FARTHEST_MOVE = 20,
    REACH_ACROSS_SHORE = 16,
    REACH_FROM_MARK = 10,
    REACH_ACROSS_LINE = 4,
    REACH_TO_OPEN_GROUND = 8
};

typedef struct seed_search {
    mg_graph *graph;
    mg_cells *cells;
    const mg_tracing *tracing;
    int *pixels;           /* by seed, where it now is */
    int *seed_counts;      /* by segment */
    mg_hash seed_by_pixel; /* where seeds are or were, so that no two meet */
} seed_search;

/* A segment that has no seed yet, near one that shares its segment. */
typedef struct move {
    int seed, to;
    int cost;
} move;

static int segment_at(const seed_search *p, int pixel)
{
    return (int)(mg_segment_of(p->graph, p->cells->labels[pixel]) - p->graph->segments);
}

static mg_kind kind_of(const seed_search *p, int seed)
{
    const mg_traced_area *area = &p->tracing->areas.at[p->tracing->seeds.at[seed].area];
    return area->has_kind ? area->kind : MG_NO_KIND;
}

/* How far, in pixels, a seed may move from one segment to another. */
static int reach_between(const seed_search *p, int seed, const mg_segment *from,
                         const mg_segment *to)
{
    const mg_lines *lines = p->graph->lines;
    mg_kind kind = kind_of(p, seed);
    bool is_misplaced = kind == (from->is_water ? MG_TILE : MG_SEA);
    if (is_misplaced && from->is_water != to->is_water) {
        return mg_scaled(lines, REACH_ACROSS_SHORE);
    }
    bool is_fit = !mg_is_small(p->graph, to) && kind != (to->is_water ? MG_TILE : MG_SEA);
    if (!is_fit) {
        return -1;
    }
    int across_line = mg_scaled(lines, REACH_ACROSS_LINE);
    int out_of_mark =
        mg_max(mg_scaled(lines, REACH_FROM_MARK), from->clearance / MG_PIXEL + across_line);
    return mg_is_small(p->graph, from) ? out_of_mark : across_line;
}

static move find_move(const seed_search *p, int seed)
{
    const mg_lines *lines = p->graph->lines;
    mg_point at = p->tracing->seeds.at[seed].at;
    const mg_segment *from = &p->graph->segments[segment_at(p, p->pixels[seed])];
    int reach = mg_scaled(lines, FARTHEST_MOVE);
    move best = {seed, MG_NONE, INT32_MAX};
    for (int y = mg_max(0, at.y - reach); y < mg_min(lines->height, at.y + reach + 1); y++) {
        for (int x = mg_max(0, at.x - reach); x < mg_min(lines->width, at.x + reach + 1); x++) {
            int pixel = y * lines->width + x;
            int to = segment_at(p, pixel);
            int cost = (x - at.x) * (x - at.x) + (y - at.y) * (y - at.y);
            if (p->seed_counts[to] > 0 || cost >= best.cost) {
                continue;
            }
            if (sqrt(cost) <= reach_between(p, seed, from, &p->graph->segments[to])) {
                best = (move){seed, pixel, cost};
            }
        }
    }
    return best;
}

/* A small segment may be only a mark, a lake or an islet. */
static bool may_move(const seed_search *p, int seed)
{
    int index = segment_at(p, p->pixels[seed]);
    const mg_segment *segment = &p->graph->segments[index];
    return p->seed_counts[index] > 1 || mg_is_small(p->graph, segment);
}

static int compare_moves(const void *first, const void *second)
{
    const move *a = first, *b = second;
    return a->cost != b->cost ? MG_COMPARE(a->cost, b->cost) : MG_COMPARE(a->seed, b->seed);
}

static mapgen_status move_seeds(seed_search *p)
{
    MG_ARRAY(move) moves = {0};
    for (int i = 0; i < p->tracing->seeds.count; i++) {
        if (may_move(p, i)) {
            MG_TRY(MG_PUSH(p->graph->pool, &moves, find_move(p, i)));
        }
    }
    MG_SORT(&moves, compare_moves);
    for (int i = 0; i < moves.count && moves.at[i].to != MG_NONE; i++) {
        move each = moves.at[i];
        if (may_move(p, each.seed) && p->seed_counts[segment_at(p, each.to)] == 0) {
            p->seed_counts[segment_at(p, p->pixels[each.seed])]--;
            p->seed_counts[segment_at(p, each.to)]++;
            p->pixels[each.seed] = each.to;
        }
    }
    return MAPGEN_OK;
}

/* A seed among letters would get only their cell, if another seed shares its segment. */
static int find_open_ground(const seed_search *p, int pixel)
{
    const mg_lines *lines = p->graph->lines;
    mg_point at = {pixel % lines->width, pixel / lines->width};
    int reach = mg_scaled(lines, REACH_TO_OPEN_GROUND);
    int best = pixel;
    double best_score = 0;
    for (int y = mg_max(0, at.y - reach); y < mg_min(lines->height, at.y + reach + 1); y++) {
        for (int x = mg_max(0, at.x - reach); x < mg_min(lines->width, at.x + reach + 1); x++) {
            int next = y * lines->width + x;
            double score = fmin(p->cells->clearance[next], MG_PIXEL * reach / 2.0) -
                           2 * hypot(x - at.x, y - at.y);
            if (score > best_score && segment_at(p, next) == segment_at(p, pixel) &&
                (next == pixel || mg_hash_get(&p->seed_by_pixel, (uint64_t)next) == MG_NONE)) {
                best = next;
                best_score = score;
            }
        }
    }
    return best;
}

static mapgen_status move_to_open_ground(seed_search *p)
{
    for (int i = 0; i < p->tracing->seeds.count; i++) {
        MG_TRY(mg_hash_put(p->graph->pool, &p->seed_by_pixel, (uint64_t)p->pixels[i], i));
    }
    for (int i = 0; i < p->tracing->seeds.count; i++) {
        p->pixels[i] = find_open_ground(p, p->pixels[i]);
        MG_TRY(mg_hash_put(p->graph->pool, &p->seed_by_pixel, (uint64_t)p->pixels[i], i));
    }
    return MAPGEN_OK;
}

/* Cuts each cell that has several seeds, by which is nearest. */
static mapgen_status split_cells(seed_search *p)
{
    mg_pool *pool = p->graph->pool;
    const mg_lines *lines = p->graph->lines;
    int *labels = p->cells->labels;
    int *first_seeds, *old_cells, *new_cells, *nearest;
    MG_TRY(mg_new_indexes(pool, &first_seeds, p->cells->count));
    MG_TRY(MG_NEW(pool, old_cells, p->tracing->seeds.count));
    MG_TRY(MG_NEW(pool, new_cells, p->tracing->seeds.count));
    int count = p->cells->count;
    for (int i = 0; i < p->tracing->seeds.count; i++) {
        old_cells[i] = labels[p->pixels[i]];
        new_cells[i] = first_seeds[old_cells[i]] == MG_NONE ? old_cells[i] : p->cells->count++;
        first_seeds[old_cells[i]] = i;
    }
    if (p->cells->count == count) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_new_unlabelled(pool, &nearest, lines));
    for (int i = 0; i < p->tracing->seeds.count; i++) {
        nearest[p->pixels[i]] = i;
    }
    MG_TRY(mg_label_the_rest(pool, nearest, lines->width, lines->height));
    for (int i = 0; i < lines->width * lines->height; i++) {
        labels[i] = labels[i] == old_cells[nearest[i]] ? new_cells[nearest[i]] : labels[i];
    }
    mg_release(pool, nearest);
    return MAPGEN_OK;
}

mapgen_status mg_plant_seeds(mg_graph *graph, mg_cells *cells, const mg_tracing *tracing)
{
    seed_search p = {graph, cells, .tracing = tracing};
    MG_TRY(MG_NEW(graph->pool, p.pixels, tracing->seeds.count));
    MG_TRY(MG_NEW(graph->pool, p.seed_counts, graph->count));
    for (int i = 0; i < tracing->seeds.count; i++) {
        mg_point at = tracing->seeds.at[i].at;
        p.pixels[i] = at.y * tracing->picture.width + at.x;
        p.seed_counts[segment_at(&p, p.pixels[i])]++;
        mg_segment *segment = mg_segment_of(graph, cells->labels[p.pixels[i]]);
        if (segment->area == MG_NONE || kind_of(&p, i) == MG_SEA) {
            segment->area = tracing->seeds.at[i].area;
        }
    }
    MG_TRY(mg_find_water(graph, tracing));
    MG_TRY(move_seeds(&p));
    MG_TRY(move_to_open_ground(&p));
    MG_TRY(split_cells(&p));
    mg_release(graph->pool, graph->segments);
    mg_release(graph->pool, graph->boundaries.at);
    MG_TRY(mg_make_segments(graph->pool, graph, cells, graph->lines, &tracing->picture));
    for (int i = 0; i < tracing->seeds.count; i++) {
        graph->segments[cells->labels[p.pixels[i]]].area = tracing->seeds.at[i].area;
    }
    return MAPGEN_OK;
}
