#include "model/smooth/curves.h"
#include "write/layout/layout.h"

typedef struct found_line {
    int a, b;
    mg_span points;
} found_line;

typedef struct tracer {
    mg_pool *pool;
    mg_pool scratch;
    mg_border_lines *result;
    const mapgen_map *map;
    const mg_mesh *mesh;
    int scale;
    MG_ARRAY(found_line) found;
    int *left_areas, *right_areas; /* by row of pixels: what lies at each side of the frame */
} tracer;

/* Whether the line between two areas is told as `a` sees it. Either may be MG_NONE. */
static bool comes_first(int a, int b)
{
    return a != MG_NONE && (b == MG_NONE || a < b);
}

static mapgen_status start_line(tracer *work, int a, int b, mg_point at)
{
    mg_span points = {work->result->points.count, 1};
    MG_TRY(MG_PUSH(work->pool, &work->result->points, at));
    return MG_PUSH(&work->scratch, &work->found, (found_line){a, b, points});
}

static mapgen_status extend_line(tracer *work, mg_point to)
{
    work->found.at[work->found.count - 1].points.count++;
    return MG_PUSH(work->pool, &work->result->points, to);
}

static void note_frame(const tracer *work, int area, mg_point from, mg_point to)
{
    int *areas = from.x == 0 ? work->left_areas : work->right_areas;
    for (int y = mg_min(from.y, to.y) / work->scale; y < mg_max(from.y, to.y) / work->scale; y++) {
        areas[y] = area;
    }
}

static mapgen_status trace_side(tracer *work, mg_side side)
{
    const mapgen_map *map = work->map;
    int a = mg_map_area_of_piece(map, mg_side_piece(work->mesh, side));
    int b = mg_map_area_of_piece(map, mg_side_piece(work->mesh, mg_side_opposite(side)));
    bool is_open = false;
    for (int i = 1; comes_first(a, b) && i < mg_side_arc(work->mesh, side)->point_count; i++) {
        mg_point from = mg_side_point(work->mesh, side, i - 1);
        mg_point to = mg_side_point(work->mesh, side, i);
        if (mg_along_frame(map->width * work->scale, map->height * work->scale,
                           (mg_place){from.x, from.y}, (mg_place){to.x, to.y})) {
            note_frame(work, a, from, to);
            is_open = false;
            continue;
        }
        MG_TRY(is_open ? MAPGEN_OK : start_line(work, a, b, from));
        MG_TRY(extend_line(work, to));
        is_open = true;
    }
    return MAPGEN_OK;
}

/* The line lies at the side of the frame where its first area is. */
static mapgen_status add_seam_line(tracer *work, int top, int bottom)
{
    int left = work->left_areas[top];
    int right = work->right_areas[top];
    int scale = work->scale;
    if (comes_first(left, right)) {
        MG_TRY(start_line(work, left, right, (mg_point){0, bottom * scale}));
        return extend_line(work, (mg_point){0, top * scale});
    }
    if (comes_first(right, left)) {
        MG_TRY(start_line(work, right, left, (mg_point){work->map->width * scale, top * scale}));
        return extend_line(work, (mg_point){work->map->width * scale, bottom * scale});
    }
    return MAPGEN_OK;
}

static mapgen_status trace_seam(tracer *work)
{
    for (int top = 0, y = 1; y <= work->map->height; y++) {
        if (y == work->map->height || work->left_areas[y] != work->left_areas[top] ||
            work->right_areas[y] != work->right_areas[top]) {
            MG_TRY(add_seam_line(work, top, y));
            top = y;
        }
    }
    return MAPGEN_OK;
}

static int compare_lines(const void *first, const void *second)
{
    const found_line *p = first;
    const found_line *q = second;
    if (p->a != q->a) {
        return MG_COMPARE(p->a, q->a);
    }
    return p->b != q->b ? MG_COMPARE(p->b, q->b) : MG_COMPARE(p->points.first, q->points.first);
}

/* The tiles come before the seas. */
static mapgen_border_kind kind_of(const mapgen_map *map, int a, int b)
{
    if (b == MG_NONE) {
        return MAPGEN_BORDER_EDGE;
    }
    if (mg_face_is_tile(map, b)) {
        return MAPGEN_BORDER_LAND;
    }
    return mg_face_is_tile(map, a) ? MAPGEN_BORDER_SHORE : MAPGEN_BORDER_SEA;
}

static mapgen_status group_by_pair(tracer *work)
{
    mg_border_lines *result = work->result;
    MG_SORT(&work->found, compare_lines);
    for (int i = 0; i < work->found.count; i++) {
        const found_line *line = &work->found.at[i];
        if (i == 0 || line->a != line[-1].a || line->b != line[-1].b) {
            mg_area_pair added = {line->a, line->b, kind_of(work->map, line->a, line->b), {i, 0}};
            MG_TRY(MG_PUSH(work->pool, &result->contacts, added));
        }
        result->contacts.at[result->contacts.count - 1].lines.count++;
        MG_TRY(MG_PUSH(work->pool, &result->lines, line->points));
    }
    return MAPGEN_OK;
}

static mapgen_status trace_all(tracer *work)
{
    MG_TRY(mg_new_indexes(&work->scratch, &work->left_areas, work->map->height));
    MG_TRY(mg_new_indexes(&work->scratch, &work->right_areas, work->map->height));
    for (mg_side side = 0; side < 2 * work->mesh->arcs.count; side++) {
        MG_TRY(trace_side(work, side));
    }
    MG_TRY(work->map->wrap ? trace_seam(work) : MAPGEN_OK);
    return group_by_pair(work);
}

mapgen_status mg_trace_border_lines(mg_pool *pool, mg_border_lines *lines, const mapgen_map *map)
{
    tracer work = {.pool = pool,
                   .result = lines,
                   .map = map,
                   .mesh = mg_shown_mesh(map),
                   .scale = mg_shown_scale(map)};
    mapgen_status status = trace_all(&work);
    mg_pool_clear(&work.scratch);
    return status;
}
