/* Threshold dynamics: each sea is blurred through the water, and each cell then goes to the sea
 * that is strongest there. A sea that is too small is favoured, so that it cannot shrink away. */
#include "start/outline/areas/water_grid.h"

#include <math.h>

enum {
    ROUNDS = 24,
    MOST_BLUR_STEPS = 160
};

static const float flow_rate = 0.2F; /* a step blurs by a variance of twice this */
static const double blur_in_sea_widths = 0.16;

typedef struct sea_box {
    int left, top, right, bottom; /* its cells, the last ones included */
    double weight, wanted;
} sea_box;

typedef struct cell_scores {
    float best, second;
    int winner;
} cell_scores;

typedef struct smoother {
    mg_water_grid *water;
    sea_box *seas;
    cell_scores *scores;
    float *field, *next;
    int steps, margin;
} smoother;

static void measure_seas(smoother *s)
{
    const mg_water_grid *water = s->water;
    for (int i = 0; i < water->sea_count; i++) {
        s->seas[i] = (sea_box){water->columns, water->rows, .wanted = s->seas[i].wanted};
    }
    for (int i = 0; i < water->columns * water->rows; i++) {
        if (water->cells[i].sea != MG_NONE) {
            sea_box *own = &s->seas[water->cells[i].sea];
            own->left = mg_min(own->left, i % water->columns);
            own->right = mg_max(own->right, i % water->columns);
            own->top = mg_min(own->top, i / water->columns);
            own->bottom = mg_max(own->bottom, i / water->columns);
            own->weight += water->cells[i].weight;
        }
    }
}

static void blur_once(smoother *s, sea_box box)
{
    const mg_water_cell *cells = s->water->cells;
    int columns = s->water->columns;
    float *from = s->field;
    float *to = s->next;
    for (int row = box.top; row <= box.bottom; row++) {
        for (int i = row * columns + box.left; i <= row * columns + box.right; i++) {
            float flow = cells[i].east * (from[i + 1] - from[i]) +
                         cells[i - 1].east * (from[i - 1] - from[i]) +
                         cells[i].south * (from[i + columns] - from[i]) +
                         cells[i - columns].south * (from[i - columns] - from[i]);
            float blurred = from[i] + flow_rate * flow;
            to[i] = blurred < 1e-6F ? 0 : blurred; /* denormal numbers are slow */
        }
    }
    s->field = to;
    s->next = from;
}

static void add_score(cell_scores *cell, int sea, float strength)
{
    if (cell->winner == MG_NONE || strength > cell->best) {
        *cell = (cell_scores){strength, cell->best, sea};
    } else {
        cell->second = fmaxf(cell->second, strength);
    }
}

static void blur_sea(smoother *s, int sea)
{
    const mg_water_grid *water = s->water;
    sea_box own = s->seas[sea];
    sea_box box = {mg_max(1, own.left - s->margin), mg_max(1, own.top - s->margin),
                   mg_min(water->columns - 2, own.right + s->margin),
                   .bottom = mg_min(water->rows - 2, own.bottom + s->margin)};
    for (int row = box.top; row <= box.bottom; row++) {
        for (int i = row * water->columns + box.left; i <= row * water->columns + box.right; i++) {
            s->field[i] = water->cells[i].sea == sea ? 1 : 0;
        }
    }
    for (int step = 0; step < s->steps; step++) {
        blur_once(s, box);
    }
    float favour = (float)exp(0.9 * fmax(-1, 1 - own.weight / own.wanted));
    for (int row = box.top; row <= box.bottom; row++) {
        for (int i = row * water->columns + box.left; i <= row * water->columns + box.right; i++) {
            if (s->field[i] > 0) {
                add_score(&s->scores[i], sea, s->field[i] * favour);
            }
            s->field[i] = s->next[i] = 0;
        }
    }
}

static void smooth_once(smoother *s)
{
    mg_water_grid *water = s->water;
    int count = water->columns * water->rows;
    for (int i = 0; i < count; i++) {
        s->scores[i] = (cell_scores){.winner = MG_NONE};
    }
    for (int sea = 0; sea < water->sea_count; sea++) {
        if (s->seas[sea].weight > 0) {
            blur_sea(s, sea);
        }
    }
    for (int i = 0; i < count; i++) {
        water->cells[i].sea = s->scores[i].winner;
        water->cells[i].lead = s->scores[i].best - s->scores[i].second;
    }
    measure_seas(s);
}

mapgen_status mg_water_smooth(mg_pool *pool, mg_water_grid *water)
{
    int count = water->columns * water->rows;
    double blur = fmax(1.5, blur_in_sea_widths * water->sea_width);
    smoother s = {water, .steps = mg_min(MOST_BLUR_STEPS, (int)(blur * blur / (2 * flow_rate)))};
    s.margin = (int)ceil(2 * sqrt(2.0 * flow_rate * s.steps));
    MG_TRY(MG_NEW(pool, s.seas, water->sea_count));
    MG_TRY(MG_NEW(pool, s.scores, count));
    MG_TRY(MG_NEW(pool, s.field, count));
    MG_TRY(MG_NEW(pool, s.next, count));
    measure_seas(&s);
    double total = 0;
    for (int i = 0; i < water->sea_count; i++) {
        total += s.seas[i].weight;
    }
    /* Only halfway to the mean, so that a gulf is not pushed out past its mouth. */
    for (int i = 0; i < water->sea_count; i++) {
        s.seas[i].wanted = sqrt(s.seas[i].weight * total / water->sea_count);
    }
    for (int round = 0; round < ROUNDS; round++) {
        smooth_once(&s);
    }
    return MAPGEN_OK;
}

/* Between two seas, the leads of the four cells round a place say just where the border runs. */
int mg_water_sea_at(const mg_water_grid *water, double column, double row)
{
    const mg_water_cell *first = &water->cells[(int)row * water->columns + (int)column];
    const mg_water_cell *near[] = {first, first + 1, first + water->columns,
                                   first + water->columns + 1};
    if (near[0]->sea == near[1]->sea && near[0]->sea == near[2]->sea &&
        near[0]->sea == near[3]->sea) {
        return first->sea;
    }
    double across = column - floor(column);
    double down = row - floor(row);
    const double shares[] = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down,
                             across * down};
    int best = MG_NONE;
    double most = -1;
    for (int i = 0; i < MG_COUNT_OF(near); i++) {
        double score = 0;
        for (int k = 0; k < MG_COUNT_OF(near); k++) {
            score += near[k]->sea == near[i]->sea ? shares[k] * near[k]->lead : 0;
        }
        if (near[i]->sea != MG_NONE && score > most) {
            best = near[i]->sea;
            most = score;
        }
    }
    return best;
}
