/* Tables that spell a colour in three columns, as other map tools write them. Such columns may
 * also be colours to display, so they find shapes only if most of them are painted. */
#include "derive/repair/sheet.h"

static bool is_painted(const mg_scan *scans, const mg_row *row)
{
    return mg_layer_with(scans, row->rgb) != MG_LAYER_COUNT;
}

static bool point_is_on_its_color(const mg_scan *scans, const mg_row *row)
{
    for (mg_layer layer = MG_TILES; layer <= MG_REGIONS; layer++) {
        const mg_scan *scan = &scans[layer];
        int paint = mg_raster_label(&scan->raster, row->point.x, row->point.y);
        if (paint != MG_NONE && paint == mg_scan_find(scan, row->rgb)) {
            return true;
        }
    }
    return false;
}

typedef struct verdict {
    mg_pool pool;
    mg_hash uses;      /* how many rows have each colour that is painted */
    bool are_colors;   /* most of them are painted */
    bool points_agree; /* most points lie on their row's colour */
} verdict;

static mapgen_status judge_table(const mg_design *design, const mg_scan *scans, verdict *table)
{
    int painted = 0;
    int agreeing = 0;
    for (int i = 0; i < design->rows.count; i++) {
        const mg_row *row = &design->rows.at[i];
        if (row->has_rgb && is_painted(scans, row)) {
            int earlier = mg_max(0, mg_hash_get(&table->uses, row->rgb));
            MG_TRY(mg_hash_put(&table->pool, &table->uses, row->rgb, earlier + 1));
        }
        if (row->has_rgb) {
            painted += is_painted(scans, row) ? 1 : -1;
        }
        if (row->has_rgb && row->has_point) {
            agreeing += point_is_on_its_color(scans, row) ? 1 : -1;
        }
    }
    table->are_colors = painted > 0;
    table->points_agree = agreeing >= 0;
    return MAPGEN_OK;
}

/* The x and y of such a table are often a centroid, which need not lie in its shape. If most
 * points disagree, they decide, and are warned of as any point beside its colour is. */
static mapgen_status adopt(mg_row *row, const mg_scan *scans, const verdict *table,
                           mapgen_report *report)
{
    int rows_of_color = mg_hash_get(&table->uses, row->rgb);
    if (!row->has_point) {
        bool is_named_group = row->name && mg_level_of_kind(row->kind) != MG_AREA_LEVEL;
        if (is_named_group ? table->are_colors && rows_of_color > 0
                           : table->are_colors || !row->id) {
            row->color = row->rgb;
        }
        return MAPGEN_OK;
    }
    if (!table->are_colors || rows_of_color != 1 || point_is_on_its_color(scans, row)) {
        return MAPGEN_OK;
    }
    row->color = row->rgb;
    if (!table->points_agree) {
        return MAPGEN_OK;
    }
    row->has_point = false;
    return MG_REPORT_AT(report, MG_NOTE("color-mismatch", MG_AT(row->point.x, row->point.y)),
                        row->origin,
                        "the point %d,%d is not on the row's colour, %s, and the colour decides. "
                        "Nothing needs doing if the point is a centroid.",
                        row->point.x, row->point.y, mg_color_format(row->rgb, false).text);
}

mapgen_status mg_adopt_rgb_columns(mg_design *design, const mg_scan *scans, mapgen_report *report)
{
    verdict table = {0};
    mapgen_status status = judge_table(design, scans, &table);
    for (int i = 0; i < design->rows.count && status == MAPGEN_OK; i++) {
        if (design->rows.at[i].has_rgb) {
            status = adopt(&design->rows.at[i], scans, &table, report);
        }
    }
    mg_pool_clear(&table.pool);
    return status;
}
