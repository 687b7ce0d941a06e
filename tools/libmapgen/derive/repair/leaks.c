/* Finding the gap in a line through which two points share a piece.
 *
 * The piece is flooded from every point at once, its most open pixels first. The floods therefore
 * meet at the narrowest place between their points. */
#include "derive/repair/points.h"

#include "base/sets.h"

#include <math.h>

enum {
    WIDEST_MARGIN = 1000,   /* pixels round the points that are searched */
    MOST_PIXELS = 20000000, /* for all pieces together */
    WIDEST = UINT8_MAX,
    ALWAYS_NARROW = 2
};

typedef struct flood {
    mg_pool pool;
    const mg_pointing *pointing;
    const mg_pointer *pointers; /* of this piece */
    int count;
    int *sets; /* of pointers that have been reported together */

    /* A window on the sheet, with a frame that is outside the piece. */
    mg_point corner;
    int width, height;
    uint8_t *clearance; /* steps to the nearest pixel outside the piece */
    int *owner;         /* a pointer, or MG_NONE */
    uint8_t *room;      /* by pointer, the clearance where its flood starts */
    mg_ints queues[WIDEST + 1];
} flood;

static mapgen_status report(flood *state, int a, int b, int gap)
{
    if (mg_sets_root(state->sets, a) == mg_sets_root(state->sets, b)) {
        return MAPGEN_OK;
    }
    mg_sets_join(state->sets, a, b);
    const mg_pointing *pointing = state->pointing;
    mg_pointer earlier = state->pointers[mg_min(a, b)];
    mg_pointer later = state->pointers[mg_max(a, b)];
    const mg_row *first = mg_row_of_pointer(pointing, earlier);
    const mg_row *second = mg_row_of_pointer(pointing, later);
    mg_point at = second->point;
    const char *remedy = "Draw or close the line between them, or remove one row.";
    if (gap != MG_NONE) {
        at = (mg_point){state->corner.x + gap % state->width, state->corner.y + gap / state->width};
        MG_TRY(mg_format(&state->pool, &remedy,
                         "Close the gap in the line at %d,%d, the narrowest place between them, or "
                         "remove one row.",
                         at.x, at.y));
    }
    return MG_REPORT_AT(
        pointing->painting->report, MG_ERROR("repeated-shape", MG_AT(at.x, at.y)), second->origin,
        "the point %d,%d (%s) is in the same piece as %d,%d (%s) on line %d. %s", second->point.x,
        second->point.y, mg_row_title(mg_main_row_of(pointing, later)), first->point.x,
        first->point.y, mg_row_title(mg_main_row_of(pointing, earlier)), first->origin.line,
        remedy);
}

static void draw_piece(flood *state)
{
    const mg_raster *raster = &state->pointing->sheet->raster;
    int left = state->corner.x + 1;
    int right = state->corner.x + state->width - 1;
    for (int row = 1; row < state->height - 1; row++) {
        int y = state->corner.y + row;
        int run = mg_raster_find(raster, left, y);
        for (int x = left; x < right; x++) {
            run += x == raster->runs.at[run].end;
            bool is_inside = state->pointing->pieces.of_run[run] == state->pointers[0].piece;
            state->clearance[row * state->width + x - state->corner.x] = is_inside ? WIDEST : 0;
        }
    }
}

static void measure_clearance(flood *state)
{
    uint8_t *steps = state->clearance;
    int width = state->width;
    int end = width * (state->height - 1);
    for (int i = width; i < end; i++) {
        steps[i] = (uint8_t)mg_min(steps[i], mg_min(steps[i - 1], steps[i - width]) + 1);
    }
    for (int i = end - 1; i >= width; i--) {
        steps[i] = (uint8_t)mg_min(steps[i], mg_min(steps[i + 1], steps[i + width]) + 1);
    }
}

/* A point beside a line would seem to be in a narrow place itself, so its flood starts from the
 * most open pixel that it can climb to. */
static int climb(const flood *state, mg_point from)
{
    int best = (from.y - state->corner.y) * state->width + from.x - state->corner.x;
    for (int pixel = MG_NONE; pixel != best;) {
        pixel = best;
        for (int i = 0; i < 9; i++) {
            int beside = pixel + (i / 3 - 1) * state->width + i % 3 - 1;
            best = state->clearance[beside] > state->clearance[best] ? beside : best;
        }
    }
    return best;
}

/* Gives a pixel to a flood, unless another has it: then the two have met. */
static mapgen_status enter(flood *state, int pixel, int pointer, int from)
{
    int owner = state->owner[pixel];
    if (owner == MG_NONE) {
        state->owner[pixel] = pointer;
        return MG_PUSH(&state->pool, &state->queues[state->clearance[pixel]], pixel);
    }
    if (owner == pointer) {
        return MAPGEN_OK;
    }
    int gap = state->clearance[from] < state->clearance[pixel] ? from : pixel;
    int room = mg_min(state->room[owner], state->room[pointer]);
    int clearance = state->clearance[gap];
    bool is_narrow = from != pixel && (clearance <= ALWAYS_NARROW || 4 * clearance <= 3 * room);
    return report(state, owner, pointer, is_narrow ? gap : MG_NONE);
}

static mapgen_status spread(flood *state)
{
    const int sides[] = {-state->width, -1, 1, state->width};
    int taken[WIDEST + 1] = {0};
    for (int level = WIDEST; level > 0;) {
        if (taken[level] == state->queues[level].count) {
            level--;
            continue;
        }
        int pixel = state->queues[level].at[taken[level]++];
        for (int i = 0; i < MG_COUNT_OF(sides); i++) {
            int beside = pixel + sides[i];
            if (state->clearance[beside] > 0) {
                bool is_new = state->owner[beside] == MG_NONE;
                MG_TRY(enter(state, beside, state->owner[pixel], pixel));
                level = is_new ? mg_max(level, state->clearance[beside]) : level;
            }
        }
    }
    return MAPGEN_OK;
}

static mapgen_status search_window(flood *state)
{
    MG_TRY(MG_NEW(&state->pool, state->clearance, state->width * state->height));
    MG_TRY(mg_new_indexes(&state->pool, &state->owner, state->width * state->height));
    MG_TRY(MG_NEW(&state->pool, state->room, state->count));
    draw_piece(state);
    measure_clearance(state);
    for (int i = 0; i < state->count; i++) {
        int start = climb(state, state->pointers[i].at);
        state->room[i] = state->clearance[start];
        MG_TRY(enter(state, start, i, start));
    }
    return spread(state);
}

/* The points, with a margin that is likely to take in their piece. */
static void place_window(flood *state)
{
    const mg_raster *raster = &state->pointing->sheet->raster;
    mg_point low = state->pointers[0].at;
    mg_point high = low;
    for (int i = 1; i < state->count; i++) {
        mg_point at = state->pointers[i].at;
        low = (mg_point){mg_min(low.x, at.x), mg_min(low.y, at.y)};
        high = (mg_point){mg_max(high.x, at.x), mg_max(high.y, at.y)};
    }
    int64_t pixels = state->pointing->pieces.at[state->pointers[0].piece].pixels;
    int margin = mg_min(WIDEST_MARGIN, 2 * (int)sqrt((double)pixels));
    state->corner = (mg_point){mg_max(0, low.x - margin) - 1, mg_max(0, low.y - margin) - 1};
    state->width = mg_min(raster->width, high.x + margin + 1) + 1 - state->corner.x;
    state->height = mg_min(raster->height, high.y + margin + 1) + 1 - state->corner.y;
}

/* Each area but one is reported once: at its gap, or without one if none was found. */
static mapgen_status report_piece(flood *state, int64_t *budget)
{
    MG_TRY(mg_sets_new(&state->pool, &state->sets, state->count));
    place_window(state);
    int64_t pixels = (int64_t)state->width * state->height;
    if (pixels <= *budget) {
        *budget -= pixels;
        MG_TRY(search_window(state));
    }
    for (int i = 1; i < state->count; i++) {
        MG_TRY(report(state, 0, i, MG_NONE));
    }
    return MAPGEN_OK;
}

mapgen_status mg_report_leaks(const mg_pointing *pointing, const mg_pointer *shared, int count)
{
    int64_t budget = MOST_PIXELS;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && shared[end].piece == shared[first].piece) {
            end++;
        }
        flood state = {.pointing = pointing, .pointers = shared + first, .count = end - first};
        mapgen_status status = report_piece(&state, &budget);
        mg_pool_clear(&state.pool);
        MG_TRY(status);
    }
    return MAPGEN_OK;
}
