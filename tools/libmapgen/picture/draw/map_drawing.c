#include "picture/draw/map_drawing.h"

#include "picture/draw/dashes.h"
#include "picture/draw/loops.h"
#include "picture/draw/smooth.h"

/* The wanted arcs that start or end at a node. */
typedef struct meeting {
    int count;
    mg_side leaving[2]; /* the first two */
} meeting;

typedef struct builder {
    const mapgen_map *map;
    const mg_drawing_plan *plan;
    mg_pool *pool; /* the drawing's */
    mg_pool scratch;
    mg_paths curves;   /* one for each arc */
    mg_places chain;   /* the line in hand */
    bool *waiting;     /* by arc: part of the kind of line being built, and not yet added */
    meeting *meetings; /* by node */
} builder;

/* Multiplying first keeps the frame exact. */
static mg_place stretched(const builder *work, mg_place place)
{
    return (mg_place){place.x * work->plan->width / work->map->width,
                      place.y * work->plan->height / work->map->height};
}

static mg_surface surface_of(const mapgen_map *map, int piece)
{
    int area = mg_map_area_of_piece(map, piece);
    if (area != MG_NONE) {
        return map->areas.at[area].kind == MG_SEA ? MG_SURFACE_SEA : MG_SURFACE_LAND;
    }
    return mg_mesh_face(&map->mesh, piece) == MG_NONE ? MG_SURFACE_UNPAINTED : MG_SURFACE_SCENERY;
}

static bool separates_surfaces(mg_line line, mg_surface a, mg_surface b)
{
    bool is_coast = (a == MG_SURFACE_SEA || b == MG_SURFACE_SEA) && a != MG_SURFACE_UNPAINTED &&
                    b != MG_SURFACE_UNPAINTED;
    return is_coast ? line == MG_LINE_COAST || line == MG_LINE_SHALLOWS : line == MG_LINE_EDGE;
}

static bool separates_areas(mg_line line, const mg_area *a, const mg_area *b)
{
    if (a->kind == MG_SEA) {
        return line == MG_LINE_SEA_BORDER;
    }
    return line == MG_LINE_TILE_BORDER ||
           (line == MG_LINE_PROVINCE_BORDER && a->province != b->province) ||
           (line == MG_LINE_REGION_BORDER && a->region != b->region);
}

static bool is_part_of(const mapgen_map *map, const mg_arc *arc, mg_line line)
{
    mg_surface left = surface_of(map, arc->left);
    mg_surface right = surface_of(map, arc->right);
    if (left != right) {
        return separates_surfaces(line, left, right);
    }
    int a = mg_map_area_of_piece(map, arc->left);
    int b = mg_map_area_of_piece(map, arc->right);
    return a != b && separates_areas(line, &map->areas.at[a], &map->areas.at[b]);
}

/* Follows arcs from `side` to the next fork or dead end, so that dashes keep their rhythm where
 * a border that this picture does not show meets the line. */
static mapgen_status follow_chain(builder *work, mg_side side)
{
    work->chain.count = 0;
    while (work->waiting[side / 2]) {
        work->waiting[side / 2] = false;
        MG_TRY(mg_extend_by_side(&work->scratch, &work->chain, &work->curves, side));
        const meeting *next = &work->meetings[mg_side_end(&work->map->mesh, side)];
        if (next->count == 2) {
            side = next->leaving[next->leaving[0] == mg_side_opposite(side) ? 1 : 0];
        }
    }
    return MAPGEN_OK;
}

/* The picture's frame is no border, so those stretches are left out. */
static mapgen_status dash_chain(builder *work, mg_paths *paths, const mg_pen *pen)
{
    const mg_place *places = work->chain.at;
    int start = 0;
    for (int end = 1; end <= work->chain.count; end++) {
        if (end == work->chain.count ||
            mg_along_frame(work->plan->width, work->plan->height, places[end - 1], places[end])) {
            MG_TRY(mg_add_dashes(work->pool, paths, pen, places + start, end - start));
            start = end;
        }
    }
    return MAPGEN_OK;
}

static void choose_arcs(builder *work, mg_line line)
{
    const mg_mesh *mesh = &work->map->mesh;
    for (int node = 0; node < mesh->node_count; node++) {
        work->meetings[node].count = 0;
    }
    for (int arc = 0; arc < mesh->arcs.count; arc++) {
        work->waiting[arc] = is_part_of(work->map, &mesh->arcs.at[arc], line);
    }
    for (mg_side side = 0; side < 2 * mesh->arcs.count; side++) {
        meeting *start = &work->meetings[mg_side_start(mesh, side)];
        if (work->waiting[side / 2] && start->count++ < 2) {
            start->leaving[start->count - 1] = side;
        }
    }
}

static mapgen_status dash_chains(builder *work, mg_paths *paths, const mg_pen *pen, bool loops)
{
    const mg_mesh *mesh = &work->map->mesh;
    for (mg_side side = 0; side < 2 * mesh->arcs.count; side++) {
        bool is_an_end = work->meetings[mg_side_start(mesh, side)].count != 2;
        if (work->waiting[side / 2] && (is_an_end || loops)) {
            MG_TRY(follow_chain(work, side));
            MG_TRY(dash_chain(work, paths, pen));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status finish_stroke(builder *work, mg_draw_op *op, mg_color color, double width)
{
    *op = (mg_draw_op){MG_OP_STROKE, op->paths, color, 1, width, op->is_faint};
    return mg_paths_index(work->pool, &op->paths, work->plan->height, width / 2 + 1);
}

static mapgen_status stroke_line(builder *work, mg_draw_op *op, mg_line line, const mg_pen *pen)
{
    bool separates_groups = line == MG_LINE_PROVINCE_BORDER || line == MG_LINE_REGION_BORDER;
    if (pen->width > 0 && (work->plan->has_groups || !separates_groups)) {
        choose_arcs(work, line);
        MG_TRY(dash_chains(work, &op->paths, pen, false));
        MG_TRY(dash_chains(work, &op->paths, pen, true));
    }
    op->is_faint = line == MG_LINE_SHALLOWS;
    return finish_stroke(work, op, pen->color, pen->width);
}

static mapgen_status stroke_dots(builder *work, mg_draw_op *op, mg_color color, double radius)
{
    for (int i = 0; i < work->map->areas.count; i++) {
        const mg_area *area = &work->map->areas.at[i];
        if (area->center) {
            MG_TRY(mg_paths_start(work->pool, &op->paths, stretched(work, area->center_at)));
        }
    }
    return finish_stroke(work, op, color, 2 * radius);
}

static mapgen_status add_fill(builder *work, mg_draw_ops *ops, mg_paths *loops, mg_color color,
                              double opacity)
{
    MG_TRY(mg_paths_index(work->pool, loops, work->plan->height, 0));
    return MG_PUSH(work->pool, ops, (mg_draw_op){MG_OP_FILL, *loops, color, opacity, 0, false});
}

static mapgen_status add_tints(builder *work, mg_draw_ops *ops, mg_paths *loops, bool at_sea)
{
    for (int i = 0; i < work->plan->tint_count; i++) {
        const mg_tint *tint = &work->plan->tints[i];
        if (tint->is_at_sea == at_sea && loops[i].lines.count > 0) {
            MG_TRY(add_fill(work, ops, &loops[i], tint->color, tint->opacity));
        }
    }
    return MAPGEN_OK;
}

/* The sea needs no outline, since it is what the others are drawn on. */
static int fill_of_surface(const void *context, int piece)
{
    mg_surface surface = surface_of(((const builder *)context)->map, piece);
    return surface == MG_SURFACE_SEA ? MG_NONE : (int)surface;
}

static int fill_of_tint(const void *context, int piece)
{
    const builder *work = context;
    int area = mg_map_area_of_piece(work->map, piece);
    return area == MG_NONE ? MG_NONE : work->plan->tint_of_area[area];
}

static mapgen_status outline_fills(builder *work, mg_paths *surfaces, mg_paths *tints)
{
    const mg_mesh *mesh = &work->map->mesh;
    MG_TRY(mg_trace_loops(work->pool, surfaces, mesh, &work->curves, fill_of_surface, work));
    /* The unpainted surface is the whole picture, less the holes that were just added. */
    double width = work->plan->width;
    double height = work->plan->height;
    const mg_place frame[] = {{0, 0}, {width, 0}, {width, height}, {0, height}, {0, 0}};
    MG_TRY(mg_paths_add(work->pool, &surfaces[MG_SURFACE_UNPAINTED], frame, MG_COUNT_OF(frame)));
    return work->plan->tint_count > 0
               ? mg_trace_loops(work->pool, tints, mesh, &work->curves, fill_of_tint, work)
               : MAPGEN_OK;
}

/* The coast lies under the land, so that it cannot swallow an islet. Neighbours of one fill have no
 * outline between them, and so no seam; where two surfaces meet, the edge covers their join. */
static mapgen_status stack_base(builder *work, mg_map_drawing *drawing, const mg_style *style)
{
    mg_paths surfaces[MG_SURFACE_COUNT] = {0};
    mg_paths *tints;
    MG_TRY(MG_NEW(&work->scratch, tints, work->plan->tint_count));
    MG_TRY(outline_fills(work, surfaces, tints));

    mg_draw_ops *ops = &drawing->base;
    mg_draw_op sea = {.kind = MG_OP_CLEAR, .color = style->surfaces[MG_SURFACE_SEA], .opacity = 1};
    MG_TRY(MG_PUSH(work->pool, ops, sea));
    MG_TRY(MG_PUSH(work->pool, ops, drawing->lines[MG_LINE_SHALLOWS]));
    MG_TRY(add_tints(work, ops, tints, true));
    MG_TRY(MG_PUSH(work->pool, ops, drawing->lines[MG_LINE_SEA_BORDER]));
    MG_TRY(MG_PUSH(work->pool, ops, drawing->lines[MG_LINE_COAST]));
    for (mg_surface surface = MG_SURFACE_LAND; surface < MG_SURFACE_COUNT; surface++) {
        MG_TRY(add_fill(work, ops, &surfaces[surface], style->surfaces[surface], 1));
    }
    MG_TRY(add_tints(work, ops, tints, false));
    return MG_PUSH(work->pool, ops, drawing->lines[MG_LINE_EDGE]);
}

static mapgen_status build_drawing(builder *work, mg_map_drawing *drawing, const mg_style *style)
{
    MG_TRY(MG_NEW(&work->scratch, work->waiting, work->map->mesh.arcs.count));
    MG_TRY(MG_NEW(&work->scratch, work->meetings, work->map->mesh.node_count));
    MG_TRY(mg_smooth_arcs(&work->scratch, &work->curves, work->map));
    if (work->plan->width != work->map->width) {
        for (int i = 0; i < work->curves.places.count; i++) {
            work->curves.places.at[i] = stretched(work, work->curves.places.at[i]);
        }
    }
    for (mg_line line = 0; line < MG_LINE_COUNT; line++) {
        MG_TRY(stroke_line(work, &drawing->lines[line], line, &style->lines[line]));
    }
    MG_TRY(stack_base(work, drawing, style));
    double radius = style->centers.radius;
    MG_TRY(stroke_dots(work, &drawing->centers[0], style->centers.rim_color,
                       radius + style->centers.rim_width));
    return stroke_dots(work, &drawing->centers[1], style->centers.color, radius);
}

mapgen_status mg_make_map_drawing(mg_pool *pool, mg_map_drawing *drawing, const mapgen_map *map,
                                  const mg_style *style, const mg_drawing_plan *plan)
{
    *drawing = (mg_map_drawing){0};
    builder work = {.map = map, .plan = plan, .pool = pool};
    mapgen_status status = build_drawing(&work, drawing, style);
    mg_pool_clear(&work.scratch);
    return status;
}
