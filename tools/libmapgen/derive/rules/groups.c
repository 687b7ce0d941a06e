/* Which province each tile joins, and which region each province joins. */
#include "derive/rules/candidates.h"

typedef struct grouper {
    mg_rules *rules;
    mg_candidate_set provinces, regions;
    int *province_of_face; /* candidates, until the sets are published */
    int *region_of_face;
    mg_tally region_shares; /* the pixels of each candidate province under each painted region */
} grouper;

static int majority(const mg_cover *cover, int64_t pixels)
{
    return 2 * cover->total > pixels ? cover->most_by : MG_NONE;
}

/* The pixels of each face under each painted candidate. The map's pool owns the tally. */
static mapgen_status measure_paint(mg_rules *rules, const mg_candidate_set *set, mg_tally *overlaps)
{
    const mg_raster *paint = &rules->painting->sheets[mg_level_of_kind(set->kind)].raster;
    mg_tally by_swatch = {0};
    if (paint->runs.count > 0) {
        MG_TRY(mg_tally_overlaps(rules->pool, &by_swatch, &rules->provenance->faces, paint));
    }
    for (int i = 0; i < by_swatch.shares.count; i++) {
        const mg_share *share = &by_swatch.shares.at[i];
        int candidate = set->candidate_of_swatch[share->b];
        if (candidate != MG_NONE) {
            MG_TRY(mg_tally_add(&rules->map->pool, overlaps, share->a, candidate, share->amount));
        }
    }
    return MAPGEN_OK;
}

/* The designer's own layers take the place of the groups of a Paradox game. */
static bool has_painted_mod_groups(const mg_rules *rules)
{
    const mg_picture *layers = rules->provenance->source.layers;
    return rules->design->mod && (layers[MG_PROVINCES].path || layers[MG_REGIONS].path);
}

/* Each tile joins what is painted over it, unless its row says otherwise. */
static mapgen_status join_tiles(mg_rules *rules, mg_candidate_set *set, mg_tally *overlaps,
                                int **candidate_of_face)
{
    const mapgen_map *map = rules->map;
    mg_cover *covers;
    MG_TRY(measure_paint(rules, set, overlaps));
    MG_TRY(mg_tally_covers(rules->pool, &covers, overlaps, map->areas.count));
    MG_TRY(mg_new_indexes(rules->pool, candidate_of_face, map->areas.count + map->scenery.count));

    for (int tile = 0; mg_face_is_tile(map, tile); tile++) {
        const mg_row *row = mg_row_of_area(rules->map, tile);
        const char *typed = set->kind == MG_PROVINCE ? row->province : row->region;
        int *candidate = &(*candidate_of_face)[tile];
        *candidate = majority(&covers[tile], map->areas.at[tile].pixels);
        if (typed && !has_painted_mod_groups(rules)) {
            MG_TRY(mg_find_candidate(rules, set, typed, row->origin, candidate));
        }
    }
    return MAPGEN_OK;
}

static void count_pixels(const mapgen_map *map, mg_candidate_set *set, const int *candidate_of_face)
{
    for (int i = 0; i < map->areas.count; i++) {
        if (candidate_of_face[i] != MG_NONE) {
            set->candidates.at[candidate_of_face[i]].pixels += map->areas.at[i].pixels;
        }
    }
}

static mapgen_status join_painted_regions(grouper *state, const mg_tally *tile_overlaps)
{
    mg_pool *pool = state->rules->pool;
    for (int i = 0; i < tile_overlaps->shares.count; i++) {
        const mg_share *share = &tile_overlaps->shares.at[i];
        int province = state->province_of_face[share->a];
        if (province != MG_NONE) {
            MG_TRY(mg_tally_add(pool, &state->region_shares, province, share->b, share->amount));
        }
    }
    mg_cover *covers;
    MG_TRY(
        mg_tally_covers(pool, &covers, &state->region_shares, state->provinces.candidates.count));
    for (int i = 0; i < state->provinces.candidates.count; i++) {
        mg_candidate *province = &state->provinces.candidates.at[i];
        province->region = majority(&covers[i], province->pixels);
    }
    return MAPGEN_OK;
}

/* A tile's region is its province's, so a tile's region cell speaks for its whole province. */
static mapgen_status join_typed_region(grouper *state, mg_candidate *province, int region,
                                       const mg_row *row)
{
    if (province->region_row && province->region != region) {
        return MG_REPORT_AT(state->rules->report, MG_ERROR("conflicting-region"), row->origin,
                            "this puts %s in the region \"%s\", but line %d puts it in \"%s\". A "
                            "province lies in one region; correct one of them.",
                            province->name ? province->name : province->id, row->region,
                            province->region_row->origin.line, province->region_row->region);
    }
    province->region = region;
    province->region_row = row;
    return MAPGEN_OK;
}

static mapgen_status join_typed_regions(grouper *state)
{
    mg_rules *rules = state->rules;
    for (int i = 0; i < state->provinces.candidates.count; i++) {
        mg_candidate *province = &state->provinces.candidates.at[i];
        const mg_row *row = mg_row_at(rules->design, province->row);
        if (row->region) {
            int region;
            MG_TRY(mg_find_candidate(rules, &state->regions, row->region, row->origin, &region));
            MG_TRY(join_typed_region(state, province, region, row));
        }
    }
    for (int tile = 0; mg_face_is_tile(rules->map, tile); tile++) {
        const mg_row *row = mg_row_of_area(rules->map, tile);
        int province = state->province_of_face[tile];
        if (row->region && province != MG_NONE) {
            MG_TRY(join_typed_region(state, &state->provinces.candidates.at[province],
                                     state->region_of_face[tile], row));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status publish(grouper *state)
{
    mg_rules *rules = state->rules;
    mapgen_map *map = rules->map;
    for (int tile = 0; mg_face_is_tile(map, tile); tile++) {
        int province = state->province_of_face[tile];
        if (province != MG_NONE) {
            state->region_of_face[tile] = state->provinces.candidates.at[province].region;
        }
    }
    count_pixels(map, &state->regions, state->region_of_face);
    MG_TRY(mg_publish_groups(rules, &state->provinces, &map->provinces, state->province_of_face));
    MG_TRY(mg_publish_groups(rules, &state->regions, &map->regions, state->region_of_face));
    for (int tile = 0; mg_face_is_tile(map, tile); tile++) {
        mg_area *area = &map->areas.at[tile];
        area->province = state->province_of_face[tile];
        area->region = state->region_of_face[tile];
        if (area->province != MG_NONE) {
            map->provinces.at[area->province].region = area->region;
        }
    }
    return MAPGEN_OK;
}

/* For the checks, and so only of provinces whose region was left to the paint. */
static mapgen_status keep_region_shares(grouper *state)
{
    mg_rules *rules = state->rules;
    for (int i = 0; i < state->region_shares.shares.count; i++) {
        const mg_share *share = &state->region_shares.shares.at[i];
        const mg_candidate *province = &state->provinces.candidates.at[share->a];
        if (!province->region_row) {
            MG_TRY(mg_tally_add(&rules->map->pool, &rules->provenance->provinces_under_regions,
                                province->group, share->b, share->amount));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_make_groups(mg_rules *rules)
{
    grouper state = {.rules = rules};
    mg_tally under_regions = {0};
    MG_TRY(mg_list_candidates(rules, &state.provinces, MG_PROVINCE));
    MG_TRY(mg_list_candidates(rules, &state.regions, MG_REGION));
    MG_TRY(join_tiles(rules, &state.provinces, &rules->provenance->faces_under_provinces,
                      &state.province_of_face));
    MG_TRY(join_tiles(rules, &state.regions, &under_regions, &state.region_of_face));
    count_pixels(rules->map, &state.provinces, state.province_of_face);
    MG_TRY(join_painted_regions(&state, &under_regions));
    MG_TRY(join_typed_regions(&state));
    MG_TRY(publish(&state));
    return keep_region_shares(&state);
}
