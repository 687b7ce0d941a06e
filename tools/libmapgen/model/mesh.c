#include "model/mesh.h"

#include <stdlib.h>

int mg_side_steps(const mg_mesh *mesh, mg_side side)
{
    const mg_arc *arc = mg_side_arc(mesh, side);
    const mg_point *points = mesh->points.at + arc->first_point;
    int steps = 0;
    for (int i = 1; i < arc->point_count; i++) {
        steps += abs(points[i].x - points[i - 1].x) + abs(points[i].y - points[i - 1].y);
    }
    return steps;
}

/* By the first two points, which no two sides share. */
static int compare_sides(const mg_mesh *mesh, mg_side a, mg_side b)
{
    int order = mg_point_compare(mg_side_point(mesh, a, 0), mg_side_point(mesh, b, 0));
    return order ? order : mg_point_compare(mg_side_point(mesh, a, 1), mg_side_point(mesh, b, 1));
}

void mg_reverse_points(mg_point *points, int count)
{
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        mg_point kept = points[i];
        points[i] = points[j];
        points[j] = kept;
    }
}

static void turn_round(mg_mesh *mesh, mg_arc *arc)
{
    mg_reverse_points(mesh->points.at + arc->first_point, arc->point_count);
    *arc = (mg_arc){arc->right, arc->left, arc->to, arc->from, arc->first_point, arc->point_count};
}

typedef struct sortable_arc {
    mg_point first, second;
    mg_arc arc;
} sortable_arc;

static int compare_arcs(const void *one, const void *other)
{
    const sortable_arc *a = one;
    const sortable_arc *b = other;
    int order = mg_point_compare(a->first, b->first);
    return order ? order : mg_point_compare(a->second, b->second);
}

mapgen_status mg_mesh_put_in_order(mg_mesh *mesh)
{
    mg_pool scratch = {0};
    sortable_arc *sorted;
    MG_TRY(MG_NEW(&scratch, sorted, mesh->arcs.count));
    for (int i = 0; i < mesh->arcs.count; i++) {
        mg_arc *arc = &mesh->arcs.at[i];
        if (compare_sides(mesh, 2 * i, 2 * i + 1) > 0) {
            turn_round(mesh, arc);
        }
        const mg_point *points = mesh->points.at + arc->first_point;
        sorted[i] = (sortable_arc){points[0], points[1], *arc};
    }
    mg_sort(sorted, mesh->arcs.count, sizeof *sorted, compare_arcs);
    for (int i = 0; i < mesh->arcs.count; i++) {
        mesh->arcs.at[i] = sorted[i].arc;
    }
    mg_pool_clear(&scratch);
    return MAPGEN_OK;
}
