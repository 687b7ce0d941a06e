/* Users' text in a spreadsheet's cell, where it must stay text. */
#ifndef MG_CELLS_H
#define MG_CELLS_H

#include "base/text.h"

/* Whether a spreadsheet would run the text as a formula. A leading space prevents that, and mapgen
 * ignores the space when it reads the cell. */
bool mg_looks_like_formula(const char *text);

/* Appends a cell of a CSV file, guarded and quoted if need be, whatever the file's delimiter. */
mapgen_status mg_append_cell(mg_pool *pool, mg_text *csv, const char *text);

#endif
