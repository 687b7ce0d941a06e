/* Finding teams and areas by what a person typed. */
#include "picture/minimap/minimap.h"

mapgen_status mg_list_names(mapgen_minimap *minimap)
{
    for (int i = 0; i < minimap->state->powers.count; i++) {
        const mg_power *power = &minimap->state->powers.at[i];
        MG_TRY(mg_lookup_add(&minimap->pool, &minimap->teams, i + 1, power->id, power->name, NULL));
    }
    return mg_lookup_add_areas(&minimap->pool, &minimap->areas, minimap->map);
}

static mapgen_status explain_rivals(mg_pool *pool, const char *name, const char **cause)
{
    return mg_format(pool, cause, "\"%s\" is the name of more than one. Use an id.", name);
}

static mapgen_status explain_unknown_team(mg_pool *pool, const mapgen_minimap *minimap,
                                          const char *name, const char **cause,
                                          mapgen_report *report)
{
    const mapgen_state *state = minimap->state;
    const char *nearest = mg_lookup_nearest(&minimap->teams, name, report);
    if (nearest) {
        return mg_format(pool, cause, "\"%s\" is no power or team.%s%s%s", name,
                         MG_SUGGEST(nearest));
    }
    mg_text ids = {0};
    MG_TRY(mg_append(pool, &ids, "%s", ""));
    for (int i = 0; i < mg_min(state->powers.count, MG_MINIMAP_COLORS); i++) {
        MG_TRY(mg_append(pool, &ids, "%s%s", state->powers.at[i].id,
                         i + 1 < state->powers.count ? ", " : " or "));
    }
    return mg_format(pool, cause, "\"%s\" is no power or team. Use %sa number from 1 to %d.", name,
                     ids.at, minimap->team_count);
}

mapgen_status mg_minimap_team(mg_pool *pool, const mapgen_minimap *minimap, const char *name,
                              int *team, const char **cause, mapgen_report *report)
{
    const mg_name *found;
    MG_TRY(mg_lookup_find(&minimap->teams, name, &found));
    *cause = NULL;
    if (found) {
        *team = found->index;
        return found->rival == MG_NONE ? MAPGEN_OK : explain_rivals(pool, name, cause);
    }
    MG_TRY(mg_trim(pool, &name));
    if (mg_parse_int(name, team) && mg_is_team(minimap, *team)) {
        return MAPGEN_OK;
    }
    *team = 0;
    return explain_unknown_team(pool, minimap, name, cause, report);
}

mapgen_status mg_minimap_area(mg_pool *pool, const mapgen_minimap *minimap, const char *name,
                              int *area, const char **cause, mapgen_report *report)
{
    const mg_name *found;
    MG_TRY(mg_lookup_find(&minimap->areas, name, &found));
    *cause = NULL;
    *area = found ? found->index : MG_NONE;
    if (found) {
        return found->rival == MG_NONE ? MAPGEN_OK : explain_rivals(pool, name, cause);
    }
    const char *nearest = mg_lookup_nearest(&minimap->areas, name, report);
    return mg_format(pool, cause, "\"%s\" is no area of this map.%s%s%s%s", name,
                     nearest ? "" : " Use an id, a name or a code.", MG_SUGGEST(nearest));
}

/* Reports the cause, if there is one, and clears the pool that holds it. */
static mapgen_status conclude(mapgen_status status, mg_pool *pool, const mapgen_minimap *minimap,
                              const char *code, const char *cause, mapgen_report *report)
{
    if (status == MAPGEN_OK && cause) {
        status = MG_FAIL(report, MAPGEN_BAD_CALL, code, "%s: %s", minimap->map->name, cause);
    }
    mg_pool_clear(pool);
    return status;
}

mapgen_status mapgen_minimap_find_team(const mapgen_minimap *minimap, const char *name, int *team,
                                       mapgen_report *report)
{
    mg_pool scratch = {0};
    const char *cause = NULL;
    mapgen_status status = mg_minimap_team(&scratch, minimap, name, team, &cause, report);
    return conclude(status, &scratch, minimap, "unknown-team", cause, report);
}

mapgen_status mapgen_minimap_find_area(const mapgen_minimap *minimap, const char *name, int *area,
                                       mapgen_point *anchor, mapgen_report *report)
{
    mg_pool scratch = {0};
    const char *cause = NULL;
    int found = MG_NONE;
    mapgen_status status = mg_minimap_area(&scratch, minimap, name, &found, &cause, report);
    MG_TRY(conclude(status, &scratch, minimap, "unknown-area", cause, report));
    if (area) {
        *area = found;
    }
    if (anchor) {
        *anchor = mg_world_of_place(&minimap->projection, minimap->map->areas.at[found].anchor);
    }
    return MAPGEN_OK;
}

mapgen_status mg_check_player(const mapgen_minimap *minimap, int player, mapgen_report *report)
{
    if (mg_is_team(minimap, player)) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-team",
                   "minimap: the player cannot be team %d. Give 0 to %d.", player,
                   minimap->team_count);
}
