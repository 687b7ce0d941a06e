/* Random changes to a PNG would all stop at a checksum, so they are mended first. */
#include "fuzz/fuzz.h"
#include "source/pictures/input.h"

#include <arpa/inet.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    MARK_SIZE = 8,
    WORD = 4,
    CHUNK_FRAME = 3 * WORD, /* its length, type and checksum */
    ZLIB_HEADER_SIZE = 2,
    MOST_UNPACKED = 1 << 20
};

static void put_word(uint8_t *at, uint64_t value)
{
    uint32_t word = htonl((uint32_t)value);
    memcpy(at, &word, WORD);
}

/* Leaves a stream alone unless it ends in this chunk. */
static void mend_adler(uint8_t *packed, size_t size)
{
    static uint8_t unpacked[MOST_UNPACKED];
    if (size < ZLIB_HEADER_SIZE + WORD) {
        return;
    }
    z_stream stream = {.next_in = packed + ZLIB_HEADER_SIZE,
                       .avail_in = (uInt)(size - ZLIB_HEADER_SIZE - WORD),
                       .next_out = unpacked,
                       .avail_out = sizeof unpacked};
    REQUIRE(inflateInit2(&stream, -MAX_WBITS) == Z_OK);
    if (inflate(&stream, Z_FINISH) == Z_STREAM_END) {
        put_word(packed + ZLIB_HEADER_SIZE + stream.total_in,
                 adler32_z(1, unpacked, stream.total_out));
    }
    inflateEnd(&stream);
}

/* Gives the chunk's whole size. */
static size_t put_chunk(uint8_t *chunk, const uint8_t *type, span contents)
{
    uint8_t *body = chunk + 2 * WORD;
    uLongf size = contents.size;
    if (memcmp(type, "IRAW", WORD) == 0) {
        type = (const uint8_t *)"IDAT";
        size = compressBound(contents.size);
        REQUIRE(compress2(body, &size, contents.at, contents.size, Z_BEST_SPEED) == Z_OK);
    } else {
        memcpy(body, contents.at, size);
        if (memcmp(type, "IDAT", WORD) == 0) {
            mend_adler(body, size);
        }
    }
    put_word(chunk, size);
    memcpy(chunk + WORD, type, WORD);
    put_word(body + size, crc32_z(0, chunk + WORD, WORD + size));
    return CHUNK_FRAME + size;
}

span mend_png(mg_pool *pool, span input)
{
    if (input.size < MARK_SIZE) {
        return input;
    }
    /* Compression adds less to a chunk than twice the size of its frame. */
    uint8_t *mended = mg_alloc(pool, 3, input.size);
    REQUIRE(mended);
    memcpy(mended, input.at, MARK_SIZE);
    size_t size = MARK_SIZE;
    for (size_t at = MARK_SIZE; input.size - at >= CHUNK_FRAME;) {
        const uint8_t *chunk = input.at + at;
        size_t length = mg_smaller(input.size - at - CHUNK_FRAME, mg_big_endian(chunk, WORD));
        size += put_chunk(mended + size, chunk + WORD, (span){chunk + 2 * WORD, length});
        at += CHUNK_FRAME + length;
    }
    return (span){mended, size};
}
