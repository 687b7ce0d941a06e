/* Anchors, for areas and groups alike. */
#ifndef MG_GEOMETRY_H
#define MG_GEOMETRY_H

#include "derive/rules/rules.h"
#include "derive/topology/anchors.h"

/* Gives an anchor to each province or region whose x is still MG_NONE. It uses no shared pool. */
mapgen_status mg_anchor_groups(const mg_rules *rules, mg_kind kind);

/* Puts the row's anchor in place of the derived one, unless it is off the map. */
mapgen_status mg_take_typed_anchor(mg_rules *rules, mg_place *anchor, const mg_row *row,
                                   const char *id, bool is_inside);

mg_place mg_centroid(mg_moment moment, int64_t pixels);

/* MG_NONE for unpainted ground and off the map. */
int mg_face_at(const mg_rules *rules, mg_place place);

#endif
