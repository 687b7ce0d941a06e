/* Laying the tile layer over the sea layer. */
#include "derive/repair/flattening.h"

static int sea_label(const mg_painting *painting, const mg_run *run)
{
    int label = run->label == MG_NONE ? MG_NONE : painting->first_swatch[MG_SEAS] + run->label;
    return mg_role_of(&painting->sheets[MG_AREA_LEVEL], label) == MG_BLANK ? MG_NONE : label;
}

/* How much of each sea lies under each colour of a tile layer that has no transparency. */
static mapgen_status measure_cover(mg_painting *painting, mg_tally *seas_under)
{
    const mg_scan *tiles = &painting->scans[MG_TILES];
    const mg_raster *seas = &painting->scans[MG_SEAS].raster;
    for (mg_overlap at = mg_overlap_rasters(&tiles->raster, seas); mg_overlap_next(&at);) {
        int sea = sea_label(painting, at.b);
        if (sea != MG_NONE) {
            MG_TRY(mg_tally_add(&painting->pool, seas_under, at.a->label, sea, at.end - at.start));
        }
    }
    return MAPGEN_OK;
}

/* What was transparent is now black or white, unless a blank colour covers more of the seas. */
static bool scenery_was_transparent(const mg_sheet *area_sheet, const mg_tally *seas_under)
{
    int64_t under_scenery = 0;
    int64_t under_blank = 0;
    for (int i = 0; i < seas_under->shares.count; i++) {
        const mg_share *share = &seas_under->shares.at[i];
        under_scenery += mg_role_of(area_sheet, share->a) == MG_SCENERY ? share->amount : 0;
        under_blank += mg_role_of(area_sheet, share->a) == MG_BLANK ? share->amount : 0;
    }
    return under_scenery > under_blank;
}

static mapgen_status overlay(mg_painting *painting, bool through_scenery)
{
    const mg_raster *top = &painting->scans[MG_TILES].raster;
    const mg_raster *bottom = &painting->scans[MG_SEAS].raster;
    mg_sheet *area_sheet = &painting->sheets[MG_AREA_LEVEL];
    MG_TRY(mg_raster_begin(&area_sheet->pool, &area_sheet->raster, top->width, top->height));

    for (mg_overlap at = mg_overlap_rasters(top, bottom); mg_overlap_next(&at);) {
        int sea = sea_label(painting, at.b);
        bool shows_sea =
            sea != MG_NONE && mg_lets_through(area_sheet, at.a->label, through_scenery);
        MG_TRY(mg_raster_extend(&area_sheet->pool, &area_sheet->raster, at.end,
                                shows_sea ? sea : at.a->label));
    }
    return MAPGEN_OK;
}

static mapgen_status copy_layer(mg_painting *painting, mg_level level, mg_layer layer)
{
    if (!painting->scans[layer].label) {
        return MAPGEN_OK;
    }
    return mg_raster_copy(&painting->sheets[level].pool, &painting->sheets[level].raster,
                          &painting->scans[layer].raster);
}

mapgen_status mg_overlay_layers(mg_painting *painting)
{
    MG_TRY(copy_layer(painting, MG_PROVINCE_LEVEL, MG_PROVINCES));
    MG_TRY(copy_layer(painting, MG_REGION_LEVEL, MG_REGIONS));
    if (!painting->scans[MG_SEAS].label) {
        return copy_layer(painting, MG_AREA_LEVEL, MG_TILES);
    }
    bool through_scenery = false;
    if (painting->scans[MG_TILES].is_opaque) {
        mg_tally seas_under = {0};
        MG_TRY(measure_cover(painting, &seas_under));
        through_scenery = scenery_was_transparent(&painting->sheets[MG_AREA_LEVEL], &seas_under);
        MG_TRY(mg_check_burial(painting, &seas_under, through_scenery));
    }
    return overlay(painting, through_scenery);
}
