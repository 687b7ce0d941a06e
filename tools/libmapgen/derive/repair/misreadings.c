/* Paint that is not read as it was meant: blended, too faint, or not the colour that was typed. */
#include "derive/repair/sheet.h"

enum {
    FEWEST_BLENDS = 8,
    RUNS_TO_A_BLENDED_PIXEL = 10,
    /* Straight edges blend into the same few colours all along. */
    FEWEST_EVEN_BLENDS = 3,
    RUNS_TO_AN_EVENLY_BLENDED_PIXEL = 3,
    NEAR_COLOR = 48, /* in every channel */
    MOST_UNUSED = 20 /* colours of one list that are reported */
};

/* A slip with a soft brush leaves a few blended pixels. A blended layer has them along a good part
 * of its edges, whose length the runs measure. */
static mapgen_status check_layer(const mg_painting *painting, const mg_sheet *sheet, mg_layer layer)
{
    const mg_scan *scan = &painting->scans[layer];
    int colors = 0;
    int64_t pixels = 0;
    mg_point at = {0};
    for (int i = 0; i < scan->paints.count; i++) {
        const mg_swatch *swatch = &sheet->swatches.at[painting->first_swatch[layer] + i];
        bool is_unlisted = swatch->row == MG_NONE && !swatch->is_ink;
        if (!swatch->is_solid && is_unlisted && swatch->role != MG_BLANK) {
            at = colors++ ? at : swatch->first;
            pixels += scan->paints.at[i].pixels;
        }
    }
    int runs = sheet->raster.runs.count;
    bool is_blended = colors >= FEWEST_BLENDS && pixels * RUNS_TO_A_BLENDED_PIXEL >= runs;
    bool is_evenly_blended =
        colors >= FEWEST_EVEN_BLENDS && pixels * RUNS_TO_AN_EVENLY_BLENDED_PIXEL >= runs;
    if (!is_blended && !is_evenly_blended) {
        return MAPGEN_OK;
    }
    return mg_report(painting->report,
                     MG_WARNING("antialiased", MG_AT(at.x, at.y), .layer = mg_layer_words[layer],
                                .weight = (double)pixels),
                     "%s: looks antialiased, or once saved as JPEG: %d of its %d colours have no "
                     "solid 2x2 block, the first at %d,%d. Paint with a hard pencil, scale without "
                     "interpolation, and save only as PNG.",
                     scan->label, colors, scan->paints.count, at.x, at.y);
}

/* Faint pixels without a peak are only soft edges, unless the layer has no other paint. */
static mapgen_status check_opacity(const mg_painting *painting, mg_layer layer)
{
    const mg_scan *scan = &painting->scans[layer];
    const mg_faint_paint *faint = &scan->faint;
    if (!faint->has_peak && (faint->pixels == 0 || scan->paints.count > 0)) {
        return MAPGEN_OK;
    }
    return mg_report(painting->report,
                     MG_WARNING("faint-paint", MG_AT(faint->place.x, faint->place.y),
                                .layer = mg_layer_words[layer], .weight = (double)faint->pixels),
                     "%s: %s paint is under half opacity, and counts as unpainted: %lld px, as at "
                     "%d,%d, where the opacity is %d%%. Raise the opacity of the layer or the "
                     "brush to 100%%, or erase what is not meant.",
                     scan->label, scan->paints.count ? "some of its" : "all of its",
                     (long long)faint->pixels, faint->place.x, faint->place.y,
                     mg_max(1, faint->alpha * 100 / UINT8_MAX));
}

/* Whether some layer has the colour, or one within the tolerance. */
static bool is_painted(const mg_painting *painting, mg_color color, int tolerance)
{
    for (int layer = 0; layer < MG_LAYER_COUNT; layer++) {
        const mg_scan *scan = &painting->scans[layer];
        if (mg_scan_find(scan, color) != MG_NONE) {
            return true;
        }
        for (int i = 0; i < scan->paints.count && tolerance > 0; i++) {
            if (mg_color_distance(scan->paints.at[i].color, color) <= tolerance) {
                return true;
            }
        }
    }
    return false;
}

/* The nearest colour to a typed one that is near, and has no other meaning yet. */
static const mg_swatch *find_likely(const mg_painting *painting, mg_color color)
{
    const mg_swatch *likely = NULL;
    int least = NEAR_COLOR + 1;
    for (int level = 0; level < MG_LEVEL_COUNT; level++) {
        const mg_sheet *sheet = &painting->sheets[level];
        for (int i = 0; i < sheet->swatches.count; i++) {
            const mg_swatch *swatch = &sheet->swatches.at[i];
            bool is_free = swatch->row == MG_NONE && !swatch->is_ink && swatch->role != MG_BLANK;
            if (is_free && mg_color_distance(swatch->color, color) < least) {
                least = mg_color_distance(swatch->color, color);
                likely = swatch;
            }
        }
    }
    return likely;
}

/* It is only a note if other colours of the list are painted, and no similar colour is. */
static mapgen_status report_unused(const mg_painting *painting, const char *key, mg_color color,
                                   bool others_match)
{
    const char *config = painting->design->config_path;
    mg_color_text typed = mg_color_format(color, color != mg_color_narrow(color));
    const mg_swatch *likely = find_likely(painting, color);
    if (likely) {
        return mg_report(painting->report,
                         MG_WARNING("unused-color", MG_AT(likely->first.x, likely->first.y),
                                    .layer = mg_layer_words[likely->layer]),
                         "%s: no pixel has the %s colour %s, but %s has %s at %d,%d. If that is "
                         "meant, write it instead.",
                         config, key, typed.text, mg_swatch_file(painting, likely),
                         mg_swatch_color(painting, likely).text, likely->first.x, likely->first.y);
    }
    return mg_report(painting->report,
                     others_match ? MG_NOTE("unused-color") : MG_WARNING("unused-color"),
                     "%s: no pixel has the %s colour %s. Pick the colour from the picture, or "
                     "remove it.",
                     config, key, typed.text);
}

static mapgen_status check_colors(const mg_painting *painting, const char *key,
                                  const mg_colors *colors, int tolerance)
{
    mg_color unused[MOST_UNUSED];
    int count = 0;
    bool others_match = false;
    for (int i = 0; i < colors->count; i++) {
        if (is_painted(painting, colors->at[i], tolerance)) {
            others_match = true;
        } else if (count < MOST_UNUSED) {
            unused[count++] = colors->at[i];
        }
    }
    for (int i = 0; i < count; i++) {
        MG_TRY(report_unused(painting, key, unused[i], others_match));
    }
    return MAPGEN_OK;
}

mapgen_status mg_check_paint(const mg_painting *painting)
{
    const mg_design *design = painting->design;
    for (mg_layer layer = 0; layer < MG_LAYER_COUNT; layer++) {
        MG_TRY(check_opacity(painting, layer));
    }
    MG_TRY(check_colors(painting, "ink", &design->ink, design->ink_tolerance));
    MG_TRY(check_colors(painting, "blank", &design->blank, 0));
    MG_TRY(check_layer(painting, &painting->sheets[MG_AREA_LEVEL], MG_TILES));
    MG_TRY(check_layer(painting, &painting->sheets[MG_AREA_LEVEL], MG_SEAS));
    MG_TRY(check_layer(painting, &painting->sheets[MG_PROVINCE_LEVEL], MG_PROVINCES));
    return check_layer(painting, &painting->sheets[MG_REGION_LEVEL], MG_REGIONS);
}
