/* The places that a view has to show. */
#include "start/outline/geography/viewport.h"

#include <math.h>

enum {
    MOST_SAMPLES = 40000,
    LATTICE_STEPS = 48,
    /* A part this many times smaller than its feature's largest may fall outside the view. When
     * tiles are merged, so may a district whose land is that much less than a tile. */
    OUTLYING_RATIO = 20,
    DISTRICT_DEGREES = 3,
    DISTRICT_COLUMNS = 360 / DISTRICT_DEGREES,
    DISTRICTS = DISTRICT_COLUMNS * (180 / DISTRICT_DEGREES + 2)
};

mapgen_status mg_add_lattice(mg_pool *pool, mg_geo_points *places, mg_bounds box)
{
    for (int row = 0; row <= LATTICE_STEPS; row++) {
        for (int column = 0; column <= LATTICE_STEPS; column++) {
            mg_place at = {box.left + (box.right - box.left) * column / LATTICE_STEPS,
                           box.bottom + (box.top - box.bottom) * row / LATTICE_STEPS};
            MG_TRY(MG_PUSH(pool, places, at));
        }
    }
    return MAPGEN_OK;
}

static int district_of(const mg_geo_part *part)
{
    double east = 180 + remainder(part->box.left, 360);
    int row = (int)((part->box.top + 91) / DISTRICT_DEGREES);
    return row * DISTRICT_COLUMNS + (int)(east / DISTRICT_DEGREES) % DISTRICT_COLUMNS;
}

static mapgen_status list_shells(mg_pool *pool, mg_ints *shells, const mg_geography *geography,
                                 int tiles)
{
    double *land;
    double all_land = 0;
    double most_land = 0;
    MG_TRY(MG_NEW(pool, land, DISTRICTS));
    for (int i = 0; i < geography->parts.count; i++) {
        const mg_geo_part *part = &geography->parts.at[i];
        if (geography->features.at[part->feature].is_chosen) {
            land[district_of(part)] += part->size;
            all_land += part->size;
            most_land = fmax(most_land, land[district_of(part)]);
        }
    }
    double least_land = tiles == MG_UNSET ? 0 : fmin(most_land, all_land / tiles) / OUTLYING_RATIO;
    for (int i = 0; i < geography->parts.count; i++) {
        const mg_geo_part *part = &geography->parts.at[i];
        const mg_geo_feature *feature = &geography->features.at[part->feature];
        bool is_main =
            part->size * OUTLYING_RATIO >= geography->parts.at[feature->largest_part].size;
        if (feature->is_chosen && (is_main || tiles != MG_UNSET) &&
            land[district_of(part)] >= least_land) {
            MG_TRY(MG_PUSH(pool, shells, part->first_ring));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_sample_land(mg_pool *pool, mg_geo_points *places, const mg_geography *geography,
                             int tiles)
{
    mg_ints shells = {0};
    MG_TRY(list_shells(pool, &shells, geography, tiles));
    int total = 0;
    for (int i = 0; i < shells.count; i++) {
        total += geography->rings.at[shells.at[i]].count;
    }
    for (int i = 0; i < shells.count; i++) {
        mg_geo_ring shell = geography->rings.at[shells.at[i]];
        for (int p = 0; p < shell.count; p += 1 + total / MOST_SAMPLES) {
            MG_TRY(MG_PUSH(pool, places, geography->points.at[shell.first + p]));
        }
    }
    return MAPGEN_OK;
}
