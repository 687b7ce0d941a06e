#include "source/design/rows.h"

static const char *const prefixes[MG_KIND_COUNT] = {NULL, "TILE_", "SEA_", "PROVINCE_", "REGION_"};

/* An id with a larger number is just a name, so that counting on from one cannot overflow. */
enum {
    HIGHEST_NUMBER = 999999999
};

int mg_id_number(const char *id, mg_kind kind)
{
    for (const char *letter = prefixes[kind]; *letter; letter++, id++) {
        if (mg_lower(*id) != mg_lower(*letter)) {
            return 0;
        }
    }
    int number;
    return mg_parse_int(id, &number) && number > 0 && number <= HIGHEST_NUMBER ? number : 0;
}

mapgen_status mg_make_id(mg_pool *pool, const char **id, mg_kind kind, int number)
{
    return mg_format(pool, id, "%s%d", prefixes[kind], number);
}

/* An id counts for the kind that it spells: a tile that became a sea may keep TILE_7. */
void mg_count_id(int highest[MG_KIND_COUNT], const char *id)
{
    for (int kind = MG_TILE; kind < MG_KIND_COUNT && id; kind++) {
        highest[kind] = mg_max(highest[kind], mg_id_number(id, (mg_kind)kind));
    }
}

mapgen_status mg_describe_row(mg_pool *pool, const char **title, const mg_row *row)
{
    *title = row->name ? row->name : row->id;
    return row->name && row->id ? mg_format(pool, title, "%s (%s)", row->name, row->id) : MAPGEN_OK;
}
