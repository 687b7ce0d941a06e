/* The saved games of the Python engine diplomacy/diplomacy. Keys that are not needed are passed
 * over, since the format is not ours. */
#ifndef MG_SAVED_H
#define MG_SAVED_H

#include "picture/game/reader.h"

/* A part that the phase lacks is null. */
typedef struct mg_saved_phase {
    const char *name;
    mg_json state, orders, results;
} mg_saved_phase;

/* Whether the text starts with an object that has "phases". */
mapgen_status mg_is_saved_game(mg_reader *reader, const char *text, bool *is_saved);
/* `wanted` is "PHASE", "GAME:PHASE", "GAME:" or NULL. The last that fits is taken. */
mapgen_status mg_pick_saved_phase(mg_reader *reader, const char *text, const char *wanted,
                                  mg_saved_phase *phase);
mapgen_status mg_read_saved_phase(mg_reader *reader, const mg_saved_phase *phase);

#endif
