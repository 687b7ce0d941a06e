#include "write/export/board/board.h"

#include "picture/draw/loops.h"
#include "picture/draw/smooth.h"
#include "picture/render/renderer.h"

#include <string.h>

static mapgen_status choose_width(const mapgen_map *map, const mg_board_plan *plan, int *width)
{
    const double most_zoom = 4; /* beyond which single pixels would show */
    double zoom = 1;
    if (plan->tile_side > 0) {
        int64_t pixels;
        double side = mg_max(map->width, map->height);
        MG_TRY(mg_map_median_tile(map, (int64_t)map->width * map->height, &pixels));
        zoom = mg_clamp(plan->tile_side / sqrt(fmax((double)pixels, 1)),
                        fmin(plan->least_side / side, 1), fmin(plan->most_side / side, most_zoom));
    }
    *width = mg_max((int)lround(map->width * zoom), 1);
    return MAPGEN_OK;
}

/* Diplomacy engines draw their units and orders in black. A style that chooses a sea keeps its
 * colours. */
static mapgen_status lighten(mg_style *style, const mapgen_map *map)
{
    mg_style defaults;
    MG_TRY(mg_style_for_map(&defaults, map));
    if (style->surfaces[MG_SURFACE_SEA] == defaults.surfaces[MG_SURFACE_SEA]) {
        style->surfaces[MG_SURFACE_SEA] = MG_LIGHT_SEA;
        style->surfaces[MG_SURFACE_LAKE] = MG_LIGHT_SHALLOWS;
        style->lines[MG_LINE_SHALLOWS].color = MG_LIGHT_SHALLOWS;
        style->lines[MG_LINE_SEA_BORDER].color = mg_color8(0x4a, 0x6f, 0xa0);
        style->labels.sea_color = mg_color8(0x1b, 0x3a, 0x6b);
    }
    return MAPGEN_OK;
}

/* Sizes would follow the map's, but stay at their least when the sides that set them are vast. */
static void fix_sizes(mg_style *style, const mg_board_plan *plan, double zoom)
{
    style->scale.map_side = style->scale.unit_tile_side = INFINITY;
    style->scale.least = style->scale.least_unit = plan->scale / fmin(zoom, 1);
    style->units.radius = plan->unit_radius / plan->scale;
    style->units.rim_width = 0;
    style->units.ring_spacing = 2;
    style->legend.show = false;
    style->phase.show = false;
}

/* Nothing is held. A unit of no power stands wherever one can, so that room is kept for it. */
static mapgen_status make_state(mg_pool *pool, mapgen_state *state, const mapgen_map *map)
{
    *state = (mapgen_state){.map = map, .powers = {map->powers.at, map->powers.count}};
    MG_TRY(MG_NEW(pool, state->holdings, map->areas.count));
    for (int i = 0; i < map->coasts.count; i++) {
        mg_game_unit unit = {MG_NONE, MG_NAVY, .at = {map->coasts.at[i].area, i}};
        MG_TRY(MG_PUSH(pool, &state->units, unit));
    }
    for (int i = 0; i < map->areas.count; i++) {
        mg_game_unit unit = {MG_NONE, MG_ARMY, .at = {i, MG_NONE}};
        state->holdings[i].owner = MG_NONE;
        MG_TRY(mg_has_moves(&map->areas.at[i]) ? MG_PUSH(pool, &state->units, unit) : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

static void keep_unit_place(mg_board *board, int location, mg_place at)
{
    board->units[location] = (mg_point){(int)mg_clamp(at.x, 0, board->width - 1),
                                        (int)mg_clamp(at.y, 0, board->height - 1)};
}

static mapgen_status keep_drawing(mg_pool *pool, mg_board *board, const mg_composition *made)
{
    const mapgen_map *map = board->map;
    board->width = made->scene.width;
    board->height = made->scene.height;
    board->style = made->style;
    board->scene = made->scene;
    board->scene.z_layers[MG_UNITS].count = 0;
    board->colors = made->layout.colors;
    board->coloring = made->layout.coloring;
    MG_TRY(MG_NEW(pool, board->units, map->areas.count + map->coasts.count));
    for (int i = 0; i < map->areas.count; i++) {
        keep_unit_place(board, i, mg_layout_position(&made->layout, (mg_location){i, MG_NONE}));
    }
    for (int i = 0; i < map->coasts.count; i++) {
        mg_location coast = {map->coasts.at[i].area, i};
        keep_unit_place(board, map->areas.count + i, mg_layout_position(&made->layout, coast));
    }
    return MAPGEN_OK;
}

/* `found` is emptied first. */
static mapgen_status compose(mg_export *job, mg_board *board, const mg_board_plan *plan,
                             mapgen_renderer *renderer, mapgen_report *found)
{
    mapgen_state state;
    MG_TRY(make_state(job->pool, &state, board->map));
    bool is_lettered = board->is_on_art && renderer->style.art.has_names;
    bool has_codes = plan->labels == MAPGEN_LABEL_CODES;
    renderer->labels = is_lettered && has_codes ? MAPGEN_NO_LABELS : plan->labels;
    renderer->hides_art = !board->is_on_art;
    found->findings.count = 0;

    mg_composition made;
    mapgen_status status =
        mg_compose_scene(&made, &(mg_request){.renderer = renderer}, &state, found);
    if (status == MAPGEN_OK) {
        status = keep_drawing(job->pool, board, &made);
    }
    mg_pool_adopt(job->pool, &made.scene.pool);
    mg_pool_adopt(job->pool, &made.scene.font.pool);
    mg_scene_clear(&made.scene);
    return status;
}

/* The renderer's remedy for labels is a width, which an export does not take. */
static mapgen_status pass_on(mg_export *job, const mapgen_report *found, bool is_quiet)
{
    for (int i = 0; i < found->findings.count; i++) {
        const mapgen_finding *each = found->findings.at[i];
        if (is_quiet && each->severity != MAPGEN_ERROR) {
            continue;
        }
        MG_TRY(strcmp(each->code, "labels-left-out") == 0
                   ? mg_report(job->report, each,
                               "%s: some names, the first for %s, found no room on the board. "
                               "Shorten them, or give a --style with smaller labels.",
                               job->path, each->areas[0])
                   : mg_report(job->report, each, "%s", each->message));
    }
    return MAPGEN_OK;
}

static mapgen_status compose_on_art_or_not(mg_export *job, mg_board *board,
                                           const mg_board_plan *plan, mapgen_renderer *renderer,
                                           mapgen_report *found)
{
    mapgen_status status = compose(job, board, plan, renderer, found);
    if (!board->is_on_art || (status != MAPGEN_BAD_INPUT && status != MAPGEN_OVER_LIMIT)) {
        return status;
    }
    board->is_on_art = false;
    MG_TRY(compose(job, board, plan, renderer, found));
    return mg_report(found, MG_WARNING("unusable-art"),
                     "%s: the map's art is damaged, too large or of another shape, so it is left "
                     "out. `mapgen render` says which.",
                     job->path);
}

static mapgen_status draw_scene(mg_export *job, mg_board *board, const mg_board_plan *plan,
                                mapgen_renderer *renderer)
{
    if (plan->is_for_risk) {
        renderer->style.surfaces[MG_SURFACE_LAKE] = renderer->style.surfaces[MG_SURFACE_SEA];
        renderer->style.lines[MG_LINE_SEA_BORDER].width = 0;
    } else {
        MG_TRY(lighten(&renderer->style, board->map));
    }
    MG_TRY(mapgen_renderer_set_fill(renderer, plan->fill));
    MG_TRY(choose_width(board->map, plan, &renderer->width));
    fix_sizes(&renderer->style, plan, (double)renderer->width / board->map->width);
    board->is_on_art = board->map->art && renderer->style.art.show;
    mapgen_report found = {0};
    mapgen_status status = compose_on_art_or_not(job, board, plan, renderer, &found);
    mapgen_status passed = pass_on(job, &found, plan->is_quiet);
    mg_pool_clear(&found.pool);
    return status == MAPGEN_OK ? passed : status;
}

/* A speck of scenery is drawn as part of the tile round it. */
static bool is_speck(const mg_drawn_pieces *pieces, int area, mg_span ring)
{
    const mapgen_map *map = pieces->map;
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        int across = mg_side_piece(&map->mesh, mg_side_opposite(map->face_outlines.sides.at[i]));
        if (mg_drawn_piece_at(pieces, across)->area != area) {
            return false;
        }
    }
    return true;
}

static mapgen_status add_ring(mg_pool *pool, const mg_board *board, mg_paths *outline,
                              const mg_paths *curves, mg_span ring)
{
    mg_places chain = {0};
    for (int i = ring.first; i < ring.first + ring.count; i++) {
        MG_TRY(mg_extend_by_side(pool, &chain, curves, board->map->face_outlines.sides.at[i]));
    }
    for (int i = 0; i < chain.count; i++) {
        mg_place place = mg_board_place(board, chain.at[i]);
        MG_TRY(i ? mg_paths_extend(pool, outline, place) : mg_paths_start(pool, outline, place));
    }
    mg_release(pool, chain.at);
    return MAPGEN_OK;
}

static mapgen_status outline_areas(mg_pool *pool, mg_board *board)
{
    const mg_outlines *faces = &board->map->face_outlines;
    mg_paths curves = {0};
    mg_drawn_pieces pieces;
    MG_TRY(mg_drawn_pieces_make(pool, &pieces, board->map, true));
    MG_TRY(mg_smooth_arcs(pool, &curves, board->map));
    MG_TRY(MG_NEW(pool, board->outlines, board->map->areas.count));
    for (int area = 0; area < board->map->areas.count; area++) {
        mg_span polygons = faces->shapes.at[area];
        for (int i = polygons.first; i < polygons.first + polygons.count; i++) {
            mg_span rings = faces->polygons.at[i];
            for (int k = rings.first; k < rings.first + rings.count; k++) {
                mg_span ring = faces->rings.at[k];
                if (k == rings.first || !is_speck(&pieces, area, ring)) {
                    MG_TRY(add_ring(pool, board, &board->outlines[area], &curves, ring));
                }
            }
        }
    }
    return MAPGEN_OK;
}

/* A mark for a rule that the engine lacks would mislead its players. */
static mapgen_status strip_rules(mg_export *job, mapgen_map **copy, bool is_for_risk)
{
    MG_TRY(mg_export_copy_map(job, copy, job->map));
    mapgen_map *map = *copy;
    for (int i = 0; i < map->areas.count; i++) {
        mg_area *area = &map->areas.at[i];
        area->convoy = false;
        if (is_for_risk) {
            area->impassable = !mg_is_open_tile(area);
            area->center = area->coastal = area->canal = false;
        }
    }
    map->coasts.count = is_for_risk ? 0 : map->coasts.count;
    while (is_for_risk && map->moves.count > 0 &&
           map->moves.at[map->moves.count - 1].unit == MG_NAVY) {
        map->moves.count--;
    }
    return MAPGEN_OK;
}

mapgen_status mg_board_draw(mg_export *job, mg_board *board, const mg_board_plan *plan)
{
    mapgen_map *map;
    MG_TRY(strip_rules(job, &map, plan->is_for_risk));
    *board = (mg_board){.map = map};
    mapgen_renderer *renderer;
    MG_TRY(mapgen_renderer_new(job->options, &renderer, job->report));
    mapgen_status status = draw_scene(job, board, plan, renderer);
    mg_pool_adopt(job->pool, &renderer->pool);
    mapgen_renderer_free(renderer);
    MG_TRY(status);
    return outline_areas(job->pool, board);
}

mg_place mg_board_place(const mg_board *board, mg_place place)
{
    return (mg_place){place.x * board->width / board->map->width,
                      place.y * board->height / board->map->height};
}
