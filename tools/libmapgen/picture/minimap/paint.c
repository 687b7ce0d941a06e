#include "picture/minimap/paint.h"

#include "base/plane.h"

mg_rgb mg_mix_rgb(mg_rgb from, mg_rgb to, double share)
{
    uint32_t weight = (uint32_t)(255 * mg_clamp(share, 0, 1) + 0.5);
    return mg_fade(to & 0xffffff, weight) + mg_fade(from & 0xffffff, 255 - weight);
}

static double lattice(uint64_t x, uint64_t y)
{
    return (double)(mg_scramble((x << 32 | y) + 1) & 0xffff) / 0x8000 - 1;
}

static double eased(double from, double to, double share)
{
    return from + (to - from) * share * share * (3 - 2 * share);
}

double mg_noise(double x, double y)
{
    uint32_t left = (uint32_t)x;
    uint32_t top = (uint32_t)y;
    return eased(eased(lattice(left, top), lattice(left + 1, top), x - left),
                 eased(lattice(left, top + 1), lattice(left + 1, top + 1), x - left), y - top);
}

cairo_t *mg_cairo_open(uint32_t *pixels, int side)
{
    return mg_band_open(&(mg_band){.pixels = pixels, .width = side, .rows = side}, 0, side);
}

void mg_set_rgb(cairo_t *cairo, mg_rgb color, double alpha)
{
    mg_use_color(cairo, mg_color_of_rgb(color), alpha);
}

void mg_stroke_preserve(cairo_t *cairo, mg_rgb color, double alpha, double width)
{
    mg_set_rgb(cairo, color, alpha);
    cairo_set_line_width(cairo, width);
    cairo_stroke_preserve(cairo);
}
