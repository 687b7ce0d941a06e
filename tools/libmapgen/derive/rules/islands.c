/* Islands of a sea: tiles that one sea wholly surrounds. */
#include "derive/rules/rules.h"

/* Whether the side leaves room for `*sea` to be all that is round the tile. A hole may hold
 * scenery or a lake, but an area in one would be cut off from the game. */
static bool side_allows(const mg_rules *rules, mg_side side, bool is_shell, int *sea)
{
    const mapgen_map *map = rules->map;
    int across = mg_area_of_side(rules, mg_side_opposite(side));
    if (across == MG_NONE) {
        return !is_shell;
    }
    if (mg_neighbour_across(rules, side) == MG_NONE) {
        return true; /* too short to be a border, or removed */
    }
    if (map->areas.at[across].impassable) {
        return !is_shell;
    }
    if (*sea == MG_NONE && mg_is_open_sea(map, across)) {
        *sea = across;
    }
    return across == *sea;
}

static int surrounding_sea(const mg_rules *rules, int tile)
{
    const mg_outlines *outlines = &rules->outlines;
    mg_span shape = outlines->shapes.at[tile];
    int sea = MG_NONE;
    for (int p = 0; p < shape.count; p++) {
        mg_span polygon = outlines->polygons.at[shape.first + p];
        for (int r = 0; r < polygon.count; r++) {
            mg_span ring = outlines->rings.at[polygon.first + r];
            for (int s = 0; s < ring.count; s++) {
                if (!side_allows(rules, outlines->sides.at[ring.first + s], r == 0, &sea)) {
                    return MG_NONE;
                }
            }
        }
    }
    return sea;
}

static mapgen_status take_named_sea(mg_rules *rules, mg_area *tile, const mg_row *row)
{
    int sea;
    MG_TRY(mg_find_area(rules, row->of_sea, row->origin, &sea));
    if (sea == MG_NONE || mg_is_open_sea(rules->map, sea)) {
        tile->of_sea = sea;
        return MAPGEN_OK;
    }
    return MG_REPORT_AT(rules->report, MG_ERROR("wrong-kind", MG_ABOUT(tile->id)), row->origin,
                        "of_sea names \"%s\", which is not a sea that navies can hold. Name one "
                        "that is, or write no.",
                        row->of_sea);
}

mapgen_status mg_find_islands(mg_rules *rules)
{
    for (int i = 0; mg_face_is_tile(rules->map, i); i++) {
        mg_area *tile = &rules->map->areas.at[i];
        const mg_row *row = mg_row_of_area(rules->map, i);
        if (row->of_sea) {
            MG_TRY(take_named_sea(rules, tile, row));
            continue;
        }
        if (row->island == MG_YES ||
            (row->island == MG_NOT_GIVEN && !rules->design->separate_islands)) {
            tile->of_sea = surrounding_sea(rules, i);
        }
        if (row->island == MG_YES && tile->of_sea == MG_NONE) {
            MG_TRY(MG_REPORT_AT(rules->report, MG_ERROR("no-surrounding-sea", MG_ABOUT(tile->id)),
                                row->origin,
                                "of_sea says yes, but no single sea surrounds %s. Name its sea in "
                                "that cell.",
                                MG_CALLED(tile)));
        }
    }
    return MAPGEN_OK;
}
