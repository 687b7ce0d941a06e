#include "picture/draw/sketch.h"

#include "picture/draw/dashes.h"
#include "picture/draw/loops.h"
#include "picture/draw/smooth.h"

/* The wanted arcs that start or end at a node. */
typedef struct meeting {
    int count;
    mg_side leaving[2]; /* the first two */
} meeting;

typedef struct sketcher {
    const mapgen_map *map;
    const mg_sketch_plan *plan;
    mg_pool *pool; /* the sketch's */
    mg_pool scratch;
    mg_paths curves;   /* one for each arc */
    mg_places chain;   /* the line in hand */
    bool *waiting;     /* by arc: part of the kind of line in hand, and not yet added */
    meeting *meetings; /* by node */
} sketcher;

/* Multiplying first keeps the frame exact. */
static mg_place stretched(const sketcher *work, mg_place place)
{
    return (mg_place){place.x * work->plan->width / work->map->width,
                      place.y * work->plan->height / work->map->height};
}

static mg_ground ground_of(const mapgen_map *map, int piece)
{
    int area = mg_map_area_of_piece(map, piece);
    if (area != MG_NONE) {
        return map->areas.at[area].kind == MG_SEA ? MG_GROUND_SEA : MG_GROUND_LAND;
    }
    return mg_mesh_face(&map->mesh, piece) == MG_NONE ? MG_GROUND_UNPAINTED : MG_GROUND_SCENERY;
}

static bool parts_grounds(mg_line line, mg_ground a, mg_ground b)
{
    bool is_coast = (a == MG_GROUND_SEA || b == MG_GROUND_SEA) && a != MG_GROUND_UNPAINTED &&
                    b != MG_GROUND_UNPAINTED;
    return is_coast ? line == MG_LINE_COAST || line == MG_LINE_SHALLOWS : line == MG_LINE_EDGE;
}

static bool parts_areas(mg_line line, const mg_area *a, const mg_area *b)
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
    mg_ground left = ground_of(map, arc->left);
    mg_ground right = ground_of(map, arc->right);
    if (left != right) {
        return parts_grounds(line, left, right);
    }
    int a = mg_map_area_of_piece(map, arc->left);
    int b = mg_map_area_of_piece(map, arc->right);
    return a != b && parts_areas(line, &map->areas.at[a], &map->areas.at[b]);
}

/* Follows arcs from `side` to the next fork or dead end, so that dashes keep their rhythm where
 * a border that this picture does not show meets the line. */
static mapgen_status follow_chain(sketcher *work, mg_side side)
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
static mapgen_status ink_chain(sketcher *work, mg_paths *paths, const mg_pen *pen)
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

static void choose_arcs(sketcher *work, mg_line line)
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

static mapgen_status ink_chains(sketcher *work, mg_paths *paths, const mg_pen *pen, bool loops)
{
    const mg_mesh *mesh = &work->map->mesh;
    for (mg_side side = 0; side < 2 * mesh->arcs.count; side++) {
        bool is_an_end = work->meetings[mg_side_start(mesh, side)].count != 2;
        if (work->waiting[side / 2] && (is_an_end || loops)) {
            MG_TRY(follow_chain(work, side));
            MG_TRY(ink_chain(work, paths, pen));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status finish_stroke(sketcher *work, mg_coat *coat, mg_color color, double width)
{
    *coat = (mg_coat){MG_COAT_STROKE, coat->paths, color, 1, width, coat->is_faint};
    return mg_paths_index(work->pool, &coat->paths, work->plan->height, width / 2 + 1);
}

static mapgen_status sketch_line(sketcher *work, mg_coat *coat, mg_line line, const mg_pen *pen)
{
    bool parts_groups = line == MG_LINE_PROVINCE_BORDER || line == MG_LINE_REGION_BORDER;
    if (pen->width > 0 && (work->plan->has_groups || !parts_groups)) {
        choose_arcs(work, line);
        MG_TRY(ink_chains(work, &coat->paths, pen, false));
        MG_TRY(ink_chains(work, &coat->paths, pen, true));
    }
    coat->is_faint = line == MG_LINE_SHALLOWS;
    return finish_stroke(work, coat, pen->color, pen->width);
}

static mapgen_status sketch_dots(sketcher *work, mg_coat *coat, mg_color color, double radius)
{
    for (int i = 0; i < work->map->areas.count; i++) {
        const mg_area *area = &work->map->areas.at[i];
        if (area->center) {
            MG_TRY(mg_paths_start(work->pool, &coat->paths, stretched(work, area->center_at)));
        }
    }
    return finish_stroke(work, coat, color, 2 * radius);
}

static mapgen_status add_fill(sketcher *work, mg_coats *coats, mg_paths *loops, mg_color color,
                              double opacity)
{
    MG_TRY(mg_paths_index(work->pool, loops, work->plan->height, 0));
    return MG_PUSH(work->pool, coats, (mg_coat){MG_COAT_FILL, *loops, color, opacity, 0, false});
}

static mapgen_status add_tints(sketcher *work, mg_coats *coats, mg_paths *loops, bool at_sea)
{
    for (int i = 0; i < work->plan->tint_count; i++) {
        const mg_tint *tint = &work->plan->tints[i];
        if (tint->is_at_sea == at_sea && loops[i].lines.count > 0) {
            MG_TRY(add_fill(work, coats, &loops[i], tint->color, tint->opacity));
        }
    }
    return MAPGEN_OK;
}

/* The sea needs no outline, since it is what the others are drawn on. */
static int fill_of_ground(const void *context, int piece)
{
    mg_ground ground = ground_of(((const sketcher *)context)->map, piece);
    return ground == MG_GROUND_SEA ? MG_NONE : (int)ground;
}

static int fill_of_tint(const void *context, int piece)
{
    const sketcher *work = context;
    int area = mg_map_area_of_piece(work->map, piece);
    return area == MG_NONE ? MG_NONE : work->plan->tint_of_area[area];
}

static mapgen_status outline_fills(sketcher *work, mg_paths *grounds, mg_paths *tints)
{
    const mg_mesh *mesh = &work->map->mesh;
    MG_TRY(mg_trace_loops(work->pool, grounds, mesh, &work->curves, fill_of_ground, work));
    /* Unpainted ground is the whole picture, less the holes that were just added. */
    double width = work->plan->width;
    double height = work->plan->height;
    const mg_place frame[] = {{0, 0}, {width, 0}, {width, height}, {0, height}, {0, 0}};
    MG_TRY(mg_paths_add(work->pool, &grounds[MG_GROUND_UNPAINTED], frame, MG_COUNT_OF(frame)));
    return work->plan->tint_count > 0
               ? mg_trace_loops(work->pool, tints, mesh, &work->curves, fill_of_tint, work)
               : MAPGEN_OK;
}

/* The coast lies under the land, so that it cannot swallow an islet. Neighbours of one fill have
 * no outline between them, and so no seam; where two grounds meet, the edge covers their join. */
static mapgen_status stack_ground(sketcher *work, mg_sketch *sketch, const mg_style *style)
{
    mg_paths grounds[MG_GROUND_COUNT] = {0};
    mg_paths *tints;
    MG_TRY(MG_NEW(&work->scratch, tints, work->plan->tint_count));
    MG_TRY(outline_fills(work, grounds, tints));

    mg_coats *coats = &sketch->ground;
    mg_coat sea = {.kind = MG_COAT_ALL, .color = style->grounds[MG_GROUND_SEA], .opacity = 1};
    MG_TRY(MG_PUSH(work->pool, coats, sea));
    MG_TRY(MG_PUSH(work->pool, coats, sketch->lines[MG_LINE_SHALLOWS]));
    MG_TRY(add_tints(work, coats, tints, true));
    MG_TRY(MG_PUSH(work->pool, coats, sketch->lines[MG_LINE_SEA_BORDER]));
    MG_TRY(MG_PUSH(work->pool, coats, sketch->lines[MG_LINE_COAST]));
    for (mg_ground ground = MG_GROUND_LAND; ground < MG_GROUND_COUNT; ground++) {
        MG_TRY(add_fill(work, coats, &grounds[ground], style->grounds[ground], 1));
    }
    MG_TRY(add_tints(work, coats, tints, false));
    return MG_PUSH(work->pool, coats, sketch->lines[MG_LINE_EDGE]);
}

static mapgen_status sketch_all(sketcher *work, mg_sketch *sketch, const mg_style *style)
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
        MG_TRY(sketch_line(work, &sketch->lines[line], line, &style->lines[line]));
    }
    MG_TRY(stack_ground(work, sketch, style));
    double radius = style->centers.radius;
    MG_TRY(sketch_dots(work, &sketch->centers[0], style->centers.rim_color,
                       radius + style->centers.rim_width));
    return sketch_dots(work, &sketch->centers[1], style->centers.color, radius);
}

mapgen_status mg_sketch_map(mg_pool *pool, mg_sketch *sketch, const mapgen_map *map,
                            const mg_style *style, const mg_sketch_plan *plan)
{
    *sketch = (mg_sketch){0};
    sketcher work = {.map = map, .plan = plan, .pool = pool};
    mapgen_status status = sketch_all(&work, sketch, style);
    mg_pool_clear(&work.scratch);
    return status;
}
