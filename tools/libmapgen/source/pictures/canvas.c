#include "source/pictures/canvas.h"

#include "source/pictures/samples.h"

static bool changes_nothing(const mg_canvas *canvas)
{
    return canvas->left == 0 && canvas->top == 0 && canvas->opacity >= 1 &&
           canvas->picture_width == canvas->width && canvas->picture_height == canvas->height;
}

static mapgen_status give(mg_canvas *canvas, const uint8_t *pixels)
{
    canvas->rows_given++;
    return canvas->target->row(canvas->target->context, pixels);
}

static mapgen_status give_blank_rows(mg_canvas *canvas, int64_t end)
{
    while (canvas->rows_given < end && canvas->rows_given < canvas->height) {
        MG_TRY(give(canvas, canvas->blank_row));
    }
    return MAPGEN_OK;
}

static mapgen_status on_begin(void *context, int width, int height, mg_pixel_format format)
{
    mg_canvas *canvas = context;
    MG_TRY(
        mg_check_overhang(canvas->input, (int64_t)width * height, canvas->width, canvas->height));
    canvas->picture_width = width;
    canvas->picture_height = height;
    canvas->picture_format = format;
    canvas->format = changes_nothing(canvas) ? format : mg_rgba_format(mg_format_depth(format));
    size_t row_size = (size_t)canvas->width * canvas->format;
    MG_TRY(MG_NEW(canvas->input->pool, canvas->row, row_size));
    MG_TRY(MG_NEW(canvas->input->pool, canvas->blank_row, row_size));
    const mg_row_sink *target = canvas->target;
    MG_TRY(target->begin(target->context, canvas->width, canvas->height, canvas->format));
    return give_blank_rows(canvas, canvas->top);
}

static mapgen_status place_row(mg_canvas *canvas, const uint8_t *pixels)
{
    int64_t start = canvas->left > 0 ? canvas->left : 0;
    int64_t right = canvas->left + canvas->picture_width;
    int64_t end = right < canvas->width ? right : canvas->width;
    if (start >= end) {
        return MAPGEN_OK;
    }
    int depth = mg_format_depth(canvas->format);
    bool has_alpha = canvas->picture_format != MG_RGB8;
    mg_sample_layout layout = {
        .depth = depth, .count = has_alpha ? 4 : 3, .colors = 3, .has_alpha = has_alpha};
    MG_TRY(mg_samples_to_rgba(canvas->input, &layout,
                              pixels + (start - canvas->left) * canvas->picture_format,
                              (int)(end - start), canvas->row + start * canvas->format));
    if (canvas->opacity < 1) {
        for (int64_t x = start; x < end; x++) {
            mg_scale_sample(canvas->row + (4 * x + 3) * depth, depth, canvas->opacity);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status on_row(void *context, const uint8_t *pixels)
{
    mg_canvas *canvas = context;
    if (changes_nothing(canvas)) {
        return give(canvas, pixels);
    }
    int64_t y = canvas->top + canvas->rows_taken++;
    if (y >= 0 && y < canvas->height) {
        MG_TRY(place_row(canvas, pixels));
        MG_TRY(give(canvas, canvas->row));
    }
    bool is_last = canvas->rows_taken == canvas->picture_height;
    return is_last ? give_blank_rows(canvas, canvas->height) : MAPGEN_OK;
}

mg_row_sink mg_canvas_sink(mg_canvas *canvas)
{
    return (mg_row_sink){.begin = on_begin, .row = on_row, .context = canvas};
}
