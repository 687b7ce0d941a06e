/* Collecting features and the values of their fields. */
#include "start/outline/geography/geography.h"

#include "model/letters.h"
#include "source/text/legacy.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_POINTS = 30000000,
    LONGEST_VALUE = 200
};

mapgen_status mg_geography_new(mg_pool *pool, mg_geography **geography,
                               const mg_outline_request *request)
{
    MG_TRY(MG_NEW(pool, *geography, 1));
    **geography = (mg_geography){.pool = pool, .request = request};
    return MAPGEN_OK;
}

mapgen_status mg_name_list_add_feature(mg_pool *pool, mg_name_list *list,
                                       const mg_geography *geography, const mg_geo_feature *feature)
{
    if (feature->values[MG_NAME_FIELD] != MG_NONE) {
        return mg_name_list_add(pool, list, geography->values.at[feature->values[MG_NAME_FIELD]]);
    }
    char id[32];
    snprintf(id, sizeof id, "feature %" PRId64, feature->id);
    return mg_name_list_add(pool, list, id);
}

/* One line of UTF-8, cut between letters if it is too long. */
static mapgen_status clean_value(mg_pool *pool, const char **value, const char *text)
{

    MG_TRY(mg_legacy_decode_field(pool, &text));
    size_t length = strnlen(text, LONGEST_VALUE);
    while ((text[length] & 0xc0) == 0x80) {
        length++;
    }
    MG_TRY(mg_copy_bytes(pool, &text, text, length));
    return mg_one_line(pool, value, text);
}

static mapgen_status add_value(mg_pool *scratch, mg_geography *geography, const char *text,
                               int *index)
{
    const char *value;
    const mg_name *known;
    MG_TRY(clean_value(scratch, &value, text));
    MG_TRY(mg_names_find(&geography->value_index, value, &known));
    *index = known ? known->index : MG_NONE;
    if (known || !*value) {
        return MAPGEN_OK;
    }
    *index = geography->values.count;
    MG_TRY(mg_push_copy(geography->pool, &geography->values, value));
    return mg_names_add(geography->pool, &geography->value_index, geography->values.at[*index],
                        *index);
}

static mapgen_status add_values(mg_geography *geography, mg_geo_feature *feature,
                                const mg_source_feature *source)
{
    mg_pool scratch = {0};
    mapgen_status status = MAPGEN_OK;
    for (int role = 0; role < MG_FIELD_ROLE_COUNT && status == MAPGEN_OK; role++) {
        status = add_value(&scratch, geography, source->fields[role], &feature->values[role]);
    }
    mg_pool_clear(&scratch);
    return status;
}

static int largest_part_from(const mg_geography *geography, int first)
{
    int largest = first;
    for (int i = first; i < geography->parts.count; i++) {
        if (geography->parts.at[i].size > geography->parts.at[largest].size) {
            largest = i;
        }
    }
    return largest;
}

static mapgen_status check_limits(const mg_geography *geography, mapgen_report *report)
{
    if (geography->features.count <= MG_MOST_FEATURES && geography->points.count <= MOST_POINTS) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_OVER_LIMIT, "too-many-features",
                   "%s: has over %d features or %d points. Cut out or simplify the part that you "
                   "need, as with ogr2ogr -spat or -simplify.",
                   geography->request->source, MG_MOST_FEATURES, MOST_POINTS);
}

mapgen_status mg_geography_add_feature(mg_geography *geography, const mg_source_feature *feature,
                                       mapgen_report *report)
{
    mg_geo_feature added = {.id = feature->id,
                            .is_chosen = feature->is_chosen,
                            .first_part = geography->next_first_part,
                            .part_count = geography->parts.count - geography->next_first_part};
    geography->next_first_part = geography->parts.count;
    MG_TRY(add_values(geography, &added, feature));
    if (added.part_count == 0) {
        mg_name_list *list = feature->is_off_earth ? &geography->off_earth : &geography->shapeless;
        return added.is_chosen ? mg_name_list_add_feature(geography->pool, list, geography, &added)
                               : MAPGEN_OK;
    }
    added.largest_part = largest_part_from(geography, added.first_part);
    geography->chosen_count += added.is_chosen;
    MG_TRY(MG_PUSH(geography->pool, &geography->features, added));
    return check_limits(geography, report);
}

mapgen_status mg_geography_finish(mg_geography *geography, const char *layer, mapgen_report *report)
{
    const char *path = geography->request->source;
    mg_geography_close_seams(geography);
    if (geography->off_earth.count > geography->chosen_count) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "no-crs",
                       "%s: its coordinates do not lie on Earth in the system that it names or "
                       "implies. Name the right one with --source-crs: %s.",
                       path, MG_USUAL_SYSTEMS);
    }
    if (geography->features.count == 0) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "no-polygons",
                       "%s: the layer %s has no polygons, and points and lines make no tiles. "
                       "Choose another --layer or file.",
                       path, layer);
    }
    if (geography->chosen_count == 0) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "empty-selection",
                       "%s: none of the %d polygons of the layer %s matches --where \"%s\". Check "
                       "the spelling and the letter case, and put text in 'single quotes'.",
                       path, geography->features.count, layer, geography->request->where);
    }
    MG_TRY(
        mg_name_list_report(&geography->off_earth, report, MG_WARNING("feature-left-out"), path,
                            "left out what does not lie on Earth",
                            "Mend the file, or correct its coordinate system with --source-crs."));
    return mg_name_list_report(&geography->shapeless, report, MG_WARNING("feature-left-out"), path,
                               "left out what has no polygon",
                               "Mend the file, or leave such features out with --where.");
}
