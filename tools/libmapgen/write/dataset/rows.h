/* A map seen as the dataset's rows and cells: what every writer reads. */
#ifndef MG_ROWS_H
#define MG_ROWS_H

#include "base/text.h"
#include "model/shape.h"
#include "write/dataset/schema.h"
#include "write/layout/layout.h"

typedef struct mg_rows {
    mg_pool pool; /* for the rows that the map does not hold, and for the writer */
    int threads;  /* that the writer may use */
    /* Whether `adjacency` and `moves` take the areas by id, which SQLite indexes much faster. */
    bool lists_by_id;
    const mapgen_map *map;
    mg_meta_row meta;
    const void *at[MG_TABLE_COUNT];
    int count[MG_TABLE_COUNT];
    mg_border_lines border_lines;
    mg_points ring;      /* see mg_rows_trace_ring */
    mg_text area_ids;    /* one after another */
    int *area_id_starts; /* and then their end */
} mg_rows;

/* Fills rows that are zeroed but for `threads` and `lists_by_id`, and which then borrow the map.
 * The caller clears their pool, also after a failure. */
mapgen_status mg_rows_make(mg_rows *rows, const mapgen_map *map, bool y_up);

/* These fill the added tables, which only some writers need: the first those that hold lines, and
 * the second the places and the links. Other threads may meanwhile read any other table. */
mapgen_status mg_rows_add_lines(mg_rows *rows, bool with_border_lines);
mapgen_status mg_rows_add_layout(mg_rows *rows, mapgen_report *report);

/* Two tables are there only if meta says so. */
static inline bool mg_rows_have(const mg_rows *rows, mg_table_id table)
{
    return (table != MG_PIXEL_OUTLINES_TABLE || rows->meta.smooth) &&
           (table != MG_BORDER_LINES_TABLE || rows->meta.border_lines);
}

/* Makes writing faster, since most cells of a large dataset are ids of areas. Those values then
 * point into the rows' pool, not into the map. */
mapgen_status mg_rows_gather_ids(mg_rows *rows);

/* A number is always a whole count of thousandths. */
mg_value mg_rows_value(const mg_rows *rows, mg_table_id table, int row, const mg_column *column);

mapgen_shape mg_rows_shape(const mg_rows *rows, mg_table_id table, int row);

/* Puts a closed ring in `rows->ring` as the file holds it: whichever way y runs, a shell's
 * signed area is positive, as GeoJSON asks. It follows the pixels, even on a smooth map. */
mapgen_status mg_rows_trace_ring(mg_rows *rows, const mg_outlines *outlines, int ring);

/* A point of the border lines as the file holds it. */
mg_place mg_rows_line_point(const mg_rows *rows, int point);

/* A shape as SVG path data. `scale` is 1 for its pixels, or else mg_shown_scale. */
mapgen_status mg_rows_write_path(mg_rows *rows, FILE *file, mapgen_shape shape, int scale);

/* A row's shape or lines as a GeoJSON geometry. */
mapgen_status mg_rows_write_shape(mg_rows *rows, mg_writer *json, const char *key,
                                  mg_table_id table, int row);

#endif
