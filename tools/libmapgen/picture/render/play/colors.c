/* A power's colour is the style file's, else the designer's, else a classic power's own. */
#include "derive/rules/powers.h"
#include "model/lookup.h"
#include "picture/render/play/board.h"

#include <string.h>

mg_color mg_board_color(const mg_board *board, int power)
{
    return power == MG_NONE ? board->style->grounds[MG_GROUND_SCENERY] : board->colors[power];
}

/* Whether the text is a classic power's name, or the first three letters that are its id. */
static bool names_classic(const char *text, const mg_power_color *classic)
{
    char id[4] = {0};
    memcpy(id, classic->power, strnlen(classic->power, sizeof id - 1));
    return mg_same_trimmed(text, classic->power) || mg_same_trimmed(text, id);
}

static const mg_power_color *classic_called(const mg_style *style, const char *text)
{
    for (int i = 0; i < style->classic_colors.count; i++) {
        if (names_classic(text, &style->classic_colors.at[i])) {
            return &style->classic_colors.at[i];
        }
    }
    return NULL;
}

static const mg_power_color *classic_of(const mg_board *board, int power)
{
    const mg_power *entry = &board->state->powers.at[power];
    return classic_called(board->style, entry->name ? entry->name : entry->id);
}

static mg_color own_color(const mg_board *board, int power)
{
    const char *text = board->state->powers.at[power].color;
    mg_color color = mg_board_color(board, MG_NONE);
    bool is_chosen = text && mg_color_parse(text, &color) && power < board->map->powers.count &&
                     !mg_is_spare_color(color);
    const mg_power_color *classic = is_chosen ? NULL : classic_of(board, power);
    return classic ? classic->color : color;
}

/* A style may name classic powers that this map lacks, as the default one does. On a map that
 * lists no powers it may name any, since this turn's state need not have them all. */
static mapgen_status override(mg_board *board, const mg_lookup *powers,
                              const mg_power_color *chosen, mapgen_report *report)
{
    const mg_name *found;
    MG_TRY(mg_lookup_find(powers, chosen->power, &found));
    if (found) {
        board->colors[found->index] = chosen->color;
        return MAPGEN_OK;
    }
    const mg_power_color *classic = classic_called(board->style, chosen->power);
    for (int i = 0; classic && i < board->state->powers.count; i++) {
        board->colors[i] = classic_of(board, i) == classic ? chosen->color : board->colors[i];
    }
    if (classic) {
        return MAPGEN_OK;
    }
    bool is_error = board->map->powers.count > 0;
    const char *nearest = mg_lookup_nearest(powers, chosen->power, report);
    MG_TRY(mg_report(report, is_error ? MG_ERROR("unknown-power") : MG_WARNING("unused-color"),
                     "%s, line %d, column %d: no power is called \"%s\".%s%s%s%s",
                     board->style->path, chosen->line, chosen->column, chosen->power,
                     MG_SUGGEST(nearest), nearest ? "" : " Use a power's id or name."));
    return is_error ? MAPGEN_BAD_INPUT : MAPGEN_OK;
}

mapgen_status mg_choose_colors(mg_board *board, mapgen_report *report)
{
    mg_pool *pool = &board->scene->pool;
    mg_lookup powers = {0};
    MG_TRY(MG_NEW(pool, board->colors, board->state->powers.count));
    for (int i = 0; i < board->state->powers.count; i++) {
        const mg_power *power = &board->state->powers.at[i];
        MG_TRY(mg_lookup_add(pool, &powers, i, power->id, power->name, NULL));
        board->colors[i] = own_color(board, i);
    }
    for (int i = 0; i < board->style->chosen_colors.count; i++) {
        MG_TRY(override(board, &powers, &board->style->chosen_colors.at[i], report));
    }
    return MAPGEN_OK;
}
