#include "model/shape.h"

#include <string.h>

enum {
    WKB_LITTLE_ENDIAN = 1,
    WKB_COUNT_SIZE = 4
};

static mg_span rings_of(const mapgen_shape *shape, int polygon)
{
    return shape->outlines->polygons.at[shape->polygons.first + polygon];
}

/* Each side starts where the one before it ended, and the first point is repeated at the end. */
static size_t count_points(const mapgen_shape *shape, int ring)
{
    mg_span sides = shape->outlines->rings.at[ring];
    size_t count = 1;
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        const mg_arc *arc = mg_side_arc(mg_shown_mesh(shape->map), shape->outlines->sides.at[i]);
        count += (size_t)arc->point_count - 1;
    }
    return count;
}

/* ---- Points ---- */

size_t mapgen_shape_polygon_count(const mapgen_shape *shape)
{
    return (size_t)shape->polygons.count;
}

size_t mapgen_shape_ring_count(const mapgen_shape *shape, size_t polygon)
{
    if (polygon >= mapgen_shape_polygon_count(shape)) {
        return 0;
    }
    return (size_t)rings_of(shape, (int)polygon).count;
}

static void copy_points(const mapgen_shape *shape, int ring, mapgen_point *points)
{
    const mg_mesh *mesh = mg_shown_mesh(shape->map);
    double scale = mg_shown_scale(shape->map);
    mg_span sides = shape->outlines->rings.at[ring];
    for (int i = 0; i < sides.count; i++) {
        mg_side side = shape->outlines->sides.at[sides.first + i];
        for (int p = i == 0 ? 0 : 1; p < mg_side_arc(mesh, side)->point_count; p++) {
            mg_point point = mg_side_point(mesh, side, p);
            *points++ = (mapgen_point){point.x / scale, point.y / scale};
        }
    }
}

size_t mapgen_shape_ring(const mapgen_shape *shape, size_t polygon, size_t ring,
                         mapgen_point *points, size_t capacity)
{
    if (ring >= mapgen_shape_ring_count(shape, polygon)) {
        return 0;
    }
    int index = rings_of(shape, (int)polygon).first + (int)ring;
    size_t count = count_points(shape, index);
    if (count <= capacity) {
        copy_points(shape, index, points);
    }
    return count;
}

/* ---- Well-known binary ---- */

size_t mg_wkb_size(const mapgen_shape *shape)
{
    size_t size = MG_WKB_HEADER_SIZE;
    for (int polygon = 0; polygon < shape->polygons.count; polygon++) {
        mg_span rings = rings_of(shape, polygon);
        size += MG_WKB_HEADER_SIZE;
        for (int ring = rings.first; ring < rings.first + rings.count; ring++) {
            size += WKB_COUNT_SIZE + MG_WKB_POINT_SIZE * count_points(shape, ring);
        }
    }
    return size;
}

/* Each `put` function returns the end of what it wrote. */
static unsigned char *put_little_endian(unsigned char *at, uint64_t bits, size_t size)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bits = __builtin_bswap64(bits);
#endif
    memcpy(at, &bits, size);
    return at + size;
}

static unsigned char *put_uint32(unsigned char *at, uint32_t value)
{
    return put_little_endian(at, value, sizeof value);
}

static unsigned char *put_double(unsigned char *at, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return put_little_endian(at, bits, sizeof bits);
}

unsigned char *mg_wkb_put_header(unsigned char *at, uint32_t type, int part_count)
{
    *at++ = WKB_LITTLE_ENDIAN;
    at = put_uint32(at, type);
    return put_uint32(at, (uint32_t)part_count);
}

unsigned char *mg_wkb_put_point(unsigned char *at, mg_place place)
{
    return put_double(put_double(at, place.x), place.y);
}

/* Writes the side's points from the `first` on. */
static unsigned char *put_side(unsigned char *at, const mapgen_map *map, mg_side side, int first,
                               bool y_up)
{
    /* Copies, which the compiler need not read again after each byte that is written. */
    const mg_arc arc = *mg_side_arc(mg_shown_mesh(map), side);
    const mg_point *points = mg_shown_mesh(map)->points.at + arc.first_point;
    int height = map->height * mg_shown_scale(map);
    double scale = mg_shown_scale(map);
    for (int i = first; i < arc.point_count; i++) {
        mg_point point = points[side % 2 ? arc.point_count - 1 - i : i];
        mg_place place = {point.x, y_up ? height - point.y : point.y};
        at =
            mg_wkb_put_point(at, scale == 1 ? place : (mg_place){place.x / scale, place.y / scale});
    }
    return at;
}

/* A ring's arcs lie far apart in memory, so it is faster to ask for all of them at once. */
static void prefetch_points(const mg_mesh *mesh, const mg_side *sides, int count)
{
    enum {
        POINTS_IN_CACHE_LINE = 64 / sizeof(mg_point)
    };
    for (int i = 0; i < count; i++) {
        const mg_arc *arc = mg_side_arc(mesh, sides[i]);
        for (int p = 0; p < arc->point_count; p += POINTS_IN_CACHE_LINE) {
            __builtin_prefetch(&mesh->points.at[arc->first_point + p]);
        }
    }
}

/* Turning y over would reverse the ring's direction, so with `y_up` it is walked backwards. */
static unsigned char *put_ring(unsigned char *at, const mapgen_shape *shape, int ring, bool y_up)
{
    mg_span span = shape->outlines->rings.at[ring];
    const mg_side *sides = shape->outlines->sides.at + span.first;
    prefetch_points(mg_shown_mesh(shape->map), sides, span.count);
    at = put_uint32(at, (uint32_t)count_points(shape, ring));
    for (int i = 0; i < span.count; i++) {
        mg_side side = y_up ? mg_side_opposite(sides[span.count - 1 - i]) : sides[i];
        at = put_side(at, shape->map, side, i == 0 ? 0 : 1, y_up);
    }
    return at;
}

void mg_wkb_write(const mapgen_shape *shape, bool y_up, unsigned char *bytes)
{
    unsigned char *at = mg_wkb_put_header(bytes, MG_WKB_MULTIPOLYGON, shape->polygons.count);
    for (int polygon = 0; polygon < shape->polygons.count; polygon++) {
        mg_span rings = rings_of(shape, polygon);
        at = mg_wkb_put_header(at, MG_WKB_POLYGON, rings.count);
        for (int ring = rings.first; ring < rings.first + rings.count; ring++) {
            at = put_ring(at, shape, ring, y_up);
        }
    }
}

size_t mapgen_shape_wkb(const mapgen_shape *shape, void *bytes, size_t capacity)
{
    size_t size = mg_wkb_size(shape);
    if (size <= capacity) {
        mg_wkb_write(shape, false, bytes);
    }
    return size;
}
