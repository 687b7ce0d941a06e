/* The header of an XCF file, and the lists of properties that describe everything in it. */
#include "source/layered/xcf.h"

#include <string.h>

enum {
    MARK_SIZE = 9,
    FIRST_WITH_PRECISION = 4,
    FIRST_WITH_WIDE_POINTERS = 11,
    FIRST_WITH_BIG_ENDIAN_SAMPLES = 12,
    FIRST_WITH_SHORT_UNITS = 21,
    NEWEST_VERSION = 26,
    RASTERIZED_LINK_FLAG = 1 << 1
};

enum property {
    END = 0,
    COLORMAP = 1,
    FLOATING_SELECTION = 5,
    OPACITY = 6,
    MODE = 7,
    VISIBLE = 8,
    APPLY_MASK = 11,
    OFFSETS = 15,
    COMPRESSION = 17,
    USER_UNIT = 24,
    GROUP_ITEM = 29,
    ITEM_PATH = 30,
    FLOAT_OPACITY = 33,
    COMPOSITE_MODE = 35,
    LINK_LAYER = 48
};

void mg_xcf_take_string(mg_xcf *file, char *text)
{
    uint32_t size = mg_xcf_word(file);
    uint64_t end = file->cursor.offset + size;
    if (text) {
        size_t kept = mg_smaller(MG_MAX_LAYER_NAME - 1, size);
        mg_take(&file->cursor, text, kept);
        text[kept] = '\0';
    }
    file->cursor.offset = end;
}

static mapgen_status read_colormap(mg_xcf *file)
{
    uint32_t count = mg_xcf_word(file);
    if (count > MG_PALETTE_SIZE) {
        return mg_xcf_fail(file, "its palette has too many colours");
    }
    file->palette.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t rgb[3];
        MG_TRY(mg_take(&file->cursor, rgb, sizeof rgb));
        mg_palette_add(&file->palette, rgb[0], rgb[1], rgb[2]);
    }
    return MAPGEN_OK;
}

static double take_float(mg_xcf *file)
{
    uint32_t bits = mg_xcf_word(file);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void read_property(mg_xcf *file, uint32_t type, uint32_t size, mg_xcf_properties *properties)
{
    switch (type) {
    case FLOATING_SELECTION:
        properties->floats_on = mg_xcf_pointer(file);
        break;
    case OPACITY:
        properties->opacity = mg_xcf_word(file) / 255.0;
        break;
    case FLOAT_OPACITY:
        properties->opacity = take_float(file);
        break;
    case MODE:
        properties->blend_mode = mg_xcf_word(file);
        break;
    case COMPOSITE_MODE:
        properties->composite_mode = (int32_t)mg_xcf_word(file);
        break;
    case VISIBLE:
        properties->visible = mg_xcf_word(file) != 0;
        break;
    case APPLY_MASK:
        properties->apply_mask = mg_xcf_word(file) != 0;
        break;
    case OFFSETS:
        properties->x = (int32_t)mg_xcf_word(file);
        properties->y = (int32_t)mg_xcf_word(file);
        break;
    case COMPRESSION:
        file->compression = (mg_xcf_compression)mg_take_big(&file->cursor, 1);
        break;
    case GROUP_ITEM:
        properties->is_group = true;
        break;
    case ITEM_PATH:
        properties->depth = mg_max((int)(size / 4) - 1, 0);
        break;
    case LINK_LAYER:
        properties->is_link = !(mg_xcf_word(file) & RASTERIZED_LINK_FLAG);
        mg_xcf_take_string(file, NULL); /* the linked file */
        file->cursor.offset += 8;       /* its width and height */
        break;
    case USER_UNIT:
        file->cursor.offset += 8; /* its length and precision, before its names */
        for (int i = 0; i < (file->version >= FIRST_WITH_SHORT_UNITS ? 3 : 5); i++) {
            mg_xcf_take_string(file, NULL);
        }
        break;
    default:
        break;
    }
}

mapgen_status mg_xcf_read_properties(mg_xcf *file, mg_xcf_properties *properties)
{
    *properties = (mg_xcf_properties){.opacity = 1, .visible = true, .apply_mask = true};
    for (; file->steps_left > 0; file->steps_left--) {
        uint32_t type = mg_xcf_word(file);
        uint32_t size = mg_xcf_word(file);
        uint64_t end = file->cursor.offset + size;
        if (type == END) {
            file->steps_left--;
            bool sane = properties->opacity >= 0 && properties->opacity <= 1;
            return sane ? file->cursor.status : mg_xcf_fail(file, "an opacity is out of range");
        }
        if (type == COLORMAP) {
            MG_TRY(read_colormap(file));
        } else {
            read_property(file, type, size, properties);
        }
        /* Some versions of GIMP state too small a size for a colormap, a unit or a link. */
        if (file->cursor.offset < end) {
            file->cursor.offset = end;
        }
    }
    return mg_xcf_fail(file, "its offsets run in a loop");
}

static mapgen_status read_version(mg_xcf *file)
{
    char tag[sizeof "v000"];
    file->cursor.offset = MARK_SIZE;
    MG_TRY(mg_take(&file->cursor, tag, sizeof tag));
    bool numbered = tag[0] == 'v' && tag[4] == '\0' && mg_parse_int(tag + 1, &file->version);
    if ((!numbered && memcmp(tag, "file", sizeof tag) != 0) || file->version < 0) {
        return mg_xcf_fail(file, "its version makes no sense");
    }
    if (file->version > NEWEST_VERSION) {
        return MG_FAIL(file->input->report, MAPGEN_BAD_INPUT, "unsupported-picture",
                       "%s: is XCF version %d, and mapgen knows versions up to %d. Export it as "
                       "OpenRaster (.ora), or each layer as a PNG file.",
                       file->input->label, file->version, NEWEST_VERSION);
    }
    file->pointer_size = file->version >= FIRST_WITH_WIDE_POINTERS ? 8 : 4;
    return MAPGEN_OK;
}

/* The hundreds give the kind of number, and the rest is 0 for linear light. Returns NULL for the
 * precisions whose stored values are the colours that GIMP shows and exports. */
static const char *unreadable_precision(int version, uint32_t precision)
{
    if (precision / 100 >= 4) {
        return "floating point";
    }
    if (precision / 100 == 3) {
        return "32-bit integer";
    }
    if (precision < 100 || (precision >= 200 && version < FIRST_WITH_BIG_ENDIAN_SAMPLES)) {
        return "an experimental GIMP 2.9";
    }
    return precision % 100 == 0 ? "linear light" : NULL;
}

static mapgen_status read_precision(mg_xcf *file)
{
    uint32_t precision = file->version >= FIRST_WITH_PRECISION ? mg_xcf_word(file) : 150;
    MG_TRY(file->cursor.status);
    const char *unreadable = unreadable_precision(file->version, precision);
    if (unreadable) {
        return MG_FAIL(file->input->report, MAPGEN_BAD_INPUT, "unsupported-picture",
                       "%s: has %s precision, in which mapgen cannot tell the exact colours. In "
                       "GIMP, choose Image > Precision (or Encoding), then 8-bit integer and "
                       "perceptual gamma (non-linear), without dithering.",
                       file->input->label, unreadable);
    }
    file->depth = (int)(precision / 100);
    return MAPGEN_OK;
}

mapgen_status mg_xcf_read_header(mg_xcf *file)
{
    MG_TRY(read_version(file));
    uint32_t width = mg_xcf_word(file);
    uint32_t height = mg_xcf_word(file);
    mg_xcf_word(file); /* RGB, grey or indexed, which each layer says again */
    MG_TRY(file->cursor.status);
    MG_TRY(mg_check_sides(file->input, width, height));
    file->width = (int)width;
    file->height = (int)height;
    MG_TRY(read_precision(file));
    mg_xcf_properties unused;
    return mg_xcf_read_properties(file, &unused);
}
