/* Choosing a projection: Lambert's azimuthal for what fits on one side of the globe, and Equal
 * Earth for more. Both keep areas true, so that tiles of one size in pixels are so on Earth. */
#include "start/outline/geography/viewport.h"

#include <math.h>

enum {
    WIDEST_AZIMUTHAL_RADIUS = 80,
    POLAR_LATITUDE = 80,
    CENTERING_STEPS = 200,
    BINS_PER_DEGREE = 4,
    BINS = 360 * BINS_PER_DEGREE
};

static const double radians_per_degree = M_PI / 180;

typedef struct direction {
    double x, y, z;
} direction;

static direction direction_of(mg_place place)
{
    double lon = place.x * radians_per_degree;
    double lat = place.y * radians_per_degree;
    return (direction){cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)};
}

static double chord_between(direction a, direction b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

double mg_degrees_between(mg_place a, mg_place b)
{
    double chord = chord_between(direction_of(a), direction_of(b));
    return 2 * asin(fmin(1, chord / 2)) / radians_per_degree;
}

/* Approximates the middle of the smallest enclosing ball, by ever shorter steps towards the
 * furthest place. */
static mg_place find_middle(const direction *places, int count)
{
    direction middle = places[0];
    for (int step = 2; step < CENTERING_STEPS; step++) {
        direction furthest = middle;
        double longest = 0;
        for (int i = 0; i < count; i++) {
            double chord = chord_between(middle, places[i]);
            furthest = chord > longest ? places[i] : furthest;
            longest = fmax(longest, chord);
        }
        middle.x += (furthest.x - middle.x) / step;
        middle.y += (furthest.y - middle.y) / step;
        middle.z += (furthest.z - middle.z) / step;
    }
    return (mg_place){atan2(middle.y, middle.x) / radians_per_degree,
                      atan2(middle.z, hypot(middle.x, middle.y)) / radians_per_degree};
}

static void weigh_meridians(const mg_geography *geography, int64_t land[BINS])
{
    for (int i = 0; i < geography->parts.count; i++) {
        const mg_geo_part *part = &geography->parts.at[i];
        int first = (int)floor(part->box.left * BINS_PER_DEGREE);
        int count = mg_min(BINS, (int)ceil(part->box.right * BINS_PER_DEGREE) - first);
        for (int bin = first; bin < first + count; bin++) {
            if (geography->features.at[part->feature].is_chosen) {
                land[(bin % BINS + BINS) % BINS] += (int)ceil(part->box.top - part->box.bottom);
            }
        }
    }
}

/* The map is cut open in the middle of the widest band of meridians with the least land. */
static double choose_central_meridian(const mg_geography *geography)
{
    int64_t land[BINS] = {0};
    weigh_meridians(geography, land);
    int64_t least = INT64_MAX;
    for (int bin = 0; bin < BINS; bin++) {
        least = land[bin] < least ? land[bin] : least;
    }
    double cut = 0;
    for (int bin = 0, band = 0, widest = 0; bin < 2 * BINS; bin++) {
        band = land[bin % BINS] == least ? band + 1 : 0;
        if (band > widest) {
            widest = band;
            cut = bin + 1 - band / 2.0;
        }
    }
    return remainder(cut / BINS_PER_DEGREE + 180, 360);
}

static mapgen_status append_angle(mg_pool *pool, mg_text *text, const char *key, double degrees)
{
    int hundredths = (int)lround(fabs(degrees) * 100);
    MG_TRY(mg_append(pool, text, " +%s=%s%d", key, degrees < 0 && hundredths ? "-" : "",
                     hundredths / 100));
    return hundredths % 100 ? mg_append(pool, text, ".%02d", hundredths % 100) : MAPGEN_OK;
}

static bool goes_round_the_world(const mg_geo_points *places, mg_place middle)
{
    bool is_wide = false;
    for (int i = 0; i < places->count && !is_wide; i++) {
        is_wide = mg_degrees_between(middle, places->at[i]) > WIDEST_AZIMUTHAL_RADIUS;
    }
    return is_wide;
}

mapgen_status mg_choose_equal_area(mg_pool *pool, const char **crs, const mg_geo_points *places,
                                   const mg_geography *geography)
{
    direction *directions;
    MG_TRY(MG_NEW(pool, directions, places->count));
    for (int i = 0; i < places->count; i++) {
        directions[i] = direction_of(places->at[i]);
    }
    mg_place middle = find_middle(directions, places->count);
    mg_release(pool, directions);
    mg_text text = {0};
    if (goes_round_the_world(places, middle)) {
        double halfway = (places->at[0].x + places->at[places->count - 1].x) / 2;
        MG_TRY(mg_append(pool, &text, "+proj=eqearth"));
        MG_TRY(
            append_angle(pool, &text, "lon_0",
                         geography ? choose_central_meridian(geography) : remainder(halfway, 360)));
    } else {
        bool is_polar = fabs(middle.y) > POLAR_LATITUDE;
        MG_TRY(mg_append(pool, &text, "+proj=laea"));
        MG_TRY(append_angle(pool, &text, "lat_0", is_polar ? copysign(90, middle.y) : middle.y));
        MG_TRY(append_angle(pool, &text, "lon_0", is_polar ? 0 : middle.x));
    }
    return mg_format(pool, crs, "%s +datum=WGS84", text.at);
}
