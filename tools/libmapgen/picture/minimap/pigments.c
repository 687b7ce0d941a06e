#include "picture/minimap/pigments.h"

#include "base/color.h"

#include <math.h>

enum {
    FIRST_CHOICES = 6 /* the pigments after these are used only when they are needed */
};

/* Bone, a little duller than the land, so that what is owned catches the eye first. */
static const mg_pigment unclaimed = {0xe4dabb, MG_INK};

static const mg_rgb named[MG_NAMED_PIGMENTS] = {
    0x2f5fa8, /* woad */
    0xb5382a, /* iron oxide */
    0x1f8f78, /* verdigris */
    0xe8c226, /* orpiment */
    0x862c78, /* Tyrian purple */
    0xa3cf9b, /* celadon */
    0x8b8ce0, /* smalt */
    0xe58aa5, /* rose madder */
    0xe0701f, /* red lead */
    0x66801f, /* sap green */
    0x8a5830, /* burnt umber */
    0x6c6e7c  /* vine black */
};

mg_pigment mg_pigment_of(mg_rgb fill)
{
    return (mg_pigment){fill, mg_mix_rgb(0x060606, fill, 0.17)};
}

mg_rgb mg_lobby_color(const mg_power *power)
{
    return mg_rgb_of_color(mg_color_or(power->color, MG_WHITE));
}

/* Once the named pigments run out, they are mixed with one another. */
static mg_rgb nth_pigment(int index)
{
    int round = index / MG_NAMED_PIGMENTS;
    mg_rgb first = named[index % MG_NAMED_PIGMENTS];
    mg_rgb second = named[(index + 1 + round * 4 % (MG_NAMED_PIGMENTS - 1)) % MG_NAMED_PIGMENTS];
    if (round == 0) {
        return first;
    }
    mg_rgb mixed = mg_mix_rgb(first, second, 0.2 + 0.25 * fmod(round * 0.618, 1));
    return mg_mix_rgb(mixed, round % 2 ? 0xffffff : 0, 0.22);
}

/* Hue counts for more than lightness. */
static double difference(mg_rgb a, mg_rgb b)
{
    double red = (double)(a >> 16) - (b >> 16);
    double green = (double)(a >> 8 & 0xff) - (b >> 8 & 0xff);
    double blue = (double)(a & 0xff) - (b & 0xff);
    double light = (red + green + blue) / 3;
    return red * red + green * green + blue * blue - 2 * light * light;
}

/* Swaps pigments between teams for as long as that brings them nearer to the lobby's colours. */
static void match_lobby(mg_rgb *fills, int fill_count, const mg_rgb *wanted, int wanted_count)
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
                    mg_rgb held = fills[a];
                    fills[a] = fills[b];
                    fills[b] = held;
                    swapped = true;
                }
            }
        }
    }
}

void mg_choose_pigments(mg_pigment *pigments, int team_count, const mg_power *powers,
                        int power_count)
{
    mg_rgb fills[MG_NAMED_PIGMENTS];
    mg_rgb wanted[MG_NAMED_PIGMENTS];
    for (int i = 0; i < MG_NAMED_PIGMENTS; i++) {
        fills[i] = named[i];
        wanted[i] = i < power_count ? mg_lobby_color(&powers[i]) : 0;
    }
    int matched = mg_min(power_count, MG_NAMED_PIGMENTS);
    match_lobby(fills, matched > FIRST_CHOICES ? MG_NAMED_PIGMENTS : FIRST_CHOICES, wanted,
                matched);

    pigments[0] = (mg_pigment)unclaimed;
    for (int i = 0; i < team_count; i++) {
        pigments[i + 1] = mg_pigment_of(i < MG_NAMED_PIGMENTS ? fills[i] : nth_pigment(i));
    }
}
