/* GDAL's own messages, which are kept from the terminal and become findings. Call GDAL from one
 * thread only. */
#ifndef GDAL_ERRORS_H
#define GDAL_ERRORS_H

#include "base/report.h"

void gdal_errors_start(void);
/* Forgets what GDAL has said so far. */
void gdal_errors_clear(void);
/* Whether GDAL has reported a failure since then. A damaged file often shows in no other way:
 * its features just end early. */
bool gdal_has_failed(void);
/* GDAL's first failure since then, with no full stop, for the middle of a message. It lasts until
 * the next clearing, and is never NULL. */
const char *gdal_reason(void);
/* Reports GDAL's first few different warnings since then as "PATH: ...", and clears. */
mapgen_status gdal_errors_report(const char *path, mapgen_report *report);

#endif
