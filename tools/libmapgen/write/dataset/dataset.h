/* Datasets: the map model in a file, and back. */
#ifndef MG_DATASET_H
#define MG_DATASET_H

#include "model/map.h"

/* Whether the path has a dataset's extension, and is no folder. */
bool mg_is_dataset(const mapgen_files *files, const char *path);

/* Fills an empty map. After a failure the map is fit only to be freed. */
mapgen_status mg_dataset_load(mapgen_map *map, const mapgen_files *files, const char *path,
                              mapgen_report *report);

#endif
