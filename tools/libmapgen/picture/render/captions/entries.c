#include "picture/render/captions/entries.h"

#include "picture/render/captions/map_symbols.h"

typedef enum symbol {
    MOVE,
    HOLD,
    SUPPORT,
    CONVOY,
    RETREAT,
    BUILD,
    DISBAND,
    SUCCESS,
    FAILED,
    BOUNCED,
    DISLODGED,
    CUT,
    FORT,
    SUPPLY_HUB,
    ARMY,
    FLEET,
    CENTER,
    POWER,
    BARE_POWER, /* without the patch of its tint */
    SWATCH,
    NO_SYMBOL,
    MAP_SYMBOL /* the first of them */
} symbol;

static const char *const symbol_names[POWER] = {
    "Move",    "Hold",       "Support", "Convoy",  "Retreat",      "Build",
    "Disband", "Success",    "Failed",  "Bounced", "Dislodged",    "Support cut",
    "Fort",    "Supply hub", "Army",    "Fleet",   "Supply center"};

static void add_entry(mg_legend *legend, const mg_layout *layout, const char *text, symbol kind,
                      mg_color color)
{
    legend->entries[legend->count++] =
        (mg_entry){text, (int)kind, color, mg_scene_measure(layout->scene, text, MG_ROMAN), false};
}

/* Adds a patch of colour, or only words with MG_NO_COLOR. The text must outlive the scene, and a
 * legend has room for MG_MOST_SWATCHES of these. */
static void add_swatch(mg_legend *legend, const mg_layout *layout, const char *text, mg_color color)
{
    add_entry(legend, layout, text, color == MG_NO_COLOR ? NO_SYMBOL : SWATCH, color);
}

/* From `first` to `last`, in the colour used for no power. */
static void add_symbols(mg_legend *legend, const mg_layout *layout, symbol first, symbol last)
{
    mg_color grey =
        mg_mix_colors(layout->style->legend.text_color, layout->style->legend.color, 0.5);
    for (symbol kind = first; kind <= last; kind++) {
        add_entry(legend, layout, symbol_names[kind], kind, grey);
    }
}

static void list_orders(mg_legend *legend, const mg_layout *layout)
{
    mg_phase_kind phase = layout->state->phase.kind;
    bool has_outcomes = layout->view == MAPGEN_RESOLUTION;
    if (phase == MG_ADJUSTMENTS) {
        add_symbols(legend, layout, BUILD, has_outcomes ? FAILED : DISBAND);
    } else if (phase == MG_RETREATS) {
        add_symbols(legend, layout, RETREAT, RETREAT);
        add_symbols(legend, layout, DISBAND, has_outcomes ? BOUNCED : DISBAND);
    } else if (phase == MG_MOVEMENT) {
        add_symbols(legend, layout, has_outcomes ? SUCCESS : MOVE, has_outcomes ? CUT : CONVOY);
    }
}

static void list_buildings(mg_legend *legend, const mg_layout *layout)
{
    bool has_fort = false;
    bool has_hub = false;
    for (int i = 0; i < layout->map->areas.count; i++) {
        has_fort = has_fort || layout->state->holdings[i].fort;
        has_hub = has_hub || layout->state->holdings[i].supply_hub;
    }
    add_symbols(legend, layout, has_fort ? FORT : SUPPLY_HUB, has_hub ? SUPPLY_HUB : FORT);
}

static void list_pieces(mg_legend *legend, const mg_layout *layout)
{
    bool occurs[POWER] = {0};
    for (int i = 0; i < layout->placed_units.count; i++) {
        const mg_placed_unit *each = &layout->placed_units.at[i];
        occurs[each->unit == MG_NAVY ? FLEET : ARMY] |= each->count == 0;
    }
    for (int i = 0; i < layout->map->areas.count; i++) {
        occurs[CENTER] |= layout->map->areas.at[i].center && !layout->is_on_art;
    }
    for (symbol kind = ARMY; kind <= CENTER; kind++) {
        if (occurs[kind]) {
            add_entry(legend, layout, symbol_names[kind], kind, layout->style->colors.building);
        }
    }
}

static void list_map_symbols(mg_legend *legend, const mg_layout *layout)
{
    bool occurs[MG_MAP_SYMBOL_COUNT] = {0};
    mg_find_map_symbols(layout, occurs);
    for (int i = 0; i < MG_MAP_SYMBOL_COUNT; i++) {
        if (occurs[i]) {
            add_entry(legend, layout, mg_map_symbol_names[i], MAP_SYMBOL + i, MG_BLACK);
        }
    }
}

/* `is_shown` is by power, after one for MG_NONE. */
static void find_powers_shown(const mg_layout *layout, bool *is_shown)
{
    for (int i = 0; i < layout->map->areas.count; i++) {
        is_shown[1 + mg_layout_holder(layout, i)] = true;
        is_shown[1 + layout->state->holdings[i].owner] |= layout->map->areas.at[i].center;
    }
    for (int i = 0; i < layout->placed_units.count; i++) {
        is_shown[1 + layout->placed_units.at[i].power] = true;
    }
    for (int i = 0; layout->view != MAPGEN_BOARD && i < layout->state->orders.count; i++) {
        is_shown[1 + layout->state->orders.at[i].power] = true;
    }
}

static mapgen_status list_powers(mg_legend *legend, const mg_layout *layout)
{
    bool *is_shown;
    MG_TRY(MG_NEW(&layout->scene->pool, is_shown, 1 + layout->state->powers.count));
    find_powers_shown(layout, is_shown);
    int count = 0;
    for (int i = 0; i < layout->state->powers.count; i++) {
        const mg_power *power = &layout->state->powers.at[i];
        if (is_shown[1 + i] && ++count <= MG_MOST_POWERS_LISTED) {
            const char *name = mg_scene_legible(layout->scene, mg_power_title(power), power->id);
            if (!power->playing) {
                MG_TRY(mg_format(&layout->scene->pool, &name, "%s (not playing)", name));
            }
            add_entry(legend, layout, name, layout->coloring.title ? BARE_POWER : POWER,
                      layout->colors[i]);
        }
    }
    if (count > MG_MOST_POWERS_LISTED) {
        const char *text;
        MG_TRY(
            mg_format(&layout->scene->pool, &text, "and %d more", count - MG_MOST_POWERS_LISTED));
        add_swatch(legend, layout, text, MG_NO_COLOR);
    }
    return MAPGEN_OK;
}

static mapgen_status list_classes(mg_legend *legend, const mg_layout *layout)
{
    mg_scene *scene = layout->scene;
    const mg_coloring *coloring = &layout->coloring;
    int listed = mg_min(coloring->classes.count, MG_MOST_SWATCHES - 2);
    for (const mg_class *each = coloring->classes.at; each < coloring->classes.at + listed;
         each++) {
        const char *text = mg_scene_legible(scene, each->name, each->id);
        if (each->bonus.is_given) {
            MG_TRY(mg_format(&scene->pool, &text, "%s %+d", text, each->bonus.value));
        }
        add_swatch(legend, layout, text, each->color);
    }
    if (listed < coloring->classes.count) {
        const char *text;
        MG_TRY(mg_format(&scene->pool, &text, "and %d more", coloring->classes.count - listed));
        add_swatch(legend, layout, text, MG_NO_COLOR);
    }
    return MAPGEN_OK;
}

void mg_list_entries(mg_legend *legend, const mg_layout *layout)
{
    legend->count = 0;
    if (layout->view != MAPGEN_BOARD) {
        list_orders(legend, layout);
    }
    if (layout->style->legend.show_pieces) {
        list_pieces(legend, layout);
    }
    list_buildings(legend, layout);
    list_map_symbols(legend, layout);
    legend->symbol_count = legend->count;
    if (layout->coloring.title) {
        add_swatch(legend, layout, mg_scene_legible(layout->scene, layout->coloring.title, ""),
                   MG_NO_COLOR);
        legend->entries[legend->count - 1].is_heading = true;
        mg_scene_check(layout->scene, list_classes(legend, layout));
    }
    mg_scene_check(layout->scene, list_powers(legend, layout));
}

static void draw_swatch(const mg_artist *artist, mg_color color, mg_place at, double reach)
{
    double radius = 0.85 * artist->style->units.radius;
    mg_span swatch = mg_scene_box(artist->scene, mg_rect_round(at, reach, radius), radius / 3);
    mg_scene_fill(artist->scene, swatch, color, 1);
}

static void draw_power_symbol(const mg_artist *artist, mg_color color, mg_place at)
{
    const mg_style *style = artist->style;
    double radius = 0.85 * style->units.radius;
    mg_scene_disc(artist->scene, at, 0.8 * radius, style->units.rim_color);
    mg_scene_disc(artist->scene, at, 0.8 * radius - 0.8 * style->units.rim_width, color);
}

static void draw_order_symbol(const mg_artist *artist, const mg_entry *entry, mg_place at,
                              double reach)
{
    const mg_style *style = artist->style;
    mg_polyline across =
        mg_polyline_between(artist->scene, mg_shifted(at, -reach, 0), mg_shifted(at, reach, 0));
    switch (entry->symbol) {
    case MOVE:
        mg_draw_arrow(artist, across, mg_pen_for(style, MG_MOVE_STROKE, entry->color));
        break;
    case HOLD:
        mg_draw_ring(artist, at, 0.8 * style->units.radius,
                     mg_pen_for(style, MG_HOLD_STROKE, entry->color));
        break;
    case SUPPORT:
        mg_draw_arrow(artist, across, mg_pen_for(style, MG_SUPPORT_STROKE, entry->color));
        break;
    case CONVOY:
        mg_draw_arrow(artist, across, mg_pen_for(style, MG_CONVOY_STROKE, style->colors.convoy));
        break;
    case RETREAT:
        mg_draw_arrow(artist, across, mg_pen_for(style, MG_RETREAT_STROKE, entry->color));
        break;
    case BUILD:
        mg_draw_build(artist, at, MG_NO_UNIT, MG_NO_COLOR);
        break;
    case DISBAND:
        mg_draw_disband(artist, at);
        break;
    case SUCCESS:
        mg_draw_tick(artist, at);
        break;
    case FAILED:
        mg_draw_cross(artist, at);
        break;
    case BOUNCED:
        mg_draw_burst(artist, at, fmin(style->arrows.standoff_radius, style->units.radius));
        break;
    case DISLODGED:
        mg_draw_dislodged_mark(artist, at);
        break;
    case CUT:
        mg_draw_line(artist, across, mg_pen_for(style, MG_SUPPORT_STROKE, entry->color));
        mg_draw_cut(artist, at, (mg_place){1, 0});
        break;
    default:
        break;
    }
}

void mg_draw_entry_symbol(const mg_artist *artist, const mg_entry *entry, mg_place at, double reach)
{
    const mg_style *style = artist->style;
    if (entry->symbol <= CUT) {
        draw_order_symbol(artist, entry, at, reach);
        return;
    }
    switch (entry->symbol) {
    case FORT:
        mg_draw_fort(artist, at);
        break;
    case SUPPLY_HUB:
        mg_draw_supply_hub(artist, at);
        break;
    case ARMY:
    case FLEET:
        mg_draw_unit(artist, at, entry->symbol == ARMY ? MG_ARMY : MG_NAVY, 0, entry->color);
        break;
    case CENTER:
        mg_draw_center(artist, at, style->centers.color);
        break;
    case POWER:
        draw_swatch(artist, mg_tint_of(style, entry->color), at, 0.8 * reach);
        draw_power_symbol(artist, entry->color, at);
        break;
    case BARE_POWER:
        draw_power_symbol(artist, entry->color, at);
        break;
    case SWATCH:
        draw_swatch(artist, entry->color, at, 0.8 * reach);
        break;
    case NO_SYMBOL:
        break;
    default:
        mg_draw_map_symbol(artist, entry->symbol - MAP_SYMBOL, at, 0.8 * reach);
        break;
    }
}
