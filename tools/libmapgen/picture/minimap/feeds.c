/* The overlay's lasting signs: the flags of destinations, and landmarks. */
#include "picture/minimap/signs.h"

enum {
    MOST_FLAGS = 8
};

/* In world units: how near goals merge, and the side of a cell. */
static const double merge_reach = 2;

typedef struct goal {
    mapgen_point at, cell;
} goal;

static goal goal_at(mapgen_point at)
{
    const double farthest = 1e9;
    at = (mapgen_point){mg_clamp(at.x, -farthest, farthest), mg_clamp(at.y, -farthest, farthest)};
    return (goal){at, {floor(at.x / merge_reach), floor(at.y / merge_reach)}};
}

static int compare_points(mapgen_point a, mapgen_point b)
{
    return a.y != b.y ? MG_COMPARE(a.y, b.y) : MG_COMPARE(a.x, b.x);
}

static bool comes_before(goal a, goal b)
{
    int order = compare_points(a.cell, b.cell);
    return (order ? order : compare_points(a.at, b.at)) < 0;
}

static bool merges(goal wanted, const goal *flags, int count)
{
    for (int i = 0; i < count; i++) {
        double x = wanted.at.x - flags[i].at.x;
        double y = wanted.at.y - flags[i].at.y;
        if (x * x + y * y <= merge_reach * merge_reach ||
            compare_points(wanted.cell, flags[i].cell) == 0) {
            return true;
        }
    }
    return false;
}

/* Each flag is the first goal, in reading order, that merges with no earlier flag. So the order in
 * which the goals come does not matter. Gives the number of flags. */
static int choose_flags(goal *flags, const mapgen_point *goals, size_t goal_count)
{
    for (int count = 0; count < MOST_FLAGS; count++) {
        bool is_found = false;
        for (size_t i = 0; i < goal_count; i++) {
            goal each = goal_at(goals[i]);
            if ((!is_found || comes_before(each, flags[count])) && !merges(each, flags, count)) {
                flags[count] = each;
                is_found = true;
            }
        }
        if (!is_found) {
            return count;
        }
    }
    return MOST_FLAGS;
}

mapgen_status mapgen_minimap_set_destinations(mapgen_minimap *minimap, const mapgen_point *goals,
                                              size_t count, mapgen_report *report)
{
    for (size_t i = 0; i < count; i++) {
        MG_TRY(mg_check_item(report, "goal", i,
                             goals ? mg_position_fault(goals[i]) : "is missing. Give the array"));
    }
    goal flags[MOST_FLAGS];
    int flag_count = choose_flags(flags, goals, count);
    uint64_t hash = 0;
    for (int i = 0; i < flag_count; i++) {
        hash +=
            mg_scramble(mg_scramble(mg_pair_key((int)flags[i].cell.x, (int)flags[i].cell.y)) + 1);
    }
    if (hash == minimap->destination_hash) {
        return MAPGEN_OK;
    }
    mg_signs *signs = &minimap->destinations;
    MG_TRY(MG_RESERVE(&minimap->pool, signs, MOST_FLAGS - signs->count));
    for (signs->count = 0; signs->count < flag_count; signs->count++) {
        signs->at[signs->count] = mg_flag_sign(minimap, flags[signs->count].at);
    }
    minimap->destination_hash = hash;
    minimap->revisions[MAPGEN_DESTINATIONS]++;
    return MAPGEN_OK;
}

static const mapgen_landmark *landmark_of(const mapgen_landmark *first, size_t size, size_t index)
{
    return (const void *)((const char *)first + index * size);
}

static const char *landmark_fault(const mapgen_landmark *first, size_t size, size_t index)
{
    if (!first || size < sizeof *first) {
        return "cannot be read. Give the array, and the sizeof a mapgen_landmark";
    }
    const mapgen_landmark *landmark = landmark_of(first, size, index);
    return (unsigned)landmark->kind < MG_LANDMARK_KINDS
               ? mg_position_fault(landmark->at)
               : "is of an unknown kind. Give a mapgen_landmark_kind";
}

mapgen_status mapgen_minimap_set_landmarks(mapgen_minimap *minimap,
                                           const mapgen_landmark *landmarks, size_t count,
                                           size_t landmark_size, mapgen_report *report)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        MG_TRY(mg_check_item(report, "landmark", i, landmark_fault(landmarks, landmark_size, i)));
        const mapgen_landmark *each = landmark_of(landmarks, landmark_size, i);
        mg_point pixel = mg_pixel_of_world(&minimap->projection, each->at);
        hash += mg_scramble(
            mg_pair_key((int)each->kind + 1, pixel.y * minimap->projection.size + pixel.x));
    }
    if (hash == minimap->landmark_hash) {
        return MAPGEN_OK;
    }
    mg_signs *signs = &minimap->landmarks;
    MG_TRY(MG_RESERVE(&minimap->pool, signs, (int64_t)count - signs->count));
    for (signs->count = 0; (size_t)signs->count < count; signs->count++) {
        const mapgen_landmark *each = landmark_of(landmarks, landmark_size, (size_t)signs->count);
        signs->at[signs->count] = mg_landmark_sign(minimap, each->kind, each->at);
    }
    minimap->landmark_hash = hash;
    minimap->revisions[MAPGEN_LANDMARKS]++;
    return MAPGEN_OK;
}

const mapgen_sign *mapgen_minimap_sign(const mapgen_minimap *minimap, mapgen_minimap_part feed,
                                       size_t index)
{
    const mg_signs *signs = feed == MAPGEN_LANDMARKS ? &minimap->landmarks : &minimap->destinations;
    bool is_feed = feed == MAPGEN_LANDMARKS || feed == MAPGEN_DESTINATIONS;
    return is_feed && index < (size_t)signs->count ? &signs->at[index] : NULL;
}
