/* The boxes of a picture that are taken, in a grid, so that asking about one is quick. */
#ifndef MG_COLLISION_GRID_H
#define MG_COLLISION_GRID_H

#include "picture/render/scene/scene.h"

typedef struct mg_taken_boxes {
    int *newest; /* by cell: one of `all`, or MG_NONE */
    MG_ARRAY(struct mg_taken_box) all;
} mg_taken_boxes;

typedef struct mg_collision_grid {
    mg_scene *scene;    /* its pool owns the rest, and its status tells of a failure */
    bool ignores_owned; /* boxes that have an owner are then no obstacle to anyone */
    double cell_size;
    int columns, rows;
    mg_taken_boxes owned,
        unowned; /* apart, so that ignoring the owned costs nothing, however many */
} mg_collision_grid;

/* `typical_size` is that of a box. */
mapgen_status mg_collision_grid_open(mg_collision_grid *collisions, mg_scene *scene,
                                     double typical_size);
/* A box is no obstacle to its own `owner`, unless that is MG_NONE. */
void mg_collision_grid_add(mg_collision_grid *collisions, mg_rect box, int owner);
bool mg_collision_grid_is_free(const mg_collision_grid *collisions, mg_rect box, int owner);

#endif
