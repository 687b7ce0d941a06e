/* The anchors of provinces and regions, which a later build may take over. */
#include "derive/rules/geometry.h"

static mapgen_status list_groups(mg_pool *scratch, int **group_of_face, const mapgen_map *map,
                                 mg_kind kind)
{
    MG_TRY(mg_new_indexes(scratch, group_of_face, map->areas.count + map->scenery.count));
    for (int i = 0; i < map->areas.count; i++) {
        const mg_area *area = &map->areas.at[i];
        (*group_of_face)[i] = kind == MG_REGION ? area->region : area->province;
    }
    return MAPGEN_OK;
}

static mg_key anchors_key(const mg_rules *rules, const int *group_of_face)
{
    mg_digest digest = mg_digest_start();
    mg_digest_raster(&digest, &rules->provenance->faces);
    mg_digest_bytes(&digest, group_of_face, (size_t)rules->map->areas.count * sizeof(int));
    return mg_digest_finish(&digest);
}

static mapgen_status update(mg_pool *scratch, mg_group_anchors *anchors, const mg_rules *rules,
                            mg_kind kind, int count)
{
    int *group_of_face;
    MG_TRY(list_groups(scratch, &group_of_face, rules->map, kind));
    mg_key key = rules->painting->is_kept ? anchors_key(rules, group_of_face) : (mg_key){0};
    if (mg_same_key(key, anchors->key)) {
        return MAPGEN_OK;
    }
    mg_pool_clear(&anchors->pool);
    anchors->key = (mg_key){0};
    mg_raster raster;
    mg_pieces pieces;
    int *largest;
    MG_TRY(MG_NEW(&anchors->pool, anchors->at, count));
    MG_TRY(mg_raster_copy_relabelled(scratch, &raster, &rules->provenance->faces, group_of_face));
    MG_TRY(mg_pieces_find(scratch, &pieces, &raster, false));
    MG_TRY(mg_pieces_largest(scratch, &largest, &pieces, count));
    MG_TRY(mg_find_anchors(anchors->at, &raster, &pieces, largest, count));
    anchors->key = key;
    return MAPGEN_OK;
}

mapgen_status mg_anchor_groups(const mg_rules *rules, mg_kind kind)
{
    const mg_groups *groups = kind == MG_REGION ? &rules->map->regions : &rules->map->provinces;
    mg_group_anchors *anchors = &rules->group_anchors[kind == MG_REGION];
    if (groups->count == 0) {
        return MAPGEN_OK;
    }
    mg_pool scratch = {0};
    mapgen_status status = update(&scratch, anchors, rules, kind, groups->count);
    mg_pool_clear(&scratch);
    for (int i = 0; i < groups->count && status == MAPGEN_OK; i++) {
        if (groups->at[i].anchor.x == MG_NONE) {
            groups->at[i].anchor = anchors->at[i];
        }
    }
    return status;
}
