/* Light adds and multiplies linearly, so colours are squared on the way in and rooted on the way
 * out, which is near enough to sRGB's curve. */
#ifndef TT_REPORT_RENDER_DRAW_COLOUR_H
#define TT_REPORT_RENDER_DRAW_COLOUR_H

#include <stdint.h>

#include "report/render/image.h"
#include "report/render/vector.h"

static inline tt_vec tt_colour_load(const uint8_t pixel[3])
{
    tt_vec colour = tt_vec_of(pixel[0], pixel[1], pixel[2]) * (1.0f / 255);
    return colour * colour;
}

static inline tt_vec tt_colour_of(uint32_t rgb)
{
    return tt_colour_load((uint8_t[]){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb});
}

static inline void tt_colour_store(tt_vec colour, uint8_t pixel[3])
{
    for (int c = 0; c < 3; c++)
        pixel[c] =
            (uint8_t)(sqrtf(colour[c] > 0 ? (colour[c] < 1 ? colour[c] : 1) : 0) * 255 + 0.5f);
}

static inline void tt_image_blend(tt_image *image, int x, int y, tt_vec colour, float opacity)
{
    uint8_t *pixel = tt_image_pixel(image, x, y);
    tt_colour_store(tt_vec_mix(tt_colour_load(pixel), colour, opacity), pixel);
    if (image->cover) {
        uint8_t *cover = tt_image_cover(image, x, y);
        *cover = (uint8_t)(*cover + (int)((float)(255 - *cover) * opacity + 0.5f));
    }
}

#endif
