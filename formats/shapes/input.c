#include "formats/shapes/input.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/world/hdf.h"
#include "termitune/sim/sim.h"

/* The signature, and the first chunk as far as the width and height. */
enum { START_BYTES = 24, WIDTH_AT = 16, HEIGHT_AT = 20 };

static void keep_message(png_structp png, png_const_charp message)
{
    tt_error_set(png_get_error_ptr(png), "the picture is cut off or damaged (%s)", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* The levels are heights, not light, so they are taken as stored, whatever gamma the file states.
 * Colours count by their mean, and what is transparent counts as black. */
static tt_status read_levels(png_structp png, png_infop info, tt_grid *grid, tt_error *error)
{
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SCALE_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    size_t channels = png_get_channels(png, info);
    png_bytepp rows = png_get_rows(png, info);
    *grid = (tt_grid){{(int)width, (int)height, 1}, malloc(width * height)};
    if (!grid->values)
        return TT_FAIL_MEMORY(error);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const png_byte *pixel = rows[height - 1 - y] + x * channels;
            int opacity = channels == 4 ? pixel[3] : 255;
            grid->values[y * width + x] =
                (uint8_t)(((pixel[0] + pixel[1] + pixel[2]) * opacity + 382) / 765);
        }
    return TT_OK;
}

static tt_status read_png(png_structp png, png_infop info, FILE *file, tt_grid *grid,
                          tt_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return TT_BAD_INPUT;
    png_init_io(png, file);
    return read_levels(png, info, grid, error);
}

static tt_status read_height_map(FILE *file, const png_byte start[START_BYTES], tt_grid *grid,
                                 tt_error *error)
{
    unsigned width = png_get_uint_32(start + WIDTH_AT), height = png_get_uint_32(start + HEIGHT_AT);
    if (width > TT_MAX_SIDE || height > TT_MAX_SIDE)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the picture has %u x %u pixels, but may have at most %d a side", width,
                       height, TT_MAX_SIDE);
    if (fseek(file, 0, SEEK_SET) != 0)
        return TT_FAIL(error, TT_BAD_INPUT, "cannot read: %s", strerror(errno));
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, keep_message, ignore_warning);
    png_infop info = png_create_info_struct(png);
    tt_status status = info ? read_png(png, info, file, grid, error) : TT_FAIL_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static tt_status read_world(const char *path, tt_grid *grid, tt_error *error)
{
    hid_t file;
    TT_TRY(tt_hdf_open(path, &file, error));
    tt_status status = tt_hdf_read_terrain(file, NULL, grid, error);
    H5Fclose(file);
    return status;
}

tt_status tt_grid_read_stream(FILE *file, const char *path, tt_grid *grid, tt_error *error)
{
    *grid = (tt_grid){0};
    png_byte start[START_BYTES];
    tt_status status;
    if (file && fread(start, sizeof start, 1, file) && png_sig_cmp(start, 0, 8) == 0)
        status = read_height_map(file, start, grid, error);
    else
        status = read_world(path, grid, error);
    if (status != TT_OK)
        tt_error_prefix(error, "%s: ", path);
    return status;
}

tt_status tt_grid_read(const char *path, tt_grid *grid, tt_error *error)
{
    FILE *file = fopen(path, "rbe");
    tt_status status = tt_grid_read_stream(file, path, grid, error);
    if (file)
        fclose(file);
    return status;
}
