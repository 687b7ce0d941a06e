/* The line that an arrow follows, and the ways to bend and shorten it. The scene owns each
 * polyline, which is empty once the scene has failed. */
#ifndef MG_POLYLINE_H
#define MG_POLYLINE_H

#include "picture/render/scene/scene.h"

typedef mg_places mg_polyline;

/* A smooth curve through two or more stops: with two, a straight line. */
mg_polyline mg_polyline_through(mg_scene *scene, const mg_place *stops, int count);

static inline mg_polyline mg_polyline_between(mg_scene *scene, mg_place from, mg_place to)
{
    return mg_polyline_through(scene, (const mg_place[]){from, to}, 2);
}

/* Moved `offset` to its right. It eases out over `lead_in` and back over `lead_out`, if not 0. */
mg_polyline mg_polyline_beside(mg_scene *scene, mg_polyline polyline, double offset, double lead_in,
                               double lead_out);
/* Less some length at either end. */
mg_polyline mg_polyline_cut(mg_scene *scene, mg_polyline polyline, double at_start, double at_end);

static inline double mg_polyline_length(mg_polyline polyline)
{
    return mg_line_length(polyline.at, polyline.count);
}

/* The place at a distance from the start. Past the end, it goes on straight. */
mg_place mg_polyline_at(mg_polyline polyline, double distance);

/* One pixel in the direction from a to b, or to the right if they are one place. */
mg_place mg_heading(mg_place a, mg_place b);

#endif
