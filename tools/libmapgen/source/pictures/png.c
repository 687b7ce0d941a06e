/* Every kind of PNG, through libpng. */
#include "source/pictures/decoders.h"
#include "source/pictures/palette.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPARE_ROW_BYTES = 1 << 16
};

/* An interlaced file holds seven small pictures, one after another. Each gets a decoder of its
 * own, so that rows can be put together without holding the whole picture. */
typedef struct png_pass {
    mg_cursor cursor; /* its status also says why libpng gave up */
    bool out_of_memory;
    size_t allowance; /* how many more bytes the row being read may take */
    png_structp png;
    png_infop info;
} png_pass;

typedef struct png_reader {
    const mg_input *input;
    png_pass passes[PNG_INTERLACE_ADAM7_PASSES];
    int width, height;
    bool interlaced, indexed;
    mg_palette palette;
    mg_pixel_format format;
    size_t decoded_size; /* of a pixel, as libpng gives it */
    uint8_t *pass_row, *decoded_row, *colored_row;
} png_reader;

static void on_error(png_structp png, const char *message)
{
    png_pass *pass = png_get_error_ptr(png);
    if (pass->cursor.status == MAPGEN_OK) {
        pass->cursor.status =
            pass->out_of_memory ? MAPGEN_NO_MEMORY : mg_fail_damaged(pass->cursor.input, message);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void *on_allocate(png_structp png, png_alloc_size_t size)
{
    png_pass *pass = png_get_mem_ptr(png);
    void *block = malloc(size);
    pass->out_of_memory |= !block;
    return block;
}

static void on_read(png_structp png, png_bytep buffer, size_t size)
{
    png_pass *pass = png_get_io_ptr(png);
    /* With the last row, libpng would inflate any amount of extra data before it reported an error.
     */
    if (png_get_io_state(png) & PNG_IO_CHUNK_DATA) {
        if (size > pass->allowance) {
            png_error(png, MG_SURPLUS_PIXELS);
        }
        pass->allowance -= size;
    }
    if (mg_take(&pass->cursor, buffer, size) != MAPGEN_OK) {
        png_longjmp(png, 1);
    }
}

static void read_header(png_pass *pass)
{
    png_structp png = pass->png;
    png_set_read_fn(png, pass, on_read);
    /* Any fault in a chunk that affects the pixels is an error. Profiles, gamma and text are not
     * parsed. */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_benign_errors(png, 0);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_chunk_malloc_max(png, 0);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_check_for_invalid_index(png, 0);
    png_read_info(png, pass->info);
}

static void choose_conversions(png_pass *pass)
{
    png_structp png = pass->png;
    /* libpng would read an index past the palette as black, so indexes are looked up here. */
    if (png_get_color_type(png, pass->info) == PNG_COLOR_TYPE_PALETTE) {
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_gray_to_rgb(png);
        if (png_get_bit_depth(png, pass->info) == 16) {
            png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
        }
    }
    png_read_update_info(png, pass->info);
}

static void read_trailer(png_pass *pass)
{
    png_read_end(pass->png, pass->info);
}

/* libpng fails by jumping out of the call. */
static mapgen_status attempt(png_pass *pass, void (*step)(png_pass *))
{
    pass->allowance = SIZE_MAX;
    if (setjmp(png_jmpbuf(pass->png)) == 0) {
        step(pass);
    }
    return pass->cursor.status;
}

static mapgen_status read_row(png_pass *pass, uint8_t *row)
{
    pass->allowance = 2 * png_get_rowbytes(pass->png, pass->info) + SPARE_ROW_BYTES;
    if (setjmp(png_jmpbuf(pass->png)) == 0) {
        png_read_row(pass->png, row, NULL);
    }
    return pass->cursor.status;
}

static mapgen_status open_pass(png_pass *pass, const mg_input *input)
{
    pass->cursor.input = input;
    pass->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, pass, on_error, on_warning, pass,
                                         on_allocate, NULL);
    pass->info = png_create_info_struct(pass->png);
    if (!pass->info) {
        return MAPGEN_NO_MEMORY;
    }
    MG_TRY(attempt(pass, read_header));
    MG_TRY(mg_check_sides(input, png_get_image_width(pass->png, pass->info),
                          png_get_image_height(pass->png, pass->info)));
    return attempt(pass, choose_conversions);
}

static void copy_palette(mg_palette *palette, const png_pass *pass)
{
    png_colorp colors = NULL;
    int color_count = 0;
    png_get_PLTE(pass->png, pass->info, &colors, &color_count);
    for (int i = 0; i < color_count; i++) {
        mg_palette_add(palette, colors[i].red, colors[i].green, colors[i].blue);
    }
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_tRNS(pass->png, pass->info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < mg_min(alpha_count, palette->count); i++) {
        palette->rgba[i][3] = alphas[i];
    }
}

static mapgen_status describe(png_reader *reader)
{
    const png_pass *first = &reader->passes[0];
    reader->width = (int)png_get_image_width(first->png, first->info);
    reader->height = (int)png_get_image_height(first->png, first->info);
    reader->interlaced = png_get_interlace_type(first->png, first->info) != PNG_INTERLACE_NONE;
    reader->indexed = png_get_color_type(first->png, first->info) == PNG_COLOR_TYPE_PALETTE;
    size_t row_size = png_get_rowbytes(first->png, first->info);
    reader->decoded_size = row_size / (size_t)reader->width;
    reader->format = reader->indexed ? MG_RGBA8 : (mg_pixel_format)reader->decoded_size;
    if (reader->indexed) {
        copy_palette(&reader->palette, first);
    }
    mg_pool *pool = reader->input->pool;
    MG_TRY(MG_NEW(pool, reader->pass_row, row_size));
    MG_TRY(MG_NEW(pool, reader->decoded_row, row_size));
    return MG_NEW(pool, reader->colored_row, MG_RGBA8 * reader->width);
}

/* A pass that has no columns is not stored. */
static int rows_in_pass(const png_reader *reader, int pass)
{
    return PNG_PASS_COLS(reader->width, pass) > 0 ? PNG_PASS_ROWS(reader->height, pass) : 0;
}

/* Brings a decoder to the start of each later pass, and says which will reach the file's end. */
static mapgen_status open_later_passes(png_reader *reader, png_pass **last)
{
    int earlier_rows = rows_in_pass(reader, 0);
    for (int i = 1; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        if (rows_in_pass(reader, i) > 0) {
            *last = &reader->passes[i];
            MG_TRY(open_pass(*last, reader->input));
            for (int row = 0; row < earlier_rows; row++) {
                MG_TRY(read_row(*last, NULL));
            }
            earlier_rows += rows_in_pass(reader, i);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status deinterlace_row(png_reader *reader, int y)
{
    size_t size = reader->decoded_size;
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        if (rows_in_pass(reader, i) == 0 || !PNG_ROW_IN_INTERLACE_PASS(y, i)) {
            continue;
        }
        MG_TRY(read_row(&reader->passes[i], reader->pass_row));
        const uint8_t *pixel = reader->pass_row;
        for (int x = PNG_PASS_START_COL(i); x < reader->width; x += PNG_PASS_COL_OFFSET(i)) {
            memcpy(reader->decoded_row + (size_t)x * size, pixel, size);
            pixel += size;
        }
    }
    return MAPGEN_OK;
}

static mapgen_status deliver_row(png_reader *reader, int y, const mg_row_sink *sink)
{
    MG_TRY(reader->interlaced ? deinterlace_row(reader, y)
                              : read_row(&reader->passes[0], reader->decoded_row));
    if (!reader->indexed) {
        return sink->row(sink->context, reader->decoded_row);
    }
    MG_TRY(mg_palette_apply(reader->input, &reader->palette, reader->decoded_row, 8, reader->width,
                            reader->colored_row));
    return sink->row(sink->context, reader->colored_row);
}

static mapgen_status read_picture(png_reader *reader, const mg_row_sink *sink)
{
    png_pass *last = &reader->passes[0];
    MG_TRY(open_pass(last, reader->input));
    MG_TRY(describe(reader));
    MG_TRY(sink->begin(sink->context, reader->width, reader->height, reader->format));
    if (reader->interlaced) {
        MG_TRY(open_later_passes(reader, &last));
    }
    for (int y = 0; y < reader->height; y++) {
        MG_TRY(deliver_row(reader, y, sink));
    }
    return attempt(last, read_trailer);
}

mapgen_status mg_read_any_png(const mg_input *input, const mg_row_sink *sink)
{
    png_reader *reader;
    MG_TRY(MG_NEW(input->pool, reader, 1));
    reader->input = input;
    mapgen_status status = read_picture(reader, sink);
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        png_destroy_read_struct(&reader->passes[i].png, &reader->passes[i].info, NULL);
    }
    return status;
}
