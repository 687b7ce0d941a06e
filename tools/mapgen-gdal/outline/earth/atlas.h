/* The polygons of a vector file, in longitude (x) and latitude (y). */
#ifndef OUTLINE_ATLAS_H
#define OUTLINE_ATLAS_H

#include "base/plane.h"
#include "model/terms.h"
#include "outline/request.h"
#include "source.h"

typedef MG_ARRAY(mg_place) place_list;

typedef struct atlas_ring {
    int first, count; /* in the atlas's points; the last is joined to the first */
} atlas_ring;

/* A polygon. Its longitudes run on past 180 rather than jump, so that it is in one piece. */
typedef struct atlas_part {
    int feature;
    int first_ring, ring_count; /* the shell, then the holes */
    mg_bounds box;
    double size; /* in square degrees at the equator */
} atlas_part;

typedef struct atlas_feature {
    int64_t id;                  /* in the file */
    int words[FIELD_ROLE_COUNT]; /* in the atlas's words, or MG_NONE */
    bool is_chosen;
    int first_part, part_count, largest_part;
} atlas_feature;

/* The pool given to atlas_read owns it all. */
typedef struct world_atlas {
    MG_ARRAY(atlas_feature) features;
    MG_ARRAY(atlas_part) parts;
    MG_ARRAY(atlas_ring) rings;
    place_list points;
    mg_strings words; /* the fields' values, each once */
} world_atlas;

/* Gives at least one chosen feature, or fails. */
mapgen_status atlas_read(mg_pool *pool, world_atlas *atlas, vector_source *source,
                         const outline_request *request, mapgen_report *report);

/* The value of a feature's field, or NULL. */
static inline const char *atlas_word(const world_atlas *atlas, int feature, field_role role)
{
    int word = atlas->features.at[feature].words[role];
    return word == MG_NONE ? NULL : atlas->words.at[word];
}

/* ---- layer.c ---- */

mapgen_status choose_layer(mg_pool *pool, OGRLayerH *layer, const vector_source *source,
                           const char *name, mapgen_report *report);
/* Each role's field in the layer, or MG_NONE. */
mapgen_status choose_fields(mg_pool *pool, int fields[FIELD_ROLE_COUNT], OGRLayerH layer,
                            const outline_request *request, mapgen_report *report);

/* ---- rings.c ---- */

/* Adds the polygons of a geometry in degrees, as parts of the feature that is added next. */
mapgen_status atlas_add_parts(mg_pool *pool, world_atlas *atlas, OGRGeometryH geometry);
/* Whether GEOS takes each of the feature's polygons for valid. */
bool atlas_is_valid(const world_atlas *atlas, const atlas_feature *feature);
/* Where a world stops just short of the antimeridian or of a pole, stretches it to there. */
void atlas_close_seams(world_atlas *atlas);

/* The least bounds that hold both. */
static inline mg_bounds bounds_with(mg_bounds box, mg_place at)
{
    return (mg_bounds){fmin(box.left, at.x), fmin(box.bottom, at.y), fmax(box.right, at.x),
                       fmax(box.top, at.y)};
}

#endif
