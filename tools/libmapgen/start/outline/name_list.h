/* Features or countries that one finding names. */
#ifndef MG_NAME_LIST_H
#define MG_NAME_LIST_H

#include "base/report.h"

/* Zeroed, it is empty. Always pass the same pool. */
typedef struct mg_name_list {
    int count;
    mg_text names;
} mg_name_list;

mapgen_status mg_name_list_add(mg_pool *pool, mg_name_list *list, const char *name);

/* "PATH: `what`: A, B and 4 more. `remedy`", unless the list is empty. */
mapgen_status mg_name_list_report(const mg_name_list *list, mapgen_report *report,
                                  const mapgen_finding *finding, const char *path, const char *what,
                                  const char *remedy);

#endif
