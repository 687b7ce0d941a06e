/* The headers of a bitmap, from OS/2's of 12 bytes to Windows's fifth version. */
#include "source/pictures/bmp.h"

#include <string.h>

enum {
    PIXELS_OFFSET_AT = 10,
    HEADER_AT = 14,
    CORE_HEADER_SIZE = 12,
    INFO_HEADER_SIZE = 40,
    ALPHA_HEADER_SIZE = 56, /* the first to have an alpha mask */
    OS2_HEADER_SIZE = 64,   /* gives compression 3 and 4 other meanings */
    LARGEST_HEADER_SIZE = 124
};

enum compression {
    PLAIN,
    RLE8,
    RLE4,
    BITFIELDS,
    JPEG,
    PNG,
    ALPHA_BITFIELDS
};

typedef struct header {
    uint64_t size;
    int64_t width, height;
    uint64_t compression;
    uint64_t color_count;
} header;

static mapgen_status read_fields(mg_bmp *bmp, mg_cursor *cursor, header *fields)
{
    cursor->offset = PIXELS_OFFSET_AT;
    bmp->pixels_offset = mg_take_little(cursor, 4);
    fields->size = mg_take_little(cursor, 4);
    MG_TRY(cursor->status);
    bool is_core = fields->size == CORE_HEADER_SIZE;
    if (!is_core && (fields->size < INFO_HEADER_SIZE || fields->size > LARGEST_HEADER_SIZE)) {
        return mg_fail_unsupported(bmp->input, "this kind of BMP header");
    }
    fields->width = (int32_t)mg_take_little(cursor, is_core ? 2 : 4);
    fields->height = (int32_t)mg_take_little(cursor, is_core ? 2 : 4);
    cursor->offset += 2; /* the number of planes */
    bmp->bits = (int)mg_take_little(cursor, 2);
    if (!is_core) {
        fields->compression = mg_take_little(cursor, 4);
        cursor->offset += 12; /* the size of the pixels, and the resolution */
        fields->color_count = mg_take_little(cursor, 4);
    }
    return cursor->status;
}

static bool is_known(const header *fields, int bits)
{
    switch (fields->compression) {
    case PLAIN:
        return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 ||
               bits == 32;
    case RLE8:
        return bits == 8 && fields->height > 0;
    case RLE4:
        return bits == 4 && fields->height > 0;
    case BITFIELDS:
    case ALPHA_BITFIELDS:
        return (bits == 16 || bits == 32) && fields->size != OS2_HEADER_SIZE;
    default:
        return false;
    }
}

/* One stretch of at most 16 bits, or none. */
static bool is_sound_mask(uint32_t mask)
{
    uint32_t ones = mask ? mask >> __builtin_ctz(mask) : 0;
    return ones <= UINT16_MAX && (ones & (ones + 1)) == 0;
}

static mapgen_status read_masks(mg_bmp *bmp, mg_cursor *cursor, const header *fields)
{
    static const uint32_t plain_16[4] = {0x7c00, 0x03e0, 0x001f, 0};
    static const uint32_t plain_32[4] = {0xff0000, 0x00ff00, 0x0000ff, 0xff000000};
    if (fields->compression == PLAIN) {
        memcpy(bmp->masks, bmp->bits == 16 ? plain_16 : plain_32, sizeof bmp->masks);
        bmp->alpha_is_unsure = bmp->bits == 32;
        return MAPGEN_OK;
    }
    bool has_alpha = fields->size >= ALPHA_HEADER_SIZE || fields->compression == ALPHA_BITFIELDS;
    cursor->offset = HEADER_AT + INFO_HEADER_SIZE;
    for (int i = 0; i < 3 + has_alpha; i++) {
        bmp->masks[i] = (uint32_t)mg_take_little(cursor, 4);
        if (!is_sound_mask(bmp->masks[i])) {
            return mg_fail_damaged(bmp->input, "its colour masks make no sense");
        }
    }
    return cursor->status;
}

/* Some programs count no colours and then store fewer than the depth allows. */
static mapgen_status read_palette(mg_bmp *bmp, mg_cursor *cursor, const header *fields)
{
    size_t entry_size = fields->size == CORE_HEADER_SIZE ? 3 : 4;
    size_t count = (size_t)1 << bmp->bits;
    if (fields->color_count > 0) {
        count = mg_smaller(count, fields->color_count);
    }
    cursor->offset = HEADER_AT + fields->size;
    for (size_t i = 0; i < count && cursor->offset + entry_size <= bmp->pixels_offset; i++) {
        uint8_t bgr[4];
        MG_TRY(mg_take(cursor, bgr, entry_size));
        mg_palette_add(&bmp->palette, bgr[2], bgr[1], bgr[0]);
    }
    return MAPGEN_OK;
}

mapgen_status mg_bmp_read_header(mg_bmp *bmp)
{
    mg_cursor cursor = {.input = bmp->input};
    header fields = {0};
    MG_TRY(read_fields(bmp, &cursor, &fields));
    bmp->top_down = fields.height < 0;
    int64_t height = bmp->top_down ? -fields.height : fields.height;
    MG_TRY(mg_check_sides(bmp->input, fields.width, height));
    bmp->width = (int)fields.width;
    bmp->height = (int)height;
    if (!is_known(&fields, bmp->bits)) {
        return mg_fail_unsupported(bmp->input, "a BMP file of this depth or compression");
    }
    if (bmp->pixels_offset < HEADER_AT + fields.size) {
        return mg_fail_damaged(bmp->input, "its pixels start inside its header");
    }
    bmp->is_rle = fields.compression == RLE8 || fields.compression == RLE4;
    if (bmp->bits <= 8) {
        return read_palette(bmp, &cursor, &fields);
    }
    return bmp->bits == 24 ? MAPGEN_OK : read_masks(bmp, &cursor, &fields);
}
