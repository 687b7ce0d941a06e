/* Judging a layer by its size, before any of it is unpacked. */
#ifndef MG_SIZE_H
#define MG_SIZE_H

#include "source/source.h"

/* Refuses a tile layer that is vast while its file is small: a decompression bomb. */
mapgen_status mg_check_tile_size(const mg_picture *tiles, int width, int height,
                                 mapgen_report *report);

/* Whether a layer is large, and the build will fail anyway since the tile layer cannot be read or
 * has another size. */
bool mg_is_not_worth_scanning(const mg_picture *tiles, int width, int height);

#endif
