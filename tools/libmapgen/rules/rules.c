/* The order of the steps, and the look-ups that they share. */
#include "rules/rules.h"
#include "base/options.h"

#include <math.h>

mapgen_status mg_apply_rules(mg_rules *rules, mapgen_map *map, mg_painting *painting,
                             const mapgen_options *options)
{
    *rules = (mg_rules){.pool = painting->pool,
                        .painting = painting,
                        .design = painting->design,
                        .report = painting->report,
                        .map = map};
    MG_TRY(mg_give_ids(painting));
    MG_TRY(mg_make_areas(rules));
    MG_TRY(mg_make_groups(rules));

    mg_announce(options, "tracing borders");
    MG_TRY(mg_make_geometry(rules, mg_options_threads(options)));

    mg_announce(options, "deriving moves");
    MG_TRY(mg_find_links(rules));
    MG_TRY(mg_find_crossings(rules));
    MG_TRY(mg_make_borders(rules));
    MG_TRY(mg_find_islands(rules));
    MG_TRY(mg_mark_coastal(rules));
    MG_TRY(mg_mark_centers(rules));
    MG_TRY(mg_make_coasts(rules));
    MG_TRY(mg_make_moves(rules));
    MG_TRY(mg_apply_links(rules));
    return mg_set_up_start(rules);
}

const mg_row *mg_row_at(const mg_rules *rules, int row)
{
    static const mg_row empty = {.color = MG_NO_COLOR};
    return row == MG_NONE ? &empty : &rules->design->rows.at[row];
}

const mg_row *mg_row_of_area(const mg_rules *rules, int area)
{
    return mg_row_at(rules, rules->swatch_of_area.at[area]->row);
}

mapgen_status mg_find_area(mg_rules *rules, const char *text, mg_origin origin, int *area)
{
    *area = MG_NONE;
    const mg_name *found;
    MG_TRY(mg_lookup_find(&rules->areas, text, &found));
    if (!found && rules->design->is_paradox) {
        return MG_REPORT_AT(rules->report, MG_WARNING("unknown-area"), origin,
                            "province %s has no pixels, so the row is passed over.", text);
    }
    if (!found) {
        const char *nearest = mg_lookup_nearest(&rules->areas, text, rules->report);
        return MG_REPORT_AT(rules->report, MG_ERROR("unknown-area"), origin,
                            "no area has the id, name or code \"%s\".%s%s%s", text,
                            MG_SUGGEST(nearest));
    }
    if (found->rival != MG_NONE) {
        const char *first = rules->map->areas.at[found->index].id;
        const char *second = rules->map->areas.at[found->rival].id;
        const mg_origin *first_row = &mg_row_of_area(rules, found->index)->origin;
        return MG_REPORT_AT(rules->report, MG_ERROR("ambiguous-name", MG_ABOUT(first, second)),
                            origin,
                            "\"%s\" fits both %s (%s, line %d) and %s (line %d). Use an id, or "
                            "rename one.",
                            text, first, first_row->file, first_row->line, second,
                            mg_row_of_area(rules, found->rival)->origin.line);
    }
    *area = found->index;
    return MAPGEN_OK;
}

mapgen_status mg_check_new_name(mg_rules *rules, const char *text, const char *what,
                                mg_origin origin)
{
    static const char *const words[] = {"yes",  "no",  "true", "false", "none",
                                        "null", "n/a", "#n/a", "-",     "?"};
    for (int i = 0; i < MG_COUNT_OF(words); i++) {
        if (mg_same_word(text, words[i])) {
            return MG_REPORT_AT(rules->report, MG_WARNING("unlikely-name"), origin,
                                "\"%s\" is taken as the name of a new %s. Write the name that is "
                                "meant, or leave the cell empty.",
                                text, what);
        }
    }
    return MAPGEN_OK;
}

int mg_neighbour_across(const mg_rules *rules, mg_side side)
{
    int other =
        mg_map_area_of_piece(rules->map, mg_side_piece(&rules->mesh, mg_side_opposite(side)));
    return rules->is_border[side / 2] ? other : MG_NONE;
}

mg_place mg_round_place(double x, double y)
{
    return (mg_place){round(x * 1000) / 1000, round(y * 1000) / 1000};
}
