/* The interactive map: one HTML file, with the map in it as JSON. data.js gives the JSON's form. */
#ifndef MG_PREVIEW_H
#define MG_PREVIEW_H

#include "base/write.h"
#include "model/provenance.h"

/* These add members to the open object. */
void mg_put_map(mg_writer *json, const mapgen_map *map);
void mg_put_findings(mg_writer *json, const mapgen_report *report, size_t first);
/* What the page needs in order to edit the areas.csv of a build. */
void mg_put_design(mg_writer *json, const mg_provenance *provenance);

#endif
