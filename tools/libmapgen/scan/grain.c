#include "scan/grain.h"

#include "scan/pieces.h"

#include <stdlib.h>

enum {
    MOST_PATCHES = 5000000,

    /* A run is flat colour if it is long, or if it is shorter but starts at a sharp edge. */
    LONG_RUN = 16,
    SHORT_RUN = 5,
    SHARP_EDGE = 12 * 257,
    PIXELS_TO_A_FLAT_ONE = 4, /* with more than this, a row is grainy */

    /* Less than these is cheap to build, or a pattern, or a map of many tiny shapes. */
    FEWEST_GRAINY_PATCHES = 30000,
    FEWEST_COLORS = 9,
    PATCHES_TO_A_SHAPE = 3,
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

static bool differ_sharply(mg_color a, mg_color b)
{
    for (int channel = 0; channel < 3; channel++, a >>= 16, b >>= 16) {
        if (abs((uint16_t)a - (uint16_t)b) > SHARP_EDGE) {
            return true;
        }
    }
    return false;
}

/* Black and white are left out, since they are a photograph's frame and its glare. */
static bool is_grainy(const mg_scan *scan, int y)
{
    const mg_raster *raster = &scan->raster;
    int painted = 0;
    int flat = 0;
    mg_color previous = MG_NO_COLOR;
    for (int i = raster->row_starts.at[y]; i < raster->row_starts.at[y + 1]; i++) {
        mg_color color = color_of(scan, &raster->runs.at[i]);
        int length = mg_run_length(&raster->runs.at[i]);
        if (color != MG_NO_COLOR && color != MG_BLACK && color != MG_WHITE) {
            bool is_flat =
                length >= LONG_RUN || (length >= SHORT_RUN && differ_sharply(color, previous));
            painted += length;
            flat += is_flat ? length : 0;
        }
        if (flat * PIXELS_TO_A_FLAT_ONE >= raster->width) {
            return false;
        }
        previous = color;
    }
    return flat * PIXELS_TO_A_FLAT_ONE < painted;
}

static mapgen_status count_solid_colors(mg_scan *scan, int *count)
{
    bool *solid;
    MG_TRY(MG_NEW(&scan->pool, solid, scan->paints.count));
    mg_find_solid_labels(&scan->raster, solid);
    for (int i = 0; i < scan->paints.count; i++) {
        *count += solid[i];
    }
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
        int shapes = 0;
        MG_TRY(count_solid_colors(scan, &shapes));
        *is_one = grain->patches > PATCHES_TO_A_SHAPE * shapes;
    }
    return MAPGEN_OK;
}

mapgen_status mg_grain_judge_row(mg_grain *grain, mg_scan *scan, int y, mapgen_report *report)
{
    int patches = count_patches(&scan->raster, y);
    grain->patches += patches;
    grain->grainy_patches += patches > 0 && is_grainy(scan, y) ? patches : 0;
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
