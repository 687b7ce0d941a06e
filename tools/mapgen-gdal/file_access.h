/* GDAL's only way to the disk.
 *
 * Many formats can name other files, and some drivers write caches beside what they read. So this
 * handler takes the place of GDAL's own handler of local files, for every driver and for the zip
 * reader. It writes nothing, and opens only GDAL's data and the files of the source. */
#ifndef FILE_ACCESS_H
#define FILE_ACCESS_H

#include "base/memory.h"

/* Call it before GDAL opens anything. */
mapgen_status file_access_start(void);

/* Allows a folder with all that is in it, or a file with its sidecars (world.shp, world.dbf), in
 * place of what was allowed before. `path` is a real path; it is borrowed until the next call,
 * and NULL allows nothing. */
void file_access_allow(const char *path);

/* Whether the file exists, and lies among those allowed once its links are followed. */
bool file_access_allows(const char *path);

#endif
