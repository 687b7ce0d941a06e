/* The coasts of tiles that have more than one, and the moves between each and its seas. */
#include "derive/rules/shores.h"
#include "derive/topology/anchors.h"
#include "model/routes.h"

static mapgen_status derive_coasts(const mg_rules *rules, mg_coastline *coastline)
{
    for (int i = 0; i < coastline->shores.count; i++) {
        mg_draft_coast coast = {.seas = coastline->shores.at[i]};
        MG_TRY(MG_PUSH(&coastline->pool, &coastline->coasts, coast));
    }
    for (int i = 0; i < coastline->touches_on_shores; i++) {
        coastline->touches.at[i].coast = coastline->touches.at[i].shore;
    }
    return mg_name_coasts(rules, coastline);
}

/* The coast that comes nearest to the middle of a side. */
static int nearest_coast(const mg_rules *rules, const mg_coastline *coastline, mg_side side)
{
    mg_point to =
        mg_side_point(&rules->mesh, side, mg_side_arc(&rules->mesh, side)->point_count / 2);
    int best = 0;
    double best_distance = INFINITY;
    for (int i = 0; i < coastline->touches_on_shores; i++) {
        const mg_touch *touch = &coastline->touches.at[i];
        for (int p = 0; p < mg_side_arc(&rules->mesh, touch->side)->point_count; p++) {
            mg_point at = mg_side_point(&rules->mesh, touch->side, p);
            double distance =
                mg_map_distance(rules->map, (mg_place){at.x, at.y}, (mg_place){to.x, to.y});
            if (touch->coast != MG_NONE && distance < best_distance) {
                best = touch->coast;
                best_distance = distance;
            }
        }
    }
    return best;
}

/* A sea off the shores joins a coast that has it already, or else the nearest. */
static mapgen_status settle_other_touches(const mg_rules *rules, mg_coastline *coastline)
{
    mg_hash coast_of_sea = {0};
    for (int i = coastline->coasts.count - 1; i >= 0; i--) {
        const mg_ints *seas = &coastline->coasts.at[i].seas;
        for (int s = 0; s < seas->count; s++) {
            MG_TRY(mg_hash_put(&coastline->pool, &coast_of_sea, (uint64_t)seas->at[s], i));
        }
    }
    for (int i = coastline->touches_on_shores; i < coastline->touches.count; i++) {
        mg_touch *touch = &coastline->touches.at[i];
        touch->coast = mg_hash_get(&coast_of_sea, (uint64_t)touch->sea);
        if (touch->coast == MG_NONE) {
            touch->coast = nearest_coast(rules, coastline, touch->side);
            MG_TRY(
                mg_hash_put(&coastline->pool, &coast_of_sea, (uint64_t)touch->sea, touch->coast));
            MG_TRY(MG_PUSH(&coastline->pool, &coastline->coasts.at[touch->coast].seas, touch->sea));
        }
    }
    return MAPGEN_OK;
}

/* Halfway along a side, which is a staircase. */
static mg_point halfway_along(const mg_mesh *mesh, mg_side side)
{
    int left = mg_side_steps(mesh, side) / 2;
    mg_point at = mg_side_point(mesh, side, 0);
    for (int p = 1; left > 0; left--) {
        mg_point next = mg_side_point(mesh, side, p);
        at.x += MG_COMPARE(next.x, at.x);
        at.y += MG_COMPARE(next.y, at.y);
        p += mg_point_compare(at, next) == 0;
    }
    return at;
}

/* A navy stands by the longest touch, on the main piece if the coast has any there. */
static mapgen_status find_anchor_touches(const mg_rules *rules, mg_coastline *coastline,
                                         int **touch_of_coast)
{
    int *longest;
    MG_TRY(MG_NEW(&coastline->pool, longest, coastline->coasts.count));
    MG_TRY(mg_new_indexes(&coastline->pool, touch_of_coast, coastline->coasts.count));
    for (int i = 0; i < coastline->touches.count; i++) {
        const mg_touch *touch = &coastline->touches.at[i];
        if (touch->coast == MG_NONE || (touch->shore == MG_NONE && longest[touch->coast])) {
            continue;
        }
        int steps = mg_side_steps(&rules->mesh, touch->side);
        if (steps > longest[touch->coast]) {
            longest[touch->coast] = steps;
            (*touch_of_coast)[touch->coast] = i;
        }
    }
    return MAPGEN_OK;
}

/* The longest side that a tile turns to another, or MG_NONE. */
static mg_side side_facing(const mg_rules *rules, int tile, int other)
{
    mg_span sides = mg_shape_sides(&rules->outlines, tile);
    mg_side best = MG_NONE;
    int most_steps = 0;
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        mg_side side = rules->outlines.sides.at[i];
        int steps =
            mg_neighbour_across(rules, side) == other ? mg_side_steps(&rules->mesh, side) : 0;
        if (steps > most_steps) {
            best = side;
            most_steps = steps;
        }
    }
    return best;
}

static mapgen_status add_coast(mg_rules *rules, const mg_coastline *coastline,
                               const mg_draft_coast *draft, int touch)
{
    mapgen_map *map = rules->map;
    mg_coast coast = {.area = coastline->tile, .anchor = map->areas.at[coastline->tile].anchor};
    mg_side side = touch == MG_NONE ? MG_NONE : coastline->touches.at[touch].side;
    if (side == MG_NONE && draft->tiles.count > 0) {
        side = side_facing(rules, coastline->tile, draft->tiles.at[0]);
    }
    if (side != MG_NONE) {
        coast.anchor = mg_place_near_edge(&rules->provenance->faces, &rules->pieces,
                                          mg_side_piece(&rules->mesh, side),
                                          halfway_along(&rules->mesh, side), coast.anchor);
    }
    for (int i = 0; i < draft->seas.count; i++) {
        mg_move move = {MG_NAVY,           coastline->tile, draft->seas.at[i],
                        map->coasts.count, MG_NONE,         MG_BOTH_WAYS};
        MG_TRY(mg_add_move(rules, move));
    }
    MG_TRY(mg_copy(&map->pool, &coast.name, draft->name));
    return MG_PUSH(&map->pool, &map->coasts, coast);
}

static mapgen_status split_tile(mg_rules *rules, mg_coastline *coastline, const mg_coast_list *list)
{
    MG_TRY(mg_find_shores(rules, coastline));
    if (list) {
        MG_TRY(mg_take_typed_coasts(rules, coastline, list));
    } else if (coastline->shores.count > 1) {
        MG_TRY(derive_coasts(rules, coastline));
    }
    if (coastline->coasts.count < 2) {
        return MAPGEN_OK;
    }
    int *touch_of_coast;
    MG_TRY(settle_other_touches(rules, coastline));
    MG_TRY(find_anchor_touches(rules, coastline, &touch_of_coast));
    for (int i = 0; i < coastline->touches.count; i++) {
        const mg_touch *touch = &coastline->touches.at[i];
        rules->coast_of_side[touch->side] = rules->map->coasts.count + mg_max(touch->coast, 0);
    }
    for (int i = 0; i < coastline->coasts.count; i++) {
        MG_TRY(add_coast(rules, coastline, &coastline->coasts.at[i], touch_of_coast[i]));
    }
    return MAPGEN_OK;
}

static bool can_have_coasts(const mapgen_map *map, int area)
{
    return map->areas.at[area].coastal && mg_has_moves(&map->areas.at[area]);
}

static mapgen_status find_list_owner(mg_rules *rules, int index)
{
    const mg_coast_list *list = &rules->design->coast_lists.at[index];
    int area;
    MG_TRY(mg_find_area(rules, list->tile, list->origin, &area));
    if (area == MG_NONE) {
        return MAPGEN_OK;
    }
    const char *id = rules->map->areas.at[area].id;
    if (mg_face_is_tile(rules->map, area) && mg_has_moves(&rules->map->areas.at[area])) {
        MG_TRY(mg_find_rivers(rules, area, list));
    }
    if (!can_have_coasts(rules->map, area)) {
        /* It may be a state's file that makes the tile impassable, and those stop no build. */
        bool is_excused = rules->design->mod && rules->map->areas.at[area].impassable;
        mapgen_finding finding = *MG_ERROR("wrong-coast", MG_ABOUT(id));
        finding.severity = is_excused ? MAPGEN_WARNING : MAPGEN_ERROR;
        return MG_REPORT_AT(rules->report, &finding, list->origin,
                            "%s is no tile that navies can enter, so it has no coasts. Remove it "
                            "from \"coasts\".",
                            list->tile);
    }
    if (rules->provenance->coast_list_of_area[area] != MG_NONE) {
        return MG_REPORT_AT(
            rules->report, MG_ERROR("wrong-coast", MG_ABOUT(id)), list->origin,
            "the coasts of %s are given on line %d too. Keep one of them.", list->tile,
            rules->design->coast_lists.at[rules->provenance->coast_list_of_area[area]].origin.line);
    }
    rules->provenance->coast_list_of_area[area] = index;
    return MAPGEN_OK;
}

mapgen_status mg_make_coasts(mg_rules *rules)
{
    const mg_design *design = rules->design;
    MG_TRY(mg_new_indexes(rules->pool, &rules->coast_of_side, 2 * rules->mesh.arcs.count));
    MG_TRY(mg_new_indexes(&rules->map->pool, &rules->provenance->coast_list_of_area,
                          rules->map->areas.count));
    for (int i = 0; i < design->coast_lists.count; i++) {
        MG_TRY(find_list_owner(rules, i));
    }
    for (int tile = 0; mg_face_is_tile(rules->map, tile); tile++) {
        int index = rules->provenance->coast_list_of_area[tile];
        const mg_coast_list *list = index == MG_NONE ? NULL : &design->coast_lists.at[index];
        bool derives = design->split_coasts && !rules->map->areas.at[tile].canal;
        if (can_have_coasts(rules->map, tile) && (list || derives)) {
            mg_coastline coastline = {.tile = tile};
            mapgen_status status = split_tile(rules, &coastline, list);
            mg_pool_clear(&coastline.pool);
            MG_TRY(status);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_coast(mg_rules *rules, int tile, const char *name, mg_origin origin,
                            int *coast)
{
    const mapgen_map *map = rules->map;
    *coast = name ? mg_coast_named(map, tile, name) : MG_NONE;
    if (*coast != MG_NONE) {
        return MAPGEN_OK;
    }
    mg_span coasts = mg_map_coasts_of(map, tile);
    mg_text names = {0};
    for (int i = coasts.first; i < coasts.first + coasts.count; i++) {
        MG_TRY(mg_append(rules->pool, &names, "%s%s", names.count ? ", " : "",
                         map->coasts.at[i].name));
    }
    const mg_area *area = &map->areas.at[tile];
    const mapgen_finding *error = MG_ERROR("unknown-coast", MG_ABOUT(area->id));
    if (coasts.count == 0) {
        return !name ? MAPGEN_OK
                     : MG_REPORT_AT(rules->report, error, origin,
                                    "%s has no separate coasts. Leave out \"%s\", or list its "
                                    "coasts in map.json.",
                                    MG_CALLED(area), name);
    }
    if (!name) {
        return MG_REPORT_AT(rules->report, error, origin,
                            "%s has separate coasts, so say which one a navy uses: %s.",
                            MG_CALLED(area), names.at);
    }
    return MG_REPORT_AT(rules->report, error, origin, "%s has no coast \"%s\". Use one of %s.",
                        MG_CALLED(area), name, names.at);
}
