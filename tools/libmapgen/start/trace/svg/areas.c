/* Making areas of the shapes, and labelling their pixels. */
#include "start/trace/svg/shapes.h"

#include "start/grid/grid.h"

#include <string.h>

enum {
    LEAST_COVER = 50, /* a guessed group must cover one part in this many of the page */
    MOST_NAMES_LISTED = 8
};

/* Tells "spa/nc", "spa-nc", "spa_nc" and "Spain (nc)" for coasts. */
static mapgen_status split_coast(mg_pool *pool, mg_svg_shape *shape, const char *name)
{
    size_t stem = strcspn(name, "/(");
    size_t length = strlen(name);
    if (stem == length && length > 3 && strchr("-_", name[length - 3])) {
        stem = length - 3;
    }
    if (stem == 0 || stem + 1 >= length) {
        return MAPGEN_OK;
    }
    const char *coast;
    MG_TRY(mg_copy_bytes(pool, &coast, name + stem + 1, strcspn(name + stem + 1, ")")));
    MG_TRY(mg_fold(pool, &coast, coast));
    bool is_compass = mg_svg_is_among(coast, "nc ec sc wc");
    bool is_word = *coast && !coast[strspn(coast, "abcdefghijklmnopqrstuvwxyz0123456789")];
    if (is_compass || (name[stem] == '/' && is_word)) {
        shape->coast = coast;
        MG_TRY(mg_copy_bytes(pool, &shape->code, name, stem));
        MG_TRY(mg_trim(pool, &shape->code));
    }
    return MAPGEN_OK;
}

/* "US-NC" and "Bosnia/Herzegovina" only look like coasts: nothing else bears their stem. */
static mapgen_status find_coasts(mg_svg_map *map)
{
    mg_pool *pool = map->svg->pool;
    mg_names codes = {0};
    for (int i = 0; i < map->shapes.count; i++) {
        const char *code = map->shapes.at[i].code;
        MG_TRY(code ? mg_names_add(pool, &codes, code, i) : MAPGEN_OK);
    }
    for (int i = 0; i < map->shapes.count; i++) {
        mg_svg_shape split = map->shapes.at[i];
        const mg_name *whole = NULL;
        MG_TRY(split.code ? split_coast(pool, &split, split.code) : MAPGEN_OK);
        MG_TRY(split.name && !split.coast ? split_coast(pool, &split, split.name) : MAPGEN_OK);
        MG_TRY(split.coast ? mg_names_find(&codes, split.code, &whole) : MAPGEN_OK);
        if (whole) {
            map->shapes.at[i] = split;
        }
    }
    return MAPGEN_OK;
}

/* Shapes with one code make one area. */
static mapgen_status assign_area(mg_svg_map *map, mg_svg_shape *shape)
{
    mg_tracing *tracing = map->tracing;
    const mg_name *known = NULL;
    MG_TRY(shape->code ? mg_names_find(&map->area_by_code, shape->code, &known) : MAPGEN_OK);
    shape->area = known ? known->index : tracing->areas.count;
    if (!known) {
        MG_TRY(MG_PUSH(tracing->pool, &tracing->areas, (mg_traced_area){.code = shape->code}));
        MG_TRY(shape->code
                   ? mg_names_add(tracing->pool, &map->area_by_code, shape->code, shape->area)
                   : MAPGEN_OK);
    }
    mg_traced_area *area = &tracing->areas.at[shape->area];
    if (!shape->coast && !area->name) {
        area->name = shape->name;
    }
    if (shape->coast || (!area->has_kind && shape->role)) {
        area->kind = !shape->coast && shape->role == MG_SVG_SEA ? MG_SEA : MG_TILE;
        area->has_kind = true;
    }
    return MAPGEN_OK;
}

static bool has_any_name(const mg_traced_area *area)
{
    return area->code || area->name;
}

/* Draws the areas that have no pixels yet, each over bare ground and over areas that are much
 * larger. A second call thus brings up a named island that lies beneath its sea. */
static mapgen_status paint_missing(const mg_svg_map *map, int *sizes, bool is_first)
{
    mg_tracing *tracing = map->tracing;
    mg_ints nodes = {0};
    mg_ints areas = {0};
    for (int i = 0; i < map->shapes.count; i++) {
        const mg_svg_shape *shape = &map->shapes.at[i];
        if (!shape->coast && sizes[shape->area] == 0 &&
            (is_first || has_any_name(&tracing->areas.at[shape->area]))) {
            MG_TRY(MG_PUSH(tracing->pool, &nodes, shape->node));
            MG_TRY(MG_PUSH(tracing->pool, &areas, shape->area));
        }
    }
    if (nodes.count == 0) {
        return MAPGEN_OK;
    }
    mg_raster raster;
    mg_svg_extent *extents;
    MG_TRY(mg_svg_draw_elements(map->svg, &nodes, MG_SVG_FILLS, &raster));
    MG_TRY(mg_svg_find_extents(tracing->pool, &extents, &raster, nodes.count));
    for (mg_overlap at = mg_overlap_rasters(&raster, &raster); mg_overlap_next(&at);) {
        int *row = tracing->labels + at.y * raster.width;
        for (int x = at.start, drawn = at.a->label; drawn != MG_NONE && x < at.end; x++) {
            if (row[x] < 0 || sizes[row[x]] > 2 * extents[drawn].pixels) {
                row[x] = areas.at[drawn];
                sizes[row[x]]++;
            }
        }
    }
    return MAPGEN_OK;
}

static bool is_plausible(const mg_tracing *tracing, const int *sizes)
{
    int shown = 0;
    int64_t pixels = 0;
    for (int i = 0; i < tracing->areas.count; i++) {
        shown += sizes[i] > 0;
        pixels += sizes[i];
    }
    return 2 * shown > tracing->areas.count &&
           pixels * LEAST_COVER >= tracing->picture.width * tracing->picture.height;
}

static mapgen_status report_lost(const mg_svg_map *map, const int *sizes)
{
    const mg_tracing *tracing = map->tracing;
    mg_text names = {0};
    int count = 0;
    for (int i = 0; i < tracing->areas.count; i++) {
        const mg_traced_area *area = &tracing->areas.at[i];
        if (sizes[i] == 0 && has_any_name(area) && count++ < MOST_NAMES_LISTED) {
            MG_TRY(mg_append(tracing->pool, &names, "%s%s", count > 1 ? ", " : "",
                             area->name ? area->name : area->code));
        }
    }
    if (count == 0) {
        return MAPGEN_OK;
    }
    return mg_report(tracing->report, MG_WARNING("lost-shape"),
                     "%s: left out %d shape%s too small, off the page or beneath others: %s%s. "
                     "Give a larger --size, or redraw what you need.",
                     tracing->path, count, count == 1 ? " that is" : "s that are", names.at,
                     count > MOST_NAMES_LISTED ? " and more" : "");
}

void mg_svg_renumber(mg_svg_map *map, const int *numbers)
{
    for (int i = 0; i < map->shapes.count; i++) {
        int *area = &map->shapes.at[i].area;
        *area = *area == MG_NONE ? MG_NONE : numbers[*area];
    }
    for (int i = 0; i < map->area_by_code.entries.count; i++) {
        int *area = &map->area_by_code.entries.at[i].index;
        *area = *area == MG_NONE ? MG_NONE : numbers[*area];
    }
}

static mapgen_status drop_lost(mg_svg_map *map, const int *sizes)
{
    mg_tracing *tracing = map->tracing;
    int *numbers;
    MG_TRY(mg_new_indexes(tracing->pool, &numbers, tracing->areas.count));
    int kept = 0;
    for (int i = 0; i < tracing->areas.count; i++) {
        if (sizes[i] > 0) {
            numbers[i] = kept;
            tracing->areas.at[kept++] = tracing->areas.at[i];
        }
    }
    tracing->areas.count = kept;
    mg_label_grid grid = {tracing->picture.width, tracing->picture.height,
                          .labels = tracing->labels};
    mg_grid_relabel(&grid, numbers);
    mg_svg_renumber(map, numbers);
    return MAPGEN_OK;
}

mapgen_status mg_svg_make_areas(mg_svg_map *map)
{
    mg_tracing *tracing = map->tracing;
    MG_TRY(find_coasts(map));
    for (int i = 0; i < map->shapes.count; i++) {
        MG_TRY(assign_area(map, &map->shapes.at[i]));
    }
    int *sizes;
    int pixels = tracing->picture.width * tracing->picture.height;
    MG_TRY(MG_NEW(tracing->pool, sizes, tracing->areas.count));
    MG_TRY(MG_NEW(tracing->pool, tracing->labels, pixels));
    mg_fill_labels(tracing->labels, pixels, MG_LAND_SCENERY);
    MG_TRY(paint_missing(map, sizes, true));
    if (map->is_guess && !is_plausible(tracing, sizes)) {
        tracing->areas.count = 0;
        mg_release(tracing->pool, tracing->labels);
        tracing->labels = NULL;
        return MAPGEN_OK;
    }
    MG_TRY(paint_missing(map, sizes, false));
    memset(sizes, 0, (size_t)tracing->areas.count * sizeof *sizes);
    for (int i = 0; i < pixels; i++) {
        if (tracing->labels[i] >= 0) {
            sizes[tracing->labels[i]]++;
        }
    }
    MG_TRY(report_lost(map, sizes));
    return drop_lost(map, sizes);
}
