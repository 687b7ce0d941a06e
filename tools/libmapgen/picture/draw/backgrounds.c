/* The backgrounds, which differ only in their borders. */
#include "base/options.h"
#include "picture/draw/banded_png.h"
#include "picture/draw/map_drawing.h"

typedef struct backgrounds {
    const mapgen_map *map;
    mg_pool pool;
    mg_style style;
    mg_map_drawing drawing;
    mg_png_set run;
    mg_line borders[MG_MOST_PICTURES];
} backgrounds;

static mapgen_status draw_base(const void *context, const mg_band *band)
{
    const backgrounds *work = context;
    return mg_band_paint(band, work->drawing.base.at, work->drawing.base.count);
}

static mapgen_status draw_marks(const void *context, const mg_band *band, int picture)
{
    const backgrounds *work = context;
    MG_TRY(mg_band_paint(band, &work->drawing.lines[work->borders[picture]], 1));
    MG_TRY(mg_band_paint(band, work->drawing.marks.at, work->drawing.marks.count));
    return mg_band_paint(band, work->drawing.sites.at, work->drawing.sites.count);
}

static mapgen_status note_left_out(const mapgen_batch *batch, const char *path, mg_kind kind,
                                   mapgen_report *report)
{
    return mg_report(report, MG_NOTE("background-left-out"),
                     "%s: is left out, because the map has no %ss.%s", path, mg_kind_words[kind],
                     mg_exists(mg_batch_files(batch), path)
                         ? " The file of that name is from an earlier build."
                         : "");
}

static mapgen_status begin_pictures(backgrounds *work, const char *folder, mapgen_batch *batch,
                                    mapgen_report *report)
{
    const mapgen_map *map = work->map;
    const struct {
        const char *name;
        mg_kind kind;
        mg_line borders;
        bool wanted;
    } plans[MG_MOST_PICTURES] = {
        {"tilemap.png", MG_TILE, MG_LINE_TILE_BORDER, true},
        {"provincemap.png", MG_PROVINCE, MG_LINE_PROVINCE_BORDER, map->provinces.count > 0},
        {"regionmap.png", MG_REGION, MG_LINE_REGION_BORDER, map->regions.count > 0},
    };
    for (int i = 0; i < MG_MOST_PICTURES; i++) {
        const char *path;
        MG_TRY(mg_path_join(&work->pool, &path, folder, plans[i].name));
        if (!plans[i].wanted) {
            MG_TRY(note_left_out(batch, path, plans[i].kind, report));
            continue;
        }
        MG_TRY(mg_batch_add(batch, path, MG_INPUTS_OF(map), &work->run.drafts[work->run.count],
                            report));
        work->borders[work->run.count++] = plans[i].borders;
    }
    return MAPGEN_OK;
}

static mapgen_status write_pictures(backgrounds *work, const char *folder,
                                    const mapgen_options *options, mapgen_batch *batch,
                                    mapgen_report *report)
{
    mg_scales scales;
    MG_TRY(mg_style_read(&work->pool, &work->style, mg_options(options)->files,
                         mg_options(options)->style, report));
    MG_TRY(mg_style_measure(&scales, &work->style, work->map, 1));
    mg_style_scale(&work->style, &scales);
    MG_TRY(begin_pictures(work, folder, batch, report));
    mg_drawing_plan plan = {
        .width = work->map->width, .height = work->map->height, .has_groups = work->run.count > 1};
    MG_TRY(
        mg_make_map_drawing(&work->pool, &work->drawing, work->map, &work->style, &plan, report));
    return mg_write_banded_pngs(&work->run, mg_options_threads(options), report);
}

mapgen_status mapgen_write_backgrounds(const mapgen_map *map, const char *folder,
                                       const mapgen_options *options, mapgen_batch *batch,
                                       mapgen_report *report)
{
    mg_announce(options, "drawing backgrounds");
    backgrounds work = {.map = map};
    work.run = (mg_png_set){.width = map->width,
                            .height = map->height,
                            .context = &work,
                            .draw_base = draw_base,
                            .draw_picture = draw_marks};
    mapgen_status status = write_pictures(&work, folder, options, batch, report);
    mg_pool_clear(&work.pool);
    return mg_batch_end_call(batch, status);
}
