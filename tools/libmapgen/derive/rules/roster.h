/* The provinces or the regions that there may be: those painted, then those that the table names.
 * Only the ones that end up with a tile reach the map. */
#ifndef MG_ROSTER_H
#define MG_ROSTER_H

#include "derive/rules/rules.h"

typedef struct mg_candidate {
    const char *id, *name;
    const mg_swatch *swatch; /* NULL if no layer paints it */
    int row;
    int region;               /* a province's: a candidate of the other roster */
    const mg_row *region_row; /* the row that said so, or NULL */
    int64_t pixels;           /* of its tiles */
    int group;                /* its index in the map, once published */
} mg_candidate;

typedef struct mg_roster {
    mg_kind kind;
    MG_ARRAY(mg_candidate) candidates;
    mg_lookup lookup;
    int highest_number;
    int *candidate_of_swatch;
} mg_roster;

/* The rules' pool owns the roster. */
mapgen_status mg_roster_open(mg_rules *rules, mg_roster *roster, mg_kind kind);
/* The candidate that a cell names, which is made if it is new. MG_NONE after an error. */
mapgen_status mg_roster_find(mg_rules *rules, mg_roster *roster, const char *text, mg_origin origin,
                             int *candidate);
/* Adds to `groups` the candidates that have pixels. `candidate_of_face` becomes their groups. */
mapgen_status mg_roster_publish(mg_rules *rules, mg_roster *roster, mg_groups *groups,
                                int *candidate_of_face);

#endif
