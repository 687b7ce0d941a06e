/* Each strip is a run of deflate blocks that ends on a whole byte and refers to nothing before it,
 * so the strips, joined, are one zlib stream. */
#include "picture/draw/png_writer.h"

#include "base/compression.h"
#include "base/stream.h"

#include <errno.h>
#include <string.h>

enum {
    PIXEL_BYTES = 4,
    FILTER_NONE = 0,
    STRIP_ROWS = 256,
    DEFLATE_SLACK = 1024
};

struct mg_png_packer {
    mg_deflater *deflater;
    size_t width;
    uint8_t *plain, *packed;
    size_t packed_capacity;
};

mapgen_status mg_png_packer_new(mg_pool *pool, mg_png_packer **packer, int width, int most_rows)
{
    MG_TRY(MG_NEW(pool, *packer, 1));
    mg_png_packer *made = *packer;
    made->width = (size_t)width;
    size_t plain_size = (1 + made->width * PIXEL_BYTES) * (size_t)most_rows;
    /* Noise grows a little when it is compressed. */
    made->packed_capacity = plain_size + plain_size / 8 + DEFLATE_SLACK;
    MG_TRY(mg_deflater_new(pool, &made->deflater));
    MG_TRY(MG_NEW(pool, made->plain, plain_size));
    return MG_NEW(pool, made->packed, made->packed_capacity);
}

/* From 0xAARRGGBB to the bytes R, G, B and A. It serves for one pixel or for a vector of them. */
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define AS_RGBA(argb) (((argb)&0xff00ff00) | ((argb) >> 16 & 0xff) | ((argb)&0xff) << 16)
#else
#define AS_RGBA(argb) ((argb) << 8 | (argb) >> 24)
#endif

static void copy_as_rgba(uint8_t *bytes, const uint32_t *pixels, size_t count)
{
    typedef uint32_t four_pixels __attribute__((vector_size(4 * PIXEL_BYTES)));
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        four_pixels four;
        memcpy(&four, pixels + i, sizeof four);
        four = AS_RGBA(four);
        memcpy(bytes + i * PIXEL_BYTES, &four, sizeof four);
    }
    for (; i < count; i++) {
        uint32_t one = AS_RGBA(pixels[i]);
        memcpy(bytes + i * PIXEL_BYTES, &one, sizeof one);
    }
}

/* Flat colours compress well as they are, so no row is filtered. */
static size_t lay_out_rows(uint8_t *plain, const uint32_t *pixels, size_t width, int rows)
{
    uint8_t *next = plain;
    for (int row = 0; row < rows; row++, pixels += width) {
        *next++ = FILTER_NONE;
        copy_as_rgba(next, pixels, width);
        next += width * PIXEL_BYTES;
    }
    return (size_t)(next - plain);
}

mapgen_status mg_png_pack(mg_pool *pool, mg_png_strip *strip, mg_png_packer *packer,
                          const uint32_t *pixels, int rows)
{
    strip->plain_size = lay_out_rows(packer->plain, pixels, packer->width, rows);
    strip->adler = mg_adler32(packer->plain, strip->plain_size);

    mg_buffer plain = {packer->plain, (uint32_t)strip->plain_size};
    mg_buffer room = {packer->packed, (uint32_t)packer->packed_capacity};
    MG_TRY(mg_deflate(packer->deflater, plain, &room));
    strip->size = (size_t)(room.at - packer->packed);
    MG_TRY(MG_NEW(pool, strip->bytes, strip->size));
    memcpy(strip->bytes, packer->packed, strip->size);
    return MAPGEN_OK;
}

static void put_number(uint8_t *bytes, uint32_t number)
{
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(number >> (24 - 8 * i));
    }
}

static mapgen_status write_bytes(mg_png_writer *writer, const void *bytes, size_t size,
                                 mapgen_report *report)
{
    if (fwrite(bytes, 1, size, writer->draft->file) != size) {
        return mg_fail_writing(report, writer->draft->path, errno);
    }
    return MAPGEN_OK;
}

static mapgen_status write_chunk(mg_png_writer *writer, const char type[4], const uint8_t *data,
                                 size_t size, mapgen_report *report)
{
    uint8_t head[8];
    put_number(head, (uint32_t)size);
    memcpy(head + 4, type, 4);
    uint8_t crc[4];
    put_number(crc, mg_crc32(mg_crc32(0, head + 4, 4), data, size));
    MG_TRY(write_bytes(writer, head, sizeof head, report));
    MG_TRY(write_bytes(writer, data, size, report));
    return write_bytes(writer, crc, sizeof crc, report);
}

mapgen_status mg_png_begin(mg_png_writer *writer, const mg_draft *draft, int width, int height,
                           mapgen_report *report)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t zlib_header[] = {0x78, 0x01};
    uint8_t header[13] = {[8] = 8 /* bits a channel */, [9] = 6 /* RGBA */};
    put_number(header, (uint32_t)width);
    put_number(header + 4, (uint32_t)height);

    *writer = (mg_png_writer){.draft = draft, .adler = 1};
    MG_TRY(write_bytes(writer, signature, sizeof signature, report));
    MG_TRY(write_chunk(writer, "IHDR", header, sizeof header, report));
    return write_chunk(writer, "IDAT", zlib_header, sizeof zlib_header, report);
}

mapgen_status mg_png_append(mg_png_writer *writer, const mg_png_strip *strip, mapgen_report *report)
{
    writer->adler = mg_adler32_join(writer->adler, strip->adler, strip->plain_size);
    return write_chunk(writer, "IDAT", strip->bytes, strip->size, report);
}

mapgen_status mg_png_end(mg_png_writer *writer, mapgen_report *report)
{
    uint8_t ending[6] = {0x03, 0x00}; /* an empty last block, and then the checksum */
    put_number(ending + 2, writer->adler);
    MG_TRY(write_chunk(writer, "IDAT", ending, sizeof ending, report));
    return write_chunk(writer, "IEND", ending, 0, report);
}

static mapgen_status write_strips(mg_pool *pool, mg_png_writer *writer, const mg_png_source *source,
                                  mapgen_report *report)
{
    mg_png_packer *packer;
    uint32_t *pixels;
    MG_TRY(mg_png_packer_new(pool, &packer, source->width, source->strip_rows));
    MG_TRY(MG_NEW(pool, pixels, source->width * source->strip_rows));
    for (int top = 0; top < source->height; top += source->strip_rows) {
        int rows = mg_min(source->strip_rows, source->height - top);
        source->paint(source->context, top, rows, pixels);
        mg_png_strip strip;
        MG_TRY(mg_png_pack(pool, &strip, packer, pixels, rows));
        MG_TRY(mg_png_append(writer, &strip, report));
    }
    return mg_png_end(writer, report);
}

mapgen_status mg_png_write(const mg_draft *draft, const mg_png_source *source,
                           mapgen_report *report)
{
    mg_png_writer writer;
    MG_TRY(mg_png_begin(&writer, draft, source->width, source->height, report));
    mg_pool scratch = {0};
    mapgen_status status = write_strips(&scratch, &writer, source, report);
    mg_pool_clear(&scratch);
    return status;
}

mapgen_status mg_png_write_raster(const mg_draft *draft, const mg_painted_raster *painted,
                                  mapgen_report *report)
{
    const int strip_rows = 64;
    const mg_raster *raster = painted->raster;
    mg_png_source source = {raster->width, raster->height, mg_min(raster->height, strip_rows),
                            mg_raster_paint, painted};
    return mg_png_write(draft, &source, report);
}

mapgen_status mg_png_in_memory(mg_pool *pool, mg_text *png, const char *path,
                               const mg_png_source *source, mapgen_report *report)
{
    mg_stream stream;
    MG_TRY(mg_stream_open(pool, &stream));
    mg_draft in_memory = {.path = path, .file = stream.file};
    MG_TRY(mg_stream_close(&stream, mg_png_write(&in_memory, source, report)));
    *png = stream.bytes;
    return MAPGEN_OK;
}

/* A premultiplied 0xAARRGGBB, as Cairo draws it, in the form that a PNG holds. */
static uint32_t unmultiplied(uint32_t pixel)
{
    uint32_t alpha = pixel >> 24;
    if (alpha == 255) {
        return pixel;
    }
    uint32_t plain = alpha << 24;
    for (int shift = 0; alpha && shift < 24; shift += 8) {
        plain |= (((pixel >> shift & 0xff) * 255 + alpha / 2) / alpha) << shift;
    }
    return plain;
}

typedef struct cairo_picture {
    const uint32_t *pixels;
    int width;
} cairo_picture;

static void unmultiply_rows(const void *context, int top, int rows, uint32_t *pixels)
{
    const cairo_picture *picture = context;
    for (int i = 0; i < picture->width * rows; i++) {
        pixels[i] = unmultiplied(picture->pixels[top * picture->width + i]);
    }
}

mapgen_status mg_png_write_pixels(const mg_draft *draft, const uint32_t *pixels, int width,
                                  int height, mapgen_report *report)
{
    cairo_picture picture = {pixels, width};
    mg_png_source source = {width, height, mg_min(height, STRIP_ROWS), unmultiply_rows, &picture};
    return mg_png_write(draft, &source, report);
}
