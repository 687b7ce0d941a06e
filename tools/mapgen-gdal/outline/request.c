#include "outline/request.h"

#include "base/text.h"
#include "outline.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct number_flag {
    int *value;
    int flag;
    int fallback, least, most;
} number_flag;

static int read_numbers(mg_outline_request *request, const char *const *values)
{
    const number_flag numbers[] = {
        {&request->simplify, OUTLINE_SIMPLIFY, 1, 0, 10},
        {&request->seed, OUTLINE_SEED, 1, 0, INT_MAX},
        {&request->tiles, OUTLINE_TILES, MG_UNSET, 1, MG_MOST_TILES},
        {&request->seas, OUTLINE_SEAS, MG_UNSET, 0, 2000},
        {&request->provinces, OUTLINE_PROVINCES, MG_UNSET, 0, MG_MOST_TILES},
        {&request->regions, OUTLINE_REGIONS, MG_UNSET, 0, MG_MOST_TILES},
        {&request->centers, OUTLINE_CENTERS, MG_UNSET, 0, MG_MOST_TILES},
        {&request->powers, OUTLINE_POWERS, MG_UNSET, 0, 50},
    };
    for (int i = 0; i < MG_COUNT_OF(numbers); i++) {
        const number_flag *each = &numbers[i];
        *each->value = each->fallback;
        if (take_whole_number(&outline_command, values, each->flag, each->least, each->most,
                              each->value) != EXIT_DONE) {
            return EXIT_TROUBLE;
        }
    }
    return EXIT_DONE;
}

static bool is_side(long pixels)
{
    return pixels >= MG_SHORTEST_SIDE && pixels <= MG_LONGEST_SIDE;
}

static int read_size(mg_outline_request *request, const char *text)
{
    char *end;
    long width = strtol(text, &end, 10);
    bool has_height = *end == 'x' || *end == 'X' || *end == ',';
    long height = has_height ? strtol(end + 1, &end, 10) : 0;
    if (*end || !is_side(width) || (has_height && !is_side(height))) {
        return wrong_call(&outline_command,
                          "--size takes 2048 or 1600x900, from %d to %d a side, not \"%s\".",
                          MG_SHORTEST_SIDE, MG_LONGEST_SIDE, text);
    }
    request->width = (int)width;
    request->height = (int)height;
    return EXIT_DONE;
}

static bool read_four_numbers(const char *text, mg_bounds *extent)
{
    double *edges[] = {&extent->left, &extent->bottom, &extent->right, &extent->top};
    for (int i = 0; i < MG_COUNT_OF(edges); i++) {
        char *end;
        *edges[i] = strtod(text, &end);
        size_t separators = strspn(end, ", ");
        if (end == text || (*end && separators == 0)) {
            return false;
        }
        text = end + separators;
    }
    return *text == '\0';
}

static bool is_in_degrees(mg_bounds extent)
{
    return extent.bottom >= -90 && extent.top <= 90 && extent.left >= -360 && extent.right <= 540 &&
           extent.right - extent.left <= 360;
}

static int read_extent(mg_outline_request *request, const char *text)
{
    mg_bounds *extent = &request->extent;
    request->has_extent = read_four_numbers(text, extent);
    /* Across the antimeridian; but edges that lie close have more likely been swapped. */
    if (!request->crs && extent->right <= extent->left - 90) {
        extent->right += 360;
    }
    if (!request->has_extent || !mg_bounds_is_sound(*extent)) {
        return wrong_call(&outline_command,
                          "--extent takes the west, south, east and north edges in that order, as "
                          "in -11,34,42,66, not \"%s\".",
                          text);
    }
    if (!request->crs && !is_in_degrees(*extent)) {
        return wrong_call(&outline_command,
                          "--extent \"%s\" is not in degrees. Name its projection with --crs.",
                          text);
    }
    return EXIT_DONE;
}

static int refuse_conflicts(const mg_outline_request *request)
{
    if (request->fields[MG_PROVINCE_FIELD] && request->provinces != MG_UNSET) {
        return wrong_call(&outline_command, "give --province-field or --provinces, not both.");
    }
    if (request->fields[MG_REGION_FIELD] && request->regions != MG_UNSET) {
        return wrong_call(&outline_command, "give --region-field or --regions, not both.");
    }
    if (request->provinces == 0 && (request->regions > 0 || request->fields[MG_REGION_FIELD])) {
        return wrong_call(&outline_command, "regions are made of provinces, so --provinces 0 "
                                            "leaves none to make them of.");
    }
    if (request->centers != MG_UNSET && request->powers > request->centers) {
        return wrong_call(&outline_command, "%d powers need at least as many --centers.",
                          request->powers);
    }
    if (request->title && !mg_is_utf8(request->title, strlen(request->title))) {
        return wrong_call(&outline_command, "--name is not UTF-8 text.");
    }
    return EXIT_DONE;
}

int read_outline_call(outline_call *call, const argument *arguments, int count)
{
    const char *source = NULL;
    const char *values[OUTLINE_FLAG_COUNT] = {0};
    if (take_once(&outline_command, arguments, count, &source, values) != EXIT_DONE) {
        return EXIT_TROUBLE;
    }
    if (!source || !values[OUTLINE_OUTPUT]) {
        return wrong_call(&outline_command, "name a vector file and a folder, as in `mapgen "
                                            "outline states.shp -o my_map/`.");
    }
    *call = (outline_call){.layer = values[OUTLINE_LAYER],
                           .source_crs = values[OUTLINE_SOURCE_CRS],
                           .is_quiet = values[OUTLINE_QUIET] != NULL};
    mg_outline_request *request = &call->request;
    *request = (mg_outline_request){
        .source = source,
        .folder = values[OUTLINE_OUTPUT],
        .title = values[OUTLINE_NAME],
        .where = values[OUTLINE_WHERE],
        .fields = {values[OUTLINE_NAME_FIELD], values[OUTLINE_COUNTRY_FIELD],
                   values[OUTLINE_PROVINCE_FIELD], values[OUTLINE_REGION_FIELD]},
        .crs = values[OUTLINE_CRS],
        .may_replace = values[OUTLINE_FORCE] != NULL,
    };
    const char *size = values[OUTLINE_SIZE];
    const char *extent = values[OUTLINE_EXTENT];
    if (read_numbers(request, values) != EXIT_DONE ||
        (size && read_size(request, size) != EXIT_DONE) ||
        (extent && read_extent(request, extent) != EXIT_DONE)) {
        return EXIT_TROUBLE;
    }
    return refuse_conflicts(request);
}
