/* Giving flawed pixels to the shapes round them. */
#include "derive/repair/sheet.h"

/* Labels that only a hole's pixel can have. */
enum {
    EMPTY = -2,
    QUEUED = -3
};

typedef struct wave_pixel {
    mg_point at;
    int *label;
    int chosen;
} wave_pixel;

typedef MG_ARRAY(wave_pixel) wave;

typedef struct filler {
    mg_pool scratch;
    const mg_sheet *sheet;
    bool wrap;
    bool only_shapes_grow;
    int **labels_of_run; /* a label for each pixel of a hole; NULL for other runs */
    int outside;         /* stands in for the label beyond the picture: it never grows or fills */
    wave current, next;
} filler;

enum {
    SIDE_COUNT = 4
};

/* Moves `*at` to a neighbour and points at its label. */
static int *neighbour(filler *state, mg_point *at, int direction)
{
    const mg_raster *raster = &state->sheet->raster;
    at->x += mg_around[direction].x;
    at->y += mg_around[direction].y;
    if (state->wrap) {
        at->x = (at->x + raster->width) % raster->width;
    }
    if (!mg_raster_holds(raster, at->x, at->y)) {
        return &state->outside;
    }
    int index = mg_raster_find(raster, at->x, at->y);
    int *labels = state->labels_of_run[index];
    return labels ? &labels[at->x - raster->runs.at[index].start] : &raster->runs.at[index].label;
}

static int growing_label(filler *state, mg_point at, int direction)
{
    const int *label = neighbour(state, &at, direction);
    if (*label < MG_NONE) {
        return EMPTY;
    }
    return !state->only_shapes_grow || mg_role_of(state->sheet, *label) == MG_SHAPE ? *label
                                                                                    : EMPTY;
}

/* Of the labels at the pixel's sides, the one that most surrounds it. EMPTY if there is none. */
static int choose(filler *state, mg_point at)
{
    int labels[MG_COUNT_OF(mg_around)];
    for (int i = 0; i < MG_COUNT_OF(mg_around); i++) {
        labels[i] = growing_label(state, at, i);
    }
    int best = EMPTY;
    int best_votes = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        int votes = 0;
        for (int i = 0; i < MG_COUNT_OF(mg_around) && labels[side] != EMPTY; i++) {
            votes += labels[i] != labels[side] ? 0 : i < SIDE_COUNT ? 2 : 1;
        }
        if (votes > best_votes) {
            best = labels[side];
            best_votes = votes;
        }
    }
    return best;
}

static mapgen_status enqueue(filler *state, mg_point at, int *label)
{
    *label = QUEUED;
    return MG_PUSH(&state->scratch, &state->next, (wave_pixel){.at = at, .label = label});
}

static mapgen_status queue_rim(filler *state)
{
    const mg_raster *raster = &state->sheet->raster;
    for (int i = 0, y = 0; i < raster->runs.count; i++) {
        const mg_run *run = &raster->runs.at[i];
        for (int x = run->start; state->labels_of_run[i] && x < run->end; x++) {
            int *label = &state->labels_of_run[i][x - run->start];
            if (*label == EMPTY && choose(state, (mg_point){x, y}) != EMPTY) {
                MG_TRY(enqueue(state, (mg_point){x, y}, label));
            }
        }
        y += run->end == raster->width;
    }
    return MAPGEN_OK;
}

/* Every pixel of a wave chooses before any is filled, so the order within it does not matter. */
static mapgen_status fill_wave(filler *state)
{
    wave *pixels = &state->current;
    for (int i = 0; i < pixels->count; i++) {
        pixels->at[i].chosen = choose(state, pixels->at[i].at);
    }
    for (int i = 0; i < pixels->count; i++) {
        *pixels->at[i].label = pixels->at[i].chosen;
        for (int side = 0; side < SIDE_COUNT; side++) {
            mg_point at = pixels->at[i].at;
            int *label = neighbour(state, &at, side);
            if (*label == EMPTY) {
                MG_TRY(enqueue(state, at, label));
            }
        }
    }
    return MAPGEN_OK;
}

static mapgen_status grow(filler *state, bool only_shapes)
{
    state->only_shapes_grow = only_shapes;
    MG_TRY(queue_rim(state));
    while (state->next.count > 0) {
        wave spent = state->current;
        state->current = state->next;
        state->next = spent;
        state->next.count = 0;
        MG_TRY(fill_wave(state));
    }
    return MAPGEN_OK;
}

static mapgen_status open_holes(filler *state, const bool *is_hole)
{
    const mg_raster *raster = &state->sheet->raster;
    size_t pixel_count = 0;
    for (int i = 0; i < raster->runs.count; i++) {
        pixel_count += is_hole[i] ? (size_t)mg_run_length(&raster->runs.at[i]) : 0;
    }
    int *labels;
    MG_TRY(MG_NEW(&state->scratch, labels, pixel_count));
    for (size_t i = 0; i < pixel_count; i++) {
        labels[i] = EMPTY;
    }
    MG_TRY(MG_NEW(&state->scratch, state->labels_of_run, raster->runs.count));
    for (int i = 0; i < raster->runs.count; i++) {
        if (is_hole[i]) {
            state->labels_of_run[i] = labels;
            labels += mg_run_length(&raster->runs.at[i]);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status write_back(mg_pool *pool, mg_raster *raster, const filler *state)
{
    mg_raster filled;
    MG_TRY(mg_raster_begin(pool, &filled, raster->width, raster->height));
    for (int i = 0; i < raster->runs.count; i++) {
        const mg_run *run = &raster->runs.at[i];
        const int *labels = state->labels_of_run[i];
        if (!labels) {
            MG_TRY(mg_raster_extend(pool, &filled, run->end, run->label));
        }
        for (int x = run->start; labels && x < run->end; x++) {
            int label = labels[x - run->start];
            MG_TRY(mg_raster_extend(pool, &filled, x + 1, label == EMPTY ? MG_NONE : label));
        }
    }
    mg_raster_replace(pool, raster, &filled);
    return MAPGEN_OK;
}

static mapgen_status refill(mg_sheet *sheet, filler *state, const bool *is_hole)
{
    MG_TRY(open_holes(state, is_hole));
    MG_TRY(grow(state, true));
    MG_TRY(grow(state, false));
    return write_back(&sheet->pool, &sheet->raster, state);
}

mapgen_status mg_refill(mg_sheet *sheet, const bool *is_hole, bool wrap)
{
    filler state = {.sheet = sheet, .wrap = wrap, .outside = QUEUED};
    mapgen_status status = refill(sheet, &state, is_hole);
    mg_pool_clear(&state.scratch);
    return status;
}
