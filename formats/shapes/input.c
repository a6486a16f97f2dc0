#include "formats/shapes/input.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/shapes/cells.h"
#include "formats/shapes/npy.h"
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

typedef enum content { WORLD, PICTURE, ARRAY, OTHER } content;

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot + 1 : "";
}

static bool is_one_of(const char *word, const char *const *words)
{
    while (*words && strcasecmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

/* It leaves the stream at its start. What cannot be opened is left to HDF5, which says why. */
static content content_of(FILE *file, const char *path, png_byte start[START_BYTES])
{
    static const char *const worlds[] = {"vtkhdf", "h5", "hdf", "hdf5", NULL};
    if (!file)
        return WORLD;
    size_t size = fread(start, 1, START_BYTES, file);
    if (ferror(file) || fseek(file, 0, SEEK_SET) != 0)
        return WORLD;
    if (size == START_BYTES && png_sig_cmp(start, 0, 8) == 0)
        return PICTURE;
    if (memcmp(start, TT_NPY_SIGNATURE, strlen(TT_NPY_SIGNATURE)) == 0)
        return ARRAY;
    return memcmp(start, "\211HDF", 4) == 0 || is_one_of(extension_of(path), worlds) ? WORLD
                                                                                     : OTHER;
}

static tt_status read_grid(FILE *file, const char *path, tt_grid *grid, tt_error *error)
{
    png_byte start[START_BYTES] = {0};
    content kind = content_of(file, path, start);
    if (kind == PICTURE)
        return read_height_map(file, start, grid, error);
    return kind == ARRAY ? tt_npy_read(file, grid, error) : read_world(path, grid, error);
}

static tt_status settle(tt_status status, const char *path, tt_grid *grid, tt_error *error)
{
    if (status != TT_OK) {
        free(grid->values);
        *grid = (tt_grid){0};
        tt_error_prefix(error, "%s: ", path);
    }
    return status;
}

tt_status tt_grid_read_stream(FILE *file, const char *path, tt_grid *grid, tt_error *error)
{
    *grid = (tt_grid){0};
    return settle(read_grid(file, path, grid, error), path, grid, error);
}

static tt_status read_mesh(FILE *file, const char *path, const tt_placement *placement,
                           tt_grid *cells, tt_error *error)
{
    tt_triangles mesh;
    tt_status status = tt_triangles_read(file, extension_of(path), &mesh, error);
    if (status == TT_OK)
        status = tt_cells_of_mesh(&mesh, placement, cells, error);
    free(mesh.corners);
    return status;
}

tt_status tt_target_read(FILE *file, const char *path, const tt_target_params *target,
                         const int world[3], tt_grid *grid, tt_error *error)
{
    static const char *const y_up[] = {"glb", "gltf", "fbx", "dae", NULL};
    *grid = (tt_grid){0};
    tt_placement placement = {target->up, target->rotation, target->size};
    if (target->up == TT_UP_AUTO)
        placement.up = is_one_of(extension_of(path), y_up) ? TT_UP_Y : TT_UP_Z;
    if (content_of(file, path, (png_byte[START_BYTES]){0}) == OTHER)
        return settle(read_mesh(file, path, &placement, grid, error), path, grid, error);
    TT_TRY(tt_grid_read_stream(file, path, grid, error));
    if (!tt_target_is_placed(target, grid, world))
        return TT_OK;
    tt_grid whole = *grid;
    *grid = (tt_grid){0};
    tt_status status = tt_cells_of_grid(&whole, &placement, grid, error);
    free(whole.values);
    return settle(status, path, grid, error);
}

tt_status tt_grid_read(const char *path, tt_grid *grid, tt_error *error)
{
    FILE *file = fopen(path, "rbe");
    tt_status status = tt_grid_read_stream(file, path, grid, error);
    if (file)
        fclose(file);
    return status;
}
