#include "model/power_colors.h"

#include "base/plane.h"

enum {
    MOST_TRIES = 16, /* with thousands of powers, some must share a colour */
    KNOWN_DEFAULTS = 100,
    FIRST_MINIMAP_COLORS = 6 /* the rest are used only when there are more powers */
};

static const char *const unlisted_colors[] = {"#d1342f", "#e8851c", "#14a3a3", "#d6409f", "#7cb518",
                                              "#1f4e8c", "#8c4a1f", "#4fb3e8", "#7a1f4d", "#1f6b52",
                                              "#a98be0", "#f08c7a", "#454545"};

static const char *const starter_colors[] = {"royalblue",  "firebrick", "forestgreen", "darkviolet",
                                             "darkorange", "#a08a75",   "#b9a61c",     "teal",
                                             "deeppink",   "slategray"};

const char *const mg_stand_in_colors[2] = {"#c0504d", "#9bbb59"};

const uint32_t mg_minimap_colors[MG_MINIMAP_COLORS] = {
    0x2f5fa8, /* blue */
    0xb5382a, /* red */
    0x1f8f78, /* teal */
    0xe8c226, /* yellow */
    0x862c78, /* purple */
    0xa3cf9b, /* pale green */
    0x8b8ce0, /* lavender */
    0xe58aa5, /* pink */
    0xe0701f, /* orange */
    0x66801f, /* olive */
    0x8a5830, /* brown */
    0x6c6e7c  /* grey */
};

uint32_t mg_power_rgb(const mg_power *power)
{
    return mg_rgb_of_color(mg_color_or(power->color, MG_WHITE));
}

/* Hues a golden angle apart stay well separated however many there are. */
static mg_color default_color(int number)
{
    static const double brightness[] = {0.80, 0.60, 0.92};
    const double golden_angle = 0.381966;
    const double saturation = 0.65;
    double hue = 6 * fmod(0.6 + number * golden_angle, 1);
    unsigned channels[3];
    for (int i = 0; i < 3; i++) {
        double phase = fmod(5 - 2 * i + hue, 6);
        double fall = mg_clamp(fmin(phase, 4 - phase), 0, 1);
        channels[i] = (unsigned)lround(255 * brightness[number / 5 % 3] * (1 - saturation * fall));
    }
    return mg_color8(channels[0], channels[1], channels[2]);
}

mg_color mg_next_default_color(const mg_hash *used, int *tried)
{
    mg_color color = default_color((*tried)++);
    for (int i = 0; i < MOST_TRIES && mg_hash_get(used, color) != MG_NONE; i++) {
        color = default_color((*tried)++);
    }
    return color;
}

bool mg_stored_color_is_chosen(const char *text)
{
    mg_color color = mg_color_or(text, MG_NO_COLOR);
    for (int i = 0; i < KNOWN_DEFAULTS; i++) {
        if (default_color(i) == color) {
            return false;
        }
    }
    return color != MG_NO_COLOR;
}

/* Pointers are compared, so only other unlisted powers count. */
static bool is_taken(const mg_power *powers, int count, const char *color)
{
    for (int i = 0; i < count; i++) {
        if (powers[i].color == color) {
            return true;
        }
    }
    return false;
}

/* A hash of the name chooses, so that a power tends to keep its colour from turn to turn. */
const char *mg_unlisted_power_color(const mg_power *powers, int count, const char *name)
{
    const int choices = MG_COUNT_OF(unlisted_colors);
    int choice = 0;
    for (; *name; name++) {
        choice = (choice * 7 + (unsigned char)mg_lower(*name)) % choices;
    }
    for (int i = 0; i < choices && is_taken(powers, count, unlisted_colors[choice]); i++) {
        choice = (choice + 1) % choices;
    }
    return unlisted_colors[choice];
}

const char *mg_starter_power_color(int power)
{
    return power < MG_COUNT_OF(starter_colors) ? starter_colors[power] : NULL;
}

/* Hue counts for more than lightness. */
static double difference(uint32_t a, uint32_t b)
{
    double red = (double)(a >> 16) - (b >> 16);
    double green = (double)(a >> 8 & 0xff) - (b >> 8 & 0xff);
    double blue = (double)(a & 0xff) - (b & 0xff);
    double light = (red + green + blue) / 3;
    return red * red + green * green + blue * blue - 2 * light * light;
}

/* Swaps the colours of two teams for as long as that brings them nearer to those wanted. */
static void swap_until_nearest(uint32_t *fills, int fill_count, const uint32_t *wanted,
                               int wanted_count)
{
    for (bool swapped = true; swapped;) {
        swapped = false;
        for (int a = 0; a < wanted_count; a++) {
            for (int b = a + 1; b < fill_count; b++) {
                double gain = difference(wanted[a], fills[a]) - difference(wanted[a], fills[b]);
                if (b < wanted_count) {
                    gain += difference(wanted[b], fills[b]) - difference(wanted[b], fills[a]);
                }
                if (gain >= 1) {
                    uint32_t held = fills[a];
                    fills[a] = fills[b];
                    fills[b] = held;
                    swapped = true;
                }
            }
        }
    }
}

void mg_match_minimap_colors(uint32_t fills[MG_MINIMAP_COLORS], const mg_power *powers, int count)
{
    uint32_t wanted[MG_MINIMAP_COLORS];
    for (int i = 0; i < MG_MINIMAP_COLORS; i++) {
        fills[i] = mg_minimap_colors[i];
        wanted[i] = i < count ? mg_power_rgb(&powers[i]) : 0;
    }
    int offered = count > FIRST_MINIMAP_COLORS ? MG_MINIMAP_COLORS : FIRST_MINIMAP_COLORS;
    swap_until_nearest(fills, offered, wanted, mg_min(count, MG_MINIMAP_COLORS));
}
