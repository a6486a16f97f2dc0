#include "report/render/palette.h"

#include <stddef.h>

#include "termitune/common/maths.h"

/* Soil is sand and orange, so everything that stands on it is dark, blue or purple. */
uint32_t tt_palette_caste(int caste)
{
    static const uint32_t colours[] = {0x23324d, 0x0072b2, 0x882255, 0x117755, 0x56b4e9, 0xf7f7f7};
    return colours[(size_t)caste % TT_COUNT(colours)];
}

uint32_t tt_palette_pheromone(int pheromone)
{
    static const uint32_t colours[] = {0xaa3399, 0x1f7fd0, 0x009e73, 0x332288, 0xddcc33, 0x66ccee};
    return colours[(size_t)pheromone % TT_COUNT(colours)];
}

uint32_t tt_palette_label(int label)
{
    static const uint32_t colours[] = {0x4477aa, 0xee6677, 0x228833, 0xccbb44, 0x66ccee, 0xaa3377};
    return colours[(size_t)(label - 1) % TT_COUNT(colours)];
}

uint32_t tt_palette_deposit(int group, float progress)
{
    float paleness = 0.6f * (1 - TT_CLAMP(progress, 0, 1));
    uint32_t colour = tt_palette_label(group);
    for (int shift = 0; shift < 24; shift += 8)
        colour += (uint32_t)((float)(~colour >> shift & 255) * paleness) << shift;
    return colour;
}

uint32_t tt_palette_scalar(float share)
{
    static const uint32_t stops[] = {0xe6f0f5, 0x8fc3e0, 0x8a74cc, 0xc02a72, 0x570c26};
    const int last = TT_COUNT(stops) - 1;
    float place = TT_CLAMP(share, 0, 1) * (float)last;
    int stop = TT_MIN((int)place, last - 1);
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(stops[stop] >> shift & 255),
              to = (float)(stops[stop + 1] >> shift & 255);
        colour |= (uint32_t)(from + (to - from) * (place - (float)stop) + 0.5f) << shift;
    }
    return colour;
}
