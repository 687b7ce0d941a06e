#include "where.h"

#include "gdal_errors.h"

#include <string.h>
#include <strings.h>

/* As OGR_GEOM_AREA does. Otherwise copying the shape would only cost time. */
static bool mentions_shape(const char *text)
{
    while (*text && strncasecmp(text, "OGR_GEOM", strlen("OGR_GEOM")) != 0) {
        text++;
    }
    return *text;
}

static void copy_fields(where_test *test, OGRLayerH subject)
{
    OGRFeatureDefnH fields = OGR_L_GetLayerDefn(subject);
    int count = OGR_FD_GetFieldCount(fields);
    for (int i = 0; i < count; i++) {
        OGR_L_CreateField(test->copies, OGR_FD_GetFieldDefn(fields, i), TRUE);
    }
    const char *key = OGR_L_GetFIDColumn(subject);
    key = *key ? key : "fid";
    test->number_field = OGR_FD_GetFieldIndex(fields, key) < 0 ? count : MG_NONE;
    if (test->number_field != MG_NONE) {
        OGRFieldDefnH number = OGR_Fld_Create(key, OFTInteger64);
        OGR_L_CreateField(test->copies, number, TRUE);
        OGR_Fld_Destroy(number);
    }
}

static mapgen_status refuse(mg_pool *pool, const where_test *test, const char *path,
                            mapgen_report *report)
{
    OGRFeatureDefnH fields = OGR_L_GetLayerDefn(test->copies);
    mg_text names = {0};
    for (int i = 0; i < OGR_FD_GetFieldCount(fields); i++) {
        MG_TRY(mg_append(pool, &names, "%s%s", i ? ", " : "",
                         OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, i))));
    }
    return MG_FAIL(report, MAPGEN_BAD_CALL, "bad-where",
                   "%s: --where cannot be used: %s. Write a condition such as \"name IN ('Peru', "
                   "'Chile')\", with text in single quotes, and any unusual field name in double "
                   "quotes. The fields are %s.",
                   path, gdal_reason(), names.at);
}

mapgen_status where_open(mg_pool *pool, where_test *test, OGRLayerH subject, const char *text,
                         const char *path, mapgen_report *report)
{
    /* From GDAL 3.11 the driver for rasters in memory does both jobs. */
    GDALDriverH driver = GDALGetDriverByName("Memory");
    driver = driver ? driver : GDALGetDriverByName("MEM");
    *test = (where_test){.needs_shape = mentions_shape(text)};
    test->memory = GDALCreate(driver, "", 0, 0, 0, GDT_Unknown, NULL);
    if (test->memory) {
        test->copies = GDALDatasetCreateLayer(test->memory, "bench", NULL, wkbUnknown, NULL);
    }
    if (!test->copies) {
        return MAPGEN_NO_MEMORY;
    }
    copy_fields(test, subject);
    gdal_errors_clear();
    if (OGR_L_SetAttributeFilter(test->copies, text) == OGRERR_NONE) {
        return MAPGEN_OK;
    }
    return refuse(pool, test, path, report);
}

bool where_passes(const where_test *test, OGRFeatureH feature)
{
    OGRFeatureH copy = OGR_F_Create(OGR_L_GetLayerDefn(test->copies));
    for (int i = 0; i < OGR_F_GetFieldCount(feature); i++) {
        if (OGR_F_IsFieldSetAndNotNull(feature, i)) {
            OGR_F_SetFieldRaw(copy, i, OGR_F_GetRawFieldRef(feature, i));
        }
    }
    if (test->number_field != MG_NONE) {
        OGR_F_SetFieldInteger64(copy, test->number_field, OGR_F_GetFID(feature));
    }
    if (test->needs_shape) {
        OGR_F_SetGeometry(copy, OGR_F_GetGeometryRef(feature));
    }
    OGR_F_SetFID(copy, 0); /* so that it replaces the one before */
    bool is_set = OGR_L_SetFeature(test->copies, copy) == OGRERR_NONE;
    OGR_F_Destroy(copy);
    return is_set && OGR_L_GetFeatureCount(test->copies, TRUE) > 0;
}

void where_close(where_test *test)
{
    if (test->memory) {
        GDALClose(test->memory);
    }
    *test = (where_test){0};
}
