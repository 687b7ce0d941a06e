/* Noticing a layer that was flattened onto a colour, whose background would pass for a shape. */
#ifndef MG_FLATTENING_H
#define MG_FLATTENING_H

#include "base/raster/tally.h"
#include "derive/repair/sheet.h"

/* Whether seas show through a label of the tile layer. */
static inline bool mg_lets_through(const mg_sheet *area_sheet, int label, bool through_scenery)
{
    mg_role role = mg_role_of(area_sheet, label);
    return role == MG_BLANK || (role == MG_SCENERY && through_scenery);
}

/* For the tile layer. `seas_under` pairs its swatches with those of the seas beneath them. */
mapgen_status mg_check_burial(mg_painting *painting, const mg_tally *seas_under,
                              bool through_scenery);
/* For the seas, provinces and regions, once the sheets are finished. */
mapgen_status mg_check_backdrops(mg_painting *painting);

#endif
