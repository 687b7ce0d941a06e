/* GIMP's XCF files: what the parts of their reader share. */
#ifndef MG_XCF_H
#define MG_XCF_H

#include "source/layered/stack.h"
#include "source/pictures/palette.h"

typedef enum mg_xcf_compression {
    MG_XCF_RAW,
    MG_XCF_RLE,
    MG_XCF_ZLIB
} mg_xcf_compression;

typedef struct mg_xcf {
    const mg_input *input;
    mg_cursor cursor;
    int version;
    int pointer_size;
    int width, height;
    int depth; /* bytes in a sample */
    mg_xcf_compression compression;
    mg_palette palette;
    uint64_t steps_left; /* a walk of more steps than the file has room for is a loop */
} mg_xcf;

static inline uint32_t mg_xcf_word(mg_xcf *file)
{
    return (uint32_t)mg_take_big(&file->cursor, 4);
}

static inline uint64_t mg_xcf_pointer(mg_xcf *file)
{
    return mg_take_big(&file->cursor, file->pointer_size);
}

/* Keeps as much as fits in MG_MAX_LAYER_NAME bytes. `text` may be NULL. */
void mg_xcf_take_string(mg_xcf *file, char *text);

/* Reports damage, unless a failed read has been reported and is the real cause. */
static inline mapgen_status mg_xcf_fail(const mg_xcf *file, const char *fault)
{
    MG_TRY(file->cursor.status);
    return mg_fail_damaged(file->input, fault);
}

/* The properties that affect pixels, of the image or of anything in it. */
typedef struct mg_xcf_properties {
    double opacity;
    uint32_t blend_mode;
    int32_t composite_mode;
    int32_t x, y;
    bool visible, apply_mask, is_group;
    bool is_link;       /* GIMP draws it from another file, so its stored pixels may be stale */
    uint64_t floats_on; /* the offset of what a floating selection is attached to, or 0 */
    int depth;          /* how many groups it lies in */
} mg_xcf_properties;

/* These read at the cursor. The header leaves it at the list of layers. */
mapgen_status mg_xcf_read_header(mg_xcf *file);
mapgen_status mg_xcf_read_properties(mg_xcf *file, mg_xcf_properties *properties);

/* Where a layer's pixels are. */
typedef struct mg_xcf_pixels {
    uint32_t width, height;
    uint32_t type;           /* RGB, grey or indexed, each without and then with alpha */
    uint64_t hierarchy;      /* an offset */
    uint64_t mask_hierarchy; /* 0 unless a mask is in use */
} mg_xcf_pixels;

/* Reads the header and lists the layers. The input's pool owns `*opened` and the stack. */
mapgen_status mg_xcf_open(const mg_input *input, mg_xcf **opened, mg_stack *stack);
mapgen_status mg_xcf_find_pixels(mg_xcf *file, const mg_stack_layer *layer, mg_xcf_pixels *pixels);

/* The pixels of a layer or a mask, of which one band of tiles is held at a time. */
typedef struct mg_xcf_tiles {
    /* The caller sets these, and zeroes the rest. */
    mg_xcf *file;
    int width, height;
    int pixel_size;

    uint64_t table; /* the offset of the tiles' pointers, or 0 if there are no tiles */
    int band;
    uint8_t *band_pixels, *packed, *planes, *tile;
} mg_xcf_tiles;

mapgen_status mg_xcf_tiles_open(mg_xcf_tiles *tiles, uint64_t hierarchy);
/* Lends a row until the next call. */
mapgen_status mg_xcf_tiles_row(mg_xcf_tiles *tiles, int y, const uint8_t **row);

#endif
