/* The areas' attributes: the dataset's columns, and then the designer's own. */
#include "gdal_errors.h"
#include "gis.h"

#include "base/buckets.h"
#include "base/cells.h"
#include "base/names.h"
#include "write/export/losses.h"

#include <string.h>

typedef struct field {
    const char *name;        /* as the dataset or the designer has it */
    const mg_column *column; /* NULL for the designer's own */
    OGRFieldType type;
    size_t widest; /* of its texts, in bytes */
    int index;     /* in the layer, or MG_NONE if the format refused it */
} field;

struct gis_fields {
    MG_ARRAY(field) all;
    mg_names taken;
    int *field_of_property;
    mg_buckets properties_of_area;
    mg_cases renamed, refused, shortened, guarded, replaced;
};

/* What drivers call the columns that they add. */
static const char *const reserved[] = {"fid",      "ogc_fid",      "objectid", "gml_id", "geom",
                                       "geometry", "wkb_geometry", "shape",    "wkt"};

static mapgen_status list_dataset_fields(mg_export *job, gis_fields *fields)
{
    const mg_table *table = &mg_tables[MG_AREAS_TABLE];
    for (const mg_column *column = table->columns; column->type != MG_SHAPE_COLUMN; column++) {
        field added = {column->name, column, OFTString, 1, MG_NONE};
        if (column->type == MG_FLAG_COLUMN || column->type == MG_COUNT_COLUMN) {
            bool is_huge = (int64_t)job->map->width * job->map->height > 999999999;
            added.type = column->type == MG_COUNT_COLUMN && is_huge ? OFTInteger64 : OFTInteger;
        } else if (column->type == MG_X_COLUMN || column->type == MG_Y_COLUMN) {
            added.type = OFTReal;
        }
        for (int area = 0; added.type == OFTString && area < job->map->areas.count; area++) {
            size_t length = mg_rows_value(&job->rows, MG_AREAS_TABLE, area, column).length;
            added.widest = length > added.widest ? length : added.widest;
        }
        MG_TRY(MG_PUSH(job->pool, &fields->all, added));
    }
    return MAPGEN_OK;
}

/* Only if it reads back the same: "007" is text. */
static bool is_whole_number(const char *text)
{
    int number;
    char again[16];
    return strlen(text) <= 9 && mg_parse_int(text, &number) &&
           snprintf(again, sizeof again, "%d", number) > 0 && strcmp(again, text) == 0;
}

static mapgen_status add_property(mg_export *job, gis_fields *fields, mg_names *keys, int index)
{
    const mg_property *property = &job->map->properties.at[index];
    const mg_name *key;
    MG_TRY(mg_names_find(keys, property->key, &key));
    int number = key ? key->index : fields->all.count;
    if (!key) {
        MG_TRY(mg_names_add(job->pool, keys, property->key, number));
        MG_TRY(MG_PUSH(job->pool, &fields->all, (field){property->key, .type = OFTInteger}));
    }
    field *own = &fields->all.at[number];
    size_t length = strlen(property->value);
    own->type = is_whole_number(property->value) ? own->type : OFTString;
    own->widest = length > own->widest ? length : own->widest;
    fields->field_of_property[index] = number;
    return MAPGEN_OK;
}

static mapgen_status list_own_fields(mg_export *job, gis_fields *fields)
{
    const mapgen_map *map = job->map;
    mg_names ids = {0}, keys = {0};
    for (int i = 0; i < map->areas.count; i++) {
        MG_TRY(mg_names_add(job->pool, &ids, map->areas.at[i].id, i));
    }
    int *area_of_property;
    MG_TRY(mg_new_indexes(job->pool, &area_of_property, map->properties.count));
    MG_TRY(MG_NEW(job->pool, fields->field_of_property, map->properties.count));
    for (int i = 0; i < map->properties.count; i++) {
        const mg_name *area;
        MG_TRY(mg_names_find(&ids, map->properties.at[i].id, &area));
        if (area) {
            area_of_property[i] = area->index;
            MG_TRY(add_property(job, fields, &keys, i));
        }
    }
    return mg_buckets_fill(job->pool, &fields->properties_of_area, area_of_property,
                           map->properties.count, map->areas.count);
}

/* The bytes of the whole characters that fit in `most` bytes. */
static int fitting_length(const char *text, int most)
{
    int length = (int)strnlen(text, (size_t)most);
    while (length > 0 && (text[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

static bool looks_like_formula(const gis_export *work, const char *text)
{
    return work->format->traits & HAS_FORMULAS && mg_looks_like_formula(text);
}

/* A name that the format can hold, and that no other field has. */
static mapgen_status fit_name(gis_export *work, gis_fields *fields, const char **name)
{
    mg_pool *pool = work->job.pool;
    const char *base;
    MG_TRY(mg_format(pool, &base, "%s%s", looks_like_formula(work, *name) ? " " : "", *name));
    if (!(work->format->traits & HAS_FREE_NAMES)) {
        MG_TRY(spell_plainly(pool, &base));
    } else if (work->format->traits & IS_XML) {
        MG_TRY(spell_for_xml(pool, &base));
    }
    int most = work->format->name_bytes ? work->format->name_bytes : INT32_MAX;
    const mg_name *rival;
    int attempt = 1;
    do {
        char ending[16] = "";
        int ending_length = attempt > 1 ? snprintf(ending, sizeof ending, "_%d", attempt) : 0;
        int length = fitting_length(base, most - ending_length);
        MG_TRY(mg_format(pool, name, "%.*s%s", length, base, ending));
        MG_TRY(mg_names_find(&fields->taken, *name, &rival));
        attempt = attempt == 2 ? fields->taken.entries.count : attempt + 1; /* never quadratic */
    } while (rival);
    return mg_names_add(pool, &fields->taken, *name, 0);
}

static mapgen_status create_field(gis_export *work, gis_fields *fields, field *each)
{
    const char *name = each->name;
    MG_TRY(fit_name(work, fields, &name));
    OGRFieldDefnH definition = OGR_Fld_Create(name, each->type);
    int most = work->format->text_bytes;
    if (each->type == OFTString && most) {
        OGR_Fld_SetWidth(definition, each->widest < (size_t)most ? (int)each->widest : most);
    }
    /* A Shapefile's usual 15 decimals leave no room for the metres of a world map. */
    if (each->type == OFTReal && strcmp(work->format->extension, "shp") == 0) {
        OGR_Fld_SetWidth(definition, 24);
        OGR_Fld_SetPrecision(definition, 9);
    }
    OGRFeatureDefnH layout = OGR_L_GetLayerDefn(work->layer);
    int count = OGR_FD_GetFieldCount(layout);
    bool is_made = OGR_L_CreateField(work->layer, definition, TRUE) == OGRERR_NONE;
    OGR_Fld_Destroy(definition);
    gdal_errors_clear(); /* they are of what is reported below */

    /* A driver may change the name again, or have a field of that name from the start. */
    each->index = OGR_FD_GetFieldCount(layout) > count ? count : OGR_FD_GetFieldIndex(layout, name);
    if (!is_made || each->index < 0) {
        each->index = MG_NONE;
        return mg_cases_add(&work->job, &fields->refused, "%s", each->name);
    }
    name = OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(layout, each->index));
    return mg_same_word(name, each->name)
               ? MAPGEN_OK
               : mg_cases_add(&work->job, &fields->renamed, "%s is \"%s\"", each->name, name);
}

mapgen_status make_fields(gis_export *work, gis_fields **fields)
{
    mg_export *job = &work->job;
    MG_TRY(MG_NEW(job->pool, *fields, 1));
    gis_fields *made = *fields;
    MG_TRY(list_dataset_fields(job, made));
    MG_TRY(list_own_fields(job, made));
    for (int i = 0; i < MG_COUNT_OF(reserved); i++) {
        MG_TRY(mg_names_add(job->pool, &made->taken, reserved[i], 0));
    }
    for (int i = 0; i < made->all.count; i++) {
        MG_TRY(create_field(work, made, &made->all.at[i]));
    }
    return MAPGEN_OK;
}

static mapgen_status set_text(gis_export *work, gis_fields *fields, int area, OGRFeatureH feature,
                              const field *each, const char *text)
{
    mg_export *job = &work->job;
    const char *id = job->map->areas.at[area].id;
    int most = work->format->text_bytes;
    if (each->type == OFTString && looks_like_formula(work, text)) {
        MG_TRY(mg_format(job->pool, &text, " %s", text));
        MG_TRY(mg_cases_add(job, &fields->guarded, "%s of %s", each->name, id));
    }
    const char *original = text;
    if (work->format->traits & IS_XML) {
        MG_TRY(spell_for_xml(job->pool, &text));
    } else if (work->format->traits & HAS_NO_LINE_BREAKS) {
        MG_TRY(spell_on_one_line(job->pool, &text));
    }
    if (text != original) {
        MG_TRY(mg_cases_add(job, &fields->replaced, "%s of %s", each->name, id));
    }
    if (most && strlen(text) > (size_t)most) {
        MG_TRY(mg_copy_bytes(job->pool, &text, text, (size_t)fitting_length(text, most)));
        MG_TRY(mg_cases_add(job, &fields->shortened, "%s of %s", each->name, id));
    }
    OGR_F_SetFieldString(feature, each->index, text);
    return MAPGEN_OK;
}

/* In the dataset a place's y follows its x. */
static double coordinate_of(const gis_export *work, int area, const mg_column *column)
{
    const mg_column *x = column->type == MG_X_COLUMN ? column : column - 1;
    mg_place place = {mg_rows_value(&work->job.rows, MG_AREAS_TABLE, area, x).number,
                      mg_rows_value(&work->job.rows, MG_AREAS_TABLE, area, x + 1).number};
    place = output_place(work, place);
    return column == x ? place.x : place.y;
}

mapgen_status fill_fields(gis_export *work, gis_fields *fields, int area, OGRFeatureH feature)
{
    for (int i = 0; i < fields->all.count && fields->all.at[i].column; i++) {
        const field *each = &fields->all.at[i];
        mg_value value = mg_rows_value(&work->job.rows, MG_AREAS_TABLE, area, each->column);
        if (each->index == MG_NONE || value.type == MG_NULL_VALUE) {
            continue;
        }
        if (value.type == MG_TEXT_VALUE) {
            MG_TRY(set_text(work, fields, area, feature, each, value.text));
        } else if (each->type == OFTReal) {
            OGR_F_SetFieldDouble(feature, each->index, coordinate_of(work, area, each->column));
        } else {
            OGR_F_SetFieldInteger64(feature, each->index, (GIntBig)value.number);
        }
    }
    const mg_buckets *own = &fields->properties_of_area;
    for (int i = own->starts[area]; i < own->starts[area + 1]; i++) {
        const field *each = &fields->all.at[fields->field_of_property[own->items[i]]];
        if (each->index != MG_NONE) {
            const char *text = work->job.map->properties.at[own->items[i]].value;
            MG_TRY(set_text(work, fields, area, feature, each, text));
        }
    }
    return MAPGEN_OK;
}

mapgen_status report_fields(gis_export *work, const gis_fields *fields)
{
    mg_export *job = &work->job;
    const char *limit;
    MG_TRY(mg_format(job->pool, &limit, "text is cut to the %d bytes that the format holds",
                     work->format->text_bytes));
    MG_TRY(mg_cases_report(job, &fields->renamed, MG_NOTE("renamed-field"),
                           "some fields have other names in this format",
                           "The dataset keeps the true ones."));
    MG_TRY(mg_cases_report(job, &fields->refused, MG_WARNING("lost-field"),
                           "the format has no place for these fields",
                           "To keep them, choose gpkg or fgb."));
    MG_TRY(mg_cases_report(job, &fields->shortened, MG_WARNING("shortened-text"), limit,
                           "To keep it whole, choose gpkg or fgb."));
    MG_TRY(mg_cases_report(job, &fields->replaced, MG_NOTE("replaced-text"),
                           work->format->traits & IS_XML
                               ? "characters that XML cannot hold are now U+FFFD"
                               : "line breaks are now spaces",
                           "To keep them, choose gpkg or fgb."));
    return mg_cases_report(job, &fields->guarded, MG_NOTE("guarded-text"),
                           "text that a spreadsheet would take for a formula now starts with a "
                           "space",
                           "Other formats keep it as it is.");
}
