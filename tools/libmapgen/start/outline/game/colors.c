/* A colour of its own for every zone, as unlike those of its neighbours as can be found. Seas are
 * blue and nothing else is, so that the layers read as a map. */
#include "base/buckets.h"
#include "start/outline/starter.h"

enum {
    CANDIDATES = 24
};

typedef struct range {
    double least, most;
} range;

typedef struct palette {
    range hue, saturation, lightness; /* hues in degrees, the others from 0 to 1 */
} palette;

static const palette land = {{-30, 140}, {0.22, 0.52}, {0.44, 0.84}};
static const palette water = {{195, 222}, {0.32, 0.60}, {0.32, 0.80}};

static double pick(mg_starter *starter, range from)
{
    return from.least + (from.most - from.least) * mg_starter_random(starter);
}

static mg_color random_color(mg_starter *starter, const palette *from)
{
    double hue = pick(starter, from->hue);
    double lightness = pick(starter, from->lightness);
    double chroma = pick(starter, from->saturation) * fmin(lightness, 1 - lightness);
    unsigned channels[3];
    for (int i = 0; i < 3; i++) {
        /* Red, green and blue are each at their fullest within 60 degrees of their own hue. */
        double away = fabs(remainder(hue - 120 * i, 360));
        double fullness = fmax(-1, fmin(1, (90 - away) / 30));
        channels[i] = (unsigned)lround(255 * (lightness + chroma * fullness));
    }
    return mg_color8(channels[0], channels[1], channels[2]);
}

/* Squared, with each channel weighed roughly as the eye does. */
static double difference(mg_color a, mg_color b)
{
    static const double weights[] = {3, 4, 2};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double apart = mg_color_channel(a, i) - mg_color_channel(b, i);
        sum += weights[i] * apart * apart;
    }
    return sum;
}

typedef struct painter {
    mg_starter *starter;
    mg_zone_list *zones;
    mg_ints ends; /* of the borders: two zones for each */
    mg_buckets ends_by_zone;
    mg_hash used;
} painter;

static double least_difference(const painter *p, int index, mg_color color)
{
    double least = INFINITY;
    for (int e = p->ends_by_zone.starts[index]; e < p->ends_by_zone.starts[index + 1]; e++) {
        int other_end = p->ends_by_zone.items[e] ^ 1;
        mg_color other = p->zones->at[p->ends.at[other_end]].color;
        least = other == MG_NO_COLOR ? least : fmin(least, difference(color, other));
    }
    return least;
}

static mapgen_status color_zone(painter *p, int index, const palette *from)
{
    mg_color best = MG_NO_COLOR;
    double most = -1;
    for (int tried = 0; tried < CANDIDATES || best == MG_NO_COLOR; tried++) {
        mg_color color = random_color(p->starter, from);
        double least = least_difference(p, index, color);
        if (least > most && mg_hash_get(&p->used, color) == MG_NONE) {
            best = color;
            most = least;
        }
    }
    p->zones->at[index].color = best;
    return mg_hash_put(p->starter->scratch, &p->used, best, index);
}

/* The area itself, or its province, or its region; MG_NONE if it has none. */
static int zone_of_area(const mg_starter *starter, int area, const mg_zone_list *zones)
{
    if (zones == &starter->areas) {
        return area;
    }
    int province = starter->areas.at[area].parent;
    bool is_region = zones == &starter->regions && province != MG_NONE;
    return is_region ? starter->provinces.at[province].parent : province;
}

static mapgen_status color_zones(mg_starter *starter, mg_zone_list *zones)
{
    painter p = {.starter = starter, .zones = zones};
    for (int i = 0; i < starter->borders.all.count; i++) {
        int a = zone_of_area(starter, starter->borders.all.at[i].a, zones);
        int b = zone_of_area(starter, starter->borders.all.at[i].b, zones);
        if (a != b && a != MG_NONE && b != MG_NONE) {
            MG_TRY(MG_PUSH(starter->scratch, &p.ends, a));
            MG_TRY(MG_PUSH(starter->scratch, &p.ends, b));
        }
    }
    MG_TRY(
        mg_buckets_fill(starter->scratch, &p.ends_by_zone, p.ends.at, p.ends.count, zones->count));
    for (int i = 0; i < zones->count; i++) {
        MG_TRY(color_zone(&p, i,
                          zones == &starter->areas && !mg_is_tile(starter, i) ? &water : &land));
    }
    return MAPGEN_OK;
}

mapgen_status mg_color_zones(mg_starter *starter)
{
    MG_TRY(color_zones(starter, &starter->areas));
    MG_TRY(color_zones(starter, &starter->provinces));
    return color_zones(starter, &starter->regions);
}
