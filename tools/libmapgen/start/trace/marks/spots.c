/* Finds the small symmetrical figures that stand clear inside tiles. */
#include "start/trace/marks/marks.h"

#include <stdlib.h>

enum {
    LEAST_SIDE = 6, /* with the pixel round the figure */
    MOST_SIDE = 160,
    MOST_SPOTS = 200 /* since each is compared with every other */
};

enum {
    CALM,
    EDGE,
    SEEN_EDGE
};

/* The least likeness of a spot to itself when turned. */
#define SYMMETRICAL 0.7

typedef MG_ARRAY(mg_point) points;

static uint8_t grey_of(uint32_t rgb)
{
    return (uint8_t)((5 * (rgb >> 16 & 0xff) + 9 * (rgb >> 8 & 0xff) + 2 * (rgb & 0xff)) / 16);
}

/* Antialiasing spreads a step over three pixels. */
static int range_of(int a, int b, int c)
{
    return mg_max(a, mg_max(b, c)) - mg_min(a, mg_min(b, c));
}

static mapgen_status find_edges(mg_mark_search *search)
{
    size_t width = (size_t)search->width, count = width * (size_t)search->height;
    MG_TRY(MG_NEW(&search->pool, search->grey, count));
    MG_TRY(MG_NEW(&search->pool, search->edges, count));
    for (size_t i = 0; i < count; i++) {
        search->grey[i] = grey_of(search->tracing->picture.pixels[i]);
    }
    /* The picture's rim stays calm, so every edge has eight neighbours. */
    for (int y = 1; y < search->height - 1; y++) {
        const uint8_t *above = &search->grey[(size_t)(y - 1) * width];
        const uint8_t *row = above + width, *below = row + width;
        uint8_t *edges = &search->edges[(size_t)y * width];
        for (int x = 1; x < search->width - 1; x++) {
            int across = range_of(row[x - 1], row[x], row[x + 1]);
            int down = range_of(above[x], row[x], below[x]);
            edges[x] = mg_max(across, down) > MG_EDGE_STEP ? EDGE : CALM;
        }
    }
    return MAPGEN_OK;
}

/* A figure is a set of edges that touch. */
static mapgen_status gather_figure(mg_mark_search *search, mg_point start, points *figure)
{
    figure->count = 0;
    search->edges[mg_pixel_index(search, start)] = SEEN_EDGE;
    MG_TRY(MG_PUSH(&search->pool, figure, start));
    for (int i = 0; i < figure->count; i++) {
        for (int side = 0; side < MG_COUNT_OF(mg_around); side++) {
            mg_point next = mg_moved(figure->at[i], mg_around[side]);
            if (search->edges[mg_pixel_index(search, next)] == EDGE) {
                search->edges[mg_pixel_index(search, next)] = SEEN_EDGE;
                MG_TRY(MG_PUSH(&search->pool, figure, next));
            }
        }
    }
    return MAPGEN_OK;
}

static double grey_between(const mg_mark_search *search, mg_place place)
{
    mg_point corner = {(int)place.x, (int)place.y};
    const uint8_t *top = &search->grey[mg_pixel_index(search, corner)],
                  *bottom = top + search->width;
    double upper = top[0] + (top[1] - top[0]) * (place.x - corner.x);
    double lower = bottom[0] + (bottom[1] - bottom[0]) * (place.x - corner.x);
    return upper + (lower - upper) * (place.y - corner.y);
}

/* The turn is given by its cosine and sine. */
static mg_patch turned_patch(const mg_mark_search *search, const mg_disc *shape, mg_place middle,
                             mg_place turn)
{
    mg_patch made;
    for (int i = 0; i < shape->count; i++) {
        mg_point at = shape->at[i];
        mg_place from = {middle.x + at.x * turn.x - at.y * turn.y,
                         middle.y + at.x * turn.y + at.y * turn.x};
        made.grey[i] = (uint8_t)grey_between(search, from);
    }
    return made;
}

/* Discs, squares and stars look the same after a quarter, a fifth or a sixth of a turn. Few letters
 * and no pictures of units do. */
static bool is_symmetrical(const mg_mark_search *search, mg_place middle, int radius)
{
    static const mg_place turns[] = {{0, 1}, {0.309, 0.951}, {0.5, 0.866}};
    mg_disc shape;
    mg_lay_disc(&shape, radius);
    mg_patch upright = turned_patch(search, &shape, middle, (mg_place){1, 0});
    for (int i = 0; i < MG_COUNT_OF(turns); i++) {
        mg_patch turned = turned_patch(search, &shape, middle, turns[i]);
        if (mg_likeness(&shape, &upright, &turned) >= SYMMETRICAL) {
            return true;
        }
    }
    return false;
}

bool mg_stands_clear(const mg_mark_search *search, mg_point middle, int radius)
{
    int outer = radius + mg_max(2, radius / 3), drawn = 0;
    if (!mg_disc_fits(search, middle, outer)) {
        return false;
    }
    for (int y = middle.y - outer; y <= middle.y + outer; y++) {
        for (int x = middle.x - outer; x <= middle.x + outer; x++) {
            mg_point at = {x, y};
            int square = mg_squared_distance(at, middle);
            bool is_close = square > (radius + 1) * (radius + 1) && square <= outer * outer;
            drawn += is_close && search->edges[mg_pixel_index(search, at)] != CALM;
        }
    }
    return drawn <= radius / 2;
}

static bool is_within_tile(const mg_mark_search *search, mg_point middle, int radius)
{
    int label = mg_label_under(search, middle);
    for (int side = 0; side < 4; side++) {
        mg_point step = {mg_around[side].x * radius, mg_around[side].y * radius};
        if (mg_label_under(search, mg_moved(middle, step)) != label) {
            return false;
        }
    }
    return mg_labels_tile(search, label);
}

static bool is_compact(const points *figure)
{
    mg_box box = mg_box_at(figure->at[0]);
    for (int i = 1; i < figure->count; i++) {
        box = mg_box_around(box, mg_box_at(figure->at[i]));
    }
    int width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    int side = mg_max(width, height);
    return side >= LEAST_SIDE && side <= MOST_SIDE && abs(width - height) <= 1 + side / 8 &&
           figure->count >= 3 * side;
}

static mapgen_status keep_if_spot(mg_mark_search *search, const points *figure)
{
    if (!is_compact(figure)) {
        return MAPGEN_OK;
    }
    mg_place sum = {0};
    for (int i = 0; i < figure->count; i++) {
        sum = (mg_place){sum.x + figure->at[i].x, sum.y + figure->at[i].y};
    }
    mg_place middle = {sum.x / figure->count, sum.y / figure->count};
    double farthest = 0;
    for (int i = 0; i < figure->count; i++) {
        farthest =
            fmax(farthest, mg_distance(middle, (mg_place){figure->at[i].x, figure->at[i].y}));
    }
    mg_mark_spot found = {.at = {(int)(middle.x + 0.5), (int)(middle.y + 0.5)},
                          .radius = (int)(farthest + 0.5)};
    bool is_spot = mg_stands_clear(search, found.at, found.radius) &&
                   is_within_tile(search, found.at, found.radius) &&
                   is_symmetrical(search, middle, found.radius);
    return is_spot ? MG_PUSH(&search->pool, &search->spots, found) : MAPGEN_OK;
}

mapgen_status mg_find_spots(mg_mark_search *search)
{
    MG_TRY(find_edges(search));
    points figure = {0};
    for (mg_point at = {0}; at.y < search->height; at.y++) {
        for (at.x = 0; at.x < search->width; at.x++) {
            if (search->edges[mg_pixel_index(search, at)] == EDGE) {
                MG_TRY(gather_figure(search, at, &figure));
                MG_TRY(keep_if_spot(search, &figure));
            }
        }
    }
    if (search->spots.count > MOST_SPOTS) {
        for (int i = 0; i < MOST_SPOTS; i++) {
            search->spots.at[i] = search->spots.at[(int64_t)i * search->spots.count / MOST_SPOTS];
        }
        search->spots.count = MOST_SPOTS;
    }
    return MAPGEN_OK;
}
