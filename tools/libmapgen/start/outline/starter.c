#include "start/outline/starter.h"

#include "derive/topology/anchors.h"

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

mg_zone mg_new_zone(int feature)
{
    return (mg_zone){.color = MG_NO_COLOR, .feature = feature, .parent = MG_NONE, .power = MG_NONE};
}

mapgen_status mg_measure_zones(mg_starter *starter)
{
    mg_raster raster;
    mg_moment *moments;
    int *sizes;
    MG_TRY(mg_grid_to_raster(starter->scratch, &raster, &starter->grid));
    MG_TRY(MG_NEW(starter->scratch, moments, starter->areas.count));
    MG_TRY(MG_NEW(starter->scratch, sizes, starter->areas.count));
    for (int i = 0, y = 0; i < raster.runs.count; i++) {
        const mg_run *run = &raster.runs.at[i];
        if (run->label >= 0) {
            sizes[run->label] += mg_run_length(run);
            mg_moment_add(&moments[run->label], run, y);
        }
        y += run->end == raster.width;
    }
    for (int i = 0; i < starter->areas.count; i++) {
        mg_zone *area = &starter->areas.at[i];
        area->pixels = sizes[i];
        double twice = 2 * fmax(1, area->pixels);
        area->middle = (mg_place){(double)moments[i].x / twice, (double)moments[i].y / twice};
    }
    mg_sort(sizes, starter->grid.tile_count, sizeof *sizes, mg_compare_ints);
    int median = sizes[starter->grid.tile_count / 2];
    starter->tile_width = sqrt(median);
    return MAPGEN_OK;
}

mapgen_status mg_find_tile_anchors(mg_starter *starter)
{
    mg_grid_pieces found;
    mg_ints wanted = {0};
    mg_place *places;
    MG_TRY(mg_grid_find_pieces(starter->scratch, &found, &starter->grid, starter->areas.count));
    for (int tile = 0; tile < starter->grid.tile_count; tile++) {
        if (found.largest[tile] != MG_NONE) {
            MG_TRY(MG_PUSH(starter->scratch, &wanted, found.largest[tile]));
        }
    }
    MG_TRY(MG_NEW(starter->scratch, places, wanted.count));
    MG_TRY(mg_find_anchors(places, &found.raster, &found.pieces, wanted.at, wanted.count));
    for (int i = 0; i < wanted.count; i++) {
        int tile = found.pieces.at[wanted.at[i]].label;
        starter->areas.at[tile].anchor = (mg_point){(int)places[i].x, (int)places[i].y};
    }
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
