#include "picture/draw/pieces.h"

#include "base/hash.h"
#include "picture/draw/patterns.h"

/* What lies round a piece. */
typedef struct surroundings {
    double length, along_tiles;
    int only_piece; /* or MG_NONE if there are several */
    bool reaches_frame;
} surroundings;

typedef struct classifier {
    mg_drawn_pieces *pieces;
    const mapgen_map *map;
    mg_pool scratch;
    mg_hash sea_colors;
    bool has_open_sea;
} classifier;

static void measure_side(mg_drawn_piece *piece, const mg_mesh *mesh, mg_side side)
{
    mg_point from = mg_side_point(mesh, side, 0);
    for (int i = 1; i < mg_side_arc(mesh, side)->point_count; i++) {
        mg_point to = mg_side_point(mesh, side, i);
        piece->pixels += ((double)from.x + to.x) * (to.y - from.y) / 2;
        piece->box = mg_box_around(piece->box, mg_box_at(to));
        from = to;
    }
}

static mapgen_status measure_pieces(mg_pool *pool, classifier *work)
{
    const mg_mesh *mesh = &work->map->mesh;
    mg_drawn_pieces *pieces = work->pieces;
    int *piece_of_side;
    MG_TRY(MG_NEW(pool, pieces->at, pieces->count));
    MG_TRY(MG_NEW(&work->scratch, piece_of_side, 2 * mesh->arcs.count));
    for (int i = 0; i < pieces->count; i++) {
        pieces->at[i] = (mg_drawn_piece){.area = mg_map_area_of_piece(work->map, i),
                                         .box = {work->map->width, work->map->height, 0, 0}};
    }
    double unpainted = (double)work->map->width * work->map->height;
    for (mg_side side = 0; side < 2 * mesh->arcs.count; side++) {
        piece_of_side[side] = mg_side_piece(mesh, side);
        if (piece_of_side[side] != MG_NONE) {
            measure_side(&pieces->at[piece_of_side[side]], mesh, side);
        }
    }
    for (int i = 0; i < pieces->count; i++) {
        unpainted -= mg_mesh_face(mesh, i) == MG_NONE ? 0 : pieces->at[i].pixels;
    }
    pieces->unpainted = (mg_drawn_piece){.area = MG_NONE, .pixels = unpainted};
    return mg_buckets_fill(pool, &pieces->sides, piece_of_side, 2 * mesh->arcs.count,
                           pieces->count);
}

/* ---- Surfaces ---- */

double mg_side_length(const mg_mesh *mesh, mg_side side)
{
    double length = 0;
    for (int i = 1; i < mg_side_arc(mesh, side)->point_count; i++) {
        mg_point from = mg_side_point(mesh, side, i - 1);
        mg_point to = mg_side_point(mesh, side, i);
        length += hypot(to.x - from.x, to.y - from.y);
    }
    return length;
}

static surroundings look_round(const mg_drawn_pieces *pieces, int index)
{
    const mapgen_map *map = pieces->map;
    const mg_drawn_piece *piece = &pieces->at[index];
    surroundings found = {.only_piece = MG_NONE,
                          .reaches_frame = piece->box.left == 0 || piece->box.top == 0 ||
                                           piece->box.right == map->width ||
                                           piece->box.bottom == map->height};
    for (int i = pieces->sides.starts[index]; i < pieces->sides.starts[index + 1]; i++) {
        mg_side side = pieces->sides.items[i];
        int other = mg_side_piece(&map->mesh, mg_side_opposite(side));
        double length = mg_side_length(&map->mesh, side);
        found.only_piece = found.length == 0 || other == found.only_piece ? other : MG_NONE;
        found.length += length;
        found.along_tiles += mg_face_is_tile(map, mg_area_across(map, side)) ? length : 0;
    }
    return found;
}

/* Such as a dot that the painter put on a center, which would pass for a second one. */
static bool is_speck(const mg_drawn_pieces *pieces, int index, const surroundings *round)
{
    const double most_pixels = 64;
    const double most_of_tile = 0.05;
    double pixels = pieces->at[index].pixels;
    return round->only_piece != MG_NONE && round->along_tiles > 0 && pixels <= most_pixels &&
           pixels <= most_of_tile * pieces->at[round->only_piece].pixels;
}

/* White stands for unpainted ground, unless the map has some of that, or was made from geography,
 * whose lakes are seas. Among seas it is also used for islands and for the margin. */
static mg_surface surface_of_scenery(const classifier *work, int face, const surroundings *round)
{
    const mapgen_map *map = work->map;
    mg_color color = mg_color_or(map->scenery.at[face - map->areas.count], MG_NO_COLOR);
    if (mg_hash_get(&work->sea_colors, color) != MG_NONE) {
        return MG_SURFACE_LAKE;
    }
    if (color != MG_WHITE || work->pieces->unpainted.pixels > 0 || map->georeference.crs) {
        return MG_SURFACE_SCENERY;
    }
    if (!work->has_open_sea) {
        return work->pieces->unpainted.surface;
    }
    return round->along_tiles > round->length / 2 ? MG_SURFACE_LAKE : MG_SURFACE_SCENERY;
}

static void draw_as_area(mg_drawn_piece *piece, const mapgen_map *map, int index)
{
    const mg_area *area = &map->areas.at[index];
    mg_surface water = area->impassable ? MG_SURFACE_LAKE : MG_SURFACE_SEA;
    piece->area = index;
    piece->surface = area->kind == MG_SEA ? water : MG_SURFACE_LAND;
    piece->is_hatched = area->kind == MG_TILE && area->impassable;
}

static void choose_surface(const classifier *work, int index)
{
    mg_drawn_piece *piece = &work->pieces->at[index];
    int face = mg_mesh_face(&work->map->mesh, index);
    if (piece->area != MG_NONE) {
        draw_as_area(piece, work->map, piece->area);
        return;
    }
    if (face == MG_NONE) {
        piece->surface = work->pieces->unpainted.surface;
        return;
    }
    surroundings round = look_round(work->pieces, index);
    if (is_speck(work->pieces, index, &round)) {
        draw_as_area(piece, work->map, work->pieces->at[round.only_piece].area);
        return;
    }
    piece->surface = surface_of_scenery(work, face, &round);
    /* Scenery at the frame is what lies beyond the board, and needs no warning. */
    piece->is_hatched = piece->surface == MG_SURFACE_SCENERY && !round.reaches_frame;
}

static mapgen_status choose_surfaces(classifier *work, bool is_unpainted_water)
{
    for (int i = 0; i < work->map->areas.count; i++) {
        const mg_area *area = &work->map->areas.at[i];
        mg_color color = area->kind == MG_SEA ? mg_color_or(area->color, MG_NO_COLOR) : MG_NO_COLOR;
        work->has_open_sea |= mg_is_open_sea(work->map, i);
        /* Black and white are scenery's own colours, whatever else has them. */
        if (color != MG_NO_COLOR && color != MG_WHITE && color != MG_BLACK) {
            MG_TRY(mg_hash_put(&work->scratch, &work->sea_colors, color, i));
        }
    }
    mg_surface water = work->has_open_sea ? MG_SURFACE_LAKE : MG_SURFACE_SEA;
    work->pieces->unpainted.surface = is_unpainted_water ? water : MG_SURFACE_UNPAINTED;
    for (int i = 0; i < work->pieces->count; i++) {
        choose_surface(work, i);
    }
    return MAPGEN_OK;
}

/* ---- Ranks ---- */

typedef struct sized_piece {
    int area, index;
    double pixels;
} sized_piece;

static int compare_pieces(const void *first, const void *second)
{
    const sized_piece *p = first;
    const sized_piece *q = second;
    if (p->area != q->area) {
        return MG_COMPARE(p->area, q->area);
    }
    return p->pixels != q->pixels ? MG_COMPARE(q->pixels, p->pixels)
                                  : MG_COMPARE(p->index, q->index);
}

/* `met_by` holds, for each area, the latest area that was found to touch it. */
static bool shows_new_move(const mg_drawn_pieces *pieces, sized_piece piece, int *met_by)
{
    const mapgen_map *map = pieces->map;
    bool is_new = false;
    for (int i = pieces->sides.starts[piece.index]; i < pieces->sides.starts[piece.index + 1];
         i++) {
        int other = mg_area_across(map, pieces->sides.items[i]);
        if (other != MG_NONE && met_by[other] != piece.area) {
            met_by[other] = piece.area;
            is_new = is_new || mg_map_way_between(map, MG_ARMY, piece.area, other) ||
                     mg_map_way_between(map, MG_NAVY, piece.area, other);
        }
    }
    return is_new;
}

static mapgen_status rank_pieces(classifier *work)
{
    const double least_of_main = 0.25;
    MG_ARRAY(sized_piece) order = {0};
    int *met_by;
    MG_TRY(mg_new_indexes(&work->scratch, &met_by, work->map->areas.count));
    for (int i = 0; i < work->pieces->count; i++) {
        sized_piece piece = {mg_map_area_of_piece(work->map, i), i, work->pieces->at[i].pixels};
        MG_TRY(piece.area == MG_NONE ? MAPGEN_OK : MG_PUSH(&work->scratch, &order, piece));
    }
    MG_SORT(&order, compare_pieces);
    for (int i = 0, largest = 0; i < order.count; i++) {
        mg_drawn_piece *piece = &work->pieces->at[order.at[i].index];
        largest = order.at[i].area == order.at[largest].area ? largest : i;
        if (shows_new_move(work->pieces, order.at[i], met_by) || i == largest) {
            piece->rank = i == largest ? MG_MAIN_PIECE : MG_JOINING_PIECE;
        } else if (piece->pixels >= least_of_main * order.at[largest].pixels) {
            piece->rank = MG_LARGE_PIECE;
        }
    }
    return MAPGEN_OK;
}

static mapgen_status classify(mg_pool *pool, classifier *work, bool is_unpainted_water)
{
    MG_TRY(measure_pieces(pool, work));
    MG_TRY(choose_surfaces(work, is_unpainted_water));
    return rank_pieces(work);
}

mapgen_status mg_drawn_pieces_make(mg_pool *pool, mg_drawn_pieces *pieces, const mapgen_map *map,
                                   bool is_unpainted_water)
{
    *pieces = (mg_drawn_pieces){.map = map, .count = map->mesh.face_of_piece.count};
    classifier work = {.pieces = pieces, .map = map};
    mapgen_status status = classify(pool, &work, is_unpainted_water);
    mg_pool_clear(&work.scratch);
    return status;
}

/* ---- Middles ---- */

static mapgen_status outline_piece(mg_pool *pool, mg_paths *outline, const mg_drawn_pieces *pieces,
                                   int piece)
{
    const mg_mesh *mesh = &pieces->map->mesh;
    for (int i = pieces->sides.starts[piece]; i < pieces->sides.starts[piece + 1]; i++) {
        mg_side side = pieces->sides.items[i];
        for (int k = 0; k < mg_side_arc(mesh, side)->point_count; k++) {
            mg_point corner = mg_side_point(mesh, side, k);
            mg_place place = {corner.x, corner.y};
            MG_TRY(k == 0 ? mg_paths_start(pool, outline, place)
                          : mg_paths_extend(pool, outline, place));
        }
    }
    return MAPGEN_OK;
}

/* The middle of a level chord that is long, and far from the top and the bottom. */
static mapgen_status find_middle(mg_pool *pool, const mg_drawn_pieces *pieces, int index,
                                 mg_place *middle)
{
    const double rows = 12;
    const mg_drawn_piece *piece = &pieces->at[index];
    mg_paths outline = {0};
    mg_chords chords = {0};
    MG_TRY(outline_piece(pool, &outline, pieces, index));
    MG_TRY(mg_cut_chords(pool, &chords, &outline, 0,
                         fmax(piece->box.bottom - piece->box.top, 1) / rows));
    double best = 0;
    *middle = (mg_place){piece->box.left, piece->box.top};
    for (int i = 0; i < chords.count; i++) {
        mg_chord chord = chords.at[i];
        double depth = fmin(chord.from.y - piece->box.top, piece->box.bottom - chord.from.y);
        double merit = (chord.to.x - chord.from.x) * sqrt(fmax(depth, 0));
        if (merit > best) {
            best = merit;
            *middle = mg_between(chord.from, chord.to, 0.5);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_piece_middle(const mg_drawn_pieces *pieces, int piece, mg_place *middle)
{
    mg_pool scratch = {0};
    mapgen_status status = find_middle(&scratch, pieces, piece, middle);
    mg_pool_clear(&scratch);
    return status;
}
