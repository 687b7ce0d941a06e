#include "picture/draw/links.h"

#include "model/crossings.h"

enum {
    MOST_SAMPLES = 512, /* of one outline */
    COARSE_SAMPLES = 96
};

/* How two areas touch. */
typedef struct contact {
    int arc; /* the longest */
    double length;
    bool ends_at_sea;
} contact;

/* A place just inside an outline, where a link may end. */
typedef struct sample {
    mg_place at;
    double doubt; /* in pixels: how much longer a link may be, to end somewhere clearer */
} sample;

typedef MG_ARRAY(sample) sample_list;

typedef struct finder {
    const mg_link_ground *ground;
    const mapgen_map *map;
    const mg_style *style;
    double width; /* of the picture */
    mg_pool *pool;
    mg_drawn_links *links;
    mapgen_report *report;
    mg_pool scratch;
    mg_crossings crossings; /* made when first needed */
    contact *contacts;      /* by border */
    sample_list *samples;   /* by area and then by coast, made when first needed */
} finder;

typedef struct landing {
    sample_list *samples;
    mg_place anchor;
    int area;
} landing;

bool mg_is_barred(const mapgen_map *map, int a, int b)
{
    mg_unit unit = mg_face_is_tile(map, a) && mg_face_is_tile(map, b) ? MG_ARMY : MG_NAVY;
    return mg_has_moves(&map->areas.at[a]) && mg_has_moves(&map->areas.at[b]) &&
           !mg_map_way_between(map, unit, a, b);
}

static mapgen_status find_contacts(finder *work)
{
    const mapgen_map *map = work->map;
    const mg_mesh *mesh = &map->mesh;
    const mg_paths *curves = work->ground->curves;
    bool *is_at_sea; /* by node */
    MG_TRY(MG_NEW(&work->scratch, is_at_sea, mesh->node_count));
    MG_TRY(MG_NEW(&work->scratch, work->contacts, map->borders.count));
    for (mg_side side = 0; side < 2 * mesh->arcs.count; side++) {
        is_at_sea[mg_side_start(mesh, side)] |= mg_is_open_sea(map, mg_area_across(map, side));
    }
    for (int arc = 0; arc < mesh->arcs.count; arc++) {
        int border =
            mg_map_find_border(map, mg_area_across(map, 2 * arc), mg_area_across(map, 2 * arc + 1));
        if (border == MG_NONE) {
            continue;
        }
        contact *found = &work->contacts[border];
        mg_span curve = curves->lines.at[arc];
        double length = mg_line_length(&curves->places.at[curve.first], curve.count);
        found->ends_at_sea |=
            is_at_sea[mesh->arcs.at[arc].from] || is_at_sea[mesh->arcs.at[arc].to];
        if (length > found->length) {
            found->length = length;
            found->arc = arc;
        }
    }
    return MAPGEN_OK;
}

/* ---- Across a border ---- */

static mg_place along_arc(const finder *work, int arc, double distance)
{
    mg_span curve = work->ground->curves->lines.at[arc];
    const mg_place *at = &work->ground->curves->places.at[curve.first];
    for (int i = 1; i < curve.count; i++) {
        double step = mg_distance(at[i - 1], at[i]);
        if (distance < step) {
            return mg_between(at[i - 1], at[i], distance > 0 ? distance / step : 0);
        }
        distance -= step;
    }
    return at[curve.count - 1];
}

/* One pixel long, from `a` to `b` at right angles to the middle of their border. */
static void cross_border(const finder *work, int border, mg_place *ends)
{
    const contact *touch = &work->contacts[border];
    double reach = 2 * work->style->links.overlap + 1;
    mg_place middle = along_arc(work, touch->arc, touch->length / 2);
    mg_place before = along_arc(work, touch->arc, touch->length / 2 - reach);
    mg_place after = along_arc(work, touch->arc, touch->length / 2 + reach);
    double angle = atan2(after.y - before.y, after.x - before.x);
    bool is_a_on_left =
        mg_area_across(work->map, 2 * touch->arc) == work->map->borders.at[border].a;
    angle += is_a_on_left ? M_PI / 2 : -M_PI / 2;
    ends[0] = (mg_place){middle.x - cos(angle) / 2, middle.y - sin(angle) / 2};
    ends[1] = (mg_place){middle.x + cos(angle) / 2, middle.y + sin(angle) / 2};
}

/* ---- From shore to shore ---- */

static int face_at(const finder *work, mg_place place)
{
    mg_place at = {place.x / work->ground->zoom, place.y / work->ground->zoom};
    return at.y >= 0 && at.y < work->map->height ? mg_crossings_face_at(&work->crossings, at)
                                                 : MG_NONE;
}

static bool is_in(const finder *work, int area, mg_place place)
{
    return face_at(work, place) == area;
}

/* How far inside an area a link ends. At sea it should be clear of the shallows. */
static double depth_in(const finder *work, int area)
{
    return (mg_face_is_tile(work->map, area) ? 1 : 2) * work->style->links.overlap;
}

/* An end that is near other areas could be taken for theirs. */
static sample judge(const finder *work, int area, mg_place at)
{
    double overlap = depth_in(work, area);
    sample made = {at, is_in(work, area, at) ? 0 : 16 * overlap};
    for (int i = 0; i < MG_COUNT_OF(mg_around); i++) {
        double reach = 0.8 * overlap / hypot(mg_around[i].x, mg_around[i].y);
        mg_place probe = {at.x + reach * mg_around[i].x, at.y + reach * mg_around[i].y};
        made.doubt += is_in(work, area, probe) ? 0 : 1.5 * overlap;
    }
    return made;
}

/* On whichever side of a line the area lies. */
static sample step_inside(const finder *work, int area, const mg_place *line, double share)
{
    mg_place on = mg_between(line[0], line[1], share);
    double scale = depth_in(work, area) / mg_distance(line[0], line[1]);
    mg_place step = {scale * (line[0].y - line[1].y), scale * (line[1].x - line[0].x)};
    mg_place right = {on.x + step.x, on.y + step.y};
    return judge(work, area,
                 is_in(work, area, right) ? right : (mg_place){on.x - step.x, on.y - step.y});
}

/* Spreads samples evenly along some lines of `paths`. */
static mapgen_status take_samples(finder *work, sample_list *samples, int area,
                                  const mg_paths *paths, const mg_spans *lines)
{
    double length = 0;
    for (int i = 0; i < lines->count; i++) {
        length += mg_line_length(&paths->places.at[lines->at[i].first], lines->at[i].count);
    }
    double spacing = fmax(length / MOST_SAMPLES, fmin(work->ground->zoom, 1));
    double ahead = spacing / 2;
    for (int i = 0; i < lines->count; i++) {
        const mg_place *at = &paths->places.at[lines->at[i].first];
        for (int k = 0; k + 1 < lines->at[i].count; k++) {
            double step = mg_distance(at[k], at[k + 1]);
            while (ahead < step) {
                MG_TRY(MG_PUSH(&work->scratch, samples,
                               step_inside(work, area, &at[k], ahead / step)));
                ahead += spacing;
            }
            ahead -= step;
        }
    }
    return MAPGEN_OK;
}

/* An islet has no label, so a link that ended on it would not say where it leads. */
static mapgen_status sample_area(finder *work, sample_list *samples, int area)
{
    const mapgen_map *map = work->map;
    const mg_paths *curves = work->ground->curves;
    mg_span sides = mg_shape_sides(&map->face_outlines, area);
    mg_spans lines = {0};
    for (int i = sides.first; i < sides.first + sides.count; i++) {
        mg_side side = map->face_outlines.sides.at[i];
        const mg_drawn_piece *piece =
            mg_drawn_piece_at(work->ground->pieces, mg_side_piece(&map->mesh, side));
        if (piece->rank >= MG_JOINING_PIECE) {
            MG_TRY(MG_PUSH(&work->scratch, &lines, curves->lines.at[side / 2]));
        }
    }
    return take_samples(work, samples, area, curves, &lines);
}

static mapgen_status find_landing(finder *work, landing *found, int area, int coast)
{
    const mapgen_map *map = work->map;
    const mg_paths *shore = coast == MG_NONE ? NULL : &work->ground->shores[coast];
    bool has_shore = shore && shore->lines.count > 0;
    sample_list *samples = &work->samples[has_shore ? map->areas.count + coast : area];
    mg_place anchor = shore ? map->coasts.at[coast].anchor : map->areas.at[area].anchor;
    *found =
        (landing){samples, {anchor.x * work->ground->zoom, anchor.y * work->ground->zoom}, area};
    if (samples->count == 0) {
        MG_TRY(has_shore ? take_samples(work, samples, area, shore, &shore->lines)
                         : sample_area(work, samples, area));
    }
    return samples->count > 0 ? MAPGEN_OK
                              : MG_PUSH(&work->scratch, samples, (sample){found->anchor, 0});
}

/* `place`, or its twin beyond the seam if that is nearer to `from`. */
static mg_place toward(const finder *work, mg_place from, mg_place place)
{
    return work->map->wrap ? mg_nearest_copy(place, from, work->width) : place;
}

/* The anchor has a slight pull, which centres a link between parallel shores. */
static double cost_of_end(const finder *work, const landing *shore, sample end)
{
    const double pull = 0.05;
    return end.doubt + pull * mg_distance(end.at, toward(work, end.at, shore->anchor));
}

/* A link over another tile could be taken for that tile's. */
static double cost_of_way(const finder *work, const landing *landings, mg_place a, mg_place b)
{
    const int probes = 12;
    for (int i = 0; i < probes; i++) {
        int face = face_at(work, mg_between(a, b, (i + 0.5) / probes));
        if (mg_face_is_tile(work->map, face) && face != landings[0].area &&
            face != landings[1].area) {
            return 12 * work->style->links.overlap;
        }
    }
    return 0;
}

/* Moves one end to the cheapest of every so many samples, and gives the cost of the link. */
static double settle_end(const finder *work, const landing *landings, sample *ends, int end,
                         int stride)
{
    mg_place other = ends[1 - end].at;
    double least = INFINITY;
    for (int i = 0; i < landings[end].samples->count; i += stride) {
        sample tried = landings[end].samples->at[i];
        mg_place at = toward(work, other, tried.at);
        double cost = mg_distance(other, at) + cost_of_end(work, &landings[end], tried);
        cost += cost < least ? cost_of_way(work, landings, other, at) : 0;
        if (cost < least) {
            least = cost;
            ends[end] = tried;
        }
    }
    return least + cost_of_end(work, &landings[1 - end], ends[1 - end]);
}

/* Two links that ended in one place would look like one that bends. */
static void take_place(const finder *work, const landing *shore, mg_place taken)
{
    double room = 3 * work->style->links.overlap;
    for (int i = 0; i < shore->samples->count; i++) {
        sample *each = &shore->samples->at[i];
        each->doubt += mg_distance(each->at, taken) < room ? room : 0;
    }
}

/* Tries coarse pairs, and then settles each end in turn. */
static void find_narrows(const finder *work, const landing *landings, mg_place *ends)
{
    const int refinements = 6;
    const sample_list *starts = landings[0].samples;
    sample best[2] = {0};
    double least = INFINITY;
    for (int i = 0; i < starts->count; i += 1 + starts->count / COARSE_SAMPLES) {
        sample tried[2] = {starts->at[i]};
        double cost =
            settle_end(work, landings, tried, 1, 1 + landings[1].samples->count / COARSE_SAMPLES);
        if (cost < least) {
            least = cost;
            best[0] = tried[0];
            best[1] = tried[1];
        }
    }
    for (int i = 0; i < refinements; i++) {
        settle_end(work, landings, best, i % 2, 1);
    }
    take_place(work, &landings[0], best[0].at);
    take_place(work, &landings[1], best[1].at);
    ends[0] = best[0].at;
    ends[1] = toward(work, ends[0], best[1].at);
}

static mapgen_status cross_gap(finder *work, const mg_move *move, mg_place *ends)
{
    landing landings[2];
    if (!work->crossings.mesh) {
        MG_TRY(mg_crossings_make(&work->scratch, &work->crossings, work->map, work->report));
    }
    MG_TRY(find_landing(work, &landings[0], move->a, move->a_coast));
    MG_TRY(find_landing(work, &landings[1], move->b, move->b_coast));
    find_narrows(work, landings, ends);
    return MAPGEN_OK;
}

/* ---- Choosing the links ---- */

/* Lengthens a link that is too short to show, and moves it `aside` to its right. */
static mg_drawn_link lay_link(const finder *work, const mg_place *ends, mg_way way, double aside)
{
    double least =
        3 * work->style->links.overlap + (way == MG_BOTH_WAYS ? 0 : work->style->links.head_length);
    double more = fmax(least - mg_distance(ends[0], ends[1]), 0) / 2;
    double angle = atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x);
    mg_place step = {cos(angle), sin(angle)};
    mg_place a = {ends[0].x - more * step.x - aside * step.y,
                  ends[0].y - more * step.y + aside * step.x};
    mg_place b = {ends[1].x + more * step.x - aside * step.y,
                  ends[1].y + more * step.y + aside * step.x};
    return (mg_drawn_link){.from = way == MG_B_TO_A ? b : a,
                           .to = way == MG_B_TO_A ? a : b,
                           .is_one_way = way != MG_BOTH_WAYS};
}

static mapgen_status add_link(finder *work, int border, mg_link_kind kind, mg_way way, double aside)
{
    const mapgen_map *map = work->map;
    const mg_border *pair = &map->borders.at[border];
    mg_place ends[2] = {0};
    if (work->contacts[border].length > 0) {
        cross_border(work, border, ends);
    } else {
        mg_unit unit = kind == MG_ARMY_LINK ? MG_ARMY : MG_NAVY;
        mg_span moves = mg_map_moves_between(map, unit, pair->a, pair->b);
        MG_TRY(cross_gap(work, &map->moves.at[moves.first], ends));
    }
    mg_drawn_link link = lay_link(work, ends, way, aside);
    link.kind = kind;
    MG_TRY(MG_PUSH(work->pool, work->links, link));
    bool leaves_left = fmin(link.from.x, link.to.x) < 0;
    if (!map->wrap || !(leaves_left || fmax(link.from.x, link.to.x) > work->width)) {
        return MAPGEN_OK;
    }
    link.from.x += leaves_left ? work->width : -work->width;
    link.to.x += leaves_left ? work->width : -work->width;
    return MG_PUSH(work->pool, work->links, link);
}

/* 0 if the unit has no move, or one that goes without saying. */
static mg_way way_to_draw(const finder *work, int border, mg_unit unit)
{
    const mg_border *pair = &work->map->borders.at[border];
    const contact *touch = &work->contacts[border];
    mg_way way = mg_map_way_between(work->map, unit, pair->a, pair->b);
    if (way != MG_BOTH_WAYS) {
        return way;
    }
    if (touch->length == 0) {
        return pair->is_link ? way : 0; /* the others meet at the seam */
    }
    bool is_along_shore = unit == MG_NAVY && mg_face_is_tile(work->map, pair->b);
    return is_along_shore && (!touch->ends_at_sea || mg_is_barred(work->map, pair->a, pair->b))
               ? way
               : 0;
}

static mapgen_status add_links(finder *work)
{
    MG_TRY(find_contacts(work));
    MG_TRY(MG_NEW(&work->scratch, work->samples, work->map->areas.count + work->map->coasts.count));
    for (int border = 0; border < work->map->borders.count; border++) {
        mg_way army = way_to_draw(work, border, MG_ARMY);
        mg_way navy = way_to_draw(work, border, MG_NAVY);
        if (army && army == navy) {
            MG_TRY(add_link(work, border, MG_SHARED_LINK, army, 0));
            continue;
        }
        double aside = army && navy ? work->style->links.head_length : 0;
        MG_TRY(army ? add_link(work, border, MG_ARMY_LINK, army, aside) : MAPGEN_OK);
        MG_TRY(navy ? add_link(work, border, MG_NAVY_LINK, navy, -aside) : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_drawn_links(mg_pool *pool, mg_drawn_links *links,
                                  const mg_link_ground *ground, const mg_style *style,
                                  mapgen_report *report)
{
    const mapgen_map *map = ground->pieces->map;
    finder work = {ground, map, style, ground->zoom * map->width, pool, links, .report = report};
    mapgen_status status = style->links.width > 0 ? add_links(&work) : MAPGEN_OK;
    mg_pool_clear(&work.scratch);
    return status;
}

/* On a map that wraps, `end` may be a twin beyond the seam. In a narrow area it may have missed. */
static mg_place end_within(const finder *work, int area, mg_place end)
{
    end.x -= work->width * floor(end.x / work->width);
    return is_in(work, area, end) ? end : work->map->areas.at[area].anchor;
}

static mapgen_status find_link_ends(finder *work, mg_place *ends)
{
    const mapgen_map *map = work->map;
    MG_TRY(MG_NEW(&work->scratch, work->samples, map->areas.count + map->coasts.count));
    for (int i = 0; i < map->borders.count; i++, ends += 2) {
        const mg_border *pair = &map->borders.at[i];
        if (pair->is_link) {
            mg_span sailings = mg_map_moves_between(map, MG_NAVY, pair->a, pair->b);
            mg_move plain = {.a = pair->a, .b = pair->b, .a_coast = MG_NONE, .b_coast = MG_NONE};
            MG_TRY(cross_gap(work, sailings.count ? &map->moves.at[sailings.first] : &plain, ends));
            ends[0] = end_within(work, pair->a, ends[0]);
            ends[1] = end_within(work, pair->b, ends[1]);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_link_ends(mg_place *ends, const mg_link_ground *ground, const mg_style *style,
                                mapgen_report *report)
{
    const mapgen_map *map = ground->pieces->map;
    finder work = {ground, map, style, map->width, .report = report};
    mapgen_status status = find_link_ends(&work, ends);
    mg_pool_clear(&work.scratch);
    return status;
}
