/* The columns of areas.csv, and finding them in a header. */
#ifndef MG_COLUMNS_H
#define MG_COLUMNS_H

#include "source/text/grid.h"

typedef enum mg_design_column {
    MG_COLUMN_COLOR,
    MG_COLUMN_ID,
    MG_COLUMN_KIND,
    MG_COLUMN_NAME,
    MG_COLUMN_CODE,
    MG_COLUMN_X,
    MG_COLUMN_Y,
    MG_COLUMN_PROVINCE,
    MG_COLUMN_REGION,
    MG_COLUMN_CENTER,
    MG_COLUMN_OF_SEA,
    MG_COLUMN_OCCUPIED_BY,
    MG_COLUMN_HOME,
    MG_COLUMN_UNIT,
    MG_COLUMN_UNIT_COAST,
    MG_COLUMN_FORT,
    MG_COLUMN_SUPPLY_HUB,
    MG_COLUMN_CANAL,
    MG_COLUMN_IMPASSABLE,
    MG_COLUMN_ANCHOR_X,
    MG_COLUMN_ANCHOR_Y,
    MG_COLUMN_COUNT,
    MG_OWN_COLUMN = MG_COLUMN_COUNT /* one that mapgen does not know */
} mg_design_column;

extern const char *const mg_column_names[MG_COLUMN_COUNT];

/* Letter case, spaces, hyphens and underscores make no difference, nor does British spelling. */
mg_design_column mg_column_named(const char *heading);

/* 0, 1 or 2 for a column of a colour's red, green or blue, which is the designer's own; otherwise
 * MG_NONE. */
int mg_channel_named(const char *heading);

/* The known column that one of the designer's own looks like a typo of, or NULL. */
const char *mg_column_resembled(const char *heading);

/* Reads areas.csv as a grid, which has a header unless it has no rows. The pool owns it. */
mapgen_status mg_columns_read(mg_pool *pool, mg_grid *grid, const mapgen_files *files,
                              const char *path, mapgen_report *report);

/* Whether a grid that has a header is in a .csv or .tsv file, and has a column that a list of
 * people or accounts would not have. */
bool mg_is_table_of_areas(const mg_grid *grid, const char *path);

/* Tables that were pasted together have their header more than once. */
bool mg_repeats_header(const mg_grid *grid, const mg_grid_row *row);

#endif
