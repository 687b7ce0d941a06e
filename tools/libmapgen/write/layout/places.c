/* A board keeps each unit at its anchor and moves the center aside. A dataset's center stays where
 * the backgrounds show it, so here the unit moves, by the same sizes. The area is sampled on a grid
 * round its anchor, with a word of bits for each row, which finds all the room in it at once. */
#include "picture/draw/style.h"
#include "write/layout/layout.h"

enum {
    SIDE = 64, /* samples */
    MIDDLE = SIDE / 2,
    UNIT_RADIUS = 4, /* in steps between samples, as are the next two */
    LEAST_ROOM = 3,  /* on each side of a place, within the area */
    WIDEST_LABEL = 24
};

/* In pixels. A smaller unit would be no use. */
static const double least_radius = 0.5;

typedef struct grid {
    mg_place middle;
    double step;
    uint64_t rows[SIDE + 1]; /* the last is empty */
} grid;

/* In steps from the grid's first sample. */
typedef struct disc {
    mg_place at;
    double radius;
} disc;

static mg_place in_steps(const grid *samples, mg_place place)
{
    return (mg_place){MIDDLE + (place.x - samples->middle.x) / samples->step,
                      MIDDLE + (place.y - samples->middle.y) / samples->step};
}

static mg_place in_pixels(const grid *samples, mg_place place)
{
    double x = samples->middle.x + (place.x - MIDDLE) * samples->step;
    double y = samples->middle.y + (place.y - MIDDLE) * samples->step;
    return mg_round_place((mg_place){x, y});
}

static int first_past(double steps)
{
    return mg_first_past(steps, SIDE);
}

static uint64_t bits_past(double x)
{
    return first_past(x) == SIDE ? 0 : UINT64_MAX << first_past(x);
}

/* Each line of an outline turns over the samples to its right, which leaves those inside set.
 * Until sum_rows, a row holds only how it differs from the one above. */
static inline void turn_over(grid *samples, int start, int end, double x)
{
    uint64_t bits = bits_past(x);
    samples->rows[start] ^= bits;
    samples->rows[end] ^= bits;
}

static void sum_rows(grid *samples)
{
    for (int y = 1; y <= SIDE; y++) {
        samples->rows[y] ^= samples->rows[y - 1];
    }
}

static inline void add_line(grid *samples, mg_place from, mg_place to)
{
    int start = first_past(from.y);
    int end = first_past(to.y);
    for (int y = mg_min(start, end); y < mg_max(start, end); y++) {
        turn_over(samples, y, y + 1, from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
    }
}

static void add_arc(grid *samples, const mg_point *points, int count, double scale)
{
    /* As in_steps, but with no division for each of a map's many points. */
    mg_place origin = in_steps(samples, (mg_place){0});
    double factor = 1 / (scale * samples->step);
    for (int i = 1; i < count; i++) {
        if (points[i].y == points[i - 1].y) {
            continue;
        }
        mg_place from = {origin.x + points[i - 1].x * factor, origin.y + points[i - 1].y * factor};
        mg_place to = {origin.x + points[i].x * factor, origin.y + points[i].y * factor};
        if (points[i].x == points[i - 1].x) {
            turn_over(samples, first_past(from.y), first_past(to.y), to.x);
        } else {
            add_line(samples, from, to);
        }
    }
}

static void add_outline(grid *samples, const mapgen_map *map, int area)
{
    const mg_mesh *mesh = mg_shown_mesh(map);
    mg_span sides = mg_shape_sides(&map->face_outlines, area);
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        const mg_arc *arc = mg_side_arc(mesh, map->face_outlines.sides.at[i]);
        add_arc(samples, mesh->points.at + arc->first_point, arc->point_count, mg_shown_scale(map));
    }
    sum_rows(samples);
}

/* A designer who puts an anchor outside a small area wants its markers there, anywhere on the map.
 */
static grid sample_area(const mapgen_map *map, int area, double step)
{
    const grid empty = {map->areas.at[area].anchor, step, {0}};
    grid samples = empty;
    add_outline(&samples, map, area);
    if (!(samples.rows[MIDDLE] >> MIDDLE & 1)) {
        samples = empty;
        for (int x = 0; x <= map->width; x += map->width) {
            add_line(&samples, in_steps(&samples, (mg_place){x, 0}),
                     in_steps(&samples, (mg_place){x, map->height}));
        }
        sum_rows(&samples);
    }
    return samples;
}

/* Keeps the samples that have others for so many steps to their left and right. */
static void narrow(grid *samples, int steps)
{
    /* Each pass may reach one further than all before it, and still pass over no gap. */
    for (int done = 0, reach; done < steps; done += reach) {
        reach = mg_min(done + 1, steps - done);
        for (int y = 0; y < SIDE; y++) {
            samples->rows[y] &= samples->rows[y] << reach & samples->rows[y] >> reach;
        }
    }
}

/* Keeps the samples that have LEAST_ROOM all round. */
static void keep_roomy(grid *samples)
{
    for (int i = 0; i < LEAST_ROOM; i++) {
        uint64_t above = 0;
        for (int y = 0; y < SIDE; y++) {
            uint64_t row = samples->rows[y];
            samples->rows[y] &= above & samples->rows[y + 1];
            above = row;
        }
    }
    narrow(samples, LEAST_ROOM);
}

/* Drops the samples at which a box, given by half of its sides, would crowd a disc. */
static void keep_clear(grid *samples, disc taken, mg_place box)
{
    const double gap = 0.25;
    taken.radius += gap;
    double reach = taken.radius + box.y;
    for (int y = first_past(taken.at.y - reach); y < first_past(taken.at.y + reach); y++) {
        if (samples->rows[y] == 0) {
            continue;
        }
        double down = mg_clamp(fabs(y - taken.at.y) - box.y, 0, taken.radius);
        double across = box.x + sqrt(taken.radius * taken.radius - down * down);
        samples->rows[y] &= ~(bits_past(taken.at.x - across) ^ bits_past(taken.at.x + across));
    }
}

/* The sample nearest to the middle, if any is left. Of two, the lower is taken. */
static bool find_nearest(const grid *samples, mg_place *nearest)
{
    int least = INT32_MAX;
    for (int i = 0; i < SIDE - 1; i++) {
        int down = (i + 1) / 2 * (i % 2 ? 1 : -1);
        if (down * down >= least) {
            break;
        }
        uint64_t row = samples->rows[MIDDLE + down];
        if (row == 0) {
            continue;
        }
        int right = row >> MIDDLE ? __builtin_ctzll(row >> MIDDLE) : SIDE;
        int left = row << MIDDLE ? 1 + __builtin_clzll(row << MIDDLE) : SIDE;
        int across = right <= left ? right : -left;
        if (down * down + across * across < least) {
            least = down * down + across * across;
            *nearest = (mg_place){MIDDLE + across, MIDDLE + down};
        }
    }
    return least < INT32_MAX;
}

/* Half of the width of an area's name, in steps, in the letters of a board. */
static int measure_label(const mg_area *area, const mg_style *style)
{
    const double half_letter = 0.3; /* in ems */
    int letters = mg_count_letters(mg_area_title(area));
    double steps = letters * half_letter * style->labels.size / style->units.radius * UNIT_RADIUS;
    return (int)mg_clamp(steps, LEAST_ROOM, WIDEST_LABEL);
}

/* The whole name is kept clear, but its ends may have to reach beyond the area. */
static bool place_label(const grid *room, int half_width, const disc *taken, int count,
                        mg_place *label)
{
    for (int more_room = half_width - LEAST_ROOM;; more_room /= 3) {
        grid left = *room;
        narrow(&left, more_room);
        for (int i = 0; i < count; i++) {
            keep_clear(&left, taken[i], (mg_place){half_width, LEAST_ROOM});
        }
        if (find_nearest(&left, label)) {
            return true;
        }
        if (more_room == 0) {
            return false;
        }
    }
}

/* Leaves `places` as they are unless a unit of that radius and a label both fit. */
static void try_radius(mg_area_places *places, const mapgen_map *map, const mg_style *style,
                       double radius)
{
    const mg_area *area = &map->areas.at[places->area];
    grid room = sample_area(map, places->area, radius / UNIT_RADIUS);
    keep_roomy(&room);
    double dot = fmin(style->centers.radius + style->centers.rim_width, radius) / room.step;
    disc taken[] = {{.radius = UNIT_RADIUS}, {in_steps(&room, area->center_at), dot}};
    grid for_unit = room;
    if (area->center) {
        keep_clear(&for_unit, (disc){taken[1].at, dot + UNIT_RADIUS}, (mg_place){0});
    }
    mg_place label;
    if (find_nearest(&for_unit, &taken[0].at) &&
        place_label(&room, measure_label(area, style), taken, area->center ? 2 : 1, &label)) {
        places->unit = in_pixels(&room, taken[0].at);
        places->label = in_pixels(&room, label);
        places->unit_radius = floor(radius * 100) / 100;
    }
}

mapgen_status mg_find_places(mg_pool *pool, mg_area_places **places, const mapgen_map *map)
{
    const double shrinking = 0.75;
    const double most_of_side =
        0.3; /* a larger unit leaves no room for a label, even in a square */
    mg_style style;
    MG_TRY(mg_style_for_map(&style, map));
    MG_TRY(MG_NEW(pool, *places, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        const mg_area *area = &map->areas.at[i];
        mg_area_places *found = &(*places)[i];
        *found = (mg_area_places){i, area->anchor, area->anchor, 0};
        double radius = fmin(style.units.radius, most_of_side * sqrt((double)area->pixels));
        while (found->unit_radius == 0 && radius >= least_radius) {
            try_radius(found, map, &style, radius);
            radius *= shrinking;
        }
    }
    return MAPGEN_OK;
}
