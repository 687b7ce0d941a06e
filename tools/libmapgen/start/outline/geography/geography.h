/* The polygons of a vector file, in longitude (x) and latitude (y). */
#ifndef MG_GEOGRAPHY_H
#define MG_GEOGRAPHY_H

#include "start/outline/name_list.h"
#include "start/outline/outline.h"

#include "base/names.h"
#include "model/terms.h"

typedef MG_ARRAY(mg_place) mg_geo_points;

typedef struct mg_geo_ring {
    int first, count; /* in the geography's points; the last is joined to the first */
} mg_geo_ring;

/* A polygon. Its longitudes run on past 180 rather than jump, so that it is in one piece. */
typedef struct mg_geo_part {
    int feature;
    int first_ring, ring_count; /* the shell, then the holes */
    mg_bounds box;
    double size; /* in square degrees at the equator */
} mg_geo_part;

typedef struct mg_geo_feature {
    int64_t id;                      /* in the file */
    int values[MG_FIELD_ROLE_COUNT]; /* in the geography's values, or MG_NONE */
    bool is_chosen;
    int first_part, part_count, largest_part;
} mg_geo_feature;

struct mg_geography {
    mg_pool *pool; /* owns all of it */
    const mg_outline_request *request;
    MG_ARRAY(mg_geo_feature) features;
    MG_ARRAY(mg_geo_part) parts;
    MG_ARRAY(mg_geo_ring) rings;
    mg_geo_points points;
    mg_strings values; /* of the fields, each once */

    /* The rest is used only while features are added. */
    mg_names value_index;
    mg_geo_points ring; /* the one being added, without its repeated points */
    bool has_shell;     /* false while the holes of a dropped shell come in */
    int next_first_part;
    int chosen_count;
    mg_name_list shapeless, off_earth; /* chosen features that are left out */
};

/* The value of a feature's field, or NULL. */
static inline const char *mg_feature_text(const mg_geography *geography, int feature,
                                          mg_field_role role)
{
    int value = geography->features.at[feature].values[role];
    return value == MG_NONE ? NULL : geography->values.at[value];
}

/* Lists a feature by its name, or if it has none by its id in the file. */
mapgen_status mg_name_list_add_feature(mg_pool *pool, mg_name_list *list,
                                       const mg_geography *geography,
                                       const mg_geo_feature *feature);

/* ---- rings.c ---- */

/* Asks GEOS whether each of the feature's polygons is valid. */
mapgen_status mg_feature_is_valid(const mg_geography *geography, const mg_geo_feature *feature,
                                  bool *is_valid);
/* Where a world stops just short of the antimeridian or of a pole, stretches it to there. */
void mg_geography_close_seams(mg_geography *geography);

/* The least bounds that hold both. */
static inline mg_bounds mg_bounds_with(mg_bounds box, mg_place at)
{
    return (mg_bounds){fmin(box.left, at.x), fmin(box.bottom, at.y), fmax(box.right, at.x),
                       fmax(box.top, at.y)};
}

#endif
