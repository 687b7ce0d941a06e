/* What the call asks for. */
#ifndef OUTLINE_REQUEST_H
#define OUTLINE_REQUEST_H

#include "command.h"
#include "model/georeference.h"

enum {
    UNSAID = -1, /* a count that the call leaves to mapgen */
    SHORTEST_SIDE = 64,
    LONGEST_SIDE = 16384,
    MOST_PIXELS = 8192 * 8192,
    MOST_TILES = 50000
};

typedef enum field_role {
    NAME_FIELD,
    COUNTRY_FIELD,
    PROVINCE_FIELD,
    REGION_FIELD,
    FIELD_ROLE_COUNT
} field_role;

/* The arguments own the text, which is NULL where none was given. */
typedef struct outline_request {
    const char *source, *folder, *title;
    const char *layer, *where;
    const char *fields[FIELD_ROLE_COUNT];
    const char *source_crs, *crs;
    bool has_extent;
    mg_bounds extent;  /* in degrees if there is no `crs`, and then `right` may pass 180 */
    int width, height; /* a height of 0 makes `width` the longer side; both are 0 by default */
    int simplify, seed;
    int tiles, seas, provinces, regions, centers, powers;
    bool may_replace, is_quiet;
} outline_request;

/* Says what is wrong with the call, if anything, and gives an exit code. */
int read_outline_request(outline_request *request, const argument *arguments, int count);

#endif
