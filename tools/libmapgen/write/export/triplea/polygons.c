/* polygons.txt. TripleA's polygons have no holes, but it fills and picks by the even-odd rule, so a
 * hole can hang from its shell by a slit of no width. TripleA draws that slit as a line. A sea
 * needs none for its islands, since seas are not filled and land wins a click. */
#include "base/sets.h"
#include "base/write.h"
#include "write/export/triplea/triplea.h"

#include <stdlib.h>

enum {
    MANY_SEAS = -2,
    MOST_TRIES = 2000 /* to shorten one slit */
};

typedef struct corner {
    mg_point at;
    int ring; /* among those that are kept */
    int next;
} corner;

typedef struct ranked {
    mg_point at;
    int corner;
} ranked;

typedef struct tracer {
    mg_export *job;
    const mg_mesh *mesh;
    const mg_outlines *outlines;
    int *masses;      /* sets of pieces that are no sea */
    int *sea_pieces;  /* by root of a mass: the one that it touches, MG_NONE or MANY_SEAS */
    int *side_counts; /* by piece */
    int speck_size;
    mg_cases filled;
    MG_ARRAY(corner) corners;
    MG_ARRAY(ranked) from_top;
    mg_ints is_joined; /* by ring */
} tracer;

static bool is_land(const tracer *work, int piece)
{
    int area = mg_map_area_of_piece(work->job->map, piece);
    return piece != MG_NONE && (area == MG_NONE || work->job->map->areas.at[area].kind != MG_SEA);
}

static mapgen_status find_masses(tracer *work)
{
    const mg_mesh *mesh = work->mesh;
    MG_TRY(mg_sets_new(work->job->pool, &work->masses, mesh->face_of_piece.count));
    MG_TRY(mg_new_indexes(work->job->pool, &work->sea_pieces, mesh->face_of_piece.count));
    MG_TRY(MG_NEW(work->job->pool, work->side_counts, mesh->face_of_piece.count));
    for (int i = 0; i < mesh->arcs.count; i++) {
        if (is_land(work, mesh->arcs.at[i].left) && is_land(work, mesh->arcs.at[i].right)) {
            mg_sets_join(work->masses, mesh->arcs.at[i].left, mesh->arcs.at[i].right);
        }
    }
    for (mg_side side = 0; side < 2 * mesh->arcs.count; side++) {
        int piece = mg_side_piece(mesh, side);
        int across = mg_side_piece(mesh, mg_side_opposite(side));
        if (piece != MG_NONE) {
            work->side_counts[piece]++;
        }
        if (is_land(work, piece) && !is_land(work, across)) {
            int *sea = &work->sea_pieces[mg_sets_root(work->masses, piece)];
            /* Unpainted space does not separate anything, so any sea may lie beyond it. */
            *sea = across != MG_NONE && (*sea == MG_NONE || *sea == across) ? across : MANY_SEAS;
        }
    }
    return MAPGEN_OK;
}

/* Whether the ring is a hole in a sea with nothing but land in it. */
static bool holds_only_islands(const tracer *work, int ring)
{
    mg_span sides = work->outlines->rings.at[ring];
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        mg_side side = work->outlines->sides.at[i];
        int across = mg_side_piece(work->mesh, mg_side_opposite(side));
        if (!is_land(work, across) || work->sea_pieces[mg_sets_root(work->masses, across)] !=
                                          mg_side_piece(work->mesh, side)) {
            return false;
        }
    }
    return true;
}

/* Whether the ring is a hole with only a speck of scenery in it, such as a painted city. Its slit
 * would show more than it does. */
static bool holds_only_a_speck(const tracer *work, int ring)
{
    mg_side side = work->outlines->sides.at[work->outlines->rings.at[ring].first];
    int across = mg_side_piece(work->mesh, mg_side_opposite(side));
    if (across == MG_NONE || mg_map_area_of_piece(work->job->map, across) != MG_NONE ||
        work->side_counts[across] > 1 || work->outlines->rings.at[ring].count > 1) {
        return false;
    }
    mg_point first = mg_side_point(work->mesh, side, 0);
    for (int i = 1; i < mg_side_arc(work->mesh, side)->point_count; i++) {
        mg_point point = mg_side_point(work->mesh, side, i);
        if (mg_max(abs(point.x - first.x), abs(point.y - first.y)) > work->speck_size) {
            return false;
        }
    }
    return true;
}

static mapgen_status add_ring(tracer *work, int ring)
{
    mg_pool *pool = work->job->pool;
    MG_TRY(mg_rows_trace_ring(&work->job->rows, work->outlines, ring));
    mg_points points = work->job->rows.ring;
    int first = work->corners.count;
    int count = points.count - 1;
    for (int i = 0; i < count; i++) {
        corner added = {points.at[i], work->is_joined.count, first + (i + 1) % count};
        MG_TRY(MG_PUSH(pool, &work->corners, added));
        MG_TRY(MG_PUSH(pool, &work->from_top, (ranked){points.at[i], first + i}));
    }
    return MG_PUSH(pool, &work->is_joined, first == 0);
}

static mapgen_status add_hole(tracer *work, int ring)
{
    if (holds_only_islands(work, ring)) {
        return MAPGEN_OK;
    }
    if (!holds_only_a_speck(work, ring)) {
        return add_ring(work, ring);
    }
    mg_side side = work->outlines->sides.at[work->outlines->rings.at[ring].first];
    mg_point at = mg_side_point(work->mesh, side, 0);
    return mg_cases_add(work->job, &work->filled, "at %d,%d", at.x, at.y);
}

static int compare_ranked(const void *first, const void *second)
{
    const ranked *a = first;
    const ranked *b = second;
    int order = mg_point_compare(a->at, b->at);
    return order ? order : MG_COMPARE(a->corner, b->corner);
}

/* The nearest corner above the rank-th. Its ring has been joined already. */
static int nearest_above(const tracer *work, int rank)
{
    mg_point from = work->from_top.at[rank].at;
    int64_t least = INT64_MAX;
    int nearest = 0;
    for (int i = rank - 1; i >= 0 && i >= rank - MOST_TRIES; i--) {
        int64_t across = work->from_top.at[i].at.x - from.x;
        int64_t up = work->from_top.at[i].at.y - from.y;
        if (up * up >= least) {
            break;
        }
        if (across * across + up * up < least) {
            least = across * across + up * up;
            nearest = work->from_top.at[i].corner;
        }
    }
    return nearest;
}

/* Goes from `outer` to `inner`, round its ring, and back the same way. */
static mapgen_status cut_slit(tracer *work, int outer, int inner)
{
    MG_TRY(MG_RESERVE(work->job->pool, &work->corners, 2));
    corner *corners = work->corners.at;
    int way_in = work->corners.count++;
    int way_out = work->corners.count++;
    corners[way_in] = corners[inner];
    corners[way_out] = corners[outer];
    corners[outer].next = way_in;
    corners[inner].next = way_out;
    return MAPGEN_OK;
}

static mapgen_status join_holes(tracer *work)
{
    MG_SORT(&work->from_top, compare_ranked);
    for (int rank = 0; rank < work->from_top.count; rank++) {
        int top = work->from_top.at[rank].corner;
        int *is_joined = &work->is_joined.at[work->corners.at[top].ring];
        if (!*is_joined) {
            *is_joined = true;
            MG_TRY(cut_slit(work, nearest_above(work, rank), top));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status put_polygon(tracer *work, FILE *file, mg_span rings)
{
    work->corners.count = work->from_top.count = work->is_joined.count = 0;
    for (int ring = rings.first; ring < rings.first + rings.count; ring++) {
        MG_TRY(ring == rings.first ? add_ring(work, ring) : add_hole(work, ring));
    }
    MG_TRY(work->is_joined.count > 1 ? join_holes(work) : MAPGEN_OK);
    fputs(" <", file);
    for (int i = 0, at = 0; i < work->corners.count; i++, at = work->corners.at[at].next) {
        fputs(" (", file);
        mg_write_decimal(file, work->corners.at[at].at.x, 0);
        putc(',', file);
        mg_write_decimal(file, work->corners.at[at].at.y, 0);
        putc(')', file);
    }
    fputs(" >", file);
    return MAPGEN_OK;
}

mapgen_status mg_triplea_polygons(const mg_triplea *game)
{
    const mapgen_map *map = game->map;
    tracer work = {.job = game->job,
                   .mesh = &map->mesh,
                   .outlines = &map->face_outlines,
                   .speck_size = game->unit_size};
    mg_cases slit = {0};
    FILE *file;
    MG_TRY(mg_export_open(game->job, "polygons.txt", &file));
    MG_TRY(find_masses(&work));
    for (int area = 0; area < map->areas.count; area++) {
        mg_span polygons = work.outlines->shapes.at[area];
        bool has_slit = false;
        fputs(game->territories[area], file);
        for (int i = polygons.first; i < polygons.first + polygons.count; i++) {
            MG_TRY(put_polygon(&work, file, work.outlines->polygons.at[i]));
            has_slit |= work.is_joined.count > 1;
        }
        putc('\n', file);
        MG_TRY(has_slit ? mg_cases_add(game->job, &slit, "%s", game->territories[area])
                        : MAPGEN_OK);
    }
    MG_TRY(mg_cases_report(game->job, &work.filled, MG_NOTE("lost-shapes"),
                           "small patches of scenery inside a tile are filled in",
                           "Paint one larger to keep it."));
    return mg_cases_report(game->job, &slit, MG_NOTE("slit-holes"),
                           "TripleA will draw a thin line to each hole of these",
                           "What lies in a hole is still drawn and picked as it should be.");
}
