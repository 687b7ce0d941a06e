/* Deflate compression and its checksums. ISA-L does the work if the build found it, and zlib if
 * not. The two compress the same input to different bytes, which hold the same data. */
#ifndef MG_COMPRESSION_H
#define MG_COMPRESSION_H

#include "base/memory.h"

/* Continues a CRC-32, which starts at 0. */
uint32_t mg_crc32(uint32_t crc, const uint8_t *bytes, size_t size);
uint32_t mg_adler32(const uint8_t *bytes, size_t size);
/* The Adler-32 of two runs of bytes together, from that of each. */
uint32_t mg_adler32_join(uint32_t first, uint32_t second, size_t second_size);

/* Borrowed bytes. A call moves `at` past those that it has read or written. */
typedef struct mg_buffer {
    uint8_t *at;
    uint32_t size;
} mg_buffer;

/* Decompresses deflate blocks, a part at a time. The caller reads zlib's header and checksum. */
typedef struct mg_inflater mg_inflater;

typedef enum mg_inflate_result {
    MG_INFLATE_PAUSED, /* the input is used up, or the output is full */
    MG_INFLATE_ENDED,  /* the last block is complete */
    MG_INFLATE_CORRUPT,
    MG_INFLATE_NO_MEMORY
} mg_inflate_result;

enum {
    MG_INFLATE_READ_AHEAD = 8
};

/* The pool owns the inflater. */
mapgen_status mg_inflater_new(mg_pool *pool, mg_inflater **inflater);
/* At the end, `in` is all that follows the last block. That may start in an earlier call's input,
 * so the last MG_INFLATE_READ_AHEAD bytes of that must stand before `in`. */
mg_inflate_result mg_inflate(mg_inflater *inflater, mg_buffer *in, mg_buffer *out);

typedef struct mg_deflater mg_deflater;

/* The pool owns the deflater. */
mapgen_status mg_deflater_new(mg_pool *pool, mg_deflater **deflater);
/* Compresses all of `in` to deflate blocks that end on a whole byte and refer to nothing before
 * them, so that the results of several calls can be joined. It fails if `out` is too small. */
mapgen_status mg_deflate(mg_deflater *deflater, mg_buffer in, mg_buffer *out);

#endif
