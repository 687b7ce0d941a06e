/* Centers, from the CENTERS layer and the table. */
#include "derive/rules/geometry.h"
#include "derive/rules/marks.h"

static mapgen_status report_lost(mg_rules *rules, const mg_marks *marks, const char *file)
{
    for (int i = 0; i < marks->lost.count; i++) {
        const mg_lost_blot *lost = &marks->lost.at[i];
        if (lost->area != MG_NONE && rules->map->areas.at[lost->area].center) {
            continue;
        }
        MG_TRY(mg_report(rules->report, MG_WARNING("lost-mark", MG_AT(lost->at.x, lost->at.y)),
                         "%s: the mark at %d,%d %s, so it makes no center. %s", file, lost->at.x,
                         lost->at.y,
                         lost->is_dot ? "lies mostly on no one tile" : "is too thin to be a dot",
                         lost->is_dot ? "Move it well inside its tile." : "Paint a solid dot."));
    }
    return MAPGEN_OK;
}

static mapgen_status report_at_sea(mg_rules *rules, const mg_area *sea, const mg_mark *mark,
                                   const char *file)
{
    mg_place at = mark->dot_pixels ? mark->dot : sea->anchor;
    return mg_report(rules->report,
                     MG_WARNING("center-on-sea", MG_AT(at.x, at.y), MG_ABOUT(sea->id)),
                     "%s: the mark at %d,%d is on %s, and a sea has no center. Move it onto a tile "
                     "or erase it.",
                     file, (int)at.x, (int)at.y, MG_CALLED(sea));
}

static mapgen_status report_on_island(mg_rules *rules, const mg_area *tile, const mg_row *row,
                                      const char *file)
{
    mg_place at = tile->center_at;
    return mg_report(rules->report,
                     MG_WARNING("center-on-island", MG_AT(at.x, at.y), MG_ABOUT(tile->id)),
                     "%s: %s has a center at %d,%d, but is an island of %s, where nothing can be "
                     "built. Remove the center, or set its of_sea to no.",
                     row->center == MG_YES ? row->origin.file : file, MG_CALLED(tile), (int)at.x,
                     (int)at.y, MG_CALLED(&rules->map->areas.at[tile->of_sea]));
}

/* The middle of a dot may fall on the tile's very edge, or beyond it. */
static mg_place place_center(const mg_rules *rules, int tile, const mg_mark *mark)
{
    if (!mark || mark->dot_pixels == 0 || mg_face_at(rules, mark->dot) != tile) {
        return rules->map->areas.at[tile].anchor;
    }
    mg_place dot = mark->dot;
    const double hair = 0.0005;
    bool is_inside = mg_face_at(rules, (mg_place){dot.x - hair, dot.y}) == tile &&
                     mg_face_at(rules, (mg_place){dot.x, dot.y - hair}) == tile &&
                     mg_face_at(rules, (mg_place){dot.x - hair, dot.y - hair}) == tile;
    return is_inside ? dot : (mg_place){(int)dot.x + 0.5, (int)dot.y + 0.5};
}

mapgen_status mg_mark_centers(mg_rules *rules)
{
    const char *file = rules->painting->scans[MG_CENTERS].label;
    mg_marks marks;
    MG_TRY(mg_read_marks(rules, &marks, MG_CENTERS));
    for (int i = 0; i < rules->map->areas.count; i++) {
        mg_area *area = &rules->map->areas.at[i];
        const mg_row *row = mg_row_of_area(rules->map, i);
        bool is_marked = mg_is_marked(&marks, i);
        if (area->kind == MG_SEA) {
            MG_TRY(is_marked ? report_at_sea(rules, area, &marks.of_area[i], file) : MAPGEN_OK);
            continue;
        }
        area->center = row->center == MG_NOT_GIVEN ? is_marked : row->center == MG_YES;
        if (!area->center) {
            continue;
        }
        area->center_at = place_center(rules, i, is_marked ? &marks.of_area[i] : NULL);
        if (area->of_sea != MG_NONE) {
            MG_TRY(report_on_island(rules, area, row, file));
        }
    }
    return report_lost(rules, &marks, file);
}
