/* The colours of teams. */
#ifndef MG_TEAM_COLORS_H
#define MG_TEAM_COLORS_H

#include "model/power_colors.h"
#include "picture/minimap/paint.h"

typedef struct mg_team_color {
    mg_rgb fill, outline;
} mg_team_color;

/* The colour, with a near-black outline of the same hue. */
mg_team_color mg_with_outline(mg_rgb fill);

/* Fills in the colours of nobody and of teams 1 to `team_count`, of which the first are powers.
 * Each power gets one that is near its colour in the map. */
void mg_choose_team_colors(mg_team_color *team_colors, int team_count, const mg_power *powers,
                           int power_count);

#endif
