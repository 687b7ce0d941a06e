#include "model/crossings.h"

#include <stdlib.h>

/* In a painted map, each crossing starts a run of the tile layer or of the sea layer, or ends a
 * row. */
static const int64_t most_crossings = 2 * (int64_t)MAPGEN_MAX_RUNS + MAPGEN_MAX_SIDE;

static double x_at(const mg_mesh *mesh, int line, double y)
{
    mg_point from = mesh->points.at[line];
    mg_point to = mesh->points.at[line + 1];
    return from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
}

static int64_t count_crossings(const mg_mesh *mesh)
{
    int64_t count = 0;
    for (int i = 0; i < mesh->arcs.count; i++) {
        const mg_point *points = mesh->points.at + mesh->arcs.at[i].first_point;
        for (int j = 1; j < mesh->arcs.at[i].point_count; j++) {
            count += abs(points[j].y - points[j - 1].y);
        }
    }
    return count;
}

/* Until `crossings->at` is allocated, this only counts each row's crossings. After that it fills
 * each row from its end, which leaves `row_starts` at the starts. */
static void add_line(mg_crossings *crossings, const mg_arc *arc, int line)
{
    const mg_mesh *mesh = crossings->mesh;
    int from = mesh->points.at[line].y;
    int to = mesh->points.at[line + 1].y;
    /* An arc that runs down the screen has its own left side at the greater x. */
    int face = mg_mesh_face(mesh, to > from ? arc->left : arc->right);
    for (int y = mg_min(from, to); y < mg_max(from, to); y++) {
        if (crossings->at) {
            int slot = --crossings->row_starts[y];
            crossings->at[slot] = (mg_crossing){x_at(mesh, line, y + 0.5), line, face};
        } else {
            crossings->row_starts[y]++;
        }
    }
}

static void add_lines(mg_crossings *crossings)
{
    for (int i = 0; i < crossings->mesh->arcs.count; i++) {
        const mg_arc *arc = &crossings->mesh->arcs.at[i];
        for (int j = 0; j < arc->point_count - 1; j++) {
            add_line(crossings, arc, arc->first_point + j);
        }
    }
}

static int compare_crossings(const void *one, const void *other)
{
    const mg_crossing *a = one;
    const mg_crossing *b = other;
    return a->x != b->x ? MG_COMPARE(a->x, b->x) : MG_COMPARE(a->face_after, b->face_after);
}

mapgen_status mg_crossings_make(mg_pool *pool, mg_crossings *crossings, const mapgen_map *map,
                                mapgen_report *report)
{
    int64_t count = count_crossings(&map->mesh);
    if (count > most_crossings) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "too-intricate",
                       "%s: has more borders than any painted map can. Build it from its layers.",
                       map->name);
    }
    int *starts;
    MG_TRY(MG_NEW(pool, starts, map->height + 1));
    *crossings = (mg_crossings){.mesh = &map->mesh, .row_starts = starts};
    add_lines(crossings);
    for (int y = 0; y < map->height; y++) {
        starts[y + 1] += starts[y];
    }
    MG_TRY(MG_NEW(pool, crossings->at, count));
    add_lines(crossings);
    for (int y = 0; y < map->height; y++) {
        mg_sort(crossings->at + starts[y], starts[y + 1] - starts[y], sizeof(mg_crossing),
                compare_crossings);
    }
    return MAPGEN_OK;
}

int mg_crossings_face_at(const mg_crossings *crossings, mg_place place)
{
    int face = MG_NONE;
    int low = crossings->row_starts[(int)place.y];
    int high = crossings->row_starts[(int)place.y + 1];
    while (low < high) {
        int middle = low + (high - low) / 2;
        const mg_crossing *crossing = &crossings->at[middle];
        if (x_at(crossings->mesh, crossing->line, place.y) <= place.x) {
            face = crossing->face_after;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return face;
}
