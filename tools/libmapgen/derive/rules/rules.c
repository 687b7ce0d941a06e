/* The order of the steps, and the look-ups that they share. */
#include "derive/rules/rules.h"
#include "base/options.h"

#include <string.h>

static mapgen_status lose_row(mapgen_map *map, const mg_row *row)
{
    const char *const names[] = {row->id, row->name, row->code};
    for (int i = 0; i < MG_COUNT_OF(names); i++) {
        bool is_new;
        MG_TRY(names[i] ? mg_names_meet(&map->pool, &map->lost_names, names[i], &is_new)
                        : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

static mapgen_status list_lost_names(mg_rules *rules)
{
    const mg_design *design = rules->design;
    bool *has_shape;
    MG_TRY(MG_NEW(rules->pool, has_shape, design->rows.count));
    for (int i = 0; i < rules->provenance->shapes.count; i++) {
        if (rules->provenance->shapes.at[i].row != MG_NONE) {
            has_shape[rules->provenance->shapes.at[i].row] = true;
        }
    }
    for (int i = 0; i < design->rows.count; i++) {
        const mg_row *row = &design->rows.at[i];
        bool needs_shape = mg_row_is_pinned(row) || mg_level_of_kind(row->kind) == MG_AREA_LEVEL;
        MG_TRY(needs_shape && !has_shape[i] ? lose_row(rules->map, row) : MAPGEN_OK);
    }
    for (int i = 0; i < design->faulty_rows.count; i++) {
        MG_TRY(lose_row(rules->map, &design->faulty_rows.at[i]));
    }
    return MAPGEN_OK;
}

mapgen_status mg_apply_rules(mg_rules *rules, const mapgen_options *options)
{
    MG_TRY(mg_list_shapes(rules));
    MG_TRY(mg_note_unpinned_mentions(rules));
    MG_TRY(mg_make_areas(rules));
    /* A row with an error needs no second one where it is named. In a Paradox map, such a row has
     * only a warning. */
    if (!rules->design->mod && mapgen_report_count(rules->report, MAPGEN_ERROR) > 0) {
        MG_TRY(list_lost_names(rules));
    }
    MG_TRY(mg_make_groups(rules));

    mg_announce(options, "tracing borders");
    MG_TRY(mg_make_geometry(rules, mg_options_threads(options)));

    mg_announce(options, "deriving moves");
    MG_TRY(mg_find_links(rules));
    MG_TRY(mg_make_borders(rules));
    MG_TRY(mg_find_islands(rules));
    MG_TRY(mg_mark_coastal(rules));
    MG_TRY(mg_mark_centers(rules));
    MG_TRY(mg_make_coasts(rules));
    MG_TRY(mg_make_moves(rules));
    MG_TRY(mg_make_river_moves(rules));
    MG_TRY(mg_apply_links(rules));
    return mg_set_up_start(rules);
}

static mapgen_status report_unknown(mg_rules *rules, const char *text, mg_origin origin)
{
    if (rules->design->mod) {
        return MG_REPORT_AT(rules->report, MG_WARNING("unknown-area", .subject = text), origin,
                            "province %s has no pixels, so each row that names it is passed over.",
                            text);
    }
    const char *nearest = mg_lookup_nearest(&rules->areas, text, rules->report);
    return MG_REPORT_AT(rules->report, MG_ERROR("unknown-area"), origin,
                        "no area has the id, name or code \"%s\".%s%s%s", text,
                        MG_SUGGEST(nearest));
}

static mapgen_status report_rivals(mg_rules *rules, const char *text, mg_origin origin,
                                   const mg_name *found)
{
    const char *first = rules->map->areas.at[found->index].id;
    const char *second = rules->map->areas.at[found->rival].id;
    const mg_origin *first_row = &mg_row_of_area(rules->map, found->index)->origin;
    return MG_REPORT_AT(rules->report, MG_ERROR("ambiguous-name", MG_ABOUT(first, second)), origin,
                        "\"%s\" fits both %s (%s, line %d) and %s (line %d). Use an id, or "
                        "rename one.",
                        text, first, first_row->file, first_row->line, second,
                        mg_row_of_area(rules->map, found->rival)->origin.line);
}

/* The names are indexed on first use, since a large map may have no cell that names an area. */
static mapgen_status look_up_area(mg_rules *rules, const char *text, const mg_name **found)
{
    if (rules->areas.ids.entries.count == 0) {
        MG_TRY(mg_lookup_add_areas(rules->pool, &rules->areas, rules->map));
    }
    return mg_lookup_find(&rules->areas, text, found);
}

mapgen_status mg_find_area(mg_rules *rules, const char *text, mg_origin origin, int *area)
{
    const mg_name *found;
    MG_TRY(look_up_area(rules, text, &found));
    *area = found && found->rival == MG_NONE ? found->index : MG_NONE;
    if (*area != MG_NONE) {
        return MAPGEN_OK;
    }
    bool is_news;
    MG_TRY(mg_needs_finding(rules->pool, &rules->wrong_names, rules->map, text, &is_news));
    if (!is_news) {
        return MAPGEN_OK;
    }
    return found ? report_rivals(rules, text, origin, found) : report_unknown(rules, text, origin);
}

mapgen_status mg_find_place(mg_rules *rules, const char *text, mg_origin origin, int *area,
                            const char **coast)
{
    const char *slash = strrchr(text, '/');
    const mg_name *whole;
    MG_TRY(look_up_area(rules, text, &whole));
    *coast = slash && !whole ? slash + 1 : NULL;
    if (*coast) {
        MG_TRY(mg_copy_bytes(rules->pool, &text, text, (size_t)(slash - text)));
    }
    return mg_find_area(rules, text, origin, area);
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
    return rules->is_border[side / 2] ? mg_area_of_side(rules, mg_side_opposite(side)) : MG_NONE;
}
