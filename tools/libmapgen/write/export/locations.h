/* What the exports to Diplomacy engines share. A *location* is where a unit can stand: it is the
 * index of an area, or the number of areas plus the index of a coast. */
#ifndef MG_LOCATIONS_H
#define MG_LOCATIONS_H

#include "write/export/export.h"

/* The moves from one location to another. */
typedef struct mg_passage {
    int from, to;
    bool is_for_armies, is_for_navies;
} mg_passage;

typedef struct mg_locations {
    int count;
    MG_ARRAY(mg_passage) passages; /* sorted */
    mg_span *leaving;              /* by location: its passages */
    bool *is_sailed;               /* by location: a navy can leave it or come to it */
} mg_locations;

/* Readies the job for an engine that takes locations: it checks the map's size, adds stand-in
 * powers, and reports what the start loses. The job's pool owns the locations. */
mapgen_status mg_locations_make(mg_export *job, mg_locations *locations);

static inline int mg_location_area(const mapgen_map *map, int location)
{
    return location < map->areas.count ? location
                                       : map->coasts.at[location - map->areas.count].area;
}

static inline bool mg_location_is_open(const mapgen_map *map, int location)
{
    return mg_has_moves(&map->areas.at[mg_location_area(map, location)]);
}

/* Where the area's unit starts. MG_NONE if it has no unit, or one of no power. */
int mg_unit_location(const mapgen_map *map, int area);

/* The coast on which a navy in the area stands, which is MG_NONE only if the area has none. */
int mg_navy_coast(const mapgen_map *map, int area, const char *name);

static inline bool mg_is_center(const mg_area *area)
{
    return area->center && mg_has_moves(area);
}

/* Refuses a map with too many areas to have codes. */
mapgen_status mg_check_area_count(const mg_export *job);
/* Reports the units, centers and homes that Diplomacy's rules have no place for. */
mapgen_status mg_report_start(mg_export *job);

#endif
