/* The notation of orders. Names may hold any word or dash, so an order is tried against every
 * form in every way, and the likeliest reading wins. */
#ifndef MG_NOTATION_H
#define MG_NOTATION_H

#include "picture/game/reader.h"

typedef enum mg_order_role {
    MG_ACTOR,
    MG_AIDED,
    MG_TARGET,
    MG_ROLE_COUNT
} mg_order_role;

typedef struct mg_mention {
    const mg_name *area; /* NULL if the order has no such part */
    mg_phrase coast_name;
    int coast;
} mg_mention;

typedef struct mg_reading {
    mg_verb verb;
    mg_unit unit; /* MG_NO_UNIT if it is not said */
    mg_mention mentions[MG_ROLE_COUNT];
    bool says_via, is_waiver;
    int unit_words;
} mg_reading;

typedef struct mg_parse {
    bool is_read;
    mg_reading reading;
    /* If not: the furthest word that any form came to, and whether one had an area there. */
    int stuck_at;
    bool wants_area;
} mg_parse;

mapgen_status mg_parse_order(mg_reader *reader, const mg_words *words, mg_parse *parse);

/* Whether a word of the notation, such as "supports" or a dash, starts there. */
bool mg_is_keyword(const mg_words *words, int at);
/* The word of the notation that `plain` is most likely a misspelling of, or NULL. */
const char *mg_nearest_keyword(const char *plain);

#endif
