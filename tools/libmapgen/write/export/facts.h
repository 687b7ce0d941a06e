/* What is known of an area, a province or a region, as named texts: the data- attributes of the
 * svg and dot formats. */
#ifndef MG_FACTS_H
#define MG_FACTS_H

#include "base/color.h"
#include "model/properties.h"
#include "write/export/export.h"

/* Writes one attribute. The name, such as "of-sea", needs no escaping. */
typedef void mg_fact_fn(FILE *file, const char *name, const char *text);

typedef struct mg_facts {
    mg_export *job;
    const char **column_names[MG_TABLE_COUNT]; /* NULL for one that is left out */
    const char **property_names;               /* by property */
    mg_sorted_properties properties;
    int unwritten; /* properties that no call has written yet */
} mg_facts;

/* The job's pool owns the facts. Reports the designer's columns whose names had to change. */
mapgen_status mg_facts_gather(mg_facts *facts, mg_export *job);
/* A row's cells and its properties, but for what is absent or false. */
void mg_facts_put(mg_facts *facts, mg_table_id table, int row, FILE *file, mg_fact_fn *put);
/* The keys of the game that the map gives. */
void mg_facts_put_game(const mg_facts *facts, FILE *file, mg_fact_fn *put);

/* An area's fill: that of its kind, or a pale form of its owner's colour. */
mg_color_text mg_fill_of(const mapgen_map *map, const mg_area *area);

#endif
