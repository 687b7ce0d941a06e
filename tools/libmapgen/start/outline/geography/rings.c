/* Polygons as plain rings of degrees that never jump at the antimeridian. */
#include "start/outline/geography/geography.h"

#include <geos_c.h>
#include <math.h>

/* A world may stop this many degrees short of its edges. */
static const double widest_seam = 0.25;

/* An edge from -180 to 180 between two that run north or south is meant as it is written: it is
 * the side of a box round the world, or Antarctica's edge along the pole. */
static bool spans_the_world(const mg_place *points, int count, int from)
{
    mg_place before = points[(from + count - 1) % count];
    mg_place start = points[from];
    mg_place end = points[(from + 1) % count];
    mg_place after = points[(from + 2) % count];
    return fabs(end.x - start.x) >= 360 - 2 * widest_seam &&
           fabs(remainder(before.x - start.x, 360)) < 1e-6 &&
           fabs(remainder(after.x - end.x, 360)) < 1e-6 &&
           (before.y - start.y) * (after.y - end.y) > 0;
}

/* A box is drawn from its west edge to its east edge, however far apart they are. */
static bool is_wide_box(const mg_place *points, int count)
{
    bool is_box = count == 4;
    for (int i = 0; is_box && i < count; i++) {
        mg_place next = points[(i + 1) % count];
        is_box =
            (points[i].x == next.x || points[i].y == next.y) && fabs(next.x - points[i].x) < 270;
    }
    return is_box;
}

/* Each edge goes the short way round. A ring that then circles the Earth is closed at a pole. */
static mapgen_status add_unwrapped(mg_pool *pool, mg_geo_points *into, const mg_geo_points *ring)
{
    bool is_literal = is_wide_box(ring->at, ring->count);
    double shift = 0;
    double latitudes = 0;
    for (int i = 0; i < ring->count; i++) {
        mg_place at = ring->at[i];
        double step = ring->at[(i + 1) % ring->count].x - at.x;
        MG_TRY(MG_PUSH(pool, into, (mg_place){at.x + shift, at.y}));
        latitudes += at.y;
        if (fabs(step) > 180 && !is_literal && !spans_the_world(ring->at, ring->count, i)) {
            shift -= copysign(360, step);
        }
    }
    if (shift == 0) {
        return MAPGEN_OK;
    }
    mg_place first = ring->at[0];
    double pole = copysign(90, latitudes);
    MG_TRY(MG_PUSH(pool, into, (mg_place){first.x + shift, first.y}));
    MG_TRY(MG_PUSH(pool, into, (mg_place){first.x + shift, pole}));
    return MG_PUSH(pool, into, (mg_place){first.x, pole});
}

/* Leaves out repeated points, the closing one among them. */
static mapgen_status copy_distinct(mg_pool *pool, mg_geo_points *points, const mg_place *ring,
                                   int count)
{
    points->count = 0;
    mg_place previous = {NAN, NAN};
    for (int i = 0; i < count; i++) {
        mg_place at = ring[i];
        if (isfinite(at.x + at.y) && (at.x != previous.x || at.y != previous.y)) {
            MG_TRY(MG_PUSH(pool, points, at));
            previous = at;
        }
    }
    if (points->count > 0 && points->at[0].x == previous.x && points->at[0].y == previous.y) {
        points->count--;
    }
    return MAPGEN_OK;
}

static void measure_shell(mg_geo_part *part, const mg_place *points, int count)
{
    mg_bounds box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    double twice_area = 0;
    for (int i = 0; i < count; i++) {
        mg_place at = points[i];
        mg_place next = points[(i + 1) % count];
        box = mg_bounds_with(box, at);
        twice_area += (next.x - at.x) * (at.y + next.y - 2 * points[0].y);
    }
    part->box = box;
    part->size = fabs(twice_area) / 2 * cos((box.bottom + box.top) / 2 * M_PI / 180);
}

static void move_hole_into(const mg_geo_part *part, mg_place *points, int count)
{
    double turns = round(((part->box.left + part->box.right) / 2 - points[0].x) / 360);
    for (int i = 0; i < count; i++) {
        points[i].x += 360 * turns;
    }
}

mapgen_status mg_geography_add_ring(mg_geography *geography, const mg_place *points, int count,
                                    bool is_shell)
{
    mg_pool *pool = geography->pool;
    MG_TRY(copy_distinct(pool, &geography->ring, points, count));
    bool has_area = geography->ring.count >= 3;
    if (is_shell) {
        geography->has_shell = has_area;
    }
    if (!has_area || !geography->has_shell) {
        return MAPGEN_OK;
    }
    mg_geo_ring ring = {.first = geography->points.count};
    MG_TRY(add_unwrapped(pool, &geography->points, &geography->ring));
    ring.count = geography->points.count - ring.first;
    mg_place *added = &geography->points.at[ring.first];
    if (is_shell) {
        mg_geo_part part = {geography->features.count, geography->rings.count, .ring_count = 1};
        measure_shell(&part, added, ring.count);
        MG_TRY(MG_PUSH(pool, &geography->parts, part));
    } else {
        mg_geo_part *part = &geography->parts.at[geography->parts.count - 1];
        part->ring_count++;
        move_hole_into(part, added, ring.count);
    }
    return MG_PUSH(pool, &geography->rings, ring);
}

/* The caller owns the result, which is NULL when memory runs out. */
static GEOSGeometry *make_ring(GEOSContextHandle_t geos, const mg_geography *geography, int index)
{
    mg_geo_ring ring = geography->rings.at[index];
    GEOSCoordSequence *points = GEOSCoordSeq_create_r(geos, (unsigned)ring.count + 1, 2);
    for (int i = 0; points && i <= ring.count; i++) {
        mg_place at = geography->points.at[ring.first + i % ring.count];
        GEOSCoordSeq_setXY_r(geos, points, (unsigned)i, at.x, at.y);
    }
    return points ? GEOSGeom_createLinearRing_r(geos, points) : NULL;
}

static mapgen_status validate_part(mg_pool *pool, GEOSContextHandle_t geos,
                                   const mg_geography *geography, const mg_geo_part *part,
                                   bool *is_valid)
{
    GEOSGeometry **rings;
    MG_TRY(MG_NEW(pool, rings, part->ring_count));
    for (int made = 0; made < part->ring_count; made++) {
        rings[made] = make_ring(geos, geography, part->first_ring + made);
        if (!rings[made]) {
            while (made > 0) {
                GEOSGeom_destroy_r(geos, rings[--made]);
            }
            return MAPGEN_NO_MEMORY;
        }
    }
    /* The polygon takes over the rings. */
    GEOSGeometry *polygon =
        GEOSGeom_createPolygon_r(geos, rings[0], rings + 1, (unsigned)part->ring_count - 1);
    if (!polygon) {
        return MAPGEN_NO_MEMORY;
    }
    *is_valid = GEOSisValid_r(geos, polygon) == 1;
    GEOSGeom_destroy_r(geos, polygon);
    return MAPGEN_OK;
}

mapgen_status mg_feature_is_valid(const mg_geography *geography, const mg_geo_feature *feature,
                                  bool *is_valid)
{
    GEOSContextHandle_t geos = GEOS_init_r();
    if (!geos) {
        return MAPGEN_NO_MEMORY;
    }
    mg_pool pool = {0};
    mapgen_status status = MAPGEN_OK;
    *is_valid = true;
    for (int i = 0; i < feature->part_count && *is_valid && status == MAPGEN_OK; i++) {
        const mg_geo_part *part = &geography->parts.at[feature->first_part + i];
        status = validate_part(&pool, geos, geography, part, is_valid);
    }
    mg_pool_clear(&pool);
    GEOS_finish_r(geos);
    return status;
}

static double stretched(double value, double furthest, double edge)
{
    bool stops_short = fabs(furthest) <= fabs(edge) && fabs(furthest - edge) <= widest_seam;
    return stops_short && fabs(value - furthest) < 1e-6 ? edge : value;
}

void mg_geography_close_seams(mg_geography *geography)
{
    mg_bounds all = {0};
    for (int i = 0; i < geography->parts.count; i++) {
        mg_bounds box = geography->parts.at[i].box;
        all = (mg_bounds){fmin(all.left, box.left), fmin(all.bottom, box.bottom),
                          fmax(all.right, box.right), fmax(all.top, box.top)};
    }
    if (all.right - all.left < 360 - 2 * widest_seam) {
        return;
    }
    for (int i = 0; i < geography->points.count; i++) {
        mg_place *at = &geography->points.at[i];
        at->x = stretched(stretched(at->x, all.left, -180), all.right, 180);
        at->y = stretched(stretched(at->y, all.bottom, -90), all.top, 90);
    }
    for (int i = 0; i < geography->parts.count; i++) {
        mg_geo_ring shell = geography->rings.at[geography->parts.at[i].first_ring];
        measure_shell(&geography->parts.at[i], &geography->points.at[shell.first], shell.count);
    }
}
