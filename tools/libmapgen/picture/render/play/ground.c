/* What lies under the play: the map in its holders' tints, its centers and its buildings. */
#include "picture/render/play/board.h"

/* Each power has two tints: on land, and then at sea. */
static mapgen_status plan_tints(mg_board *board, mg_sketch_plan *plan)
{
    const mg_style *style = board->style;
    mg_tint *tints;
    int *tint_of_area;
    MG_TRY(MG_NEW(&board->scene->pool, tints, 2 * board->state->powers.count));
    MG_TRY(MG_NEW(&board->scene->pool, tint_of_area, board->map->areas.count));
    for (int i = 0; i < board->state->powers.count; i++) {
        mg_color light =
            mg_mix_colors(style->colors.tint, board->colors[i], style->colors.tint_strength);
        tints[2 * i] = (mg_tint){light, 1, false};
        tints[2 * i + 1] = (mg_tint){mg_mix_colors(light, board->colors[i], 0.5),
                                     style->colors.sea_tint_strength, true};
    }
    for (int i = 0; i < board->map->areas.count; i++) {
        int holder = mg_board_holder(board, i);
        bool is_sea = board->map->areas.at[i].kind == MG_SEA;
        tint_of_area[i] = holder == MG_NONE ? MG_NONE : 2 * holder + is_sea;
    }
    plan->tints = tints;
    plan->tint_count = 2 * board->state->powers.count;
    plan->tint_of_area = tint_of_area;
    return MAPGEN_OK;
}

static mapgen_status sketch_map(mg_board *board)
{
    mg_scene *scene = board->scene;
    mg_sketch_plan plan = {.width = scene->width, .height = scene->height};
    mg_sketch sketch;
    MG_TRY(plan_tints(board, &plan));
    MG_TRY(mg_sketch_map(&scene->pool, &sketch, board->map, board->style, &plan));
    scene->map = sketch.ground;
    return MG_PUSH(&scene->pool, &scene->map, sketch.lines[MG_LINE_TILE_BORDER]);
}

void mg_draw_map(mg_board *board)
{
    mg_scene_check(board->scene, sketch_map(board));
}

typedef struct disc {
    mg_place at;
    double radius;
} disc;

/* What stands on one tile: at most two units, an outcome, a center and two buildings. */
typedef struct plot {
    int area;
    disc taken[6];
    int count;
} plot;

static bool is_clear(const plot *tile, disc wanted)
{
    for (int i = 0; i < tile->count; i++) {
        if (mg_distance(tile->taken[i].at, wanted.at) < tile->taken[i].radius + wanted.radius) {
            return false;
        }
    }
    return true;
}

/* The nearest clear place to the wanted one: within the tile if it can be, and then off the
 * orders if it can be. */
static mg_place find_room(const mg_board *board, const plot *tile, disc wanted)
{
    const int rings = 8;
    const int lower_left = 5;
    mg_place best = wanted.at;
    int fewest_faults = INT32_MAX;
    double step = (board->style->units.radius + wanted.radius) / 4;
    for (int i = 0; i < MG_DIRECTIONS * rings && fewest_faults > 0; i++) {
        int ring = 1 + i / MG_DIRECTIONS;
        int direction = (lower_left + i) % MG_DIRECTIONS;
        double angle = 2 * M_PI * direction / MG_DIRECTIONS;
        mg_place at = mg_shifted(wanted.at, ring * step * cos(angle), ring * step * sin(angle));
        if (!is_clear(tile, (disc){at, wanted.radius})) {
            continue;
        }
        mg_rect core = mg_rect_round(at, wanted.radius / 2, wanted.radius / 2);
        bool is_crossed = board->bustle[tile->area].directions >> direction & 1;
        int faults = 2 * !mg_board_holds(board, tile->area, core) + is_crossed;
        if (faults < fewest_faults) {
            fewest_faults = faults;
            best = at;
        }
    }
    return best;
}

static mg_place take_room(const mg_board *board, plot *tile, mg_place at, double radius)
{
    disc wanted = {at, radius};
    wanted.at = is_clear(tile, wanted) ? at : find_room(board, tile, wanted);
    tile->taken[tile->count++] = wanted;
    return wanted.at;
}

static void take_counter(const mg_board *board, plot *tile, int counter)
{
    if (counter != MG_NONE) {
        double radius = board->style->units.radius + board->style->units.ring_spacing;
        radius =
            fmax(radius, board->bustle[tile->area].radius + board->style->arrows.secondary_width);
        tile->taken[tile->count++] = (disc){board->counters.at[counter].at, radius};
    }
}

/* A center steps aside for a unit. Where the tint is an invader's, the dot shows the owner. */
static void draw_center(const mg_board *board, plot *tile)
{
    const mg_style *style = board->style;
    mg_place at = mg_board_place(board, board->map->areas.at[tile->area].center_at);
    at = take_room(board, tile, at, style->centers.radius + style->centers.rim_width);
    int owner = board->state->holdings[tile->area].owner;
    bool is_invaded = owner != MG_NONE && owner != mg_board_holder(board, tile->area);
    mg_draw_center(&board->artist, at, is_invaded ? board->colors[owner] : style->centers.color);
}

void mg_draw_sites(mg_board *board)
{
    board->scene->stratum = MG_SITES;
    double radius = 1.25 * board->style->units.building_radius;
    for (int i = 0; i < board->map->areas.count; i++) {
        plot tile = {.area = i};
        mg_place anchor = mg_board_place(board, board->map->areas.at[i].anchor);
        take_counter(board, &tile, board->standing[i]);
        take_counter(board, &tile, board->dislodged[i]);
        if (board->bustle[i].is_marked) {
            tile.taken[tile.count++] = (disc){anchor, 1.2 * board->style->arrows.standoff_radius};
        }
        if (board->map->areas.at[i].center) {
            draw_center(board, &tile);
        }
        if (board->state->holdings[i].fort) {
            mg_draw_fort(&board->artist, take_room(board, &tile, anchor, radius));
        }
        if (board->state->holdings[i].supply_hub) {
            mg_draw_supply_hub(&board->artist, take_room(board, &tile, anchor, radius));
        }
    }
}
