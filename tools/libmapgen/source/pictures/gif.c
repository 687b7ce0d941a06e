/* GIF pictures, through giflib. */
#include "source/pictures/canvas.h"
#include "source/pictures/decoders.h"
#include "source/pictures/palette.h"

#include <gif_lib.h>

enum {
    PASS_COUNT = 4
};

/* An interlaced file stores its rows in four passes. Each gets a decoder of its own, so that the
 * whole picture is never held. */
typedef struct gif_pass {
    mg_cursor cursor;
    GifFileType *gif;
    int transparent; /* an index, or NO_TRANSPARENT_COLOR */
} gif_pass;

typedef struct gif_reader {
    const mg_input *input;
    gif_pass passes[PASS_COUNT];
    GifImageDesc frame;
    mg_palette palette;
    uint8_t *indexes, *row;
} gif_reader;

static int on_read(GifFileType *gif, GifByteType *buffer, int size)
{
    return mg_take(gif->UserData, buffer, (size_t)size) == MAPGEN_OK ? size : 0;
}

static mapgen_status fail(const gif_pass *pass, int error)
{
    MG_TRY(pass->cursor.status);
    /* If every byte was read, giflib can fail on the screen descriptor only for lack of memory. */
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM || error == D_GIF_ERR_NO_SCRN_DSCR) {
        return MAPGEN_NO_MEMORY;
    }
    const char *fault = GifErrorString(error);
    return mg_fail_damaged(pass->cursor.input, fault ? fault : "it is no proper GIF");
}

static mapgen_status check(const gif_pass *pass, int result)
{
    return result == GIF_OK ? MAPGEN_OK : fail(pass, pass->gif->Error);
}

static mapgen_status read_extension(gif_pass *pass)
{
    int code;
    GifByteType *block; /* its size, then its contents */
    MG_TRY(check(pass, DGifGetExtension(pass->gif, &code, &block)));
    if (block && code == GRAPHICS_EXT_FUNC_CODE) {
        GraphicsControlBlock control;
        MG_TRY(check(pass, DGifExtensionToGCB(block[0], block + 1, &control)));
        pass->transparent = control.TransparentColor;
    }
    while (block) {
        MG_TRY(check(pass, DGifGetExtensionNext(pass->gif, &block)));
    }
    return MAPGEN_OK;
}

/* Stops at the next frame, or at the end of the file. */
static mapgen_status find_frame(gif_pass *pass, bool *found)
{
    GifRecordType type;
    MG_TRY(check(pass, DGifGetRecordType(pass->gif, &type)));
    while (type == EXTENSION_RECORD_TYPE) {
        MG_TRY(read_extension(pass));
        MG_TRY(check(pass, DGifGetRecordType(pass->gif, &type)));
    }
    *found = type == IMAGE_DESC_RECORD_TYPE;
    return MAPGEN_OK;
}

static mapgen_status open_pass(gif_pass *pass, const mg_input *input)
{
    int error = 0;
    pass->cursor.input = input;
    pass->transparent = NO_TRANSPARENT_COLOR;
    pass->gif = DGifOpen(&pass->cursor, on_read, &error);
    if (!pass->gif) {
        return fail(pass, error);
    }
    bool found = false;
    MG_TRY(find_frame(pass, &found));
    return found ? check(pass, DGifGetImageDesc(pass->gif))
                 : mg_fail_damaged(input, "it holds no picture");
}

static mapgen_status describe(gif_reader *reader)
{
    const gif_pass *first = &reader->passes[0];
    reader->frame = first->gif->Image;
    MG_TRY(mg_check_sides(reader->input, first->gif->SWidth, first->gif->SHeight));
    MG_TRY(mg_check_sides(reader->input, reader->frame.Width, reader->frame.Height));
    const ColorMapObject *map =
        reader->frame.ColorMap ? reader->frame.ColorMap : first->gif->SColorMap;
    for (int i = 0; map && i < map->ColorCount; i++) {
        mg_palette_add(&reader->palette, map->Colors[i].Red, map->Colors[i].Green,
                       map->Colors[i].Blue);
    }
    if (first->transparent != NO_TRANSPARENT_COLOR) {
        reader->palette.rgba[first->transparent][3] = 0;
    }
    MG_TRY(MG_NEW(reader->input->pool, reader->indexes, reader->frame.Width));
    return MG_NEW(reader->input->pool, reader->row, MG_RGBA8 * reader->frame.Width);
}

static int pass_of_row(const gif_reader *reader, int y)
{
    static const int passes[] = {0, 3, 2, 3, 1, 3, 2, 3};
    return reader->frame.Interlace ? passes[y % MG_COUNT_OF(passes)] : 0;
}

static mapgen_status read_indexes(const gif_reader *reader, const gif_pass *pass)
{
    return check(pass, DGifGetLine(pass->gif, reader->indexes, reader->frame.Width));
}

/* Brings a new decoder past the rows of the earlier passes. */
static mapgen_status open_later_pass(gif_reader *reader, int number)
{
    MG_TRY(open_pass(&reader->passes[number], reader->input));
    for (int y = 0; y < reader->frame.Height; y++) {
        if (pass_of_row(reader, y) < number) {
            MG_TRY(read_indexes(reader, &reader->passes[number]));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status read_rows(gif_reader *reader, const mg_row_sink *sink, int *last_pass)
{
    MG_TRY(sink->begin(sink->context, reader->frame.Width, reader->frame.Height, MG_RGBA8));
    for (int y = 0; y < reader->frame.Height; y++) {
        int number = pass_of_row(reader, y);
        if (!reader->passes[number].gif) {
            MG_TRY(open_later_pass(reader, number));
        }
        *last_pass = mg_max(*last_pass, number);
        MG_TRY(read_indexes(reader, &reader->passes[number]));
        MG_TRY(mg_palette_apply(reader->input, &reader->palette, reader->indexes, 8,
                                reader->frame.Width, reader->row));
        MG_TRY(sink->row(sink->context, reader->row));
    }
    return MAPGEN_OK;
}

static mapgen_status read_picture(gif_reader *reader, const mg_row_sink *sink)
{
    MG_TRY(open_pass(&reader->passes[0], reader->input));
    MG_TRY(describe(reader));
    mg_canvas canvas = {
        .input = reader->input,
        .target = sink,
        .width = reader->passes[0].gif->SWidth,
        .height = reader->passes[0].gif->SHeight,
        .left = reader->frame.Left,
        .top = reader->frame.Top,
        .opacity = 1,
    };
    mg_row_sink placed = mg_canvas_sink(&canvas);
    int last_pass = 0;
    MG_TRY(read_rows(reader, &placed, &last_pass));
    bool has_more = false;
    MG_TRY(find_frame(&reader->passes[last_pass], &has_more));
    return has_more ? mg_fail_unsupported(reader->input, "an animated GIF, of several frames")
                    : MAPGEN_OK;
}

mapgen_status mg_read_gif(const mg_input *input, const mg_row_sink *sink)
{
    gif_reader *reader;
    MG_TRY(MG_NEW(input->pool, reader, 1));
    reader->input = input;
    mapgen_status status = read_picture(reader, sink);
    for (int i = 0; i < PASS_COUNT; i++) {
        if (reader->passes[i].gif) {
            DGifCloseFile(reader->passes[i].gif, NULL);
        }
    }
    return status;
}
