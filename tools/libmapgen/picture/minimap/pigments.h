/* The colours of teams. */
#ifndef MG_PIGMENTS_H
#define MG_PIGMENTS_H

#include "model/map.h"
#include "picture/minimap/paint.h"

typedef struct mg_pigment {
    mg_rgb fill, outline;
} mg_pigment;

enum {
    MG_NAMED_PIGMENTS = 12
};

/* The colour, with a near-black outline of the same hue. */
mg_pigment mg_pigment_of(mg_rgb fill);
/* The colour that the map gives a power. */
mg_rgb mg_lobby_color(const mg_power *power);

/* Fills in the pigments of nobody and of teams 1 to `team_count`, of which the first are powers.
 * Each power gets one that is near its lobby colour. */
void mg_choose_pigments(mg_pigment *pigments, int team_count, const mg_power *powers,
                        int power_count);

#endif
