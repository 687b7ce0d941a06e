#include "derive/rules/candidates.h"

#include "derive/rules/geometry.h"

#include <string.h>

enum {
    SHORTEST_MISSPELLED = 6, /* letters; shorter names are often one apart on purpose */
    MOST_COMPARED = 300      /* names, which bounds the cost of a table that makes thousands */
};

static mapgen_status add_candidate(mg_rules *rules, mg_candidate_set *set, mg_candidate candidate)
{
    const mg_row *row = mg_row_at(rules->design, candidate.row);
    candidate.name = candidate.name ? candidate.name : row->name;
    candidate.region = MG_NONE;
    candidate.group = MG_NONE;
    if (!candidate.id) {
        MG_TRY(mg_make_id(&rules->map->pool, &candidate.id, set->kind, ++set->highest_number));
    }
    MG_TRY(mg_lookup_add(rules->pool, &set->lookup, set->candidates.count, candidate.id,
                         candidate.name, row->code));
    return MG_PUSH(rules->pool, &set->candidates, candidate);
}

static void count_id(mg_candidate_set *set, const char *id)
{
    if (id) {
        set->highest_number = mg_max(set->highest_number, mg_id_number(id, set->kind));
    }
}

static mapgen_status add_painted(mg_rules *rules, mg_candidate_set *set, bool *row_is_taken)
{
    const mg_sheet *sheet = &rules->painting->sheets[mg_level_of_kind(set->kind)];
    MG_TRY(mg_new_indexes(rules->pool, &set->candidate_of_swatch, sheet->swatches.count));
    for (int i = 0; i < rules->provenance->shapes.count; i++) {
        const mg_shape *shape = &rules->provenance->shapes.at[i];
        if (shape->kind != set->kind) {
            continue;
        }
        set->candidate_of_swatch[shape->swatch] = set->candidates.count;
        if (shape->row != MG_NONE) {
            row_is_taken[shape->row] = true;
        }
        count_id(set, shape->id);
        MG_TRY(add_candidate(
            rules, set,
            (mg_candidate){shape->id, .swatch = mg_swatch_of(rules, shape), .row = shape->row}));
    }
    return MAPGEN_OK;
}

/* "North 1" and "North 2", or "Sector A" and "Sector B", are a series and no slip. */
static bool is_slip_for(const char *text, const char *name)
{
    return name && strlen(text) >= SHORTEST_MISSPELLED && !strpbrk(text, "0123456789 _-") &&
           mg_slips_between(text, name) == 1;
}

/* Compares the latest candidate with those before it. */
static mapgen_status warn_if_slip(mg_rules *rules, const mg_candidate_set *set, mg_origin origin)
{
    int earlier = set->candidates.count - 1;
    const mg_candidate *made = &set->candidates.at[earlier];
    for (int i = 0; i < earlier && earlier <= MOST_COMPARED; i++) {
        const char *name = set->candidates.at[i].name;
        if (is_slip_for(made->name, name)) {
            return MG_REPORT_AT(rules->report, MG_WARNING("unlikely-name", MG_ABOUT(made->id)),
                                origin,
                                "\"%s\" makes a new %s, though there is one named \"%s\". Correct "
                                "the slip, or accept it in map.json.",
                                made->name, mg_kind_words[set->kind], name);
        }
    }
    return MAPGEN_OK;
}

/* A name is checked even if it has a row, since init writes rows for mistyped names too. */
static mapgen_status add_unpainted(mg_rules *rules, mg_candidate_set *set, mg_candidate candidate,
                                   mg_origin origin)
{
    MG_TRY(add_candidate(rules, set, candidate));
    if (!candidate.name || rules->design->mod) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_check_new_name(rules, candidate.name, mg_kind_words[set->kind], origin));
    return warn_if_slip(rules, set, origin);
}

mapgen_status mg_list_candidates(mg_rules *rules, mg_candidate_set *set, mg_kind kind)
{
    const mg_design *design = rules->design;
    *set = (mg_candidate_set){.kind = kind};
    bool *row_is_taken;
    MG_TRY(MG_NEW(rules->pool, row_is_taken, design->rows.count));
    MG_TRY(add_painted(rules, set, row_is_taken));

    /* A new number must not be one that any cell spells out. */
    for (int i = 0; i < design->rows.count; i++) {
        count_id(set, design->rows.at[i].id);
        count_id(set, design->rows.at[i].province);
        count_id(set, design->rows.at[i].region);
    }
    for (int i = 0; i < design->retired_ids.count; i++) {
        count_id(set, design->retired_ids.at[i]);
    }
    for (int i = 0; i < design->rows.count; i++) {
        const mg_row *row = &design->rows.at[i];
        if (row->kind == kind && !mg_row_is_pinned(row) && !row_is_taken[i] &&
            (row->id || row->name)) {
            mg_candidate declared = {row->id, row->name, .row = i};
            MG_TRY(add_unpainted(rules, set, declared, row->origin));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_candidate(mg_rules *rules, mg_candidate_set *set, const char *text,
                                mg_origin origin, int *candidate)
{
    const mg_name *found;
    MG_TRY(mg_lookup_find(&set->lookup, text, &found));
    if (!found) {
        bool is_id = mg_id_number(text, set->kind) > 0;
        mg_candidate made = {is_id ? text : NULL, is_id ? NULL : text, .row = MG_NONE};
        *candidate = set->candidates.count;
        return add_unpainted(rules, set, made, origin);
    }
    *candidate = found->rival == MG_NONE ? found->index : MG_NONE;
    bool is_news = false;
    if (found->rival != MG_NONE) {
        MG_TRY(mg_names_meet(rules->pool, &rules->wrong_names, text, &is_news));
    }
    if (!is_news) {
        return MAPGEN_OK;
    }
    const mg_candidate *first = &set->candidates.at[found->index];
    const mg_candidate *second = &set->candidates.at[found->rival];
    return MG_REPORT_AT(rules->report, MG_ERROR("ambiguous-name"), origin,
                        "\"%s\" fits both %s (line %d) and %s (line %d). Use an id, or rename one.",
                        text, first->id, mg_row_at(rules->design, first->row)->origin.line,
                        second->id, mg_row_at(rules->design, second->row)->origin.line);
}

static mapgen_status report_empty(mg_rules *rules, mg_kind kind, const mg_candidate *candidate)
{
    const mg_swatch *swatch = candidate->swatch;
    if (swatch) {
        return mg_report(rules->report,
                         MG_WARNING("empty-group", MG_AT(swatch->first.x, swatch->first.y)),
                         "%s: no tile joins %s (%s at %d,%d), so it is left out. Paint it over "
                         "more than half of a %s, or erase it.",
                         mg_swatch_file(rules->painting, swatch), candidate->id,
                         mg_swatch_color(rules->painting, swatch).text, swatch->first.x,
                         swatch->first.y, kind == MG_PROVINCE ? "tile" : "province");
    }
    if (candidate->row == MG_NONE || rules->design->mod) {
        return MAPGEN_OK; /* a game's group may hold only seas */
    }
    const mg_row *row = mg_row_at(rules->design, candidate->row);
    return MG_REPORT_AT(rules->report, MG_ERROR("unmatched-row"), row->origin,
                        "the %s \"%s\" has no paint and no tiles. Give it a colour, name it in a "
                        "tile's row, or remove it.",
                        mg_kind_words[kind], mg_row_title(row));
}

static mapgen_status add_group(mg_rules *rules, mg_groups *groups, mg_candidate *candidate)
{
    mg_pool *pool = &rules->map->pool;
    const mg_row *row = mg_row_at(rules->design, candidate->row);
    mg_group group = {
        .id = candidate->id, .name = candidate->name, .region = MG_NONE, .bonus = row->bonus};
    if (candidate->swatch) {
        MG_TRY(
            mg_copy(pool, &group.color, mg_swatch_color(rules->painting, candidate->swatch).text));
    }
    MG_TRY(mg_keep_properties(rules, group.id, row));
    candidate->group = groups->count;
    return MG_PUSH(pool, groups, group);
}

static mapgen_status take_typed_anchors(mg_rules *rules, const mg_candidate_set *set,
                                        mg_groups *groups, const int *group_of_face)
{
    for (int i = 0; i < set->candidates.count; i++) {
        int index = set->candidates.at[i].group;
        const mg_row *row = mg_row_at(rules->design, set->candidates.at[i].row);
        if (index == MG_NONE) {
            continue;
        }
        mg_group *group = &groups->at[index];
        group->anchor.x = MG_NONE; /* left to mg_anchor_groups */
        if (row->has_anchor) {
            int face = mg_face_at(rules, row->anchor);
            bool is_inside = face != MG_NONE && group_of_face[face] == index;
            MG_TRY(mg_take_typed_anchor(rules, &group->anchor, row, group->id, is_inside));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_publish_groups(mg_rules *rules, mg_candidate_set *set, mg_groups *groups,
                                int *candidate_of_face)
{
    for (int i = 0; i < set->candidates.count; i++) {
        mg_candidate *candidate = &set->candidates.at[i];
        MG_TRY(candidate->pixels > 0 ? add_group(rules, groups, candidate)
                                     : report_empty(rules, set->kind, candidate));
        if (!candidate->swatch) {
            mg_shape made = {.id = candidate->id,
                             .kind = set->kind,
                             .row = candidate->row,
                             .paint.color = {MG_UNPAINTED_WORD},
                             .swatch = MG_NONE,
                             .name = candidate->name,
                             .has_tiles = candidate->pixels > 0};
            MG_TRY(MG_PUSH(&rules->map->pool, &rules->provenance->shapes, made));
        }
    }
    for (int i = 0; i < rules->map->areas.count; i++) {
        if (candidate_of_face[i] != MG_NONE) {
            candidate_of_face[i] = set->candidates.at[candidate_of_face[i]].group;
        }
    }
    return take_typed_anchors(rules, set, groups, candidate_of_face);
}
