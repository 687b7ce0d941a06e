#include "picture/render/captions/collision_grid.h"

typedef struct mg_taken_box {
    mg_rect box;
    int owner;
    int older; /* in the same cell */
} taken_box;

mapgen_status mg_collision_grid_open(mg_collision_grid *collisions, mg_scene *scene,
                                     double typical_size)
{
    const double most_cells_a_side = 2048;
    double size = fmax(typical_size, mg_max(scene->width, scene->height) / most_cells_a_side);
    *collisions = (mg_collision_grid){.scene = scene,
                                      .cell_size = size,
                                      .columns = (int)(scene->width / size) + 1,
                                      .rows = (int)(scene->height / size) + 1};
    MG_TRY(mg_new_indexes(&scene->pool, &collisions->owned.newest,
                          collisions->columns * collisions->rows));
    return mg_new_indexes(&scene->pool, &collisions->unowned.newest,
                          collisions->columns * collisions->rows);
}

static int cell_at(const mg_collision_grid *collisions, double coordinate, int count)
{
    return coordinate <= 0 ? 0 : mg_min((int)(coordinate / collisions->cell_size), count - 1);
}

static mg_box cells_under(const mg_collision_grid *collisions, mg_rect box)
{
    return (mg_box){cell_at(collisions, box.left, collisions->columns),
                    cell_at(collisions, box.top, collisions->rows),
                    cell_at(collisions, box.right, collisions->columns),
                    cell_at(collisions, box.bottom, collisions->rows)};
}

void mg_collision_grid_add(mg_collision_grid *collisions, mg_rect box, int owner)
{
    mg_taken_boxes *boxes = owner == MG_NONE ? &collisions->unowned : &collisions->owned;
    mg_box under = cells_under(collisions, box);
    for (int row = under.top; row <= under.bottom; row++) {
        for (int column = under.left; column <= under.right; column++) {
            int *newest = &boxes->newest[row * collisions->columns + column];
            taken_box added = {box, owner, *newest};
            if (!mg_scene_check(collisions->scene,
                                MG_PUSH(&collisions->scene->pool, &boxes->all, added))) {
                return;
            }
            *newest = boxes->all.count - 1;
        }
    }
}

static bool meets_any(const mg_collision_grid *collisions, const mg_taken_boxes *boxes,
                      mg_box under, mg_rect box, int owner)
{
    for (int row = under.top; row <= under.bottom; row++) {
        for (int column = under.left; column <= under.right; column++) {
            for (int i = boxes->newest[row * collisions->columns + column]; i != MG_NONE;
                 i = boxes->all.at[i].older) {
                const taken_box *other = &boxes->all.at[i];
                if (mg_rects_meet(box, other->box) && (owner == MG_NONE || other->owner != owner)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool mg_collision_grid_is_free(const mg_collision_grid *collisions, mg_rect box, int owner)
{
    mg_box under = cells_under(collisions, box);
    return (collisions->ignores_owned ||
            !meets_any(collisions, &collisions->owned, under, box, owner)) &&
           !meets_any(collisions, &collisions->unowned, under, box, owner);
}
