/* The areas and the scenery, from the swatches of their sheet. */
#include "derive/rules/rules.h"
#include "source/paradox/mod.h"

enum {
    MOST_UNDEFINED_COLORS = 10000 /* that get a finding each */
};

mapgen_status mg_keep_properties(mg_rules *rules, const char *id, const mg_row *row)
{
    mapgen_map *map = rules->map;
    for (int i = 0; i < row->properties.count; i++) {
        mg_property property = {id, row->properties.at[i].key, row->properties.at[i].value};
        MG_TRY(MG_PUSH(&map->pool, &map->properties, property));
    }
    return MAPGEN_OK;
}

static mapgen_status add_area(mg_rules *rules, const mg_shape *shape)
{
    mapgen_map *map = rules->map;
    const mg_row *row = mg_row_at(rules->design, shape->row);
    mg_area area = {.id = shape->id,
                    .name = row->name,
                    .code = row->code,
                    .kind = shape->kind,
                    .pixels = mg_swatch_of(rules, shape)->pixels,
                    .province = MG_NONE,
                    .region = MG_NONE,
                    .of_sea = MG_NONE,
                    .occupied_by = MG_NONE,
                    .home = MG_NONE,
                    .impassable = row->impassable == MG_YES,
                    .canal = row->canal == MG_YES && shape->kind == MG_TILE,
                    .convoy = row->convoy && shape->kind == MG_TILE};
    MG_TRY(mg_copy(&map->pool, &area.color, shape->paint.color.text));
    MG_TRY(mg_keep_properties(rules, area.id, row));
    return MG_PUSH(&map->pool, &map->areas, area);
}

typedef MG_ARRAY(const mg_swatch *) swatch_list;

static int compare_colors(const void *first, const void *second)
{
    const mg_swatch *a = *(const mg_swatch *const *)first;
    const mg_swatch *b = *(const mg_swatch *const *)second;
    return a->color != b->color ? MG_COMPARE(a->color, b->color) : MG_COMPARE(a, b);
}

static int compare_sizes(const void *first, const void *second)
{
    const mg_swatch *a = *(const mg_swatch *const *)first;
    const mg_swatch *b = *(const mg_swatch *const *)second;
    return a->pixels != b->pixels ? MG_COMPARE(b->pixels, a->pixels)
                                  : compare_colors(first, second);
}

/* The largest speaks for all, since a short report may show no other. */
static mapgen_status report_undefined(mg_rules *rules, const swatch_list *undefined, int index)
{
    const mg_swatch *swatch = undefined->at[index];
    const char *file = mg_swatch_file(rules->painting, swatch);
    mg_color_text color = mg_swatch_color(rules->painting, swatch);
    mg_point at = swatch->first;
    mapgen_finding finding = *MG_WARNING("unlisted-color", MG_AT(at.x, at.y), .subject = color.text,
                                         .weight = (double)swatch->pixels);
    if (index > 0) {
        return mg_report(rules->report, &finding,
                         "%s: %s at %d,%d has no row either. Add one, or repaint it.", file,
                         color.text, at.x, at.y);
    }
    return mg_report(rules->report, &finding,
                     "%s: has %d colour%s with no row in %s, left as scenery; the largest is %s at "
                     "%d,%d. Add a row for each, or repaint it.",
                     file, undefined->count, mg_plural(undefined->count), rules->design->table_path,
                     color.text, at.x, at.y);
}

/* In a Paradox map such a colour is a province that lacks its row, or a slip of the brush. Black is
 * the colour of row 0. */
static mapgen_status warn_if_undefined(mg_rules *rules, const swatch_list *scenery)
{
    const mg_paradox_game *game = rules->design->mod->game;
    swatch_list undefined = {0};
    for (int i = 0; i < scenery->count; i++) {
        const mg_swatch *swatch = scenery->at[i];
        mg_point at = swatch->first;
        if (swatch->color != MG_BLACK) {
            MG_TRY(MG_PUSH(rules->pool, &undefined, swatch));
        } else if (game->limits.minds_black) {
            MG_TRY(mg_report(rules->report, MG_WARNING("refused-picture", MG_AT(at.x, at.y)),
                             "%s: is black at %d,%d, which crashes %s. Repaint every black pixel.",
                             mg_swatch_file(rules->painting, swatch), at.x, at.y, game->name));
        }
    }
    MG_SORT(&undefined, compare_sizes);
    for (int i = 0; i < mg_min(undefined.count, MOST_UNDEFINED_COLORS); i++) {
        MG_TRY(report_undefined(rules, &undefined, i));
    }
    return MAPGEN_OK;
}

/* One face for each colour, though both layers may have it. */
static mapgen_status add_scenery(mg_rules *rules, const mg_sheet *area_sheet, int *face_of_swatch)
{
    mapgen_map *map = rules->map;
    swatch_list scenery = {0};
    for (int i = 0; i < area_sheet->swatches.count; i++) {
        if (area_sheet->swatches.at[i].role == MG_SCENERY &&
            area_sheet->swatches.at[i].pixels > 0) {
            MG_TRY(MG_PUSH(rules->pool, &scenery, &area_sheet->swatches.at[i]));
        }
    }
    MG_SORT(&scenery, compare_colors);
    MG_TRY(rules->design->mod ? warn_if_undefined(rules, &scenery) : MAPGEN_OK);
    for (int i = 0; i < scenery.count; i++) {
        const mg_swatch *swatch = scenery.at[i];
        if (i == 0 || swatch->color != scenery.at[i - 1]->color) {
            const char *color;
            MG_TRY(mg_copy(&map->pool, &color, mg_swatch_color(rules->painting, swatch).text));
            MG_TRY(MG_PUSH(&map->pool, &map->scenery, color));
        }
        face_of_swatch[swatch - area_sheet->swatches.at] =
            map->areas.count + map->scenery.count - 1;
    }
    return MAPGEN_OK;
}

static mapgen_status check_hidden(mg_rules *rules, const mg_swatch *shape)
{
    const char *file = mg_swatch_file(rules->painting, shape);
    mg_color_text color = mg_swatch_color(rules->painting, shape);
    mg_point at = shape->first;
    if (shape->row != MG_NONE) {
        return MG_REPORT_AT(rules->report, MG_ERROR("hidden-area", MG_AT(at.x, at.y)),
                            mg_row_at(rules->design, shape->row)->origin,
                            "%s in %s (at %d,%d) is wholly hidden under the tile layer. Uncover it "
                            "or remove the row.",
                            color.text, file, at.x, at.y);
    }
    return mg_report(rules->report, MG_WARNING("hidden-area", MG_AT(at.x, at.y)),
                     "%s: %s (at %d,%d) is wholly hidden under the tile layer, so it is no sea. "
                     "Uncover it or erase it.",
                     file, color.text, at.x, at.y);
}

static mapgen_status check_listed(mg_rules *rules, const mg_shape *shape)
{
    if (shape->row != MG_NONE || rules->design->unlisted != MG_UNLISTED_ERROR) {
        return MAPGEN_OK;
    }
    mg_point at = shape->paint.first;
    return mg_report(rules->report,
                     MG_ERROR("unlisted-color", MG_AT(at.x, at.y), MG_ABOUT(shape->id)),
                     "%s: %s (at %d,%d) has no row in %s. Repaint it, or run \"mapgen init\" to "
                     "add one.",
                     rules->painting->scans[shape->paint.layer].label, shape->paint.color.text,
                     at.x, at.y, rules->design->table_path);
}

static bool has_role(const mg_sheet *area_sheet, mg_role role)
{
    for (int i = 0; i < area_sheet->swatches.count; i++) {
        if (area_sheet->swatches.at[i].layer == MG_TILES &&
            area_sheet->swatches.at[i].role == role) {
            return true;
        }
    }
    return false;
}

static mapgen_status fail_empty(mg_rules *rules, const mg_sheet *area_sheet)
{
    const char *remedy = "Paint each tile in a flat colour other than black or white.";
    const mg_scan *scan = &rules->painting->scans[MG_TILES];
    if (scan->faint.has_peak) {
        remedy = "Paint under half opacity counts as unpainted, so raise its opacity.";
    } else if (has_role(area_sheet, MG_SPECK)) {
        remedy = "Its colours are only specks, with no solid 2x2 block; paint with a hard brush, "
                 "or set \"repair\": false in map.json.";
    } else if (rules->design->ink.count > 0 && has_role(area_sheet, MG_SCENERY)) {
        remedy = "Black and white are scenery, so give each area between the lines a row with x "
                 "and y in areas.csv.";
    } else if (rules->design->unlisted == MG_UNLISTED_SCENERY && has_role(area_sheet, MG_SCENERY)) {
        remedy = "Colours with no row in the table are scenery, so give each tile a row.";
    }
    return MG_FAIL(rules->report, MAPGEN_MAP_ERRORS, "no-tiles",
                   "%s: the tile layer is empty: it has no tiles. %s", scan->label, remedy);
}

mapgen_status mg_make_areas(mg_rules *rules)
{
    const mg_sheet *area_sheet = &rules->painting->sheets[MG_AREA_LEVEL];
    if (!has_role(area_sheet, MG_SHAPE)) {
        return fail_empty(rules, area_sheet);
    }
    for (int i = 0; i < area_sheet->swatches.count; i++) {
        if (area_sheet->swatches.at[i].role == MG_SHAPE && area_sheet->swatches.at[i].pixels == 0) {
            MG_TRY(check_hidden(rules, &area_sheet->swatches.at[i]));
        }
    }
    int *face_of_swatch;
    MG_TRY(mg_new_indexes(rules->pool, &face_of_swatch, area_sheet->swatches.count));
    for (int i = 0; i < rules->provenance->shapes.count; i++) {
        const mg_shape *shape = &rules->provenance->shapes.at[i];
        if (mg_level_of_kind(shape->kind) == MG_AREA_LEVEL) {
            face_of_swatch[shape->swatch] = i;
            MG_TRY(check_listed(rules, shape));
            MG_TRY(add_area(rules, shape));
        }
    }
    MG_TRY(add_scenery(rules, area_sheet, face_of_swatch));

    mg_raster *faces = &rules->provenance->faces;
    MG_TRY(
        mg_raster_copy_relabelled(&rules->map->pool, faces, &area_sheet->raster, face_of_swatch));
    rules->map->width = faces->width;
    rules->map->height = faces->height;
    return MAPGEN_OK;
}
