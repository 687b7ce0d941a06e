/* Looking for what a designer may not have meant. The checks only add to the report. */
#ifndef MG_CHECK_H
#define MG_CHECK_H

#include "model/lookup.h"
#include "model/provenance.h"

/* `faces` is the map as pixels, labelled by face. It is NULL for a map that was loaded, which
 * leaves out the checks that need the paint. */
mapgen_status mg_check_map(const mapgen_map *map, const mg_raster *faces,
                           const mapgen_options *options, mapgen_report *report);

/* Applies the design's "accept" to the findings from `first` on, and keeps it in the map. */
mapgen_status mg_accept_findings(mapgen_map *map, const mg_design *design, int first,
                                 mapgen_report *report);
/* Applies what a map that was loaded from `path` has kept. */
mapgen_status mg_accept_stored(const mapgen_map *map, const char *path, int first,
                               mapgen_report *report);

/* To and from the map's `accept`. The pool owns the entries that are loaded. */
mapgen_status mg_store_acceptances(mapgen_map *map, const mg_acceptances *entries);
mapgen_status mg_load_acceptances(mg_pool *pool, mg_acceptances *entries, const mapgen_map *map,
                                  const char *path, mapgen_report *report);

#endif
