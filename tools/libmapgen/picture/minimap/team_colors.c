#include "picture/minimap/team_colors.h"

#include <math.h>

/* A little duller than the land, so that what is owned catches the eye first. */
static const mg_team_color unclaimed = {0xe4dabb, MG_INK};

mg_team_color mg_with_outline(mg_rgb fill)
{
    return (mg_team_color){fill, mg_mix_rgb(0x060606, fill, 0.17)};
}

/* Once the first colours run out, they are mixed with one another. */
static mg_rgb mixed_color(int index)
{
    int round = index / MG_MINIMAP_COLORS;
    mg_rgb first = mg_minimap_colors[index % MG_MINIMAP_COLORS];
    mg_rgb second =
        mg_minimap_colors[(index + 1 + round * 4 % (MG_MINIMAP_COLORS - 1)) % MG_MINIMAP_COLORS];

    mg_rgb mixed = mg_mix_rgb(first, second, 0.2 + 0.25 * fmod(round * 0.618, 1));
    return mg_mix_rgb(mixed, round % 2 ? 0xffffff : 0, 0.22);
}

void mg_choose_team_colors(mg_team_color *team_colors, int team_count, const mg_power *powers,
                           int power_count)
{
    mg_rgb fills[MG_MINIMAP_COLORS];
    mg_match_minimap_colors(fills, powers, power_count);
    team_colors[0] = unclaimed;
    for (int i = 0; i < team_count; i++) {
        team_colors[i + 1] = mg_with_outline(i < MG_MINIMAP_COLORS ? fills[i] : mixed_color(i));
    }
}
