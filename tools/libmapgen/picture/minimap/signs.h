/* How each thing in the overlay looks. */
#ifndef MG_SIGNS_H
#define MG_SIGNS_H

#include "picture/minimap/minimap.h"

extern const char *const mg_alert_words[MG_ALERT_KINDS];
extern const char *const mg_landmark_words[MG_LANDMARK_KINDS];

mapgen_sign mg_blip_sign(const mapgen_minimap *minimap, mapgen_alert_kind kind, mapgen_tone impact,
                         mapgen_point world);
mapgen_sign mg_flag_sign(const mapgen_minimap *minimap, mapgen_point world);
mapgen_sign mg_landmark_sign(const mapgen_minimap *minimap, mapgen_landmark_kind kind,
                             mapgen_point world);

#endif
