/* The files of points: where a territory's middle is, and the top left of each picture on it. */
#include "write/export/triplea/triplea.h"

#include <math.h>

enum {
    REACH = 2, /* places are sought this many units' widths from the anchor */
    SIDE = 2 * REACH + 1,
    MOST_PLACES = 8,
    LETTER_WIDTH = 8, /* of TripleA's usual font */
    LETTER_HEIGHT = 11
};

/* By the even-odd rule, and as TripleA judges a point that is on an edge. */
static bool holds(const mapgen_map *map, int area, mg_point point)
{
    const mg_outlines *outlines = &map->face_outlines;
    mg_span sides = mg_shape_sides(outlines, area);
    bool is_inside = false;
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        const mg_arc *arc = mg_side_arc(&map->mesh, outlines->sides.at[i]);
        const mg_point *at = &map->mesh.points.at[arc->first_point];
        for (int j = 1; j < arc->point_count; j++) {
            mg_point top = at[j - 1].y < at[j].y ? at[j - 1] : at[j];
            mg_point foot = at[j - 1].y < at[j].y ? at[j] : at[j - 1];
            if (point.y >= top.y && point.y < foot.y) {
                is_inside ^= (int64_t)(point.x - top.x) * (foot.y - top.y) <
                             (int64_t)(point.y - top.y) * (foot.x - top.x);
            }
        }
    }
    return is_inside;
}

static mg_point pixel_of(mg_place place)
{
    return (mg_point){(int)floor(place.x), (int)floor(place.y)};
}

static void put_point(FILE *file, mg_point point)
{
    fprintf(file, " (%d,%d)", point.x, point.y);
}

/* Squares in a grid round the anchor that have their corners in the area, the nearest first and
 * those beside it before those above and below. */
static int put_grid(const mg_triplea *game, FILE *file, int area, mg_point anchor)
{
    int size = game->unit_size;
    mg_point origin = {anchor.x - size / 2 - REACH * size, anchor.y - size / 2 - REACH * size};
    bool is_in[SIDE + 1][SIDE + 1];
    for (int row = 0; row <= SIDE; row++) {
        for (int column = 0; column <= SIDE; column++) {
            mg_point point = {origin.x + column * size, origin.y + row * size};
            is_in[row][column] = holds(game->map, area, point);
        }
    }
    int count = 0;
    for (int far = 0; far <= 3 * REACH * REACH; far++) {
        for (int cell = 0; cell < SIDE * SIDE && count < MOST_PLACES; cell++) {
            int x = cell % SIDE;
            int y = cell / SIDE;
            bool fits = is_in[y][x] && is_in[y][x + 1] && is_in[y + 1][x] && is_in[y + 1][x + 1];
            if (fits && (x - REACH) * (x - REACH) + 2 * (y - REACH) * (y - REACH) == far) {
                put_point(file, (mg_point){origin.x + x * size, origin.y + y * size});
                count++;
            }
        }
    }
    return count;
}

static void put_places(const mg_triplea *game, FILE *file, int area)
{
    mg_point anchor = pixel_of(game->map->areas.at[area].anchor);
    if (put_grid(game, file, area, anchor) > 0) {
        return;
    }
    /* No unit fits, so one is as nearly over the anchor as leaves its corner in the area. */
    int back = game->unit_size / 2;
    while (back > 0 && !holds(game->map, area, (mg_point){anchor.x - back, anchor.y - back})) {
        back--;
    }
    put_point(file, (mg_point){anchor.x - back, anchor.y - back});
}

static void put_middle(const mg_triplea *game, FILE *file, int area)
{
    put_point(file, pixel_of(game->map->areas.at[area].anchor));
}

/* Where the name's baseline starts, so that it stands under the first units. */
static void put_name_place(const mg_triplea *game, FILE *file, int area)
{
    mg_point anchor = pixel_of(game->map->areas.at[area].anchor);
    int width = LETTER_WIDTH * mg_min(mg_count_letters(game->territories[area]), game->map->width);
    int left = mg_max(mg_min(anchor.x - width / 2, game->map->width - width), 0);
    int baseline = mg_min(anchor.y + game->unit_size / 2 + LETTER_HEIGHT, game->map->height - 1);
    put_point(file, (mg_point){left, baseline});
}

static void put_city(const mg_triplea *game, FILE *file, int area)
{
    mg_point middle = pixel_of(game->map->areas.at[area].center_at);
    put_point(file, (mg_point){middle.x - game->unit_size / 2, middle.y - game->unit_size / 2});
}

mapgen_status mg_triplea_points(const mg_triplea *game)
{
    static const struct {
        const char *name;
        void (*put)(const mg_triplea *game, FILE *file, int area);
        bool only_centers;
    } lists[] = {{"centers.txt", put_middle, false},
                 {"place.txt", put_places, false},
                 {"name_place.txt", put_name_place, false},
                 {"vc.txt", put_city, true}};
    for (int i = 0; i < MG_COUNT_OF(lists); i++) {
        FILE *file;
        MG_TRY(mg_export_open(game->job, lists[i].name, &file));
        for (int area = 0; area < game->map->areas.count; area++) {
            if (!lists[i].only_centers || game->map->areas.at[area].center) {
                fputs(game->territories[area], file);
                lists[i].put(game, file, area);
                putc('\n', file);
            }
        }
    }
    return MAPGEN_OK;
}
