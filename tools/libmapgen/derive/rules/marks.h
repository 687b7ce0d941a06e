/* Reading a layer of marks: CENTERS or COASTS. */
#ifndef MG_MARKS_H
#define MG_MARKS_H

#include "derive/rules/rules.h"

/* What the layer says of one area. */
typedef struct mg_mark {
    bool is_covered;    /* more than half of it */
    int64_t dot_pixels; /* of the largest dot that lies mostly on it, or 0 */
    mg_place dot;
} mg_mark;

/* A solid blot that is no mark on any area. */
typedef struct mg_lost_blot {
    mg_point at;
    bool is_dot; /* then it lies mostly on no area; otherwise it is too thin to be a dot */
    int area;    /* the one that a thin blot lies on */
} mg_lost_blot;

typedef struct mg_marks {
    mg_mark *of_area; /* NULL if the map has no such layer */
    MG_ARRAY(mg_lost_blot) lost;
} mg_marks;

/* The rules' pool owns the marks. */
mapgen_status mg_read_marks(mg_rules *rules, mg_marks *marks, mg_layer layer);

static inline bool mg_is_marked(const mg_marks *marks, int area)
{
    return marks->of_area && (marks->of_area[area].is_covered || marks->of_area[area].dot_pixels);
}

#endif
