#include "outline/projection.h"

#include "crs.h"

#include <cpl_conv.h>
#include <string.h>

static bool to_degrees(void *context, mg_place *place)
{
    const gdal_projection *handles = context;
    return OCTTransform(handles->to_degrees, 1, &place->x, &place->y, NULL);
}

static bool from_degrees(void *context, mg_place *place)
{
    const gdal_projection *handles = context;
    return OCTTransform(handles->from_degrees, 1, &place->x, &place->y, NULL);
}

/* GDAL 3.4 gives no parameters of a projection that WKT 1 lacks, such as Equal Earth. */
static double meridian_in_proj_string(OGRSpatialReferenceH crs)
{
    static const char key[] = "+lon_0=";
    char *text = NULL;
    const char *found = OSRExportToProj4(crs, &text) == OGRERR_NONE ? strstr(text, key) : NULL;
    double meridian = found ? CPLAtof(found + strlen(key)) : 0;
    CPLFree(text);
    return meridian;
}

static double central_meridian(OGRSpatialReferenceH crs)
{
    double middle = meridian_in_proj_string(crs);
    middle = OSRGetNormProjParm(crs, SRS_PP_LONGITUDE_OF_CENTER, middle, NULL);
    return OSRGetNormProjParm(crs, SRS_PP_CENTRAL_MERIDIAN, middle, NULL);
}

mapgen_status projection_open(void *context, const char *crs, mg_map_projection *projection,
                              mapgen_report *report)
{
    gdal_projection *handles = context;
    MG_TRY(crs_parse(crs, "--crs", &handles->crs, report));
    MG_TRY(crs_parse("EPSG:4326", "PROJ", &handles->degrees, report));
    handles->to_degrees = OCTNewCoordinateTransformation(handles->crs, handles->degrees);
    handles->from_degrees = OCTNewCoordinateTransformation(handles->degrees, handles->crs);
    if (!handles->to_degrees || !handles->from_degrees) {
        *projection = (mg_map_projection){0};
        return MAPGEN_OK;
    }
    *projection = (mg_map_projection){.context = handles,
                                      .to_degrees = to_degrees,
                                      .from_degrees = from_degrees,
                                      .is_geographic = OSRIsGeographic(handles->crs),
                                      .central_meridian = central_meridian(handles->crs)};
    mg_bounds *use = &projection->area_of_use;
    projection->has_area_of_use =
        OSRGetAreaOfUse(handles->crs, &use->left, &use->bottom, &use->right, &use->top, NULL);
    return MAPGEN_OK;
}

void projection_close(gdal_projection *handles)
{
    OCTDestroyCoordinateTransformation(handles->to_degrees);
    OCTDestroyCoordinateTransformation(handles->from_degrees);
    OSRDestroySpatialReference(handles->crs);
    OSRDestroySpatialReference(handles->degrees);
    *handles = (gdal_projection){0};
}
