/* Finding where the colour changes along a row. Scanning is mostly this, so it has a fast form. */
#ifndef MG_RUN_ENDS_H
#define MG_RUN_ENDS_H

#include <stdint.h>

/* Writes to `ends`, which has room for `width`, one past the last pixel of each run of equal
 * pixels, and gives their number. */
typedef int mg_run_ends_fn(uint16_t *ends, const uint8_t *pixels, int width, int pixel_size);

mg_run_ends_fn mg_run_ends_portably;
/* The fastest form that this processor can run. */
mg_run_ends_fn *mg_choose_run_ends(void);

#endif
