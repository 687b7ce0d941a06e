/* What the minimap's outputs share. */
#ifndef MG_MINIMAP_FILES_H
#define MG_MINIMAP_FILES_H

#include "base/write.h"
#include "picture/minimap/minimap.h"
#include "write/batch.h"

extern const char *const mg_minimap_layer_words[MG_MINIMAP_LAYERS];

/* Starts the file of that name in the folder. The pool owns its path. */
mapgen_status mg_minimap_draft(mg_pool *pool, const mapgen_minimap *minimap, const char *folder,
                               const char *name, const mg_draft **draft, mapgen_batch *batch,
                               mapgen_report *report);

/* These add members to the open object. */
void mg_put_rgb(mg_writer *json, const char *key, mg_rgb color);
void mg_put_teams(mg_writer *json, const mapgen_minimap *minimap);

#endif
