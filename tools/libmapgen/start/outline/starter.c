#include "start/outline/starter.h"

mapgen_status mg_starter_run(mg_starter *starter, mg_starter_step *step)
{
    mg_pool *outer = starter->scratch;
    mg_pool own = {0};
    starter->scratch = &own;
    mapgen_status status = step(starter);
    starter->scratch = outer;
    mg_pool_clear(&own);
    return status;
}

/* Knuth's linear congruential generator, of which only the high bits are any good. */
double mg_starter_random(mg_starter *starter)
{
    starter->random = starter->random * 6364136223846793005U + 1442695040888963407U;
    return ldexp((double)(starter->random >> 32), -32);
}

mg_zone mg_new_zone(int feature)
{
    return (mg_zone){.color = MG_NO_COLOR, .feature = feature, .parent = MG_NONE, .power = MG_NONE};
}

mapgen_status mg_measure_zones(mg_starter *starter)
{
    mg_raster raster;
    mg_moment *moments;
    MG_TRY(mg_grid_to_raster(starter->scratch, &raster, &starter->grid));
    MG_TRY(MG_NEW(starter->scratch, moments, starter->areas.count));
    for (int i = 0; i < starter->areas.count; i++) {
        starter->areas.at[i].pixels = 0;
    }
    for (int i = 0, y = 0; i < raster.runs.count; i++) {
        const mg_run *run = &raster.runs.at[i];
        if (run->label >= 0) {
            starter->areas.at[run->label].pixels += mg_run_length(run);
            mg_moment_add(&moments[run->label], run, y);
        }
        y += run->end == raster.width;
    }
    for (int i = 0; i < starter->areas.count; i++) {
        mg_zone *area = &starter->areas.at[i];
        double twice = 2 * fmax(1, area->pixels);
        area->middle = (mg_place){(double)moments[i].x / twice, (double)moments[i].y / twice};
    }
    return MAPGEN_OK;
}

mapgen_status mg_usual_tile_width(mg_starter *starter, double *width)
{
    int count = starter->grid.tile_count;
    int *sizes;
    MG_TRY(MG_NEW(starter->scratch, sizes, count));
    for (int i = 0; i < count; i++) {
        sizes[i] = (int)starter->areas.at[i].pixels;
    }
    mg_sort(sizes, count, sizeof *sizes, mg_compare_ints);
    int median = sizes[count / 2];
    *width = sqrt(median);
    return MAPGEN_OK;
}

int mg_zone_value(const mg_starter *starter, const mg_zone *each, mg_field_role role)
{
    return starter->geography->features.at[each->feature].values[role];
}

int mg_count_or(int asked, int usual)
{
    return asked == MG_UNSET ? usual : asked;
}

const char *mg_compass(mg_place place, mg_place from, double width)
{
    static const char *const ways[] = {"West", "Northwest", "North", "Northeast",
                                       "East", "Southeast", "South", "Southwest"};
    if (mg_distance(place, from) < width / 8) {
        return "Central";
    }
    double turn = atan2(place.y - from.y, place.x - from.x) / (2 * M_PI) + 0.5;
    return ways[(int)lround(turn * 8) % 8];
}
