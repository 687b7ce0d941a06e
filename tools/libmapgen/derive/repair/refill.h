/* Giving flawed pixels to the shapes round them. */
#ifndef MG_REFILL_H
#define MG_REFILL_H

#include "derive/repair/sheet.h"

/* Refills the runs for which `is_hole` is set. The shapes beside a hole grow into it a pixel at a
 * time, so no shape gains a new piece. A hole that touches no shape becomes what surrounds it. */
mapgen_status mg_refill(const mg_painting *painting, mg_sheet *sheet, const bool *is_hole);

#endif
