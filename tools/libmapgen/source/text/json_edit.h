/* Adding to a JSON file that a person keeps, with the rest of it left letter for letter. */
#ifndef MG_JSON_EDIT_H
#define MG_JSON_EDIT_H

#include "source/text/decode.h"

/* Appends to `edited` the file's text, with `items` at the end of the list under one of its
 * top-level keys. The items are JSON, with commas between them. The key is added if need be. */
mapgen_status mg_json_add_to_list(mg_pool *pool, mg_text *edited, const mg_text_file *file,
                                  const char *key, const char *items, mapgen_report *report);

#endif
