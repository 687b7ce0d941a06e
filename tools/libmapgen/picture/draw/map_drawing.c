#include "picture/draw/map_drawing.h"

#include "picture/draw/dashes.h"
#include "picture/draw/links.h"
#include "picture/draw/loops.h"
#include "picture/draw/patterns.h"
#include "picture/draw/shores.h"
#include "picture/draw/smooth.h"

/* The wanted arcs that start or end at a node. */
typedef struct meeting {
    int count;
    mg_side leaving[2]; /* the first two */
} meeting;

typedef struct builder {
    const mapgen_map *map;
    const mg_drawing_plan *plan;
    const mg_style *style;
    mg_map_drawing *drawing;
    mapgen_report *report;
    mg_pool *pool; /* the drawing's */
    mg_pool scratch;
    mg_paths curves;   /* one for each arc */
    mg_places chain;   /* the line in hand */
    bool *waiting;     /* by arc: part of the kind of line being built, and not yet added */
    meeting *meetings; /* by node */
    bool *is_on_shore; /* by node: a sea meets something else there */
} builder;

/* Multiplying first keeps the frame exact. */
static mg_place stretched(const builder *work, mg_place place)
{
    return (mg_place){place.x * work->plan->width / work->map->width,
                      place.y * work->plan->height / work->map->height};
}

static const mg_drawn_piece *piece_at(const builder *work, int piece)
{
    return mg_drawn_piece_at(&work->drawing->pieces, piece);
}

/* Surfaces are in order, with the sea first and then the lakes. */
static bool separates_surfaces(mg_line line, mg_surface lower, mg_surface higher)
{
    if (higher == MG_SURFACE_LAKE) {
        return line == MG_LINE_SEA_BORDER;
    }
    if (lower > MG_SURFACE_LAKE || higher == MG_SURFACE_UNPAINTED) {
        return line == MG_LINE_EDGE;
    }
    return line == MG_LINE_COAST || (line == MG_LINE_SHALLOWS && lower == MG_SURFACE_SEA);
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

static mapgen_status find_shore_nodes(builder *work)
{
    const mg_mesh *mesh = &work->map->mesh;
    MG_TRY(MG_NEW(&work->scratch, work->is_on_shore, mesh->node_count));
    for (int i = 0; i < mesh->arcs.count; i++) {
        const mg_arc *arc = &mesh->arcs.at[i];
        if ((piece_at(work, arc->left)->surface == MG_SURFACE_SEA) !=
            (piece_at(work, arc->right)->surface == MG_SURFACE_SEA)) {
            work->is_on_shore[arc->from] = work->is_on_shore[arc->to] = true;
        }
    }
    return MAPGEN_OK;
}

/* Where drawn lines cross, opposite areas share a few pixels, which nobody takes for a border.
 * A strait or an isthmus may be as narrow, but has a shore at both ends. */
static bool is_barrier(const builder *work, int index)
{
    const int longest_crossing = 3;
    const mapgen_map *map = work->map;
    const mg_arc *arc = &map->mesh.arcs.at[index];
    int a = mg_map_area_of_piece(map, arc->left);
    int b = mg_map_area_of_piece(map, arc->right);
    if (a == MG_NONE || b == MG_NONE || a == b || !mg_is_barred(map, a, b)) {
        return false;
    }
    bool is_strait = map->areas.at[a].kind == map->areas.at[b].kind &&
                     work->is_on_shore[arc->from] && work->is_on_shore[arc->to];
    return is_strait || mg_side_length(&map->mesh, 2 * index) > longest_crossing;
}

static bool is_part_of(const builder *work, int arc, mg_line line)
{
    const mapgen_map *map = work->map;
    if (line == MG_LINE_BARRIER) {
        return is_barrier(work, arc);
    }
    const mg_drawn_piece *a = piece_at(work, map->mesh.arcs.at[arc].left);
    const mg_drawn_piece *b = piece_at(work, map->mesh.arcs.at[arc].right);
    if (a->surface != b->surface) {
        return a->surface < b->surface ? separates_surfaces(line, a->surface, b->surface)
                                       : separates_surfaces(line, b->surface, a->surface);
    }
    return a->area != b->area && a->area != MG_NONE && b->area != MG_NONE &&
           separates_areas(line, &map->areas.at[a->area], &map->areas.at[b->area]);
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
        work->waiting[arc] = is_part_of(work, arc, line);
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

static mapgen_status stroke_line(builder *work, mg_draw_op *op, mg_line line, const mg_pen *pen)
{
    bool separates_groups = line == MG_LINE_PROVINCE_BORDER || line == MG_LINE_REGION_BORDER;
    if (pen->width > 0 && (work->plan->has_groups || !separates_groups)) {
        choose_arcs(work, line);
        MG_TRY(dash_chains(work, &op->paths, pen, false));
        MG_TRY(dash_chains(work, &op->paths, pen, true));
    }
    *op =
        (mg_draw_op){MG_OP_STROKE, op->paths, pen->color, 1, pen->width, line == MG_LINE_SHALLOWS};
    return mg_paths_index(work->pool, &op->paths, work->plan->height, pen->width / 2 + 1);
}

/* Indexes the strokes that are not yet indexed. */
static mapgen_status index_strokes(builder *work, mg_draw_ops *ops)
{
    for (mg_draw_op *op = ops->at; op != NULL && op < ops->at + ops->count; op++) {
        if (op->kind == MG_OP_STROKE && !op->paths.bands) {
            MG_TRY(mg_paths_index(work->pool, &op->paths, work->plan->height, op->width / 2 + 1));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status add_fill(builder *work, mg_draw_ops *ops, mg_paths *loops, mg_color color,
                              double opacity)
{
    MG_TRY(mg_paths_index(work->pool, loops, work->plan->height, 0));
    return MG_PUSH(work->pool, ops, (mg_draw_op){MG_OP_FILL, *loops, color, opacity, 0, false});
}

/* Two bands, so that the colour fades inward as a wash does. */
static mapgen_status add_frontier(builder *work, mg_draw_ops *ops, mg_paths loops, mg_color color)
{
    double width = 2 * work->style->frontiers.width;
    double opacity = work->style->frontiers.opacity;
    if (width == 0) {
        return MAPGEN_OK;
    }
    MG_TRY(mg_paths_index(work->pool, &loops, work->plan->height, width / 2 + 1));
    mg_draw_op wide = {MG_OP_INNER_STROKE, loops, color, 0.45 * opacity, width, false};
    mg_draw_op narrow = {MG_OP_INNER_STROKE, loops, color, opacity, 0.45 * width, false};
    MG_TRY(MG_PUSH(work->pool, ops, wide));
    return MG_PUSH(work->pool, ops, narrow);
}

static mapgen_status add_tints(builder *work, mg_draw_ops *ops, mg_paths *loops, bool at_sea)
{
    for (int i = 0; i < work->plan->tint_count; i++) {
        const mg_tint *tint = &work->plan->tints[i];
        if (tint->is_at_sea == at_sea && loops[i].lines.count > 0) {
            MG_TRY(add_fill(work, ops, &loops[i], tint->color, tint->opacity));
            MG_TRY(at_sea ? MAPGEN_OK : add_frontier(work, ops, loops[i], tint->frontier_color));
        }
    }
    return MAPGEN_OK;
}

/* The sea needs no outline, since it is what the others are drawn on. */
static int fill_of_surface(const void *context, int piece)
{
    mg_surface surface = piece_at(context, piece)->surface;
    return surface == MG_SURFACE_SEA ? MG_NONE : (int)surface;
}

static int fill_of_tint(const void *context, int piece)
{
    const builder *work = context;
    int area = piece_at(work, piece)->area;
    return area == MG_NONE ? MG_NONE : work->plan->tint_of_area[area];
}

static int fill_of_hatching(const void *context, int piece)
{
    return piece_at(context, piece)->is_hatched ? 0 : MG_NONE;
}

static mapgen_status outline_fills(builder *work, mg_paths *surfaces, mg_paths *tints)
{
    const mg_mesh *mesh = &work->map->mesh;
    MG_TRY(mg_trace_loops(work->pool, surfaces, mesh, &work->curves, fill_of_surface, work));
    /* What is unpainted is the whole picture, less the holes that were just added. */
    double width = work->plan->width;
    double height = work->plan->height;
    const mg_place frame[] = {{0, 0}, {width, 0}, {width, height}, {0, height}, {0, 0}};
    MG_TRY(mg_paths_add(work->pool, &surfaces[piece_at(work, MG_NONE)->surface], frame,
                        MG_COUNT_OF(frame)));
    return work->plan->tint_count > 0
               ? mg_trace_loops(work->pool, tints, mesh, &work->curves, fill_of_tint, work)
               : MAPGEN_OK;
}

/* A pattern that is any finer would be a blur, or too many lines for a large picture. */
static double pattern_spacing(const builder *work, double wanted, int most_rows)
{
    const double finest = 2.5;
    double by_size = sqrt((double)work->plan->width * work->plan->height) / most_rows;
    return fmax(wanted, fmax(finest, by_size));
}

static mapgen_status add_hatching(builder *work, mg_draw_ops *ops)
{
    const int most_rows = 2000;
    const mg_style *style = work->style;
    mg_paths outline = {0};
    mg_paths lines = {0};
    MG_TRY(mg_trace_loops(&work->scratch, &outline, &work->map->mesh, &work->curves,
                          fill_of_hatching, work));
    MG_TRY(mg_add_hatching(work->pool, &lines, &outline,
                           pattern_spacing(work, style->hatching.spacing, most_rows)));
    return mg_add_stroke(work->pool, ops, &lines, style->hatching.color, style->hatching.width);
}

static mapgen_status add_waterlines(builder *work, mg_draw_ops *ops)
{
    mg_draw_op shore = {0};
    if (work->style->waterlines.reach == 0) {
        return MAPGEN_OK;
    }
    MG_TRY(stroke_line(work, &shore, MG_LINE_SHALLOWS, &(mg_pen){.width = 1}));
    MG_TRY(mg_stroke_waterlines(work->pool, ops, work->style, &shore.paths));
    return index_strokes(work, ops);
}

/* The coast lies under the land, so that it cannot swallow an islet. Neighbours of one fill have no
 * outline between them, and so no seam; where two surfaces meet, the edge covers their join. */
static mapgen_status stack_base(builder *work, mg_paths *surfaces, mg_paths *tints)
{
    const mg_color *colors = work->style->surfaces;
    const mg_draw_op *lines = work->drawing->lines;
    mg_draw_ops *ops = &work->drawing->base;
    mg_draw_op sea = {.kind = MG_OP_CLEAR, .color = colors[MG_SURFACE_SEA], .opacity = 1};
    MG_TRY(MG_PUSH(work->pool, ops, sea));
    MG_TRY(add_waterlines(work, ops));
    MG_TRY(MG_PUSH(work->pool, ops, lines[MG_LINE_SHALLOWS]));
    work->drawing->water_count = ops->count;
    MG_TRY(add_fill(work, ops, &surfaces[MG_SURFACE_LAKE], colors[MG_SURFACE_LAKE], 1));
    MG_TRY(add_tints(work, ops, tints, true));
    MG_TRY(MG_PUSH(work->pool, ops, lines[MG_LINE_SEA_BORDER]));
    MG_TRY(MG_PUSH(work->pool, ops, lines[MG_LINE_COAST]));
    for (mg_surface surface = MG_SURFACE_LAND; surface < MG_SURFACE_COUNT; surface++) {
        MG_TRY(add_fill(work, ops, &surfaces[surface], colors[surface], 1));
    }
    MG_TRY(add_tints(work, ops, tints, false));
    return MG_PUSH(work->pool, ops, lines[MG_LINE_EDGE]);
}

static mapgen_status add_ripples(builder *work, mg_draw_ops *ops, const mg_paths *tints)
{
    const int most_rows = 400;
    double spacing = pattern_spacing(work, work->style->ripples.spacing, most_rows);
    for (int i = 0; i < work->plan->tint_count; i++) {
        const mg_tint *tint = &work->plan->tints[i];
        mg_paths waves = {0};
        MG_TRY(tint->has_ripples ? mg_add_ripples(work->pool, &waves, &tints[i], spacing)
                                 : MAPGEN_OK);
        MG_TRY(mg_add_stroke(work->pool, ops, &waves, tint->color, work->style->ripples.width));
    }
    return MAPGEN_OK;
}

static mapgen_status add_shores(builder *work, mg_draw_ops *ops, mg_color color)
{
    mg_paths lines = {0};
    for (int coast = 0; coast < work->map->coasts.count; coast++) {
        const mg_paths *shore = &work->drawing->shores[coast];
        bool is_wanted = mg_coast_color(work->style, work->map, coast) == color;
        for (int i = 0; is_wanted && i < shore->lines.count; i++) {
            mg_span line = shore->lines.at[i];
            MG_TRY(mg_paths_add(work->pool, &lines, &shore->places.at[line.first], line.count));
        }
    }
    return mg_add_stroke(work->pool, ops, &lines, color, work->style->coasts.width);
}

static mapgen_status stack_marks(builder *work, const mg_paths *tints)
{
    const mg_style *style = work->style;
    mg_map_drawing *drawing = work->drawing;
    mg_draw_ops *ops = &drawing->marks;
    MG_TRY(add_hatching(work, ops));
    MG_TRY(add_ripples(work, ops, tints));
    MG_TRY(mg_trace_shores(work->pool, &drawing->shores, &drawing->pieces, &work->curves));
    for (int i = 0; i < MG_COUNT_OF(style->coasts.colors); i++) {
        MG_TRY(add_shores(work, ops, style->coasts.colors[i]));
    }
    MG_TRY(MG_PUSH(work->pool, ops, drawing->lines[MG_LINE_BARRIER]));
    mg_link_ground ground = {&drawing->pieces, &work->curves, drawing->shores,
                             (double)work->plan->width / work->map->width};
    MG_TRY(mg_find_drawn_links(work->pool, &drawing->links, &ground, style, work->report));
    MG_TRY(mg_stroke_links(work->pool, ops, style, drawing->links.at, drawing->links.count));
    return index_strokes(work, ops);
}

static mapgen_status add_centers(builder *work, mg_draw_ops *ops)
{
    const mg_style *style = work->style;
    mg_paths dots = {0};
    for (int i = 0; i < work->map->areas.count; i++) {
        const mg_area *area = &work->map->areas.at[i];
        if (area->center) {
            MG_TRY(mg_paths_start(work->pool, &dots, stretched(work, area->center_at)));
        }
    }
    double width = 2 * style->centers.radius;
    MG_TRY(mg_add_stroke(work->pool, ops, &dots, style->centers.rim_color,
                         width + 2 * style->centers.rim_width));
    MG_TRY(mg_add_stroke(work->pool, ops, &dots, style->centers.color, width));
    return mg_add_stroke(work->pool, ops, &dots, style->centers.rim_color,
                         2 * style->centers.pip_radius);
}

/* At the anchor, or beside the center or the other badge if that is there. */
static mg_place place_of_badge(const builder *work, const mg_area *area, mg_badge badge)
{
    const mg_style *style = work->style;
    double room = 1.25 * style->badges.radius;
    double clearance = room + style->centers.radius + style->centers.rim_width;
    mg_place at = stretched(work, area->anchor);
    mg_place center = stretched(work, area->center_at);
    bool is_second = badge == MG_CONVOY_BADGE && area->canal;
    if (area->center && mg_distance(at, center) < clearance + 2 * room * is_second) {
        return (mg_place){center.x, is_second ? center.y - clearance : center.y + clearance};
    }
    return (mg_place){at.x, is_second ? at.y - 2 * room : at.y};
}

static mapgen_status stack_sites(builder *work)
{
    mg_draw_ops *ops = &work->drawing->sites;
    for (mg_badge badge = 0; badge < MG_BADGE_COUNT; badge++) {
        mg_places places = {0};
        for (int i = 0; i < work->map->areas.count; i++) {
            const mg_area *area = &work->map->areas.at[i];
            if (mg_has_badge(area, badge)) {
                MG_TRY(MG_PUSH(&work->scratch, &places, place_of_badge(work, area, badge)));
            }
        }
        MG_TRY(mg_stroke_badges(work->pool, ops, work->style, badge, places.at, places.count));
    }
    MG_TRY(add_centers(work, ops));
    return index_strokes(work, ops);
}

static mapgen_status build_drawing(builder *work)
{
    MG_TRY(MG_NEW(&work->scratch, work->waiting, work->map->mesh.arcs.count));
    MG_TRY(MG_NEW(&work->scratch, work->meetings, work->map->mesh.node_count));
    MG_TRY(mg_drawn_pieces_make(work->pool, &work->drawing->pieces, work->map,
                                work->style->surfaces[MG_SURFACE_UNPAINTED] == MG_NO_COLOR));
    MG_TRY(find_shore_nodes(work));
    MG_TRY(mg_smooth_arcs(&work->scratch, &work->curves, work->map));
    if (work->plan->width != work->map->width) {
        for (int i = 0; i < work->curves.places.count; i++) {
            work->curves.places.at[i] = stretched(work, work->curves.places.at[i]);
        }
    }
    for (mg_line line = 0; line < MG_LINE_COUNT; line++) {
        MG_TRY(stroke_line(work, &work->drawing->lines[line], line, &work->style->lines[line]));
    }
    mg_paths surfaces[MG_SURFACE_COUNT] = {0};
    mg_paths *tints;
    MG_TRY(MG_NEW(&work->scratch, tints, work->plan->tint_count));
    MG_TRY(outline_fills(work, surfaces, tints));
    MG_TRY(stack_base(work, surfaces, tints));
    MG_TRY(stack_marks(work, tints));
    return stack_sites(work);
}

mapgen_status mg_make_map_drawing(mg_pool *pool, mg_map_drawing *drawing, const mapgen_map *map,
                                  const mg_style *style, const mg_drawing_plan *plan,
                                  mapgen_report *report)
{
    *drawing = (mg_map_drawing){0};
    builder work = {.map = map,
                    .plan = plan,
                    .style = style,
                    .drawing = drawing,
                    .report = report,
                    .pool = pool};
    mapgen_status status = build_drawing(&work);
    mg_pool_clear(&work.scratch);
    return status;
}
