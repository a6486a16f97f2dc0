/** @file
 * Pixels in memory, and PNG files of them.
 */
#ifndef TT_REPORT_RENDER_IMAGE_H
#define TT_REPORT_RENDER_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "termitune/common/error.h"

enum { TT_MAX_IMAGE_SIDE = 16384 };

typedef struct tt_image {
    int width, height;
    uint8_t *pixels; /**< sRGB: red, green and blue, in rows from the top with no gaps. */
    /** How much of each pixel is covered, or NULL if all are. `pixels` show it over white. */
    uint8_t *cover;
} tt_image;

static inline uint8_t *tt_image_pixel(const tt_image *image, int x, int y)
{
    return image->pixels + 3 * ((size_t)y * (size_t)image->width + (size_t)x);
}

static inline uint8_t *tt_image_cover(const tt_image *image, int x, int y)
{
    return image->cover + (size_t)y * (size_t)image->width + (size_t)x;
}

/** A white image. */
tt_status tt_image_create(int width, int height, tt_image *image, tt_error *error);
/** An image whose background stays clear in a PNG file if `transparent`. */
tt_status tt_image_create_blank(int width, int height, bool transparent, tt_image *image,
                                tt_error *error);
/** Frees the pixels and zeroes the struct. */
void tt_image_clear(tt_image *image);

/** Copies `part` into `image` with its top left corner at (x, y), as far as it fits. */
void tt_image_paste(tt_image *image, const tt_image *part, int x, int y);

/** Writes a row as red, green, blue and alpha, with the white of the background taken out. */
void tt_image_row_rgba(const tt_image *image, int y, uint8_t *rgba);

/** The bytes of a PNG file, which the caller frees. */
tt_status tt_image_encode(const tt_image *image, uint8_t **png, size_t *size, tt_error *error);
tt_status tt_image_write(const char *path, const tt_image *image, tt_error *error);

#endif
