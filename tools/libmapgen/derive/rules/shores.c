#include "derive/rules/shores.h"

/* The shell of the polygon that holds the tile's largest piece. */
static int main_ring(const mg_rules *rules, int tile)
{
    const mg_outlines *outlines = &rules->outlines;
    mg_span shape = outlines->shapes.at[tile];
    for (int p = shape.first; p < shape.first + shape.count; p++) {
        int shell = outlines->polygons.at[p].first;
        mg_span ring = outlines->rings.at[shell];
        for (int s = ring.first; s < ring.first + ring.count; s++) {
            if (mg_side_piece(&rules->mesh, outlines->sides.at[s]) == rules->largest_piece[tile]) {
                return shell;
            }
        }
    }
    return outlines->polygons.at[shape.first].first;
}

static mapgen_status touch_if_sea(const mg_rules *rules, mg_coastline *coastline, mg_side side)
{
    int across = mg_neighbour_across(rules, side);
    if (!mg_is_open_sea(rules->map, across)) {
        return MAPGEN_OK;
    }
    return MG_PUSH(&coastline->pool, &coastline->touches,
                   (mg_touch){side, across, MG_NONE, MG_NONE});
}

static mapgen_status list_seas(mg_coastline *coastline, mg_ints *seas)
{
    for (int i = coastline->touches_on_shores; i < coastline->touches.count; i++) {
        MG_TRY(MG_PUSH(&coastline->pool, seas, coastline->touches.at[i].sea));
    }
    MG_SORT(seas, mg_compare_ints);
    int kept = 0;
    for (int i = 0; i < seas->count; i++) {
        if (kept == 0 || seas->at[kept - 1] != seas->at[i]) {
            seas->at[kept++] = seas->at[i];
        }
    }
    seas->count = kept;
    return MAPGEN_OK;
}

/* The touches since the last stretch make a shore, or join the one that has the same seas. */
static mapgen_status close_stretch(mg_coastline *coastline, mg_names *shore_by_seas)
{
    if (coastline->touches_on_shores == coastline->touches.count) {
        return MAPGEN_OK;
    }
    mg_ints seas = {0};
    mg_text key = {0};
    MG_TRY(list_seas(coastline, &seas));
    for (int i = 0; i < seas.count; i++) {
        MG_TRY(mg_append(&coastline->pool, &key, "%d ", seas.at[i]));
    }
    const mg_name *known;
    MG_TRY(mg_names_find(shore_by_seas, key.at, &known));
    int shore = known ? known->index : coastline->shores.count;
    if (!known) {
        MG_TRY(mg_names_add(&coastline->pool, shore_by_seas, key.at, shore));
        MG_TRY(MG_PUSH(&coastline->pool, &coastline->shores, seas));
    }
    while (coastline->touches_on_shores < coastline->touches.count) {
        coastline->touches.at[coastline->touches_on_shores++].shore = shore;
    }
    return MAPGEN_OK;
}

static bool faces_tile(const mg_rules *rules, mg_side side)
{
    return mg_face_is_tile(rules->map, mg_neighbour_across(rules, side));
}

static mapgen_status walk_shores(const mg_rules *rules, mg_coastline *coastline, mg_span ring)
{
    const mg_side *sides = rules->outlines.sides.at + ring.first;
    int start = 0;
    while (start < ring.count && !faces_tile(rules, sides[start])) {
        start++;
    }
    mg_names shore_by_seas = {0};
    for (int i = 0; i < ring.count; i++) {
        mg_side side = sides[(start + i) % ring.count];
        MG_TRY(faces_tile(rules, side) ? close_stretch(coastline, &shore_by_seas)
                                       : touch_if_sea(rules, coastline, side));
    }
    return close_stretch(coastline, &shore_by_seas);
}

mapgen_status mg_find_shores(const mg_rules *rules, mg_coastline *coastline)
{
    const mg_outlines *outlines = &rules->outlines;
    mg_span shape = outlines->shapes.at[coastline->tile];
    if (shape.count == 0) {
        return MAPGEN_OK;
    }
    mg_span shell = outlines->rings.at[main_ring(rules, coastline->tile)];
    MG_TRY(walk_shores(rules, coastline, shell));

    mg_span sides = mg_shape_sides(outlines, coastline->tile);
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        if (i < shell.first || i >= shell.first + shell.count) {
            MG_TRY(touch_if_sea(rules, coastline, outlines->sides.at[i]));
        }
    }
    return MAPGEN_OK;
}
