/* Which layer of the file to read, and which of its fields. */
#include "base/names.h"
#include "outline/features.h"

#include <string.h>

enum {
    MOST_GUESSES = 12
};

/* What Natural Earth, GADM, geoBoundaries, Eurostat and others call them, the likeliest first. */
static const char *const usual_fields[MG_FIELD_ROLE_COUNT][MOST_GUESSES] = {
    [MG_NAME_FIELD] = {"name", "name_en", "shapeName", "name_latn", "name_3", "name_2", "name_1",
                       "nom", "nombre", "naam", "title"},
    [MG_COUNTRY_FIELD] = {"admin", "country", "name_0", "adm0_name", "cntr_code", "shapeGroup"},
};

static bool may_hold_polygons(OGRLayerH layer)
{
    OGRwkbGeometryType type = wkbFlatten(OGR_L_GetGeomType(layer));
    if (type == wkbUnknown) {
        /* The first layer of a KMZ often only links to the others. */
        return OGR_L_GetFeatureCount(layer, false) != 0;
    }
    return type == wkbGeometryCollection || OGR_GT_IsSurface(type) ||
           OGR_GT_IsSubClassOf(type, wkbMultiSurface);
}

static mapgen_status add_to_list(mg_pool *pool, mg_text *list, const char *name)
{
    return mg_append(pool, list, "%s%s", list->count ? ", " : "", name);
}

mapgen_status choose_layer(mg_pool *pool, OGRLayerH *layer, const vector_source *source,
                           const char *name, mapgen_report *report)
{
    mg_text all = {0};
    mg_text others = {0};
    *layer = NULL;
    for (int i = 0; i < source->layers.count; i++) {
        OGRLayerH each = source->layers.at[i];
        MG_TRY(add_to_list(pool, &all, OGR_L_GetName(each)));
        if (name ? mg_same_word(name, OGR_L_GetName(each)) : may_hold_polygons(each)) {
            if (*layer) {
                MG_TRY(add_to_list(pool, &others, OGR_L_GetName(each)));
            } else {
                *layer = each;
            }
        }
    }
    if (!*layer && name) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-layer",
                       "%s: has no layer \"%s\". Give --layer one of these: %s.", source->path,
                       name, all.at);
    }
    *layer = *layer ? *layer : source->layers.at[0];
    if (name || others.count == 0) {
        return MAPGEN_OK;
    }
    return mg_report(report, MG_NOTE("guessed-layer"),
                     "%s: the layer %s was read. Choose another with --layer: %s.", source->path,
                     OGR_L_GetName(*layer), others.at);
}

/* Where no field is one of the usual, the first such as NAME20 or ward_name. */
static mapgen_status guess_name_field(mg_pool *pool, mg_strings names, mg_text list,
                                      const char *path, int *field, mapgen_report *report)
{
    for (int i = 0; i < names.count && *field == MG_NONE; i++) {
        const char *folded;
        MG_TRY(mg_fold(pool, &folded, names.at[i]));
        *field = strstr(folded, "name") ? i : MG_NONE;
    }
    if (names.count == 0) {
        return MAPGEN_OK;
    }
    return mg_report(report, MG_NOTE("guessed-field"),
                     "%s: the tiles are %s%s. Choose what names them with --name-field: %s.", path,
                     *field == MG_NONE ? "numbered" : "named by the field ",
                     *field == MG_NONE ? "" : names.at[*field], list.at);
}

mapgen_status choose_fields(mg_pool *pool, int fields[MG_FIELD_ROLE_COUNT], OGRLayerH layer,
                            const mg_outline_request *request, mapgen_report *report)
{
    OGRFeatureDefnH known = OGR_L_GetLayerDefn(layer);
    mg_strings names = {0};
    mg_text list = {0};
    for (int i = 0; i < OGR_FD_GetFieldCount(known); i++) {
        MG_TRY(MG_PUSH(pool, &names, OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(known, i))));
        MG_TRY(add_to_list(pool, &list, names.at[i]));
    }
    for (int role = 0; role < MG_FIELD_ROLE_COUNT; role++) {
        const char *name = request->fields[role];
        fields[role] = name ? OGR_FD_GetFieldIndex(known, name) : MG_NONE;
        if (name && fields[role] == MG_NONE) {
            const char *nearest = mg_nearest_word(names.at, names.count, name);
            return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-field",
                           "%s: the layer %s has no field \"%s\".%s%s%s Its fields are: %s.",
                           request->source, OGR_FD_GetName(known), name, MG_SUGGEST(nearest),
                           list.count ? list.at : "none");
        }
        for (int i = 0; fields[role] == MG_NONE && usual_fields[role][i]; i++) {
            fields[role] = OGR_FD_GetFieldIndex(known, usual_fields[role][i]);
        }
    }
    if (fields[MG_NAME_FIELD] != MG_NONE) {
        return MAPGEN_OK;
    }
    return guess_name_field(pool, names, list, request->source, &fields[MG_NAME_FIELD], report);
}
