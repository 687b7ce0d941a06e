/* Telling a sliver of sea from a lake or a river, by what lies round it. */
#ifndef MG_SLIVERS_H
#define MG_SLIVERS_H

#include "inspect/check/checker.h"

/* What lies round a piece, with those that it joins across the seam. */
typedef struct mg_setting {
    double pixels, perimeter;
    bool by_tile, by_sea;
    bool by_wide_sea;
} mg_setting;

/* By piece. The checker's pool owns them. */
mapgen_status mg_find_settings(mg_checker *checker, mg_setting **settings);
bool mg_is_sliver(const mg_checker *checker, const mg_setting *settings, int piece);
mapgen_status mg_check_slivers(mg_checker *checker, const mg_setting *settings);

/* If the sea is at most `widest` px wide all along a contact with a tile, a tile on its other side,
 * which may be the same one. Otherwise, or without the paint, MG_NONE. */
int mg_tile_across_crack(const mg_checker *checker, const mg_contact *shore, int widest);

#endif
