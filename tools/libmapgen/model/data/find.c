/* Finding an area by a name or by a point. */
#include "model/data/data.h"

#include <math.h>

mapgen_status mapgen_find_area(const mapgen_data *data, const char *text, const mapgen_area **area,
                               mapgen_report *report)
{
    const mg_data *whole = (const mg_data *)data;
    const mg_name *found;
    *area = NULL;
    MG_TRY(mg_lookup_find(&whole->names, text, &found));
    if (!found) {
        const char *nearest = mg_lookup_nearest(&whole->names, text, report);
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-area",
                       "%s: no area has the id, name or code \"%s\".%s%s%s", data->name, text,
                       MG_SUGGEST(nearest));
    }
    if (found->rival != MG_NONE) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "ambiguous-name",
                       "%s: \"%s\" fits both %s and %s. Use an id.", data->name, text,
                       data->areas[found->index]->id, data->areas[found->rival]->id);
    }
    *area = data->areas[found->index];
    return MAPGEN_OK;
}

/* From 0 up to the width, which it never reaches. */
static double wrap_x(double x, double width)
{
    double rest = fmod(x, width);
    /* For a tiny negative x, the sum would round to the width itself. */
    return rest < 0 ? fmin(rest + width, nextafter(width, 0)) : rest;
}

const mapgen_area *mapgen_area_at(const mapgen_data *data, double x, double y)
{
    const mg_data *whole = (const mg_data *)data;
    mg_place place = {data->wraps ? wrap_x(x, data->width) : x, y};
    /* Written so that a NaN is off the map. */
    bool is_on_map = place.x >= 0 && place.x < data->width && y >= 0 && y < data->height;
    int face = is_on_map ? mg_crossings_face_at(&whole->crossings, place) : MG_NONE;
    bool is_area = face != MG_NONE && face < whole->map->areas.count;
    return is_area ? data->areas[face] : NULL;
}
