/* CSV text as rows of cells. Only what is filled is held, each with its place in the text, so
 * that a file can be edited without disturbing the rest. */
#ifndef MG_GRID_H
#define MG_GRID_H

#include "source/text/decode.h"

typedef struct mg_grid_cell {
    const char *text; /* unquoted, without the spaces round it, and never empty */
    int column;
    int start, end; /* in the file's text, with its quotes and spaces */
} mg_grid_cell;

typedef struct mg_grid_row {
    const mg_grid_cell *cells; /* at least one, by column */
    int count;
    int width; /* its empty cells too */
    int line;
    int start, end; /* in the file's text, without the line break */
} mg_grid_row;

typedef struct mg_dialect {
    char delimiter;
    bool no_quotes; /* a quote is a letter like any other, unless a pair wraps a whole cell */
} mg_dialect;

typedef struct mg_grid {
    mg_text_file file;
    mg_dialect dialect;
    MG_ARRAY(mg_grid_row) rows;
    int header; /* the row with the column names, or MG_NONE */
} mg_grid;

/* Splits text whose dialect is known, and looks for no header. The pool owns the grid. */
mapgen_status mg_grid_split(mg_pool *pool, mg_grid *grid, const mg_text_file *file,
                            mg_dialect dialect, mapgen_report *report);

/* How much a row looks like the header: 0 for not at all. */
typedef int mg_header_score_fn(const mg_grid_row *row);

/* Reads a table that a spreadsheet saved. The header is the first of the best scoring rows near
 * the top, and the delimiter the one that gives it, unless a `sep=` line names one. */
mapgen_status mg_grid_read(mg_pool *pool, mg_grid *grid, const mapgen_files *files,
                           const char *path, mg_header_score_fn *score, mapgen_report *report);

/* The text of a row's cell, or NULL if it is empty. */
const char *mg_grid_text(const mg_grid_row *row, int column);

#endif
