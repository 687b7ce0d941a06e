/* The numbers, teams, areas and positions of a recording. */
#include "picture/minimap/replay/recording.h"

mapgen_status mg_recorded_member(mg_recording *recording, const mg_json *object, const char *key,
                                 const mg_json **member)
{
    *member = mg_json_member(object, key);
    if (*member || !object) {
        return MAPGEN_OK;
    }
    return mg_json_fault(&recording->file, object, "bad-value", "this lacks its \"%s\". Add it.",
                         key);
}

mapgen_status mg_recorded_number(mg_recording *recording, const mg_json *value, double *number)
{
    if (value && (value->type != MG_JSON_NUMBER || !isfinite(value->number))) {
        return mg_json_fault(&recording->file, value, "bad-value",
                             "\"%s\" takes a finite number here, without quotes.", value->label);
    }
    *number = value ? value->number : *number;
    return MAPGEN_OK;
}

/* A recording may repeat a wrong name in every frame. */
static mapgen_status refuse_name(mg_recording *recording, const mg_json *place, const char *code,
                                 const char *name, const char *cause)
{
    bool is_first;
    MG_TRY(mg_json_first_mention(&recording->file, name, &is_first));
    return is_first ? mg_json_fault(&recording->file, place, code, "%s", cause) : MAPGEN_OK;
}

mapgen_status mg_recorded_team(mg_recording *recording, const mg_json *value, int *team)
{
    *team = 0;
    if (!value || value->type == MG_JSON_NULL) {
        return MAPGEN_OK;
    }
    int most = recording->minimap->team_count;
    if (value->type == MG_JSON_NUMBER && value->number >= 0 && value->number <= most &&
        value->number == floor(value->number)) {
        *team = (int)value->number;
        return MAPGEN_OK;
    }
    if (!value->text) {
        return mg_json_fault(&recording->file, value, "unknown-team",
                             "this is no team. Give a power's id or name, a number from 1 to %d, "
                             "or null for nobody.",
                             most);
    }
    const char *cause;
    MG_TRY(mg_minimap_team(&recording->line_pool, recording->minimap, value->text, team, &cause,
                           recording->file.report));
    return cause ? refuse_name(recording, value, "unknown-team", value->text, cause) : MAPGEN_OK;
}

mapgen_status mg_recorded_area(mg_recording *recording, const mg_json *place, const char *name,
                               int *area)
{
    const char *cause = "an area is named here. Give its id, name or code, in double quotes.";
    if (name) {
        MG_TRY(mg_minimap_area(&recording->line_pool, recording->minimap, name, area, &cause,
                               recording->file.report));
    }
    if (!cause) {
        return MAPGEN_OK;
    }
    *area = MG_NONE;
    return refuse_name(recording, place, "unknown-area", name ? name : "", cause);
}

/* A camera may well overhang the map, but not by as much as its longer side. */
static mapgen_status warn_if_far(mg_recording *recording, const mg_json *value, mapgen_point at)
{
    const mg_projection *projection = &recording->minimap->projection;
    mg_place place = mg_place_of_world(projection, at);
    mg_place middle = projection->middle;
    double beyond = fmax(fabs(place.x - middle.x) - middle.x, fabs(place.y - middle.y) - middle.y);
    if (recording->has_strayed || beyond <= 2 * fmax(middle.x, middle.y)) {
        return MAPGEN_OK;
    }
    recording->has_strayed = true;
    return mg_report(recording->file.report, MG_WARNING("far-position"),
                     "%s, line %d, column %d: this position is far off the map, so it is shown at "
                     "the edge, as are any more like it. Correct it, or check the tile size.",
                     recording->file.path, value->line, value->column);
}

mapgen_status mg_recorded_position(mg_recording *recording, const mg_json *value, mapgen_point *at,
                                   int *area)
{
    const mapgen_minimap *minimap = recording->minimap;
    *area = MG_NONE;
    if (!value) {
        return MAPGEN_OK;
    }
    if (value->text) {
        MG_TRY(mg_recorded_area(recording, value, value->text, area));
        if (*area != MG_NONE) {
            *at = mg_world_of_place(&minimap->projection, minimap->map->areas.at[*area].anchor);
        }
        return MAPGEN_OK;
    }
    if (value->type != MG_JSON_ARRAY || value->count != 2) {
        return mg_json_fault(&recording->file, value, "bad-value",
                             "this is no position. Write [x, y], or the name of an area.");
    }
    MG_TRY(mg_recorded_number(recording, &value->items[0], &at->x));
    MG_TRY(mg_recorded_number(recording, &value->items[1], &at->y));
    return warn_if_far(recording, value, *at);
}
