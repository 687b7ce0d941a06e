#include "picture/render/play/symbols.h"

enum {
    MOST_CORNERS = 24
};

mg_pen mg_pen_for(const mg_style *style, mg_stroke stroke, mg_color color)
{
    const mg_dashes dashes[] = {
        [MG_MOVE_STROKE] = style->dashes.move,
        [MG_HOLD_STROKE] = style->dashes.hold,
        [MG_SUPPORT_STROKE] = style->dashes.support,
        [MG_CONVOY_STROKE] = style->dashes.convoy,
        [MG_RETREAT_STROKE] = style->dashes.retreat,
        [MG_BOUNCE_STROKE] = style->dashes.bounce,
        [MG_RING_STROKE] = {0, 0},
    };
    bool is_primary = stroke == MG_MOVE_STROKE;
    return (mg_pen){color, is_primary ? style->arrows.primary_width : style->arrows.secondary_width,
                    dashes[stroke]};
}

/* Either part may be empty. Each colour is drawn for both before the next, so that they become one
 * shape. */
static void draw_cased(const mg_artist *artist, mg_span lines, mg_span solid, mg_pen pen)
{
    const mg_style *style = artist->style;
    double outline = 2 * style->arrows.outline_width;
    double halo = outline + 2 * style->arrows.halo_width;
    if (halo > outline) {
        mg_scene_stroke(artist->scene, lines, style->colors.halo, pen.width + halo);
        mg_scene_stroke(artist->scene, solid, style->colors.halo, halo + outline);
    }
    if (outline > 0) {
        mg_scene_stroke(artist->scene, lines, style->colors.outline, pen.width + outline);
        mg_scene_stroke(artist->scene, solid, style->colors.outline, outline);
    }
    mg_scene_stroke(artist->scene, lines, pen.color, pen.width);
    mg_scene_fill(artist->scene, solid, pen.color, 1);
}

void mg_draw_line(const mg_artist *artist, mg_polyline polyline, mg_pen pen)
{
    draw_cased(artist, mg_scene_dashes(artist->scene, polyline.at, polyline.count, &pen),
               (mg_span){0}, pen);
}

/* A closed shape whose corners are given for a heading to the right, in multiples of `size`. */
static mg_span shape(const mg_artist *artist, const mg_place *corners, int count, mg_place at,
                     mg_place heading, double size)
{
    mg_place places[MOST_CORNERS + 1];
    for (int i = 0; i <= count; i++) {
        mg_place corner = corners[i % count];
        places[i] = mg_shifted(at, size * (corner.x * heading.x - corner.y * heading.y),
                               size * (corner.x * heading.y + corner.y * heading.x));
    }
    return mg_scene_line(artist->scene, places, count + 1);
}

static const mg_place upright = {1, 0};

void mg_draw_arrow(const mg_artist *artist, mg_polyline polyline, mg_pen pen)
{
    const double notch = 0.8;
    double head = artist->style->arrows.head_length;
    double half = artist->style->arrows.head_width / 2;
    double length = mg_polyline_length(polyline);
    mg_place tip = mg_polyline_at(polyline, length);
    mg_place heading = mg_heading(mg_polyline_at(polyline, length - head), tip);
    const mg_place corners[] = {{0, 0}, {-head, half}, {-notch * head, 0}, {-head, -half}};
    mg_polyline shaft = mg_polyline_cut(artist->scene, polyline, 0, notch * head);
    mg_span lines = mg_scene_dashes(artist->scene, shaft.at, shaft.count, &pen);
    draw_cased(artist, lines, shape(artist, corners, MG_COUNT_OF(corners), tip, heading, 1), pen);
}

void mg_draw_ring(const mg_artist *artist, mg_place middle, double radius, mg_pen pen)
{
    draw_cased(artist, mg_scene_circle(artist->scene, middle, radius, &pen), (mg_span){0}, pen);
}

/* ---- Units ---- */

/* A disc, drawn out by `stretch` to either side. */
static void draw_token(const mg_artist *artist, mg_place at, double radius, double stretch,
                       mg_pen rim, mg_color color)
{
    const mg_style *style = artist->style;
    const mg_place ends[] = {mg_shifted(at, -stretch, 0), mg_shifted(at, stretch, 0)};
    mg_span spine = mg_scene_line(artist->scene, ends, stretch > 0 ? 2 : 1);
    mg_scene_stroke(artist->scene, spine, style->colors.halo,
                    2 * (radius + style->arrows.halo_width));
    mg_scene_stroke(artist->scene, spine, rim.color, 2 * radius);
    mg_scene_stroke(artist->scene, spine, color, 2 * (radius - rim.width));
}

static mg_color ink_on(const mg_style *style, mg_color surface)
{
    const double too_light_for_white = 0.56;
    double lightness = 0.299 * mg_color_channel(surface, 0) + 0.587 * mg_color_channel(surface, 1) +
                       0.114 * mg_color_channel(surface, 2);
    return lightness > too_light_for_white ? style->units.dark_letter_color
                                           : style->units.letter_color;
}

static void draw_letters(const mg_artist *artist, mg_place at, const char *text, double size,
                         mg_color surface)
{
    mg_color color = ink_on(artist->style, surface);
    mg_scene_text(artist->scene, text, at, &(mg_type){color, size, MG_BOLD, .is_centred = true});
}

static void fill_shape(const mg_artist *artist, const mg_place *corners, int count, mg_place at,
                       mg_color color)
{
    mg_span outline = shape(artist, corners, count, at, upright, artist->style->units.radius);
    mg_scene_fill(artist->scene, outline, color, 1);
}

static void draw_ship(const mg_artist *artist, mg_place at, mg_color ink)
{
    static const mg_place hull[] = {{-0.68, 0.22}, {0.72, 0.22}, {0.42, 0.56}, {-0.48, 0.56}};
    static const mg_place mainsail[] = {
        {-0.02, -0.74}, {-0.02, 0.12}, {-0.56, 0.12}, {-0.36, -0.3}};
    static const mg_place jib[] = {{0.09, -0.6}, {0.38, -0.26}, {0.58, 0.12}, {0.09, 0.12}};
    fill_shape(artist, hull, MG_COUNT_OF(hull), at, ink);
    fill_shape(artist, mainsail, MG_COUNT_OF(mainsail), at, ink);
    fill_shape(artist, jib, MG_COUNT_OF(jib), at, ink);
}

static void draw_cannon(const mg_artist *artist, mg_place at, mg_color ink, mg_color surface)
{
    static const mg_place barrel[] = {{-0.56, -0.08}, {-0.46, -0.22}, {0.56, -0.52},
                                      {0.66, -0.27},  {-0.34, 0.15},  {-0.5, 0.09}};
    static const mg_place trail[] = {{-0.1, 0.1}, {0, 0.3}, {-0.6, 0.54}, {-0.68, 0.4}};
    double radius = artist->style->units.radius;
    mg_place axle = mg_shifted(at, 0.06 * radius, 0.24 * radius);
    fill_shape(artist, barrel, MG_COUNT_OF(barrel), at, ink);
    fill_shape(artist, trail, MG_COUNT_OF(trail), at, ink);
    mg_scene_disc(artist->scene, axle, 0.42 * radius, surface);
    mg_scene_disc(artist->scene, axle, 0.35 * radius, ink);
    mg_scene_disc(artist->scene, axle, 0.22 * radius, surface);
    mg_scene_disc(artist->scene, axle, 0.1 * radius, ink);
}

static void draw_marked_token(const mg_artist *artist, mg_place at, mg_unit unit, int count,
                              mg_pen rim, mg_color color)
{
    static const char *const letters[MG_UNIT_COUNT] = {"", "A", "F"};
    mg_scene *scene = artist->scene;
    const char *text = letters[unit];
    double radius = artist->style->units.radius;
    double size = artist->style->units.letter_size;
    double stretch = 0;
    if (count > 0 && mg_scene_check(scene, mg_format(&scene->pool, &text, "%s%d",
                                                     unit == MG_NAVY ? text : "", count))) {
        size *= 0.88;
        stretch = fmax(size * mg_scene_measure(scene, text, MG_BOLD) / 2 - 0.6 * radius, 0);
    }
    draw_token(artist, at, radius, stretch, rim, color);
    if (count > 0 || !artist->style->units.pictures) {
        draw_letters(artist, at, text, size, color);
    } else if (unit == MG_NAVY) {
        draw_ship(artist, at, ink_on(artist->style, color));
    } else if (unit == MG_ARMY) {
        draw_cannon(artist, at, ink_on(artist->style, color), color);
    }
}

static mg_pen plain_rim(const mg_style *style)
{
    return (mg_pen){.color = style->units.rim_color, .width = style->units.rim_width};
}

void mg_draw_unit(const mg_artist *artist, mg_place at, mg_unit unit, int count, mg_color color)
{
    draw_marked_token(artist, at, unit, count, plain_rim(artist->style), color);
}

void mg_draw_dislodged_unit(const mg_artist *artist, mg_place at, mg_unit unit, int count,
                            mg_color color)
{
    const mg_style *style = artist->style;
    mg_pen rim = {.color = style->units.dislodged_rim_color,
                  .width = style->units.dislodged_rim_width};
    draw_marked_token(artist, at, unit, count, rim, color);
    mg_place badge = mg_shifted(at, 0.85 * style->units.radius, 0.7 * style->units.radius);
    draw_token(artist, badge, style->units.badge_radius, 0, rim, rim.color);
    draw_letters(artist, badge, "D", 1.5 * style->units.badge_radius, rim.color);
}

void mg_draw_build(const mg_artist *artist, mg_place at, mg_unit unit, mg_color rim)
{
    static const char *const letters[MG_UNIT_COUNT] = {"+", "+A", "+F"};
    const mg_style *style = artist->style;
    double radius = style->units.radius;
    double size = style->units.letter_size;
    if (unit == MG_NO_UNIT) {
        radius *= 0.75;
    } else {
        size *= 0.8;
        draw_token(artist, at, radius + 2.5 * style->units.rim_width, 0, plain_rim(style), rim);
    }
    mg_scene_disc(artist->scene, at, radius, style->colors.success);
    draw_letters(artist, at, letters[unit], size, style->colors.success);
}

/* Two strokes, each `radius` from the middle to its ends. */
static mg_span cross_lines(const mg_artist *artist, mg_place at, mg_place heading, double radius)
{
    double x = radius * M_SQRT1_2 * (heading.x - heading.y);
    double y = radius * M_SQRT1_2 * (heading.x + heading.y);
    const mg_place one[] = {mg_shifted(at, -x, -y), mg_shifted(at, x, y)};
    const mg_place other[] = {mg_shifted(at, y, -x), mg_shifted(at, -y, x)};
    mg_span lines = mg_scene_line(artist->scene, one, 2);
    lines.count += mg_scene_line(artist->scene, other, 2).count;
    return lines;
}

/* It is smaller than a unit, whose colour shows round it. */
void mg_draw_disband(const mg_artist *artist, mg_place at)
{
    const mg_style *style = artist->style;
    double radius = 0.68 * style->units.radius;
    mg_pen no_rim = {.color = style->colors.failure};
    draw_token(artist, at, radius, 0, no_rim, style->colors.failure);
    mg_scene_stroke(artist->scene, cross_lines(artist, at, upright, 0.58 * radius),
                    style->units.letter_color, 0.28 * radius);
}

/* ---- Sites ---- */

void mg_draw_center(const mg_artist *artist, mg_place at, mg_color color)
{
    const mg_style *style = artist->style;
    double radius = style->centers.radius;
    mg_scene_disc(artist->scene, at, radius + style->centers.rim_width, style->centers.rim_color);
    mg_scene_disc(artist->scene, at, radius, color);
    if (color == style->centers.color) { /* a pip would hide an owner's colour */
        mg_scene_disc(artist->scene, at, style->centers.pip_radius, style->centers.rim_color);
    }
}

void mg_draw_badge(const mg_artist *artist, mg_place at, mg_badge badge)
{
    mg_scene *scene = artist->scene;
    mg_draw_ops ops = {0};
    mg_scene_check(scene, mg_stroke_badges(&scene->pool, &ops, artist->style, badge, &at, 1));
    mg_scene_strokes(scene, &ops);
}

static void draw_building(const mg_artist *artist, const mg_place *corners, int count, mg_place at)
{
    const mg_style *style = artist->style;
    mg_span walls = shape(artist, corners, count, at, upright, style->units.building_radius);
    mg_scene_stroke(artist->scene, walls, style->colors.halo, 2.5 * style->arrows.halo_width);
    mg_scene_fill(artist->scene, walls, style->colors.building, 1);
}

void mg_draw_fort(const mg_artist *artist, mg_place at)
{
    static const mg_place tower[] = {{-0.9, -0.9}, {-0.5, -0.9}, {-0.5, -0.5}, {-0.2, -0.5},
                                     {-0.2, -0.9}, {0.2, -0.9},  {0.2, -0.5},  {0.5, -0.5},
                                     {0.5, -0.9},  {0.9, -0.9},  {0.9, -0.2},  {0.7, 0},
                                     {0.8, 0.9},   {0.22, 0.9},  {0.22, 0.3},  {-0.22, 0.3},
                                     {-0.22, 0.9}, {-0.8, 0.9},  {-0.7, 0},    {-0.9, -0.2}};
    draw_building(artist, tower, MG_COUNT_OF(tower), at);
}

void mg_draw_supply_hub(const mg_artist *artist, mg_place at)
{
    static const mg_place hexagon[] = {{0, -1}, {0.87, -0.5}, {0.87, 0.5},
                                       {0, 1},  {-0.87, 0.5}, {-0.87, -0.5}};
    draw_building(artist, hexagon, MG_COUNT_OF(hexagon), at);
    /* Three edges make it a crate. */
    double radius = artist->style->units.building_radius;
    for (int i = 1; i < MG_COUNT_OF(hexagon); i += 2) {
        const mg_place edge[] = {at, mg_shifted(at, radius * hexagon[i].x, radius * hexagon[i].y)};
        mg_scene_stroke(artist->scene, mg_scene_line(artist->scene, edge, 2),
                        artist->style->colors.halo, radius / 6);
    }
}

/* ---- Outcomes ---- */

static void draw_mark(const mg_artist *artist, mg_span lines, mg_color color, double width)
{
    const mg_style *style = artist->style;
    mg_scene_stroke(artist->scene, lines, style->colors.halo, width + 3 * style->arrows.halo_width);
    mg_scene_stroke(artist->scene, lines, color, width);
}

void mg_draw_tick(const mg_artist *artist, mg_place at)
{
    double radius = artist->style->arrows.mark_radius;
    const mg_place places[] = {mg_shifted(at, -0.8 * radius, 0),
                               mg_shifted(at, -0.25 * radius, 0.6 * radius),
                               mg_shifted(at, 0.85 * radius, -0.7 * radius)};
    draw_mark(artist, mg_scene_line(artist->scene, places, MG_COUNT_OF(places)),
              artist->style->colors.success, artist->style->arrows.secondary_width);
}

void mg_draw_cross(const mg_artist *artist, mg_place at)
{
    const mg_style *style = artist->style;
    draw_mark(artist, cross_lines(artist, at, upright, 0.9 * style->arrows.mark_radius),
              style->colors.failure, style->arrows.secondary_width);
}

void mg_draw_cut(const mg_artist *artist, mg_place at, mg_place heading)
{
    const mg_style *style = artist->style;
    draw_mark(artist, cross_lines(artist, at, heading, 1.6 * style->arrows.mark_radius),
              style->colors.failure, style->arrows.secondary_width);
}

void mg_draw_dislodged_mark(const mg_artist *artist, mg_place at)
{
    const mg_style *style = artist->style;
    mg_pen pen = {.color = style->colors.dislodged, .width = style->units.dislodged_ring_width};
    mg_draw_ring(artist, at, style->arrows.mark_radius + pen.width / 4, pen);
}

void mg_draw_burst(const mg_artist *artist, mg_place at, double radius)
{
    enum {
        CORNERS = 16
    };
    mg_place corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        double reach = i % 2 ? 0.55 : 1;
        double angle = 2 * M_PI * i / CORNERS;
        corners[i] = (mg_place){reach * cos(angle), reach * sin(angle)};
    }
    const mg_style *style = artist->style;
    mg_span star = shape(artist, corners, CORNERS, at, upright, radius);
    mg_scene_stroke(artist->scene, star, style->colors.outline, 4 * style->arrows.outline_width);
    mg_scene_stroke(artist->scene, star, style->colors.bounce, 2.5 * style->arrows.outline_width);
    mg_scene_fill(artist->scene, star, style->colors.standoff, 1);
}
