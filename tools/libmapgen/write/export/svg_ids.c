#include "write/export/svg_ids.h"

#include "model/letters.h"
#include "write/export/losses.h"

static bool fits_id(const char *id, size_t at)
{
    return mg_is_letter(id[at]) || id[at] == '_' ||
           (at > 0 && (mg_is_digit(id[at]) || id[at] == '-'));
}

static bool is_plain_id(const char *id)
{
    size_t at = 0;
    while (fits_id(id, at)) {
        at++;
    }
    return at > 0 && !id[at];
}

/* One that XML takes, and that a CSS selector can spell as it is. */
static mapgen_status make_plain(mg_pool *pool, const char **id)
{
    MG_TRY(mg_romanize(pool, id, *id));
    mg_text text = {0};
    MG_TRY(mg_append(pool, &text, "%s%s", mg_is_letter(**id) ? "" : "_", *id));
    mg_replace_byte(text.at, ' ', '_');
    *id = text.at;
    return MAPGEN_OK;
}

/* Either the ids that are plain already, which go first so as to stay, or the others. */
static mapgen_status give_ids(mg_export *job, mg_svg_ids *ids, mg_table_id table, bool plain,
                              mg_cases *changed)
{
    for (int row = 0; row < job->rows.count[table]; row++) {
        const char *own = mg_rows_value(&job->rows, table, row, mg_tables[table].columns).text;
        const char *id = own;
        if (is_plain_id(own) != plain) {
            continue;
        }
        MG_TRY(plain ? MAPGEN_OK : make_plain(job->pool, &id));
        MG_TRY(mg_names_claim(job->pool, &ids->taken, &id, "-", 1, row + 1));
        MG_TRY(id == own ? MAPGEN_OK : mg_cases_add(job, changed, "%s is now %s", own, id));
        ids->at[table][row] = id;
    }
    return MAPGEN_OK;
}

mapgen_status mg_give_svg_ids(mg_export *job, mg_svg_ids *ids)
{
    mg_cases changed = {0};
    static const mg_table_id tables[] = {MG_AREAS_TABLE, MG_PROVINCES_TABLE, MG_REGIONS_TABLE};
    for (int i = 0; i < MG_COUNT_OF(tables); i++) {
        MG_TRY(MG_NEW(job->pool, ids->at[tables[i]], job->rows.count[tables[i]]));
        MG_TRY(give_ids(job, ids, tables[i], true, &changed));
    }
    for (int i = 0; i < MG_COUNT_OF(tables); i++) {
        MG_TRY(give_ids(job, ids, tables[i], false, &changed));
    }
    return mg_cases_report(job, &changed, MG_NOTE("changed-names"),
                           "some ids cannot be those of elements", "Each is kept in data-id.");
}
