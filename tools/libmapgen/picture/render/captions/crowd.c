#include "picture/render/captions/crowd.h"

typedef struct mg_claim {
    mg_rect box;
    int owner;
    int older; /* in the same cell */
} claim;

typedef struct cells {
    int left, top, right, bottom;
} cells;

mapgen_status mg_crowd_open(mg_crowd *crowd, mg_scene *scene, double typical_size)
{
    const double most_cells_a_side = 2048;
    double size = fmax(typical_size, mg_max(scene->width, scene->height) / most_cells_a_side);
    *crowd = (mg_crowd){.scene = scene,
                        .cell_size = size,
                        .columns = (int)(scene->width / size) + 1,
                        .rows = (int)(scene->height / size) + 1};
    MG_TRY(mg_new_indexes(&scene->pool, &crowd->owned.newest, crowd->columns * crowd->rows));
    return mg_new_indexes(&scene->pool, &crowd->unowned.newest, crowd->columns * crowd->rows);
}

static int cell_at(const mg_crowd *crowd, double coordinate, int count)
{
    return coordinate <= 0 ? 0 : mg_min((int)(coordinate / crowd->cell_size), count - 1);
}

static cells cells_under(const mg_crowd *crowd, mg_rect box)
{
    return (cells){cell_at(crowd, box.left, crowd->columns), cell_at(crowd, box.top, crowd->rows),
                   cell_at(crowd, box.right, crowd->columns),
                   cell_at(crowd, box.bottom, crowd->rows)};
}

void mg_crowd_take(mg_crowd *crowd, mg_rect box, int owner)
{
    mg_claims *claims = owner == MG_NONE ? &crowd->unowned : &crowd->owned;
    cells under = cells_under(crowd, box);
    for (int row = under.top; row <= under.bottom; row++) {
        for (int column = under.left; column <= under.right; column++) {
            int *newest = &claims->newest[row * crowd->columns + column];
            claim added = {box, owner, *newest};
            if (!mg_scene_check(crowd->scene, MG_PUSH(&crowd->scene->pool, &claims->all, added))) {
                return;
            }
            *newest = claims->all.count - 1;
        }
    }
}

static bool meets_any(const mg_crowd *crowd, const mg_claims *claims, cells under, mg_rect box,
                      int owner)
{
    for (int row = under.top; row <= under.bottom; row++) {
        for (int column = under.left; column <= under.right; column++) {
            for (int i = claims->newest[row * crowd->columns + column]; i != MG_NONE;
                 i = claims->all.at[i].older) {
                const claim *other = &claims->all.at[i];
                if (mg_rects_meet(box, other->box) && (owner == MG_NONE || other->owner != owner)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool mg_crowd_is_free(const mg_crowd *crowd, mg_rect box, int owner)
{
    cells under = cells_under(crowd, box);
    return (crowd->ignores_owned || !meets_any(crowd, &crowd->owned, under, box, owner)) &&
           !meets_any(crowd, &crowd->unowned, under, box, owner);
}
