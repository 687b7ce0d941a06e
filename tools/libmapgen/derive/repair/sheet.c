/* What each colour means, and the order of the steps. */
#include "derive/repair/sheet.h"

#include "base/jobs.h"
#include "base/options.h"
#include "base/raster/pieces.h"
#include "derive/repair/flattening.h"
#include "source/paradox/mod.h"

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
    bool white_is_paint = layer == MG_TILES && design->mod && design->mod->every_color_is_province;
    if (color != MG_BLACK && (color != MG_WHITE || white_is_paint)) {
        return MG_SHAPE;
    }
    return layer == MG_TILES ? MG_SCENERY : MG_BLANK;
}

static mapgen_status add_swatches(mg_painting *painting, mg_kind kind)
{
    mg_layer layer = mg_layer_of_kind(kind);
    const mg_scan *scan = &painting->scans[layer];
    mg_sheet *sheet = &painting->sheets[mg_level_of_kind(kind)];
    painting->first_swatch[layer] = sheet->swatches.count;
    if (scan->paints.count == 0) {
        return MAPGEN_OK;
    }
    bool *solid;
    MG_TRY(MG_NEW(&painting->pool, solid, scan->paints.count));
    mg_find_solid_labels(&scan->raster, solid);
    for (int i = 0; i < scan->paints.count; i++) {
        const mg_paint *paint = &scan->paints.at[i];
        mg_swatch swatch = {.color = paint->color,
                            .layer = layer,
                            .role = usual_role(painting->design, paint->color, layer),
                            .kind = kind,
                            .row = MG_NONE,
                            .is_solid = solid[i],
                            .first = paint->first};
        MG_TRY(MG_PUSH(&painting->pool, &sheet->swatches, swatch));
    }
    mg_swatch *added = sheet->swatches.at + painting->first_swatch[layer];
    give_role(added, scan, &painting->design->blank, MG_BLANK);
    give_role(added, scan, &painting->design->ink, MG_INK);
    return MAPGEN_OK;
}

static void settle_unlisted(const mg_design *design, mg_sheet *sheet, bool is_area_level)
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
        if (is_area_level && design->unlisted == MG_UNLISTED_SCENERY) {
            swatch->role = MG_SCENERY;
        }
    }
}

static void erase_blanks(mg_sheet *sheet)
{
    bool has_blanks = false;
    for (int i = 0; i < sheet->swatches.count; i++) {
        has_blanks |= sheet->swatches.at[i].role == MG_BLANK;
    }
    if (!has_blanks) {
        return;
    }
    for (int i = 0; i < sheet->raster.runs.count; i++) {
        mg_run *run = &sheet->raster.runs.at[i];
        run->label = mg_role_of(sheet, run->label) == MG_BLANK ? MG_NONE : run->label;
    }
    mg_raster_merge_runs(&sheet->raster);
}

void mg_count_pixels(mg_sheet *sheet)
{
    for (int i = 0; i < sheet->swatches.count; i++) {
        sheet->swatches.at[i].pixels = 0;
    }
    for (int i = 0; i < sheet->raster.runs.count; i++) {
        const mg_run *run = &sheet->raster.runs.at[i];
        if (run->label != MG_NONE) {
            sheet->swatches.at[run->label].pixels += mg_run_length(run);
        }
    }
}

static void turn_ink_to_scenery(mg_sheet *sheet)
{
    for (int i = 0; i < sheet->swatches.count; i++) {
        mg_swatch *swatch = &sheet->swatches.at[i];
        swatch->is_ink = swatch->role == MG_INK;
        swatch->role = swatch->is_ink ? MG_SCENERY : swatch->role;
    }
}

/* All that mg_fill_ink and mg_mend read. */
static mg_key repair_key(const mg_painting *painting, const mg_sheet *sheet)
{
    const mg_design *design = painting->design;
    const int settings[] = {design->ink.count, design->ink_reach, design->repair, design->wrap,
                            sheet->has_soft_lines};
    mg_digest digest = mg_digest_start();
    mg_digest_bytes(&digest, settings, sizeof settings);
    mg_digest_raster(&digest, &sheet->raster);
    for (int i = 0; i < sheet->swatches.count; i++) {
        mg_digest_int(&digest,
                      sheet->swatches.at[i].role * MG_LAYER_COUNT + sheet->swatches.at[i].layer);
    }
    for (int layer = 0; layer <= MG_REGIONS; layer++) {
        mg_digest_text(&digest, painting->scans[layer].label);
    }
    return mg_digest_finish(&digest);
}

static mapgen_status repair(const mg_painting *painting, mg_sheet *sheet)
{
    MG_TRY(mg_fill_ink(painting, sheet));
    turn_ink_to_scenery(sheet);
    return painting->design->repair ? mg_mend(painting, sheet) : MAPGEN_OK;
}

static mapgen_status copy_repairs(mg_sheet *sheet, const mg_sheet *previous)
{
    mg_raster_replace(&sheet->pool, &sheet->raster, NULL);
    MG_TRY(mg_raster_copy(&sheet->pool, &sheet->raster, &previous->raster));
    if (previous->lines.runs.count > 0) {
        MG_TRY(mg_raster_copy(&sheet->pool, &sheet->lines, &previous->lines));
    }
    turn_ink_to_scenery(sheet);
    return mg_report_copy(&sheet->repair_findings, &previous->repair_findings);
}

typedef struct repair_jobs {
    mg_painting *painting;
    const mg_sheet *same_before[MG_LEVEL_COUNT]; /* or NULL */
} repair_jobs;

static mapgen_status finish_sheet(void *context, int level, mapgen_report *report)
{
    const repair_jobs *jobs = context;
    mg_sheet *sheet = &jobs->painting->sheets[level];
    if (sheet->raster.runs.count == 0) {
        return MAPGEN_OK;
    }
    const mg_sheet *previous = jobs->same_before[level];
    MG_TRY(previous ? copy_repairs(sheet, previous) : repair(jobs->painting, sheet));
    mg_count_pixels(sheet);
    return mg_report_copy(report, &sheet->repair_findings);
}

static mapgen_status finish_sheets(mg_painting *painting, const mg_painting *previous,
                                   const mapgen_options *options)
{
    repair_jobs jobs = {.painting = painting};
    bool is_stale = false;
    for (int level = 0; level < MG_LEVEL_COUNT; level++) {
        mg_sheet *sheet = &painting->sheets[level];
        if (sheet->raster.runs.count == 0) {
            continue;
        }
        settle_unlisted(painting->design, sheet, level == MG_AREA_LEVEL);
        erase_blanks(sheet);
        sheet->repair_key = painting->is_kept ? repair_key(painting, sheet) : (mg_key){0};
        bool is_same = mg_same_key(sheet->repair_key, previous->sheets[level].repair_key);
        jobs.same_before[level] = is_same ? &previous->sheets[level] : NULL;
        is_stale |= !is_same;
    }
    MG_TRY(mg_check_scenery(painting));
    if (is_stale) {
        mg_announce(options, "repairing paint");
    }
    return mg_run_jobs(mg_options_threads(options), MG_LEVEL_COUNT, finish_sheet, &jobs,
                       painting->report);
}

static mapgen_status run_steps(mg_painting *painting, const mg_painting *previous,
                               const mapgen_options *options)
{
    MG_TRY(MG_NEW(&painting->pool, painting->color_is_missing, painting->design->rows.count));
    for (mg_kind kind = MG_TILE; kind < MG_KIND_COUNT; kind++) {
        MG_TRY(add_swatches(painting, kind));
    }
    MG_TRY(mg_match_color_rows(painting));
    MG_TRY(mg_overlay_layers(painting));
    for (int level = 0; level < MG_LEVEL_COUNT; level++) {
        MG_TRY(mg_find_soft_edges(painting, &painting->sheets[level]));
    }
    MG_TRY(mg_match_point_rows(painting));
    MG_TRY(finish_sheets(painting, previous, options));
    MG_TRY(mg_report_lost_colors(painting));
    MG_TRY(mg_check_backdrops(painting));
    return mg_check_paint(painting);
}

mapgen_status mg_prepare_sheets(mg_painting *painting, const mg_painting *previous,
                                const mapgen_options *options)
{
    mapgen_status status = run_steps(painting, previous, options);
    for (int level = 0; level < MG_LEVEL_COUNT; level++) {
        mg_pool_adopt(&painting->pool, &painting->sheets[level].pool);
        mg_pool_adopt(&painting->pool, &painting->sheets[level].repair_findings.pool);
    }
    if (status != MAPGEN_OK) {
        mg_pool_clear(&painting->pool);
    }
    return status;
}
