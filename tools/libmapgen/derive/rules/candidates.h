/* The provinces or the regions that there may be: those painted, then those that the table names.
 * Only the ones that end up with a tile reach the map. */
#ifndef MG_CANDIDATES_H
#define MG_CANDIDATES_H

#include "derive/rules/rules.h"

typedef struct mg_candidate {
    const char *id, *name;
    const mg_swatch *swatch; /* NULL if no layer paints it */
    int row;
    int region;               /* a province's: a candidate of the other set */
    const mg_row *region_row; /* the row that said so, or NULL */
    int64_t pixels;           /* of its tiles */
    int group;                /* its index in the map, once published */
} mg_candidate;

typedef struct mg_candidate_set {
    mg_kind kind;
    MG_ARRAY(mg_candidate) candidates;
    mg_lookup lookup;
    int highest_number;
    int *candidate_of_swatch;
} mg_candidate_set;

/* The rules' pool owns the set. */
mapgen_status mg_list_candidates(mg_rules *rules, mg_candidate_set *set, mg_kind kind);
/* The candidate that a cell names, which is made if it is new. MG_NONE after an error. */
mapgen_status mg_find_candidate(mg_rules *rules, mg_candidate_set *set, const char *text,
                                mg_origin origin, int *candidate);
/* Adds to `groups` the candidates that have pixels. `candidate_of_face` becomes their groups. */
mapgen_status mg_publish_groups(mg_rules *rules, mg_candidate_set *set, mg_groups *groups,
                                int *candidate_of_face);

#endif
