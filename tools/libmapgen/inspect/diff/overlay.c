/* Laying the old map over the new one, and counting the pixels that their shapes share. */
#include "inspect/diff/comparison.h"
#include "model/fill.h"

#include <math.h>
#include <string.h>

int mg_row_of_face(const mapgen_map *map, mg_table_id table, int face)
{
    if (face == MG_NONE || (face >= map->areas.count) != (table == MG_SCENERY_TABLE)) {
        return MG_NONE;
    }
    switch (table) {
    case MG_SCENERY_TABLE:
        return face - map->areas.count;
    case MG_PROVINCES_TABLE:
        return map->areas.at[face].province;
    case MG_REGIONS_TABLE:
        return map->areas.at[face].region;
    default:
        return face;
    }
}

static bool is_shifted_by(mg_place old, mg_place new, mg_point shift)
{
    /* Places are rounded to thousandths, each on its own. */
    return fabs(old.x + shift.x - new.x) < 0.0015 && fabs(old.y + shift.y - new.y) < 0.0015;
}

bool mg_same_place(const mg_comparison *both, mg_place old, mg_place new)
{
    if (!mg_is_resized(both)) {
        return old.x == new.x &&old.y == new.y;
    }
    return both->fitting.is_stretched || is_shifted_by(old, new, both->fitting.shift);
}

static mapgen_status measure(mg_pool *pool, mg_extent **extents, const mg_raster *raster,
                             const mapgen_map *map, mg_table_id table, int row_count)
{
    MG_TRY(MG_NEW(pool, *extents, row_count));
    for (int i = 0, y = 0; i < raster->runs.count; i++) {
        const mg_run *run = &raster->runs.at[i];
        int row = mg_row_of_face(map, table, run->label);
        if (row != MG_NONE) {
            mg_extent *extent = &(*extents)[row];
            extent->first = extent->pixels ? extent->first : (mg_point){run->start, y};
            extent->pixels += mg_run_length(run);
        }
        y += run->end == raster->width;
    }
    return MAPGEN_OK;
}

static bool has_slanted_line(const mg_mesh *mesh)
{
    for (int i = 0; i < mesh->arcs.count; i++) {
        const mg_point *points = mesh->points.at + mesh->arcs.at[i].first_point;
        for (int j = 1; j < mesh->arcs.at[i].point_count; j++) {
            if (points[j].x != points[j - 1].x && points[j].y != points[j - 1].y) {
                return true;
            }
        }
    }
    return false;
}

/* A dataset does not say that it was simplified, but it keeps the painted pixel counts. */
static mapgen_status fill(mg_comparison *both, mg_age age, mapgen_report *report)
{
    const mapgen_map *map = both->maps[age];
    MG_TRY(mg_fill_faces(&both->pool, &both->rasters[age], map, report));
    for (mg_table_id table = 0; table < MG_TABLE_COUNT; table++) {
        if (mg_table_has_shape(&mg_tables[table])) {
            MG_TRY(measure(&both->pool, &both->overlays[table].whole[age], &both->rasters[age], map,
                           table, both->rows[age].count[table]));
        }
    }
    const mg_extent *areas = both->overlays[MG_AREAS_TABLE].whole[age];
    both->is_simplified |= has_slanted_line(&map->mesh);
    for (int i = 0; i < map->areas.count; i++) {
        both->is_simplified |= areas[i].pixels != map->areas.at[i].pixels;
    }
    return MAPGEN_OK;
}

static mapgen_status move_row(mg_pool *pool, mg_raster *moved, const mg_raster *old, int y,
                              mg_fitting fitting)
{
    int filled = mg_min(mg_max(fitting.shift.x, 0), moved->width);
    if (filled > 0) {
        MG_TRY(mg_raster_extend(pool, moved, filled, MG_NONE));
    }
    for (int i = old->row_starts.at[y]; i < old->row_starts.at[y + 1]; i++) {
        const mg_run *run = &old->runs.at[i];
        int stretched = (int)(((int64_t)run->end * moved->width + old->width / 2) / old->width);
        int end =
            fitting.is_stretched ? stretched : mg_min(run->end + fitting.shift.x, moved->width);
        if (end > filled) {
            MG_TRY(mg_raster_extend(pool, moved, end, run->label));
            filled = end;
        }
    }
    return filled < moved->width ? mg_raster_extend(pool, moved, moved->width, MG_NONE) : MAPGEN_OK;
}

/* The old raster in the new map's frame. */
static mapgen_status move_old(mg_comparison *both, mg_raster *moved, mg_fitting fitting)
{
    const mg_raster *old = &both->rasters[MG_BEFORE];
    const mg_raster *new = &both->rasters[MG_AFTER];
    MG_TRY(mg_raster_begin(&both->pool, moved, new->width, new->height));
    for (int y = 0; y < new->height; y++) {
        int unstretched = (int)((2 * (int64_t)y + 1) * old->height / (2 * (int64_t) new->height));
        int old_y = fitting.is_stretched ? unstretched : y - fitting.shift.y;
        MG_TRY(mg_raster_holds(old, 0, old_y)
                   ? move_row(&both->pool, moved, old, old_y, fitting)
                   : mg_raster_extend(&both->pool, moved, new->width, MG_NONE));
    }
    return MAPGEN_OK;
}

static mapgen_status size_key(mg_comparison *both, mg_table_id table, mg_age age, int row,
                              const char **key)
{
    (void)table;
    return mg_format(&both->pool, key, "%lld", (long long)both->maps[age]->areas.at[row].pixels);
}

/* The shift that most areas agree on, of those that can be told by colour or by size alone. */
static mapgen_status guess_shift(mg_comparison *both, mg_point *shift)
{
    const mapgen_map *old = both->maps[MG_BEFORE];
    const mapgen_map *new = both->maps[MG_AFTER];
    mg_key_fn *const keys[] = {mg_color_key, size_key};
    mg_tally votes = {0};
    for (int k = 0; k < MG_COUNT_OF(keys); k++) {
        MG_TRY(mg_pairing_begin(both, MG_AREAS_TABLE, old->areas.count, new->areas.count));
        MG_TRY(mg_pair_by_key(both, MG_AREAS_TABLE, keys[k]));
        for (int i = 0; i < old->areas.count; i++) {
            int partner = mg_partner(both, MG_AREAS_TABLE, MG_BEFORE, i);
            if (partner == MG_NONE) {
                continue;
            }
            mg_place from = old->areas.at[i].centroid;
            mg_place to = new->areas.at[partner].centroid;
            mg_point by = {(int)lround(to.x - from.x), (int)lround(to.y - from.y)};
            MG_TRY(mg_tally_add(&both->pool, &votes, by.x, by.y, is_shifted_by(from, to, by)));
        }
    }
    int64_t most = 0;
    for (int i = 0; i < votes.shares.count; i++) {
        if (votes.shares.at[i].amount > most) {
            most = votes.shares.at[i].amount;
            *shift = (mg_point){votes.shares.at[i].a, votes.shares.at[i].b};
        }
    }
    return MAPGEN_OK;
}

/* About the number of areas that coincide, where one that also kept its colour counts twice. */
static mapgen_status score(mg_comparison *both, mg_fitting fitting, double *total)
{
    const mapgen_map *old = both->maps[MG_BEFORE];
    const mapgen_map *new = both->maps[MG_AFTER];
    double growth = (double)new->width *new->height / old->width / old->height;
    mg_raster moved;
    mg_tally tally = {0};
    MG_TRY(move_old(both, &moved, fitting));
    MG_TRY(mg_tally_overlaps(&both->pool, &tally, &moved, &both->rasters[MG_AFTER]));
    mg_raster_replace(&both->pool, &moved, NULL);
    *total = 0;
    for (int i = 0; i < tally.shares.count; i++) {
        mg_share share = tally.shares.at[i];
        if (share.a >= old->areas.count || share.b >= new->areas.count) {
            continue;
        }
        const mg_area *a = &old->areas.at[share.a];
        const mg_area *b = &new->areas.at[share.b];
        double old_size = (double)a->pixels * (fitting.is_stretched ? growth : 1);
        double likeness = (double)share.amount / fmax(1, fmax(old_size, (double)b->pixels));
        bool kept_color = a->color && b->color && strcmp(a->color, b->color) == 0;
        *total += likeness * likeness * (kept_color ? 2 : 1);
    }
    return MAPGEN_OK;
}

/* A canvas is cut or extended on any side, or else the whole picture is scaled. */
static mapgen_status fit_sizes(mg_comparison *both)
{
    mg_fitting candidates[] = {{.shift = {0, 0}}, {.shift = {0, 0}}, {.is_stretched = true}};
    MG_TRY(guess_shift(both, &candidates[1].shift));
    double best = 0;
    for (int i = 0; i < MG_COUNT_OF(candidates); i++) {
        double total;
        MG_TRY(score(both, candidates[i], &total));
        if (total > best) {
            best = total;
            both->fitting = candidates[i];
        }
    }
    mg_raster moved;
    MG_TRY(move_old(both, &moved, both->fitting));
    mg_raster_replace(&both->pool, &both->rasters[MG_BEFORE], &moved);
    return MAPGEN_OK;
}

static mapgen_status overlay_table(mg_comparison *both, mg_table_id table)
{
    mg_overlay *overlay = &both->overlays[table];
    MG_TRY(measure(&both->pool, &overlay->fitted, &both->rasters[MG_BEFORE], both->maps[MG_BEFORE],
                   table, both->rows[MG_BEFORE].count[table]));
    for (int i = 0; i < both->face_overlaps.shares.count; i++) {
        mg_share share = both->face_overlaps.shares.at[i];
        int old_row = mg_row_of_face(both->maps[MG_BEFORE], table, share.a);
        int new_row = mg_row_of_face(both->maps[MG_AFTER], table, share.b);
        if (old_row != MG_NONE && new_row != MG_NONE) {
            MG_TRY(mg_tally_add(&both->pool, &overlay->tally, old_row, new_row, share.amount));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_overlay_maps(mg_comparison *both, mapgen_report *report)
{
    MG_TRY(fill(both, MG_BEFORE, report));
    MG_TRY(fill(both, MG_AFTER, report));
    if (mg_is_resized(both)) {
        MG_TRY(fit_sizes(both));
    }
    MG_TRY(mg_tally_overlaps(&both->pool, &both->face_overlaps, &both->rasters[MG_BEFORE],
                             &both->rasters[MG_AFTER]));
    for (mg_table_id table = 0; table < MG_TABLE_COUNT; table++) {
        if (mg_table_has_shape(&mg_tables[table])) {
            MG_TRY(overlay_table(both, table));
        }
    }
    return MAPGEN_OK;
}
