#include "report/render/image.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "common/file.h"
#include "report/render/draw/colour.h"
#include "termitune/common/maths.h"

tt_status tt_image_create(int width, int height, tt_image *image, tt_error *error)
{
    *image = (tt_image){0};
    if (width < 1 || height < 1 || width > TT_MAX_IMAGE_SIDE || height > TT_MAX_IMAGE_SIDE)
        return TT_FAIL(error, TT_BAD_INPUT, "a picture has 1 to %d pixels a side, not %d x %d",
                       TT_MAX_IMAGE_SIDE, width, height);
    size_t size = 3 * (size_t)width * (size_t)height;
    uint8_t *pixels = malloc(size);
    if (!pixels)
        return TT_FAIL_MEMORY(error);
    *image = (tt_image){width, height, memset(pixels, 255, size), NULL};
    return TT_OK;
}

tt_status tt_image_create_blank(int width, int height, bool transparent, tt_image *image,
                                tt_error *error)
{
    TT_TRY(tt_image_create(width, height, image, error));
    if (!transparent || (image->cover = calloc((size_t)width, (size_t)height)))
        return TT_OK;
    tt_image_clear(image);
    return TT_FAIL_MEMORY(error);
}

void tt_image_clear(tt_image *image)
{
    free(image->cover);
    free(image->pixels);
    *image = (tt_image){0};
}

void tt_image_paste(tt_image *image, const tt_image *part, int x, int y)
{
    int left = TT_MAX(x, 0), right = TT_MIN(x + part->width, image->width);
    int bottom = TT_MIN(y + part->height, image->height);
    for (int row = TT_MAX(y, 0); row < bottom && left < right; row++) {
        memcpy(tt_image_pixel(image, left, row), tt_image_pixel(part, left - x, row - y),
               3 * (size_t)(right - left));
        for (int column = left; column < right && image->cover; column++)
            *tt_image_cover(image, column, row) =
                part->cover ? *tt_image_cover(part, column - x, row - y) : 255;
    }
}

void tt_image_row_rgba(const tt_image *image, int y, uint8_t *rgba)
{
    for (int x = 0; x < image->width; x++, rgba += 4) {
        memcpy(rgba, tt_image_pixel(image, x, y), 3);
        rgba[3] = image->cover ? *tt_image_cover(image, x, y) : 255;
        float covered = (float)rgba[3] / 255;
        if (rgba[3] > 0 && rgba[3] < 255)
            tt_colour_store((tt_colour_load(rgba) - (1 - covered)) / covered, rgba);
    }
}

static void fail_quietly(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

/* `rgba` has room for a row. */
static void write_rows(png_structp png, png_infop info, const tt_image *image, uint8_t *rgba)
{
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 image->cover ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    /* Smooth shading has few repeats for zlib to find, so its search would only cost time. */
    png_set_filter(png, 0, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++) {
        if (image->cover)
            tt_image_row_rgba(image, y, rgba);
        png_write_row(png, image->cover ? rgba : tt_image_pixel(image, 0, y));
    }
    png_write_end(png, NULL);
}

static bool write_png(png_structp png, png_infop info, FILE *stream, const tt_image *image,
                      uint8_t *rgba)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    write_rows(png, info, image, rgba);
    return true;
}

tt_status tt_image_encode(const tt_image *image, uint8_t **png, size_t *size, tt_error *error)
{
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, size);
    if (!stream)
        return TT_FAIL_MEMORY(error);
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_quietly, NULL);
    png_infop info = png_create_info_struct(writer);
    uint8_t *rgba = calloc((size_t)image->width, 4);
    bool written = info && rgba && write_png(writer, info, stream, image, rgba);
    free(rgba);
    png_destroy_write_struct(&writer, &info);
    if (fclose(stream) != 0 || !written) {
        free(bytes);
        return TT_FAIL_MEMORY(error);
    }
    *png = (uint8_t *)bytes;
    return TT_OK;
}

tt_status tt_image_write(const char *path, const tt_image *image, tt_error *error)
{
    uint8_t *png;
    size_t size;
    TT_TRY(tt_image_encode(image, &png, &size, error));
    tt_status status = tt_bytes_save(path, png, size, error);
    free(png);
    return status;
}
