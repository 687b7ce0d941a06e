/* Provinces and regions, for the engines that give a bonus for holding one. */
#ifndef MG_EXPORT_GROUPS_H
#define MG_EXPORT_GROUPS_H

#include "write/export/export.h"

int mg_count_bonuses(const mg_groups *groups);

/* The tiles that can be held, by group. Those in no group come after the last. The job's pool owns
 * the buckets. */
mapgen_status mg_open_tiles_by_group(mg_export *job, mg_buckets *tiles, mg_kind kind);

#endif
