/* The designer's own picture, tinted pixel by pixel. A tint takes the place of an area's ground,
 * which is its commonest lightness. Whatever is darker or lighter stays so, in proportion. */
#include "source/art.h"

#include "picture/render/play/layout.h"

enum {
    LEVELS = 256,
    STEPS = 32 /* of lightness, among which the commonest is found */
};

typedef struct area_tint {
    mg_color color; /* MG_NO_COLOR for an area that is left alone */
    int ground;     /* a lightness */
    int counts[STEPS];
} area_tint;

static const char *path_of(const mapgen_map *map)
{
    return map->art_path ? map->art_path : map->inputs.at[0];
}

static mapgen_status check_size(const mg_bitmap *art, const mapgen_map *map, mapgen_report *report)
{
    if (mg_max(art->width, art->height) > MG_MAX_IMAGE_SIDE) {
        return MG_FAIL(report, MAPGEN_OVER_LIMIT, "picture-too-large",
                       "%s: the art is %dx%d pixels, past the limit of %d a side. Scale it down.",
                       path_of(map), art->width, art->height, MG_MAX_IMAGE_SIDE);
    }
    if (!mg_art_fits(art->width, art->height, map->width, map->height)) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unusable-art",
                       "%s: the art is %dx%d pixels, but the map is %dx%d, which is another shape. "
                       "Crop it to cover just what the layers do, or give --no-art.",
                       path_of(map), art->width, art->height, map->width, map->height);
    }
    return MAPGEN_OK;
}

mapgen_status mg_load_art(mg_layout *layout, mapgen_report *report)
{
    const mapgen_map *map = layout->map;
    if (!map->art) {
        return MG_FAIL(report, MAPGEN_BAD_INPUT, "unusable-art",
                       "%s: is named as the map's art, but is missing or is no flat picture. "
                       "Correct \"art\" in map.json, or give --no-art.",
                       map->art_path);
    }
    mg_bitmap art;
    MG_TRY(mg_art_decode(&layout->scene->pool, &art, map->art, path_of(map), report));
    MG_TRY(check_size(&art, map, report));
    for (int i = 0; i < art.width * art.height; i++) {
        art.pixels[i] |= 0xff000000;
    }
    layout->scene->image = (mg_image){art.width, art.height, art.pixels};
    return layout->style->art.has_names ? mg_clutter_measure(&layout->clutter, layout->scene)
                                        : MAPGEN_OK;
}

typedef void pixels_fn(const mg_style *style, area_tint *area, uint32_t *pixels, int count);

/* Visits each stretch of a row that lies in an area with a tint. */
static void each_stretch(const mg_layout *layout, area_tint *tints, pixels_fn *visit)
{
    const mg_image *art = &layout->scene->image;
    const mg_raster *faces = &layout->faces;
    double across = (double)art->width / faces->width;
    for (int y = 0; y < art->height; y++) {
        int row = (int)((y + 0.5) * faces->height / art->height);
        for (int i = faces->row_starts.at[row]; i < faces->row_starts.at[row + 1]; i++) {
            mg_run run = faces->runs.at[i];
            int left = (int)lround(run.start * across);
            bool is_area = run.label != MG_NONE && run.label < layout->map->areas.count;
            if (is_area && tints[run.label].color != MG_NO_COLOR) {
                visit(layout->style, &tints[run.label], art->pixels + y * art->width + left,
                      (int)lround(run.end * across) - left);
            }
        }
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a pixels_fn */
static void count_levels(const mg_style *style, area_tint *area, uint32_t *pixels, int count)
{
    (void)style;
    for (int i = 0; i < count; i++) {
        area->counts[mg_lightness(pixels[i]) * STEPS / LEVELS]++;
    }
}

/* A dark ground gets a dark tint, since its lettering is light. */
static void find_ground(area_tint *area)
{
    int commonest = 0;
    for (int i = 1; i < STEPS; i++) {
        commonest = area->counts[i] >= area->counts[commonest] ? i : commonest;
    }
    area->ground = (2 * commonest + 1) * LEVELS / STEPS / 2;
    if (area->color != MG_NO_COLOR && area->ground < 0.4 * LEVELS) {
        area->color = mg_mix_colors(area->color, MG_BLACK, 0.5);
    }
}

static void tint(const mg_style *style, area_tint *area, uint32_t *pixels, int count)
{
    int color = (int)mg_rgb_of_color(area->color);
    int weight = (int)lround(LEVELS * style->art.tint_opacity);
    int ground = area->ground;
    for (int i = 0; i < count; i++) {
        int level = mg_lightness(pixels[i]);
        uint32_t tinted = 0xff000000;
        for (int shift = 0; shift < 24; shift += 8) {
            int wanted = color >> shift & 0xff;
            int own = (int)(pixels[i] >> shift & 0xff);
            /* Near white, a small step is only grain, and must not become a highlight. */
            int shaded = level <= ground ? wanted * level / ground
                                         : wanted + (255 - wanted) * (level - ground) /
                                                        mg_max(255 - ground, 128);
            tinted |= (uint32_t)(own + (shaded - own) * weight / LEVELS) << shift;
        }
        pixels[i] = tinted;
    }
}

/* Held seas keep their colour, so that they still read as water. */
static mg_color color_of(const mg_layout *layout, int area)
{
    if (layout->coloring.title) {
        return mg_coloring_of(&layout->coloring, area);
    }
    const mg_style *style = layout->style;
    int holder = mg_layout_holder(layout, area);
    if (holder == MG_NONE || layout->map->areas.at[area].kind == MG_SEA) {
        return MG_NO_COLOR;
    }
    return mg_tint_of(style, layout->colors[holder]);
}

mapgen_status mg_tint_art(const mg_layout *layout)
{
    int count = layout->map->areas.count;
    area_tint *tints;
    MG_TRY(MG_NEW(&layout->scene->pool, tints, count));
    for (int i = 0; i < count; i++) {
        tints[i].color = color_of(layout, i);
    }
    each_stretch(layout, tints, count_levels);
    for (int i = 0; i < count; i++) {
        find_ground(&tints[i]);
    }
    each_stretch(layout, tints, tint);
    return MAPGEN_OK;
}
