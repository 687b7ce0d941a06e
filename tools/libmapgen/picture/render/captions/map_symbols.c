#include "picture/render/captions/map_symbols.h"

#include "picture/draw/patterns.h"

const char *const mg_map_symbol_names[MG_MAP_SYMBOL_COUNT] = {
    [MG_LINK_SYMBOL + MG_ARMY_LINK] = "Army link",
    [MG_LINK_SYMBOL + MG_NAVY_LINK] = "Fleet link",
    [MG_LINK_SYMBOL + MG_SHARED_LINK] = "Link for both",
    [MG_ONE_WAY_SYMBOL] = "One way",
    [MG_BARRIER_SYMBOL] = "No crossing",
    [MG_COAST_SYMBOL] = "Separate coasts",
    [MG_BADGE_SYMBOL + MG_CANAL_BADGE] = "Canal",
    [MG_BADGE_SYMBOL + MG_CONVOY_BADGE] = "Convoys pass",
    [MG_HATCHING_SYMBOL] = "Impassable",
    [MG_LAKE_SYMBOL] = "Closed water"};

void mg_find_map_symbols(const mg_layout *layout, bool occurs[MG_MAP_SYMBOL_COUNT])
{
    const mg_map_drawing *drawing = &layout->drawing;
    const mg_style *style = layout->style;
    for (int i = 0; i < drawing->links.count; i++) {
        occurs[MG_LINK_SYMBOL + drawing->links.at[i].kind] = true;
        occurs[MG_ONE_WAY_SYMBOL] |= drawing->links.at[i].is_one_way;
    }
    occurs[MG_BARRIER_SYMBOL] = drawing->lines[MG_LINE_BARRIER].paths.lines.count > 0;
    occurs[MG_COAST_SYMBOL] = layout->map->coasts.count > 0 && style->coasts.width > 0;
    for (int i = 0; i < layout->map->areas.count && style->badges.radius > 0; i++) {
        for (mg_badge badge = 0; badge < MG_BADGE_COUNT; badge++) {
            occurs[MG_BADGE_SYMBOL + badge] |= mg_has_badge(&layout->map->areas.at[i], badge);
        }
    }
    for (int i = MG_NONE; i < drawing->pieces.count; i++) {
        const mg_drawn_piece *piece = mg_drawn_piece_at(&drawing->pieces, i);
        occurs[MG_HATCHING_SYMBOL] |= piece->is_hatched && style->hatching.width > 0;
        occurs[MG_LAKE_SYMBOL] |=
            piece->surface == MG_SURFACE_LAKE && piece->pixels > 0 && !layout->is_on_art;
    }
}

static void draw_link(const mg_artist *artist, mg_drawn_link link)
{
    mg_scene *scene = artist->scene;
    mg_draw_ops ops = {0};
    mg_scene_check(scene, mg_stroke_links(&scene->pool, &ops, artist->style, &link, 1));
    mg_scene_strokes(scene, &ops);
}

static void draw_line(mg_scene *scene, mg_place from, mg_place to, mg_pen pen)
{
    mg_span lines = mg_scene_dashes(scene, (const mg_place[]){from, to}, 2, &pen);
    mg_scene_stroke(scene, lines, pen.color, pen.width);
}

static mapgen_status hatch(const mg_artist *artist, mg_rect box)
{
    const mg_style *style = artist->style;
    mg_pool *pool = &artist->scene->pool;
    const mg_place corners[] = {{box.left, box.top},
                                {box.right, box.top},
                                {box.right, box.bottom},
                                {box.left, box.bottom},
                                {box.left, box.top}};
    mg_paths outline = {0};
    mg_paths lines = {0};
    mg_draw_ops ops = {0};
    MG_TRY(mg_paths_add(pool, &outline, corners, MG_COUNT_OF(corners)));
    MG_TRY(mg_add_hatching(pool, &lines, &outline, fmax(style->hatching.spacing, 1)));
    MG_TRY(mg_add_stroke(pool, &ops, &lines, style->hatching.color, style->hatching.width));
    mg_scene_strokes(artist->scene, &ops);
    return MAPGEN_OK;
}

void mg_draw_map_symbol(const mg_artist *artist, mg_map_symbol symbol, mg_place at, double reach)
{
    const mg_style *style = artist->style;
    mg_scene *scene = artist->scene;
    mg_place left = mg_shifted(at, -0.85 * reach, 0);
    mg_place right = mg_shifted(at, 0.85 * reach, 0);
    mg_rect patch = mg_rect_round(at, reach, 0.6 * reach);
    if (symbol < MG_ONE_WAY_SYMBOL) {
        draw_link(artist, (mg_drawn_link){left, right, symbol - MG_LINK_SYMBOL, false});
    } else if (symbol == MG_ONE_WAY_SYMBOL) {
        draw_link(artist, (mg_drawn_link){left, right, MG_SHARED_LINK, true});
    } else if (symbol == MG_BARRIER_SYMBOL) {
        draw_line(scene, left, right, style->lines[MG_LINE_BARRIER]);
    } else if (symbol == MG_COAST_SYMBOL) {
        mg_pen pen = {.color = style->coasts.colors[0], .width = 1.5 * style->coasts.width};
        draw_line(scene, left, mg_between(left, right, 0.4), pen);
        pen.color = style->coasts.colors[1];
        draw_line(scene, mg_between(left, right, 0.6), right, pen);
    } else if (symbol < MG_HATCHING_SYMBOL) {
        mg_draw_badge(artist, at, symbol - MG_BADGE_SYMBOL);
    } else if (symbol == MG_HATCHING_SYMBOL) {
        mg_color ground = mg_mix_colors(style->surfaces[MG_SURFACE_LAND],
                                        style->surfaces[MG_SURFACE_SCENERY], 0.5);
        mg_scene_fill(scene, mg_scene_box(scene, patch, 0), ground, 1);
        mg_scene_check(scene, hatch(artist, patch));
    } else {
        mg_scene_fill(scene, mg_scene_box(scene, patch, reach / 5),
                      style->surfaces[MG_SURFACE_LAKE], 1);
    }
}
