/* Every colour that mapgen itself gives to a power is chosen here.
 *
 * The palettes differ, because each is part of a released output. The seven classic powers' colours
 * are not among them: they are settings, in the default style. */
#ifndef MG_POWER_COLORS_H
#define MG_POWER_COLORS_H

#include "base/color.h"
#include "base/hash.h"
#include "model/map.h"

/* The colour in the map as 0xRRGGBB, or white if it has none. */
uint32_t mg_power_rgb(const mg_power *power);

/* For a power to which the designer gave no colour: the next default that is not a key of `used`.
 * `*tried` starts at 0, and counts the defaults that have been offered. */
mg_color mg_next_default_color(const mg_hash *used, int *tried);
/* A dataset does not record who chose a colour, so its loader takes any colour but the first 100
 * defaults for the designer's. The text may be NULL. */
bool mg_stored_color_is_chosen(const char *text);

/* For a power that only a game's state names, after the `count` that are known. Static text. */
const char *mg_unlisted_power_color(const mg_power *powers, int count, const char *name);

/* What mapgen outline writes into map.json. Static text, or NULL to leave it to the build. */
const char *mg_starter_power_color(int power);

/* For the powers that an export adds to a map with fewer than two. */
extern const char *const mg_stand_in_colors[2];

enum {
    MG_MINIMAP_COLORS = 12
};

/* The minimap's palette, as 0xRRGGBB. */
extern const uint32_t mg_minimap_colors[MG_MINIMAP_COLORS];
/* Orders that palette so that each power gets a colour near its own. */
void mg_match_minimap_colors(uint32_t fills[MG_MINIMAP_COLORS], const mg_power *powers, int count);

#endif
