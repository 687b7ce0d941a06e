/* Telling which shape of the new map each shape of the old one became. Pixels count for more than
 * labels, since one new colour changes the ids of all that sort after it. */
#include "inspect/diff/comparison.h"

#include <math.h>
#include <string.h>

/* Whether two rows that share pixels are one shape. */
typedef bool likeness_fn(const mg_comparison *both, mg_table_id table, mg_share share);

static bool have_same(const mg_comparison *both, mg_table_id table, mg_share share,
                      const char *column)
{
    const char *old = mg_text_cell(both, table, MG_BEFORE, share.a, column);
    const char *new = mg_text_cell(both, table, MG_AFTER, share.b, column);
    return old && new &&strcmp(old, new) == 0;
}

static bool is_most_of(const mg_comparison *both, mg_table_id table, mg_share share, mg_age age)
{
    const mg_overlay *overlay = &both->overlays[table];
    mg_extent extent = age == MG_BEFORE ? overlay->fitted[share.a] : overlay->whole[age][share.b];
    return 2 * share.amount > extent.pixels;
}

static bool is_most_of_both(const mg_comparison *both, mg_table_id table, mg_share share)
{
    return is_most_of(both, table, share, MG_BEFORE) && is_most_of(both, table, share, MG_AFTER);
}

static bool is_most_of_either(const mg_comparison *both, mg_table_id table, mg_share share)
{
    return is_most_of(both, table, share, MG_BEFORE) || is_most_of(both, table, share, MG_AFTER);
}

/* However far it grew or shrank. */
static bool kept_color_or_name(const mg_comparison *both, mg_table_id table, mg_share share)
{
    return is_most_of_either(both, table, share) &&
           (have_same(both, table, share, "color") || have_same(both, table, share, "name"));
}

static bool kept_id(const mg_comparison *both, mg_table_id table, mg_share share)
{
    return is_most_of_either(both, table, share) && have_same(both, table, share, "id");
}

static void pair_by_pixels(mg_comparison *both, mg_table_id table, const mg_share *shares,
                           likeness_fn *are_one)
{
    for (int i = 0; i < both->overlays[table].tally.shares.count; i++) {
        if (are_one(both, table, shares[i])) {
            mg_pair(&both->pairings[table], shares[i].a, shares[i].b);
        }
    }
}

static int largest_first(const void *one, const void *other)
{
    const mg_share *a = one;
    const mg_share *b = other;
    if (a->amount != b->amount) {
        return MG_COMPARE(b->amount, a->amount);
    }
    return MG_COMPARE(mg_pair_key(a->a, a->b), mg_pair_key(b->a, b->b));
}

/* These two outlast simplifying, which may leave a small area no pixel of its own. */
static mapgen_status size_and_centroid_key(mg_comparison *both, mg_table_id table, mg_age age,
                                           int row, const char **key)
{
    (void)table;
    const mg_area *area = &both->maps[age]->areas.at[row];
    mg_point shift = age == MG_BEFORE ? both->fitting.shift : (mg_point){0, 0};
    return mg_format(&both->pool, key, "%lld %lld %lld", (long long)area->pixels,
                     llround((area->centroid.x + shift.x) * 1000),
                     llround((area->centroid.y + shift.y) * 1000));
}

/* A group that no layer paints has only what was typed. */
static mapgen_status unpainted_id_key(mg_comparison *both, mg_table_id table, mg_age age, int row,
                                      const char **key)
{
    bool is_painted = mg_text_cell(both, table, age, row, "color") != NULL;
    return is_painted ? MAPGEN_OK : mg_id_key(both, table, age, row, key);
}

static mapgen_status follow_shapes(mg_comparison *both, mg_table_id table)
{
    const mg_tally *tally = &both->overlays[table].tally;
    mg_share *shares;
    MG_TRY(MG_NEW(&both->pool, shares, tally->shares.count));
    for (int i = 0; i < tally->shares.count; i++) {
        shares[i] = tally->shares.at[i];
    }
    mg_sort(shares, tally->shares.count, sizeof *shares, largest_first);

    if (both->is_simplified && table == MG_AREAS_TABLE) {
        MG_TRY(mg_pair_by_key(both, table, size_and_centroid_key));
    }
    pair_by_pixels(both, table, shares, kept_color_or_name);
    pair_by_pixels(both, table, shares, is_most_of_both);
    MG_TRY(mg_pair_by_key(both, table, mg_name_key));
    MG_TRY(mg_pair_by_key(both, table, mg_color_key));
    pair_by_pixels(both, table, shares, kept_id);
    return mg_pair_by_key(both, table, unpainted_id_key);
}

mapgen_status mg_follow_rows(mg_comparison *both)
{
    static const mg_table_id tables[] = {MG_AREAS_TABLE, MG_PROVINCES_TABLE, MG_REGIONS_TABLE,
                                         MG_SCENERY_TABLE, MG_POWERS_TABLE};
    for (int i = 0; i < MG_COUNT_OF(tables); i++) {
        mg_table_id table = tables[i];
        MG_TRY(mg_pairing_begin(both, table, both->rows[MG_BEFORE].count[table],
                                both->rows[MG_AFTER].count[table]));
        if (mg_table_has_shape(&mg_tables[table])) {
            MG_TRY(follow_shapes(both, table));
        }
    }
    MG_TRY(mg_pair_by_key(both, MG_POWERS_TABLE, mg_id_key));
    return mg_pair_by_key(both, MG_POWERS_TABLE, mg_name_key);
}
