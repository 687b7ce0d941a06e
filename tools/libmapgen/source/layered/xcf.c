/* Delivering one layer of an XCF file, with its mask applied. */
#include "source/layered/xcf.h"

#include "source/pictures/samples.h"

enum {
    FIRST_GREY_TYPE = 2,
    FIRST_INDEXED_TYPE = 4
};

typedef struct layer_reader {
    mg_sample_layout layout;
    mg_xcf_tiles paint;
    mg_xcf_tiles mask; /* its `file` is NULL if there is none */
    uint8_t *row;
} layer_reader;

static mapgen_status open_layer(layer_reader *reader, mg_xcf *file, const mg_xcf_pixels *pixels)
{
    MG_TRY(mg_check_sides(file->input, pixels->width, pixels->height));
    mg_sample_layout *layout = &reader->layout;
    layout->depth = file->depth;
    layout->colors = pixels->type < FIRST_GREY_TYPE ? 3 : 1;
    layout->has_alpha = pixels->type % 2 == 1;
    layout->count = layout->colors + layout->has_alpha;
    layout->palette = pixels->type >= FIRST_INDEXED_TYPE ? &file->palette : NULL;
    if (layout->palette && layout->depth != 1) {
        return mg_xcf_fail(file, "an indexed layer has more than 8 bits");
    }
    mg_xcf_tiles tiles = {.file = file, .width = (int)pixels->width, .height = (int)pixels->height};
    reader->paint = tiles;
    reader->paint.pixel_size = layout->count * layout->depth;
    MG_TRY(mg_xcf_tiles_open(&reader->paint, pixels->hierarchy));
    if (pixels->mask_hierarchy) {
        reader->mask = tiles;
        reader->mask.pixel_size = layout->depth;
        MG_TRY(mg_xcf_tiles_open(&reader->mask, pixels->mask_hierarchy));
    }
    return MG_NEW(file->input->pool, reader->row, pixels->width * mg_rgba_format(layout->depth));
}

static mapgen_status apply_mask(layer_reader *reader, int y)
{
    const uint8_t *mask;
    MG_TRY(mg_xcf_tiles_row(&reader->mask, y, &mask));
    int depth = reader->layout.depth;
    double full = depth == 2 ? UINT16_MAX : UINT8_MAX;
    for (int x = 0; x < reader->mask.width; x++) {
        double share = (double)mg_big_endian(mask + x * depth, depth) / full;
        mg_scale_sample(reader->row + (4 * x + 3) * depth, depth, share);
    }
    return MAPGEN_OK;
}

static mapgen_status make_row(layer_reader *reader, int y)
{
    const uint8_t *samples;
    MG_TRY(mg_xcf_tiles_row(&reader->paint, y, &samples));
    MG_TRY(mg_samples_to_rgba(reader->paint.file->input, &reader->layout, samples,
                              reader->paint.width, reader->row));
    return reader->mask.file ? apply_mask(reader, y) : MAPGEN_OK;
}

static mapgen_status deliver(layer_reader *reader, mg_canvas *canvas)
{
    mg_row_sink sink = mg_canvas_sink(canvas);
    MG_TRY(sink.begin(sink.context, reader->paint.width, reader->paint.height,
                      mg_rgba_format(reader->layout.depth)));
    for (int y = 0; y < reader->paint.height; y++) {
        /* The canvas drops the rows that lie off it, so they need not be unpacked. */
        if (canvas->top + y >= 0 && canvas->top + y < canvas->height) {
            MG_TRY(make_row(reader, y));
        }
        MG_TRY(sink.row(sink.context, reader->row));
    }
    return MAPGEN_OK;
}

mapgen_status mg_list_xcf(const mg_input *input, mg_stack *stack)
{
    mg_xcf *file;
    return mg_xcf_open(input, &file, stack);
}

mapgen_status mg_read_xcf(const mg_input *input, int index, const mg_row_sink *sink)
{
    mg_xcf *file;
    mg_stack stack = {0};
    MG_TRY(mg_xcf_open(input, &file, &stack));
    mg_canvas canvas = {
        .input = input, .target = sink, .width = file->width, .height = file->height};
    MG_TRY(mg_stack_place(&stack, index, &canvas));
    mg_xcf_pixels pixels;
    MG_TRY(mg_xcf_find_pixels(file, &stack.at[index], &pixels));
    layer_reader reader = {0};
    MG_TRY(open_layer(&reader, file, &pixels));
    return deliver(&reader, &canvas);
}
