/* What Diplomacy orders call a map's areas, coasts and powers. The export writes these, and a game
 * that was played on it is read back by them, so they depend on nothing but the map. */
#ifndef MG_ENGINE_NAMES_H
#define MG_ENGINE_NAMES_H

#include "model/map.h"

enum {
    /* Each area may rule out three codes by its id, name and code, and there are 26 * 26 * 36. */
    MG_MOST_CODED_AREAS = 6000,
    MG_CODE_LENGTH = 3
};

/* All in capitals. */
typedef struct mg_engine_names {
    const char **coasts; /* by coast: letters and digits */
    const char **powers; /* by power: one word, which cannot be taken for anything else */
} mg_engine_names;

/* The pool owns the names. */
mapgen_status mg_engine_names_make(mg_pool *pool, mg_engine_names *names, const mapgen_map *map);

/* What the engine turns a word of an order into, which may be "". NULL if it is no keyword. */
const char *mg_keyword_meaning(const char *word, size_t length);
/* The keywords of the index-th meaning, with spaces between them. NULL past the last. */
const char *mg_keywords_at(int index);

/* Fills in each area's `export_code`: two capitals, then a capital or a digit. An area keeps its
 * own code if the engine can take it. Any other code is made from the name or the id, and is no
 * other area's id, name or code. */
mapgen_status mg_give_export_codes(mapgen_map *map);

#endif
