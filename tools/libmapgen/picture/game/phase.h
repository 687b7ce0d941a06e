/* The names of phases. */
#ifndef MG_PHASE_H
#define MG_PHASE_H

#include "picture/game/state.h"

/* Reads a code, or any other text, which is then the title. `*says_kind` is false if the kind is
 * only a guess. The pool owns the texts. */
mapgen_status mg_phase_read(mg_pool *pool, mg_phase *phase, bool *says_kind, const char *text);

/* Whether both name one phase, as "s1902m" and "Spring 1902, Movement" do. */
mapgen_status mg_same_phase(const char *a, const char *b, bool *is_same);

#endif
