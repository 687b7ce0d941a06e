/* Unpacking a zlib stream (RFC 1950 and 1951) a stretch at a time.
 *
 * Flat paint unpacks almost wholly as long repeats of the last pixel. zlib and ISA-L copy those in
 * steps that each wait for the one before, and libdeflate needs room for the whole picture. */
#ifndef MG_INFLATE_H
#define MG_INFLATE_H

#include "source/pictures/input.h"

#define MG_CORRUPT_PIXELS "its pixels are corrupt"
#define MG_WRONG_CHECKSUM "a checksum is wrong"

enum {
    MG_INFLATE_SLACK = 512 /* bytes that may be read past the end of a stretch */
};

/* Gives the next `room` bytes of the packed stream, or fewer if they are the last. */
typedef mapgen_status mg_packed_fn(void *context, uint8_t *buffer, size_t room, size_t *size);

typedef struct mg_inflater mg_inflater;

/* The input's pool owns the inflater, and its report takes every failure. */
mapgen_status mg_inflate_begin(mg_inflater **inflater, const mg_input *input, mg_packed_fn *source,
                               void *context, size_t longest_stretch);
/* Points `*stretch` at the next `size` bytes, which last until the next call. */
mapgen_status mg_inflate_next(mg_inflater *inflater, size_t size, const uint8_t **stretch);
/* Fails unless the stream ends here, with the right checksum. */
mapgen_status mg_inflate_end(mg_inflater *inflater);

#endif
