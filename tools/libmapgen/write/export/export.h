/* What every format is given, and the writer of each. export.c lists them. */
#ifndef MG_EXPORT_H
#define MG_EXPORT_H

#include "base/names.h"
#include "base/write.h"
#include "write/batch.h"
#include "write/dataset/rows.h"

typedef struct mg_export {
    const mapgen_map *map;
    const char *format, *path;
    const mapgen_options *options;
    mapgen_batch *batch;
    mapgen_report *report;
    mg_pool *pool;    /* cleared when the export ends */
    mg_inputs inputs; /* the map's, the style and the font */
    mg_rows rows;
    /* By area: its rows of the adjacency and moves tables. */
    mg_span *neighbors, *moves;
} mg_export;

typedef mapgen_status mg_export_fn(mg_export *job);

mg_export_fn mg_export_chicanery, mg_export_diplomacy, mg_export_triplea, mg_export_svg,
    mg_export_dot, mg_export_idmap, mg_export_topojson, mg_export_diplicity, mg_export_webdiplomacy,
    mg_export_domination;

/* Starts the file `name` in the job's folder, or with NULL its one file. The batch owns it. */
mapgen_status mg_export_draft(mg_export *job, const char *name, const mg_draft **draft);
mapgen_status mg_export_open(mg_export *job, const char *name, FILE **file);

/* A map with areas of its own, which shares all else with `map`. The job's pool owns it. */
mapgen_status mg_export_copy_map(mg_export *job, mapgen_map **copy, const mapgen_map *map);

/* A list of the ids of an area's neighbours. */
void mg_export_put_neighbors(const mg_export *job, mg_writer *json, const char *key, int area);

/* Whether the unit can go from one area to the other, by any coast. */
bool mg_export_can_move(const mg_export *job, mg_unit unit, int from, int to);

static inline bool mg_is_open_tile(const mg_area *area)
{
    return area->kind == MG_TILE && mg_has_moves(area);
}

static inline int mg_export_neighbor(const mg_export *job, int area, int index)
{
    const mg_adjacency_row *rows = job->rows.at[MG_ADJACENCY_TABLE];
    return rows[job->neighbors[area].first + index].b;
}

static inline const mg_move_row *mg_export_move(const mg_export *job, int area, int index)
{
    const mg_move_row *rows = job->rows.at[MG_MOVES_TABLE];
    return &rows[job->moves[area].first + index];
}

#endif
