/* Reading a layer's features: whether each is chosen, what its fields say, and its polygons. */
#include "outline/earth/atlas.h"

#include "base/names.h"
#include "complaints.h"
#include "crs.h"
#include "model/letters.h"
#include "outline/roll.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <math.h>
#include <string.h>

enum {
    MOST_FEATURES = 500000,
    MOST_POINTS = 30000000,
    LONGEST_WORD = 200,
    /* A straight edge in a projection is a curve in degrees. */
    STEPS_ACROSS_A_FEATURE = 32
};

static const char usual_systems[] =
    "EPSG:4326 is longitude and latitude, and EPSG:3857 will do for a flat plan of any place";

typedef struct reader {
    mg_pool *pool;
    world_atlas *atlas;
    vector_source *source;
    const outline_request *request;
    mapgen_report *report;
    mg_pool scratch;
    OGRLayerH layer;
    int fields[FIELD_ROLE_COUNT];
    mg_hash chosen_ids;
    mg_names known_words;
    OGRSpatialReferenceH typed_crs, degrees;
    OGRCoordinateTransformationH to_degrees;
    bool is_projected;
    int chosen_count;
    name_roll shapeless, off_earth; /* chosen features that are left out */
} reader;

static mapgen_status find_projection(reader *r)
{
    OGRSpatialReferenceH crs = OGR_L_GetSpatialRef(r->layer);
    if (r->request->source_crs) {
        MG_TRY(crs_parse(r->request->source_crs, "--source-crs", &r->typed_crs, r->report));
        crs = r->typed_crs;
    }
    MG_TRY(crs_parse("EPSG:4326", "PROJ", &r->degrees, r->report));
    const char *name = crs ? OSRGetName(crs) : NULL;
    bool is_undefined = !crs || (name && STARTS_WITH_CI(name, "Undefined"));
    r->to_degrees = is_undefined ? NULL : OCTNewCoordinateTransformation(crs, r->degrees);
    if (!r->to_degrees) {
        return MG_FAIL(
            r->report, MAPGEN_BAD_INPUT, "no-crs",
            "%s: does not say where on Earth its coordinates lie. Name its coordinate "
            "system with --source-crs: %s. A Shapefile keeps it in a .prj file beside it.",
            r->source->path, usual_systems);
    }
    r->is_projected = OSRIsProjected(crs);
    return MAPGEN_OK;
}

static mapgen_status list_chosen(reader *r)
{
    MG_TRY(source_filter(r->source, r->layer, r->request->where, r->report));
    while (r->chosen_ids.count <= MOST_FEATURES) {
        OGRFeatureH feature;
        MG_TRY(source_next(r->source, r->layer, &feature, r->report));
        if (!feature) {
            break;
        }
        uint64_t id = (uint64_t)OGR_F_GetFID(feature);
        OGR_F_Destroy(feature);
        MG_TRY(mg_hash_put(r->pool, &r->chosen_ids, id, 0));
    }
    return source_filter(r->source, r->layer, NULL, r->report);
}

/* One line of UTF-8, cut between letters if it is too long. */
static mapgen_status tidy_word(mg_pool *pool, const char **word, const char *text)
{
    char *recoded = mg_is_utf8(text, strlen(text)) ? NULL : CPLRecode(text, "CP1252", "UTF-8");
    text = recoded ? recoded : text;
    size_t length = strnlen(text, LONGEST_WORD);
    while ((text[length] & 0xc0) == 0x80) {
        length++;
    }
    mapgen_status status = mg_copy_bytes(pool, &text, text, length);
    CPLFree(recoded);
    return status == MAPGEN_OK ? mg_one_line(pool, word, text) : status;
}

static mapgen_status read_word(reader *r, OGRFeatureH feature, int field, int *index)
{
    const char *word;
    mg_pool_clear(&r->scratch);
    MG_TRY(tidy_word(&r->scratch, &word,
                     field == MG_NONE ? "" : OGR_F_GetFieldAsString(feature, field)));
    const mg_name *known;
    MG_TRY(mg_names_find(&r->known_words, word, &known));
    *index = known ? known->index : MG_NONE;
    if (known || !*word) {
        return MAPGEN_OK;
    }
    const char *copy;
    *index = r->atlas->words.count;
    MG_TRY(mg_copy(r->pool, &copy, word));
    MG_TRY(MG_PUSH(r->pool, &r->atlas->words, copy));
    return mg_names_add(r->pool, &r->known_words, copy, *index);
}

static bool is_in_degrees(OGRGeometryH geometry)
{
    OGREnvelope box;
    OGR_G_GetEnvelope(geometry, &box);
    return box.MinX >= -720 && box.MaxX <= 720 && box.MinY >= -91 && box.MaxY <= 91;
}

static mapgen_status read_parts(reader *r, OGRGeometryH geometry, bool *is_on_earth)
{
    OGRGeometryH linear = OGR_G_GetLinearGeometry(geometry, 0, NULL);
    if (!linear) {
        return MAPGEN_OK;
    }
    OGREnvelope box;
    OGR_G_GetEnvelope(linear, &box);
    double side = fmax(box.MaxX - box.MinX, box.MaxY - box.MinY);
    if (r->is_projected && side > 0 && isfinite(side)) {
        OGR_G_Segmentize(linear, side / STEPS_ACROSS_A_FEATURE);
    }
    *is_on_earth = OGR_G_Transform(linear, r->to_degrees) == OGRERR_NONE && is_in_degrees(linear);
    mapgen_status status = *is_on_earth ? atlas_add_parts(r->pool, r->atlas, linear) : MAPGEN_OK;
    OGR_G_DestroyGeometry(linear);
    return status;
}

static mapgen_status read_feature(reader *r, OGRFeatureH feature)
{
    world_atlas *atlas = r->atlas;
    atlas_feature read = {.id = OGR_F_GetFID(feature), .first_part = atlas->parts.count};
    read.is_chosen =
        !r->request->where || mg_hash_get(&r->chosen_ids, (uint64_t)read.id) != MG_NONE;
    for (int role = 0; role < FIELD_ROLE_COUNT; role++) {
        MG_TRY(read_word(r, feature, r->fields[role], &read.words[role]));
    }
    bool is_on_earth = true;
    OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
    MG_TRY(geometry ? read_parts(r, geometry, &is_on_earth) : MAPGEN_OK);
    read.part_count = atlas->parts.count - read.first_part;
    if (read.part_count == 0) {
        name_roll *roll = is_on_earth ? &r->shapeless : &r->off_earth;
        return read.is_chosen ? roll_add_feature(r->pool, roll, atlas, &read) : MAPGEN_OK;
    }
    read.largest_part = read.first_part;
    for (int i = read.largest_part; i < atlas->parts.count; i++) {
        if (atlas->parts.at[i].size > atlas->parts.at[read.largest_part].size) {
            read.largest_part = i;
        }
    }
    r->chosen_count += read.is_chosen;
    return MG_PUSH(r->pool, &atlas->features, read);
}

static mapgen_status read_features(reader *r)
{
    while (r->atlas->features.count <= MOST_FEATURES && r->atlas->points.count <= MOST_POINTS) {
        OGRFeatureH feature;
        MG_TRY(source_next(r->source, r->layer, &feature, r->report));
        if (!feature) {
            return MAPGEN_OK;
        }
        mapgen_status status = read_feature(r, feature);
        OGR_F_Destroy(feature);
        MG_TRY(status);
    }
    return MG_FAIL(r->report, MAPGEN_OVER_LIMIT, "too-many-features",
                   "%s: has over %d features or %d points. Cut out or simplify the part that you "
                   "need, as with ogr2ogr -spat or -simplify.",
                   r->source->path, MOST_FEATURES, MOST_POINTS);
}

static mapgen_status judge_harvest(const reader *r)
{
    const char *path = r->source->path;
    const char *layer = OGR_L_GetName(r->layer);
    if (r->off_earth.count > r->chosen_count) {
        return MG_FAIL(r->report, MAPGEN_BAD_INPUT, "no-crs",
                       "%s: its coordinates do not lie on Earth in the system that it names or "
                       "implies. Name the right one with --source-crs: %s.",
                       path, usual_systems);
    }
    if (OGR_L_GetGeomType(r->layer) == wkbNone) {
        return MG_FAIL(r->report, MAPGEN_BAD_INPUT, "no-polygons",
                       "%s: the layer %s is a table with no column of shapes. In a CSV file, the "
                       "first line must name the columns, and one of them WKT or geometry.",
                       path, layer);
    }
    if (r->atlas->features.count == 0) {
        return MG_FAIL(r->report, MAPGEN_BAD_INPUT, "no-polygons",
                       "%s: the layer %s has no polygons, and points and lines make no tiles. "
                       "Choose another --layer or file.",
                       path, layer);
    }
    if (r->chosen_count == 0) {
        return MG_FAIL(r->report, MAPGEN_BAD_CALL, "empty-selection",
                       "%s: none of the %d polygons of the layer %s matches --where \"%s\". Check "
                       "the spelling and the letter case, and put text in 'single quotes'.",
                       path, r->atlas->features.count, layer, r->request->where);
    }
    MG_TRY(roll_report(&r->off_earth, r->report, MG_WARNING("feature-left-out"), path,
                       "left out what does not lie on Earth",
                       "Mend the file, or correct its coordinate system with --source-crs."));
    return roll_report(&r->shapeless, r->report, MG_WARNING("feature-left-out"), path,
                       "left out what has no polygon",
                       "Mend the file, or leave such features out with --where.");
}

static mapgen_status read_layer(reader *r)
{
    MG_TRY(choose_layer(r->pool, &r->layer, r->source, r->request->layer, r->report));
    MG_TRY(choose_fields(r->pool, r->fields, r->layer, r->request, r->report));
    if (OGR_L_GetGeomType(r->layer) != wkbNone) {
        MG_TRY(find_projection(r));
        MG_TRY(r->request->where ? list_chosen(r) : MAPGEN_OK);
        MG_TRY(read_features(r));
    }
    atlas_close_seams(r->atlas);
    return judge_harvest(r);
}

mapgen_status atlas_read(mg_pool *pool, world_atlas *atlas, vector_source *source,
                         const outline_request *request, mapgen_report *report)
{
    *atlas = (world_atlas){0};
    reader r = {pool, atlas, source, request, .report = report};
    mapgen_status status = read_layer(&r);
    OCTDestroyCoordinateTransformation(r.to_degrees);
    OSRDestroySpatialReference(r.typed_crs);
    OSRDestroySpatialReference(r.degrees);
    mg_pool_clear(&r.scratch);
    complaints_clear();
    return status;
}
