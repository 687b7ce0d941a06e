#include "picture/render/play/board.h"

#include "model/fill.h"

mg_place mg_board_place(const mg_board *board, mg_place place)
{
    return (mg_place){place.x * board->scene->width / board->map->width,
                      place.y * board->scene->height / board->map->height};
}

static mg_place anchor_of(const mg_board *board, mg_post post)
{
    const mapgen_map *map = board->map;
    return mg_board_place(board, post.coast == MG_NONE ? map->areas.at[post.area].anchor
                                                       : map->coasts.at[post.coast].anchor);
}

mg_place mg_board_post(const mg_board *board, mg_post post)
{
    int counter = board->standing[post.area];
    return post.coast == MG_NONE && counter != MG_NONE ? board->counters.at[counter].at
                                                       : anchor_of(board, post);
}

mg_place mg_board_toward(const mg_board *board, mg_place from, mg_place place)
{
    double width = board->scene->width;
    return board->map->wrap ? mg_shifted(place, width * round((from.x - place.x) / width), 0)
                            : place;
}

int mg_board_area_at(const mg_board *board, mg_place place)
{
    const mg_raster *faces = &board->faces;
    int x = (int)floor(place.x * faces->width / board->scene->width);
    int y = (int)floor(place.y * faces->height / board->scene->height);
    x = board->map->wrap ? (x % faces->width + faces->width) % faces->width : x;
    int face = mg_raster_label(faces, x, y);
    return face < board->map->areas.count ? face : MG_NONE;
}

bool mg_board_holds(const mg_board *board, int area, mg_rect box)
{
    const int most_rows_tried = 12;
    if (box.left < 0 || box.top < 0 || box.right >= board->scene->width ||
        box.bottom >= board->scene->height) {
        return false;
    }
    const mg_raster *faces = &board->faces;
    double across = (double)faces->width / board->scene->width;
    double down = (double)faces->height / board->scene->height;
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

int mg_board_holder(const mg_board *board, int area)
{
    int sea = board->map->areas.at[area].of_sea;
    area = sea == MG_NONE ? area : sea;
    int counter = board->standing[area];
    int occupier = counter == MG_NONE ? MG_NONE : board->counters.at[counter].power;
    return occupier != MG_NONE ? occupier : board->state->holdings[area].owner;
}

static void note_passing(const mg_board *board, int area, mg_place passed)
{
    mg_place middle =
        mg_board_toward(board, passed, mg_board_post(board, (mg_post){area, MG_NONE}));
    double turns = 1 + atan2(passed.y - middle.y, passed.x - middle.x) / (2 * M_PI);
    int nearest = (int)lround(turns * MG_DIRECTIONS);
    for (int i = nearest - 1; i <= nearest + 1; i++) {
        board->bustle[area].directions |= 1U << i % MG_DIRECTIONS;
    }
}

void mg_board_note_line(const mg_board *board, mg_trail line, int from, int to)
{
    double radius = board->style->units.radius;
    note_passing(board, from, mg_trail_at(line, 2 * radius));
    note_passing(board, to, mg_trail_at(line, mg_trail_length(line) - radius));
}

/* By the style's offset, turned round where that would leave the picture. */
static mg_place set_off(const mg_board *board, mg_place anchor)
{
    mg_place offset = board->style->units.dislodged_offset;
    mg_rect disc = mg_rect_round(mg_shifted(anchor, offset.x, offset.y), board->style->units.radius,
                                 board->style->units.radius);
    bool leaves_side = !board->map->wrap && (disc.left < 0 || disc.right > board->scene->width);
    bool leaves_end = disc.top < 0 || disc.bottom > board->scene->height;
    return mg_shifted(anchor, leaves_side ? -offset.x : offset.x,
                      leaves_end ? -offset.y : offset.y);
}

static mapgen_status add_counter(mg_board *board, const mg_game_unit *unit, bool is_dislodged)
{
    mg_place anchor = anchor_of(board, unit->at);
    mg_counter counter = {unit->at.area, unit->power, unit->unit,
                          is_dislodged ? set_off(board, anchor) : anchor, is_dislodged};
    (is_dislodged ? board->dislodged : board->standing)[unit->at.area] = board->counters.count;
    return MG_PUSH(&board->scene->pool, &board->counters, counter);
}

/* A state may say that a unit was dislodged only through the result of its order. */
static mapgen_status find_driven_out(const mg_board *board, mg_hash *driven_out)
{
    for (int i = 0; board->view == MAPGEN_RESOLUTION && i < board->state->orders.count; i++) {
        const mg_order *order = &board->state->orders.at[i];
        if (order->result == MG_DISLODGED) {
            uint64_t key = mg_pair_key(order->at.area, order->power);
            MG_TRY(mg_hash_put(&board->scene->pool, driven_out, key, i));
        }
    }
    return MAPGEN_OK;
}

/* Pictures from before the outcome show a dislodged unit as it was, unless another is there. */
static mapgen_status place_units(mg_board *board)
{
    const mapgen_state *state = board->state;
    bool shows_dislodged = board->view == MAPGEN_RESOLUTION || state->phase.kind == MG_RETREATS;
    mg_hash driven_out = {0};
    MG_TRY(find_driven_out(board, &driven_out));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < state->units.count; i++) {
            const mg_game_unit *unit = &state->units.at[i];
            bool is_dislodged =
                unit->is_dislodged ||
                mg_hash_get(&driven_out, mg_pair_key(unit->at.area, unit->power)) != MG_NONE;
            bool is_shown =
                !is_dislodged || shows_dislodged || board->standing[unit->at.area] == MG_NONE;
            if (is_dislodged == (pass == 1) && is_shown) {
                MG_TRY(add_counter(board, unit, is_dislodged && shows_dislodged));
            }
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_board_lay_out(mg_board *board, mapgen_report *report)
{
    mg_pool *pool = &board->scene->pool;
    MG_TRY(mg_choose_colors(board, report));
    MG_TRY(mg_fill_faces(pool, &board->faces, board->map, report));
    MG_TRY(mg_new_indexes(pool, &board->standing, board->map->areas.count));
    MG_TRY(mg_new_indexes(pool, &board->dislodged, board->map->areas.count));
    MG_TRY(MG_NEW(pool, board->bustle, board->map->areas.count));
    return place_units(board);
}

void mg_draw_units(mg_board *board)
{
    board->scene->stratum = MG_UNITS;
    for (int i = 0; i < board->counters.count; i++) {
        const mg_counter *each = &board->counters.at[i];
        mg_color color = mg_board_color(board, each->power);
        if (each->is_dislodged) {
            mg_draw_dislodged_unit(&board->artist, each->at, each->unit, color);
        } else {
            mg_draw_unit(&board->artist, each->at, each->unit, color);
        }
    }
}
