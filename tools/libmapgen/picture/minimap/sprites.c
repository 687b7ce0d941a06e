#include "picture/minimap/sprites.h"

#include <math.h>

enum {
    FILL = 0xff0000,
    OUTLINE = 0x000000,
    WIDEST_KEEP = 13,   /* pixels, at the usual size */
    NARROWEST_KEEP = 7, /* pixels, at any size: three merlons, two crenels and the rim */
    MOST_SITES_MEASURED = 255
};

/* The right half of a symmetrical shape, from the top down, in a square from -1 to 1. */
typedef struct silhouette {
    int count;
    mg_place corners[14];
} silhouette;

/* Three merlons, a corbelled parapet, a shaft and a gate. */
static const silhouette keep = {12,
                                {{0.2, -1},
                                 {0.2, -0.62},
                                 {0.6, -0.62},
                                 {0.6, -1},
                                 {1, -1},
                                 {1, -0.2},
                                 {0.78, -0.1},
                                 {0.78, 1},
                                 {0.24, 1},
                                 {0.24, 0.55},
                                 {0.1, 0.42},
                                 {0, 0.42}}};
static const silhouette army = {4, {{1, -1}, {1, 0.2}, {0.6, 0.7}, {0, 1.2}}};
static const silhouette navy = {5, {{0, -1.2}, {0.75, 0.15}, {1.25, 0.15}, {0.7, 1}, {0, 1}}};
static const silhouette hub = {5, {{0, -1.1}, {1.15, 0.1}, {0.7, 0.1}, {0.7, 1}, {0, 1}}};
/* A bastion at each corner. */
static const silhouette fort = {
    6, {{0, -0.5}, {1.15, -1.15}, {0.6, -0.1}, {0.6, 0.1}, {1.15, 1.15}, {0, 0.5}}};

/* In pixels. A shape's `half` is half of its width within the outline, and ends in .5. */
typedef struct measures {
    double rim, heavy_rim, baked_half, keep_half, building_half, unit_half;
} measures;

/* Onto an edge between pixels, since 0 is the middle of one. */
static double snapped(double offset)
{
    return offset == 0 ? 0 : copysign(floor(fabs(offset)) + 0.5, offset);
}

static void trace(cairo_t *cairo, const silhouette *shape, double half)
{
    cairo_new_path(cairo);
    for (int i = 0; i < 2 * shape->count; i++) {
        bool is_right = i < shape->count;
        mg_place corner = shape->corners[is_right ? i : 2 * shape->count - 1 - i];
        cairo_line_to(cairo, snapped((is_right ? half : -half) * corner.x),
                      snapped(half * corner.y));
    }
    cairo_close_path(cairo);
}

static void draw_shape(cairo_t *cairo, const silhouette *shape, double half, double rim)
{
    trace(cairo, shape, half);
    mg_stroke_preserve(cairo, OUTLINE, 1, 2 * rim);
    mg_set_rgb(cairo, FILL, 1);
    cairo_fill(cairo);
}

static double arc_radius(const measures *sizes)
{
    return (sizes->keep_half + sizes->rim) * M_SQRT2 + 1.5 * sizes->rim;
}

/* A blocked arc is broken at each step, so that it differs in more than colour. */
static void draw_arc(cairo_t *cairo, const measures *sizes, int steps, bool is_blocked)
{
    const double step = 2 * M_PI / MG_CAPTURE_STEPS;
    double radius = arc_radius(sizes);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
    cairo_arc(cairo, 0, 0, radius, 0, 2 * M_PI);
    mg_stroke_preserve(cairo, OUTLINE, 0.3, 2.4 * sizes->rim);
    cairo_new_path(cairo);
    cairo_arc(cairo, 0, 0, radius, -M_PI_2 - 0.08, -M_PI_2 + steps * step + 0.08);
    mg_stroke_preserve(cairo, OUTLINE, 1, 4.2 * sizes->rim);
    cairo_new_path(cairo);
    double gap = is_blocked ? 0.13 * step : 0;
    for (int i = 0; i < steps; i++) {
        if (is_blocked) {
            cairo_new_sub_path(cairo);
        }
        cairo_arc(cairo, 0, 0, radius, -M_PI_2 + i * step + gap, -M_PI_2 + (i + 1) * step - gap);
    }
    mg_stroke_preserve(cairo, FILL, 1, 2.6 * sizes->rim);
}

static void draw_sprite(cairo_t *cairo, int kind, const measures *sizes)
{
    switch (kind) {
    case MG_ARMY_SPRITE:
    case MG_NAVY_SPRITE:
        draw_shape(cairo, kind == MG_ARMY_SPRITE ? &army : &navy, sizes->unit_half, sizes->rim);
        break;
    case MG_HUB_SPRITE:
    case MG_FORT_SPRITE:
        draw_shape(cairo, kind == MG_HUB_SPRITE ? &hub : &fort, sizes->building_half, sizes->rim);
        break;
    case MG_BAKED_KEEP_SPRITE:
        draw_shape(cairo, &keep, sizes->baked_half, 0.8 * sizes->rim);
        break;
    case MG_UNCLAIMED_KEEP_SPRITE:
    case MG_KEEP_SPRITE:
        draw_shape(cairo, &keep, sizes->keep_half,
                   kind == MG_KEEP_SPRITE ? sizes->rim : sizes->heavy_rim);
        break;
    default:
        draw_arc(cairo, sizes, (kind - MG_ARC_SPRITE) % MG_CAPTURE_STEPS + 1,
                 kind >= MG_BLOCKED_ARC_SPRITE);
    }
}

/* Where the keeps stand on the minimap; on a map with none, the middles of the tiles. */
static mapgen_status list_sites(mg_pool *pool, mg_places *sites, const mapgen_map *map,
                                const mg_projection *projection)
{
    bool has_centers = mapgen_map_count(map, MAPGEN_CENTERS) > 0;
    for (int i = 0; i < map->areas.count; i++) {
        const mg_area *area = &map->areas.at[i];
        if (has_centers ? area->center : area->kind == MG_TILE) {
            mg_place site = mg_project(projection, has_centers ? area->center_at : area->anchor);
            MG_TRY(MG_PUSH(pool, sites, site));
        }
    }
    return MAPGEN_OK;
}

static int compare_gaps(const void *a, const void *b)
{
    return MG_COMPARE(*(const double *)a, *(const double *)b);
}

/* The median way from a site to the next, in pixels, and infinite if there is no next. */
static double usual_gap(const mg_places *sites)
{
    double gaps[MOST_SITES_MEASURED] = {INFINITY};
    int count = mg_min(sites->count, MOST_SITES_MEASURED);
    for (int i = 0; i < count; i++) {
        int own = (int)((int64_t)i * sites->count / count);
        double least = INFINITY;
        for (int other = 0; other < sites->count; other++) {
            double x = sites->at[other].x - sites->at[own].x;
            double y = sites->at[other].y - sites->at[own].y;
            if (other != own && x * x + y * y < least) {
                least = x * x + y * y;
            }
        }
        gaps[i] = sqrt(least);
    }
    mg_sort(gaps, count, sizeof gaps[0], compare_gaps);
    return gaps[count / 2];
}

/* A keep takes under half of the gap between centers, so that the base layer shows between keeps.
 * It takes more if it would otherwise be too small to show its shape. */
static measures measure(double gap, double detail)
{
    double width = fmax(0.45 * gap, fmin(0.62 * gap, WIDEST_KEEP));
    width = fmax(mg_clamp(width, 4.5 * detail, WIDEST_KEEP * detail), NARROWEST_KEEP);
    measures sizes = {.rim = fmax(1, round(width / WIDEST_KEEP))};
    double half = snapped(width / 2) - 2 * sizes.rim;
    sizes.baked_half = fmax(2.5, half);
    sizes.keep_half = half + sizes.rim;
    sizes.heavy_rim = fmax(1.3 * sizes.rim, 0.65 * sizes.rim + 0.2 * sizes.keep_half);
    sizes.building_half = snapped(fmax(2.5, 0.9 * half));
    sizes.unit_half = snapped(fmax(1.5, 0.65 * half));
    return sizes;
}

/* Makes a keep of the marker layer opaque wherever the one in the base layer, which has the same
 * reach, has any pixel, so that it hides it fully. */
static void cover(mg_sprite *live, const mg_sprite *baked)
{
    int side = 2 * baked->reach + 1;
    for (int i = 0; i < side * side; i++) {
        live->pixels[i] |= baked->pixels[i] ? 0xff000000 : 0;
    }
}

static int reach_of(int kind, const measures *sizes)
{
    bool is_arc = kind >= MG_ARC_SPRITE && kind < MG_BAKED_KEEP_SPRITE;
    if (is_arc) {
        return (int)ceil(arc_radius(sizes) + 2.1 * sizes->rim);
    }
    double half = kind <= MG_NAVY_SPRITE ? 1.25 * sizes->unit_half : sizes->keep_half;
    return (int)ceil(fmax(half, 1.15 * sizes->building_half) + sizes->heavy_rim);
}

mapgen_status mg_sprites_make(mg_pool *pool, mg_sprite *sprites, const mapgen_map *map,
                              const mg_projection *projection)
{
    mg_places sites = {0};
    MG_TRY(list_sites(pool, &sites, map, projection));
    measures sizes = measure(usual_gap(&sites), projection->detail);
    mg_release(pool, sites.at);
    for (int kind = 0; kind < MG_SPRITE_COUNT; kind++) {
        sprites[kind].reach = reach_of(kind, &sizes);
        int side = 2 * sprites[kind].reach + 1;
        MG_TRY(MG_NEW(pool, sprites[kind].pixels, side * side));
        cairo_t *cairo = mg_cairo_open(sprites[kind].pixels, side);
        cairo_translate(cairo, side / 2.0, side / 2.0);
        draw_sprite(cairo, kind, &sizes);
        MG_TRY(mg_band_close(cairo));
    }
    cover(&sprites[MG_KEEP_SPRITE], &sprites[MG_BAKED_KEEP_SPRITE]);
    cover(&sprites[MG_UNCLAIMED_KEEP_SPRITE], &sprites[MG_BAKED_KEEP_SPRITE]);
    return MAPGEN_OK;
}

void mg_stamp(uint32_t *layer, int size, const mg_sprite *sprite, mg_point at, mg_team_color color)
{
    int reach = sprite->reach;
    for (int y = mg_max(0, at.y - reach); y <= mg_min(size - 1, at.y + reach); y++) {
        const uint32_t *row = sprite->pixels + (y - at.y + reach) * (2 * reach + 1);
        for (int x = mg_max(0, at.x - reach); x <= mg_min(size - 1, at.x + reach); x++) {
            uint32_t alpha = row[x - at.x + reach] >> 24;
            uint32_t fill = row[x - at.x + reach] >> 16 & 0xff;
            if (alpha) {
                uint32_t top = mg_pixel(color.fill, fill) + mg_pixel(color.outline, alpha - fill);
                layer[y * size + x] = mg_over(top, layer[y * size + x]);
            }
        }
    }
}
