#include "source/text/decode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum {
    MOST_ERRORS = 10000
};

static const char utf8[] = "UTF-8";
static const char western[] = "WINDOWS-1252";
static const char utf8_mark[] = "\xef\xbb\xbf";
static const char replacement[] = "\xef\xbf\xbd";

typedef struct signature {
    const char *bytes;
    size_t size;
    const char *meaning;
} signature;

/* UTF-32LE comes first because its mark begins with that of UTF-16LE. */
static const signature marks[] = {{"\xff\xfe\0\0", 4, "UTF-32LE"},
                                  {"\0\0\xfe\xff", 4, "UTF-32BE"},
                                  {"\xff\xfe", 2, "UTF-16LE"},
                                  {"\xfe\xff", 2, "UTF-16BE"},
                                  {utf8_mark, 3, utf8}};

static const signature documents[] = {
    {"PK\3\4", 4, "a workbook or document (.xlsx, .ods, .numbers or the like)"},
    {"\xd0\xcf\x11\xe0", 4, "an Office workbook or document (.xls or .doc)"},
    {"{\\rtf", 5, "a rich text document (.rtf)"}};

void mg_caret_advance(mg_caret *caret, const char *text, int offset)
{
    for (; caret->offset < offset; caret->offset++) {
        const char *at = text + caret->offset;
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            caret->line++;
            caret->column = 1;
        } else if ((*at & 0xc0) != 0x80) {
            caret->column++;
        }
    }
}

static const signature *match(const signature *known, int count, mg_bytes bytes)
{
    for (int i = 0; i < count; i++) {
        if (bytes.size >= known[i].size && memcmp(bytes.at, known[i].bytes, known[i].size) == 0) {
            return &known[i];
        }
    }
    return NULL;
}

/* Without a mark, UTF-16 shows in the NUL beside the first letter. */
static const char *unmarked_encoding(mg_bytes bytes)
{
    if (bytes.size < 2 || (bytes.at[0] == 0) == (bytes.at[1] == 0)) {
        return utf8;
    }
    return bytes.at[0] ? "UTF-16LE" : "UTF-16BE";
}

/* Appends as much of `*rest` as is valid, and steps past that. */
static mapgen_status convert(mg_pool *pool, mg_text *out, iconv_t converter, mg_bytes *rest)
{
    do {
        MG_TRY(MG_RESERVE(pool, out, rest->size + 8));
        char *end = out->at + out->count;
        size_t room = (size_t)(out->capacity - out->count - 1);
        errno = 0;
        iconv(converter, &rest->at, &rest->size, &end, &room);
        *end = '\0';
        out->count = (int)(end - out->at);
    } while (rest->size && errno == E2BIG);
    return MAPGEN_OK;
}

static mapgen_status convert_between(mg_pool *pool, mg_text *out, const char *to, const char *from,
                                     mg_bytes *rest)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status = convert(pool, out, converter, rest);
    iconv_close(converter);
    return status;
}

typedef struct decoder {
    mg_pool *pool;
    mg_decoding decoding;
    mg_bytes rest; /* what is not decoded yet */
    mg_text out;
    bool has_utf8_letters;
    int first_guess; /* the offset in `out` of the first line that was not UTF-8 */
} decoder;

/* Line by line, since a file that two editors have saved may hold both encodings. */
static mapgen_status decode_lines(decoder *d, iconv_t from_western)
{
    while (d->rest.size && *d->rest.at) {
        mg_bytes line = {d->rest.at, strcspn(d->rest.at, "\r\n")};
        line.size += strspn(line.at + line.size, "\r\n");
        size_t size = line.size;
        if (mg_is_utf8(line.at, size)) {
            d->has_utf8_letters |= !mg_is_ascii(line.at, size);
            MG_TRY(MG_RESERVE(d->pool, &d->out, size + 1));
            memcpy(d->out.at + d->out.count, line.at, size);
            d->out.count += (int)size;
            d->out.at[d->out.count] = '\0';
        } else {
            d->first_guess = d->first_guess == MG_NONE ? d->out.count : d->first_guess;
            MG_TRY(convert(d->pool, &d->out, from_western, &line));
            while (line.size && d->decoding == MG_LENIENT) {
                MG_TRY(mg_append(d->pool, &d->out, "%s", replacement));
                line = (mg_bytes){line.at + 1, line.size - 1};
                MG_TRY(convert(d->pool, &d->out, from_western, &line));
            }
            if (line.size) {
                return MAPGEN_OK;
            }
        }
        d->rest = (mg_bytes){d->rest.at + size, d->rest.size - size};
    }
    return MAPGEN_OK;
}

static mapgen_status decode(decoder *d, mg_text_file *file)
{
    if (file->encoding != utf8) {
        return convert_between(d->pool, &d->out, utf8, file->encoding, &d->rest);
    }
    if (strlen(d->rest.at) == d->rest.size && mg_is_utf8(d->rest.at, d->rest.size)) {
        d->out = (mg_text){d->rest.at, (int)d->rest.size, 0};
        d->rest.size = 0;
        return MAPGEN_OK;
    }
    MG_TRY(mg_append(d->pool, &d->out, "%s", ""));
    iconv_t from_western = iconv_open(utf8, western);
    if ((intptr_t)from_western == -1) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status = decode_lines(d, from_western);
    iconv_close(from_western);
    if (!d->has_utf8_letters && !file->has_mark) {
        file->encoding = western;
    }
    return status;
}

static int line_at(const char *text, int offset)
{
    mg_caret caret = MG_TEXT_START;
    mg_caret_advance(&caret, text, offset);
    return caret.line;
}

mapgen_status mg_text_read(mg_pool *pool, mg_text_file *file, const mapgen_files *files,
                           const char *path, mg_decoding decoding, mapgen_report *report)
{
    decoder d = {.pool = pool, .decoding = decoding, .first_guess = MG_NONE};
    MG_TRY(mg_read_file(pool, &d.rest, files, path, MAPGEN_MAX_TEXT_BYTES, report));
    const signature *document = match(documents, MG_COUNT_OF(documents), d.rest);
    if (document) {
        bool is_table = mg_same_word(mg_path_extension(path), ".csv");
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "not-text",
                       "%s: is %s under another name. Open it, and save or export it as %s.", path,
                       document->meaning, is_table ? "CSV" : "plain text");
    }
    const signature *mark = match(marks, MG_COUNT_OF(marks), d.rest);
    *file = (mg_text_file){.path = path, .encoding = unmarked_encoding(d.rest)};
    if (mark) {
        file->encoding = mark->meaning;
        file->has_mark = true;
        d.rest = (mg_bytes){d.rest.at + mark->size, d.rest.size - mark->size};
    }
    MG_TRY(decode(&d, file));
    file->text = d.out.at;
    file->size = (int)strlen(file->text);
    if (d.rest.size || file->size < d.out.count) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "not-text",
                       "%s, line %d: has bytes that are not text in UTF-8, UTF-16 or "
                       "Windows-1252. Check that it is the right file, and save it as UTF-8.",
                       path, line_at(file->text, file->size));
    }
    if (d.first_guess != MG_NONE && decoding == MG_CAREFUL) {
        return mg_report(report, MG_NOTE("guessed-encoding"),
                         "%s, line %d: is not UTF-8, so it was read as Windows-1252. If letters "
                         "come out wrong, save the file as UTF-8.",
                         path, line_at(file->text, d.first_guess));
    }
    return MAPGEN_OK;
}

mapgen_status mg_check_error_count(const char *path, size_t errors, mapgen_report *report)
{
    if (errors < MOST_ERRORS) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_OVER_LIMIT, "too-many-errors",
                   "%s: has reached the limit of %d errors, so the rest is not read. Check that it "
                   "is the right file.",
                   path, MOST_ERRORS);
}

mapgen_status mg_text_encode(mg_pool *pool, mg_bytes *bytes, const mg_text_file *file)
{
    mg_text marked = {0};
    MG_TRY(mg_append(pool, &marked, "%s%s", file->has_mark ? utf8_mark : "", file->text));
    mg_bytes rest = {marked.at, (size_t)marked.count};
    mg_text out = {0};
    MG_TRY(convert_between(pool, &out, file->encoding, utf8, &rest));
    if (rest.size) {
        /* The old encoding lacks one of the letters. The mark tells a spreadsheet of the change. */
        out = (mg_text){0};
        MG_TRY(mg_append(pool, &out, "%s%s", utf8_mark, file->text));
    }
    *bytes = (mg_bytes){out.at, (size_t)out.count};
    return MAPGEN_OK;
}
