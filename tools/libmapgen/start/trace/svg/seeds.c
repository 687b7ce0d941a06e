/* Giving the shapes to the areas that the user's points ask for. */
#include "start/trace/svg/shapes.h"

typedef struct claims {
    int *owners;       /* for each drawn area, the seeded one that first claimed it, or MG_NONE */
    bool *is_disputed; /* for each drawn area */
    mg_hash pairs; /* of a drawn label, which may be scenery, and an area that is seeded on it */
    bool needs_picture;
} claims;

static void inherit(mg_traced_area *area, const mg_traced_area *drawn, bool takes_code)
{
    area->name = area->name ? area->name : drawn->name;
    area->code = takes_code && !area->code ? drawn->code : area->code;
    if (!area->has_kind && drawn->has_kind) {
        area->kind = drawn->kind;
        area->has_kind = true;
    }
}

static mapgen_status find_claims(const mg_tracing *drawn, mg_tracing *seeded, claims *found)
{
    MG_TRY(mg_new_indexes(seeded->pool, &found->owners, drawn->areas.count));
    MG_TRY(MG_NEW(seeded->pool, found->is_disputed, drawn->areas.count));
    for (int i = 0; i < seeded->seeds.count; i++) {
        mg_seed seed = seeded->seeds.at[i];
        int label = drawn->labels[seed.at.y * drawn->picture.width + seed.at.x];
        MG_TRY(mg_hash_put(seeded->pool, &found->pairs, mg_pair_key(label, seed.area), i));
        if (label < 0) {
            found->needs_picture = true;
        } else if (found->owners[label] == MG_NONE) {
            found->owners[label] = seed.area;
        } else if (found->owners[label] != seed.area) {
            found->is_disputed[label] = found->needs_picture = true;
        }
    }
    return MAPGEN_OK;
}

/* The picture's doubts count only where it parted two points in one shape. */
static void drop_settled_doubts(const mg_tracing *drawn, mg_tracing *seeded, const claims *found)
{
    int kept = 0;
    for (int i = 0; i < seeded->doubts.count; i++) {
        mg_doubt doubt = seeded->doubts.at[i];
        int label = drawn->labels[doubt.at.y * drawn->picture.width + doubt.at.x];
        if (doubt.kind != MG_CLOSE_KIND && label >= 0 && found->is_disputed[label]) {
            seeded->doubts.at[kept++] = doubt;
        }
    }
    seeded->doubts.count = kept;
}

/* A shape's code could repeat a typed one, so it is taken only if none is typed. */
static void hand_over(const mg_tracing *drawn, mg_tracing *seeded, const claims *found)
{
    bool has_codes = false;
    for (int i = 0; i < seeded->areas.count; i++) {
        has_codes |= seeded->areas.at[i].code != NULL;
    }
    for (int i = 0; i < drawn->areas.count; i++) {
        found->owners[i] = found->is_disputed[i] ? MG_NONE : found->owners[i];
        if (found->owners[i] != MG_NONE) {
            inherit(&seeded->areas.at[found->owners[i]], &drawn->areas.at[i], !has_codes);
        }
    }
}

/* Where a shape has the points of several areas, or a point is on no shape, the picture decides. */
mapgen_status mg_svg_follow_seeds(mg_svg_map *map, mg_tracing *seeded)
{
    const mg_tracing *drawn = map->tracing;
    claims found = {0};
    MG_TRY(find_claims(drawn, seeded, &found));
    if (found.needs_picture) {
        MG_TRY(mg_segment_picture(seeded));
        drop_settled_doubts(drawn, seeded, &found);
    }
    for (int i = 0; i < drawn->picture.width * drawn->picture.height; i++) {
        int label = drawn->labels[i];
        bool is_open = found.needs_picture && (label < 0 || found.is_disputed[label]);
        if (is_open &&
            mg_hash_get(&found.pairs, mg_pair_key(label, seeded->labels[i])) != MG_NONE) {
            drawn->labels[i] = seeded->labels[i];
        } else if (label >= 0) {
            int owner = found.owners[label];
            drawn->labels[i] = owner == MG_NONE ? MG_LAND_SCENERY : owner;
        }
    }
    mg_release(seeded->pool, seeded->labels);
    seeded->labels = drawn->labels;
    hand_over(drawn, seeded, &found);
    mg_svg_renumber(map, found.owners);
    map->tracing = seeded;
    return MAPGEN_OK;
}
