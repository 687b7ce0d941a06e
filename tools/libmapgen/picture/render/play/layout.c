#include "picture/render/play/layout.h"

#include "model/fill.h"

mg_place mg_layout_place(const mg_layout *layout, mg_place place)
{
    return (mg_place){place.x * layout->scene->width / layout->map->width,
                      place.y * layout->scene->height / layout->map->height};
}

/* Where in the area a unit hides least of the art, with a small cost for each step. */
static mg_place find_clearing(const mg_layout *layout, int area, mg_place anchor)
{
    const int rings = 12;
    const double cost_of_ring = 0.012;
    double radius = 1.1 * layout->style->units.radius;
    mg_place best = anchor;
    double least = mg_clutter_in(&layout->clutter, mg_rect_round(anchor, radius, radius));
    for (int ring = 1; ring <= rings && ring * cost_of_ring < least; ring++) {
        for (int i = 0; i < 2 * MG_DIRECTIONS; i++) {
            double angle = M_PI * i / MG_DIRECTIONS;
            double reach = 0.4 * ring * radius;
            mg_place at = mg_shifted(anchor, reach * sin(angle), reach * cos(angle));
            double cost = ring * cost_of_ring +
                          mg_clutter_in(&layout->clutter, mg_rect_round(at, radius, radius));
            if (cost < least &&
                mg_layout_holds(layout, area, mg_rect_round(at, 0.6 * radius, 0.6 * radius))) {
                least = cost;
                best = at;
            }
        }
    }
    return best;
}

mg_place mg_layout_anchor(const mg_layout *layout, mg_location location)
{
    const mapgen_map *map = layout->map;
    mg_place anchor = location.coast == MG_NONE ? map->areas.at[location.area].anchor
                                                : map->coasts.at[location.coast].anchor;
    return find_clearing(layout, location.area, mg_layout_place(layout, anchor));
}

mg_place mg_layout_position(const mg_layout *layout, mg_location location)
{
    int placed = layout->standing[location.area];
    return location.coast == MG_NONE && placed != MG_NONE ? layout->placed_units.at[placed].at
                                                          : mg_layout_anchor(layout, location);
}

mg_place mg_layout_toward(const mg_layout *layout, mg_place from, mg_place place)
{
    return layout->map->wrap ? mg_nearest_copy(place, from, layout->scene->width) : place;
}

int mg_layout_area_at(const mg_layout *layout, mg_place place)
{
    const mg_raster *faces = &layout->faces;
    int x = (int)floor(place.x * faces->width / layout->scene->width);
    int y = (int)floor(place.y * faces->height / layout->scene->height);
    x = layout->map->wrap ? (x % faces->width + faces->width) % faces->width : x;
    int face = mg_raster_label(faces, x, y);
    return face < layout->map->areas.count ? face : MG_NONE;
}

bool mg_layout_holds(const mg_layout *layout, int area, mg_rect box)
{
    const int most_rows_tried = 12;
    if (box.left < 0 || box.top < 0 || box.right >= layout->scene->width ||
        box.bottom >= layout->scene->height) {
        return false;
    }
    const mg_raster *faces = &layout->faces;
    double across = (double)faces->width / layout->scene->width;
    double down = (double)faces->height / layout->scene->height;
    int left = mg_min((int)(box.left * across), faces->width - 1);
    int top = mg_min((int)(box.top * down), faces->height - 1);
    int rows = mg_min((int)(box.bottom * down), faces->height - 1) - top;
    int steps = mg_max(mg_min(rows, most_rows_tried), 1);
    for (int i = 0; i <= steps; i++) {
        const mg_run *run = &faces->runs.at[mg_raster_find(faces, left, top + rows * i / steps)];
        if (run->label != area || run->end < box.right * across) {
            return false;
        }
    }
    return true;
}

int mg_layout_holder(const mg_layout *layout, int area)
{
    if (layout->coloring.title) {
        return MG_NONE;
    }
    int sea = layout->map->areas.at[area].of_sea;
    area = sea == MG_NONE ? area : sea;
    int placed = layout->standing[area];
    int occupier = placed == MG_NONE ? MG_NONE : layout->placed_units.at[placed].power;
    return occupier != MG_NONE ? occupier : layout->state->holdings[area].owner;
}

static void note_passing(const mg_layout *layout, int area, mg_place passed)
{
    mg_place middle =
        mg_layout_toward(layout, passed, mg_layout_position(layout, (mg_location){area, MG_NONE}));
    double turns = 1 + atan2(passed.y - middle.y, passed.x - middle.x) / (2 * M_PI);
    int nearest = (int)lround(turns * MG_DIRECTIONS);
    for (int i = nearest - 1; i <= nearest + 1; i++) {
        layout->marks[area].directions |= 1U << i % MG_DIRECTIONS;
    }
}

void mg_layout_note_line(const mg_layout *layout, mg_polyline line, int from, int to)
{
    double radius = layout->style->units.radius;
    note_passing(layout, from, mg_polyline_at(line, 2 * radius));
    note_passing(layout, to, mg_polyline_at(line, mg_polyline_length(line) - radius));
}

/* By the style's offset, turned round where that would leave the picture. */
static mg_place set_off(const mg_layout *layout, mg_place anchor)
{
    mg_place offset = layout->style->units.dislodged_offset;
    mg_rect disc = mg_rect_round(mg_shifted(anchor, offset.x, offset.y),
                                 layout->style->units.radius, layout->style->units.radius);
    bool leaves_side = !layout->map->wrap && (disc.left < 0 || disc.right > layout->scene->width);
    bool leaves_end = disc.top < 0 || disc.bottom > layout->scene->height;
    return mg_shifted(anchor, leaves_side ? -offset.x : offset.x,
                      leaves_end ? -offset.y : offset.y);
}

static mapgen_status add_placed_unit(mg_layout *layout, const mg_game_unit *unit, bool is_dislodged)
{
    mg_place anchor = mg_layout_anchor(layout, unit->at);
    mg_placed_unit placed = {
        unit->power,  unit->unit,  is_dislodged ? set_off(layout, anchor) : anchor,
        is_dislodged, unit->count, unit->at.coast};
    (is_dislodged ? layout->dislodged : layout->standing)[unit->at.area] =
        layout->placed_units.count;
    return MG_PUSH(&layout->scene->pool, &layout->placed_units, placed);
}

/* A state may say that a unit was dislodged only through the result of its order. */
static mapgen_status find_driven_out(const mg_layout *layout, mg_hash *driven_out)
{
    for (int i = 0; layout->view == MAPGEN_RESOLUTION && i < layout->state->orders.count; i++) {
        const mg_order *order = &layout->state->orders.at[i];
        if (order->result == MG_DISLODGED) {
            uint64_t key = mg_pair_key(order->at.area, order->power);
            MG_TRY(mg_hash_put(&layout->scene->pool, driven_out, key, i));
        }
    }
    return MAPGEN_OK;
}

/* Pictures from before the outcome show a dislodged unit as it was, unless another is there. */
static mapgen_status place_units(mg_layout *layout)
{
    const mapgen_state *state = layout->state;
    bool shows_dislodged = layout->view == MAPGEN_RESOLUTION || state->phase.kind == MG_RETREATS;
    mg_hash driven_out = {0};
    MG_TRY(find_driven_out(layout, &driven_out));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < state->units.count; i++) {
            const mg_game_unit *unit = &state->units.at[i];
            bool is_dislodged =
                unit->is_dislodged ||
                mg_hash_get(&driven_out, mg_pair_key(unit->at.area, unit->power)) != MG_NONE;
            bool is_shown =
                !is_dislodged || shows_dislodged || layout->standing[unit->at.area] == MG_NONE;
            if (is_dislodged == (pass == 1) && is_shown) {
                MG_TRY(add_placed_unit(layout, unit, is_dislodged && shows_dislodged));
            }
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_lay_out(mg_layout *layout, mapgen_report *report)
{
    mg_pool *pool = &layout->scene->pool;
    MG_TRY(mg_choose_colors(layout, report));
    MG_TRY(mg_fill_faces(pool, &layout->faces, layout->map, report));
    MG_TRY(mg_new_indexes(pool, &layout->standing, layout->map->areas.count));
    MG_TRY(mg_new_indexes(pool, &layout->dislodged, layout->map->areas.count));
    MG_TRY(MG_NEW(pool, layout->marks, layout->map->areas.count));
    return place_units(layout);
}

void mg_draw_units(mg_layout *layout)
{
    layout->scene->z_layer = MG_UNITS;
    for (int i = 0; i < layout->placed_units.count; i++) {
        const mg_placed_unit *each = &layout->placed_units.at[i];
        mg_color color = mg_layout_color(layout, each->power);
        if (each->is_dislodged) {
            mg_draw_dislodged_unit(&layout->artist, each->at, each->unit, each->count, color);
        } else {
            mg_draw_unit(&layout->artist, each->at, each->unit, each->count, color);
        }
    }
}
