/* The base layer: land, water and borders, drawn to look like an old paper map. */
#include "picture/draw/pieces.h"
#include "picture/draw/smooth.h"
#include "picture/minimap/decoration.h"
#include "picture/minimap/minimap.h"

#include <string.h>

/* What a piece is drawn as. */
typedef enum cover {
    WATER,
    LAND,
    WASTE, /* scenery and impassable tiles */
    COVER_COUNT
} cover;

typedef enum line {
    NO_LINE,
    SEA_BORDER,
    TILE_BORDER,
    PROVINCE_BORDER,
    SHORE
} line;

enum {
    LAND_FILL = 0xf0e0b4,
    WASTE_FILL = 0xd2be94,
    DEEP_FILL = 0xbcc2a6,
    SHALLOW_FILL = 0x8fa99c,
    WATER_INK = 0x3c5654,
    LARGE_PIXEL = 3,    /* of the map, in those of a minimap of the usual size */
    ARCS_AT_ONCE = 2000 /* Cairo slows down on a path of many more */
};

static const mg_team_color stone = {0xb9ae98, MG_INK};

typedef struct base_layer {
    mapgen_minimap *minimap;
    const mapgen_map *map;
    const mg_projection *projection;
    int size;
    mg_pool scratch;
    mg_paths curves;     /* by arc */
    int *cover_of_piece; /* a cover */
    uint32_t *covers;    /* by pixel: red is land, green is waste, and blue is water */
    uint32_t *sheet;     /* a spare layer */
    double tile_side;    /* of the usual tile, in minimap pixels */
} base_layer;

/* Tints and fog follow the map's pixels. Where those are large enough to be seen, the lines must
 * follow them too. */
static mapgen_status list_curves(base_layer *work)
{
    const mg_mesh *mesh = &work->map->mesh;
    if (work->projection->scale < LARGE_PIXEL * fmax(1, work->projection->detail)) {
        return mg_smooth_arcs(&work->scratch, &work->curves, work->map);
    }
    for (const mg_arc *arc = mesh->arcs.at; arc < mesh->arcs.at + mesh->arcs.count; arc++) {
        for (int i = 0; i < arc->point_count; i++) {
            mg_point corner = mesh->points.at[arc->first_point + i];
            mg_place place = {corner.x, corner.y};
            MG_TRY(i == 0 ? mg_paths_start(&work->scratch, &work->curves, place)
                          : mg_paths_extend(&work->scratch, &work->curves, place));
        }
    }
    return MAPGEN_OK;
}

/* Points too close to tell apart are passed over. */
static void trace_side(const base_layer *work, cairo_t *cairo, mg_side side)
{
    mg_span curve = work->curves.lines.at[side / 2];
    mg_place last = {-1, -1};
    for (int i = 0; i < curve.count; i++) {
        int index = curve.first + (side % 2 ? curve.count - 1 - i : i);
        mg_place at = mg_project(work->projection, work->curves.places.at[index]);
        if (i == curve.count - 1 || fabs(at.x - last.x) + fabs(at.y - last.y) >= 0.6) {
            cairo_line_to(cairo, at.x, at.y);
            last = at;
        }
    }
}

static void trace_cover(const base_layer *work, cairo_t *cairo, const mg_outlines *outlines,
                        cover kind)
{
    mg_span polygons = outlines->shapes.at[kind];
    for (int polygon = polygons.first; polygon < polygons.first + polygons.count; polygon++) {
        mg_span rings = outlines->polygons.at[polygon];
        for (int ring = rings.first; ring < rings.first + rings.count; ring++) {
            mg_span sides = outlines->rings.at[ring];
            cairo_new_sub_path(cairo);
            for (int i = 0; i < sides.count; i++) {
                trace_side(work, cairo, outlines->sides.at[sides.first + i]);
            }
        }
    }
}

static mapgen_status classify_pieces(base_layer *work)
{
    const mapgen_map *map = work->map;
    mg_drawn_pieces pieces;
    MG_TRY(mg_drawn_pieces_make(&work->scratch, &pieces, map, true));
    MG_TRY(MG_NEW(&work->scratch, work->cover_of_piece, pieces.count));
    for (int i = 0; i < pieces.count; i++) {
        const mg_drawn_piece *piece = &pieces.at[i];
        bool is_land = piece->surface == MG_SURFACE_LAND && !piece->is_hatched;
        work->cover_of_piece[i] = piece->surface <= MG_SURFACE_LAKE ? WATER
                                  : is_land                         ? LAND
                                                                    : WASTE;
    }
    double land = 0;
    int tiles = 0;
    for (int i = 0; mg_face_is_tile(map, i); i++) {
        land += map->areas.at[i].impassable ? 0 : (double)map->areas.at[i].pixels;
        tiles += !map->areas.at[i].impassable;
    }
    work->tile_side = sqrt(land / mg_max(tiles, 1)) * work->projection->scale;
    return MAPGEN_OK;
}

/* On a map with no seas, what is left unpainted is taken for water. */
static mapgen_status fill_covers(base_layer *work)
{
    static const mg_rgb channels[COVER_COUNT] = {0x0000ff, 0xff0000, 0x00ff00};
    mg_outlines outlines;
    mg_mesh by_cover = work->map->mesh;
    by_cover.face_of_piece.at = work->cover_of_piece;
    MG_TRY(mg_outlines_make(&work->scratch, &outlines, &by_cover, (const int[]){WATER, LAND, WASTE},
                            COVER_COUNT));
    MG_TRY(MG_NEW(&work->scratch, work->covers, work->size * work->size));
    cairo_t *cairo = mg_cairo_open(work->covers, work->size);
    cairo_set_operator(cairo, CAIRO_OPERATOR_ADD);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    for (cover kind = 0; kind < COVER_COUNT; kind++) {
        if (kind == WATER && outlines.shapes.at[WATER].count == 0) {
            mg_trace_map_edge(cairo, work->projection);
            trace_cover(work, cairo, &outlines, LAND);
            trace_cover(work, cairo, &outlines, WASTE);
        }
        trace_cover(work, cairo, &outlines, kind);
        mg_set_rgb(cairo, channels[kind], 1);
        cairo_fill(cairo);
    }
    return mg_band_close(cairo);
}

/* Water changes colour towards the shore, and has short horizontal hatching there. */
static mg_rgb water_color(const base_layer *work, int x, int y, double from_shore)
{
    double detail = fmax(1, work->projection->detail);
    double distance = from_shore / detail;
    mg_rgb fill = mg_mix_rgb(SHALLOW_FILL, DEEP_FILL, sqrt(distance / 11));
    int spacing = (int)(1.5 * detail + 0.5);
    double length = 5.2 + 1.6 * mg_noise(x / (7 * detail), y);
    return mg_mix_rgb(fill, WATER_INK, y % spacing ? 0 : 0.5 * (1 - distance / length));
}

static mg_rgb waste_color(const base_layer *work, int x, int y)
{
    int spacing = (int)(3 * fmax(1, sqrt(work->projection->detail)));
    return mg_mix_rgb(WASTE_FILL, MG_INK, (x + y) % spacing ? 0 : 0.24);
}

static mapgen_status fill_colors(base_layer *work, uint32_t *pixels)
{
    int count = work->size * work->size;
    int *dry;
    float *from_shore;
    MG_TRY(MG_NEW(&work->scratch, dry, count));
    for (int i = 0; i < count; i++) {
        dry[i] = (work->covers[i] >> 16 & 0xff) + (work->covers[i] >> 8 & 0xff) > 127 ? 0 : MG_NONE;
    }
    MG_TRY(mg_spread_labels(&work->scratch, dry, &from_shore, work->size));
    for (int i = 0; i < count; i++) {
        int x = i % work->size;
        int y = i / work->size;
        uint32_t covers = work->covers[i];
        mg_rgb color = MG_PARCHMENT;
        color = mg_mix_rgb(color, water_color(work, x, y, from_shore[i]), (covers & 0xff) / 255.0);
        color = mg_mix_rgb(color, waste_color(work, x, y), (covers >> 8 & 0xff) / 255.0);
        pixels[i] = 0xff000000 | mg_mix_rgb(color, LAND_FILL, (covers >> 16 & 0xff) / 255.0);
    }
    return MAPGEN_OK;
}

static line line_of(const base_layer *work, const mg_arc *arc)
{
    const mapgen_map *map = work->map;
    int left = mg_mesh_face(&map->mesh, arc->left);
    int right = mg_mesh_face(&map->mesh, arc->right);
    bool is_left_dry = left != MG_NONE && work->cover_of_piece[arc->left] != WATER;
    bool is_right_dry = right != MG_NONE && work->cover_of_piece[arc->right] != WATER;
    if (is_left_dry != is_right_dry) {
        return SHORE;
    }
    if (!is_left_dry) {
        return left == MG_NONE || right == MG_NONE ? NO_LINE : SEA_BORDER;
    }
    if (left >= map->areas.count || right >= map->areas.count) {
        bool is_speck =
            work->cover_of_piece[arc->left] == LAND && work->cover_of_piece[arc->right] == LAND;
        return mg_min(left, right) < map->areas.count && !is_speck ? TILE_BORDER : NO_LINE;
    }
    return map->areas.at[left].province == map->areas.at[right].province ? TILE_BORDER
                                                                         : PROVINCE_BORDER;
}

/* Draws them opaque on the spare layer first, so that their joints are no darker. */
static mapgen_status ink_lines(base_layer *work, line kind, mg_rgb color, double alpha,
                               double width)
{
    const mg_mesh *mesh = &work->map->mesh;
    memset(work->sheet, 0, mg_layer_bytes(work->minimap));
    cairo_t *cairo = mg_cairo_open(work->sheet, work->size);
    for (int arc = 0; alpha > 0 && arc < mesh->arcs.count; arc++) {
        if (line_of(work, &mesh->arcs.at[arc]) == kind) {
            cairo_new_sub_path(cairo);
            trace_side(work, cairo, 2 * arc);
        }
        if ((arc + 1) % ARCS_AT_ONCE == 0 || arc + 1 == mesh->arcs.count) {
            mg_stroke_preserve(cairo, color, 1, width * pow(work->projection->detail, 0.7));
            cairo_new_path(cairo);
        }
    }
    MG_TRY(mg_band_close(cairo));
    uint32_t *pixels = work->minimap->pixels[MAPGEN_BASE_LAYER];
    for (int i = 0; i < work->size * work->size; i++) {
        pixels[i] = mg_over(mg_fade(work->sheet[i], (uint32_t)(255 * alpha)), pixels[i]);
    }
    return MAPGEN_OK;
}

/* Borders fade as the tiles get too small for them, and would only make the land dark. */
static mapgen_status ink_borders(base_layer *work)
{
    double room = sqrt(mg_clamp((work->tile_side - 0.7) / 12, 0, 1));
    MG_TRY(ink_lines(work, SEA_BORDER, WATER_INK, 0.34 * room, 0.7));
    MG_TRY(ink_lines(work, TILE_BORDER, MG_INK, (work->map->provinces.count ? 0.4 : 0.62) * room,
                     0.7));
    MG_TRY(ink_lines(work, PROVINCE_BORDER, MG_INK, 0.7 * room, 0.8));
    return ink_lines(work, SHORE, MG_INK, 0.92, 0.65 + 0.35 * room);
}

static mapgen_status draw_furniture(base_layer *work, uint32_t *pixels)
{
    cairo_t *cairo = mg_cairo_open(pixels, work->size);
    mg_trace_map_edge(cairo, work->projection);
    mg_stroke_preserve(cairo, MG_INK, 0.75, 0.9 * pow(work->projection->detail, 0.7));
    mg_draw_frame(cairo, work->projection);
    mg_draw_rose(cairo, work->projection);
    return mg_band_close(cairo);
}

/* They pass under the land. */
static mapgen_status draw_rhumb_lines(base_layer *work, uint32_t *pixels)
{
    cairo_t *cairo = mg_cairo_open(work->sheet, work->size);
    mg_draw_rhumb_lines(cairo, work->projection);
    MG_TRY(mg_band_close(cairo));
    for (int i = 0; i < work->size * work->size; i++) {
        uint32_t share = 255 - (work->covers[i] >> 24) + (work->covers[i] & 0xff) / 2;
        pixels[i] = mg_over(mg_fade(work->sheet[i], share < 255 ? share : 255), pixels[i]);
    }
    return MAPGEN_OK;
}

/* Fog may cover all of the map but the compass rose. Tints also leave out the drawn lines. */
static mapgen_status share_out(base_layer *work, const uint32_t *pixels)
{
    mapgen_minimap *minimap = work->minimap;
    memset(work->sheet, 0, mg_layer_bytes(minimap));
    cairo_t *cairo = mg_cairo_open(work->sheet, work->size);
    mg_trace_map_edge(cairo, work->projection);
    cairo_fill(cairo);
    cairo_set_operator(cairo, CAIRO_OPERATOR_DEST_OUT);
    mg_draw_rose(cairo, work->projection);
    MG_TRY(mg_band_close(cairo));
    for (int i = 0; i < work->size * work->size; i++) {
        int column = i % work->size;
        int row = i / work->size;
        double x = column / work->projection->detail;
        double y = row / work->projection->detail;
        double lightness = mg_clamp(((pixels[i] >> 8 & 0xff) - 70.0) / 60, 0, 1);
        double billows = mg_noise(x / 21 + 50, y / 21) + 0.5 * mg_noise(x / 8, y / 8 + 50);
        minimap->fog_shares[i] = (uint8_t)(work->sheet[i] >> 24);
        minimap->tint_shares[i] = (uint8_t)(minimap->fog_shares[i] * lightness);
        minimap->fog_density[i] =
            (uint8_t)(226 + 10 * billows + ((column + work->size - row) % 4 ? 0 : 13));
    }
    return MAPGEN_OK;
}

static mapgen_status draw_base_layer(base_layer *work)
{
    mapgen_minimap *minimap = work->minimap;
    uint32_t *pixels = minimap->pixels[MAPGEN_BASE_LAYER];
    MG_TRY(MG_NEW(&work->scratch, work->sheet, work->size * work->size));
    MG_TRY(list_curves(work));
    MG_TRY(classify_pieces(work));
    MG_TRY(fill_covers(work));
    MG_TRY(fill_colors(work, pixels));
    MG_TRY(draw_rhumb_lines(work, pixels));
    mg_add_paper_texture(pixels, work->projection);
    MG_TRY(ink_borders(work));
    MG_TRY(draw_furniture(work, pixels));
    for (int i = 0; i < minimap->centers.count; i++) {
        mg_stamp(pixels, work->size, &minimap->sprites[MG_BAKED_KEEP_SPRITE],
                 mg_keep_pixel(minimap, minimap->centers.at[i]), stone);
    }
    return share_out(work, pixels);
}

mapgen_status mg_draw_base_layer(mapgen_minimap *minimap)
{
    base_layer work = {.minimap = minimap,
                       .map = minimap->map,
                       .projection = &minimap->projection,
                       .size = minimap->projection.size};
    mapgen_status status = draw_base_layer(&work);
    mg_pool_clear(&work.scratch);
    return status;
}
