/* What each colour means, and the order of the steps. */
#include "derive/repair/sheet.h"

#include "base/raster/pieces.h"
#include "derive/repair/flattening.h"

static const mg_kind kind_of_layer[] = {[MG_TILES] = MG_TILE,
                                        [MG_SEAS] = MG_SEA,
                                        [MG_PROVINCES] = MG_PROVINCE,
                                        [MG_REGIONS] = MG_REGION};

static void give_role(mg_swatch *swatches, const mg_scan *scan, const mg_colors *colors,
                      mg_role role)
{
    for (int i = 0; i < colors->count; i++) {
        int paint = mg_scan_find(scan, colors->at[i]);
        if (paint != MG_NONE) {
            swatches[paint].role = role;
        }
    }
}

static bool is_near_ink(const mg_design *design, mg_color color)
{
    for (int i = 0; i < design->ink.count && design->ink_tolerance > 0; i++) {
        if (mg_color_distance(color, design->ink.at[i]) <= design->ink_tolerance) {
            return true;
        }
    }
    return false;
}

static mg_role usual_role(const mg_design *design, mg_color color, mg_layer layer)
{
    if (is_near_ink(design, color)) {
        return MG_INK;
    }
    if (color != MG_BLACK && color != MG_WHITE) {
        return MG_SHAPE;
    }
    return layer == MG_TILES ? MG_SCENERY : MG_BLANK;
}

static mapgen_status add_swatches(mg_painting *painting, mg_layer layer)
{
    const mg_scan *scan = &painting->scans[layer];
    mg_sheet *sheet = &painting->sheets[mg_sheet_of_kind(kind_of_layer[layer])];
    painting->first_swatch[layer] = sheet->swatches.count;
    if (scan->paints.count == 0) {
        return MAPGEN_OK;
    }
    bool *solid;
    MG_TRY(MG_NEW(painting->pool, solid, scan->paints.count));
    mg_find_solid_labels(&scan->raster, solid);
    for (int i = 0; i < scan->paints.count; i++) {
        const mg_paint *paint = &scan->paints.at[i];
        mg_swatch swatch = {.color = paint->color,
                            .layer = layer,
                            .role = usual_role(painting->design, paint->color, layer),
                            .kind = kind_of_layer[layer],
                            .row = MG_NONE,
                            .is_solid = solid[i],
                            .first = paint->first};
        MG_TRY(MG_PUSH(painting->pool, &sheet->swatches, swatch));
    }
    mg_swatch *added = sheet->swatches.at + painting->first_swatch[layer];
    give_role(added, scan, &painting->design->blank, MG_BLANK);
    give_role(added, scan, &painting->design->ink, MG_INK);
    return MAPGEN_OK;
}

static void settle_unlisted(const mg_design *design, mg_sheet *sheet, bool is_board)
{
    for (int i = 0; i < sheet->swatches.count; i++) {
        mg_swatch *swatch = &sheet->swatches.at[i];
        if (swatch->role != MG_SHAPE || swatch->row != MG_NONE) {
            continue;
        }
        if (design->repair && !swatch->is_solid) {
            swatch->role = MG_SPECK;
            continue;
        }
        swatch->is_unlisted = true;
        if (is_board && design->unlisted == MG_UNLISTED_SCENERY) {
            swatch->role = MG_SCENERY;
        }
    }
}

static void erase_blanks(mg_sheet *sheet)
{
    for (int i = 0; i < sheet->raster.runs.count; i++) {
        mg_run *run = &sheet->raster.runs.at[i];
        run->label = mg_role_of(sheet, run->label) == MG_BLANK ? MG_NONE : run->label;
    }
    mg_raster_merge_runs(&sheet->raster);
}

static void count_pixels(mg_sheet *sheet)
{
    for (int i = 0; i < sheet->raster.runs.count; i++) {
        const mg_run *run = &sheet->raster.runs.at[i];
        if (run->label != MG_NONE) {
            sheet->swatches.at[run->label].pixels += mg_run_length(run);
        }
    }
}

static mapgen_status finish_sheet(mg_painting *painting, mg_sheet_name name)
{
    mg_sheet *sheet = &painting->sheets[name];
    if (sheet->raster.runs.count == 0) {
        return MAPGEN_OK;
    }
    settle_unlisted(painting->design, sheet, name == MG_BOARD);
    erase_blanks(sheet);
    MG_TRY(name == MG_BOARD ? mg_check_scenery(painting) : MAPGEN_OK);
    MG_TRY(mg_fill_ink(painting, sheet));
    if (painting->design->repair) {
        MG_TRY(mg_mend(painting, sheet));
    }
    count_pixels(sheet);
    return MAPGEN_OK;
}

mapgen_status mg_prepare_sheets(mg_painting *painting)
{
    MG_TRY(MG_NEW(painting->pool, painting->row_has_no_paint, painting->design->rows.count));
    for (int layer = 0; layer < MG_COUNT_OF(kind_of_layer); layer++) {
        MG_TRY(add_swatches(painting, (mg_layer)layer));
    }
    MG_TRY(mg_adopt_rgb_columns(painting));
    MG_TRY(mg_match_color_rows(painting));
    MG_TRY(mg_overlay_layers(painting));
    for (int name = 0; name < MG_SHEET_COUNT; name++) {
        MG_TRY(mg_find_soft_edges(painting, &painting->sheets[name]));
    }
    MG_TRY(mg_match_point_rows(painting));
    for (int name = 0; name < MG_SHEET_COUNT; name++) {
        MG_TRY(finish_sheet(painting, (mg_sheet_name)name));
    }
    MG_TRY(mg_report_lost_colors(painting));
    return mg_check_backdrops(painting);
}
