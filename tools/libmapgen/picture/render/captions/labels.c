/* A label goes inside its area, as large as it fits. Those that do not fit then go on plates, which
 * are small filled boxes: over their area if there is room, or else nearby, with a line to it. */
#include "picture/render/captions/captions.h"

#include <stdlib.h>
#include <string.h>

/* In ems. */
static const double line_height = 1.12;
static const double side_room = 0.2;

enum {
    SIZES = 5,
    PLACES_INSIDE = 90,
    PLACES_OUTSIDE = 160
};

/* One way to set a label. */
typedef struct setting {
    const char *lines[2];
    int count;
    double width; /* in ems */
} setting;

typedef struct label {
    int area;
    setting settings[2]; /* on one line, and perhaps on two */
    int setting_count;
    mg_lettering lettering;
    mg_place anchor;
    mg_rect bounds; /* of the piece that it is for */
    double side;    /* of a square as large as that piece */
    mg_place
        leader_end; /* where a leader goes under the panel that hides the anchor; else the anchor */
} label;

typedef struct labeller {
    const mg_layout *layout;
    mg_scene *scene;
    mg_collision_grid collisions;
    double largest, smallest;
    double share_inside; /* of a label's length, which must lie in its area */
    mg_place
        spiral[PLACES_OUTSIDE]; /* evenly spread, ever further out, the last 1 from the first */
    MG_ARRAY(label) waiting;
    mg_label_counts counts;
} labeller;

/* After the space, hyphen or underscore that is nearest to the middle. 0 if there is none. */
static int find_break(const char *text)
{
    int length = (int)strlen(text);
    int best = 0;
    for (int i = 2; i < length; i++) {
        if (strchr(" -_", text[i - 1]) && abs(2 * i - length) < abs(2 * best - length)) {
            best = i;
        }
    }
    return best;
}

static void set_label(mg_scene *scene, label *made, const char *text)
{
    made->settings[made->setting_count++] =
        (setting){{text}, 1, mg_scene_measure(scene, text, made->lettering)};
    int split = find_break(text);
    const char *first;
    if (split && mg_scene_check(scene, mg_copy_bytes(&scene->pool, &first, text,
                                                     (size_t)(split - (text[split - 1] == ' '))))) {
        double width = fmax(mg_scene_measure(scene, first, made->lettering),
                            mg_scene_measure(scene, text + split, made->lettering));
        made->settings[made->setting_count++] = (setting){{first, text + split}, 2, width};
    }
}

/* The nearest place beyond a panel that hides the anchor, toward the middle of the picture. */
static mg_place find_leader_end(const mg_scene *scene, mg_place anchor)
{
    const double gap = 3;
    for (mg_z_layer z_layer = MG_PHASE; z_layer <= MG_LEGEND; z_layer++) {
        if (scene->z_layers[z_layer].count == 0) {
            continue;
        }
        mg_rect panel = scene->z_layers[z_layer].at[0].bounds;
        bool is_left = panel.left + panel.right < scene->width;
        bool is_top = panel.top + panel.bottom < scene->height;
        mg_place beside = {is_left ? panel.right + gap : panel.left - gap, anchor.y};
        mg_place beyond = {anchor.x, is_top ? panel.bottom + gap : panel.top - gap};
        /* The margin between a panel and the picture's edge is no place for a label either. */
        if ((anchor.x < beside.x) == is_left && (anchor.y < beyond.y) == is_top) {
            return mg_distance(anchor, beside) < mg_distance(anchor, beyond) ? beside : beyond;
        }
    }
    return anchor;
}

static const char *text_of(const mg_area *area, mapgen_labels kind)
{
    const char *code = area->export_code ? area->export_code : area->code;
    const char *wanted = kind == MAPGEN_LABEL_NAMES ? area->name : code;
    return wanted && kind != MAPGEN_LABEL_IDS ? wanted : area->id;
}

static mg_lettering lettering_of(const mg_style *style, const mg_area *area)
{
    if (area->kind == MG_SEA) {
        return MG_ITALIC;
    }
    return area->center && style->font.serif ? MG_BOLD : MG_ROMAN;
}

static bool contains(mg_rect box, mg_place place)
{
    return place.x >= box.left && place.x <= box.right && place.y >= box.top &&
           place.y <= box.bottom;
}

static mg_rect bounds_of(const mg_layout *layout, const mg_drawn_piece *piece)
{
    mg_place low = mg_layout_place(layout, (mg_place){piece->box.left, piece->box.top});
    mg_place high = mg_layout_place(layout, (mg_place){piece->box.right, piece->box.bottom});
    return (mg_rect){low.x, low.y, high.x, high.y};
}

/* An area's own label is at its anchor, which the designer may have put on any piece. */
static label make_label(labeller *work, int index, mapgen_labels kind)
{
    const mg_layout *layout = work->layout;
    const mg_drawn_piece *piece = &layout->drawing.pieces.at[index];
    const mg_area *area = &layout->map->areas.at[piece->area];
    bool is_main = piece->rank == MG_MAIN_PIECE;
    mg_place middle = area->anchor;
    if (!is_main) {
        mg_scene_check(work->scene, mg_piece_middle(&layout->drawing.pieces, index, &middle));
    }
    label made = {.area = piece->area,
                  .lettering = lettering_of(layout->style, area),
                  .anchor = mg_layout_place(layout, middle),
                  .bounds = bounds_of(layout, piece),
                  .side = sqrt(fmax(piece->pixels, 0)) * work->scene->width / layout->map->width};
    if (!contains(made.bounds, made.anchor)) {
        made.bounds = (mg_rect){0, 0, work->scene->width, work->scene->height};
    }
    made.leader_end = find_leader_end(work->scene, made.anchor);
    int illegible = work->scene->illegible.count;
    set_label(work->scene, &made, mg_scene_legible(work->scene, text_of(area, kind), area->id));
    if (!is_main) {
        work->scene->illegible.count = illegible; /* it has been counted once */
    }
    return made;
}

static mg_rect box_of(const setting *text, mg_place middle, double size)
{
    return mg_rect_round(middle, (text->width / 2 + side_room) * size,
                         text->count * line_height * size / 2);
}

/* A level label takes one box. One at an angle takes a row of small ones. */
static int count_boxes(const setting *text, const mg_type *type)
{
    return type->angle == 0 ? 1 : 2 + (int)(2 * text->width);
}

static mg_rect box_at(const setting *text, mg_place middle, const mg_type *type, int index)
{
    const double half_side = 0.4; /* in ems */
    if (type->angle == 0) {
        return box_of(text, middle, type->size);
    }
    double share = (double)index / (count_boxes(text, type) - 1) - 0.5;
    double along = share * (text->width - half_side) * type->size;
    return mg_rect_round(mg_shifted(middle, along * cos(type->angle), along * sin(type->angle)),
                         half_side * type->size, half_side * type->size);
}

static mg_type type_of(const labeller *work, const label *wanted, double size, bool is_inside)
{
    const mg_layout *layout = work->layout;
    const mg_style *style = layout->style;
    bool is_sea = layout->map->areas.at[wanted->area].kind == MG_SEA;
    mg_type type = {
        .color = is_sea ? style->labels.sea_color : style->labels.land_color,
        .size = size,
        .lettering = wanted->lettering,
        .is_centred = true,
        .halo = {style->labels.plate_color, style->labels.halo_width, style->labels.plate_opacity}};
    if (is_inside && !layout->is_on_art) {
        /* At sea it wipes out the ripples and waterlines round the letters. */
        bool has_ripples = mg_layout_holder(layout, wanted->area) != MG_NONE;
        double width = fmax(type.halo.width, has_ripples ? style->ripples.width : 0);
        type.halo.color = style->surfaces[MG_SURFACE_SEA];
        type.halo.width = is_sea ? 1.5 * width : 0;
    } else if (type.halo.width == 0) {
        type.color = style->labels.land_color;
        type.halo.width = is_inside ? size / 8 : 0; /* art may be of any colour */
    }
    return type;
}

static void write_label(labeller *work, const setting *text, mg_place middle, const mg_type *type)
{
    for (int i = 0; i < count_boxes(text, type); i++) {
        mg_collision_grid_add(&work->collisions, box_at(text, middle, type, i), MG_NONE);
    }
    for (int i = 0; i < text->count; i++) {
        double down = (i - (text->count - 1) / 2.0) * line_height * type->size;
        mg_scene_text(work->scene, text->lines[i], mg_shifted(middle, 0, down), type);
    }
}

static bool is_in_sight(const mg_scene *scene, mg_rect box)
{
    return box.left >= 0 && box.top >= 0 && box.right <= scene->width &&
           box.bottom <= scene->height;
}

static bool fits(const labeller *work, int area, const setting *text, mg_place middle,
                 const mg_type *type)
{
    const double most_clutter = 0.02;
    setting core = {.count = text->count, .width = work->share_inside * text->width};
    for (int i = 0; i < count_boxes(&core, type); i++) {
        if (!mg_layout_holds(work->layout, area, box_at(&core, middle, type, i))) {
            return false;
        }
    }
    int owner = work->share_inside < 1 ? area : MG_NONE;
    for (int i = 0; i < count_boxes(text, type); i++) {
        mg_rect box = box_at(text, middle, type, i);
        if (!is_in_sight(work->scene, box) ||
            mg_clutter_in(&work->layout->clutter, box) > most_clutter ||
            !mg_collision_grid_is_free(&work->collisions, box, owner)) {
            return false;
        }
    }
    return true;
}

static bool fit_inside(labeller *work, const label *wanted, const setting *text, mg_type type)
{
    double side = wanted->side;
    if (work->share_inside * text->width * text->count * type.size * type.size > side * side) {
        return false;
    }
    /* Near the anchor first, and then all over the area. */
    const double reaches[] = {fmin(side, 5 * type.size), 1.2 * side};
    for (int i = 0; i < MG_COUNT_OF(reaches) * PLACES_INSIDE; i++) {
        double reach = reaches[i / PLACES_INSIDE];
        mg_place step = work->spiral[i % PLACES_INSIDE];
        mg_place middle = mg_shifted(wanted->anchor, reach * step.x, reach * step.y);
        if (contains(wanted->bounds, middle) && fits(work, wanted->area, text, middle, &type)) {
            write_label(work, text, middle, &type);
            return true;
        }
    }
    return false;
}

static bool fit_at_an_angle(labeller *work, const label *wanted, mg_type type)
{
    static const int degrees[] = {-25, 25, -40, 40, -55, 55, -70, 70, -85, 85};
    for (int i = 0; i < MG_COUNT_OF(degrees); i++) {
        type.angle = degrees[i] * M_PI / 180;
        if (fit_inside(work, wanted, &wanted->settings[0], type)) {
            return true;
        }
    }
    return false;
}

static bool fit_somehow(labeller *work, const label *wanted, mg_type type, bool may_turn)
{
    for (int i = 0; i < wanted->setting_count; i++) {
        if (fit_inside(work, wanted, &wanted->settings[i], type)) {
            return true;
        }
    }
    return may_turn && work->layout->style->labels.slant && fit_at_an_angle(work, wanted, type);
}

/* A label is turned only where a level one would be among the smallest, and a short one only as a
 * last resort. */
static bool place_inside(labeller *work, const label *wanted)
{
    int sizes = work->largest > work->smallest ? SIZES : 1;
    int first_turned = sizes - (wanted->settings[0].width > 3 ? 2 : 1);
    work->share_inside = 1;
    for (int i = 0; i < sizes; i++) {
        double size = work->largest * pow(work->smallest / work->largest, i / (SIZES - 1.0));
        if (fit_somehow(work, wanted, type_of(work, wanted, size, true), i >= first_turned)) {
            return true;
        }
    }
    return false;
}

/* With a halo, a label can be read though its ends run over the borders. */
static bool place_across(labeller *work, const label *wanted)
{
    static const double shares[] = {0.7, 0.4};
    mg_type type = type_of(work, wanted, work->smallest, false);
    for (int i = 0; i < MG_COUNT_OF(shares) && type.halo.width > 0; i++) {
        work->share_inside = shares[i];
        if (fit_somehow(work, wanted, type, true)) {
            return true;
        }
    }
    return false;
}

static mg_place nearest_in(mg_rect box, mg_place place)
{
    return (mg_place){fmin(fmax(place.x, box.left), box.right),
                      fmin(fmax(place.y, box.top), box.bottom)};
}

/* Steps along the leader line from a plate, and either reserves its space or says whether that is
 * free. The last stretch may pass under the unit or the center that stands there. */
static bool walk_leader(labeller *work, const label *wanted, mg_place from, bool takes)
{
    double step = work->smallest / 2;
    double length = mg_distance(from, wanted->leader_end);
    bool is_occupied = work->layout->standing[wanted->area] != MG_NONE;
    double spared = is_occupied ? 1.6 * work->layout->style->units.radius : work->smallest;
    for (int i = 0; i * step < length - (takes ? 0 : spared); i++) {
        mg_rect box = mg_rect_round(mg_between(from, wanted->leader_end, i * step / length), 1, 1);
        if (takes) {
            mg_collision_grid_add(&work->collisions, box, MG_NONE);
        } else if (!mg_collision_grid_is_free(&work->collisions, box, wanted->area)) {
            return false;
        }
    }
    return true;
}

static void draw_plate(labeller *work, const label *wanted, const setting *text, mg_place middle)
{
    const mg_style *style = work->layout->style;
    mg_scene *scene = work->scene;
    double size = work->smallest;
    mg_rect box = box_of(text, middle, size);
    mg_type type = type_of(work, wanted, size, false);
    if (type.halo.width == 0) {
        mg_scene_fill(scene, mg_scene_box(scene, box, size / 4), style->labels.plate_color,
                      style->labels.plate_opacity);
    }
    if (mg_distance(middle, wanted->anchor) > 0) {
        const mg_place leader[] = {nearest_in(box, wanted->leader_end), wanted->leader_end,
                                   wanted->anchor};
        mg_scene_stroke(scene, mg_scene_line(scene, leader, MG_COUNT_OF(leader)),
                        style->labels.leader_color, size / 8);
        mg_scene_disc(scene, wanted->anchor, size / 5, style->labels.leader_color);
        walk_leader(work, wanted, leader[0], true);
    }
    write_label(work, text, middle, &type);
}

/* A plate lies either squarely on its anchor or clear of it, so that a leader's end shows. */
static bool suits_plate(labeller *work, const label *wanted, const setting *text, mg_place middle)
{
    mg_rect box = box_of(text, middle, work->smallest);
    if (!is_in_sight(work->scene, box)) {
        return false;
    }
    if (mg_distance(middle, wanted->anchor) == 0) {
        /* Only if enough of the area shows round it. */
        mg_rect core = mg_rect_round(middle, (box.right - box.left) / 4, work->smallest / 2);
        return mg_layout_holds(work->layout, wanted->area, core) &&
               mg_collision_grid_is_free(&work->collisions, box, wanted->area);
    }
    mg_place nearest = nearest_in(box, wanted->leader_end);
    bool is_hidden = mg_distance(wanted->leader_end, wanted->anchor) > 0;
    return mg_distance(nearest, wanted->leader_end) > (is_hidden ? 2 : 0.5) * work->smallest &&
           mg_collision_grid_is_free(&work->collisions, box, MG_NONE) &&
           walk_leader(work, wanted, nearest, false);
}

static bool is_on_another_tile(const labeller *work, const label *wanted, mg_place place)
{
    int area = mg_layout_area_at(work->layout, place);
    return area != wanted->area && mg_face_is_tile(work->layout->map, area);
}

/* Near places are first tried only off other tiles, whose label the plate could be taken for. */
static bool place_on_plate(labeller *work, const label *wanted)
{
    const int near = PLACES_OUTSIDE / 4;
    double reach = 9 * work->smallest + work->layout->style->units.radius;
    for (int i = 0; i < near + PLACES_OUTSIDE; i++) {
        mg_place step = work->spiral[i < near ? i : i - near];
        mg_place middle = mg_shifted(wanted->leader_end, reach * step.x, reach * step.y);
        if (i < near && is_on_another_tile(work, wanted, middle)) {
            continue;
        }
        for (int k = wanted->setting_count - 1; k >= 0; k--) {
            if (suits_plate(work, wanted, &wanted->settings[k], middle)) {
                draw_plate(work, wanted, &wanted->settings[k], middle);
                return true;
            }
        }
    }
    return false;
}

static void place_waiting(labeller *work)
{
    int kept = 0;
    for (int i = 0; i < work->waiting.count && work->scene->status == MAPGEN_OK; i++) {
        const label *wanted = &work->waiting.at[i];
        bool is_buried = work->collisions.ignores_owned &&
                         !mg_collision_grid_is_free(
                             &work->collisions, mg_rect_round(wanted->leader_end, 1, 1), MG_NONE);
        if (is_buried || !(place_across(work, wanted) || place_on_plate(work, wanted))) {
            work->waiting.at[kept++] = *wanted;
        }
    }
    work->waiting.count = kept;
}

/* Clear of links and orders if it can be. */
static bool place_among_lines(labeller *work, const label *wanted)
{
    bool is_placed = place_inside(work, wanted);
    if (!is_placed &&
        (work->layout->view != MAPGEN_BOARD || work->layout->drawing.links.count > 0)) {
        work->collisions.ignores_owned = true;
        is_placed = place_inside(work, wanted);
        work->collisions.ignores_owned = false;
    }
    return is_placed;
}

static void place_or_defer(labeller *work, int index, mapgen_labels labels)
{
    const mg_drawn_piece *piece = &work->layout->drawing.pieces.at[index];
    label made = make_label(work, index, labels);
    /* An impassable area gets a plate only for its id, which players do not need. */
    bool is_needed =
        piece->rank >= MG_JOINING_PIECE &&
        (!work->layout->map->areas.at[piece->area].impassable || labels == MAPGEN_LABEL_IDS);
    work->counts.wanted += piece->rank >= MG_JOINING_PIECE;
    if (!place_among_lines(work, &made) && is_needed) {
        mg_scene_check(work->scene, MG_PUSH(&work->scene->pool, &work->waiting, made));
        mg_collision_grid_add(&work->collisions, mg_rect_round(made.anchor, 2, 2), piece->area);
    }
}

/* Every area comes before any second piece. */
static mapgen_status place_all_inside(labeller *work, mapgen_labels labels)
{
    const mg_drawn_pieces *pieces = &work->layout->drawing.pieces;
    int area_count = work->layout->map->areas.count;
    int *main_pieces;
    MG_TRY(mg_new_indexes(&work->scene->pool, &main_pieces, area_count));
    for (int i = 0; i < pieces->count; i++) {
        if (pieces->at[i].rank == MG_MAIN_PIECE) {
            main_pieces[pieces->at[i].area] = i;
        }
    }
    for (int area = 0; area < area_count && work->scene->status == MAPGEN_OK; area++) {
        if (main_pieces[area] != MG_NONE) {
            place_or_defer(work, main_pieces[area], labels);
        }
    }
    for (int i = 0; i < pieces->count && work->scene->status == MAPGEN_OK; i++) {
        if (pieces->at[i].rank == MG_JOINING_PIECE || pieces->at[i].rank == MG_LARGE_PIECE) {
            place_or_defer(work, i, labels);
        }
    }
    return MAPGEN_OK;
}

static void lay_spiral(mg_place *spiral)
{
    const double golden_angle = 2.39996;
    for (int i = 0; i < PLACES_OUTSIDE; i++) {
        double radius = sqrt((double)i / PLACES_OUTSIDE);
        spiral[i] =
            (mg_place){radius * sin(i * golden_angle), 0.8 * radius * cos(i * golden_angle)};
    }
}

mg_label_counts mg_draw_labels(const mg_layout *layout, mapgen_labels labels)
{
    const mg_style *style = layout->style;
    mg_scene *scene = layout->scene;
    double least = mg_clamp(style->labels.least_size, 1, 500);
    labeller work = {.layout = layout, .scene = scene, .largest = fmax(style->labels.size, least)};
    /* The smallest stops growing, so that a larger picture always has room for more. */
    work.smallest = mg_clamp(0.62 * work.largest, least, 1.5 * least);
    if (!mg_scene_check(scene,
                        mg_collision_grid_open(&work.collisions, scene, 3 * work.smallest))) {
        return work.counts;
    }
    lay_spiral(work.spiral);
    mg_take_what_is_drawn(layout, &work.collisions);
    mg_take_lines(layout, &work.collisions);
    scene->z_layer = MG_LABELS;
    mg_scene_check(scene, place_all_inside(&work, labels));
    place_waiting(&work);
    /* Where anchors are too dense for any plate to avoid them, plates may cover them. */
    work.collisions.ignores_owned = true;
    place_waiting(&work);
    work.counts.left_out = work.waiting.count;
    work.counts.first_left_out = work.waiting.count ? work.waiting.at[0].area : MG_NONE;
    return work.counts;
}
