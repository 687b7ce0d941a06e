#include "derive/repair/flattening.h"

enum {
    MOST = 4,       /* times as much as the rest */
    NEARLY_ALL = 20 /* the same */
};

typedef struct burial {
    int culprit;      /* the colour of the tile layer that hides most sea */
    int64_t *hidden;  /* by swatch of the tile layer, the sea under it */
    int64_t *showing; /* by swatch of the sea layer */
    int64_t all_painted, all_showing;
} burial;

static mapgen_status measure_burial(mg_painting *painting, burial *seas, const mg_tally *seas_under,
                                    bool through_scenery)
{
    const mg_sheet *area_sheet = &painting->sheets[MG_AREA_LEVEL];
    MG_TRY(MG_NEW(&painting->pool, seas->hidden, area_sheet->swatches.count));
    MG_TRY(MG_NEW(&painting->pool, seas->showing, area_sheet->swatches.count));
    for (int i = 0; i < seas_under->shares.count; i++) {
        const mg_share *share = &seas_under->shares.at[i];
        seas->all_painted += share->amount;
        if (mg_lets_through(area_sheet, share->a, through_scenery)) {
            seas->showing[share->b] += share->amount;
            seas->all_showing += share->amount;
            continue;
        }
        seas->hidden[share->a] += share->amount;
        if (seas->hidden[share->a] > seas->hidden[seas->culprit]) {
            seas->culprit = share->a;
        }
    }
    return MAPGEN_OK;
}

/* Seas that are painted loosely also lie under real tiles and show through real scenery, so the
 * sums alone can miss a background. No real tile hides most of the seas one by one. */
static bool buries_most_seas(const mg_sheet *area_sheet, const burial *seas,
                             const mg_tally *seas_under)
{
    int painted = 0;
    for (int i = 0; i < area_sheet->swatches.count; i++) {
        const mg_swatch *swatch = &area_sheet->swatches.at[i];
        painted += swatch->layer == MG_SEAS && swatch->role == MG_SHAPE && swatch->is_solid;
    }
    int buried = 0;
    for (int i = 0; i < seas_under->shares.count; i++) {
        const mg_share *share = &seas_under->shares.at[i];
        buried += share->a == seas->culprit && area_sheet->swatches.at[share->b].is_solid &&
                  share->amount > NEARLY_ALL * seas->showing[share->b];
    }
    return buried > 1 && 2 * buried > painted;
}

static mapgen_status report_burial(const mg_painting *painting, const mg_swatch *swatch)
{
    const char *file = mg_swatch_file(painting, swatch);
    mg_color_text color = mg_swatch_color(painting, swatch);
    mg_point at = swatch->first;
    const mapgen_finding *error = MG_ERROR("flattened-layer", MG_AT(at.x, at.y));
    if (swatch->role == MG_INK) {
        return mg_report(painting->report, error,
                         "%s: has no transparency, and %s (at %d,%d) buries the seas, because it "
                         "is also the ink. Export the layer without its background.",
                         file, color.text, at.x, at.y);
    }
    return mg_report(painting->report, error,
                     "%s: has no transparency, and %s (at %d,%d) buries the seas under one giant "
                     "tile. Export the layer without its background, or add \"blank\": [\"%s\"] to "
                     "map.json.",
                     file, color.text, at.x, at.y, color.text);
}

/* A row alone does not say that a colour is meant, since init writes one for each. */
static bool is_nameless_shape(const mg_painting *painting, const mg_swatch *swatch)
{
    return swatch->role == MG_SHAPE &&
           (swatch->row == MG_NONE || !painting->design->rows.at[swatch->row].name);
}

static mapgen_status report_backdrop(const mg_painting *painting, const mg_swatch *swatch)
{
    mg_color_text color = mg_swatch_color(painting, swatch);
    mg_point at = swatch->first;
    return mg_report(
        painting->report,
        MG_WARNING("likely-background", MG_AT(at.x, at.y), .layer = mg_layer_words[swatch->layer]),
        "%s: has no transparency, and %s (at %d,%d) looks like its background, but is read as a "
        "%s. Add \"blank\": [\"%s\"] to map.json, or else give it a name in areas.csv.",
        mg_swatch_file(painting, swatch), color.text, at.x, at.y, mg_kind_words[swatch->kind],
        color.text);
}

/* A colour that has a row is taken to be meant, unless it hides every pixel of sea. */
mapgen_status mg_check_burial(mg_painting *painting, const mg_tally *seas_under,
                              bool through_scenery)
{
    const mg_sheet *area_sheet = &painting->sheets[MG_AREA_LEVEL];
    burial seas = {0};
    MG_TRY(measure_burial(painting, &seas, seas_under, through_scenery));
    const mg_swatch *swatch = &area_sheet->swatches.at[seas.culprit];
    int64_t buried = seas.hidden[seas.culprit];
    bool buries_all = buried > 0 && seas.all_showing == 0;
    bool buries_most =
        (2 * buried > seas.all_painted && buried > NEARLY_ALL * seas.all_showing) ||
        (buried > seas.all_showing && buries_most_seas(area_sheet, &seas, seas_under));
    bool is_suspect =
        swatch->role == MG_INK || (swatch->role == MG_SHAPE && swatch->kind == MG_TILE);
    if (is_suspect && (buries_all || (buries_most && swatch->row == MG_NONE))) {
        return report_burial(painting, swatch);
    }
    bool is_doubtful =
        is_suspect && is_nameless_shape(painting, swatch) && buried > MOST * seas.all_showing;
    return is_doubtful ? report_backdrop(painting, swatch) : MAPGEN_OK;
}

/* The commonest colour of an opaque layer, if it is a nameless shape and not the only colour. */
static int find_suspect(const mg_painting *painting, const mg_sheet *sheet, mg_layer layer)
{
    const mg_scan *scan = &painting->scans[layer];
    if (!scan->is_opaque || scan->paints.count < 2) {
        return MG_NONE;
    }
    int paint = 0;
    for (int i = 1; i < scan->paints.count; i++) {
        paint = scan->paints.at[i].pixels > scan->paints.at[paint].pixels ? i : paint;
    }
    const mg_swatch *swatch = &sheet->swatches.at[painting->first_swatch[layer] + paint];
    return is_nameless_shape(painting, swatch) ? paint : MG_NONE;
}

/* The background of the seas lies under the land. */
static mapgen_status check_seas(const mg_painting *painting)
{
    const mg_sheet *area_sheet = &painting->sheets[MG_AREA_LEVEL];
    int paint = find_suspect(painting, area_sheet, MG_SEAS);
    if (paint == MG_NONE) {
        return MAPGEN_OK;
    }
    const mg_swatch *swatch = &area_sheet->swatches.at[painting->first_swatch[MG_SEAS] + paint];
    bool is_hidden = painting->scans[MG_SEAS].paints.at[paint].pixels > NEARLY_ALL * swatch->pixels;
    return is_hidden ? report_backdrop(painting, swatch) : MAPGEN_OK;
}

/* The background of provinces or regions lies mostly off the tiles, and covers most of what does.
 */
static mapgen_status check_groups(const mg_painting *painting, mg_level level, mg_layer layer)
{
    const mg_sheet *area_sheet = &painting->sheets[MG_AREA_LEVEL];
    const mg_sheet *sheet = &painting->sheets[level];
    int paint = find_suspect(painting, sheet, layer);
    if (paint == MG_NONE) {
        return MAPGEN_OK;
    }
    int64_t own = 0;
    int64_t others = 0;
    for (mg_overlap at = mg_overlap_rasters(&sheet->raster, &area_sheet->raster);
         mg_overlap_next(&at);) {
        if (mg_role_of(area_sheet, at.b->label) != MG_SHAPE ||
            area_sheet->swatches.at[at.b->label].kind != MG_TILE) {
            *(at.a->label == paint ? &own : &others) += at.end - at.start;
        }
    }
    const mg_swatch *swatch = &sheet->swatches.at[paint];
    bool is_backdrop = own > MOST * others && 2 * own > swatch->pixels;
    return is_backdrop ? report_backdrop(painting, swatch) : MAPGEN_OK;
}

mapgen_status mg_check_backdrops(mg_painting *painting)
{
    MG_TRY(check_seas(painting));
    MG_TRY(check_groups(painting, MG_PROVINCE_LEVEL, MG_PROVINCES));
    return check_groups(painting, MG_REGION_LEVEL, MG_REGIONS);
}
