#include "source/text/legacy.h"

#include "source/text/encodings.h"

#include <string.h>
#include <strings.h>

static const char utf8[] = "UTF-8";
static const char western[] = "WINDOWS-1252";
static const char utf8_mark[] = "\xef\xbb\xbf";
static const char replacement[] = "\xef\xbf\xbd";

/* UTF-32LE comes first because its byte order mark begins with that of UTF-16LE. */
static const struct {
    const char *bytes;
    size_t size;
    const char *encoding;
} marks[] = {{"\xff\xfe\0\0", 4, "UTF-32LE"},
             {"\0\0\xfe\xff", 4, "UTF-32BE"},
             {"\xff\xfe", 2, "UTF-16LE"},
             {"\xfe\xff", 2, "UTF-16BE"},
             {utf8_mark, 3, utf8}};

/* Sets the file's encoding from how its bytes start, and passes over a byte order mark. */
static void detect_encoding(mg_text_file *file, mg_bytes *bytes)
{
    for (int i = 0; i < MG_COUNT_OF(marks); i++) {
        size_t size = marks[i].size;
        if (bytes->size >= size && memcmp(bytes->at, marks[i].bytes, size) == 0) {
            file->encoding = marks[i].encoding;
            file->has_mark = true;
            *bytes = (mg_bytes){bytes->at + size, bytes->size - size};
            return;
        }
    }
    /* Without a mark, UTF-16 shows in the NUL beside the first letter. */
    file->encoding = utf8;
    if (bytes->size >= 2 && (bytes->at[0] == 0) != (bytes->at[1] == 0)) {
        file->encoding = bytes->at[0] ? "UTF-16LE" : "UTF-16BE";
    }
}

/* Five bytes have no meaning in Windows-1252. Each becomes `stand_in`, or if that is NULL, the
 * first stops the decoding and stays in `*line`. */
static mapgen_status append_western(mg_pool *pool, mg_text *out, mg_bytes *line,
                                    const char *stand_in)
{
    MG_TRY(mg_convert(pool, out, utf8, western, line));
    while (line->size && stand_in) {
        MG_TRY(mg_append(pool, out, "%s", stand_in));
        *line = (mg_bytes){line->at + 1, line->size - 1};
        MG_TRY(mg_convert(pool, out, utf8, western, line));
    }
    return MAPGEN_OK;
}

/* Line by line, since a file that two editors have saved may hold both encodings. */
static mapgen_status decode_lines(mg_pool *pool, mg_decoded *decoded, mg_text_file *file,
                                  mg_decoding decoding)
{
    mg_text *out = &decoded->text;
    mg_bytes *rest = &decoded->rest;
    bool has_utf8_letters = false;
    MG_TRY(mg_append(pool, out, "%s", ""));
    while (rest->size && *rest->at) {
        size_t size = strcspn(rest->at, "\r\n");
        size += strspn(rest->at + size, "\r\n");
        mg_bytes line = {rest->at, size};
        if (mg_is_utf8(line.at, size)) {
            has_utf8_letters |= !mg_is_ascii(line.at, size);
            MG_TRY(mg_append_bytes(pool, out, line.at, size));
        } else {
            if (decoded->first_guess == MG_NONE) {
                decoded->first_guess = out->count;
            }
            MG_TRY(append_western(pool, out, &line, decoding == MG_LENIENT ? replacement : NULL));
            if (line.size) {
                return MAPGEN_OK;
            }
        }
        *rest = (mg_bytes){rest->at + size, rest->size - size};
    }
    if (!has_utf8_letters && !file->has_mark) {
        file->encoding = western;
    }
    return MAPGEN_OK;
}

mapgen_status mg_legacy_decode(mg_pool *pool, mg_decoded *decoded, mg_text_file *file,
                               mg_bytes bytes, mg_decoding decoding)
{
    detect_encoding(file, &bytes);
    *decoded = (mg_decoded){.rest = bytes, .first_guess = MG_NONE};
    if (file->encoding != utf8) {
        return mg_convert(pool, &decoded->text, utf8, file->encoding, &decoded->rest);
    }
    if (strlen(bytes.at) == bytes.size && mg_is_utf8(bytes.at, bytes.size)) {
        decoded->text = (mg_text){bytes.at, (int)bytes.size, 0};
        decoded->rest.size = 0;
        return MAPGEN_OK;
    }
    return decode_lines(pool, decoded, file, decoding);
}

mapgen_status mg_legacy_encode(mg_pool *pool, mg_bytes *bytes, const mg_text_file *file)
{
    mg_text marked = {0};
    MG_TRY(mg_append(pool, &marked, "%s%s", file->has_mark ? utf8_mark : "", file->text));
    mg_bytes rest = {marked.at, (size_t)marked.count};
    mg_text out = {0};
    MG_TRY(mg_convert(pool, &out, file->encoding, utf8, &rest));
    bool is_faithful = rest.size == 0;
    if (is_faithful && file->encoding == western) {
        /* A line of Windows-1252 may happen to be valid UTF-8, and would be read as that. */
        mg_decoded again;
        MG_TRY(mg_legacy_decode(pool, &again, &(mg_text_file){0},
                                (mg_bytes){out.at, (size_t)out.count}, MG_LENIENT));
        is_faithful = strcmp(again.text.at, file->text) == 0;
    }
    if (!is_faithful) {
        /* The mark tells a spreadsheet of the change. */
        out = (mg_text){0};
        MG_TRY(mg_append(pool, &out, "%s%s", utf8_mark, file->text));
    }
    *bytes = (mg_bytes){out.at, (size_t)out.count};
    return MAPGEN_OK;
}

mapgen_status mg_legacy_decode_field(mg_pool *pool, const char **text)
{
    mg_bytes bytes = {(char *)*text, strlen(*text)};
    if (mg_is_utf8(bytes.at, bytes.size)) {
        return MAPGEN_OK;
    }
    mg_text out = {0};
    mapgen_status status = append_western(pool, &out, &bytes, "");
    *text = out.at;
    return status;
}

const char *mg_legacy_delimiters(const char *text, int *start)
{
    static const char *const nameable[] = {",", ";", "\t", "|", ":"};
    const char *line = text + (*text == '"');
    for (int i = 0; i < MG_COUNT_OF(nameable); i++) {
        if (strncasecmp(line, "sep=", 4) == 0 && line[4] == *nameable[i]) {
            *start = (int)strcspn(text, "\r\n");
            return nameable[i];
        }
    }
    *start = 0;
    return ",;\t|";
}
