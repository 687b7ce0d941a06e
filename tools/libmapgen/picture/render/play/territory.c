/* What lies under the units and orders: the map in its holders' tints, its centers and its
 * buildings. */
#include "picture/render/play/layout.h"

/* Each power has two tints: on land, and then at sea. */
static mapgen_status plan_tints(mg_layout *layout, mg_drawing_plan *plan)
{
    const mg_style *style = layout->style;
    mg_tint *tints;
    int *tint_of_area;
    MG_TRY(MG_NEW(&layout->scene->pool, tints, 2 * layout->state->powers.count));
    MG_TRY(MG_NEW(&layout->scene->pool, tint_of_area, layout->map->areas.count));
    for (int i = 0; i < layout->state->powers.count; i++) {
        mg_color light = mg_tint_of(style, layout->colors[i]);
        tints[2 * i] = (mg_tint){.color = light, .frontier_color = layout->colors[i], .opacity = 1};
        tints[2 * i + 1] = (mg_tint){.color = mg_mix_colors(light, layout->colors[i], 0.5),
                                     .opacity = style->colors.sea_tint_strength,
                                     .is_at_sea = true,
                                     .has_ripples = true};
    }
    for (int i = 0; i < layout->map->areas.count; i++) {
        int holder = mg_layout_holder(layout, i);
        bool is_sea = layout->map->areas.at[i].kind == MG_SEA;
        tint_of_area[i] = holder == MG_NONE ? MG_NONE : 2 * holder + is_sea;
    }
    plan->tints = tints;
    plan->tint_count = 2 * layout->state->powers.count;
    plan->tint_of_area = tint_of_area;
    return MAPGEN_OK;
}

/* Classes may be many, but those of one colour share a tint. */
static mapgen_status plan_coloring(mg_layout *layout, mg_drawing_plan *plan)
{
    mg_pool *pool = &layout->scene->pool;
    MG_ARRAY(mg_tint) tints = {0};
    mg_hash tint_of_color = {0};
    int *tint_of_area;
    MG_TRY(MG_NEW(pool, tint_of_area, layout->map->areas.count));
    for (int i = 0; i < layout->map->areas.count; i++) {
        mg_tint tint = {.color = mg_coloring_of(&layout->coloring, i),
                        .is_at_sea = layout->map->areas.at[i].kind == MG_SEA};
        uint64_t key = 2 * tint.color + tint.is_at_sea;
        tint.frontier_color = mg_mix_colors(tint.color, layout->style->colors.outline, 0.3);
        tint.opacity = tint.is_at_sea ? layout->style->fill_sea_opacity : 1;
        if (tint.color != MG_NO_COLOR && mg_hash_get(&tint_of_color, key) == MG_NONE) {
            MG_TRY(mg_hash_put(pool, &tint_of_color, key, tints.count));
            MG_TRY(MG_PUSH(pool, &tints, tint));
        }
        tint_of_area[i] = mg_hash_get(&tint_of_color, key);
    }
    plan->tints = tints.at;
    plan->tint_count = tints.count;
    plan->tint_of_area = tint_of_area;
    return MAPGEN_OK;
}

mapgen_status mg_draw_map(mg_layout *layout, mapgen_report *report)
{
    mg_scene *scene = layout->scene;
    mg_drawing_plan plan = {.width = scene->width, .height = scene->height};
    mg_map_drawing *drawing = &layout->drawing;
    MG_TRY(layout->coloring.title ? plan_coloring(layout, &plan) : plan_tints(layout, &plan));
    MG_TRY(mg_make_map_drawing(&scene->pool, drawing, layout->map, layout->style, &plan, report));
    scene->z_layer = MG_MAP_MARKS;
    mg_scene_strokes(scene, &drawing->marks);
    if (layout->is_on_art) {
        return MAPGEN_OK;
    }
    scene->map = drawing->base;
    return MG_PUSH(&scene->pool, &scene->map, drawing->lines[MG_LINE_TILE_BORDER]);
}

typedef struct disc {
    mg_place at;
    double radius;
} disc;

/* What stands on one tile: at most two units, an outcome, a center, two buildings and badges. */
typedef struct tile_marks {
    int area;
    disc taken[6 + MG_BADGE_COUNT];
    int count;
} tile_marks;

static bool is_clear(const tile_marks *tile, disc wanted)
{
    for (int i = 0; i < tile->count; i++) {
        if (mg_distance(tile->taken[i].at, wanted.at) < tile->taken[i].radius + wanted.radius) {
            return false;
        }
    }
    return true;
}

/* From 0 if the disc is in the tile, to 3 if not even its middle is. */
static int stray_of(const mg_layout *layout, int area, disc placed)
{
    static const double shares[] = {0.75, 0.45, 0.1};
    int stray = 0;
    while (stray < MG_COUNT_OF(shares)) {
        double half = shares[stray] * placed.radius;
        if (mg_layout_holds(layout, area, mg_rect_round(placed.at, half, half))) {
            break;
        }
        stray++;
    }
    return stray;
}

/* The nearest clear place to the wanted one: within the tile if it can be, and then off the
 * orders if it can be. */
static mg_place find_room(const mg_layout *layout, const tile_marks *tile, disc wanted)
{
    const int rings = 16;
    const int directions = 2 * MG_DIRECTIONS;
    const int lower_left = 10;
    mg_place best = wanted.at;
    int fewest_faults = INT32_MAX;
    double step = (layout->style->units.radius + wanted.radius) / 4;
    for (int i = 0; i < directions * rings && fewest_faults > 0; i++) {
        int ring = 1 + i / directions;
        int direction = (lower_left + i) % directions;
        double angle = 2 * M_PI * direction / directions;
        disc tried = {mg_shifted(wanted.at, ring * step * cos(angle), ring * step * sin(angle)),
                      wanted.radius};
        if (!is_clear(tile, tried)) {
            continue;
        }
        bool is_crossed = layout->marks[tile->area].directions >> direction / 2 & 1;
        int faults = 2 * stray_of(layout, tile->area, tried) + is_crossed;
        if (faults < fewest_faults) {
            fewest_faults = faults;
            best = tried.at;
        }
    }
    return best;
}

static mg_place take_room(const mg_layout *layout, tile_marks *tile, mg_place at, double radius)
{
    disc wanted = {at, radius};
    wanted.at = is_clear(tile, wanted) ? at : find_room(layout, tile, wanted);
    tile->taken[tile->count++] = wanted;
    return wanted.at;
}

static void take_placed_unit(const mg_layout *layout, tile_marks *tile, int placed)
{
    if (placed != MG_NONE) {
        double radius = layout->style->units.radius + layout->style->units.ring_spacing;
        radius =
            fmax(radius, layout->marks[tile->area].radius + layout->style->arrows.secondary_width);
        tile->taken[tile->count++] = (disc){layout->placed_units.at[placed].at, radius};
    }
}

/* A center is moved aside to make room for a unit. Where the tint is an invader's, the dot shows
 * the owner. */
static void draw_center(const mg_layout *layout, tile_marks *tile)
{
    const mg_style *style = layout->style;
    mg_place at = mg_layout_place(layout, layout->map->areas.at[tile->area].center_at);
    int owner = layout->state->holdings[tile->area].owner;
    bool is_invaded = owner != MG_NONE && owner != mg_layout_holder(layout, tile->area);
    if (layout->is_on_art && style->art.has_centers && !is_invaded) {
        return;
    }
    at = take_room(layout, tile, at, style->centers.radius + style->centers.rim_width);
    mg_draw_center(&layout->artist, at, is_invaded ? layout->colors[owner] : style->centers.color);
}

static void draw_badges(const mg_layout *layout, tile_marks *tile, mg_place anchor)
{
    double radius = 1.25 * layout->style->badges.radius;
    for (mg_badge badge = 0; badge < MG_BADGE_COUNT && radius > 0; badge++) {
        if (mg_has_badge(&layout->map->areas.at[tile->area], badge)) {
            mg_draw_badge(&layout->artist, take_room(layout, tile, anchor, radius), badge);
        }
    }
}

void mg_draw_sites(mg_layout *layout)
{
    layout->scene->z_layer = MG_SITES;
    double radius = 1.25 * layout->style->units.building_radius;
    for (int i = 0; i < layout->map->areas.count; i++) {
        tile_marks tile = {.area = i};
        mg_place anchor = mg_layout_anchor(layout, (mg_location){i, MG_NONE});
        take_placed_unit(layout, &tile, layout->standing[i]);
        take_placed_unit(layout, &tile, layout->dislodged[i]);
        if (layout->marks[i].is_marked) {
            tile.taken[tile.count++] = (disc){anchor, 1.2 * layout->style->arrows.standoff_radius};
        }
        if (layout->map->areas.at[i].center) {
            draw_center(layout, &tile);
        }
        if (layout->state->holdings[i].fort) {
            mg_draw_fort(&layout->artist, take_room(layout, &tile, anchor, radius));
        }
        if (layout->state->holdings[i].supply_hub) {
            mg_draw_supply_hub(&layout->artist, take_room(layout, &tile, anchor, radius));
        }
        draw_badges(layout, &tile, anchor);
    }
}
