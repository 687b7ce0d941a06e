#include "derive/scan/grain.h"

#include "base/raster/pieces.h"

enum {
    MOST_PATCHES = 5000000,

    /* A run is flat colour if it is long, or if it is shorter but starts at a sharp edge. */
    LONG_RUN = 16,
    SHORT_RUN = 5,
    SHARP_EDGE = 12,
    PIXELS_TO_A_FLAT_ONE = 4, /* with more than this, a band is grainy */
    BAND_ROWS = 32,

    /* Less than these is cheap to build, or a pattern, or a map of many tiny shapes. */
    FEWEST_GRAINY_PATCHES = 30000,
    FEWEST_COLORS = 9,
    PIECES_TO_A_SHAPE = 3,
    GRAINY_PATCHES_BEYOND_DOUBT = 2000000
};

static int count_patches(const mg_raster *raster, int y)
{
    const int *starts = raster->row_starts.at;
    if (y == 0) {
        return starts[1];
    }
    int count = 0;
    const mg_run *above = &raster->runs.at[starts[y - 1]];
    for (int i = starts[y]; i < starts[y + 1]; i++) {
        const mg_run *run = &raster->runs.at[i];
        bool goes_on = above->label == run->label;
        while (above->end < run->end) {
            goes_on |= (++above)->label == run->label;
        }
        above += above->end == run->end;
        count += !goes_on;
    }
    return count;
}

static mg_color color_of(const mg_scan *scan, const mg_run *run)
{
    return run->label == MG_NONE ? MG_NO_COLOR : scan->paints.at[run->label].color;
}

/* Black, white and unpainted ground are a photograph's frame and its glare. They count only where
 * no more than a line parts them from other flat colour, as the land of an outlined map does. */
static void measure_row(mg_grain *grain, const mg_scan *scan, int y)
{
    const mg_raster *raster = &scan->raster;
    mg_color previous = MG_NO_COLOR;
    int last_flat_end = -raster->width;
    int painted = 0;
    int flat = 0;
    for (int i = raster->row_starts.at[y]; i < raster->row_starts.at[y + 1]; i++) {
        const mg_run *run = &raster->runs.at[i];
        mg_color color = color_of(scan, run);
        int length = mg_run_length(run);
        bool is_paint = color != MG_NO_COLOR && color != MG_BLACK && color != MG_WHITE;
        bool may_be_short = length >= SHORT_RUN && (is_paint || grain->has_ink);
        bool is_flat =
            length >= LONG_RUN || (may_be_short && mg_color_distance(color, previous) > SHARP_EDGE);
        if (is_paint || (is_flat && run->start - last_flat_end <= LONG_RUN)) {
            painted += length;
            flat += is_flat ? length : 0;
        }
        last_flat_end = is_flat ? run->end : last_flat_end;
        previous = color;
    }
    grain->band.painted_pixels += painted;
    grain->band.flat_pixels += flat;
}

static void end_band(mg_grain *grain)
{
    if (grain->band.flat_pixels * PIXELS_TO_A_FLAT_ONE < grain->band.painted_pixels) {
        grain->grainy_patches += grain->band.patches;
    }
    grain->band = (struct mg_band_grain){0};
}

/* Whether most pieces are fragments. In paint, however small its shapes, most are a whole one. */
static mapgen_status is_fragmented(mg_scan *scan, bool *is_so)
{
    bool *solid;
    mg_pieces pieces;
    MG_TRY(MG_NEW(&scan->pool, solid, scan->paints.count));
    MG_TRY(mg_pieces_find(&scan->pool, &pieces, &scan->raster, false));
    mg_find_solid_labels(&scan->raster, solid);
    int shapes = 0;
    for (int i = 0; i < scan->paints.count; i++) {
        shapes += solid[i];
    }
    *is_so = pieces.count > PIECES_TO_A_SHAPE * shapes;
    mg_pieces_release(&scan->pool, &pieces);
    mg_release(&scan->pool, solid);
    return MAPGEN_OK;
}

static mapgen_status is_photograph(const mg_grain *grain, mg_scan *scan, int y, bool *is_one)
{
    bool is_suspect = !grain->is_allowed && scan->paints.count >= FEWEST_COLORS &&
                      grain->grainy_patches >= FEWEST_GRAINY_PATCHES &&
                      grain->grainy_patches > grain->patches / 2;
    *is_one = is_suspect && grain->grainy_patches >= GRAINY_PATCHES_BEYOND_DOUBT;
    if (is_suspect && !*is_one && y == scan->raster.height - 1) {
        return is_fragmented(scan, is_one);
    }
    return MAPGEN_OK;
}

mapgen_status mg_grain_judge_row(mg_grain *grain, mg_scan *scan, int y, mapgen_report *report)
{
    int patches = count_patches(&scan->raster, y);
    grain->patches += patches;
    grain->band.patches += patches;
    /* A band with this much flat colour cannot turn out grainy. */
    if (grain->band.flat_pixels * PIXELS_TO_A_FLAT_ONE < scan->raster.width * BAND_ROWS) {
        measure_row(grain, scan, y);
    }
    if ((y + 1) % BAND_ROWS == 0 || y == scan->raster.height - 1) {
        end_band(grain);
    }
    bool is_one;
    MG_TRY(is_photograph(grain, scan, y, &is_one));
    if (is_one) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "photographic-layer",
                       "%s: looks like a photograph or a dithered picture: its colours lie in at "
                       "least %d small patches, with little flat colour between. Paint each shape "
                       "in one flat colour, up to the limit of %d, on a layer of its own above "
                       "the picture. If every pixel is meant, put \"repair\": false in map.json.",
                       scan->label, grain->patches, MAPGEN_MAX_COLORS);
    }
    if (grain->patches > MOST_PATCHES) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "too-many-patches",
                       "%s: has more than %d patches of colour, the limit for a layer. It may be "
                       "a photograph or a pattern; paint each shape in one flat colour.",
                       scan->label, MOST_PATCHES);
    }
    return MAPGEN_OK;
}
