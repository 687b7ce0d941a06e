/* What every stage says about rows of the table, and about the ids that mapgen gives. */
#ifndef MG_DESIGN_ROWS_H
#define MG_DESIGN_ROWS_H

#include "source/design.h"

/* Whether the row finds its shape by its paint, not by an id. */
static inline bool mg_row_is_pinned(const mg_row *row)
{
    return row->has_point || row->color != MG_NO_COLOR;
}

/* What a message calls a row. */
static inline const char *mg_row_title(const mg_row *row)
{
    return row->name ? row->name : row->id ? row->id : "no name";
}

/* mg_report, with the file and line of an mg_origin before the message. */
#define MG_REPORT_AT(report, finding, origin, format, ...)                                         \
    mg_report(report, finding, "%s, line %d: " format, (origin).file, (origin).line, __VA_ARGS__)

/* "Name (ID)", or as much of it as the row has, or NULL. The pool or the row owns it. */
mapgen_status mg_describe_row(mg_pool *pool, const char **title, const mg_row *row);

/* The n of an id such as TILE_n for that kind, or 0. */
int mg_id_number(const char *id, mg_kind kind);
/* Raises the highest number of the kind that the id spells, if any. Accepts NULL. */
void mg_count_id(int highest[MG_KIND_COUNT], const char *id);
/* The pool owns the id. */
mapgen_status mg_make_id(mg_pool *pool, const char **id, mg_kind kind, int number);

#endif
