/* The stages of a comparison, run in order. */
#include "inspect/diff/comparison.h"

#include <stdlib.h>

static mapgen_status list_changes(mg_comparison *both)
{
    static const mg_table_id with_shapes[] = {MG_AREAS_TABLE, MG_PROVINCES_TABLE, MG_REGIONS_TABLE,
                                              MG_SCENERY_TABLE};
    MG_TRY(mg_compare_frames(both));
    for (int i = 0; i < MG_COUNT_OF(with_shapes); i++) {
        MG_TRY(mg_compare_shapes(both, with_shapes[i]));
        MG_TRY(mg_compare_cells(both, with_shapes[i]));
    }
    MG_TRY(mg_compare_powers(both));
    MG_TRY(mg_compare_properties(both));
    return mg_compare_network(both);
}

static mapgen_status run_stages(mg_comparison *both, mapgen_report *report)
{
    for (mg_age age = 0; age < MG_AGE_COUNT; age++) {
        MG_TRY(mg_rows_make(&both->rows[age], both->maps[age], false));
    }
    MG_TRY(mg_overlay_maps(both, report));
    if (both->is_simplified) {
        MG_TRY(mg_report(report, MG_NOTE("simplified-outlines"),
                         "A map was simplified, so areas are compared by their pixel counts and "
                         "centroids. Compare the layers to see which pixels changed."));
    }
    MG_TRY(mg_follow_rows(both));
    MG_TRY(list_changes(both));
    return mg_make_lines(both->diff);
}

mapgen_status mapgen_compare(const mapgen_map *old_map, const mapgen_map *new_map,
                             mapgen_diff **diff, mapgen_report *report)
{
    mg_comparison both = {.maps = {old_map, new_map}, .diff = calloc(1, sizeof(mapgen_diff))};
    mapgen_status status = both.diff ? run_stages(&both, report) : MAPGEN_NO_MEMORY;
    mg_pool_clear(&both.rows[MG_BEFORE].pool);
    mg_pool_clear(&both.rows[MG_AFTER].pool);
    mg_pool_clear(&both.pool);
    if (status != MAPGEN_OK) {
        mapgen_diff_free(both.diff);
        both.diff = NULL;
    }
    *diff = both.diff;
    return status;
}
