/* The projection and the part of it that the picture shows. */
#ifndef MG_VIEWPORT_H
#define MG_VIEWPORT_H

#include "start/outline/geography/geography.h"

#define KM_PER_DEGREE 111.2

typedef struct mg_viewport {
    mg_georeference place;
    int width, height;
    bool wraps;          /* it shows the whole world in a cylindrical projection */
    double km_per_pixel; /* in the middle */
    mg_map_projection projection;
} mg_viewport;

/* Chooses whatever the request leaves open. The pool owns the text of the CRS. */
mapgen_status mg_viewport_choose(mg_pool *pool, mg_viewport *view, const mg_geography *geography,
                                 const mg_outline_host *host, mapgen_report *report);

/* Both give false for a place that the projection does not show. A pixel may be off the picture. */
bool mg_viewport_to_degrees(const mg_viewport *view, mg_place pixel, mg_place *degrees);
bool mg_viewport_to_pixel(const mg_viewport *view, mg_place degrees, mg_place *pixel);
/* As the second, but false too for a pixel that is off the picture. */
bool mg_viewport_shows(const mg_viewport *view, mg_place degrees, mg_place *pixel);

/* The meridian along which the projection cuts the world open. */
double mg_viewport_seam(const mg_viewport *view);

/* ---- samples.c ---- */

/* Evenly spaced places over the box, from its bottom left corner to its top right. */
mapgen_status mg_add_lattice(mg_pool *pool, mg_geo_points *places, mg_bounds box);
/* Points on the outlines of the chosen land, few enough to project quickly. `tiles` is --tiles. */
mapgen_status mg_sample_land(mg_pool *pool, mg_geo_points *places, const mg_geography *geography,
                             int tiles);

/* ---- equal_area.c ---- */

/* A PROJ string that suits these places, which the pool owns. A map of the world is cut open where
 * the geography has least land, or if that is NULL, opposite the middle of the first and last
 * place. */
mapgen_status mg_choose_equal_area(mg_pool *pool, const char **crs, const mg_geo_points *places,
                                   const mg_geography *geography);
/* The angle between two places on the globe, in degrees. */
double mg_degrees_between(mg_place a, mg_place b);

#endif
