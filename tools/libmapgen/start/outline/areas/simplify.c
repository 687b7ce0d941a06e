/* Smoothing borders, and removing slivers and specks. Every pixel that one shape loses goes to
 * another, so no gap can open between neighbours. */
#include "start/outline/starter.h"

#include <string.h>

enum {
    MOST_VOTES = 16,
    /* In pixels: what `check` takes for a crack of sea, or for a near miss, is narrower. */
    NARROWEST_WATER = 3,
    NARROWEST_SCENERY = 4,
    SMALLEST_ISLET = 24,
    SMALLEST_EXCLAVE = 150,
    SMALLEST_POND = 120
};

typedef struct label_votes {
    int labels[MOST_VOTES], votes[MOST_VOTES];
    int count;
} label_votes;

static void vote(label_votes *tally, int label)
{
    int at = 0;
    while (at < tally->count && tally->labels[at] != label) {
        at++;
    }
    if (at < MOST_VOTES) {
        tally->labels[at] = label;
        tally->votes[at]++;
        tally->count += at == tally->count;
    }
}

/* The commonest label in a disc. The pixel's own wins a tie. */
static int commonest_near(const mg_label_grid *grid, int x, int y, int radius)
{
    label_votes tally = {.labels = {*mg_grid_at(grid, x, y)}, .count = 1};
    for (int down = -radius; down <= radius; down++) {
        for (int across = -radius; across <= radius; across++) {
            if (across * across + down * down <= radius * (radius + 1) &&
                mg_grid_holds(grid, x + across, y + down)) {
                vote(&tally, *mg_grid_at(grid, x + across, y + down));
            }
        }
    }
    int best = 0;
    for (int i = 1; i < tally.count; i++) {
        best = tally.votes[i] > tally.votes[best] ? i : best;
    }
    return tally.labels[best];
}

static bool is_on_edge(const mg_label_grid *grid, int x, int y)
{
    const int *at = mg_grid_at(grid, x, y);
    return (x > 0 && at[-1] != *at) || (x + 1 < grid->width && at[1] != *at) ||
           (y > 0 && at[-grid->width] != *at) || (y + 1 < grid->height && at[grid->width] != *at);
}

typedef struct change {
    int *pixel;
    int label;
} change;

mapgen_status mg_smooth_borders(mg_starter *starter)
{
    const mg_label_grid *grid = &starter->grid;
    int radius = starter->request->simplify;
    MG_ARRAY(change) changes = {0};
    for (int pass = 0; pass < radius; pass++) {
        for (int y = 0; y < grid->height; y++) {
            for (int x = 0; x < grid->width; x++) {
                if (is_on_edge(grid, x, y)) {
                    change next = {mg_grid_at(grid, x, y), commonest_near(grid, x, y, radius)};
                    MG_TRY(MG_PUSH(starter->scratch, &changes, next));
                }
            }
        }
        for (int i = 0; i < changes.count; i++) {
            *changes.at[i].pixel = changes.at[i].label;
        }
        changes.count = 0;
    }
    return MAPGEN_OK;
}

/* Marks the bottom right pixel of each square that is all of these kinds. */
static void find_squares(const mg_label_grid *grid, int kinds, int side, int *heights,
                         bool *corners)
{
    for (int y = 0; y < grid->height; y++) {
        const int *row = mg_grid_at(grid, 0, y);
        for (int x = 0, width = 0; x < grid->width; x++) {
            width = mg_label_is(grid, row[x], kinds) ? width + 1 : 0;
            heights[x] = width >= side ? heights[x] + 1 : 0;
            corners[y * grid->width + x] = heights[x] >= side;
        }
    }
}

/* Gives `label` to each pixel of these kinds that lies in no such square. */
static mapgen_status mark_thin(mg_starter *starter, int kinds, int side, int label)
{
    mg_label_grid *grid = &starter->grid;
    bool *corners;
    int *rows_left;
    MG_TRY(MG_NEW(starter->scratch, corners, mg_grid_size(grid)));
    MG_TRY(MG_NEW(starter->scratch, rows_left, grid->width));
    find_squares(grid, kinds, side, rows_left, corners);
    memset(rows_left, 0, (size_t)grid->width * sizeof *rows_left);
    for (int y = grid->height - 1; y >= 0; y--) {
        int *row = mg_grid_at(grid, 0, y);
        for (int x = grid->width - 1, columns_left = 0; x >= 0; x--) {
            columns_left = corners[y * grid->width + x] ? side : columns_left - 1;
            rows_left[x] = columns_left > 0 ? side : rows_left[x] - 1;
            if (rows_left[x] <= 0 && mg_label_is(grid, row[x], kinds)) {
                row[x] = label;
            }
        }
    }
    mg_release(starter->scratch, corners);
    return mg_grid_refill(grid);
}

static bool is_pond(const mg_piece *piece, const mg_piece_facts *facts)
{
    return piece->pixels < SMALLEST_POND || piece->pixels < 2 * (int64_t)facts->perimeter;
}

/* The label that a piece should have. An area's largest piece always stays. */
static int new_label_of(const mg_starter *starter, const mg_grid_pieces *found, int index)
{
    const mg_piece *piece = &found->pieces.at[index];
    const mg_piece_facts *facts = &found->facts[index];
    bool is_main = piece->label >= 0 && found->largest[piece->label] == index;
    if (mg_is_tile(starter, piece->label)) {
        int least = facts->touches & IS_TILE ? SMALLEST_EXCLAVE : SMALLEST_ISLET;
        return is_main || piece->pixels >= least ? piece->label : FOR_LAND;
    }
    if (!mg_label_is(&starter->grid, piece->label, IS_WET)) {
        return piece->pixels < SMALLEST_ISLET && facts->touches ? FOR_AREAS : piece->label;
    }
    if (facts->touches & IS_WET) {
        return is_main ? piece->label : FOR_WATER;
    }
    return is_pond(piece, facts) && facts->touches & IS_LAND ? FOR_LAND : piece->label;
}

static mapgen_status remove_specks(mg_starter *starter)
{
    mg_grid_pieces found;
    MG_TRY(mg_grid_find_pieces(starter->scratch, &found, &starter->grid, starter->areas.count));
    for (int i = 0; i < found.pieces.count; i++) {
        found.facts[i].new_label = new_label_of(starter, &found, i);
    }
    mg_grid_label_pieces(&starter->grid, &found);
    return mg_grid_refill(&starter->grid);
}

mapgen_status mg_remove_slivers(mg_starter *starter)
{
    /* With no seas, water stays unpainted, and so parts tiles as scenery does. */
    int narrowest_water = starter->request->seas == 0 ? NARROWEST_SCENERY : NARROWEST_WATER;
    MG_TRY(mark_thin(starter, IS_WET, narrowest_water, FOR_LAND));
    MG_TRY(mark_thin(starter, IS_SCENERY | IS_NOWHERE, NARROWEST_SCENERY, FOR_AREAS));
    return remove_specks(starter);
}
