/* Handing a job to mapgen-gdal, so that mapgen itself never loads GDAL. */
#ifndef HELPER_H
#define HELPER_H

#include "command.h"

/* Replaces this process with the helper, which parses the same arguments by the same table of
 * flags. It returns only if that fails, with the exit code. `need` names the feature for the error
 * message. */
int run_helper(const command *chosen, const argument *arguments, int count, const char *need);

#endif
