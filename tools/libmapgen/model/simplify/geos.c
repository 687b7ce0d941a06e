#include "model/simplify/geos.h"

#include <dlfcn.h>
#include <string.h>

static const char library_name[] = "libgeos_c.so.1";

static bool find_calls(mg_geos *geos)
{
    const struct {
        const char *name;
        void *field;
    } calls[] = {
        {"GEOS_init_r", &geos->init},
        {"GEOS_finish_r", &geos->finish},
        {"GEOSCoordSeq_copyFromBuffer_r", &geos->make_points},
        {"GEOSCoordSeq_copyToBuffer_r", &geos->copy_points},
        {"GEOSCoordSeq_getSize_r", &geos->count_points},
        {"GEOSGeom_createLineString_r", &geos->make_line},
        {"GEOSGeom_getCoordSeq_r", &geos->points_of},
        {"GEOSGeom_destroy_r", &geos->destroy},
        {"GEOSSimplify_r", &geos->simplify},
    };
    for (int i = 0; i < MG_COUNT_OF(calls); i++) {
        void *address = dlsym(geos->library, calls[i].name);
        if (!address) {
            return false;
        }
        memcpy(calls[i].field, &address, sizeof address);
    }
    return true;
}

mapgen_status mg_geos_open(mg_geos *geos, mapgen_report *report)
{
    *geos = (mg_geos){.library = dlopen(library_name, RTLD_LAZY | RTLD_NODELETE)};
    if (!geos->library || !find_calls(geos)) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "missing-library",
                       "Simplifying needs GEOS 3.10 or later, which cannot be loaded: %s. Install "
                       "it, or leave out --simplify.",
                       dlerror());
    }
    geos->context = geos->init();
    return geos->context ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

void mg_geos_close(mg_geos *geos)
{
    if (geos->context) {
        geos->finish(geos->context);
    }
    if (geos->library) {
        dlclose(geos->library);
    }
}
