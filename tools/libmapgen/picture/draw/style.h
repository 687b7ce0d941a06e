/* The colours and sizes of everything that is drawn. The defaults are in style.json, which
 * chart.json overrides, and docs/reference/render.md says what each means. */
#ifndef MG_STYLE_H
#define MG_STYLE_H

#include "base/color.h"
#include "base/files.h"
#include "base/report.h"
#include "model/map.h"

/* What a part of the map is filled as. */
typedef enum mg_surface {
    MG_SURFACE_SEA,
    MG_SURFACE_LAKE, /* any water that navies cannot sail */
    MG_SURFACE_LAND,
    MG_SURFACE_SCENERY,
    MG_SURFACE_UNPAINTED, /* only if the style gives it a colour; else it is water */
    MG_SURFACE_COUNT
} mg_surface;

typedef enum mg_line {
    MG_LINE_SHALLOWS, /* of this and of the coast, only the seaward half shows */
    MG_LINE_SEA_BORDER,
    MG_LINE_COAST,
    MG_LINE_EDGE, /* between two kinds of surface, other than at a coast */
    MG_LINE_TILE_BORDER,
    MG_LINE_PROVINCE_BORDER,
    MG_LINE_REGION_BORDER,
    MG_LINE_BARRIER, /* between areas that touch, but lack the usual move */
    MG_LINE_COUNT
} mg_line;

typedef enum mg_link_kind {
    MG_ARMY_LINK,
    MG_NAVY_LINK,
    MG_SHARED_LINK,
    MG_LINK_KIND_COUNT
} mg_link_kind;

/* A small disc that tells of a tile's rule. */
typedef enum mg_badge {
    MG_CANAL_BADGE,
    MG_CONVOY_BADGE,
    MG_BADGE_COUNT
} mg_badge;

/* Both are as seen, round ends included. A line with no gap is solid. */
typedef struct mg_dashes {
    double dash, gap;
} mg_dashes;

typedef struct mg_pen {
    mg_color color;
    double width;
    mg_dashes dashes;
} mg_pen;

typedef struct mg_named_color {
    const char *name;
    mg_color color;
    int line, column; /* in the style file */
} mg_named_color;

typedef MG_ARRAY(mg_named_color) mg_named_colors;

typedef struct mg_style {
    const char *path; /* of the style file, or NULL */
    struct {
        double map_side, tile_side, unit_tile_side, least, least_unit;
    } scale;
    mg_color surfaces[MG_SURFACE_COUNT];
    struct {
        mg_color tint, outline, halo, convoy, success, failure, dislodged, bounce, standoff,
            building, neutral;
        double tint_strength, sea_tint_strength, muting;
    } colors;
    mg_named_colors classic_colors, chosen_colors; /* the defaults, and the style file's */
    mg_named_colors fill_colors;                   /* the defaults, and then the style file's */
    int default_fill_count;
    double fill_strength, fill_sea_opacity;
    mg_pen lines[MG_LINE_COUNT];
    struct {
        mg_dashes move, hold, support, convoy, retreat, bounce;
    } dashes;
    struct {
        mg_color color, rim_color;
        double radius, rim_width, pip_radius;
    } centers;
    struct {
        mg_color color;
        double width, reach;
    } waterlines;
    struct {
        double width, opacity;
    } frontiers;
    struct {
        mg_color stain_color;
        double stain_strength;
    } paper;
    struct {
        mg_color color, light_color;
        double width;
    } frame;
    struct {
        mg_color north_color;
        double radius, line_opacity;
    } compass;
    struct {
        bool serif;
    } font;
    struct {
        mg_color color;
        double width, spacing;
    } hatching;
    struct {
        double width, spacing;
    } ripples;
    struct {
        mg_color colors[MG_LINK_KIND_COUNT], rim_color;
        double width, rim_width, end_radius, head_length, overlap;
    } links;
    struct {
        mg_color colors[2], text_color; /* a tile's coasts take the two in turn */
        double width, text_size;
    } coasts;
    struct {
        mg_color colors[MG_BADGE_COUNT], sign_color;
        double radius;
    } badges;
    struct {
        double primary_width, secondary_width, head_length, head_width, outline_width, halo_width;
        double spacing, clearance, mark_radius, standoff_radius;
    } arrows;
    struct {
        mg_color rim_color, letter_color, dark_letter_color, dislodged_rim_color;
        double radius, rim_width, letter_size, ring_spacing, badge_radius, building_radius;
        double dislodged_rim_width, dislodged_ring_width;
        mg_place dislodged_offset;
        bool pictures;
    } units;
    struct {
        mg_color land_color, sea_color, plate_color, leader_color;
        double size, least_size, plate_opacity, halo_width;
        bool slant;
    } labels;
    struct {
        bool show, show_pieces, double_rim;
        mg_color color, rim_color, text_color;
        double opacity, rim_width, text_size, margin, padding;
    } legend;
    struct {
        bool show, show_name, show_code, show_victory;
        double text_size;
    } phase;
    struct {
        bool show, has_names, has_centers, has_marks;
        double tint_opacity;
    } art;
} mg_style;

/* The pale form of a power's colour, with which its land is filled. */
static inline mg_color mg_tint_of(const mg_style *style, mg_color color)
{
    return mg_mix_colors(style->colors.tint, color, style->colors.tint_strength);
}

/* The defaults, overridden by what the file names unless `path` is NULL. If there is no such file,
 * it may name a built-in style. The pool owns the style's text and lists. Its sizes are as written,
 * until it is scaled. */
mapgen_status mg_style_read(mg_pool *pool, mg_style *style, const mapgen_files *files,
                            const char *path, mapgen_report *report);

/* How many pixels a size of 1 is. */
typedef struct mg_scales {
    double lines;  /* borders and centers */
    double pieces; /* units, orders and labels */
    double panels; /* the legend and the phase */
} mg_scales;

/* For a picture that is `zoom` times the map's size. */
mapgen_status mg_style_measure(mg_scales *scales, const mg_style *style, const mapgen_map *map,
                               double zoom);
void mg_style_scale(mg_style *style, const mg_scales *scales);

/* The defaults, scaled for the map at its own size, without the powers' colours. */
mapgen_status mg_style_for_map(mg_style *style, const mapgen_map *map);

#endif
