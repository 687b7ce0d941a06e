/* How much of a pixel a stroke covers follows from the pixel's distance to the nearest segment. All
 * segments are measured before any colour is laid, so where they overlap it is laid only once.
 *
 * A pixel's nearness is 0 where the stroke misses it, and NEAREST where it is covered as far as the
 * pen can. In between it goes by the square of the distance, which spares a square root. */
#include "picture/draw/thin_lines.h"

#include <string.h>

enum {
    NEAREST = 255,
    LANES = 4,              /* pixels that are measured at once */
    WORD = sizeof(uint64_t) /* pixels that are passed over at once */
};

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t wholes __attribute__((vector_size(LANES * sizeof(int32_t))));

typedef struct stroker {
    const mg_band *band;
    uint8_t *nearness;
    double reach;    /* the distance at which nearness is 0 */
    double slope;    /* of nearness, against the square of the distance */
    int left, right; /* the columns that were reached; `right` is one past the last */
} stroker;

/* In the band's coordinates, moved so that the middles of pixels are whole numbers. */
typedef struct segment {
    float x, y, across, down;
    float inverse_square_length; /* 0 for a dot */
} segment;

/* Each row runs on past its end, into bytes that are never painted. */
static uint8_t *row_of(const stroker *pen, int y)
{
    return pen->nearness + (size_t)y * (size_t)(pen->band->width + WORD);
}

mapgen_status mg_nearness_new(mg_pool *pool, uint8_t **nearness, const mg_band *band)
{
    return MG_NEW(pool, *nearness, (band->width + WORD) * band->rows);
}

/* ---- Measuring ---- */

/* From 0 to `most`. A comparison of vectors gives a mask. */
static floats clamped(floats values, float most)
{
    wholes is_over = values > most;
    wholes within = (wholes)values & (values > 0) & ~is_over;
    return (floats)(within | ((wholes)(most + (floats){0}) & is_over));
}

/* From the pixel at x and y, and from those to its right. */
static floats square_distances(const segment *line, int x, int y)
{
    floats across = (floats){0, 1, 2, 3} + ((float)x - line->x);
    floats down = (floats){0} + ((float)y - line->y);
    floats along = across * line->across + down * line->down;
    floats share = clamped(along * line->inverse_square_length, 1);
    across -= share * line->across;
    down -= share * line->down;
    return across * across + down * down;
}

static void keep_nearer(uint8_t *nearness, floats found)
{
    wholes rounded = __builtin_convertvector(clamped(found, NEAREST), wholes);
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) {
        nearness[i] = (uint8_t)mg_max(nearness[i], rounded[i]);
    }
}

static segment segment_between(mg_place from, mg_place to)
{
    const float least_square_length = 1e-6F;
    float across = (float)(to.x - from.x);
    float down = (float)(to.y - from.y);
    float square_length = across * across + down * down;
    return (segment){(float)from.x, (float)from.y, across, down,
                     square_length > least_square_length ? 1 / square_length : 0};
}

static void measure_box(stroker *pen, mg_place from, mg_place to)
{
    const segment line = segment_between(from, to);
    const float slope = (float)pen->slope;
    const float peak = (float)(pen->slope * pen->reach * pen->reach + 0.5);
    int left = mg_first_past((from.x < to.x ? from.x : to.x) - pen->reach, pen->band->width);
    int right = mg_first_past((from.x > to.x ? from.x : to.x) + pen->reach, pen->band->width);
    int top = mg_first_past((from.y < to.y ? from.y : to.y) - pen->reach, pen->band->rows);
    int bottom = mg_first_past((from.y > to.y ? from.y : to.y) + pen->reach, pen->band->rows);
    for (int y = top; y < bottom; y++) {
        uint8_t *row = row_of(pen, y);
        for (int x = left; x < right; x += LANES) {
            keep_nearer(row + x, peak - slope * square_distances(&line, x, y));
        }
    }
    pen->left = mg_min(pen->left, left);
    pen->right = mg_max(pen->right, right);
}

/* The place on a slanting segment that is in row `y`, or else the nearer end. */
static mg_place at_row(mg_place from, mg_place to, double y)
{
    return mg_between(from, to, mg_clamp((y - from.y) / (to.y - from.y), 0, 1));
}

/* A long slanting segment fills little of its box, so what the band has of it is taken in parts. */
static void measure_segment(stroker *pen, mg_place from, mg_place to)
{
    double longest = 2 * pen->reach + LANES;
    if (fabs(to.x - from.x) <= longest || fabs(to.y - from.y) <= longest) {
        measure_box(pen, from, to);
        return;
    }
    mg_place top = at_row(from, to, -pen->reach);
    mg_place bottom = at_row(from, to, pen->band->rows + pen->reach);
    int parts = 1 + (int)((bottom.y - top.y) / longest);
    for (int i = 0; i < parts; i++) {
        measure_box(pen, mg_between(top, bottom, (double)i / parts),
                    mg_between(top, bottom, (double)(i + 1) / parts));
    }
}

static mg_place in_band(const mg_band *band, mg_place place)
{
    return (mg_place){place.x - 0.5, place.y - 0.5 - band->index * MG_BAND_ROWS};
}

static void measure_line(stroker *pen, const mg_place *places, int count)
{
    mg_place from = in_band(pen->band, places[0]);
    for (int i = count > 1 ? 1 : 0; i < count; i++) {
        mg_place to = in_band(pen->band, places[i]);
        measure_segment(pen, from, to);
        from = to;
    }
}

/* ---- Painting ---- */

typedef struct ink {
    uint32_t color;
    uint16_t weights[NEAREST + 1]; /* by nearness: the colour's share of a pixel, out of 256 */
} ink;

static ink ink_for(const stroker *pen, const mg_draw_op *op)
{
    ink made = {.color = mg_opaque_pixel(op->color)};
    for (int nearness = 1; nearness <= NEAREST; nearness++) {
        double distance = sqrt(fabs(pen->reach * pen->reach - nearness / pen->slope));
        made.weights[nearness] = (uint16_t)(256 * op->opacity * (pen->reach - distance) + 0.5);
    }
    return made;
}

/* Mixes two channels at once, which are the low bytes of each half. */
static uint32_t mix_pair(uint32_t under, uint32_t over, uint32_t weight)
{
    const uint32_t pair = 0x00ff00ff;
    const uint32_t halves = 0x00800080;
    return ((under & pair) * (256 - weight) + (over & pair) * weight + halves) >> 8 & pair;
}

static uint32_t mix(uint32_t under, uint32_t over, uint32_t weight)
{
    return mix_pair(under, over, weight) | mix_pair(under >> 8, over >> 8, weight) << 8;
}

/* It also clears the row's nearness for the next stroke. */
static void paint_row(const stroker *pen, const ink *with, int y)
{
    uint32_t *pixels = pen->band->pixels + (size_t)y * (size_t)pen->band->width;
    uint8_t *nearness = row_of(pen, y);
    const int right = pen->right;
    for (int start = pen->left; start < right; start += WORD) {
        uint64_t word;
        memcpy(&word, nearness + start, WORD);
        if (word == 0) {
            continue;
        }
        for (int x = start; x < mg_min(start + WORD, right); x++) {
            pixels[x] = mix(pixels[x], with->color, with->weights[nearness[x]]);
        }
        memset(nearness + start, 0, WORD);
    }
}

void mg_stroke_thin_lines(const mg_band *band, const mg_draw_op *op, uint8_t *nearness)
{
    const mg_paths *paths = &op->paths;
    mg_span listed = paths->bands[band->index];
    const double least_visible_width = 0.001;
    if (listed.count == 0 || op->width < least_visible_width) {
        return;
    }
    /* A pen that is thinner than a pixel never covers all of one. */
    double reach = op->width / 2 + 0.5;
    double core = reach - fmin(op->width, 1);
    stroker pen = {band, nearness, reach, NEAREST / (reach * reach - core * core), band->width, 0};
    for (int i = listed.first; i < listed.first + listed.count; i++) {
        mg_span line = paths->lines.at[paths->banded_lines[i]];
        measure_line(&pen, paths->places.at + line.first, line.count);
    }
    ink with = ink_for(&pen, op);
    for (int y = 0; y < band->rows; y++) {
        paint_row(&pen, &with, y);
    }
}
