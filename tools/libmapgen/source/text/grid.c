#include "source/text/grid.h"

#include "source/text/legacy.h"

#include <csv.h>
#include <limits.h>
#include <string.h>
#include <utf8proc.h>

enum {
    ROWS_SEARCHED = 100, /* for the header */
    MAX_ROWS = 4 * MAPGEN_MAX_COLORS,
    MAX_COLUMNS = 16384,
    MAX_CELL_BYTES = 1 << 20
};

/* What stopped the splitting. `cause` is NULL if nothing did. */
typedef struct flaw {
    const char *cause;
    mapgen_status status;
    int offset;
} flaw;

typedef struct splitter {
    mg_pool *pool;
    mg_grid *grid;
    mapgen_status status;
    MG_ARRAY(mg_grid_cell) cells;
    char *texts; /* room for the cells to come */
    mg_grid_row row;
    mg_caret cursor;
    int cell_start;
    int stop; /* the delimiter or line break that libcsv is being given */
    flaw flaw;
} splitter;

static bool is_blank(utf8proc_int32_t letter)
{
    bool invisible = letter == 0x200b || letter == 0x200e || letter == 0x200f || letter == 0xfeff;
    bool ends_dos_file = letter == 0x1a;
    return invisible || ends_dos_file || (letter >= '\t' && letter <= '\r') ||
           utf8proc_category(letter) == UTF8PROC_CATEGORY_ZS;
}

/* Copies a cell without the blanks round it, with LF for each line break and a plain space for
 * each no-break one. Gives its size. */
static size_t copy_trimmed(char *copy, const char *text, size_t size)
{
    size_t copied = 0;
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t letter;
        utf8proc_ssize_t step = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                 (utf8proc_ssize_t)(size - at), &letter);
        at += step > 0 ? (size_t)step : 1;
        bool blank = is_blank(letter);
        if ((blank && !kept) || (letter == '\r' && at < size && text[at] == '\n')) {
            continue;
        }
        if (letter == '\r') {
            letter = '\n';
        } else if (letter == 0xa0 || letter == 0x202f) {
            letter = ' ';
        }
        copied += (size_t)utf8proc_encode_char(letter, (utf8proc_uint8_t *)copy + copied);
        kept = blank ? kept : copied;
    }
    copy[kept] = '\0';
    return kept;
}

/* For a dialect without quoting: whether a pair wraps the cell, with any inside it doubled. */
static bool is_wrapped_in_quotes(const char *text, size_t size)
{
    if (size < 2 || text[0] != '"') {
        return false;
    }
    size_t at = 1;
    while (at < size - 1 && (text[at] != '"' || text[at + 1] == '"')) {
        at += text[at] == '"' ? 2 : 1;
    }
    return at == size - 1 && text[at] == '"';
}

static void take_cell(void *text, size_t size, void *context)
{
    splitter *s = context;
    mg_grid_cell cell = {s->texts, s->row.width++, s->cell_start, s->stop};
    s->cell_start = s->stop + 1;
    char *letters = text;
    if (s->grid->dialect.no_quotes && is_wrapped_in_quotes(letters, size)) {
        letters++;
        size -= 2;
    }
    size_t kept = copy_trimmed(s->texts, letters, size);
    if (kept && s->status == MAPGEN_OK) {
        s->texts += kept + 1;
        s->row.count++;
        s->status = MG_PUSH(s->pool, &s->cells, cell);
    }
}

static void take_row(int terminator, void *context)
{
    (void)terminator;
    splitter *s = context;
    if (s->row.count && s->status == MAPGEN_OK) {
        mg_caret_advance(&s->cursor, s->grid->file.text, s->row.start);
        s->row.line = s->cursor.line;
        s->row.end = s->stop;
        s->status = MG_PUSH(s->pool, &s->grid->rows, s->row);
    }
    s->cell_start = s->stop + 1;
    s->row = (mg_grid_row){.start = s->cell_start};
}

static int is_plain_space(unsigned char letter)
{
    return letter == ' ';
}

static const char *passed_limit(const splitter *s)
{
    if (s->stop - s->cell_start > MAX_CELL_BYTES) {
        return "this cell is longer than the limit of 1 MB. Check that its quote is closed.";
    }
    if (s->row.width >= MAX_COLUMNS) {
        return "this row passes the limit of 16384 columns. Check that it is the right file.";
    }
    if (s->grid->rows.count > MAX_ROWS) {
        return "the table passes the limit of 2000000 rows. Check that it is the right file.";
    }
    return NULL;
}

/* libcsv's strict mode refuses a harmless quote inside a plain cell, and its lax mode lets an
 * unclosed quote swallow the rows that follow. So only a cell that opens with a quote is strict. */
static void choose_strictness(struct csv_parser *parser, const char *cell)
{
    bool is_quoted = cell[strspn(cell, " ")] == '"';
    csv_set_opts(parser, CSV_REPALL_NL | (is_quoted ? CSV_STRICT | CSV_STRICT_FINI : 0));
}

static void take_error(splitter *s, struct csv_parser *parser)
{
    if (csv_error(parser) != CSV_EPARSE) {
        s->status = MAPGEN_NO_MEMORY;
        return;
    }
    s->flaw = (flaw){"this cell opens with a quote (\") but does not end with one. Close it, and "
                     "double each quote inside it.",
                     MAPGEN_BAD_INPUT, s->cell_start};
    take_row(0, s); /* the cells before this one may still show that the row is the header */
}

/* libcsv tells no places, so it is given the text up to one possible end of a cell at a time. */
static void feed(splitter *s, struct csv_parser *parser, int most_rows)
{
    const mg_text_file *file = &s->grid->file;
    const char stops[] = {'\r', '\n', s->grid->dialect.delimiter, '\0'};
    for (int at = s->cell_start; at < file->size; at = s->stop + 1) {
        s->stop = at + (int)strcspn(file->text + at, stops);
        if (passed_limit(s)) {
            s->flaw = (flaw){passed_limit(s), MAPGEN_OVER_LIMIT, s->cell_start};
            return;
        }
        if (at == s->cell_start) {
            choose_strictness(parser, file->text + at);
        }
        size_t size = (size_t)(mg_min(s->stop + 1, file->size) - at);
        if (csv_parse(parser, file->text + at, size, take_cell, take_row, s) != size) {
            take_error(s, parser);
        }
        if (s->status != MAPGEN_OK || s->flaw.cause || s->grid->rows.count >= most_rows) {
            return;
        }
    }
    s->stop = file->size;
    if (csv_fini(parser, take_cell, take_row, s) != 0) {
        take_error(s, parser);
    }
}

/* Fills a grid that has its file and dialect, from the offset `start`. */
static mapgen_status split(mg_pool *pool, mg_grid *grid, int start, int most_rows, flaw *found)
{
    splitter s = {.pool = pool, .grid = grid, .cursor = MG_TEXT_START};
    s.row.start = s.cell_start = start;
    MG_TRY(MG_NEW(pool, s.texts, grid->file.size + 2));
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)grid->dialect.delimiter);
    csv_set_quote(&parser, grid->dialect.no_quotes ? '\0' : '"');
    csv_set_space_func(&parser, is_plain_space);
    /* Its buffer grows by this much at a time, which must not make a huge cell quadratic. */
    csv_set_blk_size(&parser, (size_t)mg_min(grid->file.size, MAX_CELL_BYTES) + 1);
    feed(&s, &parser, most_rows);
    csv_free(&parser);
    MG_TRY(s.status);

    const mg_grid_cell *cells = s.cells.at;
    for (int i = 0; i < grid->rows.count; i++) {
        grid->rows.at[i].cells = cells;
        cells += grid->rows.at[i].count;
    }
    *found = s.flaw;
    return MAPGEN_OK;
}

static mapgen_status split_all(mg_pool *pool, mg_grid *grid, int start, mapgen_report *report)
{
    flaw found;
    MG_TRY(split(pool, grid, start, INT_MAX, &found));
    if (!found.cause) {
        return MAPGEN_OK;
    }
    mg_caret place = MG_TEXT_START;
    mg_caret_advance(&place, grid->file.text, found.offset);
    return MG_FAIL(report, found.status, "csv-syntax", "%s, line %d, column %d: %s",
                   grid->file.path, place.line, place.column, found.cause);
}

mapgen_status mg_grid_split(mg_pool *pool, mg_grid *grid, const mg_text_file *file,
                            mg_dialect dialect, mapgen_report *report)
{
    *grid = (mg_grid){.file = *file, .dialect = dialect, .header = MG_NONE};
    return split_all(pool, grid, 0, report);
}

/* What the top of a file looks like with one delimiter. */
typedef struct trial {
    int header, score;
    /* Rows that are wider than the header, or cannot be split. They show that `170,187,204` is
     * one cell in a table of one column. */
    int bad_rows;
} trial;

static mapgen_status try_delimiter(trial *result, mg_grid grid, int start,
                                   mg_header_score_fn *score)
{
    mg_pool scratch = {0};
    flaw found;
    mapgen_status status = split(&scratch, &grid, start, ROWS_SEARCHED, &found);
    *result = (trial){.header = MG_NONE};
    for (int i = 0; status == MAPGEN_OK && i < grid.rows.count; i++) {
        const mg_grid_row *row = &grid.rows.at[i];
        int points = score(row);
        if (points > result->score) {
            *result = (trial){.header = i, .score = points};
        } else if (result->score && row->width > grid.rows.at[result->header].width) {
            result->bad_rows++;
        }
    }
    result->bad_rows += result->score > 0 && found.cause;
    mg_pool_clear(&scratch);
    return status;
}

mapgen_status mg_grid_read(mg_pool *pool, mg_grid *grid, const mapgen_files *files,
                           const char *path, mg_header_score_fn *score, mapgen_report *report)
{
    *grid = (mg_grid){0};
    MG_TRY(mg_text_read(pool, &grid->file, files, path, MG_CAREFUL, report));
    int start;
    const char *delimiters = mg_legacy_delimiters(grid->file.text, &start);

    trial best = {.score = -1};
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        trial tried;
        mg_grid candidate = {.file = grid->file, .dialect.delimiter = *delimiter};
        MG_TRY(try_delimiter(&tried, candidate, start, score));
        if (tried.score > best.score ||
            (tried.score == best.score && tried.bad_rows < best.bad_rows)) {
            best = tried;
            grid->dialect.delimiter = *delimiter;
        }
    }
    grid->header = best.header;
    return split_all(pool, grid, start, report);
}

const char *mg_grid_text(const mg_grid_row *row, int column)
{
    for (int i = 0; i < row->count && row->cells[i].column <= column; i++) {
        if (row->cells[i].column == column) {
            return row->cells[i].text;
        }
    }
    return NULL;
}
