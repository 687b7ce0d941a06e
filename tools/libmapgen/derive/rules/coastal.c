/* Which tiles are coastal: by their borders, checked against the COASTS layer. */
#include "derive/rules/marks.h"

static void mark_if_shore(mapgen_map *map, int a, int b)
{
    int tile = mg_min(a, b);
    if (mg_face_is_tile(map, tile) && mg_is_open_sea(map, mg_max(a, b))) {
        map->areas.at[tile].coastal = true;
    }
}

/* A pixel of the tile beside a sea that it borders. Without one, its anchor. */
static mg_place place_on_shore(const mg_rules *rules, int tile)
{
    const mg_outlines *outlines = &rules->outlines;
    mg_span sides = mg_shape_sides(outlines, tile);
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        mg_side side = outlines->sides.at[i];
        if (mg_is_open_sea(rules->map, mg_neighbour_across(rules, side))) {
            mg_point from = mg_side_point(&rules->mesh, side, 0);
            mg_point to = mg_side_point(&rules->mesh, side, 1);
            int x = from.x - (to.y > from.y || to.x < from.x);
            int y = from.y - (to.x < from.x || to.y < from.y);
            return (mg_place){(x + rules->map->width) % rules->map->width, y};
        }
    }
    return rules->map->areas.at[tile].anchor;
}

static mapgen_status report_mismatch(mg_rules *rules, int index)
{
    const mg_area *tile = &rules->map->areas.at[index];
    mg_place at = place_on_shore(rules, index);
    return mg_report(rules->report,
                     MG_WARNING("coast-mismatch", MG_AT(at.x, at.y), MG_ABOUT(tile->id)),
                     "%s: %s at %d,%d %s", rules->painting->scans[MG_COASTS].label, MG_CALLED(tile),
                     (int)at.x, (int)at.y,
                     tile->coastal ? "borders a sea but is not marked. Mark it, or cover the sea "
                                     "where they touch."
                                   : "is marked but borders no sea. Erase the mark, or close the "
                                     "gap to its sea.");
}

mapgen_status mg_mark_coastal(mg_rules *rules)
{
    mapgen_map *map = rules->map;
    for (int i = 0; i < map->borders.count; i++) {
        mark_if_shore(map, map->borders.at[i].a, map->borders.at[i].b);
    }
    mg_marks marks;
    MG_TRY(mg_read_marks(rules, &marks, MG_COASTS));
    if (!marks.of_area) {
        return !rules->design->painted_coastal
                   ? MAPGEN_OK
                   : mg_report(rules->report, MG_ERROR("missing-layer"),
                               "%s: \"coastal\" is \"painted\", but the map has no COASTS layer. "
                               "Add one, or remove the key.",
                               rules->design->config_path);
    }
    for (int i = 0; mg_face_is_tile(map, i); i++) {
        mg_area *tile = &map->areas.at[i];
        if (rules->design->painted_coastal) {
            tile->coastal = mg_is_marked(&marks, i);
        } else if (tile->coastal != mg_is_marked(&marks, i)) {
            MG_TRY(report_mismatch(rules, i));
        }
    }
    for (int i = 0; i < rules->provenance->links.count; i++) {
        const mg_found_link *link = &rules->provenance->links.at[i];
        if (!link->typed->remove) {
            mark_if_shore(map, link->areas[0], link->areas[1]);
        }
    }
    return MAPGEN_OK;
}
