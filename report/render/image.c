#include "report/render/image.h"

#include <png.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "common/file.h"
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
    *image = (tt_image){width, height, memset(pixels, 255, size)};
    return TT_OK;
}

void tt_image_clear(tt_image *image)
{
    free(image->pixels);
    *image = (tt_image){0};
}

void tt_image_paste(tt_image *image, const tt_image *part, int x, int y)
{
    int left = TT_MAX(x, 0), right = TT_MIN(x + part->width, image->width);
    int bottom = TT_MIN(y + part->height, image->height);
    for (int row = TT_MAX(y, 0); row < bottom && left < right; row++)
        memcpy(tt_image_pixel(image, left, row), tt_image_pixel(part, left - x, row - y),
               3 * (size_t)(right - left));
}

static void fail_quietly(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void write_rows(png_structp png, png_infop info, const tt_image *image)
{
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    /* Smooth shading has few repeats for zlib to find, so its search would only cost time. */
    png_set_filter(png, 0, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++)
        png_write_row(png, tt_image_pixel(image, 0, y));
    png_write_end(png, NULL);
}

static bool write_png(png_structp png, png_infop info, FILE *stream, const tt_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    write_rows(png, info, image);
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
    bool written = info && write_png(writer, info, stream, image);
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
