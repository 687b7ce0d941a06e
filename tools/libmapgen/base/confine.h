/* Keeping a map inside its folder. One from a stranger may hold links and paths that lead to any
 * file of the user's. */
#ifndef MG_CONFINE_H
#define MG_CONFINE_H

#include "base/files.h"

/* Follows links. `*real` is where the path leads if that is outside the folder, and NULL if it is
 * inside or does not exist. The pool owns it. */
mapgen_status mg_find_outside(mg_pool *pool, const char **real, const mapgen_files *files,
                              const char *path, const char *folder);

/* Refuses an output whose path goes through a link that lies in the folder of one of `inputs`
 * (which may be NULL) and leads out of it. */
mapgen_status mg_check_output_links(const char *path, const mg_strings *inputs,
                                    mapgen_report *report);

#endif
