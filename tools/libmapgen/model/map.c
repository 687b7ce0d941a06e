#include "model/map.h"

#include "model/engine_names.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

mapgen_map *mg_map_new(void)
{
    return calloc(1, sizeof(mapgen_map));
}

void mapgen_map_free(mapgen_map *map)
{
    if (map) {
        mg_pool_clear(&map->pool);
        free(map);
    }
}

const char *mapgen_map_name(const mapgen_map *map)
{
    return map->name;
}

static mapgen_status outline_groups(mapgen_map *map, int *group_of_face)
{
    for (int i = 0; i < map->areas.count; i++) {
        group_of_face[i] = map->areas.at[i].province;
    }
    MG_TRY(mg_outlines_make(&map->pool, &map->province_outlines, &map->mesh, group_of_face,
                            map->provinces.count));
    for (int i = 0; i < map->areas.count; i++) {
        group_of_face[i] = map->areas.at[i].region;
    }
    return mg_outlines_make(&map->pool, &map->region_outlines, &map->mesh, group_of_face,
                            map->regions.count);
}

/* An area or a province. */
typedef struct named_thing {
    const char *id, *name;
    const char **full_title;
} named_thing;

typedef struct title_maker {
    mg_pool scratch;
    mg_names names;
    MG_ARRAY(named_thing) first_with_name;
} title_maker;

static mapgen_status give_full_title(mapgen_map *map, named_thing thing)
{
    return *thing.full_title
               ? MAPGEN_OK
               : mg_format(&map->pool, thing.full_title, "%s (%s)", thing.name, thing.id);
}

static mapgen_status check_name(mapgen_map *map, title_maker *state, named_thing thing)
{
    const mg_name *earlier;
    if (!thing.name) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_names_find(&state->names, thing.name, &earlier));
    if (earlier) {
        MG_TRY(give_full_title(map, state->first_with_name.at[earlier->index]));
        return give_full_title(map, thing);
    }
    MG_TRY(mg_names_add(&state->scratch, &state->names, thing.name, state->first_with_name.count));
    return MG_PUSH(&state->scratch, &state->first_with_name, thing);
}

/* Regions get none, since findings seldom name them. */
static mapgen_status give_full_titles(mapgen_map *map, title_maker *state)
{
    MG_TRY(MG_RESERVE(&state->scratch, &state->first_with_name, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        mg_area *area = &map->areas.at[i];
        MG_TRY(check_name(map, state, (named_thing){area->id, area->name, &area->full_title}));
    }
    state->names = (mg_names){0};
    for (int i = 0; i < map->provinces.count; i++) {
        mg_group *group = &map->provinces.at[i];
        MG_TRY(check_name(map, state, (named_thing){group->id, group->name, &group->full_title}));
    }
    return MAPGEN_OK;
}

mapgen_status mg_map_name_areas(mapgen_map *map)
{
    title_maker titles = {0};
    mapgen_status status = give_full_titles(map, &titles);
    mg_pool_clear(&titles.scratch);
    MG_TRY(status);
    return mg_give_export_codes(map);
}

mapgen_status mg_map_outline(mapgen_map *map)
{
    int face_count = map->areas.count + map->scenery.count;
    MG_TRY(mg_outlines_make(&map->pool, &map->face_outlines, &map->mesh, NULL, face_count));

    int *group_of_face;
    MG_TRY(mg_new_indexes(&map->pool, &group_of_face, face_count));
    mapgen_status status = outline_groups(map, group_of_face);
    mg_release(&map->pool, group_of_face);
    return status;
}

static int compare_borders(const void *first, const void *second)
{
    const mg_border *p = first;
    const mg_border *q = second;
    return p->a != q->a ? MG_COMPARE(p->a, q->a) : MG_COMPARE(p->b, q->b);
}

void mg_map_sort_borders(mapgen_map *map)
{
    MG_SORT(&map->borders, compare_borders);
}

int mg_map_find_border(const mapgen_map *map, int a, int b)
{
    if (map->borders.count == 0) {
        return MG_NONE;
    }
    mg_border wanted = {.a = mg_min(a, b), .b = mg_max(a, b)};
    const mg_border *found = bsearch(&wanted, map->borders.at, (size_t)map->borders.count,
                                     sizeof wanted, compare_borders);
    return found ? (int)(found - map->borders.at) : MG_NONE;
}

static int compare_moves(const void *first, const void *second)
{
    const mg_move *p = first;
    const mg_move *q = second;
    if (p->unit != q->unit) {
        return MG_COMPARE(p->unit, q->unit);
    }
    if (p->a != q->a || p->b != q->b) {
        return p->a != q->a ? MG_COMPARE(p->a, q->a) : MG_COMPARE(p->b, q->b);
    }
    return p->a_coast != q->a_coast ? MG_COMPARE(p->a_coast, q->a_coast)
                                    : MG_COMPARE(p->b_coast, q->b_coast);
}

void mg_map_sort_moves(mapgen_map *map)
{
    MG_SORT(&map->moves, compare_moves);
    int kept = 0;
    for (int i = 0; i < map->moves.count; i++) {
        if (kept == 0 || compare_moves(&map->moves.at[kept - 1], &map->moves.at[i]) != 0) {
            map->moves.at[kept++] = map->moves.at[i];
        }
        map->moves.at[kept - 1].way |= map->moves.at[i].way;
    }
    map->moves.count = kept;
}

mg_span mg_map_moves_between(const mapgen_map *map, mg_unit unit, int a, int b)
{
    mg_move first = {unit, mg_min(a, b), mg_max(a, b), MG_NONE, MG_NONE, MG_BOTH_WAYS};
    const mg_move *moves = map->moves.at;
    int low = 0;
    int high = map->moves.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (compare_moves(&moves[middle], &first) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < map->moves.count && moves[high].unit == unit && moves[high].a == first.a &&
           moves[high].b == first.b) {
        high++;
    }
    return (mg_span){low, high - low};
}

mg_way mg_map_way_between(const mapgen_map *map, mg_unit unit, int a, int b)
{
    mg_span moves = mg_map_moves_between(map, unit, a, b);
    mg_way way = 0;
    for (int i = moves.first; i < moves.first + moves.count; i++) {
        way |= map->moves.at[i].way;
    }
    return way;
}

mg_way mg_map_way_across(const mapgen_map *map, const mg_border *border)
{
    return mg_map_way_between(map, MG_ARMY, border->a, border->b) |
           mg_map_way_between(map, MG_NAVY, border->a, border->b);
}

mg_move mg_map_step(const mapgen_map *map, int step)
{
    return step % 2 ? mg_move_turned(map->moves.at[step / 2]) : map->moves.at[step / 2];
}

mapgen_status mg_map_steps_by_area(mg_pool *pool, mg_buckets *steps, const mapgen_map *map)
{
    if (map->moves.count > INT_MAX / 2) {
        return MAPGEN_NO_MEMORY;
    }
    int *starts;
    MG_TRY(MG_NEW(pool, starts, 2 * map->moves.count));
    for (int i = 0; i < 2 * map->moves.count; i++) {
        mg_move step = mg_map_step(map, i);
        starts[i] = step.way & MG_A_TO_B ? step.a : MG_NONE;
    }
    return mg_buckets_fill(pool, steps, starts, 2 * map->moves.count, map->areas.count);
}

int mg_map_count_players(const mapgen_map *map)
{
    int count = 0;
    for (int i = 0; i < map->powers.count; i++) {
        count += map->powers.at[i].playing;
    }
    return count;
}

int mg_map_victory(const mapgen_map *map)
{
    int centers = 0;
    for (int i = 0; i < map->areas.count; i++) {
        centers += map->areas.at[i].center;
    }
    return mg_value_or(map->game.victory, centers / 2 + 1);
}

mg_span mg_map_coasts_of(const mapgen_map *map, int area)
{
    int low = 0;
    int high = map->coasts.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (map->coasts.at[middle].area < area) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < map->coasts.count && map->coasts.at[high].area == area) {
        high++;
    }
    return (mg_span){low, high - low};
}

double mg_map_distance(const mapgen_map *map, mg_place a, mg_place b)
{
    double dx = fabs(a.x - b.x);
    double dy = a.y - b.y;
    if (map->wrap) {
        dx = fmin(dx, map->width - dx);
    }
    return sqrt(dx * dx + dy * dy);
}

static int compare_sizes(const void *first, const void *second)
{
    return MG_COMPARE(*(const int64_t *)first, *(const int64_t *)second);
}

mapgen_status mg_map_median_tile(const mapgen_map *map, int64_t if_none, int64_t *pixels)
{
    mg_pool scratch = {0};
    int64_t *sizes;
    MG_TRY(MG_NEW(&scratch, sizes, map->areas.count));
    int count = 0;
    for (int i = 0; i < map->areas.count; i++) {
        if (map->areas.at[i].kind == MG_TILE) {
            sizes[count++] = map->areas.at[i].pixels;
        }
    }
    mg_sort(sizes, count, sizeof *sizes, compare_sizes);
    *pixels = count ? sizes[count / 2] : if_none;
    mg_pool_clear(&scratch);
    return MAPGEN_OK;
}

mapgen_status mg_map_list_anchors(mg_pool *pool, mg_places *anchors, const mapgen_map *map)
{
    for (int i = 0; i < map->areas.count; i++) {
        const mg_area *area = &map->areas.at[i];
        MG_TRY(MG_PUSH(pool, anchors, area->anchor));
        if (area->center) {
            MG_TRY(MG_PUSH(pool, anchors, area->center_at));
        }
    }
    for (int i = 0; i < map->coasts.count; i++) {
        MG_TRY(MG_PUSH(pool, anchors, map->coasts.at[i].anchor));
    }
    for (int i = 0; i < map->provinces.count; i++) {
        MG_TRY(MG_PUSH(pool, anchors, map->provinces.at[i].anchor));
    }
    for (int i = 0; i < map->regions.count; i++) {
        MG_TRY(MG_PUSH(pool, anchors, map->regions.at[i].anchor));
    }
    return MAPGEN_OK;
}

const char *mg_closure(const mg_area *area)
{
    if (area->of_sea != MG_NONE) {
        return "an island of a sea. Clear that cell, or set its of_sea to no";
    }
    return area->impassable ? "impassable. Clear one of the two cells" : NULL;
}

const char *mg_bar_to_unit(const mg_area *area, mg_unit unit)
{
    if (mg_closure(area)) {
        return mg_closure(area);
    }
    if (area->kind == MG_SEA) {
        return unit == MG_ARMY ? "a sea. Make the unit a navy" : NULL;
    }
    return unit == MG_NAVY && !area->coastal ? "inland. Make the unit an army" : NULL;
}
