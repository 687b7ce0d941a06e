#include "model/georeference.h"

#include "base/text.h"
#include "base/write.h"

#include <string.h>

mapgen_status mg_bounds_format(mg_pool *pool, const char **text, mg_bounds bounds)
{
    mg_text all = {0};
    const double edges[] = {bounds.left, bounds.bottom, bounds.right, bounds.top};
    for (int i = 0; i < MG_COUNT_OF(edges); i++) {
        MG_TRY(mg_append(pool, &all, "%s%s", i ? "," : "",
                         mg_decimal_format(edges[i], MG_EXTENT_PLACES).text));
    }
    *text = all.at;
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
