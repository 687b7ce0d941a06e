/* Every tile gets at least a disc round its anchor, however small its feature is. Where anchors lie
 * too close, as those of a city's boroughs do on a map of a continent, the smaller tiles move
 * aside. */
#include "start/outline/name_list.h"
#include "start/outline/starter.h"

enum {
    ANCHOR_SPACING = 12,
    FURTHEST_MOVE = 600,
    ROUNDS = 5,
    SMALLEST_TILE = 64,
    /* A disc of this radius reaches no other anchor's, and has this many pixels even in a corner of
     * the picture. */
    RESTORED_RADIUS = ANCHOR_SPACING / 2 - 1,
    SMALLEST_REMNANT = 24,
    /* The markers that `check` wants room for. */
    SMALLEST_MARKER = 6,
    LARGEST_MARKER = 24,
    MARKERS_ACROSS_A_TILE = 8
};

static void claim(const mg_label_grid *grid, bool *is_taken, mg_point anchor)
{
    for (int y = anchor.y - ANCHOR_SPACING; y <= anchor.y + ANCHOR_SPACING; y++) {
        for (int x = anchor.x - ANCHOR_SPACING; x <= anchor.x + ANCHOR_SPACING; x++) {
            if (mg_grid_holds(grid, x, y) &&
                mg_squared_distance(anchor, (mg_point){x, y}) < ANCHOR_SPACING * ANCHOR_SPACING) {
                is_taken[y * grid->width + x] = true;
            }
        }
    }
}

/* Tries ever wider circles round the anchor. */
static bool find_room(const mg_label_grid *grid, const bool *is_taken, mg_point *anchor)
{
    for (int radius = 0; radius <= FURTHEST_MOVE; radius += 1 + radius / 32) {
        int tries = 1 + 3 * radius / (1 + radius / 32);
        for (int i = 0; i < tries; i++) {
            double angle = 2 * M_PI * i / tries;
            mg_point at = {anchor->x + (int)lround(radius * cos(angle)),
                           anchor->y + (int)lround(radius * sin(angle))};
            if (mg_grid_holds(grid, at.x, at.y) && !is_taken[at.y * grid->width + at.x]) {
                *anchor = at;
                return true;
            }
        }
    }
    return false;
}

typedef struct sized_tile {
    double pixels;
    int tile;
} sized_tile;

static int largest_first(const void *first, const void *second)
{
    const sized_tile *a = first;
    const sized_tile *b = second;
    return a->pixels != b->pixels ? MG_COMPARE(b->pixels, a->pixels) : a->tile - b->tile;
}

static mapgen_status refuse_crowd(const mg_starter *starter)
{
    return MG_FAIL(starter->report, MAPGEN_BAD_CALL, "too-crowded",
                   "%s: %d tiles have no room in a picture of %dx%d. Merge them with --tiles, "
                   "choose fewer with --where or --extent, or give a larger --size.",
                   starter->request->source, starter->grid.tile_count, starter->grid.width,
                   starter->grid.height);
}

static mapgen_status space_anchors(mg_starter *starter)
{
    const mg_label_grid *grid = &starter->grid;
    sized_tile *order;
    bool *is_taken;
    MG_TRY(MG_NEW(starter->scratch, order, grid->tile_count));
    MG_TRY(MG_NEW(starter->scratch, is_taken, mg_grid_size(grid)));
    MG_TRY(mg_measure_zones(starter));
    for (int i = 0; i < grid->tile_count; i++) {
        order[i] = (sized_tile){starter->areas.at[i].pixels, i};
    }
    MG_TRY(mg_find_tile_anchors(starter));
    mg_sort(order, grid->tile_count, sizeof *order, largest_first);
    mg_name_list moved = {0};
    for (int i = 0; i < grid->tile_count; i++) {
        mg_zone *tile = &starter->areas.at[order[i].tile];
        mg_point own = tile->anchor;
        if (!find_room(grid, is_taken, &tile->anchor)) {
            return refuse_crowd(starter);
        }
        claim(grid, is_taken, tile->anchor);
        if (mg_squared_distance(tile->anchor, own) > ANCHOR_SPACING * ANCHOR_SPACING) {
            MG_TRY(mg_name_list_add_feature(starter->scratch, &moved, starter->geography,
                                            &starter->geography->features.at[tile->feature]));
        }
    }
    return mg_name_list_report(
        &moved, starter->report, MG_WARNING("too-crowded"), starter->request->source,
        "moved aside what found no room at this size",
        "Merge small tiles with --tiles, or give a larger --size or a smaller --extent.");
}

/* A tile takes from another only what is nearer its own anchor. That can be all of a tile whose
 * anchor has moved aside: see mg_restore_tiles. */
static void paint_disc(mg_starter *starter, int tile, int radius)
{
    mg_point anchor = starter->areas.at[tile].anchor;
    for (int y = anchor.y - radius; y <= anchor.y + radius; y++) {
        for (int x = anchor.x - radius; x <= anchor.x + radius; x++) {
            mg_point at = {x, y};
            int own = mg_squared_distance(anchor, at);
            if (!mg_grid_holds(&starter->grid, x, y) || own > radius * (radius + 1)) {
                continue;
            }
            int *label = mg_grid_at(&starter->grid, x, y);
            if (!mg_is_tile(starter, *label) ||
                own < mg_squared_distance(starter->areas.at[*label].anchor, at)) {
                *label = tile;
            }
        }
    }
}

/* Four times the pixels over the perimeter is a square's side, and twice a strip's width. */
static bool is_cramped(const mg_grid_pieces *found, int tile, double marker)
{
    int piece = found->largest[tile];
    if (piece == MG_NONE) {
        return true;
    }
    double pixels = (double)found->pieces.at[piece].pixels;
    return pixels < SMALLEST_TILE || 4 * pixels < marker * found->facts[piece].perimeter;
}

static mapgen_status enlarge_once(mg_starter *starter, int round, int *cramped)
{
    mg_grid_pieces found;
    MG_TRY(mg_measure_zones(starter));
    MG_TRY(mg_grid_find_pieces(starter->scratch, &found, &starter->grid, starter->areas.count));
    double marker = 1.1 * fmin(fmax(SMALLEST_MARKER, starter->tile_width / MARKERS_ACROSS_A_TILE),
                               LARGEST_MARKER);
    *cramped = 0;
    for (int tile = 0; tile < starter->grid.tile_count; tile++) {
        if (is_cramped(&found, tile, marker)) {
            paint_disc(starter, tile, (int)ceil(marker * (0.7 + 0.2 * round)));
            ++*cramped;
        }
    }
    mg_pool_clear(starter->scratch);
    return MAPGEN_OK;
}

mapgen_status mg_enlarge_tiles(mg_starter *starter)
{
    MG_TRY(mg_starter_run(starter, space_anchors));
    int cramped = 1;
    for (int round = 0; round < ROUNDS && cramped > 0; round++) {
        MG_TRY(enlarge_once(starter, round, &cramped));
        MG_TRY(mg_starter_run(starter, mg_remove_slivers));
    }
    return MAPGEN_OK;
}

static mapgen_status restore_once(mg_starter *starter, bool *has_painted)
{
    mg_grid_pieces found;
    MG_TRY(mg_grid_find_pieces(starter->scratch, &found, &starter->grid, starter->areas.count));
    *has_painted = false;
    for (int tile = 0; tile < starter->grid.tile_count; tile++) {
        int piece = found.largest[tile];
        if (piece == MG_NONE || found.pieces.at[piece].pixels < SMALLEST_REMNANT) {
            paint_disc(starter, tile, RESTORED_RADIUS);
            *has_painted = true;
        }
    }
    mg_pool_clear(starter->scratch);
    return MAPGEN_OK;
}

/* A disc may cover what is left of another tile, but never another disc, so this ends. */
mapgen_status mg_restore_tiles(mg_starter *starter)
{
    for (bool has_painted = true; has_painted;) {
        MG_TRY(restore_once(starter, &has_painted));
    }
    return MAPGEN_OK;
}
