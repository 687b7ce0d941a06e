#include "inspect/check/measures.h"

#include "base/sets.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

static const mg_box no_box = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};

mg_box mg_box_beside(const mapgen_map *map, mg_box box, mg_box other)
{
    int twice_apart = box.left + box.right - other.left - other.right;
    if (map->wrap && abs(twice_apart) > map->width) {
        int shift = twice_apart > 0 ? -map->width : map->width;
        box.left += shift;
        box.right += shift;
    }
    return box;
}

mg_point mg_pixel_at_corner(const mapgen_map *map, mg_point corner)
{
    return (mg_point){mg_min(corner.x, map->width - 1), mg_min(corner.y, map->height - 1)};
}

const mg_contact *mg_longest_contact(const mg_measures *measures, int a, int b)
{
    int contact = mg_hash_get(&measures->longest_contact, mg_unordered_key(a, b));
    return contact == MG_NONE ? NULL : &measures->contacts.at[contact];
}

typedef struct measurer {
    mg_pool *pool;
    mg_measures *measures;
    const mapgen_map *map;
    int *piece_at_edge[2]; /* by row, at the left edge and at the right */
} measurer;

static mapgen_status add_contact(measurer *state, int piece, int other, int arc, int length,
                                 mg_point middle)
{
    mg_measures *measures = state->measures;
    int a = mg_map_area_of_piece(state->map, piece);
    int b = mg_map_area_of_piece(state->map, other);
    if (a == MG_NONE || b == MG_NONE || a == b) {
        return MAPGEN_OK;
    }
    const mg_contact *longest = mg_longest_contact(measures, a, b);
    if (!longest || length > longest->length) {
        MG_TRY(mg_hash_put(state->pool, &measures->longest_contact, mg_unordered_key(a, b),
                           measures->contacts.count));
    }
    return MG_PUSH(state->pool, &measures->contacts,
                   (mg_contact){{piece, other}, {a, b}, arc, length, middle});
}

static void add_to_piece(mg_measures *measures, int piece, const mg_piece_size *share, int sign)
{
    if (piece != MG_NONE) {
        mg_piece_size *size = &measures->sizes[piece];
        size->box = mg_box_around(size->box, share->box);
        size->pixels += sign * share->pixels;
        size->perimeter += share->perimeter;
        size->edge = share->edge;
    }
}

static void note_if_on_edge(measurer *state, const mg_arc *arc, mg_point from, mg_point to)
{
    if (from.x == to.x && (from.x == 0 || from.x == state->map->width)) {
        for (int y = mg_min(from.y, to.y); y < mg_max(from.y, to.y); y++) {
            state->piece_at_edge[from.x != 0][y] = mg_max(arc->left, arc->right);
        }
    }
}

static mapgen_status measure_arc(measurer *state, const mg_arc *arc)
{
    const mg_point *points = state->map->mesh.points.at + arc->first_point;
    mg_piece_size share = {.box = mg_box_at(*points)};
    int64_t twice_pixels = 0;
    int length = 0;
    for (int i = 1; i < arc->point_count; i++) {
        mg_point from = points[i - 1];
        mg_point to = points[i];
        share.box = mg_box_around(share.box, mg_box_at(to));
        twice_pixels += (int64_t)from.x * to.y - (int64_t)to.x * from.y;
        length += abs(to.x - from.x) + abs(to.y - from.y);
        note_if_on_edge(state, arc, from, to);
    }
    const mg_point *middle = &points[(arc->point_count - 1) / 2];
    share.edge = mg_pixel_at_corner(
        state->map, (mg_point){(middle[0].x + middle[1].x) / 2, (middle[0].y + middle[1].y) / 2});
    share.pixels = (double)twice_pixels / 2;
    share.perimeter = length;
    add_to_piece(state->measures, arc->right, &share, 1);
    add_to_piece(state->measures, arc->left, &share, -1);
    int index = (int)(arc - state->map->mesh.arcs.at);
    return add_contact(state, arc->left, arc->right, index, length, share.edge);
}

static mapgen_status sew_seam(measurer *state, int *wholes)
{
    const mapgen_map *map = state->map;
    const int *left = state->piece_at_edge[0];
    const int *right = state->piece_at_edge[1];
    for (int top = 0, end = 0; top < map->height; top = end) {
        while (end < map->height && left[end] == left[top] && right[end] == right[top]) {
            end++;
        }
        MG_TRY(add_contact(state, left[top], right[top], MG_NONE, end - top,
                           (mg_point){0, (top + end) / 2}));
        if (left[top] != MG_NONE &&
            mg_mesh_face(&map->mesh, left[top]) == mg_mesh_face(&map->mesh, right[top])) {
            mg_sets_join(wholes, left[top], right[top]);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status group_pieces(measurer *state, int *wholes)
{
    mg_measures *measures = state->measures;
    const mapgen_map *map = state->map;
    int count = map->mesh.face_of_piece.count;
    int *area_of_piece;
    MG_TRY(MG_NEW(state->pool, area_of_piece, count));
    MG_TRY(mg_new_indexes(state->pool, &measures->largest_piece, map->areas.count));
    for (int i = 0; i < count; i++) {
        measures->sizes[i].whole = mg_sets_root(wholes, i);
        area_of_piece[i] = mg_map_area_of_piece(map, i);
        if (area_of_piece[i] == MG_NONE) {
            continue;
        }
        int *largest = &measures->largest_piece[area_of_piece[i]];
        if (*largest == MG_NONE || measures->sizes[i].pixels > measures->sizes[*largest].pixels) {
            *largest = i;
        }
    }
    return mg_buckets_fill(state->pool, &measures->pieces_by_area, area_of_piece, count,
                           map->areas.count);
}

static mapgen_status box_areas(measurer *state)
{
    mg_measures *measures = state->measures;
    const mg_buckets *pieces = &measures->pieces_by_area;
    MG_TRY(MG_NEW(state->pool, measures->boxes, state->map->areas.count));
    for (int area = 0; area < state->map->areas.count; area++) {
        measures->boxes[area] = measures->sizes[measures->largest_piece[area]].box;
        mg_box largest = measures->boxes[area];
        for (int i = pieces->starts[area]; i < pieces->starts[area + 1]; i++) {
            mg_box box = mg_box_beside(state->map, measures->sizes[pieces->items[i]].box, largest);
            measures->boxes[area] = mg_box_around(measures->boxes[area], box);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_measure_map(mg_pool *pool, mg_measures *measures, const mapgen_map *map)
{
    *measures = (mg_measures){0};
    measurer state = {.pool = pool, .measures = measures, .map = map};
    int piece_count = map->mesh.face_of_piece.count;
    int *wholes;
    MG_TRY(mg_sets_new(pool, &wholes, piece_count));
    MG_TRY(mg_new_indexes(pool, &state.piece_at_edge[0], map->height));
    MG_TRY(mg_new_indexes(pool, &state.piece_at_edge[1], map->height));
    MG_TRY(MG_NEW(pool, measures->sizes, piece_count));
    for (int i = 0; i < piece_count; i++) {
        measures->sizes[i].box = no_box;
    }
    for (int i = 0; i < map->mesh.arcs.count; i++) {
        MG_TRY(measure_arc(&state, &map->mesh.arcs.at[i]));
    }
    if (map->wrap) {
        MG_TRY(sew_seam(&state, wholes));
    }
    MG_TRY(group_pieces(&state, wholes));
    MG_TRY(box_areas(&state));
    int64_t median;
    MG_TRY(mg_map_median_tile(map, 0, &median));
    measures->usual_width = sqrt((double)median);
    return MAPGEN_OK;
}
