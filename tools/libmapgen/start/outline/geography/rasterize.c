/* A scanline fill that gives runs. The raster has nine cells for each pixel of the map, which would
 * take gigabytes as the array that GDAL's rasteriser fills. */
#include "start/outline/geography/rasterize.h"

#include "base/buckets.h"

#include <math.h>

typedef struct crossing {
    int row;
    double longitude;
} crossing;

typedef struct span_fill {
    uint16_t start, end;
    int feature;
} span_fill;

typedef struct rasterizer {
    mg_pool *pool;
    const mg_geography *geography;
    mg_bounds box;
    int width, height;
    int64_t crossings_seen;
    MG_ARRAY(crossing) crossings; /* of one part */
    MG_ARRAY(span_fill) fills;
    mg_ints row_of_fill;
} rasterizer;

typedef struct ranked_part {
    bool is_chosen;
    double size;
    int part;
} ranked_part;

static int compare_parts(const void *first, const void *second)
{
    const ranked_part *a = first;
    const ranked_part *b = second;
    if (a->is_chosen != b->is_chosen) {
        return a->is_chosen - b->is_chosen;
    }
    return a->size != b->size ? MG_COMPARE(b->size, a->size) : a->part - b->part;
}

static int compare_crossings(const void *first, const void *second)
{
    const crossing *a = first;
    const crossing *b = second;
    return a->row != b->row ? a->row - b->row : MG_COMPARE(a->longitude, b->longitude);
}

/* The first of `count` cells whose middle is at or past that share of the way. */
static int first_cell(double share, int count)
{
    return (int)fmax(0, fmin(count, ceil(share * count - 0.5)));
}

static mapgen_status cross_rows(rasterizer *job, mg_place a, mg_place b)
{
    mg_place upper = a.y > b.y ? a : b;
    mg_place lower = a.y > b.y ? b : a;
    double span = job->box.top - job->box.bottom;
    int end = first_cell((job->box.top - lower.y) / span, job->height);
    for (int row = first_cell((job->box.top - upper.y) / span, job->height); row < end; row++) {
        double latitude = job->box.top - (row + 0.5) * span / job->height;
        double longitude =
            upper.x + (lower.x - upper.x) * (upper.y - latitude) / (upper.y - lower.y);
        MG_TRY(MG_PUSH(job->pool, &job->crossings, (crossing){row, longitude}));
    }
    bool is_too_long =
        job->crossings.count > MAPGEN_MAX_RUNS || job->crossings_seen >= MAPGEN_MAX_RUNS;
    return is_too_long ? MAPGEN_OVER_LIMIT : MAPGEN_OK;
}

static mapgen_status add_fills(rasterizer *job, int feature, double shift)
{
    double span = job->box.right - job->box.left;
    for (int i = 0; i + 1 < job->crossings.count; i += 2) {
        const crossing *pair = &job->crossings.at[i];
        int start = first_cell((pair[0].longitude + shift - job->box.left) / span, job->width);
        int end = first_cell((pair[1].longitude + shift - job->box.left) / span, job->width);
        if (start < end) {
            MG_TRY(MG_PUSH(job->pool, &job->fills,
                           (span_fill){(uint16_t)start, (uint16_t)end, feature}));
            MG_TRY(MG_PUSH(job->pool, &job->row_of_fill, pair->row));
        }
    }
    return MAPGEN_OK;
}

/* A part is filled once for each multiple of 360 degrees that moves it into the box. */
static mapgen_status fill_part(rasterizer *job, const mg_geo_part *part)
{
    int first_turn = (int)fmax(-4, ceil((job->box.left - part->box.right) / 360));
    int last_turn = (int)fmin(4, floor((job->box.right - part->box.left) / 360));
    job->crossings.count = 0;
    for (int r = 0; r < part->ring_count && first_turn <= last_turn; r++) {
        mg_geo_ring ring = job->geography->rings.at[part->first_ring + r];
        const mg_place *points = &job->geography->points.at[ring.first];
        for (int i = 0; i < ring.count; i++) {
            MG_TRY(cross_rows(job, points[i], points[(i + 1) % ring.count]));
        }
    }
    job->crossings_seen += job->crossings.count;
    MG_SORT(&job->crossings, compare_crossings);
    for (int turn = first_turn; turn <= last_turn; turn++) {
        MG_TRY(add_fills(job, part->feature, 360.0 * turn));
    }
    return MAPGEN_OK;
}

static mapgen_status fill_parts(rasterizer *job)
{
    const mg_geography *geography = job->geography;
    ranked_part *order;
    MG_TRY(MG_NEW(job->pool, order, geography->parts.count));
    for (int i = 0; i < geography->parts.count; i++) {
        const mg_geo_part *part = &geography->parts.at[i];
        order[i] = (ranked_part){geography->features.at[part->feature].is_chosen, part->size, i};
    }
    mg_sort(order, geography->parts.count, sizeof *order, compare_parts);
    for (int i = 0; i < geography->parts.count; i++) {
        MG_TRY(fill_part(job, &geography->parts.at[order[i].part]));
    }
    return MAPGEN_OK;
}

static mapgen_status paint_fills(const rasterizer *job, mg_raster *raster)
{
    mg_buckets rows;
    int *labels;
    MG_TRY(mg_buckets_fill(job->pool, &rows, job->row_of_fill.at, job->fills.count, job->height));
    MG_TRY(MG_NEW(job->pool, labels, job->width));
    MG_TRY(mg_raster_begin(job->pool, raster, job->width, job->height));
    for (int row = 0; row < job->height; row++) {
        mg_fill_labels(labels, job->width, WATER);
        for (int i = rows.starts[row]; i < rows.starts[row + 1]; i++) {
            span_fill each = job->fills.at[rows.items[i]];
            mg_fill_labels(labels + each.start, each.end - each.start, each.feature);
        }
        MG_TRY(mg_raster_add_row(job->pool, raster, labels));
    }
    return MAPGEN_OK;
}

mapgen_status mg_rasterize_features(mg_pool *pool, mg_feature_raster *raster,
                                    const mg_geography *geography, int width, int height,
                                    mapgen_report *report)
{
    rasterizer job = {pool, geography, raster->box, width, .height = height};
    mapgen_status status = fill_parts(&job);
    if (status != MAPGEN_OVER_LIMIT) {
        return status == MAPGEN_OK ? paint_fills(&job, &raster->features) : status;
    }
    return MG_FAIL(report, status, "too-many-runs",
                   "The polygons' outlines are too long to draw at this size. Give a smaller "
                   "--size or --extent, or simplify them first, as with ogr2ogr -simplify.");
}
