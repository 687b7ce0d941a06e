/* Where two drawn lines cross, four areas meet at a corner. Yet filling the ink gives two of them
 * a short border there, unless the lines are square to each other.
 *
 * A circle round such a border passes through just four faces, and a straight way through the ink
 * joins each two opposite places where it changes face. */
#include "derive/rules/rules.h"

enum {
    ARMS = 4,
    LEAST_ARM = 3,        /* pixels by which each line must run on beyond the crossing */
    LONGEST_IN_WIDTHS = 5 /* a longer border is where lines run together, not across */
};

/* How far a way may stray from the ink, which is drawn in whole pixels. */
static const double slack = 0.75;

static int label_at(const mg_rules *rules, const mg_raster *raster, double x, double y)
{
    int column = (int)floor(x);
    if (rules->design->wrap) {
        column = (column % raster->width + raster->width) % raster->width;
    }
    return mg_raster_label(raster, column, (int)floor(y));
}

static int ink_at(const mg_rules *rules, double x, double y)
{
    return label_at(rules, &rules->painting->sheets[MG_AREA_LEVEL].lines, x, y);
}

/* The side of about the largest square of filled ink round a place. */
static int width_at(const mg_rules *rules, mg_place at)
{
    for (int half = 1;; half++) {
        for (int i = 0; i < 9; i++) {
            mg_point step = {i % 3 - 1, i / 3 - 1};
            if (ink_at(rules, at.x + step.x * half, at.y + step.y * half) != MG_FILLED_INK) {
                return 2 * half - 1;
            }
        }
    }
}

static bool is_beside_ink(const mg_rules *rules, mg_place at)
{
    for (int i = 0; i < 9; i++) {
        mg_point step = {i % 3 - 1, i / 3 - 1};
        if (ink_at(rules, at.x + step.x * slack, at.y + step.y * slack) == MG_FILLED_INK) {
            return true;
        }
    }
    return false;
}

static bool is_inked_between(const mg_rules *rules, mg_place from, mg_place to)
{
    int steps = 1 + (int)mg_distance(from, to);
    for (int i = 0; i <= steps; i++) {
        if (!is_beside_ink(rules, mg_between(from, to, (double)i / steps))) {
            return false;
        }
    }
    return true;
}

static mg_place on_circle(mg_place middle, double radius, double turns)
{
    double angle = 2 * M_PI * turns;
    return (mg_place){middle.x + radius * cos(angle), middle.y + radius * sin(angle)};
}

/* Where a circle changes face, and the face that it enters there. */
typedef struct arms {
    mg_place ends[ARMS];
    int faces[ARMS];
} arms;

static bool find_arms(const mg_rules *rules, mg_place middle, double radius, arms *found)
{
    int steps = (int)(2 * M_PI * radius);
    int count = 0;
    int face = label_at(rules, &rules->provenance->faces, middle.x + radius, middle.y);
    for (int i = 1; i <= steps; i++) {
        mg_place at = on_circle(middle, radius, (double)(i % steps) / steps);
        int next = label_at(rules, &rules->provenance->faces, at.x, at.y);
        if (ink_at(rules, at.x, at.y) == MG_UNFILLED_INK || (next != face && count == ARMS)) {
            return false;
        }
        if (next != face) {
            found->ends[count] = on_circle(middle, radius, (i - 0.5) / steps);
            found->faces[count++] = next;
        }
        face = next;
    }
    return count == ARMS;
}

/* How wide the other two faces open on the circle, if a and b lie opposite; otherwise infinite. */
static double opening_between(const arms *found, int a, int b)
{
    const mg_place *ends = found->ends;
    for (int i = 0; i < ARMS; i++) {
        if (found->faces[i] == a && found->faces[(i + 2) % ARMS] == b) {
            return (mg_distance(ends[(i + 1) % ARMS], ends[(i + 2) % ARMS]) +
                    mg_distance(ends[(i + 3) % ARMS], ends[i])) /
                   2;
        }
    }
    return INFINITY;
}

bool mg_is_crossing(const mg_rules *rules, int arc)
{
    if (rules->painting->sheets[MG_AREA_LEVEL].lines.runs.count == 0) {
        return false;
    }
    const mg_mesh *mesh = &rules->mesh;
    const mg_arc *border = &mesh->arcs.at[arc];
    mg_point from = mg_side_point(mesh, 2 * arc, 0);
    mg_point to = mg_side_point(mesh, 2 * arc + 1, 0);
    mg_place middle = {(from.x + to.x) / 2.0, (from.y + to.y) / 2.0};
    double length = hypot(to.x - from.x, to.y - from.y);
    int width = width_at(rules, middle);
    if (border->from == border->to || length > LONGEST_IN_WIDTHS * (width + 1)) {
        return false;
    }
    double radius = length + width + LEAST_ARM;
    arms found;
    if (!find_arms(rules, middle, radius, &found)) {
        return false;
    }
    int left = mg_mesh_face(mesh, border->left);
    double sine = opening_between(&found, left, mg_mesh_face(mesh, border->right)) / (2 * radius);
    /* Lines that cross at an angle A leave a border of under width / 2 / sin(A / 2). A slanting
     * line is wider than the square in it, and each end of the border is rounded. */
    if (length * sine > width * M_SQRT1_2 + 2 * slack) {
        return false;
    }
    /* A border that is hidden in one line's width is none, even if the lines curve. */
    return length <= width + slack || (is_inked_between(rules, found.ends[0], found.ends[2]) &&
                                       is_inked_between(rules, found.ends[1], found.ends[3]));
}
