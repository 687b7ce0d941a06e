#include "derive/scan/size.h"

#include "base/files.h"

enum {
    LARGE = 1 << 26, /* pixels */
    VAST = 1 << 30,
    /* A blank RGBA picture packs to 258 as a PNG and to 87 as an XCF. Borders cost much more. */
    MOST_PIXELS_TO_A_BYTE = 200,
    MOST_PIXELS_TO_A_LAYERED_BYTE = 50
};

mapgen_status mg_check_tile_size(const mg_picture *tiles, int width, int height,
                                 mapgen_report *report)
{
    int64_t pixels = (int64_t)width * height;
    int most = tiles->layer == MG_NONE ? MOST_PIXELS_TO_A_BYTE : MOST_PIXELS_TO_A_LAYERED_BYTE;
    mg_file_info info;
    if (pixels <= VAST || mg_file_describe(tiles->files, tiles->path, &info) != 0 ||
        pixels / most <= info.size) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_OVER_LIMIT, "picture-too-large",
                   "%s: promises %dx%d pixels in a file of only %lld bytes, so it is damaged, "
                   "truncated or a decompression bomb. The limit is %d a side and, for a picture "
                   "larger than 32768x32768, %d pixels to a byte. Save it again, or scale it down.",
                   tiles->label, width, height, (long long)info.size, MAPGEN_MAX_SIDE, most);
}

static mapgen_status note_size(void *context, int width, int height, mg_pixel_format format)
{
    (void)format;
    *(mg_point *)context = (mg_point){width, height};
    return MAPGEN_OVER_LIMIT; /* which stops the reader */
}

bool mg_is_not_worth_scanning(const mg_picture *tiles, int width, int height)
{
    if ((int64_t)width * height <= LARGE) {
        return false;
    }
    /* The tile layer's own scan says what is wrong with it. */
    mapgen_report ignored = {0};
    mg_point size = {0};
    mapgen_status status =
        mg_picture_read(tiles, &(mg_row_sink){.begin = note_size, .context = &size}, &ignored);
    bool fits = size.x == width && size.y == height &&
                mg_check_tile_size(tiles, width, height, &ignored) == MAPGEN_OK;
    mg_pool_clear(&ignored.pool);
    return !fits && status != MAPGEN_NO_MEMORY;
}
