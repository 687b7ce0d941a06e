/* The entries under "accept" in map.json. */
#ifndef MG_ACCEPTED_H
#define MG_ACCEPTED_H

#include "source/text/json.h"

/* Checks an entry's form and gives its code, which is static text. A wrong one is a fault. */
mapgen_status mg_read_accepted_code(mg_json_file *file, const mg_json *entry, const char **code);

#endif
