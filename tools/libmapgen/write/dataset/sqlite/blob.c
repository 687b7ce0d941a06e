#include "write/dataset/sqlite/blob.h"

#include <string.h>

enum {
    HEADER_SIZE = 8,
    LITTLE_ENDIAN_FLAG = 1,
    EMPTY_FLAG = 16,
    WKB_POLYGON = 3,
    WKB_MULTIPOLYGON = 6,
    WKB_START_SIZE = 9, /* the byte order, the type and a count */
    POINT_SIZE = 16
};

/* The `put` functions write into room that is already reserved. */
static void put_bytes(mg_blob *blob, const void *bytes, int size)
{
    memcpy(blob->at + blob->count, bytes, (size_t)size);
    blob->count += size;
}

/* Lowest byte first. Compilers make one store of this. */
static void put_uint32(mg_blob *blob, uint32_t bits)
{
    const uint8_t bytes[] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                             (uint8_t)(bits >> 24)};
    put_bytes(blob, bytes, sizeof bytes);
}

static void put_int(mg_blob *blob, int value)
{
    put_uint32(blob, (uint32_t)value);
}

static void put_double(mg_blob *blob, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_uint32(blob, (uint32_t)bits);
    put_uint32(blob, (uint32_t)(bits >> 32));
}

static mapgen_status start_geometry(mg_blob *blob, mg_pool *pool, int type, int count)
{
    MG_TRY(MG_RESERVE(pool, blob, WKB_START_SIZE));
    blob->at[blob->count++] = LITTLE_ENDIAN_FLAG;
    put_int(blob, type);
    put_int(blob, count);
    return MAPGEN_OK;
}

static mapgen_status encode_ring(mg_blob *blob, mg_rows *rows, const mg_outlines *outlines,
                                 int ring)
{
    MG_TRY(mg_rows_trace_ring(rows, outlines, ring));
    const mg_points points = rows->ring;
    MG_TRY(MG_RESERVE(&rows->pool, blob, 4 + (int64_t)points.count * POINT_SIZE));
    mg_blob local = *blob; /* which the bytes written cannot alias, so it stays in registers */
    put_int(&local, points.count);
    for (int i = 0; i < points.count; i++) {
        put_double(&local, points.at[i].x);
        put_double(&local, points.at[i].y);
    }
    *blob = local;
    return MAPGEN_OK;
}

mapgen_status mg_blob_encode(mg_blob *blob, mg_rows *rows, mg_row_shape shape)
{
    blob->count = 0;
    MG_TRY(MG_RESERVE(&rows->pool, blob, HEADER_SIZE));
    unsigned char flags = LITTLE_ENDIAN_FLAG | (shape.polygons.count ? 0 : EMPTY_FLAG);
    put_bytes(blob, (const unsigned char[]){'G', 'P', 0, flags}, 4);
    put_int(blob, -1); /* the reference system: a plane with no place on Earth */

    MG_TRY(start_geometry(blob, &rows->pool, WKB_MULTIPOLYGON, shape.polygons.count));
    for (int i = 0; i < shape.polygons.count; i++) {
        mg_span rings = shape.outlines->polygons.at[shape.polygons.first + i];
        MG_TRY(start_geometry(blob, &rows->pool, WKB_POLYGON, rings.count));
        for (int j = 0; j < rings.count; j++) {
            MG_TRY(encode_ring(blob, rows, shape.outlines, rings.first + j));
        }
    }
    return MAPGEN_OK;
}

/* Reading past the end, or anything unexpected, gives zeros and spoils the cursor for good. */
typedef struct cursor {
    const unsigned char *at;
    size_t left;
    bool little_endian;
    bool spoilt;
} cursor;

static uint64_t take(cursor *from, size_t size)
{
    from->spoilt = from->spoilt || from->left < size;
    if (from->spoilt) {
        return 0;
    }
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits = bits << 8 | from->at[from->little_endian ? size - 1 - i : i];
    }
    from->at += size;
    from->left -= size;
    return bits;
}

static double take_double(cursor *from)
{
    uint64_t bits = take(from, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Gives the number of its parts. */
static uint64_t take_geometry_start(cursor *from, uint64_t type)
{
    from->little_endian = take(from, 1) == LITTLE_ENDIAN_FLAG;
    if (take(from, 4) != type) {
        from->spoilt = true;
    }
    return take(from, 4);
}

/* GIS tools add an envelope when they save. */
static void skip_header(cursor *from)
{
    static const int doubles_in_envelope[8] = {0, 4, 6, 6, 8};
    if (take(from, 3) != ('G' << 16 | 'P' << 8)) {
        from->spoilt = true;
    }
    int double_count = doubles_in_envelope[take(from, 1) >> 1 & 7];
    take(from, 4);
    for (int i = 0; i < double_count; i++) {
        take_double(from);
    }
}

static mapgen_status decode_ring(mg_loader *loader, cursor *from)
{
    uint64_t point_count = take(from, 4);
    from->spoilt = from->spoilt || point_count > from->left / POINT_SIZE;
    if (from->spoilt) {
        return MAPGEN_OK;
    }
    for (; point_count > 0; point_count--) {
        double x = take_double(from);
        MG_TRY(mg_load_point(loader, x, take_double(from)));
    }
    return mg_load_end_ring(loader);
}

mapgen_status mg_blob_decode(mg_loader *loader, const void *bytes, size_t size)
{
    cursor from = {.at = bytes, .left = size};
    skip_header(&from);
    uint64_t polygon_count = take_geometry_start(&from, WKB_MULTIPOLYGON);
    for (; polygon_count > 0 && !from.spoilt; polygon_count--) {
        uint64_t ring_count = take_geometry_start(&from, WKB_POLYGON);
        from.spoilt = from.spoilt || ring_count == 0;
        MG_TRY(mg_load_start_polygon(loader));
        for (; ring_count > 0 && !from.spoilt; ring_count--) {
            MG_TRY(decode_ring(loader, &from));
        }
    }
    if (from.spoilt || from.left > 0) {
        return mg_load_refuse_row(loader, "geom is cut short or is not a MultiPolygon");
    }
    return MAPGEN_OK;
}
