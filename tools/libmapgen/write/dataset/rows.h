/* A map seen as the dataset's rows and cells: what every writer reads. */
#ifndef MG_ROWS_H
#define MG_ROWS_H

#include "base/text.h"
#include "model/shape.h"
#include "write/dataset/schema.h"

typedef struct mg_rows {
    mg_pool pool; /* for the rows that the map does not hold, and for the writer */
    int threads;  /* that the writer may use */
    const mapgen_map *map;
    mg_meta_row meta;
    const void *at[MG_TABLE_COUNT];
    int count[MG_TABLE_COUNT];
    mg_points ring;      /* see mg_rows_trace_ring */
    mg_text area_ids;    /* one after another */
    int *area_id_starts; /* and then their end */
} mg_rows;

/* Fills rows that are zeroed but for `threads`, and which then borrow the map. The caller clears
 * their pool, also after a failure. */
mapgen_status mg_rows_make(mg_rows *rows, const mapgen_map *map, bool y_up);

/* Makes writing faster, since most cells of a large dataset are ids of areas. Those values then
 * point into the rows' pool, not into the map. */
mapgen_status mg_rows_gather_ids(mg_rows *rows);

/* A number is always a whole count of thousandths. */
mg_value mg_rows_value(const mg_rows *rows, mg_table_id table, int row, const mg_column *column);

mapgen_shape mg_rows_shape(const mg_rows *rows, mg_table_id table, int row);

/* Puts a closed ring in `rows->ring` as the file holds it: whichever way y runs, a shell's
 * signed area is positive, as GeoJSON asks. */
mapgen_status mg_rows_trace_ring(mg_rows *rows, const mg_outlines *outlines, int ring);

/* A row's shape as a GeoJSON geometry. */
mapgen_status mg_rows_write_shape(mg_rows *rows, mg_writer *json, const char *key,
                                  mg_table_id table, int row);

#endif
