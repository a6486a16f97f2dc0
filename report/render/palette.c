#include "report/render/palette.h"

#include <stddef.h>

#include "termitune/common/maths.h"

/* Past the end of a table its colours come again, each time lighter or darker. */
static uint32_t pick(const uint32_t *colours, int count, int index)
{
    static const int towards[][2] = {{0, 0}, {255, 45}, {0, 45}, {255, 70}, {0, 70}, {128, 50}};
    const int *round = towards[(size_t)(index / count) % TT_COUNT(towards)];
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int part = (int)(colours[index % count] >> shift & 255);
        colour |= (uint32_t)(part + (round[0] - part) * round[1] / 100) << shift;
    }
    return colour;
}

/* Soil is sand and orange, and a target light blue. No caste has those, or a pheromone's colour. */
uint32_t tt_palette_caste(int caste)
{
    static const uint32_t colours[] = {0x23324d, 0x11702f, 0xc4161c, 0xf2e230, 0xf7f7f7, 0x5c3a12};
    return pick(colours, TT_COUNT(colours), caste);
}

uint32_t tt_palette_pheromone(int pheromone)
{
    static const uint32_t colours[] = {0xaa3399, 0x1f7fd0, 0x14b8a0, 0x4a22d8, 0x93b012, 0xff7fae};
    return pick(colours, TT_COUNT(colours), pheromone);
}

uint32_t tt_palette_label(int label)
{
    static const uint32_t colours[] = {0x4477aa, 0xee6677, 0x228833, 0xccbb44, 0x66ccee, 0xaa3377};
    return pick(colours, TT_COUNT(colours), label - 1);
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
