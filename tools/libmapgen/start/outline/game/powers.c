/* Homes for the powers. The centers are shared out into spheres of equal number, and in each the
 * power starts with a few that lie close together, in one country if it can. Of many such
 * attempts, the one is kept whose powers have the most nearly equal prospects. */
#include "start/outline/starter.h"

#include <string.h>

enum {
    CENTERS_TO_A_POWER = 5,
    MOST_USUAL_POWERS = 7,
    MOST_HOMES = 5,
    BALANCING_ROUNDS = 40,
    CAPITALS_TRIED = 64,
    MOST_ATTEMPTS = 200,
    CENTERS_IN_ALL_ATTEMPTS = 10000
};

typedef struct territory {
    mg_place middle;
    double distance_factor; /* a sphere with too many centers finds them all further away */
    int count;
} territory;

typedef struct placer {
    mg_starter *starter;
    mg_ints centers;   /* tiles */
    int *territory_of; /* by center */
    territory *territories;
    int power_count, home_count;
    bool *has_capital; /* by word: the country has a capital */
    int *steps;        /* by area: from the homes of one power */
} placer;

static mg_zone *center_tile(const placer *f, int center)
{
    return &f->starter->areas.at[f->centers.at[center]];
}

static int nearest_territory(const placer *f, mg_place at, int count, double *distance)
{
    int best = 0;
    *distance = INFINITY;
    for (int i = 0; i < count; i++) {
        double apart =
            mg_distance(at, f->territories[i].middle) * f->territories[i].distance_factor;
        best = apart < *distance ? i : best;
        *distance = fmin(*distance, apart);
    }
    return best;
}

static void seed_territories(placer *f)
{
    int next = (int)(mg_starter_random(f->starter) * f->centers.count);
    for (int count = 1; count <= f->power_count; count++) {
        f->territories[count - 1] = (territory){center_tile(f, next)->middle, .distance_factor = 1};
        double furthest = -1;
        for (int i = 0; i < f->centers.count; i++) {
            double distance;
            nearest_territory(f, center_tile(f, i)->middle, count, &distance);
            next = distance > furthest ? i : next;
            furthest = fmax(furthest, distance);
        }
    }
}

static void balance_territories(placer *f)
{
    for (int i = 0; i < f->centers.count; i++) {
        double distance;
        f->territory_of[i] =
            nearest_territory(f, center_tile(f, i)->middle, f->power_count, &distance);
    }
    for (int i = 0; i < f->power_count; i++) {
        f->territories[i].count = 0;
    }
    for (int i = 0; i < f->centers.count; i++) {
        territory *own = &f->territories[f->territory_of[i]];
        own->count++;
        own->middle.x += (center_tile(f, i)->middle.x - own->middle.x) / own->count;
        own->middle.y += (center_tile(f, i)->middle.y - own->middle.y) / own->count;
    }
    for (int i = 0; i < f->power_count; i++) {
        double share = (double)f->territories[i].count * f->power_count / f->centers.count;
        f->territories[i].distance_factor *= 1 + 0.1 * (fmin(share, 2) - 1);
    }
}

typedef struct homeland {
    int centers[MOST_HOMES]; /* the capital first */
    double cost;
} homeland;

/* How ill a center would suit as a home of that capital. */
static double home_cost(const placer *f, int capital, int center)
{
    const mg_zone *a = center_tile(f, capital);
    const mg_zone *b = center_tile(f, center);
    bool is_abroad = mg_zone_value(f->starter, a, MG_COUNTRY_FIELD) !=
                     mg_zone_value(f->starter, b, MG_COUNTRY_FIELD);
    return mg_distance(a->middle, b->middle) * (is_abroad ? 1.6 : 1) *
           (f->territory_of[capital] != f->territory_of[center] ? 1.6 : 1);
}

static homeland gather_homes(const placer *f, int power, int capital)
{
    homeland homes = {0};
    double costs[MOST_HOMES] = {0};
    int count = 0;
    for (int center = 0; center < f->centers.count; center++) {
        double own = center == capital ? -1 : home_cost(f, capital, center);
        if (center_tile(f, center)->power != MG_NONE ||
            (count == f->home_count && own >= costs[count - 1])) {
            continue;
        }
        count += count < f->home_count;
        int at = count - 1;
        for (; at > 0 && costs[at - 1] > own; at--) {
            costs[at] = costs[at - 1];
            homes.centers[at] = homes.centers[at - 1];
        }
        costs[at] = own;
        homes.centers[at] = center;
    }
    for (int i = 0; i < count; i++) {
        mg_place at = center_tile(f, homes.centers[i])->middle;
        homes.cost += 1 + costs[i] + mg_distance(at, f->territories[power].middle);
    }
    int country = mg_zone_value(f->starter, center_tile(f, capital), MG_COUNTRY_FIELD);
    homes.cost *= country != MG_NONE && f->has_capital[country] ? 1.4 : 1;
    homes.cost *= f->territory_of[capital] == power ? 1 : 10;
    return homes;
}

/* On a huge map, only some of the centers are tried as the capital. */
static homeland choose_homes(const placer *f, int power)
{
    homeland best = {.cost = INFINITY};
    int stride = 1 + f->territories[power].count / CAPITALS_TRIED;
    for (int center = 0, seen = 0; center < f->centers.count; center++) {
        bool is_tried = f->territory_of[center] == power && seen++ % stride == 0;
        if (center_tile(f, center)->power == MG_NONE && (is_tried || isinf(best.cost))) {
            homeland homes = gather_homes(f, power, center);
            homes.cost *= 1 + mg_starter_random(f->starter) / 2; /* so that attempts differ */
            best = homes.cost < best.cost ? homes : best;
        }
    }
    return best;
}

static void choose_all_homes(placer *f, int *power_of_center, double *cost)
{
    for (int i = 0; i < f->centers.count; i++) {
        center_tile(f, i)->power = MG_NONE;
    }
    memset(f->has_capital, 0, (size_t)f->starter->geography->values.count * sizeof *f->has_capital);
    seed_territories(f);
    for (int round = 0; round < BALANCING_ROUNDS; round++) {
        balance_territories(f);
    }
    *cost = 1;
    for (int power = 0; power < f->power_count; power++) {
        homeland homes = choose_homes(f, power);
        int country = mg_zone_value(f->starter, center_tile(f, homes.centers[0]), MG_COUNTRY_FIELD);
        if (country != MG_NONE) {
            f->has_capital[country] = true;
        }
        for (int i = 0; i < f->home_count; i++) {
            center_tile(f, homes.centers[i])->power = power;
        }
        *cost += homes.cost;
    }
    for (int i = 0; i < f->centers.count; i++) {
        power_of_center[i] = center_tile(f, i)->power;
    }
}

/* How many neutral centers lie within two borders of the power's homes. */
static int count_neutrals_near(const placer *f, int power)
{
    const mg_starter *starter = f->starter;
    for (int i = 0; i < starter->areas.count; i++) {
        f->steps[i] = starter->areas.at[i].power == power ? 0 : MG_NONE;
    }
    for (int step = 0; step < 2; step++) {
        for (int i = 0; i < 2 * starter->borders.all.count; i++) {
            mg_contact each = starter->borders.all.at[i / 2];
            int from = i % 2 ? each.a : each.b;
            int to = i % 2 ? each.b : each.a;
            if (f->steps[from] == step && f->steps[to] == MG_NONE &&
                !starter->areas.at[to].is_lake) {
                f->steps[to] = step + 1;
            }
        }
    }
    int count = 0;
    for (int i = 0; i < f->centers.count; i++) {
        count += center_tile(f, i)->power == MG_NONE && f->steps[f->centers.at[i]] > 0;
    }
    return count;
}

/* The best prospects of any power over the worst. */
static double unfairness(const placer *f)
{
    int fewest = f->centers.count;
    int most = 0;
    for (int power = 0; power < f->power_count; power++) {
        int count = count_neutrals_near(f, power);
        fewest = mg_min(fewest, count);
        most = mg_max(most, count);
    }
    return (most + 1.0) / (fewest + 1);
}

static mapgen_status keep_fairest_homes(placer *f)
{
    int *tried;
    int *best;
    double least = INFINITY;
    MG_TRY(MG_NEW(f->starter->scratch, tried, f->centers.count));
    MG_TRY(MG_NEW(f->starter->scratch, best, f->centers.count));
    int attempts =
        mg_max(1, mg_min(MOST_ATTEMPTS, CENTERS_IN_ALL_ATTEMPTS / (1 + f->centers.count)));
    for (int attempt = 0; attempt < attempts; attempt++) {
        double cost;
        choose_all_homes(f, tried, &cost);
        cost *= unfairness(f);
        if (cost < least) {
            least = cost;
            memcpy(best, tried, (size_t)f->centers.count * sizeof *best);
        }
    }
    for (int i = 0; i < f->centers.count; i++) {
        center_tile(f, i)->power = best[i];
    }
    for (int power = 0; power < f->power_count; power++) {
        MG_TRY(MG_PUSH(f->starter->pool, &f->starter->powers, (mg_starter_power){0}));
    }
    return MAPGEN_OK;
}

mapgen_status mg_place_powers(mg_starter *starter)
{
    placer f = {.starter = starter};
    for (int i = 0; i < starter->grid.tile_count; i++) {
        MG_TRY(starter->areas.at[i].has_center ? MG_PUSH(starter->scratch, &f.centers, i)
                                               : MAPGEN_OK);
    }
    int centers = f.centers.count;
    int usual = mg_max(2, mg_min((centers + 2) / CENTERS_TO_A_POWER, MOST_USUAL_POWERS));
    f.power_count = mg_min(centers, mg_count_or(starter->request->powers, usual));
    if (f.power_count == 0) {
        return MAPGEN_OK;
    }
    /* As in Diplomacy, about a third of the centers start neutral; more on a large map. */
    f.home_count = mg_max(1, mg_min((int)(0.5 + 0.62 * centers / f.power_count), MOST_HOMES));
    MG_TRY(MG_NEW(starter->scratch, f.territory_of, centers));
    MG_TRY(MG_NEW(starter->scratch, f.territories, f.power_count));
    MG_TRY(MG_NEW(starter->scratch, f.has_capital, starter->geography->values.count));
    MG_TRY(MG_NEW(starter->scratch, f.steps, starter->areas.count));
    return keep_fairest_homes(&f);
}
