/* Borders too short for a player to see, and corners that only look like borders. Each is drawn out
 * into a plain border: first without moving a shore, and if that fails, by any means. */
#include "outline/board.h"

#include <limits.h>

enum {
    /* The shortest border that `check` lets pass on any map. */
    SOUND_BORDER = 6,
    ROUNDS = 12,
    GENTLE_ROUNDS = 2,
    /* A tile keeps what lies this near its heart. */
    HEART_RADIUS = 3,
    LONGEST_SHORT_BORDER = 12,
    SHORT_BORDERS_ACROSS_A_TILE = 12
};

typedef struct patch {
    contact between;
    int radius;
    bool keeps_shores;
} patch;

/* NULL off the picture. */
static int *pixel_at(const label_grid *grid, mg_point at)
{
    int x = grid->wraps ? (at.x + grid->width) % grid->width : at.x;
    return grid_holds(grid, x, at.y) ? grid_at(grid, x, at.y) : NULL;
}

static bool may_take(const game_board *board, const patch *where, mg_point at, int taker)
{
    const label_grid *grid = &board->grid;
    int owner = *pixel_at(grid, at);
    if (is_tile(board, owner) &&
        squared_distance(board->areas.at[owner].heart, at) <= HEART_RADIUS * HEART_RADIUS) {
        return false;
    }
    return !where->keeps_shores || label_is(grid, owner, is_tile(board, taker) ? IS_TILE : IS_SEA);
}

/* Which of the two lies nearer, among those that may take the pixel; or its present label. */
static int nearer_of_pair(const game_board *board, const patch *where, mg_point at)
{
    const label_grid *grid = &board->grid;
    contact pair = where->between;
    int best = *pixel_at(grid, at);
    int nearest = best == pair.a || best == pair.b ? 0 : INT_MAX;
    for (int y = pair.at.y - where->radius; y <= pair.at.y + where->radius && nearest; y++) {
        for (int x = pair.at.x - where->radius; x <= pair.at.x + where->radius; x++) {
            const int *pixel = pixel_at(grid, (mg_point){x, y});
            int label = pixel ? *pixel : NOWHERE;
            int distance = squared_distance(at, (mg_point){x, y});
            if ((label == pair.a || label == pair.b) && distance < nearest &&
                may_take(board, where, at, label)) {
                best = label;
                nearest = distance;
            }
        }
    }
    return best;
}

/* Shares out a disc between the two areas. */
static mapgen_status widen(game_board *board, const patch *where)
{
    mg_point middle = where->between.at;
    int radius = where->radius;
    int side = 2 * radius + 1;
    int *labels;
    MG_TRY(MG_NEW(board->scratch, labels, side * side));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < side * side; i++) {
            mg_point at = {middle.x - radius + i % side, middle.y - radius + i / side};
            int *pixel = pixel_at(&board->grid, at);
            if (!pixel || squared_distance(at, middle) > radius * (radius + 1)) {
                continue;
            }
            if (pass == 0) {
                labels[i] = nearer_of_pair(board, where, at);
            } else {
                *pixel = labels[i];
            }
        }
    }
    mg_release(board->scratch, labels);
    return MAPGEN_OK;
}

static bool is_flaw(const game_board *board, contact each, int least)
{
    return each.length < least && !board->areas.at[each.a].is_lake &&
           !board->areas.at[each.b].is_lake;
}

/* The gentle rounds also lengthen borders that `check` would pass, but a player might miss. */
static mapgen_status mend_once(game_board *board, int round, int comfortable, int *flaws)
{
    contact_list borders;
    MG_TRY(find_borders(board->scratch, &borders, &board->grid));
    MG_TRY(add_corners(board->scratch, &borders, &board->grid));
    bool is_gentle = round < GENTLE_ROUNDS;
    int least = is_gentle ? comfortable : SOUND_BORDER;
    *flaws = 0;
    for (int i = 0; i < borders.all.count; i++) {
        contact each = borders.all.at[i];
        if (is_flaw(board, each, least)) {
            int radius = least / 2 + 1 + (int)(board_random(board) * (1 + round / 2.0));
            MG_TRY(widen(board, &(patch){each, radius, is_gentle}));
            ++*flaws;
        }
    }
    mg_pool_clear(board->scratch);
    return MAPGEN_OK;
}

/* Tidying may have filled in a small sea. */
static mapgen_status drop_empty_seas(game_board *board)
{
    int *labels;
    MG_TRY(MG_NEW(board->scratch, labels, board->areas.count));
    MG_TRY(measure_areas(board));
    int kept = 0;
    for (int i = 0; i < board->areas.count; i++) {
        labels[i] = kept;
        if (is_tile(board, i) || board->areas.at[i].pixels > 0) {
            board->areas.at[kept++] = board->areas.at[i];
        }
    }
    board->areas.count = kept;
    grid_relabel(&board->grid, labels);
    return MAPGEN_OK;
}

/* Lists the borders, and the tiles that they make coastal. */
static mapgen_status list_borders(game_board *board)
{
    MG_TRY(find_borders(board->pool, &board->borders, &board->grid));
    for (int i = 0; i < board->borders.all.count; i++) {
        contact each = board->borders.all.at[i];
        if (is_tile(board, each.a) && !is_tile(board, each.b)) {
            board->areas.at[each.a].is_coastal |= !board->areas.at[each.b].is_lake;
        }
    }
    return MAPGEN_OK;
}

/* A tile that lies away from its heart may have been covered by discs or patches. Tidying takes
 * nothing from a tile's largest piece. */
static mapgen_status restore_and_tidy(game_board *board)
{
    MG_TRY(board_run(board, restore_tiles));
    return board_run(board, tidy_ground);
}

mapgen_status mend_borders(game_board *board)
{
    double width;
    MG_TRY(measure_areas(board));
    MG_TRY(usual_tile_width(board, &width));
    int comfortable = mg_min((int)width / SHORT_BORDERS_ACROSS_A_TILE, LONGEST_SHORT_BORDER);
    MG_TRY(restore_and_tidy(board));
    for (int round = 0; round < ROUNDS; round++) {
        int flaws;
        MG_TRY(mend_once(board, round, mg_max(comfortable, SOUND_BORDER), &flaws));
        if (flaws == 0) {
            break;
        }
        MG_TRY(restore_and_tidy(board));
    }
    MG_TRY(drop_empty_seas(board));
    return list_borders(board);
}
