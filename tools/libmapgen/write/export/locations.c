#include "write/export/locations.h"

#include "model/engine_names.h"
#include "model/routes.h"
#include "write/export/losses.h"
#include "write/export/stand_in_powers.h"

int mg_navy_coast(const mapgen_map *map, int area, const char *name)
{
    mg_span coasts = mg_map_coasts_of(map, area);
    int named = name ? mg_coast_named(map, area, name) : MG_NONE;
    return named == MG_NONE && coasts.count > 0 ? coasts.first : named;
}

static int location_of(const mapgen_map *map, mg_unit unit, int area, const char *coast_name)
{
    int coast = unit == MG_NAVY ? mg_navy_coast(map, area, coast_name) : MG_NONE;
    return mg_location_number(map, area, coast);
}

int mg_unit_location(const mapgen_map *map, int area)
{
    const mg_area *at = &map->areas.at[area];
    if (at->unit == MG_NO_UNIT || at->occupied_by == MG_NONE || !mg_has_moves(at)) {
        return MG_NONE;
    }
    return location_of(map, at->unit, area, at->unit_coast);
}

static int compare_passages(const void *a, const void *b)
{
    const mg_passage *first = a;
    const mg_passage *second = b;
    return first->from != second->from ? MG_COMPARE(first->from, second->from)
                                       : MG_COMPARE(first->to, second->to);
}

static mapgen_status list_passages(mg_export *job, mg_locations *locations)
{
    const mapgen_map *map = job->map;
    const mg_move_row *moves = job->rows.at[MG_MOVES_TABLE];
    for (int i = 0; i < job->rows.count[MG_MOVES_TABLE]; i++) {
        const mg_move_row *move = &moves[i];
        mg_passage passage = {location_of(map, move->unit, move->from, move->from_coast),
                              location_of(map, move->unit, move->to, move->to_coast),
                              move->unit == MG_ARMY, move->unit == MG_NAVY};
        MG_TRY(MG_PUSH(job->pool, &locations->passages, passage));
        locations->is_sailed[passage.from] |= passage.is_for_navies;
        locations->is_sailed[passage.to] |= passage.is_for_navies;
    }
    MG_SORT(&locations->passages, compare_passages);
    return MAPGEN_OK;
}

static void merge_passages(mg_locations *locations)
{
    mg_passage *passages = locations->passages.at;
    int kept = 0;
    for (int i = 0; i < locations->passages.count; i++) {
        if (kept > 0 && compare_passages(&passages[kept - 1], &passages[i]) == 0) {
            passages[kept - 1].is_for_armies |= passages[i].is_for_armies;
            passages[kept - 1].is_for_navies |= passages[i].is_for_navies;
            continue;
        }
        mg_span *leaving = &locations->leaving[passages[i].from];
        *leaving = (mg_span){leaving->count ? leaving->first : kept, leaving->count + 1};
        passages[kept++] = passages[i];
    }
    locations->passages.count = kept;
}

mapgen_status mg_locations_make(mg_export *job, mg_locations *locations)
{
    MG_TRY(mg_check_area_count(job));
    MG_TRY(mg_add_stand_in_powers(job));
    *locations = (mg_locations){.count = job->map->areas.count + job->map->coasts.count};
    MG_TRY(MG_NEW(job->pool, locations->leaving, locations->count));
    MG_TRY(MG_NEW(job->pool, locations->is_sailed, locations->count));
    MG_TRY(list_passages(job, locations));
    merge_passages(locations);
    return mg_report_start(job);
}

mapgen_status mg_check_area_count(const mg_export *job)
{
    if (job->map->areas.count > MG_MOST_CODED_AREAS) {
        return MG_FAIL(job->report, MAPGEN_OVER_LIMIT, "too-many-areas",
                       "%s: the map has %d areas, and the %s format takes at most %d, since "
                       "each needs a three-letter code. Merge some, or choose another format.",
                       job->path, job->map->areas.count, job->format, MG_MOST_CODED_AREAS);
    }
    return MAPGEN_OK;
}

mapgen_status mg_report_start(mg_export *job)
{
    mg_cases lost = {0};
    for (int i = 0; i < job->map->areas.count; i++) {
        const mg_area *area = &job->map->areas.at[i];
        const char *title = mg_area_title(area);
        if (area->unit != MG_NO_UNIT && area->occupied_by == MG_NONE) {
            MG_TRY(mg_cases_add(job, &lost, "the unit of no power in %s", title));
        }
        if (area->center && !mg_is_center(area)) {
            MG_TRY(mg_cases_add(job, &lost, "the center in %s, which no unit can enter", title));
        }
        if (area->home != MG_NONE && !area->center) {
            MG_TRY(mg_cases_add(job, &lost, "the home in %s, which is no center", title));
        }
    }
    return mg_cases_report(job, &lost, MG_WARNING("changed-start"), "these are left out",
                           "Change their cells in areas.csv.");
}
