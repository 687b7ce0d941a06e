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

/* Reads EPSG:3035, or 3035 alone, by spelling it as a URN. */
static OGRErr import_code(OGRSpatialReferenceH crs, const char *text)
{
    char authority[16] = "EPSG", code[32], more;
    if (sscanf(text, " %31[0-9] %c", code, &more) != 1 &&
        sscanf(text, " %15[A-Za-z0-9_] : %31[A-Za-z0-9_] %c", authority, code, &more) != 2) {
        return OGRERR_CORRUPT_DATA;
    }
    for (char *at = authority; *at; at++) {
        *at = mg_upper(*at);
    }
    char urn[80];
    snprintf(urn, sizeof urn, "urn:ogc:def:crs:%s::%s", authority, code);
    return OSRSetFromUserInput(crs, urn);
}

/* OSRSetFromUserInput would also fetch a URL or open a file, so each form has its own reader. */
static OGRErr import(OGRSpatialReferenceH crs, const char *text)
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
    return import_code(crs, text);
}

mapgen_status crs_parse(const char *text, const char *origin, OGRSpatialReferenceH *crs,
                        mapgen_report *report)
{
    *crs = OSRNewSpatialReference(NULL);
    bool is_known =
        import(*crs, text) == OGRERR_NONE && (OSRIsProjected(*crs) || OSRIsGeographic(*crs));
    gdal_errors_clear();
    if (!is_known) {
        OSRRelease(*crs);
        *crs = NULL;
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "bad-crs",
                       "%s: \"%.200s\" is no coordinate system that mapgen knows. Give a code such "
                       "as EPSG:3035, a PROJ string such as \"+proj=laea +lat_0=52 +lon_0=10\", or "
                       "WKT. It may not name a file or a URL.",
                       origin, text);
    }
    OSRSetAxisMappingStrategy(*crs, OAMS_TRADITIONAL_GIS_ORDER);
    return MAPGEN_OK;
}
