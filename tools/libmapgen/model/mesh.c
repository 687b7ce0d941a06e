#define _GNU_SOURCE /* for qsort_r */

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

static int compare_arcs(const void *first, const void *second, void *context)
{
    const mg_mesh *mesh = context;
    const mg_point *a = mesh->points.at + ((const mg_arc *)first)->first_point;
    const mg_point *b = mesh->points.at + ((const mg_arc *)second)->first_point;
    int order = mg_point_compare(a[0], b[0]);
    return order ? order : mg_point_compare(a[1], b[1]);
}

void mg_mesh_put_in_order(mg_mesh *mesh)
{
    for (int i = 0; i < mesh->arcs.count; i++) {
        if (compare_sides(mesh, 2 * i, 2 * i + 1) > 0) {
            turn_round(mesh, &mesh->arcs.at[i]);
        }
    }
    if (mesh->arcs.count > 1) {
        qsort_r(mesh->arcs.at, (size_t)mesh->arcs.count, sizeof(mg_arc), compare_arcs, mesh);
    }
}
