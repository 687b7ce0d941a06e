/* The markers' shapes, each drawn once and coloured as it is stamped. */
#ifndef MG_SPRITES_H
#define MG_SPRITES_H

#include "picture/minimap/projection.h"
#include "picture/minimap/team_colors.h"

enum {
    MG_CAPTURE_STEPS = 12
};

/* In the order in which they are stamped. */
typedef enum mg_sprite_kind {
    MG_ARMY_SPRITE,
    MG_NAVY_SPRITE,
    MG_HUB_SPRITE,
    MG_FORT_SPRITE,
    MG_ARC_SPRITE, /* of one step; those of more follow */
    MG_BLOCKED_ARC_SPRITE = MG_ARC_SPRITE + MG_CAPTURE_STEPS,
    MG_BAKED_KEEP_SPRITE = MG_BLOCKED_ARC_SPRITE + MG_CAPTURE_STEPS,
    MG_UNCLAIMED_KEEP_SPRITE,
    MG_KEEP_SPRITE,
    MG_SPRITE_COUNT
} mg_sprite_kind;

/* A square round a middle pixel. Red is how much of a pixel is fill, and the rest of its alpha is
 * outline. */
typedef struct mg_sprite {
    int reach; /* from the middle pixel */
    uint32_t *pixels;
} mg_sprite;

/* Makes all MG_SPRITE_COUNT, smaller on a crowded map. The pool owns their pixels. */
mapgen_status mg_sprites_make(mg_pool *pool, mg_sprite *sprites, const mapgen_map *map,
                              const mg_projection *projection);

void mg_stamp(uint32_t *layer, int size, const mg_sprite *sprite, mg_point at, mg_team_color color);

#endif
