#include "start/outline/name_list.h"

#include <stdio.h>

enum {
    MOST_NAMED = 60
};

mapgen_status mg_name_list_add(mg_pool *pool, mg_name_list *list, const char *name)
{
    if (++list->count > MOST_NAMED) {
        return MAPGEN_OK;
    }
    return mg_append(pool, &list->names, "%s%s", list->count > 1 ? ", " : "", name);
}

mapgen_status mg_name_list_report(const mg_name_list *list, mapgen_report *report,
                                  const mapgen_finding *finding, const char *path, const char *what,
                                  const char *remedy)
{
    if (list->count == 0) {
        return MAPGEN_OK;
    }
    char rest[32] = "";
    if (list->count > MOST_NAMED) {
        snprintf(rest, sizeof rest, " and %d more", list->count - MOST_NAMED);
    }
    return mg_report(report, finding, "%s: %s: %s%s. %s", path, what, list->names.at, rest, remedy);
}
