/* The bytes of a picture, wherever they are kept, and the errors that every format shares. */
#ifndef MG_INPUT_H
#define MG_INPUT_H

#include "base/files.h"

typedef struct mg_input mg_input;

/* Fills the buffer from a range that lies inside the input, or reports why it cannot. */
typedef mapgen_status mg_fetch_fn(const mg_input *input, uint64_t offset, void *buffer,
                                  size_t size);

/* Everything here is borrowed. */
struct mg_input {
    const char *label; /* for messages */
    uint64_t size;
    mg_fetch_fn *fetch;
    mg_file file;  /* what `fetch` reads, if mg_input_open set it */
    void *handle;  /* for any other `fetch` */
    mg_pool *pool; /* for whatever a reader needs while it works */
    mapgen_report *report;
};

/* Opens a file as `*input`, whose label, pool and report are already set. Close it only if this
 * succeeds. */
mapgen_status mg_input_open(mg_input *input, const mapgen_files *files, const char *path);
void mg_input_close(mg_input *input);

/* A range that passes the end is reported as a file cut short. */
mapgen_status mg_input_read(const mg_input *input, uint64_t offset, void *buffer, size_t size);

/* These report, and give the status to return. `fault` and `feature` are phrases. */
mapgen_status mg_fail_cut_short(const mg_input *input);
mapgen_status mg_fail_damaged(const mg_input *input, const char *fault);
mapgen_status mg_fail_unsupported(const mg_input *input, const char *feature);

/* Refuses sides that are not from 1 to MAPGEN_MAX_SIDE. */
mapgen_status mg_check_sides(const mg_input *input, int64_t width, int64_t height);
/* Refuses a picture that would unpack to far more pixels than a canvas of this size shows. */
mapgen_status mg_check_overhang(const mg_input *input, int64_t pixels, int width, int height);

enum {
    MG_CURSOR_BYTES = 4096
};

/* Reads an input in order. The first failure is reported and stays in `status`, and from then on
 * every read gives zeros, so a whole header may be read before one check. */
typedef struct mg_cursor {
    const mg_input *input;
    uint64_t offset; /* of the next byte; set it to move */
    mapgen_status status;
    uint64_t held_offset;
    size_t held_size;
    uint8_t held[MG_CURSOR_BYTES];
} mg_cursor;

/* Gives the cursor's status. */
mapgen_status mg_take(mg_cursor *cursor, void *buffer, size_t size);
/* A number of 1 to 8 bytes, with its high byte first or last. */
uint64_t mg_take_big(mg_cursor *cursor, int size);
uint64_t mg_take_little(mg_cursor *cursor, int size);

static inline uint64_t mg_big_endian(const uint8_t *bytes, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline uint64_t mg_little_endian(const uint8_t *bytes, int size)
{
    uint64_t value = 0;
    for (int i = size - 1; i >= 0; i--) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline size_t mg_smaller(size_t size, uint64_t limit)
{
    return size < limit ? size : (size_t)limit;
}

#endif
