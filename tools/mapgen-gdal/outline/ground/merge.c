/* --tiles: merging small neighbours, within a country unless it is far too small for a tile. */
#include "base/raster/tally.h"
#include "outline/board.h"
#include "outline/cluster.h"
#include "outline/roll.h"

enum {
    SPECK_REACH = 4 /* pixels */
};

static uint64_t fence_of(const game_board *board, const zone *tile)
{
    return mg_pair_key(word_of(board, tile, PROVINCE_FIELD), word_of(board, tile, REGION_FIELD));
}

/* An exclave that the fields keep from all of its neighbours stays with its feature. */
static mapgen_status tie_exclaves(game_board *board, cluster_plan *plan, const grid_pieces *found,
                                  const int *node_of_piece)
{
    const char *const *fields = board->request->fields;
    for (int i = 0; i < found->pieces.count && (fields[PROVINCE_FIELD] || fields[REGION_FIELD]);
         i++) {
        int tile = found->pieces.at[i].label;
        if (tile >= 0 && found->largest[tile] != i && found->facts[i].touches & IS_TILE) {
            cluster_tie tie = {node_of_piece[i], node_of_piece[found->largest[tile]],
                               1.0 / board->grid.width, .is_gap = true};
            MG_TRY(MG_PUSH(board->scratch, &plan->ties, tie));
        }
    }
    return MAPGEN_OK;
}

/* Each piece of a feature goes its own way, so that Alaska need not be one tile with Texas. Until
 * they are merged, the pieces label the grid. */
static mapgen_status add_pieces(game_board *board, cluster_plan *plan, mg_ints *feature_of_node)
{
    grid_pieces found;
    int *labels;
    MG_TRY(grid_find_pieces(board->scratch, &found, &board->grid, board->areas.count));
    MG_TRY(MG_NEW(board->scratch, labels, found.pieces.count));
    for (int i = 0; i < found.pieces.count; i++) {
        const mg_piece *piece = &found.pieces.at[i];
        labels[i] = piece->label < 0 ? piece->label : plan->nodes.count;
        if (piece->label < 0) {
            continue;
        }
        const zone *tile = &board->areas.at[piece->label];
        double pixels = (double)piece->pixels;
        mg_moment moment = found.facts[i].moment;
        cluster_node node = {
            .weight = pixels * (0.9 + 0.2 * board_random(board)),
            .pixels = pixels,
            .middle = {(double)moment.x / (2 * pixels), (double)moment.y / (2 * pixels)},
            .country = word_of(board, tile, COUNTRY_FIELD),
            .fence = fence_of(board, tile),
            .is_vital = found.facts[i].touches & IS_TILE,
        };
        MG_TRY(MG_PUSH(board->scratch, &plan->nodes, node));
        MG_TRY(MG_PUSH(board->scratch, feature_of_node, tile->feature));
    }
    grid_label_pieces(&board->grid, &found, labels);
    board->grid.tile_count = plan->nodes.count;
    return tie_exclaves(board, plan, &found, labels);
}

/* No province or region that a field names may vanish as an islet. */
static mapgen_status keep_every_group(game_board *board, cluster_plan *plan)
{
    mg_hash largest = {0};
    cluster_node *nodes = plan->nodes.at;
    for (int i = 0; i < plan->nodes.count; i++) {
        int known = mg_hash_get(&largest, nodes[i].fence);
        if (known == MG_NONE || nodes[i].pixels > nodes[known].pixels) {
            MG_TRY(mg_hash_put(board->scratch, &largest, nodes[i].fence, i));
        }
    }
    for (int i = 0; i < plan->nodes.count; i++) {
        nodes[i].is_vital |= mg_hash_get(&largest, nodes[i].fence) == i;
    }
    return MAPGEN_OK;
}

/* An island joins what lies within the width of a tile. */
static mapgen_status tie_pieces(game_board *board, cluster_plan *plan)
{
    double land = 0;
    for (int i = 0; i < plan->nodes.count; i++) {
        land += plan->nodes.at[i].pixels;
    }
    contact_list borders;
    contact_list gaps;
    MG_TRY(find_borders(board->scratch, &borders, &board->grid));
    MG_TRY(find_gaps(board->scratch, &gaps, &board->grid, IS_TILE, IS_WATER | IS_SCENERY,
                     (int)(1.3 * sqrt(land / plan->wanted))));
    MG_TRY(cluster_add_ties(board->scratch, plan, &borders, false, NULL, plan->nodes.count));
    return cluster_add_ties(board->scratch, plan, &gaps, true, NULL, plan->nodes.count);
}

/* A tile stands for the largest feature of the country that has most of it. */
static mapgen_status list_tiles(game_board *board, const cluster_plan *plan, const int *groups,
                                const mg_ints *feature_of_node)
{
    mg_tally by_country = {0};
    mg_tally by_feature = {0};
    mg_cover *countries;
    mg_cover *features;
    const cluster_node *nodes = plan->nodes.at;
    for (int i = 0; i < plan->nodes.count; i++) {
        if (groups[i] != SCENERY) {
            MG_TRY(mg_tally_add(board->scratch, &by_country, groups[i], nodes[i].country,
                                (int64_t)nodes[i].pixels));
        }
    }
    MG_TRY(mg_tally_covers(board->scratch, &countries, &by_country, board->grid.tile_count));
    for (int i = 0; i < plan->nodes.count; i++) {
        if (groups[i] != SCENERY && nodes[i].country == countries[groups[i]].most_by) {
            MG_TRY(mg_tally_add(board->scratch, &by_feature, groups[i], feature_of_node->at[i],
                                (int64_t)nodes[i].pixels));
        }
    }
    MG_TRY(mg_tally_covers(board->scratch, &features, &by_feature, board->grid.tile_count));
    board->areas = (zone_list){0};
    for (int i = 0; i < board->grid.tile_count; i++) {
        MG_TRY(MG_PUSH(board->pool, &board->areas, new_zone(features[i].most_by)));
    }
    return MAPGEN_OK;
}

static mapgen_status adopt_groups(game_board *board, const cluster_plan *plan, int *groups,
                                  int count, const mg_ints *feature_of_node)
{
    for (int i = 0; i < plan->nodes.count; i++) {
        groups[i] = groups[i] == MG_NONE ? SCENERY : groups[i];
    }
    grid_relabel(&board->grid, groups);
    board->grid.tile_count = count;
    return list_tiles(board, plan, groups, feature_of_node);
}

/* For each feature, the tile that has its largest piece among those that were kept. */
static mapgen_status find_heirs(game_board *board, int **heirs, const cluster_plan *plan,
                                const int *groups, const mg_ints *feature_of_node)
{
    double *largest;
    MG_TRY(mg_new_indexes(board->scratch, heirs, board->atlas->features.count));
    MG_TRY(MG_NEW(board->scratch, largest, board->atlas->features.count));
    for (int i = 0; i < plan->nodes.count; i++) {
        int feature = feature_of_node->at[i];
        if (groups[i] != SCENERY && plan->nodes.at[i].pixels > largest[feature]) {
            largest[feature] = plan->nodes.at[i].pixels;
            (*heirs)[feature] = groups[i];
        }
    }
    return MAPGEN_OK;
}

/* A feature too small to have had a pixel is part of a tile beside it, by choice of its country. */
static int heir_of_speck(const game_board *board, const zone *speck)
{
    int country = word_of(board, speck, COUNTRY_FIELD);
    int heir = MG_NONE;
    for (int y = speck->heart.y - SPECK_REACH; y <= speck->heart.y + SPECK_REACH; y++) {
        for (int x = speck->heart.x - SPECK_REACH; x <= speck->heart.x + SPECK_REACH; x++) {
            int tile = grid_holds(&board->grid, x, y) ? *grid_at(&board->grid, x, y) : NOWHERE;
            if (tile >= 0 && (heir == MG_NONE ||
                              word_of(board, &board->areas.at[tile], COUNTRY_FIELD) == country)) {
                heir = tile;
            }
        }
    }
    return heir;
}

static mapgen_status report_losses(game_board *board, const zone_list *unmerged, const int *heirs)
{
    const world_atlas *atlas = board->atlas;
    name_roll islets = {0};
    name_roll countries = {0};
    bool *is_named;
    MG_TRY(MG_NEW(board->scratch, is_named, atlas->words.count));
    for (int i = 0; i < unmerged->count; i++) {
        const zone *old = &unmerged->at[i];
        int heir = old->pixels > 0 ? heirs[old->feature] : heir_of_speck(board, old);
        int country = word_of(board, old, COUNTRY_FIELD);
        if (heir == MG_NONE) {
            MG_TRY(roll_add_feature(board->scratch, &islets, atlas,
                                    &atlas->features.at[old->feature]));
        } else if (country != MG_NONE && !is_named[country] &&
                   country != word_of(board, &board->areas.at[heir], COUNTRY_FIELD)) {
            is_named[country] = true;
            MG_TRY(roll_add(board->scratch, &countries, atlas->words.at[country]));
        }
    }
    const char *path = board->request->source;
    MG_TRY(
        roll_report(&islets, board->report, MG_NOTE("feature-left-out"), path,
                    "left out islets that are too small to show, or too far from a tile to join it",
                    "Without --tiles, every feature is kept."));
    return roll_report(&countries, board->report, MG_NOTE("merged-across-border"), path,
                       "merged land of these countries into a neighbour's tile",
                       "To keep them apart, give more --tiles, or the countries' field as "
                       "--region-field.");
}

mapgen_status merge_tiles(game_board *board)
{
    cluster_plan plan = {.wanted = board->request->tiles,
                         .gap_reluctance = 5,
                         .foreign_reluctance = 8,
                         .sovereign_share = 0.1,
                         .ample_share = 0.6,
                         .least_share = 0.03};
    MG_TRY(measure_areas(board));
    int seen = 0;
    for (int i = 0; i < board->areas.count; i++) {
        seen += board->areas.at[i].pixels > 0;
    }
    if (plan.wanted == UNSAID || plan.wanted >= board->areas.count || seen == 0) {
        return MAPGEN_OK;
    }
    mg_ints feature_of_node = {0};
    int *groups;
    int *heirs;
    int count;
    zone_list unmerged = board->areas;
    MG_TRY(MG_RESERVE(board->scratch, &feature_of_node, seen));
    MG_TRY(add_pieces(board, &plan, &feature_of_node));
    MG_TRY(keep_every_group(board, &plan));
    MG_TRY(tie_pieces(board, &plan));
    MG_TRY(cluster(board->scratch, &groups, &count, &plan));
    MG_TRY(adopt_groups(board, &plan, groups, count, &feature_of_node));
    MG_TRY(find_heirs(board, &heirs, &plan, groups, &feature_of_node));
    return report_losses(board, &unmerged, heirs);
}
