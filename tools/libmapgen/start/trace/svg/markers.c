/* Making centers of the markers in a group such as "supply-centers". */
#include "start/trace/svg/shapes.h"

#include <string.h>

static mapgen_status list_markers(const mg_svg_map *map, int group, mg_ints *markers)
{
    const mg_svg_node *nodes = map->svg->nodes.at;
    for (int i = group + 1; i < nodes[group].end;) {
        if (mg_svg_is_figure(&nodes[i])) {
            MG_TRY(MG_PUSH(map->svg->pool, markers, i));
        }
        i = mg_svg_is_group(&nodes[i]) ? i + 1 : nodes[i].end;
    }
    return MAPGEN_OK;
}

/* The area that a name such as "lonCenter" or "sc_LON" tells, or else MG_NONE. */
static mapgen_status find_named_area(const mg_svg_map *map, const char *name, int *area)
{
    size_t length = name ? strlen(name) : 0;
    size_t suffix = strlen("Center");
    const char *code = NULL;
    if (length > suffix && mg_has_ending(name, "Center")) {
        MG_TRY(mg_copy_bytes(map->svg->pool, &code, name, length - suffix));
    } else if (length > 0 && strncmp(name, "sc_", strlen("sc_")) == 0) {
        code = name + strlen("sc_");
    }
    const mg_name *found = NULL;
    MG_TRY(code ? mg_names_find(&map->area_by_code, code, &found) : MAPGEN_OK);
    *area = found ? found->index : MG_NONE;
    return MAPGEN_OK;
}

/* The pixel of an area that is nearest to a place, within `reach`. */
static bool find_nearest(const mg_tracing *tracing, int area, int reach, mg_point *at)
{
    const mg_bitmap *picture = &tracing->picture;
    mg_point from = *at;
    int least = INT32_MAX;
    for (int y = mg_max(from.y - reach, 0); y <= mg_min(from.y + reach, picture->height - 1); y++) {
        for (int x = mg_max(from.x - reach, 0); x <= mg_min(from.x + reach, picture->width - 1);
             x++) {
            int distance = (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y);
            if (tracing->labels[y * picture->width + x] == area && distance < least) {
                least = distance;
                *at = (mg_point){x, y};
            }
        }
    }
    return least < INT32_MAX;
}

static mapgen_status place_center(const mg_svg_map *map, int marker, const mg_svg_extent *extent)
{
    enum {
        REACH = 40
    }; /* how far a marker may stand from the area that it names */
    mg_tracing *tracing = map->tracing;
    mg_point at = mg_svg_middle(extent);
    int label = tracing->labels[at.y * tracing->picture.width + at.x];
    int named;
    MG_TRY(find_named_area(map, mg_svg_called(&map->names[marker]), &named));
    if (named != MG_NONE && named != label && find_nearest(tracing, named, REACH, &at)) {
        label = named;
    }
    if (label < 0) {
        return mg_report(tracing->report, MG_WARNING("lost-shape", MG_AT(at.x, at.y)),
                         "%s, line %d: the center marker at %d,%d is in no area, and was left "
                         "out. If it belongs to a tile, set its center in areas.csv.",
                         tracing->path, map->svg->nodes.at[marker].line, at.x, at.y);
    }
    mg_traced_area *area = &tracing->areas.at[label];
    area->center = area->has_center ? area->center : at;
    area->has_center = true;
    return MAPGEN_OK;
}

mapgen_status mg_svg_find_centers(const mg_svg_map *map)
{
    const mg_svg *svg = map->svg;
    mg_ints markers = {0};
    for (int i = 1; i < svg->nodes.count;) {
        bool holds_markers = map->names[i].role == MG_SVG_CENTERS;
        MG_TRY(holds_markers ? list_markers(map, i, &markers) : MAPGEN_OK);
        i = holds_markers ? svg->nodes.at[i].end : i + 1;
    }
    if (markers.count == 0) {
        return MAPGEN_OK;
    }
    mg_raster raster;
    mg_svg_extent *extents;
    MG_TRY(mg_svg_draw_elements(svg, &markers, MG_SVG_MARKS, &raster));
    MG_TRY(mg_svg_find_extents(svg->pool, &extents, &raster, markers.count));
    for (int i = 0; i < markers.count; i++) {
        MG_TRY(extents[i].pixels > 0 ? place_center(map, markers.at[i], &extents[i]) : MAPGEN_OK);
    }
    return MAPGEN_OK;
}
