/* Room for every tile, however small its feature: a disc round its heart. Where hearts crowd, as
 * those of a city's boroughs do on a map of a continent, the smaller move aside. */
#include "outline/board.h"
#include "outline/roll.h"

enum {
    HEART_SPACING = 12,
    FURTHEST_MOVE = 600,
    ROUNDS = 5,
    SMALLEST_TILE = 64,
    /* A disc of this radius reaches no other heart's, and has this many pixels even in a corner of
     * the picture. */
    RESTORED_RADIUS = HEART_SPACING / 2 - 1,
    SMALLEST_REMNANT = 24,
    /* The markers that `check` wants room for. */
    SMALLEST_MARKER = 6,
    LARGEST_MARKER = 24,
    MARKERS_ACROSS_A_TILE = 8
};

static void claim(const label_grid *grid, bool *is_taken, mg_point heart)
{
    for (int y = heart.y - HEART_SPACING; y <= heart.y + HEART_SPACING; y++) {
        for (int x = heart.x - HEART_SPACING; x <= heart.x + HEART_SPACING; x++) {
            if (grid_holds(grid, x, y) &&
                squared_distance(heart, (mg_point){x, y}) < HEART_SPACING * HEART_SPACING) {
                is_taken[y * grid->width + x] = true;
            }
        }
    }
}

/* Tries ever wider circles round the heart. */
static bool find_room(const label_grid *grid, const bool *is_taken, mg_point *heart)
{
    for (int radius = 0; radius <= FURTHEST_MOVE; radius += 1 + radius / 32) {
        int tries = 1 + 3 * radius / (1 + radius / 32);
        for (int i = 0; i < tries; i++) {
            double angle = 2 * M_PI * i / tries;
            mg_point at = {heart->x + (int)lround(radius * cos(angle)),
                           heart->y + (int)lround(radius * sin(angle))};
            if (grid_holds(grid, at.x, at.y) && !is_taken[at.y * grid->width + at.x]) {
                *heart = at;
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

static mapgen_status refuse_crowd(const game_board *board)
{
    return MG_FAIL(board->report, MAPGEN_BAD_CALL, "too-crowded",
                   "%s: %d tiles have no room in a picture of %dx%d. Merge them with --tiles, "
                   "choose fewer with --where or --extent, or give a larger --size.",
                   board->request->source, board->grid.tile_count, board->grid.width,
                   board->grid.height);
}

static mapgen_status space_hearts(game_board *board)
{
    const label_grid *grid = &board->grid;
    grid_pieces found;
    mg_point *hearts;
    sized_tile *order;
    bool *is_taken;
    MG_TRY(MG_NEW(board->scratch, hearts, grid->tile_count));
    MG_TRY(MG_NEW(board->scratch, order, grid->tile_count));
    MG_TRY(MG_NEW(board->scratch, is_taken, grid_size(grid)));
    MG_TRY(measure_areas(board));
    for (int i = 0; i < grid->tile_count; i++) {
        hearts[i] = board->areas.at[i].heart;
        order[i] = (sized_tile){board->areas.at[i].pixels, i};
    }
    MG_TRY(grid_find_pieces(board->scratch, &found, grid, board->areas.count));
    MG_TRY(grid_find_hearts(board->scratch, hearts, &found, grid->tile_count));
    mg_sort(order, grid->tile_count, sizeof *order, largest_first);
    name_roll moved = {0};
    for (int i = 0; i < grid->tile_count; i++) {
        mg_point heart = hearts[order[i].tile];
        if (!find_room(grid, is_taken, &heart)) {
            return refuse_crowd(board);
        }
        claim(grid, is_taken, heart);
        zone *tile = &board->areas.at[order[i].tile];
        tile->heart = heart;
        if (squared_distance(heart, hearts[order[i].tile]) > HEART_SPACING * HEART_SPACING) {
            MG_TRY(roll_add_feature(board->scratch, &moved, board->atlas,
                                    &board->atlas->features.at[tile->feature]));
        }
    }
    return roll_report(
        &moved, board->report, MG_WARNING("too-crowded"), board->request->source,
        "moved aside what found no room at this size",
        "Merge small tiles with --tiles, or give a larger --size or a smaller --extent.");
}

/* A tile takes from another only what is nearer its own heart. That can be all of a tile whose
 * heart has moved aside: see restore_tiles. */
static void paint_disc(game_board *board, int tile, int radius)
{
    mg_point heart = board->areas.at[tile].heart;
    for (int y = heart.y - radius; y <= heart.y + radius; y++) {
        for (int x = heart.x - radius; x <= heart.x + radius; x++) {
            mg_point at = {x, y};
            int own = squared_distance(heart, at);
            if (!grid_holds(&board->grid, x, y) || own > radius * (radius + 1)) {
                continue;
            }
            int *label = grid_at(&board->grid, x, y);
            if (!is_tile(board, *label) ||
                own < squared_distance(board->areas.at[*label].heart, at)) {
                *label = tile;
            }
        }
    }
}

/* Four times the pixels over the perimeter is a square's side, and twice a strip's width. */
static bool is_cramped(const grid_pieces *found, int tile, double marker)
{
    int piece = found->largest[tile];
    if (piece == MG_NONE) {
        return true;
    }
    double pixels = (double)found->pieces.at[piece].pixels;
    return pixels < SMALLEST_TILE || 4 * pixels < marker * found->facts[piece].perimeter;
}

static mapgen_status enlarge_once(game_board *board, int round, int *cramped)
{
    grid_pieces found;
    double width;
    MG_TRY(measure_areas(board));
    MG_TRY(usual_tile_width(board, &width));
    MG_TRY(grid_find_pieces(board->scratch, &found, &board->grid, board->areas.count));
    double marker =
        1.1 * fmin(fmax(SMALLEST_MARKER, width / MARKERS_ACROSS_A_TILE), LARGEST_MARKER);
    *cramped = 0;
    for (int tile = 0; tile < board->grid.tile_count; tile++) {
        if (is_cramped(&found, tile, marker)) {
            paint_disc(board, tile, (int)ceil(marker * (0.7 + 0.2 * round)));
            ++*cramped;
        }
    }
    mg_pool_clear(board->scratch);
    return MAPGEN_OK;
}

mapgen_status enlarge_tiles(game_board *board)
{
    MG_TRY(board_run(board, space_hearts));
    int cramped = 1;
    for (int round = 0; round < ROUNDS && cramped > 0; round++) {
        MG_TRY(enlarge_once(board, round, &cramped));
        MG_TRY(board_run(board, tidy_ground));
    }
    return MAPGEN_OK;
}

static mapgen_status restore_once(game_board *board, bool *has_painted)
{
    grid_pieces found;
    MG_TRY(grid_find_pieces(board->scratch, &found, &board->grid, board->areas.count));
    *has_painted = false;
    for (int tile = 0; tile < board->grid.tile_count; tile++) {
        int piece = found.largest[tile];
        if (piece == MG_NONE || found.pieces.at[piece].pixels < SMALLEST_REMNANT) {
            paint_disc(board, tile, RESTORED_RADIUS);
            *has_painted = true;
        }
    }
    mg_pool_clear(board->scratch);
    return MAPGEN_OK;
}

/* A disc may cover what is left of another tile, but never another disc, so this ends. */
mapgen_status restore_tiles(game_board *board)
{
    for (bool has_painted = true; has_painted;) {
        MG_TRY(restore_once(board, &has_painted));
    }
    return MAPGEN_OK;
}
