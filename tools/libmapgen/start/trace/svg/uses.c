/* Following <use>, with which a few lines can ask for an endless drawing. */
#include "start/trace/svg/document.h"

#include <string.h>

enum {
    MOST_ROUNDS = 32,    /* each follows at least one more <use> of a chain */
    ELEMENT_BYTES = 200, /* what drawing an element costs, apart from its attributes */
    MOST_BYTES = 256 << 20
};

int mg_svg_find(const mg_svg *svg, const char *link, size_t length)
{
    return *link == '#' ? mg_hash_get(&svg->by_id, mg_hash_bytes(0, link + 1, length - 1))
                        : MG_NONE;
}

/* Of two elements with one id, the first counts. */
static mapgen_status find_targets(mg_svg *svg)
{
    for (int i = svg->nodes.count - 1; i >= 0; i--) {
        const char *id = mg_svg_attribute(&svg->nodes.at[i], "id");
        uint64_t key = mg_text_key(id);
        MG_TRY(*id ? mg_hash_put(svg->pool, &svg->by_id, key, i) : MAPGEN_OK);
    }
    for (int i = 0; i < svg->nodes.count; i++) {
        mg_svg_node *node = &svg->nodes.at[i];
        const char *link = mg_svg_attribute(node, "href");
        if (mg_svg_is(node, "use textPath")) {
            node->target = mg_svg_find(svg, link, strlen(link));
        }
        if (node->target != MG_NONE) {
            svg->nodes.at[node->target].uses++;
        }
    }
    return MAPGEN_OK;
}

static int64_t own_cost(const mg_svg_node *node)
{
    int64_t cost = ELEMENT_BYTES + node->text.count;
    for (const char **word = node->attributes; word && *word; word++) {
        cost += (int64_t)strlen(*word);
    }
    return cost;
}

/* Sums each node's cost from those known so far. Gives a <use> whose cost grew, or MG_NONE. */
static int raise_costs(const mg_svg *svg, const int64_t *own, int64_t *costs)
{
    int grown = MG_NONE;
    for (int i = svg->nodes.count - 1; i >= 0; i--) {
        int target = svg->nodes.at[i].target;
        int64_t cost = own[i] + (target == MG_NONE ? 0 : costs[target]);
        for (int child = i + 1; child < svg->nodes.at[i].end; child = svg->nodes.at[child].end) {
            cost += costs[child];
        }
        cost = cost > MOST_BYTES ? MOST_BYTES + 1 : cost;
        grown = cost > costs[i] && target != MG_NONE ? i : grown;
        costs[i] = cost;
    }
    return grown;
}

mapgen_status mg_svg_follow_uses(mg_svg *svg)
{
    int64_t *own;
    int64_t *costs;
    MG_TRY(MG_NEW(svg->pool, own, svg->nodes.count));
    MG_TRY(MG_NEW(svg->pool, costs, svg->nodes.count));
    MG_TRY(find_targets(svg));
    for (int i = 0; i < svg->nodes.count; i++) {
        own[i] = costs[i] = own_cost(&svg->nodes.at[i]);
    }
    for (int round = 0;; round++) {
        int grown = raise_costs(svg, own, costs);
        if (grown == MG_NONE && round > 0) {
            return MAPGEN_OK;
        }
        if (grown != MG_NONE && (round == MOST_ROUNDS || costs[0] > MOST_BYTES)) {
            return MG_FAIL(svg->report, MAPGEN_OVER_LIMIT, "file-too-large",
                           "%s, line %d: <use> makes copies without end, over %d deep or of over "
                           "%d MB in all. Unlink the clones, or trace a PNG of the drawing.",
                           svg->path, svg->nodes.at[grown].line, MOST_ROUNDS, MOST_BYTES >> 20);
        }
    }
}
