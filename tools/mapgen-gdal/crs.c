#include "crs.h"

#include "gdal_errors.h"

#include <string.h>
#include <strings.h>

enum {
    MAX_LENGTH = 16384
};

/* PROJ opens a file that a parameter names: +init=, +nadgrids=, PARAMETERFILE and more. A bare name
 * is looked for only among its own. */
static bool names_a_path(const char *text)
{
    for (const char *at = text; *at; at++) {
        bool is_parameter = *at == '=' || strncasecmp(at, "PARAMETERFILE", 13) == 0;
        if (is_parameter && strcspn(at, "/\\") < strcspn(at, "]")) {
            return true;
        }
    }
    return false;
}

/* OSRSetFromUserInput would also fetch a URL or open a file, so each form has its own reader. */
static OGRErr import(OGRSpatialReferenceH crs, const char *text, const char *urn)
{
    if (strlen(text) > MAX_LENGTH || names_a_path(text)) {
        return OGRERR_CORRUPT_DATA;
    }
    if (strchr(text, '[')) {
        char *cursor = (char *)text;
        return OSRImportFromWkt(crs, &cursor);
    }
    if (strstr(text, "proj=")) {
        return OSRImportFromProj4(crs, text);
    }
    return urn ? OSRSetFromUserInput(crs, urn) : OGRERR_CORRUPT_DATA;
}

/* Spells EPSG:3035, or 3035 alone, as a URN. Leaves `*urn` alone if the text is no such code. */
static mapgen_status urn_of(mg_pool *pool, const char **urn, const char *text)
{
    char authority[16] = "EPSG", code[32], more;
    if (sscanf(text, " %31[0-9] %c", code, &more) != 1 &&
        sscanf(text, " %15[A-Za-z0-9_] : %31[A-Za-z0-9_] %c", authority, code, &more) != 2) {
        return MAPGEN_OK;
    }
    for (char *at = authority; *at; at++) {
        *at = mg_upper(*at);
    }
    return mg_format(pool, urn, "urn:ogc:def:crs:%s::%s", authority, code);
}

static mapgen_status parse(mg_pool *pool, OGRSpatialReferenceH crs, const char *text,
                           const char *origin, mapgen_report *report)
{
    const char *urn = NULL;
    MG_TRY(urn_of(pool, &urn, text));
    if (import(crs, text, urn) != OGRERR_NONE || !(OSRIsProjected(crs) || OSRIsGeographic(crs))) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "bad-crs",
                       "%s: \"%.200s\" is no coordinate system that mapgen knows. Give a code such "
                       "as EPSG:3035, a PROJ string such as \"+proj=laea +lat_0=52 +lon_0=10\", or "
                       "WKT. It may not name a file or a URL.",
                       origin, text);
    }
    OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
    return MAPGEN_OK;
}

mapgen_status crs_parse(const char *text, const char *origin, OGRSpatialReferenceH *crs,
                        mapgen_report *report)
{
    mg_pool pool = {0};
    *crs = OSRNewSpatialReference(NULL);
    mapgen_status status = parse(&pool, *crs, text, origin, report);
    mg_pool_clear(&pool);
    gdal_errors_clear();
    if (status != MAPGEN_OK) {
        OSRRelease(*crs);
        *crs = NULL;
    }
    return status;
}
