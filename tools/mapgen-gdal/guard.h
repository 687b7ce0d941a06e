/* Starting GDAL so that no file can make it reach the network, run a program or load code. For
 * what it may read and write, see file_access.h. */
#ifndef GUARD_H
#define GUARD_H

#include "mapgen.h"

/* main calls these round a job, which therefore never registers drivers itself. */
mapgen_status guard_start(void);
void guard_stop(void);

#endif
