#include "source/text/decode.h"

#include "source/text/legacy.h"

#include <string.h>

enum {
    MOST_ERRORS = 10000
};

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

/* People often rename a workbook in place of exporting it. */
static mapgen_status refuse_document(const char *path, const char *bytes, mapgen_report *report)
{
    static const struct {
        const char *signature, *kind;
    } documents[] = {{"PK\3\4", "a workbook or document (.xlsx, .ods, .numbers or the like)"},
                     {"\xd0\xcf\x11\xe0", "an Office workbook or document (.xls or .doc)"},
                     {"{\\rtf", "a rich text document (.rtf)"}};
    for (int i = 0; i < MG_COUNT_OF(documents); i++) {
        if (strncmp(bytes, documents[i].signature, strlen(documents[i].signature)) == 0) {
            bool is_table = mg_same_word(mg_path_extension(path), ".csv");
            return MG_FAIL(report, MAPGEN_BAD_INPUT, "not-text",
                           "%s: is %s under another name. Open it, and save or export it as %s.",
                           path, documents[i].kind, is_table ? "CSV" : "plain text");
        }
    }
    return MAPGEN_OK;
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
    mg_bytes bytes;
    MG_TRY(mg_read_file(pool, &bytes, files, path, MAPGEN_MAX_TEXT_BYTES, report));
    MG_TRY(refuse_document(path, bytes.at, report));
    *file = (mg_text_file){.path = path};
    mg_decoded decoded;
    MG_TRY(mg_legacy_decode(pool, &decoded, file, bytes, decoding));
    file->text = decoded.text.at;
    file->size = (int)strlen(file->text);
    if (decoded.rest.size || file->size < decoded.text.count) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "not-text",
                       "%s, line %d: has bytes that are not text in UTF-8, UTF-16 or "
                       "Windows-1252. Check that it is the right file, and save it as UTF-8.",
                       path, line_at(file->text, file->size));
    }
    if (decoded.first_guess != MG_NONE && decoding == MG_CAREFUL) {
        return mg_report(report, MG_NOTE("guessed-encoding"),
                         "%s, line %d: is not UTF-8, so it was read as Windows-1252. If letters "
                         "come out wrong, save the file as UTF-8.",
                         path, line_at(file->text, decoded.first_guess));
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
