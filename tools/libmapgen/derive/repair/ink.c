/* Drawn border lines: each pixel of ink goes to the nearest pixel that is not ink. */
#include "derive/repair/sheet.h"

#include "base/raster/pieces.h"

enum {
    FAR = 2 * MAPGEN_MAX_SIDE,
    REACHES_ACROSS_A_LINE = 4, /* at most; wider ink is a field */
    SOFT_EDGE = 2              /* pixels by which a soft line is wider on each side than it looks */
};

typedef struct ink_fill {
    const mg_sheet *sheet;
    int reach;
    bool wrap;
} ink_fill;

typedef struct nearest_pixel {
    int distance; /* along a row; squared when it is across rows */
    int label;
} nearest_pixel;

/* The nearest pixel that is not ink, from a pixel of `run` in one direction along its row. Past
 * the reach the distance is only a lower bound. */
static nearest_pixel look_along(const ink_fill *state, int run, mg_point from, int direction)
{
    const mg_raster *raster = &state->sheet->raster;
    int first = raster->row_starts.at[from.y];
    int last = raster->row_starts.at[from.y + 1] - 1;
    const mg_run *at = &raster->runs.at[run];
    if (mg_role_of(state->sheet, at->label) != MG_INK) {
        return (nearest_pixel){0, at->label};
    }
    int distance = direction > 0 ? at->end - from.x : from.x - at->start + 1;
    while (distance <= state->reach) {
        run += direction;
        if (run < first || run > last) {
            if (!state->wrap) {
                return (nearest_pixel){FAR, MG_NONE};
            }
            run = run < first ? last : first;
        }
        at = &raster->runs.at[run];
        if (mg_role_of(state->sheet, at->label) != MG_INK) {
            break;
        }
        distance += mg_run_length(at);
    }
    return (nearest_pixel){distance, at->label};
}

/* A tie goes to a shape before scenery, and otherwise to the first seen. */
static void consider(const ink_fill *state, nearest_pixel *best, nearest_pixel along, int rows_away)
{
    if (along.distance > state->reach) {
        return;
    }
    int distance = along.distance * along.distance + rows_away * rows_away;
    bool wins_tie = mg_role_of(state->sheet, along.label) == MG_SHAPE &&
                    mg_role_of(state->sheet, best->label) != MG_SHAPE;
    if (distance <= state->reach * state->reach &&
        (distance < best->distance || (distance == best->distance && wins_tie))) {
        *best = (nearest_pixel){distance, along.label};
    }
}

/* The label for an ink pixel, which stays `ink` if nothing is in reach. `*stride` is how many
 * pixels from here on are sure to get the same, which makes wide fields of ink cheap. */
static int label_for(const ink_fill *state, mg_point pixel, int ink, int *stride)
{
    const mg_raster *raster = &state->sheet->raster;
    nearest_pixel best = {FAR, ink};
    int clear_ahead = FAR;
    for (int step = 0; step <= 2 * state->reach; step++) {
        int rows_away = (step + 1) / 2;
        mg_point from = {pixel.x, step % 2 ? pixel.y - rows_away : pixel.y + rows_away};
        if (rows_away * rows_away > best.distance) {
            break;
        }
        if (mg_raster_holds(raster, from.x, from.y)) {
            int run = mg_raster_find(raster, from.x, from.y);
            nearest_pixel ahead = look_along(state, run, from, 1);
            consider(state, &best, look_along(state, run, from, -1), rows_away);
            consider(state, &best, ahead, rows_away);
            clear_ahead = mg_min(clear_ahead, ahead.distance);
        }
    }
    *stride = best.distance == FAR ? mg_max(1, clear_ahead - state->reach) : 1;
    return best.label;
}

static mapgen_status fill_run(mg_pool *pool, mg_raster *filled, mg_raster *lines,
                              const ink_fill *state, const mg_run *run, int y)
{
    if (mg_role_of(state->sheet, run->label) != MG_INK) {
        MG_TRY(mg_raster_extend(pool, lines, run->end, MG_NONE));
        return mg_raster_extend(pool, filled, run->end, run->label);
    }
    bool is_area_level = state->sheet->swatches.at[run->label].layer <= MG_SEAS;
    for (int x = run->start, stride; x < run->end; x += stride) {
        int label = label_for(state, (mg_point){x, y}, run->label, &stride);
        int end = mg_min(x + stride, run->end);
        MG_TRY(mg_raster_extend(pool, lines, end,
                                label == run->label ? MG_UNFILLED_INK : MG_FILLED_INK));
        if (label == run->label && !is_area_level) {
            label = MG_NONE;
        }
        MG_TRY(mg_raster_extend(pool, filled, end, label));
    }
    return MAPGEN_OK;
}

/* Scaling leaves slivers of the ground's own colour in a soft line, which must not take its ink. */
static mapgen_status close_slivers(mg_pool *pool, mg_sheet *sheet, bool wrap)
{
    mg_pieces pieces;
    int64_t *sides;
    mg_run *runs = sheet->raster.runs.at;
    MG_TRY(mg_pieces_find(pool, &pieces, &sheet->raster, wrap));
    MG_TRY(mg_pieces_measure(pool, &sides, &pieces, &sheet->raster));
    for (int i = 0; i < sheet->raster.runs.count; i++) {
        if (runs[i].start > 0 && mg_role_of(sheet, runs[i - 1].label) == MG_INK &&
            mg_role_of(sheet, runs[i].label) != MG_SHAPE &&
            pieces.at[pieces.of_run[i]].pixels < sides[pieces.of_run[i]]) {
            runs[i].label = runs[i - 1].label;
        }
    }
    mg_release(pool, sides);
    mg_pieces_release(pool, &pieces);
    mg_raster_merge_runs(&sheet->raster);
    return MAPGEN_OK;
}

/* Warns if the shapes in a row are more often parted by ink that is left than they meet. */
static mapgen_status check_reach(const mg_painting *painting, mg_sheet *sheet, int reach)
{
    const mg_run *runs = sheet->raster.runs.at;
    int met = 0;
    int parted = 0;
    mg_point at = {0};
    for (int i = 0, y = 0; i < sheet->raster.runs.count; i++) {
        bool is_last = runs[i].end == sheet->raster.width;
        bool follows_shape = runs[i].start > 0 && mg_role_of(sheet, runs[i - 1].label) == MG_SHAPE;
        mg_role role = mg_role_of(sheet, runs[i].label);
        met += follows_shape && role == MG_SHAPE;
        if (follows_shape && role == MG_INK && !is_last &&
            mg_role_of(sheet, runs[i + 1].label) == MG_SHAPE &&
            mg_run_length(&runs[i]) <= REACHES_ACROSS_A_LINE * reach) {
            at = parted++ ? at : (mg_point){runs[i].start, y};
        }
        y += is_last;
    }
    if (parted <= met) {
        return MAPGEN_OK;
    }
    return mg_report(&sheet->repair_findings, MG_WARNING("wide-ink", MG_AT(at.x, at.y)),
                     "%s: most lines are too wide for the areas beside them to meet, as at %d,%d. "
                     "Raise the \"reach\" of \"ink\" in map.json to over half their width.",
                     painting->scans[MG_TILES].label, at.x, at.y);
}

mapgen_status mg_fill_ink(const mg_painting *painting, mg_sheet *sheet)
{
    const mg_design *design = painting->design;
    if (design->ink.count == 0) {
        return MAPGEN_OK;
    }
    MG_TRY(sheet->has_soft_lines ? close_slivers(&sheet->pool, sheet, design->wrap) : MAPGEN_OK);
    int reach = design->ink_reach + (sheet->has_soft_lines ? SOFT_EDGE : 0);
    const ink_fill state = {sheet, reach, design->wrap};
    mg_raster *raster = &sheet->raster;
    mg_raster filled;
    MG_TRY(mg_raster_begin(&sheet->pool, &filled, raster->width, raster->height));
    MG_TRY(mg_raster_begin(&sheet->pool, &sheet->lines, raster->width, raster->height));
    for (int y = 0; y < raster->height; y++) {
        for (int i = raster->row_starts.at[y]; i < raster->row_starts.at[y + 1]; i++) {
            MG_TRY(fill_run(&sheet->pool, &filled, &sheet->lines, &state, &raster->runs.at[i], y));
        }
    }
    mg_raster_replace(&sheet->pool, raster, &filled);
    return check_reach(painting, sheet, reach);
}
