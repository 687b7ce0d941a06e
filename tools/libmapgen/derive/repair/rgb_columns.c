/* Tables that spell a colour in three columns, as other map tools write them. Such columns may
 * also be colours to display, so they find shapes only if most of them are painted. */
#include "derive/repair/sheet.h"

static bool is_painted(const mg_painting *painting, const mg_row *row)
{
    return mg_layer_with(painting, row->rgb) != MG_LAYER_COUNT;
}

static bool point_is_on_its_color(const mg_painting *painting, const mg_row *row)
{
    for (mg_layer layer = MG_TILES; layer <= MG_REGIONS; layer++) {
        const mg_scan *scan = &painting->scans[layer];
        int paint = mg_raster_label(&scan->raster, row->point.x, row->point.y);
        if (paint != MG_NONE && paint == mg_scan_find(scan, row->rgb)) {
            return true;
        }
    }
    return false;
}

/* Counts the rows of each colour that is painted. */
static mapgen_status count_uses(const mg_painting *painting, mg_hash *uses, bool *are_colors)
{
    int rows = 0;
    int painted = 0;
    for (int i = 0; i < painting->design->rows.count; i++) {
        const mg_row *row = &painting->design->rows.at[i];
        rows += row->has_rgb;
        if (row->has_rgb && is_painted(painting, row)) {
            painted++;
            int earlier = mg_max(0, mg_hash_get(uses, row->rgb));
            MG_TRY(mg_hash_put(painting->pool, uses, row->rgb, earlier + 1));
        }
    }
    *are_colors = 2 * painted > rows;
    return MAPGEN_OK;
}

/* The x and y of such a table are often a centroid, which need not lie in its shape. */
static void adopt(const mg_painting *painting, mg_row *row, const mg_hash *uses, bool are_colors)
{
    int rows_of_color = mg_hash_get(uses, row->rgb);
    bool is_named_group = row->name && mg_sheet_of_kind(row->kind) != MG_BOARD;
    if (row->has_point) {
        if (are_colors && rows_of_color == 1 && !point_is_on_its_color(painting, row)) {
            row->has_point = false;
            row->color = row->rgb;
        }
    } else if (is_named_group ? are_colors && rows_of_color > 0 : are_colors || !row->id) {
        row->color = row->rgb;
    }
}

mapgen_status mg_adopt_rgb_columns(mg_painting *painting)
{
    const mg_design *typed = painting->design;
    bool has_rgb = false;
    for (int i = 0; i < typed->rows.count; i++) {
        has_rgb |= typed->rows.at[i].has_rgb;
    }
    if (!has_rgb) {
        return MAPGEN_OK;
    }
    mg_hash uses = {0};
    bool are_colors;
    mg_design *design;
    MG_TRY(count_uses(painting, &uses, &are_colors));
    MG_TRY(MG_NEW(painting->pool, design, 1));
    *design = *typed;
    MG_TRY(MG_NEW(painting->pool, design->rows.at, typed->rows.count));
    for (int i = 0; i < typed->rows.count; i++) {
        design->rows.at[i] = typed->rows.at[i];
        if (typed->rows.at[i].has_rgb) {
            adopt(painting, &design->rows.at[i], &uses, are_colors);
        }
    }
    painting->design = design;
    return MAPGEN_OK;
}
