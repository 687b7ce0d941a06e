#include "model/georeference.h"

#include "base/stream.h"
#include "base/write.h"

#include <string.h>

mapgen_status mg_bounds_format(mg_pool *pool, const char **text, mg_bounds bounds)
{
    mg_stream stream;
    MG_TRY(mg_stream_open(pool, &stream));
    const double edges[] = {bounds.left, bounds.bottom, bounds.right, bounds.top};
    for (int i = 0; i < MG_COUNT_OF(edges); i++) {
        fputs(i ? "," : "", stream.file);
        mg_write_decimal(stream.file, edges[i], MG_EXTENT_PLACES);
    }
    MG_TRY(mg_stream_close(&stream, MAPGEN_OK));
    *text = stream.bytes.at;
    return MAPGEN_OK;
}

bool mg_bounds_parse(const char *text, mg_bounds *bounds)
{
    const size_t longest = 31;
    double *const edges[] = {&bounds->left, &bounds->bottom, &bounds->right, &bounds->top};
    for (int i = 0; i < MG_COUNT_OF(edges); i++) {
        size_t length = strcspn(text, ",");
        bool is_last = i == MG_COUNT_OF(edges) - 1;
        if (length > longest || is_last != (text[length] == '\0') ||
            !mg_parse_decimal_bytes(text, length, edges[i])) {
            return false;
        }
        text += length + 1;
    }
    return mg_bounds_is_sound(*bounds);
}
