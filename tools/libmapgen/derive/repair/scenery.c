/* Noticing that most of a picture became scenery. */
#include "derive/repair/sheet.h"

#include "base/raster/pieces.h"

enum {
    PARTS_TO_A_DIVIDED_ONE = 4
};

/* Scenery with the lines and specks in it, under one label. */
static mapgen_status mask_scenery(mg_pool *pool, mg_raster *mask, const mg_sheet *area_sheet)
{
    int *labels;
    MG_TRY(MG_NEW(pool, labels, area_sheet->swatches.count));
    for (int i = 0; i < area_sheet->swatches.count; i++) {
        labels[i] = mg_role_of(area_sheet, i) == MG_SHAPE ? MG_NONE : 0;
    }
    return mg_raster_copy_relabelled(pool, mask, &area_sheet->raster, labels);
}

/* Finds the largest piece of scenery, and how many pixels are in the largest piece of each
 * stretch. The rest is divided from those by lines or by colour, as areas would be. */
static mapgen_status measure_pieces(mg_pool *pool, const mg_sheet *area_sheet, bool wrap,
                                    mg_piece *largest, int64_t *undivided)
{
    mg_raster mask;
    mg_pieces pieces;
    mg_pieces stretches;
    int64_t *most;
    MG_TRY(mask_scenery(pool, &mask, area_sheet));
    MG_TRY(mg_pieces_find(pool, &pieces, &area_sheet->raster, wrap));
    MG_TRY(mg_pieces_find(pool, &stretches, &mask, wrap));
    MG_TRY(MG_NEW(pool, most, stretches.count));
    for (int i = 0; i < pieces.count; i++) {
        const mg_piece *piece = &pieces.at[i];
        int stretch = stretches.of_run[mg_raster_find(&mask, piece->first.x, piece->first.y)];
        if (mg_role_of(area_sheet, piece->label) == MG_SCENERY && piece->pixels > most[stretch]) {
            *undivided += piece->pixels - most[stretch];
            most[stretch] = piece->pixels;
            *largest = piece->pixels > largest->pixels ? *piece : *largest;
        }
    }
    return MAPGEN_OK;
}

static bool names_tiles_by_color(const mg_design *design)
{
    for (int i = 0; i < design->rows.count; i++) {
        const mg_row *row = &design->rows.at[i];
        if (row->name && !row->has_point && row->kind <= MG_TILE) {
            return true;
        }
    }
    return false;
}

/* Undivided scenery may well be a backdrop, such as an ocean that nobody sails. Where tiles are
 * told by their colours, lines across one colour are no more than a grid on it. */
static mapgen_status report(mg_pool *pool, mg_painting *painting, int64_t pixels, int percent)
{
    const mg_sheet *area_sheet = &painting->sheets[MG_AREA_LEVEL];
    mg_piece largest = {0};
    int64_t undivided = 0;
    MG_TRY(measure_pieces(pool, area_sheet, painting->design->wrap, &largest, &undivided));
    const mg_swatch *swatch = &area_sheet->swatches.at[largest.label];
    if (names_tiles_by_color(painting->design)) {
        undivided = swatch->pixels;
    }
    bool is_divided = (pixels - undivided) * PARTS_TO_A_DIVIDED_ONE >= pixels;
    mapgen_finding finding = *MG_NOTE("mostly-scenery", MG_AT(largest.first.x, largest.first.y));
    finding.severity = is_divided ? MAPGEN_WARNING : MAPGEN_NOTE;
    return mg_report(painting->report, &finding,
                     "%s: %d%% of the picture is scenery, which nothing can enter; its largest "
                     "piece is %s at %d,%d. Give each area in it a row in areas.csv, with its "
                     "colour, or with x and y if it shares that.%s",
                     mg_swatch_file(painting, swatch), percent,
                     mg_swatch_color(painting, swatch).text, largest.first.x, largest.first.y,
                     is_divided ? "" : " If it is only a backdrop, nothing needs doing.");
}

mapgen_status mg_check_scenery(mg_painting *painting)
{
    mg_sheet *area_sheet = &painting->sheets[MG_AREA_LEVEL];
    mg_count_pixels(area_sheet);
    int64_t pixels = 0;
    bool has_shapes = false;
    for (int i = 0; i < area_sheet->swatches.count; i++) {
        const mg_swatch *swatch = &area_sheet->swatches.at[i];
        pixels += swatch->role == MG_SCENERY ? swatch->pixels : 0;
        has_shapes |= swatch->role == MG_SHAPE && swatch->pixels > 0;
    }
    int64_t all = (int64_t)area_sheet->raster.width * area_sheet->raster.height;
    if (!has_shapes || 2 * pixels <= all) {
        return MAPGEN_OK; /* without shapes, the error that there are no tiles says it all */
    }
    mg_pool scratch = {0};
    mapgen_status status = report(&scratch, painting, pixels, (int)(100 * pixels / all));
    mg_pool_clear(&scratch);
    return status;
}
