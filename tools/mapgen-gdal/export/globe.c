/* Longitudes end at ±180°, and a polygon may not. Each ring is unrolled so that it has no jump,
 * and what then lies beyond either end is cut off and moved back by whole turns.
 *
 * A function here takes over each geometry that it is given, and passes on NULL for a failure. */
#include "gis.h"

#include <math.h>

static const double tolerance = 1e-8; /* of a degree */

double round_degrees(double degrees)
{
    return round(degrees * 1e7) / 1e7;
}

/* NOLINTNEXTLINE(misc-no-recursion): GEOS nests collections two deep at most */
static void add_parts(OGRGeometryH polygons, OGRGeometryH geometry)
{
    if (wkbFlatten(OGR_G_GetGeometryType(geometry)) == wkbPolygon) {
        if (!OGR_G_IsEmpty(geometry)) {
            OGR_G_AddGeometry(polygons, geometry);
        }
        return;
    }
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++) {
        add_parts(polygons, OGR_G_GetGeometryRef(geometry, i));
    }
}

/* Adds the polygons of `geometry`, and drops its lines and points. */
static OGRGeometryH joined(OGRGeometryH polygons, OGRGeometryH geometry)
{
    if (polygons && geometry) {
        add_parts(polygons, geometry);
        OGR_G_DestroyGeometry(geometry);
        return polygons;
    }
    OGR_G_DestroyGeometry(polygons);
    OGR_G_DestroyGeometry(geometry);
    return NULL;
}

static OGRGeometryH no_polygons(void)
{
    return OGR_G_CreateGeometry(wkbMultiPolygon);
}

static OGRGeometryH passed_through(OGRGeometryH (*step)(OGRGeometryH), OGRGeometryH polygons)
{
    if (!polygons || OGR_G_IsEmpty(polygons)) {
        return polygons;
    }
    OGRGeometryH result = joined(no_polygons(), step(polygons));
    OGR_G_DestroyGeometry(polygons);
    return result;
}

/* Gives how far the ring has gone when it closes: a turn east or west round a pole, or else 0. */
static double unroll(OGRGeometryH ring)
{
    double before = OGR_G_GetX(ring, 0);
    for (int i = 1; i < OGR_G_GetPointCount(ring); i++) {
        double x = OGR_G_GetX(ring, i);
        before = x + 360 * round((before - x) / 360);
        OGR_G_SetPoint_2D(ring, i, before, OGR_G_GetY(ring, i));
    }
    return 360 * round((before - OGR_G_GetX(ring, 0)) / 360);
}

static OGRGeometryH polygon_of(OGRGeometryH ring)
{
    OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
    OGR_G_AddGeometryDirectly(polygon, ring);
    OGR_G_CloseRings(polygon);
    return polygon;
}

static OGRGeometryH whole_world(void)
{
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
    for (int corner = 0; corner < 4; corner++) {
        OGR_G_AddPoint_2D(ring, corner == 1 || corner == 2 ? 180 : -180, corner < 2 ? -90 : 90);
    }
    return polygon_of(ring);
}

/* The ring is borrowed. */
static OGRGeometryH shifted(OGRGeometryH ring, double shift)
{
    OGRGeometryH copy = OGR_G_CreateGeometry(wkbLinearRing);
    for (int i = 0; i < OGR_G_GetPointCount(ring); i++) {
        OGR_G_AddPoint_2D(copy, round_degrees(OGR_G_GetX(ring, i) + shift), OGR_G_GetY(ring, i));
    }
    return copy;
}

/* Starts a ring that goes round a pole at its point nearest that pole, from which a meridian
 * reaches the pole without crossing it, and closes it along the edge of the world. */
static OGRGeometryH closed_over_pole(OGRGeometryH ring, double travel, double pole)
{
    int count = OGR_G_GetPointCount(ring) - 1;
    int nearest = 0;
    for (int i = 1; i < count; i++) {
        nearest = OGR_G_GetY(ring, i) * pole > OGR_G_GetY(ring, nearest) * pole ? i : nearest;
    }
    OGRGeometryH closed = OGR_G_CreateGeometry(wkbLinearRing);
    for (int i = nearest; i <= nearest + count; i++) {
        OGR_G_AddPoint_2D(closed, OGR_G_GetX(ring, i % count) + (i < count ? 0 : travel),
                          OGR_G_GetY(ring, i % count));
    }
    OGR_G_AddPoint_2D(closed, OGR_G_GetX(ring, nearest) + travel, pole);
    OGR_G_AddPoint_2D(closed, OGR_G_GetX(ring, nearest), pole);
    OGR_G_DestroyGeometry(ring);
    return closed;
}

/* The parts of the world that a ring encloses. They lie on a shell's left and on a hole's right. */
static OGRGeometryH enclosed_by(OGRGeometryH ring, bool is_shell)
{
    double travel = unroll(ring);
    if (travel != 0) {
        ring = closed_over_pole(ring, travel, (travel > 0) == is_shell ? 90 : -90);
    }
    OGREnvelope box;
    OGR_G_GetEnvelope(ring, &box);
    OGRGeometryH world = whole_world();
    OGRGeometryH parts = no_polygons();
    int last_turn = (int)floor((box.MaxX - tolerance + 180) / 360);
    for (int turn = (int)floor((box.MinX + tolerance + 180) / 360); turn <= last_turn; turn++) {
        OGRGeometryH part =
            passed_through(OGR_G_MakeValid, polygon_of(shifted(ring, -360.0 * turn)));
        parts = joined(parts, part ? OGR_G_Intersection(part, world) : NULL);
        OGR_G_DestroyGeometry(part);
    }
    OGR_G_DestroyGeometry(world);
    OGR_G_DestroyGeometry(ring);
    return parts;
}

/* The polygon is borrowed. */
static OGRGeometryH cut_polygon(OGRGeometryH polygon)
{
    OGRGeometryH shell = enclosed_by(shifted(OGR_G_GetGeometryRef(polygon, 0), 0), true);
    OGRGeometryH holes = no_polygons();
    for (int i = 1; i < OGR_G_GetGeometryCount(polygon); i++) {
        holes = joined(holes, enclosed_by(shifted(OGR_G_GetGeometryRef(polygon, i), 0), false));
    }
    shell = passed_through(OGR_G_UnionCascaded, shell);
    holes = passed_through(OGR_G_UnionCascaded, holes);
    OGRGeometryH rest = shell && holes ? OGR_G_Difference(shell, holes) : NULL;
    OGR_G_DestroyGeometry(shell);
    OGR_G_DestroyGeometry(holes);
    return rest;
}

/* Twice the area, which is positive if the ring runs anticlockwise. The ring is borrowed. */
static double signed_area(OGRGeometryH ring)
{
    double sum = 0;
    double base = OGR_G_GetY(ring, 0);
    for (int i = 1; i < OGR_G_GetPointCount(ring); i++) {
        sum += (OGR_G_GetX(ring, i - 1) - OGR_G_GetX(ring, i)) *
               (OGR_G_GetY(ring, i - 1) - base + OGR_G_GetY(ring, i) - base);
    }
    return sum;
}

static void wind_rings(OGRGeometryH polygon)
{
    for (int i = 0; i < OGR_G_GetGeometryCount(polygon); i++) {
        OGRGeometryH ring = OGR_G_GetGeometryRef(polygon, i);
        if ((signed_area(ring) > 0) == (i == 0)) {
            continue;
        }
        for (int a = 0, b = OGR_G_GetPointCount(ring) - 1; a < b; a++, b--) {
            mg_place first = {OGR_G_GetX(ring, a), OGR_G_GetY(ring, a)};
            OGR_G_SetPoint_2D(ring, a, OGR_G_GetX(ring, b), OGR_G_GetY(ring, b));
            OGR_G_SetPoint_2D(ring, b, first.x, first.y);
        }
    }
}

bool fit_to_globe(OGRGeometryH *shape)
{
    CPLPushErrorHandler(CPLQuietErrorHandler); /* an invalid polygon is a warning */
    OGREnvelope box;
    OGR_G_GetEnvelope(*shape, &box);
    if (box.MaxX - box.MinX > 180 || !OGR_G_IsValid(*shape)) {
        OGRGeometryH parts = no_polygons();
        for (int i = 0; i < OGR_G_GetGeometryCount(*shape); i++) {
            parts = joined(parts, cut_polygon(OGR_G_GetGeometryRef(*shape, i)));
        }
        OGR_G_DestroyGeometry(*shape);
        *shape = passed_through(OGR_G_UnionCascaded, parts);
    }
    CPLPopErrorHandler();
    for (int i = 0; *shape && i < OGR_G_GetGeometryCount(*shape); i++) {
        wind_rings(OGR_G_GetGeometryRef(*shape, i));
    }
    return *shape != NULL;
}
