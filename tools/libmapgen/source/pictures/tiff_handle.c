/* Joining libtiff to an input, and catching what it would print. */
#include "source/pictures/tiff_file.h"

#define LIBTIFF_4_5 20221213

enum {
    SPARE_BYTES = 256 << 20 /* for blank strips or tiles that share their bytes */
};

static mapgen_status read_bytes(mg_tiff *tiff, void *buffer, size_t size)
{
    const mg_input *input = tiff->input;
    tiff->bytes_read += size;
    if (tiff->bytes_read > 4 * input->size + SPARE_BYTES) {
        return MG_FAIL(input->report, MAPGEN_OVER_LIMIT, "picture-too-large",
                       "%s: its strips or tiles use the same bytes again and again, past the "
                       "limit. Export the layer as a PNG file.",
                       input->label);
    }
    return mg_input_read(input, tiff->position, buffer, size);
}

static tmsize_t on_read(thandle_t context, void *buffer, tmsize_t wanted)
{
    mg_tiff *tiff = context;
    if (tiff->read_status != MAPGEN_OK || tiff->position >= tiff->input->size) {
        return 0;
    }
    size_t size = mg_smaller((size_t)wanted, tiff->input->size - tiff->position);
    tiff->read_status = read_bytes(tiff, buffer, size);
    tiff->position += size;
    return tiff->read_status == MAPGEN_OK ? (tmsize_t)size : 0;
}

static tmsize_t on_write(thandle_t context, void *buffer, tmsize_t size)
{
    (void)context;
    (void)buffer;
    (void)size;
    return -1;
}

static toff_t on_size(thandle_t context)
{
    return ((mg_tiff *)context)->input->size;
}

static toff_t on_seek(thandle_t context, toff_t offset, int whence)
{
    mg_tiff *tiff = context;
    if (whence != SEEK_SET) {
        offset += whence == SEEK_CUR ? tiff->position : on_size(context);
    }
    tiff->position = offset;
    return offset;
}

static int on_close(thandle_t context)
{
    (void)context;
    return 0;
}

mapgen_status mg_tiff_fail(const mg_tiff *tiff)
{
    MG_TRY(tiff->read_status);
    return mg_fail_damaged(tiff->input, tiff->message[0] ? tiff->message : "it is corrupt");
}

#if TIFFLIB_VERSION >= LIBTIFF_4_5

/* Returning 1 keeps libtiff from printing. */
static int on_message(TIFF *handle, void *context, const char *module, const char *format,
                      va_list arguments)
{
    (void)handle;
    (void)module;
    mg_tiff *tiff = context;
    vsnprintf(tiff->message, sizeof tiff->message, format, arguments);
    return 1;
}

mapgen_status mg_tiff_open_handle(mg_tiff *tiff)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return MAPGEN_NO_MEMORY;
    }
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MG_TIFF_MEMORY_LIMIT);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, tiff);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, tiff);
    tiff->handle = TIFFClientOpenExt("TIFF", "rm", tiff, on_read, on_write, on_seek, on_close,
                                     on_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff->handle ? MAPGEN_OK : mg_tiff_fail(tiff);
}

static void stop_catching_messages(void)
{
}

#else

/* An older libtiff has one pair of handlers for the whole process. Ours take the messages of a
 * thread while it reads one of our files, and pass on all others. */
static _Thread_local mg_tiff *being_read;
static TIFFErrorHandler usual_error_handler, usual_warning_handler;

static void take_or_pass_on(TIFFErrorHandler usual, const char *module, const char *format,
                            va_list arguments)
{
    if (being_read) {
        vsnprintf(being_read->message, sizeof being_read->message, format, arguments);
    } else if (usual) {
        usual(module, format, arguments);
    }
}

static void on_error(const char *module, const char *format, va_list arguments)
{
    take_or_pass_on(usual_error_handler, module, format, arguments);
}

static void on_warning(const char *module, const char *format, va_list arguments)
{
    take_or_pass_on(usual_warning_handler, module, format, arguments);
}

static void install_handlers(void)
{
    static bool are_installed;
    mg_os_lock_globals();
    if (!are_installed) {
        usual_error_handler = TIFFSetErrorHandler(on_error);
        usual_warning_handler = TIFFSetWarningHandler(on_warning);
        are_installed = true;
    }
    mg_os_unlock_globals();
}

mapgen_status mg_tiff_open_handle(mg_tiff *tiff)
{
    install_handlers();
    being_read = tiff;
    tiff->handle = TIFFClientOpen("TIFF", "rm", tiff, on_read, on_write, on_seek, on_close, on_size,
                                  NULL, NULL);
    return tiff->handle ? MAPGEN_OK : mg_tiff_fail(tiff);
}

static void stop_catching_messages(void)
{
    being_read = NULL;
}

#endif

void mg_tiff_close(mg_tiff *tiff)
{
    if (tiff->handle) {
        TIFFClose(tiff->handle);
    }
    stop_catching_messages();
}
