#include "base/compression.h"

#include <limits.h>
#include <zlib.h>

enum {
    FASTEST_LEVEL = 1
};

uint32_t mg_adler32_join(uint32_t first, uint32_t second, size_t second_size)
{
    return (uint32_t)adler32_combine(first, second, (z_off_t)second_size);
}

#ifdef MG_HAVE_ISAL

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

struct mg_inflater {
    struct inflate_state stream;
};

struct mg_deflater {
    struct isal_zstream stream;
    uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
};

uint32_t mg_crc32(uint32_t crc, const uint8_t *bytes, size_t size)
{
    return crc32_gzip_refl(crc, bytes, size);
}

uint32_t mg_adler32(const uint8_t *bytes, size_t size)
{
    return isal_adler32(1, bytes, size);
}

mapgen_status mg_inflater_new(mg_pool *pool, mg_inflater **inflater)
{
    MG_TRY(MG_NEW(pool, *inflater, 1));
    isal_inflate_init(&(*inflater)->stream);
    return MAPGEN_OK;
}

mg_inflate_result mg_inflate(mg_inflater *inflater, mg_buffer *in, mg_buffer *out)
{
    struct inflate_state *stream = &inflater->stream;
    stream->next_in = in->at;
    stream->avail_in = in->size;
    stream->next_out = out->at;
    stream->avail_out = out->size;
    int result = isal_inflate(stream);
    *in = (mg_buffer){stream->next_in, stream->avail_in};
    *out = (mg_buffer){stream->next_out, stream->avail_out};
    if (result != ISAL_DECOMP_OK) {
        return MG_INFLATE_CORRUPT;
    }
    if (stream->block_state != ISAL_BLOCK_FINISH) {
        return MG_INFLATE_PAUSED;
    }
    uint32_t unused = (uint32_t)stream->read_in_length / CHAR_BIT;
    *in = (mg_buffer){in->at - unused, in->size + unused};
    return MG_INFLATE_ENDED;
}

mapgen_status mg_deflater_new(mg_pool *pool, mg_deflater **deflater)
{
    return MG_NEW(pool, *deflater, 1);
}

static mapgen_status deflate_next(struct isal_zstream *stream, uint32_t size, uint16_t flush)
{
    stream->avail_in = size;
    stream->flush = flush;
    bool is_done =
        isal_deflate(stream) == COMP_OK && stream->avail_in == 0 && stream->avail_out > 0;
    return is_done ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

mapgen_status mg_deflate(mg_deflater *deflater, mg_buffer in, mg_buffer *out)
{
    enum {
        SHORT_START = 5
    };
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = FASTEST_LEVEL;
    stream->level_buf = deflater->level_buffer;
    stream->level_buf_size = sizeof deflater->level_buffer;
    stream->next_in = in.at;
    stream->next_out = out->at;
    stream->avail_out = out->size;
    /* ISA-L's fast loop, when it starts a stream, mixes the stream's address into a hash, so that
     * the bytes now and then differ between runs. A start too short for that loop avoids it. */
    uint32_t start = in.size < SHORT_START ? in.size : SHORT_START;
    MG_TRY(deflate_next(stream, start, SYNC_FLUSH));
    MG_TRY(deflate_next(stream, in.size - start, FULL_FLUSH));
    *out = (mg_buffer){stream->next_out, stream->avail_out};
    return MAPGEN_OK;
}

#else

enum {
    NO_HEADER = -MAX_WBITS
};

struct mg_inflater {
    z_stream stream;
};

struct mg_deflater {
    z_stream stream;
};

uint32_t mg_crc32(uint32_t crc, const uint8_t *bytes, size_t size)
{
    return (uint32_t)crc32_z(crc, bytes, size);
}

uint32_t mg_adler32(const uint8_t *bytes, size_t size)
{
    return (uint32_t)adler32_z(1, bytes, size);
}

static void *allocate(void *pool, uInt count, uInt size)
{
    return mg_alloc(pool, count, size);
}

static void release(void *pool, void *block)
{
    mg_release(pool, block);
}

/* The pool owns all that zlib allocates, so the stream need not be ended. */
static z_stream stream_in(mg_pool *pool)
{
    return (z_stream){.zalloc = allocate, .zfree = release, .opaque = pool};
}

static int run(int (*coder)(z_stream *, int), z_stream *stream, int flush, mg_buffer *in,
               mg_buffer *out)
{
    stream->next_in = in->at;
    stream->avail_in = in->size;
    stream->next_out = out->at;
    stream->avail_out = out->size;
    int result = coder(stream, flush);
    *in = (mg_buffer){stream->next_in, stream->avail_in};
    *out = (mg_buffer){stream->next_out, stream->avail_out};
    return result;
}

mapgen_status mg_inflater_new(mg_pool *pool, mg_inflater **inflater)
{
    MG_TRY(MG_NEW(pool, *inflater, 1));
    (*inflater)->stream = stream_in(pool);
    return inflateInit2(&(*inflater)->stream, NO_HEADER) == Z_OK ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

mg_inflate_result mg_inflate(mg_inflater *inflater, mg_buffer *in, mg_buffer *out)
{
    switch (run(inflate, &inflater->stream, Z_NO_FLUSH, in, out)) {
    case Z_OK:
    case Z_BUF_ERROR:
        return MG_INFLATE_PAUSED;
    case Z_STREAM_END:
        return MG_INFLATE_ENDED;
    case Z_MEM_ERROR:
        return MG_INFLATE_NO_MEMORY;
    default:
        return MG_INFLATE_CORRUPT;
    }
}

mapgen_status mg_deflater_new(mg_pool *pool, mg_deflater **deflater)
{
    enum {
        DEFAULT_MEMORY_LEVEL = 8
    };
    MG_TRY(MG_NEW(pool, *deflater, 1));
    (*deflater)->stream = stream_in(pool);
    int result = deflateInit2(&(*deflater)->stream, FASTEST_LEVEL, Z_DEFLATED, NO_HEADER,
                              DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    return result == Z_OK ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

mapgen_status mg_deflate(mg_deflater *deflater, mg_buffer in, mg_buffer *out)
{
    bool is_done = deflateReset(&deflater->stream) == Z_OK &&
                   run(deflate, &deflater->stream, Z_FULL_FLUSH, &in, out) == Z_OK && out->size > 0;
    return is_done ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

#endif
