/* The layout as mapgen_map.h shows it. */
#include "model/data/data.h"
#include "write/layout/layout.h"

#include <stdlib.h>

typedef struct whole_layout {
    mapgen_layout shown; /* first, so that a caller's pointer to it is a pointer to the whole */
    mg_pool pool;
    const mg_data *data;
    MG_ARRAY(mapgen_border_line) lines;
} whole_layout;

static mapgen_point point_of(mg_place place)
{
    return (mapgen_point){place.x, place.y};
}

static mapgen_status add_places(whole_layout *layout, mg_pool *scratch)
{
    const mapgen_map *map = layout->data->map;
    mg_area_places *found;
    mapgen_places *places;
    const mapgen_places **list;
    MG_TRY(mg_find_places(scratch, &found, map));
    MG_TRY(MG_NEW(&layout->pool, places, map->areas.count));
    MG_TRY(MG_NEW(&layout->pool, list, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        places[i] = (mapgen_places){point_of(found[i].unit), point_of(found[i].label),
                                    found[i].unit_radius};
        list[i] = &places[i];
    }
    layout->shown.places = list;
    return MAPGEN_OK;
}

static mapgen_status add_borders(whole_layout *layout, mg_pool *scratch)
{
    const mapgen_area *areas = layout->data->areas;
    double scale = mg_shown_scale(layout->data->map);
    mg_border_lines found = {0};
    mapgen_point *points;
    MG_TRY(mg_trace_border_lines(scratch, &found, layout->data->map));
    MG_TRY(MG_NEW(&layout->pool, points, found.points.count));
    for (int i = 0; i < found.points.count; i++) {
        points[i] = (mapgen_point){found.points.at[i].x / scale, found.points.at[i].y / scale};
    }
    for (int i = 0; i < found.contacts.count; i++) {
        const mg_area_pair *pair = &found.contacts.at[i];
        for (int k = 0; k < pair->lines.count; k++) {
            mg_span span = found.lines.at[pair->lines.first + k];
            mapgen_border_line line = {pair->kind, &areas[pair->a], MG_ITEM_OR_NULL(areas, pair->b),
                                       points + span.first, (size_t)span.count};
            MG_TRY(MG_PUSH(&layout->pool, &layout->lines, line));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status add_links(whole_layout *layout, mg_pool *scratch, mapgen_report *report)
{
    const mapgen_area *areas = layout->data->areas;
    mg_link_list links = {0};
    mapgen_point *ends;
    MG_TRY(mg_list_links(scratch, &links, layout->data->map, report));
    MG_TRY(MG_NEW(&layout->pool, ends, 2 * links.count));
    for (int i = 0; i < links.count; i++, ends += 2) {
        const mg_link_ends *link = &links.at[i];
        ends[0] = point_of(link->in_a);
        ends[1] = point_of(link->in_b);
        mapgen_border_line line = {MAPGEN_BORDER_LINK, &areas[link->a], &areas[link->b], ends, 2};
        MG_TRY(MG_PUSH(&layout->pool, &layout->lines, line));
    }
    return MAPGEN_OK;
}

static mapgen_status fill_layout(whole_layout *layout, mg_pool *scratch, mapgen_report *report)
{
    const mapgen_border_line **list;
    MG_TRY(add_places(layout, scratch));
    MG_TRY(add_borders(layout, scratch));
    MG_TRY(add_links(layout, scratch, report));
    MG_TRY(MG_NEW(&layout->pool, list, layout->lines.count));
    for (int i = 0; i < layout->lines.count; i++) {
        list[i] = &layout->lines.at[i];
    }
    layout->shown.lines = list;
    layout->shown.line_count = (size_t)layout->lines.count;
    return MAPGEN_OK;
}

mapgen_status mapgen_layout_new(const mapgen_data *data, mapgen_layout **layout,
                                mapgen_report *report)
{
    *layout = NULL;
    whole_layout *made = calloc(1, sizeof *made);
    if (!made) {
        return MAPGEN_NO_MEMORY;
    }
    made->data = (const mg_data *)data;
    mg_pool scratch = {0};
    mapgen_status status = fill_layout(made, &scratch, report);
    mg_pool_clear(&scratch);
    if (status == MAPGEN_OK) {
        *layout = &made->shown;
    } else {
        mapgen_layout_free(&made->shown);
    }
    return status;
}

void mapgen_layout_free(mapgen_layout *layout)
{
    whole_layout *whole = (whole_layout *)layout;
    if (whole) {
        mg_pool_clear(&whole->pool);
        free(whole);
    }
}
